//! Tables to the shapes of obstacles and areas.

use droveway::{Grid, Shape};

use super::ObstacleKeys;
use crate::error::Fault;
use crate::spanned::Spanned;
use crate::values::{Numbers, Pair, below_32};

pub(super) fn obstacle(grid: &Grid, table: &Spanned<ObstacleKeys>) -> Result<Shape, Fault> {
    if let Some(area) = &table.get_ref().area {
        let help = "to give cells an area, use [[grid.areas]], or `fill_area` in an event";
        return Err(Fault::of(area, "an obstacle has no area").with_help(help.to_owned()));
    }
    shape(grid, table)
}

pub(super) fn area(grid: &Grid, table: &Spanned<ObstacleKeys>) -> Result<(Shape, u8), Fault> {
    below_32("area", &table.get_ref().area)?;
    Ok((shape(grid, table)?, table.get_ref().marked_area()))
}

/// A shape that `grid` is sure to accept.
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
            let message = "a shape has only one of `box`, `circle`, `capsule` and `polygon`";
            return Err(Fault::of(table, message));
        }
    };
    let shape = shape.with_layer(keys.layer).with_tolerance(keys.tolerance);
    // Tried on one cell now, so that a mistake shows before the run and not in the middle of it.
    let sample = Grid::from_cells([0.0; 2], [1, 1], grid.cell_size(), &[false]);
    sample.and_then(|mut sample| sample.add_obstacle(&shape)).map_err(Fault::blame(table))?;
    Ok(shape)
}
