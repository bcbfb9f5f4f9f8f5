//! Which cells a round body fits, and which it may stand on.

use super::Grid;
use super::cell::{Block, Cell};

/// A body's radius in half cells, squared and rounded up.
///
/// From a cell's centre, a wall `[x, y]` cells off is √(gap(x)² + gap(y)²) half cells away. The body
/// clears it if that square is at least this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Clearance(u32);

/// The half cells from a cell's centre to the near side of a column or row so many cells off.
fn gap(cells: u32) -> u32 {
    (2 * cells).saturating_sub(1)
}

/// The most cells off that a column or row can be while its gap's square is below `limit`, which is not 0.
fn cells_within(limit: u32) -> u32 {
    (limit - 1).isqrt().div_ceil(2)
}

impl Clearance {
    /// Up to half a cell: it fits every open cell.
    pub(super) const NONE: Self = Self(1);
    /// In cells. No grid is twice as wide both ways, so a body this wide fits nowhere.
    const WIDEST: f64 = 4096.0;

    #[inline]
    pub(super) fn new(radius: f32, cell_size: f64) -> Self {
        // A radius that is meant to fit exactly may have been rounded up.
        let diameter = 2.0 * f64::from(radius) * (1.0 - 1e-6);
        if diameter <= cell_size {
            return Self::NONE;
        }
        let gaps = (diameter / cell_size).min(2.0 * Self::WIDEST);
        Self(libm::ceil(gaps * gaps) as u32)
    }

    /// The greatest that fits the same cells, so that bodies of like size share their views and tables.
    #[inline]
    fn rounded(self) -> Self {
        let Self(needed) = self;
        if self == Self::NONE {
            return self;
        }
        let first_cleared = |row: u32| {
            let rest = needed.saturating_sub(gap(row).pow(2));
            gap(row).pow(2) + if rest == 0 { 0 } else { gap(cells_within(rest) + 1).pow(2) }
        };
        Self((0..=cells_within(needed) + 1).map(first_cleared).min().unwrap_or(needed))
    }

    /// How many cells off, along a row or a column, a wall is still too near.
    pub(super) fn reach(self) -> i32 {
        cells_within(self.0) as i32
    }

    /// The same along a line that is itself `aside` cells off, no more than the reach.
    fn reach_at(self, aside: i32) -> i32 {
        cells_within(self.0 - gap(aside.unsigned_abs()).pow(2)) as i32
    }

    pub(super) fn bits(self) -> u32 {
        self.0
    }
}

/// All that decides where a body may stand on one grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Access {
    pub(super) clearance: Clearance,
    /// The areas that it must keep off, of those that the grid has. They take no room from the
    /// cells beside them.
    pub(super) barred: u32,
}

impl Access {
    /// That of a point with no mask.
    pub(super) const FULL: Self = Self { clearance: Clearance::NONE, barred: 0 };

    /// The one that stands for all which open the same cells. Views and tables are kept by this.
    #[inline]
    pub(super) fn rounded(self) -> Self {
        Self { clearance: self.clearance.rounded(), ..self }
    }

    /// Whether all cells that this one opens are open to the other too.
    pub(super) fn is_within(self, other: Self) -> bool {
        self.clearance >= other.clearance && other.barred & !self.barred == 0
    }
}

impl Grid {
    /// Whether a cell is open, and a round body at its centre clears the walls and the grid's edge. Paths
    /// for that [radius](crate::PathOptions::radius) use only such cells.
    pub fn fits(&self, cell: impl Into<[u32; 2]>, radius: f32) -> bool {
        let access = self.access(radius.max(0.0), u32::MAX);
        self.frame.inside(cell.into()).is_some_and(|cell| self.admits(access, cell))
    }

    #[inline]
    pub(super) fn access(&self, radius: f32, mask: u32) -> Access {
        let clearance = Clearance::new(radius, self.frame.cell_size);
        Access { clearance, barred: self.areas.used() & !mask }
    }

    /// Whether a body may stand on a cell of the grid or its border.
    #[inline]
    pub(super) fn admits(&self, access: Access, cell: Cell) -> bool {
        self.space.cover.is_open(cell)
            && (access == Access::FULL
                || access.barred >> self.areas.of(cell) & 1 == 0
                    && self.clears(access.clearance, cell))
    }

    fn clears(&self, clearance: Clearance, cell: Cell) -> bool {
        let reach = clearance.reach();
        let is_clear = |y: i32| {
            let half = clearance.reach_at(y);
            self.space.cover.is_open_run(cell + Cell::new(-half, y), 2 * half as usize + 1)
        };
        self.frame.all().grown(-reach).contains(cell) && (-reach..=reach).all(is_clear)
    }

    /// Refills `shut` with whether each cell of a block, row by row, does not [admit](Self::admits) a
    /// body. It takes constant time a cell: a wall's distance along the row says how far up and down
    /// it reaches, and one sweep each way spreads that.
    pub(super) fn shut_cells(&self, access: Access, block: Block, shut: &mut Vec<bool>) {
        let (reach, cover) = (access.clearance.reach(), &self.space.cover);
        let around = block.grown(reach).within(self.frame.all().grown(1));
        let width = (block.last.x - block.first.x + 1) as usize;
        let rows_shut: Vec<u16> =
            (0..=reach).map(|it| access.clearance.reach_at(it) as u16 + 1).chain([0]).collect();
        let mut distances = vec![0; (around.last.x - around.first.x + 1) as usize];
        let mut left = vec![0_u16; width];

        shut.clear();
        shut.extend(block.cells().map(|cell| access.barred >> self.areas.of(cell) & 1 == 1));
        for (from, to, step) in
            [(around.first.y, block.last.y, 1), (around.last.y, block.first.y, -1)]
        {
            left.fill(0);
            for y in (0..=(to - from) * step).map(|count| from + count * step) {
                let mut last = reach + 1;
                for (x, distance) in (around.first.x..).zip(&mut distances) {
                    last = if cover.is_open(Cell::new(x, y)) { last.min(reach) + 1 } else { 0 };
                    *distance = last;
                }
                for distance in distances.iter_mut().rev() {
                    last = (last + 1).min(*distance);
                    *distance = last;
                }
                let inside = &distances[(block.first.x - around.first.x) as usize..];
                for (left, &distance) in left.iter_mut().zip(inside) {
                    *left = left.saturating_sub(1).max(rows_shut[distance as usize]);
                }
                if (block.first.y..=block.last.y).contains(&y) {
                    let row = &mut shut[(y - block.first.y) as usize * width..];
                    row.iter_mut().zip(&left).for_each(|(shut, &left)| *shut |= left > 0);
                }
            }
        }
    }
}
