//! Where a level lies: in its own tiles, in its editor's pixels, in the world and in the grid.

use droveway::Grid;
use glam::{DAffine2, DVec2, dvec2};

use crate::error::{Error, ErrorKind};
use crate::limits::check_size;
use crate::{GridSettings, Units};

/// What a file says of its own geometry.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    /// The top left and the bottom right corner, in tiles.
    pub(crate) corners: [DVec2; 2],
    /// The Y, in tiles, that is 0 when Y runs up.
    pub(crate) baseline: f64,
    /// A tile's size in pixels, as objects are measured.
    pub(crate) tile: DVec2,
    /// From tiles to the pixels that the editor shows.
    pub(crate) to_editor: DAffine2,
}

impl Frame {
    /// For a level of this many tiles, with its top left at (0, 0).
    pub(crate) fn upright(size: DVec2, tile: DVec2) -> Self {
        let to_editor = DAffine2::from_scale(tile);
        Self { corners: [DVec2::ZERO, size], baseline: size.y, tile, to_editor }
    }
}

pub(crate) struct Placement {
    /// From tiles to world units.
    pub(crate) to_world: DAffine2,
    /// From tiles to cells, counted from the top left whichever way Y runs.
    pub(crate) to_cells: DAffine2,
    pub(crate) y_up: bool,
    pub(crate) grid_origin: [f32; 2],
    pub(crate) size: [u32; 2],
    pub(crate) cell_size: f32,
}

impl Placement {
    /// For a level with tiles, which cells of any size may cover.
    pub(crate) fn of_tiles(frame: &Frame, settings: &GridSettings) -> Result<Self, Error> {
        let tile = match settings.units {
            Units::Tiles => DVec2::ONE,
            Units::Pixels(count) => frame.tile / f64::from(count),
        };
        Self::new(frame, tile, settings.cell_size.map_or(tile.min_element(), f64::from), settings)
    }

    /// For a map that is made of cells.
    pub(crate) fn of_cells(frame: &Frame, settings: &GridSettings) -> Result<Self, Error> {
        let cell = settings.cell_size.map_or(1.0, f64::from);
        Self::new(frame, DVec2::splat(cell), cell, settings)
    }

    /// `tile` and `cell` are sizes in world units.
    fn new(frame: &Frame, tile: DVec2, cell: f64, settings: &GridSettings) -> Result<Self, Error> {
        /// A cell size such as 0.16 is a hair less as an `f32`, which must not add a column.
        const HAIR: f64 = 2e-7;
        let ([first, last], cells_a_tile) = (frame.corners, tile / cell);
        let exact = (last - first) * cells_a_tile;
        let size = (exact - (exact * HAIR).min(DVec2::splat(0.5))).ceil().max(DVec2::ONE);
        check_size(size.x as u64, size.y as u64)?;
        let refusal = |error| Error::from_library(&error, ErrorKind::InvalidValue);
        if settings.is_for_tables {
            droveway::internal::check_preparable(size.element_product() as usize)
                .map_err(refusal)?;
        }

        let mut to_world = DAffine2::from_scale(tile);
        if settings.y_up {
            let mirror = DAffine2::from_scale(dvec2(1.0, -1.0));
            to_world *= DAffine2::from_translation(dvec2(0.0, frame.baseline)) * mirror;
        }
        to_world.translation += DVec2::from(settings.origin.map(f64::from));
        // With Y up, the grid starts at the bottom of the last row, which may overhang the level.
        let down = if settings.y_up { size.y / cells_a_tile.y } else { 0.0 };
        let is_flush = (down - (last.y - first.y)).abs() <= down * HAIR;
        let corner = dvec2(first.x, if is_flush { last.y } else { first.y + down });
        let grid_origin = narrow(to_world.transform_point2(corner));
        // The first cell is tried alone, so that a wrong cell size or origin does not wait for all the others.
        Grid::from_cells(grid_origin, [1, 1], cell as f32, &[false]).map_err(refusal)?;
        Ok(Self {
            to_world,
            to_cells: DAffine2::from_scale(cells_a_tile) * DAffine2::from_translation(-first),
            y_up: settings.y_up,
            grid_origin,
            size: [size.x as u32, size.y as u32],
            cell_size: cell as f32,
        })
    }
}

pub(crate) fn narrow(point: DVec2) -> [f32; 2] {
    point.to_array().map(|value| value as f32)
}
