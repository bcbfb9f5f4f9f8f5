//! The time of a step beside DetourCrowd's, and then how well each crowd did.

use anyhow::{Context, Result};

use super::contenders::Droveway;
use super::detour::DetourCrowd;
use super::race::{Record, race};
use super::scene::{Scene, path_lengths};
use super::table::{row, timed_header};
use super::{Options, outcome};
use crate::mesh::levels::Level;
use crate::mesh::recast::{Detour, Recast, Tiles};
use crate::timing::shown;

/// The trial of DetourCrowd's tiles lasts the timed run over this.
const TRIAL_DIVISOR: usize = 5;

pub fn report(town: &Level, options: &Options) -> Result<()> {
    let title = format!(
        "A step in the town, on one thread. DetourCrowd's avoidance is at {} quality.",
        format!("{:?}", options.quality).to_lowercase()
    );
    let columns = ["Crowd", "Mean step", "Worst step", "Walking", "Speed-up", "Tiles"];
    timed_header(&title, &columns, options);
    let mut contests = Vec::new();
    for agents in &options.agents {
        let contest = Contest::new(town, agents.get(), options)?;
        contest.time(options)?;
        contests.push(contest);
    }
    if options.timed_only {
        return Ok(());
    }
    outcome::header();
    contests.iter_mut().try_for_each(|contest| contest.judge(options))
}

struct Contest<'a> {
    scene: Scene,
    peer: Option<(Tiles, Detour<'a>)>,
}

impl<'a> Contest<'a> {
    fn new(town: &'a Level, agents: usize, options: &Options) -> Result<Self> {
        // The trips suit every choice of tiles, so that they are the same whichever is taken.
        let mut choices = Tiles::CHOICES.to_vec();
        choices.extend(options.detour_tiles.map(Tiles).filter(|it| !Tiles::CHOICES.contains(it)));
        let meshes = choices.iter().map(|&tiles| Recast::bake(town, tiles, &[])?.open());
        let mut meshes = meshes.collect::<Result<Vec<_>>>()?;
        let scene = Scene::town(town, agents, &mut meshes, options)?;
        let choice = match options.detour_tiles {
            _ if options.alone => None,
            Some(cells) => choices.iter().position(|&it| it == Tiles(cells)),
            None => Some(fastest(&meshes, &scene, options)?),
        };
        Ok(Self { scene, peer: choice.map(|it| (choices[it], meshes.swap_remove(it))) })
    }

    fn time(&self, options: &Options) -> Result<()> {
        let Self { scene, peer } = self;
        let print = |name: &str, record: &Record, notes: [String; 2]| {
            let cells = [name.to_owned(), shown(record.mean()), record.worst(), record.walking()];
            row(scene.trips.len(), &[&cells[..], &notes].concat());
        };
        let mut ours = Droveway::new(scene)?;
        let Some((tiles, mesh)) = peer else {
            let records = race(1, options.steps(), |_, record| record.take_turn(&mut ours))?;
            print("Droveway", &records[0], Default::default());
            return Ok(());
        };
        let mut theirs = DetourCrowd::new(mesh, scene, options.quality)?;
        let records = race(2, options.steps(), |who, record| match who {
            0 => record.take_turn(&mut ours),
            _ => record.take_turn(&mut theirs),
        })?;
        let gain = records[1].over(1.0, &records[0]);
        print("Droveway", &records[0], [gain.to_string(), String::new()]);
        print("DetourCrowd", &records[1], [String::new(), tiles.to_string()]);
        Ok(())
    }

    /// Runs both again from the start. Watching every step would have disturbed the timed run.
    fn judge(&mut self, options: &Options) -> Result<()> {
        let Self { scene, peer } = self;
        outcome::report("Droveway", Droveway::new(scene)?, scene, &scene.lengths)?;
        let Some((_, mesh)) = peer else { return Ok(()) };
        let lengths = path_lengths(mesh, &scene.trips)?;
        let theirs = DetourCrowd::new(mesh, scene, options.quality)?;
        outcome::report("DetourCrowd", theirs, scene, &lengths)
    }
}

/// The index of the mesh on which DetourCrowd's step is shortest.
fn fastest(meshes: &[Detour], scene: &Scene, options: &Options) -> Result<usize> {
    let crowds = meshes.iter().map(|mesh| DetourCrowd::new(mesh, scene, options.quality));
    let mut crowds = crowds.collect::<Result<Vec<_>>>()?;
    let steps = options.steps() / TRIAL_DIVISOR;
    let records = race(meshes.len(), steps, |who, record| record.take_turn(&mut crowds[who]))?;
    let order = |&a: &usize, &b: &usize| records[a].mean().total_cmp(&records[b].mean());
    (0..meshes.len()).min_by(order).context("there is no mesh to try")
}
