//! Runs that are saved and resumed.

use droveway_scene::{BuiltIn, Scene, Simulation};

/// Past the last event of every built-in scene that lasts longer.
const MOST_SECONDS: f64 = 34.0;

#[test]
fn every_built_in_scene_resumed_at_random_steps_ends_as_the_unbroken_run() {
    let mut random = fastrand::Rng::with_seed(7);
    for BuiltIn { name, text } in BuiltIn::ALL {
        let start = Simulation::new(&Scene::new(name, *text), &[]).unwrap();
        let steps = start.total_steps().min((MOST_SECONDS * start.rate()) as u64);
        let breaks = [(); 4].map(|()| random.u64(..steps));
        let (mut whole, mut broken) = (start.clone(), start.clone());
        for step in 0..steps {
            if breaks.contains(&step) {
                let (resumed, change) = start.clone().resume(&broken.to_bytes()).unwrap();
                assert!(change.is_none() && resumed.steps() == step);
                broken = resumed;
            }
            whole.step().unwrap();
            broken.step().unwrap();
        }
        assert_eq!(broken.state_hash(), whole.state_hash(), "{name}, saved at {breaks:?}");
    }
}

/// The scenes that the fuzzer starts from use every kind of event.
#[test]
fn a_run_resumes_before_at_and_after_each_kind_of_event() {
    let texts = [
        include_str!("../../../fuzz/seeds/scene/grid.toml"),
        include_str!("../../../fuzz/seeds/scene/mesh.toml"),
        include_str!("../../../fuzz/seeds/scene/flock.toml"),
    ];
    for text in texts {
        let start = Simulation::new(&Scene::new("scene", text), &["seconds=1".into()]).unwrap();
        let finish = |mut run: Simulation| {
            while !run.is_finished() {
                run.step().unwrap();
            }
            run.state_hash()
        };
        let (mut now, end) = (start.clone(), finish(start.clone()));
        while !now.is_finished() {
            now.step().unwrap();
            let (resumed, change) = start.clone().resume(&now.to_bytes()).unwrap();
            assert_eq!((finish(resumed), change), (end, None), "at step {} of {text}", now.steps());
        }
    }
}
