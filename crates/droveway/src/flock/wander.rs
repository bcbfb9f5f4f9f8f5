//! A random force for each boid, which moves in a straight line to a new value each second.

use fearless_simd::prelude::*;

use super::wide::{Lanes, Wide3};
use crate::geometry::Vec3;
use crate::hash::mix;

pub(super) struct Wander {
    /// The keys of the last whole second and of the next.
    pub(super) keys: [u32; 2],
    pub(super) between: f32,
}

impl Wander {
    pub(super) fn new(seed: u64, clock: f64) -> Self {
        let second = libm::floor(clock);
        let keys = [0, 1].map(|later| mix(mix(!seed) ^ (second as u64).wrapping_add(later)) as u32);
        Self { keys, between: (clock - second) as f32 }
    }

    /// Each part is from −1 to 1.
    #[inline(always)]
    pub(super) fn of<S: Simd>(&self, simd: S, slots: S::u32s) -> Wide3<S> {
        let spread = slots * 0x9e37_79b1;
        let (last, next) = (draw(simd, spread + self.keys[0]), draw(simd, spread + self.keys[1]));
        last + (next - last) * simd.all(self.between)
    }
}

/// Three numbers of ten bits, by the finaliser of MurmurHash3 (Appleby, 2011).
#[inline(always)]
fn draw<S: Simd>(simd: S, mut bits: S::u32s) -> Wide3<S> {
    bits = (bits ^ (bits >> 16)) * 0x85eb_ca6b;
    bits = (bits ^ (bits >> 13)) * 0xc2b2_ae35;
    bits ^= bits >> 16;
    let (x, y, z) = (
        (bits & 1023).cast_signed(),
        ((bits >> 10) & 1023).cast_signed(),
        (bits >> 22).cast_signed(),
    );
    let numbers: Wide3<S> = Vec3::new(x.to_float(), y.to_float(), z.to_float());
    numbers * simd.all(2.0 / 1023.0) - simd.all3(Vec3::all(1.0))
}
