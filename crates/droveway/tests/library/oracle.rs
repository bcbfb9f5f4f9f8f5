//! The slow, obvious twin of every search. It shares no code with the library.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use droveway::{
    Grid, Heuristic, Moves, Path, PathOptions, PathStatus, Pathfinder, Search, StepCosts,
};

use crate::map::all_cells;

pub const ALL_MOVES: [Moves; 3] = [Moves::Eight, Moves::EightCuttingCorners, Moves::Four];
const TOLERANCE: f64 = 1e-3;

/// The tuned search, and plain A* with each heuristic that the grid allows.
pub fn all_searches(grid: &Grid) -> Vec<PathOptions> {
    let mut heuristics = vec![Heuristic::Octile, Heuristic::Euclidean, Heuristic::None];
    heuristics.extend((grid.moves() == Moves::Four).then_some(Heuristic::Manhattan));
    let astar = |it| PathOptions::default().with_search(Search::AStar).with_heuristic(it);
    std::iter::once(PathOptions::default()).chain(heuristics.into_iter().map(astar)).collect()
}

/// The searches round area costs to about one part in a million.
pub fn is_close(a: f64, b: f64) -> bool {
    (a - b).abs() <= 4e-6 * b
}

/// From a point to the square of a cell.
pub fn gap(at: [f64; 2], cell: [i32; 2]) -> f64 {
    let [x, y] = [0, 1].map(|axis| ((at[axis] - f64::from(cell[axis]) - 0.5).abs() - 0.5).max(0.0));
    x.hypot(y)
}

fn admits(grid: &Grid, options: &PathOptions, cell: [u32; 2]) -> bool {
    let (at, reach) = (crate::map::centre(cell).map(f64::from), options.radius.ceil() as i32);
    let offsets = (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |y| [x, y]));
    let near = offsets.map(|[x, y]| [cell[0] as i32 + x, cell[1] as i32 + y]);
    let mut walls = near.filter(|it| grid.is_blocked(it.map(|index| index as u32)));
    !grid.is_blocked(cell)
        && options.area_mask >> grid.area(cell).unwrap() & 1 == 1
        && walls.all(|wall| gap(at, wall) >= f64::from(options.radius))
}

/// Dijkstra's costs from one cell to all, on a grid of unit cells.
pub struct Oracle<'a> {
    grid: &'a Grid,
    area_costs: [f32; 32],
    admitted: Vec<bool>,
    start: [u32; 2],
    costs: Vec<f64>,
}

impl<'a> Oracle<'a> {
    pub fn new(grid: &'a Grid, start: [u32; 2]) -> Self {
        Self::under(grid, &PathOptions::default(), start)
    }

    pub fn under(grid: &'a Grid, options: &PathOptions, start: [u32; 2]) -> Self {
        let admitted: Vec<_> = all_cells(grid).map(|cell| admits(grid, options, cell)).collect();
        let mut costs = vec![f64::INFINITY; admitted.len()];
        let oracle =
            Self { grid, area_costs: options.area_costs, admitted, start, costs: Vec::new() };
        // The bits of floats that are not negative sort as their values do.
        let mut queue = BinaryHeap::from([Reverse((0.0_f64.to_bits(), start))]);
        while let Some(Reverse((bits, cell))) = queue.pop() {
            let (cost, known) = (f64::from_bits(bits), &mut costs[grid.index_of(cell).unwrap()]);
            if cost < *known {
                *known = cost;
                for index in 0..9 {
                    let next =
                        [cell[0] + index % 3, cell[1] + index / 3].map(|it| it.wrapping_sub(1));
                    if let Some(step) = oracle.step_cost(cell, next) {
                        queue.push(Reverse(((cost + step).to_bits(), next)));
                    }
                }
            }
        }
        Self { costs, ..oracle }
    }

    /// Whether the body may stand on a cell.
    pub fn admits(&self, cell: [u32; 2]) -> bool {
        self.grid.index_of(cell).is_some_and(|index| self.admitted[index])
    }

    /// The cost of a step, if it is legal.
    pub fn step_cost(&self, from: [u32; 2], to: [u32; 2]) -> Option<f64> {
        let sides = [[from[0], to[1]], [to[0], from[1]]].map(|side| self.admits(side));
        let [straight, diagonal] =
            if self.grid.step_costs() == StepCosts::Length { [1.0, SQRT_2] } else { [10.0, 14.0] };
        let length = match ([from[0].abs_diff(to[0]), from[1].abs_diff(to[1])], self.grid.moves()) {
            _ if !self.admits(to) => return None,
            ([0, 1] | [1, 0], _) => straight,
            ([1, 1], Moves::Eight) if sides[0] && sides[1] => diagonal,
            ([1, 1], Moves::EightCuttingCorners) if sides[0] || sides[1] => diagonal,
            _ => return None,
        };
        let price = |cell| f64::from(self.area_costs[usize::from(self.grid.area(cell).unwrap())]);
        Some(length * (price(if self.admits(from) { from } else { to }) + price(to)) / 2.0)
    }

    pub fn cost(&self, cell: [u32; 2]) -> Option<f64> {
        Some(self.costs[self.grid.index_of(cell)?]).filter(|cost| cost.is_finite())
    }

    /// Runs a query to a cell, which may be outside the grid, and checks all of the answer.
    pub fn check(&self, finder: &mut Pathfinder<Grid>, goal: [i32; 2], options: &PathOptions) {
        let (start, point) = (crate::map::centre(self.start), goal.map(|it| it as f32 + 0.5));
        let path = finder.find(self.grid, start, point, options).unwrap();
        let fault = self.fault(&path, goal, options.partial);
        assert!(
            fault.is_none(),
            "{fault:?} from {start:?} to {point:?}: {path:?}\n{options:?}\n{:?}\n{}",
            self.grid,
            crate::map::text(self.grid)
        );
    }

    pub fn fault(&self, path: &Path<Grid>, goal: [i32; 2], partial: bool) -> Option<&'static str> {
        let gap = |cell: [u32; 2]| (0..2).map(|i| (cell[i] as i32 - goal[i]).pow(2)).sum::<i32>();
        let (status, best) = match self.cost(goal.map(|index| index as u32)) {
            Some(cost) => (PathStatus::Complete, Some((0, cost))),
            None if partial => {
                let open = all_cells(self.grid).filter(|&cell| self.admits(cell));
                let ends = open.filter_map(|cell| Some((gap(cell), self.cost(cell)?)));
                (PathStatus::Partial, ends.min_by(|a, b| a.partial_cmp(b).unwrap()))
            }
            None => (PathStatus::Unreachable, None),
        };
        let cells: Vec<[u32; 2]> = path.cells().collect();
        let Some((least_gap, least_cost)) = best else {
            let empty = cells.is_empty() && path.points().is_empty() && path.length().is_none();
            return (path.status() != PathStatus::Unreachable || !empty)
                .then_some("a phantom path");
        };
        if path.status() != status {
            return Some("the wrong status");
        }
        let steps = cells.windows(2).map(|step| self.step_cost(step[0], step[1]));
        let Some(cost) = steps.sum::<Option<f64>>() else { return Some("an illegal step") };
        let heading = |a: [u32; 2], b: [u32; 2]| [b[0].cmp(&a[0]), b[1].cmp(&a[1])];
        let turns = (0..cells.len()).filter(|&i| {
            i == 0
                || i + 1 == cells.len()
                || heading(cells[i - 1], cells[i]) != heading(cells[i], cells[i + 1])
        });
        let points: Vec<[f32; 2]> = turns.map(|i| crate::map::centre(cells[i])).collect();
        let length =
            points.windows(2).map(|leg| (leg[0][0] - leg[1][0]).hypot(leg[0][1] - leg[1][1]));
        let near = |a: f32, b: f64| (f64::from(a) - b).abs() < TOLERANCE || is_close(a.into(), b);
        let weighted = self.area_costs != [1.0; 32];
        let cheapest = (cost - least_cost).abs() <= 1e-7 || weighted && is_close(cost, least_cost);
        let faults = [
            (cells[0] != self.start, "the wrong start"),
            (gap(cells[cells.len() - 1]) != least_gap, "the wrong end"),
            (!cheapest, "not the cheapest path"),
            (!near(path.cost().unwrap(), cost), "the wrong cost reported"),
            (
                !near(path.length().unwrap(), length.map(f64::from).sum()),
                "the wrong length reported",
            ),
            (path.points() != points, "points that are not the turns"),
        ];
        faults.into_iter().find(|fault| fault.0).map(|fault| fault.1)
    }
}
