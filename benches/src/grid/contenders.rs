//! The three libraries, each used as well as its ordinary interface allows.

use std::f64::consts::SQRT_2;

use droveway::{Grid, Moves, Path, PathOptions, Pathfinder};
use droveway_import::internal::Query;
use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;
use grid_util::point::Point;

use super::cells;

pub trait Contender {
    /// Finds the query's path, and returns its cost.
    fn cost(&mut self, query: &Query) -> Option<f64>;
}

pub struct Droveway<'a> {
    grid: &'a Grid,
    options: PathOptions,
    finder: Pathfinder<Grid>,
    path: Path<Grid>,
}

impl<'a> Droveway<'a> {
    pub fn new(grid: &'a Grid, options: PathOptions) -> Self {
        Self { grid, options, finder: Pathfinder::new(), path: Path::new() }
    }
}

impl Contender for Droveway<'_> {
    fn cost(&mut self, query: &Query) -> Option<f64> {
        self.finder
            .find_into(self.grid, query.from, query.to, &self.options, &mut self.path)
            .ok()?;
        self.path.cost().map(f64::from)
    }
}

/// `pathfinding::astar` with integer costs, the octile or Manhattan heuristic, 32-bit nodes, and each cell's
/// legal moves worked out beforehand, so that its successors cost next to nothing.
pub struct Pathfinding {
    columns: i32,
    legal: Vec<u8>,
    /// The least that one cell along both axes can cost.
    both_axes: u32,
}

const STEPS: [(i32, i32); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
const STRAIGHT: u32 = 2378;
const DIAGONAL: u32 = 3363;

impl Pathfinding {
    pub fn new(grid: &Grid) -> Self {
        let (ways, both_axes) =
            if grid.moves() == Moves::Four { (4, 2 * STRAIGHT) } else { (8, DIAGONAL) };
        let open = |x: i32, y: i32| !grid.is_blocked([x as u32, y as u32]);
        let legal = (0..).map_while(|index| grid.cell_of(index)).map(|[x, y]| {
            let (x, y) = (x as i32, y as i32);
            let allowed = |(dx, dy)| open(x + dx, y + dy) && open(x + dx, y) && open(x, y + dy);
            (0..ways).fold(0, |bits, way| bits | u8::from(allowed(STEPS[way])) << way)
        });
        Self { columns: grid.size_in_cells()[0] as i32, legal: legal.collect(), both_axes }
    }
}

pub fn pack([x, y]: [i32; 2]) -> u32 {
    (y << 16 | x) as u32
}

pub fn unpack(node: u32) -> [i32; 2] {
    [(node & 0xffff) as i32, (node >> 16) as i32]
}

impl Pathfinding {
    fn index(&self, [x, y]: [i32; 2]) -> usize {
        (y * self.columns + x) as usize
    }

    /// The cells that a step leads to, each with the step's length.
    #[inline]
    fn steps(&self, [x, y]: [i32; 2]) -> impl Iterator<Item = ([i32; 2], u32)> + use<> {
        let legal = self.legal[self.index([x, y])];
        (0..8).filter(move |way| legal >> way & 1 == 1).map(move |way| {
            ([x + STEPS[way].0, y + STEPS[way].1], if way < 4 { STRAIGHT } else { DIAGONAL })
        })
    }

    /// A* with an estimate of `least` times the length over open ground.
    fn search<I: Iterator<Item = (u32, u32)>>(
        &self,
        query: &Query,
        successors: impl Fn(&u32) -> I,
        least: u32,
    ) -> Option<f64> {
        let [start, goal] = [query.from, query.to].map(|end| pack(end.map(|it| it as i32)));
        let [goal_x, goal_y] = unpack(goal);
        let (straight, both_axes) = (least * STRAIGHT, least * self.both_axes);
        let estimate = |&node: &u32| {
            let [x, y] = unpack(node);
            let (dx, dy) = (x.abs_diff(goal_x), y.abs_diff(goal_y));
            dx.abs_diff(dy) * straight + dx.min(dy) * both_axes
        };
        let (_, cost) =
            pathfinding::prelude::astar(&start, successors, estimate, |&node| node == goal)?;
        Some(f64::from(cost) / f64::from(STRAIGHT))
    }
}

impl Contender for Pathfinding {
    fn cost(&mut self, query: &Query) -> Option<f64> {
        let successors =
            |&node: &u32| self.steps(unpack(node)).map(|(to, length)| (pack(to), length));
        self.search(query, successors, 1)
    }
}

/// The same under area costs that are whole numbers, with each cell's cost in a byte.
pub struct WeightedPathfinding {
    plain: Pathfinding,
    costs: Vec<u8>,
    least: u32,
}

impl WeightedPathfinding {
    /// What it counts for a straight step at cost 1.
    pub const UNIT: f64 = 2.0 * STRAIGHT as f64;

    pub fn new(grid: &Grid, options: &PathOptions) -> Self {
        let areas = (0..).map_while(|index| grid.area(grid.cell_of(index)?));
        let costs: Vec<u8> =
            areas.map(|area| options.area_costs[usize::from(area)] as u8).collect();
        let least = costs.iter().min().map_or(1, |&it| it.into());
        Self { plain: Pathfinding::new(grid), costs, least }
    }

    #[inline]
    pub fn successors(&self, node: u32) -> impl Iterator<Item = (u32, u32)> {
        let cost = |cell| u32::from(self.costs[self.plain.index(cell)]);
        let own = cost(unpack(node));
        self.plain
            .steps(unpack(node))
            .map(move |(to, length)| (pack(to), length * (own + cost(to))))
    }
}

impl Contender for WeightedPathfinding {
    fn cost(&mut self, query: &Query) -> Option<f64> {
        Some(self.plain.search(query, |&node| self.successors(node), 2 * self.least)? / 2.0)
    }
}

/// `grid_pathfinding` with its jump points and components prepared, asked for waypoints only.
pub struct GridPathfinding(PathingGrid);

impl GridPathfinding {
    pub fn new(grid: &Grid) -> Self {
        let [columns, rows] = grid.size_in_cells().map(|count| count as usize);
        let mut peer = PathingGrid::new(columns, rows, true);
        peer.allow_diagonal_move = grid.moves() != Moves::Four;
        for (index, blocked) in cells(grid).into_iter().enumerate() {
            peer.set((index % columns) as i32, (index / columns) as i32, blocked);
        }
        peer.initialize();
        peer.generate_components();
        Self(peer)
    }
}

impl Contender for GridPathfinding {
    fn cost(&mut self, query: &Query) -> Option<f64> {
        let [start, goal] = [query.from, query.to].map(|[x, y]| Point::new(x as i32, y as i32));
        let waypoints = self.0.get_waypoints_single_goal(start, goal, false)?;
        let legs = waypoints.windows(2).map(|leg| {
            let (dx, dy) = (leg[0].x.abs_diff(leg[1].x), leg[0].y.abs_diff(leg[1].y));
            f64::from(dx.abs_diff(dy)) + f64::from(dx.min(dy)) * SQRT_2
        });
        Some(legs.sum())
    }
}
