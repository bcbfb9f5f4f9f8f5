//! The flocks of a scene. They need no level, and take no notice of one.

mod edit;
mod fixtures;
mod keys;
#[cfg(feature = "gpu")]
mod on_gpu;
mod script;
mod settings;
mod shapes;

use std::collections::VecDeque;

use droveway::{BeaconId, BoidId, ColliderId, Error, Flock, FlockSettings, Volume};

pub use self::edit::FlockEdit;
pub use self::fixtures::Fixture;
pub(crate) use self::keys::{FlockEventKeys, FlockKeys, SETTINGS};
#[cfg(feature = "gpu")]
pub use self::on_gpu::OnGpu;
pub(crate) use self::script::set_up;
use crate::timeline::unless_gone;

// The kinds of fixture.
const OBSTACLES: usize = 0;
const TARGETS: usize = 1;
const PREDATORS: usize = 2;

/// A flock of a running scene.
#[derive(Clone, Debug)]
pub struct SceneFlock {
    name: String,
    pub(crate) flock: Flock,
    boids: Vec<BoidId>,
    watch: Option<usize>,
    /// Its obstacles and beacons, by their numbers.
    fixtures: Vec<FixtureId>,
    /// Those of each kind in its table, and then those that edits have added, removed ones too.
    listed: [Vec<FixtureId>; 3],
    /// Where its first boids spawned.
    nest: Option<Volume>,
    /// Whether it ever has obstacles, targets and predators.
    has: [bool; 3],
}

/// Names an obstacle, a target or a predator of a flock.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "the variants are the library's ids")]
pub enum FixtureId {
    Obstacle(ColliderId),
    Beacon(BeaconId),
}

#[derive(Clone, Debug)]
enum Action {
    Settings(FlockSettings),
    AddBoids(usize, Volume),
    RemoveBoids(usize),
    Add(Fixture),
    /// With a new position, a new velocity, or both.
    Move(usize, [Option<[f32; 3]>; 2]),
    Remove(usize),
}

impl SceneFlock {
    /// The name that events know it by.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The flock itself.
    pub fn flock(&self) -> &Flock {
        &self.flock
    }

    /// Its boids, in the order in which they were added.
    pub fn boids(&self) -> &[BoidId] {
        &self.boids
    }

    /// The boid whose perception pictures should show.
    pub fn watched(&self) -> Option<BoidId> {
        self.boids.get(self.watch?).copied()
    }

    /// Whether it has an obstacle at any time of the run.
    pub fn has_obstacles(&self) -> bool {
        self.has[OBSTACLES]
    }

    /// The same for a target.
    pub fn has_targets(&self) -> bool {
        self.has[TARGETS]
    }

    /// The same for a predator.
    pub fn has_predators(&self) -> bool {
        self.has[PREDATORS]
    }

    fn act(&mut self, action: &Action) -> Result<(), Error> {
        self.act_on(None, action)
    }

    /// On another flock than its own, if that keeps its obstacles and beacons for now.
    fn act_on(&mut self, other: Option<&mut Flock>, action: &Action) -> Result<(), Error> {
        let Self { flock, boids, fixtures, nest, .. } = self;
        let flock = other.unwrap_or(flock);
        match action {
            Action::Settings(settings) => flock.set_settings(settings),
            Action::AddBoids(count, volume) => {
                nest.get_or_insert_with(|| volume.clone());
                flock.spawn(*count, volume).map(|ids| boids.extend(ids))
            }
            Action::RemoveBoids(count) => {
                boids.drain(boids.len() - count..).try_for_each(|id| flock.remove(id))
            }
            Action::Add(fixture) => fixture.add_to(flock).map(|id| fixtures.push(id)),
            Action::Move(number, motion) => fixtures[*number].shift(flock, *motion),
            Action::Remove(number) => fixtures[*number].remove_from(flock),
        }
    }
}

/// All flocks, and what is still to happen to them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sky {
    pub(crate) flocks: Vec<SceneFlock>,
    /// Each action with the step that it comes before, and its flock.
    schedule: VecDeque<(u64, usize, Action)>,
}

impl Sky {
    /// Takes the step with this number, after the actions that are due.
    pub(crate) fn step(&mut self, number: u64, dt: f32) -> Result<(), Error> {
        self.act_before(number + 1)?;
        self.flocks.iter_mut().try_for_each(|it| it.flock.step(dt))
    }

    /// Applies the actions of all steps before this one.
    pub(crate) fn act_before(&mut self, number: u64) -> Result<(), Error> {
        while let Some((_, flock, action)) = self.due_before(number) {
            unless_gone(self.flocks[flock].act(&action))?;
        }
        Ok(())
    }

    fn due_before(&mut self, number: u64) -> Option<(u64, usize, Action)> {
        self.schedule.pop_front_if(|it| it.0 < number)
    }
}
