//! Cuts one chunk into its connected pieces.

use super::{Label, Labels, UNLABELLED};
use crate::grid::cell::{CHUNK, Cell, set_bits};
use crate::grid::cover::Cover;

/// A pocket is a piece that does not touch its chunk's border. It connects to nothing, so it needs
/// no record. A chunk has at most 30 pieces and 98 pockets.
pub(super) const FIRST_POCKET: u8 = 128;
pub(super) const BLOCKED: u8 = u8::MAX;

/// Open cells of one chunk that connect inside it, and touch its border.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    /// For each straight direction, a bit for each of the piece's cells on that side of the chunk.
    pub(super) sides: [u16; 4],
    pub(super) label: Label,
}

/// A bit for each cell of a chunk. The first and last rows stay empty, as neighbours for the rest.
type Rows = [u16; CHUNK as usize + 2];

impl Labels {
    /// Numbers the chunk's cells afresh, and leaves its pieces unlabelled.
    pub(super) fn cut(&mut self, cover: &Cover, chunk: Cell) {
        let block = self.cells_of(chunk);
        let width = (block.last.x - block.first.x + 1) as usize;
        let firsts = (0..CHUNK).map(|y| block.first + Cell::new(0, y));
        // Most chunks of a large grid are open ground.
        if block.count() == (CHUNK * CHUNK) as usize
            && firsts.clone().all(|it| cover.is_open_run(it, CHUNK as usize))
        {
            firsts.for_each(|it| self.numbers[self.cells.index(it)..][..CHUNK as usize].fill(0));
            let whole = Piece { sides: [u16::MAX; 4], label: UNLABELLED };
            self.pieces[self.chunks.index(chunk)] = [whole].into();
            return;
        }
        let mut left = Rows::default();
        for (y, row) in (block.first.y..=block.last.y).zip(&mut left[1..]) {
            let first = Cell::new(block.first.x, y);
            self.numbers[self.cells.index(first)..][..width].fill(BLOCKED);
            *row = cover.open_run(first, width);
        }

        let (mut pieces, mut pocket) = (Vec::new(), FIRST_POCKET);
        while let Some(found) = take_piece(&mut left) {
            let rows = &found[1..=CHUNK as usize];
            let column = |x: i32| rows.iter().fold(0, |bits, row| bits << 1 | row >> x & 1);
            let sides = [column(CHUNK - 1), rows[CHUNK as usize - 1], column(0), rows[0]];
            let number = if sides == [0; 4] {
                pocket += 1;
                pocket - 1
            } else {
                pieces.push(Piece { sides, label: UNLABELLED });
                pieces.len() as u8 - 1
            };
            for (y, &row) in (block.first.y..).zip(rows) {
                let first = self.cells.index(Cell::new(block.first.x, y));
                set_bits(row).for_each(|x| self.numbers[first + x] = number);
            }
        }
        self.pieces[self.chunks.index(chunk)] = pieces.into();
    }
}

/// Removes from `left` the cells that connect to its first one, and returns them.
fn take_piece(left: &mut Rows) -> Option<Rows> {
    let y = left.iter().position(|&row| row != 0)?;
    let mut piece = Rows::default();
    piece[y] = left[y] & left[y].wrapping_neg();
    loop {
        let mut grown = Rows::default();
        for y in 1..=CHUNK as usize {
            let row = piece[y];
            // Adding a cell to its run of open cells carries to the end of the run.
            let along = (left[y].wrapping_add(row) ^ left[y]) | row | row >> 1;
            grown[y] = (along | piece[y - 1] | piece[y + 1]) & left[y];
        }
        if grown == piece {
            left.iter_mut().zip(piece).for_each(|(left, taken)| *left &= !taken);
            return Some(piece);
        }
        piece = grown;
    }
}
