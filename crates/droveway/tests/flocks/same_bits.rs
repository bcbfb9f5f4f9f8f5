//! Vector widths and threads change no bit.

use droveway::internal::Instructions;
use droveway::{Beacon, Collider, Flock, FlockBounds, FlockPlane, FlockSettings, Volume};

use crate::sky::*;

fn flocks() -> Vec<Flock> {
    let (sphere, wrapping) =
        (FlockBounds::sphere(ORIGIN, 16.0), FlockBounds::wrapping(ORIGIN, [40.0, 5.0, 25.0]));
    let mut flocks = Vec::new();
    for preset in presets() {
        flocks.push(cube(&preset, 17_003, 45.0));
        flocks.push(cube(&preset, 1200, 0.5));
        flocks.push(cube(
            &preset.clone().with_bounds(wrapping.clone()).with_view_angle(200.0),
            2000,
            40.0,
        ));
        flocks.push(cube(
            &preset.clone().with_plane(FlockPlane::Yz).with_pitch_limit(50.0),
            1500,
            50.0,
        ));
        let mut busy =
            cube(&preset.clone().with_bounds(sphere.clone()).with_pitch_limit(30.0), 2500, 24.0);
        let heights = (0..81_u8).map(|it| f32::from(it % 7)).collect();
        for obstacle in [
            Collider::sphere([3.0, 2.0, 0.0], 4.0).with_velocity([0.0, 0.0, 6.0]),
            Collider::cuboid([-6.0, 0.0, 0.0], [0.1, 9.0, 9.0]).rotated([0.1, 0.3, 0.2, 0.9]),
            Collider::height_field([9, 9], 4.0, heights).at([-16.0, -13.0, -16.0]),
        ] {
            busy.add_obstacle(&obstacle).unwrap();
        }
        busy.add_beacon(&Beacon::target([0.0, 9.0, 0.0])).unwrap();
        busy.add_beacon(&Beacon::predator([5.0, 0.0, 5.0]).with_velocity([-9.0, 0.0, 0.0]))
            .unwrap();
        flocks.push(busy);
        let mut scattered = cube(&preset, 300, 200.0);
        scattered.spawn(300, &Volume::sphere([1e6, 0.0, -3e5], 6.0)).unwrap();
        flocks.push(scattered);
    }
    flocks
}

fn hash_after_steps(flock: &Flock, instructions: Instructions) -> u64 {
    let mut flock = flock.clone();
    instructions.impose(&mut flock);
    (0..8).for_each(|_| flock.step(1.0 / 20.0).unwrap());
    flock.state_hash()
}

#[test]
fn every_vector_width_and_thread_count_gives_the_same_hash() {
    let sets = Instructions::available();
    println!("{:?}", sets.iter().map(|it| it.name).collect::<Vec<_>>());
    let pools =
        [1, 2, 7].map(|it| rayon::ThreadPoolBuilder::new().num_threads(it).build().unwrap());
    for (number, flock) in flocks().iter().enumerate() {
        let expected = pools[0].install(|| hash_after_steps(flock, sets[0]));
        assert_ne!(expected, flock.state_hash());
        for (&set, pool) in
            sets.iter().zip(pools.iter().cycle().skip(1)).chain([(&sets[0], &pools[2])])
        {
            assert_eq!(
                pool.install(|| hash_after_steps(flock, set)),
                expected,
                "flock {number} with {}",
                set.name
            );
        }
    }
}

#[test]
fn a_copy_flies_on_as_the_original_does() {
    for mut flock in flocks() {
        flock.step(DT).unwrap();
        let mut copy = flock.clone();
        [&mut flock, &mut copy]
            .into_iter()
            .for_each(|it| (0..3).for_each(|_| it.step(DT).unwrap()));
        assert_eq!(flock.state_hash(), copy.state_hash());
    }
}

#[test]
fn the_seed_decides_the_flock() {
    let [a, b, c] =
        [1, 1, 2].map(|seed| positions(&cube(&FlockSettings::birds().with_seed(seed), 50, 9.0)));
    assert!(a == b && a.iter().all(|it| !c.contains(it)));
}
