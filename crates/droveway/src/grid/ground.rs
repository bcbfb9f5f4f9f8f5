//! The grid as a [`Surface`]: what a pathfinder asks of it, in world units.

use super::cell::{Block, Cell};
use super::search::{Scratch, Turns};
use super::{Grid, Moves, StepCosts};
use crate::draw::{Drawing, Tag};
use crate::error::{Error, require};
use crate::geometry::Coordinates;
use crate::path::{Ground, Heuristic, Path, PathOptions, Search, Surface};

impl Surface for Grid {
    type Point = [f32; 2];
}

impl Path<Grid> {
    /// Every cell of the path as `[column, row]`, from the start's to the last.
    pub fn cells(&self) -> impl Iterator<Item = [u32; 2]> {
        self.corridor.cells().map(Cell::public)
    }
}

impl Ground for Grid {
    type Scratch = Scratch;
    type Corridor = Turns;

    fn search(
        &self,
        scratch: &mut Scratch,
        ends: [[f32; 2]; 2],
        options: &PathOptions,
        path: &mut Path<Self>,
    ) -> Result<(), Error> {
        let overestimates = (options.search, options.heuristic)
            == (Search::AStar, Heuristic::Manhattan)
            && self.moves != Moves::Four;
        let expected = "Octile, Euclidean or None on a grid with diagonal moves";
        require(!overestimates, "the heuristic", options.heuristic, expected)?;

        let ends = [self.frame.cell(ends[0]), self.frame.cell(ends[1])];
        path.outcome = Some(self.find_turns(scratch, ends, options, &mut path.corridor));
        path.points.clear();
        path.points.extend(path.corridor.as_slice().iter().map(|&cell| self.frame.centre(cell)));
        let steps = path.corridor.legs().map(Cell::steps);
        let (straight, diagonal) = steps.fold((0, 0), |sum, leg| (sum.0 + leg.0, sum.1 + leg.1));
        let total = |costs: StepCosts| {
            let each = costs.reported(self.frame.cell_size);
            (f64::from(straight) * each[0] + f64::from(diagonal) * each[1]) as f32
        };
        (path.length, path.cost) = (total(StepCosts::Length), total(self.step_costs));
        Ok(())
    }

    fn draw_path(&self, path: &Path<Self>, drawing: &mut Drawing) {
        for cell in path.corridor.cells() {
            self.draw_block(Tag::PathCell, Block::around(cell, 0), drawing);
        }
        drawing.polyline(Tag::Path, path.points.iter().map(|point| point.drawn()));
    }
}
