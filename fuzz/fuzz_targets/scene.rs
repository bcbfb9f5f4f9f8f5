//! Scenes, through their set-up and first steps. Each line that starts with `#set ` is an override.

#![no_main]

use droveway_fuzz::check_refusal;
use droveway_scene::{Error, Scene, Simulation};

const STEPS: u64 = 6;
/// Of a grid, or seen from above in a bake. More is allowed, but takes as long as a hang would.
const MOST_CELLS: f32 = 250_000.0;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Err(error) = run(text) {
        check_refusal(error);
    }
});

fn run(text: &str) -> Result<(), Error> {
    let overrides = text.lines().filter_map(|line| line.strip_prefix("#set "));
    let overrides: Vec<String> = overrides.map(str::to_owned).collect();
    let scene = Scene::new(concat!(env!("CARGO_MANIFEST_DIR"), "/seeds/scene/input.toml"), text);
    if has_large_count(text) || has_large_map(&scene, &overrides)? {
        return Ok(());
    }
    let mut simulation = Simulation::new(&scene, &overrides)?;
    for _ in 0..STEPS {
        simulation.step().expect("every mistake in a scene is found before it runs");
    }
    Ok(())
}

/// From a thousand to where the limits refuse it.
fn has_large_count(text: &str) -> bool {
    let after = |key| text.split(key).skip(1);
    after("count").chain(after("add_boids")).chain(after("steps")).any(|rest: &str| {
        let number = rest.trim_start_matches(|it: char| !it.is_ascii_digit()).replace('_', "");
        let in_number = |it: char| it.is_ascii_alphanumeric() || ".+-".contains(it);
        let number = number.split(|it| !in_number(it)).next().unwrap_or_default();
        // What is no decimal number may be a hexadecimal one.
        number.parse().map_or(number.len() > 4, |count: f64| (1e3..1e8).contains(&count))
    })
}

fn has_large_map(scene: &Scene, overrides: &[String]) -> Result<bool, Error> {
    if let Some(start) = scene.grid(overrides, |_| {})? {
        let [columns, rows] = start.level.grid.size_in_cells();
        return Ok(columns as f32 * rows as f32 > MOST_CELLS);
    }
    let Ok(source) = scene.level(overrides) else { return Ok(false) };
    let Some([low, high]) = source.level.bounds() else { return Ok(false) };
    let thinnest = source.settings.bodies.iter().map(|it| it.radius).fold(f32::MAX, f32::min);
    let cell = source.settings.cell_size.unwrap_or(thinnest / 3.0);
    Ok((1.0 + (high[0] - low[0]) / cell) * (1.0 + (high[2] - low[2]) / cell) > MOST_CELLS)
}
