//! The true height of a sheet's floor, cell by cell. Polygons are only its outline from above.

use std::ops::Range;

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

    /// What is stored so many places before a cell, or 0.
    #[inline]
    fn back(&self, index: usize, by: usize) -> u16 {
        self.cells.get(index.wrapping_sub(by)).copied().unwrap_or(0)
    }

    /// What the cells before it suggest for a cell: the plane through three of them, or else `last`.
    #[inline]
    fn predicted(&self, index: usize, last: u16) -> i32 {
        let width = self.size.x as usize;
        match [1, width, width + 1].map(|by| i32::from(self.back(index, by))) {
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
        let (lowest, range) = (from.signed()?, from.below(4 * MAX_TICKS_OUT as usize)? as i32);
        if lowest.unsigned_abs() > 2 * MAX_TICKS_OUT as u32 {
            return Err(out_of_range());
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
            return Err(out_of_range());
        }
        from.claim::<u16>((size.x * size.z) as usize)?;
        let mut heights =
            Self::blank([first, first + size.map(|it| it - 1)], [lowest, lowest + range]);
        let (count, mut next, mut last) = (heights.cells.len(), 0, 0);
        for (run, length) in from.list(|from| from.below(count + 1))?.into_iter().enumerate() {
            if next + length > count {
                return Err(out_of_range());
            } else if run % 2 == 1 {
                last = heights.read_run(from, next..next + length, last)?;
            }
            next += length;
        }
        Ok(heights)
    }

    /// The most that a cell may hold.
    fn top(&self) -> i32 {
        ((self.highest - self.lowest) >> self.shift()) + 1
    }

    /// Is given the last cell that was read, and returns the new last.
    fn read_run(
        &mut self,
        from: &mut Reader,
        run: Range<usize>,
        mut last: u16,
    ) -> Result<u16, Error> {
        let Range { start: mut index, end } = run;
        while index < end {
            let cell = from.signed()?.saturating_add(self.predicted(index, last));
            if !(1..=self.top()).contains(&cell) {
                return Err(out_of_range());
            }
            self.cells[index] = cell as u16;
            let count = self.read_smooth(from.rest(), index + 1..end);
            from.skip(count);
            index += 1 + count;
            last = self.cells[index - 1];
        }
        Ok(last)
    }

    /// A quick way through the usual cells, which follow a set one: those that are predicted by a plane, and miss it by
    /// what fits a byte. Each then rises over the cell above as the last one did, but for that byte. Returns how many it set.
    fn read_smooth(&mut self, bytes: &[u8], run: Range<usize>) -> usize {
        let (width, top) = (self.size.x as usize, self.top());
        let corner @ 1.. = self.back(run.start, width + 1) else { return 0 };
        let (before, cells) = self.cells[..run.end].split_at_mut(run.start);
        let (mut rise, mut count) = (i32::from(before[run.start - 1]) - i32::from(corner), 0);
        for ((cell, &above), &byte) in cells.iter_mut().zip(&before[run.start - width..]).zip(bytes)
        {
            let Some(miss) = Reader::short_signed(byte) else { break };
            rise += miss;
            let value = i32::from(above) + rise;
            if above == 0 || (value - 1) as u32 >= top as u32 {
                break;
            }
            (*cell, count) = (value as u16, count + 1);
        }
        count
    }
}

#[cold]
fn out_of_range() -> Error {
    unreadable("a sheet's heights are out of range")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The writer takes each cell by itself, and the reader whole stretches.
    #[test]
    fn slopes_with_holes_and_cliffs_are_read_as_they_were_written() {
        for seed in 0..3000 {
            let mut random = fastrand::Rng::with_seed(seed);
            let last = Spot::new(random.i32(0..16), random.i32(0..16));
            let mut heights = Heights::blank([Spot::default(), last], [-7, 1000]);
            let rarity = 1 << random.u8(1..8);
            for (index, cell) in (0..).zip(&mut heights.cells) {
                *cell = match random.u32(..rarity) {
                    0 => [0, 0, 1, 1008, random.u16(1..=1008)][random.usize(..5)],
                    _ => 300 + index + random.u16(..20),
                };
            }
            let bytes = Writer::bytes_of(|out| heights.write(out));
            let from = &mut Reader::new(&bytes);
            assert_eq!(
                Heights::read(from, 16).unwrap().cells,
                heights.cells,
                "with the seed {seed}"
            );
            assert!(from.rest().is_empty());
        }
    }

    #[test]
    fn a_cell_beyond_the_range_is_refused_amid_a_smooth_row() {
        for miss in [-5, -4, 5, 6] {
            let mut heights = Heights::blank([Spot::default(), Spot::new(3, 1)], [0, 9]);
            heights.cells.fill(5);
            let mut bytes = Writer::bytes_of(|out| heights.write(out));
            bytes.pop();
            bytes.extend(Writer::bytes_of(|out| _ = out.signed(miss)));
            assert_eq!(
                Heights::read(&mut Reader::new(&bytes), 16).is_ok(),
                [-4, 5].contains(&miss)
            );
        }
    }
}
