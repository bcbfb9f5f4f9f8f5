//! How large a flock's coordinates may be.

use crate::error::{Error, require};
use crate::geometry::Vec3;

/// The most that a coordinate may be. With the limits on settings, no product then overflows.
pub(super) const FARTHEST: f32 = 1e9;

pub(super) fn require_near(name: &str, vector: Vec3) -> Result<(), Error> {
    let parts = vector.array();
    require(parts.iter().all(|it| it.abs() <= FARTHEST), name, parts, "within 10⁹ of 0")
}

/// Where an obstacle or a beacon is after a step. It stops at the limit.
pub(super) fn drifted(position: Vec3, velocity: Vec3, dt: f32) -> Vec3 {
    (position + velocity * dt).map(|it| it.clamp(-FARTHEST, FARTHEST))
}
