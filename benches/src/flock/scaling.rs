//! A step with more threads, and with more boids.

use anyhow::{Result, ensure};

use super::scene::{TURN, cube, presets, time};
use super::{header, row};
use crate::timing::{median, pool, race, ratio, shown};

pub fn threads(boids: usize) -> Result<()> {
    let title = format!("A step of {boids} boids on two threads.");
    header(&title, &["Rule", "Two threads", "One", "Speed-up"]);
    let pools = [pool(2)?, pool(1)?];
    for (name, settings) in presets() {
        let mut flocks = [cube(&settings, boids)?, cube(&settings, boids)?];
        let times = race(2, |who| pools[who].install(|| time(&mut flocks[who], 5 * TURN)))?;
        ensure!(flocks[0].state_hash() == flocks[1].state_hash(), "threads changed {name}");
        let [two, one] = [times[0], times[1]];
        row(name, &[shown(median(two)), shown(median(one)), ratio(one, two).to_string()]);
    }
    Ok(())
}

pub fn tenfold(boids: usize) -> Result<()> {
    let counts = [boids, 10 * boids];
    let title =
        "The cost of a boid in a flock ten times as large, at equal density, on one thread.";
    header(title, &["Rule", &format!("Of {boids}"), &format!("Of {}", counts[1]), "Ratio"]);
    for (name, settings) in presets() {
        let mut flocks = [cube(&settings, counts[0])?, cube(&settings, counts[1])?];
        let times = race(2, |who| Ok(time(&mut flocks[who], 2 * TURN)? / counts[who] as f64))?;
        let [few, many] = [times[0], times[1]].map(|it| format!("{:.1} ns", 1e9 * median(it)));
        row(name, &[few, many, ratio(times[1], times[0]).to_string()]);
    }
    Ok(())
}
