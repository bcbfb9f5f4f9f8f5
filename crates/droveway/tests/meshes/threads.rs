//! The number of threads changes no result.

use droveway::{NavMesh, Object};
use fastrand::Rng;
use rayon::ThreadPoolBuilder;

use crate::levels::{bake, find, ground};
use crate::piles::{Solid, carve, random_pile, random_settings};

fn on<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[test]
fn one_thread_and_several_give_the_same_bits() {
    for seed in 0..4 {
        let play = || {
            let random = &mut Rng::with_seed(seed);
            let (mut pile, mut settings) = (random_pile(random), random_settings(random));
            let bumps = (0..80 * 80).map(|_| 0.1 * random.f32()).collect();
            pile.add(Object::height_field([80, 80], 0.25, bumps)).unwrap();
            (settings.tile_size, settings.bodies[0].jump_down) = (16, 4.0 * (seed % 2) as f32);
            let mut mesh = NavMesh::bake(&pile, &settings).unwrap();
            carve(&mut mesh, &Solid::several(random));
            mesh.prepare().unwrap();
            let path = find(&mesh, [-13.0, 0.0, -12.0], [12.0, 0.0, 13.0]);
            (
                mesh.state_hash(),
                format!("{:?}", Vec::from_iter(mesh.polygons(0))),
                mesh.to_bytes(),
                path,
            )
        };
        let [one, two, five] = [1, 2, 5].map(|threads| on(threads, play));
        assert!(one == two && one == five, "seed {seed}");
    }
}

#[test]
fn the_same_tables_fit_the_same_cap_on_any_number_of_threads() {
    // They have several times the corners that one thread takes at once.
    let random = &mut Rng::with_seed(0);
    let mut place = || [50.0 * random.f32() - 25.0, 0.0, 50.0 * random.f32() - 25.0];
    let posts: Vec<_> = (0..200).map(|_| Object::cuboid([0.5, 6.0, 0.5]).at(place())).collect();
    let mesh = bake(posts.into_iter().chain([ground(60.0)]));
    let ends: Vec<_> = (0..50).map(|_| [place(), place()]).collect();
    let within = |cap: usize| {
        let mut mesh = mesh.clone();
        mesh.prepare_within(cap).ok()?;
        Some((mesh.prepared_bytes(), Vec::from_iter(ends.iter().map(|&[a, b]| find(&mesh, a, b)))))
    };
    let (mut too_few, mut enough) = (0, 1 << 24);
    while enough - too_few > 1 {
        let cap = usize::midpoint(too_few, enough);
        *if on(1, || within(cap)).is_some() { &mut enough } else { &mut too_few } = cap;
    }
    let alone = on(1, || within(enough));
    assert!(alone.is_some());
    for threads in [2, 5] {
        assert!(on(threads, || within(enough) == alone && within(too_few).is_none()), "{threads}");
    }
}
