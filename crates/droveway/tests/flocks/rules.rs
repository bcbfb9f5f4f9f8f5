//! A step, against the rules worked out over all pairs.

use droveway::{Flock, FlockBounds, FlockPlane, FlockSettings, Volume};

use crate::oracle::{Oracle, Walls};
use crate::sky::*;

/// Each boid's wandering force in the next step, found by flying a copy under no other.
fn wander(flock: &Flock) -> Vec<DVec3> {
    let alone = FlockSettings::birds()
        .with_separation(0.0)
        .with_alignment(0.0)
        .with_cohesion(0.0)
        .with_cruise(0.0);
    let alone = alone
        .with_min_speed(0.001)
        .with_max_speed(1e3)
        .with_seed(flock.settings().seed)
        .with_wander(flock.settings().wander);
    let mut copy = flock.clone();
    copy.set_settings(&alone.with_plane(flock.settings().plane)).unwrap();
    copy.step(1.0).unwrap();
    velocities(&copy).iter().zip(velocities(flock)).map(|(after, before)| after - before).collect()
}

/// Makes one step, and compares each boid. Returns the mean number of neighbours.
#[track_caller]
fn check_step(flock: &mut Flock, walls: Walls, dt: f32) -> f64 {
    let (before, wander) = (flock.clone(), wander(flock));
    let oracle = Oracle {
        settings: before.settings(),
        walls,
        positions: positions(&before),
        velocities: velocities(&before),
    };
    let ids: Vec<_> = before.boids().map(|it| it.id()).collect();
    flock.step(dt).unwrap();
    let (mut compared, mut total) = (0, 0);
    for (me, boid) in flock.boids().enumerate() {
        let Some(neighbours) = oracle.neighbours(me) else { continue };
        let perception = before.perception(boid.id()).unwrap();
        assert_eq!(perception.neighbours, neighbours.iter().map(|&it| ids[it]).collect::<Vec<_>>());
        for (found, expected) in [perception.separation, perception.alignment, perception.cohesion]
            .into_iter()
            .zip(oracle.forces(me, &neighbours))
        {
            assert!(
                wide(found).distance(expected) <= 2e-3 * expected.length().max(1.0),
                "{found:?} is not {expected}"
            );
        }
        let velocity = oracle.velocity(me, &neighbours, wander[me], dt.into());
        let to = oracle.positions[me] + velocity * f64::from(dt);
        let leaves = match walls {
            Walls::None => false,
            Walls::Sphere(radius) => to.length() > 0.9999 * radius,
            Walls::Wrapping(side) => to.abs().max_element() > side / 2.0,
        };
        if !leaves {
            assert!(
                wide(boid.heading()).distance(velocity.normalize()) < 1e-4,
                "{boid:?} should have {velocity}"
            );
            assert!(
                wide(boid.velocity()).distance(velocity) < 1e-3
                    && wide(boid.position()).distance(to) < 1e-4 + 1e-6 * to.length()
            );
            (compared, total) = (compared + 1, total + neighbours.len());
        }
    }
    assert!(compared * 10 >= flock.len() * 8, "only {compared} were compared");
    total as f64 / compared as f64
}

#[test]
fn a_step_agrees_with_all_pairs_when_fresh_and_when_settled() {
    for preset in presets() {
        let mut flock = Flock::new(&preset.with_bounds(FlockBounds::sphere(ORIGIN, 12.0))).unwrap();
        flock.spawn(1500, &Volume::sphere(ORIGIN, 12.0)).unwrap();
        for dt in [DT, 1.0 / 144.0, 1.0 / 30.0] {
            assert!(check_step(&mut flock, Walls::Sphere(12.0), dt) > 15.0);
            run(&mut flock, 2.3, DT, |_| {});
        }
    }
}

#[test]
fn it_agrees_for_flocks_of_any_number_shape_and_place() {
    let mut random = fastrand::Rng::with_seed(5);
    for case in 0..120 {
        let plane =
            [None, None, None, Some(FlockPlane::Xy), Some(FlockPlane::Xz), Some(FlockPlane::Yz)]
                [case / 2 % 6];
        let settings = presets()[case % 2].clone().with_seed(case as u64).with_plane(plane);
        let settings = settings
            .with_view_angle([40.0, 180.0, 270.0, 360.0][random.usize(..4)])
            .with_radius(0.5 + 5.0 * random.f32());
        let mut flock = Flock::new(&settings).unwrap();
        // Several clumps, so far apart that they share cells.
        for _ in 0..random.usize(1..5) {
            let centre =
                [(); 3].map(|()| [0.0, 30.0, 900.0][random.usize(..3)] * (random.f32() - 0.5));
            let size = [(); 3].map(|()| [2.0, 10.0, 60.0][random.usize(..3)]);
            flock
                .spawn([1, 15, 17, 200][random.usize(..4)], &Volume::cuboid(centre, size, 0.0))
                .unwrap();
        }
        check_step(&mut flock, Walls::None, DT);
    }
}

#[test]
fn it_agrees_across_a_wrapping_border_even_of_a_world_narrower_than_a_view() {
    for (side, count) in [(4.0, 40), (7.0, 200), (10.0, 300), (23.0, 1500), (60.0, 300)] {
        for preset in presets() {
            for plane in [None, Some(FlockPlane::Xy)] {
                let bounds = FlockBounds::wrapping(ORIGIN, [side; 3]);
                let mut flock =
                    cube(&preset.clone().with_bounds(bounds).with_plane(plane), count, side);
                check_step(&mut flock, Walls::Wrapping(side.into()), DT);
            }
        }
    }
}

#[test]
fn every_setting_and_the_rule_itself_take_effect_in_the_next_step() {
    let mut flock = cube(&FlockSettings::birds(), 600, 14.0);
    type Change = fn(FlockSettings) -> FlockSettings;
    let changes: [Change; 8] = [
        |it| it.with_radius(6.5),
        |it| it.with_radius(1.2),
        |it| {
            it.with_separation(2.0)
                .with_alignment(5.0)
                .with_cohesion(3.0)
                .with_separation_radius(1.0)
                .with_radius(3.0)
        },
        |it| it.with_speed(9.0).with_min_speed(7.0).with_max_speed(12.0).with_cruise(3.0),
        |it| it.with_force_limit(200.0).with_wander(4.0),
        |_| FlockSettings::classic(),
        |it| it.with_force_limit(30.0).with_turn_speed(25.0).with_alignment(4.0).with_speed(2.0),
        |it| it.with_turn_speed(900.0),
    ];
    for change in changes {
        flock.set_settings(&change(flock.settings().clone())).unwrap();
        check_step(&mut flock, Walls::None, DT);
    }
}

#[test]
fn a_neighbour_exactly_at_the_radius_or_across_a_border_counts_once() {
    let wrapping = |side| Some(FlockBounds::wrapping(ORIGIN, [side; 3]));
    for (bounds, [from, to]) in [
        (None, [0.0, 3.0]),
        (None, [1021.0, 1024.0]),
        (wrapping(32.0), [14.5, -14.5]),
        (wrapping(8.0), [2.0, -3.0]),
    ] {
        for axis in 0..3 {
            let settings = FlockSettings::birds().with_wander(0.0).with_bounds(bounds.clone());
            let on_axis = |it: f32, axis: usize| {
                std::array::from_fn::<_, 3, _>(|i| if i == axis { it } else { 0.0 })
            };
            let mut flock = Flock::new(&settings).unwrap();
            let [me, other] = [from, to]
                .map(|it| flock.add(on_axis(it, axis), on_axis(4.0, (axis + 1) % 3)).unwrap());
            assert_eq!(flock.perception(me).unwrap().neighbours, [other]);
            // At a separation radius of 6, one neighbour at 3 pushes by 2, and two would by 4. It draws by 3.
            flock.set_settings(&settings.with_separation_radius(6.0)).unwrap();
            flock.step(0.1).unwrap();
            assert!(
                (flock.boid(me).unwrap().velocity()[axis] - 0.1).abs() < 1e-5,
                "{:?}",
                flock.boid(me)
            );
        }
    }
}

#[test]
fn an_exactly_opposite_target_gives_a_turn() {
    for (plane, way) in [
        (None, DVec3::X),
        (None, DVec3::Y),
        (None, -DVec3::Z),
        (Some(FlockPlane::Xy), DVec3::Y),
        (Some(FlockPlane::Xz), DVec3::X),
    ] {
        let settings = FlockSettings::classic()
            .with_force_limit(100.0)
            .with_separation(0.0)
            .with_cohesion(0.0);
        let mut flock = Flock::new(&settings.with_plane(plane)).unwrap();
        [way, -way].into_iter().for_each(|it| _ = flock.add(ORIGIN, it.as_vec3()).unwrap());
        run(&mut flock, DT, DT, |_| {});
        let heading = velocities(&flock)[0];
        assert!((heading.angle_between(way).to_degrees() - 18.0).abs() < 0.01, "{heading}");
        assert!(plane.is_none_or(|it| heading[if it == FlockPlane::Xy { 2 } else { 1 }] == 0.0));
    }
}

#[test]
fn wandering_moves_in_straight_lines_between_even_draws_once_a_second() {
    let mut flock = cube(&FlockSettings::birds(), 3000, 1000.0);
    let samples = [(); 5].map(|()| {
        let forces = wander(&flock);
        flock.step(0.5).unwrap();
        forces
    });
    for first in [0, 2] {
        let [start, middle, end] = [0, 1, 2].map(|it| &samples[first + it]);
        assert!((0..3000).all(|it| middle[it].distance(start[it].midpoint(end[it])) < 1e-4));
        assert!(start.iter().all(|it| it.abs().max_element() <= 1.0001));
        let mean = |term: &dyn Fn(usize) -> DVec3| (0..2999).map(term).sum::<DVec3>() / 2999.0;
        assert!(
            mean(&|it| start[it]).length() < 0.05
                && mean(&|it| start[it] * start[it]).distance(DVec3::ONE / 3.0) < 0.03
        );
        assert!(
            mean(&|it| start[it] * end[it]).length() < 0.03
                && mean(&|it| start[it] * start[it + 1]).length() < 0.03
        );
    }
}

#[test]
fn the_scale_gives_the_same_flight_at_another_size() {
    for preset in presets() {
        let [small, large] = [1.0 / 16.0, 8.0].map(|scale| {
            let settings = preset
                .clone()
                .with_scale(scale)
                .with_bounds(FlockBounds::cuboid(ORIGIN, [16.0 * scale; 3]));
            let mut flock = cube(&settings, 200, 16.0 * scale);
            run(&mut flock, 1.0, DT, |_| {});
            positions(&flock).into_iter().map(|it| it / f64::from(scale)).collect::<Vec<_>>()
        });
        assert!(small.iter().zip(large).all(|(a, b)| a.distance(b) < 1e-3));
    }
}
