//! What `--measure` can choose.

use anyhow::{Result, bail, ensure};
use clap::ValueEnum;

use crate::Args;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Measure {
    /// grid: queries, against both peers; bake: one thread, against Recast; crowd: against DetourCrowd; flock: against `kiddo`
    Speed,
    /// bake, crowd, flock: two threads, against one
    Threads,
    /// bake, crowd, flock: ten times the area, against once
    Scaling,
    /// bake: the peak of the heap, and the saved size; crowd, flock: bytes each, and allocations
    Memory,
    /// bake: the whole town
    Town,
    /// bake: 20 million generated triangles; runs only when named
    Huge,
    /// grid: building, memory and edits
    Edits,
    /// grid, navmesh: prepared queries, and what preparing costs
    Prepared,
    /// navmesh: queries with no tables, after 100 carvings
    Carved,
    /// grid, navmesh: queries under area costs
    Areas,
    /// grid: a flow field over the whole map
    Flow,
    /// grid: any-angle paths, against the true shortest
    AnyAngle,
    /// navmesh: carving one obstacle
    Carving,
    /// navmesh: which points the two meshes connect, and by how long a path
    Agreement,
    /// crowd: copying, restoring and saving, against a step
    Rewind,
    /// flock: against `kiddo`, once the boids have gathered
    Settled,
    /// flock: a stray, obstacles, a pile-up, and reading the boids back
    Hazards,
    /// flock: time against count, beside all pairs too
    Counts,
}

/// Those of an area's measures that were asked for.
pub fn wanted(args: &Args, area: &[Measure]) -> Result<Vec<Measure>> {
    let asked = &args.measure;
    ensure!(
        args.area.is_none() || asked.iter().all(|it| area.contains(it)),
        "a measure belongs to another area; --help says to which"
    );
    let wanted = |it: &Measure| asked.contains(it) || asked.is_empty() && *it != Measure::Huge;
    Ok(area.iter().copied().filter(wanted).collect())
}

/// Takes each measure. One that fails does not stop the rest.
pub fn take_all(measures: &[Measure], take: impl Fn(&Measure) -> Result<()>) -> Result<()> {
    let errors = measures.iter().filter_map(|measure| take(measure).err());
    let errors: Vec<String> = errors.map(|error| format!("{error:#}")).collect();
    if !errors.is_empty() {
        bail!(errors.join("\n"));
    }
    Ok(())
}
