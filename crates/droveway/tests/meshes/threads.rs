//! The number of threads changes no result.

use droveway::{NavMesh, Object};
use fastrand::Rng;
use rayon::ThreadPoolBuilder;

use crate::levels::find;
use crate::piles::{Solid, carve, random_pile, random_settings};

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
        let [one, two, five] = [1, 2, 5].map(|threads| {
            ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(play)
        });
        assert!(one == two && one == five, "seed {seed}");
    }
}
