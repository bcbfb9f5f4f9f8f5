//! Playing with flocks.

use droveway::Beacon;
use eframe::egui::accesskit::Role;
use egui_kittest::kittest::Queryable;

use crate::user::*;

#[test]
fn every_slider_acts_at_once_and_is_saved() {
    let mut user = User::of("birds");
    user.press("Pause");
    user.press("Bounds and obstacles");
    user.window.run_steps(30);
    let labels = [
        "Separation",
        "Alignment",
        "Cohesion",
        "Wander",
        "Sees within",
        "View angle",
        "Keeps apart by",
        "Speed",
        "Least speed",
        "Greatest speed",
        "Cruise",
        "Force limit",
        "Pitch limit",
        "Banking",
        "Scale",
        "Wall",
        "Wall margin",
        "Avoidance",
        "Looks ahead",
        "Clearance",
    ];
    for label in labels {
        let before = user.flock().settings().clone();
        user.slide(label, 2.25);
        assert!(*user.flock().settings() != before || label == "Least speed", "{label}");
    }
    user.slide("Least speed", 6.0);
    let settings = user.flock().settings();
    assert_eq!(
        [settings.min_speed, settings.speed, settings.max_speed, settings.cohesion],
        [6.0, 6.0, 6.0, 2.25]
    );
    user.choose("Rule", "Classic");
    user.slide("Turn speed", 2.0);
    assert_eq!(user.flock().settings().turn_speed, 2.0);
    assert_eq!(user.save("saved.toml").flocks()[0].flock().settings(), user.flock().settings());
    let text = std::fs::read_to_string(user.path("saved.toml")).unwrap();
    assert!(text.contains("hawk") && !text.contains("time = 30"), "{text}");
}

#[test]
fn an_event_does_not_undo_a_slider_or_fail_for_what_was_removed() {
    let events = "[{ time = 1, alignment = 5 }, { time = 1, remove_boids = 90 }, { time = 1, remove_predator = 'hawk' }]";
    let flocks = "[{ bounds = { sphere = 20 }, predators = [{ name = 'hawk' }] }]";
    let mut user = User::of_file("sky.toml", &format!("flocks = {flocks}\nevents = {events}"));
    user.press("Pause");
    user.slide("Cohesion", 3.0);
    user.slide("Boids", 20.0);
    user.right_click([0.0; 3]);
    user.press("Play");
    user.watch(1.5);
    assert_eq!((user.flock().settings().cohesion, user.flock().len()), (3.0, 20));
    let saved = user.save("saved.toml");
    assert_eq!(
        (saved.flocks()[0].flock().len(), saved.flocks()[0].flock().beacons().count()),
        (20, 0)
    );
}

#[test]
fn boids_are_spawned_and_removed() {
    let mut user = User::of("boids");
    user.press("Spawn");
    assert!(user.flock().len() == 110 && user.sees("110 boids"));
    user.slide("Boids", 1000.0);
    user.press("Remove");
    assert_eq!([user.flock().len(), user.save("saved.toml").flocks()[0].flock().len()], [900; 2]);
}

#[test]
fn rocks_and_predators_are_added_dragged_removed_and_saved() {
    let mut user = User::of("birds");
    user.press("Rock");
    user.click([-15.0, 8.0, 0.0]);
    user.right_click([12.0, -6.0, 0.0]);
    user.press("Predator");
    user.click([15.0, 8.0, 0.0]);
    let hawk =
        |user: &User| user.flock().beacons().find(|it| it.1.is_predator()).unwrap().1.position();
    user.drag(hawk(&user), [5.0, -9.0, 0.0]);
    assert!(user.on_screen(hawk(&user)).distance(user.on_screen([5.0, -9.0, 0.0])) < 0.5);

    user.press("Targets and predators");
    user.window.run_steps(30);
    user.window
        .get_all_by_role_and_label(Role::Slider, "Range")
        .last()
        .unwrap()
        .set_value_accesskit(20.0);
    user.window.run_steps(2);
    let hawk = user.flock().beacons().last().unwrap().1;
    assert_eq!(*hawk, Beacon::predator(hawk.position()).with_range(20.0));

    let saved = user.save("saved.toml");
    let [ours, saved] = [user.flock(), saved.flocks()[0].flock()];
    assert!(
        ours.obstacles().count() == 1
            && ours.obstacles().map(|it| it.1).eq(saved.obstacles().map(|it| it.1))
    );
    assert!(
        ours.beacons().count() == 2
            && ours.beacons().map(|it| it.1).eq(saved.beacons().map(|it| it.1))
    );
}

#[test]
fn a_picked_boid_shows_its_own_forces() {
    let mut user = User::of("birds");
    user.watch(0.5);
    user.press("Pause");
    assert!(!user.sees("Neighbours"));
    let boid = user.flock().boids().nth(77).unwrap();
    user.click(boid.position());
    let seen = user.flock().perception(boid.id()).unwrap();
    assert!(
        [seen.alignment, seen.cohesion]
            .iter()
            .all(|&it| user.sees(&format!("{:.2} m/s²", Vec3::from(it).length())))
    );
}
