//! What the playground draws, and what that asks of the GPU. Any adapter will do.

#[allow(dead_code, reason = "the other tests use the rest")]
#[path = "window/user.rs"]
mod user;

use droveway_scene::theme::{self, Colour};
use eframe::egui::Pos2;
use egui_kittest::Harness;
use image::RgbaImage;

use crate::user::*;

fn user(scene: &str) -> User {
    let mut user = User::with(Harness::builder().wgpu().with_render_cursor(false), scene);
    user.press("Pause");
    user
}

fn is_like(picture: &RgbaImage, at: Pos2, Colour(colour): Colour) -> bool {
    let seen = picture.get_pixel(at.x as u32, at.y as u32).0;
    colour.to_be_bytes()[1..].iter().zip(seen).all(|(a, b)| a.abs_diff(b) < 36)
}

/// The share of some points at which the picture is darker than the sky.
fn share_marked(user: &mut User, points: &[[f32; 3]]) -> f32 {
    let picture = user.window.render().unwrap();
    points.iter().filter(|&&it| !is_like(&picture, user.on_screen(it), theme::SKY)).count() as f32
        / points.len() as f32
}

#[test]
#[ignore = "needs an adapter"]
fn a_hundred_thousand_boids_are_one_call() {
    let mut user = user("murmuration");
    let tally = user.window.state().tally();
    assert_eq!((tally.boids, tally.boid_calls), (100_000, 1));
    let boids: Vec<_> = user.flock().boids().map(|it| it.position()).collect();
    assert!(share_marked(&mut user, &boids) > 0.8);
}

#[test]
#[ignore = "needs an adapter"]
fn a_flock_on_the_gpu_is_drawn_from_its_own_buffers_edited_and_brought_back() {
    let mut user = user("boids");
    let positions = |user: &User| user.flock().boids().map(|it| it.position()).collect::<Vec<_>>();
    user.press("Fly on the GPU");
    user.press("Spawn");
    user.slide("Speed", 9.0);
    user.press("Rock");
    user.click([0.0; 3]);
    let start = positions(&user);
    (0..30).for_each(|_| user.press("Step"));
    let tally = user.window.state().tally();
    assert_eq!((tally.boids, tally.copied_boids), (110, 0));
    assert!(positions(&user) == start, "nothing was read back");
    let aloft = user.window.render().unwrap();

    user.press("Fly on the GPU");
    let end = positions(&user);
    assert!(user.flock().settings().speed == 9.0 && user.flock().obstacles().count() == 1);
    let marked = |points: &[[f32; 3]]| {
        points.iter().filter(|&&it| !is_like(&aloft, user.on_screen(it), theme::SKY)).count()
    };
    assert!(marked(&end) > 90 && marked(&start) < 30, "{}, {}", marked(&end), marked(&start));
    user.press("Step");
    user.rewind(0);
    assert!(positions(&user) == end, "the timeline starts where the flock came back");
}

#[test]
#[ignore = "needs an adapter"]
fn a_level_is_sent_again_only_when_it_changes() {
    let scene =
        |side: u8| format!("navmesh.shapes = [{{ at = [0, -0.5, 0], box = [{side}, 1, 20] }}]");
    let mut user = user("boids");
    user.drop_file("floor.toml", &scene(20));
    let sent = |user: &User| user.window.state().tally().level_triangles;
    assert_eq!(sent(&user), 12);
    user.press("Obstacle");
    user.click([5.0, 0.0, 5.0]);
    user.slide("Radius", 0.3);
    user.settle();
    user.press("Level");
    user.press("Level");
    user.rewind(0);
    user.write("floor.toml", &(scene(20) + "\nrate = 30"));
    user.until(|it| it.simulation().rate() == 30.0);
    user.settle();
    assert_eq!(sent(&user), 12);
    user.write("floor.toml", &scene(9));
    user.until(|it| sent(it) == 24);
}

#[test]
#[ignore = "needs an adapter"]
fn a_large_grid_is_a_texture_in_which_each_cell_has_its_place() {
    for (size, y_up) in [([1024, 1024], false), ([1500, 1100], true)] {
        let mut user = user("boids");
        let cells = "[{ at = [1000, 1000], size = [24, 24] }, { at = [10, 20], size = [900, 30], area = 2 }]";
        user.drop_file(
            "wide.toml",
            &format!("grid = {{ size = {size:?}, y_up = {y_up}, cells = {cells} }}"),
        );
        user.press("Wall");
        user.drag([700.0, 1010.0, 0.0], [700.0, 600.0, 0.0]);
        user.press("Send");
        assert!(user.window.output().shapes.len() < 500);
        let picture = user.window.render().unwrap();
        for (at, colour) in [
            ([1012.0, 1012.0], theme::BLOCKED),
            ([700.0, 800.0], theme::BLOCKED),
            ([800.0, 35.0], theme::terrain(2)),
            ([800.0, 800.0], theme::OPEN),
        ] {
            assert!(is_like(&picture, user.on_screen([at[0], at[1], 0.0]), colour), "{at:?}");
        }
    }
}
