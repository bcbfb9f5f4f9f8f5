//! Crowds in the town, beside DetourCrowd.

mod contenders;
mod detour;
mod memory;
mod outcome;
mod overlap;
mod race;
mod rewind;
mod scaling;
mod scene;
mod speed;
mod table;
mod threads;
mod trips;

use std::num::{NonZeroU16, NonZeroUsize};

use anyhow::Result;

use self::detour::Quality;
use crate::measure::Measure::{self, Memory, Rewind, Scaling, Speed, Threads};
use crate::mesh::levels;
use crate::{Args, measure};

/// Steps a second.
const RATE: usize = 60;
const DT: f32 = 1.0 / RATE as f32;
/// In metres a second, and a second squared.
const SPEED: f32 = 3.5;
const ACCELERATION: f32 = 8.0;

const MEASURES: [Measure; 5] = [Speed, Scaling, Threads, Memory, Rewind];

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Crowds")]
pub struct Options {
    /// The agents in a town, parted by commas. Scaling and threads take the last, and ten times that
    #[arg(long, value_name = "N", value_delimiter = ',', default_value = "1000,5000")]
    agents: Vec<NonZeroUsize>,
    /// The simulated time that is timed
    #[arg(long, default_value = "20")]
    seconds: NonZeroU16,
    /// Leave out the long run that counts arrivals and overlap
    #[arg(long)]
    timed_only: bool,
    /// Leave out DetourCrowd, as for profiling
    #[arg(long)]
    alone: bool,
    /// Prepare Droveway's mesh for quick searches
    #[arg(long)]
    prepare: bool,
    /// The quality of DetourCrowd's avoidance, as its demo names them
    // The higher ones are slower, and bring about as many agents to their goals.
    #[arg(long, default_value = "medium")]
    quality: Quality,
    /// DetourCrowd's tile size, or 0 for a solo mesh, in place of the fastest in a trial
    #[arg(long, value_name = "CELLS")]
    detour_tiles: Option<u16>,
}

impl Options {
    fn steps(&self) -> usize {
        usize::from(self.seconds.get()) * RATE
    }
}

pub fn run(args: &Args) -> Result<()> {
    let wanted = measure::wanted(args, &MEASURES)?;
    let (town, options) = (levels::town(args)?, &args.crowd);
    measure::take_all(&wanted, |measure| match measure {
        Speed => speed::report(&town, options),
        Scaling => scaling::report(&town, options),
        Threads => threads::report(&town, options),
        Memory => memory::report(&town, options),
        Rewind => rewind::report(&town, options),
        _ => unreachable!("it is no measure of crowds"),
    })
}
