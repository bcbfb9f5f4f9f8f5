//! What a command's LEVEL stands for: a grid, a model to bake, or a saved mesh.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use droveway::{BakeSettings, Body, Grid, NavMesh, SavedHeader, SavedKind, Tile};
use droveway_import::internal::{Content, expect_tables, read_saved};
use droveway_import::{GridLevel, GridSettings, load_level};
use droveway_scene::Scene;

use crate::flags::values::finite;
use crate::flags::{BAKING, Given, IMPORT, Import, MESHES, PICTURES, READING, Reading, Recipe};
use crate::space::{Model, Space};
use crate::terminal::{listed, note};

#[derive(clap::Args)]
pub struct LevelArgs {
    /// A 2D level (Tiled, LDtk, .map, .txt, .csv, an image), a model (.obj, .gltf, .glb), a
    /// .droveway file or a scene
    #[arg(value_name = "LEVEL")]
    pub path: PathBuf,
    /// Override a key of a scene, such as navmesh.radius=0.3
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// The width of a grid's cell [default: a tile], or of a bake's voxel [default: radius / 3]
    #[arg(long, value_name = "S", value_parser = finite)]
    cell_size: Option<f32>,
    #[command(flatten)]
    import: Import,
    #[command(flatten)]
    reading: Reading,
}

#[derive(clap::Args)]
#[command(next_help_heading = None::<&str>)]
pub struct BodyArgs {
    /// The body's radius [default: 0.5; on a grid, 0]. Of a saved mesh's bodies, it picks the one that has it
    #[arg(long, value_name = "R", value_parser = finite)]
    pub radius: Option<f32>,
    /// Which of several bodies is meant [default: the first]
    #[arg(long, value_name = "NAME", help_heading = MESHES)]
    body: Option<String>,
}

/// What a command knows of its level before it is read.
#[derive(Clone, Copy)]
pub struct Purpose {
    /// An image is otherwise a grid.
    pub is_3d: bool,
    /// Whether it will be prepared.
    pub is_for_tables: bool,
}

pub struct Source {
    pub map: Map,
    /// The format version, if it is a saved file.
    pub version: Option<u32>,
    /// Whether that file holds a single tile.
    pub is_tile: bool,
    /// The level file that a scene names.
    pub file: Option<PathBuf>,
}

pub enum Map {
    Grid(Box<GridLevel>),
    Space(Box<Space>),
}

impl LevelArgs {
    /// Reads the level, and refuses the flags that do not suit it.
    pub fn open(
        &self,
        given: &Given,
        purpose: Purpose,
        (body, recipe): (&BodyArgs, &Recipe),
    ) -> Result<Source> {
        // A large model takes seconds to read, for which a mistake in the flags need not wait.
        if Content::of(&self.path) == Some(Content::Model) || purpose.is_3d && self.is_image() {
            let mut settings = BakeSettings::default();
            settings.cell_size = self.cell_size;
            body.override_settings(recipe, &mut settings)?;
            NavMesh::empty(&settings)?;
        }
        self.open_with(given, purpose, || Ok(read_saved(&self.path)?))
    }

    /// The same with no bake in view, where `bytes` gives those of a saved file.
    pub fn open_with(
        &self,
        given: &Given,
        purpose: Purpose,
        bytes: impl FnOnce() -> Result<Vec<u8>>,
    ) -> Result<Source> {
        let (path, name) = (self.path.as_path(), self.path.display());
        let is_scene = path.extension().is_none_or(|it| it.eq_ignore_ascii_case("toml"));
        ensure!(is_scene || self.set.is_empty(), "--set is for scenes, and {name} is not one");
        let mut source = match Content::of(path) {
            _ if is_scene => self.scene(purpose)?,
            Some(Content::Saved) => saved(&bytes()?).with_context(|| name.to_string())?,
            Some(Content::Model) => {
                let why = "--height-range is for height maps";
                ensure!(self.reading.height_range.is_none(), "{why}, and {name} is a model");
                self.model()?
            }
            _ if purpose.is_3d && self.is_image() => self.model()?,
            _ => self.grid(purpose)?,
        };
        let is_saved = source.version.is_some();
        ensure!(
            !is_saved || self.cell_size.is_none(),
            "--cell-size is for baking, and {name} is baked already"
        );
        match &mut source.map {
            Map::Grid(_) => {
                let for_3d = [READING, BAKING, MESHES, PICTURES];
                given.refuse(&for_3d, format_args!("is for 3D levels, and {name} is a grid"))?;
                if is_saved {
                    let why = "is a saved grid; --area-cost gives its areas their costs";
                    given
                        .refuse(&[IMPORT], format_args!("is for level files, and {name} {why}"))?;
                }
            }
            Map::Space(space) => {
                given.refuse(
                    &[IMPORT],
                    format_args!("is for 2D levels, and {name} is a 3D level"),
                )?;
                match &mut **space {
                    Space::Model(Model { settings, .. }) => {
                        settings.cell_size = self.cell_size.or(settings.cell_size);
                    }
                    Space::Saved(_) => given.refuse(
                        &[READING, BAKING],
                        format_args!("is for baking, and {name} is baked already"),
                    )?,
                }
            }
        }
        Ok(source)
    }

    pub fn is_image(&self) -> bool {
        droveway_import::GridFormat::of(&self.path) == Some(droveway_import::GridFormat::Image)
    }

    fn model(&self) -> Result<Source> {
        let level = load_level(&self.path, &self.reading.settings())?;
        let model = Model { level, settings: BakeSettings::default(), edits: Vec::new() };
        Ok(Map::Space(Space::Model(model).into()).into())
    }

    fn adjust(&self, purpose: Purpose, settings: &mut GridSettings) {
        if purpose.is_for_tables {
            expect_tables(settings);
        }
        self.import.apply(settings);
        settings.cell_size = self.cell_size.or(settings.cell_size);
    }

    fn grid(&self, purpose: Purpose) -> Result<Source> {
        let mut settings = GridSettings::default();
        self.adjust(purpose, &mut settings);
        Ok(Map::Grid(GridLevel::load(&self.path, &settings)?.into()).into())
    }

    fn scene(&self, purpose: Purpose) -> Result<Source> {
        let scene = Scene::load(&self.path)?;
        if let Some(found) = scene.grid(&self.set, |settings| self.adjust(purpose, settings))? {
            return Ok(Source { file: found.file, ..Map::Grid(found.level.into()).into() });
        }
        let overrides: Vec<_> = self.set.iter().cloned().chain(self.reading.overrides()).collect();
        let found = scene.level(&overrides)?;
        let model = Model { level: found.level, settings: found.settings, edits: found.edits };
        Ok(Source { file: found.file, ..Map::Space(Space::Model(model).into()).into() })
    }

    /// Says what blocks, unless the flags did.
    pub fn note_choice(&self, level: &GridLevel) {
        if self.import.block.is_empty() {
            note_choice(level);
        }
    }
}

pub fn note_choice(level: &GridLevel) {
    let name = level.name.as_ref().map(|it| format!("in the level {it:?}, ")).unwrap_or_default();
    if let Some(walls) = &level.blocked_by {
        note("note", &format!("{name}what blocks is {walls}"));
    }
}

fn saved(bytes: &[u8]) -> Result<Source> {
    let SavedHeader { kind, version, .. } = SavedHeader::read(bytes)?;
    let mesh = |mesh| Map::Space(Space::Saved(mesh).into());
    let map = match kind {
        SavedKind::Grid => Map::Grid(GridLevel::from(Grid::from_bytes(bytes)?).into()),
        SavedKind::NavMesh => mesh(NavMesh::from_bytes(bytes)?),
        SavedKind::Tile => mesh(Tile::from_bytes(bytes)?.into()),
        _ => bail!("the file holds neither a grid nor a mesh"),
    };
    Ok(Source { version: Some(version), is_tile: kind == SavedKind::Tile, ..map.into() })
}

impl From<Map> for Source {
    fn from(map: Map) -> Self {
        Self { map, version: None, is_tile: false, file: None }
    }
}

impl BodyArgs {
    /// Gives the flags to a model, and says which of its bodies they mean.
    pub fn apply(&self, recipe: &Recipe, space: &mut Space) -> Result<usize> {
        match space {
            Space::Model(model) => {
                let body = self.override_settings(recipe, &mut model.settings)?;
                recipe.mark_areas(model).map(|()| body)
            }
            Space::Saved(mesh) => self.find(mesh.bodies(), self.radius),
        }
    }

    fn override_settings(&self, recipe: &Recipe, settings: &mut BakeSettings) -> Result<usize> {
        let body = self.find(&settings.bodies, None)?;
        let radius = &mut settings.bodies[body].radius;
        *radius = self.radius.unwrap_or(*radius);
        recipe.override_settings(settings, body);
        Ok(body)
    }

    fn find(&self, bodies: &[Body], radius: Option<f32>) -> Result<usize> {
        let fits = |body: &Body| {
            self.body.as_ref().is_none_or(|name| *name == body.name)
                && radius.is_none_or(|radius| radius == body.radius)
        };
        bodies.iter().position(fits).with_context(|| {
            let name = self.body.as_ref().map(|it| format!(" named {it:?}")).unwrap_or_default();
            let radius = radius.map(|it| format!(" of radius {it}")).unwrap_or_default();
            let known = bodies.iter().map(|it| format!("{:?} of radius {}", it.name, it.radius));
            format!("the level has no body{name}{radius}, but only {}", listed(known))
        })
    }
}
