//! Seeded random maps, edits and queries, against the oracle.
//!
//! `PROPTEST_RNG_SEED` and `PROPTEST_CASES` explore further than the defaults here.

use droveway::{Grid, GridEdit, ObstacleId, PathOptions, Pathfinder, Shape, StepCosts};
use fastrand::Rng;
use proptest::prelude::*;

use crate::map::{centre, random_cell, random_grid};
use crate::oracle::{ALL_MOVES, Oracle, all_searches};
use crate::seeded::seeded;

/// Sides on and around the borders of chunks and words, or any up to a little over two words.
pub fn side() -> impl Strategy<Value = u32> {
    prop_oneof![prop::sample::select(vec![1, 2, 15, 16, 17, 32, 63, 64, 65, 129]), 1..140_u32]
}

pub fn random_shape(random: &mut Rng, size: [u32; 2]) -> Shape {
    let reach = size[0].max(size[1]) as f32;
    let mut point = || size.map(|count| random.f32() * (count as f32 + 4.0) - 2.0);
    let corners = [point(), point(), point(), point(), point()];
    let shape = match random.u8(0..4) {
        0 => Shape::circle(corners[0], 0.05 + random.f32() * reach / 6.0),
        1 => Shape::capsule(corners[0], corners[1], 0.01 + random.f32()),
        2 => Shape::rectangle(corners[0], [0.02 + random.f32(), reach], random.f32() * 360.0),
        _ => Shape::polygon(corners),
    };
    shape.with_layer(random.u8(0..3))
}

pub fn edit_randomly(random: &mut Rng, grid: &mut Grid, obstacles: &mut Vec<ObstacleId>) {
    let size = grid.size_in_cells();
    let mut edits = Vec::new();
    for _ in 0..random.choice([1, 1, 1, 4, 40]).unwrap() {
        let (cell, shape) = (random_cell(random, size), random_shape(random, size));
        let chosen = random.choice(0..obstacles.len());
        edits.push(match (random.u8(0..16), chosen) {
            (0, _) => GridEdit::add_obstacle(&shape),
            (1, Some(index)) => GridEdit::set_obstacle(obstacles[index], &shape),
            (2 | 3, Some(index)) => GridEdit::remove_obstacle(obstacles.swap_remove(index)),
            (4, Some(_)) => GridEdit::set_blocking_layers(random.u32(0..8)),
            _ => GridEdit::set_blocked(cell, !grid.is_blocked(cell)),
        });
    }
    obstacles.extend(grid.apply(&edits).unwrap().obstacles);
}

fn check_queries(
    random: &mut Rng,
    grid: &Grid,
    finder: &mut Pathfinder<Grid>,
    searches: &[PathOptions],
) {
    let size = grid.size_in_cells();
    let oracle = Oracle::new(grid, random_cell(random, size));
    for options in searches {
        for _ in 0..4 {
            let goal = size.map(|count| random.i32(-1..=count as i32));
            oracle.check(finder, goal, &options.clone().with_partial(random.bool()));
        }
    }
}

/// A grid with the same cells that has never been edited.
fn rebuilt(grid: &Grid) -> Grid {
    let cells = (0..).map_while(|index| grid.cell_of(index));
    let blocked: Vec<bool> = cells.map(|cell| grid.is_blocked(cell)).collect();
    Grid::from_cells([0.0; 2], grid.size_in_cells(), 1.0, &blocked).unwrap()
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn every_search_agrees_with_dijkstra_under_every_rule(size in [1..28_u32, 1..28], seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let (mut grid, mut obstacles) = (random_grid(random, size), Vec::new());
        let finder = &mut Pathfinder::new();
        for moves in ALL_MOVES {
            for costs in [StepCosts::Length, StepCosts::TenFourteen] {
                grid.set_moves(moves);
                grid.set_step_costs(costs);
                check_queries(random, &grid, finder, &all_searches(&grid));
                edit_randomly(random, &mut grid, &mut obstacles);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_tuned_search_stays_exact_through_edits(size in [side(), side()], seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let (mut grid, mut obstacles) = (random_grid(random, size), Vec::new());
        let finder = &mut Pathfinder::new();
        for round in 0..12 {
            grid.set_moves(ALL_MOVES[[0, 0, 1, 2][round % 4]]);
            check_queries(random, &grid, finder, &vec![PathOptions::default(); 6]);
            edit_randomly(random, &mut grid, &mut obstacles);
        }
    }

    #[test]
    fn an_edited_grid_answers_as_a_new_one_does(size in [side(), side()], seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let (mut grid, mut obstacles) = (random_grid(random, size), Vec::new());
        let (mut finder, options) = (Pathfinder::new(), PathOptions::default().with_partial(true));
        for _ in 0..4 {
            (0..25).for_each(|_| edit_randomly(random, &mut grid, &mut obstacles));
            let fresh = rebuilt(&grid);
            for _ in 0..50 {
                let [from, to] = [(); 2].map(|()| centre(random_cell(random, size)));
                let paths = [&grid, &fresh].map(|grid| finder.find(grid, from, to, &options).unwrap());
                prop_assert_eq!(&paths[0], &paths[1]);
            }
        }
    }

    /// Near 41% blocked, large regions are forever splitting and joining.
    #[test]
    fn labels_follow_every_split_and_join(size in [17..70_u32, 17..70], seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let blocked: Vec<bool> = (0..size[0] * size[1]).map(|_| random.f32() < 0.39).collect();
        let mut grid = Grid::from_cells([0.0; 2], size, 1.0, &blocked).unwrap();
        for _ in 0..10 {
            for _ in 0..100 {
                grid.set_blocked(random_cell(random, size), random.f32() < 0.39).unwrap();
            }
            let start = random_cell(random, size);
            grid.set_blocked(start, false).unwrap();
            let oracle = Oracle::new(&grid, start);
            for cell in (0..).map_while(|index| grid.cell_of(index)) {
                let connected = crate::map::connected(&grid, centre(start), centre(cell));
                prop_assert_eq!(connected, oracle.cost(cell).is_some());
            }
        }
    }
}
