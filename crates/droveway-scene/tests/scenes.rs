//! Scenes, from their text to their traces.

use droveway::{Agent, Grid, Moves, StepCosts};
use droveway_scene::{BuiltIn, Scene, Simulation, TraceLine};
use serde_json::{Value, json};

fn start(text: &str, overrides: &[&str]) -> Result<Simulation, droveway_scene::Error> {
    let overrides: Vec<String> = overrides.iter().map(|it| it.to_string()).collect();
    Simulation::new(&Scene::new("test.toml", text), &overrides)
}

/// The state at the start and after every step.
fn trace(simulation: &mut Simulation) -> Vec<Value> {
    let line = |it: &Simulation| serde_json::to_value(TraceLine::new(it, it.events())).unwrap();
    let mut lines = vec![line(simulation)];
    while !simulation.is_finished() {
        simulation.step().unwrap();
        lines.push(line(simulation));
    }
    lines
}

fn player(simulation: &Simulation) -> &Agent<Grid> {
    simulation.on_grid().unwrap().members().next().unwrap().agent
}

fn cells(simulation: &Simulation) -> String {
    let grid = simulation.grid().unwrap();
    let [columns, rows] = grid.size_in_cells();
    let row = |y| (0..columns).map(|x| if grid.is_blocked([x, y]) { '#' } else { '.' }).collect();
    (0..rows).map(row).collect::<Vec<String>>().join(" ")
}

#[test]
fn click_to_move_shows_what_it_says() {
    let mut simulation = start(BuiltIn::named("click-to-move").unwrap().text, &[]).unwrap();
    let mut story = Vec::new();
    while !simulation.is_finished() {
        let was_running = simulation.on_grid().unwrap().members().all(|it| it.agent.is_running());
        simulation.step().unwrap();
        story.extend(
            simulation
                .on_grid()
                .unwrap()
                .clicks()
                .iter()
                .map(|_| if was_running { "redirect" } else { "click" }.to_owned()),
        );
        story.extend(simulation.events().iter().map(|event| format!("{:?}", event.kind)));
        let (grid, player) = (simulation.grid().unwrap(), player(&simulation));
        assert!(!grid.is_blocked(grid.cell_at(player.position()).unwrap()));
    }
    let expected = "click Arrived click Arrived click Refused click redirect Arrived click Arrived";
    assert_eq!(story.join(" "), expected);
    assert_eq!(player(&simulation).position(), [1.25, 5.25]);
}

#[test]
fn every_key_has_a_default() {
    assert_eq!(start("[grid]", &[]).unwrap().total_steps(), 1200);
    let mut simulation = start("seconds = 0\n[grid]\n[[agents]]\n[[agents]]", &[]).unwrap();
    assert_eq!(simulation.grid().unwrap().size_in_cells(), [20, 12]);
    let agent = |name| {
        json!({"name": name, "position": [0.0, 0.0], "velocity": [0.0, 0.0], "facing": [0.0, 1.0],
               "state": "idle", "running": false, "faces_left": false, "remaining_distance": null})
    };
    let line = json!({"time": 0.0, "agents": [agent("agent-0"), agent("agent-1")], "flocks": [], "events": []});
    assert_eq!(trace(&mut simulation), [line]);
}

#[test]
fn an_event_applies_before_the_first_step_that_starts_at_or_after_its_time() {
    for (time, step) in [(0.0, 0), (1.1, 66), (1.101, 67), (1.099, 66)] {
        let text =
            format!("seconds = 2\n[grid]\n[[agents]]\n[[events]]\ntime = {time}\ngo_to = [9, 9]");
        let lines = trace(&mut start(&text, &[]).unwrap());
        let first_moving = lines.iter().position(|line| line["agents"][0]["state"] == "moving");
        assert_eq!(first_moving, Some(step + 1), "at {time}");
    }
}

#[test]
fn events_edit_the_level_in_the_order_of_their_times() {
    let text = r#"
        rate = 1
        grid = { size = [4, 1], obstacles = [{ name = "crate", at = [0.5, 0.5] }] }
        events = [
            { time = 2, remove_obstacle = "crate", unblock = [3, 0] },
            { time = 0, remove_obstacle = "crate", block = [3, 0] },
            { time = 1, add_obstacle = { name = "crate", at = [2, 0.5], box = [2, 1] } },
        ]"#;
    let mut simulation = start(text, &[]).unwrap();
    for expected in ["#...", "...#", ".###", "...."] {
        assert_eq!(cells(&simulation), expected);
        simulation.step().unwrap();
    }
}

#[test]
fn a_trace_reports_a_lost_path_a_refusal_and_a_stop() {
    let text = r#"
        rate = 1
        seconds = 4
        grid = { size = [9, 1] }
        agents = [{ name = "a", at = [0.5, 0.5], go_to = [8.5, 0.5], speed = 1, unreachable = "stop" }]
        events = [{ time = 1, block = [5, 0] }, { time = 2, go_to = [5, 0] }, { time = 3, stop = true }]"#;
    let lines = trace(&mut start(text, &[]).unwrap());
    let told =
        lines.iter().map(|line| json!([line["agents"][0]["state"], line["events"][0]["kind"]]));
    let expected = json!([
        ["planning", null],
        ["moving", null],
        ["no-path", "path-lost"],
        ["no-path", "refused"],
        ["idle", null]
    ]);
    assert_eq!(told.collect::<Value>(), expected);
}

#[test]
fn shapes_are_placed_turned_and_layered() {
    for (obstacle, expected) in [
        ("box = [3, 1], rotation = 90", ".#. .#. .#."),
        ("circle = 0.6", ".#. ### .#."),
        ("circle = 0.55, tolerance = 0.1", "... .#. ..."),
        ("capsule = { length = 2, radius = 0.2 }", "... ### ..."),
        ("polygon = [[0, -0.2], [1.4, 0], [0, 0.2]], rotation = 90", "... .#. .#."),
        ("layer = 2", "... .#. ..."),
        ("layer = 3", "... ... ..."),
    ] {
        let grid = "origin = [10, 20], size = [3, 3], blocking_layers = [0, 2]";
        let text =
            format!("grid = {{ {grid}, obstacles = [{{ at = [11.5, 21.5], {obstacle} }}] }}");
        assert_eq!(cells(&start(&text, &[]).unwrap()), expected, "{obstacle}");
    }
}

#[test]
fn overrides_replace_keys_and_add_them() {
    let overrides = [
        "seconds=1",
        "seconds = 0.5",
        "grid.size=[3, 2]",
        "grid.step_costs=10/14",
        "grid.moves=4",
        "agents.0.speed=5",
        "agents.1.name=the guard",
    ];
    let simulation = start("[[agents]]\nname = \"player\"\nspeed = 1", &overrides).unwrap();
    let grid = simulation.grid().unwrap();
    assert_eq!((simulation.total_steps(), grid.size_in_cells()), (30, [3, 2]));
    assert_eq!((grid.moves(), grid.step_costs()), (Moves::Four, StepCosts::TenFourteen));
    let agents: Vec<_> = simulation
        .on_grid()
        .unwrap()
        .members()
        .map(|it| (it.name, it.agent.settings().speed))
        .collect();
    assert_eq!(agents, [("player", 5.0), ("the guard", 3.5)]);
}

#[test]
fn a_level_file_is_found_beside_its_scene() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("maps")).unwrap();
    std::fs::write(folder.path().join("maps/a b.txt"), ".#\n..").unwrap();
    let scene = folder.path().join("scene.toml");
    std::fs::write(&scene, "\u{feff}[grid]\r\nfile = 'maps\\a b.txt'\r\ncell_size = 2\r\n")
        .unwrap();
    let simulation = Simulation::new(&Scene::load(&scene).unwrap(), &[]).unwrap();
    assert_eq!((cells(&simulation), simulation.grid().unwrap().cell_size()), (".# ..".into(), 2.0));
}

#[test]
fn equal_runs_have_equal_hashes_and_others_do_not() {
    let hash = |overrides: &[&str]| {
        let mut simulation = start(BuiltIn::ALL[0].text, overrides).unwrap();
        trace(&mut simulation);
        simulation.state_hash()
    };
    assert_eq!(hash(&[]), hash(&[]));
    for other in ["seconds=10", "seed=2", "grid.obstacles.0.circle=1.9", "agents.0.speed=2.9"] {
        assert_ne!(hash(&[]), hash(&[other]), "{other}");
    }
}

#[test]
fn a_mistake_is_named_with_its_line_before_the_run() {
    for (text, expected) in [
        ("seconds = = 1", ":1: "),
        ("\nsecnds = 1", ":2: unknown key `secnds`; did you mean `seconds`?"),
        ("[grid]\n[[agents]]\ngoto = [1, 1]", ":3: unknown key `goto`; did you mean `go_to`?"),
        (
            "[grid]\n[[agents]]\nunreachable = 'stopp'",
            ":3: unknown value `stopp`; did you mean `stop`?",
        ),
        ("[grid]\n[agents]", ":2: invalid type: a single table, expected a list"),
        ("seconds = nan", ":1: `seconds` is NaN"),
        ("seconds = 1e300", ":1: that is 6e301 steps"),
        ("rate = 0", ":1: `rate` is 0"),
        ("[grid]\nsize = [9, 9]\ncell_size = 0", ":3: the cell size is 0.0"),
        ("[grid]\nsize = [9000, 9000]", ":2: a grid of 9000 × 9000 cells"),
        ("[grid]\nsize = [1, 2, 3]", ":2: [1.0, 2.0, 3.0] is not two numbers"),
        ("[grid]\nsize = [1, 2]\nfile = 'a.txt'", ":2: a grid has a `file` or a `size`"),
        ("[grid]\nfile = 'gone.txt'", ":2: gone.txt: no such file"),
        ("[grid]\nmoves = 6", ":2: `moves` is 6"),
        ("[grid]\nblocking_layers = [32]", ":2: a layer is from 0 to 31"),
        ("[[grid.obstacles]]\ncircle = 1\nbox = [1, 1]", ":1: a shape has only one of"),
        ("[[agents]]", ":1: agents and events need a level"),
        ("[grid]\n[[agents]]\nat = [nan, 1]", ":3: [NaN, 1] is not finite"),
        ("[grid]\n[[agents]]\nat = [-1, 1]", ":3: the position [-1.0, 1.0] is outside the grid"),
        ("[grid]\n[[agents]]\nname = 'a'\nspeed = -1", ":4: the speed is -1.0"),
        (
            "[grid]\n[[agents]]\nspeed = 'fast'",
            ":3: invalid type: string \"fast\", expected a number",
        ),
        ("[grid]\n[[agents]]\nname = 'a'\n[[agents]]\nname = 'a'", ":5: an agent is already named"),
        ("[grid]\n[[events]]\ntime = 1", ":2: this event does nothing"),
        ("[grid]\n[[events]]\ntime = -1\nblock = [0, 0]", ":3: `time` is -1"),
        ("[grid]\n[[events]]\nblock = [20, 0]", ":3: [20.0, 0.0] is outside the grid"),
        ("[grid]\n[[events]]\nagent = 'a'\nstop = true", ":3: no agent is named \"a\""),
        ("[grid]\n[[events]]\ntime = 99\nadd_obstacle = { circle = -1 }", ":4: the shape's radius"),
        (
            "[grid]\n[[events]]\nremove_obstacle = 'a'",
            ":3: no obstacle is named \"a\" at that time",
        ),
    ] {
        let error = start(text, &[]).unwrap_err();
        let told = format!("{error}; {}", error.help().unwrap_or_default());
        assert!(told.starts_with(&format!("test.toml{expected}")), "{told}");
    }
}

#[test]
fn a_mistake_in_an_override_names_the_override() {
    for (assignment, expected) in [
        ("seconds", "expected KEY=VALUE"),
        ("grid.sise=[1, 1]", "unknown key `sise`"),
        ("grid.size=[1, 'a']", "invalid type"),
        ("grid.cell_size=0", "the cell size is 0.0"),
        ("agents.1.speed=1", "`1` is no place in a list of 0"),
        ("rate.x=1", "the value before `x` has no keys"),
    ] {
        let error = start("rate = 30\n[grid]", &["seed=2", assignment]).unwrap_err().to_string();
        assert!(error.starts_with(&format!("test.toml, with {assignment}: {expected}")), "{error}");
    }
}

#[test]
fn the_scene_in_the_manual_runs() {
    let page = include_str!("../../../docs/scenes.md");
    let text = page.split("```").find_map(|block| block.strip_prefix("toml")).unwrap();
    let lines = trace(&mut start(text, &[]).unwrap());
    assert_eq!(lines[600]["agents"][0]["position"], json!([16.0, 2.0]));
}
