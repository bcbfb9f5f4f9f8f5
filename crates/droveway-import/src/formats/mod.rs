//! The formats of grids, one module each, and how a file's name picks one.

pub(crate) mod image;
mod moving_ai;
mod table;
mod text;

use std::path::Path;

use crate::cells::Cells;
use crate::content::extension;
use crate::error::Error;
use crate::file::decode;

/// A kind of file that holds a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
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
}

impl Format {
    /// The format that a file's extension names, in any letter case.
    pub fn of(path: impl AsRef<Path>) -> Option<Self> {
        match extension(path.as_ref())?.as_str() {
            "map" => Some(Self::MovingAi),
            "txt" => Some(Self::Text),
            "csv" | "tsv" => Some(Self::Csv),
            "png" | "jpg" | "jpeg" | "bmp" | "gif" | "tga" | "pbm" | "pgm" | "ppm" => {
                Some(Self::Image)
            }
            _ => None,
        }
    }

    pub(crate) fn parse(self, bytes: &[u8]) -> Result<Cells, Error> {
        match self {
            Self::MovingAi => moving_ai::parse(&decode(bytes)),
            Self::Text => text::parse(&decode(bytes)),
            Self::Csv => table::parse(&decode(bytes)),
            Self::Image => image::parse(bytes),
        }
    }
}
