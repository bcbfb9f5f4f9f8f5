//! Any-angle paths: clear of every wall, and never dearer than the path of steps.

use droveway::{Grid, GridEdit, Moves, Path, PathOptions, PathStatus, Pathfinder, Search, Shape};
use fastrand::Rng;
use proptest::prelude::*;

use crate::map::{
    Map, all_cells, centre, map, open_grid, paint_randomly, random_cell, random_grid, text,
};
use crate::oracle::{Oracle, gap};
use crate::seeded::seeded;
use crate::terrain::random_options;

fn any_angle() -> PathOptions {
    PathOptions::default().with_any_angle(true)
}

fn find(Map { grid, start, goal }: &Map, options: &PathOptions) -> Path<Grid> {
    Pathfinder::new().find(grid, *start, *goal, options).unwrap()
}

#[track_caller]
fn check_points(path: &Path<Grid>, expected: &[[f32; 2]]) {
    let near = |(a, b): (&[f32; 2], &[f32; 2])| (a[0] - b[0]).hypot(a[1] - b[1]) < 0.002;
    let points = path.points();
    assert!(points.len() == expected.len() && points.iter().zip(expected).all(near), "{points:?}");
}

#[test]
fn over_open_ground_it_is_one_line_between_the_exact_points() {
    let mut grid = open_grid([30, 20]);
    grid.set_moves(Moves::Four);
    let path = Pathfinder::new().find(&grid, [1.25, 2.0], [25.25, 9.0], &any_angle()).unwrap();
    assert_eq!((path.points(), path.length()), (&[[1.25, 2.0], [25.25, 9.0]][..], Some(25.0)));
    assert_eq!((path.cells().next(), path.cells().last()), (Some([1, 2]), Some([25, 9])));
}

#[test]
fn it_turns_at_the_corners_of_a_wall_or_a_radius_from_them() {
    let map = map(".....
                   ..#..
                   ..#..
                   S.#.G");
    check_points(&find(&map, &any_angle()), &[map.start, [2.0, 1.0], [3.0, 1.0], map.goal]);
    let wide = find(&map, &any_angle().with_radius(0.25));
    check_points(&wide, &[map.start, [1.75, 0.75], [3.25, 0.75], map.goal]);
}

#[test]
fn a_diagonal_gap_between_two_walls_is_closed_to_it_too() {
    let mut map = map("S.#.
                       .#G.
                       ....");
    map.grid.set_moves(Moves::EightCuttingCorners);
    check_points(&find(&map, &any_angle()), &[map.start, [1.0, 2.0], [2.0, 2.0], map.goal]);
}

#[test]
fn it_goes_round_a_swamp_and_straight_through_a_puddle() {
    let mut grid = open_grid([21, 11]);
    grid.fill_area(&Shape::rectangle([10.5, 4.0], [3.0, 8.0], 0.0), 1).unwrap();
    let map = Map { grid, start: [0.5, 4.5], goal: [20.5, 4.5] };
    let round = find(&map, &any_angle().with_area_cost(1, 9.0));
    check_points(&round, &[map.start, [9.0, 8.0], [12.0, 8.0], map.goal]);
    let through = find(&map, &any_angle().with_area_cost(1, 1.25));
    assert_eq!((through.points().len(), through.cost()), (2, Some(20.75)));
}

#[test]
fn an_end_that_is_too_near_a_wall_has_a_leg_of_its_own() {
    let map = Map { grid: open_grid([9, 9]), start: [0.1, 1.0], goal: [8.0, 8.0] };
    check_points(&find(&map, &any_angle().with_radius(0.4)), &[map.start, [0.4, 1.0], map.goal]);
}

#[test]
fn a_very_long_path_over_stripes_is_one_line() {
    let mut grid = open_grid([200_000, 1]);
    grid.apply(&(0..100_000).map(|x| GridEdit::set_area([2 * x, 0], 1)).collect::<Vec<_>>())
        .unwrap();
    let map = Map { grid, start: [0.5, 0.5], goal: [199_999.5, 0.5] };
    assert_eq!(find(&map, &any_angle().with_area_cost(1, 2.0)).points(), [map.start, map.goal]);
}

/// Points along a leg, each with its share of the length.
fn samples([from, to]: [[f32; 2]; 2]) -> impl Iterator<Item = ([f64; 2], f64)> {
    let [from, to] = [from, to].map(|it| it.map(f64::from));
    let length = (to[0] - from[0]).hypot(to[1] - from[1]);
    let count = (length * 200.0) as u32 + 1;
    let at = move |share: f64| [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]));
    (0..count)
        .map(move |it| (at((f64::from(it) + 0.5) / f64::from(count)), length / f64::from(count)))
}

/// The least distance from a point to a wall or the grid's edge, if that is under three cells.
fn room(grid: &Grid, at: [f64; 2]) -> f64 {
    let near = (0..49).map(|it| [at[0] as i32 + it % 7 - 3, at[1] as i32 + it / 7 - 3]);
    let walls = near.filter(|cell| grid.is_blocked(cell.map(|it| it as u32)));
    walls.map(|cell| gap(at, cell)).fold(3.0, f64::min)
}

fn check_line(grid: &Grid, options: &PathOptions, path: &Path<Grid>, from_centres: bool) {
    let (oracle, points) = (Oracle::under(grid, options, [0, 0]), path.points());
    let price = |cell| f64::from(options.area_costs[usize::from(grid.area(cell).unwrap())]);
    let (mut cost, dearest) = (0.0, path.cells().map(price).fold(0.0, f64::max));
    for (index, &leg) in points.array_windows().enumerate() {
        // An end that is too near a wall is left by a leg that stays in its cell.
        let own_leg = !from_centres
            && (index == 0 || index + 2 == points.len())
            && (0..2).all(|axis| (leg[0][axis] - leg[1][axis]).abs() <= 0.5);
        for (at, share) in samples(leg) {
            let cell = at.map(|it| it as u32);
            let clear = own_leg || room(grid, at) >= f64::from(options.radius) - 0.002;
            assert!(
                oracle.admits(cell) && clear,
                "{at:?} on {path:?}\n{options:?}\n{}",
                text(grid)
            );
            cost += share * price(cell);
        }
    }
    let slack = 0.01 * dearest * f64::from(path.length().unwrap() + 1.0);
    assert!((f64::from(path.cost().unwrap()) - cost).abs() <= slack, "{path:?} costs {cost}");
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn it_clears_every_wall_and_costs_no_more_than_steps(size in [1..26_u32, 1..26], seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let (mut grid, mut finder) = (random_grid(random, size), Pathfinder::new());
        (0..random.u8(0..3)).for_each(|_| paint_randomly(random, &mut grid));
        let steps = random_options(random).with_partial(random.bool());
        let search = if random.u8(0..4) == 0 { Search::AStar } else { Search::Fastest };
        let options = steps.clone().with_any_angle(true).with_search(search);
        let oracle = Oracle::under(&grid, &options, [0, 0]);
        let open: Vec<_> = all_cells(&grid).filter(|&it| oracle.admits(it)).collect();
        for round in 0..6 {
            let mut ends = [(); 2].map(|()| centre(random.choice(&open).copied().unwrap_or_default()));
            let from_centres = round < 3;
            if !from_centres {
                let mut shift = || random.choice([-0.5, 0.0, 0.499, 0.99 * random.clone().f32() - 0.5]).unwrap();
                ends = ends.map(|end| end.map(|it| it + shift()));
            }
            let [stepped, path] = [&steps, &options].map(|it| finder.find(&grid, ends[0], ends[1], it).unwrap());
            prop_assert_eq!(path.status(), stepped.status());
            if path.status() == PathStatus::Unreachable || open.is_empty() {
                continue;
            }
            prop_assert_eq!(path.points()[0], ends[0]);
            prop_assert!(path.status() == PathStatus::Partial || path.points().last() == Some(&ends[1]));
            check_line(&grid, &options, &path, from_centres);
            prop_assert!(!from_centres || path.cost().unwrap() <= stepped.cost().unwrap() * 1.000_01);
        }
    }

    #[test]
    fn from_a_blocked_start_it_enters_no_other_wall(size in [2..16_u32, 2..16], seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let (mut grid, start) = (random_grid(random, size), random_cell(random, size));
        grid.set_blocked(start, true).unwrap();
        let [from, to] = [start, random_cell(random, size)].map(|it| it.map(|it| it as f32 + 0.99 * random.f32()));
        let path = Pathfinder::new().find(&grid, from, to, &any_angle().with_partial(true)).unwrap();
        for (at, _) in path.points().array_windows().flat_map(|&leg| samples(leg)) {
            let cell = at.map(|it| it as u32);
            prop_assert!(cell == start || !grid.is_blocked(cell), "{path:?}\n{}", text(&grid));
        }
    }
}
