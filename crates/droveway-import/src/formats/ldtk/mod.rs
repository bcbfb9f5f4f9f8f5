//! Projects of the LDtk editor.

mod census;
mod layers;
mod schema;

use std::path::{Path, PathBuf};

use glam::{DVec2, dvec2};

use self::layers::Reader;
use self::schema::{Definitions, LayerInstance, Level, Project};
use super::hollow::parse_checked;
use crate::GridSettings;
use crate::encoding::read_text;
use crate::error::{Error, listed, quoted};
use crate::json;
use crate::limits::check_name;
use crate::placement::{Frame, Placement};
use crate::plan::{Plan, is_collision};
use crate::references::{beside, require_file};

const FORMAT: &str = "LDtk";

/// What is needed of a project.
struct Chosen {
    defs: Definitions,
    level: Level,
    /// Of all levels, and the place of this one among them.
    names: Vec<String>,
    index: usize,
}

/// Whether some JSON is LDtk's, which the editor can save as `.json` too.
pub(crate) fn is_project(json: &str) -> bool {
    memchr::memmem::find(json.as_bytes(), b"\"layerInstances\"").is_some()
}

pub(crate) fn parse(
    text: &str,
    folder: Option<&Path>,
    settings: &GridSettings,
) -> Result<Plan, Error> {
    let Chosen { defs, level, names, index } =
        document(text, |text| chosen(text, settings), |it| check_size(&it.level, settings))?;
    let size = size(&level);
    let instances = layer_instances(level, folder, settings)?;

    let tile = tile_size(&instances);
    let mut plan = Plan::new(frame(size, tile));
    let property = settings.cost_property.as_deref();
    let mut fields = defs.entities.iter().flat_map(|entity| &entity.field_defs);
    plan.knows_property = fields.any(|field| Some(&*field.identifier) == property);
    plan.vocabulary = defs.entities.into_iter().map(|entity| entity.identifier).collect();
    let values = defs.layers.into_iter().map(|it| (it.identifier, it.int_grid_values)).collect();
    let mut reader = Reader { values, tile, property };
    for instance in instances {
        let name = quoted(&instance.identifier);
        let layer = reader.layer(instance, &mut plan.points);
        plan.layers.push(layer.map_err(|error| error.within(format_args!("the layer {name}")))?);
    }
    plan.layers.reverse();
    Ok(Plan { name: Some(names[index].clone()), levels: names, ..plan })
}

/// A project or a level. The counts are checked first, and `check` may be run before the cells are parsed.
fn document<T>(
    text: &str,
    parse: impl Fn(&str) -> Result<T, Error>,
    check: impl Fn(&T) -> Result<(), Error>,
) -> Result<T, Error> {
    census::check_counts(text)?;
    parse_checked(text, census::cells(text), parse, check)
}

fn chosen(text: &str, settings: &GridSettings) -> Result<Chosen, Error> {
    let Project { defs, mut levels, worlds, px_wid } = json::parse(text, FORMAT)?;
    if px_wid.is_some() {
        levels = vec![json::parse(text, FORMAT)?];
    }
    let mut names: Vec<String> = levels.iter().map(|it| it.identifier.clone()).collect();
    for world in worlds {
        check_name(&world.identifier)?;
        names.extend(
            world.levels.iter().map(|it| format!("{}/{}", world.identifier, it.identifier)),
        );
        levels.extend(world.levels);
    }
    let index = choose(&levels, &names, settings.level.as_ref())?;
    Ok(Chosen { defs, level: levels.swap_remove(index), names, index })
}

fn choose(levels: &[Level], names: &[String], wanted: Option<&String>) -> Result<usize, Error> {
    if levels.is_empty() {
        return Err(Error::malformed("there is no LDtk level in it"));
    }
    let Some(wanted) = wanted else { return Ok(0) };
    let is_meant = |&index: &usize| [&names[index], &levels[index].identifier].contains(&wanted);
    (0..levels.len()).find(is_meant).ok_or_else(|| {
        let (wanted, names) = (quoted(wanted), listed(names));
        Error::settings(format!("no level is named {wanted}; the levels are {names}"))
    })
}

fn layer_instances(
    level: Level,
    folder: Option<&Path>,
    settings: &GridSettings,
) -> Result<Vec<LayerInstance>, Error> {
    let (None, Some(name)) = (&level.layer_instances, &level.external_rel_path) else {
        return Ok(level.layer_instances.unwrap_or_default());
    };
    let read = |path: PathBuf| {
        require_file(&path)?;
        let (text, parse) = (read_text(&path)?, |it: &str| json::parse(it, FORMAT));
        document(&text, parse, |it| check_size(it, settings)).map_err(|error| error.in_file(&path))
    };
    let level = beside(folder, name).and_then(read);
    Ok(level.map_err(|error| error.in_reference("level"))?.layer_instances.unwrap_or_default())
}

/// One whose layers are in another file is passed.
fn check_size(level: &Level, settings: &GridSettings) -> Result<(), Error> {
    let Some(instances) = &level.layer_instances else { return Ok(()) };
    Placement::of_tiles(&frame(size(level), tile_size(instances)), settings).map(drop)
}

/// In pixels.
fn size(level: &Level) -> DVec2 {
    dvec2(level.px_wid.into(), level.px_hei.into())
}

fn frame(size: DVec2, tile: f64) -> Frame {
    Frame::upright(size / tile, DVec2::splat(tile))
}

/// Each layer has a grid of its own. The one that most likely holds the walls says what a tile is.
fn tile_size(instances: &[LayerInstance]) -> f64 {
    let likeliest =
        instances.iter().min_by_key(|it| (!is_collision(&it.identifier), !it.is_int_grid()));
    likeliest.map_or(1.0, |layer| layer.grid_size.get().into())
}
