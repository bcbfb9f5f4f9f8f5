//! What holds when steering fails: a boid bounces off obstacles, and comes out of those that it is in.

use fearless_simd::prelude::*;

use super::bounds::Kind;
use super::collider::{Collider, Probe};
use super::course::Course;
use super::wide::{Lanes, Wide3, lanes};
use crate::geometry::{Vec3, least, most};

/// A height field is tried at no more than so many points of a move.
const FOOTSTEPS: u32 = 256;
/// After so many bounces, a boid gives up the rest of its step.
const BOUNCES: usize = 8;

/// What ends a straight move.
#[derive(Clone, Copy)]
struct Impact {
    share: f32,
    normal: Vec3,
    /// That of the surface.
    velocity: Vec3,
}

impl Course<'_> {
    /// Where a move in the last `seconds` of the step meets an obstacle, which moves too.
    fn impact(&self, obstacle: &Collider, [from, to]: [Vec3; 2], seconds: f32) -> Option<Impact> {
        let from = from + obstacle.velocity * seconds;
        let (share, normal) = obstacle.cast(from, to - from, self.skin(obstacle, to), FOOTSTEPS)?;
        Some(Impact { share, normal, velocity: obstacle.velocity })
    }

    fn first_impact(&self, line: [Vec3; 2], seconds: f32) -> Option<Impact> {
        let mut first: Option<Impact> = None;
        self.near_line(line, |obstacle| {
            let sooner = |it: &Impact| first.is_none_or(|first| it.share < first.share);
            first = self.impact(obstacle, line, seconds).filter(sooner).or(first);
        });
        first
    }

    /// How far out a point must go, and which way, if it is inside an obstacle or all but inside.
    fn depth(&self, obstacle: &Collider, at: Vec3) -> Option<Probe> {
        let (probe, skin) = (obstacle.probe(at), self.skin(obstacle, at));
        let is_floor = || {
            probe.distance > -skin
                && self.tuning.is_across(probe.normal)
                && probe.normal.dot(self.tuning.sky) > 0.0
        };
        (probe.distance < skin / 2.0 && !is_floor())
            .then_some(Probe { distance: skin - probe.distance, ..probe })
    }

    fn deepest(&self, at: Vec3) -> Option<Probe> {
        let mut deepest: Option<Probe> = None;
        self.near_line([at; 2], |obstacle| {
            let deeper = |it: &Probe| deepest.is_none_or(|deepest| it.distance > deepest.distance);
            deepest = self.depth(obstacle, at).filter(deeper).or(deepest);
        });
        deepest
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
                        self.impact(obstacle, [from, to], self.dt).is_some()
                            || self.depth(obstacle, to).is_some(),
                    ) << lane;
                }
            },
        );
        bits
    }

    /// Where a step ends, within the bounds and outside the obstacles, and the velocity then.
    #[inline(never)]
    pub(super) fn finish(&self, from: Vec3, to: Vec3, velocity: Vec3) -> (Vec3, Vec3) {
        let (to, velocity) = if self.is_empty() {
            self.tuning.pen.confine(to, velocity)
        } else {
            let (to, velocity) = self.bounce([from, to], velocity);
            (self.free(to), velocity)
        };
        (to, self.tuning.levelled(velocity))
    }

    /// Follows a move from one impact to the next. Each leg is tried against all obstacles, so one that
    /// moves cannot carry the boid through another.
    fn bounce(&self, [mut at, mut to]: [Vec3; 2], mut velocity: Vec3) -> (Vec3, Vec3) {
        let (tuning, pen, mut seconds) = (self.tuning, &self.tuning.pen, self.dt);
        for _ in 0..BOUNCES {
            if pen.kind != Kind::Wrapping {
                (to, velocity) = pen.confine(to, velocity);
            }
            let (impact, border) = (self.first_impact([at, to], seconds), pen.border([at, to]));
            let impact = match (impact, border) {
                (None, None) => return (to, velocity),
                (Some(impact), None) => impact,
                (Some(impact), Some((share, _))) if impact.share <= share => impact,
                (_, Some((share, jump))) => {
                    let beyond = pen.clamped(at + (to - at) * share + jump);
                    if self.deepest(beyond).is_none() {
                        (at, to, seconds) = (beyond, to + jump, seconds * (1.0 - share));
                        continue;
                    }
                    Impact { share, normal: jump / jump.length(), velocity: Vec3::ZERO }
                }
            };
            at = pen.clamped(at + (to - at) * impact.share);
            seconds *= 1.0 - impact.share;
            let Impact { normal, velocity: carried, .. } = impact;
            let Some(away) = normal.times(tuning.freedom).try_normalize() else { break };
            let bounced = velocity - away * (2.0 * least((velocity - carried).dot(away), 0.0));
            velocity = bounced.try_normalize().map_or(velocity, |way| way * velocity.length());
            // It is pushed as much as it needs to part from the surface.
            let course = velocity - carried;
            let lack = most(1e-3 * course.length() - course.dot(normal), 0.0);
            to = at + (velocity + away * (lack / most(away.dot(normal), 0.1))) * seconds;
        }
        (pen.confine(at, velocity).0, velocity)
    }

    /// The nearest free point that a few pushes find. Those fail where an obstacle meets another or the bounds,
    /// and it then looks farther and farther all round. It crosses another obstacle only if it must.
    fn free(&self, start: Vec3) -> Vec3 {
        const PUSHES: usize = 4;
        let Some(Probe { distance: depth, .. }) = self.deepest(start) else { return start };
        let (pen, freedom) = (&self.tuning.pen, self.tuning.freedom);
        let within = |at| {
            if pen.kind == Kind::Wrapping { pen.clamped(at) } else { pen.confine(at, Vec3::ZERO).0 }
        };
        let pushed = |&at: &Vec3| {
            let Probe { distance, normal } = self.deepest(at)?;
            let way = normal.times(freedom);
            Some(within(at + way * (distance / most(way.squared(), 0.1))))
        };
        let ways = (0..27_u8)
            .map(|it| Vec3::of([it % 3, it / 3 % 3, it / 9].map(|it| f32::from(it) - 1.0)))
            .filter(|way| way.times(freedom) == *way)
            .filter_map(Vec3::try_normalize);
        let (nearest, farthest) = (most(depth, self.tuning.scale / 64.0), 1.5 * pen.diameter());
        let reaches = std::iter::successors(Some(nearest), |it| Some(it * 1.5));
        let around = reaches
            .take(40)
            .take_while(|&reach| reach <= farthest)
            .flat_map(|reach| ways.clone().map(move |way| within(start + way * reach)));
        let mut first = None;
        let clear = std::iter::successors(Some(start), pushed)
            .take(PUSHES + 1)
            .chain(around)
            .filter(|&at| self.deepest(at).is_none())
            .inspect(|&at| first = first.or(Some(at)))
            .find(|&at| !self.crosses([start, at]));
        clear.or(first).unwrap_or(start)
    }

    /// Whether a line runs into an obstacle that it does not start in.
    fn crosses(&self, [from, to]: [Vec3; 2]) -> bool {
        let mut crosses = false;
        self.near_line([from, to], |obstacle| {
            let margin = self.skin(obstacle, to) / 4.0;
            crosses |= obstacle.probe(from).distance > 0.0
                && obstacle.cast(from, to - from, margin, FOOTSTEPS).is_some();
        });
        crosses
    }
}
