//! The cheapest path to any of some goals, by a flood from all of them toward the start.

use super::Turns;
use crate::grid::Moves;
use crate::grid::cell::Cell;
use crate::grid::flood::{Flood, Guide, Queue, Reached};
use crate::grid::landmarks::Bounds;
use crate::grid::moves::Metric;
use crate::grid::profile::{Course, Weights};

struct Homing<'a, E> {
    /// The open cells through which the start is left, and the cost of getting to each.
    exits: &'a [(Cell, u64)],
    estimate: E,
    sharp: bool,
}

impl<E: Fn(Cell) -> u64> Guide for Homing<'_, E> {
    const RESUMES: bool = false;

    #[inline(always)]
    fn estimate(&self, cell: Cell) -> u64 {
        (self.estimate)(cell)
    }

    fn is_sharp(&self) -> bool {
        self.sharp
    }

    #[inline(always)]
    fn limit(&self, reached: &Reached) -> u64 {
        reached.best_of(self.exits).map_or(u64::MAX, |best| best.0)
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
    let mut flood = Flood { course, weights, reached, queue };
    let Metric { straight, diagonal } = weights.least;
    let four_way = course.profile.moves == Moves::Four;
    let least = Metric { straight, diagonal: if four_way { 2 * straight } else { diagonal } };
    let halves = |area: usize| weights.halves[area].map(|it| it as f64);
    let bounds: Option<Bounds> = course.grid.bounds_toward(start, course.profile, halves);
    let (exits, octile) = (&*course.exits(start, weights), |cell| least.octile(start - cell));
    let (expanded, best) = match bounds.filter(|_| course.space.cover.is_open(start)) {
        None => run(&mut flood, goals, Homing { exits, estimate: octile, sharp: false }),
        Some(bounds) => {
            let estimate = |cell| octile(cell).max(bounds.from(cell));
            run(&mut flood, goals, Homing { exits, estimate, sharp: true })
        }
    };
    turns
        .follow([start].into_iter().chain(best.into_iter().flat_map(|it| flood.reached.trail(it))));
    expanded
}

/// Returns the number of cells expanded, and the best exit.
fn run(
    flood: &mut Flood,
    goals: &[Cell],
    guide: Homing<impl Fn(Cell) -> u64>,
) -> (u64, Option<Cell>) {
    flood.begin(goals.iter().map(|&goal| (goal, 0)), &guide);
    (flood.run(&guide).0, flood.reached.best_of(guide.exits).map(|best| best.1))
}
