//! Boids that touch obstacles neither cross them nor stick to them.

use droveway::{Beacon, Collider, Flock, FlockBounds, FlockPlane, FlockSettings, Volume};

use crate::sky::*;

fn wall(x: f32) -> Collider {
    Collider::cuboid([x, 0.0, 0.0], [0.05, 90.0, 90.0])
}

#[test]
fn none_crosses_a_thin_wall_however_fast_and_blind() {
    for (preset, speed) in
        presets().into_iter().flat_map(|it| [5.0, 300.0].map(|speed| (it.clone(), speed)))
    {
        let mut flock =
            penned(&preset.with_avoidance(0.0).with_speed(speed).with_max_speed(speed), 300);
        flock.add_obstacle(&Collider::cuboid(ORIGIN, [0.05, 40.0, 40.0])).unwrap();
        flock.add_beacon(&Beacon::target(ORIGIN)).unwrap();
        let sides =
            |flock: &Flock| positions(flock).iter().map(|it| it.x > 0.0).collect::<Vec<_>>();
        let before = sides(&flock);
        run(&mut flock, 10.0, 1.0 / 30.0, |flock| assert!(sides(flock) == before));
    }
}

#[test]
fn those_that_spawn_in_rocks_at_the_bounds_come_out_within_them() {
    let bounds = [
        FlockBounds::sphere(ORIGIN, 15.0),
        FlockBounds::cuboid(ORIGIN, [30.0; 3]),
        FlockBounds::wrapping(ORIGIN, [30.0; 3]),
    ];
    for (bounds, preset) in bounds.iter().flat_map(|bounds| presets().map(|it| (bounds, it))) {
        for rocks in [
            &[[11.0, 0.0, 0.0]][..],
            &[[15.0, 0.0, 0.0]],
            &[[13.0, 13.0, 0.0], [11.0, 6.0, 0.0], [8.0, 10.0, 3.0]],
        ] {
            let mut flock = Flock::new(&preset.clone().with_bounds(bounds.clone())).unwrap();
            rocks
                .iter()
                .for_each(|&at| _ = flock.add_obstacle(&Collider::sphere(at, 6.0)).unwrap());
            flock.spawn(300, &Volume::sphere(rocks[0], 6.0)).unwrap();
            flock.add(rocks[0], ORIGIN).unwrap();
            let reach = |it: &DVec3| {
                if *bounds == FlockBounds::sphere(ORIGIN, 15.0) {
                    it.length()
                } else {
                    it.abs().max_element()
                }
            };
            run(&mut flock, 1.0, DT, |flock| {
                assert!(positions(flock).iter().all(|it| reach(it) <= 15.0
                    && rocks.iter().all(|&rock| it.distance(wide(rock)) > 6.0)));
            });
        }
    }
}

#[test]
fn none_is_pushed_through_a_wall_by_an_obstacle_that_moves() {
    let movers = [Collider::sphere(ORIGIN, 4.0), Collider::cuboid(ORIGIN, [4.0, 20.0, 20.0])];
    for (mover, speed) in movers.iter().flat_map(|it| [2.0, 8.0].map(|speed| (it, speed))) {
        let mut flock = penned(&FlockSettings::birds(), 0);
        flock.spawn(300, &Volume::cuboid([-7.0, 0.0, 0.0], [13.0, 28.0, 28.0], 0.0)).unwrap();
        flock.add_obstacle(&wall(0.0)).unwrap();
        flock
            .add_obstacle(&mover.clone().at([-14.0, 0.0, 0.0]).with_velocity([speed, 0.0, 0.0]))
            .unwrap();
        run(&mut flock, 20.0 / speed, 1.0 / 30.0, |flock| {
            assert!(positions(flock).iter().all(|it| it.x < 0.0))
        });
    }
}

#[test]
fn one_that_comes_out_of_an_obstacle_crosses_no_other() {
    let mut flock = cube(&FlockSettings::birds().with_plane(FlockPlane::Xy), 300, 9.0);
    flock.add_obstacle(&Collider::cuboid(ORIGIN, [10.0, 10.0, 1.0])).unwrap();
    flock.add_obstacle(&wall(5.5)).unwrap();
    flock.step(DT).unwrap();
    assert!(positions(&flock).iter().all(|it| it.abs().max_element() > 5.0 && it.x < 5.5));
}

#[test]
fn a_wall_just_beyond_a_wrapping_border_or_on_it_stops_them() {
    let world = FlockSettings::birds().with_bounds(FlockBounds::wrapping(ORIGIN, [30.0; 3]));
    for x in [-14.95, -15.0] {
        let mut flock = cube(&world, 200, 24.0);
        flock.add_obstacle(&wall(x)).unwrap();
        let (mut before, mut wrapped) = (positions(&flock), 0);
        run(&mut flock, 20.0, 1.0 / 30.0, |flock| {
            for (from, to) in std::mem::replace(&mut before, positions(flock)).iter().zip(&before) {
                assert!(from.x < 14.0 || to.x > 0.0 || to.x < f64::from(x));
                wrapped += usize::from((from.y - to.y).abs() > 29.0);
            }
        });
        assert!(wrapped > 20);
    }
}

#[test]
fn a_wall_that_the_game_moves_sweeps_them_along() {
    let mut flock = cube(
        &FlockSettings::birds().with_bounds(FlockBounds::cuboid(ORIGIN, [60.0, 20.0, 20.0])),
        200,
        12.0,
    );
    let id = flock.add_obstacle(&wall(-20.0)).unwrap();
    for x in (1..=300_u16).map(|it| 0.1 * f32::from(it) - 20.0) {
        flock.move_obstacle(id, [x, 0.0, 0.0], DT).unwrap();
        flock.step(DT).unwrap();
        assert!((flock.obstacle(id).unwrap().position()[0] - x).abs() < 1e-5);
        assert!(positions(&flock).iter().all(|it| it.x > f64::from(x)));
    }
    let hash = flock.state_hash();
    for (x, seconds) in [(f32::NAN, DT), (0.0, 0.0), (0.0, 1e-30)] {
        assert!(flock.move_obstacle(id, [x, 0.0, 0.0], seconds).is_err());
    }
    assert_eq!(flock.state_hash(), hash);
}

#[test]
fn one_that_is_pressed_against_a_surface_flies_on_along_it() {
    for preset in presets() {
        let mut flock = Flock::new(&preset.with_wander(0.0).with_avoidance(0.0)).unwrap();
        flock.add([0.0, 0.002, 0.0], [4.0, 0.0, 0.0]).unwrap();
        flock.add_obstacle(&Collider::plane(ORIGIN, [0.0, 1.0, 0.0])).unwrap();
        flock.add_beacon(&Beacon::target([0.0, -1e4, 0.0])).unwrap();
        run(&mut flock, 10.0, DT, |flock| assert!(positions(flock)[0].y > 0.0));
        assert!(positions(&flock)[0].x > 9.8 * f64::from(flock.settings().speed));
    }
}

#[test]
fn none_stands_still_in_a_notch() {
    for preset in presets() {
        let mut flock = penned(&preset.with_plane(FlockPlane::Xy), 300);
        for x in [-4.0, 4.0] {
            flock.add_obstacle(&Collider::sphere([x, -6.0, 0.0], 4.2)).unwrap();
        }
        for _ in 0..100 {
            let (mut before, mut flown) = (positions(&flock), vec![0.0; 300]);
            run(&mut flock, 0.5, DT, |flock| {
                let last = std::mem::replace(&mut before, positions(flock));
                (0..300).for_each(|it| flown[it] += last[it].distance(before[it]));
            });
            assert!(flown.iter().all(|&it| it > 0.1));
        }
    }
}

#[test]
fn to_a_flat_flock_its_floor_is_nothing_and_what_stands_on_that_is_in_the_way() {
    let herd = penned(&FlockSettings::birds().with_plane(FlockPlane::Xz), 100);
    let after = |obstacle: Option<Collider>| {
        let mut flock = herd.clone();
        obstacle.iter().for_each(|it| _ = flock.add_obstacle(it).unwrap());
        run(&mut flock, 3.0, DT, |_| {});
        positions(&flock)
    };
    // Its one hill is outside the bounds.
    let valley = (0..100).map(|it| if it == 99 { 5.1 } else { 0.1 }).collect();
    for floor in [
        Collider::plane(ORIGIN, [0.0, 1.0, 0.0]),
        Collider::cuboid([0.0, -0.5, 0.0], [20.0, 1.0, 20.0]),
        Collider::height_field([10, 10], 9.0, valley).at([-40.0, -0.1, -40.0]),
    ] {
        assert!(after(Some(floor.clone())) == after(None), "{floor:?}");
    }
    let barn = Collider::cuboid([0.0, 1.0, 0.0], [16.0, 2.0, 16.0]);
    assert!(after(Some(barn)).iter().all(|it| it.abs().max_element() > 8.0));
}
