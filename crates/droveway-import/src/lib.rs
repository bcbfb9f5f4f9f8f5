//! Reads level files into Droveway grids and 3D levels, and query files into pairs of points.
//!
//! [`load_grid`] reads these:
//!
//! | Extension | [`Format`] |
//! | --- | --- |
//! | `.map` | Moving AI |
//! | `.txt` | Text: `.` is open and `#` is blocked |
//! | `.csv`, `.tsv` | A table: 0 is open and 1 is blocked |
//! | `.png`, `.jpg`, `.jpeg`, `.bmp`, `.gif`, `.tga`, `.pbm`, `.pgm`, `.ppm` | An image: dark is blocked |
//!
//! The first row of a file is row 0 of the grid, so Y runs down as it does in an editor.
//!
//! ```
//! use droveway_import::{Format, GridSettings, parse_grid};
//!
//! let grid = parse_grid(b"..#\n...\n", Format::Text, &GridSettings::default())?;
//! assert_eq!(grid.size_in_cells(), [3, 2]);
//! assert!(grid.is_blocked([2, 0]));
//! # Ok::<(), droveway_import::Error>(())
//! ```
//!
//! [`load_level`] reads `.obj`, `.gltf` and `.glb` models, and images as height maps, into the
//! [`Level`](droveway::Level) that a mesh is baked from.
//!
//! ```
//! use droveway_import::{LevelFormat, LevelSettings, parse_level};
//!
//! let floor = b"v 0 0 0\nv 0 0 400\nv 800 0 400\nv 800 0 0\nf 1 2 3 4\n";
//! let level = parse_level(floor, LevelFormat::Obj, &LevelSettings::default().with_scale(0.25))?;
//! assert_eq!(level.bounds(), Some([[0.0, 0.0, 0.0], [200.0, 0.0, 100.0]]));
//! # Ok::<(), droveway_import::Error>(())
//! ```

mod cells;
mod content;
mod error;
mod file;
mod formats;
mod models;
mod queries;
mod saved;

use std::path::Path;

use droveway::Grid;

pub use content::Content;
pub use error::{Error, ErrorKind};
pub use formats::Format;
pub use models::{LevelFormat, LevelSettings, Up, load_level, parse_level};
pub use queries::{Query, load_queries, parse_queries};
pub use saved::{Saved, load_saved};

#[cfg(feature = "internal")]
#[doc(hidden)]
pub mod internal {
    pub use crate::file::read_text;
}

/// Where a level's cells lie in the world.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GridSettings {
    /// The outer corner of the file's first cell, in world units. The default is (0, 0).
    pub origin: [f32; 2],
    /// The width of one character, field or pixel, in world units. The default is 1.
    pub cell_size: f32,
}

impl Default for GridSettings {
    fn default() -> Self {
        Self { origin: [0.0; 2], cell_size: 1.0 }
    }
}

impl GridSettings {
    /// Sets [`origin`](Self::origin).
    #[must_use]
    pub fn with_origin(self, origin: impl Into<[f32; 2]>) -> Self {
        Self { origin: origin.into(), ..self }
    }

    /// Sets [`cell_size`](Self::cell_size).
    #[must_use]
    pub fn with_cell_size(self, cell_size: f32) -> Self {
        Self { cell_size, ..self }
    }
}

/// Reads a grid from a file, in the format that its extension names. A saved grid keeps its own
/// origin and cell size, whatever the settings.
///
/// # Errors
///
/// The extension is unknown, the file cannot be read, or [`parse_grid`] refuses it.
pub fn load_grid(path: impl AsRef<Path>, settings: &GridSettings) -> Result<Grid, Error> {
    let path = path.as_ref();
    file::with(path, |file| {
        if Content::of(path) == Some(Content::Saved) {
            let bytes = file::read(file, file::GRID_LIMIT)?;
            return Grid::from_bytes(&bytes).map_err(saved::refusal);
        }
        let format = Format::of(path).ok_or_else(|| content::mismatch(path, "a grid"))?;
        parse_grid(&file::read(file, file::GRID_LIMIT)?, format, settings)
    })
}

/// Reads a grid from memory.
///
/// # Errors
///
/// The bytes are not a level in that format, it has more than [`Grid::MAX_CELLS`] cells, or
/// [`Grid::from_cells`] refuses the settings.
pub fn parse_grid(bytes: &[u8], format: Format, settings: &GridSettings) -> Result<Grid, Error> {
    format.parse(bytes)?.into_grid(settings)
}
