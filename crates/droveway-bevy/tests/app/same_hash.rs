//! The game of `checks/engines`, played through the components.

use engines::{PATROL_STEPS, STEPS};

use crate::prelude::*;

#[derive(Component, Clone)]
struct Decoration;

/// `frames` are the lengths of the frames, in steps, over and over. A client has other entities and
/// components than a server, which change the order of queries and of entity ids.
fn play(frames: &[f64], is_client: bool) -> [(&'static str, u64); 5] {
    let mut game = Game::new();
    if is_client {
        let litter: Vec<_> = (0..300).map(|_| game.spawn(Decoration)).collect();
        litter.into_iter().for_each(|it| game.entity(it).despawn());
    }

    game.block([30.0, 1.0, 30.0], [0.0, -0.5, 0.0]);
    game.block([1.0, 3.0, 12.0], [0.0, 1.5, 0.0]);
    game.block([6.0, 2.0, 6.0], [10.0, 1.0, -8.0]);
    let surface = game.spawn(NavSurface::default());
    game.spawn((NavObstacle::new(Cuboid::from_length(2.0)), at(-6.0, 1.0, -4.0), OnMap(surface)));
    game.spawn(NavLink::new(vec3(5.5, 0.0, -8.0), vec3(8.0, 2.0, -8.0)));
    // The library's agents start by facing +Z, and Bevy's forward is −Z.
    let about = Quat::from_xyzw(0.0, 1.0, 0.0, 0.0);
    let player = game.spawn((
        NavAgent::default().going_to(vec3(11.0, 2.0, -9.0)),
        at(-10.0, 0.0, -2.0).with_rotation(about),
    ));
    let guard = game.spawn((
        NavAgent::new(AgentSettings::default().with_speed(5.0)),
        Patrol::new([vec3(-4.0, 0.0, 10.0), vec3(10.0, 0.0, 8.0)]).with_mode(PatrolMode::Loop),
        at(4.0, 0.0, 10.0).with_rotation(about),
    ));
    if is_client {
        game.entity(player).insert(Decoration);
    }

    let grid = game.spawn(NavGrid::xy(Grid::covering([0.0, 0.0], [20.0, 12.0], 0.5).unwrap()));
    game.spawn((NavObstacle::new(Circle::new(2.0)), at(8.0, 6.0, 0.0), OnMap(grid)));
    let walker = NavAgent::new(AgentSettings::default().with_speed(1.5));
    game.spawn((walker.going_to(vec3(18.0, 8.0, 0.0)), at(1.0, 5.0, 0.0), OnMap(grid)));

    let sky = FlockBounds::sphere([0.0, 20.0, 0.0], 15.0);
    let flock = Flock::new(&FlockSettings::birds().with_bounds(sky)).unwrap();
    let flock =
        game.spawn(flock.with_boids(100, &Volume::sphere([0.0, 20.0, 0.0], 8.0), ()).unwrap());
    game.spawn((FlockCollider::sphere(2.0), at(5.0, 20.0, 0.0)));
    game.spawn((FlockBeacon::predator(), at(-5.0, 22.0, 0.0)));

    let raise_alarm = move |mut commands: Commands, mut step: Local<u32>| {
        if *step == PATROL_STEPS {
            commands.entity(guard).insert(Chase::new(player));
        }
        *step += 1;
    };
    game.app.add_systems(FixedUpdate, raise_alarm.before(DrovewaySystems));

    game.bake(surface);
    let (mut left, mut frames) = (f64::from(STEPS), frames.iter().cycle());
    while left > 0.0 {
        let length = frames.next().unwrap().min(left);
        game.frame(length);
        left -= length;
    }

    assert_eq!(game.errors(), []);
    let climbed = game.events(player).iter().any(|it| matches!(it, EventKind::LinkLeft { .. }));
    assert!(climbed && game.agent(guard).is_chasing());
    let (mesh, surface) = (game.mesh(surface), game.get::<NavSurface>(surface));
    let grid = game.get::<NavGrid>(grid);
    [
        ("mesh", mesh.state_hash()),
        ("mesh-crowd", surface.crowd().state_hash()),
        ("grid", grid.state_hash()),
        ("grid-crowd", grid.crowd().state_hash()),
        ("flock", game.get::<Flock>(flock).state_hash()),
    ]
}

#[test]
fn a_server_ends_with_the_hashes_of_the_library() {
    assert_eq!(play(&[1.0], false), engines::play().unwrap());
}

#[test]
fn so_does_a_client_with_uneven_frames_and_other_entities() {
    assert_eq!(play(&[0.25, 0.5, 3.125, 0.0, 1.75], true), engines::play().unwrap());
}
