//! Things that the game places and the library only holds: obstacles, links, beacons and the like.

use bevy_ecs::entity::Entity;
use droveway::Error;

use super::{Rank, Roster};
use crate::error::Faults;

/// All that the library is told of one such thing. It is cheap to make and to compare.
pub(crate) trait Fixture: Clone + PartialEq {
    /// How an error names it.
    const SUBJECT: &'static str;

    /// Whether the library can change it in place. If not, it is removed and added again.
    fn can_become(&self, _new: &Self) -> bool {
        true
    }
}

pub(crate) enum Change<Id, F> {
    Add(F),
    Set(Id, F),
    Remove(Id, F),
}

/// The fixtures of one kind in one map or flock.
pub(crate) struct Fixtures<Id, F>(Roster<Entry<Id, F>>);

struct Entry<Id, F> {
    /// What was last asked for. If that was refused, it is not tried again.
    wanted: F,
    /// What the library holds.
    held: Option<(Id, F)>,
}

impl<Id, F> Default for Fixtures<Id, F> {
    fn default() -> Self {
        Self(Roster::default())
    }
}

impl<Id: Copy + Ord, F: Fixture> Fixtures<Id, F> {
    /// Brings the library up to date, and returns whether there was anything to do. `apply` makes all
    /// of a batch or none of it, and returns the ids of what it added.
    pub fn sync_in_batches(
        &mut self,
        wanted: impl Iterator<Item = (Entity, Rank, F)>,
        faults: &mut Faults,
        mut apply: impl FnMut(&[Change<Id, F>]) -> Result<Vec<Id>, Error>,
    ) -> bool {
        let (entities, changes) = self.compare(wanted);
        if changes.is_empty() {
            return false;
        }
        if let Ok(ids) = apply(&changes) {
            let mut ids = ids.into_iter();
            for (entity, change) in entities.into_iter().zip(changes) {
                let id = if matches!(change, Change::Add(_)) { ids.next() } else { None };
                self.note(entity, change, id);
            }
        } else {
            // One bad fixture must not keep out the others.
            let singly = |change: &_| apply(std::slice::from_ref(change)).map(|mut ids| ids.pop());
            self.apply_each(entities, changes, faults, singly);
        }
        true
    }

    /// The same, where the library takes changes one by one.
    pub fn sync(
        &mut self,
        wanted: impl Iterator<Item = (Entity, Rank, F)>,
        faults: &mut Faults,
        apply: impl FnMut(&Change<Id, F>) -> Result<Option<Id>, Error>,
    ) -> bool {
        let (entities, changes) = self.compare(wanted);
        let any = !changes.is_empty();
        self.apply_each(entities, changes, faults, apply);
        any
    }

    /// What the library holds, in an order that means nothing.
    pub fn held(&self) -> impl Iterator<Item = (Entity, Id, &F)> {
        self.0
            .iter()
            .filter_map(|(entity, it)| it.held.as_ref().map(|(id, held)| (entity, *id, held)))
    }

    /// The changes to make, each with its entity if that is still there.
    fn compare(
        &mut self,
        wanted: impl Iterator<Item = (Entity, Rank, F)>,
    ) -> (Vec<Option<Entity>>, Vec<Change<Id, F>>) {
        let is_news = |(entity, _, new): &(Entity, Rank, F)| {
            self.0.answer(*entity).is_none_or(|entry| entry.wanted != *new)
        };
        let mut news: Vec<_> = wanted.filter(is_news).collect();
        news.sort_unstable_by_key(|&(entity, rank, _)| (rank, entity));
        let mut gone: Vec<_> = self.0.take_absent().into_iter().filter_map(|it| it.held).collect();
        gone.sort_unstable_by_key(|&(id, _)| id);

        let mut changes: Vec<_> =
            gone.into_iter().map(|(id, old)| (None, Change::Remove(id, old))).collect();
        for (entity, _, new) in news {
            let mut held = self.0.get_mut(entity).and_then(|entry| entry.held.take());
            if let Some((id, old)) = held.take_if(|(_, old)| !old.can_become(&new)) {
                changes.push((Some(entity), Change::Remove(id, old)));
            }
            let change = match held {
                Some((id, _)) => Change::Set(id, new.clone()),
                None => Change::Add(new.clone()),
            };
            changes.push((Some(entity), change));
            self.0.insert(entity, Entry { wanted: new, held });
        }
        changes.into_iter().unzip()
    }

    fn apply_each(
        &mut self,
        entities: Vec<Option<Entity>>,
        changes: Vec<Change<Id, F>>,
        faults: &mut Faults,
        mut apply: impl FnMut(&Change<Id, F>) -> Result<Option<Id>, Error>,
    ) {
        for (entity, change) in entities.into_iter().zip(changes) {
            let result = apply(&change);
            // A removal fails only if the game has made it by hand already.
            if let Some(id) = entity.and_then(|entity| faults.check(entity, F::SUBJECT, result)) {
                self.note(entity, change, id);
            }
        }
    }

    fn note(&mut self, entity: Option<Entity>, change: Change<Id, F>, added: Option<Id>) {
        let Some(entry) = entity.and_then(|entity| self.0.get_mut(entity)) else { return };
        entry.held = match change {
            Change::Add(new) => added.map(|id| (id, new)),
            Change::Set(id, new) => Some((id, new)),
            Change::Remove(..) => None,
        };
    }
}
