//! The second stage of a step: each boid reads the sorted last state, and writes its own next one.

use fearless_simd::prelude::*;

use super::beacon::{self, Beacon};
use super::bounds::Kind;
use super::course::Course;
use super::perceive::Perceived;
use super::sort::{Sorted, gather};
use super::steer::Motion;
use super::tuning::Tuning;
use super::wander::Wander;
use super::wide::{LANES, Lanes, Wide3, lanes};
use crate::geometry::Vec3;
use crate::prefetch::prefetch;
use crate::slots::Slots;

/// What all boids share in one step.
pub(super) struct Flight<'a> {
    pub(super) sorted: &'a Sorted,
    /// The slot of each sorted boid's id.
    pub(super) slots: &'a [u32],
    pub(super) tuning: &'a Tuning,
    pub(super) beacons: &'a Slots<Beacon>,
    pub(super) course: Course<'a>,
    pub(super) wander: Wander,
    pub(super) dt: f32,
}

impl Flight<'_> {
    /// Fills in the next state of a run of boids. The columns' length is a whole number of registers.
    #[inline(always)]
    pub(super) fn fly<S: Simd>(
        &self,
        simd: S,
        first: usize,
        [x, y, z, u, v, w, a, b, c]: [&mut [f32]; 9],
    ) {
        let (tuning, boids, mut perceived) = (self.tuning, &self.sorted.boids, Perceived::EMPTY);
        let end = boids.len().min(first + x.len());
        let order = &self.sorted.table.order;
        simd.vectorize(
            #[inline(always)]
            || {
                perceived.fill(
                    simd,
                    self.sorted,
                    tuning,
                    first..end,
                    #[inline(always)]
                    |place| {
                        prefetch([x, y, z, u, v, w, a, b, c], place - first);
                        prefetch([&boids.up[0], &boids.up[1], &boids.up[2]], place);
                        prefetch([order, self.slots], place);
                    },
                )
            },
        );
        gather(&boids.up, &order[first..], [a, b, c]);
        let [mut positions, mut velocities, mut ups] = [[x, y, z], [u, v, w], [a, b, c]];
        for place in (first..end).step_by(S::WIDTH) {
            let used = u64::MAX >> (64 - S::WIDTH.min(end - place));
            let (at, motion) = (
                simd.load3(&boids.position, place),
                Motion::new(simd, simd.load3(&boids.velocity, place)),
            );
            let other = self.other_forces(simd, place, at, &motion, used);
            let velocity =
                tuning.steer(simd, &motion, &perceived.get(simd, place - first), other, self.dt);
            let (to, bounced) = self.advance(simd, at, velocity, used);
            simd.store3(to, &mut positions, place - first);
            simd.store3(bounced, &mut velocities, place - first);
        }
        // Apart, the loops are short enough for the processor to overlap the roots and divisions of several turns.
        for place in (first..end).step_by(S::WIDTH) {
            let (before, after) = (
                Motion::new(simd, simd.load3(&boids.velocity, place)),
                simd.load3(&velocities, place - first),
            );
            let up = tuning.poise(simd, simd.load3(&ups, place - first), &before, after, self.dt);
            simd.store3(up, &mut ups, place - first);
        }
    }

    /// Those of wandering, the bounds, beacons and obstacles.
    #[inline(always)]
    fn other_forces<S: Simd>(
        &self,
        simd: S,
        place: usize,
        at: Wide3<S>,
        motion: &Motion<S>,
        used: u64,
    ) -> Wide3<S> {
        let (tuning, mut force) = (self.tuning, simd.all3(Vec3::ZERO));
        if tuning.wander > 0.0 {
            let (slots, mut last) = (&self.slots[place..], [0; LANES]);
            let slots = slots.get(..S::WIDTH).unwrap_or_else(|| {
                last[..slots.len()].copy_from_slice(slots);
                &last[..S::WIDTH]
            });
            force =
                self.wander.of(simd, S::u32s::from_slice(simd, slots)) * simd.all(tuning.wander);
        }
        if tuning.wall > 0.0 {
            force = force + tuning.wall_force(simd, at);
        }
        force = beacon::pull(simd, self.beacons, tuning, at, force);
        if !self.course.is_empty() && tuning.avoidance > 0.0 {
            force = force + self.course.dodge(simd, at, motion.velocity, used);
        }
        force
    }

    /// Where the boids get to, and their velocities then. The few that meet something are served one by one.
    #[inline(always)]
    fn advance<S: Simd>(
        &self,
        simd: S,
        at: Wide3<S>,
        velocity: Wide3<S>,
        used: u64,
    ) -> (Wide3<S>, Wide3<S>) {
        let (pen, to) = (&self.tuning.pen, at + velocity * simd.all(self.dt));
        let inside = if pen.kind == Kind::Sphere {
            (to - simd.all3(pen.centre)).squared().simd_le(pen.radius * pen.radius)
        } else {
            let (over, under) = (to - simd.all3(pen.low), simd.all3(pen.high) - to);
            over.x.min(over.y).min(over.z).min(under.x.min(under.y).min(under.z)).simd_ge(0.0)
        };
        let mut hindered = !inside.to_bitmask() & used;
        if !self.course.is_empty() {
            hindered |= self.course.collisions(simd, at, to, used & !hindered);
        }
        if hindered == 0 {
            return (to, velocity);
        }
        let (from, mut to, mut velocity) = (simd.spill(at), simd.spill(to), simd.spill(velocity));
        for lane in lanes(hindered) {
            let (end, bounced) =
                self.course.finish(from.get(lane), to.get(lane), velocity.get(lane));
            to.set(lane, end);
            velocity.set(lane, bounced);
        }
        (simd.load3(&to.0, 0), simd.load3(&velocity.0, 0))
    }
}
