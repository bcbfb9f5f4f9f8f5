//! Flocks and their entities.

use bevy_ecs::entity_disabling::Disabled;
use droveway::FlockPlane;

use crate::prelude::*;

#[derive(Component, Clone)]
struct Feathers;

fn birds(count: usize, settings: FlockSettings) -> Flock {
    let bundle = (Feathers, Transform::from_scale(Vec3::splat(2.0)));
    Flock::new(&settings)
        .unwrap()
        .with_boids(count, &Volume::sphere([0.0; 3], 5.0), bundle)
        .unwrap()
}

fn boid(game: &Game, flock: Entity, entity: Entity) -> droveway::Boid {
    game.get::<Flock>(flock).boid(game.get::<Boid>(entity).id().unwrap()).unwrap()
}

#[test]
fn spawned_boids_wear_the_bundle_and_fly_forward() {
    let mut game = Game::new();
    let flock = game.spawn(birds(20, FlockSettings::birds()));
    game.steps(8);
    game.frame(0.999);
    assert_eq!(game.all::<Feathers>().len(), 20);
    for entity in game.all::<Feathers>() {
        let (shown, it) = (game.get::<Transform>(entity), boid(&game, flock, entity));
        assert_near(shown.translation, it.position());
        assert_near(*shown.forward(), it.heading());
        assert_near(*shown.up(), it.up());
        assert_eq!(
            (shown.scale.x, game.get::<Boid>(entity).velocity()),
            (2.0, it.velocity().into())
        );
    }
}

#[test]
fn sprites_stay_flat_and_keep_their_depth() {
    let mut game = Game::new();
    let flock = game.spawn(Flock::new(&FlockSettings::birds().with_plane(FlockPlane::Xy)).unwrap());
    let sprite = game.spawn((Boid::default().with_velocity(Vec3::X * -4.0), at(1.0, 2.0, 7.0)));
    game.steps(2);
    let shown = game.get::<Transform>(sprite);
    assert_near(shown.translation, [1.0 - 4.0 / 64.0, 2.0, 7.0]);
    assert_near(*shown.local_y(), boid(&game, flock, sprite).heading());
    assert_near(*shown.local_z(), [0.0, 0.0, 1.0]);
}

#[test]
fn a_boid_goes_on_from_where_the_game_puts_it() {
    let mut game = Game::new();
    game.spawn(birds(1, FlockSettings::birds()));
    game.steps(2);
    let bird = game.all::<Boid>()[0];
    game.edit::<Transform>(bird).translation = Vec3::splat(100.0);
    game.edit::<Boid>(bird).set_velocity(Vec3::X * 4.0);
    game.frame(1.5);
    assert!(game.translation(bird).distance(vec3(100.0 + 2.0 / 64.0, 100.0, 100.0)) < 0.002);
}

#[test]
fn boids_leave_with_their_entities_and_the_spawned_go_with_their_flock() {
    let mut game = Game::new();
    let flock = game.spawn(birds(10, FlockSettings::birds()));
    let other = game.spawn(birds(0, FlockSettings::birds()));
    game.steps(1);
    let all = game.all::<Boid>();
    let guest = game.spawn(Boid::default());
    game.entity(all[0]).despawn();
    game.entity(all[1]).remove::<Boid>();
    game.entity(all[2]).insert(Disabled);
    game.entity(all[3]).insert(InFlock(other));
    game.steps(1);
    assert_eq!([flock, other].map(|it| game.get::<Flock>(it).len()), [7, 1]);

    game.entity(flock).despawn();
    game.steps(1);
    assert_eq!((game.all::<Boid>(), game.errors()), (vec![guest], vec![]));
}

#[test]
fn an_entity_whose_boid_is_removed_by_hand_joins_again() {
    let mut game = Game::new();
    let flock = game.spawn(birds(3, FlockSettings::birds()));
    game.steps(1);
    let bird = game.all::<Boid>()[0];
    let id = boid(&game, flock, bird).id();
    game.edit::<Flock>(flock).remove(id).unwrap();
    game.steps(2);
    assert_ne!(boid(&game, flock, bird).id(), id);
    assert_eq!((game.get::<Flock>(flock).len(), game.errors()), (3, vec![]));
}

#[test]
fn colliders_and_beacons_follow_their_entities() {
    let mut game = Game::new();
    let flock = game.spawn(birds(0, FlockSettings::birds()));
    let other = game.spawn(birds(0, FlockSettings::birds()));
    let plane = game.spawn(FlockCollider::cuboid(Vec3::ONE));
    game.spawn((FlockBeacon::target(), at(0.0, 1.0, 0.0), ChildOf(plane), InFlock(flock)));
    let places = |game: &Game, flock| {
        let flock = game.get::<Flock>(flock);
        let colliders = flock.obstacles().map(|(_, it)| it.position());
        colliders.chain(flock.beacons().map(|(_, it)| it.position())).collect::<Vec<_>>()
    };
    game.steps(1);
    game.edit::<Transform>(plane).translation.x = 0.5;
    for _ in 0..3 {
        game.steps(1);
        assert_eq!(places(&game, flock), [[0.5, 0.0, 0.0], [0.5, 1.0, 0.0]]);
        assert_eq!(places(&game, other), [[0.5, 0.0, 0.0]]);
    }
    game.entity(plane).despawn();
    game.steps(1);
    assert!(places(&game, flock).is_empty());
}

#[test]
fn a_collider_that_moves_fast_sweeps_boids_along() {
    let mut game = Game::new();
    let flock = game.spawn(birds(0, FlockSettings::birds()));
    let bird = game.spawn(Boid::default());
    let bat = game.spawn((FlockCollider::cuboid(vec3(0.1, 20.0, 20.0)), at(-2.0, 0.0, 0.0)));
    game.steps(1);
    game.edit::<Transform>(bat).translation.x = 2.0;
    game.steps(1);
    assert!(boid(&game, flock, bird).position()[0] > 2.0);
}

#[test]
fn faults_are_reported_once_each() {
    let mut game = Game::new();
    game.spawn(birds(3, FlockSettings::birds()));
    let lost = game.spawn((Boid::default(), at(f32::NAN, 0.0, 0.0)));
    let hollow = game.spawn(FlockCollider::sphere(-1.0));
    let stray = game.spawn((Boid::default(), InFlock(hollow)));
    game.steps(5);
    use ErrorKind::{InvalidValue, StaleId};
    assert_eq!(game.errors(), [(stray, StaleId), (lost, InvalidValue), (hollow, InvalidValue)]);
}
