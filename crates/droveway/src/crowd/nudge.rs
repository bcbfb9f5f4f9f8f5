//! What avoidance asks of an agent, and the limits that its move must keep within.

use super::gather::Met;
use super::turns::Standing;
use crate::geometry::{Vec2, least, most};

/// A half-plane: no more than `room` along the unit vector `way`.
#[derive(Clone, Copy)]
pub(super) struct Limit {
    pub(super) way: Vec2,
    pub(super) room: f32,
}

impl Default for Limit {
    fn default() -> Self {
        Self::NONE
    }
}

impl Limit {
    pub(super) const NONE: Self = Self { way: Vec2::ZERO, room: f32::INFINITY };

    /// The nearest vector that is within it.
    #[inline]
    pub(super) fn confine(self, vector: Vec2) -> Vec2 {
        vector - self.way * most(vector.dot(self.way) - self.room, 0.0)
    }

    /// Puts a limit in a list that is sorted by room, unless all there have less.
    #[inline]
    pub(super) fn keep_tightest(list: &mut [Self], mut limit: Self) {
        for kept in list {
            if limit.room < kept.room {
                std::mem::swap(kept, &mut limit);
            }
        }
    }
}

/// What avoidance asks of one agent.
#[derive(Clone, Copy, Default)]
pub(super) struct Nudge {
    /// Whether it has anything to say of the agent's move. If not, the agent walks as if alone.
    pub(super) disturbs: bool,
    pub(super) met: Met,
    /// That of the agent that it is for.
    pub(super) slot: u32,
    pub(super) wish: Vec2,
    /// The move that takes it out of those that it overlaps.
    pub(super) push: Vec2,
    pub(super) standing: Standing,
    /// What its move must keep within, whatever else happens, with the tightest first.
    pub(super) limits: [Limit; 6],
}

impl Nudge {
    #[inline]
    pub(super) fn toward(wish: Vec2) -> Self {
        Self { wish, ..Self::default() }
    }

    #[inline]
    fn limits(&self) -> impl Iterator<Item = &Limit> {
        self.limits.iter().take_while(|it| it.room != f32::INFINITY)
    }

    /// A move near to `step` that is within the limits. Those that it meets also stop the velocity.
    #[inline]
    pub(super) fn confine(&self, mut step: Vec2, velocity: &mut Vec2) -> Vec2 {
        for limit in self.limits().chain(self.limits()) {
            if step.dot(limit.way) > limit.room {
                step = limit.confine(step);
                *velocity = Limit { room: 0.0, ..*limit }.confine(*velocity);
            }
        }
        step * self.allowed_share(step)
    }

    #[inline]
    pub(super) fn allowed_share(&self, step: Vec2) -> f32 {
        // A move along a limit may seem to pass it by rounding.
        let slack = 1e-4 * (step.x.abs() + step.y.abs());
        let passed = self.limits().filter(|it| step.dot(it.way) > it.room + slack);
        passed.fold(1.0, |share, it| least(share, it.room / step.dot(it.way)))
    }
}
