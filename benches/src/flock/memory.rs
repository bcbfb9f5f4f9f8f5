//! What a flock holds on the heap, and whether its warm steps allocate.

use anyhow::{Result, ensure};

use super::scene::{cube, presets};
use super::{DT, header, row};
use crate::heap::{allocations, counted};

const WARM_STEPS: usize = 120;

pub fn report(boids: usize) -> Result<()> {
    let title = format!("All that a flock of {boids} holds on one thread, scratch included.");
    header(&title, &["Rule", "Bytes a boid", "At the peak", "Warm steps", "Allocations"]);
    for (name, settings) in presets() {
        let (result, heap) = counted(|| -> Result<_> {
            let (mut flock, before) = (cube(&settings, boids)?, allocations());
            (0..WARM_STEPS).try_for_each(|_| flock.step(DT))?;
            Ok((flock, allocations() - before))
        });
        let (_, warm) = result?;
        row(
            name,
            &[heap.kept / boids, heap.peak / boids, WARM_STEPS, warm].map(|it| it.to_string()),
        );
        ensure!(warm == 0, "warm steps of {name} allocate");
    }
    Ok(())
}
