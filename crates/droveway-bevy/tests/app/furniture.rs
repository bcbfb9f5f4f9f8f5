//! Obstacles, areas and links.

use std::f32::consts::FRAC_PI_2;

use bevy_ecs::entity_disabling::Disabled;

use crate::prelude::*;

/// The cells from (−3, −3) to (3, 3), with the greatest second coordinate first. An open cell shows its
/// area, if it has one.
#[track_caller]
fn check_cells(grid: &Grid, expected: &str) {
    let sign = |cell: [u32; 2]| match grid.area(cell).unwrap() {
        _ if grid.is_blocked(cell) => '#',
        0 => '.',
        area => char::from(b'0' + area),
    };
    let rows: Vec<String> =
        (17..23).rev().map(|row| (17..23).map(|it| sign([it, row])).collect()).collect();
    assert_eq!(rows, expected.split_whitespace().collect::<Vec<_>>());
}

#[track_caller]
fn check_shadow(map: fn(Grid) -> NavGrid, form: impl Into<Form>, pose: Transform, expected: &str) {
    let mut game = Game::new();
    let map = game.spawn(map(open_grid()));
    game.spawn((NavObstacle::new(form).with_tolerance(0.1), pose));
    game.steps(1);
    check_cells(game.get::<NavGrid>(map), expected);
}

#[test]
fn a_flat_form_blocks_the_cells_under_it() {
    let turned = Transform::from_rotation(Quat::from_rotation_z(FRAC_PI_2));
    let bar = "...... ...... .####. .####. ...... ......";
    check_shadow(NavGrid::xy, Rectangle::new(2.0, 4.0), turned, bar);
    check_shadow(NavGrid::xy, Capsule2d::new(1.0, 2.0), turned, bar);
    check_shadow(NavGrid::xy, Circle::new(1.0), Transform::from_scale(vec3(2.0, 1.0, 1.0)), bar);

    let ell = [[0.0, 0.0], [3.0, 0.0], [3.0, 1.0], [1.0, 1.0], [1.0, 3.0], [0.0, 3.0]];
    check_shadow(
        NavGrid::xy,
        Polygon::new(ell.map(Vec2::from)),
        at(-1.0, -1.0, 5.0),
        "......
         ..#...
         ..#...
         ..###.
         ......
         ......",
    );
}

#[test]
fn a_solid_blocks_the_cells_in_its_shadow_on_the_ground() {
    let fallen = at(0.0, 9.0, 1.0).with_rotation(Quat::from_rotation_z(FRAC_PI_2));
    let log = "...... .####. .####. ...... ...... ......";
    check_shadow(NavGrid::xz, Cylinder::new(1.0, 4.0), fallen, log);
    check_shadow(NavGrid::xz, Capsule3d::new(1.0, 2.0), fallen, log);
    check_shadow(NavGrid::xz, Cuboid::new(7.0, 4.0, 2.0), fallen, log);

    let post = "...... ...... ..##.. ..##.. ...... ......";
    check_shadow(NavGrid::xz, Cylinder::new(1.0, 9.0), Transform::IDENTITY, post);
    check_shadow(NavGrid::xz, Sphere::new(0.5), Transform::from_scale(vec3(2.0, 9.0, 2.0)), post);
    let gem = Form::hull([Vec3::X, Vec3::NEG_X, Vec3::Y * 5.0, Vec3::Z, Vec3::NEG_Z]);
    check_shadow(NavGrid::xz, gem, Transform::IDENTITY, post);
}

#[test]
fn a_turned_box_is_cut_out_of_a_surface_and_leaves_no_trace() {
    let (mut game, map) = Game::on_a_floor();
    let whole = game.mesh(map).state_hash();
    let pose = at(0.0, 1.0, 0.0).with_rotation(Quat::from_rotation_y(FRAC_PI_2 / 2.0));
    let beam = game.spawn((NavObstacle::new(Cuboid::new(1.0, 2.0, 12.0)), pose));
    let lamp = game.spawn((NavObstacle::new(Sphere::new(1.0)), at(3.0, 6.0, -3.0)));
    game.steps(1);
    assert!(!game.is_walkable(map, [3.0, 0.0, 3.0]) && game.is_walkable(map, [3.0, 0.0, -3.0]));

    game.entity(beam).despawn();
    game.entity(lamp).remove::<NavObstacle>();
    game.steps(1);
    assert_eq!(game.mesh(map).state_hash(), whole);
}

#[test]
fn an_obstacle_is_steered_round_while_it_moves_and_cut_out_once_it_rests() {
    let (mut game, map) = Game::on_a_floor();
    let kinds = [Carving::AtRest, Carving::Always, Carving::Never];
    let carts =
        kinds.map(|it| game.spawn(NavObstacle::new(Cylinder::new(1.0, 2.0)).with_carving(it)));
    let carved_and_rolling = |game: &Game| {
        [
            game.mesh(map).obstacles().count(),
            game.get::<NavSurface>(map).crowd().obstacles().count(),
        ]
    };
    game.steps(1);
    assert_eq!(carved_and_rolling(&game), [2, 1]);

    carts.into_iter().for_each(|it| game.edit::<Transform>(it).translation.x = 0.125);
    game.steps(1);
    assert_eq!(carved_and_rolling(&game), [1, 2]);
    for (_, cart) in game.get::<NavSurface>(map).crowd().obstacles() {
        assert_eq!((cart.velocity(), cart.radius(), cart.height()), ([8.0, 0.0, 0.0], 1.0, 2.0));
    }

    for tremor in 0..32 {
        game.edit::<Transform>(carts[0]).translation.y = 0.001 * (tremor % 2) as f32;
        game.steps(1);
    }
    assert_eq!(carved_and_rolling(&game), [2, 1]);
}

#[test]
fn an_obstacle_that_comes_back_from_a_pool_is_cut_out_at_once() {
    let (mut game, map) = Game::on_a_grid();
    let rock = game.spawn((NavObstacle::new(Circle::new(1.0)), at(9.0, 9.0, 0.0)));
    game.steps(1);
    game.entity(rock).insert(Disabled);
    game.steps(1);
    game.entity(rock).insert(Transform::IDENTITY).remove::<Disabled>();
    game.steps(1);
    check_cells(game.get::<NavGrid>(map), "...... ...... ..##.. ..##.. ...... ......");
}

#[test]
fn one_bad_obstacle_keeps_out_no_other_and_can_be_mended() {
    let (mut game, map) = Game::on_a_grid();
    let [_, bad, _] = [(-2.0, 0.5), (0.0, -1.0), (2.0, 0.5)].map(|(x, radius)| {
        game.spawn((NavObstacle::new(Circle::new(radius)), at(x + 0.5, 0.5, 0.0)))
    });
    game.steps(4);
    check_cells(game.get::<NavGrid>(map), "...... ...... .#...# ...... ...... ......");
    assert_eq!(game.errors(), [(bad, ErrorKind::InvalidValue)]);

    game.edit::<NavObstacle>(bad).form = Circle::new(0.5).into();
    game.steps(1);
    check_cells(game.get::<NavGrid>(map), "...... ...... .#.#.# ...... ...... ......");
}

#[test]
fn the_higher_area_wins_on_a_grid_and_uncovers_the_lower_as_it_goes() {
    let (mut game, map) = Game::on_a_grid();
    let fire = game.spawn(NavArea::new(Rectangle::new(2.0, 4.0), 7));
    game.spawn(NavArea::new(Rectangle::new(4.0, 2.0), 2));
    game.steps(1);
    check_cells(game.get::<NavGrid>(map), "...... ..77.. .2772. .2772. ..77.. ......");
    game.edit::<Transform>(fire).translation.x = 2.0;
    game.steps(1);
    check_cells(game.get::<NavGrid>(map), "...... ....77 .22277 .22277 ....77 ......");
}

#[test]
fn an_agent_keeps_out_of_an_area_of_a_surface_until_that_changes() {
    let (mut game, _) = Game::on_a_floor();
    let pond = game.spawn(NavArea::new(Cylinder::new(4.0, 1.0), 1));
    let dry = NavAgent::new(AgentSettings::default().with_area_mask(!2));
    let agent = game.spawn((dry.going_to(vec3(6.0, 0.0, 0.0)), at(-6.0, 0.0, 0.0)));
    game.steps(1);
    assert!(game.agent(agent).remaining_distance().unwrap() > 14.0);
    game.edit::<NavArea>(pond).area = 2;
    game.steps(1);
    assert!(game.agent(agent).remaining_distance().unwrap() < 12.1);
}

/// A floor, a platform 3 above it, and a ladder.
fn yard() -> (Game, Entity, Entity) {
    let mut game = Game::new();
    game.floor();
    game.block([6.0, 3.0, 6.0], [6.0, 1.5, 0.0]);
    let map = game.spawn(NavSurface::default());
    let ladder = game.spawn((NavLink::new(Vec3::ZERO, vec3(2.0, 3.0, 0.0)), at(2.0, 0.0, 0.0)));
    game.bake(map);
    (game, map, ladder)
}

#[test]
fn a_link_can_be_closed_made_one_way_and_widened() {
    let (mut game, map, ladder) = yard();
    let mut ways = |change: fn(&mut NavLink)| {
        change(&mut game.edit(ladder));
        game.steps(1);
        let (low, high) = ([0.0, 0.0, 1.5], [6.0, 3.0, 1.5]);
        let find =
            |from, to| Pathfinder::new().find(game.mesh(map), from, to, &PathOptions::default());
        [find(low, high), find(high, low)].map(|it| it.unwrap().length().map(f32::round))
    };
    assert_eq!(ways(|_| {}), [Some(7.0); 2]);
    assert_eq!(ways(|it| it.enabled = false), [None; 2]);
    assert_eq!(
        ways(|it| (it.enabled, it.two_way, it.width) = (true, false, 3.0)),
        [Some(6.0), None]
    );
}

#[test]
fn the_game_can_carry_an_agent_over_a_link() {
    let (mut game, _, ladder) = yard();
    let climber = NavAgent::new(AgentSettings::click_to_move().with_auto_links(false));
    let agent = game.spawn(climber.going_to(vec3(6.0, 3.0, 0.0)));
    game.steps(128);
    let [_, top] = game.agent(agent).link().unwrap();
    assert_near(top, [4.0, 3.0, 0.0]);

    game.entity(ladder).despawn();
    game.edit::<Transform>(agent).translation = top;
    game.edit::<NavAgent>(agent).complete_link();
    game.walk(agent);
    assert_near(game.translation(agent), [6.0, 3.0, 0.0]);
    let links: Vec<_> = game.heard::<AgentEvent>().iter().map(|it| it.link).collect();
    assert_eq!(links, [Some(ladder), Some(ladder), None]);
}
