//! The cells that the bake of one tile looks at.

use std::ops::Range;

use crate::geometry::{Bounds, Spot, floor, least, most};
use crate::navmesh::layout::{Layout, SPOTS_PER_CELL};

/// A first and a last cell.
pub(super) type CellBox = [Spot; 2];

/// A face within this share of a cell from the cell's side counts as lying on it.
pub(super) const HAIR: f64 = 1.0 / 64.0;

/// Every cell that something within these bounds may cover.
#[inline]
pub(super) fn cells_under(layout: &Layout, Bounds { low, high }: Bounds) -> CellBox {
    let (scale, far) = (layout.spots_per_unit / f64::from(SPOTS_PER_CELL), f64::from(Spot::REACH));
    let cell = |at: f32, by: f64| floor(least(most(f64::from(at) * scale + by, -far), far));
    [
        Spot::new(cell(low[0], -HAIR), cell(low[2], -HAIR)),
        Spot::new(cell(high[0], HAIR), cell(high[2], HAIR)),
    ]
}

/// A tile and its border, cropped to where there are triangles. Its columns are numbered row by
/// row, and the outermost ones stay empty, so every other has four neighbours.
#[derive(Clone, Copy, Default)]
pub(super) struct Window {
    /// The cell of column 0, counted from the world's origin.
    pub(super) corner: Spot,
    pub(super) size: Spot,
    /// The tile's first cell, counted from `corner`, and its side.
    pub(super) tile: Spot,
    pub(super) tile_size: i32,
}

impl Window {
    pub(super) fn new(tile: Spot, tile_size: i32, border: i32, [low, high]: CellBox) -> Self {
        let first = tile.map(|it| it * tile_size);
        let low = low.most(first.map(|it| it - border));
        let high = high.least(first.map(|it| it + tile_size - 1 + border));
        let corner = low.map(|it| it - 1);
        Self { corner, size: (high - low).map(|it| it.max(0) + 3), tile: first - corner, tile_size }
    }

    pub(super) fn columns(&self) -> usize {
        (self.size.x * self.size.z) as usize
    }

    #[inline]
    pub(super) fn column(&self, cell: Spot) -> usize {
        (cell.z * self.size.x + cell.x) as usize
    }

    /// Whether a cell is in the window, and not on its empty rim.
    pub(super) fn holds(&self, cell: Spot) -> bool {
        (1..self.size.x - 1).contains(&cell.x) && (1..self.size.z - 1).contains(&cell.z)
    }

    /// The tile's own columns and rows, as far as the window holds them.
    pub(super) fn inner(&self) -> [Range<i32>; 2] {
        [(self.tile.x, self.size.x), (self.tile.z, self.size.z)].map(|(first, size)| {
            let start = first.clamp(1, size - 1);
            start..(first + self.tile_size).clamp(start, size - 1)
        })
    }
}
