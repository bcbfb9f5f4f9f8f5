//! Giving entities to the boids that a flock has spawned.

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use droveway::BoidId;

use super::component::Flier;
use super::{Boid, Flock, InFlock};

/// Boids that wait for their entities.
pub(super) struct Clutch {
    ids: Vec<BoidId>,
    dress: Box<dyn Fn(&mut EntityCommands) + Send + Sync>,
}

impl Clutch {
    pub fn new(ids: Vec<BoidId>, bundle: impl Bundle + Clone) -> Self {
        let dress = move |entity: &mut EntityCommands| {
            entity.insert(bundle.clone());
        };
        Self { ids, dress: Box::new(dress) }
    }
}

/// Ties a boid's life to its flock's. As a child it would also need a parent that is visible, and
/// would cost a transform more to propagate.
#[derive(Component)]
#[relationship(relationship_target = Brood)]
struct SpawnedBy(Entity);

#[derive(Component)]
#[relationship_target(relationship = SpawnedBy, linked_spawn)]
struct Brood(Vec<Entity>);

pub(crate) fn spawn_boids(mut flocks: Query<(Entity, &mut Flock)>, mut commands: Commands) {
    for (owner, mut flock) in &mut flocks {
        let Flock { flock, clutches, fliers, .. } = flock.bypass_change_detection();
        for Clutch { ids, dress } in clutches.drain(..) {
            for boid in ids.into_iter().filter_map(|id| flock.boid(id).ok()) {
                let place = Transform::from_translation(boid.position().into());
                let mut entity =
                    commands.spawn((Boid::default(), place, InFlock(owner), SpawnedBy(owner)));
                dress(&mut entity);
                fliers.insert(entity.id(), Flier { id: boid.id(), is_new: true });
            }
        }
    }
}
