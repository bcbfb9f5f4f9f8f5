//! What strays, obstacles, a pile-up and reading the boids back cost.

use anyhow::Result;
use droveway::{Collider, Flock, FlockBounds, FlockPlane, FlockSettings, Volume};

use super::scene::{TURN, cube, side, time};
use super::{DT, header, row};
use crate::timing::{median, race, ratio, shown, timed};

pub fn report(boids: usize) -> Result<()> {
    let title = format!("{boids} `birds` in a cube, on one thread.");
    header(&title, &["Case", "A step", "Over the plain one"]);
    let (plain, few) = (cube(&FlockSettings::birds(), boids)?, boids.div_ceil(10));
    let (size, all) = ([side(plain.settings(), boids); 3], plain.settings().clone());
    let with = |settings: FlockSettings| -> Result<Flock> {
        let mut flock = plain.clone();
        Ok(flock.set_settings(&settings).map(|()| flock)?)
    };
    let mut strayed = with(all.clone().with_bounds(None))?;
    strayed.add([1e6, -1e6, 1e6], [1.0; 3])?;
    let mut cases = vec![
        ("Plain".to_owned(), plain.clone()),
        ("No bounds".to_owned(), with(all.clone().with_bounds(None))?),
        ("No bounds, and one boid 10⁶ away".to_owned(), strayed),
        ("Wrapping".to_owned(), with(all.with_bounds(FlockBounds::wrapping([0.0; 3], size)))?),
        ("Flat, with as many neighbours".to_owned(), flat(boids)?),
    ];
    for (count, speed, name) in [(10, 0.0, "still"), (5000, 0.0, "still"), (5000, 2.0, "moving")] {
        cases.push((format!("{count} {name} spheres"), strewn(&plain, size[0], count, speed)?));
    }
    cases.iter_mut().try_for_each(|(_, flock)| flock.step(DT))?;
    let times = race(cases.len(), |who| time(&mut cases[who].1, TURN))?;
    for ((name, _), &own) in cases.iter().zip(&times) {
        row(name, &[shown(median(own)), ratio(own, times[0]).to_string()]);
    }

    let (mut positions, mut rotations) = (vec![[0.0; 3]; boids], vec![[0.0; 4]; boids]);
    let others = race(3, |who| match who {
        0 => time(&mut pile(few)?, 1),
        1 => timed(|| Ok(plain.copy_positions(&mut positions)?)),
        _ => timed(|| Ok(plain.copy_rotations(&mut rotations)?)),
    })?;
    let names =
        [&format!("{few} on one point"), "`copy_positions` alone", "`copy_rotations` alone"];
    for (name, own) in names.into_iter().zip(others) {
        row(name, &[shown(median(own)), ratio(own, times[0]).to_string()]);
    }
    Ok(())
}

pub fn flat(boids: usize) -> Result<Flock> {
    let settings = FlockSettings::birds().with_plane(FlockPlane::Xy);
    let size = [settings.radius * (std::f32::consts::PI * boids as f32 / 30.0).sqrt(); 3];
    let mut flock = Flock::new(&settings.with_bounds(FlockBounds::cuboid([0.0; 3], size)))?;
    flock.spawn(boids, &Volume::cuboid([0.0; 3], size, 0.0))?;
    Ok(flock)
}

/// With spheres of radius 0.5 all through its cube.
pub fn strewn(flock: &Flock, side: f32, count: usize, speed: f32) -> Result<Flock> {
    let (mut flock, mut dice) = (flock.clone(), fastrand::Rng::with_seed(1));
    let mut within = |side: f32| [(); 3].map(|()| (dice.f32() - 0.5) * side);
    for _ in 0..count {
        flock.add_obstacle(
            &Collider::sphere(within(side), 0.5).with_velocity(within(2.0 * speed)),
        )?;
    }
    Ok(flock)
}

fn pile(boids: usize) -> Result<Flock> {
    let mut flock = Flock::new(&FlockSettings::birds())?;
    (0..boids).try_for_each(|_| flock.add([0.0; 3], [0.0; 3]).map(drop))?;
    Ok(flock)
}
