//! Seeded random piles, edits and queries, against the slow checks.
//!
//! `PROPTEST_RNG_SEED` and `PROPTEST_CASES` explore further than the defaults here.

use droveway::{MeshEdit, NavMesh, PathOptions, Pathfinder};
use fastrand::Rng;
use proptest::prelude::*;

use crate::checks::flat::{distance, edges, flat, to_segment};
use crate::checks::oracle::Oracle;
use crate::checks::plan::{Plan, check_polygons};
use crate::checks::source::{Source, random_points};
use crate::levels::{
    apart, assert_near, assert_same, bake_with, find_with, has_floor_with, level, shapes,
};
use crate::piles::{Solid, carve, random_mesh, random_object, random_pile, random_settings};
use crate::seeded::seeded;

/// A smaller seed is no simpler a case.
pub fn unshrunk(cases: u32) -> ProptestConfig {
    ProptestConfig { max_shrink_iters: 0, ..seeded(cases) }
}

fn any_body(random: &mut Rng, mesh: &NavMesh) -> PathOptions {
    PathOptions::default().with_body(random.usize(..mesh.bodies().len()))
}

/// A mesh that is carved as often as not, and options that mask an area as often as not.
fn random_case(random: &mut Rng) -> (NavMesh, PathOptions) {
    let mut mesh = random_mesh(random);
    if random.bool() {
        carve(&mut mesh, &Solid::several(random));
    }
    let mask = if random.bool() { u32::MAX } else { random.u32(..) | 1 };
    let options = any_body(random, &mesh).with_area_mask(mask);
    (mesh, options)
}

fn random_pairs(
    random: &mut Rng,
    oracle: &Oracle,
    mesh: &NavMesh,
    count: usize,
) -> Vec<[[f32; 3]; 2]> {
    (0..count)
        .filter_map(|_| Some([oracle.random_end(mesh, random)?, oracle.random_end(mesh, random)?]))
        .collect()
}

fn check_lengths(
    random: &mut Rng,
    finder: &mut Pathfinder<NavMesh>,
    mesh: &NavMesh,
    options: &PathOptions,
) {
    let oracle = Oracle::new(mesh, options);
    random_pairs(random, &oracle, mesh, 40)
        .into_iter()
        .for_each(|ends| _ = oracle.check(finder, mesh, ends));
}

/// Whether a solid has its effect on a floor at a point. `None` if it is too close to call.
fn affects(solid: &Solid, mesh: &NavMesh, body: usize, point: [f32; 3]) -> Option<bool> {
    let (body, cell) = (&mesh.bodies()[body], f64::from(mesh.cell_size()));
    let (radius, height) =
        if solid.area.is_some() { (0.0, 0.0) } else { (body.radius, body.height) };
    let aside = solid.distance(flat(point)) - f64::from(radius);
    let depth = (solid.heights[1] - point[1]).min(point[1] + height - solid.heights[0]);
    // A cylinder becomes a polygon around it, and so does each corner that the radius rounds off.
    let overshoot = cell / 2.0 + 0.11 * f64::from(radius);
    // Heights are those of a voxel or of a step beside it.
    let step = body.climb + mesh.cell_height();
    if aside > overshoot || depth < -step {
        Some(false)
    } else {
        (aside < -cell / 64.0 && depth > step).then_some(true)
    }
}

fn check_carving(
    before: &NavMesh,
    after: &NavMesh,
    solids: &[Solid],
    options: &PathOptions,
    point: [f32; 3],
) {
    let verdict = |solid| affects(solid, before, options.body, point);
    let (volumes, obstacles): (Vec<&Solid>, Vec<_>) =
        solids.iter().partition(|it| it.area.is_some());
    let has_area =
        |mesh, area: u8| has_floor_with(mesh, point, &options.clone().with_area_mask(1 << area));
    if let Some(obstacle) = obstacles.iter().find(|it| verdict(it) == Some(true)) {
        assert!(!has_floor_with(after, point, options), "{point:?} is in {obstacle:?}");
    } else if obstacles.iter().all(|it| verdict(it).is_some()) {
        assert!(has_floor_with(after, point, options), "{point:?} is lost");
        if volumes.iter().all(|it| verdict(it).is_some()) {
            let marked = volumes
                .iter()
                .filter(|it| verdict(it) == Some(true))
                .filter_map(|it| it.area)
                .max();
            let right =
                |area| marked.map_or_else(|| has_area(before, area), |marked| marked == area);
            assert!(
                (0..5).any(|area| right(area) && has_area(after, area)),
                "{point:?} is not of {marked:?}"
            );
        }
    }
}

proptest! {
    #![proptest_config(unshrunk(60))]

    #[test]
    fn polygons_are_convex_and_their_neighbours_mutual(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let settings = random_settings(random).with_smallest_region(random.f32() * 6.0);
        let marks = Solid::several(random).into_iter().filter_map(|it| Some((it.volume, it.area?)));
        let mut mesh = bake_with(&random_pile(random), &settings.with_areas(marks.take(3).collect()));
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
        random_points(&mesh, body, random, 200).into_iter().for_each(|point| source.check_room(point));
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

    #[test]
    fn solids_change_what_is_within_them_and_nothing_else(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let (before, solids) = (random_mesh(random), Solid::several(random));
        let (mut after, options) = (before.clone(), any_body(random, &before));
        carve(&mut after, &solids);
        let plans = [&before, &after].map(|mesh| Plan::new(mesh, &options));
        let points = [&before, &after].map(|mesh| random_points(mesh, options.body, random, 300));
        for point in points.concat() {
            let aside = [point[0] + random.f32() - 0.5, point[1], point[2] + random.f32() - 0.5];
            let Some(point) = before.nearest(aside, &options).unwrap() else { continue };
            let margin = f64::from(before.cell_size()) / 64.0;
            let storeys = plans[0].over(flat(point), margin).len();
            prop_assert!(plans[1].over(flat(point), -margin).len() <= storeys, "polygons overlap at {point:?}");
            check_carving(&before, &after, &solids, &options, point);
        }
    }

    #[test]
    fn carving_depends_on_the_set_of_solids_and_not_their_order(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let (first, mut solids) = (random_mesh(random), Solid::several(random));
        let (mut at_once, mut singly) = (first.clone(), first.clone());
        let added = carve(&mut at_once, &solids);
        random.shuffle(&mut solids);
        for solid in &solids {
            let elsewhere = Solid::random(random).volume;
            match solid.area {
                None => singly.add_obstacle(&elsewhere).and_then(|id| singly.move_obstacle(id, &solid.volume)),
                Some(area) => singly.add_volume(&elsewhere, area).and_then(|id| singly.move_volume(id, &solid.volume)),
            }.unwrap();
        }
        assert_same(&at_once, &singly);
        added.obstacles.iter().for_each(|&id| at_once.remove_obstacle(id).unwrap());
        at_once.apply(&added.volumes.into_iter().map(MeshEdit::remove_volume).collect::<Vec<_>>()).unwrap();
        assert_same(&at_once, &first);
    }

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
    fn paths_under_costs_stay_on_the_mesh_and_cost_what_they_could(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let (mesh, plain) = random_case(random);
        let costs = [(); 32].map(|()| random.choice([0.25, 1.0, 1.0, 3.0, 20.0]).unwrap());
        let (oracle, options) = (Oracle::new(&mesh, &plain), plain.with_area_costs(costs));
        let mut finder = Pathfinder::new();
        for [from, to] in random_pairs(random, &oracle, &mesh, 40) {
            let Some((start, goal)) = oracle.locate(from).zip(oracle.locate(to)) else { continue };
            let (path, shortest) = (finder.find(&mesh, from, to, &options).unwrap(), oracle.length(start, goal));
            prop_assert_eq!(&path, &find_with(&mesh, from, to, &options));
            prop_assert_eq!(path.cost().is_some(), shortest.is_some());
            if let Some((cost, length)) = path.cost().zip(path.length()) {
                oracle.check_legs(&path, [start, goal]);
                prop_assert!((0.249 * length - 0.01..=20.01 * length + 0.05).contains(&cost), "{path:?} costs {cost}");
            }
        }
    }

    #[test]
    fn a_ray_is_clear_where_the_shortest_path_is_straight(seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let (mesh, options) = random_case(random);
        let (oracle, margin) = (Oracle::new(&mesh, &options), f64::from(mesh.cell_size()) / 64.0);
        for [from, to] in random_pairs(random, &oracle, &mesh, 100) {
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
        for point in random_pairs(random, &oracle, &mesh, 30).concat() {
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
        for centre in random_pairs(random, &oracle, &mesh, 20).concat() {
            let radius = random.choice([0.0, 0.3, 2.0, 9.0, f32::INFINITY]).unwrap();
            let point = finder.random_point(&mesh, centre, radius, random.u64(..), &options).unwrap().unwrap();
            prop_assert!(apart(point, centre) <= radius + 0.005 && has_floor_with(&mesh, point, &options));
            prop_assert!(finder.connected(&mesh, centre, point, &options).unwrap(), "{centre:?} to {point:?}");
        }
    }
}
