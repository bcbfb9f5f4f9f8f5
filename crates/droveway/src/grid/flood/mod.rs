//! The search from cell to cell, for area costs, cut corners, many goals and flow fields.
//!
//! It is Dijkstra's algorithm (1959) from any number of sources, or A* if it has a [`Guide`]. A step
//! costs the same both ways, so a flood from the goals gives the ways to them. Within a bucket of the
//! queue the order is not exact. The flood stays exact because a cell that is reached more cheaply is
//! expanded again, and because it ends only between buckets.

mod expand;
mod onward;
mod queue;
mod reached;

use self::expand::{BATCH, Expander, LONGEST_RAY};
pub(super) use self::queue::Queue;
pub(super) use self::reached::Reached;
use super::cell::{Cell, STEPS, set_bits};
use super::profile::{Course, Weights};

/// What steers a flood, and ends it.
pub(super) trait Guide {
    /// Whether the flood may go on later, past the limit.
    const RESUMES: bool;

    /// No more than the cost from a cell to where the flood is going.
    fn estimate(&self, cell: Cell) -> u64;

    /// Whether the estimates are near the true costs. Narrow buckets then pay, and otherwise full batches.
    fn is_sharp(&self) -> bool {
        false
    }

    /// The flood ends once no cell is left whose cost and estimate add up to less.
    fn limit(&self, reached: &Reached) -> u64;
}

/// Floods evenly, until all costs below this one are final.
pub(super) struct Until(pub(super) u64);

impl Guide for Until {
    const RESUMES: bool = true;

    #[inline(always)]
    fn estimate(&self, _: Cell) -> u64 {
        0
    }

    fn limit(&self, _: &Reached) -> u64 {
        self.0
    }
}

pub(super) struct Flood<'a> {
    pub(super) course: Course<'a>,
    pub(super) weights: &'a Weights,
    pub(super) reached: &'a mut Reached,
    pub(super) queue: &'a mut Queue,
}

impl Flood<'_> {
    /// Starts afresh from some open cells, each with a cost.
    pub(super) fn begin(
        &mut self,
        sources: impl Iterator<Item = (Cell, u64)> + Clone,
        guide: &impl Guide,
    ) {
        let (size, allowed) = (self.course.grid.frame.size, self.course.profile.allowed);
        let straight = self.weights.least.straight;
        let key = |(cell, cost)| cost + guide.estimate(cell);
        let dearest = set_bits(allowed).map(|area| 2 * self.weights.halves[area][0]).max();
        let width = if guide.is_sharp() { straight / 2 } else { 2 * straight };
        self.reached.begin(size, self.weights.bound);
        self.queue.begin(
            sources.clone().map(key).min().unwrap_or(0),
            width,
            u64::from(LONGEST_RAY + 1) * dearest.unwrap_or(0),
        );
        for (cell, cost) in sources {
            if let Some(entry) = self.reached.add_source(cell, cost) {
                self.queue.push([(self.queue.bucket(key((cell, cost))), entry)].into_iter());
            }
        }
    }

    /// Goes on up to the guide's limit. Returns the number of cells expanded, and the key below which
    /// none waits.
    pub(super) fn run<G: Guide>(&mut self, guide: &G) -> (u64, u64) {
        if self.course.profile.uniform {
            self.run_as::<false, G>(guide)
        } else {
            self.run_as::<true, G>(guide)
        }
    }

    fn run_as<const WEIGHTED: bool, G: Guide>(&mut self, guide: &G) -> (u64, u64) {
        let (expander, zero) =
            (Expander::<WEIGHTED>::new(self.course, self.weights), self.reached.zero);
        let (mut lists, mut expanded) = (self.queue.lists.take().unwrap_or_default(), 0);
        loop {
            let (least, limit) =
                (self.queue.advance().unwrap_or(u64::MAX), guide.limit(self.reached));
            if least >= limit {
                self.queue.lists = Some(lists);
                return (expanded, least);
            }
            let words = &mut self.reached.words[..];
            expanded += self.queue.take(BATCH, |entries| lists.keep_fresh(entries, words));
            expander.step(&mut lists, words);
            expander.cast_rays(&mut lists, words);
            expander.queue_ends(
                &mut lists,
                self.queue,
                #[inline(always)]
                |cell, merit| zero - merit + guide.estimate(cell),
                if G::RESUMES { u64::MAX } else { limit },
            );
        }
    }
}

/// The open cells through which a cell is left, each with the cost of getting there.
#[derive(Clone, Copy, Default)]
pub(super) struct Exits([(Cell, u64); 8], usize);

impl std::ops::Deref for Exits {
    type Target = [(Cell, u64)];
    fn deref(&self) -> &Self::Target {
        &self.0[..self.1]
    }
}

impl Course<'_> {
    /// For a cell of the grid. An open one is its own only exit.
    pub(super) fn exits(&self, cell: Cell, weights: &Weights) -> Exits {
        if self.space.cover.is_open(cell) {
            return Exits([(cell, 0); 8], 1);
        }
        let mut exits = Exits::default();
        for direction in set_bits(self.steps_from(cell)) {
            let next = cell + STEPS[direction];
            exits.0[exits.1] = (next, weights.step(self.areas_of_step(cell, next), direction));
            exits.1 += 1;
        }
        exits
    }
}
