//! `run` with flocks.

use serde_json::Value;

use crate::folder::Folder;
use crate::pictures::gif;
use crate::runs::{shown, still};

const BOID: [u8; 3] = [0x1d, 0x2b, 0x45];
const SEPARATION: [u8; 3] = [0xe0, 0x35, 0x7f];

#[test]
fn a_flock_is_traced_and_gives_one_hash_on_any_threads() {
    let folder = Folder::new();
    let run = |flags| {
        folder.json(&format!("run birds --seconds 0.5 --set flocks.0.count=5000 {flags}"), 0)
    };
    assert_eq!(run("--threads 1 --trace t.jsonl --every 30")["hash"], run("--threads 3")["hash"]);
    assert_ne!(run("--seed 2")["hash"], run("--seed 3")["hash"]);
    let last: Value = serde_json::from_str(folder.read("t.jsonl").lines().last().unwrap()).unwrap();
    assert!(
        ["positions", "velocities"].iter().all(|key| last["flocks"][0][key]
            .as_array()
            .unwrap()
            .len()
            == 5000)
    );
    assert!(folder.run("run boids --seconds 1").out.contains("100 boids"));
}

#[test]
fn boids_show_before_an_obstacle_or_a_level_and_not_behind_it() {
    let wall = "at = [0, 4, 0], box = [12, 12, 1]";
    for (level, obstacle) in [
        (format!("navmesh.shapes = [{{ {wall} }}, {{ box = [12, 1, 12] }}]"), String::new()),
        (String::new(), format!("{{ {wall} }}")),
    ] {
        let seen = |z: i32| {
            let flock =
                format!("spawn = {{ at = [0, 4, {z}], sphere = 1 }}\nobstacles = [{obstacle}]");
            let scene = format!("seconds = 0\n{level}\n[[flocks]]\n{flock}");
            shown(&still(&scene, "--view 0,0 --cut none --frame -7,-3,-7:7,11,7 --width 640"), BOID)
                .len()
        };
        assert!(seen(3) > 100 && seen(-3) == 0, "{level}");
    }
}

#[test]
fn a_watched_boid_shows_its_forces_on_a_grid_where_it_is() {
    let arrow = |watch: &str| {
        let flock = "plane = 'xy'\ncount = 9\nspawn = { at = [15, 3], sphere = 1 }";
        shown(&still(&format!("seconds = 0\n[grid]\n[[flocks]]\n{flock}\n{watch}"), ""), SEPARATION)
    };
    let (unwatched, watched) = (arrow(""), arrow("watch = 2"));
    assert!(unwatched.is_empty() && watched.len() > 50);
    assert!(watched.iter().all(|&[x, y]| x > 550 && y < 450), "it is at the top right");
}

#[test]
fn the_camera_follows_a_flock_that_has_no_bounds() {
    let folder = Folder::new();
    folder.write(
        "free.toml",
        "seconds = 12\nflocks = [{ count = 30, targets = [{ at = [999, 0, 0] }] }]",
    );
    folder.json("run free.toml --out free.gif --fps 2 --width 640", 0);
    let frames = gif(&folder, "free.gif");
    assert_eq!(frames.len(), 25);
    assert!(frames.iter().all(|it| !shown(it.buffer(), BOID).is_empty()));
}

#[test]
#[cfg(not(feature = "gpu"))]
fn a_build_without_the_gpu_says_how_to_get_one() {
    let outcome = Folder::new().run("run birds --gpu");
    assert!(outcome.status == 2 && outcome.err.contains("--features gpu"), "{}", outcome.err);
}
