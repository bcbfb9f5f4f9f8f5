//! Any-angle paths: how long they take, and how near they come to the true shortest.

use anyhow::{Context, Result, ensure};
use droveway::PathOptions;

use super::Level;
use super::contenders::{Contender, Droveway};
use super::visibility::Visibility;
use crate::timing::{seconds, shown};

/// The queries of a map that are compared with the true shortest, evenly spread over its lengths.
const SAMPLE: usize = 100;
/// Lengths are `f32`s.
const ROUNDING: f64 = 1.0 + 1e-6;

pub fn report(levels: &[Level]) -> Result<()> {
    println!("\nHow much longer than the true shortest, over {SAMPLE} queries a map.\n");
    println!(
        "| Map | Steps | Any angle | Its worst | Its mean query |\n| --- | ---: | ---: | ---: | ---: |"
    );
    let mut sums = [0.0; 2];
    for Level { name, grid, queries } in levels {
        let run = |any_angle: bool| {
            let mut ours = Droveway::new(grid, PathOptions::default().with_any_angle(any_angle));
            let mut lengths = None;
            let spent = seconds(|| {
                lengths = queries.iter().map(|it| ours.cost(it)).collect::<Option<Vec<_>>>()
            });
            lengths.map(|it| (it, spent / queries.len() as f64)).context("a query found no path")
        };
        let ((steps, _), (lines, time)) = (run(false)?, run(true)?);
        let never_longer = lines.iter().zip(&steps).all(|(line, steps)| *line <= steps * ROUNDING);
        ensure!(never_longer, "on {name}, an any-angle path is longer than the steps");

        let (graph, count) = (Visibility::new(grid), SAMPLE.min(queries.len()));
        let (mut means, mut worst) = ([0.0; 2], 0.0_f64);
        for index in (0..count).map(|it| (2 * it + 1) * queries.len() / (2 * count)) {
            let query = &queries[index];
            let shortest = graph.shortest([query.from, query.to], lines[index] * ROUNDING);
            let shortest = shortest
                .with_context(|| format!("on {name}, {query:?} beats the true shortest"))?;
            let over =
                [steps[index], lines[index]].map(|it| 100.0 * (it - shortest) / shortest.max(1.0));
            (means, worst) =
                ([0, 1].map(|it| means[it] + over[it] / count as f64), worst.max(over[1]));
        }
        println!(
            "| `{name}` | {:.2}% | {:.3}% | {worst:.2}% | {} |",
            means[0],
            means[1],
            shown(time)
        );
        sums = [0, 1].map(|it| sums[it] + means[it] / levels.len() as f64);
    }
    println!("| Mean | {:.2}% | {:.3}% | | |", sums[0], sums[1]);
    println!("\nOn all queries, no any-angle path was longer than the path of steps.");
    Ok(())
}
