//! Agents as avoidance sees them, whatever they walk on: discs, sorted by place.

use super::RUN;
use super::avoid::{self, reach};
use super::gather::{Gatherings, Met};
use super::turns::Standing;
use crate::geometry::{Vec2, least, most};
use crate::neighbours::Neighbours;
use crate::threads;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Role {
    /// It is on its way, and steers round others.
    Walker,
    /// It has nowhere to go, and makes way.
    Idle,
    /// The player steers it. It can be pushed.
    Driven,
    /// Nothing moves it: an obstacle, or an agent that is paused or on a link.
    #[default]
    Fixed,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Disc {
    pub(super) at: Vec2,
    /// Those of its feet and its head.
    pub(super) heights: [f32; 2],
    pub(super) radius: f32,
    pub(super) velocity: Vec2,
    /// A bit for its own layer, and one for each that it avoids.
    pub(super) layer: u32,
    pub(super) avoided: u32,
    pub(super) role: Role,
    pub(super) priority: u8,
    /// What it is to one with the same goal.
    pub(super) shows: Met,
    /// Equal for agents with one goal, or 0.
    pub(super) meeting: u64,
    /// Where the one that it follows stands. It walks up to that one, and not round or through it.
    pub(super) prey: Option<Vec2>,
    /// The velocity that it would take if it were alone.
    pub(super) wish: Vec2,
    pub(super) speed: f32,
    /// How far it means to go that way.
    pub(super) horizon: f32,
    /// For how long it has been held up.
    pub(super) delay: f32,
    pub(super) standing: Standing,
    /// The nearest, if it is among others.
    pub(super) walls: [Limit; 2],
    pub(super) slot: u32,
}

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

/// Discs, and the index that finds them.
#[derive(Default)]
pub(super) struct Sorted {
    pub(super) index: Neighbours,
    /// In the index's order.
    pub(super) discs: Vec<Disc>,
    pub(super) widest: f32,
    /// The least number of any.
    pub(super) first_priority: u8,
    points: Vec<(u32, Vec2)>,
}

impl Sorted {
    /// `runs` are numbered as if each had `RUN` discs, unless there is only one.
    fn fill(&mut self, runs: &[Vec<Disc>], cell_size: impl Fn(&Self, f32) -> f32) {
        let mut reaches = 0.0;
        (self.widest, self.first_priority) = (0.0, u8::MAX);
        self.points.clear();
        for (first, run) in (0..).step_by(RUN).zip(runs) {
            for (number, disc) in (first..).zip(run) {
                self.points.push((number, disc.at));
                self.widest = most(self.widest, disc.radius);
                self.first_priority = self.first_priority.min(disc.priority);
                reaches += f64::from(reach(disc));
            }
        }
        let mean = (reaches / self.points.len().max(1) as f64) as f32;
        self.index.fill(&self.points, cell_size(self, mean));
        let length = if runs.len() == 1 { usize::MAX } else { RUN };
        self.discs.clear();
        self.discs.extend(
            self.index.order.iter().map(|&it| runs[it as usize / length][it as usize % length]),
        );
    }
}

/// The memory of avoidance.
#[derive(Default)]
pub(super) struct Throng {
    /// The discs of each run of slots.
    runs: Vec<Vec<Disc>>,
    agents: Sorted,
    unsorted_obstacles: [Vec<Disc>; 1],
    obstacles: Sorted,
    /// In the order of the sorted discs.
    nudges: Vec<Option<Nudge>>,
    /// For each slot, its place in that order.
    places: Vec<u32>,
    units: Vec<()>,
    pub(super) gatherings: Gatherings,
}

impl Throng {
    pub(super) fn runs_for(&mut self, slots: usize) -> &mut [Vec<Disc>] {
        self.places.clear();
        self.places.resize(slots, u32::MAX);
        self.gatherings.make_room(slots);
        self.runs.resize_with(slots.div_ceil(RUN), Vec::new);
        &mut self.runs
    }

    pub(super) fn set_obstacles(&mut self, discs: impl Iterator<Item = Disc>) {
        self.unsorted_obstacles[0].clear();
        self.unsorted_obstacles[0].extend(discs);
    }

    /// The third stage of a step. Each agent reads only what the others showed, so any thread may serve it.
    pub(super) fn avoid(&mut self, dt: f32, clock: f64) {
        let Self { runs, agents, unsorted_obstacles, obstacles, nudges, places, units, .. } = self;
        agents.fill(runs, |it, reach| reach + it.widest);
        obstacles.fill(unsorted_obstacles, |it, _| 4.0 * (it.widest + agents.widest));
        for (place, disc) in (0..).zip(&agents.discs) {
            places[disc.slot as usize] = place;
        }
        nudges.resize(agents.discs.len(), None);
        units.resize(nudges.len().div_ceil(RUN), ());
        let scene = avoid::Scene { agents, obstacles, dt, clock };
        threads::each_run(nudges, RUN, units, |first, nudges, ()| {
            (first..).zip(nudges).for_each(|(place, nudge)| scene.avoid(place, nudge));
        });
    }

    #[inline]
    pub(super) fn nudge(&self, slot: usize) -> Option<&Nudge> {
        self.nudges.get(self.places[slot] as usize)?.as_ref()
    }
}
