//! What a flood knows of each cell: its cost, and the step that reached it.

use super::onward::SOURCE;
use super::queue::Entry;
use crate::grid::cell::{Cell, STEPS};
use crate::grid::profile::COST_BITS;

/// The low bits of a word hold the direction.
pub(super) const FLAGS: u32 = 4;
pub(super) const DIRECTION: u64 = (1 << FLAGS) - 1;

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

    /// Makes a cell a source, unless it is one as cheap already.
    pub(super) fn add_source(&mut self, cell: Cell, cost: u64) -> Option<Entry> {
        let (index, word) =
            (cell.bordered_index(self.size), (self.zero - cost) << FLAGS | SOURCE as u64);
        (word > self.words[index]).then(|| {
            self.words[index] = word;
            Entry { index: index as u32, check: word as u32 }
        })
    }

    /// The least cost found so far, for a cell of the grid or its border.
    #[inline]
    pub(in crate::grid) fn cost(&self, cell: Cell) -> Option<u64> {
        let merit = self.words[cell.bordered_index(self.size)] >> FLAGS;
        (merit > self.stale).then(|| self.zero - merit)
    }

    /// The least cost so far by way of any of some cells, each with a cost to add, and that cell.
    #[inline]
    pub(in crate::grid) fn best_of(&self, exits: &[(Cell, u64)]) -> Option<(u64, Cell)> {
        exits.iter().filter_map(|&(exit, rest)| Some((self.cost(exit)? + rest, exit))).min()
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
