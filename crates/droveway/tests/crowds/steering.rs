//! One agent alone: its speed, its turns, and where it stops.

use droveway::{AgentSettings, AgentState, EventKind, Movement};

use crate::yard::*;

on_both! {
    its_speed_acceleration_and_turn_speed_are_those_of_its_settings,
    it_stops_at_its_goal_or_its_stopping_distance_short_along_the_path,
    without_auto_braking_it_arrives_at_speed,
    it_arrives_at_one_time_at_any_frame_rate,
    it_rounds_a_right_angle_within_half_a_radius_and_its_acceleration,
    moving_forward_its_velocity_is_its_facing,
    a_fast_agent_with_a_slow_turn_does_not_orbit_a_goal_beside_it,
    a_reversal_and_a_stop_keep_to_its_acceleration,
    on_open_ground_it_goes_straight_from_any_point_to_any_other,
    a_step_of_five_seconds_goes_through_no_wall,
}

fn both_ways() -> [AgentSettings; 2] {
    [Movement::Free, Movement::Forward].map(|it| AgentSettings::default().with_movement(it))
}

/// Lanes one agent wide would hide any swing, so these are wide.
const BLOCK: Wall = [[-20.0, 0.0], [0.0, 20.0]];
const ROUND_THE_BLOCK: [Flat; 2] = [[-15.5, -0.5], [0.5, 15.5]];

fn its_speed_acceleration_and_turn_speed_are_those_of_its_settings<S: Ground>() {
    for [speed, acceleration, turn_speed] in
        [[3.5, 8.0, 120.0], [1.0, 0.5, 30.0], [9.0, 20.0, 500.0]]
    {
        let settings = AgentSettings::default().with_speed(speed).with_acceleration(acceleration);
        let mut yard = Yard::<S>::new(60.0, &[]);
        let id = yard.walker([-25.5, 0.5], [25.5, 0.5], &settings.with_turn_speed(turn_speed));
        for _ in 0..200 {
            yard.step();
            assert_near(yard.speed(id), speed.min(acceleration * yard.time), 0.002 * speed);
            let turned = angle(S::flat(yard.agent(id).facing()), [0.0, 1.0]);
            assert_near(turned, (turn_speed * yard.time).min(90.0), 0.1);
        }
        let before = yard.at(id);
        yard.run(1.0);
        assert_near(apart(before, yard.at(id)), speed, 0.001);
    }
}

fn it_stops_at_its_goal_or_its_stopping_distance_short_along_the_path<S: Ground>() {
    for settings in both_ways() {
        for short in [0.0, 0.3, 5.0, 20.0] {
            let (mut yard, [from, to]) = (Yard::<S>::new(40.0, &[BLOCK]), ROUND_THE_BLOCK);
            let id = yard.walker(from, to, &settings.clone().with_stopping_distance(short));
            yard.until(20.0, |it| {
                assert!(it.at(id)[1] <= to[1] + 1e-3);
                it.state(id) == AgentState::Arrived
            });
            let at = yard.at(id);
            yard.run(1.0);
            assert_eq!(
                (yard.at(id), yard.speed(id), yard.events_of(id)),
                (at, 0.0, vec![EventKind::Arrived])
            );
            assert_near(yard.agent(id).remaining_distance().unwrap(), short, 0.02);
            let left = if short < 16.0 { apart(at, to) } else { (to[0] - at[0]) + (to[1] - at[1]) };
            assert_near(left, short, 0.02 + 0.025 * short);
        }
    }
}

fn without_auto_braking_it_arrives_at_speed<S: Ground>() {
    for settings in both_ways() {
        let mut yard = Yard::<S>::new(40.0, &[]);
        let id = yard.walker([0.5, -10.5], [0.5, 10.5], &settings.with_auto_braking(false));
        yard.finish(10.0);
        assert_eq!(yard.speed(id), 3.5);
        yard.run(2.0);
        assert_near(yard.at(id)[1], 10.5 + 3.5 * 3.5 / 16.0, 0.06);
        assert_eq!((yard.speed(id), yard.events_of(id)), (0.0, vec![EventKind::Arrived]));
    }
}

fn it_arrives_at_one_time_at_any_frame_rate<S: Ground>() {
    let slalom =
        [[[-20.0, -6.0], [3.0, -5.0]], [[-3.0, 0.0], [20.0, 1.0]], [[-20.0, 6.0], [3.0, 7.0]]];
    for settings in both_ways() {
        for (walls, trip) in
            [(&[][..], [[0.5, 0.5], [8.5, -3.5]]), (&slalom, [[0.5, -10.5], [0.5, 12.5]])]
        {
            let [slow, fast] = [30.0, 144.0].map(|rate| {
                let mut yard = Yard::<S>::new(40.0, walls);
                yard.dt = 1.0 / rate;
                yard.walker(trip[0], trip[1], &settings);
                yard.finish(60.0)
            });
            assert_near(slow, fast, 0.03 * fast);
        }
    }
}

fn to_line(line: &[Flat], [x, z]: Flat) -> f32 {
    let to_leg = |&[a, b]: &[Flat; 2]| {
        let share = ((x - a[0]) * (b[0] - a[0]) + (z - a[1]) * (b[1] - a[1])) / apart(a, b).powi(2);
        apart([0, 1].map(|it| a[it] + (b[it] - a[it]) * share.clamp(0.0, 1.0)), [x, z])
    };
    line.array_windows().map(to_leg).fold(f32::INFINITY, f32::min)
}

fn it_rounds_a_right_angle_within_half_a_radius_and_its_acceleration<S: Ground>() {
    for (settings, rate) in
        both_ways().into_iter().flat_map(|it| [30.0, 60.0, 144.0].map(|rate| (it.clone(), rate)))
    {
        let (mut yard, [from, to]) = (Yard::<S>::new(40.0, &[BLOCK]), ROUND_THE_BLOCK);
        let id = yard.walker(from, to, &settings);
        yard.dt = 1.0 / rate;
        let start = yard.at(id);
        yard.step();
        let line: Vec<Flat> = [start]
            .into_iter()
            .chain(yard.agent(id).path().iter().map(|&it| S::flat(it)))
            .collect();
        let (mut velocity, mut widest, mut hardest) =
            (S::flat(yard.agent(id).velocity()), 0.0_f32, 0.0_f32);
        let time = yard.until(20.0, |it| {
            let before = std::mem::replace(&mut velocity, S::flat(it.agent(id).velocity()));
            hardest = hardest.max(apart(before, velocity) * rate);
            widest = widest.max(to_line(&line, it.at(id)));
            it.state(id) == AgentState::Arrived
        });
        println!(
            "{:?} at {rate} Hz: {widest:.3} wide, {hardest:.2} m/s², {time:.2} s",
            settings.movement
        );
        assert!(widest <= 0.25 && time < 12.0);
        assert!(hardest <= 8.16 || settings.movement == Movement::Forward);
    }
}

fn moving_forward_its_velocity_is_its_facing<S: Ground>() {
    let mut yard = Yard::<S>::new(40.0, &[BLOCK]);
    let forward = AgentSettings::default().with_movement(Movement::Forward);
    let ids =
        [[-3.5, -1.5], [1.5, 4.5], [5.5, -5.5], [2.5, -2.5]].map(|at| yard.add_with(at, &forward));
    let mut random = fastrand::Rng::with_seed(1);
    for step in 0..3000 {
        if step % 50 == 0 {
            yard.send(random.choice(ids).unwrap(), [(); 2].map(|()| 12.0 * random.f32() - 6.0));
        }
        let facings = ids.map(|id| S::flat(yard.agent(id).facing()));
        yard.step();
        for (agent, before) in ids.map(|id| yard.agent(id)).into_iter().zip(facings) {
            let facing = S::flat(agent.facing());
            assert!(
                !agent.is_running() || angle(S::flat(agent.velocity()), facing) < 0.1,
                "{agent:?} {facing:?}"
            );
            assert!(angle(before, facing) <= 2.01);
        }
    }
}

fn a_fast_agent_with_a_slow_turn_does_not_orbit_a_goal_beside_it<S: Ground>() {
    for settings in both_ways() {
        for aside in [0.1, 0.7, 3.0] {
            let mut yard = Yard::<S>::new(80.0, &[]);
            let id = yard.walker(
                [0.5, -30.5],
                [0.5, 30.5],
                &settings.clone().with_speed(10.0).with_turn_speed(45.0),
            );
            yard.run(3.0);
            let goal = [yard.at(id)[0] + aside, yard.at(id)[1]];
            yard.send(id, goal);
            let (mut facing, mut turned) = ([0.0, 1.0], 0.0);
            yard.until(12.0, |it| {
                turned +=
                    angle(std::mem::replace(&mut facing, S::flat(it.agent(id).facing())), facing);
                it.state(id) == AgentState::Arrived
            });
            assert!(
                turned < 270.0 && apart(yard.at(id), goal) < 0.05,
                "{turned}°, {:?}",
                yard.agent(id)
            );
        }
    }
}

fn a_reversal_and_a_stop_keep_to_its_acceleration<S: Ground>() {
    let mut yard = Yard::<S>::new(40.0, &[]);
    let id = yard.walker([0.5, 0.5], [18.5, 0.5], &AgentSettings::default());
    yard.run(2.0);
    yard.send(id, [-18.5, 0.5]);
    yard.run(0.5);
    assert_near(S::flat(yard.agent(id).velocity())[0], -0.5, 0.01);
    yard.run(1.0);
    yard.crowd.order(id, droveway::Order::stop()).unwrap();
    yard.run(0.25);
    assert_near(yard.speed(id), 1.5, 0.01);
    yard.run(0.25);
    assert_eq!((yard.state(id), yard.speed(id)), (AgentState::Idle, 0.0));
}

fn on_open_ground_it_goes_straight_from_any_point_to_any_other<S: Ground>() {
    for goal in [[20.0, 0.0], [7.0, 3.0], [-2.0, 9.0], [1.0, -1.0]] {
        let mut yard = Yard::<S>::new(60.0, &[]);
        let id = yard.walker([0.0; 2], goal, &AgentSettings::default());
        yard.until(9.0, |it| {
            assert!(to_line(&[[0.0; 2], goal], it.at(id)) < 0.001);
            it.state(id) == AgentState::Arrived
        });
    }
}

fn a_step_of_five_seconds_goes_through_no_wall<S: Ground>() {
    for dt in [5.0, 500.0, f32::MAX] {
        let mut yard =
            Yard::<S>::new(30.0, &[[[3.0, -15.0], [3.05, 15.0]], [[-5.0, -15.0], [-4.0, 5.0]]]);
        let walker =
            yard.walker([-9.5, 0.5], [9.5, 0.5], &AgentSettings::default().with_speed(30.0));
        let player = yard.add([0.5, -9.5]);
        yard.crowd.order(player, droveway::Order::drive(S::point([99.0, 0.0]))).unwrap();
        yard.dt = dt;
        yard.step();
        assert!(
            [walker, player].iter().all(|&id| (2.0..3.0).contains(&yard.at(id)[0])),
            "{:?}",
            yard.crowd
        );
    }
}
