//! Scenes with a `[navmesh]` table.

use droveway::{Body, NavMesh, PathOptions, PathStatus, Pathfinder, Volume};
use droveway_scene::{Scene, SceneLevel, Simulation};

#[track_caller]
fn level(keys: &str) -> SceneLevel {
    Scene::new("test.toml", format!("[navmesh]\n{keys}")).level(&[]).unwrap()
}

#[track_caller]
fn start(text: &str, overrides: &[&str]) -> Simulation {
    let overrides: Vec<String> = overrides.iter().map(|it| it.to_string()).collect();
    Simulation::new(&Scene::new("test.toml", text), &overrides).unwrap()
}

#[track_caller]
fn mesh(keys: &str) -> NavMesh {
    start(&format!("[navmesh]\n{keys}"), &[]).mesh().unwrap().clone()
}

/// The length of a complete path.
fn walk(mesh: &NavMesh, from: [f32; 3], to: [f32; 3]) -> Option<f32> {
    let path = Pathfinder::new().find(mesh, from, to, &PathOptions::default()).unwrap();
    path.length().filter(|_| path.status() == PathStatus::Complete)
}

fn areas(mesh: &NavMesh) -> Vec<u8> {
    let mut areas: Vec<u8> = mesh.polygons(0).map(|polygon| polygon.area()).collect();
    areas.sort_unstable();
    areas.dedup();
    areas
}

#[test]
fn an_empty_table_is_a_flat_floor_with_the_library_s_settings() {
    assert_eq!(level("").level.bounds(), Some([[-10.0, -1.0, -10.0], [10.0, 0.0, 10.0]]));
    assert_eq!(level("").settings, Default::default());
    assert_eq!(walk(&mesh(""), [-8.0, 0.0, 0.0], [8.0, 0.0, 0.0]), Some(16.0));
}

#[test]
fn the_flags_of_bake_are_keys() {
    let settings = level(
        "radius = 0.4\nheight = 1.8\nclimb = 0.5\nslope = 30\njump_down = 3\ncell_size = 0.2
         cell_height = 0.05\ntile_size = 64\nsmallest_region = 5\nkeep_inside_solids = true
         volume = '9,-1,-3:-9, 2, 3'\nnode = 'ground'\nlayers = [0, 4]",
    )
    .settings;
    let body = Body::default().with_radius(0.4).with_height(1.8).with_climb(0.5).with_slope(30.0);
    let expected = droveway::BakeSettings::default()
        .with_body(body.with_jump_down(3.0))
        .with_cell_size(0.2)
        .with_cell_height(0.05)
        .with_tile_size(64)
        .with_smallest_region(5.0)
        .with_keep_inside_solids(true)
        .with_volume([[-9.0, -1.0, -3.0], [9.0, 2.0, 3.0]])
        .with_nodes(vec!["ground".to_owned()])
        .with_layers(0b1_0001);
    assert_eq!(settings, expected);
}

#[test]
fn bodies_take_what_they_leave_out_from_the_table() {
    let bodies = level("height = 3\nbodies = [{ name = 'ogre', radius = 1 }, { height = 1 }]");
    let ogre = Body::default().with_name("ogre").with_radius(1.0).with_height(3.0);
    let other = Body::default().with_name("body-1").with_height(1.0);
    assert_eq!(bodies.settings.bodies, [ogre, other]);
}

#[test]
fn a_shape_is_centred_on_at() {
    for (shape, triangles, high) in [
        ("", 12, [1.5, 2.5, 3.5]),
        (", box = [2, 4, 6], rotation = 90", 12, [4.0, 4.0, 4.0]),
        (", cylinder = { radius = 2, height = 6 }", 124, [3.0, 5.0, 5.0]),
        (", ramp = [2, 4, 6]", 8, [2.0, 4.0, 6.0]),
        (", stairs = [2, 4, 6]", 8 * 16 + 4, [2.0, 4.0, 6.0]),
        (", stairs = [2, 4, 6], steps = 10", 8 * 10 + 4, [2.0, 4.0, 6.0]),
    ] {
        let level = level(&format!("shapes = [{{ at = [1, 2, 3]{shape} }}]")).level;
        let low = [2.0 - high[0], 4.0 - high[1], 6.0 - high[2]];
        assert_eq!((level.triangle_count(), level.bounds()), (triangles, Some([low, high])));
    }
}

#[test]
fn a_file_is_relative_to_the_scene_and_shapes_join_it_unscaled() {
    let folder = tempfile::tempdir().unwrap();
    let model = "o floor\nv 0 0 0\nv 3 0 0\nv 3 2 0\nv 0 2 0\nf 1 2 3 4";
    std::fs::write(folder.path().join("floor.obj"), model).unwrap();
    std::fs::write(folder.path().join("hill.pgm"), "P2 2 2 255 0 0 0 255 ").unwrap();
    let load = |keys: &str| {
        Scene::new(folder.path().join("a.toml"), format!("[navmesh]\n{keys}")).level(&[])
    };
    let found = load("file = 'floor.obj'\nscale = 4\nup = 'z'\nshapes = [{}]").unwrap();
    assert_eq!(found.level.bounds(), Some([[-0.5, -0.5, -8.0], [12.0, 0.5, 0.5]]));
    assert_eq!(found.file, Some(folder.path().join("floor.obj")));
    let found = load("file = 'hill.pgm'\nscale = 2\nheight_range = 3").unwrap();
    assert_eq!(found.level.bounds(), Some([[0.0; 3], [2.0, 6.0, 2.0]]));
    for (keys, expected) in [
        ("file = 'hill.pgm'\nscale = 0\nheight_range = 1", "a.toml:3: the scale is 0"),
        ("file = 'hill.pgm'\nscale = 1\nheight_range = 0", "a.toml:4: the height range is 0"),
    ] {
        let error = load(keys).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn areas_and_layers_go_by_shape_by_name_and_by_volume() {
    let shapes = "shapes = [
        { name = 'a', at = [0, 0, 0], box = [6, 1, 6], area = 1 },
        { name = 'b', at = [8, 0, 0], box = [6, 1, 6], area = 2, layer = 1 },
        { name = 'c', at = [16, 0, 0], box = [6, 1, 6], unwalkable = true },
    ]";
    for (keys, expected) in [
        ("", &[1, 2][..]),
        ("area = { a = 7, c = 8 }", &[2, 7, 8]),
        ("unwalkable = ['a']", &[2]),
        ("layers = [0]", &[1]),
        ("layers = [0]\nlayer = { a = 3, b = 0 }", &[2]),
        ("node = ['b', 'c']", &[2]),
        ("area_volumes = [{ area = 9, box = [2, 4, 2] }]", &[1, 2, 9]),
    ] {
        assert_eq!(areas(&mesh(&format!("{shapes}\n{keys}"))), expected, "{keys}");
    }
}

#[test]
fn a_prism_turns_about_at_as_a_box_does() {
    let keys = "at = [10, 1, 20], rotation = 90, prism = { corners = [[0, 0], [0, 4], [2, 0]] }";
    let expected = Volume::prism([[10.0, 20.0], [14.0, 20.0], [10.0, 18.0]], 0.5, 1.5);
    assert_eq!(
        level(&format!("area_volumes = [{{ {keys} }}]")).settings.area_volumes,
        [(expected, 1)]
    );
}

#[test]
fn obstacles_cut_the_mesh_and_links_join_it() {
    let wall = "obstacles = [{ name = 'wall', box = [30, 4, 1], rotation = 90 }]";
    let (west, east) = ([-5.0, 0.0, 0.0], [5.0, 0.0, 0.0]);
    for (link, expected) in [
        ("", [false, false]),
        ("{ from = [-2, 0, 0], to = [2, 0, 0], cost = 1 }", [true, true]),
        ("{ from = [-2, 0, 0], to = [2, 0, 0], one_way = true }", [true, false]),
        ("{ from_edge = [[-2, 0, -1], [-2, 0, 1]], to_edge = [[2, 0, -1], [2, 0, 1]] }", [true; 2]),
    ] {
        let mesh = mesh(&format!("{wall}\nlinks = [{link}]"));
        let found = [walk(&mesh, west, east), walk(&mesh, east, west)];
        assert_eq!(found.map(|length| length.is_some()), expected, "{link}");
    }
}

#[test]
fn the_mesh_counts_in_the_hash() {
    let hash = |overrides| start("[navmesh]", overrides).state_hash();
    assert_eq!(hash(&[]), hash(&["navmesh.radius=0.5"]));
    assert_ne!(hash(&[]), hash(&["navmesh.radius=1"]));
    assert_ne!(hash(&[]), hash(&["navmesh.obstacles.0.box=[2, 2, 2]"]));
}

#[test]
fn the_keep_has_what_it_says() {
    let text = include_str!("../../../examples/keep.toml");
    let level = Scene::new("keep.toml", text).level(&[]).unwrap().level;
    let place = |name| level.position(level.objects().find(|it| it.1 == name).unwrap().0).unwrap();
    let reached = |overrides| {
        let mesh = start(text, overrides).mesh().unwrap().clone();
        let goals = ["passage", "lookout", "beacon", "altar"];
        goals.map(|goal| walk(&mesh, place("gate"), place(goal)).is_some())
    };
    assert_eq!(reached(&[]), [true, true, true, false]);
    assert_eq!(reached(&["navmesh.links=[]"]), [true, true, false, false]);
    assert_eq!(areas(start(text, &[]).mesh().unwrap()), [0, 1]);
}

#[test]
fn the_mesh_in_the_manual_bakes() {
    let page = include_str!("../../../docs/scenes.md");
    let mut blocks = page.split("```").filter_map(|block| block.strip_prefix("toml"));
    let simulation = start(blocks.find(|block| block.contains("[navmesh]")).unwrap(), &[]);
    assert!(walk(simulation.mesh().unwrap(), [-8.0, 0.0, -8.0], [0.0, 3.0, 6.0]).is_some());
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (keys, line, expected) in [
        ("raduis = 1", 2, "unknown key `raduis`"),
        ("file = 'gone.glb'", 2, "gone.glb: no such file"),
        ("up = 'x'", 2, "unknown value `x`"),
        ("\nscale = 2", 3, "`scale` and `up` apply to a `file`"),
        ("height_range = 2", 2, "`height_range` applies only"),
        ("cell_size = 0.2\nradius = 0.1", 3, "the radius is 0.1"),
        ("height = 1\nclimb = 1.5", 3, "the climb is 1.5"),
        ("height = 2\ncell_height = 0", 3, "the cell height is 0.0"),
        ("radius = 1\ncell_size = nan", 3, "the cell size is NaN"),
        ("\nslope = 90", 3, "the slope is 90.0"),
        ("\njump_down = -1", 3, "jump down is -1.0"),
        ("\ntile_size = 4", 3, "the tile size is 4"),
        ("\nsmallest_region = -1", 3, "`smallest_region` is -1"),
        ("bodies = [\n{ climb = 1 },\n{ climb = 3 }]", 4, "\"body-1\", the climb is 3.0"),
        ("bodies = [\n{ radius = 1 },\n{ radius = -3 }]", 4, "the radius is -3.0"),
        ("bodies = [\n{ name = 'a' },\n{ name = 'a' }]", 4, "a body is already named \"a\""),
        ("volume = '0,0,0:1,1'", 2, "not two opposite corners"),
        ("volume = '0,0,0:1,0,1'", 2, "not two opposite corners"),
        ("\nnode = ['ground', 'grund']", 3, "no object is named \"grund\""),
        ("\nnode = 3", 3, "a name, or a list of names"),
        ("[navmesh.area]\nground = 1\npond = 2", 4, "no object is named \"pond\""),
        ("\narea.ground = 32", 3, "the area is 32"),
        ("layers = [0,\n32]", 3, "a layer is from 0 to 31"),
        ("[[navmesh.shapes]]\nat = [1, 2]", 3, "[1.0, 2.0] is not three numbers"),
        ("[[navmesh.shapes]]\nbox = [1, 0, 1]", 3, "a side is 0.0"),
        ("[[navmesh.shapes]]\nbox = [1, 1, 1]\nramp = [1, 1, 1]", 4, "give only one of"),
        ("[[navmesh.shapes]]\nstairs = [1, 1, 1]\nsteps = 0", 4, "the steps is 0"),
        ("[[navmesh.shapes]]\nsteps = 3", 3, "only `stairs` have `steps`"),
        ("[[navmesh.shapes]]\nrotation = inf", 3, "the rotation is inf"),
        ("[[navmesh.shapes]]\nlayer = 40", 3, "the layer is 40"),
        ("[[navmesh.shapes]]\nunwalkable = true\narea = 1", 4, "has no area"),
        ("[[navmesh.area_volumes]]\ncylinder.radius = -1", 3, "radius is -1.0"),
        ("[[navmesh.obstacles]]\nprism.corners = [[0, 0], [1, 1]]", 3, "area from above"),
        ("[[navmesh.obstacles]]\narea = 1", 3, "an obstacle has no area"),
        ("obstacles = [{ name = 'a' },\n{ name = 'a' }]", 3, "an obstacle is already named"),
        ("[[navmesh.links]]\nfrom = [0, 0, 0]", 2, "a link has `from` and `to`"),
        ("[[navmesh.links]]\nto_edge = [[0, 0, 0]]", 3, "an edge is two points"),
        ("[[navmesh.links]]\nfrom = [0, 0, 0]\nto = [1, 0, 0]\ncost = -1", 5, "cost is -1.0"),
        ("shapes = [{ box = [0.1, 0.1, 0.1] }]", 1, "nothing is walkable"),
        ("[grid]", 2, "a [grid] or a [navmesh], not both"),
        ("links = [{ name = 'a' },\n{ name = 'a' }]", 3, "a link is already named"),
    ] {
        let scene = Scene::new("test.toml", format!("[navmesh]\n{keys}"));
        let error = Simulation::new(&scene, &[]).unwrap_err().to_string();
        let is_placed = error.starts_with(&format!("test.toml:{line}: "));
        assert!(is_placed && error.contains(expected), "{keys}\n{error}");
    }
    let error = Scene::new("test.toml", "[grid]").level(&[]).unwrap_err();
    assert_eq!(error.to_string(), "test.toml: the scene has no [navmesh] table");
}
