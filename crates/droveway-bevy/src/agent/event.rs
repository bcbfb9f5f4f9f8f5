//! What happens to agents.

use bevy_ecs::prelude::*;
use droveway::EventKind;

/// Something that happened to an agent. Each is written once, by the step in which it happened.
///
/// [`TargetLost`](EventKind::TargetLost) also tells that a [`Chase`](super::Chase) was given up because
/// its target got out of range.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AgentEvent {
    /// The entity with the [`NavAgent`](super::NavAgent).
    pub agent: Entity,
    /// What happened.
    pub kind: EventKind,
    /// The entity with the [`NavLink`](crate::NavLink) that it entered or left, if it did.
    pub link: Option<Entity>,
}
