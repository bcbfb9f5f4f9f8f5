//! The clock and the timeline.

use eframe::egui::Key;

use crate::user::*;

#[test]
fn it_pauses_steps_and_runs_at_the_chosen_speed() {
    let mut user = User::of("click-to-move");
    user.window.key_press(Key::Space);
    user.window.step();
    let steps = user.simulation().steps();
    user.window.run_steps(9);
    user.press("Step");
    assert!(user.simulation().steps() == steps + 1 && user.sees(" a step"));
    user.choose("Clock", "0.25×");
    user.press("Play");
    user.window.run_steps(80);
    assert!((19..=22).contains(&(user.simulation().steps() - steps - 1)));
}

#[test]
fn a_rewind_gives_back_each_state_with_the_edits_up_to_it() {
    let mut user = User::of("chase");
    let mut states = Vec::new();
    let mut note = |user: &mut User| {
        user.watch(0.7);
        states.push((user.simulation().steps(), user.simulation().state_hash()));
    };
    note(&mut user);
    user.window.step();
    user.click([6.0, 0.0, 7.0]);
    note(&mut user);
    user.press("Obstacle");
    user.click([-4.0, 0.0, 4.0]);
    note(&mut user);
    for (index, obstacles) in [(0, 0), (2, 1), (1, 0), (0, 0)] {
        user.rewind(states[index].0);
        assert_eq!((user.simulation().steps(), user.simulation().state_hash()), states[index]);
        assert_eq!(user.mesh().obstacles().count(), obstacles);
    }

    // A new edit replaces all that came after.
    user.click([4.0, 0.0, -4.0]);
    user.rewind(states[2].0);
    assert_eq!(user.simulation().steps(), states[0].0);
    user.press("Play");
    user.watch(2.0);
    assert!(
        user.mesh().obstacles().count() == 1
            && user.save("saved.toml").mesh().unwrap().obstacles().count() == 1
    );
}

#[test]
fn a_restart_keeps_the_settings() {
    let mut user = User::of("boids");
    user.watch(1.0);
    user.slide("Alignment", 3.0);
    user.press("Pause");
    user.press("Restart");
    user.settle();
    assert_eq!((user.simulation().steps(), user.flock().settings().alignment), (0, 3.0));
}
