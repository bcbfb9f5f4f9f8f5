//! The cheapest path to any of some goals, by a flood from all of them toward the start.

use super::Turns;
use crate::grid::Moves;
use crate::grid::cell::Cell;
use crate::grid::flood::{Flood, Guide, Queue, Reached};
use crate::grid::landmarks::Bounds;
use crate::grid::moves::Metric;
use crate::grid::profile::{Course, Weights};

struct Homing<'a, E> {
    course: &'a Course<'a>,
    weights: &'a Weights,
    start: Cell,
    estimate: E,
    /// The cost of the cheapest path so far, and its first open cell.
    best: (u64, Cell),
}

impl<E: Fn(Cell) -> u64> Guide for Homing<'_, E> {
    #[inline(always)]
    fn estimate(&self, cell: Cell) -> u64 {
        (self.estimate)(cell)
    }

    fn limit(&self) -> u64 {
        self.best.0
    }

    #[inline(always)]
    fn visit(&mut self, cell: Cell, cost: u64) -> bool {
        if (cell.x - self.start.x + 1) as u32 <= 2 && (cell.y - self.start.y + 1) as u32 <= 2 {
            self.arrive(cell, cost);
        }
        self.best.0 == u64::MAX || cost + self.estimate(cell) < self.best.0
    }
}

impl<E> Homing<'_, E> {
    #[cold]
    fn arrive(&mut self, cell: Cell, cost: u64) {
        let exit = self.course.exits(self.start, self.weights).find(|exit| exit.0 == cell);
        if let Some((_, rest)) = exit.filter(|exit| cost + exit.1 < self.best.0) {
            self.best = (cost + rest, cell);
        }
    }
}

/// Refills `turns` with a cheapest path to one of the goals, which all connect to the start. Returns
/// the number of cells expanded.
pub(super) fn search(
    course: Course,
    (reached, queue): (&mut Reached, &mut Queue),
    start: Cell,
    goals: &[Cell],
    turns: &mut Turns,
) -> u64 {
    let weights = &Weights::new(course.grid, course.profile);
    let flood = Flood { course, weights, reached, queue };
    let Metric { straight, diagonal } = weights.least;
    let four_way = course.profile.moves == Moves::Four;
    let least = Metric { straight, diagonal: if four_way { 2 * straight } else { diagonal } };
    let halves = |area: usize| weights.halves[area].map(|it| it as f64);
    let bounds: Option<Bounds> = course.grid.bounds_toward(start, course.profile, halves);
    match bounds.filter(|_| course.space.cover.is_open(start)) {
        None => run(flood, start, goals, turns, |cell| least.octile(start - cell)),
        Some(bounds) => run(flood, start, goals, turns, |cell| {
            least.octile(start - cell).max(bounds.from(cell))
        }),
    }
}

fn run(
    mut flood: Flood,
    start: Cell,
    goals: &[Cell],
    turns: &mut Turns,
    estimate: impl Fn(Cell) -> u64,
) -> u64 {
    let (course, weights) = (&{ flood.course }, flood.weights);
    let mut guide = Homing { course, weights, start, estimate, best: (u64::MAX, start) };
    flood.begin(goals.iter().map(|&goal| (goal, 0)), &guide, weights.least.straight / 2);
    let (expanded, _) = flood.run(&mut guide);
    turns.follow([start].into_iter().chain(flood.reached.trail(guide.best.1)));
    expanded
}
