//! The triangles of the round solids.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

/// A position and a normal.
pub type Vertex = [Vec3; 2];

/// Those of each [`Shape`](super::Shape), in its order.
pub fn all() -> [Vec<Vertex>; 3] {
    // Points of an outline from the bottom up, each with its normal.
    let arc = |centre: Vec2, size: Vec2, [from, to]: [f32; 2], steps: u8| {
        (0..=steps).map(move |step| {
            let way =
                Vec2::from_angle(PI * (from + (to - from) * f32::from(step) / f32::from(steps)));
            [centre + way * size, (way / size).normalize()]
        })
    };
    let flat = |y: f32| [Vec2::new(0.0, y), Vec2::new(1.0, y)].map(|at| [at, Vec2::Y * y]);
    let ([base, rim], [top, brim]) = (flat(-1.0), flat(1.0));
    let drum = [base, rim, [rim[0], Vec2::X], [brim[0], Vec2::X], brim, top];
    let hips = arc(Vec2::new(0.0, -0.75), Vec2::new(0.95, 0.25), [-0.5, 0.0], 3);
    let torso = hips.chain(arc(Vec2::new(0.0, 0.5), Vec2::new(0.72, 0.5), [0.02, 0.5], 5));
    [
        turned(&arc(Vec2::ZERO, Vec2::ONE, [-0.5, 0.5], 16).collect::<Vec<_>>(), 32),
        turned(&drum, 24),
        turned(&torso.collect::<Vec<_>>(), 16),
    ]
}

/// An outline, turned about Y.
fn turned(outline: &[[Vec2; 2]], sides: u8) -> Vec<Vertex> {
    let vertex = |point: [Vec2; 2], side: u8| {
        let (sin, cos) = (TAU * f32::from(side) / f32::from(sides)).sin_cos();
        point.map(|it| Vec3::new(it.x * cos, it.y, -it.x * sin))
    };
    let bands =
        outline.windows(2).flat_map(|band| (0..sides).map(move |side| (band[0], band[1], side)));
    let corners = bands.flat_map(|(low, high, side)| {
        [
            (low, side),
            (low, side + 1),
            (high, side + 1),
            (low, side),
            (high, side + 1),
            (high, side),
        ]
    });
    corners.map(|(point, side)| vertex(point, side)).collect()
}
