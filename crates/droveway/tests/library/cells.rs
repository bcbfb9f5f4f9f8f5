//! Sizes, limits, and the conversions between points, cells and indices.

use droveway::{ErrorKind, Grid};
use proptest::prelude::*;

use crate::seeded::seeded;

#[test]
fn the_cell_count_is_rounded_up_but_not_by_rounding_error() {
    let count = |size, cell| Grid::covering([0.0; 2], [size, cell], cell).unwrap().size_in_cells();
    assert_eq!(count(4.8, 0.16), [30, 1]);
    assert_eq!(count(4.81, 0.16), [31, 1]);
    assert_eq!(count(0.001, 1.0), [1, 1]);
    for cells in 1..400_u16 {
        for cell in [0.1, 0.16, 0.3, 1.0 / 3.0, 0.7] {
            assert_eq!(count(f32::from(cells) * cell, cell), [cells.into(), 1], "{cells} × {cell}");
        }
    }
}

#[test]
fn cells_are_half_open_for_negative_positions_too() {
    let grid = Grid::covering([-10.0, -10.0], [20.0, 20.0], 1.0).unwrap();
    assert_eq!(grid.cell_at([-0.25, -0.25]), Some([9, 9]));
    assert_eq!(grid.cell_at([0.0, -1e-30]), Some([10, 9]));
    assert_eq!(grid.cell_at([-10.0, 10.0_f32.next_down()]), Some([0, 19]));
    for outside in [[-10.25, 0.0], [0.0, 10.0], [f32::MAX, 0.0], [f32::NAN, 0.0]] {
        assert_eq!(grid.cell_at(outside), None);
    }
}

#[test]
fn a_point_written_on_an_edge_is_in_the_cell_that_starts_there() {
    let grid = Grid::covering([-0.3, 0.0], [100.0, 1.0], 0.1).unwrap();
    for column in 0..1000 {
        let x: f32 = format!("{}e-1", column - 3).parse().unwrap();
        assert_eq!(grid.cell_at([x, 0.0]), Some([column as u32, 0]), "{x}");
    }
}

#[test]
fn cells_outside_have_no_centre_or_index_and_are_blocked() {
    let grid = Grid::covering([-0.5, -0.5], [3.0, 2.0], 1.0).unwrap();
    assert_eq!((grid.centre_of([2, 1]), grid.index_of([2, 1])), (Some([2.0, 1.0]), Some(5)));
    for cell in [[3, 0], [0, 2], [u32::MAX; 2]] {
        assert_eq!((grid.centre_of(cell), grid.index_of(cell)), (None, None));
        assert!(grid.is_blocked(cell));
    }
    assert_eq!((grid.cell_of(6), grid.cell_of(usize::MAX)), (None, None));
}

#[test]
fn a_grid_that_cannot_work_is_refused_with_the_cause() {
    use ErrorKind::{InvalidValue, TooLarge};
    for (origin, size, cell, kind, cause) in [
        ([0.0, 0.0], [1.0, 1.0], 0.0, InvalidValue, "the cell size is 0.0"),
        ([0.0, 0.0], [1.0, 1.0], f32::NAN, InvalidValue, "the cell size is NaN"),
        ([0.0, 0.0], [1e-9, 1e-9], 1e-10, InvalidValue, "at least 0.000001"),
        ([0.0, 0.0], [-1.0, 1.0], 1.0, InvalidValue, "the grid's width is -1.0"),
        ([0.0, 0.0], [1.0, f32::INFINITY], 1.0, InvalidValue, "the grid's height is inf"),
        ([f32::NAN, 0.0], [1.0, 1.0], 1.0, InvalidValue, "the origin is [NaN, 0.0]"),
        ([0.0, 0.0], [8000.0, 8001.0], 1.0, TooLarge, "8000 × 8001 cells"),
        ([0.0, 0.0], [f32::MAX, f32::MAX], 1e-30, TooLarge, "64,000,000"),
        ([1e8, 0.0], [1.0, 1.0], 0.01, TooLarge, "32-bit coordinates"),
        ([0.0, 0.0], [3e38, 3e38], 1e38, TooLarge, "32-bit coordinates"),
    ] {
        let error = Grid::covering(origin, size, cell).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(cause), "{error}");
    }
    for (size, cause) in
        [([2, 2], "is 3, but must be 2 × 2"), ([0, 3], "columns is 0"), ([u32::MAX; 2], "limit")]
    {
        let error = Grid::from_cells([0.0; 2], size, 1.0, &[false; 3]).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn conversions_go_there_and_back(
        origin_in_cells in [-2e6..2e6_f32, -50.0..50.0],
        cell_size in 0.001..50.0_f32,
        size in [1..40_u32, 1..40],
    ) {
        let origin = origin_in_cells.map(|cells| cells * cell_size);
        let blocked = vec![false; (size[0] * size[1]) as usize];
        let grid = Grid::from_cells(origin, size, cell_size, &blocked).unwrap();
        prop_assert_eq!((grid.origin(), grid.cell_size()), (origin, cell_size));
        prop_assert_eq!(grid.cell_at(origin), Some([0, 0]));
        for index in 0..blocked.len() {
            let cell = grid.cell_of(index).unwrap();
            prop_assert_eq!(grid.index_of(cell), Some(index));
            prop_assert_eq!(grid.cell_at(grid.centre_of(cell).unwrap()), Some(cell));
        }
    }
}
