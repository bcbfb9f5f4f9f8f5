//! Paths over random piles, against a visibility graph.

use droveway::{Link, NavMesh, PathOptions, PathStatus, Pathfinder};
use fastrand::Rng;
use proptest::prelude::*;

use super::{any_body, random_case, unshrunk};
use crate::checks::oracle::Oracle;
use crate::levels::{apart, find_with};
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

    #[test]
    fn a_link_is_taken_only_when_it_is_cheaper(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let (mesh, options) = random_case(random);
        let oracle = Oracle::new(&mesh, &options);
        let length = |from, to| Some(oracle.length(oracle.locate(from)?, oracle.locate(to)?).unwrap_or(f64::INFINITY));
        for &[[from, to], [entry, exit]] in oracle.random_pairs(&mesh, random, 30).array_windows() {
            let (mut linked, cost) = (mesh.clone(), random.f32() * 3.0);
            linked.add_link(&Link::new(entry, exit).one_way().with_cost(cost)).unwrap();
            let [Some(walk), Some(before), Some(after)] = [length(from, to), length(from, entry), length(exit, to)] else { continue };
            let (best, path) = (walk.min(before + f64::from(cost) + after), find_with(&linked, from, to, &options));
            let found = path.cost().map_or(f64::INFINITY, f64::from);
            prop_assert!(found == best || (found - best).abs() <= 1e-4 * best + 0.005, "{path:?} costs {found}, not {best}, with {entry:?} to {exit:?}");
        }
    }

    #[test]
    fn a_partial_path_ends_at_the_reachable_point_nearest_to_the_goal(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let (mesh, options) = random_case(random);
        let (oracle, partial) = (Oracle::new(&mesh, &options), options.clone().with_partial(true));
        let islands = oracle.plan.islands();
        for [from, to] in oracle.random_pairs(&mesh, random, 30) {
            let (path, Some(start)) = (find_with(&mesh, from, to, &partial), oracle.locate(from)) else { continue };
            let end = *path.points().last().unwrap();
            if let (PathStatus::Partial, Some(last)) = (path.status(), oracle.locate(end)) {
                oracle.check_legs(&path, [start, last]);
                let gap = |point: [f32; 3]| apart(point, to).hypot(point[1] - to[1]);
                let reachable = oracle.plan.faces.iter().zip(&islands).filter(|it| *it.1 == islands[start.face]);
                let nearer = reachable.flat_map(|it| &it.0.corners).find(|&&it| gap(it) < gap(end) - mesh.cell_size());
                prop_assert!(nearer.is_none(), "{nearer:?} is nearer to {to:?} than the end of {path:?}");
            }
        }
    }
}
