//! Bounds, planes, the pitch limit and beacons.

use droveway::{Beacon, Collider, Flock, FlockBounds, FlockPlane, FlockSettings, Volume};

use crate::sky::*;

#[test]
fn none_leaves_its_bounds_whatever_their_size_and_place_and_the_step() {
    for (centre, size) in [(ORIGIN, 20.0), ([5000.0, -300.0, 70.0], 9.0), (ORIGIN, 0.5)] {
        type Inside = fn(DVec3) -> f64;
        let shapes: [(FlockBounds, Inside); 3] = [
            (FlockBounds::sphere(centre, size / 2.0), |it| it.length()),
            (FlockBounds::cuboid(centre, [size; 3]), |it| it.abs().max_element()),
            (FlockBounds::wrapping(centre, [size; 3]), |it| it.abs().max_element()),
        ];
        for ((bounds, reach), preset) in
            shapes.iter().flat_map(|shape| presets().map(|it| (shape, it)))
        {
            let mut flock = cube(&preset.with_bounds(bounds.clone()), 100, 40.0);
            let inside = |flock: &Flock| {
                assert!(
                    positions(flock)
                        .iter()
                        .all(|it| reach(it - wide(centre)) <= f64::from(size) / 2.0),
                    "{bounds:?}"
                )
            };
            inside(&flock);
            run(&mut flock, 8.0, 1.0 / 30.0, inside);
            run(&mut flock, 50.0, 5.0, inside);
        }
    }
}

#[test]
fn one_past_a_wall_is_put_on_it_and_reflected_or_comes_in_opposite() {
    let fly = |bounds| {
        let mut flock = Flock::new(&FlockSettings::classic().with_bounds(bounds)).unwrap();
        flock.add([9.9, 0.0, 0.0], [3.0, 0.0, 4.0]).unwrap();
        flock.step(0.1).unwrap();
        (positions(&flock)[0], velocities(&flock)[0])
    };
    for (bounds, x, speed) in [
        (FlockBounds::cuboid(ORIGIN, [20.0; 3]), 10.0, -3.0),
        (FlockBounds::wrapping(ORIGIN, [20.0; 3]), -9.8, 3.0),
    ] {
        let (at, velocity) = fly(bounds);
        assert!(
            at.distance(DVec3::new(x, 0.0, 0.4)) < 1e-5
                && velocity.distance(DVec3::new(speed, 0.0, 4.0)) < 1e-5
        );
    }
    let ((at, velocity), out) =
        (fly(FlockBounds::sphere(ORIGIN, 10.0)), DVec3::new(10.2, 0.0, 0.4).normalize());
    assert!(
        at.distance(10.0 * out) < 1e-4
            && velocity.distance(DVec3::new(3.0, 0.0, 4.0).reflect(out)) < 1e-4
    );
}

#[test]
fn birds_turn_before_the_walls_of_a_box_and_fill_a_small_one() {
    for (side, count) in [(40.0, 300), (8.0, 20)] {
        let settings = FlockSettings::birds().with_bounds(FlockBounds::cuboid(ORIGIN, [side; 3]));
        // How often a bird is on a wall, and how often over halfway to one.
        let fly = |settings: &FlockSettings| {
            let (mut flock, mut counts) = (cube(settings, count, side), [0; 2]);
            run(&mut flock, 10.0, DT, |_| {});
            run(&mut flock, 20.0, DT, |flock| {
                for at in positions(flock) {
                    let out = 2.0 * at.abs().max_element() / f64::from(side);
                    counts[0] += usize::from(out == 1.0);
                    counts[1] += usize::from(out > 0.5);
                }
            });
            counts
        };
        let ([bounces, outer], [blind, _]) =
            (fly(&settings), fly(&settings.clone().with_wall(0.0)));
        assert!(10 * bounces < blind && outer > 1200 * count / 10, "{bounces} of {blind}, {outer}");
    }
}

#[test]
fn a_flat_flock_keeps_to_its_plane_and_fills_its_disc() {
    for (plane, axis) in [(FlockPlane::Yz, 0), (FlockPlane::Xz, 1), (FlockPlane::Xy, 2)] {
        for preset in presets() {
            let settings = preset.with_bounds(FlockBounds::sphere(ORIGIN, 25.0));
            let flat = settings.clone().with_plane(plane).with_plane_offset(7.0);
            let [mut born, mut made] = [&flat, &settings].map(|it| Flock::new(it).unwrap());
            [&mut born, &mut made]
                .into_iter()
                .for_each(|it| _ = it.spawn(400, &Volume::sphere(ORIGIN, 20.0)).unwrap());
            let inner =
                positions(&born).iter().filter(|it| it.length_squared() < 49.0 + 200.0).count();
            assert!((170..230).contains(&inner), "{inner}");
            made.set_settings(&flat).unwrap();
            for mut flock in [born, made] {
                flock.add_beacon(&Beacon::target([9.0, 30.0, -40.0])).unwrap();
                run(&mut flock, 4.0, DT, |flock| {
                    assert!(
                        flock
                            .boids()
                            .all(|it| it.position()[axis] == 7.0 && it.velocity()[axis] == 0.0)
                    );
                    assert!(positions(flock).iter().all(|it| it.length() <= 25.0));
                });
            }
        }
    }
}

#[test]
fn none_climbs_or_dives_more_steeply_than_the_pitch_limit() {
    for preset in presets() {
        let mut flock = cube(&preset.with_pitch_limit(20.0), 200, 15.0);
        flock.add(ORIGIN, [0.0, 4.0, 0.0]).unwrap();
        flock.add_beacon(&Beacon::target([0.0, 500.0, 0.0])).unwrap();
        let steepest = |flock: &Flock| {
            flock.boids().map(|it| it.heading()[1].abs().asin().to_degrees()).fold(0.0, f32::max)
        };
        assert!(steepest(&flock) < 20.01);
        run(&mut flock, 5.0, DT, |flock| assert!((19.9..20.01).contains(&steepest(flock))));
        // Nor after a bounce.
        let ball = Some(FlockBounds::sphere(ORIGIN, 12.0));
        flock
            .set_settings(&flock.settings().clone().with_bounds(ball).with_pitch_limit(10.0))
            .unwrap();
        flock.add_obstacle(&Collider::sphere([0.0, 9.0, 0.0], 2.0)).unwrap();
        assert!(steepest(&flock) < 10.01);
        run(&mut flock, 10.0, DT, |flock| assert!(steepest(flock) < 10.01));
    }
}

#[test]
fn a_target_draws_the_flock_wherever_it_is_moved() {
    for preset in presets() {
        let mut flock = cube(&preset, 100, 12.0);
        let target = flock.add_beacon(&Beacon::target(ORIGIN)).unwrap();
        for at in [[60.0, 0.0, 0.0], [20.0, 40.0, -30.0]] {
            flock.set_beacon(target, &Beacon::target(at)).unwrap();
            run(&mut flock, 30.0, DT, |_| {});
            assert!(positions(&flock).iter().all(|it| it.distance(wide(at)) < 18.0));
        }
    }
}

#[test]
fn a_predator_clears_its_way_and_moves_nobody_beyond_its_range() {
    for preset in presets() {
        let calm = cube(&preset.with_bounds(FlockBounds::wrapping(ORIGIN, [30.0; 3])), 1500, 30.0);
        let [mut calm, mut hunted] = [calm.clone(), calm];
        hunted
            .add_beacon(&Beacon::predator([-12.0, 0.0, 0.0]).with_velocity([4.0, 0.0, 0.0]))
            .unwrap();
        [&mut calm, &mut hunted].into_iter().for_each(|it| it.step(DT).unwrap());
        for (calm, hunted) in calm.boids().zip(hunted.boids()) {
            let distance = [-12.0, 18.0]
                .map(|x| wide(calm.position()).distance(DVec3::X * x))
                .into_iter()
                .fold(f64::MAX, f64::min);
            assert!(
                (7.8..8.2).contains(&distance)
                    || (calm.velocity() == hunted.velocity()) == (distance > 8.0)
            );
        }
        run(&mut hunted, 3.0, DT, |_| {});
        let predator = wide(hunted.beacons().next().unwrap().1.position());
        assert!(
            predator.length() < 0.1
                && positions(&hunted).iter().all(|it| it.distance(predator) > 3.0)
        );
    }
}
