//! From the runs of cells around a block of boids to those that are near enough to be looked at.
//!
//! Runs are short, and their lengths cannot be guessed. So they are first cut into *windows* of a register's
//! width, with no branch that depends on that, and one loop then sifts all the windows.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::wide::{LANES, Lanes};
use crate::geometry::Vec3;

/// How many windows are sifted at a time.
const BATCH: usize = 64;
/// How many are cut from a run at a time.
const CUTS: usize = 8;

pub(super) struct Sieve {
    /// The first place of each window, and the end of its run.
    firsts: [u32; BATCH + CUTS],
    ends: [u32; BATCH + CUTS],
    windows: usize,
    kept: [u32; (BATCH + CUTS + 1) * LANES],
}

impl Sieve {
    pub(super) const EMPTY: Self = Self { firsts: [0; _], ends: [0; _], windows: 0, kept: [0; _] };

    /// Takes a batch of windows from the front of some runs, and returns the runs that are left.
    #[inline(always)]
    pub(super) fn cut<'a, S: Simd>(
        &mut self,
        mut runs: &'a mut [Range<u32>],
    ) -> &'a mut [Range<u32>] {
        let (width, mut windows) = (S::WIDTH as u32, 0);
        while windows < BATCH
            && let Some(run) = runs.first_mut()
        {
            let firsts: [u32; CUTS] = std::array::from_fn(|cut| run.start + width * cut as u32);
            self.firsts[windows..][..CUTS].copy_from_slice(&firsts);
            self.ends[windows..][..CUTS].fill(run.end);
            let needed = (run.end - run.start).div_ceil(width) as usize;
            if needed > CUTS {
                run.start += width * CUTS as u32;
                windows += CUTS;
            } else {
                runs = &mut runs[1..];
                windows += needed;
            }
        }
        self.windows = windows;
        runs
    }

    /// The places in the windows whose boids are within `radius` of a box. Rounding keeps the order of
    /// numbers, so none is nearer to a point in the box than it seems to the box.
    #[inline(always)]
    pub(super) fn sift<S: Simd>(
        &mut self,
        simd: S,
        positions: &[&[f32]; 3],
        corners: [Vec3; 2],
        radius: f32,
    ) -> &[u32] {
        let (low, high, mut count) = (simd.all3(corners[0]), simd.all3(corners[1]), 0);
        for (&first, &end) in self.firsts[..self.windows].iter().zip(&self.ends) {
            let at = simd.load3(positions, first as usize);
            let nearest = Vec3::new(
                at.x.max(low.x).min(high.x),
                at.y.max(low.y).min(high.y),
                at.z.max(low.z).min(high.z),
            );
            let numbers = simd.numbers() + first;
            let near = (at - nearest).squared().simd_le(radius * radius) & numbers.simd_lt(end);
            let free = &mut self.kept[count..][..S::WIDTH];
            if S::WIDTH > 4 {
                numbers.compress(near).store_slice(free);
                count += near.to_bitmask().count_ones() as usize;
            } else {
                // SSE2 has no instruction for either of those.
                let (kept, more) = SET_BITS[near.to_bitmask() as usize % 16];
                (S::u32s::from_slice(simd, &kept[..S::WIDTH]) + first).store_slice(free);
                count += more;
            }
        }
        &self.kept[..count]
    }
}

/// For each four bits, the numbers of those that are set, and how many they are.
const SET_BITS: [([u32; LANES], usize); 16] = {
    let (mut table, mut case) = ([([0; LANES], 0); 16], 0);
    while case < 64 {
        let (bits, bit) = (case / 4, case % 4);
        let (kept, count) = &mut table[bits];
        kept[*count] = bit as u32;
        *count += bits >> bit & 1;
        case += 1;
    }
    table
};
