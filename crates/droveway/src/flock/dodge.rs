//! Steering round obstacles from afar.

use fearless_simd::prelude::*;

use super::collider::Collider;
use super::course::Course;
use super::tuning::Tuning;
use super::wide::{Lanes, Wide3, lanes};
use crate::geometry::{Vec3, least, most};

/// A height field is tried at no more than so many points of a look ahead.
const GLANCES: u32 = 4;

impl Course<'_> {
    /// The forces that steer some boids round what lies ahead.
    #[inline(always)]
    pub(super) fn dodge<S: Simd>(
        &self,
        simd: S,
        at: Wide3<S>,
        velocity: Wide3<S>,
        used: u64,
    ) -> Wide3<S> {
        let (positions, velocities, mut forces) =
            (simd.spill(at), simd.spill(velocity), simd.spill(simd.all3(Vec3::ZERO)));
        let ahead = at + velocity * simd.all(self.tuning.look_ahead);
        self.near_lines::<S>(
            [at, ahead],
            used,
            #[inline(always)]
            |obstacle, near| {
                let by =
                    (velocity - simd.all3(obstacle.velocity)) * simd.all(self.tuning.look_ahead);
                for lane in
                    lanes(near & self.passing(simd, obstacle, [at, by], self.tuning.clearance))
                {
                    if let Some(force) =
                        self.swerve(obstacle, positions.get(lane), velocities.get(lane))
                    {
                        forces.set(lane, forces.get(lane) + force);
                    }
                }
            },
        );
        simd.load3(&forces.0, 0) * simd.all(self.tuning.avoidance)
    }

    /// Sideways, and the harder the sooner it would come within the clearance. Within that, outward too.
    fn swerve(&self, obstacle: &Collider, at: Vec3, velocity: Vec3) -> Option<Vec3> {
        let Tuning { clearance, look_ahead, freedom, sky, .. } = *self.tuning;
        let (course, here) = (velocity - obstacle.velocity, obstacle.probe(at));
        let push = (here.distance < clearance)
            .then(|| here.normal * least(1.0 - here.distance / most(clearance, 1e-9), 1.0));
        let margin = most(least(clearance, here.distance / 2.0), self.skin(obstacle, at));
        let hit = obstacle.cast(at, course * look_ahead, margin, GLANCES);
        let turn = hit.zip(course.times(freedom).try_normalize()).map(|((share, normal), way)| {
            let aside = Some(normal.times(freedom).across(way)).filter(|it| it.squared() > 1e-6);
            let aside = aside.unwrap_or(sky.cross(way)).try_normalize().unwrap_or(Vec3::X);
            aside * ((1.0 - share) * (1.0 - share))
        });
        push.into_iter().chain(turn).reduce(|a, b| a + b)
    }
}
