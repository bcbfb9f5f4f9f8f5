//! `path` on models, saved meshes and scenes.

use serde_json::{Value, json};

use crate::court::{ROUND_THE_WALL, UP_TO_THE_DECK, assert_within, court};

#[test]
fn a_path_goes_round_the_wall_on_a_model_and_on_its_saved_mesh() {
    let folder = court();
    folder.json("bake court.obj --out court.droveway", 0);
    let path = folder.json(&format!("path court.obj {ROUND_THE_WALL}"), 0);
    // By the corners (−1, 2.5) and (1, 2.5) it is 16.43, and they may be a little rounded.
    assert_within(&path["length"], 15.7, 17.0);
    let points = path["points"].as_array().unwrap();
    assert_eq!(
        json!([path["status"], points[0][0], points[points.len() - 1][0]]),
        json!(["complete", -5.0, 3.0])
    );
    assert!(points[1..points.len() - 1].iter().all(|turn| turn[2].as_f64() > Some(1.8)));
    assert_eq!(folder.json(&format!("path court.droveway {ROUND_THE_WALL} --radius 0.5"), 0), path);
    for other in [format!("{ROUND_THE_WALL} --prepare"), "--from west --to east".to_owned()] {
        let length = path["length"].as_f64().unwrap();
        let found = folder.json(&format!("path court.obj {other}"), 0);
        assert_within(&found["length"], length - 1e-3, length + 1e-3);
    }
}

#[test]
fn no_complete_path_on_a_mesh_is_status_1() {
    let folder = court();
    assert_eq!(
        folder.json(&format!("path court.obj {UP_TO_THE_DECK}"), 1),
        json!({"status": "unreachable", "reason": "disconnected", "length": null, "cost": null, "points": []})
    );
    let partial = folder.json(&format!("path court.obj {UP_TO_THE_DECK} --nearest"), 1);
    assert_eq!(partial["status"], "partial");
    assert_within(&partial["points"].as_array().unwrap().last().unwrap()[1], -0.1, 0.1);
    let from_afar = "path court.obj --from -30,0,0 --to -5,0,0";
    assert_eq!(folder.json(from_afar, 1)["reason"], "start-outside");
    assert!(folder.run(from_afar).out.contains("--reach of the start; one is at -9.33,0.00,0.00"));
    assert_within(&folder.json(&format!("{from_afar} --reach 25"), 0)["length"], 4.2, 4.8);
}

#[test]
fn many_queries_on_a_mesh_equal_the_single_ones() {
    let folder = court();
    let place = |n: i32| format!("{},{},{}", n % 23 - 11, n % 2 * 2, n % 11 - 5);
    let lines: String = (0..200).map(|n| format!("{} {}\n", place(n), place(7 * n + 3))).collect();
    folder.write("queries.txt", &lines);
    let batch = |flags| folder.json(&format!("path court.obj --queries queries.txt {flags}"), 0);
    let [one, many, prepared] = ["--threads 1", "--threads 4", "--prepare"].map(batch);
    assert!(one["paths"] == many["paths"] && one["paths"].as_array().unwrap().len() == 200);
    assert_within(&one["search_ms"], 1e-6, f64::MAX);
    for n in (0..200).step_by(19) {
        let ends = format!("--from {} --to {}", place(n), place(7 * n + 3));
        let alone = folder.run(&format!("path court.obj {ends} --json")).out;
        assert_eq!(one["paths"][n as usize], serde_json::from_str::<Value>(&alone).unwrap());
        assert_eq!(one["paths"][n as usize]["status"], prepared["paths"][n as usize]["status"]);
    }
    assert!(
        folder
            .run("path court.obj --queries queries.txt --prepare")
            .out
            .contains("prepared tables")
    );
}

#[test]
fn areas_are_marked_priced_and_avoided() {
    let folder = court();
    let across = "path court.obj --area -7,-1,-2:-3,1,2=4 --from -5,0,-4 --to -5,0,4";
    let find = |flags: &str| folder.json(&format!("{across} {flags}"), 0);
    assert_within(&find("--area-cost 5=9")["cost"], 7.99, 8.01);
    assert_within(&find("--area-cost 4=1.1")["cost"], 8.3, 8.5);
    for flags in ["--area-cost 4=9", "--avoid 2,4"] {
        assert_within(&find(flags)["length"], 9.4, 10.0);
    }
    folder.json("path court.obj --area ground=3 --avoid 3 --from -8,0,4 --to 8,0,4", 1);
}

#[test]
fn a_jump_down_is_a_link_that_leads_one_way() {
    let folder = court();
    let down = "path court.obj --from 8,2.5,-4 --to 8,0,4";
    folder.json(down, 1);
    let path = folder.json(&format!("{down} --jump-down 3"), 0);
    let leg = path["links"][0].as_u64().unwrap() as usize;
    assert_within(&path["points"][leg][1], 2.4, 2.6);
    assert_within(&path["points"][leg + 1][1], -0.1, 0.1);
    folder.json(&format!("path court.obj {UP_TO_THE_DECK} --jump-down 3"), 1);
}

#[test]
fn a_path_follows_the_ground_on_request() {
    let folder = court();
    let highest = |flags| {
        let over = "path court.obj --height 3.5 --climb 3.2 --from -5,0,-2 --to 3,0,-2";
        let path = folder.json(&format!("{over} {flags}"), 0);
        let heights = path["points"].as_array().unwrap().iter().map(|it| it[1].as_f64().unwrap());
        heights.fold(f64::MIN, f64::max)
    };
    assert!(highest("--nearest") < 0.2 && highest("--follow-ground") > 2.8);
}

#[test]
fn a_scene_is_a_level_with_its_bodies_and_flags_override_it() {
    let folder = court();
    folder.write(
        "scene.toml",
        "[navmesh]\nfile = 'court.obj'\ncell_size = 0.1\n\
         [[navmesh.bodies]]\nname = 'cat'\nradius = 0.3\n\
         [[navmesh.bodies]]\nname = 'ox'\nradius = 2.2\n",
    );
    assert_eq!(folder.json("inspect scene.toml", 0)["triangles"], 60);
    let baked = folder.json("bake scene.toml --set navmesh.cell_size=0.2 --out two.droveway", 0);
    assert!(baked["cell_size"] == 0.2 && baked["bodies"][1]["name"] == "ox");
    for (level, status) in [
        ("scene.toml", 0),
        ("scene.toml --body ox", 1),
        ("scene.toml --body ox --radius 1", 0),
        ("two.droveway --body cat", 0),
        ("two.droveway --radius 2.2", 1),
    ] {
        folder.json(&format!("path {level} --from -5,0,3 --to 5,0,3"), status);
    }
    assert_eq!(folder.json("inspect click-to-move", 0)["kind"], "grid");
}
