//! The flags, the JSON and the exit statuses that scripts rely on.

use serde_json::{Value, json};

use crate::folder::Folder;

#[test]
fn one_query_gives_its_status_length_and_points() {
    let folder = Folder::new();
    let points = json!([[0.5, 2.5], [0.5, 0.5], [2.5, 0.5], [2.5, 2.5], [4.5, 2.5]]);
    assert_eq!(
        folder.json("path yard.txt --from 0,2 --to 4.9,2.1", 0),
        json!({"status": "complete", "length": 8.0, "cost": 8.0, "points": points})
    );
    let text = folder.run("path yard.txt --from 0,2 --to 4,2").out;
    assert_eq!(text, "complete: length 8.000, 3 turns\n0.5,2.5 0.5,0.5 2.5,0.5 2.5,2.5 4.5,2.5\n");
}

#[test]
fn no_complete_path_is_status_1() {
    let folder = Folder::new();
    assert_eq!(
        folder.json("path yard.txt --from 0,0 --to 4,0", 1),
        json!({"status": "unreachable", "reason": "disconnected", "length": null, "cost": null, "points": []})
    );
    let partial = folder.json("path yard.txt --from 0,0 --to 4,0 --nearest", 1);
    assert_eq!(
        (&partial["status"], &partial["points"]),
        (&json!("partial"), &json!([[0.5, 0.5], [2.5, 0.5]]))
    );
    assert_eq!(folder.json("path yard.txt --from -1,0 --to 0,-0.5", 1)["reason"], "start-outside");
    assert_eq!(folder.json("path yard.txt --from 0,0 --to 0,-0.5", 1)["reason"], "goal-outside");
}

#[test]
fn flags_choose_the_moves_the_costs_and_the_search() {
    let folder = Folder::new();
    folder.write("corner.txt", ".#.\n...\n...\n");
    for (flags, cost) in [
        ("--step-costs 10/14", 34.0),
        ("--step-costs 10/14 --cut-corners", 28.0),
        ("--step-costs 10/14 --heuristic euclidean", 34.0),
        ("--moves 4", 4.0),
        ("--moves 4 --heuristic manhattan", 4.0),
    ] {
        assert_eq!(
            folder.json(&format!("path corner.txt --from 0,0 --to 2,2 {flags}"), 0)["cost"],
            cost
        );
    }
    assert!(
        folder
            .run("path corner.txt --from 0,0 --to 0,2 --a-star")
            .out
            .contains("A* expanded 3 cells")
    );
}

#[test]
fn many_queries_come_back_in_order_on_any_number_of_threads() {
    let folder = Folder::new();
    let ends = (0..225)
        .map(|n| (format!("{},{}", n % 5, n / 5 % 3), format!("{},{}", n / 15 % 5, n / 75)));
    let ends: Vec<_> = ends.collect();
    folder.write(
        "queries.txt",
        &ends.iter().map(|(from, to)| format!("{from} {to}\n")).collect::<String>(),
    );
    let [one, many] = [1, 5]
        .map(|it| folder.json(&format!("path yard.txt --queries queries.txt --threads {it}"), 0));
    assert_eq!(one["paths"], many["paths"]);
    assert!(
        one["search_ms"].as_f64().unwrap() > 0.0 && one["paths"].as_array().unwrap().len() == 225
    );
    for (index, (from, to)) in ends.iter().enumerate().step_by(23) {
        let alone = folder.run(&format!("path yard.txt --from {from} --to {to} --json")).out;
        assert_eq!(one["paths"][index], serde_json::from_str::<Value>(&alone).unwrap());
    }
}

#[test]
fn a_scenario_is_checked_against_its_published_lengths() {
    let folder = Folder::new();
    folder.write("yard.scen", "version 1\n0 yard.map 5 3 0 2 4 2 8\n0 yard.map 9 9 0 0 2 0 2.5\n");
    let outcome = folder.run("path yard.txt --queries yard.scen");
    assert!(
        outcome.out.contains("the tuned search")
            && outcome.out.contains("1 of 2 have the published length")
    );
    assert!(outcome.status == 0 && outcome.err.contains("is for a map of 9 × 9 cells"));
}

#[test]
fn inspect_counts_cells() {
    let counts = json!({"kind": "grid", "columns": 5, "rows": 3, "cells": 15, "open": 10, "blocked": 5,
 "origin": [0.0, 0.0], "cell_size": 1.0});
    assert_eq!(Folder::new().json("inspect yard.txt --threads 1", 0), counts);
}

#[test]
fn a_printed_scene_runs_as_the_built_in_one_does() {
    let folder = Folder::new();
    for scene in folder.json("scenes", 0)["scenes"].as_array().unwrap() {
        let name = scene["name"].as_str().unwrap();
        folder.write("copy.toml", &folder.run(&format!("scenes {name}")).out);
        assert_eq!(folder.json(&format!("scenes {name}"), 0)["toml"], folder.read("copy.toml"));
        assert_eq!(
            folder.json("run copy.toml", 0)["hash"],
            folder.json(&format!("run {name}"), 0)["hash"]
        );
    }
    assert!(folder.run("scenes").out.starts_with("click-to-move"));
}

#[test]
fn a_trace_has_the_start_every_nth_step_and_all_events() {
    let folder = Folder::new();
    let flags =
        "--seconds 4.99 --rate 10 --seed 3 --set agents.0.name=hero --trace t.jsonl --every 25";
    let summary = folder
        .json(&format!("run click-to-move {flags} --set events=[{{time=0,go_to=[1.25,5.75]}}]"), 0);
    assert!(summary["steps"] == 50 && summary["step_ms"].is_f64());
    assert!(u64::from_str_radix(summary["hash"].as_str().unwrap(), 16).is_ok());
    let lines = folder.read("t.jsonl");
    let lines = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let told: Value =
        lines.map(|it| json!([it["time"], it["agents"][0]["position"], it["events"]])).collect();
    let arrived = json!([{"kind": "arrived", "agent": "hero"}]);
    assert_eq!(
        told,
        json!([[0.0, [1.25, 8.75], []], [2.5, [1.25, 5.75], arrived], [5.0, [1.25, 5.75], []]])
    );
}

#[test]
fn the_schema_and_the_completions_know_what_the_program_does() {
    let folder = Folder::new();
    let schema = folder.json("schema", 0);
    assert!(schema["properties"]["navmesh"].is_object());
    assert_eq!(folder.run("schema").out.parse::<serde_json::Value>().unwrap(), schema);
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = folder.run(&format!("completions {shell}")).out;
        assert!(script.contains("any-angle"), "{shell}");
        assert_eq!(folder.json(&format!("completions {shell}"), 0)["script"], script, "{shell}");
    }
}
