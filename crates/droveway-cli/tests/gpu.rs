//! `run --gpu`, in a build that has it.

#[allow(dead_code, reason = "the program's other tests use the rest")]
#[path = "program/folder.rs"]
mod folder;

use serde_json::Value;

use crate::folder::Folder;

/// Every kind of event, with agents beside the flock.
const SCENE: &str = r#"
seconds = 0.2
grid = {}
agents = [{ at = [1, 1], go_to = [9, 9] }]
flocks = [{ count = 200, spawn = { sphere = 9 }, obstacles = [{ name = "rock", at = [12, 0, 0], sphere = 1 }] }]
events = [
    { time = 0.02, add_predator = { name = "hawk", velocity = [9, 0, 0] } },
    { time = 0.05, add_boids = 30 },
    { time = 0.08, min_speed = 1, speed = 2, max_speed = 3 },
    { time = 0.1, move_obstacle = { name = "rock", at = [0, 11, 0] }, move_predator = { name = "hawk", at = [3, 3, 3] } },
    { time = 0.13, remove_boids = 50 },
    { time = 0.15, remove_predator = "hawk", remove_obstacle = "rock" },
]
"#;

fn succeeds(folder: &Folder, arguments: &str) -> String {
    let outcome = folder.run(arguments);
    assert_eq!(outcome.status, 0, "{}", outcome.err);
    assert_eq!(outcome.out.contains("llvmpipe"), outcome.err.contains("imitates a GPU"));
    outcome.out
}

#[test]
#[ignore = "needs an adapter"]
fn a_scene_is_traced_as_on_the_cpu() {
    let folder = Folder::new();
    folder.write("sky.toml", SCENE);
    succeeds(&folder, "run sky.toml --trace cpu.jsonl --every 2");
    assert!(
        succeeds(&folder, "run sky.toml --trace gpu.jsonl --every 2 --gpu")
            .contains("180 boids on ")
    );
    let [cpu, gpu] = ["cpu.jsonl", "gpu.jsonl"].map(|name| -> Vec<Value> {
        folder.read(name).lines().map(|it| serde_json::from_str(it).unwrap()).collect()
    });
    assert_eq!((cpu.len(), gpu.len()), (7, 7));
    for (cpu, gpu) in cpu.iter().zip(&gpu) {
        assert_eq!(cpu["agents"], gpu["agents"]);
        let [cpu, gpu]: [Vec<[f32; 3]>; 2] = [cpu, gpu]
            .map(|it| serde_json::from_value(it["flocks"][0]["positions"].clone()).unwrap());
        assert_eq!(cpu.len(), gpu.len());
        assert!(
            cpu.as_flattened().iter().zip(gpu.as_flattened()).all(|(a, b)| (a - b).abs() < 5e-3)
        );
    }
}

#[test]
#[ignore = "needs an adapter"]
fn a_run_is_drawn_and_saved_and_goes_on_with_or_without_the_gpu() {
    let folder = Folder::new();
    let run = "run birds --set flocks.0.count=50 --width 640";
    succeeds(&folder, &format!("{run} --seconds 0.5 --gpu --save half.droveway --out gpu.svg"));
    succeeds(&folder, &format!("{run} --seconds 0.5 --resume half.droveway --out saved.svg"));
    assert!(folder.read("gpu.svg") == folder.read("saved.svg"));
    succeeds(&folder, &format!("{run} --seconds 1 --resume half.droveway --gpu --out gpu.gif"));
    succeeds(&folder, &format!("{run} --seconds 1 --resume half.droveway --out cpu.gif"));
    // A film whose boids stood still would be far smaller.
    let [cpu, gpu] = ["cpu.gif", "gpu.gif"].map(|name| folder.bytes(name).len());
    assert!(cpu.abs_diff(gpu) < cpu / 20, "{cpu}, {gpu}");
}

#[test]
fn without_an_adapter_or_a_flock_it_says_so_and_writes_nothing() {
    let folder = Folder::new();
    let before = folder.contents();
    for (scene, cause) in [("birds", "no GPU was found"), ("click-to-move", "the scene has none")] {
        let mut command = folder.command(&format!("run {scene} --gpu --json --trace t.jsonl"));
        // That backend is not compiled in.
        let output = command.env("WGPU_BACKEND", "noop").output().unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
        assert!(String::from_utf8(output.stderr).unwrap().contains(cause));
    }
    assert_eq!(folder.contents(), before);
}
