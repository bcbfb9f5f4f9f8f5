//! The floods that agents with one goal share.
//!
//! Each runs only as far as the agents that have asked so far, and is resumed for the next. A cell's way
//! is final once the flood has passed it, so a route does not depend on who asked before.

use super::Grid;
use super::cell::Cell;
use super::flood::{Flood, Queue, Reached, Until};
use super::profile::{Course, Profile, Weights};
use super::search::Turns;
use crate::hash::StateHash;
use crate::path::MOST_SHARED_GOALS;

#[derive(Default)]
struct Shared {
    /// A hash of the grid, the profile and the goals.
    key: Option<u64>,
    reached: Reached,
    queue: Queue,
    /// All costs below this are final.
    settled: u64,
}

/// The latest is first.
#[derive(Default)]
pub(super) struct SharedFloods(Vec<Shared>);

impl SharedFloods {
    /// Refills `turns` with a cheapest path to one of the goals, which all connect to the start.
    pub(super) fn route(&mut self, course: Course, start: Cell, goals: &[Cell], turns: &mut Turns) {
        if goals.contains(&start) {
            return turns.follow([start]);
        }
        let mut hash = StateHash::default();
        hash.word(course.grid.rules_and_cells_stamp());
        course.profile.hash(&mut hash);
        goals.iter().for_each(|goal| goal.hash(&mut hash));
        let key = Some(hash.finish());
        if self.0.len() < MOST_SHARED_GOALS && self.0.iter().all(|it| it.key != key) {
            self.0.push(Shared::default());
        }
        let index = self.0.iter().position(|it| it.key == key).unwrap_or(self.0.len() - 1);
        self.0[..=index].rotate_right(1);

        let Shared { key: known, reached, queue, settled } = &mut self.0[0];
        let weights = &Weights::new(course.grid, course.profile);
        let mut flood = Flood { course, weights, reached, queue };
        if std::mem::replace(known, key) != key {
            flood.begin(goals.iter().map(|&goal| (goal, 0)), &Until(0));
            *settled = 0;
        }
        let exits = course.exits(start, weights);
        loop {
            match flood.reached.best_of(&exits) {
                Some((cost, exit)) if cost < *settled => {
                    return turns.follow([start].into_iter().chain(flood.reached.trail(exit)));
                }
                _ => (_, *settled) = flood.run(&Until(*settled + weights.least.straight)),
            }
        }
    }
}

impl Grid {
    /// About what a flood of the whole grid takes, if so many single searches would take longer.
    pub(super) fn flood_work(&self, profile: &Profile, sharers: u32) -> Option<u64> {
        const CELLS_A_NODE: u64 = 3;
        let searches = match self.prepared_bytes() {
            _ if profile.allows_jumps() => 128,
            Some(_) => 16,
            None => 4,
        };
        (sharers >= searches).then(|| self.frame.all().count() as u64 / CELLS_A_NODE)
    }
}
