//! Going back to a copy, and on from there.

use droveway::{Beacon, Collider, Flock, FlockSettings, Volume};

/// Puts a rock in the way, and later a hawk and more boids. Returns the hash after each step.
fn play(flock: &mut Flock, rock: [f32; 3]) -> Vec<u64> {
    flock.add_obstacle(&Collider::sphere(rock, 2.0)).unwrap();
    let step = |number| {
        if number == 40 {
            flock.add_beacon(&Beacon::predator([0.0; 3])).unwrap();
            flock.spawn(50, &Volume::sphere([0.0; 3], 4.0)).unwrap();
        }
        flock.step(0.02).unwrap();
        flock.state_hash()
    };
    (0..100).map(step).collect()
}

#[test]
fn a_flock_that_is_rewound_flies_as_one_that_never_went_ahead() {
    for settings in [FlockSettings::birds(), FlockSettings::classic()] {
        let [mut flock, mut fresh] = [(); 2].map(|()| {
            let mut flock = Flock::new(&settings).unwrap();
            flock.spawn(400, &Volume::sphere([0.0; 3], 8.0)).unwrap();
            (0..20).for_each(|_| flock.step(0.02).unwrap());
            flock
        });
        let copy = flock.clone();
        let first = play(&mut flock, [3.0; 3]);
        flock.clone_from(&copy);
        assert_eq!(play(&mut flock, [3.0; 3]), first);
        flock.clone_from(&copy);
        assert_eq!(play(&mut flock, [-3.0; 3]), play(&mut fresh, [-3.0; 3]));
        assert_ne!(Some(&flock.state_hash()), first.last());
    }
}
