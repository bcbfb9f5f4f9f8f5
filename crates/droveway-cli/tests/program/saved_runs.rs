//! `run --save` and `--resume`, and `inspect` of what they write.

use serde_json::json;

use crate::folder::Folder;

const SCENE: &str = include_str!("../../../droveway/tests/saved/version-1/run.toml");

/// With `run.toml`, and with what version 1 of the format saved.
fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("run.toml", SCENE);
    let saved = concat!(env!("CARGO_MANIFEST_DIR"), "/../droveway/tests/saved/version-1/");
    for name in ["run", "flock", "grid-crowd", "mesh-crowd"].map(|it| format!("{it}.droveway")) {
        std::fs::copy(format!("{saved}{name}"), folder.path(&name)).unwrap();
    }
    folder
}

#[test]
fn a_run_in_three_parts_has_the_hash_and_the_trace_of_the_whole() {
    let folder = Folder::new();
    let whole = folder.json("run chase --trace whole.jsonl", 0);
    folder.json("run chase --seconds 3.3 --save game.droveway", 0);
    folder.json("run chase --seconds 11 --resume game.droveway --save game.droveway", 0);
    let last = folder.json("run chase --resume game.droveway --trace last.jsonl", 0);
    assert_eq!((&last["hash"], &last["steps"]), (&whole["hash"], &whole["steps"]));
    let (whole, last) = (folder.read("whole.jsonl"), folder.read("last.jsonl"));
    assert!(last.lines().count() > 100 && whole.ends_with(last.split_once('\n').unwrap().1));
}

#[test]
fn a_run_that_version_1_saved_goes_on_to_its_end() {
    let outcome = folder().run("run run.toml --resume run.droveway");
    assert_eq!(outcome.status, 0, "{}", outcome.err);
    assert!(
        outcome.out.contains("player: arrived at (11.00, 4.00)\ncrows: 5 boids"),
        "{}",
        outcome.out
    );
}

#[test]
fn inspect_counts_what_is_in_a_run_a_crowd_or_a_flock() {
    let folder = folder();
    let counts = |name: &str| folder.json(&format!("inspect {name}.droveway"), 0);
    let run = json!({
        "kind": "run", "format_version": 1, "steps": 20, "time": 1.0,
        "surface": "grid", "agents": 1, "moving_obstacles": 0, "flocks": 1, "boids": 5,
    });
    let crowd = json!({
        "kind": "crowd", "format_version": 1, "surface": "navmesh", "agents": 7, "moving_obstacles": 1,
    });
    let flock = json!({ "kind": "flock", "format_version": 1, "flocks": 1, "boids": 11 });
    assert_eq!(["run", "mesh-crowd", "flock"].map(counts), [run, crowd, flock]);
}

#[test]
fn a_scene_that_was_edited_since_resumes_with_a_note() {
    let outcome = folder().run("run run.toml --resume run.droveway --set events.1.time=9");
    assert!(
        outcome.status == 0 && outcome.err.contains("the scene has changed"),
        "{}",
        outcome.err
    );
    assert!(outcome.out.contains("player: arrived at (5."), "{}", outcome.out);
}

#[test]
fn a_level_file_that_was_edited_since_gets_a_note_and_another_scene_on_a_mesh_is_refused() {
    let folder = Folder::new();
    folder.write("run.toml", "seconds = 1\n[grid]\nfile = 'yard.txt'");
    let first = folder.json("run run.toml --save run.droveway", 0);
    folder.json("run run.toml --resume run.droveway --rate 60", 0);
    folder.write("yard.txt", "..\n..\n");
    let outcome = folder.run("run run.toml --resume run.droveway");
    assert!(outcome.err.contains("the level has changed"), "{}", outcome.err);
    assert!(outcome.out.contains(first["hash"].as_str().unwrap()));

    folder.json("run patrol --seconds 1 --save run.droveway", 0);
    assert!(folder.run("run chase --resume run.droveway").err.contains("a run of another scene"));
}

#[test]
fn what_cannot_be_resumed_is_refused_with_its_cause_and_nothing_is_lost() {
    let folder = folder();
    std::fs::write(folder.path("cut.droveway"), &folder.bytes("run.droveway")[..900]).unwrap();
    let before = folder.contents();
    for (arguments, words) in [
        ("run.toml --resume none.droveway", "none.droveway"),
        ("run.toml --resume yard.txt", "not a Droveway file"),
        ("run.toml --resume cut.droveway", "cut short"),
        ("run.toml --resume flock.droveway", "a flock, not a run of a scene"),
        ("run.toml --resume run.droveway --rate 30", "--rate 20"),
        ("run.toml --resume run.droveway --seconds 0.5", "saved at 1 s"),
        ("run.toml --resume run.droveway --set flocks.0.count=6", "differ in their boids"),
        ("run.toml --resume run.droveway --set grid.cell_size=1", "differ in their level"),
        ("run.toml --resume run.droveway --set events.0.add_obstacle.at=[7,4]", "its edits so far"),
        ("chase --resume run.droveway --rate 20", "a run of another scene"),
        ("run.toml --resume run.droveway --trace run.droveway", "run.droveway"),
    ] {
        let outcome = folder.run(&format!("run {arguments} --save grid-crowd.droveway"));
        assert!(outcome.status == 2 && outcome.err.contains(words), "{arguments}: {}", outcome.err);
    }
    assert!(folder.run("run run.toml --save game.sav").err.contains("must end in .droveway"));
    assert!(folder.contents() == before);
}
