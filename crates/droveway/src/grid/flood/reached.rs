//! What a flood knows of each cell: its cost, and the step that reached it.

use super::onward::SOURCE;
use crate::grid::cell::{Cell, STEPS};
use crate::grid::profile::COST_BITS;

/// The low bits of a word hold the direction, and above them whether the cell has been expanded.
pub(super) const DIRECTION: u64 = 0xf;
pub(super) const EXPANDED: u64 = 0x10;
pub(super) const FLAGS: u32 = 5;

/// A word for each cell, whose high bits are its merit: the flood's `zero` less the cost.
///
/// Each flood has greater merits than all before it, so one comparison says "new, or cheaper", and
/// nothing needs clearing.
#[derive(Clone, Default)]
pub(in crate::grid) struct Reached {
    /// By [`Cell::bordered_index`].
    pub(super) words: Vec<u64>,
    pub(super) zero: u64,
    /// The greatest merit of earlier floods.
    stale: u64,
    size: Cell,
}

impl Reached {
    /// Forgets all, for a flood of a grid of `size` whose costs stay below `bound`.
    pub(super) fn begin(&mut self, size: Cell, bound: u64) {
        if self.words.len() < size.bordered_count() {
            // Fresh zeroed memory costs nothing until a flood touches it.
            (self.words, self.zero) = (vec![0; size.bordered_count()], 0);
        } else if (self.zero + bound) >> (COST_BITS + 1) != 0 {
            self.words.fill(0);
            self.zero = 0;
        }
        (self.stale, self.zero, self.size) = (self.zero, self.zero + bound, size);
    }

    /// Records a way to a cell, unless it has one as cheap. Returns whether it did.
    pub(super) fn offer(&mut self, cell: Cell, cost: u64, direction: usize) -> bool {
        let word = &mut self.words[cell.bordered_index(self.size)];
        let cheaper = self.zero - cost > *word >> FLAGS;
        if cheaper {
            *word = (self.zero - cost) << FLAGS | direction as u64;
        }
        cheaper
    }

    /// The least cost found so far, for a cell of the grid or its border.
    #[inline]
    pub(in crate::grid) fn cost(&self, cell: Cell) -> Option<u64> {
        let merit = self.words[cell.bordered_index(self.size)] >> FLAGS;
        (merit > self.stale).then(|| self.zero - merit)
    }

    /// The next cell on the way from a reached one back to its source.
    #[inline]
    pub(in crate::grid) fn before(&self, cell: Cell) -> Option<Cell> {
        let direction = (self.words[cell.bordered_index(self.size)] & DIRECTION) as usize;
        (direction < SOURCE).then(|| cell - STEPS[direction])
    }

    /// A reached cell and all before it.
    pub(in crate::grid) fn trail(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        std::iter::successors(Some(cell), |&cell| self.before(cell))
    }
}
