//! Theta* (Nash, Daniel, Koenig and Felner, 2007) over jump points instead of cells, much as Uras and
//! Koenig run it over subgoals ("Speeding-up Any-Angle Path-Planning on Grids", 2015).
//!
//! A jump point takes its parent's parent if it sees that. What comes out is the side on which to pass
//! each wall: the best by steps is often not the best by straight lines. It starts from the path of
//! steps, and keeps that unless it finds better.

use super::Turns;
use super::frontier::{Frontier, NONE};
use super::sweep::{ALL_QUADRANTS, Sweeper, sweep};
use crate::grid::cell::{Cell, STEPS, set_bits};
use crate::grid::moves::Metric;
use crate::grid::profile::Course;
use crate::grid::sight::{Margin, Spot, crossed_cells};
use crate::grid::space::Space;

/// In place of the last node, while nothing better than the given path has been found.
const KEPT: u32 = u32::MAX;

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

/// Replaces a shortest path between two different cells by the steps along a shorter line, if it finds one.
pub(super) fn search(
    course: Course,
    frontier: &mut Frontier,
    [start, goal]: [Cell; 2],
    margin: Margin,
    turns: &mut Turns,
) {
    let (metric, size, space) =
        (course.profile.step_costs.metric(), course.grid.frame.size, course.space);
    frontier.begin(size, metric.euclidean(goal - start), 2 * metric.octile(size));
    let (from, best) = ((NONE, start, 0), (turns.cost(metric), KEPT));
    let mut search = Theta { space, frontier, metric, margin, goal, from, before: None, best };
    if !space.cover.is_open(start) {
        for direction in set_bits(course.steps_from(start)) {
            search.push(NONE, start + STEPS[direction], metric.step(direction), ALL_QUADRANTS);
        }
    } else if search.sees(start, goal) {
        search.best = (0, NONE);
    } else {
        search.push(NONE, start, 0, ALL_QUADRANTS);
    }
    while let Some((index, node, cost)) = search.frontier.pop(search.best.0) {
        if cost + metric.euclidean(goal - node.cell) < search.best.0 {
            (search.from, search.before) =
                ((index, node.cell, cost), search.frontier.parent(&node));
            let quadrants = node.ways | round_corners(space, node.cell);
            sweep(&space.jumps, [node.cell, goal], quadrants, &mut search);
        }
    }

    if search.best.1 == KEPT {
        return;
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

/// The quadrants that lead round the corners of walls at a cell, from either side. Only the forced ones
/// would be twice as quick, but a line can be shorter where no steps are, and some paths end up 5% long.
fn round_corners(space: &Space, cell: Cell) -> u8 {
    let open = space.cover.open_neighbours(cell);
    let turned = |bits: u8, by: u32| (bits << by | bits >> (4 - by)) & ALL_QUADRANTS;
    let corners = open & turned(open & 0xf, 3) & !(open >> 4);
    turned(corners, 1) | turned(corners, 3)
}

impl Theta<'_> {
    fn sees(&self, from: Cell, to: Cell) -> bool {
        self.space.is_clear(Spot::centre(from), Spot::centre(to), self.margin)
    }

    fn push(&mut self, parent: u32, cell: Cell, cost: u64, quadrants: u8) {
        let estimate = || (self.metric.euclidean(self.goal - cell), quadrants);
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
    fn jump_point(&mut self, cell: Cell, _: u64, _: u64, quadrants: u8) {
        /// Less than this is only rounding, and not worth expanding a node again for.
        const NOTHING: u64 = 64;
        let useful = self.best.0.saturating_sub(self.metric.euclidean(self.goal - cell));
        let known = self.frontier.cost_at(cell).saturating_sub(NOTHING).min(useful);
        if let Some((length, parent)) = self.way_to(cell, known) {
            self.push(parent, cell, length, quadrants);
        }
    }

    fn goal(&mut self) {
        self.best = self.way_to(self.goal, self.best.0).unwrap_or(self.best);
    }
}
