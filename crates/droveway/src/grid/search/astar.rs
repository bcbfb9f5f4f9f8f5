//! Plain A* (Hart, Nilsson and Raphael, 1968), as the textbook has it, with a record of its work.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Turns;
use crate::grid::cell::{Cell, STEPS, set_bits};
use crate::grid::profile::{Course, Weights};
use crate::path::Heuristic;

/// One opening of a cell. A cheaper route to the cell makes a new one.
#[derive(Clone, Copy)]
pub(in crate::grid) struct Opening {
    pub(in crate::grid) cell: Cell,
    pub(in crate::grid) g: u64,
    pub(in crate::grid) h: u64,
    /// The opening of the cell before. The start's is its own, 0.
    parent: u32,
    /// The steps, counted from 1, in which it was made, expanded and outdone. The start is made
    /// before the first, and `NEVER` stands for what did not happen.
    made: u32,
    expanded: u32,
    outdone: u32,
}

const NEVER: u32 = u32::MAX;

#[derive(Default)]
pub(in crate::grid) struct AStar {
    openings: Vec<Opening>,
    /// For each cell, its latest opening. An entry counts only if that opening is of this cell, so
    /// what earlier searches left needs no clearing.
    latest: Vec<u32>,
    /// By f, then h. Ties go to the lower h: on open ground that follows one route instead of
    /// flooding all the equal ones.
    queue: BinaryHeap<Reverse<(u64, u64, u32)>>,
    steps: u32,
    /// What one of g or h counts for in a path's cost.
    pub(in crate::grid) unit: f64,
}

impl AStar {
    pub(in crate::grid) fn forget(&mut self) {
        self.openings.clear();
        self.queue.clear();
        self.steps = 0;
    }

    /// Refills `turns` with a cheapest path between two cells that connect.
    pub(super) fn search(
        &mut self,
        course: Course,
        [start, goal]: [Cell; 2],
        heuristic: Heuristic,
        turns: &mut Turns,
    ) {
        let weights = Weights::new(course.grid, course.profile);
        let (metric, size) = (weights.least, course.grid.frame.size);
        let estimate = |cell: Cell| match heuristic {
            Heuristic::Octile => metric.octile(goal - cell),
            Heuristic::Euclidean => metric.euclidean(goal - cell),
            Heuristic::Manhattan => metric.manhattan(goal - cell),
            Heuristic::None => 0,
        };
        self.forget();
        self.unit = weights.unit;
        if self.latest.len() < (size.x * size.y) as usize {
            self.latest = vec![0; (size.x * size.y) as usize];
        }
        self.open(size, start, 0, estimate(start), 0);
        while let Some(Reverse((_, _, index))) = self.queue.pop() {
            let Opening { cell, g, outdone, .. } = self.openings[index as usize];
            if outdone != NEVER {
                continue;
            }
            self.steps += 1;
            self.openings[index as usize].expanded = self.steps;
            if cell == goal {
                let parent =
                    |&index: &u32| (index != 0).then(|| self.openings[index as usize].parent);
                let route = std::iter::successors(Some(index), parent);
                return turns.trace(route.map(|index| self.openings[index as usize].cell));
            }
            for direction in set_bits(course.steps_from(cell)) {
                let next = cell + STEPS[direction];
                let step = weights.step(course.areas_of_step(cell, next), direction);
                self.open(size, next, g + step, estimate(next), index);
            }
        }
    }

    /// Opens a cell, unless it has been reached as cheaply.
    fn open(&mut self, size: Cell, cell: Cell, g: u64, h: u64, parent: u32) {
        let latest = &mut self.latest[(cell.y * size.x + cell.x) as usize];
        if let Some(known) =
            self.openings.get_mut(*latest as usize).filter(|known| known.cell == cell)
        {
            if known.g <= g {
                return;
            }
            known.outdone = self.steps;
        }
        *latest = self.openings.len() as u32;
        self.queue.push(Reverse((g + h, h, *latest)));
        let made = self.steps;
        self.openings.push(Opening { cell, g, h, parent, made, expanded: NEVER, outdone: NEVER });
    }

    /// How many cells the last search expanded.
    pub(in crate::grid) fn steps(&self) -> u32 {
        self.steps
    }

    /// The cells reached after `steps` expansions: each with whether it is closed, and its parent.
    pub(in crate::grid) fn replay(
        &self,
        steps: u32,
    ) -> impl Iterator<Item = (&Opening, bool, Cell)> {
        let steps = steps.min(self.steps);
        let current = self.openings.iter().filter(move |it| it.made <= steps && steps < it.outdone);
        current.map(move |it| (it, it.expanded <= steps, self.openings[it.parent as usize].cell))
    }
}
