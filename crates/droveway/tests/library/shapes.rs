//! Which cells a shape blocks.

use droveway::{ErrorKind, Grid, Shape};
use proptest::prelude::*;

use crate::map::{check_cells, map, open_grid};
use crate::seeded::seeded;

#[track_caller]
fn check_shape(shape: Shape, expected: &str) {
    let mut grid = open_grid(map(expected).grid.size_in_cells());
    grid.add_obstacle(&shape).unwrap();
    check_cells(&grid, expected);
}

#[test]
fn a_shape_that_only_touches_a_cell_leaves_it_open() {
    let expected = "....
                    .##.
                    .##.
                    ....";
    check_shape(Shape::circle([2.0, 2.0], 1.0), expected);
    check_shape(Shape::polygon([[2.0, 1.0], [3.0, 2.0], [2.0, 3.0], [1.0, 2.0]]), expected);
    for degrees in [0.0, 90.0, -180.0, 3_600_270.0] {
        check_shape(Shape::rectangle([2.0, 2.0], [2.0, 2.0], degrees), expected);
    }
}

#[test]
fn a_tile_sized_box_blocks_one_cell_whatever_the_rounding() {
    for origin in [0.0, -3.2, 5000.0] {
        let mut grid = Grid::covering([origin; 2], [16.0, 16.0], 0.16).unwrap();
        for index in 1..99 {
            let at = origin + (index as f32 + 0.5) * 0.16;
            let tile = grid.add_obstacle(&Shape::rectangle([at; 2], [0.16; 2], 0.0)).unwrap();
            let around = (0..9).map(|n| [index - 1 + n % 3, index - 1 + n / 3]);
            assert_eq!(
                around.filter(|&cell| grid.is_blocked(cell)).collect::<Vec<_>>(),
                [[index; 2]]
            );
            grid.remove_obstacle(tile).unwrap();
        }
    }
}

#[test]
fn a_thin_wall_blocks_even_between_rows_of_centres() {
    for tolerance in [0.0, 0.1] {
        let wall = |y| Shape::rectangle([1.5, y], [3.0, 0.05], 0.0).with_tolerance(tolerance);
        check_shape(wall(1.2), "...\n###\n...");
        check_shape(wall(1.04), "...\n###\n...");
        check_shape(wall(1.0), "###\n###\n...");
    }
}

#[test]
fn a_tolerance_forgives_a_shape_that_pokes_into_the_next_cell() {
    let sloppy = Shape::rectangle([1.55, 1.5], [1.05, 1.1], 0.0);
    check_shape(sloppy.clone(), ".##\n.##\n.##");
    check_shape(sloppy.with_tolerance(0.1), "...\n.#.\n...");
}

#[test]
fn a_concave_polygon_keeps_its_bay_open() {
    let corners = [[0, 0], [5, 0], [5, 4], [4, 4], [4, 1], [1, 1], [1, 3], [0, 3]];
    let corners = corners.map(|corner| corner.map(|it: u8| f32::from(it)));
    let expected = "#####.
                    #...#.
                    #...#.
                    ....#.";
    check_shape(Shape::polygon(corners), expected);
    check_shape(Shape::polygon(corners.into_iter().rev()), expected);
}

#[test]
fn a_box_turns_from_x_toward_y_and_a_capsule_has_round_ends() {
    let expected = "##...
                    ###..
                    .###.
                    ..###
                    ...##";
    check_shape(Shape::rectangle([2.5, 2.5], [6.0, 0.1], 45.0), expected);
    check_shape(
        Shape::capsule([2.0, 2.0], [4.0, 2.0], 1.2),
        ".####.
         ######
         ######
         .####.",
    );
}

#[test]
fn shapes_of_any_size_are_clipped_to_the_grid() {
    check_shape(Shape::circle([0.0, 0.0], f32::MAX), "##\n##");
    check_shape(Shape::rectangle([0.0, 0.5], [f32::MAX, 0.5], 0.0), "##\n..");
    check_shape(Shape::circle([-1e30, 1e30], 5.0), "..\n..");
    check_shape(Shape::circle([0.5, 1.5], 1e-6), "..\n#.");
}

#[test]
fn a_shape_that_cannot_work_is_refused_with_the_cause() {
    let circle = Shape::circle([1.0, 1.0], 1.0);
    for (shape, cause) in [
        (Shape::circle([f32::NAN, 0.0], 1.0), "position is [NaN, 0.0]"),
        (Shape::capsule([0.0, 0.0], [1.0, 1.0], 0.0), "radius is 0.0"),
        (Shape::rectangle([0.0, 0.0], [1.0, -1.0], 0.0), "height is -1.0"),
        (Shape::rectangle([0.0, 0.0], [1.0, 1.0], f32::INFINITY), "rotation is inf"),
        (Shape::polygon([[0.0, 0.0], [1.0, 1.0]]), "corner count is 2"),
        (Shape::polygon([[0.0, 0.0], [0.0, 0.0], [1.0, 1.0], [2.0, 2.0]]), "area is 0"),
        (circle.clone().with_layer(32), "layer is 32"),
        (circle.clone().with_tolerance(-0.1), "tolerance is -0.1"),
        (circle.with_tolerance(0.5), "less than half a cell"),
    ] {
        let error = open_grid([2, 2]).add_obstacle(&shape).unwrap_err();
        assert!(
            error.kind() == ErrorKind::InvalidValue && error.to_string().contains(cause),
            "{error}"
        );
    }
}

/// How far a unit cell is from a segment, by trying points all along it.
fn distance(cell: [u32; 2], [from, to]: [[f32; 2]; 2]) -> f32 {
    let gap = |along: f32, axis: usize| {
        let at = from[axis] + (to[axis] - from[axis]) * along;
        (at - at.clamp(cell[axis] as f32, cell[axis] as f32 + 1.0)).abs()
    };
    let samples = (0..=1000_u16).map(|step| f32::from(step) / 1000.0);
    samples.map(|along| gap(along, 0).hypot(gap(along, 1))).fold(f32::MAX, f32::min)
}

/// How many times a polygon winds round a point.
fn winding(corners: &[[f32; 2]], [x, y]: [f32; 2]) -> i32 {
    let angle = |corner: &[f32; 2]| (corner[1] - y).atan2(corner[0] - x).to_degrees();
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    let turns = edges.map(|(a, b)| (angle(b) - angle(a) + 540.0) % 360.0 - 180.0);
    (turns.sum::<f32>() / 360.0).round() as i32
}

fn point() -> impl Strategy<Value = [f32; 2]> {
    [-2.0..12.0_f32, -2.0..12.0]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_capsule_blocks_the_cells_within_its_radius(ends in [point(), point()], radius in 0.02..3.0_f32) {
        let mut grid = open_grid([10, 10]);
        grid.add_obstacle(&Shape::capsule(ends[0], ends[1], radius)).unwrap();
        for cell in (0..).map_while(|index| grid.cell_of(index)) {
            let depth = radius - distance(cell, ends);
            prop_assert!(depth.abs() < 0.015 || grid.is_blocked(cell) == (depth > 0.0), "{cell:?}");
        }
    }

    #[test]
    fn a_polygon_blocks_the_cells_inside_it_and_on_its_edges(corners in prop::collection::vec(point(), 3..7)) {
        let mut grid = open_grid([10, 10]);
        grid.add_obstacle(&Shape::polygon(corners.iter().copied())).unwrap();
        for cell in (0..).map_while(|index| grid.cell_of(index)) {
            let edges = corners.iter().zip(corners.iter().cycle().skip(1));
            let clearance = edges.map(|(&a, &b)| distance(cell, [a, b])).fold(f32::MAX, f32::min);
            let overlaps = clearance == 0.0 || winding(&corners, crate::map::centre(cell)) != 0;
            let too_near_to_call = clearance > 0.0 && clearance < 0.015;
            prop_assert!(too_near_to_call || grid.is_blocked(cell) == overlaps, "{cell:?}");
        }
    }

    #[test]
    fn no_tolerance_opens_a_wall(top in 3.0..7.0_f32, lean in -1.0..1.0_f32, tolerance in 0.0..0.49_f32) {
        let mut grid = open_grid([10, 10]);
        let wall = Shape::capsule([top, -1.0], [top + lean.powi(3), 11.0], 0.001);
        grid.add_obstacle(&wall.with_tolerance(tolerance)).unwrap();
        prop_assert!(!grid.is_blocked([0, 5]) && !crate::map::connected(&grid, [0.5, 5.5], [9.5, 5.5]));
    }
}

#[test]
fn a_hull_is_the_polygon_around_its_points() {
    let points = [[1.0, 1.0], [2.0, 1.5], [3.0, 3.0], [1.0, 3.0], [3.0, 1.0], [3.0, 1.0]];
    let square = [[1.0, 1.0], [3.0, 1.0], [3.0, 3.0], [1.0, 3.0]];
    assert_eq!(Shape::hull(points), Shape::polygon(square));

    let mut grid = Grid::covering([0.0, 0.0], [4.0, 4.0], 1.0).unwrap();
    let mut refusal = |points: &[[f32; 2]]| {
        grid.add_obstacle(&Shape::hull(points.iter().copied())).unwrap_err().to_string()
    };
    assert!(refusal(&[]).contains("corner count is 0"));
    assert!(refusal(&[[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]]).contains("area is 0"));
    assert!(refusal(&[[0.0, 0.0], [f32::NAN, 1.0], [2.0, 2.0], [2.0, 0.0]]).contains("NaN"));
}
