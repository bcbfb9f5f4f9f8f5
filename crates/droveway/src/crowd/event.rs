//! What a step reports.

use super::AgentId;
use crate::save::{record, variants};
use crate::slots::LinkId;

/// Something that happened to an agent. Each is reported once, by the step in which it happened.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    /// Whom it happened to.
    pub agent: AgentId,
    /// What happened.
    pub kind: EventKind,
}

/// What an [`Event`] reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EventKind {
    /// The agent came to the end of its path, or to its place among others with the same goal.
    /// [`Agent::path_status`](crate::Agent::path_status) says whether that is its goal, or only as near
    /// as it could get. A chaser arrives each time that it catches up with a target at rest.
    Arrived,
    /// The agent refused an order, because it has no path to that goal.
    Refused,
    /// An edit of the map, or its target's move, cut the agent off from its goal. Under
    /// [`Unreachable::Nearest`](crate::Unreachable::Nearest) it goes on as far as it can; a patrol
    /// goes on to another point; otherwise it has stopped.
    PathLost,
    /// The agent has been held up for three seconds. It keeps trying.
    Stuck,
    /// The agent that it chased was removed. It is now idle.
    TargetLost,
    /// It came to a point of its patrol.
    #[non_exhaustive]
    PatrolPoint {
        /// The point's place in the patrol, from 0.
        index: usize,
    },
    /// It began to cross a link.
    #[non_exhaustive]
    LinkEntered {
        /// `None` for a [generated jump](crate::Body::jump_down).
        link: Option<LinkId>,
    },
    /// It is no longer on a link.
    #[non_exhaustive]
    LinkLeft {
        /// `None` for a generated jump.
        link: Option<LinkId>,
    },
    /// It came into one of its [watched areas](crate::AgentSettings::watched_areas).
    #[non_exhaustive]
    AreaEntered {
        /// From 0 to 31.
        area: u8,
    },
    /// It is no longer in one of its watched areas.
    #[non_exhaustive]
    AreaLeft {
        /// From 0 to 31.
        area: u8,
    },
}

record!(Event { agent, kind });

variants!(EventKind {
    0 => Arrived,
    1 => Refused,
    2 => PathLost,
    3 => Stuck,
    4 => TargetLost,
    5 => PatrolPoint { index },
    6 => LinkEntered { link },
    7 => LinkLeft { link },
    8 => AreaEntered { area },
    9 => AreaLeft { area },
});

/// Where one agent's events go.
pub(super) struct Reporter<'a> {
    pub(super) agent: AgentId,
    pub(super) events: &'a mut Vec<Event>,
}

impl Reporter<'_> {
    #[inline]
    pub(super) fn report(&mut self, kind: EventKind) {
        self.events.push(Event { agent: self.agent, kind });
    }
}
