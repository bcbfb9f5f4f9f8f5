//! Flocks of boids (Reynolds, 1987).

mod beacon;
mod boid;
mod bounds;
mod bulk;
mod collider;
mod columns;
mod contact;
mod course;
mod dodge;
mod draw;
mod fly;
mod inspect;
mod limits;
mod obstacles;
mod perceive;
mod poise;
#[cfg(feature = "internal")]
#[allow(missing_docs, reason = "most fields are those of the public types")]
pub mod remote;
mod save;
mod settings;
mod sift;
mod sort;
mod spawn;
mod steer;
mod terrain;
mod tree;
mod tuning;
mod wander;
mod wide;

use std::fmt;

use fearless_simd::{Level, dispatch};

pub use self::beacon::{Beacon, BeaconId};
pub use self::boid::{Boid, BoidId};
pub use self::bounds::FlockBounds;
pub use self::collider::Collider;
use self::columns::Columns;
use self::course::Course;
use self::fly::Flight;
pub use self::inspect::Perception;
pub use self::obstacles::ColliderId;
pub use self::settings::{FlockPlane, FlockRule, FlockSettings};
use self::sort::Sorted;
use self::tree::Tree;
use self::tuning::Tuning;
use self::wander::Wander;
use crate::copy::clone_in_place;
use crate::error::{Error, require_not_negative};
use crate::slots::Slots;
use crate::threads;

/// Boids that keep apart, fly the same way and hold together, in space or in a plane.
///
/// ```
/// use droveway::{Flock, FlockBounds, FlockSettings, Volume};
///
/// let sky = FlockBounds::sphere([0.0; 3], 25.0);
/// let mut flock = Flock::new(&FlockSettings::birds().with_bounds(sky))?;
/// flock.spawn(500, &Volume::sphere([0.0; 3], 25.0))?;
///
/// flock.step(1.0 / 60.0)?; // every frame
/// for boid in flock.boids() {
///     println!("{:?} {:?}", boid.position(), boid.rotation());
/// }
/// # Ok::<(), droveway::Error>(())
/// ```
///
/// To rewind it, keep a copy and restore that with [`clone_from`](Clone::clone_from), which reuses its memory.
pub struct Flock {
    settings: FlockSettings,
    tuning: Tuning,
    /// In the order of the last step's cells.
    boids: Columns,
    ids: Slots<()>,
    /// For each slot of an id, where its boid is in the columns.
    places: Vec<u32>,
    obstacles: Slots<Collider>,
    beacons: Slots<Beacon>,
    /// The seconds that it has been stepped for.
    clock: f64,
    /// The vector instructions that it uses. They change no result.
    pub(crate) level: Level,
    memory: Memory,
}

clone_in_place!(Flock {
    settings,
    tuning,
    boids,
    ids,
    places,
    obstacles,
    beacons,
    clock,
    level,
    memory
});

/// What steps reuse. It is not state, so a copy starts without it, and a rewind keeps its own.
#[derive(Default)]
struct Memory {
    sorted: Sorted,
    tree: Tree,
    /// Whether no obstacle moves, and none has changed since the tree was made, nor any setting.
    tree_is_fresh: bool,
}

impl Clone for Memory {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {
        self.tree_is_fresh = false;
    }
}

impl Flock {
    /// A flock with no boids.
    ///
    /// # Errors
    ///
    /// A setting is not finite or is out of its range, or the bounds are empty.
    pub fn new(settings: &FlockSettings) -> Result<Self, Error> {
        settings.check()?;
        Ok(Self {
            settings: settings.clone(),
            tuning: Tuning::new(settings),
            boids: Columns::default(),
            ids: Slots::new(),
            places: Vec::new(),
            obstacles: Slots::new(),
            beacons: Slots::new(),
            clock: 0.0,
            level: Level::new(),
            memory: Memory::default(),
        })
    }

    /// Its settings.
    pub fn settings(&self) -> &FlockSettings {
        &self.settings
    }

    /// Changes any of its settings. Boids are at once brought within new bounds, a new plane, new speeds or a new
    /// pitch limit.
    ///
    /// # Errors
    ///
    /// [`new`](Self::new) would refuse them.
    pub fn set_settings(&mut self, settings: &FlockSettings) -> Result<(), Error> {
        settings.check()?;
        let old = std::mem::replace(&mut self.tuning, Tuning::new(settings));
        self.settings.clone_from(settings);
        self.memory.tree_is_fresh = false;
        if !self.tuning.has_limits_of(&old) {
            self.conform();
        }
        Ok(())
    }

    /// Advances every boid by `dt` seconds, from the same last state. A step of 0 changes nothing. Large
    /// flocks use the threads of the current `rayon` pool, and give the same bits on any number of them and
    /// with any vector instructions.
    ///
    /// # Errors
    ///
    /// `dt` is negative or not finite.
    pub fn step(&mut self, dt: f32) -> Result<(), Error> {
        let Some(dt) = time_step(dt)? else { return Ok(()) };
        self.advance_obstacles(dt);
        if !self.is_empty() {
            self.memory.sorted.fill(&mut self.boids, &self.tuning, self.level);
            self.fly(dt);
        }
        self.beacons.iter_mut().for_each(|(_, beacon)| beacon.advance(dt));
        self.clock += f64::from(dt);
        Ok(())
    }

    fn fly(&mut self, dt: f32) {
        let Self {
            tuning,
            boids,
            places,
            obstacles,
            beacons,
            memory: Memory { sorted, tree, .. },
            ..
        } = self;
        let (course, wander) =
            (Course { obstacles, tree, tuning, dt }, Wander::new(self.settings.seed, self.clock));
        let Columns { position: [x, y, z], velocity: [u, v, w], up: [a, b, c], slots } = boids;
        let (flight, level) =
            (Flight { sorted, slots, tuning, beacons, course, wander, dt }, self.level);
        let columns = [x, y, z, u, v, w, a, b, c]
            .map(|it| &mut it[..slots.len().next_multiple_of(wide::LANES)]);
        let fly =
            |first, next: [&mut [f32]; 9]| dispatch!(level, simd => flight.fly(simd, first, next));
        threads::both(
            slots.len() > 2 * perceive::RUN,
            || (0..).zip(&*slots).for_each(|(place, &slot)| places[slot as usize] = place),
            || threads::each_part(columns, perceive::RUN, &fly),
        );
    }
}

/// A step's length, kept to what an `f32` can divide by and multiply with. `None` for 0.
fn time_step(dt: f32) -> Result<Option<f32>, Error> {
    require_not_negative("the time step", dt)?;
    Ok((dt > 0.0).then(|| dt.clamp(1e-9, 1e6)))
}

impl fmt::Debug for Flock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Flock")
            .field("boids", &self.len())
            .field("settings", &self.settings)
            .finish_non_exhaustive()
    }
}
