//! Connectivity: two open cells have the same label exactly when a path joins them.
//!
//! The grid is cut into chunks of 16 × 16, and each chunk into its connected pieces. Labels belong
//! to pieces, so even an edit that splits the map in two relabels a few thousand pieces instead of a
//! million cells. Which number a label has depends on the edits so far, so only their equality may
//! ever reach a result.

mod chunk;
mod nearest;
mod repair;

use self::chunk::{BLOCKED, FIRST_POCKET, Piece};
use super::cell::{Block, Cell, STEPS};
use super::cover::Cover;
use crate::copy::clone_in_place;

pub(super) type Label = u64;

/// Set in the labels of pockets, which are made from their place instead of being handed out.
const POCKET: Label = 1 << 63;
/// The label of a piece that waits for one. Those handed out are greater.
const UNLABELLED: Label = 0;

/// A piece, by its chunk and its number there.
#[derive(Clone, Copy, Debug, PartialEq)]
struct PieceId {
    chunk: Cell,
    number: u8,
}

#[derive(Debug)]
pub(super) struct Labels {
    /// The grid's cells and its chunks.
    cells: Block,
    chunks: Block,
    /// For each cell, the number of its piece or pocket in its chunk, or `BLOCKED`.
    numbers: Vec<u8>,
    /// For each chunk, the pieces that touch its border.
    pieces: Vec<Box<[Piece]>>,
    last_label: Label,
}

clone_in_place!(Labels { cells, chunks, numbers, pieces, last_label });

impl Labels {
    pub(super) fn new(cover: &Cover) -> Self {
        let cells = cover.all();
        let chunks = cells.chunks();
        let mut labels = Self {
            cells,
            chunks,
            numbers: vec![BLOCKED; cells.count()],
            pieces: vec![Box::default(); chunks.count()],
            last_label: UNLABELLED,
        };
        chunks.cells().for_each(|chunk| labels.cut(cover, chunk));
        labels.label_all();
        labels
    }

    /// The label of a cell; `None` if it is blocked or outside the grid.
    #[inline]
    pub(super) fn of(&self, cell: Cell) -> Option<Label> {
        if !self.cells.contains(cell) {
            return None;
        }
        let chunk = self.chunks.index(cell.chunk());
        match self.numbers[self.cells.index(cell)] {
            BLOCKED => None,
            number @ FIRST_POCKET.. => Some(POCKET | (chunk as Label) << 8 | Label::from(number)),
            number => Some(self.pieces[chunk][usize::from(number)].label),
        }
    }

    /// Follows a change of any cells in the given chunks.
    pub(super) fn update(&mut self, cover: &Cover, mut changed: impl Iterator<Item = Cell>) {
        let mut work = 0;
        while let Some(chunk) = changed.next() {
            // A large batch could split and join the map again and again. Once the repairs have
            // cost as much as labelling everything would, do that instead.
            if work > self.pieces.len() {
                std::iter::once(chunk).chain(changed).for_each(|chunk| self.cut(cover, chunk));
                return self.label_all();
            }
            work += self.repair(cover, chunk);
        }
    }

    fn label_all(&mut self) {
        self.pieces.iter_mut().flatten().for_each(|piece| piece.label = UNLABELLED);
        let mut waiting = Vec::new();
        for chunk in self.chunks.cells() {
            for seed in self.pieces_of(chunk) {
                if self.label(seed) != UNLABELLED {
                    continue;
                }
                let label = self.fresh_label();
                waiting.push(seed);
                while let Some(piece) = waiting.pop() {
                    if self.label(piece) == UNLABELLED {
                        self.set_label(piece, label);
                        self.neighbours(piece, &mut waiting);
                    }
                }
            }
        }
    }

    fn fresh_label(&mut self) -> Label {
        self.last_label += 1;
        self.last_label
    }

    fn cells_of(&self, chunk: Cell) -> Block {
        Block::of_chunk(chunk).within(self.cells)
    }

    fn pieces_of(&self, chunk: Cell) -> impl Iterator<Item = PieceId> + use<> {
        let count = self.pieces[self.chunks.index(chunk)].len() as u8;
        (0..count).map(move |number| PieceId { chunk, number })
    }

    fn piece(&self, id: PieceId) -> &Piece {
        &self.pieces[self.chunks.index(id.chunk)][usize::from(id.number)]
    }

    fn label(&self, id: PieceId) -> Label {
        self.piece(id).label
    }

    fn set_label(&mut self, id: PieceId, label: Label) {
        self.pieces[self.chunks.index(id.chunk)][usize::from(id.number)].label = label;
    }

    /// Appends the pieces of other chunks that a step leads to.
    fn neighbours(&self, id: PieceId, found: &mut Vec<PieceId>) {
        for (direction, side) in self.piece(id).sides.into_iter().enumerate() {
            let chunk = id.chunk + STEPS[direction];
            if side != 0 && self.chunks.contains(chunk) {
                for (number, other) in (0..).zip(&self.pieces[self.chunks.index(chunk)]) {
                    if other.sides[direction ^ 2] & side != 0 {
                        found.push(PieceId { chunk, number });
                    }
                }
            }
        }
    }
}
