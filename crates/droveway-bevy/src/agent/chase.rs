//! Following another entity.

use bevy_ecs::prelude::*;

use super::NavAgent;

/// Makes an agent follow another entity, up to its stopping distance or until the two touch. The
/// target needs only a `Transform`.
///
/// It goes before a [`Patrol`](super::Patrol) and before the agent's own order. The agent goes back to
/// those when this is removed, or while the target is out of range, disabled or despawned.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(NavAgent)]
#[non_exhaustive]
pub struct Chase {
    /// Whom it follows.
    #[entities]
    pub target: Entity,
    /// It sets off once the target is this near, in a straight line and through walls too. By default
    /// that is any distance.
    pub notice: f32,
    /// It gives up once the target is farther than this, and than `notice`. By default it never does.
    pub give_up: f32,
}

impl Chase {
    /// A chase from any distance.
    pub fn new(target: Entity) -> Self {
        Self { target, notice: f32::INFINITY, give_up: f32::INFINITY }
    }

    /// Sets [`notice`](Self::notice) and [`give_up`](Self::give_up).
    #[must_use]
    pub fn within(self, notice: f32, give_up: f32) -> Self {
        Self { notice, give_up, ..self }
    }
}
