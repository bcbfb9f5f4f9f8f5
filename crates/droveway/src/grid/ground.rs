//! The grid as a [`Surface`]: what a pathfinder and an agent ask of it, in world units.

use super::cell::{Block, CHUNK, Cell};
use super::search::{Scratch, Turns};
use super::{Grid, Moves, StepCosts};
use crate::draw::{Drawing, Tag};
use crate::error::{Error, ErrorKind, require};
use crate::geometry::Coordinates;
use crate::path::{Ground, Heuristic, Path, PathOptions, PathStatus, Search, Surface, Trip};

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

    fn stamp(&self) -> u64 {
        self.hash_rules().finish() ^ self.cover.stamp()
    }

    fn stamp_along(&self, corners: &[[f32; 2]]) -> u64 {
        let mut hash = self.hash_rules();
        for leg in corners.windows(2) {
            let [from, to] = [self.frame.cell(leg[0]), self.frame.cell(leg[1])];
            let offset = to - from;
            // In short parts, so that a long diagonal does not take in all the chunks beside it.
            let parts = offset.x.abs().max(offset.y.abs()) / CHUNK + 1;
            let share =
                |of: i32, part: i32| (i64::from(of) * i64::from(part) / i64::from(parts)) as i32;
            let after = |part| from + Cell::new(share(offset.x, part), share(offset.y, part));
            for part in 0..parts {
                // The margin takes in the cells that a diagonal step needs open.
                let near = Block::around(after(part), 0).including(after(part + 1)).grown(2);
                let chunks = near.within(self.frame.all()).chunks().cells();
                chunks.for_each(|chunk| hash.word(self.cover.chunk_stamp(chunk)));
            }
        }
        hash.finish()
    }

    fn body_radius(&self) -> f32 {
        self.cell_size() / 2.0
    }

    fn locate(&self, point: [f32; 2]) -> Result<[f32; 2], Error> {
        let cell = self.frame.cell(point);
        let fault = if !self.frame.all().contains(cell) {
            let [from, to] = [Cell::default(), self.frame.size].map(|at| self.frame.corner(at));
            format!("outside the grid, which runs from {from:?} to {to:?}")
        } else if self.cover.is_buried(cell) {
            "inside a wall: its cell and the four beside it are blocked".to_owned()
        } else {
            return Ok(point);
        };
        Err(Error::new(ErrorKind::OffSurface, format!("the position {point:?} is {fault}")))
    }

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

    fn plan(
        &self,
        scratch: &mut Scratch,
        trip: &Trip<[f32; 2]>,
        turns: &mut Turns,
        corners: &mut Vec<[f32; 2]>,
    ) -> PathStatus {
        self.route(scratch, trip, turns, corners)
    }

    fn draw_path(&self, path: &Path<Self>, drawing: &mut Drawing) {
        for cell in path.corridor.cells() {
            self.draw_block(Tag::PathCell, Block::around(cell, 0), drawing);
        }
        drawing.polyline(Tag::Path, path.points.iter().map(|point| point.drawn()));
    }
}
