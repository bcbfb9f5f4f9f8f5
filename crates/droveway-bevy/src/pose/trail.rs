//! How things move that the game moves.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_math::{Affine3A, Vec3};
use bevy_time::Time;

use super::Frames;

/// A thing has moved once its place, in world units, or any part of its axes has changed by more.
/// A body that a physics engine holds at rest trembles by less.
const TREMOR: f32 = 0.02;

/// `None` until the first step, and while it is disabled.
#[derive(Component, Default)]
pub(crate) struct Trail(pub Option<Track>);

#[derive(Clone, Copy)]
pub(crate) struct Track {
    pub pose: Affine3A,
    /// How far it has come since the last step.
    pub shift: Vec3,
    /// Its pose when it last moved.
    pub anchor: Affine3A,
    /// The seconds since then, which are infinite if it never has.
    pub rested: f32,
}

pub(crate) fn follow_trails(
    mut trails: Query<(Entity, &mut Trail, Has<Disabled>)>,
    frames: Frames,
    time: Res<Time>,
) {
    for (entity, mut trail, is_disabled) in &mut trails {
        // One that comes back from a pool has not flown there.
        trail.0 = frames.of(entity).filter(|_| !is_disabled).map(|frame| {
            let pose = frame.affine;
            let Some(last) = trail.0 else {
                return Track { pose, shift: Vec3::ZERO, anchor: pose, rested: f32::INFINITY };
            };
            let shift = (pose.translation - last.pose.translation).into();
            if pose.abs_diff_eq(last.anchor, TREMOR) {
                Track { pose, shift, rested: last.rested + time.delta_secs(), ..last }
            } else {
                Track { pose, shift, anchor: pose, rested: 0.0 }
            }
        });
    }
}
