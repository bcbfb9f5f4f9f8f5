//! A figure as a few rounded parts: a person who swings arms and legs, or a drum for an obstacle.

use std::f32::consts::TAU;

use glam::Vec3;

use super::sprite::{Form, Part};
use crate::picture::figure::Figure;
use crate::picture::theme::{HAIR, INK, SKIN, WHITE};

/// The figure `enlarged` so many times. A `ringed` one stands on a disc of its radius, which points
/// the way it faces.
pub fn parts(figure: &Figure, height: f32, enlarged: f32, ringed: bool) -> Vec<Part> {
    let (base, colour) = (Vec3::from(figure.at), figure.colour);
    let [height, radius] = [height, figure.radius].map(|it| it * enlarged);
    let drum = |radius, height, colour| Part { form: Form::Drum { base, radius, height }, colour };
    let Some(ahead) = figure.facing else { return vec![drum(radius, height, colour)] };

    // Lengths across the body are in `girth`, and those along it in `height`.
    let (girth, right) =
        (radius.clamp(0.17 * height, 0.4 * height).min(1.25 * radius), ahead.cross(Vec3::Y));
    let at = |side: f32, up: f32| base + right * side * girth + Vec3::Y * up * height;
    let limb = |ends, radius, colour| Part { form: Form::Limb { ends, radius }, colour };
    // Feet swing the way it moves, which is not always the way it faces.
    let pace = (figure.gait.velocity / height).clamp_length_max(2.0);
    let swing = pace.normalize_or_zero()
        * pace.length().sqrt()
        * (TAU * figure.gait.phase).sin()
        * 0.17
        * height;
    let (lean, skull) = (pace * 0.03 * height, (0.105 * height).min(0.8 * girth));
    let head = at(0.0, 1.0) - Vec3::Y * skull + lean;
    let mut parts = vec![
        limb([head - ahead * 0.1 * skull; 2], skull, HAIR),
        limb([head + (ahead * 0.42 - Vec3::Y * 0.04) * skull; 2], 0.86 * skull, SKIN),
    ];
    for side in [-1.0, 1.0] {
        let (shoulder, hand) =
            (at(0.66 * side, 0.68) + lean, at(0.78 * side, 0.46) - side * 0.7 * swing);
        parts.extend([
            limb(
                [at(0.26 * side, 0.42), at(0.26 * side, 0.05) + side * swing],
                0.24 * girth,
                colour.toward(INK, 0.6),
            ),
            limb([at(0.14 * side, 0.49), at(0.22 * side, 0.66) + lean], 0.42 * girth, colour),
            limb([shoulder, hand], 0.18 * girth, colour),
        ]);
    }
    if ringed {
        parts.push(drum(radius, 0.0, colour.toward(WHITE, 0.45)));
        let tip = base + ahead * 1.6 * radius;
        let wings = [-0.4, 0.4].map(|side| base + (ahead * 1.15 + right * side) * radius);
        parts.extend(wings.map(|wing| limb([wing, tip], 0.11 * radius, colour.toward(INK, 0.3))));
    }
    parts
}
