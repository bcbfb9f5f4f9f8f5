//! The built-in scenes, and those of the manual, show what they say.

use droveway_scene::BuiltIn;

use crate::run::{Run, distance, start};

fn run(name: &str) -> Run {
    Run::new(BuiltIn::named(name).unwrap().text)
}

#[test]
fn in_chase_the_crate_turns_the_enemies_back_and_they_catch_up_at_last() {
    let run = run("chase");
    let end = run.end.time();
    for enemy in ["enemy-0", "enemy-1", "enemy-2"] {
        assert!(run.position(enemy, 9.0)[0] < 0.0, "{enemy} got through the door");
        assert!(distance(run.position(enemy, end), run.position("player", end)) < 4.0);
    }
    assert!(run.position("player", 9.0)[0] > 0.0);
}

#[test]
fn in_patrol_every_guard_makes_its_round() {
    let run = run("patrol");
    assert_eq!(run.visits("captain")[..3], [0, 1, 2]);
    assert_eq!(run.visits("sentry")[..3], [0, 1, 0]);
    assert!(["guard-0", "guard-1"].iter().all(|name| run.visits(name).len() >= 2));
}

#[test]
fn in_crowd_nearly_all_cross_the_square() {
    let mut simulation = start(BuiltIn::named("crowd").unwrap().text).unwrap();
    while !simulation.is_finished() {
        simulation.step().unwrap();
    }
    let agents: Vec<_> = simulation.on_mesh().unwrap().members().map(|it| it.agent).collect();
    let there = agents.iter().filter(|it| it.remaining_distance().is_some_and(|left| left < 1.0));
    assert!(agents.len() >= 100 && there.count() * 100 >= agents.len() * 95);
}

#[test]
fn in_army_all_get_past_the_wall_by_gaps_that_they_fit() {
    let mut simulation = start(BuiltIn::named("army").unwrap().text).unwrap();
    let (mut through_gate, mut beyond) = (0, 0);
    while beyond < 2000 {
        assert!(!simulation.is_finished(), "only {beyond} are beyond the wall");
        simulation.step().unwrap();
        let agents = || simulation.on_grid().unwrap().members().map(|it| it.agent);
        for agent in agents().filter(|it| (it.position()[0] - 170.0).abs() < 0.5) {
            let y = agent.position()[1];
            let in_gate = (66.0..84.0).contains(&y);
            assert!(!in_gate || simulation.time() < 34.0, "the gate is shut");
            assert!(in_gate || y > 130.0 || agent.radius() < 1.0, "an engine is in a postern");
            through_gate += usize::from(in_gate);
        }
        beyond = agents().filter(|it| it.position()[0] > 171.0).count();
    }
    assert!(through_gate > 0);
}

#[test]
fn every_scene_in_the_manual_runs() {
    let page = include_str!("../../../../docs/scenes.md");
    let scenes: Vec<_> = page.split("```").filter_map(|block| block.strip_prefix("toml")).collect();
    assert!(scenes.len() >= 2);
    scenes.into_iter().for_each(|text| drop(Run::new(text)));
}
