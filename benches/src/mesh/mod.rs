//! Navigation meshes, beside Recast and Detour.

mod agreement;
mod bake;
mod carving;
mod contenders;
mod floors;
mod levels;
mod marks;
mod memory;
mod queries;
mod recast;
mod solids;
mod soup;
mod table;

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;

use crate::Args;

type Point = [f32; 3];

/// In each round the contenders take turns, so that all feel the same noise.
const ROUNDS: usize = 5;

#[derive(clap::Args)]
#[command(next_help_heading = "Meshes")]
pub struct Options {
    /// Only these measures, parted by commas
    #[arg(long, value_delimiter = ',')]
    measure: Vec<Measure>,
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

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Measure {
    /// bake: one thread, against Recast
    Speed,
    /// bake: two threads, against one
    Threads,
    /// bake: ten times the area, against once
    Scaling,
    /// bake: the peak of the heap, and the saved size
    Memory,
    /// bake: the whole town
    Town,
    /// bake: 20 million generated triangles; runs only when named
    Huge,
    /// navmesh: queries on a prepared mesh, and what preparing costs
    Prepared,
    /// navmesh: queries with no tables, after 100 carvings
    Carved,
    /// navmesh: queries under area costs
    Areas,
    /// navmesh: carving one obstacle
    Carving,
    /// navmesh: which points the two meshes connect, and by how long a path
    Agreement,
}

use Measure::*;

pub const BAKE: [Measure; 6] = [Speed, Threads, Scaling, Memory, Town, Huge];
pub const NAVMESH: [Measure; 5] = [Prepared, Carved, Areas, Carving, Agreement];

/// Takes those of an area's measures that were asked for. One that fails does not stop the rest.
pub fn run(args: &Args, area: &[Measure]) -> Result<()> {
    let asked = &args.mesh.measure;
    ensure!(
        args.area.is_none() || asked.iter().all(|it| area.contains(it)),
        "a measure belongs to another area; --help says to which"
    );
    let wanted = |it: &&Measure| asked.contains(it) || asked.is_empty() && **it != Huge;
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
    };
    let errors = area.iter().filter(wanted).filter_map(|measure| take(measure).err());
    let errors: Vec<String> = errors.map(|error| format!("{error:#}")).collect();
    if !errors.is_empty() {
        bail!(errors.join("\n"));
    }
    Ok(())
}
