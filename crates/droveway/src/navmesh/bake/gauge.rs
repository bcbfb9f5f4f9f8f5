//! A body in the units of the voxels.

use crate::geometry::{as_written, floor};
use crate::navmesh::Body;
use crate::navmesh::layout::Layout;

/// Heights are rounded to ticks, so a difference of two may be this far off.
pub(super) const SLACK: i32 = 2;

pub(super) struct Gauge {
    /// In cells.
    pub(super) radius: f64,
    /// In ticks, each with the benefit of the rounding. The climb is below the height.
    pub(super) height: i32,
    pub(super) climb: i32,
    pub(super) jump_down: i32,
    /// The least share of a floor's unit normal that points up, squared.
    pub(super) upright: f64,
    /// For a floor that is so many columns from a blocked cell: how many cells, itself and those
    /// after it along Z, are too near to that cell.
    pub(super) shadow: [u8; 256],
    /// How many cells beyond a tile can change what is baked in it.
    pub(super) border: i32,
}

impl Gauge {
    pub(super) fn new(layout: &Layout, body: &Body) -> Self {
        let radius = as_written(body.radius) / as_written(layout.cell_size);
        // From centre to centre. A wall lies half a cell nearer than the centre of its cell, give or
        // take half a cell.
        let clearance = radius + 0.5 - 1e-4;
        let shadow = std::array::from_fn(|across| {
            let near =
                |&along: &usize| ((across * across + along * along) as f64) < clearance * clearance;
            (0..).take_while(near).count() as u8
        });
        let height = layout.ticks(body.height) - 1;
        // So that a ramp of exactly the slope is walkable, however its corners were rounded.
        let cosine = libm::cos((f64::from(body.slope) + 0.01).min(89.99).to_radians());
        let mut gauge = Self {
            radius,
            height,
            climb: (layout.ticks(body.climb) + SLACK).min(height - 1),
            jump_down: layout.ticks(body.jump_down) + SLACK,
            upright: cosine * cosine,
            shadow,
            border: floor(clearance) + 2,
        };
        if gauge.jump_down > gauge.climb {
            gauge.border += gauge.leap();
        }
        gauge
    }

    /// How far a jump down may reach, in cells: over the margins at the top and the bottom, the
    /// brink, and a little more for a wall that leans.
    pub(super) fn leap(&self) -> i32 {
        2 * i32::from(self.shadow[0]) + 5
    }
}
