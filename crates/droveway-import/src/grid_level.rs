//! A 2D level file to its grid, with all else that it says about moving there.

use std::borrow::Cow;
use std::path::Path;

use droveway::Grid;
use glam::{DAffine2, DVec2, dvec2};

use crate::cells::Cells;
use crate::content::{Content, extension, mismatch};
use crate::encoding::decode;
use crate::error::{Error, quoted};
use crate::file;
use crate::formats::{image, ldtk, moving_ai, table, text, tiled};
use crate::placement::{Frame, Placement, narrow};
use crate::plan::{Choice, Layer, Plan, paint};
use crate::{GridFormat, GridSettings, Units};

/// A 2D level: its grid, the costs of its terrain, and its named points.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GridLevel {
    /// The walls and the areas.
    pub grid: Grid,
    /// What a unit of length costs in each area, for
    /// [`PathOptions::area_costs`](droveway::PathOptions::area_costs) and
    /// [`AgentSettings::area_costs`](droveway::AgentSettings::area_costs). The grid does not hold
    /// them, so they are not saved with it.
    pub area_costs: [f32; 32],
    /// What the areas from 1 on stand for: a name from the settings, or a property with its value.
    pub area_names: Vec<String>,
    /// The named objects and entities, in world units and in the order of the file. The second
    /// that has the name `door` is `door#2`.
    pub points: Vec<(String, [f32; 2])>,
    /// The name of this level, if it is one of an LDtk project.
    pub name: Option<String>,
    /// The names of all the levels of that project.
    pub levels: Vec<String>,
    /// The layers from the bottom up, with their groups, as in `GROUP/LAYER`.
    pub layers: Vec<String>,
    /// For a person: what was chosen to block in a Tiled or LDtk level.
    pub blocked_by: Option<String>,
    /// Whether Y runs up.
    pub y_up: bool,
    world_to_editor: DAffine2,
}

/// Reads only the grid of a file. See [`GridLevel::load`].
///
/// # Errors
///
/// As for that.
pub fn load_grid(path: impl AsRef<Path>, settings: &GridSettings) -> Result<Grid, Error> {
    GridLevel::load(path, settings).map(|level| level.grid)
}

/// Reads only the grid of a level in memory. See [`GridLevel::parse`].
///
/// # Errors
///
/// As for that.
pub fn parse_grid(
    bytes: &[u8],
    format: GridFormat,
    settings: &GridSettings,
) -> Result<Grid, Error> {
    GridLevel::parse(bytes, format, settings).map(|level| level.grid)
}

impl GridLevel {
    /// Reads a file in the format that its extension names, with the tilesets, templates and level
    /// files that it refers to. A saved grid keeps its own origin and cell size, whatever the settings.
    ///
    /// # Errors
    ///
    /// The extension is unknown, a file cannot be read, or [`parse`](Self::parse) refuses it.
    pub fn load(path: impl AsRef<Path>, settings: &GridSettings) -> Result<Self, Error> {
        let path = path.as_ref();
        settings.check()?;
        file::with(path, |file| {
            if Content::of(path) == Some(Content::Saved) {
                return Self::from_saved(&crate::saved::read(file)?, settings);
            }
            let format = GridFormat::of(path).ok_or_else(|| mismatch(path, "a grid"))?;
            let bytes =
                file::read(file, format.longest()).map_err(|it| format.explain_length(it))?;
            if extension(path).is_none_or(|it| it != "json") {
                return Self::read(bytes.into(), format, path.parent(), settings);
            }
            let text = decode(bytes);
            let format = if ldtk::is_project(&text) { GridFormat::Ldtk } else { format };
            Self::read(text.into_bytes().into(), format, path.parent(), settings)
        })
    }

    /// Reads a level from memory. It must refer to no other file.
    ///
    /// # Errors
    ///
    /// The bytes are not a level in that format, or it would have more than [`Grid::MAX_CELLS`]
    /// cells. A setting is out of its range, or names what the level does not have. A Tiled or LDtk
    /// level marks nothing as collision, and the settings name nothing.
    pub fn parse(bytes: &[u8], format: GridFormat, settings: &GridSettings) -> Result<Self, Error> {
        settings.check()?;
        file::check_length(bytes.len() as u64, format.longest())
            .map_err(|it| format.explain_length(it))?;
        Self::read(bytes.into(), format, None, settings)
    }

    /// The point with this name, in world units.
    pub fn point(&self, name: &str) -> Option<[f32; 2]> {
        self.points.iter().find(|(known, _)| known == name).map(|&(_, point)| point)
    }

    /// The pixel at which the editor draws a point of the world, from the top left of the level's
    /// picture. An isometric map is a diamond there. A character or a field counts as one pixel.
    pub fn editor_point(&self, world: impl Into<[f32; 2]>) -> [f32; 2] {
        narrow(self.world_to_editor.transform_point2(world.into().map(f64::from).into()))
    }

    /// The point of the world at such a pixel.
    pub fn world_point(&self, editor: impl Into<[f32; 2]>) -> [f32; 2] {
        narrow(self.world_to_editor.inverse().transform_point2(editor.into().map(f64::from).into()))
    }

    fn read(
        bytes: Cow<'_, [u8]>,
        format: GridFormat,
        folder: Option<&Path>,
        settings: &GridSettings,
    ) -> Result<Self, Error> {
        let (has_tiles, is_project) =
            (matches!(format, GridFormat::Tiled | GridFormat::Ldtk), format == GridFormat::Ldtk);
        for (is_misplaced, message) in [
            (!is_project && settings.level.is_some(), "only LDtk has levels to choose from"),
            (!has_tiles && settings.units != Units::Tiles, "only Tiled and LDtk have units"),
            (!has_tiles && settings.cost_property.is_some(), "only Tiled and LDtk have properties"),
        ] {
            if is_misplaced {
                return Err(Error::settings(format!("{message}, and this is another kind of map")));
            }
        }
        if !has_tiles {
            // Such a map starts at the origin whatever its size, so that can be checked before it is parsed.
            Placement::of_cells(&Frame::upright(DVec2::ONE, DVec2::ONE), settings)?;
        }
        let text = |bytes: Cow<'_, [u8]>| decode(bytes.into_owned());
        let of_cells = |cells| Self::from_cells(cells, settings);
        let of_plan = |plan| Self::from_plan(plan, settings);
        match format {
            GridFormat::MovingAi => moving_ai::parse(&text(bytes), settings).and_then(of_cells),
            GridFormat::Text => {
                text::check_undecoded(&bytes)?;
                text::parse(&text(bytes), settings).and_then(of_cells)
            }
            GridFormat::Csv => table::parse(&text(bytes), settings).and_then(of_cells),
            GridFormat::Image => image::parse(&bytes, settings).and_then(of_cells),
            GridFormat::Tiled => tiled::parse(&text(bytes), folder, settings).and_then(of_plan),
            GridFormat::Ldtk => ldtk::parse(&text(bytes), folder, settings).and_then(of_plan),
        }
    }

    fn from_saved(bytes: &[u8], settings: &GridSettings) -> Result<Self, Error> {
        let GridSettings { origin, cell_size, .. } = *settings;
        if *settings != (GridSettings { origin, cell_size, ..GridSettings::default() }) {
            let message = "a saved grid has no layers, values or units to choose from";
            let help = "it keeps its areas, which are given their costs by number";
            return Err(Error::settings(message).with_help(help));
        }
        Grid::from_bytes(bytes).map(Self::from).map_err(Error::of_saved)
    }

    fn from_cells(cells: Cells, settings: &GridSettings) -> Result<Self, Error> {
        if cells.cells.is_empty() {
            return Err(Error::malformed("there is no map in it: not one row of cells"));
        }
        let frame = Frame::upright(dvec2(cells.columns as f64, cells.rows() as f64), DVec2::ONE);
        Self::new(cells, &frame, &Placement::of_cells(&frame, settings)?, &settings.costs)
    }

    fn from_plan(plan: Plan, settings: &GridSettings) -> Result<Self, Error> {
        let placement = Placement::of_tiles(&plan.frame, settings)?;
        let choice = Choice::new(&plan, settings)?;
        let cells = paint(&plan, &choice, &placement)?;
        let in_world =
            |(name, at): (String, _)| match narrow(placement.to_world.transform_point2(at)) {
                point if point.iter().all(|it| it.is_finite()) => Ok((name, point)),
                _ => Err(Error::malformed(format!("the point {} lies too far out", quoted(&name)))),
            };
        Ok(Self {
            points: plan.numbered_points().map(in_world).collect::<Result<_, _>>()?,
            layers: plan.layers.iter().map(Layer::name).collect(),
            blocked_by: Some(choice.blocked_by),
            name: plan.name,
            levels: plan.levels,
            ..Self::new(cells, &plan.frame, &placement, &choice.areas)?
        })
    }

    fn new(
        cells: Cells,
        frame: &Frame,
        placement: &Placement,
        areas: &[(String, f32)],
    ) -> Result<Self, Error> {
        let mut level = Self::from(cells.into_grid(placement)?);
        for ((name, cost), slot) in areas.iter().zip(&mut level.area_costs[1..]) {
            level.area_names.push(name.clone());
            *slot = *cost;
        }
        level.y_up = placement.y_up;
        level.world_to_editor = frame.to_editor * placement.to_world.inverse();
        Ok(level)
    }
}

/// A level with no costs and no names, whose editor's pixels are world units.
impl From<Grid> for GridLevel {
    fn from(grid: Grid) -> Self {
        Self {
            grid,
            area_costs: [1.0; 32],
            area_names: Vec::new(),
            points: Vec::new(),
            name: None,
            levels: Vec::new(),
            layers: Vec::new(),
            blocked_by: None,
            y_up: false,
            world_to_editor: DAffine2::IDENTITY,
        }
    }
}
