//! The tables of the jump point search, kept true under edits.
//!
//! They answer what the jump table of JPS+ answers (Harabor and Grastien, "Improving Jump Point
//! Search", 2014), but as bits instead of distances: three for each cell and direction. Each
//! direction lays its bits out so that a step that way is the next bit, so one count of trailing
//! zeros scans 64 cells, along diagonals too. An edit rewrites the bits around the cell, and those
//! of the cells in three rows and three columns that look at it.
//!
//! | Bit | Straight direction `d` | Diagonal `4 + q` |
//! | --- | --- | --- |
//! | 0 | Arriving here forces a turn into quadrant `d` | A jump point lies ahead in direction `q` |
//! | 1 | The same for quadrant `d - 1` | The same in direction `q + 1` |
//! | `END` | No further step this way | No further step this way |
//!
//! Quadrant `q` is the diagonal `4 + q` with the straight directions on either side of it. All
//! indices wrap at 4. Blocked cells have no bits set.

use super::cell::{Block, Cell, STEPS};
use super::cover::Cover;
use super::moves::Moves;
use crate::copy::clone_in_place;

pub(super) const END: usize = 2;

/// Where one direction keeps each cell: at `base + x × per_column + y × per_row`, plus `wrap` if
/// that is negative, plus `first`.
///
/// Diagonals that leave the grid on one side go on from the other, so no position is wasted. No
/// scan follows them there: an `END` bit stops it first.
#[derive(Clone, Copy, Debug)]
struct Layout {
    per_column: i32,
    per_row: i32,
    base: i32,
    wrap: i32,
    first: i32,
}

impl Layout {
    fn new(size: Cell, direction: usize) -> Self {
        let step = STEPS[direction];
        // The strides as if the step were toward +x and +y; mirroring below makes it so.
        let (per_column, per_row) = match (step.x != 0, step.y != 0) {
            (true, false) => (1, size.x),
            (false, _) => (size.y, 1),
            (true, true) if size.x >= size.y => (size.y, 1 - size.y),
            (true, true) => (1 - size.x, size.x),
        };
        let mirror = |stride: i32, step: i32, count: i32| {
            if step < 0 { (-stride, stride * (count - 1)) } else { (stride, 0) }
        };
        let (per_column, column_base) = mirror(per_column, step.x, size.x);
        let (per_row, row_base) = mirror(per_row, step.y, size.y);
        let wrap = size.x * size.y;
        let first = direction as i32 * wrap;
        Self { per_column, per_row, base: column_base + row_base, wrap, first }
    }
}

#[derive(Debug)]
pub(super) struct Jumps {
    layouts: [Layout; 8],
    /// The three bits of 64 positions, side by side because a scan wants them together.
    words: Vec<[u64; 3]>,
}

clone_in_place!(Jumps { layouts, words });

impl Jumps {
    pub(super) fn new(cover: &Cover) -> Self {
        let size = cover.all().last + Cell::new(1, 1);
        let layouts = std::array::from_fn(|direction| Layout::new(size, direction));
        // A window that starts at or just past the last position reads one word further.
        let words = vec![[0; 3]; 8 * (size.x * size.y) as usize / 64 + 2];
        let mut jumps = Self { layouts, words };
        for y in 0..size.y {
            // The tables start clear, which is right for all but the open cells next to a wall.
            cover.each_by_a_wall(y, |cell| jumps.refresh(cover, cell));
        }
        jumps
    }

    /// Follows a change of any cells in `block`.
    pub(super) fn update(&mut self, cover: &Cover, block: Block) {
        for cell in block.grown(1).within(cover.all()).cells() {
            self.refresh(cover, cell);
        }
    }

    /// Where a direction keeps the bits of a cell. The next cell that way is at the next position.
    #[inline(always)]
    pub(super) fn position(&self, direction: usize, cell: Cell) -> usize {
        let layout = &self.layouts[direction];
        let offset = layout.base + cell.x * layout.per_column + cell.y * layout.per_row;
        (offset + (offset >> 31 & layout.wrap) + layout.first) as usize
    }

    /// The three bits of the 64 positions that start at `position`.
    #[inline(always)]
    pub(super) fn window(&self, position: usize) -> [u64; 3] {
        let words = &self.words[position / 64..][..2];
        let bits = |bit: usize| {
            let both = u128::from(words[1][bit]) << 64 | u128::from(words[0][bit]);
            (both >> (position % 64)) as u64
        };
        [bits(0), bits(1), bits(END)]
    }

    /// How many steps can be taken from an open cell in a direction.
    pub(super) fn free_run(&self, cell: Cell, direction: usize) -> u32 {
        let position = self.position(direction, cell);
        let mut steps = 0;
        loop {
            match self.window(position + steps as usize)[END] {
                0 => steps += 64,
                ends => return steps + ends.trailing_zeros(),
            }
        }
    }

    /// Whether all is open from an open cell to another in its row or column.
    pub(super) fn is_clear(&self, from: Cell, to: Cell) -> bool {
        let offset = to - from;
        let direction = usize::from(offset.y != 0) + 2 * usize::from(offset.x + offset.y < 0);
        self.free_run(from, direction) >= offset.steps().0
    }

    /// The steps from a cell to the jump point that lies ahead of it in a straight direction, and
    /// the quadrants that arriving there forces, a bit for each. There must be such a point.
    #[inline(always)]
    pub(super) fn next_jump_point(&self, cell: Cell, direction: usize) -> (u32, u8) {
        let position = self.position(direction, cell);
        let mut steps = 1;
        loop {
            let [this, previous, _] = self.window(position + steps as usize);
            if this | previous != 0 {
                let found = (this | previous).trailing_zeros();
                let quadrants = (this >> found & 1) << direction
                    | (previous >> found & 1) << ((direction + 3) % 4);
                return (steps + found, quadrants as u8);
            }
            steps += 64;
        }
    }

    #[inline(always)]
    fn get(&self, direction: usize, bit: usize, cell: Cell) -> bool {
        let position = self.position(direction, cell);
        self.words[position / 64][bit] >> (position % 64) & 1 == 1
    }

    #[inline(always)]
    fn set(&mut self, direction: usize, bit: usize, cell: Cell, value: bool) {
        let position = self.position(direction, cell);
        let word = &mut self.words[position / 64][bit];
        *word = *word & !(1 << (position % 64)) | u64::from(value) << (position % 64);
    }

    /// Rewrites the bits that a cell's 3 × 3 neighbourhood decides, and what depends on them.
    fn refresh(&mut self, cover: &Cover, cell: Cell) {
        let open = cover.is_open(cell);
        let neighbours = if open { cover.open_neighbours(cell) } else { 0 };
        let ends = if open { !Moves::Eight.legal(neighbours) } else { 0 };
        for direction in 0..8 {
            self.set(direction, END, cell, ends >> direction & 1 == 1);
        }
        self.refresh_straight::<0>(cover, cell, neighbours);
        self.refresh_straight::<1>(cover, cell, neighbours);
        self.refresh_straight::<2>(cover, cell, neighbours);
        self.refresh_straight::<3>(cover, cell, neighbours);
    }

    /// Rewrites, for the straight direction `D`, whether a cell is a jump point and sees one, and
    /// whether the cells behind it do.
    fn refresh_straight<const D: usize>(&mut self, cover: &Cover, cell: Cell, neighbours: u8) {
        let straight = |direction: usize| neighbours >> (direction % 4) & 1 == 1;
        let diagonal = |quadrant: usize| neighbours >> (4 + quadrant % 4) & 1 == 1;
        // A turn is forced where a wall at the side has just ended.
        let forced = [
            straight(D + 2) & straight(D + 1) & !diagonal(D + 1),
            straight(D + 2) & straight(D + 3) & !diagonal(D + 2),
        ];
        self.set(D, 0, cell, forced[0]);
        self.set(D, 1, cell, forced[1]);

        let ahead = cell + STEPS[D];
        let sees = straight(D) && self.is_jump_point::<D>(ahead) | self.sees::<D>(ahead);
        self.set_sees::<D>(cell, sees);

        // All cells back to the next wall or jump point see the same.
        let (mut behind, seen) = (cell - STEPS[D], sees | forced[0] | forced[1]);
        if cover.is_open(behind) && self.sees::<D>(behind) != seen {
            loop {
                self.set_sees::<D>(behind, seen);
                if self.is_jump_point::<D>(behind) || !cover.is_open(behind - STEPS[D]) {
                    return;
                }
                behind = behind - STEPS[D];
            }
        }
    }

    #[inline(always)]
    fn is_jump_point<const D: usize>(&self, cell: Cell) -> bool {
        self.get(D, 0, cell) | self.get(D, 1, cell)
    }

    /// Whether a jump point lies ahead of a cell, in the straight direction `D`.
    #[inline(always)]
    pub(super) fn sees<const D: usize>(&self, cell: Cell) -> bool {
        self.get(4 + D, 0, cell)
    }

    /// The bit is kept twice, for the diagonals on either side.
    #[inline(always)]
    fn set_sees<const D: usize>(&mut self, cell: Cell, sees: bool) {
        self.set(4 + D, 0, cell, sees);
        self.set(4 + (D + 3) % 4, 1, cell, sees);
    }
}
