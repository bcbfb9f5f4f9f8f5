//! Hashes of a grid's content, whole and by chunk, that follow each edit in constant time.

use super::cell::{Block, Cell};
use crate::copy::clone_in_place;
use crate::hash::mix;

/// The exclusive or of a hash of each fact (Zobrist, 1970). Unlike a counter, it names the same
/// content again after a rewind.
#[derive(Debug)]
pub(super) struct Stamps {
    whole: u64,
    chunks: Block,
    by_chunk: Vec<u64>,
}

clone_in_place!(Stamps { whole, chunks, by_chunk });

impl Stamps {
    pub(super) fn new(size: Cell) -> Self {
        let chunks = Block::of_size(size).chunks();
        Self { whole: 0, chunks, by_chunk: vec![0; chunks.count()] }
    }

    pub(super) fn whole(&self) -> u64 {
        self.whole
    }

    pub(super) fn of_chunk(&self, chunk: Cell) -> u64 {
        self.by_chunk[self.chunks.index(chunk)]
    }

    /// Adds a fact about a cell, or takes it away again. Each kind of fact has its own number.
    pub(super) fn flip(&mut self, cell: Cell, fact: u8) {
        let key = mix(u64::from(fact) << 56 | (cell.y as u64) << 28 | cell.x as u64);
        self.whole ^= key;
        self.by_chunk[self.chunks.index(cell.chunk())] ^= key;
    }
}
