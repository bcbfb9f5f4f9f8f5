//! Flocks, beside the same rules over a k-d tree and over all pairs.

mod chart;
#[cfg(feature = "gpu")]
pub mod gpu;
mod hazards;
mod memory;
mod plain;
mod scaling;
mod scene;
mod search;
mod speed;

use std::num::{NonZeroU16, NonZeroUsize};
use std::path::PathBuf;

use anyhow::Result;

use crate::measure::Measure::{self, Counts, Hazards, Memory, Scaling, Settled, Speed, Threads};
use crate::{Args, measure};

const DT: f32 = 1.0 / 60.0;

const MEASURES: [Measure; 7] = [Speed, Settled, Threads, Scaling, Memory, Hazards, Counts];

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Flocks")]
pub struct Options {
    /// The boids in a flock: 100,000, or a million on the GPU. Some measures go up to ten times that
    #[arg(long, value_name = "N")]
    boids: Option<NonZeroUsize>,
    /// The simulated time after which a flock counts as settled
    #[arg(long, value_name = "SECONDS", default_value = "30")]
    settle: NonZeroU16,
    /// Write the chart of time against count to this SVG file
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let (options, boids) = (&args.flock, args.flock.boids.map_or(100_000, NonZeroUsize::get));
    measure::take_all(&measure::wanted(args, &MEASURES)?, |measure| match measure {
        Speed => speed::against_kiddo(boids, 0),
        Settled => speed::against_kiddo(boids, options.settle.get()),
        Threads => scaling::threads(boids),
        Scaling => scaling::tenfold(boids),
        Memory => memory::report(boids),
        Hazards => hazards::report(boids),
        Counts => chart::report(10 * boids, options.chart.as_deref()),
        _ => unreachable!("it is no measure of flocks"),
    })
}

fn header(title: &str, columns: &[&str]) {
    println!("\n{title}\n\n| {} |", columns.join(" | "));
    println!("| --- |{}", " ---: |".repeat(columns.len() - 1));
}

fn row(name: &str, cells: &[String]) {
    println!("| {name} | {} |", cells.join(" | "));
}
