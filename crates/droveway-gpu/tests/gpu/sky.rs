//! What the tests share.

use std::sync::LazyLock;

use droveway::{Flock, FlockBounds, FlockSettings, Volume};
use droveway_gpu::{Gpu, GpuFlock};
pub use glam::Vec3;

pub const DT: f32 = 1.0 / 60.0;
pub const ORIGIN: [f32; 3] = [0.0; 3];

pub static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::allowing_software().unwrap());

pub fn presets() -> [FlockSettings; 2] {
    [FlockSettings::classic(), FlockSettings::birds()]
}

/// A flock that is spawned in a cube.
pub fn cube(settings: &FlockSettings, count: usize, side: f32) -> Flock {
    let mut flock = Flock::new(settings).unwrap();
    flock.spawn(count, &Volume::cuboid(ORIGIN, [side; 3], 0.0)).unwrap();
    flock
}

/// The same in a cube that bounds it.
pub fn penned(preset: &FlockSettings, count: usize, side: f32) -> Flock {
    cube(&preset.clone().with_bounds(FlockBounds::cuboid(ORIGIN, [side; 3])), count, side)
}

pub fn positions(flock: &Flock) -> Vec<Vec3> {
    flock.boids().map(|it| it.position().into()).collect()
}

/// How many boids differ by more than the tolerance that `docs/gpu.md` states.
pub fn misfits(ours: &Flock, twin: &Flock) -> usize {
    assert!(ours.boids().map(|it| it.id()).eq(twin.boids().map(|it| it.id())));
    let scale = twin.settings().scale;
    let apart = |a: [f32; 3], b: [f32; 3]| Vec3::from(a).distance(b.into());
    let fit = ours.boids().zip(twin.boids()).filter(|(a, b)| {
        let rounding = 1e-6 * Vec3::from(b.position()).length();
        apart(a.position(), b.position()) <= 1e-4 * scale + rounding
            && apart(a.velocity(), b.velocity()) <= 1e-4 * Vec3::from(b.velocity()).length()
            && apart(a.up(), b.up()) <= 1e-3
    });
    twin.len() - fit.count()
}

/// Takes some steps on a GPU, and each again on the CPU from the same state. Returns the misfits of all.
pub fn follow(flock: &mut GpuFlock, steps: usize, dt: f32) -> usize {
    let (mut twin, mut count) = (flock.to_flock().unwrap(), 0);
    for _ in 0..steps {
        flock.step(dt).unwrap();
        twin.step(dt).unwrap();
        let ours = flock.to_flock().unwrap();
        count += misfits(&ours, &twin);
        assert!(ours.obstacles().eq(twin.obstacles()) && ours.beacons().eq(twin.beacons()));
        twin = ours;
    }
    count
}

/// Rounding decides whether a boid on the very border of another's view is seen, so one in 5,000 may differ.
#[track_caller]
pub fn check_on(gpu: &Gpu, flock: &Flock, steps: usize) {
    let count = follow(&mut GpuFlock::new(gpu, flock).unwrap(), steps, DT);
    println!("{count} of {} differ", steps * flock.len());
    assert!(count <= (steps * flock.len() + 4000) / 5000, "{count} differ in {flock:?}");
}

#[track_caller]
pub fn check(flock: &Flock, steps: usize) {
    check_on(&GPU, flock, steps);
}
