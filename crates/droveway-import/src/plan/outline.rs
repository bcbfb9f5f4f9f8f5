//! The shapes of objects and colliders, as corners, so that any editor's projection can map them.

use std::f64::consts::FRAC_PI_2;

use glam::{DAffine2, DVec2, dvec2};

/// How far a curve may lie from its corners' polygon, in pixels.
const SAG: f64 = 0.05;
const MOST_STEPS_A_QUARTER: f64 = 128.0;

#[derive(Clone)]
pub(crate) struct Outline {
    pub(crate) corners: Vec<DVec2>,
    /// A polygon, or else a line.
    pub(crate) is_closed: bool,
}

impl Outline {
    pub(crate) fn rectangle(corner: DVec2, size: DVec2) -> Self {
        let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|it| corner + it * size);
        Self { corners: corners.into(), is_closed: true }
    }

    /// A box from (0, 0) to `size` pixels, whose corners are quarters of an ellipse with these radii.
    pub(crate) fn rounded(size: DVec2, radii: DVec2) -> Self {
        // A chord over the angle a lies r a² / 8 inside its arc.
        let widest = (8.0 * SAG / radii.abs().max_element()).sqrt();
        let steps = (FRAC_PI_2 / widest).ceil().clamp(4.0, MOST_STEPS_A_QUARTER) as u32;
        let direction = |step: u32| {
            let (sin, cos) = libm::sincos(f64::from(step) / f64::from(steps) * FRAC_PI_2);
            dvec2(cos, sin)
        };
        let mut quarter: Vec<DVec2> = (0..=steps).map(direction).collect();
        let mut corners = Vec::with_capacity(4 * quarter.len());
        for side in [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]] {
            let centre = size / 2.0 + DVec2::from(side) * (size / 2.0 - radii);
            corners.extend(quarter.iter().map(|&it| centre + radii * it));
            quarter.iter_mut().for_each(|it| *it = it.perp());
        }
        Self { corners, is_closed: true }
    }

    pub(crate) fn mapped(&self, map: DAffine2) -> Self {
        Self { corners: self.corners.iter().map(|&it| map.transform_point2(it)).collect(), ..*self }
    }

    /// The least and the greatest corner of the box around it.
    pub(crate) fn bounds(&self) -> [DVec2; 2] {
        let none = [DVec2::INFINITY, DVec2::NEG_INFINITY];
        self.corners.iter().fold(none, |[low, high], &it| [low.min(it), high.max(it)])
    }

    /// The point that stands for it: the middle of a polygon's bounds, or where a line starts.
    pub(crate) fn point(&self) -> Option<DVec2> {
        let [low, high] = self.bounds();
        self.corners.first().map(|&start| if self.is_closed { low.midpoint(high) } else { start })
    }
}
