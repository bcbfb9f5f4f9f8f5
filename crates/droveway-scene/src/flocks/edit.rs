//! What a person does to a flock of a running scene.

use droveway::{Beacon, BeaconId, Error, Flock, FlockSettings};

use super::{Action, Fixture, FixtureId, OBSTACLES, PREDATORS, SceneFlock, Sky, TARGETS};

/// A change to a flock between two steps.
#[derive(Clone, Debug)]
pub enum FlockEdit {
    /// The scene's later events that change its settings are dropped.
    Settings(FlockSettings),
    /// Boids are spawned as its first were, or the newest are removed, until it has so many. The scene's later
    /// events that add or remove some are dropped.
    Count(usize),
    /// Adds an obstacle, a target or a predator.
    Add(Fixture),
    /// Puts one somewhere else, at rest.
    Move(FixtureId, [f32; 3]),
    /// Gives a target or a predator another strength or range.
    Beacon(BeaconId, Beacon),
    /// Takes one away.
    Remove(FixtureId),
}

impl Fixture {
    /// The key of the list that it belongs in.
    pub fn list(&self) -> &'static str {
        LISTS[self.kind()]
    }

    pub(super) fn kind(&self) -> usize {
        match self {
            Self::Obstacle(_) => OBSTACLES,
            Self::Beacon(beacon) if beacon.is_predator() => PREDATORS,
            Self::Beacon(_) => TARGETS,
        }
    }
}

const LISTS: [&str; 3] = ["obstacles", "targets", "predators"];

impl SceneFlock {
    /// The key of a fixture's list in the flock's table and its place there, if those that edits add are put at
    /// the end. One that an event added has none.
    pub fn place_of(&self, id: FixtureId) -> Option<(&'static str, usize)> {
        let mut lists = LISTS.into_iter().zip(&self.listed);
        lists.find_map(|(key, ids)| Some((key, ids.iter().position(|&it| it == id)?)))
    }

    /// `other` is as for [`act_on`](Self::act_on), but a change of count always goes to its own flock.
    pub(crate) fn edit(
        &mut self,
        other: Option<&mut Flock>,
        edit: &FlockEdit,
    ) -> Result<(), Error> {
        let flock = other.unwrap_or(&mut self.flock);
        match edit {
            FlockEdit::Settings(settings) => flock.set_settings(settings),
            FlockEdit::Count(count) => {
                match (count.checked_sub(self.boids.len()), self.nest.clone()) {
                    (Some(more), Some(nest)) => self.act(&Action::AddBoids(more, nest)),
                    _ => self.act(&Action::RemoveBoids(self.boids.len().saturating_sub(*count))),
                }
            }
            FlockEdit::Add(fixture) => {
                fixture.add_to(flock).map(|id| self.listed[fixture.kind()].push(id))
            }
            FlockEdit::Move(id, at) => id.shift(flock, [Some(*at), Some([0.0; 3])]),
            FlockEdit::Beacon(id, beacon) => flock.set_beacon(*id, beacon),
            FlockEdit::Remove(id) => id.remove_from(flock),
        }
    }
}

impl Sky {
    /// Drops the events that would undo an edit of the flock with this number.
    pub(crate) fn give_way(&mut self, number: usize, edit: &FlockEdit) {
        let undoes = |action: &Action| {
            matches!(
                (edit, action),
                (FlockEdit::Settings(_), Action::Settings(_))
                    | (FlockEdit::Count(_), Action::AddBoids(..) | Action::RemoveBoids(_))
            )
        };
        self.schedule.retain(|(_, flock, action)| *flock != number || !undoes(action));
    }
}
