//! Priorities, layers, bodies, moving obstacles and threads.

use droveway::{
    AgentId, AgentSettings, AgentState, BakeSettings, Body, EventKind, Level, MovingObstacle,
    NavMesh, Object, Order,
};
use rayon::ThreadPoolBuilder;

use crate::yard::*;

on_both! {
    the_lower_priority_number_keeps_its_line,
    it_avoids_only_the_layers_that_it_is_told_to,
    agents_get_out_of_the_way_of_a_moving_obstacle,
    it_finds_the_open_side_of_an_obstacle_by_a_wall,
    one_that_cannot_get_by_says_once_that_it_is_stuck,
    agents_on_one_spot_part,
    any_number_of_threads_and_a_copy_give_the_same_bits,
}

/// How far aside each of two gets who meet head on.
fn meet<S: Ground>(settings: [AgentSettings; 2]) -> ([f32; 2], f32) {
    let (mut yard, mut aside) = (Yard::<S>::new(30.0, &[]), [0.0_f32; 2]);
    let ids = [(-9.5, &settings[0]), (9.5, &settings[1])]
        .map(|(x, it)| yard.walker([x, 0.5], [-x, 0.5], it));
    yard.until(9.0, |it| {
        aside = [0, 1].map(|who| aside[who].max((it.at(ids[who])[1] - 0.5).abs()));
        ids.iter().all(|&id| it.state(id) == AgentState::Arrived)
    });
    (aside, yard.overlap)
}

fn the_lower_priority_number_keeps_its_line<S: Ground>() {
    let with = |priority| AgentSettings::default().with_priority(priority);
    let ([first, second], overlap) = meet::<S>([with(50), with(50)]);
    assert!((first - second).abs() < 0.01 && first > 0.45 && overlap == 0.0);
    let ([king, page], overlap) = meet::<S>([with(10), with(50)]);
    assert!(king < 0.25 && page > 0.8 && overlap < 0.05, "{king}, {page}, {overlap}");
}

fn it_avoids_only_the_layers_that_it_is_told_to<S: Ground>() {
    let ghost = AgentSettings::default().with_layer(3).with_avoided_layers(1 << 3);
    let (aside, overlap) =
        meet::<S>([ghost.clone(), AgentSettings::default().with_avoided_layers(1)]);
    assert!(aside == [0.0; 2] && overlap > 0.9);
    let ([ghost, other], overlap) = meet::<S>([ghost, AgentSettings::default()]);
    assert!(ghost == 0.0 && other > 0.95 && overlap < 0.05, "{other}, {overlap}");
}

fn agents_get_out_of_the_way_of_a_moving_obstacle<S: Ground>() {
    let mut yard = Yard::<S>::new(60.0, &[]);
    let cart = MovingObstacle::new(S::point([-15.0, 0.5]), 1.5).with_velocity(S::point([2.5, 0.0]));
    let cart = yard.crowd.add_obstacle(&cart).unwrap();
    let (idle, settings) = (yard.add([-5.0, 0.5]), AgentSettings::default());
    let walkers =
        [[[20.5, 0.5], [-20.5, 0.5]], [[-5.5, -14.5], [-5.5, 15.5]], [[-25.5, 0.5], [25.5, 0.5]]];
    let walkers = walkers.map(|[from, to]| yard.walker(from, to, &settings));
    yard.until(22.0, |it| {
        let at = S::flat(it.crowd.obstacles().next().unwrap().1.position());
        assert_near(at[0], 2.5 * it.time - 15.0, 0.01);
        assert!(
            it.crowd.agents().all(|(id, _)| apart(it.at(id), at) > 1.9),
            "{:?} at {at:?}",
            it.crowd
        );
        walkers.iter().all(|&id| it.state(id) == AgentState::Arrived)
    });
    assert!(apart(yard.at(idle), [-5.0, 0.5]) < 4.0, "{:?}", yard.at(idle));
    yard.crowd.remove_obstacle(cart).unwrap();
    assert_eq!(yard.crowd.obstacles().count(), 0);
}

fn it_finds_the_open_side_of_an_obstacle_by_a_wall<S: Ground>() {
    for way in [-1.0, 1.0] {
        let mut yard = Yard::<S>::new(30.0, &[[[-15.0, -2.0], [15.0, -1.0]]]);
        yard.crowd.add_obstacle(&MovingObstacle::new(S::point([0.0, -0.1]), 1.0)).unwrap();
        yard.walker([-8.5 * way, -0.4], [8.5 * way, -0.4], &AgentSettings::default());
        yard.finish(9.0);
    }
}

fn one_that_cannot_get_by_says_once_that_it_is_stuck<S: Ground>() {
    let mut yard =
        Yard::<S>::new(30.0, &[[[-1.0, -15.0], [1.0, -1.0]], [[-1.0, 1.0], [1.0, 15.0]]]);
    let cart = yard.crowd.add_obstacle(&MovingObstacle::new(S::point([0.0; 2]), 1.0)).unwrap();
    let id = yard.walker([-8.5, 0.5], [8.5, 0.5], &AgentSettings::default());
    yard.run(10.0);
    assert_eq!((yard.state(id), yard.events_of(id)), (AgentState::Stuck, vec![EventKind::Stuck]));
    yard.crowd.remove_obstacle(cart).unwrap();
    yard.until(2.0, |it| it.state(id) == AgentState::Moving);
    yard.finish(6.0);
}

fn agents_on_one_spot_part<S: Ground>() {
    let mut yard = Yard::<S>::new(30.0, &[]);
    (0..40).for_each(|_| _ = yard.add([0.5, 0.5]));
    yard.run(10.0);
    yard.overlap = 0.0;
    yard.step();
    assert!(yard.overlap < 0.05, "{}", yard.overlap);
}

fn any_number_of_threads_and_a_copy_give_the_same_bits<S: Ground>() {
    let mut yard = Yard::<S>::new(80.0, &[[[-3.0, -20.0], [3.0, 20.0]]]);
    let mut random = fastrand::Rng::with_seed(1);
    let mut any = |side: f32| [side * (5.0 + 30.0 * random.f32()), 70.0 * random.f32() - 35.0];
    let ids: Vec<AgentId> = (0..1200)
        .map(|it| [-1.0, 1.0][it % 2])
        .map(|side| yard.walker(any(side), any(-side), &AgentSettings::default()))
        .collect();
    ids[1..20].iter().for_each(|&id| yard.crowd.order(id, Order::chase(ids[0])).unwrap());
    yard.run(0.5);
    let play = |threads, crowd: &mut droveway::Crowd<S>| {
        ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let (mut all, mut events) = (Vec::new(), Vec::new());
            for _ in 0..100 {
                crowd.step(&yard.ground, 0.05, &mut events).unwrap();
                all.append(&mut events);
            }
            (crowd.state_hash(), all)
        })
    };
    let copies = [2, 5].map(|threads| play(threads, &mut yard.crowd.clone()));
    let original = play(1, &mut yard.crowd);
    assert!(!original.1.is_empty() && copies.iter().all(|it| *it == original));
}

#[test]
fn agents_of_two_bodies_share_one_crowd_and_each_takes_the_door_that_it_fits() {
    let mut level = Level::new();
    level.add(Object::cuboid([40.0, 1.0, 40.0]).at([0.0, -0.5, 0.0])).unwrap();
    for [from, to] in [[-20.0, -0.7], [0.7, 10.0], [15.0, 20.0]] {
        level
            .add(Object::cuboid([0.3, 4.0, to - from]).at([0.0, 2.0, f32::midpoint(from, to)]))
            .unwrap();
    }
    let bodies = [0.3, 1.0].map(|radius| Body::default().with_radius(radius));
    let mut yard = Yard::on(
        NavMesh::bake(&level, &BakeSettings::default().with_bodies(bodies.into())).unwrap(),
    );
    let troll = yard.walker([-8.0, 0.0], [8.0, 0.0], &AgentSettings::default().with_body(1));
    let gnome = yard.walker([8.0, 0.0], [-8.0, 0.0], &AgentSettings::default());
    let bystander = yard.add([0.0, 11.5]);
    yard.step();
    let [far, near] = [troll, gnome].map(|id| yard.agent(id).remaining_distance().unwrap());
    assert!(far > 26.0 && near < 16.1 && yard.agent(troll).radius() == 1.0);
    yard.finish(15.0);
    assert!(yard.overlap < 0.1 && yard.state(bystander) == AgentState::Idle);
}
