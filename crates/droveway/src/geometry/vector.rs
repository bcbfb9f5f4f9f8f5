//! A small vector type, and the bridge to it from the arrays of the public API.

use std::fmt::Debug;
use std::ops::{Add, Mul, Sub};

/// A vector in the ground plane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Vec2 {
    pub(crate) x: f32,
    pub(crate) y: f32,
}

impl Vec2 {
    pub(crate) const ZERO: Self = Self::new(0.0, 0.0);

    pub(crate) const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub(crate) fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// Positive when `other` lies a turn from +X toward +Y away from `self`.
    pub(crate) fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    pub(crate) fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub(crate) fn try_normalize(self) -> Option<Self> {
        let length = self.length();
        (length > 0.0).then(|| Self::new(self.x / length, self.y / length))
    }

    /// This unit vector, turned toward the unit vector `target` by at most `degrees`.
    pub(crate) fn turned_toward(self, target: Self, degrees: f32) -> Self {
        if self == target || degrees >= 180.0 {
            return target;
        }
        let (angle, limit) =
            (libm::atan2f(self.cross(target), self.dot(target)), degrees.to_radians());
        if angle.abs() <= limit {
            return target;
        }
        let (sin, cos) = libm::sincosf(limit.copysign(angle));
        let turned = Self::new(self.x * cos - self.y * sin, self.x * sin + self.y * cos);
        turned.try_normalize().unwrap_or(target)
    }
}

impl Add for Vec2 {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Vec2 {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// A point of some surface. Agents steer in the ground plane, and carry any height along.
pub(crate) trait Coordinates: Copy + PartialEq + Debug + AsRef<[f32]> + Send + Sync {
    /// The point seen from above.
    fn plane(self) -> Vec2;
    /// A level direction or velocity.
    fn from_plane(vector: Vec2) -> Self;
    fn lerp(self, other: Self, fraction: f32) -> Self;
    /// The point as a drawing holds it.
    fn drawn(self) -> [f32; 3];
}

impl Coordinates for [f32; 2] {
    fn plane(self) -> Vec2 {
        Vec2::new(self[0], self[1])
    }

    fn from_plane(vector: Vec2) -> Self {
        [vector.x, vector.y]
    }

    fn lerp(self, other: Self, fraction: f32) -> Self {
        Self::from_plane(self.plane() + (other.plane() - self.plane()) * fraction)
    }

    fn drawn(self) -> [f32; 3] {
        [self[0], self[1], 0.0]
    }
}

impl Coordinates for [f32; 3] {
    fn plane(self) -> Vec2 {
        Vec2::new(self[0], self[2])
    }

    fn from_plane(vector: Vec2) -> Self {
        [vector.x, 0.0, vector.y]
    }

    fn lerp(self, other: Self, fraction: f32) -> Self {
        std::array::from_fn(|axis| self[axis] + (other[axis] - self[axis]) * fraction)
    }

    fn drawn(self) -> [f32; 3] {
        self
    }
}

/// The decimal number that an `f32` was most likely written as: 0.1, not 0.100000001490.
///
/// Cell edges are worked out from these and then rounded, so with cells of 0.1 the point 0.9 lies
/// exactly on the edge of cell 9, as its author expects.
pub(crate) fn as_written(value: f32) -> f64 {
    value.to_string().parse().unwrap_or(f64::from(value))
}
