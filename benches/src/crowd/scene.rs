//! One town or ten, with a trip for each agent.

use anyhow::{Context, Result};
use droveway::NavMesh;

use super::{Options, trips};
use crate::mesh::contenders::{Contender, Droveway, Pair};
use crate::mesh::levels::{Level, Settings, ten_places};
use crate::mesh::queries::floors;
use crate::mesh::recast::Detour;
use crate::mesh::soup::distance;

/// The least distance between two starts, and between two goals, in radii.
const GAP: f32 = 4.0;

pub struct Scene {
    pub mesh: NavMesh,
    pub settings: Settings,
    pub towns: u32,
    pub trips: Vec<Pair>,
    /// Those of Droveway's paths.
    pub lengths: Vec<f32>,
}

impl Scene {
    /// The town, with trips that Droveway's mesh and all the `peers` connect.
    pub fn town(
        town: &Level,
        agents: usize,
        peers: &mut [Detour],
        options: &Options,
    ) -> Result<Self> {
        Self::new(town, town.bake()?, &[[0.0; 2]], agents, peers, options)
    }

    /// The town, and ten side by side with as many agents in each. A trip ends in the town where it
    /// starts, so trips are as long in both.
    pub fn once_and_tenfold(town: &Level, options: &Options) -> Result<[Self; 2]> {
        let agents = options.agents.last().context("--agents needs a number")?.get();
        let copies: Vec<_> = ten_places().map(|place| town.offset(place)).collect();
        let tenfold = Self::new(town, town.tenfold().bake()?, &copies, agents, &mut [], options)?;
        Ok([Self::town(town, agents, &mut [], options)?, tenfold])
    }

    fn new(
        town: &Level,
        mesh: NavMesh,
        copies: &[[f32; 2]],
        agents: usize,
        peers: &mut [Detour],
        options: &Options,
    ) -> Result<Self> {
        let settings = town.settings;
        let mut ours = Droveway::new(mesh, settings);
        let trips = trips::draw(&floors(town)?, copies, agents, GAP * settings.radius, |trip| {
            ours.exact_path(trip).is_some()
                && peers.iter_mut().all(|peer| peer.exact_path(trip).is_some())
        })?;
        let lengths = path_lengths(&mut ours, &trips)?;
        let mut mesh = ours.mesh;
        if options.prepare {
            mesh.prepare()?;
        }
        Ok(Self { mesh, settings, towns: copies.len() as u32, trips, lengths })
    }
}

/// Seen from above.
pub fn path_lengths(finder: &mut impl Contender, trips: &[Pair]) -> Result<Vec<f32>> {
    let length = |trip| {
        let path = finder.path(trip).context("a trip has no path")?;
        Ok(path.windows(2).map(|it| distance(it[0], it[1])).sum())
    };
    trips.iter().map(length).collect()
}

pub fn mean_trip(lengths: &[f32]) -> String {
    format!("{:.0} m", lengths.iter().sum::<f32>() / lengths.len() as f32)
}
