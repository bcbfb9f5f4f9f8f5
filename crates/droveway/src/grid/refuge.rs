//! Where an agent stands after an edit, which may have blocked its cell.

use std::collections::BTreeMap;

use super::Grid;
use super::cell::{Block, Cell};
use super::clearance::Access;
use super::ground::Scratch;
use super::raster::rasterise;
use super::sight::{Spot, crossed_cells};
use crate::geometry::{Coordinates, Flat, Shape, convex};
use crate::path::Footing;

impl Grid {
    /// The point itself, or else the nearest open one on its own side of the walls. `exits` is scratch.
    pub(super) fn refuge_from(
        &self,
        point: [f32; 2],
        exits: &mut Vec<Cell>,
    ) -> Option<Footing<Self>> {
        let (cell, at) = (self.frame.cell(point), point.flat());
        if !self.frame.all().contains(cell) {
            return None;
        }
        // At the very centre of a cell that was blocked by itself, as a unit may block its own, all sides are
        // equally near. It stays until it has a goal, and the search then picks the best.
        let centred =
            convex::distance(at, self.frame.centre(cell).flat()) <= 1e-3 * self.frame.cell_size;
        if self.space.cover.is_open(cell)
            || centred && self.space.cover.is_wall(cell) && !self.space.cover.is_buried(cell)
        {
            return Some(self.footing(cell, at));
        }
        exits.clear();
        if !self.space.cover.is_buried(cell) {
            exits.extend(Block::around(cell, 1).cells().filter(|&it| self.space.cover.is_open(it)));
        } else {
            self.rim_of_cover(cell, at, exits);
        }
        if exits.is_empty() {
            self.space.labels.nearest_open(cell, exits);
        }
        let distance = |it: &Footing<Self>| convex::distance(it.at, at);
        let footings = exits.iter().map(|&cell| self.footing(cell, at));
        footings.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// An open place itself if it admits a body. Otherwise the nearest that does, and that one who stands at
    /// `at` can go straight to. A body with no room anywhere near stays in the open place.
    pub(super) fn room_near(
        &self,
        scratch: &mut Scratch,
        access: Access,
        at: Flat,
        open: Footing<Self>,
    ) -> Footing<Self> {
        let is_open = |cell| self.space.cover.is_open(cell);
        if !is_open(open.place) || self.admits(access, open.place) {
            return open;
        }
        let access = access.rounded();
        let (space, cells) = (scratch.views.space(self, access), &mut scratch.searches.ends);
        cells.clear();
        if access.barred >> open.area & 1 == 1 {
            space.labels.nearest_open(open.place, cells);
        }
        let near = Block::around(open.place, access.clearance.reach() + 2).within(self.frame.all());
        cells.extend(near.cells().filter(|&it| space.cover.is_open(it)));
        let distance = |cell: &Cell| convex::distance(self.footing(*cell, open.at).at, open.at);
        cells.sort_unstable_by(|a, b| distance(a).total_cmp(&distance(b)).then(a.cmp(b)));

        let spot = |point| Spot::within(&self.frame, self.frame.cell(point), point);
        let (buried, out) = (spot(at.map(|it| it as f32)), spot(open.point));
        let in_sight = |room: &Footing<Self>| {
            let cells = |from| crossed_cells(from, spot(room.point)).map(|it| it.0);
            let passes = |(a, b): (Cell, Cell)| {
                is_open(b) && (is_open(Cell::new(a.x, b.y)) || is_open(Cell::new(b.x, a.y)))
            };
            [out, buried].into_iter().all(|from| {
                let past_cover = || cells(from).skip_while(|&it| !is_open(it));
                past_cover().zip(past_cover().skip(1)).all(passes)
            })
        };
        // The nearest point of a cell is often the very corner of a wall, so it goes a little further.
        let room = |&cell: &Cell| {
            let [nearest, centre] =
                [self.footing(cell, open.at).at, self.frame.centre(cell).flat()];
            self.footing(cell, convex::between(nearest, centre, 0.25))
        };
        cells.iter().map(room).find(in_sight).unwrap_or(open)
    }

    /// Adds the open cells that could be reached from a cell if the obstacles over it were not there.
    #[cold]
    fn rim_of_cover(&self, start: Cell, at: Flat, exits: &mut Vec<Cell>) {
        let is_near = |shape: &&Shape| {
            let (figure, margin) = (shape.figure(), self.frame.cell_size);
            (0..2).all(|axis| {
                let [low, high] = figure.extent(axis);
                (low - margin..=high + margin).contains(&at[axis])
            })
        };
        let shapes = self.obstacles.iter().map(|(_, shape)| shape);
        let (mut under, mut cells) = (BTreeMap::<Cell, u32>::new(), Vec::new());
        for shape in shapes.filter(|it| it.is_on(self.blocking_layers)).filter(is_near) {
            cells.clear();
            rasterise(&self.frame, shape, |cell| cells.push(cell));
            if cells.contains(&start) {
                cells.iter().for_each(|&cell| *under.entry(cell).or_default() += 1);
            }
        }
        let mut flood = vec![start];
        while let Some(cell) = flood.pop() {
            for beside in cell.beside() {
                if self.space.cover.is_open(beside) {
                    exits.push(beside);
                } else if under
                    .remove(&beside)
                    .is_some_and(|count| self.space.cover.is_only_under(beside, count))
                {
                    flood.push(beside);
                }
            }
        }
    }
}
