//! The grid: square cells that are open or blocked, and stay editable.

mod areas;
mod cell;
mod clearance;
mod cover;
mod draw;
mod edit;
mod flood;
mod flow;
mod frame;
mod ground;
mod jumps;
mod labels;
mod landmarks;
mod moves;
mod prepare;
mod profile;
mod raster;
mod refuge;
mod route;
mod save;
mod search;
mod shared;
mod sight;
mod space;
mod stamps;
mod taut;
mod underfoot;
mod views;

use std::fmt;
use std::sync::Arc;

use self::areas::Areas;
use self::cell::Cell;
use self::cover::Cover;
pub use self::edit::GridEdit;
pub use self::flow::FlowField;
use self::frame::Frame;
pub use self::moves::{Moves, StepCosts};
use self::prepare::Tables;
use self::space::Space;
use crate::copy::clone_in_place;
use crate::error::{Error, require};
use crate::geometry::Shape;
use crate::hash::StateHash;
use crate::save::Writer;
use crate::slots::Slots;

/// A rectangle of square cells, each open or blocked.
///
/// A cell is `[column, row]`. Cell `[i, j]` covers the half-open square that starts at
/// origin + (i, j) × cell size, and has the flat index j × columns + i.
///
/// Every edit keeps the search tables and the connectivity up to date, so there is nothing to
/// rebuild or to call before the next query.
///
/// ```
/// use droveway::{Grid, Shape};
///
/// let mut grid = Grid::covering([-10.0, -10.0], [20.0, 20.0], 0.5)?;
/// assert_eq!(grid.cell_at([-0.25, -0.25]), Some([19, 19]));
///
/// let wall = grid.add_obstacle(&Shape::rectangle([0.0, 0.0], [0.1, 30.0], 0.0))?;
/// assert!(grid.is_blocked(grid.cell_at([0.0, 0.0]).unwrap()));
/// grid.remove_obstacle(wall)?;
/// assert_eq!(grid.obstacles().count(), 0);
/// # Ok::<(), droveway::Error>(())
/// ```
pub struct Grid {
    frame: Frame,
    moves: Moves,
    step_costs: StepCosts,
    blocking_layers: u32,
    obstacles: Slots<Shape>,
    space: Space,
    areas: Areas,
    prepared: Vec<Arc<Tables>>,
}

clone_in_place!(Grid {
    frame,
    moves,
    step_costs,
    blocking_layers,
    obstacles,
    space,
    areas,
    prepared
});

impl Grid {
    /// The most cells that a grid may have.
    pub const MAX_CELLS: u64 = 64_000_000;

    /// An open grid over the world rectangle of `size` whose least corner is `origin`. The number
    /// of cells each way is size / cell size, rounded up.
    ///
    /// # Errors
    ///
    /// A number is not finite, a size is not above 0, there would be more than
    /// [`MAX_CELLS`](Self::MAX_CELLS), or the grid reaches so far from (0, 0) that an `f32` cannot
    /// tell its cells apart: beyond 2,097,152 cells, or 10⁹ units.
    pub fn covering(
        origin: impl Into<[f32; 2]>,
        size: impl Into<[f32; 2]>,
        cell_size: f32,
    ) -> Result<Self, Error> {
        let frame = Frame::covering(origin.into(), size.into(), cell_size)?;
        Ok(Self::new(frame, std::iter::repeat(false)))
    }

    /// How many cells [`covering`](Self::covering) would make.
    #[cfg(feature = "internal")]
    pub(crate) fn cells_covering(
        origin: [f32; 2],
        size: [f32; 2],
        cell_size: f32,
    ) -> Result<usize, Error> {
        Ok(Frame::covering(origin, size, cell_size)?.all().count())
    }

    /// A grid of `[columns, rows]` cells, blocked where `blocked`, read row by row, is true.
    ///
    /// # Errors
    ///
    /// As for [`covering`](Self::covering), or `blocked` has not one entry for each cell.
    pub fn from_cells(
        origin: impl Into<[f32; 2]>,
        size_in_cells: impl Into<[u32; 2]>,
        cell_size: f32,
        blocked: &[bool],
    ) -> Result<Self, Error> {
        let [columns, rows] = size_in_cells.into();
        let frame = Frame::new(origin.into(), [columns.into(), rows.into()], cell_size)?;
        let fits = blocked.len() == (columns * rows) as usize;
        require(fits, "the number of cells given", blocked.len(), &format!("{columns} × {rows}"))?;
        Ok(Self::new(frame, blocked.iter().copied()))
    }

    fn new(frame: Frame, blocked: impl Iterator<Item = bool>) -> Self {
        Self::with_cover(Cover::new(frame.size, blocked), frame)
    }

    fn with_cover(cover: Cover, frame: Frame) -> Self {
        Self {
            moves: Moves::default(),
            step_costs: StepCosts::default(),
            blocking_layers: u32::MAX,
            obstacles: Slots::new(),
            space: Space::new(cover),
            areas: Areas::new(frame.size),
            prepared: Vec::new(),
            frame,
        }
    }

    /// The corner with the least coordinates, in world units.
    pub fn origin(&self) -> [f32; 2] {
        self.frame.origin.map(|value| value as f32)
    }

    /// The width of a cell, in world units.
    pub fn cell_size(&self) -> f32 {
        self.frame.cell_size as f32
    }

    /// The numbers of columns and of rows.
    pub fn size_in_cells(&self) -> [u32; 2] {
        self.frame.size.public()
    }

    /// The cell that holds a point. `None` if it is outside the grid or not finite.
    pub fn cell_at(&self, point: impl Into<[f32; 2]>) -> Option<[u32; 2]> {
        let point = point.into();
        let cell = point.iter().all(|value| value.is_finite()).then(|| self.frame.cell(point))?;
        self.frame.all().contains(cell).then(|| cell.public())
    }

    /// The centre of a cell, in world units. `None` if it is outside the grid.
    pub fn centre_of(&self, cell: impl Into<[u32; 2]>) -> Option<[f32; 2]> {
        self.frame.inside(cell.into()).map(|cell| self.frame.centre(cell))
    }

    /// The flat index of a cell. `None` if it is outside the grid.
    pub fn index_of(&self, cell: impl Into<[u32; 2]>) -> Option<usize> {
        self.frame.inside(cell.into()).map(|cell| self.frame.all().index(cell))
    }

    /// The cell with a flat index. `None` if the grid has no such cell.
    pub fn cell_of(&self, index: usize) -> Option<[u32; 2]> {
        let (index, [columns, rows]) = (u32::try_from(index).ok()?, self.size_in_cells());
        (index < columns * rows).then_some([index % columns, index / columns])
    }

    /// Whether a cell is blocked, by itself or by an obstacle. All outside the grid is blocked.
    pub fn is_blocked(&self, cell: impl Into<[u32; 2]>) -> bool {
        !self.frame.inside(cell.into()).is_some_and(|cell| self.space.cover.is_open(cell))
    }

    /// The obstacles that block a cell.
    #[cfg(feature = "internal")]
    pub(crate) fn obstacles_over(&self, [x, y]: [u32; 2]) -> Vec<crate::ObstacleId> {
        let corner = self.frame.corner(Cell::new(x as i32, y as i32));
        let covers = |shape| {
            let mut cell = Self::from_cells(corner, [1, 1], self.cell_size(), &[false]).ok()?;
            cell.set_blocking_layers(self.blocking_layers);
            cell.add_obstacle(shape).ok().map(|_| cell.is_blocked([0, 0]))
        };
        let found = self.obstacles.iter().filter(|(_, shape)| covers(shape) == Some(true));
        found.map(|(key, _)| crate::ObstacleId(key)).collect()
    }

    /// The [area](Self::set_area) of a cell. `None` if it is outside the grid.
    pub fn area(&self, cell: impl Into<[u32; 2]>) -> Option<u8> {
        self.frame.inside(cell.into()).map(|cell| self.areas.of(cell))
    }

    /// The steps that paths and agents may take.
    pub fn moves(&self) -> Moves {
        self.moves
    }

    /// Changes the steps that paths and agents may take. It rebuilds nothing.
    pub fn set_moves(&mut self, moves: Moves) {
        if std::mem::replace(&mut self.moves, moves) != moves {
            self.prepared.clear();
        }
    }

    /// What steps cost.
    pub fn step_costs(&self) -> StepCosts {
        self.step_costs
    }

    /// Changes what steps cost. It rebuilds nothing.
    pub fn set_step_costs(&mut self, step_costs: StepCosts) {
        if std::mem::replace(&mut self.step_costs, step_costs) != step_costs {
            self.prepared.clear();
        }
    }

    /// The mask of [`set_blocking_layers`](Self::set_blocking_layers).
    pub fn blocking_layers(&self) -> u32 {
        self.blocking_layers
    }

    /// A hash of everything that can change a result, for checking that two copies of a game agree.
    /// It reads every cell. Its value may change between releases.
    pub fn state_hash(&self) -> u64 {
        let mut hash = self.hash_rules();
        hash.word(self.blocking_layers);
        self.space.cover.hash_walls(&mut hash);
        hash.word(self.areas.stamp());
        hash.word(Writer::hash_of(|out| self.write_prepared(out)));
        self.obstacles
            .hash(&mut hash, |shape, hash| hash.word(Writer::hash_of(|out| shape.write(out))));
        hash.finish()
    }

    /// A hash of which cells are blocked, and of their areas.
    fn cells_stamp(&self) -> u64 {
        self.space.cover.stamp() ^ self.areas.stamp()
    }

    /// The same for one chunk.
    fn chunk_stamp(&self, chunk: Cell) -> u64 {
        self.space.cover.chunk_stamp(chunk) ^ self.areas.chunk_stamp(chunk)
    }

    /// A hash of all that decides what ways cost.
    fn rules_and_cells_stamp(&self) -> u64 {
        self.hash_rules().finish() ^ self.cells_stamp()
    }

    fn hash_rules(&self) -> StateHash {
        let mut hash = StateHash::default();
        self.frame.hash(&mut hash);
        hash.word(self.moves as u8);
        hash.word(self.step_costs as u8);
        hash
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid")
            .field("origin", &self.origin())
            .field("size_in_cells", &self.size_in_cells())
            .field("cell_size", &self.cell_size())
            .field("moves", &self.moves)
            .field("step_costs", &self.step_costs)
            .finish_non_exhaustive()
    }
}
