//! The true height of a sheet's floor, cell by cell. Polygons are only its outline from above.

use super::layout::{CELL_BITS, MAX_TICKS_OUT, SPOTS_PER_CELL};
use crate::error::Error;
use crate::geometry::Spot;
use crate::hash::StateHash;
use crate::prefetch::prefetch;
use crate::save::{Reader, Writer, unreadable};

/// Heights in ticks at the centres of a sheet's cells and of a ring of cells around it. Two sheets
/// that meet both hold the cells on either side, so they agree along their seam.
#[derive(Debug)]
pub(super) struct Heights {
    pub(super) lowest: i32,
    pub(super) highest: i32,
    /// The first cell, counted from the tile's, and the columns and rows from there.
    first: Spot,
    size: Spot,
    /// 0 where the sheet has no cell, else 1 more than the steps above `lowest`. Empty if all is level.
    cells: Box<[u16]>,
}

impl Heights {
    pub(super) fn level(height: i32) -> Self {
        let none = Spot::default();
        Self { lowest: height, highest: height, first: none, size: none, cells: Box::default() }
    }

    /// With no cell set yet, for the cells from `first` to `last`.
    pub(super) fn blank([first, last]: [Spot; 2], [lowest, highest]: [i32; 2]) -> Self {
        let size = (last - first).map(|it| it + 1);
        Self { lowest, highest, first, size, cells: vec![0; (size.x * size.z) as usize].into() }
    }

    pub(super) fn is_level(&self) -> bool {
        self.cells.is_empty()
    }

    /// A step is 2 to this power ticks. It is one tick unless the sheet is 8,000 cells high.
    #[inline]
    fn shift(&self) -> u32 {
        u32::BITS - ((self.highest - self.lowest) as u32 / 0xffff).leading_zeros()
    }

    /// Sets `count` cells in a row, from `first` on.
    #[inline]
    pub(super) fn set_row(&mut self, first: Spot, count: usize, mut height: impl FnMut() -> i32) {
        let (Spot { x, z }, shift) = (first - self.first, self.shift());
        for cell in &mut self.cells[(z * self.size.x + x) as usize..][..count] {
            *cell = ((height() - self.lowest) >> shift) as u16 + 1;
        }
    }

    #[inline]
    fn stored(&self, cell: Spot) -> u16 {
        let Spot { x, z } = cell - self.first;
        let inside = (x as u32) < self.size.x as u32 && (z as u32) < self.size.z as u32;
        if inside { self.cells[(z * self.size.x + x) as usize] } else { 0 }
    }

    /// What is stored for two rows of two cells, from `cell` on.
    #[inline]
    fn square(&self, cell: Spot) -> [[u16; 2]; 2] {
        let (Spot { x, z }, width) = (cell - self.first, self.size.x as usize);
        if ((x as u32) < self.size.x as u32 - 1) & ((z as u32) < self.size.z as u32 - 1) {
            let cells = &self.cells[z as usize * width + x as usize..][..width + 2];
            return [[cells[0], cells[1]], [cells[width], cells[width + 1]]];
        }
        [0, 1].map(|z| [0, 1].map(|x| self.stored(cell + Spot::new(x, z))))
    }

    /// The height of one cell of a sheet that is not level.
    pub(super) fn of_cell(&self, cell: Spot) -> Option<i32> {
        let steps = self.stored(cell).checked_sub(1)?;
        Some(self.lowest + (i32::from(steps) << self.shift()))
    }

    /// The height at a spot, counted from the tile's corner: bilinear over the cells around it.
    #[inline]
    pub(super) fn at(&self, spot: Spot) -> f64 {
        if self.is_level() { self.lowest.into() } else { self.blend(spot) }
    }

    /// Starts to load what [`at`](Self::at) reads near a spot.
    #[inline]
    pub(super) fn prefetch(&self, spot: Spot) {
        let Spot { x, z } = spot.map(|it| (it - SPOTS_PER_CELL / 2) >> CELL_BITS) - self.first;
        for row in [z, z + 1] {
            prefetch([&self.cells], (row * self.size.x + x) as usize);
        }
    }

    fn blend(&self, spot: Spot) -> f64 {
        let shifted = spot.map(|it| it - SPOTS_PER_CELL / 2);
        let (cell, part) =
            (shifted.map(|it| it >> CELL_BITS), shifted.map(|it| it & (SPOTS_PER_CELL - 1)));
        let (mut sum, mut total, around) = (0, 0, self.square(cell));
        for (z, along_z) in [(0, SPOTS_PER_CELL - part.z), (1, part.z)] {
            for (x, along_x) in [(0, SPOTS_PER_CELL - part.x), (1, part.x)] {
                let stored = i64::from(around[z][x]);
                let weight = i64::from(along_x * along_z) * i64::from(stored != 0);
                (sum, total) = (sum + weight * (stored - 1), total + weight);
            }
        }
        if total == 0 {
            return self.nearest(cell).into();
        }
        // In whole numbers up to the one division, so that the result is the same from either sheet.
        ((sum << self.shift()) + i64::from(self.lowest) * total) as f64 / total as f64
    }

    /// For the rare spot where a simplified outline has left the ring of cells.
    #[cold]
    fn nearest(&self, cell: Spot) -> i32 {
        let around = (-2..4).flat_map(|z| (-2..4).map(move |x| Spot::new(x, z)));
        let known = around.filter_map(|by| Some((by.dot(by), self.of_cell(cell + by)?)));
        known.min().map_or(self.lowest, |(_, height)| height)
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        let Self { lowest, highest, first, size, cells } = self;
        [*lowest, *highest, first.x, first.z, size.x, size.z]
            .iter()
            .for_each(|&it| hash.word(it as u32));
        // Four sums side by side, since each multiplication waits for the one before it.
        let (blocks, rest) = cells.as_chunks::<16>();
        let mut lanes = [0_u64; 4];
        for block in blocks {
            for (lane, four) in lanes.iter_mut().zip(block.as_chunks::<4>().0) {
                let word = four.iter().rev().fold(0, |word, &it| word << 16 | u64::from(it));
                *lane = (*lane ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
            }
        }
        lanes.into_iter().chain(rest.iter().map(|&it| it.into())).for_each(|word| hash.word(word));
    }

    /// What the cells before it suggest for a cell: the plane through three of them, or else `last`.
    fn predicted(&self, index: usize, last: u16) -> i32 {
        let width = self.size.x as usize;
        let back = |by: usize| index.checked_sub(by).map_or(0, |at| i32::from(self.cells[at]));
        match [back(1), back(width), back(width + 1)] {
            [left @ (1..), above @ (1..), corner @ (1..)] => left + above - corner,
            [_, above @ (1..), _] => above,
            _ => last.into(),
        }
    }

    pub(super) fn write(&self, out: &mut Writer) {
        out.signed(self.lowest).number((self.highest - self.lowest) as u32);
        if self.is_level() {
            return;
        }
        out.signed(self.first.x).signed(self.first.z).signed(self.size.x).signed(self.size.z);
        // Which cells are set, as the lengths of runs that are by turns unset and set.
        let runs = self.cells.chunk_by(|a, b| (*a == 0) == (*b == 0)).map(<[u16]>::len);
        let runs: Vec<usize> = (self.cells[0] != 0).then_some(0).into_iter().chain(runs).collect();
        out.list(&runs, |&length, out| _ = out.number(length as u64));
        let mut last = 0;
        for (index, &cell) in self.cells.iter().enumerate().filter(|(_, cell)| **cell != 0) {
            out.signed(i32::from(cell) - self.predicted(index, last));
            last = cell;
        }
    }

    pub(super) fn read(from: &mut Reader, tile_size: i32) -> Result<Self, Error> {
        let broken = || unreadable("a sheet's heights are out of range");
        let (lowest, range) = (from.signed()?, from.below(4 * MAX_TICKS_OUT as usize)? as i32);
        if lowest.unsigned_abs() > 2 * MAX_TICKS_OUT as u32 {
            return Err(broken());
        }
        if range == 0 {
            return Ok(Self::level(lowest));
        }
        let [first, size] =
            [(); 2].map(|()| Ok::<_, Error>(Spot::new(from.signed()?, from.signed()?)));
        let (first, size) = (first?, size?);
        let fits = |first: i32, size: i32| {
            (-1..=tile_size).contains(&first) && (1..=tile_size + 1 - first).contains(&size)
        };
        if !fits(first.x, size.x) || !fits(first.z, size.z) {
            return Err(broken());
        }
        from.claim::<u16>((size.x * size.z) as usize)?;
        let mut heights =
            Self::blank([first, first + size.map(|it| it - 1)], [lowest, lowest + range]);
        let (count, top) = (heights.cells.len(), (range >> heights.shift()) + 1);
        let (mut next, mut last) = (0, 0);
        for (run, length) in from.list(|from| from.below(count + 1))?.into_iter().enumerate() {
            if next + length > count {
                return Err(broken());
            }
            for index in (next..next + length).filter(|_| run % 2 == 1) {
                let cell = from.signed()?.saturating_add(heights.predicted(index, last));
                last = (1..=top).contains(&cell).then_some(cell as u16).ok_or_else(broken)?;
                heights.cells[index] = last;
            }
            next += length;
        }
        Ok(heights)
    }
}
