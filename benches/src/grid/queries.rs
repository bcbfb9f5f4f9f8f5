//! Every query of every scenario, by Droveway and both peers.

use anyhow::{Result, ensure};
use droveway::{Moves, PathOptions};

use super::Level;
use super::contenders::{Contender, Droveway, GridPathfinding, Pathfinding};
use crate::heap::counted;
use crate::timing::{ROUNDS, Spread, geometric_mean, seconds, shown};

/// The published lengths are rounded, some to two decimals.
const ROUNDING: f64 = 0.006;

/// The mean seconds a query of Droveway, `pathfinding` and `grid_pathfinding`, in one round.
type Round = [f64; 3];

/// Prints the comparison.
pub fn report(levels: &[Level]) -> Result<()> {
    println!("Mean time a query, on one thread: the median of {ROUNDS} rounds, and their range.\n");
    println!(
        "| Map | Queries | Droveway | `pathfinding` | Speed-up | `grid_pathfinding` | Speed-up |"
    );
    println!("| --- | ---: | ---: | ---: | ---: | ---: | ---: |");
    let mut all = Vec::new();
    for level in levels {
        let measured = measure(level)?;
        let time = |who: usize| shown(Spread::of(measured.iter().map(|round| round[who])).median);
        let gain = |peer: usize| Spread::of(measured.iter().map(|round| round[peer] / round[0]));
        let (name, count) = (&level.name, level.queries.len());
        println!(
            "| `{name}` | {count} | {} | {} | {} | {} | {} |",
            time(0),
            time(1),
            gain(1),
            time(2),
            gain(2)
        );
        all.push(measured);
    }
    let mean_gain = |peer: usize| {
        Spread::of((0..ROUNDS).map(|round| {
            let gains: Vec<f64> =
                all.iter().map(|level| level[round][peer] / level[round][0]).collect();
            geometric_mean(&gains)
        }))
    };
    let total: usize = levels.iter().map(|level| level.queries.len()).sum();
    println!("| Geometric mean | {total} | | | {} | | {} |", mean_gain(1), mean_gain(2));
    println!(
        "\nDroveway and `pathfinding` gave every expected length. Warm, Droveway allocated nothing."
    );
    Ok(())
}

fn measure(level: &Level) -> Result<Vec<Round>> {
    let Level { name, grid, queries } = level;
    let mut ours = Droveway::new(grid, PathOptions::default());
    // Lengths are published for 8-way moves only. Under 4-way moves `pathfinding` must match ours.
    let mut expected: Vec<Option<f64>> = queries.iter().map(|query| ours.cost(query)).collect();
    if grid.moves() == Moves::Eight {
        expected = queries.iter().map(|query| query.length).collect();
    }
    let (_, heap) = counted(|| queries.iter().filter_map(|query| ours.cost(query)).count());
    ensure!(heap.peak == 0, "warm queries on {name} allocated: {heap:?}");

    // `grid_pathfinding` cuts corners, so its lengths are not compared.
    let mut contenders: [(&str, &mut dyn Contender, bool); 3] = [
        ("Droveway", &mut ours, true),
        ("pathfinding", &mut Pathfinding::new(grid), true),
        ("grid_pathfinding", &mut GridPathfinding::new(grid), false),
    ];
    let mut lengths = Vec::with_capacity(queries.len());
    // The queries are dealt out to the rounds.
    let mut measured = vec![Round::default(); ROUNDS];
    for (first, round) in measured.iter_mut().enumerate() {
        let share = || queries.iter().zip(&expected).skip(first).step_by(ROUNDS);
        for ((who, contender, exact), mean) in contenders.iter_mut().zip(round) {
            lengths.clear();
            let spent = seconds(|| lengths.extend(share().map(|(query, _)| contender.cost(query))));
            *mean = spent / lengths.len() as f64;
            for ((query, &expected), &found) in share().zip(&lengths) {
                let right = found.zip(expected).is_some_and(|(found, expected)| {
                    !*exact || (found - expected).abs() <= ROUNDING
                });
                ensure!(right, "{who} found {found:?} on {name} for {query:?}");
            }
        }
    }
    Ok(measured)
}
