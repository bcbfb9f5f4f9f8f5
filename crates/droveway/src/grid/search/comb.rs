//! Jump point search for 4-way moves (Baum, "Jump Point Search Pathfinding in 4-connected Grids",
//! 2025), on the same tables as the 8-way search.
//!
//! Among equally short paths it follows only those that step along a row as early as they can. Such
//! a path leaves a column only at the corner of a wall, which is a jump point under both rules. A
//! node is expanded as a comb: along its row, and from each cell there up and down.

use super::Turns;
use super::frontier::{Frontier, NONE};
use crate::grid::cell::{Cell, STEPS, set_bits};
use crate::grid::profile::Course;

// A node's ways have a bit for each straight direction.
const RIGHT: usize = 0;
const DOWN: usize = 1;
const LEFT: usize = 2;
const UP: usize = 3;
const ALL_WAYS: u8 = 0b1111;

/// Refills `turns` with a shortest path between two different cells that connect.
pub(super) fn search(
    course: Course,
    frontier: &mut Frontier,
    [start, goal]: [Cell; 2],
    turns: &mut Turns,
) {
    let (metric, size, jumps) =
        (course.profile.step_costs.metric(), course.grid.frame.size, &course.space.jumps);
    let estimate = |cell: Cell| metric.manhattan(goal - cell);
    frontier.begin(size, estimate(start), 2 * metric.manhattan(size));
    if course.space.cover.is_open(start) {
        frontier.push(NONE, start, 0, || (estimate(start), ALL_WAYS));
    } else {
        for direction in set_bits(course.steps_from(start)) {
            let next = start + STEPS[direction];
            frontier.push(NONE, next, metric.straight, || (estimate(next), ALL_WAYS));
        }
    }

    // Every f is a whole number of steps, so each bucket holds one f, and the first path is the best.
    let mut last = NONE;
    while let Some((index, node, cost)) = frontier.pop(u64::MAX) {
        let run = |way: usize| {
            if node.ways >> way & 1 == 1 { jumps.free_run(node.cell, way) as i32 } else { 0 }
        };
        let row = node.cell.x - run(LEFT)..node.cell.x + run(RIGHT) + 1;
        if row.contains(&goal.x) && jumps.is_clear(Cell::new(goal.x, node.cell.y), goal) {
            last = index;
            break;
        }
        for bend in row.map(|x| Cell::new(x, node.cell.y)) {
            let ways = if bend == node.cell { node.ways } else { ALL_WAYS };
            for (way, sees) in [(DOWN, jumps.sees::<DOWN>(bend)), (UP, jumps.sees::<UP>(bend))] {
                if sees && ways >> way & 1 == 1 {
                    let (steps, quadrants) = jumps.next_jump_point(bend, way);
                    let next = bend + STEPS[way] * steps as i32;
                    let cost = cost + metric.manhattan(next - node.cell);
                    frontier.push(index, next, cost, || {
                        (estimate(next), 1 << way | sideways(quadrants))
                    });
                }
            }
        }
    }

    let nodes = frontier.ancestry(last).chain([start]).scan(goal, |later, node| {
        Some([Cell::new(std::mem::replace(later, node).x, node.y), node])
    });
    turns.trace([goal].into_iter().chain(nodes.flatten()));
}

/// The ways along a row that lead into some quadrants.
fn sideways(quadrants: u8) -> u8 {
    u8::from(quadrants & 0b1001 != 0) << RIGHT | u8::from(quadrants & 0b0110 != 0) << LEFT
}
