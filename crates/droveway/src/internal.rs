//! What only Droveway's own tests, benchmarks and tools need. Nothing here is promised to stay.

use std::io::{Read, Seek};

use fearless_simd::Level;

pub use crate::flock::remote;
pub use crate::navmesh::{positions, triangle_count};
use crate::save::{Chunks, Container, SavedKind, Skim, Tag};
pub use crate::threads::{alone, each as each_on_threads, map as map_on_threads, shares};
use crate::{
    Beacon, Crowd, Error, Flock, FlockBounds, Grid, NavMesh, ObstacleId, PathOptions, Volume,
};

/// The strength and the range of a beacon.
pub fn force_of(beacon: &Beacon) -> [f32; 2] {
    [beacon.strength, beacon.range]
}

/// The kind of a flock's bounds, their centre, and half their extents.
pub fn parts_of(bounds: &FlockBounds) -> (remote::Kind, [f32; 3], [f32; 3]) {
    (bounds.kind, bounds.centre.array(), bounds.half.array())
}

/// The obstacles that block a cell of a grid.
pub fn obstacles_over(grid: &Grid, cell: [u32; 2]) -> Vec<ObstacleId> {
    grid.obstacles_over(cell)
}

/// Prepares a grid for several kinds of query, or if they are past a limit together, for none.
pub fn prepare_for_all(grid: &mut Grid, kinds: &[PathOptions]) -> Result<(), Error> {
    grid.prepare_for_all(kinds)
}

/// The error that preparing a grid of so many cells would give, for which it need not be built.
pub fn check_preparable(cells: usize) -> Result<(), Error> {
    Grid::check_sets(cells, 1)
}

/// How many cells [`Grid::covering`] would make.
pub fn cells_covering(origin: [f32; 2], size: [f32; 2], cell_size: f32) -> Result<usize, Error> {
    Grid::cells_covering(origin, size, cell_size)
}

/// The same volume in another place.
pub fn shifted(volume: &Volume, by: [f32; 3]) -> Volume {
    volume.shifted(by)
}

/// A volume as an upright prism: the X and Z of its corners, and its bottom and top.
pub fn prism_of(volume: &Volume, tolerance: f32) -> (Vec<[f32; 2]>, [f32; 2]) {
    let corners = volume.footprint(tolerance.into()).into_iter().map(|it| it.map(|it| it as f32));
    (corners.collect(), volume.heights())
}

/// A set of vector instructions that this machine has.
#[derive(Clone, Copy, Debug)]
pub struct Instructions {
    /// Such as "AVX2".
    pub name: &'static str,
    level: Level,
}

impl Instructions {
    /// All of them, the widest first.
    #[allow(unused_imports, unused_variables, reason = "plain WebAssembly has only the last")]
    pub fn available() -> Vec<Self> {
        use fearless_simd::Simd;
        let best = Level::new();
        let levels = [
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("AVX-512", best.as_avx512().map(Simd::level)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("AVX2", best.as_avx2().map(Simd::level)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("SSE4.2", best.as_sse4_2().map(Simd::level)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("SSE2", best.as_sse2().map(Simd::level)),
            #[cfg(target_arch = "aarch64")]
            ("NEON", best.as_neon().map(Simd::level)),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            ("WebAssembly", best.as_wasm_simd128().map(Simd::level)),
            ("scalar", Some(Level::fallback())),
        ];
        levels.into_iter().filter_map(|(name, level)| Some(Self { name, level: level? })).collect()
    }

    /// Makes a flock use them.
    pub fn impose(self, flock: &mut Flock) {
        flock.level = self.level;
    }
}

/// Refuses a saved file that is past a limit of size, with one chunk in memory at a time. It reads only the counts
/// and the packed parts, so a file that it passes may still be damaged. `file` should be buffered, and at its start.
pub fn survey_saved(mut file: impl Read + Seek, length: u64) -> Result<(), Error> {
    fn survey(file: &mut Skim, is_part: bool) -> Result<(), Error> {
        match file.kind()? {
            Some(SavedKind::Grid) => Grid::survey(file),
            Some(SavedKind::NavMesh | SavedKind::Tile) => NavMesh::survey(file),
            Some(SavedKind::GridCrowd) => Crowd::<Grid>::survey(file),
            Some(SavedKind::MeshCrowd) => Crowd::<NavMesh>::survey(file),
            Some(SavedKind::Flock) => Flock::survey(file),
            Some(SavedKind::Run) if !is_part => file.files(SavedRun::PART, |it| survey(it, true)),
            Some(SavedKind::Run) | None => Ok(()),
        }
    }
    survey(&mut Skim::new(&mut file, length), false)
}

/// What `droveway run --save` writes: how far a scene has got, and the saved files of all that is in it.
#[derive(Clone, Debug)]
pub struct SavedRun {
    /// The steps taken.
    pub steps: u64,
    /// Steps a second.
    pub rate: f64,
    /// A checksum of the scene's text.
    pub scene: u32,
    /// Its map and its crowd, if it has a level, and then each flock.
    pub parts: Vec<Vec<u8>>,
}

impl SavedRun {
    const PROGRESS: Tag = *b"STEP";
    const PART: Tag = *b"PART";

    /// The content of a `.droveway` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut file = Container::new(SavedKind::Run);
        file.chunk(Self::PROGRESS, |out| _ = out.put(&self.steps).put(&self.rate).put(&self.scene));
        self.parts.iter().for_each(|part| file.chunk(Self::PART, |out| _ = out.bytes(part)));
        file.finish()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave, but does not look into the parts.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Chunks::read(bytes, SavedKind::Run, |file| {
            let mut run = file.required(Self::PROGRESS, |from| {
                Ok(Self {
                    steps: from.get()?,
                    rate: from.get()?,
                    scene: from.get()?,
                    parts: vec![],
                })
            })?;
            while let Some(part) = file.optional(Self::PART, |from| Ok(from.bytes()?.to_vec()))? {
                run.parts.push(part);
            }
            Ok(run)
        })
    }
}
