//! Boids steer round obstacles, and are never inside one.

use droveway::{Beacon, Collider, Flock, FlockPlane, FlockSettings};

use crate::sky::*;

/// An obstacle, and how far a point is outside it, with its position taken as the origin.
type Case = (Collider, fn(DVec3) -> f64);

fn hill(x: f64, z: f64) -> f64 {
    // Bilinear over all its cells, so the samples describe it exactly.
    0.03 * (x - 16.0).abs() * z - 0.5 * (x - 16.0).abs()
}

fn cases() -> [Case; 6] {
    let heights = (0..17 * 17)
        .map(|it| hill(f64::from(it % 17 * 2), f64::from(it / 17 * 2)) as f32)
        .collect();
    let turn = DQuat::from_rotation_z(0.6).as_quat();
    [
        (Collider::sphere([2.0, 0.0, 0.0], 5.0), |it| it.length() - 5.0),
        (Collider::cuboid(ORIGIN, [4.0, 12.0, 8.0]), |it| {
            (it.abs() - DVec3::new(2.0, 6.0, 4.0)).max_element()
        }),
        (Collider::cuboid(ORIGIN, [2.0, 14.0, 8.0]).rotated(turn), |it| {
            ((DQuat::from_rotation_z(-0.6) * it).abs() - DVec3::new(1.0, 7.0, 4.0)).max_element()
        }),
        (Collider::capsule([-5.0, -5.0, 0.0], [5.0, 5.0, 0.0], 2.0), |it| {
            it.distance(DVec3::new(1.0, 1.0, 0.0) * it.x.midpoint(it.y).clamp(-5.0, 5.0)) - 2.0
        }),
        (Collider::plane([0.0, -4.0, 0.0], [3.0, 4.0, 0.0]), |it| 0.6 * it.x + 0.8 * it.y),
        (Collider::height_field([17, 17], 2.0, heights).at([-16.0, -4.0, -16.0]), |it| {
            it.y - hill(it.x, it.z)
        }),
    ]
}

/// The distances of the boids from the only obstacle. None is inside it, or outside the bounds.
#[track_caller]
fn clearances(flock: &Flock, outside: fn(DVec3) -> f64) -> Vec<f64> {
    let (obstacle, all) = (flock.obstacles().next().unwrap().1, positions(flock));
    let distances: Vec<f64> =
        all.iter().map(|it| outside(it - wide(obstacle.position()))).collect();
    assert!(distances.iter().all(|&it| it > 0.0), "one is in {obstacle:?}");
    assert!(all.iter().all(|it| it.abs().max_element() <= 15.0));
    distances
}

#[test]
fn they_steer_round_each_kind_and_seldom_touch_it() {
    for ((obstacle, outside), preset) in
        cases().iter().flat_map(|case| presets().map(|it| (case, it)))
    {
        let [steering, blind] = [preset.clone(), preset.with_avoidance(0.0)].map(|settings| {
            let (mut flock, mut touches) = (penned(&settings, 200), 0);
            flock.add_obstacle(obstacle).unwrap();
            flock.add_beacon(&Beacon::target([0.0, -5.0, 0.0]).with_strength(1.5)).unwrap();
            run(&mut flock, 3.0, DT, |flock| _ = clearances(flock, *outside));
            // One that bounces ends within a step's flight of it.
            run(&mut flock, 20.0, DT, |flock| {
                touches += clearances(flock, *outside).iter().filter(|&&it| it < 0.08).count()
            });
            touches
        });
        println!("{steering} against {blind}");
        assert!(blind > 50 && steering * 10 < blind, "{steering} against {blind} at {obstacle:?}");
    }
}

#[test]
fn none_ends_a_step_inside_one_that_moves_or_in_a_plane_or_with_long_steps() {
    for ((obstacle, outside), preset) in
        cases().iter().flat_map(|case| presets().map(|it| (case, it)))
    {
        for (plane, dt) in [(None, 1.0 / 30.0), (None, 0.5), (Some(FlockPlane::Xy), DT)] {
            let mut flock = penned(&preset.clone().with_plane(plane), 150);
            let id = flock.add_obstacle(obstacle).unwrap();
            for speed in [9.0, -9.0, 3.0] {
                let at = flock.obstacles().next().unwrap().1.position();
                flock
                    .set_obstacle(id, &obstacle.clone().at(at).with_velocity([0.0, speed, 0.0]))
                    .unwrap();
                run(&mut flock, 1.0, dt, |flock| _ = clearances(flock, *outside));
                let moved = flock.obstacles().next().unwrap().1.position()[1] - at[1];
                assert!((moved - speed).abs() < 1e-3);
            }
        }
    }
}

#[test]
fn one_that_flies_exactly_at_an_obstacle_goes_round_it() {
    for (preset, way) in
        presets().into_iter().flat_map(|it| [DVec3::X, DVec3::Y].map(|way| (it.clone(), way)))
    {
        for obstacle in [Collider::sphere(ORIGIN, 2.0), Collider::cuboid(ORIGIN, [2.3; 3])] {
            let mut flock = Flock::new(&preset.clone().with_wander(0.0)).unwrap();
            flock.add((-12.0 * way).as_vec3(), (4.0 * way).as_vec3()).unwrap();
            flock.add_obstacle(&obstacle).unwrap();
            run(&mut flock, 6.0, DT, |flock| assert!(positions(flock)[0].length() > 2.2));
            assert!(
                velocities(&flock)[0].dot(way) > 0.0,
                "{:?} at {obstacle:?}",
                flock.boids().next()
            );
        }
    }
}

#[test]
fn among_thousands_none_is_missed_and_the_far_ones_change_nothing() {
    let mut random = fastrand::Rng::with_seed(3);
    let rocks: Vec<[f32; 3]> =
        (0..2000).map(|_| [(); 3].map(|()| 60.0 * random.f32() - 30.0)).collect();
    let mut flock = cube(&FlockSettings::birds(), 300, 50.0);
    let mut bare = flock.clone();
    let ids: Vec<_> =
        rocks.iter().map(|&at| flock.add_obstacle(&Collider::sphere(at, 1.2)).unwrap()).collect();
    let mut far = flock.clone();
    run(&mut flock, 2.0, 1.0 / 30.0, |flock| {
        assert!(
            positions(flock)
                .iter()
                .all(|it| rocks.iter().all(|&rock| it.distance(wide(rock)) > 1.2))
        );
    });
    for (id, [x, y, z]) in ids.into_iter().zip(rocks) {
        if x < 0.0 {
            far.remove_obstacle(id)
        } else {
            far.set_obstacle(id, &Collider::sphere([x + 99.0, y, z], 1.2))
        }
        .unwrap();
    }
    [&mut far, &mut bare].into_iter().for_each(|it| run(it, 1.0, DT, |_| {}));
    assert_eq!(positions(&far), positions(&bare));
}
