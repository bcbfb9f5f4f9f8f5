//! Spawning, ids, piles and strays, and rotations.

use droveway::{Beacon, ErrorKind, Flock, FlockSettings, Volume};

use crate::sky::*;

#[test]
fn they_spawn_evenly_with_even_headings() {
    type Share = fn(DVec3) -> f64;
    // Each function gives the share of the volume that is nearer to its middle than a point.
    let volumes: [(Volume, Share); 3] = [
        (Volume::sphere([9.0, 0.0, 0.0], 5.0), |it| (it.length() / 5.0).powi(3)),
        (Volume::cuboid([9.0, 0.0, 0.0], [2.0, 4.0, 6.0], 90.0), |it| {
            (it / DVec3::new(3.0, 2.0, 1.0)).abs().max_element().powi(3)
        }),
        (Volume::cylinder([9.0, 0.0, 0.0], 2.0, 8.0), |it| {
            (it.x.hypot(it.z) / 2.0).max(it.y.abs() / 4.0).powi(3)
        }),
    ];
    for (volume, share) in volumes {
        let mut flock = Flock::new(&FlockSettings::birds()).unwrap();
        let ids = flock.spawn(20_000, &volume).unwrap();
        assert!(flock.boids().map(|it| it.id()).eq(ids));
        let offsets: Vec<DVec3> = positions(&flock).iter().map(|it| it - 9.0 * DVec3::X).collect();
        assert!(
            offsets.iter().all(|&it| share(it) <= 1.0001)
                && offsets.iter().sum::<DVec3>().length() < 0.05 * 20_000.0
        );
        for level in [0.2, 0.5, 0.8] {
            let assert_share = |count: usize| {
                assert!((count as f64 / 20_000.0 - level).abs() < 0.015, "{count} in {volume:?}")
            };
            assert_share(offsets.iter().filter(|&&it| share(it) < level).count());
            (0..3).for_each(|axis| {
                assert_share(
                    velocities(&flock).iter().filter(|it| it[axis] / 8.0 + 0.5 < level).count(),
                )
            });
        }
        assert!(velocities(&flock).iter().all(|it| (it.length() - 4.0).abs() < 1e-5));
    }
}

#[test]
fn ids_name_the_same_boids_while_others_come_and_go() {
    let (mut flock, mut random) =
        (cube(&FlockSettings::birds(), 300, 12.0), fastrand::Rng::with_seed(2));
    let (mut living, mut gone): (Vec<_>, Vec<_>) = (flock.boids().collect(), Vec::new());
    for _ in 0..400 {
        for _ in 0..random.usize(..4).min(living.len()) {
            gone.push(living.swap_remove(random.usize(..living.len())).id());
            flock.remove(gone[gone.len() - 1]).unwrap();
        }
        let id = flock.add([random.f32(), 1.0, 2.0], ORIGIN).unwrap();
        living.push(flock.boid(id).unwrap());
        assert!(living.iter().all(|it| flock.boid(it.id()).unwrap().position() == it.position()));
        flock.step(DT).unwrap();
        for before in &mut living {
            let now = flock.boid(before.id()).unwrap();
            assert!(
                (wide(before.position()) + wide(now.velocity()) * f64::from(DT))
                    .distance(wide(now.position()))
                    < 1e-5
            );
            *before = now;
        }
        assert_eq!([flock.len(), flock.boids().count()], [living.len(); 2]);
    }
    assert!(gone.iter().all(|&id| flock.boid(id).unwrap_err().kind() == ErrorKind::StaleId));
}

#[test]
fn bulk_reads_give_what_the_boids_do() {
    let mut flock = cube(&FlockSettings::birds(), 100, 9.0);
    for _ in 0..3 {
        run(&mut flock, 0.2, DT, |_| {});
        let (mut at, mut moving, mut turned) = ([[7.0; 3]; 101], [[7.0; 3]; 101], [[7.0; 4]; 101]);
        flock.copy_positions(&mut at).unwrap();
        flock.copy_velocities(&mut moving).unwrap();
        flock.copy_rotations(&mut turned).unwrap();
        for (index, boid) in flock.boids().enumerate() {
            assert_eq!(
                (at[index], moving[index], turned[index]),
                (boid.position(), boid.velocity(), boid.rotation())
            );
            let rotation = DQuat::from_array(boid.rotation().map(f64::from));
            assert!(
                (rotation * DVec3::Z).distance(wide(boid.heading())) < 1e-5
                    && (rotation * DVec3::Y).distance(wide(boid.up())) < 1e-5
            );
        }
        assert_eq!(at[flock.len()], [7.0; 3]);
        let id = flock.boids().nth(20).unwrap().id();
        flock.remove(id).unwrap();
    }
}

#[test]
fn a_teleport_keeps_the_id() {
    let mut flock = cube(&FlockSettings::birds(), 20, 9.0);
    let id = flock.boids().nth(7).unwrap().id();
    flock.teleport(id, [50.0, 1.0, 2.0], [0.0, 0.0, -40.0]).unwrap();
    let boid = flock.boids().nth(7).unwrap();
    assert_eq!(
        (boid.id(), boid.position(), boid.velocity()),
        (id, [50.0, 1.0, 2.0], [0.0, 0.0, -5.0])
    );
    let [first, second] = [(); 2].map(|()| {
        flock.step(DT).and_then(|()| flock.teleport(id, ORIGIN, ORIGIN)).unwrap();
        flock.boid(id).unwrap().heading()
    });
    assert_ne!(first, second, "a random heading is drawn anew");
}

#[test]
fn any_number_at_one_point_stay_sound_and_birds_part() {
    for (preset, birds) in presets().into_iter().zip([false, true]) {
        for count in [0, 1, 2, 10_000] {
            let mut flock = Flock::new(&preset).unwrap();
            (0..count).for_each(|_| _ = flock.add([1.0, 2.0, 3.0], [4.0, 0.0, 0.0]).unwrap());
            run(&mut flock, if birds { 4.0 } else { 0.2 }, 0.1, |_| {});
            let all = positions(&flock);
            let nearest = |me: usize| {
                (0..count)
                    .filter(|&it| it != me)
                    .map(|it| all[it].distance(all[me]))
                    .fold(f64::MAX, f64::min)
            };
            let apart = (0..count).step_by(50).filter(|&me| nearest(me) > 0.3).count();
            assert!(!birds || apart * 10 >= count.div_ceil(50) * 9, "{apart} of {count}");
        }
    }
}

#[test]
fn a_rotation_turns_smoothly_through_straight_up_and_then_rolls_level() {
    for preset in presets() {
        let mut flock = Flock::new(&preset.with_wander(0.0)).unwrap();
        let id = flock.add(ORIGIN, [0.0, 3.0, 2.0]).unwrap();
        flock.add_beacon(&Beacon::target([0.0, 0.0, -1e4])).unwrap();
        let rotation =
            |flock: &Flock| DQuat::from_array(flock.boid(id).unwrap().rotation().map(f64::from));
        let (mut before, mut steepest) = (rotation(&flock), 0.0_f32);
        run(&mut flock, 12.0, DT, |flock| {
            let turn =
                std::mem::replace(&mut before, rotation(flock)).angle_between(before).to_degrees();
            assert!(turn < 6.0, "{turn}");
            steepest = steepest.max(flock.boid(id).unwrap().heading()[1]);
        });
        let boid = flock.boid(id).unwrap();
        assert!(
            steepest > 0.9999
                && boid.heading()[2] < -0.9
                && boid.up()[1] > 0.9
                && boid.bank().abs() < 1.0,
            "{boid:?}"
        );
    }
}

#[test]
fn it_banks_into_a_turn_as_far_as_gravity_asks() {
    for (banking, side) in [(1.0, 1.0), (1.0, -1.0), (0.0, 1.0)] {
        let mut flock =
            Flock::new(&FlockSettings::birds().with_wander(0.0).with_banking(banking)).unwrap();
        // At speed 4, a pull of 4 gives a circle of radius 4.
        let id = flock.add([-4.0 * side, 0.0, 0.0], [0.0, 0.0, 4.0]).unwrap();
        flock.add_beacon(&Beacon::target(ORIGIN).with_strength(4.0)).unwrap();
        run(&mut flock, 2.0, DT, |_| {});
        let (boid, expected) =
            (flock.boid(id).unwrap(), side * (banking * 4.0 / 9.81).atan().to_degrees());
        assert!((boid.bank() - expected).abs() < 0.5, "{} is not {expected}", boid.bank());
        assert!(banking == 0.0 || wide(boid.up()).dot(wide(boid.position())) < 0.0);
    }
}
