//! Bad input is an error that names the cause and changes nothing. Extreme input gives sound numbers.

use droveway::{
    Beacon, Collider, Error, ErrorKind, Flock, FlockBounds, FlockPlane, FlockSettings, Volume,
};

use crate::sky::*;

const NAN: f32 = f32::NAN;

#[track_caller]
fn refused<T: std::fmt::Debug>(
    flock: &mut Flock,
    cause: &str,
    call: impl FnOnce(&mut Flock) -> Result<T, Error>,
) -> ErrorKind {
    let before = flock.state_hash();
    let error = call(flock).unwrap_err();
    assert!(error.to_string().contains(cause), "{error}");
    assert_eq!(flock.state_hash(), before);
    error.kind()
}

type Setter = fn(FlockSettings, f32) -> FlockSettings;

const SETTERS: [(&str, Setter); 21] = [
    ("scale", FlockSettings::with_scale),
    ("radius", FlockSettings::with_radius),
    ("view angle", FlockSettings::with_view_angle),
    ("separation", FlockSettings::with_separation),
    ("separation radius", FlockSettings::with_separation_radius),
    ("alignment", FlockSettings::with_alignment),
    ("cohesion", FlockSettings::with_cohesion),
    ("wander", FlockSettings::with_wander),
    ("speed", FlockSettings::with_speed),
    ("cruise", FlockSettings::with_cruise),
    ("least speed", FlockSettings::with_min_speed),
    ("greatest", FlockSettings::with_max_speed),
    ("force limit", FlockSettings::with_force_limit),
    ("turn speed", FlockSettings::with_turn_speed),
    ("pitch limit", FlockSettings::with_pitch_limit),
    ("banking", FlockSettings::with_banking),
    ("wall's weight", FlockSettings::with_wall),
    ("wall's margin", FlockSettings::with_wall_margin),
    ("avoidance", FlockSettings::with_avoidance),
    ("look-ahead", FlockSettings::with_look_ahead),
    ("clearance", FlockSettings::with_clearance),
];

#[test]
fn bad_settings_are_refused() {
    let (mut flock, birds) = (cube(&FlockSettings::birds(), 20, 9.0), FlockSettings::birds);
    let bounded = |bounds| birds().with_bounds(bounds);
    let mut cases = vec![
        ("the radius is 0", birds().with_radius(0.0)),
        ("to the greatest, 5", birds().with_speed(6.0)),
        ("radius of the bounds is 0", bounded(FlockBounds::sphere(ORIGIN, 0.0))),
        ("side of the bounds is 0", bounded(FlockBounds::cuboid(ORIGIN, [4.0, 0.0, 4.0]))),
        ("side of the bounds is -4", bounded(FlockBounds::wrapping(ORIGIN, [4.0, 4.0, -4.0]))),
        ("centre of the bounds", bounded(FlockBounds::sphere([NAN; 3], 4.0))),
        ("so far from the origin", bounded(FlockBounds::sphere([1e8; 3], 4.0))),
        ("plane's offset", birds().with_plane_offset(NAN)),
        (
            "inside the bounds",
            bounded(FlockBounds::sphere(ORIGIN, 4.0))
                .with_plane(FlockPlane::Xz)
                .with_plane_offset(5.0),
        ),
    ];
    for (name, set) in SETTERS {
        cases.extend([NAN, -1.0, f32::INFINITY].map(|value| (name, set(birds(), value))));
    }
    for (cause, settings) in cases {
        assert!(Flock::new(&settings).is_err());
        assert_eq!(
            refused(&mut flock, cause, |it| it.set_settings(&settings)),
            ErrorKind::InvalidValue
        );
    }
}

#[test]
fn bad_calls_are_refused() {
    let flock = &mut cube(&FlockSettings::birds(), 20, 9.0);
    let (ball, id) = (Volume::sphere(ORIGIN, 1.0), flock.boids().next().unwrap().id());
    for count in [Flock::MAX_BOIDS - 19, usize::MAX] {
        assert_eq!(refused(flock, "16,000,000", |it| it.spawn(count, &ball)), ErrorKind::TooLarge);
    }
    refused(flock, "radius is -1", |it| it.spawn(1, &Volume::sphere(ORIGIN, -1.0)));
    refused(flock, "side of the box is 0", |it| {
        it.spawn(1, &Volume::cuboid(ORIGIN, [1.0, 0.0, 1.0], 0.0))
    });
    refused(flock, "reach", |it| it.spawn(1, &Volume::sphere(ORIGIN, 1e10)));
    refused(flock, "position", |it| it.add([NAN; 3], ORIGIN));
    refused(flock, "velocity", |it| it.teleport(id, ORIGIN, [0.0, f32::INFINITY, 0.0]));
    refused(flock, "buffer", |it| it.copy_positions(&mut [ORIGIN; 19]));
    [NAN, -1.0, f32::INFINITY]
        .into_iter()
        .for_each(|dt| _ = refused(flock, "time step", |it| it.step(dt)));

    let rock = flock.add_obstacle(&Collider::sphere(ORIGIN, 1.0)).unwrap();
    for (cause, obstacle) in [
        ("radius is 0", Collider::sphere(ORIGIN, 0.0)),
        ("position", Collider::capsule(ORIGIN, [NAN; 3], 1.0)),
        ("side of the box", Collider::cuboid(ORIGIN, [1.0, -1.0, 1.0])),
        ("normal", Collider::plane(ORIGIN, ORIGIN)),
        ("rotation", Collider::sphere(ORIGIN, 1.0).rotated([0.0; 4])),
        ("velocity", Collider::sphere(ORIGIN, 1.0).with_velocity([NAN; 3])),
        ("2 × 3", Collider::height_field([2, 3], 1.0, vec![0.0; 5])),
        ("at least 2 × 2", Collider::height_field([0, 0], 1.0, Vec::new())),
        ("index 3", Collider::height_field([2, 2], 1.0, vec![0.0, 0.0, 0.0, NAN])),
    ] {
        refused(flock, cause, |it| it.add_obstacle(&obstacle));
        refused(flock, cause, |it| it.set_obstacle(rock, &obstacle));
    }
    let (target, lure) =
        (Beacon::target(ORIGIN), flock.add_beacon(&Beacon::target(ORIGIN)).unwrap());
    for (cause, beacon) in [
        ("position", target.clone().at([NAN; 3])),
        ("strength", target.clone().with_strength(-1.0)),
        ("range", target.clone().with_range(NAN)),
    ] {
        refused(flock, cause, |it| it.add_beacon(&beacon));
        refused(flock, cause, |it| it.set_beacon(lure, &beacon));
    }

    flock.remove(id).and(flock.remove_obstacle(rock)).and(flock.remove_beacon(lure)).unwrap();
    flock.add(ORIGIN, ORIGIN).unwrap();
    refused(flock, "was removed", |it| it.remove(id));
    refused(flock, "was removed", |it| it.perception(id));
    refused(flock, "was removed", |it| it.remove_obstacle(rock));
    refused(flock, "was removed", |it| it.set_beacon(lure, &target));
    let before = flock.state_hash();
    flock.step(0.0).unwrap();
    assert_eq!(flock.state_hash(), before);
}

#[test]
fn whatever_is_accepted_gives_sound_numbers() {
    let mut random = fastrand::Rng::with_seed(9);
    for case in 0..1500 {
        let mut any = || [0.0, 1e-3, 0.3, 1.0, 40.0, 1e3, 1e5, 1e6, 1e9][random.usize(..9)];
        let mut settings =
            presets()[case % 2].clone().with_plane([None, None, Some(FlockPlane::Xy)][case % 3]);
        let bounds = [
            FlockBounds::sphere([any(); 3], any()),
            FlockBounds::wrapping(ORIGIN, [any(), any(), any()]),
            FlockBounds::cuboid([-any(); 3], [any(); 3]),
        ];
        let mut changes: Vec<(Setter, f32)> =
            SETTERS.iter().rev().map(|it| (it.1, any())).collect();
        changes.retain(|_| any() > 1.0);
        for (set, value) in changes {
            settings = Some(set(settings.clone(), value))
                .filter(|it| Flock::new(it).is_ok())
                .unwrap_or(settings);
        }
        let mut flock = Flock::new(&settings).unwrap();
        for _ in 0..3 {
            _ = flock.spawn(9, &Volume::sphere([any(), -any(), 0.0], any()));
            _ = flock.add([any(); 3], [any(), 0.0, -any()]);
            _ = flock.set_settings(&settings.clone().with_bounds(bounds.get(case % 5).cloned()));
            _ = flock.add_beacon(
                &Beacon::predator([any(); 3])
                    .with_strength(any())
                    .with_range(any())
                    .with_velocity([any(); 3]),
            );
            let obstacles = [
                Collider::capsule([any(); 3], ORIGIN, any()),
                Collider::cuboid([any(); 3], [any(), any(), any()]),
                Collider::plane([any(); 3], [any(), any(), 1.0]),
                Collider::height_field([2, 2], any(), vec![any(), -any(), 0.0, any()]),
            ];
            _ = flock.add_obstacle(&obstacles[case % 4].clone().with_velocity([0.0, any(), 0.0]));
            let dt = [1e-30, DT, DT, 3.0, 1e30][(any() as usize + case) % 5];
            run(&mut flock, 2.0 * dt, dt, |_| {});
        }
    }
}
