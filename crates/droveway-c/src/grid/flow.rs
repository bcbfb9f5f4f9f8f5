//! Flow fields.

use droveway::FlowField;

use crate::boundary::{Buffer, DwStatus, Locked, call, destroy};
use crate::drawing::DwDrawing;
use crate::map::DwMap;
use crate::path::{DwPathOptions, DwPathfinder};
use crate::values::{DwCell, DwVec2};

/// The cheapest way from each cell of a grid to some goals, or back to a start.
pub struct DwFlowField(Locked<FlowField>);

/// Makes a field with no cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_flow_field_create(field: *mut *mut DwFlowField) -> DwStatus {
    call(|| out!(field).hand_over(DwFlowField(Locked::new(FlowField::new()))))
}

/// Fills a field with the ways to the nearest of some goals. It does no search if the field holds them already.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_grid_flow_field(
    finder: *mut DwPathfinder,
    map: *const DwMap,
    goals: *const DwVec2,
    count: usize,
    options: *const DwPathOptions,
    field: *mut DwFlowField,
) -> DwStatus {
    call(|| {
        let (goals, options) = (list!(goals, count).iter().copied(), DwPathOptions::read(options)?);
        let (mut finder, mut field, map) = (exclusive!(finder), exclusive!(field), shared!(map));
        Ok(finder.on_grid.flow_field_into(map.grid()?, goals, &options, &mut field)?)
    })
}

/// Fills a field with the cells that can be reached from `start` for no more than `budget`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_grid_within_budget(
    finder: *mut DwPathfinder,
    map: *const DwMap,
    start: DwVec2,
    budget: f32,
    options: *const DwPathOptions,
    field: *mut DwFlowField,
) -> DwStatus {
    call(|| {
        let options = DwPathOptions::read(options)?;
        let (mut finder, mut field, map) = (exclusive!(finder), exclusive!(field), shared!(map));
        Ok(finder.on_grid.within_budget_into(map.grid()?, start, budget, &options, &mut field)?)
    })
}

/// Gives the way to go from each point, as a unit vector. It is 0 in a goal's cell, and beyond the field.
/// The two arrays have `count` entries each, and must not overlap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_flow_field_directions(
    field: *const DwFlowField,
    points: *const DwVec2,
    count: usize,
    directions: *mut DwVec2,
) -> DwStatus {
    call(|| {
        let field = shared!(field);
        let ways =
            list!(points, count).iter().map(|&it| field.direction(it).unwrap_or_default().into());
        Buffer::new(directions, count, std::ptr::null_mut(), "directions")?.fill(count, ways)
    })
}

/// Gives the cost between a cell and the nearest goal, or the start. It is infinite beyond the field.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_flow_field_cost(
    field: *const DwFlowField,
    cell: DwCell,
    cost: *mut f32,
) -> DwStatus {
    call(|| out!(cost).set(shared!(field).cost(cell).unwrap_or(f32::INFINITY)))
}

/// Gives the cells that a field reaches, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_flow_field_cells(
    field: *const DwFlowField,
    cells: *mut DwCell,
    capacity: usize,
    count: *mut usize,
) -> DwStatus {
    call(|| {
        let field = shared!(field);
        buffer!(cells, capacity, count)
            .fill(field.cells().count(), field.cells().map(|it| it.0.into()))
    })
}

/// Draws a line from each cell toward the next.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_flow_field_draw(
    field: *const DwFlowField,
    drawing: *mut DwDrawing,
) -> DwStatus {
    call(|| {
        shared!(field).draw(&mut *exclusive!(drawing));
        Ok(())
    })
}

/// Frees a field.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_flow_field_destroy(field: *mut DwFlowField) {
    destroy(field);
}
