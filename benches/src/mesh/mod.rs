//! Navigation meshes, beside Recast and Detour.

mod agreement;
pub mod bake;
mod carving;
pub mod contenders;
pub mod floors;
pub mod levels;
mod marks;
mod memory;
pub mod queries;
pub mod recast;
mod solids;
pub mod soup;
mod table;

use std::path::PathBuf;

use anyhow::Result;

use crate::measure::Measure::{self, *};
use crate::{Args, measure};

pub type Point = [f32; 3];

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Meshes")]
pub struct Options {
    /// Droveway's tile size in cells, in place of its default
    #[arg(long, value_name = "CELLS")]
    tile_size: Option<u32>,
    /// List the pairs of points on which the meshes disagree
    #[arg(long)]
    list: bool,
    /// With the agreement, write each level and both its meshes to this folder, as OBJ
    #[arg(long, value_name = "FOLDER")]
    obj: Option<PathBuf>,
}

pub const BAKE: [Measure; 6] = [Speed, Threads, Scaling, Memory, Town, Huge];
pub const NAVMESH: [Measure; 5] = [Prepared, Carved, Areas, Carving, Agreement];

pub fn run(args: &Args, area: &[Measure]) -> Result<()> {
    let wanted = measure::wanted(args, area)?;
    let levels = levels::load(args)?;
    let take = |measure: &Measure| match measure {
        Speed => bake::speed(&levels),
        Threads => bake::threads(&levels),
        Scaling => bake::scaling(&levels),
        Memory => memory::report(&levels),
        Town => levels::whole_town(args)?.map_or(Ok(()), |town| bake::large(&town)),
        Huge => bake::large(&levels::huge(args)),
        Prepared => queries::prepared(&levels, args),
        Carved => queries::carved(&levels, args),
        Areas => queries::areas(&levels, args),
        Carving => carving::report(&levels, args),
        Agreement => agreement::report(&levels, args),
        _ => unreachable!("it is no measure of meshes"),
    };
    measure::take_all(&wanted, take)
}
