//! The small figures that stand on a map. Each has its own shape, so colour is never the only clue.

use super::marks::{Marks, Pixel, outline};
use super::theme::{Colour, GOAL, INK, REFUSED, START, WHITE};

/// The white edge that lifts a figure off the map, in pixels.
const HALO: f32 = 1.5;

/// The radius that suits a marker, among cells of this many pixels.
pub fn radius(cell: f32) -> f32 {
    (0.26 * cell).clamp(7.0, 11.0)
}

pub fn disc(at: Pixel, radius: f32, colour: Colour, marks: &mut Marks) {
    marks.disc(at, radius + HALO.min(radius / 4.0), WHITE);
    marks.disc(at, radius, colour);
}

pub fn start(at: Pixel, radius: f32, marks: &mut Marks) {
    disc(at, radius, START, marks);
}

/// A point of a patrol.
pub fn post([x, y]: Pixel, radius: f32, colour: Colour, marks: &mut Marks) {
    let corners = [[x, y - radius], [x + radius, y], [x, y + radius], [x - radius, y]];
    marks.fill(outline().polygon(&corners), WHITE);
    marks.stroke(outline().polygon(&corners), colour, 1.8);
}

pub fn goal(at: Pixel, radius: f32, marks: &mut Marks) {
    for (radius, colour) in
        [(radius + HALO, WHITE), (radius, GOAL), (0.62 * radius, WHITE), (0.3 * radius, GOAL)]
    {
        marks.disc(at, radius, colour);
    }
}

pub fn refused([x, y]: Pixel, radius: f32, marks: &mut Marks) {
    let arm = 0.75 * radius;
    for (colour, width) in [(WHITE, 3.0 + 2.0 * HALO), (REFUSED, 3.0)] {
        let mut cross = outline();
        cross
            .line([[x - arm, y - arm], [x + arm, y + arm]])
            .line([[x - arm, y + arm], [x + arm, y - arm]]);
        marks.stroke(&mut cross, colour, width);
    }
}

/// A round character, whose eyes look along the unit vector `facing`.
pub fn agent([x, y]: Pixel, radius: f32, facing: [f32; 2], colour: Colour, marks: &mut Marks) {
    /// In pixels. A smaller one has a single spot for a face.
    const EYES_FROM: f32 = 6.5;
    disc([x, y], radius, colour, marks);
    if radius < EYES_FROM {
        let face = [x + 0.5 * radius * facing[0], y + 0.5 * radius * facing[1]];
        return marks.disc(face, 0.36 * radius, WHITE);
    }
    for side in [-0.37, 0.37] {
        let eye = |ahead: f32| {
            [
                x + radius * (facing[0] * ahead - facing[1] * side),
                y + radius * (facing[1] * ahead + facing[0] * side),
            ]
        };
        marks.disc(eye(0.24), 0.33 * radius, WHITE);
        marks.disc(eye(0.35), 0.17 * radius, INK);
    }
}
