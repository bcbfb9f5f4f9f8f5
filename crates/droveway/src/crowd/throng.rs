//! The memory of avoidance: all discs, sorted by place so that neighbours are near in memory too.

use std::num::NonZeroU32;

use super::RUN;
use super::avoid::{Scene, reach};
use super::disc::{Detail, Disc, Party};
use super::nudge::Nudge;
use crate::geometry::{Vec2, most};
use crate::neighbours::Neighbours;
use crate::prefetch::prefetch_bytes;
use crate::threads;

/// What the agents of one run of slots show.
#[derive(Default)]
pub(super) struct Shown {
    pub(super) discs: Vec<Disc>,
    pub(super) details: Vec<Detail>,
}

/// Discs, and the index that finds them.
#[derive(Default)]
pub(super) struct Sorted {
    pub(super) index: Neighbours,
    /// In the index's order.
    pub(super) discs: Vec<Disc>,
    details: Vec<Detail>,
    pub(super) widest: f32,
    /// The least number of any.
    pub(super) first_priority: u8,
    points: Vec<(u32, Vec2)>,
}

impl Sorted {
    /// No run but the last has over `RUN` discs. The cells are as large as the mean look around.
    fn fill(&mut self, runs: &[Shown]) {
        let (mut reaches, count) = (0.0, runs.iter().map(|it| it.discs.len()).sum());
        (self.widest, self.first_priority) = (0.0, u8::MAX);
        self.points.clear();
        self.points.reserve_exact(count);
        for (first, run) in (0..).step_by(RUN).zip(runs) {
            for (number, disc) in (first..).zip(&run.discs) {
                self.points.push((number, disc.at));
                self.widest = most(self.widest, disc.radius);
                self.first_priority = self.first_priority.min(disc.priority);
                reaches += f64::from(reach(disc));
            }
        }
        self.index.fill(&self.points, (reaches / count.max(1) as f64) as f32 + self.widest);
        let disc = |&number: &u32| {
            let run = (number as usize / RUN).min(runs.len() - 1);
            runs[run].discs[number as usize - run * RUN]
        };
        self.discs.clear();
        self.discs.extend(self.index.order.iter().map(disc));
        self.details.clear();
        self.details.reserve_exact(count);
        for disc in &mut self.discs {
            if let Some(number) = &mut disc.detail {
                let detail = runs[disc.slot as usize / RUN].details[number.get() as usize - 1];
                *number = NonZeroU32::MIN.saturating_add(self.details.len() as u32);
                self.details.push(detail);
            }
        }
    }

    #[inline]
    pub(super) fn party<'a>(&'a self, disc: &'a Disc) -> Party<'a> {
        let detail = |number: NonZeroU32| &self.details[number.get() as usize - 1];
        Party { disc, detail: disc.detail.map_or(&Detail::NONE, detail) }
    }
}

#[derive(Default)]
pub(super) struct Throng {
    runs: Vec<Shown>,
    agents: Sorted,
    unsorted_obstacles: [Shown; 1],
    obstacles: Sorted,
    /// For each run of the sorted discs, the nudges of those that get one.
    nudges: Vec<Vec<Nudge>>,
    /// For each slot, the number of its nudge as if those runs were full.
    numbers: Vec<u32>,
}

impl Throng {
    /// Makes room for all that so many slots can need, so that a jam later on allocates nothing.
    pub(super) fn runs_for(&mut self, slots: usize) -> &mut [Shown] {
        let length = slots.min(RUN);
        self.numbers.clear();
        self.numbers.resize(slots, u32::MAX);
        self.runs.resize_with(slots.div_ceil(RUN), Shown::default);
        self.nudges.resize_with(slots.div_ceil(RUN), Vec::new);
        for (Shown { discs, details }, nudges) in self.runs.iter_mut().zip(&mut self.nudges) {
            discs.clear();
            details.clear();
            nudges.clear();
            discs.reserve(length);
            details.reserve(length);
            nudges.reserve(length);
        }
        &mut self.runs
    }

    pub(super) fn set_obstacles(&mut self, discs: impl Iterator<Item = Disc>) {
        self.unsorted_obstacles[0].discs.clear();
        self.unsorted_obstacles[0].discs.extend(discs);
    }

    /// The third stage of a step. Each agent reads only what the others showed, so any thread may serve it.
    pub(super) fn avoid(&mut self, dt: f32, clock: f64) {
        let Self { runs, agents, unsorted_obstacles, obstacles, nudges, numbers } = self;
        agents.fill(runs);
        obstacles.fill(unsorted_obstacles);
        let scene = Scene { agents, obstacles, dt, clock };
        threads::each(nudges, |run, nudges| {
            let discs = scene.agents.discs.chunks(RUN).nth(run).unwrap_or_default();
            discs.iter().for_each(|disc| scene.avoid(disc, nudges));
        });
        for (first, run) in (0..).step_by(RUN).zip(&*nudges) {
            (first..).zip(run).for_each(|(number, nudge)| numbers[nudge.slot as usize] = number);
        }
    }

    /// What the agents last showed.
    pub(super) fn parties(&self) -> impl ExactSizeIterator<Item = Party<'_>> + Clone {
        self.agents.discs.iter().map(|disc| self.agents.party(disc))
    }

    #[inline]
    pub(super) fn nudge(&self, slot: usize) -> Option<&Nudge> {
        let number = self.numbers[slot] as usize;
        self.nudges.get(number / RUN).map(|run| &run[number % RUN])
    }

    #[inline]
    pub(super) fn prefetch_nudge(&self, slot: usize) {
        let number = self.numbers[slot] as usize;
        if let Some(run) = self.nudges.get(number / RUN) {
            prefetch_bytes(run, number % RUN, size_of::<Nudge>() - 1);
        }
    }
}
