//! The formats of grids, one module each, and how a file's name picks one.

mod hollow;
pub(crate) mod image;
pub(crate) mod ldtk;
mod legend;
pub(crate) mod moving_ai;
mod spans;
pub(crate) mod table;
pub(crate) mod text;
pub(crate) mod tiled;

use std::path::Path;

use crate::content::extension;
use crate::error::{Error, ErrorKind};
use crate::file::HELD_LIMIT;

/// A kind of file that holds a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GridFormat {
    /// A map of the Moving AI benchmarks. `.`, `G` and `S` are open; `@`, `O`, `T` and `W` are
    /// blocked.
    MovingAi,
    /// One line a row. `.` is open and `#` is blocked.
    Text,
    /// Fields parted by commas, semicolons, tabs, bars or spaces. 0 is open and 1 is blocked. Title
    /// lines above the table are passed over.
    Csv,
    /// PNG, JPEG, BMP, GIF, TGA or Netpbm, one pixel a cell. Seen over white, a pixel darker than
    /// mid-grey is blocked.
    Image,
    /// A map of the Tiled editor, orthogonal or isometric, as TMX or JSON.
    Tiled,
    /// A project of the LDtk editor, or one of its level files.
    Ldtk,
}

impl GridFormat {
    /// The most bytes that a level in this format may have.
    pub(crate) fn longest(self) -> u64 {
        // There a cell is one character, so half holds the largest grid even in UTF-16.
        if matches!(self, Self::MovingAi | Self::Text) { HELD_LIMIT / 2 } else { HELD_LIMIT }
    }

    /// Adds to an error about the length how an editor can save a shorter file.
    pub(crate) fn explain_length(self, error: Error) -> Error {
        match (error.kind(), self) {
            (ErrorKind::TooLarge, Self::Tiled) => {
                error.with_help("in the map's properties, set a tile layer format with compression")
            }
            (ErrorKind::TooLarge, Self::Ldtk) => error.with_help(
                "in the project's settings, minify the JSON or save levels to separate files",
            ),
            _ => error,
        }
    }

    /// The format that a file's extension names, in any letter case. `.json` counts as Tiled,
    /// though an LDtk project of that name is loaded too.
    pub fn of(path: impl AsRef<Path>) -> Option<Self> {
        match extension(path.as_ref())?.as_str() {
            "tmx" | "tmj" | "json" => Some(Self::Tiled),
            "ldtk" | "ldtkl" => Some(Self::Ldtk),
            "map" => Some(Self::MovingAi),
            "txt" => Some(Self::Text),
            "csv" | "tsv" => Some(Self::Csv),
            "png" | "jpg" | "jpeg" | "bmp" | "gif" | "tga" | "pbm" | "pgm" | "ppm" => {
                Some(Self::Image)
            }
            _ => None,
        }
    }
}
