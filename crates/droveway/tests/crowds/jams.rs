//! The cases in which crowds are known to jam.

use droveway::{AgentId, AgentSettings, AgentState, EventKind, Grid, Movement};

use crate::yard::*;

on_both! {
    two_who_meet_exactly_head_on_pass,
    a_hundred_swap_across_a_circle,
    two_groups_cross_through_one_door,
    a_crowd_spreads_over_two_doors_unless_it_is_told_not_to,
    a_group_that_sets_off_together_keeps_together,
    two_files_cross_in_a_corridor_for_one,
    idle_agents_in_a_corridor_make_way,
    one_that_has_arrived_makes_way_whatever_its_priority_and_then_goes_back,
    two_hundred_who_are_sent_to_one_point_settle_round_it,
    a_crowd_presses_nobody_through_a_thin_wall,
}

/// The rates, and the ways of moving, that each case is run with.
fn variants() -> impl Iterator<Item = (f32, AgentSettings)> {
    let free = AgentSettings::default;
    let forward = free().with_movement(Movement::Forward).with_turn_speed(360.0);
    [
        (60.0, free()),
        (30.0, free()),
        (144.0, free()),
        (60.0, AgentSettings::click_to_move()),
        (60.0, forward),
    ]
    .into_iter()
}

/// Sends an agent on each trip. All must come within a radius of their goals, by `limit` of the length.
fn check_trips<S: Ground>(name: &str, ground: &S, trips: &[[Flat; 2]], limit: impl Fn(f32) -> f32) {
    for (rate, settings) in variants() {
        let mut yard = Yard::on(ground.clone());
        yard.dt = 1.0 / rate;
        let walker = |&[from, to]: &[Flat; 2]| {
            (yard.walker(from, to, &settings), to, limit(apart(from, to) / settings.speed))
        };
        let mut left: Vec<(AgentId, Flat, f32)> = trips.iter().map(walker).collect();
        while !left.is_empty() {
            yard.step();
            left.retain(|&(id, goal, _)| apart(yard.at(id), goal) > 0.5);
            let late = left.iter().find(|it| yard.time > it.2).map(|it| yard.agent(it.0));
            assert!(
                late.is_none(),
                "{late:?} is late, with {} left, at {rate} Hz and {settings:?}",
                left.len()
            );
        }
        println!(
            "{name}, {rate} Hz, {:?}: {:.1} s, overlap {:.3}",
            settings.movement, yard.time, yard.overlap
        );
        assert!(yard.overlap <= 0.25, "{}", yard.overlap);
    }
}

fn in_good_time(lone: f32) -> f32 {
    3.0 * lone + 10.0
}

fn two_who_meet_exactly_head_on_pass<S: Ground>() {
    for end in [[10.5, 0.5], [10.5, 10.5], [0.5, 10.5]] {
        let other = end.map(|it| 1.0 - it);
        check_trips("head on", &S::yard(30.0, &[]), &[[end, other], [other, end]], |lone| {
            lone + 2.5
        });
    }
}

fn a_hundred_swap_across_a_circle<S: Ground>() {
    for radius in [20.0, 33.0] {
        let trips = (0..100_u8).map(|number| {
            let (sin, cos) = (f32::from(number) * 3.6).to_radians().sin_cos();
            [radius, -radius].map(|it| [it * cos, it * sin])
        });
        check_trips("circle", &S::yard(80.0, &[]), &trips.collect::<Vec<_>>(), in_good_time);
    }
}

fn two_groups_cross_through_one_door<S: Ground>() {
    let ground = S::yard(60.0, &[[[0.0, -30.0], [1.0, -1.0]], [[0.0, 2.0], [1.0, 30.0]]]);
    let place =
        |number: u8| [8.0 + 2.0 * f32::from(number / 10), 2.0 * f32::from(number % 10) - 8.5];
    let trips =
        (0..50).map(place).flat_map(|[x, z]| [[[-x, z], [24.5 - x, z]], [[x, z], [x - 24.5, z]]]);
    check_trips("door", &ground, &trips.collect::<Vec<_>>(), |_| 120.0);
}

/// Places two radii apart, in rows of 20 along Z.
fn block(count: u16) -> impl Iterator<Item = Flat> {
    (0..count).map(|it| [2.0 * f32::from(it / 20), 2.0 * f32::from(it % 20)])
}

#[test]
fn two_streams_round_one_corner_from_both_sides() {
    let mut yard = Yard::<droveway::NavMesh>::new(180.0, &[[[-90.0, -90.0], [0.0, 0.0]]]);
    for [x, z] in block(300) {
        let (west, south) = ([-45.0 - z, 3.0 + x], [3.0 + x, -45.0 - z]);
        yard.walker(west, south, &AgentSettings::default());
        yard.walker(south, west, &AgentSettings::default());
    }
    yard.dt = 1.0 / 30.0;
    // On their shortest routes they take 150 s.
    println!("{:.1} s", yard.finish(125.0));
    assert!(yard.overlap <= 0.25, "{}", yard.overlap);
}

fn a_crowd_spreads_over_two_doors_unless_it_is_told_not_to<S: Ground>() {
    let walls =
        [[-50.0, -1.0], [1.0, 25.0], [28.0, 50.0]].map(|[low, high]| [[0.0, low], [1.0, high]]);
    let [spread, queued] = [true, false].map(|avoids| {
        let mut yard = Yard::<S>::new(100.0, &walls);
        for [x, z] in block(200) {
            let settings = AgentSettings::default().with_avoids_jams(avoids);
            yard.walker([x - 40.0, z - 28.0], [x + 20.0, z - 28.0], &settings);
        }
        let mut far = std::collections::BTreeSet::new();
        let time = yard.until(200.0, |yard| {
            let ids = || yard.crowd.agents().map(|(id, _)| id);
            far.extend(ids().filter(|&id| apart(yard.at(id), [0.5, 26.5]) < 2.0));
            ids().all(|id| yard.at(id)[0] > 2.0)
        });
        (time, far.len())
    });
    println!("{spread:?} against {queued:?}");
    assert!(spread.1 >= 30 && queued.1 == 0 && spread.0 < 0.9 * queued.0);
}

fn a_group_that_sets_off_together_keeps_together<S: Ground>() {
    let mut yard = Yard::<S>::new(130.0, &[]);
    let places = (0..100_u8).map(|it| [it / 10, it % 10].map(|it| 1.1 * f32::from(it)));
    places.for_each(|[x, z]| {
        _ = yard.walker([x - 50.0, z], [x + 50.0, z], &AgentSettings::default())
    });
    yard.until(40.0, |yard| {
        assert!(yard.crowd.agents().all(|(id, _)| (-3.0..13.0).contains(&yard.at(id)[1])));
        yard.crowd.agents().all(|(id, _)| yard.at(id)[0] > 45.0)
    });
}

/// Two rooms, and between them a corridor 12 long in which nobody can pass.
fn corridor<S: Ground>() -> S {
    let mut ground = S::yard(40.0, &[]);
    let half = if ground.holds(S::point([19.9, 0.0])) { 0.0 } else { 0.2 };
    ground.block([[-6.0, -20.0], [6.0, -half]]);
    ground.block([[-6.0, 1.0 + half], [6.0, 20.0]]);
    ground
}

fn two_files_cross_in_a_corridor_for_one<S: Ground>() {
    let trips = [-2.5, 0.5, 3.5].map(|z| [[[-10.0, z], [15.0, z]], [[10.0, z], [-15.0, z]]]);
    check_trips("corridor", &corridor::<S>(), trips.as_flattened(), in_good_time);
}

fn idle_agents_in_a_corridor_make_way<S: Ground>() {
    let wide = S::yard(40.0, &[[[-6.0, -20.0], [6.0, -1.0]], [[-6.0, 2.0], [6.0, 20.0]]]);
    let rows = [-2.0, -1.0, 3.0].map(|x| [[x, -0.1], [x, 1.0]]);
    let file = [-3.0, -1.0, 0.0, 4.0].map(|x| [x, 0.5]);
    for (ground, places) in [(wide, rows.as_flattened()), (corridor(), &file)] {
        let mut yard = Yard::on(ground);
        let idle: Vec<AgentId> = places.iter().map(|&at| yard.add(at)).collect();
        let id = yard.walker([-12.0, 0.5], [15.0, 0.5], &AgentSettings::default());
        println!("{:.1} s", yard.finish(16.0));
        assert!(apart(yard.at(id), [15.0, 0.5]) < 0.05 && yard.overlap <= 0.25);
        assert!(idle.iter().all(|&id| yard.state(id) == AgentState::Idle));
    }
}

fn one_that_has_arrived_makes_way_whatever_its_priority_and_then_goes_back<S: Ground>() {
    let mut yard = Yard::<S>::on(corridor());
    let guard = yard.walker([-2.5, 0.5], [0.5, 0.5], &AgentSettings::default().with_priority(1));
    let id = yard.walker([-18.5, 0.5], [18.5, 0.5], &AgentSettings::default());
    yard.run(25.0);
    assert_eq!((yard.at(id), yard.at(guard)), ([18.5, 0.5], [0.5, 0.5]));
    assert_eq!(yard.events_of(guard), [EventKind::Arrived]);
}

fn two_hundred_who_are_sent_to_one_point_settle_round_it<S: Ground>() {
    let all_round =
        |number: u8| [4.0 * f32::from(number % 15) - 28.0, 4.0 * f32::from(number / 15) - 27.0];
    let one_side =
        |number: u8| [-20.0 - 2.0 * f32::from(number / 10), 2.0 * f32::from(number % 10) - 9.0];
    let column = |number: u8| [-5.0 - 1.1 * f32::from(number / 4), 1.1 * f32::from(number % 4)];
    for place in [&all_round as &dyn Fn(u8) -> Flat, &one_side, &column] {
        for (rate, settings) in variants() {
            let mut yard = Yard::<S>::new(130.0, &[]);
            yard.dt = 1.0 / rate;
            let ids: Vec<AgentId> =
                (0..200).map(|it| yard.walker(place(it), [0.5, 0.5], &settings)).collect();
            let time = yard.finish(55.0);
            yard.run(5.0);
            let places: Vec<Flat> = ids.iter().map(|&id| yard.at(id)).collect();
            yard.run(5.0);
            let farthest = places.iter().map(|&at| apart(at, [0.5, 0.5])).fold(0.0, f32::max);
            println!(
                "gathering, {rate} Hz: {time:.1} s, out to {farthest:.2}, overlap {:.3}",
                yard.overlap
            );
            assert!(farthest <= 1.6 * 0.5 * 200.0_f32.sqrt() && yard.overlap <= 0.25);
            for (&id, at) in ids.iter().zip(places) {
                let arrivals =
                    yard.events_of(id).into_iter().filter(|&it| it == EventKind::Arrived);
                assert_eq!((yard.state(id), arrivals.count()), (AgentState::Arrived, 1));
                assert!(apart(yard.at(id), at) <= 0.05 && !yard.agent(id).is_running());
            }
        }
    }
}

fn a_crowd_presses_nobody_through_a_thin_wall<S: Ground>() {
    let mut yard = Yard::<S>::new(30.0, &[[[5.0, -15.0], [5.05, 15.0]]]);
    let victim = yard.add_with([4.4, 0.5], &AgentSettings::default().with_priority(99));
    for number in 0..60_u8 {
        let id = yard.add([3.0 - 1.1 * f32::from(number / 10), 1.1 * f32::from(number % 10) - 5.0]);
        let aim = [4.6 - yard.at(id)[0], 0.5 - yard.at(id)[1]];
        yard.crowd.order(id, droveway::Order::drive(S::point(aim.map(|it| 9.0 * it)))).unwrap();
    }
    for _ in 0..600 {
        yard.step();
        assert!(yard.crowd.agents().all(|(id, _)| yard.at(id)[0] < 5.0));
    }
    assert!(yard.at(victim)[0] > 4.0 && yard.overlap <= 0.25, "{}", yard.overlap);
}

/// A wall along X = 0.5, with a door of one cell.
fn room_with_a_door() -> Grid {
    Grid::yard(20.0, &[[[0.0, -10.0], [1.0, 0.0]], [[0.0, 1.0], [1.0, 10.0]]])
}

#[test]
fn one_who_stands_idle_in_a_door_is_moved_out_of_it() {
    for (rate, settings) in variants() {
        for [from, to] in [[[-7.5, 0.5], [7.5, 0.5]], [[-7.5, -2.5], [7.5, 4.5]]] {
            let mut yard = Yard::on(room_with_a_door());
            yard.dt = 1.0 / rate;
            yard.add_with([0.5, 0.5], &settings);
            let walker = yard.walker(from, to, &settings);
            yard.finish(20.0);
            assert!(apart(yard.at(walker), to) < 0.5, "at {rate} Hz and {settings:?}");
        }
    }
}

fn send_together(ground: Grid, count: u8, goal: Flat) -> Yard<Grid> {
    let mut yard = Yard::on(ground);
    yard.dt = 1.0 / 30.0;
    for number in 0..count {
        let [x, y] = [number / 6, number % 6].map(|it| 1.2 * f32::from(it));
        yard.walker([x - 8.5, y - 2.5], goal, &AgentSettings::default());
    }
    yard
}

#[test]
fn a_heap_just_behind_a_door_makes_room_for_all() {
    for goal in [[4.5, 0.5], [3.5, 3.5]] {
        let mut yard = send_together(room_with_a_door(), 30, goal);
        yard.finish(120.0);
        let outside = yard.crowd.agents().filter(|(_, it)| it.position()[0] < 1.0).count();
        assert_eq!(outside, 0, "on the way to {goal:?}");
    }
}

#[test]
fn a_heap_in_a_dead_end_comes_to_rest() {
    let corridor = Grid::yard(20.0, &[[[0.0, -10.0], [10.0, 0.0]], [[0.0, 1.0], [10.0, 10.0]]]);
    for (count, goal) in [(4, [4.5, 0.5]), (30, [9.5, 0.5])] {
        let mut yard = send_together(corridor.clone(), count, goal);
        yard.finish(150.0);
        yard.run(40.0);
        let before: Vec<_> = yard.crowd.agents().map(|(id, _)| (id, yard.at(id))).collect();
        yard.run(10.0);
        assert!(before.iter().all(|&(id, at)| apart(yard.at(id), at) < 0.1), "{count}");
    }
}
