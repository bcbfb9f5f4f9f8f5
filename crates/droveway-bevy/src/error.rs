//! Telling the game what the library refused.

use std::collections::HashMap;
use std::fmt;

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use droveway::{Error, ErrorKind};

/// A component asked for something that cannot be done. It is also logged as a warning.
///
/// All else goes on. A fault that lasts, such as an agent that stands far from its map, is reported
/// once, and again only if it was mended in between.
#[derive(Message, Clone, Debug)]
pub struct NavError {
    entity: Entity,
    kind: ErrorKind,
    message: String,
}

impl NavError {
    /// The entity at fault.
    pub fn entity(&self) -> Entity {
        self.entity
    }

    /// The class of the fault.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for NavError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for NavError {}

/// The faults that were reported and still stand, and whether each came up in this step.
#[derive(Resource, Default)]
pub(crate) struct Standing(HashMap<(Entity, &'static str), bool>);

#[derive(SystemParam)]
pub(crate) struct Faults<'w, 's> {
    messages: MessageWriter<'w, NavError>,
    standing: ResMut<'w, Standing>,
    names: Query<'w, 's, &'static Name>,
}

impl Faults<'_, '_> {
    /// The result of a call that a step makes. `subject` names what was refused.
    pub fn check<T>(
        &mut self,
        entity: Entity,
        subject: &'static str,
        result: Result<T, Error>,
    ) -> Option<T> {
        result.map_err(|error| self.lasting(entity, subject, error.kind(), error)).ok()
    }

    /// Reports a fault, unless it came up in the last step too.
    pub fn lasting(
        &mut self,
        entity: Entity,
        subject: &'static str,
        kind: ErrorKind,
        why: impl fmt::Display,
    ) {
        if self.standing.0.insert((entity, subject), true).is_none() {
            self.report(entity, subject, kind, why);
        }
    }

    pub fn report(
        &mut self,
        entity: Entity,
        subject: &str,
        kind: ErrorKind,
        why: impl fmt::Display,
    ) {
        let name = self.names.get(entity).map(|name| format!(" ({name})")).unwrap_or_default();
        let message = format!("{subject} of entity {entity}{name} is refused: {why}");
        log::warn!("{message}");
        self.messages.write(NavError { entity, kind, message });
    }
}

pub(crate) fn forget_mended(mut standing: ResMut<Standing>) {
    standing.0.retain(|_, came_up| std::mem::take(came_up));
}
