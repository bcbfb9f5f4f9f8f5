//! Making grids, and reading their cells.

mod edit;
mod flow;
mod import;

use droveway::{Grid, Moves, StepCosts};

use crate::boundary::{DwStatus, Failure, call};
use crate::map::{DwMap, Map};
use crate::path::{DwPathInfo, DwPathOptions, DwPathfinder};
use crate::values::{DwBool, DwCell, DwVec2};

/// The steps that paths and agents may take from a cell.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum DwMoves {
    /// Eight ways. A diagonal step needs both cells beside it open. This is the default.
    Eight,
    /// Eight ways. A diagonal step needs only one of the cells beside it open.
    EightCuttingCorners,
    /// No diagonal steps.
    Four,
}

choices!(DwMoves = Moves: Eight, EightCuttingCorners, Four);

/// What straight and diagonal steps cost.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum DwStepCosts {
    /// Their length. This is the default.
    Length,
    /// 10 and 14, as in many tutorials.
    TenFourteen,
}

choices!(DwStepCosts = StepCosts: Length, TenFourteen);

/// One cell of a grid.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct DwCellInfo {
    pub struct_size: u32,
    pub centre: DwVec2,
    pub area: u32,
    /// By itself, or by an obstacle.
    pub blocked: DwBool,
}

/// Makes an open grid over the rectangle of `size` whose least corner is `origin`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_grid_covering(
    origin: DwVec2,
    size: DwVec2,
    cell_size: f32,
    map: *mut *mut DwMap,
) -> DwStatus {
    call(|| out!(map).hand_over(DwMap::new(Map::Grid(Grid::covering(origin, size, cell_size)?))))
}

/// Makes a grid that is blocked where `blocked`, read row by row, is true.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_grid_from_cells(
    origin: DwVec2,
    size_in_cells: DwCell,
    cell_size: f32,
    blocked: *const DwBool,
    count: usize,
    map: *mut *mut DwMap,
) -> DwStatus {
    call(|| {
        let blocked: Vec<_> = list!(blocked, count).iter().map(|&it| it != 0).collect();
        let grid = Grid::from_cells(origin, size_in_cells, cell_size, &blocked)?;
        out!(map).hand_over(DwMap::new(Map::Grid(grid)))
    })
}

/// Sets the steps that may be taken, by a `DwMoves` and a `DwStepCosts`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_grid_set_moves(
    map: *mut DwMap,
    moves: u32,
    step_costs: u32,
) -> DwStatus {
    call(|| {
        let (moves, step_costs) = (DwMoves::pick(moves)?, DwStepCosts::pick(step_costs)?);
        let mut map = exclusive!(map);
        map.grid_mut()?.set_moves(moves.into());
        map.grid_mut()?.set_step_costs(step_costs.into());
        Ok(())
    })
}

/// Gives the cell that holds a point, if one does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_grid_cell_at(
    map: *const DwMap,
    point: DwVec2,
    cell: *mut DwCell,
    found: *mut DwBool,
) -> DwStatus {
    call(|| {
        let (out, found, cell) = (out!(cell), out!(found), shared!(map).grid()?.cell_at(point));
        found.set(cell.is_some().into()).and(out.set(cell.unwrap_or_default().into()))
    })
}

/// Reads a cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_grid_cell_info(
    map: *const DwMap,
    cell: DwCell,
    info: *mut DwCellInfo,
) -> DwStatus {
    call(|| {
        let map = shared!(map);
        let grid = map.grid()?;
        let (centre, area) = grid.centre_of(cell).zip(grid.area(cell)).ok_or_else(|| {
            let (cell, size) = (<[u32; 2]>::from(cell), grid.size_in_cells());
            Failure::new(
                DwStatus::OffSurface,
                format!("cell {cell:?} is outside the grid of {size:?}"),
            )
        })?;
        let blocked = grid.is_blocked(cell).into();
        out_record!(info).set(DwCellInfo {
            struct_size: 0,
            centre: centre.into(),
            area: area.into(),
            blocked,
        })
    })
}

/// As `dw_pathfinder_find`, to whichever goal is the cheapest to reach. `nearest` gets its index, or -1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_grid_find_nearest(
    finder: *mut DwPathfinder,
    map: *const DwMap,
    start: DwVec2,
    goals: *const DwVec2,
    count: usize,
    options: *const DwPathOptions,
    info: *mut DwPathInfo,
    nearest: *mut i64,
) -> DwStatus {
    call(|| {
        let (out, nearest, goals) = (out_record!(info), out!(nearest), list!(goals, count));
        let (options, mut finder, map) =
            (DwPathOptions::read(options)?, exclusive!(finder), shared!(map));
        let grid = map.grid()?;
        let (index, info) = finder.search_grid(|finder, path| {
            let index =
                finder.find_nearest_into(grid, start, goals.iter().copied(), &options, path)?;
            Ok((index, DwPathInfo::of(path)))
        })?;
        nearest.set(index.map_or(-1, |it| it as i64)).and(out.set(info))
    })
}
