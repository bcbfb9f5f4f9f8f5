//! A flock's obstacles and beacons. They are kept and moved on the CPU, so none of these calls waits for the GPU.

#[cfg(doc)]
use droveway::Flock;
use droveway::{Beacon, BeaconId, Collider, ColliderId};

use crate::{Error, GpuFlock};

impl GpuFlock {
    /// Adds an obstacle.
    ///
    /// # Errors
    ///
    /// Those of [`Flock::add_obstacle`].
    pub fn add_obstacle(&mut self, obstacle: &Collider) -> Result<ColliderId, Error> {
        Ok(self.remote.shell.add_obstacle(obstacle)?)
    }

    /// Gives an obstacle a new place, velocity or shape at once.
    ///
    /// # Errors
    ///
    /// Those of [`Flock::set_obstacle`].
    pub fn set_obstacle(&mut self, id: ColliderId, obstacle: &Collider) -> Result<(), Error> {
        Ok(self.remote.shell.set_obstacle(id, obstacle)?)
    }

    /// Sends an obstacle to a position in so many seconds, pushing boids on its way.
    ///
    /// # Errors
    ///
    /// Those of [`Flock::move_obstacle`].
    pub fn move_obstacle(
        &mut self,
        id: ColliderId,
        position: impl Into<[f32; 3]>,
        seconds: f32,
    ) -> Result<(), Error> {
        Ok(self.remote.shell.move_obstacle(id, position, seconds)?)
    }

    /// Removes an obstacle.
    ///
    /// # Errors
    ///
    /// Those of [`Flock::remove_obstacle`].
    pub fn remove_obstacle(&mut self, id: ColliderId) -> Result<(), Error> {
        Ok(self.remote.shell.remove_obstacle(id)?)
    }

    /// One obstacle, as the last step leaves it.
    ///
    /// # Errors
    ///
    /// Those of [`Flock::obstacle`].
    pub fn obstacle(&self, id: ColliderId) -> Result<&Collider, Error> {
        Ok(self.remote.shell.obstacle(id)?)
    }

    /// The obstacles, as the last step leaves them.
    pub fn obstacles(&self) -> impl Iterator<Item = (ColliderId, &Collider)> {
        self.remote.shell.obstacles()
    }

    /// Adds a target or a predator.
    ///
    /// # Errors
    ///
    /// Those of [`Flock::add_beacon`].
    pub fn add_beacon(&mut self, beacon: &Beacon) -> Result<BeaconId, Error> {
        Ok(self.remote.shell.add_beacon(beacon)?)
    }

    /// Moves or changes a beacon.
    ///
    /// # Errors
    ///
    /// Those of [`Flock::set_beacon`].
    pub fn set_beacon(&mut self, id: BeaconId, beacon: &Beacon) -> Result<(), Error> {
        Ok(self.remote.shell.set_beacon(id, beacon)?)
    }

    /// Removes a beacon.
    ///
    /// # Errors
    ///
    /// Those of [`Flock::remove_beacon`].
    pub fn remove_beacon(&mut self, id: BeaconId) -> Result<(), Error> {
        Ok(self.remote.shell.remove_beacon(id)?)
    }

    /// One beacon, as the last step leaves it.
    ///
    /// # Errors
    ///
    /// Those of [`Flock::beacon`].
    pub fn beacon(&self, id: BeaconId) -> Result<&Beacon, Error> {
        Ok(self.remote.shell.beacon(id)?)
    }

    /// The beacons, as the last step leaves them.
    pub fn beacons(&self) -> impl Iterator<Item = (BeaconId, &Beacon)> {
        self.remote.shell.beacons()
    }
}
