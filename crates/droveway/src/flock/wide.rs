//! Registers that hold one number for each of several boids.
//!
//! Only operations that IEEE 754 fixes are used, so a boid gets the same bits in a lane of any width.
//! Everything here is inlined, as is all that calls it: only then is it compiled for the chosen instructions.

use std::f32::consts::{FRAC_PI_2, PI};

use fearless_simd::prelude::*;

use crate::geometry::Vec3;

/// The most lanes that a register has.
pub(super) const LANES: usize = 16;
/// The least square whose root gives a direction.
const TINY: f32 = 1e-30;
/// Adding this to a small number and taking it away again rounds that to a whole one.
pub(super) const ROUNDER: f32 = 1.5 * (1 << 23) as f32;

pub(super) type Wide<S> = <S as Simd>::f32s;
pub(super) type Wide3<S> = Vec3<Wide<S>>;
pub(super) type Mask<S> = <S as Simd>::mask32s;

pub(super) trait Lanes: Simd {
    const WIDTH: usize = <Self::f32s as SimdBase<Self>>::LEN;

    #[inline(always)]
    fn all(self, value: f32) -> Wide<Self> {
        Wide::<Self>::splat(self, value)
    }

    #[inline(always)]
    fn all3(self, Vec3 { x, y, z }: Vec3) -> Wide3<Self> {
        Vec3::new(self.all(x), self.all(y), self.all(z))
    }

    /// 0, 1, 2 and so on.
    #[inline(always)]
    fn numbers(self) -> Self::u32s {
        const NUMBERS: [u32; LANES] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
        Self::u32s::from_slice(self, &NUMBERS[..Self::WIDTH])
    }

    #[inline(always)]
    fn load(self, column: &[f32], first: usize) -> Wide<Self> {
        Wide::<Self>::from_slice(self, &column[first..first + Self::WIDTH])
    }

    #[inline(always)]
    fn load3(self, [x, y, z]: &[impl AsRef<[f32]>; 3], first: usize) -> Wide3<Self> {
        Vec3::new(
            self.load(x.as_ref(), first),
            self.load(y.as_ref(), first),
            self.load(z.as_ref(), first),
        )
    }

    #[inline(always)]
    fn store(self, value: Wide<Self>, column: &mut [f32], first: usize) {
        value.store_slice(&mut column[first..first + Self::WIDTH]);
    }

    #[inline(always)]
    fn store3(self, value: Wide3<Self>, [x, y, z]: &mut [impl AsMut<[f32]>; 3], first: usize) {
        self.store(value.x, x.as_mut(), first);
        self.store(value.y, y.as_mut(), first);
        self.store(value.z, z.as_mut(), first);
    }

    /// A copy that can be read and changed lane by lane.
    #[inline(always)]
    fn spill(self, value: Wide3<Self>) -> Spilled {
        let mut columns = [[0.0; LANES]; 3];
        self.store3(value, &mut columns, 0);
        Spilled(columns)
    }

    #[inline(always)]
    fn pick(self, mask: Mask<Self>, yes: Wide3<Self>, no: Wide3<Self>) -> Wide3<Self> {
        Vec3::new(mask.select(yes.x, no.x), mask.select(yes.y, no.y), mask.select(yes.z, no.z))
    }

    /// Unlike `min`, it treats signed zeros alike on every platform.
    #[inline(always)]
    fn least(self, a: Wide<Self>, b: Wide<Self>) -> Wide<Self> {
        a.simd_lt(b).select(a, b)
    }

    #[inline(always)]
    fn most(self, a: Wide<Self>, b: Wide<Self>) -> Wide<Self> {
        a.simd_gt(b).select(a, b)
    }

    /// Adds a finite term to the lanes in which `seen` is 1 and not 0. Such a product is exact, so it does
    /// not matter whether the machine fuses it with the sum; where it does, units that would idle share the work.
    #[inline(always)]
    fn add_seen(self, sum: Wide3<Self>, term: Wide3<Self>, seen: Wide<Self>) -> Wide3<Self> {
        Vec3::new(
            term.x.mul_add(seen, sum.x),
            term.y.mul_add(seen, sum.y),
            term.z.mul_add(seen, sum.z),
        )
    }

    /// The unit vector, or `fallback` for one whose square is not above `least`.
    #[inline(always)]
    fn unit_or(self, vector: Wide3<Self>, least: f32, fallback: Wide3<Self>) -> Wide3<Self> {
        let squared = vector.squared();
        self.pick(
            squared.simd_gt(least + TINY),
            vector * (self.all(1.0) / squared.sqrt()),
            fallback,
        )
    }

    /// Shortened to `limit`, if it is longer.
    #[inline(always)]
    fn at_most(self, vector: Wide3<Self>, limit: f32) -> Wide3<Self> {
        let squared = vector.squared();
        self.pick(
            squared.simd_gt(limit * limit),
            vector * (self.all(limit) / squared.sqrt()),
            vector,
        )
    }

    /// The shortest offset that is the same as this one, in a world that wraps with this period.
    #[inline(always)]
    fn shortest(self, offset: Wide3<Self>, period: Vec3) -> Wide3<Self> {
        let (laps, rounder) =
            (offset.times(self.all3(period.map(|it| 1.0 / it))), self.all3(Vec3::all(ROUNDER)));
        offset - ((laps + rounder) - rounder).times(self.all3(period))
    }

    /// A unit vector at a right angle to the unit vector `way`, and to `sky` unless those are in line.
    #[inline(always)]
    fn beside(self, way: Wide3<Self>, sky: Vec3) -> Wide3<Self> {
        self.unit_or(self.all3(sky).cross(way), 1e-12, self.all3(Vec3::X))
    }

    /// The angle from 0 to π with this cosine and this sine, which is not negative. The series is 4.4.49 in
    /// Abramowitz and Stegun.
    #[inline(always)]
    fn angle(self, sin: Wide<Self>, cos: Wide<Self>) -> Wide<Self> {
        const TERMS: [f32; 9] = [
            0.002_866_225_7,
            -0.016_165_737,
            0.042_909_614,
            -0.075_289_64,
            0.106_562_64,
            -0.142_089,
            0.199_935_51,
            -0.333_331_45,
            1.0,
        ];
        let steep = sin.simd_gt(cos.abs());
        let ratio = steep.select(cos.abs(), sin) / steep.select(sin, cos.abs());
        let acute = ratio * self.series(ratio * ratio, TERMS);
        let acute = steep.select(self.all(FRAC_PI_2) - acute, acute);
        cos.simd_lt(0.0).select(self.all(PI) - acute, acute)
    }

    /// For an angle from 0 to π, by Taylor's series for half of it.
    #[inline(always)]
    fn sin_cos(self, angle: Wide<Self>) -> (Wide<Self>, Wide<Self>) {
        const SINE: [f32; 6] =
            [-1.0 / 39_916_800.0, 1.0 / 362_880.0, -1.0 / 5040.0, 1.0 / 120.0, -1.0 / 6.0, 1.0];
        const COSINE: [f32; 6] =
            [-1.0 / 3_628_800.0, 1.0 / 40_320.0, -1.0 / 720.0, 1.0 / 24.0, -0.5, 1.0];
        let half = angle * 0.5;
        let (sin, cos) = (half * self.series(half * half, SINE), self.series(half * half, COSINE));
        (sin * cos * 2.0, self.all(1.0) - sin * sin * 2.0)
    }

    /// A polynomial, with the highest power's term first.
    #[inline(always)]
    fn series<const N: usize>(self, x: Wide<Self>, terms: [f32; N]) -> Wide<Self> {
        let mut sum = self.all(terms[0]);
        for term in &terms[1..] {
            sum = sum * x + *term;
        }
        sum
    }
}

impl<S: Simd> Lanes for S {}

pub(super) struct Spilled(pub(super) [[f32; LANES]; 3]);

impl Spilled {
    #[inline]
    pub(super) fn get(&self, lane: usize) -> Vec3 {
        Vec3::new(self.0[0][lane], self.0[1][lane], self.0[2][lane])
    }

    #[inline]
    pub(super) fn set(&mut self, lane: usize, value: Vec3) {
        (self.0[0][lane], self.0[1][lane], self.0[2][lane]) = (value.x, value.y, value.z);
    }
}

/// The lanes whose bits are set.
#[inline]
pub(super) fn lanes(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lane)
    })
}
