//! `run` with agents on a mesh, and with crowds.

use image::RgbaImage;
use serde_json::{Value, json};

use crate::folder::Folder;
use crate::pictures::{BLUE, GREEN, gif, pixels_of, png};

const RED: [u8; 3] = [0xdc, 0x44, 0x37];
const BLUE_TRAIL: [u8; 3] = [0x9a, 0xbc, 0xec];
const SKIN: [u8; 3] = [0xf0, 0xc0, 0x90];
/// The height of a legend of one row, with its margin.
const LEGEND: u32 = 45;

/// The pixels of a colour, outside the legend.
pub fn shown(picture: &RgbaImage, colour: [u8; 3]) -> Vec<[u32; 2]> {
    pixels_of(picture, colour).filter(|at| at[1] < picture.height() - LEGEND).collect()
}

pub fn still(scene: &str, flags: &str) -> RgbaImage {
    let folder = Folder::new();
    folder.write("scene.toml", scene);
    folder.json(format!("run scene.toml --out end.png {flags}").trim_end(), 0);
    png(&folder, "end.png")
}

#[test]
fn a_run_on_a_mesh_is_traced_and_summed_up() {
    let folder = Folder::new();
    folder.write(
        "scene.toml",
        "seconds = 2\n[navmesh]\n[[agents]]\nname = 'guard'\npatrol = [[0, 0, 3]]\npatrol_wait = 1",
    );
    assert_eq!(folder.json("run scene.toml --trace t.jsonl --every 120", 0)["steps"], 120);
    let last: Value = serde_json::from_str(folder.read("t.jsonl").lines().last().unwrap()).unwrap();
    assert_eq!(last["agents"][0]["position"], json!([0.0, 0.0, 3.0]));
    assert_eq!(last["events"][0], json!({"kind": "patrol-point", "agent": "guard", "index": 0}));
    assert!(folder.run("run scene.toml").out.contains("guard: arrived at (0.00, 0.00, 3.00)"));
    assert!(folder.run("run crowd --seconds 1").out.contains("agents: 16 idle, 88 moving"));
}

#[test]
fn a_wall_or_an_obstacle_hides_what_is_behind_it() {
    let ground = "{ at = [0, -0.5, 0], box = [12, 1, 12] }";
    let seen = |wall: &str, obstacle: &str, z: i32| {
        let scene = format!(
            "seconds = 0\nagents = [{{ at = [0, 0, {z}] }}]
             navmesh = {{ shapes = [{ground}, {wall}], obstacles = [{obstacle}] }}"
        );
        shown(&still(&scene, "--view 0,30 --cut none --width 640"), BLUE).len()
    };
    let [high, low] = ["{ box = [6, 8, 0.4] }", "{ box = [6, 3.4, 0.4] }"];
    assert_eq!([seen(high, "", -1), seen("", high, -1)], [0, 0]);
    assert!((1..seen(low, "", 1) * 3 / 4).contains(&seen(low, "", -1)), "only its shoulders show");
}

#[test]
fn a_figure_shows_its_facing_from_the_side_and_from_above() {
    for view in ["0,40", "above"] {
        let face = |x: i32| {
            let scene =
                format!("seconds = 0\nnavmesh = {{}}\nagents = [{{ facing = [{x}, 0, 0] }}]");
            let skin = shown(&still(&scene, &format!("--view {view} --width 640")), SKIN);
            skin.iter().map(|at| at[0]).sum::<u32>() / skin.len() as u32
        };
        assert!(face(1) > face(-1) + 2, "{view}");
    }
}

#[test]
fn a_film_on_a_mesh_shows_an_obstacle_only_while_it_is_there() {
    let folder = Folder::new();
    folder.write(
        "scene.toml",
        "seconds = 3\nnavmesh = {}\nagents = [{ at = [-8, 0, 8], go_to = [8, 0, 8] }]
         events = [
             { time = 0.5, add_obstacle = { name = 'crate', box = [4, 4, 4] } },
             { time = 2.5, remove_obstacle = 'crate' },
         ]",
    );
    folder.json("run scene.toml --out film.gif --fps 1 --width 640", 0);
    let frames = gif(&folder, "film.gif");
    let is_brown =
        |it: &&image::Rgba<u8>| it[0] > 180 && (130..170).contains(&it[1]) && it[2] < 115;
    let has_crate = frames.iter().map(|it| it.buffer().pixels().filter(is_brown).count() > 2000);
    assert_eq!(has_crate.collect::<Vec<_>>(), [false, true, true, false]);
    let [first, last] = [0, 3].map(|frame| shown(frames[frame].buffer(), BLUE));
    assert!(last.iter().all(|at| at[0] > first[0][0] + 100), "it has moved, and left no ghost");
    assert!(!shown(frames[1].buffer(), GREEN).is_empty());
    assert!(pixels_of(frames[0].buffer(), GREEN).count() > 10, "the legend keeps its colours");
}

#[test]
fn a_trail_does_not_follow_a_teleport() {
    let trail = |event: &str| {
        let scene = format!(
            "seconds = 9\ngrid = {{}}\nagents = [{{ at = [1.5, 5.5] }}]\nevents = [{{ time = 1, {event} = [18.5, 5.5] }}]"
        );
        shown(&still(&scene, ""), BLUE_TRAIL).len()
    };
    assert!(trail("go_to") > 1000 && trail("teleport") < 30);
}

#[test]
fn a_crowd_is_coloured_by_group_with_one_path_for_each() {
    let folder = Folder::new();
    folder.write(
        "scene.toml",
        "seconds = 0.1\ngrid.size = [60, 30]
         agents = [
             { name = 'west', count = 100, spawn = { at = [14, 15], circle = 12 }, go_across = [30, 15] },
             { name = 'east', count = 100, spawn = { at = [46, 15], circle = 12 }, go_across = [30, 15] },
         ]",
    );
    folder.json("run scene.toml --out end.png", 0);
    let picture = png(&folder, "end.png");
    let [blue, red] = [BLUE, RED].map(|colour| shown(&picture, colour));
    assert!(blue.len() > 5000 && blue.iter().all(|at| at[0] < picture.width() / 2));
    assert!(red.len() > 5000 && red.iter().all(|at| at[0] > picture.width() / 2));

    folder.json("run scene.toml --out end.svg", 0);
    let svg = folder.read("end.svg");
    let document = roxmltree::Document::parse(&svg).unwrap();
    let paths =
        document.descendants().rfind(|it| it.attribute("stroke") == Some("#2fb872")).unwrap();
    assert_eq!(paths.attribute("d").unwrap().matches('M').count(), 2);
    assert!(svg.contains(">east<") && !svg.contains("east-0"));
}

#[test]
fn an_svg_of_a_run_on_a_mesh_holds_the_level_and_each_figure() {
    let folder = Folder::new();
    let later = "events=[{time=9,add_area_volume={area=7}}]";
    folder.json(&format!("run patrol --seconds 1 --width 640 --set {later} --out end.svg"), 0);
    let svg = folder.read("end.svg");
    let document = roxmltree::Document::parse(&svg).unwrap();
    assert_eq!(document.descendants().filter(|it| it.has_tag_name("image")).count(), 1 + 4);
    assert!([">patrol point<", ">guard-0<", ">area 7<"].iter().all(|it| svg.contains(it)));
}

#[test]
fn figures_of_any_size_and_place_can_be_drawn_from_anywhere() {
    let scene = "seconds = 0.1\nnavmesh = {}
        agents = [{ height = 1e9, go_to = [3e38, 0, 0] }, { at = [5, 0, 5], radius = 1e-6, height = 1e-6 }]
        moving_obstacles = [{ at = [1e9, 0, -1e9] }, { at = [-9, 0, 9], radius = 1e9, layer = 1 }]";
    for flags in ["--view 0,0", "--view above", "--frame 6,0,6:7,1,7", "--cut -5"] {
        let picture = still(scene, &format!("--width 640 {flags}"));
        assert!(picture.pixels().all(|pixel| pixel[3] == 255), "{flags}");
    }
}

#[test]
fn a_film_leaves_no_specks_on_the_lines_that_an_agent_has_crossed() {
    let folder = Folder::new();
    folder.write(
        "scene.toml",
        "seconds = 6\n[grid]\n[[agents]]\nat = [1.5, 1.5]\ngo_to = [11.5, 10.5]",
    );
    folder.json("run scene.toml --out film.gif", 0);
    let frames = gif(&folder, "film.gif");
    let [first, last] = [&frames[0], &frames[frames.len() - 1]].map(|it| it.buffer());
    // Between the start and the end of the walk, and under the words.
    let mut between = (200..400).flat_map(|x| (100..600).map(move |y| (x, y)));
    assert_eq!(between.find(|&at| first[at] != last[at]), None);
}
