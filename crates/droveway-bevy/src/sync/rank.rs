//! The order in which entities enter the library.

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;

/// Counts up as entities get their first component of this crate.
///
/// Results depend on the order in which things are added. That of a query follows the archetypes, and
/// that of `Entity` follows what was despawned before: both differ between a server and a client that
/// has sprites and particles too.
#[derive(Component, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
#[component(on_add = take_next)]
pub(crate) struct Rank(u64);

#[derive(Resource, Default)]
pub(crate) struct Ranks(u64);

fn take_next(mut world: DeferredWorld, context: HookContext) {
    let Some(mut ranks) = world.get_resource_mut::<Ranks>() else { return };
    ranks.0 += 1;
    let next = Rank(ranks.0);
    if let Some(mut rank) = world.get_mut::<Rank>(context.entity) {
        *rank = next;
    }
}

pub(crate) fn eldest<'a>(entities: impl IntoIterator<Item = (Entity, &'a Rank)>) -> Option<Entity> {
    entities.into_iter().min_by_key(|&(entity, rank)| (*rank, entity)).map(|(entity, _)| entity)
}
