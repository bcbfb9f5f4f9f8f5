//! What rollback costs, against a step.

use anyhow::{Result, ensure};
use droveway::{Crowd, NavMesh};

use super::Options;
use super::contenders::{Contender, Droveway};
use super::scene::Scene;
use super::table::{header, row};
use crate::mesh::levels::Level;
use crate::timing::{pool, seconds, shown, timed};

/// Snapshots are kept in a ring, as netcode does, so the one that is restored is not fresh in the cache.
const HISTORY: usize = 8;

pub fn report(town: &Level, options: &Options) -> Result<()> {
    let title = "Means over the steps after the first, each with a copy and a restore of the oldest of eight.";
    let columns = ["Step", "Copy", "Restore", "Both, in steps", "Hash", "Save", "Load", "File"];
    header(title, &columns);
    for agents in options.agents.iter().map(|it| it.get()) {
        let scene = Scene::town(town, agents, &mut [], options)?;
        row(agents, &pool(1)?.install(|| measure(Droveway::new(&scene)?, options.steps()))?);
    }
    Ok(())
}

fn measure(mut game: Droveway, steps: usize) -> Result<Vec<String>> {
    /// Only so many steps are hashed, saved and loaded.
    const SAMPLES: usize = 20;
    // The first step plans every route, and would flatter the copies.
    game.step()?;
    let mut ring = vec![game.crowd.clone(); HISTORY];
    let ([mut step, mut copy, mut restore], mut rare, mut size) = ([0.0; 3], Vec::new(), 0);
    for number in 0..steps {
        let (newest, oldest) = (number % HISTORY, (number + 1) % HISTORY);
        copy += seconds(|| ring[newest].clone_from(&game.crowd));
        restore += seconds(|| game.crowd.clone_from(&ring[oldest]));
        game.crowd.clone_from(&ring[newest]);
        step += timed(|| game.step())?;
        if number % steps.div_ceil(SAMPLES) == 0 {
            let (crowd, mut hash, mut bytes) = (&game.crowd, 0, Vec::new());
            let hashing = seconds(|| hash = crowd.state_hash());
            let saving = seconds(|| bytes = crowd.to_bytes());
            let load = || Ok(Crowd::<NavMesh>::from_bytes(&bytes)?);
            rare.push([hashing, saving, timed(load)?]);
            ensure!(load()?.state_hash() == hash, "the crowd came back changed");
            size = size.max(bytes.len());
        }
    }
    let mean = |index: usize| rare.iter().map(|it| it[index]).sum::<f64>() / rare.len() as f64;
    let mut cells: Vec<_> = [step, copy, restore].map(|sum| shown(sum / steps as f64)).into();
    cells.push(format!("{:.2}", (copy + restore) / step));
    cells.extend([0, 1, 2].map(mean).map(shown));
    cells.push(format!("{} kB", size / 1000));
    Ok(cells)
}
