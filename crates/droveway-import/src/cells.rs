//! The rows of a level as they are read, checked for shape and size.

use droveway::{Grid, GridEdit};

use crate::error::{Error, ErrorKind};
use crate::limits::{MOST_ALONG, check_size};
use crate::placement::Placement;

/// A cell's area, plus [`BLOCKED`] if it is.
pub(crate) type Cell = u8;
pub(crate) const OPEN: Cell = 0;
pub(crate) const BLOCKED: Cell = 0x80;
/// How many edits of a grid are held before they are applied.
pub(crate) const BATCH: usize = 1 << 17;

#[derive(Default)]
pub(crate) struct Cells {
    /// Row by row.
    pub(crate) cells: Vec<Cell>,
    /// 0 until a header or the first row says.
    pub(crate) columns: usize,
}

/// Refuses the size of a file with no header by a count of its rows, which is far quicker than reading them.
pub(crate) fn check_rows(columns: usize, rows: impl Iterator) -> Result<(), Error> {
    check_size(columns as u64, rows.take(MOST_ALONG + 1).count() as u64)
}

#[inline]
pub(crate) fn check_count(cells: usize) -> Result<(), Error> {
    if cells as u64 > Grid::MAX_CELLS {
        return Err(Error::too_large("the map is over the limit of 64,000,000 cells"));
    }
    Ok(())
}

impl Cells {
    pub(crate) fn rows(&self) -> usize {
        self.cells.len().checked_div(self.columns).unwrap_or(0)
    }

    /// Appends the row on a line of the file.
    pub(crate) fn push_row(
        &mut self,
        line: usize,
        row: impl Iterator<Item = Result<Cell, Error>>,
    ) -> Result<(), Error> {
        let start = self.cells.len();
        for cell in row {
            self.cells.push(cell.map_err(|error| error.at_line(line))?);
            check_count(self.cells.len()).map_err(|error| error.at_line(line))?;
        }
        let (found, expected) = (self.cells.len() - start, self.columns);
        if expected == 0 {
            self.columns = found;
        } else if found != expected {
            let message = format!("this row has {found} cells, but the map is {expected} wide");
            return Err(Error::malformed(message)
                .at_line(line)
                .with_help("make every row equally long"));
        }
        Ok(())
    }

    pub(crate) fn into_grid(self, placement: &Placement) -> Result<Grid, Error> {
        let refusal = |error| Error::from_library(&error, ErrorKind::InvalidValue);
        let mut rows: Vec<&[Cell]> = self.cells.chunks(self.columns).collect();
        if placement.y_up {
            rows.reverse();
        }
        let blocked: Vec<bool> = rows.iter().copied().flatten().map(|it| *it >= BLOCKED).collect();
        let Placement { grid_origin, size, cell_size, .. } = *placement;
        let mut grid = Grid::from_cells(grid_origin, size, cell_size, &blocked).map_err(refusal)?;
        let mut edits = Vec::new();
        for (y, row) in (0..).zip(rows) {
            let areas = (0..).zip(row.iter().map(|cell| cell & !BLOCKED)).filter(|it| it.1 != 0);
            edits.extend(areas.map(|(x, area)| GridEdit::set_area([x, y], area)));
            if edits.len() >= BATCH {
                grid.apply(&edits).map_err(refusal)?;
                edits.clear();
            }
        }
        grid.apply(&edits).map_err(refusal)?;
        Ok(grid)
    }
}
