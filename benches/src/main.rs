//! Droveway beside its peers: the same inputs, interleaved in one run, with the answers checked.
//!
//! Run it as `cargo xtask bench`. `docs/performance.md` has the method and the figures.

#[cfg(feature = "recast")]
mod crowd;
mod flock;
mod grid;
mod heap;
mod measure;
#[cfg(feature = "recast")]
mod mesh;
mod overview;
mod timing;

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use anyhow::Context;
use clap::{Parser, ValueEnum};

#[derive(Parser)]
#[command(bin_name = "cargo xtask bench", about = "Compare Droveway with its peers")]
struct Args {
    /// What to measure; all of it if not given
    area: Option<Area>,
    /// A folder with Moving AI maps in `grids/` and levels in `meshes/`; see CONTRIBUTING.md
    #[arg(long, env = "DROVEWAY_DATA")]
    data: Option<PathBuf>,
    /// Only the levels whose names contain this
    #[arg(long, default_value = "")]
    only: String,
    /// Run only every Nth query, for a quick look
    #[arg(long, value_name = "N", default_value = "1")]
    every: NonZeroUsize,
    /// On grids, compare queries with 4-way moves instead
    #[arg(long)]
    four_way: bool,
    /// On grids with terrain, the width of a patch of one kind, in cells
    #[arg(long, value_name = "CELLS", default_value = "16")]
    patch: NonZeroU32,
    /// Only these measures, parted by commas
    #[arg(long, value_delimiter = ',')]
    measure: Vec<measure::Measure>,
    /// Measure nothing, but chart the speed-ups in this folder's `performance.md`
    #[arg(long, value_name = "DOCS")]
    overview: Option<PathBuf>,
    #[cfg(feature = "recast")]
    #[command(flatten)]
    mesh: mesh::Options,
    #[cfg(feature = "recast")]
    #[command(flatten)]
    crowd: crowd::Options,
    #[command(flatten)]
    flock: flock::Options,
}

impl Args {
    /// A folder of the maps or levels. Flocks need none.
    fn data(&self, folder: &str) -> anyhow::Result<PathBuf> {
        let data =
            self.data.as_ref().context("give --data or DROVEWAY_DATA; see CONTRIBUTING.md")?;
        Ok(data.join(folder))
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Area {
    /// Paths and edits on grids
    Grid,
    /// Baking meshes, beside Recast
    #[cfg(feature = "recast")]
    Bake,
    /// Paths and edits on meshes, beside Detour, and how far the meshes agree
    #[cfg(feature = "recast")]
    Navmesh,
    /// Crowds in the town, beside DetourCrowd
    #[cfg(feature = "recast")]
    Crowd,
    /// Flocks, beside the same rules over `kiddo`
    Flock,
    /// Flocks on the GPU, beside those on the CPU; runs only when named
    Gpu,
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    if let Some(docs) = &args.overview {
        return overview::draw(&docs.join("performance.md"), &docs.join("pictures/speed-ups.svg"));
    }
    // The peers have one thread, and so has Droveway wherever a report does not say otherwise.
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
    let areas = args.area.as_ref().map_or(Area::value_variants(), std::slice::from_ref);
    areas.iter().try_for_each(|area| match area {
        Area::Grid => grid::run(&args),
        #[cfg(feature = "recast")]
        Area::Bake => mesh::run(&args, &mesh::BAKE),
        #[cfg(feature = "recast")]
        Area::Navmesh => mesh::run(&args, &mesh::NAVMESH),
        #[cfg(feature = "recast")]
        Area::Crowd => crowd::run(&args),
        Area::Flock => flock::run(&args),
        Area::Gpu if args.area.is_none() => Ok(()),
        #[cfg(feature = "gpu")]
        Area::Gpu => measure::wanted(&args, &[]).and_then(|_| flock::gpu::report(&args.flock)),
        #[cfg(not(feature = "gpu"))]
        Area::Gpu => anyhow::bail!("it needs the feature `gpu`, which `cargo xtask bench` gives"),
    })
}
