//! Tiled and LDtk levels, and terrain, from the command line.

use serde_json::json;

use crate::folder::Folder;
use crate::pictures::{BLUE, pixels_of, png};

/// A river with a bridge at its far end, and mud before the goal.
const RIVER: &str = r#"<map orientation="orthogonal" width="5" height="3" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="land" tilewidth="16" tileheight="16">
  <tile id="1" type="mud"><properties><property name="toil" value="3"/></properties></tile></tileset>
 <layer name="Ground" width="5" height="3"><data encoding="csv">1,1,1,1,1, 1,1,1,2,2, 1,1,1,1,1</data></layer>
 <layer name="Collisions" width="5" height="3"><data encoding="csv">0,0,1,0,0, 0,0,1,0,0, 0,0,1,0,0</data></layer>
 <layer name="Bridge" width="5" height="3"><data encoding="csv">0,0,0,0,0, 0,0,0,0,0, 0,0,1,0,0</data></layer>
 <objectgroup name="Things"><object name="home" x="4" y="4"><point/></object>
  <object name="well" x="64" y="0" width="16" height="16"/></objectgroup>
</map>"#;
const ACROSS: &str = "--from home --to well --moves 4 --block Collisions --open Bridge";
const FIRST_AREA: [u8; 3] = [0xdc, 0xc9, 0xa3];

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("river.tmx", RIVER);
    folder.write("bog.txt", ".~~~.\n.....\n");
    folder
}

#[test]
fn what_blocks_by_default_is_said_and_named_objects_are_points() {
    let folder = folder();
    let outcome = folder.run("path river.tmx --from home --to well");
    let said = "note: what blocks is the layer \"Collisions\"\n";
    assert_eq!((outcome.status, outcome.err.as_str()), (1, said));
    let path = folder.json(&format!("path river.tmx {ACROSS}"), 0);
    assert_eq!((&path["length"], &path["points"][0]), (&json!(8.0), &json!([0.5, 0.5])));
}

#[test]
fn inspect_lists_layers_points_and_areas() {
    let found =
        folder().json("inspect river.tmx --cost-property toil --units pixels --cell-size 8", 0);
    let expected = json!({
        "kind": "grid", "columns": 10, "rows": 6, "cells": 60, "open": 48, "blocked": 12,
        "origin": [0.0, 0.0], "cell_size": 8.0, "blocked_by": "the layer \"Collisions\"",
        "areas": [{"area": 1, "name": "toil=3", "cost": 3.0, "cells": 8}],
        "layers": ["Ground", "Collisions", "Bridge", "Things"],
        "points": {"home": [4.0, 4.0], "well": [72.0, 8.0]},
    });
    assert_eq!(found, expected);
}

#[test]
fn editor_points_go_in_and_come_back_as_the_pixels_of_a_diamond() {
    let folder = folder();
    folder.write("diamond.tmx", &RIVER.replace("orthogonal", "isometric"));
    let query = "path diamond.tmx --block Bridge --from 24,9 --to 56,40 --editor-points";
    let path = folder.json(query, 0);
    assert_eq!(
        (&path["length"], &path["points"]),
        (&json!(4.0), &json!([[24.0, 8.0], [56.0, 40.0]]))
    );
}

#[test]
fn terrain_is_tinted_and_y_up_is_drawn_as_the_editor_shows_it() {
    let folder = folder();
    folder.json(&format!("path river.tmx {ACROSS} --cost mud=3 --out down.png"), 0);
    let path = folder.json(&format!("path river.tmx {ACROSS} --cost mud=3 --y-up --out up.png"), 0);
    assert_eq!(path["points"][0], json!([0.5, 2.5]));
    let [down, up] = ["down.png", "up.png"].map(|name| png(&folder, name));
    assert!(pixels_of(&down, FIRST_AREA).count() > 60 * 60);
    assert!(pixels_of(&down, BLUE).eq(pixels_of(&up, BLUE)));
}

#[test]
fn costs_steer_a_path_and_a_saved_grid_takes_them_by_number() {
    let folder = folder();
    let walk = |level: &str, flags: &str| {
        let path = folder.json(&format!("path {level} --from 0,0 --to 4,0 --moves 4 {flags}"), 0);
        ["length", "cost"].map(|key| path[key].as_f64().unwrap())
    };
    assert_eq!(walk("bog.txt", "--cost ~=4"), [6.0, 6.0]);
    assert_eq!(walk("bog.txt", "--cost ~=0.5 --prepare"), [4.0, 2.5]);
    assert_eq!(walk("bog.txt", "--cost ~=0.5 --avoid 1"), [6.0, 6.0]);
    let saved = folder.run("bake bog.txt --cost ~=0.5 --out bog.droveway");
    assert!(saved.status == 0 && saved.err.ends_with("--area-cost 1=0.5\n"), "{}", saved.err);
    assert_eq!(walk("bog.droveway", "--area-cost 1=0.5"), [4.0, 2.5]);
    let unused = folder.run("path yard.txt --from 0,0 --to 1,0 --cost ~=2");
    assert_eq!(unused.err, "warning: \"~\" has a cost, but no open cell\n");
}

#[test]
fn a_wide_body_takes_the_wide_door_with_or_without_tables() {
    let folder = Folder::new();
    let floor = ".........\n".repeat(3);
    folder.write("doors.txt", &format!("{floor}#.###...#\n{floor}"));
    folder.write("queries.txt", "1,1 1,5\n");
    let paths = |flags: &str| {
        folder.json(&format!("path doors.txt --queries queries.txt --moves 4 {flags}"), 0)["paths"]
            .take()
    };
    assert_eq!(paths("--radius 0.5")[0]["length"], 4.0);
    assert_eq!(paths("--radius 1")[0]["length"], 14.0);
    assert_eq!(paths("--radius 1 --prepare"), paths("--radius 1"));
    assert_eq!(paths("--radius 2")[0]["status"], "unreachable");
    let near = folder.run("path doors.txt --from 1,1 --to 1,4 --radius 1").err;
    assert_eq!(near, "note: the goal is too near a wall for a radius of 1\n");
    let told = folder.run("path doors.txt --queries queries.txt --prepare").out;
    assert!(told.contains("with prepared tables") && told.contains("ms to prepare"), "{told}");
}

#[test]
fn a_level_too_large_to_prepare_is_refused_as_it_is_read() {
    let folder = folder();
    folder.write("a.toml", "[grid]\nfile = 'river.tmx'\ncell_size = 0.0005\nprepare = true");
    folder.write("b.toml", "[grid]\nsize = [10000, 6000]\nprepare = true");
    for (arguments, place) in [
        ("path river.tmx --from home --to well --cell-size 0.0005 --prepare", "river.tmx"),
        ("path a.toml --from home --to well --prepare", "river.tmx"),
        ("run a.toml", "river.tmx"),
        ("run b.toml", "b.toml:3"),
    ] {
        let said = folder.run(arguments).err;
        let expected = format!("{place}: the grid's prepared tables would take 2880000000 bytes");
        assert!(said.contains(&expected), "{arguments}: {said}");
    }
}

#[test]
fn an_any_angle_path_has_the_exact_points() {
    let path = folder().json("path bog.txt --open ~ --from 0.25,0.5 --to 3.25,1.75 --any-angle", 0);
    assert_eq!(
        (&path["points"], &path["length"]),
        (&json!([[0.25, 0.5], [3.25, 1.75]]), &json!(3.25))
    );
}

#[test]
fn flags_override_the_keys_of_a_scene() {
    let folder = folder();
    folder.write("scene.toml", "[grid]\nfile = 'river.tmx'\nblock = 'Ground'\ncost = { mud = 2 }");
    assert_eq!(folder.json("inspect scene.toml", 0)["blocked"], 13);
    let found = folder.json("inspect scene.toml --block Bridge --cost mud=5", 0);
    assert_eq!((&found["blocked"], &found["areas"][0]["cost"]), (&json!(1), &json!(5.0)));
}

#[test]
fn a_mistake_is_status_2_and_is_named() {
    let folder = folder();
    folder.write("bare.tmx", &RIVER.replace("Collisions", "Water"));
    folder.write("hex.tmx", &RIVER.replace("orthogonal", "hexagonal"));
    folder.write("lost.tmx", &RIVER.replace("name=\"land\"", "source=\"land.tsx\""));
    folder.write("floor.obj", "v 0 0 0\nv 0 0 9\nv 9 0 0\nf 1 2 3");
    folder.json("bake yard.txt --out yard.droveway", 0);
    for (command, expected) in [
        ("inspect bare.tmx", r#"the layers are "Ground", "Water", "Bridge", "Things""#),
        ("inspect hex.tmx", "hexagonal"),
        ("inspect lost.tmx", "in the tileset land.tsx: no such file"),
        ("inspect river.tmx --block Walls", r#"no layer or value is named "Walls""#),
        ("inspect river.tmx --cost mud=0", r#"the cost of "mud" is 0"#),
        ("inspect river.tmx --cost mud", "expected VALUE=COST"),
        ("inspect river.tmx --level 2", "only LDtk has levels"),
        ("inspect river.tmx --scale 2", "--scale is for 3D levels"),
        ("inspect floor.obj --block a", "--block is for 2D levels"),
        ("inspect bog.txt", "any other character must be given a cost"),
        ("inspect yard.droveway --cost 1=2", "--area-cost"),
        ("inspect yard.droveway --cell-size 2", "is baked already"),
        ("inspect click-to-move --open a", "`open` is for a grid that has a `file`"),
        ("path river.tmx --from hom --to well", r#"one of the names "home", "well""#),
    ] {
        let outcome = folder.run(command);
        assert!(
            outcome.status == 2 && outcome.err.contains(expected),
            "{command}: {}",
            outcome.err
        );
    }
}
