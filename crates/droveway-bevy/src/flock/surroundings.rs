//! What boids fly round, toward and away from.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::Transform;
use droveway::{Beacon, Collider};

use crate::pose::{Frame, Trail};
use crate::sync::{Fixture, Rank};

/// A solid that boids fly round, given relative to its entity.
///
/// It moves and turns with its `Transform`, and pushes the boids in its way. Its size is in world
/// units, whatever the scale.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Rank, Trail, Transform)]
pub struct FlockCollider(pub Collider);

impl FlockCollider {
    /// A sphere round its entity.
    pub fn sphere(radius: f32) -> Self {
        Self(Collider::sphere(Vec3::ZERO, radius))
    }

    /// A box round its entity, with these full extents.
    pub fn cuboid(size: Vec3) -> Self {
        Self(Collider::cuboid(Vec3::ZERO, size))
    }

    /// It starts the step where the last one left it, so that it sweeps its way and jumps over no boid.
    pub(super) fn placed(&self, frame: Frame, shift: Vec3, dt: f32) -> Collider {
        let end = frame.affine.transform_point3(self.0.position().into());
        self.0.clone().rotated(frame.rotation).at(end - shift).with_velocity(shift / dt)
    }
}

impl Fixture for Collider {
    const SUBJECT: &'static str = "the FlockCollider";
}

/// A point that boids fly toward or flee from, given relative to its entity. It moves with its `Transform`.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Rank, Transform)]
pub struct FlockBeacon(pub Beacon);

impl FlockBeacon {
    /// One at its entity that [attracts](Beacon::target).
    pub fn target() -> Self {
        Self(Beacon::target(Vec3::ZERO))
    }

    /// One at its entity that [repels](Beacon::predator).
    pub fn predator() -> Self {
        Self(Beacon::predator(Vec3::ZERO))
    }

    pub(super) fn placed(&self, frame: Frame) -> Beacon {
        let position = frame.affine.transform_point3(self.0.position().into());
        self.0.clone().at(position).with_velocity(Vec3::ZERO)
    }
}

impl Fixture for Beacon {
    const SUBJECT: &'static str = "the FlockBeacon";
}
