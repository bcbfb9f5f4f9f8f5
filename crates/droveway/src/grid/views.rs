//! The grid as wide or masked bodies see it, so that the same searches serve them.
//!
//! A view is made on first use and kept by the pathfinder. It follows edits by comparing the stamps of
//! the chunks, so it always equals one made afresh, whatever grid it last saw.

use super::Grid;
use super::cell::{Block, Cell};
use super::clearance::Access;
use super::cover::Cover;
use super::space::{Space, Touched};

/// Beyond these, in all and for one kind of body, the view that was used longest ago is dropped.
const MOST_VIEWS: usize = 64;
const MOST_GRIDS: usize = 8;

struct View {
    access: Access,
    size: Cell,
    space: Space,
    /// Those of the grid, when this was last brought up to date.
    stamp: u64,
    chunk_stamps: Vec<u64>,
}

/// The latest is first.
#[derive(Default)]
pub(super) struct Views(Vec<View>);

impl Views {
    /// Where a body may stand on a grid.
    #[inline]
    pub(super) fn space<'a>(&'a mut self, grid: &'a Grid, access: Access) -> &'a Space {
        if access == Access::FULL { &grid.space } else { self.view(grid, access) }
    }

    fn view(&mut self, grid: &Grid, access: Access) -> &Space {
        let alike = || (0..self.0.len()).filter(|&it| self.0[it].access == access);
        let sized = || alike().filter(|&it| self.0[it].size == grid.frame.size);
        // One that differs in many chunks is likely of another grid, and will be wanted again.
        let edited = || {
            let (changes, index) =
                sized().map(|it| (self.0[it].changed_chunks(grid).count(), it)).min()?;
            (changes <= self.0[index].chunk_stamps.len() / 4 + 4).then_some(index)
        };
        if let Some(index) =
            sized().find(|&it| self.0[it].stamp == grid.cells_stamp()).or_else(edited)
        {
            self.0[..=index].rotate_right(1);
        } else {
            if let Some(oldest) = alike().nth(MOST_GRIDS - 1) {
                self.0.remove(oldest);
            }
            self.0.truncate(MOST_VIEWS - 1);
            self.0.insert(0, View::new(grid, access));
        }
        self.0[0].follow(grid);
        &self.0[0].space
    }
}

impl View {
    fn new(grid: &Grid, access: Access) -> Self {
        let (size, all, mut shut) = (grid.frame.size, grid.frame.all(), Vec::new());
        grid.shut_cells(access, all, &mut shut);
        Self {
            access,
            size,
            space: Space::new(Cover::new(size, shut.into_iter())),
            stamp: grid.cells_stamp(),
            chunk_stamps: all.chunks().cells().map(|chunk| grid.chunk_stamp(chunk)).collect(),
        }
    }

    fn changed_chunks(&self, grid: &Grid) -> impl Iterator<Item = Cell> {
        let chunks = grid.frame.all().chunks().cells().zip(&self.chunk_stamps);
        chunks.filter(|(chunk, stamp)| grid.chunk_stamp(*chunk) != **stamp).map(|it| it.0)
    }

    fn follow(&mut self, grid: &Grid) {
        if std::mem::replace(&mut self.stamp, grid.cells_stamp()) == self.stamp {
            return;
        }
        let (all, reach) = (grid.frame.all(), self.access.clearance.reach());
        let mut blocks = Vec::new();
        for chunk in self.changed_chunks(grid).collect::<Vec<_>>() {
            self.chunk_stamps[all.chunks().index(chunk)] = grid.chunk_stamp(chunk);
            blocks.push(Block::of_chunk(chunk).grown(reach).within(all));
        }
        if blocks.iter().map(|it| it.count() as u64).sum::<u64>() > all.count() as u64 {
            blocks = vec![all];
        }
        let (mut shut, mut touched) = (Vec::new(), Touched::default());
        for block in blocks {
            grid.shut_cells(self.access, block, &mut shut);
            for (cell, &shut) in block.cells().zip(&shut) {
                if self.space.cover.set_wall(cell, shut) {
                    touched.insert(cell);
                }
            }
        }
        self.space.rebuild(touched);
    }
}
