//! The corner of a slanted view that says how it is turned, and how large things are.

use glam::Vec3;

use super::camera::Camera;
use crate::picture::marks::{Marks, Pixel, outline};
use crate::picture::page::round_length;
use crate::picture::theme::{FAINT_INK, INK};

// In pixels.
const ARM: f32 = 20.0;
const LEAST_BAR: f32 = 40.0;

/// Draws the axes and a scale bar leftward from `[right, y]`.
pub fn draw(camera: &Camera, [right, y]: Pixel, marks: &mut Marks) {
    let hub = [right - ARM - 10.0, y];
    for (name, direction) in ["X", "Y", "Z"].into_iter().zip(Vec3::AXES) {
        let [x, y, _] = camera.turn(direction).into();
        let out = |by: f32| [hub[0] + by * x, hub[1] + by * y];
        // An axis that points at the viewer has no room for its name.
        if x.hypot(y) > 0.25 {
            marks.stroke(outline().line([hub, out(ARM)]), INK, 1.2);
            marks.text(name, out(ARM + 8.0 / x.hypot(y)), 0.5, 11.0, INK);
        }
    }
    let (length, decimals) = round_length(f64::from(LEAST_BAR / camera.scale));
    let end = hub[0] - ARM - 30.0;
    let (start, y) = (end - length as f32 * camera.scale, y + 6.5);
    let bar = [[start, y - 4.0], [start, y], [end, y], [end, y - 4.0]];
    marks.stroke(outline().line(bar), FAINT_INK, 1.0);
    marks.text(
        &format!("{length:.decimals$}"),
        [start.midpoint(end), y - 10.0],
        0.5,
        11.0,
        FAINT_INK,
    );
}
