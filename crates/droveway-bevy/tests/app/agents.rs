//! Orders, settings, and coming and going.

use bevy_ecs::entity_disabling::Disabled;

use crate::prelude::*;

#[test]
fn an_order_given_before_there_is_a_map_is_kept() {
    let mut game = Game::new();
    let agent = game.spawn(brisk().going_to(vec3(4.0, 0.0, 3.0)));
    game.steps(5);
    assert_eq!(
        (game.agent(agent).state(), game.agent(agent).map()),
        (AgentState::OffSurface, None)
    );

    game.floor();
    let map = game.spawn(NavSurface::default());
    game.bake(map);
    game.walk(agent);
    assert_near(game.translation(agent), [4.0, 0.0, 3.0]);
    assert_eq!(game.agent(agent).map(), Some(map));
    assert_eq!((game.events(agent), game.errors()), (vec![EventKind::Arrived], vec![]));
}

#[test]
fn arrived_is_never_about_the_goal_before() {
    let (mut game, _) = Game::on_a_grid();
    let agent = game.spawn(brisk().going_to(Vec3::X));
    game.walk(agent);

    game.edit::<NavAgent>(agent).go_to(Vec3::X);
    assert_eq!(game.agent(agent).state(), AgentState::Arrived);
    game.edit::<NavAgent>(agent).go_to(Vec3::X * 5.0);
    assert_eq!(game.agent(agent).state(), AgentState::Planning);
    assert_eq!(game.agent(agent).remaining_distance(), None);
    game.steps(1);
    assert!(game.agent(agent).remaining_distance().is_some_and(|it| it > 3.5));
}

#[test]
fn settings_pausing_and_looking_take_effect_in_the_next_step() {
    let (mut game, _) = Game::on_a_grid();
    let agent = game.spawn(brisk());
    game.edit::<NavAgent>(agent).drive(Vec3::X * 100.0);
    game.steps(2);
    assert_near(game.agent(agent).velocity(), [3.0, 0.0, 0.0]);

    game.edit::<NavAgent>(agent).settings.speed = 7.0;
    game.steps(1);
    assert_near(game.agent(agent).velocity(), [7.0, 0.0, 0.0]);

    game.edit::<NavAgent>(agent).paused = true;
    game.edit::<NavAgent>(agent).look_at = Some(Vec3::NEG_X * 9.0);
    game.steps(1);
    let it = game.agent(agent);
    assert_eq!(
        (it.state(), it.velocity(), it.faces_left()),
        (AgentState::Paused, Vec3::ZERO, true)
    );

    game.edit::<NavAgent>(agent).paused = false;
    game.steps(1);
    assert_near(game.agent(agent).velocity(), [7.0, 0.0, 0.0]);
    game.edit::<NavAgent>(agent).stop();
    game.steps(1);
    assert_eq!(game.agent(agent).state(), AgentState::Idle);
}

#[test]
fn an_agent_leaves_the_crowd_when_it_is_despawned_stripped_or_disabled() {
    let (mut game, map) = Game::on_a_grid();
    let [despawned, stripped, disabled] =
        [0.0, 4.0, 8.0].map(|y| game.spawn((brisk().going_to(vec3(6.0, y, 0.0)), at(0.0, y, 0.0))));
    game.steps(16);
    assert_eq!(game.get::<NavGrid>(map).crowd().len(), 3);

    game.entity(despawned).despawn();
    game.entity(stripped).remove::<NavAgent>();
    game.entity(disabled).insert(Disabled);
    game.steps(2);
    assert_eq!(game.get::<NavGrid>(map).crowd().len(), 0);

    game.edit::<Transform>(stripped).translation = Vec3::ONE;
    game.entity(disabled).remove::<Disabled>();
    game.walk(disabled);
    assert_near(game.translation(disabled), [6.0, 8.0, 0.0]);
    assert_eq!((game.translation(stripped), game.errors()), (Vec3::ONE, vec![]));
}

#[test]
fn an_agent_goes_on_with_its_order_on_another_map() {
    let (mut game, first) = Game::on_a_grid();
    let second = game.spawn(NavGrid::xy(open_grid()));
    let agent = game.spawn(brisk().going_to(vec3(9.0, 0.0, 0.0)));
    game.steps(16);
    assert_eq!(game.agent(agent).map(), Some(first));

    game.entity(agent).insert(OnMap(second));
    game.steps(16);
    assert_eq!([first, second].map(|it| game.get::<NavGrid>(it).crowd().len()), [0, 1]);

    game.entity(second).insert(NavGrid::xy(open_grid()));
    game.walk(agent);
    assert_near(game.translation(agent), [9.0, 0.0, 0.0]);

    game.entity(second).despawn();
    game.steps(4);
    assert_eq!(game.agent(agent).state(), AgentState::OffSurface);
    assert_eq!(game.errors(), [(agent, ErrorKind::StaleId)]);
}

#[test]
fn one_far_from_the_map_is_reported_once_by_name_and_joins_when_it_can() {
    let (mut game, _) = Game::on_a_floor();
    let agent = game.spawn((brisk(), at(0.0, 50.0, 0.0), Name::new("Icarus")));
    game.steps(10);
    let errors = game.heard::<NavError>();
    assert_eq!((errors.len(), errors[0].kind()), (1, ErrorKind::OffSurface));
    assert!(errors[0].to_string().contains("(Icarus) is refused: the position"), "{}", errors[0]);

    game.edit::<NavAgent>(agent).teleport(vec3(2.0, 0.0, 2.0));
    game.steps(1);
    assert_near(game.translation(agent), [2.0, 0.0, 2.0]);
}

#[test]
fn bad_numbers_are_reported_and_the_agent_walks_on() {
    let (mut game, _) = Game::on_a_floor();
    let agent = game.spawn(brisk().going_to(vec3(8.0, 0.0, 0.0)));
    game.steps(4);
    let spoilers: [fn(&mut Game, Entity); 6] = [
        |game, it| game.edit::<Transform>(it).translation.x = f32::NAN,
        |game, it| game.edit::<Transform>(it).rotation = Quat::NAN,
        |game, it| game.edit::<NavAgent>(it).teleport(Vec3::INFINITY),
        |game, it| game.edit::<NavAgent>(it).complete_link(),
        |game, it| game.edit::<NavAgent>(it).settings.speed = -1.0,
        |game, it| game.edit::<NavAgent>(it).go_to(Vec3::NAN),
    ];
    for spoil in spoilers {
        game.edit::<NavAgent>(agent).settings.speed = 3.0;
        spoil(&mut game, agent);
        game.steps(3);
        assert_eq!(game.errors(), [(agent, ErrorKind::InvalidValue)]);
        assert!(game.get::<Transform>(agent).is_finite());
    }
    game.walk(agent);
    assert_near(game.translation(agent), [8.0, 0.0, 0.0]);
}

#[test]
fn an_agent_off_the_surface_is_the_games_to_move() {
    let (mut game, _) = Game::on_a_floor();
    let agent = game.spawn(brisk().going_to(vec3(8.0, 0.0, 0.0)));
    game.steps(4);
    game.edit::<NavAgent>(agent).leave_surface();
    game.edit::<Transform>(agent).translation = vec3(0.0, 30.0, 0.0);
    game.steps(8);
    assert_eq!(game.translation(agent), vec3(0.0, 30.0, 0.0));

    game.edit::<Transform>(agent).translation = vec3(5.0, 0.5, 5.0);
    game.edit::<NavAgent>(agent).rejoin_surface();
    game.steps(1);
    assert_near(game.translation(agent), [5.0, 0.0, 5.0]);
    game.walk(agent);
    assert_eq!(game.errors(), []);
}
