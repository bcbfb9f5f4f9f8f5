//! A roll call of entities.

use bevy_ecs::entity::{Entity, EntityHashMap};

/// What one map or flock knows of each entity that is in it.
pub(crate) struct Roster<T> {
    /// Each with the last call that it answered.
    entries: EntityHashMap<(T, u64)>,
    call: u64,
    answers: usize,
}

impl<T> Default for Roster<T> {
    fn default() -> Self {
        Self { entries: EntityHashMap::default(), call: 0, answers: 0 }
    }
}

impl<T> Roster<T> {
    /// Adds an entity, which must answer the next call to stay.
    pub fn insert(&mut self, entity: Entity, entry: T) {
        self.entries.insert(entity, (entry, self.call.wrapping_sub(1)));
    }

    /// Notes that an entity is still there, if it is known.
    pub fn answer(&mut self, entity: Entity) -> Option<&mut T> {
        let (entry, call) = self.entries.get_mut(&entity)?;
        self.answers += usize::from(std::mem::replace(call, self.call) != self.call);
        Some(entry)
    }

    /// Ends the call, and takes out those that did not answer. Their order means nothing.
    pub fn take_absent(&mut self) -> Vec<T> {
        let call = self.call;
        self.call = call.wrapping_add(1);
        if std::mem::take(&mut self.answers) == self.entries.len() {
            return Vec::new();
        }
        self.entries.extract_if(|_, entry| entry.1 != call).map(|(_, (entry, _))| entry).collect()
    }

    /// Takes one out, between calls.
    pub fn remove(&mut self, entity: Entity) {
        self.entries.remove(&entity);
    }

    pub fn get(&self, entity: Entity) -> Option<&T> {
        self.entries.get(&entity).map(|(entry, _)| entry)
    }

    pub fn get_mut(&mut self, entity: Entity) -> Option<&mut T> {
        self.entries.get_mut(&entity).map(|(entry, _)| entry)
    }

    /// In an order that means nothing.
    pub fn iter(&self) -> impl Iterator<Item = (Entity, &T)> {
        self.entries.iter().map(|(&entity, (entry, _))| (entity, entry))
    }
}
