//! A flow field over the whole map, beside `dijkstra_all`.

use std::num::NonZeroU32;

use anyhow::{Result, ensure};
use droveway::{FlowField, Grid, PathOptions, Pathfinder};
use pathfinding::prelude::dijkstra_all;

use super::Level;
use super::contenders::{WeightedPathfinding, pack, unpack};
use super::table::Table;
use super::terrain::painted;
use crate::timing::{ROUNDS, Times, race, seconds};

/// In each round.
const GOALS: usize = 4;

pub fn report(levels: &[Level], patch: NonZeroU32) -> Result<()> {
    for (ground, patch) in [("plain ground", None), ("terrain", Some(patch))] {
        let title = format!("Mean time of a flow field over the whole map, on {ground}.");
        let mut table = Table::new(&title, "`dijkstra_all`", &["Droveway"], &[]);
        for level in levels {
            let plain = || Ok((level.grid.clone(), PathOptions::default()));
            let (grid, options) = patch.map_or_else(plain, |patch| painted(&level.grid, patch))?;
            table.row(&level.name, measure(level, &grid, &options)?, &[]);
        }
        table.finish();
    }
    Ok(())
}

/// The goals are those of the longest queries, which lie in the map's main part.
fn measure(level: &Level, grid: &Grid, options: &PathOptions) -> Result<Vec<Times>> {
    let mut goals: Vec<[f32; 2]> = level.queries.iter().rev().map(|query| query.to).collect();
    // A field that is asked for the same goal again does no work.
    goals.dedup();
    ensure!(goals.len() > ROUNDS * GOALS, "too few queries are left for {}", level.name);
    let (peer, mut finder, mut field) =
        (WeightedPathfinding::new(grid, options), Pathfinder::new(), FlowField::new());
    finder.flow_field_into(grid, [goals[0]], options, &mut field)?;
    let (mut rounds, mut ours) = (goals[1..].chunks(GOALS), 0.0);
    race(2, |who| {
        if who == 1 {
            return Ok(std::mem::take(&mut ours));
        }
        let mut theirs = 0.0;
        for &goal in rounds.next().unwrap_or_default() {
            let (mut all, mut result) = (Default::default(), Ok(()));
            let source = pack(goal.map(|it| it as i32));
            theirs += seconds(|| all = dijkstra_all(&source, |&node| peer.successors(node)))
                / GOALS as f64;
            ours += seconds(|| result = finder.flow_field_into(grid, [goal], options, &mut field))
                / GOALS as f64;
            result?;
            let agrees = all.iter().all(|(&node, &(_, cost))| {
                let cost = f64::from(cost) / WeightedPathfinding::UNIT;
                let found = field.cost(unpack(node).map(|it| it as u32));
                found.is_some_and(|found| (f64::from(found) - cost).abs() <= 1e-6 * cost)
            });
            ensure!(
                agrees && field.cells().count() == all.len() + 1,
                "the fields differ on {}",
                level.name
            );
        }
        Ok(theirs)
    })
}
