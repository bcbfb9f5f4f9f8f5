//! Calls to a grid.

use droveway::draw::Drawing;
use droveway::{
    AgentSettings, Error, FlowField, Grid, GridEdit, Moves, ObstacleId, Path, Pathfinder, Shape,
    StepCosts,
};

use crate::map::{find, options};
use crate::{Dice, Ids, Map, Subject, read_back, told};

const MOST_OBSTACLES: usize = 12;

/// A grid, with the ids of its obstacles.
#[derive(Debug)]
pub struct Cells {
    grid: Grid,
    obstacles: Ids<ObstacleId>,
    finder: Pathfinder<Grid>,
}

/// A copy has a new pathfinder, and a rewind keeps the used one.
impl Clone for Cells {
    fn clone(&self) -> Self {
        Self { obstacles: self.obstacles.clone(), ..Self::of(self.grid.clone()) }
    }

    fn clone_from(&mut self, source: &Self) {
        self.grid.clone_from(&source.grid);
        self.obstacles.clone_from(&source.obstacles);
    }
}

impl Cells {
    /// Takes over a grid.
    pub fn of(grid: Grid) -> Self {
        Self { grid, obstacles: Ids::new(), finder: Pathfinder::new() }
    }

    fn cell(&self, dice: &mut Dice) -> [u32; 2] {
        self.grid.size_in_cells().map(|count| dice.whole(count))
    }

    fn shape(&self, dice: &mut Dice) -> Shape {
        let (at, unit) = (self.point(dice), self.unit());
        let near = |dice: &mut Dice| at.map(|it| dice.number(it - 4.0 * unit, it + 4.0 * unit));
        let shape = match dice.below(4) {
            0 => Shape::circle(at, dice.number(0.1 * unit, 3.0 * unit)),
            1 => {
                Shape::rectangle(at, dice.numbers(0.1 * unit, 8.0 * unit), dice.number(0.0, 360.0))
            }
            2 => Shape::capsule(at, near(dice), dice.number(0.1 * unit, unit)),
            _ => Shape::polygon((0..dice.below(7)).map(|_| near(dice))),
        };
        let tolerance = dice.seldom(0.0, |dice| dice.number(0.0, unit));
        shape.with_layer(dice.area()).with_tolerance(tolerance)
    }

    fn one_edit(&self, dice: &mut Dice, removed: &mut Vec<ObstacleId>) -> GridEdit {
        match (dice.below(8), self.obstacles.pick(dice)) {
            (0 | 1, _) if self.obstacles.live.len() < MOST_OBSTACLES => {
                GridEdit::add_obstacle(&self.shape(dice))
            }
            (2, Some(id)) => GridEdit::set_obstacle(id, &self.shape(dice)),
            (3, Some(id)) => {
                removed.push(id);
                GridEdit::remove_obstacle(id)
            }
            (4, _) => GridEdit::set_blocking_layers(dice.mask()),
            (5, _) => GridEdit::set_area(self.cell(dice), dice.area()),
            (6, _) => GridEdit::fill_area(&self.shape(dice), dice.seldom(0, Dice::area)),
            _ => GridEdit::set_blocked(self.cell(dice), dice.one_in(8)),
        }
    }

    fn read_field(&self, field: &FlowField, dice: &mut Dice) -> Result<String, Error> {
        field.draw(&mut Drawing::new());
        assert!(field.is_current(&self.grid));
        let (cell, point) = (self.cell(dice), self.point(dice));
        told((field.cells().count(), field.cost(cell), field.next(cell), field.direction(point)))
    }
}

impl Map for Cells {
    type Surface = Grid;

    fn surface(&self) -> &Grid {
        &self.grid
    }

    fn point(&self, dice: &mut Dice) -> [f32; 2] {
        let (low, size) = (self.grid.origin(), self.grid.size_in_cells());
        [0, 1].map(|it| dice.number(low[it], low[it] + 1.0625 * size[it] as f32 * self.unit()))
    }

    fn vector(&self, dice: &mut Dice) -> [f32; 2] {
        dice.numbers(-4.0 * self.unit(), 4.0 * self.unit())
    }

    fn unit(&self) -> f32 {
        self.grid.cell_size()
    }

    fn edit(&mut self, dice: &mut Dice) -> Result<String, Error> {
        use Moves::{Eight, EightCuttingCorners, Four};
        match dice.below(12) {
            9 => self.grid.set_moves(dice.pick(&[Eight, EightCuttingCorners, Four])),
            10 => self.grid.set_step_costs(dice.pick(&[StepCosts::Length, StepCosts::TenFourteen])),
            11 => self.grid.prepare_for(&options(dice, self.unit()))?,
            count => {
                let mut removed = Vec::new();
                let edits: Vec<_> =
                    (0..=count % 3).map(|_| self.one_edit(dice, &mut removed)).collect();
                self.obstacles.live.extend(self.grid.apply(&edits)?.obstacles);
                removed.into_iter().for_each(|id| self.obstacles.retire(id));
            }
        }
        told(&self.obstacles)
    }

    /// A body that finds no room nearby stays in any open cell.
    fn holds(&self, point: [f32; 2], _: &AgentSettings) -> bool {
        self.grid.cell_at(point).is_some_and(|it| self.grid.fits(it, 0.0))
    }
}

impl Subject for Cells {
    fn begin(dice: &mut Dice) -> Option<Self> {
        let origin = dice.numbers(-64.0, 64.0);
        let cell_size = dice.seldom(1.0, |dice| dice.number(0.125, 2.125));
        let size = [(); 2].map(|()| dice.pick(&[32, 17, 48, 70, 9, 1]));
        let (mut random, share) = (fastrand::Rng::with_seed(dice.byte().into()), dice.byte() / 4);
        let walls: Vec<_> = (0..size[0] * size[1]).map(|_| random.u8(..) < share).collect();
        Grid::from_cells(origin, size, cell_size, &walls).ok().map(Self::of)
    }

    fn call(&mut self, dice: &mut Dice) -> Result<String, Error> {
        let (at, options) = (self.point(dice), options(dice, self.unit()));
        let goals: Vec<_> = (0..dice.below(4)).map(|_| self.point(dice)).collect();
        match dice.below(12) {
            0..=3 => self.edit(dice),
            4 => {
                let field = self.finder.flow_field(&self.grid, goals, &options)?;
                self.read_field(&field, dice)
            }
            5 => {
                let budget = dice.number(0.0, 16.0 * self.unit());
                let field = self.finder.within_budget(&self.grid, at, budget, &options)?;
                self.read_field(&field, dice)
            }
            6 => {
                let mut path = Path::new();
                let found =
                    self.finder.find_nearest_into(&self.grid, at, goals, &options, &mut path)?;
                self.finder.draw_search(&self.grid, dice.whole(99), &mut Drawing::new());
                told((found, path.points(), path.cells().count()))
            }
            7 => {
                let (grid, cell) = (&self.grid, self.cell(dice));
                grid.draw(&mut Drawing::new());
                let places = (grid.cell_at(at), grid.centre_of(cell), grid.index_of(cell));
                let open =
                    (grid.is_blocked(cell), grid.fits(cell, options.radius), grid.area(cell));
                let to = self.point(dice);
                let joined = self.finder.connected(grid, at, to, &options)?;
                told((places, open, joined, grid.cell_of(cell[0] as usize)))
            }
            _ => {
                let mut finder = std::mem::take(&mut self.finder);
                let answer = find(self, &mut finder, dice);
                self.finder = finder;
                answer
            }
        }
    }

    fn hash(&self) -> u64 {
        self.grid.state_hash()
    }

    fn reload(&mut self) {
        self.grid = read_back(&self.grid, Grid::to_bytes, Grid::from_bytes);
    }
}
