//! Boids meet obstacles as on the CPU, and are never inside one.

use droveway::{Beacon, Collider, FlockBounds, FlockPlane, FlockSettings, Volume};
use droveway_gpu::GpuFlock;
use glam::Quat;

use crate::sky::*;

fn hills(height: f32) -> Collider {
    let heights =
        (0..17 * 13_u16).map(|it| height * (f32::from(it % 17) * 0.9 + f32::from(it / 17)).sin());
    Collider::height_field([17, 13], 1.5, heights.collect()).at([-12.0, -4.0, -8.0])
}

fn kinds() -> [Collider; 7] {
    [
        Collider::sphere([2.0, 0.0, 0.0], 5.0),
        Collider::cuboid(ORIGIN, [4.0, 12.0, 8.0]),
        Collider::cuboid(ORIGIN, [2.0, 14.0, 8.0]).rotated(Quat::from_rotation_z(0.6)),
        Collider::capsule([-5.0, -5.0, 0.0], [5.0, 5.0, 1.0], 2.0),
        Collider::plane([0.0, -4.0, 0.0], [3.0, 4.0, 0.0]),
        hills(1.0),
        hills(6.0).rotated(Quat::from_rotation_y(0.3)),
    ]
}

/// Whether a boid grazes a surface is decided by rounding too, so one in 1,000 may differ.
#[track_caller]
fn check_near(flock: &mut GpuFlock, steps: usize) {
    let count = follow(flock, steps, 1.0 / 30.0);
    println!("{count} of {} differ", steps * flock.len());
    assert!(count <= steps * flock.len() / 1000, "{count} differ in {flock:?}");
}

#[test]
#[ignore = "needs an adapter"]
fn each_kind_agrees_from_the_first_step_in_which_boids_come_out_of_it() {
    let [classic, birds] =
        presets().map(|it| it.with_bounds(FlockBounds::cuboid(ORIGIN, [24.0; 3])));
    for settings in [
        classic,
        birds.clone().with_avoidance(0.0).with_pitch_limit(40.0),
        birds.clone().with_plane(FlockPlane::Xz).with_radius(1.0),
        birds.clone().with_bounds(FlockBounds::sphere(ORIGIN, 14.0)).with_clearance(2.0),
        birds.with_bounds(FlockBounds::wrapping(ORIGIN, [22.0, 14.0, 12.0])).with_look_ahead(0.5),
    ] {
        for (obstacle, speed) in kinds().iter().flat_map(|it| [0.0, 3.0].map(|speed| (it, speed))) {
            let mut flock = cube(&settings, 300, 16.0);
            flock.add_obstacle(&obstacle.clone().with_velocity([-speed, 0.0, speed])).unwrap();
            check_near(&mut GpuFlock::new(&GPU, &flock).unwrap(), 20);
        }
    }
}

#[test]
#[ignore = "needs an adapter"]
fn they_can_be_added_changed_and_removed_between_steps() {
    let mut flock = GpuFlock::new(&GPU, &penned(&FlockSettings::birds(), 1000, 24.0)).unwrap();
    let beacon = flock.add_beacon(&Beacon::target([0.0, -9.0, 0.0])).unwrap();
    check_near(&mut flock, 3);
    let ground = flock.add_obstacle(&hills(1.0)).unwrap();
    check_near(&mut flock, 3);
    let mut dice = fastrand::Rng::with_seed(1);
    let mut rock = || Collider::sphere([(); 3].map(|()| 24.0 * dice.f32() - 12.0), 0.6);
    let rocks: Vec<_> = (0..200).map(|_| flock.add_obstacle(&rock()).unwrap()).collect();
    check_near(&mut flock, 3);
    // The buffer grows for these, with no change to the obstacles.
    (0..300).for_each(|_| {
        _ = flock.add_beacon(&Beacon::predator(rock().position()).with_range(2.0)).unwrap()
    });
    check_near(&mut flock, 3);
    flock.set_obstacle(ground, &hills(2.0)).unwrap();
    flock.set_obstacle(rocks[0], &hills(2.0).at([0.0, 3.0, 0.0])).unwrap();
    flock.set_obstacle(rocks[1], &hills(0.5).at([-30.0, 0.0, 0.0])).unwrap();
    flock.move_obstacle(rocks[2], ORIGIN, 1.0).unwrap();
    flock.set_beacon(beacon, &Beacon::predator(ORIGIN)).unwrap();
    check_near(&mut flock, 3);
    flock.remove_obstacle(ground).unwrap();
    flock.set_settings(&flock.settings().clone().with_clearance(3.0)).unwrap();
    check_near(&mut flock, 3);
    rocks.into_iter().for_each(|id| flock.remove_obstacle(id).unwrap());
    check_near(&mut flock, 3);
}

#[test]
#[ignore = "needs an adapter"]
fn none_crosses_a_thin_wall_however_fast_and_blind() {
    for (preset, speed) in presets().iter().flat_map(|it| [5.0, 300.0].map(|speed| (it, speed))) {
        let settings = preset.clone().with_avoidance(0.0).with_speed(speed).with_max_speed(speed);
        let mut flock = penned(&settings, 300, 30.0);
        flock.add_obstacle(&Collider::cuboid(ORIGIN, [0.05, 40.0, 40.0])).unwrap();
        flock.add_beacon(&Beacon::target(ORIGIN)).unwrap();
        let sides = |at: Vec<Vec3>| at.iter().map(|it| it.x > 0.0).collect::<Vec<_>>();
        let (before, mut flock) = (sides(positions(&flock)), GpuFlock::new(&GPU, &flock).unwrap());
        for _ in 0..200 {
            flock.step(1.0 / 30.0).unwrap();
            assert!(sides(positions(&flock.to_flock().unwrap())) == before);
        }
    }
}

#[test]
#[ignore = "needs an adapter"]
fn those_that_spawn_in_rocks_at_the_bounds_come_out_within_them() {
    let rocks = [[11.0, 0.0, 0.0], [9.0, 7.0, 0.0], [8.0, 3.0, 7.0]].map(Vec3::from);
    let bounds = Some(FlockBounds::sphere(ORIGIN, 15.0));
    let mut flock = cube(&FlockSettings::birds().with_bounds(bounds), 0, 1.0);
    rocks.iter().for_each(|&at| _ = flock.add_obstacle(&Collider::sphere(at, 6.0)).unwrap());
    flock.spawn(300, &Volume::sphere(rocks[0], 6.0)).unwrap();
    flock.add(rocks[0], ORIGIN).unwrap();
    let mut flock = GpuFlock::new(&GPU, &flock).unwrap();
    for _ in 0..60 {
        flock.step(DT).unwrap();
        for at in positions(&flock.to_flock().unwrap()) {
            assert!(at.length() <= 15.0 && rocks.iter().all(|it| it.distance(at) > 6.0), "{at}");
        }
    }
}
