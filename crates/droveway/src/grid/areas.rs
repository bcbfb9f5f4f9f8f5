//! The area of each cell: the kind of ground, which each query prices for itself.

use super::cell::{Block, Cell};
use super::stamps::Stamps;
use crate::copy::clone_in_place;

/// The bits of a byte that hold the area.
pub(super) const AREA: u8 = 0x1f;
/// The bit that is set where one of the eight neighbours in the grid has another.
pub(super) const MIXED: u8 = 0x80;

/// It takes no memory until a cell has an area other than 0.
#[derive(Debug)]
pub(super) struct Areas {
    size: Cell,
    painted: Option<Box<Painted>>,
    /// A bit for each area that some cell has, open or blocked.
    used: u32,
}

clone_in_place!(Areas { size, painted, used });

#[derive(Debug)]
struct Painted {
    /// With a border, like those of the cover.
    bytes: Vec<u8>,
    counts: [u32; 32],
    stamps: Stamps,
}

clone_in_place!(Painted { bytes, counts, stamps });

impl Areas {
    pub(super) fn new(size: Cell) -> Self {
        Self { size, painted: None, used: 1 }
    }

    pub(super) fn used(&self) -> u32 {
        self.used
    }

    /// How many cells have an area.
    pub(super) fn count(&self, area: usize) -> u32 {
        let unpainted = if area == 0 { Block::of_size(self.size).count() as u32 } else { 0 };
        self.painted.as_ref().map_or(unpainted, |it| it.counts[area])
    }

    /// For a cell of the grid or its border.
    #[inline]
    pub(super) fn of(&self, cell: Cell) -> u8 {
        self.painted.as_ref().map_or(0, |it| it.bytes[cell.bordered_index(self.size)] & AREA)
    }

    /// By [`Cell::bordered_index`]. It may be empty if all cells have area 0.
    pub(super) fn bytes(&self) -> &[u8] {
        self.painted.as_ref().map_or(&[], |it| &it.bytes)
    }

    pub(super) fn stamp(&self) -> u64 {
        self.painted.as_ref().map_or(0, |it| it.stamps.whole())
    }

    pub(super) fn chunk_stamp(&self, chunk: Cell) -> u64 {
        self.painted.as_ref().map_or(0, |it| it.stamps.of_chunk(chunk))
    }

    /// For a cell of the grid, and an area below 32.
    pub(super) fn set(&mut self, cell: Cell, area: u8) {
        let (old, size) = (self.of(cell), self.size);
        if old == area {
            return;
        }
        let painted = self.painted.get_or_insert_with(|| {
            let mut counts = [0; 32];
            counts[0] = Block::of_size(size).count() as u32;
            let bytes = vec![0; size.bordered_count()];
            Box::new(Painted { bytes, counts, stamps: Stamps::new(size) })
        });
        painted.bytes[cell.bordered_index(size)] = area;
        let around = |cell| Block::around(cell, 1).within(Block::of_size(size)).cells();
        for cell in around(cell) {
            let of = |cell: Cell| painted.bytes[cell.bordered_index(size)] & AREA;
            let mixed = of(cell) != area || around(cell).any(|it| of(it) != area);
            painted.bytes[cell.bordered_index(size)] = of(cell) | if mixed { MIXED } else { 0 };
        }
        for fact in [old, area].into_iter().filter(|&it| it != 0) {
            painted.stamps.flip(cell, fact);
        }
        painted.counts[usize::from(old)] -= 1;
        painted.counts[usize::from(area)] += 1;
        self.used &= !(u32::from(painted.counts[usize::from(old)] == 0) << old);
        self.used |= 1 << area;
    }
}
