//! Agents of any size on terrain, alone and by the hundred.

use droveway::{
    AgentId, AgentSettings, AgentState, Crowd, CrowdSettings, EventKind, Grid, Order, PathOptions,
    Pathfinder, Shape,
};
use proptest::prelude::*;

use crate::map::{all_cells, centre, map, open_grid, paint_randomly, random_grid};
use crate::oracle::{ALL_MOVES, Oracle};
use crate::seeded::seeded;
use crate::terrain::random_options;

/// Where an agent is after each step, until it stands.
fn walk(
    grid: &Grid,
    settings: &AgentSettings,
    start: [f32; 2],
    order: Order<Grid>,
) -> Vec<[f32; 2]> {
    let mut crowd = Crowd::new(&CrowdSettings::default());
    let id = crowd.add(grid, start, settings).unwrap();
    crowd.order(id, order).unwrap();
    let mut trail = vec![start];
    while trail.len() < 6000
        && matches!(crowd.agent(id).unwrap().state(), AgentState::Planning | AgentState::Moving)
    {
        crowd.step(grid, 0.05, &mut Vec::new()).unwrap();
        trail.push(crowd.agent(id).unwrap().position());
    }
    trail
}

const DOORS: &str = ".........
                     .S.......
                     .........
                     #.###...#
                     .........
                     .G.......
                     .........";

#[test]
fn a_wide_agent_takes_the_wide_door_and_cannot_be_driven_through_the_other() {
    let (map, wide) = (map(DOORS), AgentSettings::default().with_radius(1.0));
    let trail = walk(&map.grid, &wide, map.start, Order::go_to(map.goal));
    assert!(trail.iter().any(|at| at[0] > 6.0) && trail.last() == Some(&map.goal));
    let trail = walk(&map.grid, &wide, map.start, Order::drive([0.0, 3.0]));
    assert!((1.9..2.0).contains(&trail[trail.len() - 1][1]));
}

#[test]
fn a_wide_agent_that_is_put_by_a_wall_steps_away_from_it_and_sets_off() {
    let (grid, wide) = (open_grid([20, 20]), AgentSettings::default().with_radius(3.0));
    let trail = walk(&grid, &wide, [0.2, 0.2], Order::go_to([15.0, 15.0]));
    assert_eq!(trail.last(), Some(&[15.0, 15.0]));
}

#[test]
fn an_any_angle_agent_walks_the_any_angle_path() {
    let mut grid = open_grid([30, 20]);
    grid.add_obstacle(&Shape::circle([14.0, 9.0], 5.0)).unwrap();
    let (start, goal) = ([1.3, 2.2], [28.1, 13.7]);
    let options = PathOptions::default().with_any_angle(true).with_radius(0.5);
    let path = Pathfinder::new().find(&grid, start, goal, &options).unwrap();
    let length = |any_angle| {
        let trail = walk(
            &grid,
            &AgentSettings::click_to_move().with_any_angle(any_angle),
            start,
            Order::go_to(goal),
        );
        trail.array_windows().map(|[a, b]| (a[0] - b[0]).hypot(a[1] - b[1])).sum::<f32>()
    };
    assert!(
        (length(true) - path.length().unwrap()).abs() < 0.05 && length(false) > length(true) + 0.5
    );
}

#[test]
fn an_agent_goes_round_mud_that_appears_on_its_way_and_reports_the_road() {
    let mut grid = open_grid([30, 11]);
    grid.fill_area(&Shape::rectangle([25.0, 5.5], [2.0, 11.0], 0.0), 2).unwrap();
    let settings = AgentSettings::default().with_area_cost(1, 9.0).with_watched_areas(0b110);
    let (mut crowd, mut events, mut seen) =
        (Crowd::new(&CrowdSettings::default()), Vec::new(), Vec::new());
    let id = crowd.add(&grid, [1.5, 5.5], &settings).unwrap();
    crowd.order(id, Order::go_to([28.5, 5.5])).unwrap();
    for step in 0..400 {
        if step == 10 {
            grid.fill_area(&Shape::rectangle([15.0, 5.5], [4.0, 5.0], 0.0), 1).unwrap();
        }
        crowd.step(&grid, 0.05, &mut events).unwrap();
        seen.extend(events.iter().map(|it| it.kind));
    }
    let by_the_road = matches!(
        seen[..],
        [
            EventKind::AreaEntered { area: 2, .. },
            EventKind::AreaLeft { area: 2, .. },
            EventKind::Arrived
        ]
    );
    assert!(by_the_road, "{seen:?}");
}

/// 300 agents of two sizes on terrain, all sent to one point.
fn army(budget: u32) -> (Grid, Crowd<Grid>, Vec<AgentId>) {
    let mut grid = open_grid([200, 120]);
    grid.fill_area(&Shape::circle([100.0, 60.0], 30.0), 1).unwrap();
    grid.add_obstacle(&Shape::rectangle([150.0, 60.0], [2.0, 80.0], 0.0)).unwrap();
    let mut crowd = Crowd::new(&CrowdSettings::default().with_planning_budget(budget));
    let add = |number: u16| {
        let settings = AgentSettings::default()
            .with_area_cost(1, 3.0)
            .with_radius([0.4, 1.0][usize::from(number % 2)]);
        let id = crowd
            .add(&grid, [number % 10, number / 10].map(|it| f32::from(3 * it) + 5.5), &settings)
            .unwrap();
        crowd.order(id, Order::go_to([180.5, 60.5])).unwrap();
        id
    };
    let ids = (0..300).map(add).collect();
    (grid, crowd, ids)
}

#[test]
fn agents_with_one_goal_share_a_search() {
    let planned = |scatter: f32| {
        let (grid, mut crowd, ids) = army(20_000);
        for (number, &id) in (0_u16..).zip(&ids) {
            crowd.order(id, Order::go_to([180.5, 60.5 + scatter * f32::from(number)])).unwrap();
        }
        crowd.step(&grid, 0.01, &mut Vec::new()).unwrap();
        crowd.agents().filter(|it| it.1.state() == AgentState::Moving).count()
    };
    assert_eq!(planned(0.0), 300);
    assert!(planned(0.1) < 150);
}

#[test]
fn groups_take_turns_when_each_shared_search_spends_the_budget() {
    let (grid, mut crowd, ids) = army(5000);
    let mut moving = Vec::new();
    for (number, &id) in (0_u16..).zip(&ids) {
        let order = if number < 24 {
            Order::go_to([180.5, 20.5 + f32::from(number / 2 % 3)])
        } else {
            Order::stop()
        };
        crowd.order(id, order).unwrap();
    }
    for _ in 0..6 {
        crowd.step(&grid, 0.01, &mut Vec::new()).unwrap();
        moving.push(crowd.agents().filter(|it| !it.1.path().is_empty()).count());
    }
    assert_eq!(moving, [4, 8, 12, 16, 20, 24]);
}

/// A copy of a crowd has none of its searches.
#[test]
fn a_shared_search_that_is_resumed_gives_what_a_new_one_does() {
    let (mut grid, mut crowd, _) = army(300);
    for step in 0..40 {
        if step == 25 {
            grid.add_obstacle(&Shape::rectangle([150.0, 10.0], [2.0, 20.0], 0.0)).unwrap();
        }
        let mut copy = crowd.clone();
        [&mut crowd, &mut copy]
            .into_iter()
            .for_each(|it| it.step(&grid, 0.05, &mut Vec::new()).unwrap());
        assert_eq!(crowd.state_hash(), copy.state_hash(), "in step {step}");
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn an_agent_that_makes_for_a_cell_that_it_fits_crosses_no_wall(size in [5..16_u32, 5..16], seed: u64) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let grid = random_grid(random, size);
        let wide = AgentSettings::click_to_move().with_radius(0.6 + 1.5 * random.f32());
        for cell in all_cells(&grid).filter(|&it| !grid.is_blocked(it)) {
            let mut crowd = Crowd::new(&CrowdSettings::default());
            let id = crowd.add(&grid, cell.map(|it| it as f32 + 0.99 * random.f32()), &wide).unwrap();
            for _ in 0..30 {
                crowd.step(&grid, 0.05, &mut Vec::new()).unwrap();
                prop_assert!(!grid.is_blocked(grid.cell_at(crowd.agent(id).unwrap().position()).unwrap()));
            }
        }
    }

    #[test]
    fn an_agent_gets_wherever_its_body_can_and_stays_where_that_may(size in [3..24_u32, 3..24], seed: u64) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (mut grid, options) = (random_grid(random, size), random_options(random));
        paint_randomly(random, &mut grid);
        grid.set_moves(*random.choice(&ALL_MOVES).unwrap());
        let anywhere = Oracle::under(&grid, &options, [0, 0]);
        let open: Vec<_> = all_cells(&grid).filter(|&it| anywhere.admits(it)).collect();
        let Some(&start) = random.choice(&open) else { return Ok(()) };
        let oracle = Oracle::under(&grid, &options, start);
        let reached: Vec<_> = open.iter().filter(|&&it| oracle.cost(it).is_some()).collect();
        let ends = [start, **random.choice(&reached).unwrap()];
        let [start, goal] = ends.map(|it| centre(it).map(|it| it + 0.9 * random.f32() - 0.45));
        let settings = if random.bool() { AgentSettings::default() } else { AgentSettings::click_to_move() }
            .with_radius(options.radius.max(0.1))
            .with_area_costs(options.area_costs)
            .with_area_mask(options.area_mask)
            .with_any_angle(random.bool());
        let trail = walk(&grid, &settings, start, Order::go_to(goal));
        let end = trail[trail.len() - 1];
        prop_assert!((end[0] - goal[0]).hypot(end[1] - goal[1]) < 0.01, "{end:?} is not {goal:?}");
        prop_assert!(trail.iter().all(|&at| oracle.admits(grid.cell_at(at).unwrap())));
    }
}
