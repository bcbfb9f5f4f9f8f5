//! A tight A* from cell to cell, for moves that cut corners: the jump tables do not hold for them.

use super::Turns;
use super::frontier::{Frontier, NONE};
use crate::grid::Grid;
use crate::grid::cell::{Cell, STEPS, set_bits};

/// Refills `turns` with a cheapest path between two different cells that connect.
pub(super) fn search(
    grid: &Grid,
    frontier: &mut Frontier,
    [start, goal]: [Cell; 2],
    turns: &mut Turns,
) {
    let metric = grid.step_costs.metric();
    let estimate = |cell: Cell| metric.octile(goal - cell);
    frontier.begin(grid.frame.size, estimate(start), 2 * metric.diagonal);
    // A node's `ways` is the direction of the step that reached it, as a bit.
    frontier.push(NONE, start, 0, || (estimate(start), 0));
    let mut best = (u64::MAX, NONE);
    while let Some((index, node, cost)) = frontier.pop(best.0) {
        if cost + estimate(node.cell) >= best.0 {
            continue;
        }
        if node.cell == goal {
            best = (cost, index);
            continue;
        }
        let legal = grid.moves.legal(grid.space.cover.open_neighbours(node.cell));
        // Straight on is pushed last and so tried first, which keeps paths from zigzagging.
        for direction in set_bits(legal & !node.ways).chain(set_bits(legal & node.ways)) {
            let next = node.cell + STEPS[direction];
            frontier.push(index, next, cost + metric.step(direction), || {
                (estimate(next), 1 << direction)
            });
        }
    }
    turns.trace(frontier.ancestry(best.1));
}
