//! The keys of `[[agents]]`.

use droveway::{AgentSettings, Movement, Unreachable};
use serde_json::json;

use crate::run::{Run, assert_near, distance, flat, on_both, start};

#[test]
fn an_agent_on_a_mesh_starts_at_rest_facing_z_and_is_traced_in_three_dimensions() {
    let run = Run::new("seconds = 0\n[navmesh]\n[[agents]]\nname = 'a'\nat = [1, 0, 2]");
    let told = ["position", "velocity", "facing", "state"].map(|key| &run.agent("a", 0.0)[key]);
    assert_eq!(json!(told), json!([[1.0, 0.0, 2.0], [0.0, 0.0, 0.0], [0.0, 0.0, 1.0], "idle"]));
}

#[test]
fn every_setting_reaches_the_agent() {
    let simulation = start(
        "navmesh.bodies = [{ name = 'rat', radius = 0.3 }, { name = 'ogre', radius = 1 }]
         [[agents]]
         speed = 2\nacceleration = inf\nturn_speed = 90\nstopping_distance = 1\nauto_braking = false
         movement = 'forward'\nunreachable = 'stop'\nend_at_centre = true\navoids_jams = false\nradius = 0.8\nbody = 'ogre'
         height = 3\npriority = 200\nlayer = 4\navoided_layers = [0, 4]\narea_mask = [0, 1]
         watched_areas = [3]\narea_costs = { 1 = 5 }",
    )
    .unwrap();
    let expected = AgentSettings::default()
        .with_speed(2.0)
        .with_acceleration(f32::INFINITY)
        .with_turn_speed(90.0)
        .with_stopping_distance(1.0)
        .with_auto_braking(false)
        .with_movement(Movement::Forward)
        .with_unreachable(Unreachable::Stop)
        .with_end_at_centre(true)
        .with_avoids_jams(false)
        .with_radius(0.8)
        .with_body(1)
        .with_height(3.0)
        .with_priority(200)
        .with_layer(4)
        .with_avoided_layers(0b1_0001)
        .with_area_mask(0b11)
        .with_watched_areas(0b1000)
        .with_area_cost(1, 5.0);
    assert_eq!(simulation.on_mesh().unwrap().members().next().unwrap().agent.settings(), &expected);
}

#[test]
fn agents_go_drive_face_and_chase_a_point() {
    for run in on_both(
        "seconds = 4
         agents = [
             { name = 'goes', at = <-8, -8>, go_to = <-2, -8> },
             { name = 'drives', at = <-8, -4>, drive = <2, 0>, acceleration = inf },
             { name = 'looks', at = <0, 0>, facing = <-3, 0>, face = <0, -5> },
             { name = 'chases', at = <-8, 6>, chase = <0, 6>, stopping_distance = 2 },
         ]",
    ) {
        assert_near(run.position("goes", 4.0), [-2.0, -8.0], 0.05);
        assert_near(run.position("drives", 4.0), [0.0, -4.0], 0.05);
        assert_near(run.position("chases", 4.0), [-2.0, 6.0], 0.1);
        assert_near(flat(&run.agent("looks", 0.0)["facing"]), [-1.0, 0.0], 0.0);
        assert_near(flat(&run.agent("looks", 4.0)["facing"]), [0.0, -1.0], 0.01);
    }
}

#[test]
fn an_agent_chases_one_that_is_written_after_it() {
    for run in on_both(
        "seconds = 10
         agents = [{ name = 'dog', at = <-8, -8>, chase = 'cat' }, { name = 'cat', go_to = <7, 7> }]",
    ) {
        assert!(distance(run.position("dog", 10.0), run.position("cat", 10.0)) < 1.3);
    }
}

#[test]
fn a_patrol_follows_its_mode_and_a_plain_list_is_random_by_the_seed() {
    let visits = |top: &str, keys: &str| {
        let patrol = "patrol = [<-3, -3>, <3, -3>, <0, 3>]";
        let runs =
            on_both(&format!("{top}\nseconds = 30\nrate = 20\n[[agents]]\n{patrol}\n{keys}"));
        runs.map(|run| run.visits("agent-0")[..7].to_vec())
    };
    assert_eq!(visits("", "patrol_mode = 'loop'\npatrol_start = 1"), [[1, 2, 0, 1, 2, 0, 1]; 2]);
    assert_eq!(visits("", "patrol_mode = 'back-and-forth'"), [[0, 1, 2, 1, 0, 1, 2]; 2]);
    assert_eq!(visits("seed = 1", ""), visits("", "patrol_mode = 'random'"));
    assert_ne!(visits("seed = 1", ""), visits("seed = 2", ""));
}

#[test]
fn a_patrol_waits_at_a_point_or_turns_short_of_it() {
    let scene = |key| {
        format!("seconds = 6\n[[agents]]\npatrol = [<6, 0>, <-6, 0>]\npatrol_mode = 'loop'\n{key}")
    };
    for run in on_both(&scene("patrol_wait = 9")) {
        assert_near(run.position("agent-0", 6.0), [6.0, 0.0], 0.05);
    }
    for run in on_both(&scene("patrol_arrival_distance = 4")) {
        let farthest =
            (0..60).map(|it| run.position("agent-0", f64::from(it) / 10.0)[0]).fold(0.0, f64::max);
        assert!((2.0..3.5).contains(&farthest), "{farthest}");
    }
}

#[test]
fn a_marker_stands_for_a_point() {
    let run = Run::new(
        "seconds = 5\nnavmesh.markers = { gate = [-5, 0, 1], well = [4, 0, 2], hut = [0, 0, 8] }
         agents = [{ name = 'a', at = 'gate', go_to = 'well' }, { name = 'b', at = [-5, 0, 8], chase = 'hut' }]",
    );
    assert_near(run.position("a", 0.0), [-5.0, 1.0], 0.01);
    assert_near(run.position("a", 5.0), [4.0, 2.0], 0.05);
    assert_near(run.position("b", 5.0), [0.0, 8.0], 0.05);
}

#[test]
fn a_small_planning_budget_keeps_agents_waiting() {
    let waiting = |budget: &str| {
        let runs = on_both(&format!(
            "{budget}\nseconds = 1\nrate = 20
             events = [{{ add_obstacle = {{ name = 'post' }} }}]
             agents = [{{ count = 8, spawn = {{ at = <-6, 0>, circle = 3 }}, go_across = <0, 0> }}]"
        ));
        runs.map(|run| run.agents(0.05).iter().any(|it| it["state"] == "planning"))
    };
    assert_eq!([waiting(""), waiting("planning_budget = 1")], [[false; 2], [true; 2]]);
}
