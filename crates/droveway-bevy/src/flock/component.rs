//! A flock as a component.

use std::fmt;
use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;
use droveway::{Beacon, BeaconId, BoidId, Collider, ColliderId, Error, FlockSettings, Volume};

use super::spawn::Clutch;
use crate::sync::{Fixtures, Rank, Roster};

/// Boids that keep apart, fly the same way and hold together.
///
/// It dereferences to the library's [`Flock`](droveway::Flock), for its settings and its state. Boids
/// that are added there have no entities, which suits a game that draws them as instances.
///
/// Its coordinates are the world's, whatever this entity's `Transform`.
#[derive(Component)]
#[require(Rank)]
pub struct Flock {
    pub(super) flock: droveway::Flock,
    pub(super) clutches: Vec<Clutch>,
    pub(super) fliers: Roster<Flier>,
    pub(super) colliders: Fixtures<ColliderId, Collider>,
    pub(super) beacons: Fixtures<BeaconId, Beacon>,
}

/// A boid that has an entity.
pub(super) struct Flier {
    pub id: BoidId,
    /// Whether its `Transform` has yet to be given its place.
    pub is_new: bool,
}

/// Names the entity whose [`Flock`] this one is in, in a world that has several.
///
/// Without it a [`Boid`](super::Boid) is in the flock that was spawned first, and a collider or a beacon
/// is in all of them.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct InFlock(#[entities] pub Entity);

impl Flock {
    /// A flock with no boids.
    ///
    /// # Errors
    ///
    /// A setting is not finite or is out of its range, or the bounds are empty.
    pub fn new(settings: &FlockSettings) -> Result<Self, Error> {
        droveway::Flock::new(settings).map(Self::from)
    }

    /// Fills a volume in the world with boids. In the next step each gets an entity, with a
    /// [`Boid`](super::Boid) and a copy of `bundle`. Those are despawned with this entity.
    ///
    /// # Errors
    ///
    /// The library's [`spawn`](droveway::Flock::spawn) refuses the count or the volume.
    pub fn spawn_boids(
        &mut self,
        count: usize,
        volume: &Volume,
        bundle: impl Bundle + Clone,
    ) -> Result<(), Error> {
        let ids = self.flock.spawn(count, volume)?;
        self.clutches.push(Clutch::new(ids, bundle));
        Ok(())
    }

    /// The same, for a flock that is being made.
    ///
    /// # Errors
    ///
    /// As for [`spawn_boids`](Self::spawn_boids).
    pub fn with_boids(
        mut self,
        count: usize,
        volume: &Volume,
        bundle: impl Bundle + Clone,
    ) -> Result<Self, Error> {
        self.spawn_boids(count, volume, bundle).map(|()| self)
    }
}

/// A flock that the game has made or read. Its boids have no entities.
impl From<droveway::Flock> for Flock {
    fn from(flock: droveway::Flock) -> Self {
        Self {
            flock,
            clutches: Vec::new(),
            fliers: Roster::default(),
            colliders: Fixtures::default(),
            beacons: Fixtures::default(),
        }
    }
}

impl Deref for Flock {
    type Target = droveway::Flock;

    fn deref(&self) -> &droveway::Flock {
        &self.flock
    }
}

impl DerefMut for Flock {
    fn deref_mut(&mut self) -> &mut droveway::Flock {
        &mut self.flock
    }
}

impl fmt::Debug for Flock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.flock.fmt(f)
    }
}
