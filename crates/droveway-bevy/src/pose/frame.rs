//! Where an entity is in the world, now.
//!
//! `GlobalTransform` would not do: it is a frame old, and so depends on the frame rate, and it is the
//! identity until the end of the frame in which its entity was spawned.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::Allow;
use bevy_ecs::system::SystemParam;
use bevy_math::{Affine3A, Quat};
use bevy_transform::components::Transform;

pub(super) type Hierarchy<'w, 's, T> =
    Query<'w, 's, (T, Option<&'static ChildOf>), Allow<Disabled>>;

#[derive(Clone, Copy)]
pub(crate) struct Frame {
    pub affine: Affine3A,
    /// Kept apart, since an `affine` with a scale of 0 has lost it.
    pub rotation: Quat,
}

impl Frame {
    pub(super) fn of(entity: Entity, hierarchy: &Hierarchy<&Transform>) -> Option<Self> {
        let (local, mut above) = hierarchy.get(entity).ok()?;
        let mut frame = Self { affine: local.compute_affine(), rotation: local.rotation };
        while let Some((outer, next)) = above.and_then(|it| hierarchy.get(it.parent()).ok()) {
            frame.affine = outer.compute_affine() * frame.affine;
            frame.rotation = outer.rotation * frame.rotation;
            above = next;
        }
        Some(frame)
    }
}

#[derive(SystemParam)]
pub(crate) struct Frames<'w, 's> {
    hierarchy: Hierarchy<'w, 's, &'static Transform>,
}

impl Frames<'_, '_> {
    pub fn of(&self, entity: Entity) -> Option<Frame> {
        Frame::of(entity, &self.hierarchy)
    }

    /// An entity's own transform, and the frame that it is relative to.
    pub(super) fn local(&self, entity: Entity) -> Option<(&Transform, Option<Frame>)> {
        let (local, above) = self.hierarchy.get(entity).ok()?;
        Some((local, above.and_then(|it| self.of(it.parent()))))
    }
}
