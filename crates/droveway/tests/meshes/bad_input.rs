//! Input that cannot work gets an error that names it, and changes nothing.

use droveway::ErrorKind::{InvalidValue, NothingWalkable, StaleId, TooLarge};
use droveway::{
    BakeSettings, Body, Level, Link, MeshEdit, NavMesh, Object, Path, PathOptions, Pathfinder,
    Volume,
};

use crate::levels::*;

const NAN: f32 = f32::NAN;

fn scaled(by: f32) -> [[f32; 4]; 4] {
    [[by, 0.0, 0.0, 0.0], [0.0, by, 0.0, 0.0], [0.0, 0.0, by, 0.0], [0.0, 0.0, 0.0, 1.0]]
}

#[test]
fn a_bad_object_is_refused_by_name() {
    let corners = |y: f32| vec![[0.0; 3], [0.0, y, 1.0], [1.0, 0.0, 0.0]];
    let cases = [
        (Object::triangles(corners(NAN), vec![[0, 1, 2]]), "vertex 1 is [0.0, NaN, 1.0]"),
        (Object::triangles(corners(f32::INFINITY), vec![[0, 1, 2]]), "vertex 1"),
        (Object::triangles(corners(0.0), vec![[0, 1, 2], [0, 3, 1]]), "index of triangle 1 is 3"),
        (Object::height_field([2, 2], 1.0, vec![0.0, NAN, 0.0, 0.0]), "NaN"),
        (Object::height_field([u32::MAX; 2], 1.0, vec![0.0; 4]), "number of heights is 4"),
        (Object::height_field([1, 4], 1.0, vec![0.0; 4]), "samples"),
        (Object::cuboid([1.0, 0.0, 1.0]), "a side is 0"),
        (Object::cylinder(-1.0, 1.0), "radius is -1"),
        (Object::stairs([1.0; 3], u32::MAX), "steps"),
        (ground(1.0).turned(NAN), "transform"),
        (ground(1e30).with_transform(scaled(1e30)), "finite"),
        (ground(1.0).with_layer(32), "layer is 32"),
        (ground(1.0).with_area(32), "area is 32"),
    ];
    let mut level = Level::new();
    for (object, words) in cases {
        let result = level.add(object.with_name("rock"));
        assert_refused(result.clone(), InvalidValue, words);
        assert_refused(result, InvalidValue, "\"rock\"");
    }
    assert_eq!((level.objects().count(), level.triangle_count()), (0, 0));
}

#[test]
fn a_removed_object_is_no_parent_and_cannot_be_changed() {
    let mut level = Level::new();
    let id = level.add(ground(1.0)).unwrap();
    level.remove(id).unwrap();
    level.add(ground(2.0)).unwrap();
    assert_refused(level.add(ground(1.0).with_parent(id)), StaleId, "removed");
    assert_refused(level.set_layer(id, 1), StaleId, "removed");
    assert_refused(level.remove(id), StaleId, "removed");
}

#[test]
fn settings_that_cannot_work_say_what_to_change() {
    let (all, body) = (BakeSettings::default, Body::default);
    let troll = body().with_name("troll").with_radius(50.0);
    let cases = [
        (all().with_cell_size(0.6), "make the cells smaller"),
        (all().with_cell_size(1e-5), "make the cells larger"),
        (all().with_cell_size(NAN), "cell size is NaN"),
        (all().with_cell_height(0.0), "cell height is 0"),
        (all().with_body(body().with_climb(2.5)), "at most the height"),
        (all().with_body(body().with_radius(0.0)), "radius is 0"),
        (all().with_body(body().with_height(-1.0)), "height is -1"),
        (all().with_body(body().with_slope(90.0)), "slope is 90"),
        (all().with_body(body().with_jump_down(NAN)), "jump down"),
        (all().with_bodies(vec![]), "bodies is 0"),
        (all().with_bodies(vec![body(), troll]), "\"troll\""),
        (all().with_tile_size(0), "tile size is 0"),
        (all().with_smallest_region(-1.0), "smallest region"),
        (all().with_volume([[1.0; 3], [0.0; 3]]), "least corner"),
        (all().with_nodes(vec!["yrad".into()]), "the level has [\"yard\"]"),
        (all().with_area_volumes(vec![(Volume::cylinder([0.0; 3], 1.0, 1.0), 32)]), "area is 32"),
    ];
    for (settings, words) in cases {
        assert_refused(
            NavMesh::bake(&level([ground(10.0).with_name("yard")]), &settings),
            InvalidValue,
            words,
        );
    }
}

#[test]
fn settings_at_their_limits_bake() {
    let (all, body) = (BakeSettings::default, Body::default);
    let cases = [
        all().with_body(body().with_climb(2.0).with_slope(89.99).with_jump_down(f32::MAX)),
        all().with_body(body().with_climb(0.0).with_slope(0.0)),
        all().with_cell_size(0.5).with_cell_height(2.0).with_tile_size(240),
        all().with_cell_height(2.0 / 4096.0).with_smallest_region(f32::MAX),
        all().with_body(body().with_radius(6.4).with_jump_down(5.0)).with_cell_size(0.1),
        all().with_volume([[f32::MIN; 3], [f32::MAX; 3]]),
    ];
    for settings in cases {
        let mesh =
            bake_with(&level([ground(20.0), block([7.0, 0.0, 7.0], [9.0, 3.0, 9.0])]), &settings);
        assert!(joins(&mesh, [-2.0, 0.0, -2.0], [2.0, 0.0, 2.0]), "{settings:?}");
    }
}

#[test]
fn when_nothing_is_walkable_the_error_names_the_likely_cause() {
    let z_up = triangles_of(plane(20.0)).into_iter().map(|it| it.map(|[x, y, z]| [x, -z, y]));
    let cases = [
        (level([]), "no triangles"),
        (level([Object::triangles(vec![[0.0; 3]], vec![])]), "no triangles"),
        (
            level([Object::triangles(vec![[0.0; 3]], vec![[0; 3]])]),
            "every object is unwalkable, or has only triangles of no size",
        ),
        (level([ground(20.0).with_transform(scaled(0.01))]), "set its scale"),
        (level([soup(z_up.collect())]), "if Z is up"),
        (level([inside_out(plane(20.0))]), "winding"),
        (level([ground(20.0).with_layer(1)]), "layers leave none"),
    ];
    for (level, words) in cases {
        assert_refused(
            NavMesh::bake(&level, &BakeSettings::default().with_layers(1)),
            NothingWalkable,
            words,
        );
    }
}

#[test]
fn ramps_that_are_too_steep_for_the_body_are_blamed_on_its_slope() {
    let gentle = || Object::ramp([20.0, 5.0, 20.0]);
    let landing = block([0.0, 2.3, 10.0], [0.5, 2.5, 10.5]);
    let cases = [
        (level([gentle()]), 5.0, "no face is within the slope of 5°"),
        (level([gentle(), landing]), 5.0, "steeper than the slope of 5°"),
        (level([Object::ramp([10.0, 17.0, 10.0])]), 45.0, "no face is within the slope of 45°"),
    ];
    for (level, slope, words) in cases {
        let settings = BakeSettings::default().with_body(Body::default().with_slope(slope));
        assert_refused(NavMesh::bake(&level, &settings), NothingWalkable, words);
    }
}

#[test]
fn a_level_that_would_need_terabytes_is_refused() {
    let fine =
        BakeSettings::default().with_body(Body::default().with_radius(0.003).with_height(1.0));
    assert_refused(
        NavMesh::bake(&level([ground(2000.0)]), &fine),
        TooLarge,
        "make the cells larger",
    );
    for far in [[1e7, 0.0, 0.0], [0.0, 1e9, 0.0], [0.0, 0.0, -3e38]] {
        let level = level([ground(10.0), ground(10.0).at(far)]);
        assert_refused(
            NavMesh::bake(&level, &BakeSettings::default()),
            TooLarge,
            "from the origin",
        );
    }
}

#[test]
fn a_bad_query_is_refused_and_leaves_the_path_as_it_was() {
    let (mesh, mut finder, plain) = (bake([ground(10.0)]), Pathfinder::new(), PathOptions::default);
    let (first, mut path) = (find(&mesh, [0.0; 3], [1.0; 3]), Path::new());
    path.clone_from(&first);
    let cases = [
        ([NAN; 3], plain(), "NaN"),
        ([0.0, f32::INFINITY, 0.0], plain(), "inf"),
        ([0.0; 3], plain().with_body(1), "body is 1"),
        ([0.0; 3], plain().with_reach(NAN), "reach"),
        ([0.0; 3], plain().with_area_cost(7, 0.0), "cost of area 7"),
        ([0.0; 3], plain().with_area_cost(7, f32::INFINITY), "use the area mask"),
    ];
    for (point, options, words) in cases {
        for [from, to] in [[point, [0.0; 3]], [[0.0; 3], point]] {
            assert_refused(
                finder.find_into(&mesh, from, to, &options, &mut path),
                InvalidValue,
                words,
            );
            assert_refused(finder.connected(&mesh, from, to, &options), InvalidValue, words);
            assert_refused(mesh.ray(from, to, &options), InvalidValue, words);
        }
        assert_refused(mesh.nearest(point, &options), InvalidValue, words);
        assert_refused(finder.nearest_wall(&mesh, point, &options), InvalidValue, words);
        assert_refused(finder.random_point(&mesh, point, 1.0, 0, &options), InvalidValue, words);
    }
    assert_refused(finder.random_point(&mesh, [0.0; 3], -1.0, 0, &plain()), InvalidValue, "radius");
    assert_eq!(path, first);
}

#[test]
fn a_point_however_far_away_is_no_error() {
    let (mut mesh, start) = (bake_with(&house(), &small_tiles()), [9.0, 0.0, -9.0]);
    let endless = PathOptions::default().with_reach(f32::INFINITY);
    for far in [[f32::MAX; 3], [f32::MIN, 0.0, 1.0], [1.0, f32::MIN, 1.0], [1e9, 0.0, -1e9]] {
        mesh.add_link(&Link::between_edges([start, far], [far, [f32::MIN; 3]])).unwrap();
        assert!(!joins(&mesh, start, far) && !joins(&mesh, far, start));
        assert!(!mesh.ray(start, far, &PathOptions::default()).unwrap().unwrap().clear);
        assert!(has_floor(&mesh, mesh.nearest(far, &endless).unwrap().unwrap()), "{far:?}");
        let path = find_with(&mesh, start, far, &PathOptions::default().with_partial(true));
        assert!(path.length().unwrap() < 50.0, "{path:?}");
    }
}

#[test]
fn a_batch_with_one_bad_edit_leaves_the_mesh_as_it_was() {
    let (mut mesh, rock) =
        (bake_with(&house(), &small_tiles()), Volume::cylinder([8.0, 0.0, 0.0], 1.0, 2.0));
    let id = mesh.add_obstacle(&rock).unwrap();
    mesh.prepare().unwrap();
    let (first, link) = (mesh.clone(), Link::new([0.0; 3], [1.0; 3]));
    let cases = [
        (MeshEdit::add_obstacle(&Volume::cuboid([NAN; 3], [1.0; 3], 0.0)), InvalidValue, "centre"),
        (MeshEdit::add_obstacle(&Volume::cylinder([0.0; 3], 0.0, 1.0)), InvalidValue, "radius"),
        (MeshEdit::add_obstacle(&Volume::cylinder([0.0; 3], f32::MAX, 1.0)), InvalidValue, "reach"),
        (
            MeshEdit::add_obstacle(&Volume::prism([[0.0; 2], [1.0; 2], [2.0; 2]], 0.0, 1.0)),
            InvalidValue,
            "area from above",
        ),
        (
            MeshEdit::add_obstacle(&Volume::prism([[0.0; 2]; 0], 0.0, 1.0)),
            InvalidValue,
            "area from above",
        ),
        (MeshEdit::add_area_volume(&rock, 32), InvalidValue, "area is 32"),
        (MeshEdit::add_link(&Link::new([0.0; 3], [NAN; 3])), InvalidValue, "end of the link"),
        (MeshEdit::add_link(&link.clone().with_cost(-1.0)), InvalidValue, "cost is -1"),
        (
            MeshEdit::load_tile(bake([ground(10.0)]).tiles().next().unwrap()),
            InvalidValue,
            "tiles of 128",
        ),
        (MeshEdit::set_obstacle(id, &rock), StaleId, "removed"),
        (MeshEdit::remove_obstacle(id), StaleId, "removed"),
    ];
    for (bad, kind, words) in cases {
        let edits = [
            MeshEdit::remove_obstacle(id),
            MeshEdit::unload_tile([0, 0]),
            MeshEdit::add_link(&link),
            bad,
        ];
        let result = mesh.apply(&edits);
        assert_refused(result.clone(), kind, words);
        assert_refused(result, kind, "index 3");
        assert_same(&mesh, &first);
        assert!(mesh.to_bytes() == first.to_bytes());
    }
}

#[test]
fn a_bake_that_is_refused_leaves_the_mesh_as_it_was() {
    let first = bake_with(&house(), &small_tiles());
    let (mut mesh, corners) = (first.clone(), [[-5.0; 3], [5.0; 3]]);
    assert_refused(
        mesh.rebake(&house(), &BakeSettings::default(), corners),
        InvalidValue,
        "tiles of 128",
    );
    assert_refused(mesh.rebake(&house(), &small_tiles(), [[NAN; 3]; 2]), InvalidValue, "the box");
    assert_refused(mesh.rebake(&level([ground(1e8)]), &small_tiles(), corners), TooLarge, "origin");
    assert_same(&mesh, &first);
}
