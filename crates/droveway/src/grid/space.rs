//! Open and blocked cells, with the tables that searches read.

use super::cell::{Block, Cell};
use super::cover::Cover;
use super::jumps::Jumps;
use super::labels::Labels;
use crate::copy::clone_in_place;

/// Where a body may stand. A grid keeps the space of a point; those of wider bodies are
/// [views](super::views).
#[derive(Debug)]
pub(super) struct Space {
    pub(super) cover: Cover,
    pub(super) jumps: Jumps,
    pub(super) labels: Labels,
}

clone_in_place!(Space { cover, jumps, labels });

impl Space {
    pub(super) fn new(cover: Cover) -> Self {
        Self { jumps: Jumps::new(&cover), labels: Labels::new(&cover), cover }
    }

    /// Brings what is derived from the cover up to date.
    pub(super) fn rebuild(&mut self, touched: Touched) {
        /// Updating a cell's tables costs about as much as building those of this many.
        const UPDATE_COST: usize = 8;
        let blocks = touched.merged();
        let cells: usize = blocks.iter().map(|it| it.count()).sum();
        if cells * UPDATE_COST > self.cover.all().count() {
            self.jumps = Jumps::new(&self.cover);
        } else {
            blocks.iter().for_each(|block| self.jumps.update(&self.cover, *block));
        }
        self.labels.update(&self.cover, blocks.iter().map(|block| block.first.chunk()));
    }
}

/// Blocks around the cells that were opened or blocked, each within one chunk.
#[derive(Default)]
pub(super) struct Touched(Vec<Block>);

impl Touched {
    pub(super) fn insert(&mut self, cell: Cell) {
        match self.0.last_mut() {
            Some(block) if block.first.chunk() == cell.chunk() => *block = block.including(cell),
            _ => self.0.push(Block::around(cell, 0)),
        }
    }

    /// One block for each chunk.
    fn merged(mut self) -> Vec<Block> {
        self.0.sort_by_key(|block| block.first.chunk());
        self.0.dedup_by(|next, kept| {
            let same = next.first.chunk() == kept.first.chunk();
            if same {
                *kept = kept.including(next.first).including(next.last);
            }
            same
        });
        self.0
    }
}
