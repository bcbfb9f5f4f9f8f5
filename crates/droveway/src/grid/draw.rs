//! A grid, and the work of A* on it, as primitives.

use super::Grid;
use super::cell::{Block, Cell};
use crate::draw::{Drawing, Tag};
use crate::geometry::Coordinates;
use crate::path::Pathfinder;

impl Grid {
    /// Draws the floor, the areas, the blocked cells, the lines between cells and the obstacles that
    /// block.
    pub fn draw(&self, drawing: &mut Drawing) {
        self.draw_block(Tag::Floor, self.frame.all(), drawing);
        self.draw_cells(drawing);
        let size = self.frame.size;
        let columns = (1..size.x).map(|x| [Cell::new(x, 0), Cell::new(x, size.y)]);
        let rows = (1..size.y).map(|y| [Cell::new(0, y), Cell::new(size.x, y)]);
        for ends in columns.chain(rows) {
            drawing.polyline(Tag::CellEdge, ends.map(|cell| self.frame.corner(cell).drawn()));
        }
        for (_, shape) in self.obstacles.iter().filter(|(_, it)| it.is_on(self.blocking_layers)) {
            let outline = shape.outline();
            drawing
                .polyline(Tag::Obstacle, outline.iter().chain(&outline[..1]).map(|at| at.drawn()));
        }
    }

    /// Draws each run of equal cells in a row, merged with the equal runs below it.
    fn draw_cells(&self, drawing: &mut Drawing) {
        let tag_at = |x: i32, y: i32| match self.areas.of(Cell::new(x, y)) {
            _ if !self.space.cover.is_open(Cell::new(x, y)) => Some(Tag::BlockedCell),
            0 => None,
            area => Some(Tag::AreaCell { area }),
        };
        let size = self.frame.size;
        let (mut above, mut runs) = (Vec::<(Tag, Block)>::new(), Vec::new());
        for y in 0..size.y {
            let mut earlier = above.drain(..).peekable();
            let mut x = 0;
            while let Some((first, tag)) = (x..size.x).find_map(|x| Some((x, tag_at(x, y)?))) {
                x = (first..size.x).find(|&x| tag_at(x, y) != Some(tag)).unwrap_or(size.x);
                let mut run = Block { first: Cell::new(first, y), last: Cell::new(x - 1, y) };
                while let Some((its, block)) = earlier.next_if(|it| it.1.first.x <= first) {
                    if (its, block.first.x, block.last.x) == (tag, first, x - 1) {
                        run.first = block.first;
                    } else {
                        self.draw_block(its, block, drawing);
                    }
                }
                runs.push((tag, run));
            }
            earlier.for_each(|(tag, block)| self.draw_block(tag, block, drawing));
            std::mem::swap(&mut above, &mut runs);
        }
        above.into_iter().for_each(|(tag, block)| self.draw_block(tag, block, drawing));
    }

    pub(super) fn draw_block(&self, tag: Tag, block: Block, drawing: &mut Drawing) {
        let (first, past) = (block.first, block.last + Cell::new(1, 1));
        let corners = [first, Cell::new(past.x, first.y), past, Cell::new(first.x, past.y)];
        drawing.polygon(tag, &corners.map(|cell| self.frame.corner(cell).drawn()));
    }
}

impl Pathfinder<Grid> {
    /// How many cells the last query expanded, if it ran [`Search::AStar`](crate::Search::AStar).
    /// It is 0 after another search, and when the answer needed none.
    pub fn search_steps(&self) -> u32 {
        self.scratch.searches.astar.steps()
    }

    /// Draws the open and closed cells of the last query's A*, with their g, h and parents, as they
    /// were after `steps` expansions. Pass [`search_steps`](Self::search_steps) for its end.
    pub fn draw_search(&self, grid: &Grid, steps: u32, drawing: &mut Drawing) {
        let astar = &self.scratch.searches.astar;
        for (opening, closed, parent) in astar.replay(steps) {
            let [g, h] = [opening.g, opening.h].map(|cost| (cost as f64 * astar.unit) as f32);
            let tag = if closed { Tag::SearchClosed { g, h } } else { Tag::SearchOpen { g, h } };
            grid.draw_block(tag, Block::around(opening.cell, 0), drawing);
            if parent != opening.cell {
                let ends = [opening.cell, parent].map(|cell| grid.frame.centre(cell).drawn());
                drawing.polyline(Tag::SearchParent, ends);
            }
        }
    }
}
