//! Cells that are painted over a level, in its table or while it runs.

use droveway::{Grid, GridEdit};

use super::keys::CellKeys;
use crate::error::Fault;
use crate::spanned::Spanned;
use crate::values::{below_32, value};

/// Each becomes an edit or two.
const MOST_CELLS: u64 = 4_000_000;

/// What is done to a cell. What it leaves out stays.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Paint {
    /// Whether it is a wall.
    pub blocked: Option<bool>,
    /// From 0 to 31.
    pub area: Option<u8>,
}

impl Paint {
    pub(crate) fn edits(self, cell: [u32; 2]) -> impl Iterator<Item = GridEdit> {
        let wall = self.blocked.map(|it| GridEdit::set_blocked(cell, it));
        wall.into_iter().chain(self.area.map(|it| GridEdit::set_area(cell, it)))
    }
}

pub(super) fn read(
    grid: &Grid,
    tables: &[Spanned<CellKeys>],
    edits: &mut Vec<GridEdit>,
) -> Result<(), Fault> {
    let (mut rectangles, mut count) = (Vec::new(), 0);
    for table in tables {
        let ([x, y], [width, height]) = rectangle(grid, table)?;
        count += u64::from(width) * u64::from(height);
        if count > MOST_CELLS {
            return Err(Fault::of(table, "`cells` is over the limit of 4,000,000 cells in all"));
        }
        let CellKeys { blocked, area, .. } = table.get_ref();
        below_32("area", area)?;
        // With neither, it is a wall.
        let paint =
            Paint { blocked: blocked.or(area.is_none().then_some(true)), area: value(area) };
        rectangles.push((x..x + width, y..y + height, paint));
    }
    for (columns, rows, paint) in rectangles {
        edits.extend(rows.flat_map(|y| columns.clone().flat_map(move |x| paint.edits([x, y]))));
    }
    Ok(())
}

/// Its first cell and its size.
fn rectangle(grid: &Grid, table: &Spanned<CellKeys>) -> Result<([u32; 2], [u32; 2]), Fault> {
    let (keys, [columns, rows]) = (table.get_ref(), grid.size_in_cells());
    let (at, size) = (keys.at.0, keys.size.map_or([1.0; 2], |it| it.0));
    let fits = |axis: usize, cells: u32| {
        let (first, count) = (f64::from(at[axis]), f64::from(size[axis]));
        first.fract() == 0.0
            && count.fract() == 0.0
            && first >= 0.0
            && count >= 1.0
            && first + count <= cells.into()
    };
    if !fits(0, columns) || !fits(1, rows) {
        let message = format!(
            "`at` is {at:?} and `size` is {size:?}, which are not whole cells of the grid's {columns} × {rows}"
        );
        return Err(Fault::of(table, message));
    }
    Ok((at.map(|it| it as u32), size.map(|it| it as u32)))
}
