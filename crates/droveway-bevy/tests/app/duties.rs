//! Chasing and patrolling.

use crate::prelude::*;

fn visits(game: &mut Game, guard: Entity) -> Vec<usize> {
    let index = |kind| match kind {
        EventKind::PatrolPoint { index, .. } => Some(index),
        _ => None,
    };
    game.events(guard).into_iter().filter_map(index).collect()
}

#[test]
fn a_guard_chases_whoever_comes_near_and_then_resumes_its_round() {
    let (mut game, _) = Game::on_a_grid();
    let thief = game.spawn((brisk(), at(-15.0, -15.0, 0.0)));
    let round = Patrol::new([vec3(3.0, 0.0, 0.0), vec3(12.0, 0.0, 0.0), vec3(12.0, 9.0, 0.0)]);
    let guard = game.spawn((
        brisk(),
        round.with_mode(PatrolMode::Loop),
        Chase::new(thief).within(4.0, 8.0),
    ));
    game.steps(64);
    assert_eq!((visits(&mut game, guard), game.agent(guard).is_chasing()), (vec![0], false));

    let put_thief = |game: &mut Game, distance: f32| {
        let place = game.agent(guard).position().unwrap() - Vec3::Y * distance;
        game.edit::<NavAgent>(thief).teleport(place);
        game.steps(2);
        game.agent(guard).is_chasing()
    };
    assert_eq!([6.0, 3.0, 6.0, 9.0].map(|it| put_thief(&mut game, it)), [false, true, true, false]);
    assert_eq!(game.events(guard), [EventKind::TargetLost]);
    game.steps(200);
    assert_eq!(visits(&mut game, guard), [1]);
}

#[test]
fn a_target_needs_only_a_transform_and_a_chaser_goes_back_to_its_post() {
    let (mut game, _) = Game::on_a_floor();
    let guard = game.spawn(brisk().going_to(Vec3::X));
    game.walk(guard);
    let cart = game.spawn(at(3.0, 0.0, 0.0));
    let lamp = game.spawn((at(0.0, 1.0, 4.0), ChildOf(cart)));
    game.entity(guard).insert(Chase::new(lamp));
    game.walk(guard);
    assert!(game.translation(guard).distance(vec3(3.0, 0.0, 4.0)) < 0.6);

    game.heard::<AgentEvent>();
    game.entity(cart).despawn();
    game.walk(guard);
    assert_near(game.translation(guard), [1.0, 0.0, 0.0]);
    assert_eq!(game.events(guard), [EventKind::TargetLost, EventKind::Arrived]);
}

#[test]
fn the_loss_of_an_agent_is_told_once() {
    let (mut game, _) = Game::on_a_grid();
    let prey = game.spawn((brisk(), at(15.0, 0.0, 0.0)));
    let hunter = game.spawn(Chase::new(prey));
    game.steps(8);
    game.entity(prey).despawn();
    game.steps(8);
    assert_eq!((game.events(hunter), game.errors()), (vec![EventKind::TargetLost], vec![]));
    assert_eq!(game.agent(hunter).state(), AgentState::Idle);
}

#[test]
fn a_patrol_can_be_changed_and_removed() {
    let (mut game, _) = Game::on_a_grid();
    let guard = game.spawn((brisk(), Patrol::new([Vec3::X * 15.0])));
    game.steps(8);
    assert!(game.agent(guard).velocity().x > 2.0);
    game.edit::<Patrol>(guard).points[0] = Vec3::X * -15.0;
    game.steps(16);
    assert!(game.agent(guard).velocity().x < -2.0);
    game.entity(guard).remove::<Patrol>();
    game.steps(1);
    assert_eq!(game.agent(guard).state(), AgentState::Idle);
}

#[test]
fn an_empty_patrol_and_a_chase_of_oneself_are_errors() {
    let (mut game, _) = Game::on_a_grid();
    let idler = game.spawn(Patrol::new([]));
    let dog = game.spawn(at(5.0, 5.0, 0.0));
    game.entity(dog).insert(Chase::new(dog));
    game.steps(4);
    assert_eq!(game.errors(), [(idler, ErrorKind::InvalidValue), (dog, ErrorKind::InvalidValue)]);
}

#[test]
fn a_click_on_a_wall_is_not_what_an_agent_goes_back_to() {
    let (mut game, _) = Game::on_a_grid();
    let rock = game.spawn((NavObstacle::new(Circle::new(2.0)), at(0.0, 9.0, 0.0)));
    let agent = game.spawn(brisk().going_to(Vec3::X * 9.0));
    game.steps(4);
    game.edit::<NavAgent>(agent).go_to(Vec3::Y * 9.0);
    game.steps(4);
    assert_eq!(game.events(agent), [EventKind::Refused]);

    game.entity(agent).insert(Chase::new(rock));
    game.steps(4);
    game.entity(agent).remove::<Chase>();
    game.walk(agent);
    assert_near(game.translation(agent), [9.0, 0.0, 0.0]);
}
