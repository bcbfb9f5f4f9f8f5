//! The `[grid]` table to a grid, and obstacle tables to shapes.

mod keys;
mod map;

use std::path::PathBuf;

use droveway::{Grid, Moves, Shape, StepCosts};
use droveway_import::{GridSettings, load_grid};
use toml::Spanned;

use self::keys::Costs;
pub(crate) use self::keys::{GridKeys, ObstacleKeys};
pub(crate) use self::map::furnish;
use crate::Scene;
use crate::error::Fault;
use crate::values::{Numbers, Pair, layer_mask};

const DEFAULT_SIZE: [f32; 2] = [20.0, 12.0];

/// The grid without its obstacles, and the file that it came from.
pub(crate) fn build(
    scene: &Scene,
    table: &Spanned<GridKeys>,
) -> Result<(Grid, Option<PathBuf>), Fault> {
    let keys = table.get_ref();
    let origin = keys.origin.unwrap_or_default().0;
    let cell_size = keys.cell_size.as_ref().map_or(1.0, |size| *size.get_ref());
    if let Some(key) = &keys.cell_size {
        // Tried alone, so that an error names this key's line.
        Grid::from_cells([0.0; 2], [1, 1], cell_size, &[false]).map_err(Fault::blame(key))?;
    }
    let (mut grid, path) = match (&keys.file, &keys.size) {
        (Some(_), Some(size)) => {
            return Err(Fault::of(size, "a grid has a `file` or a `size`, not both"));
        }
        (Some(file), None) => {
            let settings = GridSettings::default().with_origin(origin).with_cell_size(cell_size);
            let path = scene.resolve(file.get_ref());
            (load_grid(&path, &settings).map_err(Fault::blame(file))?, Some(path))
        }
        (None, Some(size)) => {
            (Grid::covering(origin, size.get_ref().0, cell_size).map_err(Fault::blame(size))?, None)
        }
        (None, None) => {
            (Grid::covering(origin, DEFAULT_SIZE, cell_size).map_err(Fault::blame(table))?, None)
        }
    };
    grid.set_moves(moves(keys)?);
    if let Some(Costs::TenFourteen) = keys.costs {
        grid.set_step_costs(StepCosts::TenFourteen);
    }
    if let Some(layers) = &keys.blocking_layers {
        grid.set_blocking_layers(layer_mask(layers)?);
    }
    Ok((grid, path))
}

fn moves(keys: &GridKeys) -> Result<Moves, Fault> {
    let cut_corners = keys.cut_corners.as_ref().filter(|cut| *cut.get_ref());
    match (keys.moves.as_ref().filter(|moves| *moves.get_ref() != 8), cut_corners) {
        (None, None) => Ok(Moves::Eight),
        (None, Some(_)) => Ok(Moves::EightCuttingCorners),
        (Some(moves), _) if *moves.get_ref() != 4 => {
            Err(Fault::of(moves, format!("`moves` is {}, but must be 4 or 8", moves.get_ref())))
        }
        (Some(_), None) => Ok(Moves::Four),
        (Some(_), Some(cut)) => Err(Fault::of(cut, "4-way moves have no corners to cut")),
    }
}

/// An obstacle's shape, which `grid` is sure to accept.
fn shape(grid: &Grid, table: &Spanned<ObstacleKeys>) -> Result<Shape, Fault> {
    let keys = table.get_ref();
    if !keys.rotation.is_finite() {
        return Err(Fault::of(
            table,
            format!("the rotation is {}, but must be finite", keys.rotation),
        ));
    }
    let (sin, cos) = libm::sincos(f64::from(keys.rotation % 360.0).to_radians());
    let place = |Numbers([x, y]): Pair| {
        let (x, y, at) = (f64::from(x), f64::from(y), keys.at.0.map(f64::from));
        [(at[0] + x * cos - y * sin) as f32, (at[1] + x * sin + y * cos) as f32]
    };
    let shape = match (keys.r#box, keys.circle, &keys.capsule, &keys.polygon) {
        (size, None, None, None) => {
            Shape::rectangle(keys.at.0, size.map_or([1.0; 2], |it| it.0), keys.rotation)
        }
        (None, Some(radius), None, None) => Shape::circle(keys.at.0, radius),
        (None, None, Some(capsule), None) => {
            let length = capsule.length.unwrap_or(1.0);
            if !(length >= 0.0 && length.is_finite()) {
                return Err(Fault::of(
                    table,
                    format!("the length is {length}, but must be finite and at least 0"),
                ));
            }
            let [from, to] = [-length, length].map(|x| place(Numbers([x / 2.0, 0.0])));
            Shape::capsule(from, to, capsule.radius.unwrap_or(0.5))
        }
        (None, None, None, Some(corners)) => Shape::polygon(corners.iter().copied().map(place)),
        _ => {
            let message = "an obstacle has only one of `box`, `circle`, `capsule` and `polygon`";
            return Err(Fault::of(table, message));
        }
    };
    let shape = shape.with_layer(keys.layer).with_tolerance(keys.tolerance);
    // Tried on one cell now, so that a mistake shows before the run and not in the middle of it.
    let sample = Grid::from_cells([0.0; 2], [1, 1], grid.cell_size(), &[false]);
    sample.and_then(|mut sample| sample.add_obstacle(&shape)).map_err(Fault::blame(table))?;
    Ok(shape)
}
