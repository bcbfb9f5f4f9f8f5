//! A query on a grid: what the labels settle at once, and which search finds the rest.

mod astar;
mod cheapest;
mod comb;
mod frontier;
mod jump;
mod sweep;
mod theta;
mod turns;

pub(super) use self::astar::AStar;
use self::frontier::Frontier;
pub(crate) use self::turns::Turns;
use super::Moves;
use super::cell::Cell;
use super::flood::{Queue, Reached};
use super::profile::Course;
use super::sight::Margin;
use super::space::Space;
use crate::path::{Heuristic, Outcome, Reason};

/// The memory of a grid's searches.
#[derive(Default)]
pub(super) struct Searches {
    frontier: Frontier,
    reached: Reached,
    pub(super) queue: Queue,
    pub(super) astar: AStar,
    /// The cells at which the path may end.
    pub(super) ends: Vec<Cell>,
    nearest: Vec<Cell>,
    /// The nodes that jump searches have queued and floods have expanded, since this was last set to 0.
    pub(super) work: u64,
}

/// Which search to run.
#[derive(Clone, Copy)]
pub(super) enum Method {
    Fastest,
    AStar(Heuristic),
    /// One whose path will be short once it is pulled taut.
    AnyAngle(Margin),
}

impl Searches {
    /// Finds out whether a start reaches some goals, which may all lie outside the grid. Unless the outcome
    /// is unreachable, `ends` then holds those that it reaches, or else the cells that come nearest.
    #[inline]
    pub(super) fn settle(
        &mut self,
        course: Course,
        start: Cell,
        goals: impl Iterator<Item = Cell> + Clone,
        partial: bool,
    ) -> Outcome {
        let (all, cover, labels) =
            (course.grid.frame.all(), &course.space.cover, &course.space.labels);
        self.astar.forget();
        self.ends.clear();
        if !all.contains(start) {
            return Outcome::Unreachable(Reason::StartOutside);
        }
        // A blocked start, such as the unit's own cell, is left through the cells beside it.
        let anchors = if cover.is_open(start) { [start; 4] } else { start.beside() };
        let joins = |label| anchors.iter().any(|&at| labels.of(at) == Some(label));
        self.ends
            .extend(goals.clone().filter(|&it| it == start || labels.of(it).is_some_and(joins)));
        if !self.ends.is_empty() {
            return Outcome::Complete;
        } else if cover.is_buried(start) {
            return Outcome::Unreachable(Reason::StartBlocked);
        }
        let reason = if goals.clone().any(|goal| labels.of(goal).is_some()) {
            Reason::Disconnected
        } else if goals.clone().any(|goal| all.contains(goal)) {
            Reason::GoalBlocked
        } else {
            Reason::GoalOutside
        };
        if !partial {
            return Outcome::Unreachable(reason);
        }
        let mut least = u64::MAX;
        for goal in goals {
            labels.nearest_connected(anchors, goal, &mut self.nearest);
            let distance = self.nearest[0].distance_squared(goal);
            if distance < least {
                least = distance;
                self.ends.clear();
            }
            self.ends.extend(self.nearest.iter().filter(|_| distance == least));
        }
        Outcome::Partial(reason)
    }

    /// Refills `ends` with the goals that are open, and if asked with the open cells nearest to the others.
    pub(super) fn settle_goals(
        &mut self,
        space: &Space,
        goals: impl Iterator<Item = Cell>,
        partial: bool,
    ) {
        self.ends.clear();
        for goal in goals {
            if space.labels.of(goal).is_some() {
                self.ends.push(goal);
            } else if partial {
                space.labels.nearest_open(goal, &mut self.nearest);
                self.ends.extend(&self.nearest);
            }
        }
    }

    /// Refills `turns` with a cheapest path to any of the `ends`.
    pub(super) fn run(&mut self, course: Course, start: Cell, method: Method, turns: &mut Turns) {
        /// Up to so many goals, a jump search to each is quicker than one flood from all.
        const FEW: usize = 8;
        let jumps = course.profile.allows_jumps();
        let end = match self.ends[..] {
            _ if self.ends.contains(&start) => return turns.trace([start]),
            [end] => end,
            _ if jumps && self.ends.len() <= FEW => self.cheapest_end(course, start, turns),
            _ => {
                self.flood(course, start, turns);
                match (method, turns.as_slice()) {
                    (Method::AStar(_), &[.., end]) => end,
                    (Method::AnyAngle(_), &[.., end]) if jumps => end,
                    _ => return,
                }
            }
        };
        self.ends.clear();
        self.ends.push(end);
        match method {
            Method::AStar(heuristic) => self.astar.search(course, [start, end], heuristic, turns),
            _ if !jumps => self.flood(course, start, turns),
            Method::Fastest => self.jump(course, [start, end], turns),
            Method::AnyAngle(margin) => {
                self.jump(course, [start, end], turns);
                theta::search(course, &mut self.frontier, [start, end], margin, turns);
                self.work += self.frontier.queued();
            }
        }
    }

    fn cheapest_end(&mut self, course: Course, start: Cell, turns: &mut Turns) -> Cell {
        let metric = course.profile.step_costs.metric();
        let at_least = |end: Cell| metric.octile(end - start);
        self.ends.sort_unstable_by_key(|&end| (at_least(end), end));
        let (mut cheapest, mut cost) = (start, u64::MAX);
        for index in 0..self.ends.len() {
            let end = self.ends[index];
            if at_least(end) >= cost {
                break;
            }
            self.jump(course, [start, end], turns);
            let found = turns.cost(metric);
            if found < cost {
                (cheapest, cost) = (end, found);
            }
        }
        cheapest
    }

    fn jump(&mut self, course: Course, ends: [Cell; 2], turns: &mut Turns) {
        if course.profile.moves == Moves::Four {
            comb::search(course, &mut self.frontier, ends, turns);
        } else {
            jump::search(course, &mut self.frontier, ends, turns);
        }
        self.work += self.frontier.queued();
    }

    fn flood(&mut self, course: Course, start: Cell, turns: &mut Turns) {
        let memory = (&mut self.reached, &mut self.queue);
        self.work += cheapest::search(course, memory, start, &self.ends, turns);
    }
}
