//! A query on a grid: what the labels settle at once, and which search finds the rest.

mod astar;
mod comb;
mod frontier;
mod jump;
mod step;
mod turns;

pub(super) use self::astar::AStar;
use self::frontier::Frontier;
pub(crate) use self::turns::Turns;
use super::cell::Cell;
use super::{Grid, Moves};
use crate::path::{Outcome, PathOptions, Reason, Search};

/// The memory of a grid's searches.
#[derive(Default)]
pub(crate) struct Scratch {
    frontier: Frontier,
    pub(super) astar: AStar,
    /// The cells that are equally near to a goal that cannot be reached.
    pub(super) nearest: Vec<Cell>,
    /// The nodes that the tuned searches have queued, since this was last set to 0.
    pub(super) work: u64,
}

impl Grid {
    /// Finds the path between two cells, which may lie outside the grid. `turns` is left empty if
    /// the outcome is unreachable.
    pub(super) fn find_turns(
        &self,
        scratch: &mut Scratch,
        [start, goal]: [Cell; 2],
        options: &PathOptions,
        turns: &mut Turns,
    ) -> Outcome {
        scratch.astar.forget();
        turns.clear();
        if !self.frame.all().contains(start) {
            return Outcome::Unreachable(Reason::StartOutside);
        }
        // A blocked start, such as the unit's own cell, is left through the cells beside it.
        let anchors = if self.space.cover.is_open(start) { [start; 4] } else { start.beside() };
        let goal_label = self.space.labels.of(goal);
        let joined = goal_label.is_some()
            && anchors.iter().any(|&at| self.space.labels.of(at) == goal_label);
        if joined || start == goal {
            self.run(scratch, [start, goal], options, turns);
            return Outcome::Complete;
        }
        if self.space.cover.is_buried(start) {
            return Outcome::Unreachable(Reason::StartBlocked);
        }
        let reason = match goal_label {
            Some(_) => Reason::Disconnected,
            None if self.frame.all().contains(goal) => Reason::GoalBlocked,
            None => Reason::GoalOutside,
        };
        if !options.partial {
            return Outcome::Unreachable(reason);
        }
        self.space.labels.nearest_connected(anchors, goal, &mut scratch.nearest);
        let end = self.cheapest_of_nearest(scratch, start, turns);
        self.run(scratch, [start, end], options, turns);
        Outcome::Partial(reason)
    }

    /// Which of `scratch.nearest`, all reachable, is the cheapest to reach.
    fn cheapest_of_nearest(&self, scratch: &mut Scratch, start: Cell, turns: &mut Turns) -> Cell {
        let metric = self.step_costs.metric();
        let at_least = |end: Cell| metric.octile(end - start);
        scratch.nearest.sort_unstable_by_key(|&end| (at_least(end), end));
        let (mut cheapest, mut cost) = (scratch.nearest[0], u64::MAX);
        if scratch.nearest.len() == 1 {
            return cheapest;
        }
        for index in 0..scratch.nearest.len() {
            let end = scratch.nearest[index];
            if at_least(end) >= cost {
                break;
            }
            self.run(scratch, [start, end], &PathOptions::default(), turns);
            let found = turns.legs().map(|leg| metric.octile(leg)).sum();
            if found < cost {
                (cheapest, cost) = (end, found);
            }
        }
        cheapest
    }

    /// Refills `turns` with a cheapest path between two cells that are known to connect.
    fn run(
        &self,
        scratch: &mut Scratch,
        ends: [Cell; 2],
        options: &PathOptions,
        turns: &mut Turns,
    ) {
        let Scratch { frontier, astar, work, .. } = scratch;
        match (options.search, self.moves) {
            _ if ends[0] == ends[1] => return turns.trace([ends[0]]),
            (Search::AStar, _) => return astar.search(self, ends, options.heuristic, turns),
            (Search::Fastest, Moves::Eight) => jump::search(self, frontier, ends, turns),
            (Search::Fastest, Moves::Four) => comb::search(self, frontier, ends, turns),
            (Search::Fastest, Moves::EightCuttingCorners) => {
                step::search(self, frontier, ends, turns)
            }
        }
        *work += frontier.queued();
    }
}
