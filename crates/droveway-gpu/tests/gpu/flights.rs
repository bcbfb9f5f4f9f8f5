//! Long flights, and the way to the GPU and back.

use droveway::{Beacon, Collider, Flock, FlockSettings};
use droveway_gpu::{ErrorKind, Gpu, GpuFlock};

use crate::quality;
use crate::sky::*;

#[test]
fn its_types_can_be_shared_between_threads() {
    fn shared<T: Send + Sync>() {}
    shared::<(Gpu, GpuFlock, droveway_gpu::Error)>();
}

fn fly(flock: &mut Flock, seconds: f32, dt: f32) {
    let mut moved = GpuFlock::new(&GPU, flock).unwrap();
    (0..(seconds / dt).round() as u32).for_each(|_| moved.step(dt).unwrap());
    *flock = moved.to_flock().unwrap();
}

#[test]
#[ignore = "needs an adapter"]
fn birds_make_a_good_flock() {
    for (rate, seed) in [(30, 1), (60, 2), (144, 3)] {
        quality::check(rate, seed, fly);
    }
}

#[test]
#[ignore = "needs an adapter"]
fn a_flock_comes_back_bit_for_bit_and_its_ids_stay_good() {
    let mut flock = penned(&FlockSettings::birds().with_seed(5), 70_000, 70.0);
    let ids: Vec<_> = flock.boids().map(|it| it.id()).collect();
    ids.iter().step_by(3).for_each(|&id| flock.remove(id).unwrap());
    let newcomer = flock.add([1.0; 3], [3.0, 0.0, 0.0]).unwrap();
    let rock = flock.add_obstacle(&Collider::sphere([9.0; 3], 2.0)).unwrap();
    let hawk = flock.add_beacon(&Beacon::predator(ORIGIN)).unwrap();
    flock.step(0.7).unwrap();

    let mut moved = GpuFlock::new(&GPU, &flock).unwrap();
    moved.step(0.0).unwrap();
    assert!(moved.to_flock().unwrap().to_bytes() == flock.to_bytes());
    assert!(moved.obstacle(rock).is_ok() && moved.beacon(hawk).is_ok());
    assert!(follow(&mut moved, 2, DT) <= 20);
    let back = moved.to_flock().unwrap();
    assert!(back.boid(newcomer).is_ok() && back.boid(ids[0]).is_err() && back.len() == moved.len());
}

#[test]
#[ignore = "needs an adapter"]
fn a_refused_call_changes_nothing() {
    let mut flock = GpuFlock::new(&GPU, &penned(&FlockSettings::birds(), 50, 9.0)).unwrap();
    let gone = flock.add_beacon(&Beacon::target(ORIGIN)).unwrap();
    flock.remove_beacon(gone).unwrap();
    let before = flock.to_flock().unwrap().state_hash();
    for (error, kind, cause) in [
        (flock.step(f32::NAN).err(), ErrorKind::InvalidValue, "the time step is NaN"),
        (flock.step(-1.0).err(), ErrorKind::InvalidValue, "the time step is -1"),
        (
            flock.set_settings(&FlockSettings::birds().with_radius(0.0)).err(),
            ErrorKind::InvalidValue,
            "the radius is 0",
        ),
        (
            flock.add_obstacle(&Collider::sphere(ORIGIN, -1.0)).err(),
            ErrorKind::InvalidValue,
            "radius is -1",
        ),
        (flock.remove_beacon(gone).err(), ErrorKind::StaleId, "was removed"),
    ] {
        let error = error.unwrap();
        assert!(error.kind() == kind && error.to_string().contains(cause), "{error:?}");
    }
    assert_eq!(flock.to_flock().unwrap().state_hash(), before);
}

#[test]
#[ignore = "needs an adapter"]
fn birds_on_one_point_part() {
    let mut flock = Flock::new(&FlockSettings::birds()).unwrap();
    (0..1000).for_each(|_| _ = flock.add(ORIGIN, [4.0, 0.0, 0.0]).unwrap());
    check(&flock, 1);
    fly(&mut flock, 3.0, 1.0 / 30.0);
    let at = positions(&flock);
    assert!(at[1..].iter().filter(|it| it.distance(at[0]) < 0.1).count() < 5);
}

/// `to_flock` refuses a boid whose numbers are not sound.
#[test]
#[ignore = "needs an adapter"]
fn no_setting_or_step_within_range_spoils_a_boid() {
    let mut dice = fastrand::Rng::with_seed(1);
    for round in 0..150 {
        let mut pick = |values: [f32; 3]| values[dice.usize(..3)];
        let (weights, sizes) = ([0.0, 1.0, 1e6], [1e-3, 3.0, 1e5]);
        let speed = pick(sizes);
        let settings = presets()[round % 2]
            .clone()
            .with_scale(pick([1e-3, 1.0, 1e3]))
            .with_radius(pick(sizes))
            .with_separation_radius(pick(sizes))
            .with_speed(speed)
            .with_min_speed(speed.min(pick(sizes)))
            .with_max_speed(speed.max(pick(sizes)))
            .with_view_angle(pick([0.0, 180.0, 360.0]))
            .with_pitch_limit(pick([0.0, 45.0, 90.0]))
            .with_separation(pick(weights))
            .with_alignment(pick(weights))
            .with_cohesion(pick(weights))
            .with_wander(pick(weights))
            .with_cruise(pick(weights))
            .with_force_limit(pick(weights))
            .with_turn_speed(pick(weights))
            .with_banking(pick(weights))
            .with_wall(pick(weights))
            .with_avoidance(pick(weights))
            .with_look_ahead(pick(weights))
            .with_clearance(pick(weights));
        let side = pick([1e-3, 10.0, 1e9]);
        let mut flock =
            if round % 3 == 0 { cube(&settings, 40, side) } else { penned(&settings, 40, side) };
        if round % 5 < 2 {
            flock.add_obstacle(&Collider::sphere(ORIGIN, side * pick([0.1, 0.4, 1.0]))).unwrap();
            flock.add_beacon(&Beacon::target(ORIGIN).with_strength(pick(weights))).unwrap();
        }
        let mut flock = GpuFlock::new(&GPU, &flock).unwrap();
        (0..4).for_each(|_| flock.step(pick([1e-12, DT, 1e9])).unwrap());
        let back = flock.to_flock().unwrap_or_else(|error| panic!("{error}: {side}, {flock:?}"));
        assert!(Flock::from_bytes(&back.to_bytes()).is_ok());
    }
}
