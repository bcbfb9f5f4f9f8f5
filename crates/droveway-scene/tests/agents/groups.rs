//! Tables with a `count`.

use serde_json::Value;

use crate::run::{Run, assert_near, distance, flat, on_both};

fn places(agents: &[Value]) -> Vec<[f64; 2]> {
    agents.iter().map(|it| flat(&it["position"])).collect()
}

fn least_gap(places: &[[f64; 2]]) -> f64 {
    let pairs = (0..places.len()).flat_map(|a| (0..a).map(move |b| distance(places[a], places[b])));
    pairs.fold(f64::INFINITY, f64::min)
}

#[test]
fn groups_start_in_their_areas_clear_of_all_others() {
    for run in on_both(
        "seconds = 0
         agents = [
             { name = 'a', count = 20, spawn = { at = <2, 0>, box = <8, 6> } },
             { name = 'b', count = 12, at = <-2, 0>, spawn = { circle = 4 } },
             { name = 'late', at = <0, 0> },
         ]",
    ) {
        let (agents, places) = (run.agents(0.0), places(run.agents(0.0)));
        assert_eq!([0, 19, 20, 32].map(|it| &agents[it]["name"]), ["a-0", "a-19", "b-0", "late"]);
        assert!(places[..20].iter().all(|[x, y]| (x - 2.0).abs() <= 4.0 && y.abs() <= 3.0));
        assert!(places[20..32].iter().all(|&at| distance(at, [-2.0, 0.0]) <= 4.0));
        assert!(least_gap(&places) >= 0.99);
    }
}

#[test]
fn the_seed_decides_where_and_spacing_how_close() {
    let spawn = |seed| {
        let group = "agents = [{ count = 9, spawn = { circle = 8, spacing = 3 } }]";
        on_both(&format!("seed = {seed}\nseconds = 0\n{group}")).map(|run| places(run.agents(0.0)))
    };
    assert_eq!(spawn(1), spawn(1));
    assert_ne!(spawn(1), spawn(2));
    assert!(spawn(1).iter().all(|places| least_gap(places) >= 2.99));
}

#[test]
fn no_agent_starts_in_an_obstacle() {
    let group = "seconds = 0\nagents = [{ count = 40, spawn.circle = 8 }]";
    for level in [
        "grid = { origin = [-10, -10], size = [20, 20], obstacles = [{ box = [8, 8] }] }",
        "navmesh.obstacles = [{ box = [8, 8, 8] }]",
    ] {
        let run = Run::new(&format!("{level}\n{group}"));
        assert!(places(run.agents(0.0)).iter().all(|[x, y]| x.abs().max(y.abs()) > 4.2), "{level}");
    }
}

#[test]
fn a_group_starts_on_the_storeys_that_its_area_holds() {
    let storeys = |area: &str| {
        let run = Run::new(&format!(
            "seconds = 0\nagents = [{{ count = 30, spawn = {{ {area} }} }}]
             navmesh.shapes = [{{ at = [0, -0.1, 0], box = [20, 0.2, 20] }}, {{ at = [0, 2.9, 0], box = [8, 0.2, 20] }}]"
        ));
        let heights: Vec<f64> =
            run.agents(0.0).iter().map(|it| it["position"][1].as_f64().unwrap()).collect();
        [0.0, 3.0].map(|floor| heights.iter().any(|height| (height - floor).abs() < 0.2))
    };
    assert_eq!(storeys("circle = 8"), [true, false]);
    assert_eq!(storeys("at = [0, 3, 0], circle = 8"), [false, true]);
    assert_eq!(storeys("at = [0, 3, 0], box = [16, 0, 16]"), [false, true]);
    assert_eq!(storeys("at = [0, 1.5, 0], box = [6, 5, 16]"), [true, true]);
}

#[test]
fn a_ring_is_evenly_filled_and_each_goes_across_it() {
    for run in on_both(
        "seconds = 15\nagents = [{ count = 4, spawn = { at = <1, 0>, ring = 6 }, go_across = <1, 0> }]",
    ) {
        let ring = [[7.0, 0.0], [1.0, 6.0], [-5.0, 0.0], [1.0, -6.0]];
        for index in 0..4 {
            let name = format!("group-0-{index}");
            assert_near(run.position(&name, 0.0), ring[index], 0.01);
            assert_near(run.position(&name, 15.0), ring[(index + 2) % 4], 0.5);
        }
    }
}

#[test]
fn each_gets_a_goal_of_its_own_in_an_area() {
    for run in on_both(
        "seconds = 12\n[[agents]]\ncount = 6\nspawn = { at = <-6, 0>, circle = 3 }
         go_to_area = { at = <6, 0>, box = <4, 16>, spacing = 2.5 }",
    ) {
        let ends = places(run.agents(12.0));
        assert!(
            ends.iter().all(|[x, _]| (x - 6.0).abs() < 2.5) && least_gap(&ends) > 1.5,
            "{ends:?}"
        );
    }
}

#[test]
fn a_group_can_follow_one_of_its_own() {
    for run in on_both(
        "seconds = 8\nagents = [{ name = 'g', count = 3, spawn.ring = 3, chase = 'g-0', stopping_distance = 1.8 }]
         events = [{ agent = 'g-0', go_to = <8, 0>, stopping_distance = 0 }]",
    ) {
        assert!(places(run.agents(8.0)).iter().all(|&at| distance(at, [8.0, 0.0]) < 3.5));
    }
}
