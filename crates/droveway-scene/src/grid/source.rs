//! The keys that say where a grid's cells come from: a level file, or a size.

use std::path::PathBuf;

use droveway::Grid;
use droveway_import::{GridLevel, GridSettings, Units};

use super::GridKeys;
use super::keys::Unit;
use crate::Scene;
use crate::error::Fault;
use crate::spanned::Spanned;
use crate::values::{Key, Names, value};

const DEFAULT_SIZE: [f32; 2] = [20.0, 12.0];
const DEFAULT_CELL_SIZE: f32 = 1.0;

pub(super) fn settings(keys: &GridKeys) -> Result<GridSettings, Fault> {
    let names = |key: &Key<Names>| key.iter().flat_map(|it| it.get_ref().0.clone()).collect();
    let mut settings = GridSettings::default().with_origin(keys.origin.unwrap_or_default().0);
    if let Some(key) = &keys.cell_size {
        // Tried alone, so that an error names this key's line.
        Grid::from_cells([0.0; 2], [1, 1], *key.get_ref(), &[false]).map_err(Fault::blame(key))?;
    }
    settings.cell_size = value(&keys.cell_size);
    settings.units = keys.units.as_ref().map_or(Ok(Units::Tiles), units)?;
    settings.y_up = keys.y_up;
    settings.level.clone_from(&keys.level);
    (settings.block, settings.open) = (names(&keys.block), names(&keys.open));
    settings.cost_property.clone_from(&keys.cost_property);
    // Areas are numbered in the order of the text, which a table does not keep.
    let mut costs: Vec<_> = keys.cost.iter().collect();
    costs.sort_by_key(|(_, cost)| (cost.span().start, cost.span().end));
    Ok(costs.into_iter().fold(settings, |it, (name, cost)| it.with_cost(name, *cost.get_ref())))
}

fn units(key: &Spanned<Unit>) -> Result<Units, Fault> {
    match key.get_ref() {
        Unit::Pixels(count) => Ok(Units::Pixels(*count)),
        Unit::Word(word) if word == "pixels" => Ok(Units::Pixels(1.0)),
        Unit::Word(word) if word == "tiles" => Ok(Units::Tiles),
        Unit::Word(word) => Err(Fault::of(
            key,
            format!("`units` is {word:?}, but must be \"tiles\", \"pixels\" or a number of pixels"),
        )),
    }
}

/// How many cells a `size` makes, if there is one and it is sound.
pub(super) fn stated_cells(keys: &GridKeys) -> Option<usize> {
    let (origin, size) = (keys.origin.unwrap_or_default().0, keys.size.as_ref()?.get_ref().0);
    droveway::internal::cells_covering(
        origin,
        size,
        value(&keys.cell_size).unwrap_or(DEFAULT_CELL_SIZE),
    )
    .ok()
}

/// The level, and the file that it came from.
pub(super) fn load(
    scene: &Scene,
    table: &Spanned<GridKeys>,
    settings: &GridSettings,
) -> Result<(GridLevel, Option<PathBuf>), Fault> {
    let keys = table.get_ref();
    if let Some(file) = &keys.file {
        if let Some(size) = &keys.size {
            return Err(Fault::of(size, "a grid has a `file` or a `size`, not both"));
        }
        let path = scene.resolve(file)?;
        return Ok((GridLevel::load(&path, settings).map_err(Fault::blame(file))?, Some(path)));
    }
    let for_files = [
        ("level", settings.level.is_some()),
        ("block", !settings.block.is_empty()),
        ("open", !settings.open.is_empty()),
        ("cost", !settings.costs.is_empty()),
        ("cost_property", settings.cost_property.is_some()),
        ("units", settings.units != Units::Tiles),
    ];
    if let Some((name, _)) = for_files.into_iter().find(|&(_, is_given)| is_given) {
        return Err(Fault::of(table, format!("`{name}` is for a grid that has a `file`")));
    }
    let size = keys.size.as_ref().map_or(DEFAULT_SIZE, |size| size.get_ref().0);
    let culprit = Spanned::new(keys.size.as_ref().map_or(table.span(), Spanned::span), ());
    let grid =
        Grid::covering(settings.origin, size, settings.cell_size.unwrap_or(DEFAULT_CELL_SIZE));
    let mut level = GridLevel::from(grid.map_err(Fault::blame(&culprit))?);
    level.y_up = settings.y_up;
    Ok((level, None))
}
