//! A small vector type, and the bridge to it from the arrays of the public API.

use std::fmt::Debug;
use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use super::Flat;
use crate::save::{Record, record};

/// A vector in the ground plane.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Vec2 {
    pub(crate) x: f32,
    pub(crate) y: f32,
}

record!(Vec2 { x, y });

impl Vec2 {
    pub(crate) const ZERO: Self = Self::new(0.0, 0.0);

    #[inline]
    pub(crate) const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    #[inline]
    pub(crate) fn narrowed([x, y]: Flat) -> Self {
        Self::new(x as f32, y as f32)
    }

    /// The way from one point to another.
    #[inline]
    pub(crate) fn between(from: Flat, to: Flat) -> Self {
        Self::narrowed([to[0] - from[0], to[1] - from[1]])
    }

    /// The point that is this far from another.
    #[inline]
    pub(crate) fn beyond(self, from: Flat) -> Flat {
        [from[0] + f64::from(self.x), from[1] + f64::from(self.y)]
    }

    /// A quarter turn from +X toward +Y.
    #[inline]
    pub(crate) fn left(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// Shortened to `limit`, if it is longer.
    #[inline]
    pub(crate) fn at_most(self, limit: f32) -> Self {
        if self.dot(self) > limit * limit { self * (limit / self.length()) } else { self }
    }

    #[inline]
    pub(crate) fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// Positive when `other` lies a turn from +X toward +Y away from `self`.
    #[inline]
    pub(crate) fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    #[inline]
    pub(crate) fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    #[inline]
    pub(crate) fn try_normalize(self) -> Option<Self> {
        let length = self.length();
        (length > 0.0).then(|| Self::new(self.x / length, self.y / length))
    }

    /// This unit vector, turned toward the unit vector `target` by at most `degrees`.
    #[inline]
    pub(crate) fn turned_toward(self, target: Self, degrees: f32) -> Self {
        let (limit, ahead, aside) = (degrees.to_radians(), self.dot(target), self.cross(target));
        // The start of the sine's series, which is never above it.
        if degrees >= 180.0 || ahead > 0.0 && aside.abs() <= limit * (1.0 - limit * limit / 6.0) {
            return target;
        }
        let (sin, cos) = libm::sincosf(if aside < 0.0 { -limit } else { limit });
        if degrees > 1.0 && ahead >= cos {
            return target;
        }
        let turned = Self::new(self.x * cos - self.y * sin, self.x * sin + self.y * cos);
        turned.try_normalize().unwrap_or(target)
    }
}

impl Add for Vec2 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Vec2 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl AddAssign for Vec2 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec2 {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Mul<f32> for Vec2 {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// A point of some surface. Agents steer in the ground plane, and carry any height along.
pub(crate) trait Coordinates:
    Copy + PartialEq + Debug + AsRef<[f32]> + Record + Send + Sync
{
    /// The point seen from above.
    fn plane(self) -> Vec2;
    /// A level direction or velocity.
    fn from_plane(vector: Vec2) -> Self;
    /// The point seen from above, with all the precision that a footing keeps.
    #[inline]
    fn flat(self) -> Flat {
        let Vec2 { x, y } = self.plane();
        [x.into(), y.into()]
    }
    /// Whether every coordinate is within this of 0. NaN is not.
    fn is_within(self, limit: f32) -> bool {
        self.as_ref().iter().all(|it| it.abs() <= limit)
    }
    /// How high it is. All of a grid is at 0.
    fn height(self) -> f32;
    /// The point at the same height, over another place.
    fn with_plane(self, place: Vec2) -> Self;
    fn lerp(self, other: Self, fraction: f32) -> Self;
    /// The point as a drawing holds it.
    fn drawn(self) -> [f32; 3];
}

impl Coordinates for [f32; 2] {
    #[inline]
    fn plane(self) -> Vec2 {
        Vec2::new(self[0], self[1])
    }

    #[inline]
    fn from_plane(vector: Vec2) -> Self {
        [vector.x, vector.y]
    }

    #[inline]
    fn lerp(self, other: Self, fraction: f32) -> Self {
        Self::from_plane(self.plane() + (other.plane() - self.plane()) * fraction)
    }

    #[inline]
    fn height(self) -> f32 {
        0.0
    }

    #[inline]
    fn with_plane(self, place: Vec2) -> Self {
        Self::from_plane(place)
    }

    #[inline]
    fn drawn(self) -> [f32; 3] {
        [self[0], self[1], 0.0]
    }
}

impl Coordinates for [f32; 3] {
    #[inline]
    fn plane(self) -> Vec2 {
        Vec2::new(self[0], self[2])
    }

    #[inline]
    fn from_plane(vector: Vec2) -> Self {
        [vector.x, 0.0, vector.y]
    }

    #[inline]
    fn lerp(self, other: Self, fraction: f32) -> Self {
        std::array::from_fn(|axis| self[axis] + (other[axis] - self[axis]) * fraction)
    }

    #[inline]
    fn height(self) -> f32 {
        self[1]
    }

    #[inline]
    fn with_plane(self, place: Vec2) -> Self {
        [place.x, self[1], place.y]
    }

    #[inline]
    fn drawn(self) -> [f32; 3] {
        self
    }
}
