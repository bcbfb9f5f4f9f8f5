//! Paths over random piles, against a visibility graph.

use droveway::{NavMesh, PathOptions, Pathfinder};
use fastrand::Rng;
use proptest::prelude::*;

use super::{any_body, random_case, unshrunk};
use crate::checks::oracle::Oracle;
use crate::levels::find_with;
use crate::piles::{Solid, carve, random_mesh};

fn check_lengths(
    random: &mut Rng,
    finder: &mut Pathfinder<NavMesh>,
    mesh: &NavMesh,
    options: &PathOptions,
) {
    let oracle = Oracle::new(mesh, options);
    let pairs = oracle.random_pairs(mesh, random, 40).into_iter();
    let compared = pairs.filter_map(|ends| oracle.check(finder, mesh, ends)).count();
    println!("{compared} paths, with a length error of {:.1e}", oracle.worst_error.get());
}

proptest! {
    #![proptest_config(unshrunk(60))]

    #[test]
    fn paths_are_the_shortest_through_edits_and_under_masks(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let (mut mesh, finder) = (random_mesh(random), &mut Pathfinder::new());
        for mask in [u32::MAX, u32::MAX, random.u32(..) | 1] {
            let options = any_body(random, &mesh).with_area_mask(mask);
            check_lengths(random, finder, &mesh, &options);
            carve(&mut mesh, &Solid::several(random));
        }
    }

    #[test]
    fn paths_on_a_prepared_mesh_are_the_shortest(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let (mut mesh, finder) = (random_mesh(random), &mut Pathfinder::new());
        for _ in 0..2 {
            let options = any_body(random, &mesh);
            mesh.prepare().unwrap();
            check_lengths(random, finder, &mesh, &options);
            carve(&mut mesh, &Solid::several(random));
            check_lengths(random, finder, &mesh, &options);
        }
    }

    #[test]
    fn paths_under_costs_stay_on_the_mesh_and_report_their_true_cost(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let (mesh, plain) = random_case(random);
        let costs = [(); 32].map(|()| random.choice([0.25, 1.0, 1.0, 3.0, 20.0]).unwrap());
        let (oracle, options) = (Oracle::new(&mesh, &plain), plain.with_area_costs(costs));
        let mut finder = Pathfinder::new();
        for [from, to] in oracle.random_pairs(&mesh, random, 40) {
            let Some((start, goal)) = oracle.locate(from).zip(oracle.locate(to)) else { continue };
            let (path, shortest) = (finder.find(&mesh, from, to, &options).unwrap(), oracle.length(start, goal));
            prop_assert_eq!(&path, &find_with(&mesh, from, to, &options));
            prop_assert_eq!(path.cost().is_some(), shortest.is_some());
            if shortest.is_some() {
                oracle.check_legs(&path, [start, goal]);
                prop_assert!(oracle.check_cost(&path, &options));
            }
        }
    }
}
