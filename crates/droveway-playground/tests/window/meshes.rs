//! Playing on meshes.

use eframe::egui::{Key, PointerButton, vec2};

use crate::user::*;

const COURT: &str = r#"
[navmesh]
shapes = [
    { name = "ground", at = [0, -0.5, 0], box = [20, 1, 20] },
    { name = "deck", at = [-6, 1.5, -6], box = [6, 3, 6], layer = 1 },
]
obstacles = [{ at = [6, 1, -6], box = [2, 2, 2] }]
links = [{ from = [-6, 3, -4], to = [-6, 0, 0] }]
area_volumes = [{ area = 2, at = [6, 0, 6], box = [3, 1, 3] }]

[[agents]]
name = "player"
at = [0, 0, 5]
"#;

fn is_walkable(mesh: &droveway::NavMesh, at: [f32; 3]) -> bool {
    let found = mesh.nearest(at, &Default::default()).unwrap();
    found.is_some_and(|it| Vec3::from(it).distance(at.into()) < 0.2)
}

#[test]
fn a_click_sends_the_picked_agent_to_the_storey_under_the_pointer_however_the_camera_is_turned() {
    let mut user = User::of_file("court.toml", COURT);
    let (from, before) = (user.on_screen([3.0, 0.0, 0.0]), user.on_screen([-6.0, 3.0, -6.0]));
    user.drag_with(PointerButton::Primary, from, from + vec2(150.0, 20.0));
    assert!(user.on_screen([-6.0, 3.0, -6.0]).distance(before) > 50.0 && user.sees("idle"));
    user.click([-6.0, 3.0, -6.0]);
    user.await_arrival(0, [-6.0, 3.0, -6.0]);
}

#[test]
fn the_keys_steer_the_player_while_the_others_chase_it() {
    let mut user = User::of("chase");
    user.window.key_down(Key::S);
    user.watch(1.0);
    user.window.key_up(Key::S);
    user.watch(10.0);
    let player = user.agent(0).0;
    assert!(player.z > -4.0 && player.z < 1.0, "{player}");
    assert!((1..4).all(|it| user.agent(it).0.distance(player) < 3.5));
}

#[test]
fn agents_are_added_picked_tuned_given_orders_and_saved() {
    let mut user = User::of_file("court.toml", COURT);
    user.press("Add agent");
    user.click([-5.0, 0.0, 7.0]);
    user.press("Patrol");
    user.click([0.0, 0.0, -8.0]);
    user.click([8.0, 0.0, 0.0]);
    user.slide("Top speed", 7.0);
    user.press("Have the others chase it");
    user.until(|it| it.agent(1).0.distance(Vec3::new(8.0, 0.0, 0.0)) < 2.0);
    assert!(user.sees("walker1") && user.agent(0).0.z < 3.0);
    user.press("Pause");
    user.press("Send");
    user.click((user.agent(0).0 + Vec3::Y * 1.5).into());
    assert!(user.sees("player") && !user.sees("walker1"));

    let mut saved = user.save("saved.toml");
    saved.step().unwrap();
    let agents: Vec<_> = saved.on_mesh().unwrap().members().map(|it| it.agent).collect();
    assert_eq!([0, 1].map(|it| agents[it].settings().speed), [3.5, 7.0]);
    assert!(agents[1].patrol_point().is_some() && agents[0].goal().is_some());
}

#[test]
fn obstacles_are_dropped_dragged_removed_and_saved() {
    let mut user = User::of_file("court.toml", COURT);
    user.press("Obstacle");
    user.click([0.0, 0.0, 0.0]);
    user.click([-6.0, 0.0, 7.0]);
    assert!(!is_walkable(user.mesh(), [0.0; 3]));
    user.drag([0.0, 2.0, 0.0], [5.0, 2.0, 1.0]);
    user.right_click([6.0, 2.0, -6.0]);
    let saved = user.save("saved.toml");
    for mesh in [user.mesh(), saved.mesh().unwrap()] {
        let points = [[0.0; 3], [5.0, 0.0, 1.0], [6.0, 0.0, -6.0], [-6.0, 0.0, 7.0]];
        assert_eq!(points.map(|it| is_walkable(mesh, it)), [true, false, true, false]);
    }
}

#[test]
fn a_setting_bakes_again_while_the_scene_runs_and_keeps_what_was_added() {
    let mut user = User::of_file("court.toml", COURT);
    user.press("Obstacle");
    user.click([0.0, 0.0, 0.0]);
    assert!(is_walkable(user.mesh(), [9.0, 0.0, 0.0]));
    user.slide("Radius", 1.5);
    user.slide("Steepest slope", 30.0);
    user.settle();
    let body = &user.mesh().bodies()[0];
    assert_eq!([body.radius, body.slope], [1.5, 30.0]);
    assert!(!is_walkable(user.mesh(), [9.0, 0.0, 0.0]) && user.mesh().obstacles().count() == 2);
    assert_eq!(user.save("saved.toml").mesh().unwrap().state_hash(), user.mesh().state_hash());
}

#[test]
fn each_mode_of_collection_bakes_its_own_objects() {
    let mut user = User::of_file("court.toml", COURT);
    let floors = |user: &mut User| {
        user.settle();
        [[-6.0, 3.0, -6.0], [-6.0, 0.0, -6.0]].map(|it| is_walkable(user.mesh(), it))
    };
    assert_eq!(floors(&mut user), [true, false]);
    user.choose("Collect", "Chosen objects");
    user.press("ground");
    assert_eq!(floors(&mut user), [false, true]);
    user.choose("Collect", "A volume");
    assert!(
        floors(&mut user) == [true, false]
            && user.simulation().level().unwrap().settings.volume.is_some()
    );
    user.choose("Collect", "Chosen layers");
    user.press("01");
    assert_eq!(floors(&mut user), [false, true]);
    user.press("00");
    assert!(floors(&mut user) == [false, true] && user.sees("nothing is walkable"));
}

#[test]
fn a_bake_that_leaves_the_agents_no_floor_can_go_on_without_them() {
    let mut user = User::of("crowd");
    user.slide("Radius", 2.0);
    user.settle();
    assert!(user.sees("fit") && user.mesh().bodies()[0].radius < 1.0);
    user.press("Bake without the agents");
    user.settle();
    assert!(user.mesh().bodies()[0].radius == 2.0 && user.sees("1 agent"));
}

#[test]
fn each_layer_puts_its_meaning_in_the_legend() {
    let mut user = User::of_file("court.toml", COURT);
    assert!(user.sees("area 2") && user.sees("link") && !user.sees("largest island"));
    user.press("Areas");
    user.press("Links");
    assert!(!user.sees("area 2") && !user.sees("link"));
    user.press("Islands");
    assert!(user.sees("largest island") && user.sees("1 other island"));
    for (stage, meaning) in [
        ("Eroded", "within the radius of an edge"),
        ("Sheets", "sheets"),
        ("Geometry", "collected"),
    ] {
        user.choose("Stage", stage);
        user.until(|it| it.sees(meaning));
    }
}

#[test]
fn a_saved_patrol_is_not_undone_by_the_events_that_it_replaced() {
    let mut user = User::of("chase");
    user.press("Patrol");
    user.click([-9.0, 0.0, 7.0]);
    user.click([-9.0, 0.0, -8.0]);
    let mut saved = user.save("saved.toml");
    (0..600).for_each(|_| saved.step().unwrap());
    let player = saved.on_mesh().unwrap().members().next().unwrap().agent;
    assert!(player.patrol_point().is_some() && saved.mesh().unwrap().obstacles().count() == 1);
}

#[test]
fn what_is_added_during_a_bake_is_still_there_after_it() {
    let mut user = User::of_file("court.toml", COURT);
    user.press("Obstacle");
    user.press("Voxels follow the radius");
    user.settle();
    user.slide("Voxel width", 0.04);
    user.click([0.0; 3]);
    user.settle();
    assert!(user.mesh().cell_size() == 0.04 && user.mesh().obstacles().count() == 2);
}
