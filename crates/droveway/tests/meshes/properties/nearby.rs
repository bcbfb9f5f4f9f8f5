//! Rays, walls and random points on random piles.

use droveway::Pathfinder;
use fastrand::Rng;
use proptest::prelude::*;

use super::{random_case, unshrunk};
use crate::checks::flat::{distance, edges, flat, to_segment};
use crate::checks::oracle::Oracle;
use crate::levels::{apart, assert_near, find_with, has_floor_with};

proptest! {
    #![proptest_config(unshrunk(60))]

    #[test]
    fn a_ray_is_clear_where_the_shortest_path_is_straight(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let (mesh, options) = random_case(random);
        let (oracle, margin) = (Oracle::new(&mesh, &options), f64::from(mesh.cell_size()) / 64.0);
        for [from, to] in oracle.random_pairs(&mesh, random, 100) {
            let Some((start, goal)) = oracle.locate(from).zip(oracle.locate(to)) else { continue };
            let ray = mesh.ray(from, to, &options).unwrap().unwrap();
            let touched = oracle.plan.walk(start, goal.at, margin);
            prop_assert!(!ray.clear || touched.contains(&goal.face), "{from:?} to {to:?}");
            prop_assert!(ray.clear || find_with(&mesh, from, to, &options).points().len() != 2, "{from:?} to {to:?}: {ray:?}");
            prop_assert!(to_segment(flat(ray.end), [start.at, goal.at]) <= margin, "{from:?} to {to:?}: {ray:?}");
            prop_assert!(has_floor_with(&mesh, ray.end, &options), "{from:?} to {to:?}: {ray:?}");
        }
    }

    #[test]
    fn the_nearest_wall_is_the_nearest_on_the_same_floor(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let (mesh, options) = random_case(random);
        let (oracle, mut finder) = (Oracle::new(&mesh, &options), Pathfinder::new());
        for point in oracle.random_pairs(&mesh, random, 30).concat() {
            let Some(place) = oracle.locate(point) else { continue };
            let wall = finder.nearest_wall(&mesh, point, &options).unwrap().unwrap();
            let reach = f64::from(wall.distance) + 0.01;
            let faces = oracle.plan.flood(place.face, |edge| to_segment(place.at, edge) <= reach);
            let sides = faces.iter().map(|&it| &oracle.plan.faces[it]).flat_map(|it| edges(&it.outline).zip(&it.neighbours));
            let nearest = sides.filter(|it| it.1.is_none()).map(|it| to_segment(place.at, it.0)).fold(f64::INFINITY, f64::min);
            assert_near(wall.distance, nearest as f32, 0.005);
            assert_near(wall.distance, distance(place.at, flat(wall.point)) as f32, 0.005);
        }
    }

    #[test]
    fn a_random_point_is_reachable_and_within_its_radius(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let (mesh, options) = random_case(random);
        let (oracle, mut finder) = (Oracle::new(&mesh, &options), Pathfinder::new());
        for centre in oracle.random_pairs(&mesh, random, 20).concat() {
            let radius = random.choice([0.0, 0.3, 2.0, 9.0, f32::INFINITY]).unwrap();
            let point = finder.random_point(&mesh, centre, radius, random.u64(..), &options).unwrap().unwrap();
            prop_assert!(apart(point, centre) <= radius + 0.005 && has_floor_with(&mesh, point, &options));
            prop_assert!(finder.connected(&mesh, centre, point, &options).unwrap(), "{centre:?} to {point:?}");
        }
    }
}
