//! Reads level files into Droveway grids and 3D levels.
//!
//! [`load_grid`] reads these:
//!
//! | Extension | [`GridFormat`] |
//! | --- | --- |
//! | `.tmx`, `.tmj`, `.json` | Tiled |
//! | `.ldtk`, `.ldtkl` | LDtk |
//! | `.map` | Moving AI |
//! | `.txt` | Text: `.` is open and `#` is blocked |
//! | `.csv`, `.tsv` | A table: 0 is open and 1 is blocked |
//! | `.png`, `.jpg`, `.jpeg`, `.bmp`, `.gif`, `.tga`, `.pbm`, `.pgm`, `.ppm` | An image: dark is blocked |
//!
//! The first row of a file is row 0 of the grid, so Y runs down as it does in an editor.
//!
//! ```
//! use droveway_import::{GridFormat, GridSettings, parse_grid};
//!
//! let grid = parse_grid(b"..#\n...\n", GridFormat::Text, &GridSettings::default())?;
//! assert_eq!(grid.size_in_cells(), [3, 2]);
//! assert!(grid.is_blocked([2, 0]));
//! # Ok::<(), droveway_import::Error>(())
//! ```
//!
//! A [`GridLevel`] has the level's named points and the costs of its terrain too.
//!
//! ```
//! use droveway_import::{GridFormat, GridLevel, GridSettings};
//!
//! let level = GridLevel::parse(b".~#", GridFormat::Text, &GridSettings::default().with_cost("~", 4.0))?;
//! assert_eq!((level.grid.area([1, 0]), level.area_costs[1]), (Some(1), 4.0));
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

#![warn(clippy::disallowed_methods)]

mod cells;
mod content;
mod disk;
mod encoding;
mod error;
mod file;
mod formats;
mod grid_level;
mod json;
mod limits;
mod models;
mod placement;
mod plan;
#[cfg(feature = "internal")]
mod queries;
mod references;
mod saved;
mod settings;
mod source;

pub use error::{Error, ErrorKind};
pub use formats::GridFormat;
pub use grid_level::{GridLevel, load_grid, parse_grid};
pub use models::{LevelFormat, LevelSettings, Up, load_level, parse_level};
pub use settings::{GridSettings, Units};

#[cfg(feature = "internal")]
#[doc(hidden)]
pub mod internal {
    pub use crate::content::Content;
    #[cfg(target_os = "unknown")]
    pub use crate::disk::lend;
    pub use crate::encoding::read_text_within;
    pub use crate::error::{is_unprintable, printable};
    pub use crate::queries::{Query, load_queries, parse_queries};
    pub use crate::saved::read_saved;
    pub use crate::settings::expect_tables;
}
