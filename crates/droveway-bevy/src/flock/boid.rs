//! A boid as a component.

use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use bevy_transform::components::Transform;
use droveway::BoidId;

use crate::pose::{Axes, Motion, Turning, turn_about};
use crate::sync::Rank;

/// A member of a [`Flock`](super::Flock), which moves and turns its `Transform`.
///
/// A flock can [spawn](super::Flock::spawn_boids) these. One that the game spawns joins where its
/// `Transform` is, and goes on from wherever the game sets that. In a flat flock, its third coordinate
/// is left to the game.
#[derive(Component, Clone, Debug, Default)]
#[require(Motion, Rank, Transform)]
pub struct Boid {
    /// How its `Transform` is turned.
    pub turning: Turning,
    pub(super) velocity: Vec3,
    /// Whether the flock has yet to be given that.
    pub(super) is_velocity_new: bool,
    /// Its flock, and its id there.
    pub(super) seat: Option<(Entity, BoidId)>,
}

impl Boid {
    /// Sets [`turning`](Self::turning).
    #[must_use]
    pub fn with_turning(self, turning: Turning) -> Self {
        Self { turning, ..self }
    }

    /// Sets the velocity that it starts with. Otherwise it gets a random heading.
    #[must_use]
    pub fn with_velocity(mut self, velocity: Vec3) -> Self {
        self.set_velocity(velocity);
        self
    }

    /// Sets its velocity, which the next step brings within the flock's speeds.
    pub fn set_velocity(&mut self, velocity: Vec3) {
        (self.velocity, self.is_velocity_new) = (velocity, true);
    }

    /// Its velocity, in world units a second.
    pub fn velocity(&self) -> Vec3 {
        self.velocity
    }

    /// Its id in the library's flock. `None` while it is in none.
    pub fn id(&self) -> Option<BoidId> {
        self.seat.map(|(_, id)| id)
    }

    pub(super) fn rotation(&self, boid: &droveway::Boid, axes: Axes) -> Option<Quat> {
        let front = self.turning.front(axes, Some(Vec3::Y))?;
        if axes == Axes::Xy {
            // A sprite that leaned into a turn would leave its plane.
            return Some(turn_about(Vec3::Z, front, boid.heading().into()));
        }
        // The library turns +Z to the heading.
        let to_z = if front == Vec3::NEG_Z {
            Quat::from_xyzw(0.0, 1.0, 0.0, 0.0)
        } else {
            turn_about(if front.y.abs() < 0.5 { Vec3::Y } else { Vec3::X }, front, Vec3::Z)
        };
        Some(Quat::from_array(boid.rotation()) * to_z)
    }
}
