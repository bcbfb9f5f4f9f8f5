//! Targets, which attract boids, and predators, which repel them.

use fearless_simd::prelude::*;

use super::Flock;
use super::limits::{drifted, require_near};
use super::tuning::Tuning;
use super::wide::{Lanes, Wide3};
use crate::error::{Error, require};
use crate::geometry::Vec3;
use crate::save::record;
use crate::slots::{Key, Slots, stale};

/// Names a beacon of one flock. Once the beacon is removed, its id is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BeaconId(pub(crate) Key);

/// A point that boids fly toward, or flee from. Its force is strongest at the point, and fades to nothing at
/// its range. Both are multiplied by the flock's scale.
#[derive(Clone, Debug, PartialEq)]
pub struct Beacon {
    position: Vec3,
    velocity: Vec3,
    pub(crate) strength: f32,
    pub(crate) range: f32,
    repels: bool,
}

record!(Beacon { position, velocity, strength, range, repels });

impl Beacon {
    /// One that attracts, with a strength of 3 and no end to its range.
    pub fn target(position: impl Into<[f32; 3]>) -> Self {
        Self {
            position: Vec3::of(position),
            velocity: Vec3::ZERO,
            strength: 3.0,
            range: f32::INFINITY,
            repels: false,
        }
    }

    /// One that repels, with a strength of 40 and a range of 8.
    pub fn predator(position: impl Into<[f32; 3]>) -> Self {
        Self { strength: 40.0, range: 8.0, repels: true, ..Self::target(position) }
    }

    /// Sets where it is.
    #[must_use]
    pub fn at(self, position: impl Into<[f32; 3]>) -> Self {
        Self { position: Vec3::of(position), ..self }
    }

    /// Sets the velocity at which each step moves it.
    #[must_use]
    pub fn with_velocity(self, velocity: impl Into<[f32; 3]>) -> Self {
        Self { velocity: Vec3::of(velocity), ..self }
    }

    /// Sets its force at the point itself, in metres a second squared.
    #[must_use]
    pub fn with_strength(self, strength: f32) -> Self {
        Self { strength, ..self }
    }

    /// Sets the distance at which its force ends. It may be infinite.
    #[must_use]
    pub fn with_range(self, range: f32) -> Self {
        Self { range, ..self }
    }

    /// Where it is.
    pub fn position(&self) -> [f32; 3] {
        self.position.array()
    }

    /// Whether it repels.
    pub fn is_predator(&self) -> bool {
        self.repels
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        require_near("the beacon's position", self.position)?;
        require_near("the beacon's velocity", self.velocity)?;
        require(
            (0.0..=1e6).contains(&self.strength),
            "the beacon's strength",
            self.strength,
            "from 0 to 1,000,000",
        )?;
        require(self.range >= 1e-3, "the beacon's range", self.range, "at least 0.001")
    }

    pub(super) fn advance(&mut self, dt: f32) {
        self.position = drifted(self.position, self.velocity, dt);
    }
}

/// Adds the force of every beacon on boids at these positions.
#[inline(always)]
pub(super) fn pull<S: Simd>(
    simd: S,
    beacons: &Slots<Beacon>,
    tuning: &Tuning,
    at: Wide3<S>,
    mut force: Wide3<S>,
) -> Wide3<S> {
    for (_, beacon) in beacons.iter() {
        let (mut offset, range) = (simd.all3(beacon.position) - at, beacon.range * tuning.scale);
        if let Some(period) = tuning.pen.period() {
            offset = simd.shortest(offset, period);
        }
        let squared = offset.squared();
        let feels = squared.simd_lt(range * range) & squared.simd_gt(1e-30);
        if feels.any_true() {
            let strength =
                tuning.scale * if beacon.repels { -beacon.strength } else { beacon.strength };
            let weight = (simd.all(1.0) / squared.sqrt() - 1.0 / range) * strength;
            force = simd.pick(feels, force + offset * weight, force);
        }
    }
    force
}

impl Flock {
    /// Adds a target or a predator. Each costs every boid a few instructions.
    ///
    /// # Errors
    ///
    /// A number is not finite or is out of its range.
    pub fn add_beacon(&mut self, beacon: &Beacon) -> Result<BeaconId, Error> {
        beacon.check()?;
        Ok(BeaconId(self.beacons.insert(beacon.clone())))
    }

    /// Moves or changes a beacon.
    ///
    /// # Errors
    ///
    /// It was removed, or [`add_beacon`](Self::add_beacon) would refuse the new one.
    pub fn set_beacon(&mut self, id: BeaconId, beacon: &Beacon) -> Result<(), Error> {
        let old = self.beacons.get_mut(id.0).ok_or_else(|| stale("beacon", id.0))?;
        beacon.check().map(|()| old.clone_from(beacon))
    }

    /// Removes a beacon.
    ///
    /// # Errors
    ///
    /// It was removed before.
    pub fn remove_beacon(&mut self, id: BeaconId) -> Result<(), Error> {
        self.beacons.remove(id.0).map(drop).ok_or_else(|| stale("beacon", id.0))
    }

    /// One beacon, as the last step left it.
    ///
    /// # Errors
    ///
    /// It was removed.
    pub fn beacon(&self, id: BeaconId) -> Result<&Beacon, Error> {
        self.beacons.get(id.0).ok_or_else(|| stale("beacon", id.0))
    }

    /// The beacons, as the last step left them.
    pub fn beacons(&self) -> impl Iterator<Item = (BeaconId, &Beacon)> {
        self.beacons.iter().map(|(key, beacon)| (BeaconId(key), beacon))
    }
}
