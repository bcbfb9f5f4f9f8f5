//! Pictures. The library's drawings are coloured and projected into marks on a page, and the marks
//! are written as PNG, SVG or GIF.

mod animation;
mod figure;
mod layers;
mod legend;
mod marks;
mod of_mesh;
mod of_path;
mod page;
mod raster;
mod run;
pub mod space;
mod svg;
mod swatches;
mod symbols;
mod text;

use std::io::Write;
use std::path::Path;

use anyhow::{Result, bail};
use droveway_scene::theme;

use self::marks::Marks;
pub use self::of_mesh::Scenery;
pub use self::of_path::{draw_path, draw_paths};
use self::page::Page;
pub use self::run::{Recorder, Shot};
use crate::output::Output;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Png,
    Svg,
    Gif,
}

impl Format {
    pub fn of(path: &Path) -> Result<Self> {
        match path
            .extension()
            .map(|it| it.to_ascii_lowercase())
            .as_deref()
            .and_then(|it| it.to_str())
        {
            Some("png") => Ok(Self::Png),
            Some("svg") => Ok(Self::Svg),
            Some("gif") => Ok(Self::Gif),
            _ => bail!("cannot write {}: a picture is .png, .svg or .gif", path.display()),
        }
    }
}

/// The words above the map.
pub struct Caption {
    pub title: String,
    pub detail: String,
}

/// Writes a picture that does not move: as SVG if that is the format, else as PNG.
fn write_still(mut output: Output, format: Format, page: &Page, marks: &Marks) -> Result<Output> {
    if format == Format::Svg {
        svg::write(&mut output, page.size(), marks)?;
    } else {
        output.write_all(&raster::render(page.size(), marks).encode_png()?)?;
    }
    Ok(output)
}
