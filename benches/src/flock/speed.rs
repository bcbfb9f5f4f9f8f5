//! A step with each set of vector instructions, against the same rule over `kiddo`.

use anyhow::{Result, ensure};
use droveway::Flock;
use droveway::internal::Instructions;
use glam::Vec3;

use super::plain::Plain;
use super::scene::{TURN, cube, presets, time};
use super::search::{Kiddo, Search};
use super::{DT, header, row};
use crate::timing::{median, race, ratio, shown};

/// After so many simulated `seconds`.
pub fn against_kiddo(boids: usize, seconds: u16) -> Result<()> {
    let title = format!("{boids} boids in a cube, {seconds} s after they spawn, on one thread.");
    header(&title, &["Rule", "Within the radius", "Instructions", "A step", "A boid", "Speed-up"]);
    let sets = Instructions::available();
    for (name, settings) in presets() {
        let mut flock = cube(&settings, boids)?;
        (0..(f32::from(seconds) / DT).round() as u32).try_for_each(|_| flock.step(DT))?;
        check_agreement(&flock)?;
        let (mut peer, mut flocks) = (Plain::like(&flock), vec![flock; sets.len()]);
        let neighbours = format!("{:.1}", mean_neighbours(&peer, settings.radius)?);
        for (flock, set) in flocks.iter_mut().zip(&sets) {
            set.impose(flock);
            flock.step(DT)?;
        }
        peer.step::<Kiddo>()?;

        let times = race(sets.len() + 1, |who| match flocks.get_mut(who) {
            Some(flock) => time(flock, TURN),
            None => peer.time::<Kiddo>(TURN),
        })?;
        let hash = flocks[0].state_hash();
        ensure!(flocks.iter().all(|it| it.state_hash() == hash), "instructions changed {name}");
        for (who, &own) in times.iter().enumerate() {
            let set = sets.get(who).map_or("`kiddo`", |it| it.name).to_owned();
            let gain = sets.get(who).map(|_| ratio(times[sets.len()], own).to_string());
            let each = format!("{:.0} ns", 1e9 * median(own) / boids as f64);
            row(
                name,
                &[neighbours.clone(), set, shown(median(own)), each, gain.unwrap_or_default()],
            );
        }
    }
    Ok(())
}

/// One step of both from the same state, without the wander, whose random numbers differ. Rounding decides
/// whether a boid on the very border of another's view is seen, so a few may differ.
fn check_agreement(flock: &Flock) -> Result<()> {
    let mut flock = flock.clone();
    flock.set_settings(&flock.settings().clone().with_wander(0.0))?;
    let mut peer = Plain::like(&flock);
    flock.step(DT)?;
    peer.step::<Kiddo>()?;
    let headings = flock.boids().map(|it| Vec3::from(it.heading())).zip(&peer.velocities);
    let agree = headings.filter(|(ours, theirs)| ours.distance(theirs.normalize()) <= 1e-4).count();
    let differ = flock.len() - agree;
    ensure!(differ <= flock.len() / 5000, "the headings of {differ} boids differ from the peer's");
    Ok(())
}

fn mean_neighbours(Plain { positions, .. }: &Plain, radius: f32) -> Result<f64> {
    let (tree, mut found) = (Kiddo::new(positions)?, 0_u64);
    positions.iter().for_each(|&at| tree.within(positions, at.into(), radius, |_| found += 1));
    Ok(found as f64 / positions.len() as f64 - 1.0)
}
