//! The kernel: sums over each boid's neighbours.
//!
//! A *block* is a register's worth of boids that follow each other in one row of cells, one to a lane. The
//! boids of the cells around it are sifted down to those within the radius of its bounding box, and each of
//! those candidates is then shown to all lanes at once. A lane adds only its own neighbours, and always in
//! the table's order, so its sums do not depend on who shares its block.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::columns::Columns;
use super::sift::Sieve;
use super::sort::{SLICES, Sorted};
use super::tuning::Tuning;
use super::wide::{LANES, Lanes, Wide, Wide3};
use crate::geometry::{Vec3, least};
use crate::prefetch::{LINE, prefetch};

/// How many boids' sums are made at a time. They stay in the first cache.
pub(super) const RUN: usize = 512;

/// What a boid perceives. It is among its own neighbours here, since leaving it out would cost a test.
#[derive(Clone, Copy)]
pub(super) struct Sums<T> {
    pub(super) offset: Vec3<T>,
    pub(super) velocity: Vec3<T>,
    /// For birds: how many there are, and the offsets weighted by closeness.
    pub(super) count: T,
    pub(super) crowding: Vec3<T>,
}

/// The sums of a run of boids.
pub(super) struct Perceived {
    vectors: [[[f32; RUN + LANES]; 3]; 3],
    count: [f32; RUN + LANES],
}

impl Perceived {
    pub(super) const EMPTY: Self =
        Self { vectors: [[[0.0; RUN + LANES]; 3]; 3], count: [0.0; RUN + LANES] };

    #[inline(always)]
    pub(super) fn get<S: Simd>(&self, simd: S, first: usize) -> Sums<Wide<S>> {
        let [offset, velocity, crowding] = &self.vectors;
        Sums {
            offset: simd.load3(offset, first),
            velocity: simd.load3(velocity, first),
            count: simd.load(&self.count, first),
            crowding: simd.load3(crowding, first),
        }
    }

    #[inline(always)]
    fn set<S: Simd>(&mut self, simd: S, first: usize, sums: &Sums<Wide<S>>) {
        let [offset, velocity, crowding] = &mut self.vectors;
        simd.store3(sums.offset, offset, first);
        simd.store3(sums.velocity, velocity, first);
        simd.store(sums.count, &mut self.count, first);
        simd.store3(sums.crowding, crowding, first);
    }

    /// Makes the sums of the sorted boids at some places, no more than a run of them. It calls
    /// `meanwhile` with the first place of each block.
    #[inline(always)]
    pub(super) fn fill<S: Simd>(
        &mut self,
        simd: S,
        sorted: &Sorted,
        tuning: &Tuning,
        places: Range<usize>,
        meanwhile: impl Fn(usize),
    ) {
        let (table, mut sieve, mut runs) = (&sorted.table, Sieve::EMPTY, [const { 0..0 }; 18]);
        let [along, across, up] = &table.axes;

        let mut first = places.start;
        while first < places.end {
            let (line, layer) = (sorted.cell(1, first), sorted.cell(2, first));
            let start = (layer * across.cells() + line) * along.cells();
            let (mut rows, mut beside) = ([0; 9], 0);
            for row in table.rows([across.around([line; 2], 1), up.around([layer; 2], 1)]) {
                rows[beside] = row;
                beside += 1;
            }
            let end = places.end.min(table.start(start + along.cells()) as usize);
            while first < end {
                let count = S::WIDTH.min(end - first);
                let cells = along
                    .around([sorted.cell(0, first), sorted.cell(0, first + count - 1)], SLICES);
                let mut block = Block::new(simd, &sorted.boids, tuning, first..first + count);
                let mut found = 0;
                table.runs(
                    cells,
                    rows[..beside].iter().copied(),
                    #[inline(always)]
                    |run| {
                        runs[found] = run;
                        found += 1;
                    },
                );
                // The last row is the one that no earlier block has read.
                let ahead = runs[found - 1].end as usize + 8 * LINE;
                prefetch(block.positions, ahead);
                prefetch(block.velocities, ahead);
                meanwhile(first);
                let mut left = &mut runs[..found];
                while !left.is_empty() {
                    left = sieve.cut::<S>(left);
                    block.look(sieve.sift(
                        simd,
                        &block.positions,
                        [block.low, block.high],
                        tuning.radius,
                    ));
                }
                self.set(simd, first - places.start, &block.sums);
                first += count;
            }
        }
    }
}

pub(super) struct Block<'a, S: Simd> {
    simd: S,
    tuning: &'a Tuning,
    /// Those of all boids. Their lengths are equal, so one check of an index serves all.
    positions: [&'a [f32]; 3],
    velocities: [&'a [f32]; 3],
    position: Wide3<S>,
    heading: Wide3<S>,
    /// The corners of its bounding box.
    low: Vec3,
    high: Vec3,
    /// Whether a neighbour may lie across the border of a world that wraps.
    wraps: bool,
    pub(super) sums: Sums<Wide<S>>,
}

impl<'a, S: Simd> Block<'a, S> {
    #[inline(always)]
    pub(super) fn new(
        simd: S,
        boids: &'a Columns,
        tuning: &'a Tuning,
        places: Range<usize>,
    ) -> Self {
        let ([x, y, z], [u, v, w], length) =
            (&boids.position, &boids.velocity, boids.len() + LANES);
        let (positions, velocities) = (
            [&x[..length], &y[..length], &z[..length]],
            [&u[..length], &v[..length], &w[..length]],
        );
        // Spare lanes stand where the first does, so that they do not widen the box.
        let (used, at) = (simd.numbers().simd_lt(places.len() as u32), places.start);
        let position =
            simd.pick(used, simd.load3(&positions, at), simd.all3(Vec3::new(x[at], y[at], z[at])));
        let mut heading = simd.load3(&velocities, at);
        if tuning.cone.is_some() {
            heading = simd.unit_or(heading, 0.0, heading);
        }
        let mut low =
            Vec3::new(position.x.reduce_min(), position.y.reduce_min(), position.z.reduce_min());
        let mut high =
            Vec3::new(position.x.reduce_max(), position.y.reduce_max(), position.z.reduce_max());
        let mut wraps = false;
        if let Some(period) = tuning.pen.period() {
            // Along an axis on which it is near the border, the box sifts nobody out.
            let room = (low - tuning.pen.low).zip(tuning.pen.high - high, least);
            let room = room.zip(period, |room, period| room - 1e-6 * period - 1.01 * tuning.radius);
            low = low.zip(room, |it, room| if room > 0.0 { it } else { f32::NEG_INFINITY });
            high = high.zip(room, |it, room| if room > 0.0 { it } else { f32::INFINITY });
            wraps = room.array().iter().any(|&it| it <= 0.0);
        }
        let zero = simd.all3(Vec3::ZERO);
        let sums = Sums { offset: zero, velocity: zero, count: zero.x, crowding: zero };
        Self { simd, tuning, positions, velocities, position, heading, low, high, wraps, sums }
    }

    /// Adds each of the boids at these places to the sums of the lanes that it is a neighbour of.
    #[inline(always)]
    pub(super) fn look(&mut self, places: &[u32]) {
        match (self.tuning.classic, self.tuning.cone.is_some(), self.wraps) {
            (true, false, false) => self.look_as::<false, false, false>(places),
            (true, false, true) => self.look_as::<false, false, true>(places),
            (true, true, false) => self.look_as::<false, true, false>(places),
            (true, true, true) => self.look_as::<false, true, true>(places),
            (false, false, false) => self.look_as::<true, false, false>(places),
            (false, false, true) => self.look_as::<true, false, true>(places),
            (false, true, false) => self.look_as::<true, true, false>(places),
            (false, true, true) => self.look_as::<true, true, true>(places),
        }
    }

    #[inline(always)]
    fn look_as<const BIRDS: bool, const CONE: bool, const WRAPS: bool>(&mut self, places: &[u32]) {
        let Self { simd, tuning, positions: [x, y, z], velocities: [u, v, w], mut sums, .. } =
            *self;
        let (reach, cone) = (tuning.radius * tuning.radius, tuning.cone.unwrap_or(0.0));
        let close = tuning.separation_radius * tuning.separation_radius;
        let period = tuning.pen.high - tuning.pen.low;
        for &place in places {
            let place = place as usize;
            let mut offset = simd.all3(Vec3::new(x[place], y[place], z[place])) - self.position;
            if WRAPS {
                offset = simd.shortest(offset, period);
            }
            let squared = offset.squared();
            let mut sees = squared.simd_le(reach);
            if CONE {
                let ahead = offset.dot(self.heading);
                sees &= (ahead * ahead.abs()).simd_ge(squared * cone);
            }
            let seen = sees.select(simd.all(1.0), simd.all(0.0));
            sums.offset = simd.add_seen(sums.offset, offset, seen);
            sums.velocity = simd.add_seen(
                sums.velocity,
                simd.all3(Vec3::new(u[place], v[place], w[place])),
                seen,
            );
            if BIRDS {
                sums.count += seen;
                // The small term keeps one at the very same point from giving 0 × ∞.
                let weight = simd.all(1.0) / (squared + 1e-12 * close) - 1.0 / close;
                // A difference of equals is +0, so `max` never has zeros of two signs to choose from.
                sums.crowding =
                    sums.crowding + offset * sees.select(weight.max(0.0), simd.all(0.0));
            }
        }
        self.sums = sums;
    }
}
