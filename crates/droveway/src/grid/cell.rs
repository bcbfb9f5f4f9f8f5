//! A cell's coordinates, the eight directions from it, and blocks of cells.

use std::ops::{Add, Mul, Sub};

use crate::hash::StateHash;
use crate::save::record;

/// A column and a row, or the difference of two. It may lie outside the grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cell {
    pub(crate) x: i32,
    pub(crate) y: i32,
}

record!(Cell { x, y });

/// The side of a chunk, in cells. Stamps and labels are kept by chunk.
pub(super) const CHUNK: i32 = 16;

/// The steps to the eight neighbours, indexed by direction: four straight, then four diagonal.
/// Diagonal `4 + d` lies between the straight directions `d` and `(d + 1) % 4`.
pub(super) const STEPS: [Cell; 8] = [
    Cell::new(1, 0),
    Cell::new(0, 1),
    Cell::new(-1, 0),
    Cell::new(0, -1),
    Cell::new(1, 1),
    Cell::new(-1, 1),
    Cell::new(-1, -1),
    Cell::new(1, -1),
];

impl Cell {
    pub(super) const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The cell as the public API spells it. It must be inside the grid.
    pub(super) fn public(self) -> [u32; 2] {
        [self.x as u32, self.y as u32]
    }

    /// Its place, row by row, in a grid of `size` with a border of one cell all round.
    #[inline]
    pub(super) fn bordered_index(self, size: Self) -> usize {
        ((self.y + 1) * (size.x + 2) + self.x + 1) as usize
    }

    /// The cells of a grid of this size and of its border.
    pub(super) fn bordered_count(self) -> usize {
        (self.x as usize + 2) * (self.y as usize + 2)
    }

    /// The column and row of the chunk that holds this cell.
    pub(super) fn chunk(self) -> Self {
        Self::new(self.x.div_euclid(CHUNK), self.y.div_euclid(CHUNK))
    }

    /// The four cells that share an edge with this one.
    pub(super) fn beside(self) -> [Self; 4] {
        [self + STEPS[0], self + STEPS[1], self + STEPS[2], self + STEPS[3]]
    }

    /// One step in the direction of this offset.
    pub(super) fn signum(self) -> Self {
        Self::new(self.x.signum(), self.y.signum())
    }

    /// The steps that cover this offset on open ground with 8-way moves: `(straight, diagonal)`.
    pub(super) fn steps(self) -> (u32, u32) {
        let (x, y) = (self.x.unsigned_abs(), self.y.unsigned_abs());
        (x.abs_diff(y), x.min(y))
    }

    /// Where the way to another cell turns, if it goes diagonally first and then straight.
    pub(super) fn bend_toward(self, other: Self) -> Self {
        self + (other - self).signum() * (other - self).steps().1 as i32
    }

    pub(super) fn hash(self, hash: &mut StateHash) {
        hash.word(u64::from(self.x as u32) << 32 | u64::from(self.y as u32));
    }

    pub(super) fn distance_squared(self, other: Self) -> u64 {
        u64::from(self.x.abs_diff(other.x)).pow(2) + u64::from(self.y.abs_diff(other.y)).pow(2)
    }

    pub(super) fn least(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y))
    }

    pub(super) fn greatest(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y))
    }
}

impl Add for Cell {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Cell {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<i32> for Cell {
    type Output = Self;
    fn mul(self, factor: i32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// The cells from `first` to `last`, both included.
#[derive(Clone, Copy, Debug)]
pub(super) struct Block {
    pub(super) first: Cell,
    pub(super) last: Cell,
}

impl Block {
    /// All cells of a grid of `size`.
    pub(super) fn of_size(size: Cell) -> Self {
        Self { first: Cell::new(0, 0), last: size - Cell::new(1, 1) }
    }

    /// All cells of a chunk, also those beyond the grid.
    pub(super) fn of_chunk(chunk: Cell) -> Self {
        Self { first: chunk * CHUNK, last: chunk * CHUNK + Cell::new(CHUNK - 1, CHUNK - 1) }
    }

    pub(super) fn around(centre: Cell, reach: i32) -> Self {
        Self { first: centre, last: centre }.grown(reach)
    }

    pub(super) fn grown(self, by: i32) -> Self {
        Self { first: self.first - Cell::new(by, by), last: self.last + Cell::new(by, by) }
    }

    pub(super) fn including(self, cell: Cell) -> Self {
        Self { first: self.first.least(cell), last: self.last.greatest(cell) }
    }

    pub(super) fn within(self, other: Self) -> Self {
        Self { first: self.first.greatest(other.first), last: self.last.least(other.last) }
    }

    pub(super) fn contains(self, cell: Cell) -> bool {
        (self.first.x..=self.last.x).contains(&cell.x)
            && (self.first.y..=self.last.y).contains(&cell.y)
    }

    pub(super) fn nearest(self, cell: Cell) -> Cell {
        cell.greatest(self.first).least(self.last)
    }

    /// The chunks that hold these cells.
    pub(super) fn chunks(self) -> Self {
        Self { first: self.first.chunk(), last: self.last.chunk() }
    }

    /// The place of a cell among [`cells`](Self::cells), in a block that starts at (0, 0).
    pub(super) fn index(self, cell: Cell) -> usize {
        (cell.y * (self.last.x + 1) + cell.x) as usize
    }

    pub(super) fn count(self) -> usize {
        let size = self.last - self.first + Cell::new(1, 1);
        (size.x * size.y) as usize
    }

    /// Row by row.
    pub(super) fn cells(self) -> impl Iterator<Item = Cell> {
        let Self { first, last } = self;
        (first.y..last.y + 1).flat_map(move |y| (first.x..last.x + 1).map(move |x| Cell::new(x, y)))
    }
}

/// The indices of the set bits, lowest first.
pub(super) fn set_bits(bits: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let index = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(index)
    })
}
