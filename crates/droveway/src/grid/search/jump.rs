//! Jump point search (Harabor and Grastien, "Online Graph Pruning for Pathfinding on Grid Maps",
//! 2011), for 8-way moves that cut no corners.
//!
//! Among equally short paths it follows only those that step diagonally as early as they can. Such
//! a path changes its quadrant only at the corner of a wall: a jump point. A node is expanded by
//! sweeping the quadrants forced there, along the diagonal and from each of its cells straight on
//! both ways. The tables say which of those straight scans find a jump point, so no other is made.

use super::Turns;
use super::frontier::{Frontier, NONE};
use crate::grid::Grid;
use crate::grid::cell::{Cell, STEPS, set_bits};
use crate::grid::jumps::{END, Jumps};
use crate::grid::moves::{Metric, Moves};

const ALL_QUADRANTS: u8 = 0b1111;

struct JumpSearch<'a> {
    jumps: &'a Jumps,
    frontier: &'a mut Frontier,
    metric: Metric,
    goal: Cell,
    /// The cost of the cheapest path found so far, and its last node before the goal.
    best: (u64, u32),
}

/// A cell from which a node's scans go on, and the cost of getting there.
#[derive(Clone, Copy)]
struct Origin {
    node: u32,
    cell: Cell,
    cost: u64,
}

/// Refills `turns` with a cheapest path between two different cells that connect.
pub(super) fn search(
    grid: &Grid,
    frontier: &mut Frontier,
    [start, goal]: [Cell; 2],
    turns: &mut Turns,
) {
    let (metric, size) = (grid.step_costs.metric(), grid.frame.size);
    // A jump spans the grid at most, and raises f by at most twice its cost.
    frontier.begin(size, metric.octile(goal - start), 2 * metric.octile(size));
    let mut search =
        JumpSearch { jumps: &grid.space.jumps, frontier, metric, goal, best: (u64::MAX, NONE) };
    if grid.space.cover.is_open(start) {
        search.reach(NONE, start, 0, ALL_QUADRANTS);
    } else {
        // The tables know nothing of a blocked start, so each step out of it starts afresh.
        for direction in set_bits(Moves::Eight.legal(grid.space.cover.open_neighbours(start))) {
            search.reach(NONE, start + STEPS[direction], metric.step(direction), ALL_QUADRANTS);
        }
    }
    let last = search.run();
    turns.trace([goal].into_iter().chain(frontier.ancestry(last)).chain([start]));
}

impl JumpSearch<'_> {
    /// Returns the last node of a cheapest path.
    fn run(&mut self) -> u32 {
        while let Some((index, node, cost)) = self.frontier.pop(self.best.0) {
            if self.best.1 != NONE
                && cost + self.metric.octile(self.goal - node.cell) >= self.best.0
            {
                continue;
            }
            let origin = Origin { node: index, cell: node.cell, cost };
            for quadrant in set_bits(node.ways) {
                match quadrant {
                    0 => self.sweep::<0>(origin),
                    1 => self.sweep::<1>(origin),
                    2 => self.sweep::<2>(origin),
                    _ => self.sweep::<3>(origin),
                }
            }
        }
        self.best.1
    }

    /// Queues every jump point that a node sees in quadrant `Q`, and looks for the goal there.
    #[inline]
    fn sweep<const Q: usize>(&mut self, mut from: Origin) {
        let diagonal = STEPS[4 + Q];
        let mut position = self.jumps.position(4 + Q, from.cell);
        loop {
            let window = self.jumps.window(position);
            let offset = self.goal - from.cell;
            // The steps to the goal's row or column; negative if it is in another quadrant.
            let level = (offset.x * diagonal.x).min(offset.y * diagonal.y);
            if level as u32 <= window[END].trailing_zeros() {
                self.try_goal(from, from.cell + diagonal * level);
            }

            // The diagonal's cells up to and including its last, or all 64.
            let swept = window[END] ^ window[END].wrapping_sub(1);
            self.scan(from, diagonal, window[0] & swept, Q);
            self.scan(from, diagonal, window[1] & swept, (Q + 1) % 4);
            if window[END] != 0 {
                return;
            }
            from.cell = from.cell + diagonal * 64;
            from.cost += 64 * self.metric.diagonal;
            position += 64;
        }
    }

    /// Goes straight on to the next jump point from each of a diagonal's cells that has a bit.
    #[inline(always)]
    fn scan(&mut self, from: Origin, diagonal: Cell, cells: u64, direction: usize) {
        for steps in set_bits(cells) {
            let bend = from.cell + diagonal * steps as i32;
            let (run, forced) = self.jumps.next_jump_point(bend, direction);
            let jump = steps as u64 * self.metric.diagonal + u64::from(run) * self.metric.straight;
            self.reach(from.node, bend + STEPS[direction] * run as i32, from.cost + jump, forced);
        }
    }

    #[inline(always)]
    fn reach(&mut self, parent: u32, cell: Cell, cost: u64, quadrants: u8) {
        self.frontier
            .push(parent, cell, cost, || (self.metric.octile(self.goal - cell), quadrants));
    }

    /// Finishes a path by way of `bend`, in the goal's row or column, if nothing is in between.
    fn try_goal(&mut self, from: Origin, bend: Cell) {
        if self.jumps.is_clear(bend, self.goal) {
            let cost = from.cost + self.metric.octile(self.goal - from.cell);
            self.best = self.best.min((cost, from.node));
        }
    }
}
