//! Points with whole coordinates, on which every test of sidedness is exact.

use std::ops::{Add, Neg, Sub};

use super::round;

/// A point or an offset in the ground plane. Points stay within [`Spot::REACH`] of the origin, so
/// that no product of two offsets overflows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Spot {
    pub(crate) x: i32,
    pub(crate) z: i32,
}

impl Spot {
    pub(crate) const REACH: i32 = (1 << 30) - 1;

    #[inline]
    pub(crate) const fn new(x: i32, z: i32) -> Self {
        Self { x, z }
    }

    /// The nearest spot that is within reach.
    #[inline]
    pub(crate) fn nearest([x, z]: [f64; 2]) -> Self {
        let reach = f64::from(Self::REACH);
        Self::new(round(x.clamp(-reach, reach)), round(z.clamp(-reach, reach)))
    }

    /// Positive when `other` points to the left of `self`: a turn from +X toward +Z.
    #[inline]
    pub(crate) fn cross(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.z) - i64::from(self.z) * i64::from(other.x)
    }

    #[inline]
    pub(crate) fn dot(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.x) + i64::from(self.z) * i64::from(other.z)
    }

    #[inline]
    pub(crate) fn length(self) -> f64 {
        (self.dot(self) as f64).sqrt()
    }

    #[inline]
    pub(crate) fn wide(self) -> [f64; 2] {
        [self.x.into(), self.z.into()]
    }

    /// Positive if this lies to the left of the line from `a` to `b`, and zero if on it.
    #[inline]
    pub(crate) fn side(self, a: Self, b: Self) -> i64 {
        (b - a).cross(self - a)
    }

    /// Whether this lies on the segment, its ends included.
    #[inline]
    pub(crate) fn is_on(self, a: Self, b: Self) -> bool {
        self.side(a, b) == 0 && (a - self).dot(b - self) <= 0
    }

    /// A number that orders spots as they order themselves, in one comparison.
    #[inline]
    pub(crate) fn rank(self) -> i64 {
        (i64::from(self.x) << 32) | i64::from(self.z as u32 ^ 1 << 31)
    }

    #[inline]
    pub(crate) fn least(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.z.min(other.z))
    }

    #[inline]
    pub(crate) fn most(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.z.max(other.z))
    }

    #[inline]
    pub(crate) fn map(self, change: impl Fn(i32) -> i32) -> Self {
        Self::new(change(self.x), change(self.z))
    }
}

impl Add for Spot {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.z + other.z)
    }
}

impl Sub for Spot {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.z - other.z)
    }
}

impl Neg for Spot {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        self.map(|value| -value)
    }
}

/// Calls `visit` with each pair of segments whose boxes touch, found by a sweep along X.
pub(crate) fn overlapping_pairs(segments: &[[Spot; 2]], mut visit: impl FnMut(usize, usize)) {
    let boxed = |(index, [a, b]): (u32, &[Spot; 2])| (a.least(*b), a.most(*b), index);
    let mut boxes: Vec<(Spot, Spot, u32)> = (0..).zip(segments).map(boxed).collect();
    boxes.sort_by_key(|(low, ..)| low.x);
    for (place, &(low, high, first)) in boxes.iter().enumerate() {
        for &(from, to, second) in boxes[place + 1..].iter().take_while(|it| it.0.x <= high.x) {
            if (from.z <= high.z) & (low.z <= to.z) {
                visit(first as usize, second as usize);
            }
        }
    }
}

/// Whether two segments cross at a point inside both.
#[inline]
pub(crate) fn cross_properly([a, b]: [Spot; 2], [c, d]: [Spot; 2]) -> bool {
    let apart =
        |p: Spot, q: Spot, from, to| p.side(from, to).signum() * q.side(from, to).signum() < 0;
    apart(a, b, c, d) && apart(c, d, a, b)
}
