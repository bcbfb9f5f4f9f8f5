//! `bake` and the files that it writes, and `inspect` on those.

use std::collections::HashSet;

use droveway::NavMesh;
use image::{GrayImage, Luma};
use serde_json::json;

use crate::court::{COURT, assert_within, court, obj};
use crate::folder::Folder;

#[test]
fn a_bake_tells_its_polygons_area_and_time_and_inspect_agrees() {
    let folder = court();
    let baked = folder.json("bake court.obj --out court.droveway", 0);
    // 19 × 11 of ground, less 2 × 8 at the wall and 5 × 5 at the deck, and 4 × 4 on the deck.
    assert_within(&baked["area"], 172.0, 192.0);
    assert_within(&baked["bake_ms"], 1e-3, f64::MAX);
    assert_eq!(baked["kind"], "navmesh");
    assert!(baked["polygons"].as_u64().unwrap() >= 4 && baked["islands"] == 2);

    let mut saved = folder.json("inspect court.droveway", 0);
    let saved = saved.as_object_mut().unwrap();
    assert_eq!(saved.remove("kind").unwrap(), "navmesh");
    assert_eq!(saved.remove("format_version").unwrap(), 1);
    assert!(saved.iter().all(|(key, value)| baked[key] == *value), "{saved:?}");
    assert!(folder.run("inspect court.droveway").out.contains("polygons in 2 islands"));
}

#[test]
fn the_obj_has_each_polygon_exactly_and_shares_its_vertices() {
    let folder = Folder::new();
    folder.write("far.obj", &obj(&COURT, |[x, y, z]| [x + 5000.3, y - 0.001, z]));
    folder.json("bake far.obj --out mesh.obj mesh.droveway", 0);
    let text = folder.read("mesh.obj");
    let records = |tag| text.lines().filter_map(move |it| Some(it.strip_prefix(tag)?.split(' ')));
    let vertices: Vec<Vec<f32>> =
        records("v ").map(|it| it.map(|number| number.parse().unwrap()).collect()).collect();
    let vertex = |index: &str| vertices[index.parse::<usize>().unwrap() - 1].clone();
    let faces: Vec<Vec<_>> = records("f ").map(|it| it.map(vertex).collect()).collect();

    let mesh = NavMesh::from_bytes(&folder.bytes("mesh.droveway")).unwrap();
    let polygons: Vec<Vec<_>> = mesh.polygons(0).map(|it| it.corners().collect()).collect();
    assert_eq!(faces, polygons);
    assert_eq!(text.lines().collect::<HashSet<_>>().len(), vertices.len() + faces.len());
}

#[test]
fn the_glb_is_a_model_of_floors_that_face_up() {
    let folder = court();
    let baked = folder.json("bake court.obj --out mesh.glb", 0);
    let model = folder.json("inspect mesh.glb", 0);
    assert!(model["triangles"].as_u64() >= baked["polygons"].as_u64());
    assert_eq!(model["names"], json!(["default"]));
    assert_within(&model["bounds"][1][1], 2.4, 2.6);
    assert_eq!(folder.json("bake mesh.glb --out again.obj", 0)["islands"], 2);
}

#[test]
fn every_file_is_the_same_on_any_threads_and_from_a_saved_mesh() {
    let folder = court();
    folder.json(
        "bake court.obj --tile-size 16 --threads 1 --out a.droveway a.obj --out a.glb a.png",
        0,
    );
    folder.json("bake court.obj --tile-size 16 --threads 3 --out b.droveway b.png", 0);
    assert_eq!(folder.json("bake b.droveway --out b.obj b.glb", 0)["bake_ms"], 0.0);
    for kind in ["droveway", "obj", "glb", "png"] {
        assert!(folder.bytes(&format!("a.{kind}")) == folder.bytes(&format!("b.{kind}")), "{kind}");
    }
}

#[test]
fn each_flag_of_the_bake_has_its_effect() {
    let folder = court();
    let bake = |flags: &str| folder.json(&format!("bake court.obj --out mesh.obj {flags}"), 0);
    for (flags, islands, low, high) in [
        ("--radius 1.2", 2, 90.0, 122.0),
        ("--height 3 --climb 2.6", 1, 178.0, 194.0),
        ("--smallest-region 20 --tile-size 240 --cell-size 0.25", 1, 155.0, 176.0),
        ("--keep-inside-solids", 3, 186.0, 210.0),
        ("--node ground", 1, 198.0, 215.0),
        ("--node wall --node deck", 1, 13.0, 18.0),
        ("--unwalkable deck", 1, 157.0, 176.0),
        ("--volume -2,2,6:-10,-2,-6", 1, 70.0, 86.0),
    ] {
        let baked = bake(flags);
        assert_eq!(baked["islands"], islands, "{flags}");
        assert_within(&baked["area"], low, high);
    }
    let baked = bake("--cell-size 0.25 --cell-height 0.0625 --tile-size 32 --slope 30");
    let told = [&baked["tile_width"], &baked["cell_height"], &baked["bodies"][0]["slope"]];
    assert_eq!(told, [8.0, 0.0625, 30.0]);
}

#[test]
fn a_flag_past_a_limit_is_refused_before_the_level_is_read() {
    let folder = Folder::new();
    ["a.obj", "a.png", "a.csv"].iter().for_each(|name| folder.write(name, "?"));
    folder.write("far.toml", "grid = { file = 'a.csv', origin = [3e6, 0] }");
    for (command, words) in [
        ("bake a.obj --out b.glb --tile-size 15", "from 16 to 240"),
        ("bake a.png --out b.glb --radius 99 --cell-size 1", "at most 64 times"),
        ("path a.obj --from 0,0,0 --to 1,0,1 --climb 9", "at most the height"),
        ("inspect a.csv --cell-size 1e-7", "at least 0.000001"),
        ("inspect far.toml", "apart only out to"),
    ] {
        let said = folder.run(command).err;
        assert!(said.contains(words), "{command}: {said}");
    }
}

#[test]
fn scale_and_up_bring_a_model_to_the_same_mesh() {
    let folder = court();
    folder.write("cad.obj", &obj(&COURT, |[x, y, z]| [8.0 * x, -8.0 * z, 8.0 * y]));
    folder.json("bake court.obj --out a.obj", 0);
    folder.json("bake cad.obj --scale 0.125 --up z --out b.obj", 0);
    assert_eq!(folder.read("a.obj"), folder.read("b.obj"));
}

#[test]
fn inspect_counts_a_model_without_baking_it() {
    let names = COURT.map(|(name, ..)| name);
    let bounds = [[-20.0, -2.0, -12.0], [20.0, 6.0, 12.0]];
    assert_eq!(
        court().json("inspect court.obj --scale 2", 0),
        json!({"kind": "model", "triangles": 60, "objects": 5, "bounds": bounds, "names": names})
    );
}

#[test]
fn an_image_is_baked_as_a_height_map() {
    let folder = Folder::new();
    GrayImage::from_fn(18, 9, |x, _| Luma([15 * x as u8])).save(folder.path("hill.png")).unwrap();
    let baked = folder.json("bake hill.png --height-range 3.4 --out hill.droveway", 0);
    assert_within(&baked["area"], 98.0, 120.0);
    assert_within(&baked["bounds"][1][1], 3.1, 3.5);
    let path = folder.json("path hill.png --height-range 3.4 --from 2,0.4,4 --to 15,3,4", 0);
    assert_within(&path["length"], 12.99, 13.01);
    assert_eq!(folder.json("inspect hill.png", 0)["kind"], "grid");
    assert_eq!(folder.json("inspect hill.png --scale 1", 0)["triangles"], 2 * 17 * 8);
    let grid = folder.json("bake hill.png --grid --out hill.droveway", 0);
    assert!(grid["kind"] == "grid" && grid["columns"] == 18 && grid["bake_ms"] == 0.0);
}

#[test]
fn a_saved_grid_is_the_grid() {
    let folder = Folder::new();
    assert_eq!(folder.json("bake yard.txt --out yard.droveway yard.png", 0)["blocked"], 5);
    let mut counts = folder.json("inspect yard.txt", 0);
    counts["format_version"] = 1.into();
    assert_eq!(folder.json("inspect yard.droveway", 0), counts);
    let path =
        |level| folder.json(&format!("path {level} --from 0,2 --to 4,2 --prepare --radius 0"), 0);
    assert_eq!(path("yard.droveway"), path("yard.txt"));
}

#[test]
fn tiles_baked_one_by_one_add_up_to_the_mesh() {
    let folder = court();
    let area = |flags: &str| {
        let baked = folder.json(&format!("bake court.obj --out part.droveway {flags}"), 0);
        baked["area"].as_f64().unwrap()
    };
    let whole = area("--threads 1");
    let parts = ["0,0", "0,-1", "-1,0", "7,7", "-1,-1"].map(|it| area(&format!("--tile {it}")));
    assert!((parts.iter().sum::<f64>() - whole).abs() < 1e-3 && parts[3] == 0.0, "{parts:?}");
    let tile = folder.json("inspect part.droveway", 0);
    assert!(tile["kind"] == "tile" && tile["format_version"] == 1 && tile["tiles"] == 1);
    folder.json("path part.droveway --from -5,0,-4 --to -2,0,-2", 0);
    assert_eq!(
        folder.json("path part.droveway --from -5,0,-4 --to -5,0,5", 1)["reason"],
        "goal-outside"
    );
}
