//! Costs, masks, radii, flow fields and prepared grids against the oracle, with edits in between.

use droveway::{FlowField, Grid, Path, PathOptions, PathStatus, Pathfinder, StepCosts};
use fastrand::Rng;
use proptest::prelude::*;

use crate::map::{all_cells, centre, paint_randomly, random_cell, random_grid};
use crate::oracle::{ALL_MOVES, Oracle, all_searches, is_close};
use crate::properties::{edit_randomly, side};
use crate::seeded::seeded;

/// Each of the costs, the mask and the radius is left alone now and then.
pub fn random_options(random: &mut Rng) -> PathOptions {
    let mut options = PathOptions::default();
    let costs: &[f32] = match random.u8(0..5) {
        0 => &[1.0],
        1 => &[1.0 / 256.0, 1.0, 700.0, 65_536.0],
        2 => &[1.0, 1.01, 1.3],
        _ => &[0.25, 1.0, 2.0, 3.7, 10.0],
    };
    (0..4).for_each(|area| options.area_costs[area] = *random.choice(costs).unwrap());
    options.area_mask = random.choice([!0, !0, !0, !2, !12, !1]).unwrap();
    options.radius = random.choice([0.0, 0.0, 0.3, 0.5, 0.6, 0.75, 1.0, 1.5, 1.55, 2.3]).unwrap();
    options
}

/// Calls `check` on one grid again and again, as it is edited and its rules change.
fn through_edits(
    size: [u32; 2],
    seed: u64,
    mut check: impl FnMut(&mut Rng, &mut Grid, &PathOptions),
) {
    let random = &mut Rng::with_seed(seed);
    let (mut grid, mut obstacles) = (random_grid(random, size), Vec::new());
    let kinds = [random_options(random), random_options(random)];
    for round in 0..6 {
        grid.set_moves(ALL_MOVES[random.usize(0..5).saturating_sub(2)]);
        grid.set_step_costs(if random.u8(0..5) == 0 {
            StepCosts::TenFourteen
        } else {
            StepCosts::Length
        });
        check(random, &mut grid, &kinds[round % 2]);
        if round == 0 || random.bool() {
            paint_randomly(random, &mut grid);
        }
        edit_randomly(random, &mut grid, &mut obstacles);
    }
}

fn check_queries(
    random: &mut Rng,
    grid: &Grid,
    finder: &mut Pathfinder<Grid>,
    options: &PathOptions,
    every_search: bool,
) {
    let size = grid.size_in_cells();
    let oracle = Oracle::under(grid, options, random_cell(random, size));
    let fits = |cell| grid.fits(cell, options.radius);
    assert!(options.area_mask != !0 || all_cells(grid).all(|it| fits(it) == oracle.admits(it)));
    let searches = if every_search { all_searches(grid) } else { vec![PathOptions::default(); 5] };
    for PathOptions { search, heuristic, .. } in searches {
        let options = options.clone().with_search(search).with_heuristic(heuristic);
        for partial in [false, true] {
            let goal = size.map(|count| random.i32(-1..=count as i32));
            oracle.check(finder, goal, &options.clone().with_partial(partial));
        }
    }
}

/// Checks each cell's cost, and that its next step saves just what it costs.
fn check_field(
    grid: &Grid,
    field: &FlowField,
    oracle: &Oracle,
    cost: impl Fn([u32; 2]) -> Option<f64>,
) {
    for cell in all_cells(grid) {
        let (found, expected) = (field.cost(cell), cost(cell));
        assert_eq!(found.is_some(), expected.is_some(), "{cell:?}");
        assert_eq!(field.next(cell).is_some(), expected.is_some_and(|it| it > 0.0), "{cell:?}");
        let Some((found, expected)) = found.zip(expected) else { continue };
        assert!(is_close(found.into(), expected), "{cell:?} costs {expected}, not {found}");
        if let Some(next) = field.next(cell) {
            let through = oracle.step_cost(next, cell).unwrap() + cost(next).unwrap();
            assert!(is_close(through, expected), "{cell:?} leads astray");
        }
    }
    let listed: Vec<_> = all_cells(grid).filter_map(|it| Some((it, field.cost(it)?))).collect();
    assert_eq!(field.cells().collect::<Vec<_>>(), listed);
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn every_search_is_cheapest_under_costs_masks_and_radii(size in [1..28_u32, 1..28], seed: u64) {
        let finder = &mut Pathfinder::new();
        through_edits(size, seed, |random, grid, options| check_queries(random, grid, finder, options, true));
    }

    #[test]
    fn a_flow_field_leads_to_the_nearest_goal(size in [1..28_u32, 1..28], seed: u64) {
        let (mut finder, mut field) = (Pathfinder::new(), FlowField::new());
        let goals: Vec<_> = (0..seed % 4).map(|it| random_cell(&mut Rng::with_seed(seed ^ it), size)).collect();
        through_edits(size, seed, |_, grid, options| {
            finder.flow_field_into(grid, goals.iter().copied().map(centre), options, &mut field).unwrap();
            assert!(field.is_current(grid));
            let oracles: Vec<_> = goals.iter().map(|&goal| Oracle::under(grid, options, goal)).collect();
            let open: Vec<_> = oracles.iter().zip(&goals).filter(|(it, goal)| it.admits(**goal)).collect();
            let cost = |cell| open.iter().filter_map(|it| it.0.cost(cell)).reduce(f64::min);
            check_field(grid, &field, &Oracle::under(grid, options, [0, 0]), cost);
        });
    }

    #[test]
    fn a_budget_holds_just_the_cells_that_it_pays_for(size in [1..28_u32, 1..28], seed: u64) {
        let (mut finder, mut field) = (Pathfinder::new(), FlowField::new());
        through_edits(size, seed, |random, grid, options| {
            let start = random_cell(random, size);
            let oracle = Oracle::under(grid, options, start);
            let budget = oracle.cost(random_cell(random, size)).unwrap_or(f64::INFINITY);
            finder.within_budget_into(grid, centre(start), budget as f32, options, &mut field).unwrap();
            // Rounding may let in a cell that costs a hair more.
            let paid = |cell, cost: f64| cost <= budget || is_close(cost, budget) && field.cost(cell).is_some();
            check_field(grid, &field, &oracle, |cell| oracle.cost(cell).filter(|&it| paid(cell, it)));
        });
    }

    #[test]
    fn the_nearest_of_many_goals_is_the_cheapest(size in [1..28_u32, 1..28], seed: u64) {
        let (mut finder, mut path) = (Pathfinder::new(), Path::new());
        through_edits(size, seed, |random, grid, options| {
            let (start, count) = (random_cell(random, size), random.choice([1, 3, 30]).unwrap());
            let goals: Vec<_> = (0..count).map(|_| random_cell(random, size)).collect();
            let oracle = Oracle::under(grid, options, start);
            let points = goals.iter().copied().map(centre);
            let index = finder.find_nearest_into(grid, centre(start), points, options, &mut path).unwrap();
            match goals.iter().filter_map(|&goal| oracle.cost(goal)).reduce(f64::min) {
                None => assert_eq!((index, path.status()), (None, PathStatus::Unreachable)),
                Some(least) => {
                    assert!(is_close(path.cost().unwrap().into(), least));
                    assert_eq!(oracle.fault(&path, goals[index.unwrap()].map(|it| it as i32), false), None);
                }
            }
        });
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    /// The tables are asked about other kinds of query too, and again after an edit.
    #[test]
    fn a_prepared_grid_stays_exact(size in [side(), side()], seed: u64) {
        let finder = &mut Pathfinder::new();
        through_edits(size, seed, |random, grid, options| {
            check_queries(random, grid, finder, options, false);
            let prepared = if random.bool() { options.clone() } else { random_options(random) };
            grid.prepare_for(&prepared.with_radius(options.radius * f32::from(random.u8(0..2)))).unwrap();
            check_queries(random, grid, finder, options, false);
            let other = random_options(random);
            check_queries(random, grid, finder, &other, false);
        });
    }

    #[test]
    fn what_a_pathfinder_has_seen_changes_no_answer(size in [side(), side()], seed: u64) {
        let mut finder = Pathfinder::new();
        through_edits(size, seed, |random, grid, options| {
            let options = options.clone().with_partial(true).with_any_angle(random.bool());
            let [from, to] = [(); 2].map(|()| centre(random_cell(random, size)));
            let fresh = Pathfinder::new().find(grid, from, to, &options).unwrap();
            assert_eq!(finder.find(grid, from, to, &options).unwrap(), fresh);
        });
    }
}
