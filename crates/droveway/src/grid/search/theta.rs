//! Theta* (Nash, Daniel, Koenig and Felner, 2007) over jump points instead of cells, much as Uras and
//! Koenig run it over subgoals ("Speeding-up Any-Angle Path-Planning on Grids", 2015).
//!
//! A jump point takes its parent's parent if it sees that. What comes out is the side on which to pass
//! each wall: the best by steps is often not the best by straight lines. Every jump of the exact search
//! is among those tried, at no greater cost, so the path is never the longer of the two.

use super::Turns;
use super::frontier::{Frontier, NONE};
use super::sweep::{ALL_QUADRANTS, Sweeper, sweep};
use crate::grid::cell::{Cell, STEPS, set_bits};
use crate::grid::moves::Metric;
use crate::grid::profile::Course;
use crate::grid::sight::{Margin, Spot, crossed_cells};
use crate::grid::space::Space;

/// A node, its cell and its cost.
type Origin = (u32, Cell, u64);

struct Theta<'a> {
    space: &'a Space,
    frontier: &'a mut Frontier,
    metric: Metric,
    margin: Margin,
    goal: Cell,
    /// The node that is being expanded, and its parent if it has one.
    from: Origin,
    before: Option<Origin>,
    /// The length of the shortest path found so far, and its last node before the goal.
    best: (u64, u32),
}

/// Refills `turns` with the steps along a short line between two different cells that connect.
pub(super) fn search(
    course: Course,
    frontier: &mut Frontier,
    [start, goal]: [Cell; 2],
    margin: Margin,
    turns: &mut Turns,
) {
    let (metric, size, space) =
        (course.profile.step_costs.metric(), course.grid.frame.size, course.space);
    frontier.begin(size, metric.euclidean(goal - start), 4 * metric.octile(size));
    let (from, best) = ((NONE, start, 0), (u64::MAX, NONE));
    let mut search = Theta { space, frontier, metric, margin, goal, from, before: None, best };
    if !space.cover.is_open(start) {
        for direction in set_bits(course.steps_from(start)) {
            search.push(NONE, start + STEPS[direction], metric.step(direction));
        }
    } else if !search.sees(start, goal) {
        search.push(NONE, start, 0);
    }
    while let Some((index, node, cost)) = search.frontier.pop(search.best.0) {
        if cost + metric.euclidean(goal - node.cell) < search.best.0 {
            (search.from, search.before) =
                ((index, node.cell, cost), search.frontier.parent(&node));
            sweep(&space.jumps, [node.cell, goal], ALL_QUADRANTS, &mut search);
        }
    }

    turns.clear();
    let mut later = goal;
    turns.extend([goal]);
    for cell in search.frontier.ancestry(search.best.1).chain([start]) {
        if space.cover.is_open(cell) && search.sees(cell, later) {
            turns.extend(crossed_cells(Spot::centre(later), Spot::centre(cell)).map(|it| it.0));
        } else {
            turns.extend([cell.bend_toward(later), cell]);
        }
        later = cell;
    }
    turns.reverse();
}

impl Theta<'_> {
    fn sees(&self, from: Cell, to: Cell) -> bool {
        self.space.is_clear(Spot::centre(from), Spot::centre(to), self.margin)
    }

    fn push(&mut self, parent: u32, cell: Cell, cost: u64) {
        let estimate = || (self.metric.euclidean(self.goal - cell), ALL_QUADRANTS);
        self.frontier.push(parent, cell, cost, estimate);
    }

    /// The shortest way on to a cell that the sweep has found, as its length and its last node, if that
    /// is below `known`.
    fn way_to(&self, to: Cell, known: u64) -> Option<(u64, u32)> {
        for (node, cell, cost) in self.before.into_iter().chain([self.from]) {
            let length = cost + self.metric.euclidean(to - cell);
            if length >= known {
                return None;
            } else if self.sees(cell, to) {
                return Some((length, node));
            }
        }
        let (node, cell, cost) = self.from;
        Some((cost + self.metric.octile(to - cell), node)).filter(|way| way.0 < known)
    }
}

impl Sweeper for Theta<'_> {
    #[inline]
    fn jump_point(&mut self, cell: Cell, _: u64, _: u64, _: u8) {
        /// Less than this is only rounding, and not worth expanding a node again for.
        const NOTHING: u64 = 64;
        let known = self.frontier.cost_at(cell).saturating_sub(NOTHING);
        if let Some((length, parent)) = self.way_to(cell, known) {
            self.push(parent, cell, length);
        }
    }

    fn goal(&mut self) {
        self.best = self.way_to(self.goal, self.best.0).unwrap_or(self.best);
    }
}
