//! Obstacles and area volumes, on a baked mesh and on one that was read from a file.

use droveway::{BakeSettings, Body, ErrorKind, Link, MeshEdit, NavMesh, PathOptions, Volume};

use crate::levels::*;

fn and_loaded(mesh: NavMesh) -> [NavMesh; 2] {
    [NavMesh::from_bytes(&mesh.to_bytes()).unwrap(), mesh]
}

fn crate_at(x: f32) -> Volume {
    Volume::cuboid([x, 1.0, 0.0], [2.0; 3], 0.0)
}

#[test]
fn an_obstacle_is_added_moved_and_removed() {
    for mut mesh in and_loaded(bake_with(&level([ground(30.0)]), &small_tiles())) {
        let first = mesh.clone();
        let floors = |mesh: &NavMesh| [-8.0, 8.0].map(|x| has_floor(mesh, [x, 0.0, 0.0]));
        let id = mesh.add_obstacle(&crate_at(-8.0)).unwrap();
        assert_eq!((floors(&mesh), floors(&first)), ([false, true], [true, true]));
        mesh.set_obstacle(id, &crate_at(8.0)).unwrap();
        assert_eq!(floors(&mesh), [true, false]);
        assert!(mesh.obstacles().eq([(id, &crate_at(8.0))]));
        mesh.remove_obstacle(id).unwrap();
        assert_same(&mesh, &first);
    }
}

#[test]
fn a_volume_is_added_moved_and_removed() {
    for mut mesh in and_loaded(bake_with(&level([ground(30.0).with_area(9)]), &small_tiles())) {
        let first = mesh.clone();
        let areas =
            |mesh: &NavMesh| [-8.0, 8.99, 9.01].map(|x| area_at(mesh, [x, 0.0, 0.0]).unwrap());
        let id = mesh.add_area_volume(&crate_at(-8.0), 4).unwrap();
        assert_eq!(areas(&mesh), [4, 9, 9]);
        mesh.set_area_volume(id, &crate_at(8.0)).unwrap();
        assert_eq!(areas(&mesh), [9, 4, 9]);
        assert!(mesh.area_volumes().eq([(id, &crate_at(8.0), 4)]) && mesh.obstacles().count() == 0);
        mesh.remove_area_volume(id).unwrap();
        assert_same(&mesh, &first);
    }
}

#[test]
fn each_shape_is_grown_by_the_radius_of_each_body() {
    let bodies = [0.3, 1.0].map(|radius| Body::default().with_radius(radius));
    let first =
        bake_with(&level([ground(12.0)]), &BakeSettings::default().with_bodies(bodies.into()));
    let prism = Volume::prism([[1.0, -1.0], [0.0, 0.0], [-2.0, 0.0], [1.0, 1.0]], 0.0, 1.0);
    for shape in [crate_at(0.0), Volume::cylinder([0.0, 1.0, 0.0], 1.0, 2.0), prism] {
        let mut mesh = first.clone();
        mesh.add_obstacle(&shape).unwrap();
        for (body, radius) in [0.3, 1.0].into_iter().enumerate() {
            let ray = mesh.ray([4.0, 0.0, 0.0], [0.0; 3], &PathOptions::default().with_body(body));
            assert_near(ray.unwrap().unwrap().end[0], 1.0 + radius + 0.025, 0.03);
        }
    }
}

#[test]
fn an_obstacle_cuts_only_the_floors_on_which_the_body_would_touch_it() {
    let cases = [
        ([0.0, 1.0], [false, true]),
        ([1.8, 2.5], [false, true]),
        ([2.1, 2.9], [true, true]),
        ([3.0, 4.0], [true, false]),
        ([1.0, 3.5], [false, false]),
        ([-2.0, 0.0], [true, true]),
    ];
    for ([bottom, top], floors) in cases {
        let mut mesh = bake(ground_and_deck());
        mesh.add_obstacle(&Volume::prism([[-1.0, 6.0], [1.0, 6.0], [0.0, 8.0]], bottom, top))
            .unwrap();
        assert_eq!(
            [0.0, 3.0].map(|y| has_floor(&mesh, [0.0, y, 7.0])),
            floors,
            "{bottom} to {top}"
        );
    }
}

#[test]
fn removing_one_of_two_overlapping_obstacles_leaves_the_other() {
    let (mut both, mut one) = (bake([ground(12.0)]), bake([ground(12.0)]));
    let id = both.add_obstacle(&crate_at(0.5)).unwrap();
    both.add_obstacle(&crate_at(0.0)).unwrap();
    both.remove_obstacle(id).unwrap();
    one.add_obstacle(&crate_at(0.0)).unwrap();
    assert_same(&both, &one);
}

#[test]
fn obstacles_drop_no_island_however_small() {
    let mut mesh = bake([ground(12.0)]);
    for (centre, size) in [-1.1, 1.1]
        .into_iter()
        .flat_map(|by| [([by, 1.0, 0.0], [1.0, 2.0, 4.0]), ([0.0, 1.0, by], [4.0, 2.0, 1.0])])
    {
        mesh.add_obstacle(&Volume::cuboid(centre, size, 0.0)).unwrap();
    }
    assert!(has_floor(&mesh, [0.0; 3]) && !joins(&mesh, [0.0; 3], [5.0, 0.0, 5.0]));
}

#[test]
fn an_obstacle_may_cover_the_whole_mesh() {
    let first = bake_with(&house(), &small_tiles());
    let mut mesh = first.clone();
    let id = mesh.add_obstacle(&Volume::cuboid([0.0; 3], [1e11; 3], 10.0)).unwrap();
    assert_eq!((mesh.polygons(0).count(), snap(&mesh, [0.0; 3])), (0, None));
    mesh.remove_obstacle(id).unwrap();
    assert_same(&mesh, &first);
}

#[test]
fn a_door_is_closed_to_all_by_an_obstacle_and_to_some_by_a_volume() {
    let mut mesh = bake(wall_with_door(2.0).into_iter().chain([ground(12.0)]));
    let passes = |mesh: &NavMesh| {
        [u32::MAX, 1].map(|mask| {
            joins_with(
                mesh,
                [0.0, 0.0, -4.0],
                [0.0, 0.0, 4.0],
                &PathOptions::default().with_area_mask(mask),
            )
        })
    };
    assert_eq!(passes(&mesh), [true, true]);
    mesh.add_area_volume(&crate_at(0.0), 31).unwrap();
    assert_eq!(passes(&mesh), [true, false]);
    mesh.add_obstacle(&Volume::cuboid([0.0, 1.0, 0.0], [2.0, 2.0, 0.01], 0.0)).unwrap();
    assert_eq!(passes(&mesh), [false, false]);
}

#[test]
fn the_id_of_what_was_removed_never_names_what_came_after() {
    let mut mesh = bake([ground(12.0)]);
    let link = Link::new([-4.0, 0.0, 0.0], [4.0, 0.0, 0.0]);
    let add = [
        MeshEdit::add_obstacle(&crate_at(0.0)),
        MeshEdit::add_area_volume(&crate_at(3.0), 1),
        MeshEdit::add_link(&link),
    ];
    let old = mesh.apply(&add).unwrap();
    let (obstacle, volume, link) = (old.obstacles[0], old.area_volumes[0], old.links[0]);
    let remove = [
        MeshEdit::remove_obstacle(obstacle),
        MeshEdit::remove_area_volume(volume),
        MeshEdit::remove_link(link),
    ];
    mesh.apply(&remove).unwrap();
    mesh.apply(&add).unwrap();
    let change = [
        MeshEdit::set_obstacle(obstacle, &crate_at(1.0)),
        MeshEdit::set_area_volume(volume, &crate_at(1.0)),
        MeshEdit::set_link_enabled(link, false),
    ];
    for mut mesh in and_loaded(mesh) {
        for edit in remove.iter().chain(&change) {
            assert_eq!(
                mesh.apply(std::slice::from_ref(edit)).unwrap_err().kind(),
                ErrorKind::StaleId,
                "{edit:?}"
            );
        }
    }
}
