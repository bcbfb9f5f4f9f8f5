//! Flocks in scenes.

use droveway::{Flock, FlockBounds, FlockPlane, FlockSettings};
use droveway_scene::{BuiltIn, Error, Scene, Simulation, TraceLine};
use serde_json::Value;

fn start(text: &str) -> Result<Simulation, Error> {
    Simulation::new(&Scene::new("test.toml", text), &[])
}

fn run_to(simulation: &mut Simulation, time: f64) -> &Flock {
    while simulation.time() < time - 1e-9 {
        simulation.step().unwrap();
    }
    simulation.flocks()[0].flock()
}

fn traced(simulation: &Simulation, flock: usize, key: &str) -> Vec<[f32; 3]> {
    let line: Value = serde_json::to_value(TraceLine::new(simulation, &[])).unwrap();
    serde_json::from_value(line["flocks"][flock][key].clone()).unwrap()
}

#[test]
fn keys_override_the_preset_and_the_rest_have_defaults() {
    let simulation = start(
        "seed = 7
         [[flocks]]
         preset = 'classic'
         radius = 2
         plane = 'xz'
         plane_offset = 4
         bounds = { at = [10, 20], box = [6, 8], wrap = true }
         [[flocks]]",
    )
    .unwrap();
    let [flat, plain] = [0, 1].map(|it| simulation.flocks()[it].flock());
    let bounds = Some(FlockBounds::wrapping([10.0, 4.0, 20.0], [6.0, 8.0, 8.0]));
    let expected = FlockSettings::classic().with_seed(7).with_radius(2.0).with_bounds(bounds);
    assert_eq!(flat.settings(), &expected.with_plane(FlockPlane::Xz).with_plane_offset(4.0));
    assert_eq!((plain.len(), plain.settings().clone().with_seed(0)), (100, FlockSettings::birds()));
    assert_ne!(plain.settings().seed, 7);
    let inside =
        |[x, y, z]: &[f32; 3]| (x - 10.0).abs() < 3.0 && *y == 4.0 && (z - 20.0).abs() < 4.0;
    assert!(traced(&simulation, 0, "positions").iter().all(inside), "it spawns in its bounds");
}

#[test]
fn events_change_settings_and_fixtures_at_their_times() {
    let mut simulation = start(
        "flocks = [{ obstacles = [{ name = 'rock', sphere = 2 }], targets = [{ name = 'food' }] }]
         events = [
             { time = 3, rule = 'classic' },
             { time = 3, remove_obstacle = 'rock', remove_target = 'food', bounds = {} },
             { time = 1, cohesion = 4, speed = 9, max_speed = 12, bounds = { sphere = 30 } },
             { time = 1, add_predator = { name = 'hawk', at = [1, 2, 3] } },
             { time = 2, move_obstacle = { name = 'rock', velocity = [0, 6, 0] } },
             { time = 2, move_predator = { name = 'hawk', at = [9, 9, 9] } },
         ]",
    )
    .unwrap();
    assert_eq!(run_to(&mut simulation, 1.0).settings().cohesion, 1.0);
    let flock = run_to(&mut simulation, 2.5);
    assert_eq!((flock.settings().cohesion, flock.settings().speed), (4.0, 9.0));
    assert!((flock.obstacles().next().unwrap().1.position()[1] - 3.0).abs() < 1e-3);
    assert!(flock.settings().bounds.is_some() && flock.beacons().count() == 2);
    let flock = run_to(&mut simulation, 3.5);
    assert_eq!(flock.settings().rule, droveway::FlockRule::Classic);
    assert!(flock.settings().bounds.is_none() && flock.obstacles().count() == 0);
    assert_eq!(flock.beacons().map(|it| it.1.position()).collect::<Vec<_>>(), [[9.0; 3]]);
}

#[test]
fn a_trace_keeps_the_order_in_which_boids_were_added() {
    let mut simulation = start(
        "flocks = [{ count = 5, spawn = { sphere = 1 } }]
         events = [
             { remove_boids = 3 },
             { add_boids = 1, spawn = { at = [100, 0, 0], sphere = 1 } },
             { add_boids = 1, spawn = { at = [200, 0, 0], sphere = 1 } },
         ]",
    )
    .unwrap();
    let [at, velocities] = ["positions", "velocities"].map(|key| traced(&simulation, 0, key));
    simulation.step().unwrap();
    let after = traced(&simulation, 0, "positions");
    assert_eq!(
        after.iter().map(|it| (it[0] / 100.0).round()).collect::<Vec<_>>(),
        [0.0, 0.0, 1.0, 2.0]
    );
    assert!((0..2).all(|it| (after[it][0] - at[it][0] - velocities[it][0] / 60.0).abs() < 0.005));
}

#[test]
fn flocks_and_agents_share_a_scene_and_its_hash() {
    let run = |events: &str| {
        let level = "navmesh = {}\nagents = [{ name = 'a' }]\nflocks = [{ name = 'f' }]";
        let mut simulation = start(&format!("{level}\nevents = [{events}]")).unwrap();
        let speed = run_to(&mut simulation, 0.1).settings().speed;
        let agent = simulation.on_mesh().unwrap().members().next().unwrap().agent;
        (speed, agent.settings().speed, simulation.state_hash())
    };
    let [plain, agent, flock] = ["", "{ speed = 3 }", "{ flock = 'f', speed = 3 }"].map(run);
    assert_eq!([(agent.0, agent.1), (flock.0, flock.1)], [(4.0, 3.0), (3.0, 3.5)]);
    assert!(plain.2 != flock.2 && plain.2 != run("{ cohesion = 2 }").2 && plain == run(""));
}

#[test]
fn every_mistake_is_named_with_its_line_before_the_run() {
    for (keys, expected) in [
        ("cohesoin = 1", "did you mean `cohesion`?"),
        ("preset = 'bird'", "did you mean `birds`?"),
        ("speed = 9\nmax_speed = 10\nradius = 0", "the radius is 0"),
        ("cohesion = 2\nspeed = 9", "the speed is 9"),
        ("wander = nan", "the wander is NaN"),
        ("count = 16_000_001", "over the limit of 16,000,000"),
        ("count = -1", "`count` is -1"),
        ("count = 5\nwatch = 5", "`watch` is 5"),
        ("speed = 3\nbounds = { box = [1, 0, 1] }", "a side of the bounds is 0"),
        ("bounds = { box = [4, 4] }", "for a flock with a `plane`"),
        ("bounds = { sphere = 4, wrap = true }", "only a `box` can wrap"),
        ("bounds = { at = [1, 1, 1] }", "give a `sphere` or a `box`"),
        ("spawn = { sphere = 1, box = [1, 1, 1] }", "not both"),
        ("count = 5\nspawn = { sphere = -1 }", "radius is -1"),
        ("obstacles = [{ sphere = 1, plane = [0, 1, 0] }]", "only one of"),
        ("obstacles = [{},\n{ plane = [0, 0, 0] }]", "normal is zero"),
        ("obstacles = [{ height_field = { heights = [[1, 2],\n[3]] } }]", "this row has 1"),
        ("predators = [{ range = 0 }]", "range is 0"),
        ("[[flocks]]\nname = 'flock-0'", "already named"),
        ("[[flocks]]\n[[events]]", "names no `flock`"),
        ("[[events]]", "does nothing"),
        ("[[events]]\nflock = 'flok-0'", "did you mean `flock-0`?"),
        ("[[events]]\nmin_speed = 4.5", "the least speed, 4.5"),
        ("[[events]]\nremove_boids = 101", "from 0 to 100"),
        ("[[events]]\nadd_boids = 15_999_901", "over the limit of 16,000,000"),
        ("[[events]]\nspawn = { sphere = 1 }", "needs `add_boids`"),
        ("targets = [{ name = 'a' }]\n[[events]]\nremove_predator = 'a'", "no predator is named"),
        ("targets = [{ name = 'a' }]\n[[events]]\nmove_target = { name = 'a' }", "a move needs"),
    ] {
        let text = format!("[[flocks]]\n{keys}");
        let error = start(&text).expect_err(keys);
        let told = format!("{error}; {}", error.help().unwrap_or_default());
        let is_placed = told.starts_with(&format!("test.toml:{}: ", text.lines().count()));
        assert!(is_placed && told.contains(expected), "{keys}\n{told}");
    }
}

#[test]
fn boids_has_a_hundred_classic_ones_in_a_box_and_birds_gather() {
    let mut boids = start(BuiltIn::named("boids").unwrap().text).unwrap();
    let flock = run_to(&mut boids, 20.0);
    let bounds = Some(FlockBounds::cuboid([0.0; 3], [20.0; 3]));
    assert_eq!(
        (flock.len(), flock.settings()),
        (100, &FlockSettings::classic().with_seed(1).with_bounds(bounds))
    );

    let mut birds = start(BuiltIn::named("birds").unwrap().text).unwrap();
    let company = |flock: &Flock| {
        let counts = flock.boids().map(|it| flock.perception(it.id()).unwrap().neighbours.len());
        counts.sum::<usize>() / flock.len()
    };
    assert!(company(run_to(&mut birds, 0.0)) < 5 && company(run_to(&mut birds, 17.0)) > 20);
}
