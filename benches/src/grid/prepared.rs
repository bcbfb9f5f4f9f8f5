//! Queries on prepared grids and under area costs, and what preparing takes.

use std::num::NonZeroU32;

use anyhow::{Result, ensure};
use droveway::{Grid, PathOptions};

use super::Level;
use super::contenders::{Contender, Droveway, Pathfinding, WeightedPathfinding};
use super::table::Table;
use super::terrain::painted;
use crate::heap::counted;
use crate::timing::{ROUNDS, Times, median, race, seconds, shown, timed};

const PREPARING: [&str; 3] = ["Preparing", "In the peer's queries", "Bytes a cell"];

/// Under area costs the peer takes up to a tenth of a second, so each map has at most so many queries.
const WEIGHTED_QUERIES: usize = 500;

pub fn report_plain(levels: &[Level]) -> Result<()> {
    let title = "Mean time a query on a prepared grid.";
    let mut table = Table::new(title, "`pathfinding`", &["Prepared"], &PREPARING);
    for level in levels {
        let (grid, cost) = prepared(&level.grid, &PathOptions::default())?;
        let ours = &mut Droveway::new(&grid, PathOptions::default());
        let times = measure(level, 1, &mut [&mut Pathfinding::new(&grid), ours])?;
        let more = cost.shown(median(times[0]));
        table.row(&level.name, times, &more);
    }
    table.finish();
    Ok(())
}

pub fn report_weighted(levels: &[Level], patch: NonZeroU32) -> Result<()> {
    let title = format!("Mean time a query under area costs, in patches of {patch} cells.");
    let mut table = Table::new(&title, "`pathfinding`", &["Editable", "Prepared"], &PREPARING);
    for level in levels {
        let (editable, options) = painted(&level.grid, patch)?;
        let (grid, cost) = prepared(&editable, &options)?;
        let [editable, ours] = &mut [&editable, &grid].map(|it| Droveway::new(it, options.clone()));
        let times = measure(
            level,
            level.queries.len().div_ceil(WEIGHTED_QUERIES),
            &mut [&mut WeightedPathfinding::new(&grid, &options), editable, ours],
        )?;
        let more = cost.shown(median(times[0]));
        table.row(&level.name, times, &more);
    }
    table.finish();
    Ok(())
}

struct Preparing {
    seconds: f64,
    bytes_a_cell: f64,
}

impl Preparing {
    fn shown(&self, peers_query: f64) -> [String; 3] {
        [
            shown(self.seconds),
            format!("{:.0}", self.seconds / peers_query),
            format!("{:.1}", self.bytes_a_cell),
        ]
    }
}

fn prepared(grid: &Grid, options: &PathOptions) -> Result<(Grid, Preparing)> {
    let (mut grid, [columns, rows]) = (grid.clone(), grid.size_in_cells());
    let (seconds, heap) = counted(|| timed(|| Ok(grid.prepare_for(options)?)));
    Ok((
        grid,
        Preparing { seconds: seconds?, bytes_a_cell: heap.kept as f64 / f64::from(columns * rows) },
    ))
}

/// The mean time of a query for the peer, which is first, and for the others. The queries are dealt out to
/// the rounds, and every cost must be the peer's.
fn measure(
    level: &Level,
    every: usize,
    contenders: &mut [&mut dyn Contender],
) -> Result<Vec<Times>> {
    let Level { name, queries, .. } = level;
    for ours in &mut contenders[1..] {
        queries.iter().rev().take(8).for_each(|query| _ = ours.cost(query));
    }
    let (mut round, mut expected, mut costs) = (0, Vec::new(), Vec::with_capacity(queries.len()));
    race(contenders.len(), |who| {
        round += usize::from(who == 0);
        let share = queries.iter().step_by(every).skip(round - 1).step_by(ROUNDS);
        costs.clear();
        let spent = seconds(|| costs.extend(share.map(|query| contenders[who].cost(query))));
        if who == 0 {
            expected.clone_from(&costs);
        }
        for (found, expected) in costs.iter().zip(&expected) {
            let right = found.zip(*expected).is_some_and(|(a, b)| (a - b).abs() <= 1e-6 * b);
            ensure!(right, "on {name}, a cost of {found:?} where the peer has {expected:?}");
        }
        Ok(spent / costs.len() as f64)
    })
}
