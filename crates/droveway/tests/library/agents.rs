//! One agent under orders.

use droveway::AgentState::{Arrived, Idle, Moving, NoPath, Planning};
use droveway::{
    Agent, AgentId, AgentSettings, Crowd, CrowdSettings, ErrorKind, EventKind, Grid, Order,
    PathStatus, Shape, Unreachable,
};
use proptest::prelude::*;

use crate::map::{centre, map, open_grid, random_cell, random_grid};
use crate::oracle::{ALL_MOVES, Oracle};
use crate::seeded::seeded;

const DT: f32 = 1.0 / 60.0;

struct Game {
    grid: Grid,
    crowd: Crowd<Grid>,
    id: AgentId,
    /// All since the start.
    events: Vec<EventKind>,
}

impl Game {
    fn new(grid: Grid, at: [f32; 2], settings: &AgentSettings) -> Self {
        let mut crowd = Crowd::new(&CrowdSettings::default());
        let id = crowd.add(&grid, at, settings).unwrap();
        Self { grid, crowd, id, events: Vec::new() }
    }

    /// A click-to-move character at `S`.
    fn on(text: &str, unreachable: Unreachable) -> Self {
        let map = map(text);
        Self::new(
            map.grid,
            map.start,
            &AgentSettings::click_to_move().with_unreachable(unreachable),
        )
    }

    fn agent(&self) -> &Agent<Grid> {
        self.crowd.agent(self.id).unwrap()
    }

    fn click(&mut self, goal: [f32; 2]) {
        self.crowd.order(self.id, Order::go_to(goal)).unwrap();
    }

    fn step(&mut self, dt: f32) {
        let mut events = Vec::new();
        self.crowd.step(&self.grid, dt, &mut events).unwrap();
        self.events.extend(events.iter().map(|event| event.kind));
    }

    /// Steps until the agent stands, and returns how long that took.
    fn finish(&mut self, dt: f32) -> f32 {
        let mut steps = 0_u16;
        while matches!(self.agent().state(), Planning | Moving) {
            self.step(dt);
            steps += 1;
        }
        f32::from(steps) * dt
    }
}

fn distance(a: [f32; 2], b: [f32; 2]) -> f32 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

#[test]
fn an_agent_tells_the_truth_from_order_to_arrival() {
    let mut game = Game::on("S......", Unreachable::Ignore);
    let summary = |it: &Agent<Grid>| (it.state(), it.is_running(), it.remaining_distance());
    assert_eq!(summary(game.agent()), (Idle, false, None));
    game.click([6.5, 0.5]);
    assert_eq!(summary(game.agent()), (Planning, false, None));
    game.step(0.5);
    assert_eq!(summary(game.agent()), (Moving, true, Some(4.5)));
    assert_eq!((game.agent().position(), game.agent().velocity()), ([2.0, 0.5], [3.0, 0.0]));
    assert_eq!((game.agent().facing(), game.agent().path()), ([1.0, 0.0], &[[6.5, 0.5]][..]));
    game.step(1.5);
    assert_eq!(summary(game.agent()), (Arrived, false, Some(0.0)));
    game.step(1.0);
    assert_eq!(
        (game.agent().position(), &game.events[..]),
        ([6.5, 0.5], &[EventKind::Arrived][..])
    );
    game.click([0.5, 0.5]);
    assert_eq!(summary(game.agent()), (Planning, false, None));
}

#[test]
fn it_ends_at_the_exact_goal_or_by_option_at_the_cells_centre() {
    for (centred, end) in [(false, [4.1, 2.9]), (true, [4.5, 2.5])] {
        let settings = AgentSettings::default().with_end_at_centre(centred);
        let mut game = Game::new(open_grid([5, 5]), [0.2, 0.7], &settings);
        game.click([4.1, 2.9]);
        game.finish(DT);
        assert_eq!(game.agent().position(), end);
    }
}

#[test]
fn distance_left_over_at_a_corner_carries_into_the_next_leg() {
    let mut game = Game::on("S..\n##.\n##.", Unreachable::Ignore);
    game.click([2.5, 2.5]);
    game.step(1.0);
    assert_eq!(
        (game.agent().position(), game.agent().remaining_distance()),
        ([2.5, 1.5], Some(1.0))
    );
}

#[test]
fn a_second_click_does_not_send_it_back_to_the_last_centre() {
    let mut game = Game::new(open_grid([12, 12]), [0.5, 0.5], &AgentSettings::click_to_move());
    game.click([11.5, 0.5]);
    game.step(0.8);
    game.click([11.5, 6.5]);
    while game.agent().state() == Moving {
        let before = game.agent().position();
        game.step(DT);
        let after = game.agent().position();
        assert!(after[0] > before[0] && distance(before, after) <= 3.001 * DT);
        assert!(
            game.agent().state() == Arrived || distance(game.agent().velocity(), [0.0; 2]) > 2.999
        );
    }
}

#[test]
fn a_click_on_a_wall_follows_the_policy() {
    use EventKind::Refused;
    for (policy, state, end, events) in [
        (Unreachable::Ignore, Arrived, 0.5, &[Refused, EventKind::Arrived][..]),
        (Unreachable::Stop, NoPath, 3.0, &[Refused]),
        (Unreachable::Nearest, Arrived, 6.5, &[EventKind::Arrived]),
    ] {
        for wall in [[7.5, 0.5], [8.5, 0.5], [40.0, 0.5]] {
            let mut game = Game::on("....S..#.", policy);
            game.click([0.5, 0.5]);
            game.step(0.5);
            game.click(wall);
            game.finish(DT);
            assert_eq!((game.agent().state(), game.agent().position()), (state, [end, 0.5]));
            assert_eq!(game.events, events);
            let partial = game.agent().path_status() == Some(PathStatus::Partial);
            assert_eq!(partial, policy == Unreachable::Nearest);
        }
    }
}

#[test]
fn an_ignored_click_falls_back_on_one_of_the_same_step() {
    let mut game = Game::on("S..#", Unreachable::Ignore);
    game.click([2.5, 0.5]);
    game.click([3.5, 0.5]);
    game.finish(DT);
    assert_eq!(game.agent().position(), [2.5, 0.5]);
}

#[test]
fn stop_halts_it_where_it_is() {
    let mut game = Game::on("S......", Unreachable::Nearest);
    game.click([6.5, 0.5]);
    game.step(0.25);
    game.click([5.5, 0.5]);
    game.crowd.order(game.id, Order::stop()).unwrap();
    game.step(1.0);
    let agent = game.agent();
    assert_eq!((agent.state(), agent.position(), agent.is_running()), (Idle, [1.25, 0.5], false));
    assert_eq!((agent.goal(), agent.remaining_distance(), game.events.len()), (None, None, 0));
}

#[test]
fn a_sprite_keeps_its_side_on_vertical_moves() {
    let mut game = Game::new(open_grid([9, 9]), [4.5, 4.5], &AgentSettings::click_to_move());
    for (goal, left) in
        [([1.5, 4.5], true), ([1.5, 0.5], true), ([5.5, 4.5], false), ([5.5, 8.5], false)]
    {
        game.click(goal);
        game.finish(DT);
        assert_eq!(game.agent().faces_left(), left);
    }
    // Nor does it flip while it edges back into the middle of a column.
    for dt in [0.2, 0.25, 0.3, 0.4, 0.48] {
        let mut game = Game::new(open_grid([9, 9]), [4.5, 4.5], &AgentSettings::click_to_move());
        game.click([8.5, 4.5]);
        game.step(dt);
        game.click([5.5, 0.5]);
        game.finish(DT);
        assert!(!game.agent().faces_left());
    }
}

#[test]
fn the_same_goal_every_step_is_the_same_walk_and_arrives_once() {
    let mut grid = open_grid([20, 12]);
    grid.add_obstacle(&Shape::circle([9.0, 6.0], 3.0)).unwrap();
    let [mut once, mut always] =
        [(); 2].map(|()| Game::new(grid.clone(), [1.2, 5.1], &AgentSettings::default()));
    once.click([18.3, 6.6]);
    for step in 0..600 {
        always.click([18.3, 6.6]);
        if step > 500 {
            always.grid.set_blocked([0, 0], step % 2 == 0).unwrap();
        }
        once.step(DT);
        always.step(DT);
        assert_eq!(once.agent().position(), always.agent().position());
    }
    assert_eq!(always.events, [EventKind::Arrived]);
}

#[test]
fn it_speeds_up_and_brakes_alike_at_any_frame_rate() {
    for rate in [7_u8, 30, 60, 144] {
        let dt = 1.0 / f32::from(rate);
        let settings = AgentSettings::default().with_speed(4.0).with_acceleration(2.0);
        let mut game = Game::new(open_grid([30, 1]), [0.5, 0.5], &settings);
        game.click([20.5, 0.5]);
        // Two seconds and 4 m to gain speed, three seconds at full speed, and two to brake.
        for (x, speed) in
            [(1.5, 2.0), (4.5, 4.0), (8.5, 4.0), (12.5, 4.0), (16.5, 4.0), (19.5, 2.0)]
        {
            (0..rate).for_each(|_| game.step(dt));
            assert!(
                (game.agent().position()[0] - x).abs() < 1e-3,
                "{:?} at {rate} Hz",
                game.agent()
            );
            assert!((game.agent().velocity()[0] - speed).abs() < 1e-3);
        }
        assert!((game.finish(dt) - 1.0).abs() < 1.01 * dt);
    }
}

#[test]
fn its_facing_turns_at_its_turn_speed() {
    let mut game = Game::new(open_grid([30, 1]), [0.5, 0.5], &AgentSettings::default());
    game.click([29.5, 0.5]);
    (0..30).for_each(|_| game.step(DT));
    assert!(distance(game.agent().facing(), [0.866, 0.5]) < 1e-3);
    (0..30).for_each(|_| game.step(DT));
    assert_eq!(game.agent().facing(), [1.0, 0.0]);
}

#[test]
fn settings_act_from_the_next_step() {
    let mut game = Game::on("S........", Unreachable::Ignore);
    game.click([8.25, 0.5]);
    game.step(1.0);
    let settings = game.agent().settings().clone().with_speed(0.0).with_end_at_centre(true);
    game.crowd.set_agent_settings(&game.grid, game.id, &settings).unwrap();
    game.step(1.0);
    let agent = game.agent();
    assert_eq!((agent.position(), agent.is_running()), ([3.5, 0.5], false));
    assert_eq!(agent.remaining_distance(), Some(5.0));
}

#[test]
fn a_wall_on_the_way_is_walked_round_or_loses_the_path() {
    for (policy, state, events) in [
        (Unreachable::Nearest, Arrived, &[EventKind::PathLost, EventKind::Arrived][..]),
        (Unreachable::Ignore, NoPath, &[EventKind::PathLost]),
        (Unreachable::Stop, NoPath, &[EventKind::PathLost]),
    ] {
        let mut game = Game::on("S.......\n........", policy);
        game.click([7.5, 0.5]);
        game.step(DT);
        game.grid.set_blocked([5, 0], true).unwrap();
        game.step(DT);
        assert!(
            game.agent().path().contains(&[4.5, 1.5]) || game.agent().path().contains(&[6.5, 1.5])
        );
        game.grid.set_blocked([5, 1], true).unwrap();
        game.finish(DT);
        assert_eq!((game.agent().state(), &game.events[..]), (state, events));
        assert!(game.agent().position()[0] < 5.0);
    }
}

#[test]
fn an_agent_under_an_obstacle_walks_out_of_it() {
    let mut game = Game::new(open_grid([20, 20]), [8.5, 10.5], &AgentSettings::default());
    game.grid.add_obstacle(&Shape::circle([10.0, 10.0], 4.0)).unwrap();
    game.click([18.5, 10.5]);
    game.step(DT);
    assert_eq!(game.agent().path()[0], [6.0_f32.next_down(), 10.5]);
    game.finish(DT);
    assert_eq!(game.agent().position(), [18.5, 10.5]);
}

#[test]
fn a_door_that_closes_on_it_leaves_it_on_its_side() {
    for (x, end) in [(3.1, 2.5), (3.45, 2.5), (3.9, 6.5)] {
        let mut game = Game::new(open_grid([7, 1]), [x, 0.5], &AgentSettings::default());
        game.click([6.5, 0.5]);
        game.grid.set_blocked([3, 0], true).unwrap();
        game.finish(DT);
        assert_eq!(game.agent().position(), [end, 0.5]);
    }
}

#[test]
fn a_unit_that_blocks_its_own_cell_leaves_it_toward_the_goal() {
    for goal in [[0.5, 0.5], [4.5, 0.5]] {
        let mut game = Game::on("..s..", Unreachable::Ignore);
        game.click(goal);
        game.step(DT);
        assert_eq!(game.agent().path(), [goal]);
    }
}

#[test]
fn a_held_click_is_answered_once_and_a_new_one_again() {
    use EventKind::{Arrived, Refused};
    for (policy, answer) in [
        (Unreachable::Ignore, Refused),
        (Unreachable::Stop, Refused),
        (Unreachable::Nearest, Arrived),
    ] {
        let mut game = Game::on(".S#.", policy);
        let hold = |game: &mut Game| {
            for step in 0..60 {
                game.grid.set_blocked([0, 0], step % 8 < 4).unwrap();
                game.click([3.5, 0.5]);
                game.step(DT);
            }
        };
        hold(&mut game);
        game.step(DT);
        hold(&mut game);
        assert_eq!(game.events, [answer, answer]);
        game.grid.set_blocked([2, 0], false).unwrap();
        hold(&mut game);
        assert_eq!((game.agent().position(), &game.events[2..]), ([3.5, 0.5], &[Arrived][..]));
    }
}

#[test]
fn it_runs_after_a_dragged_goal_and_arrives_when_that_rests() {
    let mut game = Game::new(open_grid([20, 1]), [0.5, 0.5], &AgentSettings::click_to_move());
    for step in 0..300_u16 {
        game.click([1.0 + 2.0 * DT * f32::from(step), 0.5]);
        game.step(DT);
        assert!(game.agent().is_running() && game.events.is_empty());
    }
    assert!((game.agent().velocity()[0] - 2.0).abs() < 1e-3);
    game.step(DT);
    assert_eq!((game.agent().is_running(), &game.events[..]), (false, &[EventKind::Arrived][..]));
}

#[test]
fn edits_far_from_its_path_do_not_disturb_it() {
    let mut grid = open_grid([100, 100]);
    grid.add_obstacle(&Shape::circle([50.0, 50.0], 6.0)).unwrap();
    let [mut calm, mut busy] =
        [(); 2].map(|()| Game::new(grid.clone(), [2.2, 1.4], &AgentSettings::default()));
    calm.click([97.3, 95.8]);
    busy.click([97.3, 95.8]);
    for step in 0..500 {
        busy.grid.set_blocked([95, 3], step % 2 == 0).unwrap();
        calm.step(0.1);
        busy.step(0.1);
        assert_eq!(calm.agent().position(), busy.agent().position());
    }
}

#[test]
fn planning_every_step_loses_no_ground_far_from_the_origin() {
    let grid = Grid::covering([3e5, 0.0], [12.0, 2.0], 1.0).unwrap();
    let mut game =
        Game::new(grid, [3e5 + 0.5, 0.5], &AgentSettings::click_to_move().with_speed(0.5));
    game.click([3e5 + 11.5, 0.5]);
    for step in 0..600 {
        game.grid.set_blocked([0, 1], step % 2 == 0).unwrap();
        game.step(DT);
    }
    assert_eq!(game.agent().position(), [3e5 + 5.5, 0.5]);
}

#[test]
fn bad_input_and_an_empty_step_change_nothing() {
    let mut game = Game::on("S..##\n...##", Unreachable::Nearest);
    let settings = AgentSettings::default();
    let gone = game.crowd.add(&game.grid, [1.0, 1.0], &settings).unwrap();
    game.crowd.remove(gone).unwrap();
    game.crowd.add(&game.grid, [3.5, 0.5], &settings).unwrap();
    game.click([2.5, 0.5]);
    let before = game.crowd.state_hash();

    let Game { grid, crowd, id, .. } = &mut game;
    crowd.step(grid, 0.0, &mut Vec::new()).unwrap();
    let with = |change: fn(AgentSettings) -> AgentSettings| change(settings.clone());
    use ErrorKind::{InvalidValue, OffSurface, StaleId};
    for (result, kind) in [
        (crowd.step(grid, -DT, &mut Vec::new()), InvalidValue),
        (crowd.step(grid, f32::NAN, &mut Vec::new()), InvalidValue),
        (crowd.order(*id, Order::go_to([f32::NAN, 0.0])), InvalidValue),
        (crowd.set_agent_settings(grid, *id, &with(|it| it.with_speed(-1.0))), InvalidValue),
        (crowd.set_agent_settings(grid, *id, &with(|it| it.with_acceleration(0.0))), InvalidValue),
        (
            crowd.set_agent_settings(grid, *id, &with(|it| it.with_turn_speed(f32::NAN))),
            InvalidValue,
        ),
        (crowd.add(grid, [f32::INFINITY, 0.0], &settings).map(drop), InvalidValue),
        (crowd.add(grid, [-1.0, 0.0], &settings).map(drop), OffSurface),
        (crowd.add(grid, [4.5, 0.5], &settings).map(drop), OffSurface),
        (crowd.order(gone, Order::stop()), StaleId),
        (crowd.remove(gone), StaleId),
        (crowd.agent(gone).map(drop), StaleId),
    ] {
        assert_eq!(result.unwrap_err().kind(), kind);
    }
    assert_eq!(crowd.state_hash(), before);
    game.step(DT);
    assert_ne!(game.crowd.state_hash(), before);
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_wall_anywhere_on_its_path_is_noticed(size in [20..120_u32, 20..120], seed: u64) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (mut grid, start) = (random_grid(random, size), random_cell(random, size));
        grid.set_blocked(start, false).unwrap();
        let mut game = Game::new(grid, centre(start), &AgentSettings::default().with_speed(0.0));
        game.click(size.map(|count| random.f32() * count as f32));
        for _ in 0..10 {
            game.step(DT);
            let line: Vec<[f32; 2]> = [&[game.agent().position()], game.agent().path()].concat();
            let mut cells = Vec::new();
            for leg in line.windows(2) {
                // Never a half or a third of the way, where a diagonal may touch a corner.
                let along = (0..64_u8).map(|step| (f32::from(step) + 0.381_966) / 64.0);
                let points = along.map(|it| [0, 1].map(|i| leg[0][i] + (leg[1][i] - leg[0][i]) * it));
                cells.extend(points.filter_map(|point| game.grid.cell_at(point)));
            }
            prop_assert!(cells.iter().all(|&cell| !game.grid.is_blocked(cell)));
            if let Some(cell) = random.choice(cells).filter(|&cell| cell != start) {
                game.grid.set_blocked(cell, true).unwrap();
            }
        }
    }

    #[test]
    fn wild_clicking_never_takes_it_through_a_wall(size in [2..20_u32, 2..20], seed: u64) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (mut grid, start) = (random_grid(random, size), random_cell(random, size));
        grid.set_blocked(start, false).unwrap();
        grid.set_moves(random.choice(ALL_MOVES).unwrap());
        let rate = random.choice([8.0, f32::INFINITY]).unwrap();
        let settings = AgentSettings::default().with_acceleration(rate).with_end_at_centre(random.bool());
        let mut game = Game::new(grid.clone(), centre(start), &settings);
        let oracle = Oracle::new(&grid, start);
        // Brushing a corner is allowed.
        let on_own_side = |[x, y]: [f32; 2]| {
            let around = [[-1e-3, -1e-3], [-1e-3, 1e-3], [1e-3, -1e-3], [1e-3, 1e-3]];
            around.iter().any(|[dx, dy]| grid.cell_at([x + dx, y + dy]).and_then(|it| oracle.cost(it)).is_some())
        };
        let mut clicked = 0;
        for step in 0..300 {
            if random.u8(0..12) == 0 {
                clicked = step;
                game.click(size.map(|count| random.f32() * count as f32));
            }
            let (before, dt) = (game.agent().position(), random.choice([DT, DT, 0.1, 0.7]).unwrap());
            // A route that was mended for a second click is searched for again in the next step.
            let promised = game.agent().remaining_distance().filter(|_| step > clicked + 1);
            game.step(dt);
            let agent = game.agent();
            let moved = distance(before, agent.position());
            prop_assert!(on_own_side(agent.position()) && moved <= 3.5 * dt + 1e-4, "{agent:?}");
            if let (Some(promised), Some(left), true) = (promised, agent.remaining_distance(), rate.is_infinite()) {
                prop_assert!(promised - left >= moved - 1e-4 && promised - left <= 3.5 * dt + 1e-4);
            }
            let line: Vec<[f32; 2]> = [&[agent.position()], agent.path()].concat();
            let length: f32 = line.windows(2).map(|leg| distance(leg[0], leg[1])).sum();
            prop_assert!(agent.state() != Moving || (length - agent.remaining_distance().unwrap()).abs() < 1e-3);
            // One that swings wide may have a wall's corner in its way until it next looks.
            for leg in line.windows(2).skip(usize::from(rate.is_finite())) {
                let along = random.f32();
                prop_assert!(on_own_side([0, 1].map(|i| leg[0][i] + (leg[1][i] - leg[0][i]) * along)));
            }
        }
    }
}

#[test]
fn one_that_is_buried_and_cannot_move_stays_in_its_cell() {
    let mut game =
        Game::new(open_grid([3, 1]), [1.5, 0.5], &AgentSettings::default().with_radius(0.01));
    game.grid.set_blocked([2, 0], true).unwrap();
    // Pressed against the wall, it is exactly on the edge of its cell, and is shown just short of that.
    game.crowd.order(game.id, Order::drive([5.0, 0.0])).unwrap();
    (0..60).for_each(|_| game.step(DT));
    let pressed = game.agent().position();
    assert_eq!(pressed, [2.0_f32.next_down(), 0.5]);
    let rooted = game.agent().settings().clone().with_speed(0.0);
    game.crowd.set_agent_settings(&game.grid, game.id, &rooted).unwrap();
    game.grid.set_blocked([1, 0], true).unwrap();
    game.step(DT);
    assert_eq!(game.agent().position(), pressed);
}
