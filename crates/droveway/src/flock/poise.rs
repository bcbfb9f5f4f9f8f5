//! Which way a boid's back points. That is state: worked out from the heading alone, it would flip as the
//! boid passes through straight up.

use fearless_simd::prelude::*;

use super::steer::Motion;
use super::tuning::Tuning;
use super::wide::{Lanes, Wide, Wide3};
use crate::geometry::{Vec3, least};

/// The share of the way to its wanted bank that a boid rolls in a second.
const ROLL_RATE: f32 = 5.0;
/// The tangent of the steepest bank: 60°.
const STEEPEST: f32 = 1.732;

impl Tuning {
    /// The up vector of a boid that has this velocity and no past.
    pub(super) fn upright(&self, velocity: Vec3) -> Vec3 {
        let heading = velocity / velocity.length();
        let up = Some(self.sky.across(heading))
            .filter(|it| it.squared() > 1e-6)
            .unwrap_or(Vec3::Z.across(heading));
        up / up.length()
    }

    /// Carries an up vector along with the turn to a new velocity, by the least rotation. It then rolls
    /// toward the sky, and leans into the turn.
    #[inline(always)]
    pub(super) fn poise<S: Simd>(
        &self,
        simd: S,
        up: Wide3<S>,
        before: &Motion<S>,
        velocity: Wide3<S>,
        dt: f32,
    ) -> Wide3<S> {
        let (heading, one) = (Motion::new(simd, velocity).heading, simd.all(1.0));
        let share = up.dot(heading) / simd.most(before.heading.dot(heading) + 1.0, simd.all(1e-3));
        let up = up - (before.heading + heading) * share;
        let side = up.cross(heading);

        let lean = (velocity - before.velocity).across(heading).across(simd.all3(self.sky));
        let wanted =
            simd.all3(self.sky) + simd.at_most(lean * simd.all(self.banking / dt), STEEPEST);
        let (over, aside) = (wanted.dot(up), wanted.dot(side));
        // On its back it rolls at full rate, even if it is so exactly.
        let roll = over.simd_lt(0.0).select((aside.abs() - over).copysign(aside), aside);
        let roll = simd.least(simd.most(roll, -one), one) * least(ROLL_RATE * dt, 0.5);
        let up = (up + side * roll).across(heading);
        let lost = up.squared().simd_lt(1e-4);
        let up = simd.unit_or(up, 0.0, up);
        if lost.any_true() { simd.pick(lost, simd.beside(heading, self.sky), up) } else { up }
    }
}

/// The quaternion that turns +Z along a velocity and +Y to an up vector, with no negative `w`.
#[inline(always)]
pub(super) fn rotation<S: Simd>(simd: S, velocity: Wide3<S>, up: Wide3<S>) -> [Wide<S>; 4] {
    let (y, z, one) = (up, Motion::new(simd, velocity).heading, simd.all(1.0));
    let x = y.cross(z);
    // Each row is the quaternion times one of its parts, and a large part keeps it exact (Shepperd, 1978).
    let rows = [
        [one + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y],
        [x.y + y.x, one - x.x + y.y - z.z, y.z + z.y, z.x - x.z],
        [z.x + x.z, y.z + z.y, one - x.x - y.y + z.z, x.y - y.x],
        [y.z - z.y, z.x - x.z, x.y - y.x, one + x.x + y.y + z.z],
    ];
    let mut row = rows[0];
    for (index, part) in row.iter_mut().enumerate() {
        let backward = x.x.simd_gt(y.y).select(rows[0][index], rows[1][index]);
        let forward = x.x.simd_lt(-y.y).select(rows[2][index], rows[3][index]);
        *part = z.z.simd_lt(0.0).select(backward, forward);
    }
    let [x, y, z, w] = row;
    let scale = one / (x * x + y * y + z * z + w * w).sqrt().copysign(w);
    [x * scale, y * scale, z * scale, w * scale]
}
