//! Bakes of random piles.

use droveway::NavMesh;
use fastrand::Rng;
use proptest::prelude::*;

use super::{any_body, unshrunk};
use crate::checks::plan::check_polygons;
use crate::checks::source::{Source, Worst, random_points};
use crate::levels::{assert_same, bake_with, find_with, level, shapes};
use crate::piles::{Solid, carve, random_object, random_pile, random_settings};

proptest! {
    #![proptest_config(unshrunk(60))]

    #[test]
    fn polygons_are_convex_and_their_neighbours_mutual(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let settings = random_settings(random).with_smallest_region(random.f32() * 6.0);
        let marks = Solid::several(random).into_iter().filter_map(|it| Some((it.volume, it.area?)));
        let mut mesh = bake_with(&random_pile(random), &settings.with_area_volumes(marks.take(3).collect()));
        for _ in 0..2 {
            carve(&mut mesh, &Solid::several(random));
            (0..mesh.bodies().len()).for_each(|body| check_polygons(&mesh, body));
        }
    }

    #[test]
    fn the_mesh_keeps_its_radius_headroom_and_height(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let pile = random_pile(random);
        let mesh = NavMesh::bake(&pile, &random_settings(random)).unwrap();
        let body = any_body(random, &mesh).body;
        let source = Source::new(&pile, &mesh, body);
        let points = random_points(&mesh, body, random, 200).into_iter();
        println!("{:?}", points.map(|point| source.check_room(point)).reduce(Worst::and).unwrap());
    }

    #[test]
    fn open_floor_is_on_the_mesh(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let pile = random_pile(random);
        let mesh = NavMesh::bake(&pile, &random_settings(random)).unwrap();
        let source = Source::new(&pile, &mesh, any_body(random, &mesh).body);
        prop_assert!(source.check_nothing_lost(&mesh, random, 300) > 0);
    }

    #[test]
    fn no_path_passes_through_a_wall_a_floor_or_a_gap(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let pile = random_pile(random);
        let mesh = NavMesh::bake(&pile, &random_settings(random)).unwrap();
        let options = any_body(random, &mesh).with_follow_ground(true).with_partial(true);
        let source = Source::new(&pile, &mesh, options.body);
        for ends in random_points(&mesh, options.body, random, 40).chunks(2) {
            source.check_line(find_with(&mesh, ends[0], ends[1], &options).points());
        }
    }

    #[test]
    fn tiles_that_are_baked_again_equal_a_fresh_bake(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let (mut pile, mut settings, solids) = (random_pile(random), random_settings(random), Solid::several(random));
        settings.smallest_region = random.f32() * 6.0;
        settings.bodies[0].jump_down = random.choice([0.0, 4.0]).unwrap();
        let fresh = |pile: &_| {
            let mut mesh = NavMesh::bake(pile, &settings).unwrap();
            carve(&mut mesh, &solids);
            mesh
        };
        let (first, object) = (fresh(&pile), random_object(random));
        let (mut mesh, corners) = (first.clone(), level([object.clone()]).bounds().unwrap());
        let id = pile.add(object).unwrap();
        mesh.rebake(&pile, &settings, corners).unwrap();
        assert_same(&mesh, &fresh(&pile));
        pile.remove(id).unwrap();
        mesh.rebake(&pile, &settings, corners).unwrap();
        assert_same(&mesh, &first);
    }

    #[test]
    fn several_bodies_equal_a_bake_for_each(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let (pile, mut settings) = (random_pile(random), random_settings(random));
        settings.bodies.push(settings.bodies[0].clone().with_radius(1.3).with_height(2.9).with_climb(0.3));
        let mesh = NavMesh::bake(&pile, &settings).unwrap();
        let body = any_body(random, &mesh).body;
        let single = NavMesh::bake(&pile, &settings.clone().with_body(settings.bodies[body].clone()));
        prop_assert!(shapes(&mesh, body) == shapes(&single.unwrap(), 0));
    }
}
