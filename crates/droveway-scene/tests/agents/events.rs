//! The keys of `[[events]]`.

use serde_json::json;

use crate::run::{Run, assert_near, flat, on_both};

#[test]
fn an_agent_is_paused_resumed_teleported_and_sped_up() {
    for run in on_both(
        "seconds = 5
         agents = [{ name = 'a', at = <-9, 0>, go_to = <9, 0>, speed = 1, acceleration = inf }]
         events = [
             { time = 1, pause = true },
             { time = 2, resume = true },
             { time = 3, teleport = <0, 0>, speed = 3 },
             { time = 4, stop = true, face = <3, 9> },
         ]",
    ) {
        assert_eq!(run.agent("a", 1.5)["state"], "paused");
        for (time, x) in [(1.0, -8.0), (2.0, -8.0), (3.0, -7.0), (4.0, 3.0), (5.0, 3.0)] {
            assert_near(run.position("a", time), [x, 0.0], 0.06);
        }
        assert_near(flat(&run.agent("a", 5.0)["facing"]), [0.0, 1.0], 0.05);
    }
}

#[test]
fn an_agent_faces_a_point_until_it_is_told_not_to() {
    for run in on_both(
        "seconds = 4\nagents = [{ name = 'a', drive = <1, 0>, face = <-9, 0> }]
         events = [{ time = 2, stop_facing = true }]",
    ) {
        assert_near(flat(&run.agent("a", 2.0)["facing"]), [-1.0, 0.0], 0.05);
        assert_near(flat(&run.agent("a", 4.0)["facing"]), [1.0, 0.0], 0.05);
    }
}

#[test]
fn a_change_of_settings_keeps_those_that_it_leaves_out() {
    let run = Run::new(
        "seconds = 1\ngrid = {}\nagents = [{ name = 'g', count = 2, spawn.circle = 5, turn_speed = 7 }]
         events = [{ agent = 'g-1', speed = 1 }, { time = 0.5, agent = 'g', priority = 3 }]",
    );
    let settings = run.end.on_grid().unwrap().members().map(|it| it.agent.settings());
    let told: Vec<_> = settings.map(|it| (it.speed, it.turn_speed, it.priority)).collect();
    assert_eq!(told, [(3.5, 7.0, 3), (1.0, 7.0, 3)]);
}

#[test]
fn a_removed_agent_leaves_the_trace_its_chaser_and_its_group() {
    for run in on_both(
        "seconds = 2
         agents = [{ name = 'g', count = 2, spawn.ring = 5 }, { name = 'dog', at = <0, 8>, chase = 'g-0' }]
         events = [{ time = 0.5, remove_agent = 'g-0' }, { time = 1, agent = 'g', drive = <0, -1> }]",
    ) {
        let states: Vec<_> = run.agents(2.0).iter().map(|it| [&it["name"], &it["state"]]).collect();
        assert_eq!(states, [["g-1", "moving"], ["dog", "idle"]]);
        assert_eq!(run.events("target-lost"), [&json!({"kind": "target-lost", "agent": "dog"})]);
    }
}

#[test]
fn an_obstacle_is_added_moved_and_removed() {
    for (level, at, size) in [
        (
            "grid = { origin = [-10, -10], size = [20, 20] }",
            ["[0, 0]", "[4, 0]", "[-9, 0]", "[9, 0]"],
            "[2, 30]",
        ),
        ("navmesh = {}", ["[0, 1, 0]", "[4, 1, 0]", "[-9, 0, 0]", "[9, 0, 0]"], "[2, 2, 30]"),
    ] {
        let [first, second, from, to] = at;
        let run = Run::new(&format!(
            "seconds = 15\n{level}\nagents = [{{ name = 'a', at = {from}, chase = {to} }}]
             events = [
                 {{ time = 0, add_obstacle = {{ name = 'wall', at = {first}, box = {size} }} }},
                 {{ time = 5, move_obstacle = {{ name = 'wall', at = {second} }} }},
                 {{ time = 10, remove_obstacle = 'wall' }},
             ]"
        ));
        for (time, x) in [(5.0, -1.5), (10.0, 2.5), (15.0, 9.0)] {
            assert_near(run.position("a", time), [x, 0.0], 0.8);
        }
    }
}

#[test]
fn a_turn_keeps_an_obstacle_s_place_and_size() {
    let hash =
        |text: &str| Run::new(&format!("seconds = 0.1\n{text}")).end.mesh().unwrap().state_hash();
    let wall = "name = 'w', at = [2, 0, 0], box = [1, 2, 8]";
    assert_eq!(
        hash(&format!(
            "navmesh.obstacles = [{{ {wall} }}]\nevents = [{{ move_obstacle = {{ name = 'w', rotation = 40 }} }}]"
        )),
        hash(&format!("navmesh.obstacles = [{{ {wall}, rotation = 40 }}]"))
    );
}

#[test]
fn a_named_link_is_switched_and_its_crossing_is_traced() {
    let run = Run::new(
        "seconds = 8\nagents = [{ name = 'a', at = [-5, 0, 0], chase = [5, 0, 0] }]
         events = [{ disable_link = 'leap' }, { time = 3, enable_link = 'leap' }]
         [navmesh]
         obstacles = [{ box = [1, 4, 30] }]
         links = [{ name = 'leap', from = [-2, 0, 0], to = [2, 0, 0] }]",
    );
    assert!(run.position("a", 3.0)[0] < 0.0);
    assert_near(run.position("a", 8.0), [5.0, 0.0], 0.05);
    assert!(run.lines.iter().any(|line| line["agents"][0]["state"] == "crossing"));
    for kind in ["link-entered", "link-left"] {
        assert_eq!(run.events(kind), [&json!({"kind": kind, "agent": "a", "link": "leap"})]);
    }
}

#[test]
fn an_area_volume_is_added_moved_and_removed() {
    let run = Run::new(
        "seconds = 4\nrate = 1\nnavmesh = {}\nagents = [{ name = 'a', watched_areas = [3] }]
         events = [
             { time = 0, add_area_volume = { name = 'fire', area = 3, box = [4, 2, 4] } },
             { time = 1, move_area_volume = { name = 'fire', at = [6, 0, 0] } },
             { time = 2, teleport = [6, 0, 0] },
             { time = 3, remove_area_volume = 'fire' },
         ]",
    );
    let told: Vec<_> = run.lines[1..].iter().map(|line| line["events"].clone()).collect();
    let expected = ["area-entered", "area-left", "area-entered", "area-left"];
    assert_eq!(told, expected.map(|kind| json!([{"kind": kind, "agent": "a", "area": 3}])));
}

#[test]
fn a_moving_obstacle_goes_on_from_where_it_is_and_pushes_agents() {
    let [grid, mesh] = on_both(
        "seconds = 6\nagents = [{ name = 'a', at = <0, 0.2> }]
         moving_obstacles = [{ name = 'cart', at = <-4, 0>, velocity = <2, 0>, radius = 1 }]
         events = [
             { time = 1, add_moving_obstacle = { name = 'ball', at = <8, 8> } },
             { time = 4, set_moving_obstacle = { name = 'cart', velocity = <0, -1> } },
             { time = 5, remove_moving_obstacle = 'ball' },
         ]",
    );
    let on_grid = grid.end.on_grid().unwrap().crowd().obstacles().map(|it| json!(it.1.position()));
    let on_mesh = mesh.end.on_mesh().unwrap().crowd().obstacles().map(|it| json!(it.1.position()));
    let carts: Vec<_> = on_grid.chain(on_mesh).collect();
    assert_eq!(carts.len(), 2);
    carts.iter().for_each(|cart| assert_near(flat(cart), [4.0, -2.0], 0.01));
    assert!([grid, mesh].iter().all(|run| run.position("a", 2.0) != run.position("a", 0.0)));
}
