//! What blocks each cell. The jump tables and the labels are derived from this.

use std::collections::BTreeMap;

use super::cell::{Block, Cell, STEPS};
use super::stamps::Stamps;
use crate::copy::clone_in_place;
use crate::hash::StateHash;

/// The bit of a cell that was blocked by itself.
const WALL: u8 = 0x80;
/// The bits that count the obstacles over a cell.
const COUNT: u8 = 0x7f;
/// How many bytes share an entry of the excess. With an entry each, a wide pile would take gigabytes.
const PAGE: usize = 256;

/// A byte for each cell, 0 where it is open.
///
/// A border of blocked cells surrounds the grid, so a look at a neighbour needs no range check.
#[derive(Debug)]
pub(super) struct Cover {
    size: Cell,
    bytes: Vec<u8>,
    /// For each page with a cell under more obstacles than `COUNT` can hold, how many more each has.
    excess: BTreeMap<usize, Box<[u32; PAGE]>>,
    /// Of the blocked cells.
    stamps: Stamps,
}

clone_in_place!(Cover { size, bytes, excess, stamps });

impl Cover {
    /// `blocked` has an entry for each cell, row by row.
    pub(super) fn new(size: Cell, mut blocked: impl Iterator<Item = bool>) -> Self {
        let (mut bytes, mut stamps) = (vec![WALL; size.bordered_count()], Stamps::new(size));
        for y in 0..size.y {
            let row = &mut bytes[Cell::new(0, y).bordered_index(size)..][..size.x as usize];
            for ((x, byte), blocked) in (0..).zip(row).zip(&mut blocked) {
                *byte = if blocked { WALL } else { 0 };
                if blocked {
                    stamps.flip(Cell::new(x, y), 0);
                }
            }
        }
        Self { size, bytes, excess: BTreeMap::new(), stamps }
    }

    pub(super) fn all(&self) -> Block {
        Block::of_size(self.size)
    }

    pub(super) fn stamp(&self) -> u64 {
        self.stamps.whole()
    }

    pub(super) fn chunk_stamp(&self, chunk: Cell) -> u64 {
        self.stamps.of_chunk(chunk)
    }

    #[inline]
    fn index(&self, cell: Cell) -> usize {
        cell.bordered_index(self.size)
    }

    /// For a cell of the grid or its border.
    #[inline]
    pub(super) fn is_open(&self, cell: Cell) -> bool {
        self.bytes[self.index(cell)] == 0
    }

    /// Whether a cell of the grid was blocked by itself.
    pub(super) fn is_wall(&self, cell: Cell) -> bool {
        self.bytes[self.index(cell)] & WALL != 0
    }

    /// Whether no more than so many obstacles block a cell of the grid, and nothing else does.
    pub(super) fn is_only_under(&self, cell: Cell, obstacles: u32) -> bool {
        !self.is_wall(cell) && u32::from(self.bytes[self.index(cell)]) <= obstacles
    }

    /// Whether a cell of the grid is blocked, and the four beside it too, so that no step leaves it.
    pub(super) fn is_buried(&self, cell: Cell) -> bool {
        !self.is_open(cell) && !cell.beside().iter().any(|&beside| self.is_open(beside))
    }

    /// A bit for each direction in which the neighbour of this cell of the grid is open.
    #[inline]
    pub(super) fn open_neighbours(&self, cell: Cell) -> u8 {
        let row = |y: i32| &self.bytes[self.index(cell + Cell::new(-1, y))..][..3];
        let rows = [row(-1), row(0), row(1)];
        let open = |step: Cell| rows[(step.y + 1) as usize][(step.x + 1) as usize] == 0;
        (0..8).fold(0, |bits, direction| bits | u8::from(open(STEPS[direction])) << direction)
    }

    /// Visits the open cells of a row that have a blocked neighbour.
    #[inline]
    pub(super) fn each_by_a_wall(&self, y: i32, mut visit: impl FnMut(Cell)) {
        /// With their neighbours they are one vector, which passes over open ground.
        const AT_ONCE: usize = 14;
        let rows = [-1, 0, 1].map(|dy| &self.bytes[self.index(Cell::new(-1, y + dy))..]);
        for first in (0..self.size.x).step_by(AT_ONCE) {
            let is_clear = |row: &&[u8]| row[first as usize..].starts_with(&[0; AT_ONCE + 2]);
            if !rows.iter().all(is_clear) {
                (first..self.size.x.min(first + AT_ONCE as i32))
                    .map(|x| Cell::new(x, y))
                    .filter(|&it| self.is_open(it) && self.open_neighbours(it) != u8::MAX)
                    .for_each(&mut visit);
            }
        }
    }

    /// By [`Cell::bordered_index`], 0 where a cell is open.
    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Whether `count` cells in a row from `first` on are all open.
    #[inline]
    pub(super) fn is_open_run(&self, first: Cell, count: usize) -> bool {
        self.bytes[self.index(first)..][..count].iter().fold(0, |any, byte| any | byte) == 0
    }

    /// A bit for each of `count` cells in a row from `first` on, set where it is open.
    pub(super) fn open_run(&self, first: Cell, count: usize) -> u16 {
        let bytes = &self.bytes[self.index(first)..][..count];
        bytes.iter().rev().fold(0, |bits, &byte| bits << 1 | u16::from(byte == 0))
    }

    /// Sets or clears the cell's own wall. Returns whether that opened or blocked it.
    pub(super) fn set_wall(&mut self, cell: Cell, wall: bool) -> bool {
        let byte = self.bytes[self.index(cell)];
        self.store(cell, if wall { byte | WALL } else { byte & COUNT })
    }

    /// Gives cells in a row from `first` on, which are under no obstacle yet, their numbers of them.
    pub(super) fn set_obstacles(&mut self, mut first: Cell, mut counts: &[u32]) {
        while !counts.is_empty() {
            let index = self.index(first);
            let own;
            (own, counts) = counts.split_at(counts.len().min(PAGE - index % PAGE));
            if own.iter().any(|&count| count > COUNT.into()) {
                for (excess, count) in self.excess_from(index).iter_mut().zip(own) {
                    *excess = count.saturating_sub(COUNT.into());
                }
            }
            for (index, &count) in (index..).zip(own) {
                self.store(first, self.bytes[index] | count.min(COUNT.into()) as u8);
                first.x += 1;
            }
        }
    }

    /// The excess of a byte and of those after it in its page.
    fn excess_from(&mut self, index: usize) -> &mut [u32] {
        &mut self.excess.entry(index / PAGE).or_insert_with(|| Box::new([0; PAGE]))[index % PAGE..]
    }

    /// Counts one more obstacle over the cell. Returns whether that blocked it.
    pub(super) fn add_obstacle(&mut self, cell: Cell) -> bool {
        let index = self.index(cell);
        if self.bytes[index] & COUNT == COUNT {
            self.excess_from(index)[0] += 1;
            return false;
        }
        self.store(cell, self.bytes[index] + 1)
    }

    /// Undoes one `add_obstacle`. Returns whether that opened the cell.
    pub(super) fn remove_obstacle(&mut self, cell: Cell) -> bool {
        let index = self.index(cell);
        let page = self.excess.get_mut(&(index / PAGE));
        let Some(page) = page.filter(|page| page[index % PAGE] > 0) else {
            return self.store(cell, self.bytes[index] - 1);
        };
        page[index % PAGE] -= 1;
        // From this cell on first, since that is where one that is not 0 is likeliest.
        if page[index % PAGE..].iter().chain(&page[..index % PAGE]).all(|&excess| excess == 0) {
            self.excess.remove(&(index / PAGE));
        }
        false
    }

    fn store(&mut self, cell: Cell, byte: u8) -> bool {
        let index = self.index(cell);
        let flipped = (self.bytes[index] == 0) != (byte == 0);
        self.bytes[index] = byte;
        if flipped {
            self.stamps.flip(cell, 0);
        }
        flipped
    }

    /// Hashes the cells' own walls, also those that lie under an obstacle.
    pub(super) fn hash_walls(&self, hash: &mut StateHash) {
        for bytes in self.bytes.chunks(64) {
            hash.word(
                bytes.iter().fold(0_u64, |bits, byte| bits << 1 | u64::from(byte & WALL != 0)),
            );
        }
    }
}
