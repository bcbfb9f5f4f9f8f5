//! The time of a query, from two points in the world to the corners of a path.

use std::hint::black_box;

use anyhow::{Result, ensure};
use droveway::NavMesh;

use super::contenders::{Contender, Droveway, Pair};
use super::floors::Floors;
use super::levels::Level;
use super::marks::{self, Mark};
use super::recast::{Detour, Recast, Tiles};
use super::table::{HIGHER_IS_BETTER, Table, bytes, fastest};
use crate::Args;
use crate::timing::{median, race, seconds, shown, timed};

const PAIRS: usize = 3000;
const CARVINGS: usize = 100;
/// How much of an area's rim costs no extra, in cells. The first only absorbs rounding. The second
/// forgives Recast its borders, which it misplaces by up to that much.
const RIMS: [f32; 2] = [0.01, 2.0];
const COLUMNS: [&str; 5] = ["Droveway", "Detour", "Speed-up", "Its tiles", "Pairs"];

pub fn prepared(levels: &[Level], args: &Args) -> Result<()> {
    let columns = [&COLUMNS[..], &["`prepare`", "Its size"]].concat();
    let mut table = Table::new("An exact query on a prepared mesh.", &columns);
    for level in levels {
        let mut mesh = level.bake()?;
        let preparing = race(1, |_| {
            let mut copy = mesh.clone();
            timed(|| Ok(copy.prepare()?))
        })?;
        mesh.prepare()?;
        let notes = [shown(median(preparing[0])), bytes(mesh.prepared_bytes().unwrap_or(0))];
        let ours = Droveway::new(mesh, level.settings);
        Contest::new(level, ours, &[], args)?.report(&mut table, &notes)?;
    }
    table.finish(HIGHER_IS_BETTER);
    Ok(())
}

pub fn carved(levels: &[Level], args: &Args) -> Result<()> {
    let title = format!("An exact query with no tables, after {CARVINGS} carvings.");
    let mut table = Table::new(&title, &COLUMNS);
    for level in levels {
        let obstacles = marks::obstacles(level, &floors(level)?, CARVINGS);
        let mut mesh = level.bake()?;
        for obstacle in &obstacles {
            mesh.add_obstacle(&obstacle.volume())?;
        }
        let ours = Droveway::new(mesh, level.settings);
        Contest::new(level, ours, &obstacles, args)?.report(&mut table, &[])?;
    }
    table.finish(HIGHER_IS_BETTER);
    Ok(())
}

pub fn areas(levels: &[Level], args: &Args) -> Result<()> {
    let title = "A query under area costs, with no tables. \
        The mean cost is set against Detour's on the tiles that make that least.";
    let mut table = Table::new(title, &[&COLUMNS[..], &["Mean cost", "Without the rims"]].concat());
    let mut dearer = Vec::new();
    for level in levels {
        let areas = marks::areas(level, &floors(level)?);
        let mut settings = level.bake_settings();
        settings.area_volumes = areas.iter().map(|mark| (mark.volume(), mark.area as u8)).collect();
        let mesh = NavMesh::bake(&level.assemble()?, &settings)?;
        let ours = Droveway::new(mesh, level.settings).with_area_costs();
        let mut contest = Contest::new(level, ours, &areas, args)?;
        let costs = RIMS.map(|rim| contest.cost_ratio(&areas, rim));
        contest.report(&mut table, &costs.map(|cost| format!("{cost:.4}×")))?;
        dearer.extend(costs.iter().any(|&cost| cost > 1.0).then_some(level.name));
    }
    table.finish(HIGHER_IS_BETTER);
    ensure!(dearer.is_empty(), "paths cost more than Detour's on {}", dearer.join(", "));
    Ok(())
}

/// Marks are placed on Recast's mesh, so that a change in our baker does not move them.
pub fn floors(level: &Level) -> Result<Floors> {
    Recast::bake(level, Tiles::SOLO, &[])?.floors()
}

/// Droveway, Detour on each choice of tiles, and pairs that Droveway and the solo mesh connect.
struct Contest<'a> {
    level: &'a Level,
    ours: Droveway,
    peers: Vec<Detour<'a>>,
    pairs: Vec<Pair>,
}

impl<'a> Contest<'a> {
    fn new(level: &'a Level, mut ours: Droveway, marks: &[Mark], args: &Args) -> Result<Self> {
        let peers = Tiles::CHOICES.iter().map(|&tiles| Recast::bake(level, tiles, marks)?.open());
        let peers = peers.collect::<Result<Vec<_>>>()?;
        let (floors, count) = (peers[0].mesh.floors()?, PAIRS.div_ceil(args.every.get()));
        let pairs = floors.pairs().take(20 * count).filter(|pair| ours.exact_path(pair).is_some());
        let pairs = pairs.take(count).collect();
        Ok(Self { level, ours, peers, pairs })
    }

    /// Times Droveway beside the fastest of the peers, on the pairs that those two connect.
    fn report(self, table: &mut Table, notes: &[String]) -> Result<()> {
        let Self { level, mut ours, mut peers, mut pairs } = self;
        let mut common = pairs.clone();
        common.retain(|pair| peers.iter_mut().all(|peer| peer.connects(pair)));
        ensure!(!common.is_empty(), "the meshes of {} connect no pair in common", level.name);
        let best = fastest(&race(peers.len(), |who| Ok(mean_query(&mut peers[who], &common)))?);
        let peer = &mut peers[best];
        pairs.retain(|pair| peer.exact_path(pair).is_some());
        let times = race(2, |who| {
            Ok(if who == 0 { mean_query(&mut ours, &pairs) } else { mean_query(peer, &pairs) })
        })?;
        let own = [Tiles::CHOICES[best].to_string(), pairs.len().to_string()];
        table.row(level.name, [times[0], times[1]], &[&own, notes].concat());
        Ok(())
    }

    /// Our mean cost over Detour's, on the tiles where that is highest.
    fn cost_ratio(&mut self, areas: &[Mark], rim: f32) -> f64 {
        let cell = self.level.settings.cell_size;
        let cost = |path: &[_]| marks::cost(path, areas, cell / 2.0, rim * cell);
        let ours: Vec<_> = self.pairs.iter().map(|pair| self.ours.path(pair).map(cost)).collect();
        let ratio = |peer: &mut Detour| {
            let theirs = self.pairs.iter().map(|pair| peer.exact_path(pair).map(cost));
            let both = ours.iter().zip(theirs).filter_map(|(ours, theirs)| ours.zip(theirs));
            let (ours, theirs) = both.fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
            ours / theirs
        };
        self.peers.iter_mut().map(ratio).fold(0.0, f64::max)
    }
}

fn mean_query(contender: &mut impl Contender, pairs: &[Pair]) -> f64 {
    let spent = seconds(|| pairs.iter().for_each(|pair| _ = black_box(contender.path(pair))));
    spent / pairs.len() as f64
}
