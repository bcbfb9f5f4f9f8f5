//! The examples of `docs/bevy.md`. As doc tests they would need all of Bevy.

use crate::prelude::*;

#[derive(Component)]
struct Player;

fn level(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>) {
    commands.spawn(Mesh3d(meshes.add(Plane3d::default().mesh().size(30.0, 30.0))));
    commands.spawn(NavSurface::default());

    let player = commands.spawn((Player, NavAgent::default().going_to(vec3(9.0, 0.0, 4.0)))).id();
    commands.spawn((
        Patrol::new([vec3(9.0, 0.0, 9.0), vec3(-9.0, 0.0, 9.0)]),
        Chase::new(player).within(6.0, 10.0),
        Transform::from_xyz(0.0, 0.0, 9.0),
    ));
}

fn catch(mut events: MessageReader<AgentEvent>, guards: Query<&Chase>, mut commands: Commands) {
    for event in events.read().filter(|it| it.kind == EventKind::Arrived) {
        if let Ok(chase) = guards.get(event.agent) {
            commands.entity(chase.target).try_despawn();
        }
    }
}

fn field(mut commands: Commands) -> Result {
    commands.spawn(NavGrid::xy(Grid::covering([-320.0, -180.0], [640.0, 360.0], 16.0)?));
    commands.spawn((NavObstacle::new(Circle::new(40.0)), Transform::from_xyz(100.0, 0.0, 0.0)));

    let in_pixels = AgentSettings::click_to_move().with_speed(120.0);
    commands.spawn(NavAgent::new(in_pixels).going_to(vec3(200.0, 0.0, 0.0)));
    Ok(())
}

fn sky(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>) -> Result {
    let bird = Mesh3d(meshes.add(Cuboid::new(0.4, 0.1, 0.6)));
    let settings = FlockSettings::birds().with_bounds(FlockBounds::sphere([0.0; 3], 25.0));
    let start = Volume::sphere([0.0; 3], 12.0);
    commands.spawn(Flock::new(&settings)?.with_boids(500, &start, bird)?);
    commands.spawn((FlockBeacon::predator(), Transform::from_xyz(10.0, 0.0, 0.0)));
    Ok(())
}

fn distance_home(
    surface: Single<&NavSurface>,
    player: Single<&Transform, With<Player>>,
    mut finder: Local<Pathfinder<NavMesh>>,
) -> Option<f32> {
    let options = PathOptions::default();
    finder.find(surface.mesh()?, player.translation, Vec3::ZERO, &options).ok()?.length()
}

#[test]
fn every_example_in_the_manual_is_compiled() {
    let read = |path: &str| {
        std::fs::read_to_string(format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
    };
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    // A click needs Bevy's renderer, so that one is compiled with the program that it is from.
    let sources =
        read("tests/app/manual.rs") + &read("../../examples/bevy/src/bin/click_to_move.rs");
    let (sources, manual) = (squeezed(&sources), read("../../docs/bevy.md"));
    let examples: Vec<_> =
        manual.split("```rust").skip(1).filter_map(|it| it.split("```").next()).collect();
    assert_eq!(examples.len(), 6);
    for example in examples {
        assert!(sources.contains(&squeezed(example)), "this is not compiled: {example}");
    }
}

#[test]
fn the_guard_catches_the_player() {
    let mut game = Game::with(|app| {
        app.add_systems(Startup, level).add_systems(Update, catch);
    });
    let (map, player) = (game.all::<NavSurface>()[0], game.all::<Player>()[0]);
    game.bake(map);
    game.steps(64);
    let home: Option<f32> = game.app.world_mut().run_system_cached(distance_home).unwrap();
    assert!((home.unwrap() - game.translation(player).length()).abs() < 0.01);
    game.steps(1280);
    assert_eq!((game.all::<Player>(), game.errors()), (vec![], vec![]));
}

#[test]
fn the_sprite_arrives_and_the_birds_fly() {
    let mut game = Game::with(|app| {
        app.add_systems(Startup, (field, sky));
    });
    let agent = game.all::<NavAgent>()[0];
    game.walk(agent);
    assert_near(game.translation(agent), [200.0, 0.0, 0.0]);
    assert_eq!((game.all::<Boid>().len(), game.errors()), (500, vec![]));
}
