//! `droveway path`.

mod answer;
mod args;
mod batch;
mod on_grid;
mod on_mesh;

use std::process::ExitCode;

use anyhow::{Result, ensure};

pub use self::args::Args;
use crate::flags::{BAKING, GRIDS, Given, MESHES, PICTURES, READING, values};
use crate::output::Output;
use crate::picture::Format;
use crate::source::{Map, Purpose, Source};

/// Where a picture goes.
type Picture = Option<(Output, Format)>;

pub fn execute(args: &Args, given: &Given, json: bool) -> Result<ExitCode> {
    let is_3d = given.first(&[READING, BAKING, MESHES, PICTURES]).is_some()
        || args.from.as_deref().and_then(values::numbers::<3>).is_some();
    let purpose = Purpose { is_3d, is_for_tables: args.prepare };
    let source = args.level.open(given, purpose, (&args.body, &args.recipe))?;
    let picture = picture(args, &source)?;
    match source.map {
        Map::Grid(level) => on_grid::execute(args, *level, picture, json),
        Map::Space(space) => {
            let level = args.level.path.display();
            given.refuse(&[GRIDS], format_args!("is for grids, and {level} is a 3D level"))?;
            if picture.is_none() {
                given.refuse(&[PICTURES], "needs a picture: add --out")?;
            }
            on_mesh::execute(args, *space, picture, json)
        }
    }
}

fn picture(args: &Args, source: &Source) -> Result<Picture> {
    let Some(path) = &args.out else { return Ok(None) };
    let format = Format::of(path)?;
    let still = "a path is drawn as .png or .svg; only --show-search has something to animate";
    let animated = args.grid.show_search;
    ensure!(format != Format::Gif || animated, "cannot write {}: {still}", path.display());
    let inputs = [Some(args.level.path.as_path()), source.file.as_deref(), args.queries.as_deref()];
    Ok(Some((Output::create(path, &inputs)?, format)))
}
