//! Where a grid lies in the world: the conversions between points and cells.

use super::Grid;
use super::cell::{Block, Cell};
use crate::error::{Error, ErrorKind, require, require_finite, require_positive};
use crate::geometry::{Shape, as_written};
use crate::hash::StateHash;

/// In world units. With `MAX_COORDINATE` it keeps squared distances well inside an `f32`.
const MIN_CELL_SIZE: f32 = 1e-6;
const MAX_COORDINATE: f64 = 1e9;
/// How many cells from (0, 0) a grid may reach. There a cell is four `f32` values wide.
const MAX_REACH: f64 = (1 << 21) as f64;
/// Points further out, in cells, count as this far. Squared distances then fit a `u64`.
const FAR: f64 = (1 << 30) as f64;

#[derive(Clone, Debug)]
pub(super) struct Frame {
    pub(super) origin: [f64; 2],
    pub(super) cell_size: f64,
    pub(super) size: Cell,
}

impl Frame {
    pub(super) fn covering(
        origin: [f32; 2],
        size: [f32; 2],
        cell_size: f32,
    ) -> Result<Self, Error> {
        require_positive("the cell size", cell_size)?;
        require_positive("the grid's width", size[0])?;
        require_positive("the grid's height", size[1])?;
        // A size that was computed as count × cell size may have been rounded up on the way.
        let forgiven = 1.0 - 2.0 * f64::from(f32::EPSILON);
        let count = |side| libm::ceil(as_written(side) / as_written(cell_size) * forgiven);
        Self::new(origin, size.map(count), cell_size)
    }

    /// `counts` are whole numbers, as floats because they may be absurdly large.
    pub(super) fn new(origin: [f32; 2], counts: [f64; 2], cell_size: f32) -> Result<Self, Error> {
        require_finite("the origin", &origin)?;
        require_positive("the cell size", cell_size)?;
        let [columns, rows] = counts;
        require(columns >= 1.0, "the number of columns", 0, "at least 1")?;
        require(rows >= 1.0, "the number of rows", 0, "at least 1")?;
        if columns * rows > Grid::MAX_CELLS as f64 {
            return Err(Error::new(
                ErrorKind::TooLarge,
                format!("a grid of {columns} × {rows} cells is over the limit of 64,000,000 cells"),
            ));
        }
        require(cell_size >= MIN_CELL_SIZE, "the cell size", cell_size, "at least 0.000001")?;
        let size = Cell::new(columns as i32, rows as i32);
        let frame = Self { origin: origin.map(as_written), cell_size: as_written(cell_size), size };
        let (reach, limit) = (frame.reach(), (MAX_REACH * frame.cell_size).min(MAX_COORDINATE));
        if reach > limit {
            return Err(Error::new(
                ErrorKind::TooLarge,
                format!(
                    "the grid reaches {reach} from (0, 0), but 32-bit coordinates can tell cells \
                     of size {cell_size} apart only out to {limit}"
                ),
            ));
        }
        Ok(frame)
    }

    /// The largest coordinate of any point of the grid, without its sign.
    pub(super) fn reach(&self) -> f64 {
        let far = [self.along(0, self.size.x.into()), self.along(1, self.size.y.into())];
        self.origin.into_iter().chain(far).map(f64::abs).fold(0.0, f64::max)
    }

    pub(super) fn all(&self) -> Block {
        Block::of_size(self.size)
    }

    pub(super) fn check_shape(&self, shape: &Shape) -> Result<(), Error> {
        shape.check()?;
        let fits = shape.tolerance < self.cell_size as f32 / 2.0;
        require(fits, "the shape's tolerance", shape.tolerance, "less than half a cell")
    }

    /// A cell of the public API, if it is inside the grid.
    pub(super) fn inside(&self, [x, y]: [u32; 2]) -> Option<Cell> {
        let [columns, rows] = self.size.public();
        (x < columns && y < rows).then_some(Cell::new(x as i32, y as i32))
    }

    /// The cell that holds a finite point, as if the grid went on for ever.
    pub(super) fn cell(&self, point: [f32; 2]) -> Cell {
        let index = |axis: usize| {
            let cells = (f64::from(point[axis]) - self.origin[axis]) / self.cell_size;
            let guess = cells.clamp(-FAR, FAR) as i32;
            // The rounded edges have the last word, so that every conversion agrees with them.
            let edge = |index: i32| self.along(axis, index.into()) as f32;
            guess + i32::from(point[axis] >= edge(guess + 1)) - i32::from(point[axis] < edge(guess))
        };
        Cell::new(index(0), index(1))
    }

    pub(super) fn centre(&self, cell: Cell) -> [f32; 2] {
        self.point([f64::from(cell.x) + 0.5, f64::from(cell.y) + 0.5])
    }

    /// The corner with the least coordinates, which belongs to the cell.
    pub(super) fn corner(&self, cell: Cell) -> [f32; 2] {
        self.point([cell.x.into(), cell.y.into()])
    }

    /// A point that is given in cells from the origin.
    pub(super) fn point(&self, [x, y]: [f64; 2]) -> [f32; 2] {
        [self.along(0, x) as f32, self.along(1, y) as f32]
    }

    fn along(&self, axis: usize, cells: f64) -> f64 {
        let value = self.origin[axis] + cells * self.cell_size;
        // Rounding to `f32` hides the error of this sum everywhere but at zero: -0.3 + 3 × 0.1.
        if value.abs() < self.origin[axis].abs() * 1e-12 { 0.0 } else { value }
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        for value in [self.origin[0], self.origin[1], self.cell_size] {
            hash.word(value.to_bits());
        }
        self.size.public().into_iter().for_each(|count| hash.word(count));
    }
}
