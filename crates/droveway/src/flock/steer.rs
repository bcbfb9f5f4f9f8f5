//! The rules: from what a boid perceives, and the other forces on it, to its next velocity.

use fearless_simd::prelude::*;

use super::bounds::Kind;
use super::perceive::Sums;
use super::tuning::Tuning;
use super::wide::{Lanes, Wide, Wide3};
use crate::geometry::{Vec3, least};

/// A classic boid aims for the velocity that walls, obstacles and beacons would give it in this many seconds.
const RESPONSE: f32 = 0.25;

/// The velocities of some boids.
#[derive(Clone, Copy)]
pub(super) struct Motion<S: Simd> {
    pub(super) velocity: Wide3<S>,
    pub(super) speed: Wide<S>,
    pub(super) heading: Wide3<S>,
}

impl<S: Simd> Motion<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, velocity: Wide3<S>) -> Self {
        let speed = velocity.squared().sqrt();
        Self { velocity, speed, heading: velocity * (simd.all(1.0) / speed) }
    }
}

impl Tuning {
    /// Separation, alignment and cohesion, with their weights.
    #[inline(always)]
    pub(super) fn forces<S: Simd>(
        &self,
        simd: S,
        motion: &Motion<S>,
        sums: &Sums<Wide<S>>,
    ) -> [Wide3<S>; 3] {
        let (others, zero) = (sums.velocity - motion.velocity, simd.all3(Vec3::ZERO));
        let [apart, along, together] = if self.classic {
            // A wish of zero is taken as the heading, and so gives no force. Taking the boid's own velocity
            // out of the sum may leave a little where the others cancel.
            let toward = simd.unit_or(sums.offset, 0.0, zero);
            let none = toward.squared().simd_eq(0.0);
            let along = simd.unit_or(others, 1e-12 * self.speed * self.speed, motion.heading);
            [
                simd.pick(none, zero, self.classic_force(simd, -toward, motion)),
                self.classic_force(simd, along, motion),
                simd.pick(none, zero, self.classic_force(simd, toward, motion)),
            ]
        } else {
            let count = sums.count - 1.0;
            let share = simd.all(1.0) / simd.most(count, simd.all(1.0));
            [
                -sums.crowding,
                simd.pick(count.simd_gt(0.0), others * share - motion.velocity, zero),
                sums.offset * share,
            ]
        };
        [
            apart * simd.all(self.separation),
            along * simd.all(self.alignment),
            together * simd.all(self.cohesion),
        ]
    }

    #[inline(always)]
    fn classic_force<S: Simd>(&self, simd: S, wish: Wide3<S>, motion: &Motion<S>) -> Wide3<S> {
        simd.at_most((wish - motion.heading) * simd.all(self.speed), self.force_limit)
    }

    /// The push of the bounds, which grows from the margin to the wall.
    #[inline(always)]
    pub(super) fn wall_force<S: Simd>(&self, simd: S, at: Wide3<S>) -> Wide3<S> {
        let (pen, zero) = (&self.pen, simd.all3(Vec3::ZERO));
        let push = if pen.kind == Kind::Sphere {
            let inward = simd.all3(pen.centre) - at;
            let distance = inward.squared().sqrt();
            let depth = distance - (pen.radius - self.wall_margin);
            simd.pick(depth.simd_gt(0.0), inward * (depth / distance), zero)
        } else {
            let margin = Vec3::all(self.wall_margin);
            let (low, high) = (simd.all3(pen.low + margin), simd.all3(pen.high - margin));
            let (x, y, z) =
                (simd.most(at.x, low.x), simd.most(at.y, low.y), simd.most(at.z, low.z));
            Vec3::new(simd.least(x, high.x), simd.least(y, high.y), simd.least(z, high.z)) - at
        };
        push * simd.all(self.wall)
    }

    /// The next velocity, under the three rules and all `other` forces.
    #[inline(always)]
    pub(super) fn steer<S: Simd>(
        &self,
        simd: S,
        motion: &Motion<S>,
        sums: &Sums<Wide<S>>,
        other: Wide3<S>,
        dt: f32,
    ) -> Wide3<S> {
        let [apart, along, together] = self.forces(simd, motion, sums);
        let (rules, other) = (apart + along + together, other.times(simd.all3(self.freedom)));
        let (heading, speed) = if self.classic {
            let wanted = motion.heading * simd.all(self.speed) + rules + other * simd.all(RESPONSE);
            (
                self.turn(simd, motion.heading, wanted, least(self.turn_speed * dt, 1.0)),
                simd.all(self.speed),
            )
        } else {
            let cruise = motion.heading * ((simd.all(self.speed) - motion.speed) * self.cruise);
            let velocity = motion.velocity
                + simd.at_most(rules + cruise + other, self.force_limit) * simd.all(dt);
            let speed = simd.most(velocity.squared().sqrt(), simd.all(self.speeds[0]));
            (
                simd.unit_or(velocity, 0.0, motion.heading),
                simd.least(speed, simd.all(self.speeds[1])),
            )
        };
        let Some(steepest) = self.steepest else { return heading * speed };
        let level = Vec3::new(heading.x, simd.all(0.0), heading.z);
        let level = simd.unit_or(level, 0.0, simd.all3(self.forward()));
        let level = level * simd.all((1.0 - steepest * steepest).sqrt());
        let limited = Vec3::new(level.x, simd.all(steepest).copysign(heading.y), level.z);
        simd.pick(heading.y.abs().simd_gt(steepest), limited, heading) * speed
    }

    /// A heading, turned through a share of the angle to another vector.
    #[inline(always)]
    fn turn<S: Simd>(&self, simd: S, heading: Wide3<S>, wanted: Wide3<S>, share: f32) -> Wide3<S> {
        let target = simd.unit_or(wanted, 1e-12 * self.speed * self.speed, heading);
        let (ahead, aside) = (target.dot(heading), target.across(heading));
        let apart = aside.squared().sqrt();
        // In line with its target, which may be exactly opposite, it has no side to turn to but a fixed one.
        let known = apart.simd_gt(1e-6);
        let mut side = aside * (simd.all(1.0) / apart);
        if known.any_false() {
            side = simd.pick(known, side, simd.beside(heading, self.sky));
        }
        let (sin, cos) =
            simd.sin_cos(simd.angle(known.select(apart, simd.all(0.0)), ahead) * share);
        simd.unit_or(heading * cos + side * sin, 0.0, heading)
    }
}
