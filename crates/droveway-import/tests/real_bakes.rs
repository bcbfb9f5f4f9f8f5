//! The 3D levels in `$DROVEWAY_DATA/meshes`, against the slow checks of the library's own tests.
//! `--nocapture` shows the worst figures that they saw.

#[path = "../../droveway/tests/meshes/checks/mod.rs"]
mod checks;
mod real_levels;

use droveway::{MeshEdit, NavMesh, PathOptions, Pathfinder, Volume};
use fastrand::Rng;

use self::checks::oracle::Oracle;
use self::checks::plan::check_polygons;
use self::checks::source::{Source, Worst, random_points};
use self::real_levels::Baked;

fn check_floors((level, mesh): Baked, mut random: Rng) {
    check_polygons(&mesh, 0);
    assert_eq!(NavMesh::from_bytes(&mesh.to_bytes()).unwrap().state_hash(), mesh.state_hash());
    let source = Source::new(&level, &mesh, 0);
    let points = random_points(&mesh, 0, &mut random, 5000);
    let worst = points.into_iter().map(|point| source.check_room(point)).reduce(Worst::and);
    let open = source.check_nothing_lost(&mesh, &mut random, 2000);
    assert!(open > 0);
    println!("{:?}; {open} points of open floor", worst.unwrap());
}

fn check_ground_paths((level, mesh): Baked, mut random: Rng) {
    let (source, mut finder) = (Source::new(&level, &mesh, 0), Pathfinder::new());
    let options = PathOptions::default().with_follow_ground(true).with_partial(true);
    for ends in random_points(&mesh, 0, &mut random, 600).chunks(2) {
        let path = finder.find(&mesh, ends[0], ends[1], &options).unwrap();
        assert!(!path.points().is_empty(), "{ends:?}");
        source.check_line(path.points());
    }
}

/// Compares queries on meshes that have the same polygons, and gives the largest relative error.
fn compare(meshes: &[&NavMesh], options: &PathOptions, random: &mut Rng) -> f64 {
    const PATHS: usize = 100;
    let (oracle, mut finder) = (Oracle::new(meshes[0], options), Pathfinder::new());
    let costly = options.clone().with_area_cost(1, 4.0).with_area_cost(2, 0.5);
    let pairs = oracle.random_pairs(meshes[0], random, 100 * PATHS).into_iter();
    let compared = pairs.filter(|&ends| {
        let found = meshes.iter().filter_map(|mesh| oracle.check(&mut finder, mesh, ends)).count();
        found > 0
            && oracle
                .check_cost(&finder.find(meshes[0], ends[0], ends[1], &costly).unwrap(), &costly)
    });
    assert_eq!(compared.take(PATHS).count(), PATHS);
    oracle.worst_error.get()
}

fn check_lengths((_, mut mesh): Baked, mut random: Rng) {
    let (mut prepared, options) = (mesh.clone(), PathOptions::default());
    prepared.prepare().unwrap();
    let baked = compare(&[&mesh, &prepared], &options, &mut random);

    let radius = mesh.bodies()[0].radius;
    let edit = |(index, at): (usize, [f32; 3])| match index % 3 {
        0 => MeshEdit::add_obstacle(&Volume::cuboid(at, [2.0 * radius; 3], index as f32)),
        area => MeshEdit::add_area_volume(&Volume::cylinder(at, 4.0 * radius, radius), area as u8),
    };
    let places = random_points(&mesh, 0, &mut random, 90).into_iter().enumerate();
    mesh.apply(&places.map(edit).collect::<Vec<_>>()).unwrap();
    check_polygons(&mesh, 0);
    let edited = compare(&[&mesh], &options, &mut random);
    let masked = compare(&[&mesh], &options.with_area_mask(!2), &mut random);
    println!("length errors: {baked:.1e} as baked, {edited:.1e} edited, {masked:.1e} masked");
}

macro_rules! levels {
    ($($name:ident),*) => {$(
        mod $name {
            use super::*;

            #[test]
            #[ignore = "needs the levels in $DROVEWAY_DATA"]
            fn the_mesh_keeps_its_radius_headroom_and_height_and_loses_no_open_floor() {
                check_floors(real_levels::$name(), Rng::with_seed(1));
            }

            #[test]
            #[ignore = "needs the levels in $DROVEWAY_DATA"]
            fn no_path_passes_through_a_wall_a_floor_or_a_gap() {
                check_ground_paths(real_levels::$name(), Rng::with_seed(1));
            }

            #[test]
            #[ignore = "needs the levels in $DROVEWAY_DATA"]
            fn paths_are_the_shortest_and_their_costs_true() {
                check_lengths(real_levels::$name(), Rng::with_seed(1));
            }
        }
    )*};
}

levels!(nav_test, pandora, resoforge, tower, undulating, whole_town, zdm2);
