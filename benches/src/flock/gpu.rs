//! Whole steps on the GPU, beside the same flock on all the CPU's threads.

use std::num::NonZeroUsize;

use anyhow::{Result, ensure};
use droveway::{Flock, FlockBounds, FlockSettings};
use droveway_gpu::internal::{time_stages, with_clocks};
use droveway_gpu::{Gpu, GpuFlock};
use glam::Vec3;

use super::hazards::{flat, strewn};
use super::scene::{cube, presets, side, time};
use super::search::{Kiddo, Search};
use super::{DT, Options, header, row};
use crate::timing::{ROUNDS, Spread, median, pool, race, ratio, shown, timed};

/// The steps of one turn on the GPU, which is the first half second of a flock.
const TURN: usize = 30;

pub fn report(options: &Options) -> Result<()> {
    let (gpu, boids) = (with_clocks()?, options.boids.map_or(1_000_000, NonZeroUsize::get));
    let threads = std::thread::available_parallelism()?.get();
    let title = format!("Boids in a cube, on {}, and on {threads} threads of the CPU.", gpu.name());
    let columns = ["Case", "Within the radius", "A step", "Its range", "On the CPU", "Speed-up"];
    pool(threads)?.install(|| {
        header(&title, &columns);
        let mut profiles = Vec::new();
        for count in [boids, 10 * boids] {
            for (name, settings) in presets() {
                let (name, flock) = (format!("{count} {name}"), cube(&settings, count)?);
                compare(&gpu, &name, &flock)?;
                profiles.push((name, profile(&gpu, &flock)?));
            }
        }
        for (name, flock) in harder_cases(&gpu, boids, options.settle.get())? {
            compare(&gpu, &format!("{boids} `birds`, {name}"), &flock)?;
        }
        let stages: Vec<_> =
            ["Case"].into_iter().chain(profiles[0].1.iter().map(|it| it.0)).collect();
        header("The stages, by the GPU's own clock.", &stages);
        for (name, stages) in &profiles {
            row(name, &stages.iter().map(|it| shown(it.1)).collect::<Vec<_>>());
        }
        Ok(())
    })
}

fn harder_cases(gpu: &Gpu, boids: usize, seconds: u16) -> Result<Vec<(String, Flock)>> {
    let birds = FlockSettings::birds();
    let (plain, side) = (cube(&birds, boids)?, side(&birds, boids));
    let (mut settled, mut wrapping) = (GpuFlock::new(gpu, &plain)?, plain.clone());
    (0..60 * u32::from(seconds)).try_for_each(|_| settled.step(DT))?;
    wrapping.set_settings(&birds.with_bounds(FlockBounds::wrapping([0.0; 3], [side; 3])))?;
    Ok(vec![
        (format!("after {seconds} s"), settled.to_flock()?),
        ("wrapping".to_owned(), wrapping),
        ("flat".to_owned(), flat(boids)?),
        ("10 spheres".to_owned(), strewn(&plain, side, 10, 0.0)?),
        ("5,000 spheres".to_owned(), strewn(&plain, side, 5000, 0.0)?),
    ])
}

/// Each turn starts from the same flock, and is timed by the wall clock until the GPU has finished.
fn compare(gpu: &Gpu, name: &str, flock: &Flock) -> Result<()> {
    let (mut twin, mut last) = (flock.clone(), warm(gpu, flock)?);
    twin.step(DT)?;
    check_agreement(&last.to_flock()?, &twin)?;
    let times = race(2, |who| {
        if who == 1 {
            return time(&mut twin, 1);
        }
        last = warm(gpu, flock)?;
        let seconds = timed(|| {
            (0..TURN).try_for_each(|_| last.step(DT))?;
            Ok(last.wait()?)
        })?;
        Ok(seconds / TURN as f64)
    })?;
    let Spread { least, median: ours, most } = Spread::of(times[0]);
    let cells = [
        format!("{:.0} to {:.0}", neighbours(flock)?, neighbours(&last.to_flock()?)?),
        shown(ours),
        format!("{} to {}", shown(least), shown(most)),
        shown(median(times[1])),
        ratio(times[1], times[0]).to_string(),
    ];
    row(name, &cells);
    Ok(())
}

/// One step has put it in the order of its cells.
fn warm(gpu: &Gpu, flock: &Flock) -> Result<GpuFlock> {
    let mut flock = GpuFlock::new(gpu, flock)?;
    flock.step(DT)?;
    Ok(flock.wait().map(|()| flock)?)
}

/// Rounding decides whether a boid on the very border of another's view is seen, so a few may differ.
fn check_agreement(ours: &Flock, twin: &Flock) -> Result<()> {
    let agree = ours.boids().zip(twin.boids()).filter(|(ours, twin)| {
        let [ours, twin] = [ours, twin].map(|it| Vec3::from(it.velocity()));
        ours.distance(twin) <= 1e-4 * twin.length()
    });
    let differ = twin.len() - agree.count();
    ensure!(differ <= twin.len().div_ceil(5000), "{differ} boids differ from the CPU's");
    Ok(())
}

fn profile(gpu: &Gpu, flock: &Flock) -> Result<Vec<(&'static str, f64)>> {
    let mut flock = warm(gpu, flock)?;
    let steps: Vec<_> =
        (0..ROUNDS).map(|_| time_stages(&mut flock, DT)).collect::<Result<_, _>>()?;
    let median = |stage: usize| Spread::of(steps.iter().map(|it| it[stage].1)).median;
    Ok(steps[0].iter().enumerate().map(|(stage, it)| (it.0, median(stage))).collect())
}

/// The mean number within the radius, in a slab through the middle.
fn neighbours(flock: &Flock) -> Result<f64> {
    let radius = flock.settings().radius;
    let all = flock.boids().map(|it| Vec3::from(it.position()));
    let slab: Vec<_> = all.filter(|it| it.z.abs() <= 4.0 * radius).map(Into::into).collect();
    let (tree, mut found, mut asked) = (Kiddo::new(&slab)?, 0_u64, 0_u64);
    for at in
        slab.iter().step_by(8).map(|&it| Vec3::from(it)).filter(|it| it.z.abs() <= 3.0 * radius)
    {
        tree.within(&slab, at, radius, |_| found += 1);
        asked += 1;
    }
    Ok(found as f64 / asked.max(1) as f64 - 1.0)
}
