//! A vector in space, whose parts are numbers or whole registers of them.

use std::ops::{Add, Div, Mul, Neg, Sub};

use crate::save::record;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec3<T = f32> {
    pub(crate) x: T,
    pub(crate) y: T,
    pub(crate) z: T,
}

record!(Vec3 { x, y, z });

impl<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<Output = T>> Vec3<T> {
    #[inline(always)]
    pub(crate) const fn new(x: T, y: T, z: T) -> Self {
        Self { x, y, z }
    }

    #[inline(always)]
    pub fn array(self) -> [T; 3] {
        [self.x, self.y, self.z]
    }

    #[inline(always)]
    pub(crate) fn dot(self, other: Self) -> T {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub(crate) fn squared(self) -> T {
        self.dot(self)
    }

    #[inline(always)]
    pub(crate) fn cross(self, other: Self) -> Self {
        let (a, b) = (self, other);
        Self::new(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)
    }

    /// The product of each pair of parts.
    #[inline(always)]
    pub(crate) fn times(self, other: Self) -> Self {
        Self::new(self.x * other.x, self.y * other.y, self.z * other.z)
    }

    /// Less its part along a unit vector.
    #[inline(always)]
    pub(crate) fn across(self, way: Self) -> Self {
        self - way * self.dot(way)
    }
}

impl Vec3 {
    pub(crate) const ZERO: Self = Self::all(0.0);
    pub(crate) const X: Self = Self::new(1.0, 0.0, 0.0);
    pub(crate) const Y: Self = Self::new(0.0, 1.0, 0.0);
    pub(crate) const Z: Self = Self::new(0.0, 0.0, 1.0);

    #[inline]
    pub(crate) const fn all(value: f32) -> Self {
        Self { x: value, y: value, z: value }
    }

    #[inline]
    pub(crate) fn of(array: impl Into<[f32; 3]>) -> Self {
        let [x, y, z] = array.into();
        Self { x, y, z }
    }

    #[inline]
    pub(crate) fn map(self, change: impl Fn(f32) -> f32) -> Self {
        Self::new(change(self.x), change(self.y), change(self.z))
    }

    #[inline]
    pub(crate) fn zip(self, other: Self, join: impl Fn(f32, f32) -> f32) -> Self {
        Self::new(join(self.x, other.x), join(self.y, other.y), join(self.z, other.z))
    }

    #[inline]
    pub(crate) fn length(self) -> f32 {
        self.squared().sqrt()
    }

    /// `None` if it is too short for its direction to be known.
    #[inline]
    pub(crate) fn try_normalize(self) -> Option<Self> {
        (self.squared() > 1e-30).then(|| self / self.length())
    }

    /// A unit vector at right angles to this one.
    pub(crate) fn perpendicular(self) -> Self {
        let side = self.cross(if self.y.abs() < 0.9 { Self::Y } else { Self::X });
        side / side.length()
    }
}

macro_rules! by_parts {
    ($trait:ident $method:ident, $other:ty, $($part:ident)?, $($second:ident)?, $($third:ident)?) => {
        impl<T: Copy + $trait<Output = T>> $trait<$other> for Vec3<T> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: $other) -> Self {
                Self {
                    x: self.x.$method(other$(.$part)?),
                    y: self.y.$method(other$(.$second)?),
                    z: self.z.$method(other$(.$third)?),
                }
            }
        }
    };
}

by_parts!(Add add, Vec3<T>, x, y, z);
by_parts!(Sub sub, Vec3<T>, x, y, z);
by_parts!(Mul mul, T,,,);
by_parts!(Div div, T,,,);

impl<T: Neg<Output = T>> Neg for Vec3<T> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self { x: -self.x, y: -self.y, z: -self.z }
    }
}
