//! Chases, patrols, driving, and what else a game can do to an agent.

use droveway::AgentState::{Arrived, Idle, Moving, NoPath, OffSurface, Paused, Planning, Stuck};
use droveway::{
    AgentId, AgentSettings, Crowd, CrowdSettings, EventKind, Order, Patrol, PatrolMode,
};

use crate::yard::*;

on_both! {
    a_destination_that_is_set_every_step_costs_no_speed,
    a_chaser_keeps_its_speed_behind_a_target_that_runs,
    a_chase_goes_on_when_the_target_moves_again,
    one_that_is_sent_to_another_every_step_does_not_drive_it_away,
    a_ring_of_chasers_comes_to_rest_and_does_not_shove_its_target,
    a_chaser_whose_target_is_removed_says_so_and_is_idle,
    a_chaser_goes_on_when_a_door_opens,
    a_random_patrol_never_repeats_a_point_and_visits_all_equally,
    a_patrol_loops_or_goes_back_and_forth_and_skips_what_it_cannot_reach,
    a_patrol_waits_and_can_be_resumed,
    a_patrol_of_one_point_stays_and_one_with_no_way_waits_for_an_edit,
    a_driven_agent_slides_along_walls,
    a_paused_agent_holds_its_ground_and_then_goes_on,
    a_destination_that_is_set_now_and_then_is_arrived_at_once,
    two_who_chase_each_other_stop_where_they_meet,
    a_teleport_ends_a_finished_order_and_gives_a_refused_one_another_try,
    a_teleport_or_a_jump_keeps_the_order,
    it_faces_a_point_while_it_steps_sideways,
    a_game_can_move_it_by_its_desired_velocity,
}

fn visits<S: Ground>(yard: &Yard<S>, id: AgentId) -> Vec<usize> {
    let index =
        |kind| if let EventKind::PatrolPoint { index, .. } = kind { Some(index) } else { None };
    yard.events_of(id).into_iter().filter_map(index).collect()
}

const SQUARE: [Flat; 4] = [[-4.5, -4.5], [4.5, -4.5], [4.5, 4.5], [-4.5, 4.5]];
/// A closed room round the third of those.
const CELL: [Wall; 4] = [
    [[2.0, 2.0], [8.0, 3.0]],
    [[2.0, 7.0], [8.0, 8.0]],
    [[2.0, 2.0], [3.0, 8.0]],
    [[7.0, 2.0], [8.0, 8.0]],
];

fn patrol<S: Ground>(points: &[Flat]) -> Patrol<S> {
    Patrol::new(points.iter().map(|&it| S::point(it)))
}

fn a_destination_that_is_set_every_step_costs_no_speed<S: Ground>() {
    let [mut once, mut always] =
        [(); 2].map(|()| Yard::<S>::new(40.0, &[[[-2.0, -5.0], [2.0, 5.0]]]));
    let [id, _] = [&mut once, &mut always]
        .map(|it| it.walker([-15.5, 0.5], [15.5, 1.5], &AgentSettings::default()));
    for _ in 0..800 {
        always.send(id, [15.5, 1.5]);
        once.step();
        always.step();
        assert_eq!((always.at(id), always.state(id)), (once.at(id), once.state(id)));
    }
    assert_eq!(always.events_of(id), [EventKind::Arrived]);
}

fn a_chaser_keeps_its_speed_behind_a_target_that_runs<S: Ground>() {
    for way in 0..3 {
        let mut yard = Yard::<S>::new(120.0, &[[[-10.0, -30.0], [0.0, -10.0]]]);
        let target = yard.walker([-35.5, -5.5], [55.5, 20.5], &AgentSettings::default());
        let id = yard.add([-55.5, -20.5]);
        let (mut walked, mut before) = (0.0, yard.at(id));
        for step in 0..1200 {
            let at = yard.agent(target).position();
            yard.crowd
                .order(
                    id,
                    [Order::go_to(at), Order::chase_point(at), Order::chase(target)][way].clone(),
                )
                .unwrap();
            yard.step();
            walked += apart(std::mem::replace(&mut before, yard.at(id)), before);
            assert!(
                yard.state(id) == Moving && (step < 30 || yard.speed(id) > 3.49),
                "way {way}, step {step}: {:?}",
                yard.agent(id)
            );
        }
        assert!(walked > 0.98 * 3.5 * 20.0 && yard.events_of(id).is_empty(), "{walked}");
    }
}

fn a_chase_goes_on_when_the_target_moves_again<S: Ground>() {
    let mut yard = Yard::<S>::new(40.0, &[[[-2.0, -5.0], [2.0, 5.0]]]);
    let target = yard.add([10.5, 0.5]);
    let id = yard.add_with([-10.5, 0.5], &AgentSettings::default().with_stopping_distance(2.0));
    yard.crowd.order(id, Order::chase(target)).unwrap();
    assert_eq!(yard.state(id), Planning);
    for (round, goal) in [[10.5, 15.5], [-15.5, 12.5], [0.0; 2]].into_iter().enumerate() {
        yard.finish(20.0);
        yard.run(1.0);
        assert!((1.0..2.3).contains(&apart(yard.at(id), yard.at(target))), "{:?}", yard.crowd);
        assert_eq!(
            (yard.state(id), yard.events_of(id)),
            (Arrived, vec![EventKind::Arrived; round + 1])
        );
        yard.send(target, goal);
    }
}

fn one_that_is_sent_to_another_every_step_does_not_drive_it_away<S: Ground>() {
    for order in [Order::go_to, Order::chase_point] {
        let mut yard = Yard::<S>::new(40.0, &[]);
        let [id, target] = [[-10.5, 3.5], [5.5, 0.5]].map(|at| yard.add(at));
        for _ in 0..600 {
            yard.crowd.order(id, order(yard.agent(target).position())).unwrap();
            yard.step();
        }
        assert_eq!((yard.at(target), yard.events_of(id)), ([5.5, 0.5], vec![EventKind::Arrived]));
        assert_near(apart(yard.at(id), yard.at(target)), 1.0, 0.2);
    }
}

fn a_ring_of_chasers_comes_to_rest_and_does_not_shove_its_target<S: Ground>() {
    let mut yard = Yard::<S>::new(40.0, &[]);
    let target = yard.add([0.5, 0.5]);
    for number in 0..30_u8 {
        let id =
            yard.add([2.0 * f32::from(number % 15) - 14.0, if number < 15 { -10.0 } else { 12.0 }]);
        yard.crowd.order(id, Order::chase(target)).unwrap();
    }
    yard.run(20.0);
    yard.events.clear();
    yard.run(2.0);
    assert!(
        apart(yard.at(target), [0.5, 0.5]) < 1.0 && yard.events.is_empty(),
        "{:?}",
        yard.at(target)
    );
    assert!(
        yard.crowd.agents().all(|(id, it)| !it.is_running() && apart(yard.at(id), [0.5; 2]) < 6.0)
    );
}

fn a_chaser_whose_target_is_removed_says_so_and_is_idle<S: Ground>() {
    let mut yard = Yard::<S>::new(40.0, &[]);
    let [id, target] = [[-10.5, 0.5], [10.5, 0.5]].map(|at| yard.add(at));
    yard.crowd.order(id, Order::chase(target)).unwrap();
    yard.run(1.0);
    yard.crowd.remove(target).unwrap();
    yard.add([10.5, 0.5]);
    yard.step();
    assert_eq!((yard.state(id), yard.agent(id).remaining_distance()), (Idle, None));
    yard.run(1.0);
    assert_eq!((yard.events_of(id), yard.speed(id)), (vec![EventKind::TargetLost], 0.0));
}

fn a_chaser_goes_on_when_a_door_opens<S: Ground>() {
    let mut yard = Yard::<S>::new(30.0, &[]);
    let door = yard.ground.block([[0.0, -16.0], [1.0, 16.0]]);
    let [id, target] = [[-10.5, 0.5], [10.5, 0.5]].map(|at| yard.add(at));
    yard.crowd.order(id, Order::chase(target)).unwrap();
    yard.finish(10.0);
    assert_near(yard.at(id)[0], -0.5, 0.1);
    yard.ground.unblock(door);
    yard.step();
    yard.finish(10.0);
    assert_near(apart(yard.at(id), yard.at(target)), 1.1, 0.05);
}

fn a_random_patrol_never_repeats_a_point_and_visits_all_equally<S: Ground>() {
    let run = |walls: &[Wall], seed, seconds| {
        let mut yard = Yard::<S>::new(20.0, walls);
        (yard.crowd, yard.dt) = (Crowd::new(&CrowdSettings::default().with_seed(seed)), 0.05);
        let id = yard.add_with([0.5, 0.5], &AgentSettings::click_to_move().with_speed(60.0));
        yard.crowd.order(id, Order::patrol(&patrol(&SQUARE))).unwrap();
        yard.run(seconds);
        visits(&yard, id)
    };
    for (walls, reachable) in [(&[][..], &[0, 1, 2, 3][..]), (&CELL, &[0, 1, 3])] {
        let visits = run(walls, 1, 600.0);
        assert!(visits.len() > 2000 && visits.array_windows().all(|[a, b]| a != b));
        for point in reachable {
            let share =
                visits.iter().filter(|&it| it == point).count() as f32 / visits.len() as f32;
            assert_near(share, 1.0 / reachable.len() as f32, 0.02);
        }
    }
    assert!(run(&[], 1, 5.0) == run(&[], 1, 5.0) && run(&[], 1, 5.0) != run(&[], 2, 5.0));
}

fn a_patrol_loops_or_goes_back_and_forth_and_skips_what_it_cannot_reach<S: Ground>() {
    for (mode, walls, expected) in [
        (PatrolMode::Loop, &[][..], [0, 1, 2, 3, 0, 1, 2, 3]),
        (PatrolMode::BackAndForth, &[], [0, 1, 2, 3, 2, 1, 0, 1]),
        (PatrolMode::Loop, &CELL, [0, 1, 3, 0, 1, 3, 0, 1]),
        (PatrolMode::BackAndForth, &CELL, [0, 1, 3, 1, 0, 1, 3, 1]),
    ] {
        let mut yard = Yard::<S>::new(20.0, walls);
        let (id, order) = (yard.add([0.5, 0.5]), Order::patrol(&patrol(&SQUARE).with_mode(mode)));
        while visits(&yard, id).len() < 8 {
            yard.crowd.order(id, order.clone()).unwrap();
            let count = yard.events.len();
            yard.step();
            assert!(yard.state(id) == Moving && yard.time < 60.0);
            if yard.events.len() > count {
                assert_near(apart(yard.at(id), SQUARE[expected[count]]), 1.4, 0.2);
            }
        }
        assert_eq!(visits(&yard, id), expected);
    }
}

fn a_patrol_waits_and_can_be_resumed<S: Ground>() {
    let mut yard = Yard::<S>::new(20.0, &[]);
    let (id, round) =
        (yard.add([0.5, 0.5]), patrol(&SQUARE).with_mode(PatrolMode::Loop).with_wait(2.0));
    yard.crowd.order(id, Order::patrol(&round)).unwrap();
    yard.finish(5.0);
    assert_eq!(
        (yard.state(id), yard.at(id), yard.agent(id).patrol_point()),
        (Arrived, SQUARE[0], Some(0))
    );
    assert_near(yard.until(5.0, |it| it.state(id) == Moving), 2.0, 0.05);
    let point = yard.agent(id).patrol_point().unwrap();
    yard.send(id, [0.5, 0.5]);
    yard.finish(5.0);
    assert_eq!(yard.agent(id).patrol_point(), None);
    yard.crowd.order(id, Order::patrol(&round.starting_at(point))).unwrap();
    yard.finish(5.0);
    assert_eq!(visits(&yard, id), [0, 1]);
}

fn a_patrol_of_one_point_stays_and_one_with_no_way_waits_for_an_edit<S: Ground>() {
    let mut yard = Yard::<S>::new(20.0, &[]);
    let door = yard.ground.block([[-11.0, 0.0], [11.0, 1.0]]);
    let [stays, waits] = [[0.5, -8.5], [-8.5, -8.5]].map(|at| yard.add(at));
    yard.crowd.order(stays, Order::patrol(&patrol(&SQUARE[1..2]))).unwrap();
    yard.crowd.order(waits, Order::patrol(&patrol(&SQUARE[2..]))).unwrap();
    yard.run(5.0);
    assert_eq!((yard.state(waits), yard.events_of(waits)), (NoPath, vec![EventKind::Refused]));
    yard.ground.unblock(door);
    yard.run(15.0);
    assert_eq!(
        (yard.at(stays), yard.state(stays), visits(&yard, stays)),
        (SQUARE[1], Arrived, vec![0])
    );
    assert!(visits(&yard, waits).len() >= 3);
}

fn a_driven_agent_slides_along_walls<S: Ground>() {
    let mut yard = Yard::<S>::new(40.0, &[[[3.0, -20.0], [4.0, 20.0]]]);
    let id = yard.add([0.5, -15.5]);
    yard.crowd.order(id, Order::drive(S::point([2.0, 2.0]))).unwrap();
    yard.run(1.0);
    assert_eq!((yard.state(id), S::flat(yard.agent(id).velocity())), (Moving, [2.0, 2.0]));
    yard.run(4.0);
    assert!((2.3..3.0).contains(&yard.at(id)[0]));
    assert!(apart(S::flat(yard.agent(id).velocity()), [0.0, 2.0]) < 0.1, "{:?}", yard.agent(id));
    yard.crowd.order(id, Order::drive(S::point([0.0; 2]))).unwrap();
    yard.run(0.3);
    assert_eq!((yard.state(id), yard.speed(id)), (Idle, 0.0));
}

fn a_paused_agent_holds_its_ground_and_then_goes_on<S: Ground>() {
    let mut yard = Yard::<S>::new(40.0, &[]);
    let id = yard.walker([-10.5, 0.5], [10.5, 0.5], &AgentSettings::default());
    yard.run(2.0);
    yard.crowd.pause(id).unwrap();
    yard.run(0.5);
    let (at, other) = (
        yard.at(id),
        yard.walker([5.5, 0.5], [-15.5, 0.5], &AgentSettings::default().with_priority(0)),
    );
    yard.until(8.0, |it| it.state(other) == Arrived);
    assert_eq!((yard.state(id), yard.at(id), yard.overlap), (Paused, at, 0.0));
    assert_near(yard.agent(id).remaining_distance().unwrap(), 10.5 - at[0], 0.001);
    yard.crowd.resume(id).unwrap();
    yard.finish(8.0);
    assert_eq!((yard.at(id), yard.events_of(id)), ([10.5, 0.5], vec![EventKind::Arrived]));
}

fn a_destination_that_is_set_now_and_then_is_arrived_at_once<S: Ground>() {
    let mut yard = Yard::<S>::new(20.0, &[]);
    let id = yard.add([0.0; 2]);
    for _ in 0..50 {
        yard.send(id, [5.0, 2.0]);
        yard.run(0.1);
    }
    assert_eq!(yard.events_of(id), [EventKind::Arrived]);
}

fn two_who_chase_each_other_stop_where_they_meet<S: Ground>() {
    let mut yard = Yard::<S>::new(80.0, &[]);
    let ids = [[-5.0, 0.0], [5.0, 3.0]].map(|at| yard.add(at));
    [0, 1]
        .into_iter()
        .for_each(|who| yard.crowd.order(ids[who], Order::chase(ids[1 - who])).unwrap());
    yard.run(10.0);
    assert!(
        ids.iter().all(|&id| yard.state(id) == Arrived && apart(yard.at(id), [0.0, 1.5]) < 1.0)
    );
}

fn a_teleport_ends_a_finished_order_and_gives_a_refused_one_another_try<S: Ground>() {
    let mut yard = Yard::<S>::new(30.0, &[[[0.0, -15.0], [1.0, 15.0]]]);
    let done = yard.walker([-5.5, -9.5], [-3.5, -9.5], &AgentSettings::default());
    let settings = AgentSettings::default().with_unreachable(droveway::Unreachable::Stop);
    let (refused, guard) =
        (yard.walker([-5.5, 0.5], [9.5, -9.5], &settings), yard.add([-5.5, 9.5]));
    yard.crowd.order(guard, Order::patrol(&patrol(&[[4.5, 9.5], [9.5, 9.5]]))).unwrap();
    yard.run(2.0);
    let ids = [done, refused, guard];
    assert_eq!(ids.map(|id| yard.state(id)), [Arrived, NoPath, NoPath]);
    for (id, z) in ids.into_iter().zip([-5.5, 0.5, 5.5]) {
        yard.crowd.teleport(&yard.ground, id, S::point([4.5, z])).unwrap();
    }
    yard.run(1.0);
    assert_eq!(ids.map(|id| yard.state(id)), [Idle, Moving, Moving]);
}

fn a_teleport_or_a_jump_keeps_the_order<S: Ground>() {
    let mut yard = Yard::<S>::new(40.0, &[[[-2.0, -5.0], [2.0, 5.0]]]);
    let id = yard.walker([5.5, 15.5], [10.5, 0.5], &AgentSettings::default());
    yard.run(1.0);
    yard.crowd.teleport(&yard.ground, id, S::point([-10.5, 0.5])).unwrap();
    assert_eq!(
        (yard.state(id), yard.speed(id), yard.agent(id).remaining_distance()),
        (Planning, 0.0, None)
    );
    yard.run(1.0);
    assert!(yard.agent(id).path().len() > 2);

    yard.crowd.leave_surface(id).unwrap();
    yard.crowd.set_position(&yard.ground, id, S::point([0.5, 0.5])).unwrap();
    yard.lenient = true;
    yard.run(1.0);
    assert_eq!((yard.state(id), yard.at(id)), (OffSurface, [0.5, 0.5]));
    yard.crowd.set_position(&yard.ground, id, S::point([4.5, 0.5])).unwrap();
    yard.crowd.rejoin_surface(&yard.ground, id).unwrap();
    yard.lenient = false;
    assert_near(yard.finish(5.0), 6.0 / 3.5 + 3.5 / 8.0, 0.05);
    assert_eq!((yard.at(id), yard.events_of(id)), ([10.5, 0.5], vec![EventKind::Arrived]));
}

fn it_faces_a_point_while_it_steps_sideways<S: Ground>() {
    let mut yard = Yard::<S>::new(40.0, &[]);
    let id = yard.add([-5.5, 0.5]);
    yard.crowd.face(id, Some(S::point([0.5, -9.5]))).unwrap();
    yard.run(1.5);
    yard.send(id, [6.5, 0.5]);
    yard.until(6.0, |it| {
        let [x, z] = it.at(id);
        assert!(angle(S::flat(it.agent(id).facing()), [0.5 - x, -9.5 - z]) < 0.5);
        it.state(id) == Arrived
    });
    assert!(yard.agent(id).faces_left());
    yard.crowd.face(id, None).unwrap();
    yard.send(id, [16.5, 0.5]);
    yard.finish(6.0);
    assert!(angle(S::flat(yard.agent(id).facing()), [1.0, 0.0]) < 0.5);
}

fn a_game_can_move_it_by_its_desired_velocity<S: Ground>() {
    let mut yard = Yard::<S>::new(40.0, &[[[-2.0, -5.0], [2.0, 5.0]]]);
    let id = yard.walker([-10.5, 0.5], [10.5, 0.5], &AgentSettings::default());
    let play = |yard: &mut Yard<S>, gain: f32| {
        let at = yard.at(id);
        yard.step();
        let wish = S::flat(yard.agent(id).desired_velocity());
        let real = [0, 1].map(|axis| at[axis] + gain * DT * wish[axis]);
        yard.crowd.set_position(&yard.ground, id, S::point(real)).unwrap();
        assert!(apart(yard.at(id), real) < 0.05 && yard.time < 25.0, "{:?}", yard.agent(id));
    };
    (0..200).for_each(|_| play(&mut yard, 0.0));
    assert_eq!((yard.state(id), yard.at(id)), (Stuck, [-10.5, 0.5]));
    while yard.state(id) != Arrived {
        play(&mut yard, 0.5);
    }
    assert!(yard.time > 16.0 && apart(yard.at(id), [10.5, 0.5]) < 0.1);
    assert_eq!(yard.events_of(id), [EventKind::Stuck, EventKind::Arrived]);
}
