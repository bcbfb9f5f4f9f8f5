//! Boids and obstacles: steering round them from afar, and bouncing off them as a last resort.

use fearless_simd::prelude::*;

use super::bounds::Kind;
use super::collider::{Collider, Probe};
use super::tree::Tree;
use super::tuning::Tuning;
use super::wide::{Lanes, Wide3, lanes};
use crate::geometry::{Bounds, Vec3, least, most};
use crate::slots::Slots;

/// A height field is tried at no more than so many points of a look ahead, and of a move.
const GLANCES: u32 = 4;
const FOOTSTEPS: u32 = 256;

/// The obstacles, where they are at the end of a step.
#[derive(Clone, Copy)]
pub(super) struct Course<'a> {
    pub(super) obstacles: &'a Slots<Collider>,
    /// Its boxes are those of [`reach`].
    pub(super) tree: &'a Tree,
    pub(super) tuning: &'a Tuning,
    pub(super) dt: f32,
}

/// The box within which an obstacle can matter to a boid: all round where it was in this step, and will be
/// for as long as boids look ahead.
pub(super) fn reach(obstacle: &Collider, tuning: &Tuning, dt: f32) -> Bounds {
    let Bounds { low, high } = obstacle.bounds();
    let [past, future] = [-dt, tuning.look_ahead].map(|time| obstacle.velocity * time);
    let margin = |end: Vec3| {
        end.map(|it| {
            tuning.clearance + 4.0 * skin(tuning, if it.is_finite() { it.abs() } else { 0.0 })
        })
    };
    let (low, high) =
        (Vec3::of(low) + past.zip(future, least), Vec3::of(high) + past.zip(future, most));
    Bounds { low: (low - margin(low)).array(), high: (high + margin(high)).array() }
}

/// How far boids are kept from a surface, among coordinates of this size. It is more than rounding can undo.
fn skin(tuning: &Tuning, size: f32) -> f32 {
    1e-3 * tuning.scale + 1e-6 * size
}

impl Course<'_> {
    pub(super) fn is_empty(&self) -> bool {
        self.tree.is_empty()
    }

    /// Calls `visit` with each obstacle that some of the `used` lanes' lines are near, and the bits of those.
    #[inline(always)]
    fn near_lines<S: Simd>(
        &self,
        [a, b]: [Wide3<S>; 2],
        used: u64,
        mut visit: impl FnMut(&Collider, u64),
    ) {
        let low = Vec3::new(a.x.min(b.x), a.y.min(b.y), a.z.min(b.z));
        let high = Vec3::new(a.x.max(b.x), a.y.max(b.y), a.z.max(b.z));
        self.tree.search(
            #[inline(always)]
            |it| {
                let before = low.x.simd_le(it.high[0])
                    & low.y.simd_le(it.high[1])
                    & low.z.simd_le(it.high[2]);
                let after = high.x.simd_ge(it.low[0])
                    & high.y.simd_ge(it.low[1])
                    & high.z.simd_ge(it.low[2]);
                (before & after).to_bitmask() & used
            },
            #[inline(always)]
            |slot, bits| {
                if let Some(obstacle) = self.obstacles.at(slot) {
                    visit(obstacle, bits);
                }
            },
        );
    }

    /// A bit for each line that comes within `margin` of a ball round an obstacle. Most that the tree finds do
    /// not, and they are spared the exact tests, which serve one boid at a time.
    #[inline(always)]
    fn passing<S: Simd>(
        &self,
        simd: S,
        obstacle: &Collider,
        [from, by]: [Wide3<S>; 2],
        margin: f32,
    ) -> u64 {
        let (radius, from) = (obstacle.form.radius(), from - simd.all3(obstacle.position));
        let share = -from.dot(by) / (by.squared() + 1e-30);
        let nearest = from + by * simd.least(simd.most(share, simd.all(0.0)), simd.all(1.0));
        let reach = 1.001 * radius + margin + 4.0 * self.skin(obstacle, Vec3::ZERO);
        nearest.squared().simd_le(reach * reach).to_bitmask()
    }

    fn near_line(&self, [a, b]: [Vec3; 2], mut visit: impl FnMut(&Collider)) {
        let line = Bounds::of([a.array(), b.array()]);
        let touches = |it: &Bounds| line.within(*it).corners().is_some().into();
        self.tree
            .search(touches, |slot, _| self.obstacles.at(slot).into_iter().for_each(&mut visit));
    }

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

    fn skin(&self, obstacle: &Collider, at: Vec3) -> f32 {
        let sizes = at.zip(obstacle.position, |a, b| most(a.abs(), b.abs()));
        skin(self.tuning, most(most(sizes.x, sizes.y), sizes.z))
    }

    /// Where a move meets an obstacle, which moves too: the share of the step, the point and the normal.
    fn impact(&self, obstacle: &Collider, from: Vec3, to: Vec3) -> Option<(f32, Vec3, Vec3)> {
        let from = from + obstacle.velocity * self.dt;
        let (share, normal) = obstacle.cast(from, to - from, self.skin(obstacle, to), FOOTSTEPS)?;
        Some((share, from + (to - from) * share, normal))
    }

    /// How far out a point must go, and which way, if it is inside an obstacle or all but inside.
    fn depth(&self, obstacle: &Collider, at: Vec3) -> Option<Probe> {
        let (probe, skin) = (obstacle.probe(at), self.skin(obstacle, at));
        (probe.distance < skin / 2.0).then_some(Probe { distance: skin - probe.distance, ..probe })
    }

    /// A bit for each of the `used` lanes whose move meets an obstacle.
    #[inline(always)]
    pub(super) fn collisions<S: Simd>(
        &self,
        simd: S,
        from: Wide3<S>,
        to: Wide3<S>,
        used: u64,
    ) -> u64 {
        let (starts, ends, mut bits) = (simd.spill(from), simd.spill(to), 0);
        self.near_lines::<S>(
            [from, to],
            used,
            #[inline(always)]
            |obstacle, near| {
                let from = from + simd.all3(obstacle.velocity * self.dt);
                for lane in lanes(near & self.passing(simd, obstacle, [from, to - from], 0.0)) {
                    let (from, to) = (starts.get(lane), ends.get(lane));
                    bits |= u64::from(
                        self.impact(obstacle, from, to).is_some()
                            || self.depth(obstacle, to).is_some(),
                    ) << lane;
                }
            },
        );
        bits
    }

    /// Where a move ends, within the bounds and outside the obstacles, and the velocity then.
    #[inline(never)]
    pub(super) fn finish(&self, from: Vec3, mut to: Vec3, mut velocity: Vec3) -> (Vec3, Vec3) {
        let pen = &self.tuning.pen;
        if pen.kind != Kind::Wrapping {
            (to, velocity) = pen.confine(to, velocity);
        }
        let mut first: Option<((f32, Vec3, Vec3), Vec3)> = None;
        self.near_line([from, to], |obstacle| {
            let impact = self
                .impact(obstacle, from, to)
                .filter(|it| first.is_none_or(|first| it.0 < first.0.0));
            first = impact.map(|it| (it, obstacle.velocity)).or(first);
        });
        if let Some(((_, point, normal), carried)) = first {
            let normal = normal.times(self.tuning.freedom).try_normalize().unwrap_or(Vec3::ZERO);
            let bounced = velocity - normal * (2.0 * least((velocity - carried).dot(normal), 0.0));
            velocity = bounced.try_normalize().map_or(velocity, |way| way * velocity.length());
            to = self.tuning.flattened(point);
        }
        self.settle(to, velocity)
    }

    /// The nearest free point that a few pushes find. Those fail where an obstacle meets another or the bounds,
    /// and it then looks farther and farther all round.
    pub(super) fn settle(&self, at: Vec3, velocity: Vec3) -> (Vec3, Vec3) {
        const PUSHES: usize = 4;
        let (pen, freedom) = (&self.tuning.pen, self.tuning.freedom);
        let (start, velocity) = pen.confine(at, velocity);
        let mut at = start;
        for _ in 0..PUSHES {
            let Some(Probe { distance, normal }) = self.deepest(at) else { return (at, velocity) };
            let way = normal.times(freedom);
            at = pen.confine(at + way * (distance / most(way.squared(), 0.1)), velocity).0;
        }
        let ways = || {
            (0..27_u8)
                .map(|it| Vec3::of([it % 3, it / 3 % 3, it / 9].map(|it| f32::from(it) - 1.0)))
        };
        let reaches =
            std::iter::successors(Some(self.tuning.scale / 64.0), |it| Some(it * 1.5)).take(40);
        let tries = reaches.flat_map(|reach| {
            let ways =
                ways().filter(|way| way.times(freedom) == *way).filter_map(Vec3::try_normalize);
            ways.map(move |way| pen.confine(start + way * reach, velocity).0)
        });
        (
            std::iter::once(at)
                .chain(tries)
                .find(|&at| self.deepest(at).is_none())
                .unwrap_or(start),
            velocity,
        )
    }

    fn deepest(&self, at: Vec3) -> Option<Probe> {
        let mut deepest: Option<Probe> = None;
        self.near_line([at; 2], |obstacle| {
            let depth = self
                .depth(obstacle, at)
                .filter(|it| deepest.is_none_or(|deepest| it.distance > deepest.distance));
            deepest = depth.or(deepest);
        });
        deepest
    }
}
