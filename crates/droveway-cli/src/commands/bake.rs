//! `droveway bake`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use droveway::{BakeStage, Baker, ErrorKind, NavMesh, Tile};
use droveway_import::GridLevel;
use serde::Serialize;

use crate::counts::{Counts, GridCounts, MeshCounts};
use crate::export::{glb, obj};
use crate::flags::{BAKING, Given, IMPORT, PICTURES, Recipe, ViewArgs, values};
use crate::output::Output;
use crate::picture::space::Picture;
use crate::picture::{Caption, Format, Scenery, draw_paths};
use crate::source::{BodyArgs, LevelArgs, Map, Purpose};
use crate::space::{Space, timed};
use crate::terminal::{counted, file_name, note, report};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
#[command(override_usage = "droveway bake <LEVEL> --out <FILE>... [OPTIONS]")]
pub struct Args {
    /// What to write: the mesh as .droveway, .obj or .glb; its picture as .png or .svg
    #[arg(long, value_name = "FILE", num_args = 1.., required = true)]
    out: Vec<PathBuf>,
    /// Read an image as a 2D level, where dark is blocked, and not as a height map
    #[arg(long)]
    grid: bool,
    /// Bake only this tile, to be loaded into a mesh with the same settings
    #[arg(long, value_name = "X,Z", value_parser = values::tile, allow_hyphen_values = true)]
    #[arg(help_heading = BAKING, conflicts_with = "stage")]
    tile: Option<[i32; 2]>,
    /// Draw a stage of the bake
    #[arg(long, help_heading = PICTURES, conflicts_with = "islands")]
    stage: Option<Step>,
    /// Give each separate part of the mesh a colour, as for a path that is not complete
    #[arg(long, help_heading = PICTURES)]
    islands: bool,
    #[command(flatten)]
    body: BodyArgs,
    #[command(flatten)]
    level: LevelArgs,
    #[command(flatten)]
    recipe: Recipe,
    #[command(flatten)]
    view: ViewArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Step {
    /// The triangles that were collected
    Geometry,
    /// The top of each column of voxels
    Voxels,
    /// The tops that a body can stand on
    Floors,
    /// The floors, less the body's radius
    Eroded,
    /// The floors of each tile, parted so that none lies over itself
    Sheets,
    /// The simplified edges of the sheets
    Outlines,
    /// The finished mesh
    Polygons,
}

impl Step {
    /// The library's name for it. The last is drawn by the mesh.
    fn stage(self) -> Option<BakeStage> {
        match self {
            Self::Geometry => Some(BakeStage::Geometry),
            Self::Voxels => Some(BakeStage::Voxels),
            Self::Floors => Some(BakeStage::Floors),
            Self::Eroded => Some(BakeStage::Eroded),
            Self::Sheets => Some(BakeStage::Sheets),
            Self::Outlines => Some(BakeStage::Outlines),
            Self::Polygons => None,
        }
    }

    /// Such as "stage 2 of 7, voxels: the top of each column of voxels".
    fn describe(self) -> String {
        let value = self.to_possible_value().unwrap_or_default();
        let help = value.get_help().unwrap_or_default().to_string().to_lowercase();
        let (number, count) = (self as usize + 1, Self::value_variants().len());
        format!("stage {number} of {count}, {}: {help}", value.get_name())
    }
}

#[derive(Clone, Copy)]
enum Kind {
    Saved,
    Obj,
    Glb,
    Picture(Format),
}

impl Kind {
    fn of(path: &Path) -> Result<Self> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("droveway") => Ok(Self::Saved),
            Some("obj") => Ok(Self::Obj),
            Some("glb") => Ok(Self::Glb),
            Some("png") => Ok(Self::Picture(Format::Png)),
            Some("svg") => Ok(Self::Picture(Format::Svg)),
            _ => bail!(
                "cannot write {}: a bake goes to .droveway, .obj, .glb, .png or .svg",
                path.display()
            ),
        }
    }

    fn is_picture(self) -> bool {
        matches!(self, Self::Picture(_))
    }
}

#[derive(Serialize)]
struct Summary<C> {
    kind: &'static str,
    #[serde(flatten)]
    counts: C,
    bake_ms: f64,
}

/// A mesh, with the one tile that it was made of under `--tile`.
struct Baked {
    mesh: NavMesh,
    tile: Option<Tile>,
    milliseconds: f64,
}

pub fn execute(args: &Args, given: &Given, json: bool) -> Result<()> {
    let kinds = args.out.iter().map(|path| Kind::of(path)).collect::<Result<Vec<_>>>()?;
    if !kinds.iter().any(|kind| kind.is_picture()) {
        given.refuse(&[PICTURES], "needs a picture: add a .png or .svg to --out")?;
    }
    ensure!(!args.grid || args.level.is_image(), "--grid is for images");
    let is_3d = !args.grid && given.first(&[IMPORT]).is_none();
    let purpose = Purpose { is_3d, is_for_tables: false };
    let source = args.level.open(given, purpose, (&args.body, &args.recipe))?;
    let mut used = vec![Some(args.level.path.as_path()), source.file.as_deref()];
    let mut outputs = Vec::new();
    for (path, kind) in args.out.iter().zip(kinds) {
        outputs.push((Output::create(path, &used)?, kind));
        used.push(Some(path));
    }
    match source.map {
        Map::Grid(level) => save_grid(args, &level, outputs, json),
        Map::Space(space) => save_mesh(args, *space, outputs, json),
    }
}

fn save_grid(
    args: &Args,
    level: &GridLevel,
    outputs: Vec<(Output, Kind)>,
    json: bool,
) -> Result<()> {
    let (counts, path) = (GridCounts::new(level), &args.level.path);
    let why = "a grid serves bodies of any radius, so give it to `path`";
    ensure!(args.body.radius.is_none_or(|it| it == 0.0), "--radius is for baking a mesh; {why}");
    let caption = Caption { title: file_name(path), detail: counts.headline() };
    let is_saved = outputs.iter().any(|(_, kind)| matches!(kind, Kind::Saved));
    let write = |(mut output, kind): (Output, Kind)| match kind {
        Kind::Saved => Ok(output.write_all(&level.grid.to_bytes()).map(|()| output)?),
        Kind::Picture(format) => draw_paths(output, format, &caption, level, &[]),
        _ => bail!("{} is a grid, which goes to .droveway, .png or .svg", path.display()),
    };
    Output::commit_all(outputs.into_iter().map(write).collect::<Result<Vec<_>>>()?)?;
    let costs = level.area_costs.iter().enumerate().filter(|(_, cost)| is_saved && **cost != 1.0);
    let flags: String = costs.map(|(area, cost)| format!(" --area-cost {area}={cost}")).collect();
    if !flags.is_empty() {
        note("note", &format!("a saved grid keeps its areas but no costs; give `path`{flags}"));
    }
    let summary = Summary { kind: "grid", counts: &counts, bake_ms: 0.0 };
    report(json, &summary, || counts.describe(path).into_iter().chain(wrote(args)).collect())
}

fn save_mesh(
    args: &Args,
    mut space: Space,
    outputs: Vec<(Output, Kind)>,
    json: bool,
) -> Result<()> {
    let body = args.body.apply(&args.recipe, &mut space)?;
    let only_stage = args.stage.is_some() && outputs.iter().all(|(_, kind)| kind.is_picture());
    let level = &args.level.path;
    let Baked { mesh, tile, milliseconds } =
        bake(args, &space, only_stage).with_context(|| level.display().to_string())?;
    let kind = if tile.is_some() { "tile" } else { "navmesh" };
    let summary = Summary { kind, counts: MeshCounts::new(&mesh), bake_ms: milliseconds };
    let scenery = Scenery { mesh: &mesh, body, model: space.model(), view: args.view.view() };
    let (mut picture, mut written) = (None, Vec::new());
    for (mut output, kind) in outputs {
        match kind {
            Kind::Saved => {
                output.write_all(&tile.as_ref().map_or_else(|| mesh.to_bytes(), Tile::to_bytes))?
            }
            Kind::Obj => obj::write(&mut output, &mesh)?,
            Kind::Glb => glb::write(&mut output, &mesh)?,
            Kind::Picture(format) => {
                let drawn = picture.map_or_else(|| draw(args, &scenery, &summary.counts), Ok)?;
                output = drawn.write(output, format)?;
                picture = Some(drawn);
            }
        }
        written.push(output);
    }
    Output::commit_all(written)?;
    report(json, &summary, || {
        let threads = counted(rayon::current_num_threads() as u64, "thread", "threads");
        let timing = space.model().map(|_| format!("baked in {milliseconds:.1} ms on {threads}"));
        summary.counts.describe(level).into_iter().chain(timing).chain(wrote(args)).collect()
    })
}

/// If `only_stage` is drawn, a level with nothing walkable is no error: the picture shows why.
fn bake(args: &Args, space: &Space, only_stage: bool) -> Result<Baked> {
    if let Some((model, position)) = space.model().zip(args.tile) {
        let (tile, milliseconds) = timed(|| {
            Baker::new(&model.level, &model.settings).map(|baker| baker.bake_tile(position))
        })?;
        return Ok(Baked { mesh: tile.clone().into(), tile: Some(tile), milliseconds });
    }
    let (mesh, milliseconds) = match (space.mesh(), space.model()) {
        (Err(error), Some(model)) if only_stage && error.kind() == ErrorKind::NothingWalkable => {
            note("warning", &error.to_string());
            (NavMesh::empty(&model.settings)?, 0.0)
        }
        (baked, _) => baked?,
    };
    Ok(Baked { mesh, tile: None, milliseconds })
}

fn draw(args: &Args, scenery: &Scenery, counts: &MeshCounts) -> Result<Picture> {
    let detail = args.stage.map_or_else(|| counts.of_body(scenery.body), Step::describe);
    let caption = Caption { title: file_name(&args.level.path), detail };
    let Some(stage) = args.stage.and_then(Step::stage) else {
        return scenery.draw(&caption, &[], args.islands.then_some([None; 2]));
    };
    let model = scenery.model.context("--stage needs the model: a saved mesh has only polygons")?;
    scenery.draw_stage(&caption, model, stage)
}

fn wrote(args: &Args) -> impl Iterator<Item = String> {
    args.out.iter().map(|path| format!("wrote {}", path.display()))
}
