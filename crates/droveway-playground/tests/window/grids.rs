//! Playing on grids.

use droveway::AgentState;
use eframe::egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, TouchPhase, vec2};

use crate::user::*;

const YARD: &str = "grid = { size = [12, 8] }\nagents = [{ at = [0.5, 3.5], acceleration = inf }]";

#[test]
fn a_click_sends_the_character_which_flips_runs_and_is_left_there_by_the_script() {
    let mut user = User::of("click-to-move");
    let gait = |user: &User| {
        let agent = user.simulation().on_grid().unwrap().members().next().unwrap().agent;
        (agent.is_running(), agent.faces_left())
    };
    user.click([9.25, 10.75, 0.0]);
    user.watch(0.5);
    assert!(gait(&user) == (true, false) && user.sees("m/s, running"));
    user.await_arrival(0, [9.25, 10.75, 0.0]);
    user.click([6.25, 10.75, 0.0]);
    user.watch(0.3);
    assert_eq!(gait(&user), (true, true));
    user.watch(9.0);
    user.await_arrival(0, [6.25, 10.75, 0.0]);
    assert!(gait(&user) == (false, true) && user.sees("arrived"));
}

#[test]
fn the_wheel_zooms_about_the_pointer_a_drag_pans_and_a_key_frames_again() {
    let mut user = User::of_file("yard.toml", YARD);
    let (aim, other) = ([9.0, 2.0, 0.0], [10.0, 2.0, 0.0]);
    let (before, cell) = (user.on_screen(aim), user.on_screen(aim).distance(user.on_screen(other)));
    user.point_at(aim);
    let (unit, phase, modifiers) = (MouseWheelUnit::Point, TouchPhase::Move, Modifiers::NONE);
    user.window.event(Event::MouseWheel {
        unit,
        delta: vec2(0.0, 200.0),
        phase,
        modifiers,
        source: eframe::egui::MouseWheelSource::Wheel,
    });
    user.window.run_steps(60);
    assert!(user.on_screen(aim).distance(before) < 0.1);
    assert!(user.on_screen(aim).distance(user.on_screen(other)) > 1.5 * cell);
    user.drag_with(PointerButton::Secondary, before, before + vec2(-90.0, 40.0));
    assert!(user.on_screen(aim).distance(before + vec2(-90.0, 40.0)) < 0.1);
    user.window.key_press(Key::F);
    user.window.run_steps(2);
    assert_eq!(user.on_screen(aim), before);
}

#[test]
fn walls_and_costs_are_painted_with_no_gap_erased_walked_round_and_saved() {
    let mut user = User::of_file("yard.toml", YARD);
    user.press("Wall");
    user.drag([5.5, 0.5, 0.0], [5.5, 7.5, 0.0]);
    assert!((0..8).all(|y| user.grid().is_blocked([5, y]) && !user.grid().is_blocked([4, y])));
    user.press("Erase");
    user.click([5.5, 1.5, 0.0]);
    user.click([5.5, 7.5, 0.0]);
    user.press("Cost");
    user.slide("Its cost", 20.0);
    user.drag([3.5, 1.5, 0.0], [7.5, 1.5, 0.0]);
    assert!(user.grid().area([5, 1]) == Some(1) && user.sees("area 1, cost 20"));

    user.press("Send");
    user.click([10.5, 3.5, 0.0]);
    user.until(|it| it.agent(0).0.x > 5.5);
    assert!(user.agent(0).0.y > 7.0, "it takes the far gap, which costs less");
    user.await_arrival(0, [10.5, 3.5, 0.0]);
    let saved = user.save("saved.toml");
    assert_eq!(saved.grid().unwrap().state_hash(), user.grid().state_hash());
    assert_eq!(saved.grid_level().unwrap().area_costs[1], 20.0);
}

#[test]
fn the_eraser_takes_whole_obstacles_out_of_the_scene_too() {
    let mut user = User::of("click-to-move");
    user.press("Erase");
    user.click([5.5, 7.5, 0.0]);
    user.click([12.5, 9.4, 0.0]);
    let saved = user.save("saved.toml");
    for grid in [user.grid(), saved.grid().unwrap()] {
        let is_blocked = |at: [f32; 2]| grid.is_blocked(grid.cell_at(at).unwrap());
        assert_eq!(
            [[4.5, 7.5], [10.5, 3.0], [5.0, 2.6], [13.5, 9.6]].map(is_blocked),
            [false, true, true, false]
        );
    }
    assert!(std::fs::read_to_string(user.path("saved.toml")).unwrap().contains("# into the house"));
}

#[test]
fn the_ends_of_a_search_are_dragged_and_its_cells_are_stepped_through() {
    let mut user = User::of_file("yard.toml", YARD);
    user.press("A* search");
    user.drag([1.5, 3.5, 0.0], [2.5, 4.5, 0.0]);
    user.drag([10.5, 3.5, 0.0], [8.5, 4.5, 0.0]);
    assert!(user.sees("6.00 m long"));
    user.press("First");
    assert!(user.sees("1 open, 0 closed"));
    user.press("Next");
    assert!(user.sees("8 open, 1 closed"));
    user.point_at([3.5, 4.5, 0.0]);
    user.until(|it| {
        it.sees("Cell 3, 4 is open\ng 1.00 from the start\nh 5.00 to the goal, by estimate\nf 6.00")
    });
    user.press("Animate");
    user.until(|it| it.sees("7 closed"));
    user.choose("Heuristic", "None (Dijkstra)");
    assert!(!user.sees(" 7 closed") && user.sees("6.00 m long"));
}

#[test]
fn the_keys_steer_the_picked_agent_as_the_screen_shows_it() {
    for (y_up, way) in [(false, -1.0), (true, 1.0)] {
        let mut user =
            User::of_file("yard.toml", &YARD.replace("size", &format!("y_up = {y_up}, size")));
        user.window.key_down(Key::W);
        user.watch(0.5);
        user.window.key_up(Key::W);
        user.until(|it| it.agent(0).1 == AgentState::Idle);
        assert!((user.agent(0).0.y - 3.5) * way > 1.0 && user.agent(0).0.x == 0.5);
    }
}

#[test]
fn ground_gets_its_cost_with_the_first_stroke_and_a_new_cost_is_every_agents() {
    let mut user = User::of_file(
        "yard.toml",
        &YARD.replace("acceleration", "area_costs = { 2 = 3 }, acceleration"),
    );
    user.press("Cost");
    assert!(!user.sees("(edited)"));
    user.click([5.5, 5.5, 0.0]);
    user.choose("Ground", "Area 2");
    user.slide("Its cost", 15.0);
    let saved = user.save("saved.toml");
    assert_eq!(
        saved.on_grid().unwrap().members().next().unwrap().agent.settings().area_costs[1..3],
        [4.0, 15.0]
    );
}
