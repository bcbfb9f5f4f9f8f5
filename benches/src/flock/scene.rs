//! The flocks that are measured, and the timing of their steps.

use std::f32::consts::PI;

use anyhow::Result;
use droveway::{Flock, FlockBounds, FlockSettings, Volume};

use super::DT;
use crate::timing::timed;

/// How many boids lie in a perception sphere, on average, as they spawn.
const NEIGHBOURS: f32 = 30.0;
/// The steps of one turn.
pub const TURN: usize = 6;

pub fn presets() -> [(&'static str, FlockSettings); 2] {
    [("`classic`", FlockSettings::classic()), ("`birds`", FlockSettings::birds())]
}

/// That of the cube which so many boids fill.
pub fn side(settings: &FlockSettings, count: usize) -> f32 {
    settings.radius * (4.0 / 3.0 * PI * count as f32 / NEIGHBOURS).cbrt()
}

/// Boids that are spawned evenly in a cube, and bounded by it. One step has given the flock its memory.
pub fn cube(settings: &FlockSettings, count: usize) -> Result<Flock> {
    let size = [side(settings, count); 3];
    let bounds = FlockBounds::cuboid([0.0; 3], size);
    let mut flock = Flock::new(&settings.clone().with_bounds(bounds))?;
    flock.spawn(count, &Volume::cuboid([0.0; 3], size, 0.0))?;
    flock.step(DT)?;
    Ok(flock)
}

/// The mean seconds of so many steps.
pub fn time(flock: &mut Flock, steps: usize) -> Result<f64> {
    Ok(timed(|| Ok((0..steps).try_for_each(|_| flock.step(DT))?))? / steps as f64)
}
