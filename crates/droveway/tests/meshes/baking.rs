//! What a bake makes walkable: bodies, solids, areas, and what it collects from a level.

use droveway::{
    BakeProgress, BakeSettings, Baker, Body, Level, NavMesh, Object, PathOptions, Volume,
};

use crate::levels::*;

fn bake_for(body: Body, objects: impl IntoIterator<Item = Object>) -> NavMesh {
    bake_with(&level(objects), &BakeSettings::default().with_body(body))
}

#[test]
fn the_defaults_follow_the_smallest_body() {
    let Body { radius, height, climb, slope, jump_down, .. } = Body::default();
    assert_eq!([radius, height, climb, slope, jump_down], [0.5, 2.0, 0.75, 45.0, 0.0]);
    let bodies = [0.9, 0.75].map(|radius| Body::default().with_radius(radius));
    let mesh = NavMesh::empty(&BakeSettings::default().with_bodies(bodies.to_vec())).unwrap();
    assert_eq!([mesh.cell_size(), mesh.cell_height(), mesh.tile_width()], [0.25, 0.125, 32.0]);
    assert_eq!(mesh.bodies(), bodies);
}

#[test]
fn each_body_keeps_its_own_radius_from_walls_and_drops() {
    let radii = [0.3, 0.5, 1.2];
    let bodies = radii.map(|radius| Body::default().with_radius(radius));
    let level = level([ground(12.0), block([3.0, 0.0, -7.0], [3.1, 3.0, 7.0])]);
    let mesh = bake_with(&level, &BakeSettings::default().with_bodies(bodies.into()));
    for (body, radius) in radii.into_iter().enumerate() {
        for edge in [3.0, -6.0] {
            let ray = mesh.ray([0.0; 3], [edge, 0.0, 0.0], &PathOptions::default().with_body(body));
            let spare = (ray.unwrap().unwrap().end[0] - edge).abs() - radius;
            assert!((-1.5..=2.5).contains(&(spare / mesh.cell_size())), "{radius}: {spare}");
        }
    }
}

#[test]
fn a_ceiling_below_the_height_takes_the_floor() {
    let roofed = [ground(12.0), block([-3.0, 1.5, -3.0], [3.0, 1.7, 3.0])];
    for (height, fits) in [(1.45, true), (1.55, false)] {
        let mesh = bake_for(Body::default().with_height(height), roofed.clone());
        assert_eq!(has_floor(&mesh, [0.0; 3]), fits, "{height}");
    }
}

#[test]
fn a_step_above_the_climb_parts_the_floor() {
    for (step, joined) in [(0.7, true), (0.8, false)] {
        let mesh = bake([ground(12.0), block([0.0, 0.0, -6.0], [6.0, step, 6.0])]);
        assert!(has_floor(&mesh, [3.0, step, 0.0]));
        assert_eq!(joins(&mesh, [-3.0, 0.0, 0.0], [3.0, step, 0.0]), joined, "{step}");
    }
}

#[test]
fn a_ramp_is_floor_up_to_the_slope_however_small_the_climb() {
    for (slope, climb) in [(20.0_f32, 0.75), (45.0, 0.75), (45.0, 0.0), (60.0, 0.1)] {
        for (degrees, walkable) in [(slope - 1.0, true), (slope + 1.0, false)] {
            let rise = 6.0 * degrees.to_radians().tan();
            let ramp = Object::ramp([5.0, rise, 6.0]).at([0.0, rise / 2.0, 0.0]);
            let body = Body::default().with_slope(slope).with_climb(climb);
            let (mesh, middle) = (bake_for(body, [ground(16.0), ramp]), [0.0, rise / 2.0, 0.0]);
            let reached = has_floor(&mesh, middle) && joins(&mesh, [0.0, 0.0, -6.0], middle);
            assert_eq!(reached, walkable, "{degrees}° with a climb of {climb}");
        }
    }
}

#[test]
fn stairs_that_wind_over_themselves_are_one_island() {
    let tread = |step: u8| {
        let (degrees, top) = (15.0 * f32::from(step), 0.15 * f32::from(step + 1));
        let (sin, cos) = degrees.to_radians().sin_cos();
        Object::cuboid([1.6, 0.2, 3.0]).turned(degrees).at([3.0 * sin, top - 0.1, 3.0 * cos])
    };
    let mesh = bake((0..=96).map(tread).chain([ground(14.0)]));
    let path = find(&mesh, [-3.0, 0.0, 6.0], [0.0, 14.55, 3.0]);
    // Four turns, at least a radius outside the well.
    assert_near(path.length().unwrap(), 4.0 * 2.1 * std::f32::consts::TAU, 8.0);
    assert_at(*path.points().last().unwrap(), [0.0, 14.55, 3.0], 0.2);
}

#[test]
fn islands_below_the_smallest_region_are_dropped_unless_they_cross_a_tile_border() {
    let table = |x: f32| Object::cuboid([2.2, 1.5, 2.2]).at([x, 0.75, 4.0]);
    let level = level([ground(16.0), table(4.0), table(0.0)]);
    for (smallest, kept) in [(2.0, [false, true]), (0.5, [true, true])] {
        let mesh = bake_with(&level, &BakeSettings::default().with_smallest_region(smallest));
        assert_eq!([4.0, 0.0].map(|x| has_floor(&mesh, [x, 1.5, 4.0])), kept);
    }
}

#[test]
fn every_kind_of_solid_takes_the_floor_inside_it_unless_that_is_kept() {
    let (size, cube) = ([8.0, 7.0, 8.0], Object::cuboid([8.0, 7.0, 8.0]));
    let solids = [Object::cylinder(4.0, 7.0), Object::ramp(size), Object::stairs(size, 20)];
    for solid in solids.into_iter().chain([soup(triangles_of(cube))]) {
        let level = level([plane(16.0), solid.at([0.0, 3.0, 0.0])]);
        for keep in [false, true] {
            let mesh = bake_with(&level, &BakeSettings::default().with_keep_inside_solids(keep));
            assert_eq!(has_floor(&mesh, [0.0, 0.0, 2.0]), keep);
        }
    }
}

#[test]
fn an_open_box_and_a_room_in_a_solid_keep_their_floors() {
    let mut open = triangles_of(block([-4.0, 0.0, -4.0], [4.0, 4.0, 4.0]));
    open.retain(|corners| corners.iter().any(|corner| corner[1] > 0.0));
    let room = inside_out(block([-3.0, 0.0, -3.0], [3.0, 3.0, 3.0]));
    let rock = [block([-4.0, -1.0, -4.0], [4.0, 4.0, 4.0]), room].map(triangles_of).concat();
    for triangles in [open, rock] {
        let mesh = bake([plane(16.0), soup(triangles)]);
        assert!(has_floor(&mesh, [0.0; 3]) && !joins(&mesh, [0.0; 3], [6.0, 0.0, 6.0]));
    }
}

#[test]
fn an_unwalkable_object_is_in_the_way_and_no_floor() {
    let mesh = bake([ground(16.0), block([-2.0, 0.0, -9.0], [2.0, 0.1, 9.0]).unwalkable()]);
    assert!(!has_floor(&mesh, [0.0; 3]) && !joins(&mesh, [-5.0, 0.0, 0.0], [5.0, 0.0, 0.0]));
}

#[test]
fn objects_give_their_floors_any_of_32_areas() {
    let strip = |area: u8| plane(3.0).at([3.0 * f32::from(area), 0.0, 0.0]).with_area(area);
    let mesh = bake((0..32).map(strip));
    for area in 0..32 {
        assert_eq!(area_at(&mesh, [3.0 * f32::from(area), 0.0, 0.0]), Some(area));
    }
    assert!(joins(&mesh, [0.0; 3], [93.0, 0.0, 0.0]));
}

#[test]
fn of_two_floors_at_one_height_the_higher_area_wins() {
    let (field, road) = (plane(12.0).with_area(2), plane(4.0).with_area(5));
    for objects in [[field.clone(), road.clone()], [road, field]] {
        let mesh = bake(objects);
        assert_eq!([0.0, 4.0].map(|x| area_at(&mesh, [x, 0.0, 0.0])), [Some(5), Some(2)]);
    }
}

#[test]
fn volumes_in_a_bake_mark_their_own_storey_and_the_higher_area_wins() {
    let patch = |x: f32, area: u8| (Volume::cuboid([x, 0.0, 7.0], [4.0, 1.0, 4.0], 0.0), area);
    for areas in [[patch(-1.0, 7), patch(1.0, 3)], [patch(1.0, 3), patch(-1.0, 7)]] {
        let settings = BakeSettings::default().with_area_volumes(areas.into());
        let mesh = bake_with(&level(ground_and_deck()), &settings);
        let found = [-3.2, -2.8, 0.0, 2.8, 3.2].map(|x| area_at(&mesh, [x, 0.0, 7.0]).unwrap());
        assert_eq!((found, area_at(&mesh, [0.0, 3.0, 7.0])), ([0, 7, 7, 3, 0], Some(0)));
    }
}

/// Slabs at x = 0, 10, 20 and 30: a town, a house in it, its cellar on layer 3, and a field on layer 3.
fn estate() -> Level {
    let (mut level, slab) = (Level::new(), |name: &str| ground(6.0).with_name(name));
    let town = level.add(slab("town")).unwrap();
    let house = level.add(slab("house").at([10.0, 0.0, 0.0]).with_parent(town)).unwrap();
    level.add(slab("cellar").at([10.0, 0.0, 0.0]).with_parent(house).with_layer(3)).unwrap();
    level.add(slab("field").at([30.0, -0.5, 0.0]).with_layer(3)).unwrap();
    level
}

fn slabs_baked(level: &Level, settings: BakeSettings) -> Vec<u8> {
    let mesh = bake_with(level, &settings);
    (0..4).filter(|&slab| has_floor(&mesh, [10.0 * f32::from(slab), 0.0, 0.0])).collect()
}

#[test]
fn a_bake_collects_all_or_a_volume_or_nodes_and_filters_by_layer() {
    let (baked, all) = (|settings| slabs_baked(&estate(), settings), BakeSettings::default);
    let under = |names: &[&str]| all().with_nodes(names.iter().map(|&it| it.into()).collect());
    let middle = || all().with_volume([[5.0, -2.0, -5.0], [25.0, 2.0, 5.0]]);
    assert_eq!(baked(all()), [0, 1, 2, 3]);
    assert_eq!(baked(under(&["house"])), [1, 2]);
    assert_eq!(baked(under(&["cellar", "field"])), [2, 3]);
    assert_eq!(baked(middle()), [1, 2]);
    assert_eq!(baked(all().with_layers(1 << 3)), [2, 3]);
    assert_eq!(baked(under(&["town"]).with_layers(1)), [0, 1]);
    assert_eq!(baked(middle().with_layers(1 << 3)), [2]);
}

#[test]
fn a_change_to_an_object_holds_for_all_under_it() {
    let mut level = estate();
    let (house, _) = level.objects().find(|(_, name)| *name == "house").unwrap();
    assert_eq!(level.position(house).unwrap(), [15.0, -1.0, 0.0]);
    level.set_layer(house, 9).unwrap();
    assert_eq!(slabs_baked(&level, BakeSettings::default().with_layers(1 << 9)), [1, 2]);
    level.set_area(house, None).unwrap();
    assert_eq!(slabs_baked(&level, BakeSettings::default()), [0, 3]);
    level.remove(house).unwrap();
    assert!(level.objects().map(|(_, name)| name).eq(["town", "field"]));
    assert_eq!(level.triangle_count(), 24);
}

#[test]
fn a_volume_ends_the_mesh_as_a_drop_does_and_leaves_out_other_storeys() {
    let volume = Some([[-4.0, -1.0, 3.0], [4.0, 2.5, 11.0]]);
    let mesh = bake_with(&level(ground_and_deck()), &BakeSettings::default().with_volume(volume));
    let [low, high] = mesh.bounds().unwrap();
    assert_at(low, [-3.5, 0.0, 3.5], 1.5 * mesh.cell_size());
    assert_at(high, [3.5, 0.0, 10.5], 1.5 * mesh.cell_size());
}

#[test]
fn a_wall_that_runs_or_leans_across_a_border_of_cells_by_a_hair_has_no_gap() {
    for [run, lean] in [[0.01, 0.0], [-0.004, 0.0], [0.0, 0.003], [0.003, -0.002]] {
        for degrees in [0.0_f32, 90.0, 180.0, 270.0] {
            let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
            let corners = corners.map(|[x, y]| [7.0 * x, 2.0 + 2.0 * y, run * x + lean * y]);
            let wall = Object::triangles(corners.into(), vec![[0, 1, 2], [0, 2, 3]]);
            let mesh = bake([ground(12.0), wall.turned(degrees)]);
            assert!(!joins(&mesh, [-3.0, 0.0, -3.0], [3.0, 0.0, 3.0]), "{run}, {lean}, {degrees}°");
        }
    }
}

#[test]
fn a_volume_in_a_bake_marks_by_its_true_outline_and_is_saved() {
    let mud = Volume::cuboid([0.0; 3], [6.0, 1.0, 6.0], 45.0);
    let mesh = bake_with(&level([ground(20.0)]), &small_tiles().with_area_volumes(vec![(mud, 1)]));
    let loaded = NavMesh::from_bytes(&mesh.to_bytes()).unwrap();
    assert_same(&mesh, &loaded);
    let marked = loaded.polygons(0).filter(|it| it.area() == 1);
    assert_near(marked.map(|it| it.size()).sum(), 36.0, 0.01);
}

#[test]
fn a_ramp_keeps_its_width_beside_a_kerb_that_can_be_stepped_on() {
    let ramp = || Object::ramp([3.0, 4.0, 6.0]).at([0.0, 2.0, 0.0]);
    let kerb = ramp().at([3.0, 2.7, 0.0]);
    assert!(has_floor(&bake([ramp(), kerb]), [1.2, 2.0, 0.0]));
}

#[test]
fn house_stairs_need_a_climb_of_one_riser_and_a_leaning_kerb_is_no_stairs() {
    let body = || Body::default().with_climb(0.2);
    let stairs = Object::stairs([3.0, 3.06, 4.76], 17).at([0.0, 1.53, 0.0]);
    let mesh = bake_for(body(), [ground(30.0), stairs, block([-2.0, 0.0, 2.38], [2.0, 3.06, 6.0])]);
    assert!(joins(&mesh, [0.0, 0.0, -6.0], [0.0, 3.06, 4.5]));

    for edge in [0.0, 0.04, 0.08, 0.12] {
        let face = Object::ramp([30.0, 0.36, 0.12]).at([0.0, 0.18, edge - 0.06]);
        let kerb = block([-15.0, 0.0, edge], [15.0, 0.36, 15.0]);
        let mesh = bake_for(body(), [ground(30.0), face, kerb]);
        assert!(!joins(&mesh, [0.0, 0.0, -6.0], [0.0, 0.36, 6.0]), "{edge}");
    }
}

#[test]
fn a_bake_that_finds_little_warns_of_the_likely_cause() {
    let warnings = |objects: Vec<Object>, settings: &BakeSettings| {
        let level = level(objects);
        let baker = Baker::new(&level, settings).unwrap();
        baker.warnings(&baker.bake(&BakeProgress::new()).unwrap()).concat()
    };
    let (room, plain) = (|| block([0.0; 3], [6.0; 3]), BakeSettings::default());
    assert_eq!(warnings(vec![plane(30.0), room()], &plain), "");
    assert!(warnings(vec![inside_out(plane(30.0)), room()], &plain).contains("winding"));
    let on_its_side = block([-15.0, -15.0, -1.0], [15.0, 15.0, 0.0]);
    assert!(warnings(vec![on_its_side, room()], &plain).contains("if Z is up"));
    let giant = Body::default().with_name("giant").with_radius(4.0);
    let two = plain.with_bodies(vec![Body::default(), giant]);
    assert!(warnings(vec![room()], &two).contains("nothing is walkable for the body \"giant\""));
}

#[test]
fn a_vertex_that_no_triangle_uses_is_outside_the_bounds() {
    let vertices = vec![[0.0; 3], [1e8; 3], [0.0, 1.0, 9.0], [9.0, 0.0, 0.0], [-1e8; 3]];
    let level = level([Object::triangles(vertices, vec![[0, 2, 3]])]);
    assert_eq!(level.bounds(), Some([[0.0; 3], [9.0, 1.0, 9.0]]));
}
