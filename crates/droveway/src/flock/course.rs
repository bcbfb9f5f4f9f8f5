//! The obstacles of one step, and which of them lie near a boid's way.

use fearless_simd::prelude::*;

use super::collider::{Collider, Form};
use super::tree::Tree;
use super::tuning::Tuning;
use super::wide::{Lanes, Wide3};
use crate::geometry::{Bounds, Vec3, least, most};
use crate::slots::Slots;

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
/// for as long as boids look ahead. To a flat flock, one that does not cut its plane is nothing, nor is its floor.
pub(super) fn reach(obstacle: &Collider, tuning: &Tuning, dt: f32) -> Option<Bounds> {
    let Bounds { low, high } = obstacle.bounds();
    let [past, future] = [-dt, tuning.look_ahead].map(|time| obstacle.velocity * time);
    let (low, high) =
        (Vec3::of(low) + past.zip(future, least), Vec3::of(high) + past.zip(future, most));
    if let Some((axis, offset)) = tuning.slice {
        let above = offset + skin(tuning, offset.abs());
        let lies = obstacle.form == Form::Plane && tuning.is_across(obstacle.axes[1]);
        (!lies && (low.array()[axis]..high.array()[axis]).contains(&above)).then_some(())?;
    }
    let margin = |end: Vec3| {
        end.map(|it| {
            tuning.clearance + 4.0 * skin(tuning, if it.is_finite() { it.abs() } else { 0.0 })
        })
    };
    Some(Bounds { low: (low - margin(low)).array(), high: (high + margin(high)).array() })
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
    pub(super) fn near_lines<S: Simd>(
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
    pub(super) fn passing<S: Simd>(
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

    pub(super) fn near_line(&self, [a, b]: [Vec3; 2], mut visit: impl FnMut(&Collider)) {
        let line = Bounds::of([a.array(), b.array()]);
        let touches = |it: &Bounds| line.within(*it).corners().is_some().into();
        self.tree
            .search(touches, |slot, _| self.obstacles.at(slot).into_iter().for_each(&mut visit));
    }

    pub(super) fn skin(&self, obstacle: &Collider, at: Vec3) -> f32 {
        let sizes = at.zip(obstacle.position, |a, b| most(a.abs(), b.abs()));
        skin(self.tuning, most(most(sizes.x, sizes.y), sizes.z))
    }
}
