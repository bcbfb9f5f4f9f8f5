//! The rows of a level as they are read, checked for shape and size.

use droveway::Grid;

use crate::GridSettings;
use crate::error::{Error, ErrorKind};

#[derive(Default)]
pub(crate) struct Cells {
    /// Row by row.
    pub(crate) blocked: Vec<bool>,
    /// 0 until a header or the first row says.
    pub(crate) columns: usize,
}

/// Refuses a size before any memory is spent on it.
pub(crate) fn check_size(columns: u64, rows: u64) -> Result<(), Error> {
    if columns.saturating_mul(rows) <= Grid::MAX_CELLS {
        return Ok(());
    }
    let message =
        format!("a map of {columns} × {rows} cells is over the limit of 64,000,000 cells");
    Err(Error::new(ErrorKind::TooLarge, message))
}

impl Cells {
    pub(crate) fn rows(&self) -> usize {
        self.blocked.len().checked_div(self.columns).unwrap_or(0)
    }

    /// Appends the row on a line of the file: for each cell, whether it is blocked.
    pub(crate) fn push_row(
        &mut self,
        line: usize,
        row: impl Iterator<Item = Result<bool, Error>>,
    ) -> Result<(), Error> {
        let start = self.blocked.len();
        for blocked in row {
            self.blocked.push(blocked.map_err(|error| error.at_line(line))?);
            if self.blocked.len() as u64 > Grid::MAX_CELLS {
                let message = "the map is over the limit of 64,000,000 cells";
                return Err(Error::new(ErrorKind::TooLarge, message).at_line(line));
            }
        }
        let (found, expected) = (self.blocked.len() - start, self.columns);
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

    pub(crate) fn into_grid(self, settings: &GridSettings) -> Result<Grid, Error> {
        if self.blocked.is_empty() {
            return Err(Error::malformed("there is no map in it: not one row of cells"));
        }
        let size = [self.columns as u32, self.rows() as u32];
        Grid::from_cells(settings.origin, size, settings.cell_size, &self.blocked)
            .map_err(|error| Error::from_library(&error, ErrorKind::InvalidSettings))
    }
}
