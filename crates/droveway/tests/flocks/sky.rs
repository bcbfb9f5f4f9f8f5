//! What the tests of flocks share.

use droveway::{Flock, FlockBounds, FlockSettings, Volume};
pub use glam::{DQuat, DVec3};

pub const DT: f32 = 1.0 / 60.0;
pub const ORIGIN: [f32; 3] = [0.0; 3];

pub fn wide(vector: [f32; 3]) -> DVec3 {
    vector.map(f64::from).into()
}

pub fn presets() -> [FlockSettings; 2] {
    [FlockSettings::classic(), FlockSettings::birds()]
}

/// A flock that is spawned in a cube.
pub fn cube(settings: &FlockSettings, count: usize, side: f32) -> Flock {
    let mut flock = Flock::new(settings).unwrap();
    flock.spawn(count, &Volume::cuboid(ORIGIN, [side; 3], 0.0)).unwrap();
    flock
}

/// The same in a cube of 30, which bounds it.
pub fn penned(preset: &FlockSettings, count: usize) -> Flock {
    cube(&preset.clone().with_bounds(FlockBounds::cuboid(ORIGIN, [30.0; 3])), count, 30.0)
}

pub fn positions(flock: &Flock) -> Vec<DVec3> {
    flock.boids().map(|it| wide(it.position())).collect()
}

pub fn velocities(flock: &Flock) -> Vec<DVec3> {
    flock.boids().map(|it| wide(it.velocity())).collect()
}

/// Steps a flock, and checks after each step that every boid's numbers are sound.
pub fn run(flock: &mut Flock, seconds: f32, dt: f32, mut each: impl FnMut(&Flock)) {
    let settings = flock.settings().clone();
    let classic = settings.rule == droveway::FlockRule::Classic;
    let speeds =
        if classic { [settings.speed; 2] } else { [settings.min_speed, settings.max_speed] };
    let [least, most] = speeds.map(|it| f64::from(it * settings.scale));
    for _ in 0..(seconds / dt).round() as u32 {
        flock.step(dt).unwrap();
        for boid in flock.boids() {
            let (speed, up) = (wide(boid.velocity()).length(), wide(boid.up()));
            assert!(
                wide(boid.position()).is_finite()
                    && (0.9999 * least..1.0001 * most).contains(&speed),
                "{boid:?}"
            );
            assert!(
                (up.length() - 1.0).abs() < 1e-4 && up.dot(wide(boid.heading())).abs() < 1e-4,
                "{boid:?}"
            );
        }
        each(flock);
    }
}
