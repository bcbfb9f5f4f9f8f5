//! Boxes and transforms in three dimensions.

use super::{least, most};

/// A box along the axes, which may be empty.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub(crate) low: [f32; 3],
    pub(crate) high: [f32; 3],
}

impl Bounds {
    pub(crate) const EMPTY: Self = Self { low: [f32::INFINITY; 3], high: [f32::NEG_INFINITY; 3] };

    #[inline]
    pub(crate) fn of(points: impl IntoIterator<Item = [f32; 3]>) -> Self {
        Self::around(points.into_iter().map(|point| Self { low: point, high: point }))
    }

    #[inline]
    pub(crate) fn around(boxes: impl IntoIterator<Item = Self>) -> Self {
        boxes.into_iter().fold(Self::EMPTY, |all, one| Self {
            low: std::array::from_fn(|axis| least(all.low[axis], one.low[axis])),
            high: std::array::from_fn(|axis| most(all.high[axis], one.high[axis])),
        })
    }

    /// The part that is inside another.
    pub(crate) fn within(self, other: Self) -> Self {
        Self {
            low: std::array::from_fn(|axis| most(self.low[axis], other.low[axis])),
            high: std::array::from_fn(|axis| least(self.high[axis], other.high[axis])),
        }
    }

    pub(crate) fn corners(self) -> Option<[[f32; 3]; 2]> {
        (0..3).all(|axis| self.low[axis] <= self.high[axis]).then_some([self.low, self.high])
    }
}

/// An affine map, as the images of the three axes and of the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Transform([[f64; 3]; 4]);

impl Transform {
    pub(crate) const IDENTITY: Self =
        Self([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [0.0; 3]]);

    pub(crate) fn from_columns(columns: [[f32; 4]; 4]) -> Self {
        Self(columns.map(|[x, y, z, _]| [x, y, z].map(f64::from)))
    }

    pub(crate) fn placed(mut self, origin: [f32; 3]) -> Self {
        self.0[3] = origin.map(f64::from);
        self
    }

    /// With its axes turned from +Z toward +X.
    pub(crate) fn turned(mut self, degrees: f32) -> Self {
        let (sin, cos) = libm::sincos((f64::from(degrees) % 360.0).to_radians());
        for [x, _, z] in &mut self.0[..3] {
            (*x, *z) = (*x * cos + *z * sin, *z * cos - *x * sin);
        }
        self
    }

    fn map(&self, [x, y, z]: [f64; 3], weight: f64) -> [f64; 3] {
        let [a, b, c, origin] = &self.0;
        std::array::from_fn(|axis| a[axis] * x + b[axis] * y + c[axis] * z + origin[axis] * weight)
    }

    pub(crate) fn apply_wide(&self, point: [f32; 3]) -> [f64; 3] {
        self.map(point.map(f64::from), 1.0)
    }

    pub(crate) fn apply(&self, point: [f32; 3]) -> [f32; 3] {
        self.apply_wide(point).map(|value| value as f32)
    }

    /// The map that applies `first`, and then this.
    pub(crate) fn after(&self, first: &Self) -> Self {
        Self(std::array::from_fn(|column| self.map(first.0[column], f64::from(column == 3))))
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.0.as_flattened().iter().all(|value| value.is_finite())
    }

    pub(crate) fn mirrors(&self) -> bool {
        let [a, b, c, _] = self.0;
        dot(cross(a, b), c) < 0.0
    }
}

#[inline]
pub(crate) fn cross(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

#[inline]
pub(crate) fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}
