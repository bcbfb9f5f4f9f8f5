//! Faults that users of other libraries report, each on a small level.

use droveway::{
    BakeSettings, Baker, Body, Link, MeshEdit, NavMesh, Object, PathOptions, PathStatus,
    Pathfinder, Reason, Volume,
};
use fastrand::Rng;

use crate::checks::flat::edges;
use crate::checks::oracle::Oracle;
use crate::checks::plan::check_polygons;
use crate::checks::source::{Source, random_points};
use crate::levels::*;
use crate::piles::{Solid, carve, random_object};

fn and_prepared(mesh: NavMesh) -> [NavMesh; 2] {
    let mut prepared = mesh.clone();
    prepared.prepare().unwrap();
    [mesh, prepared]
}

#[track_caller]
fn assert_straight(mesh: &NavMesh, from: [f32; 3], to: [f32; 3]) {
    let path = find(mesh, from, to);
    assert_eq!((path.status(), path.points().len()), (PathStatus::Complete, 2), "{path:?}");
    assert_near(path.length().unwrap(), apart(from, to), 1e-3);
}

#[test]
fn every_path_over_an_empty_floor_is_one_segment() {
    let mut random = Rng::with_seed(1);
    for mesh in and_prepared(bake([ground(200.0)])) {
        assert!(mesh.tiles().count() >= 100);
        for _ in 0..500 {
            let [from, to] =
                [(); 2].map(|()| [198.0, 0.0, 198.0].map(|it| (random.f32() - 0.5) * it));
            assert_straight(&mesh, from, to);
        }
    }
}

#[test]
fn a_path_through_tile_corners_or_along_a_border_has_no_kink() {
    for mesh in and_prepared(bake_with(&level([ground(30.0)]), &small_tiles())) {
        let corner =
            |index: i8| [index / 5, 2, index % 5].map(|it| f32::from(it - 2) * mesh.tile_width());
        for (from, to) in
            (0..25).flat_map(|from| (0..25).map(move |to| (from, to))).filter(|it| it.0 != it.1)
        {
            assert_straight(&mesh, corner(from), corner(to));
        }
    }
}

#[test]
fn ramps_and_stairs_across_tile_borders_have_no_kink() {
    for flight in [Object::ramp([4.0, 3.0, 8.0]), Object::stairs([4.0, 3.0, 8.0], 12)] {
        for degrees in [0.0_f32, 17.0, 45.0, 90.0, 200.0, 270.0] {
            let (sin, cos) = degrees.to_radians().sin_cos();
            let along = |length: f32, y: f32| [length * sin, y, length * cos];
            let landing = Object::cuboid([4.0, 3.0, 4.0]).turned(degrees).at(along(6.0, 1.5));
            let level =
                level([ground(24.0), flight.clone().turned(degrees).at([0.0, 1.5, 0.0]), landing]);
            let mesh = bake_with(&level, &BakeSettings::default().with_tile_size(16));
            assert_straight(&mesh, along(-7.0, 0.0), along(6.0, 3.0));
        }
    }
}

/// The walls of a perfect maze of rooms 2 wide, made by a depth-first walk.
fn maze(side: usize) -> Vec<Object> {
    let (mut random, mut trail) = (Rng::with_seed(1), vec![0]);
    let (mut seen, mut open) = (vec![false; side * side], vec![[false; 2]; side * side]);
    while let Some(&room) = trail.last() {
        seen[room] = true;
        let beside = |&other: &usize| {
            (room % side).abs_diff(other % side) + (room / side).abs_diff(other / side) == 1
        };
        let others =
            [room + 1, room + side, room.wrapping_sub(1), room.wrapping_sub(side)].into_iter();
        let others: Vec<usize> =
            others.filter(|&it| seen.get(it) == Some(&false)).filter(beside).collect();
        match random.choice(others) {
            Some(next) => {
                open[room.min(next)][usize::from(room.abs_diff(next) > 1)] = true;
                trail.push(next);
            }
            None => _ = trail.pop(),
        }
    }
    let walls = |room: usize| {
        let [x, z] = [room % side, room / side].map(|it| 2.0 * (it + 1) as f32);
        let lows = [[x - 0.1, 0.0, z - 2.1], [x - 2.1, 0.0, z - 0.1]];
        let closed = lows.into_iter().zip(open[room]).filter(|it| !it.1);
        closed.map(move |(low, _)| block(low, [x + 0.1, 3.0, z + 0.1]))
    };
    (0..side * side).flat_map(walls).collect()
}

#[test]
fn a_large_maze_gets_its_complete_path() {
    let mesh = bake(maze(60).into_iter().chain([block([0.0, -1.0, 0.0], [120.0, 0.0, 120.0])]));
    let oracle = Oracle::new(&mesh, &PathOptions::default());
    for mesh in and_prepared(mesh) {
        let ends = [[1.0, 0.0, 1.0], [119.0, 0.0, 119.0]];
        let path = oracle.check(&mut Pathfinder::new(), &mesh, ends).unwrap();
        assert!(path.points().len() > 256, "{}", path.points().len());
        let costly =
            find_with(&mesh, ends[0], ends[1], &PathOptions::default().with_area_cost(1, 3.0));
        assert_near(costly.length().unwrap(), path.length().unwrap(), 1.0);
    }
}

/// That it takes no search shows in `allocations.rs`.
#[test]
fn a_goal_on_an_island_is_unreachable() {
    let mesh = bake([ground(100.0), block([20.0, 0.0, 20.0], [26.0, 5.0, 26.0])]);
    let path = find(&mesh, [-40.0, 0.0, -40.0], [23.0, 5.0, 23.0]);
    assert_eq!(
        (path.status(), path.reason()),
        (PathStatus::Unreachable, Some(Reason::Disconnected))
    );
    assert_eq!((path.points(), path.length(), path.cost()), (&[][..], None, None));
}

#[test]
fn closed_boxes_have_no_floor_inside() {
    let cube = |at| Object::cuboid([6.0; 3]).at(at);
    for floor in [ground(30.0), plane(30.0)] {
        for others in [
            vec![],
            vec![cube([2.0, 3.0, 1.0])],
            vec![cube([0.0, 3.0, 0.0])],
            vec![cube([1.0, 0.0, 0.0]).turned(30.0)],
        ] {
            let level = level([floor.clone(), cube([0.0, 3.0, 0.0])].into_iter().chain(others));
            for settings in [BakeSettings::default(), BakeSettings::default().with_tile_size(16)] {
                let mesh = bake_with(&level, &settings);
                let mut corners = mesh.polygons(0).flat_map(|polygon| polygon.corners());
                assert_eq!(
                    corners.find(|[x, y, z]| x.abs() < 3.0 && z.abs() < 3.0 && *y < 5.0),
                    None
                );
                assert!(has_floor(&mesh, [0.0, 6.0, 0.0]) && !has_floor(&mesh, [0.0; 3]));
            }
        }
    }
}

#[test]
fn the_floor_stays_in_a_sealed_room_a_sky_box_and_under_a_lone_roof() {
    let walls = [0.0_f32, 90.0, 180.0, 270.0].map(|degrees| {
        let (sin, cos) = degrees.to_radians().sin_cos();
        Object::cuboid([8.4, 4.0, 0.4]).turned(degrees).at([4.0 * sin, 2.0, 4.0 * cos])
    });
    let room = walls.into_iter().chain([block([-4.2, 4.0, -4.2], [4.2, 4.4, 4.2])]).collect();
    let (sky, hollow) = (
        inside_out(Object::cuboid([40.0; 3])),
        inside_out(block([-4.0, 0.0, -4.0], [4.0, 4.0, 4.0])),
    );
    let roof = plane(8.0).at([0.0, 3.0, 0.0]);
    for cover in [room, vec![sky], vec![hollow], vec![roof.clone()], vec![inside_out(roof)]] {
        assert!(has_floor(&bake(cover.into_iter().chain([ground(20.0)])), [0.0; 3]));
    }
}

#[test]
fn a_wide_door_is_open_and_a_narrow_one_closed_at_any_angle_and_offset() {
    let mut random = Rng::with_seed(1);
    for degrees in (0..=90).step_by(3).chain((0..60).map(|it| it * 45)).map(|it| it as f32) {
        for (width, open) in [(1.6, true), (0.9, false)] {
            let mut level = level([ground(12.0)]);
            let door = level
                .add(Object::empty().turned(degrees).at([random.f32(), 0.0, random.f32()]))
                .unwrap();
            wall_with_door(width)
                .into_iter()
                .for_each(|it| _ = level.add(it.with_parent(door)).unwrap());
            let (mesh, (sin, cos)) =
                (bake_with(&level, &BakeSettings::default()), degrees.to_radians().sin_cos());
            let [from, to] = [-4.0, 4.0].map(|length| [length * sin, 0.0, length * cos]);
            assert_eq!(
                joins(&mesh, from, to),
                open,
                "{width} wide at {degrees}°, at {:?}",
                level.position(door)
            );
        }
    }
}

#[test]
fn a_target_that_jumps_snaps_to_the_floor_beneath_it() {
    let mesh = bake(ground_and_deck());
    assert_at(snap(&mesh, [0.0, 1.8, 7.0]).unwrap(), [0.0, 0.0, 7.0], mesh.cell_height());
    assert!(joins(&mesh, [9.0, 0.0, 0.0], [0.0, 1.8, 7.0]));
}

#[test]
fn a_ray_from_a_deck_into_the_hold_is_not_clear() {
    let mesh = bake_with(&house(), &BakeSettings::default());
    let clear = |from, to| mesh.ray(from, to, &PathOptions::default()).unwrap().unwrap().clear;
    assert!(clear([-3.0, 3.0, 7.0], [3.0, 3.0, 7.0]) && clear([0.0, 3.0, 7.0], [0.0, 0.0, -8.0]));
    assert!(!clear([-3.0, 3.0, 7.0], [3.0, 0.0, 7.0]) && !clear([-3.0, 0.0, 7.0], [3.0, 3.0, 7.0]));
    assert!(!clear([0.0, 3.0, 7.0], [0.0, 0.0, 7.0]));
}

#[test]
fn a_path_that_follows_the_ground_keeps_to_a_hill() {
    let hill = |x: f32, z: f32| 3.0 * (-((x - 15.0).powi(2) + (z - 15.0).powi(2)) / 20.0).exp();
    let heights = (0..121 * 121).map(|it| hill((it % 121) as f32 / 4.0, (it / 121) as f32 / 4.0));
    let mesh = bake([Object::height_field([121, 121], 0.25, heights.collect())]);
    for [from, to] in [[[2.0, 0.0, 15.0], [28.0, 0.0, 15.0]], [[27.0, 0.0, 28.0], [3.0, 0.0, 2.5]]]
    {
        assert_straight(&mesh, from, to);
        let path = find_with(&mesh, from, to, &PathOptions::default().with_follow_ground(true));
        assert_near(path.length().unwrap(), apart(from, to), 0.01);
        for ([a, b], step) in
            path.points().array_windows().flat_map(|leg| (0..=20).map(move |it| (leg, it)))
        {
            let [x, y, z] =
                [0, 1, 2].map(|axis| a[axis] + (b[axis] - a[axis]) * step as f32 / 20.0);
            assert_near(y, hill(x, z), mesh.cell_height());
        }
    }
}

#[test]
fn a_random_point_near_a_spot_on_a_huge_polygon_is_always_found() {
    let settings = BakeSettings::default().with_cell_size(0.5).with_tile_size(240);
    let mesh = bake_with(&level([block([1.0, -1.0, 1.0], [103.0, 0.0, 103.0])]), &settings);
    assert!(mesh.polygons(0).any(|polygon| polygon.size() > 9_900.0));
    let (mut finder, centre) = (Pathfinder::new(), [31.0, 0.0, 77.0]);
    for seed in 0..1000 {
        let point = finder
            .random_point(&mesh, centre, 1.0, seed, &PathOptions::default())
            .unwrap()
            .unwrap();
        assert!(
            (1e-3..=1.0).contains(&apart(point, centre)) && joins(&mesh, centre, point),
            "{point:?}"
        );
    }
}

#[test]
fn a_link_over_ten_tiles_is_there_while_both_its_ends_are_loaded() {
    let (ends, settings) = ([[2.5, 0.0, 2.5], [56.0, 0.0, 2.5]], small_tiles());
    let level = level(ends.map(|[x, _, z]| ground(12.0).at([x, -0.5, z])));
    let baker = Baker::new(&level, &settings).unwrap();
    let mut tiles: Vec<_> = baker.tiles().map(|position| baker.bake_tile(position)).collect();
    for seed in 0..10 {
        let mut mesh = NavMesh::empty(&settings).unwrap();
        mesh.add_link(&Link::new(ends[0], ends[1])).unwrap();
        assert_eq!(mesh.tile_at(ends[1])[0] - mesh.tile_at(ends[0])[0], 10);
        Rng::with_seed(seed).shuffle(&mut tiles);
        tiles.iter().for_each(|tile| mesh.load_tile(tile).unwrap());
        let [from, to] = ends.map(|[x, y, z]| [x, y, z + 4.5]);
        for position in ends.map(|end| mesh.tile_at(end)) {
            assert!(joins(&mesh, from, to) && joins(&mesh, to, from));
            mesh.unload_tile(position);
            assert!(!joins(&mesh, from, to) && !joins(&mesh, to, from));
            mesh.load_tile(&baker.bake_tile(position)).unwrap();
        }
    }
}

#[test]
fn a_cheap_link_within_one_polygon_is_taken() {
    let settings = BakeSettings::default().with_cell_size(0.5).with_tile_size(240);
    let mut mesh = bake_with(&level([block([1.0, -1.0, 1.0], [70.0, 0.0, 20.0])]), &settings);
    let link =
        mesh.add_link(&Link::new([9.0, 0.0, 10.0], [61.0, 0.0, 10.0]).with_cost(1.0)).unwrap();
    for mesh in and_prepared(mesh) {
        assert_eq!(mesh.polygons(0).count(), 1);
        let path = find(&mesh, [10.0, 0.0, 10.0], [60.0, 0.0, 10.0]);
        assert_eq!(path.links().collect::<Vec<_>>(), [(1, Some(link))]);
        assert_near(path.cost().unwrap(), 3.0, 0.01);
    }
}

#[test]
fn there_is_no_way_back_up_a_drop_or_through_a_masked_area() {
    let (mut mesh, top, below) = (bake(ground_and_deck()), [0.0, 3.0, 7.0], [9.0, 0.0, 7.0]);
    mesh.add_link(&Link::new([4.0, 3.0, 7.0], [6.0, 0.0, 7.0]).one_way()).unwrap();
    assert!(joins(&mesh, top, below) && !joins(&mesh, below, top));

    let mut mesh = bake_with(&house(), &BakeSettings::default());
    mesh.add_area_volume(&Volume::cuboid([0.0, 1.5, -1.0], [4.0, 4.0, 1.0], 0.0), 3).unwrap();
    let masked = PathOptions::default().with_area_mask(!(1 << 3));
    assert!(joins(&mesh, below, top) && !joins_with(&mesh, below, top, &masked));
    assert_eq!(find_with(&mesh, below, top, &masked).reason(), Some(Reason::Disconnected));
}

#[test]
fn a_loaded_mesh_is_carved_as_the_first_one_is() {
    let mut first = bake_with(&house(), &small_tiles());
    let mut loaded = NavMesh::from_bytes(&first.to_bytes()).unwrap();
    let solids = Solid::several(&mut Rng::with_seed(3));
    assert_eq!(carve(&mut first, &solids), carve(&mut loaded, &solids));
    assert_same(&first, &loaded);
}

#[test]
fn only_the_small_body_goes_through_a_narrow_door() {
    let bodies = [0.3, 1.0].map(|radius| Body::default().with_radius(radius));
    let level = level(wall_with_door(1.2).into_iter().chain([ground(12.0)]));
    let mesh = bake_with(&level, &BakeSettings::default().with_bodies(bodies.into()));
    let through = |body| {
        joins_with(
            &mesh,
            [0.0, 0.0, -3.0],
            [0.0, 0.0, 3.0],
            &PathOptions::default().with_body(body),
        )
    };
    assert_eq!([through(0), through(1)], [true, false]);
}

#[test]
fn a_thousand_obstacles_come_and_go_in_two_batches() {
    let first = bake([ground(100.0)]);
    let places: Vec<_> = (0..1000)
        .map(|it| [(it % 32) as f32 * 3.0 - 47.0, 0.0, (it / 32) as f32 * 3.0 - 47.0])
        .collect();
    let edits: Vec<_> =
        places.iter().map(|&at| MeshEdit::add_obstacle(&Volume::cylinder(at, 0.4, 2.0))).collect();
    let mut mesh = first.clone();
    let added = mesh.apply(&edits).unwrap().obstacles;
    check_polygons(&mesh, 0);
    assert_eq!((added.len(), mesh.obstacles().count()), (1000, 1000));
    assert!(
        places
            .iter()
            .all(|&[x, y, z]| !has_floor(&mesh, [x, y, z]) && has_floor(&mesh, [x + 1.5, y, z]))
    );
    assert_ne!(mesh.state_hash(), first.state_hash());
    mesh.apply(&added.into_iter().map(MeshEdit::remove_obstacle).collect::<Vec<_>>()).unwrap();
    assert_same(&mesh, &first);
}

#[test]
fn ends_exactly_on_vertices_and_edges_get_the_shortest_path() {
    let mut mesh = bake_with(&house(), &BakeSettings::default());
    mesh.add_obstacle(&Volume::cuboid([8.0, 1.0, 0.0], [2.0; 3], 0.0)).unwrap();
    let (oracle, mut finder) = (Oracle::new(&mesh, &PathOptions::default()), Pathfinder::new());
    let sides = oracle.plan.faces.iter().flat_map(|face| edges(&face.corners));
    let ends = sides.flat_map(|[a, b]| [a, [0, 1, 2].map(|axis| a[axis].midpoint(b[axis]))]);
    let ends: Vec<_> = ends.filter(|&end| has_floor(&mesh, end)).collect();
    for mesh in and_prepared(mesh) {
        for (&from, &to) in
            ends.iter().flat_map(|from| ends.iter().step_by(7).map(move |to| (from, to)))
        {
            assert_eq!(find(&mesh, from, to).status(), PathStatus::Complete);
            oracle.check(&mut finder, &mesh, [from, to]);
        }
    }
}

#[test]
fn a_level_far_from_the_origin_is_as_good_as_one_at_it() {
    let floor_at = |offset: f32| {
        let (mut level, random) = (level([]), &mut Rng::with_seed(5));
        let root = level.add(Object::empty().at([offset, offset, -offset])).unwrap();
        let objects = [ground(28.0)].into_iter().chain((0..15).map(|_| random_object(random)));
        objects.for_each(|object| _ = level.add(object.with_parent(root)).unwrap());
        let mesh = bake_with(&level, &BakeSettings::default());
        let (source, oracle) =
            (Source::new(&level, &mesh, 0), Oracle::new(&mesh, &PathOptions::default()));
        let points = random_points(&mesh, 0, random, 400);
        points.iter().for_each(|&point| _ = source.check_room(point));
        points
            .array_windows()
            .for_each(|&ends| _ = oracle.check(&mut Pathfinder::new(), &mesh, ends));
        mesh.polygons(0).map(|polygon| polygon.size()).sum::<f32>()
    };
    assert_near(floor_at(5000.0) / floor_at(0.0), 1.0, 0.02);
}

#[test]
fn floors_stay_floors_under_a_mirror() {
    for [x, z] in [[-1.0, 1.0], [1.0, -2.0], [-1.0, -1.0]] {
        let mirror =
            [[x, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, z, 0.0], [0.0, 0.0, 0.0, 1.0]];
        let mut level = level([]);
        let node = level.add(Object::empty().with_transform(mirror)).unwrap();
        level.add(plane(20.0).with_parent(node)).unwrap();
        level.add(block([2.0, 0.0, 2.0], [8.0, 6.0, 8.0]).with_parent(node)).unwrap();
        let mesh = bake_with(&level, &BakeSettings::default());
        let floors = [[0.0; 3], [5.0 * x, 6.0, 5.0 * z], [5.0 * x, 0.0, 5.0 * z]]
            .map(|at| has_floor(&mesh, at));
        assert_eq!(floors, [true, true, false]);
    }
}

#[test]
fn degenerate_and_repeated_triangles_change_nothing() {
    let cube = Object::cuboid([6.0; 3]).at([4.0, 3.0, 4.0]);
    let line = vec![[-5.0, 0.0, -5.0], [-3.0, 0.0, -3.0], [-1.0, 0.0, -1.0]];
    let slivers = Object::triangles(line, vec![[0, 1, 2], [0, 0, 0], [0, 2, 2], [2, 1, 0]]);
    let twice = |object| soup(triangles_of(object).repeat(2));
    let clean = bake([plane(20.0), cube.clone()]);
    assert_same(&bake([plane(20.0), plane(20.0), slivers, cube.clone(), cube.clone()]), &clean);
    assert_same(&bake([twice(plane(20.0)), twice(cube)]), &clean);
}
