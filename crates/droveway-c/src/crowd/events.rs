//! What happened in a step.

use droveway::{Event, EventKind};

use super::DwCrowd;
use crate::boundary::{DwStatus, call};
use crate::values::DwId;

/// What happened to an agent. Later releases may add kinds.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum DwEventKind {
    /// It came to the end of its path, or caught up with a target at rest.
    Arrived,
    /// It refused an order, because it has no path to that goal.
    Refused,
    /// An edit of the map, or its target's move, cut it off from its goal.
    PathLost,
    /// It has been held up for three seconds, and keeps trying.
    Stuck,
    /// The agent that it chased was removed.
    TargetLost,
    /// It came to the patrol point with the event's index.
    PatrolPoint,
    /// It began to cross the event's link.
    LinkEntered,
    /// It is no longer on the event's link.
    LinkLeft,
    /// It came into the watched area with the event's index.
    AreaEntered,
    /// It is no longer in the watched area with the event's index.
    AreaLeft,
}

mirrors!(DwEventKind = EventKind:
    Arrived, Refused, PathLost, Stuck, TargetLost, PatrolPoint, LinkEntered, LinkLeft, AreaEntered, AreaLeft
);

/// Something that happened to an agent.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct DwEvent {
    pub agent: DwId,
    /// 0 for a generated jump.
    pub link: DwId,
    pub kind: DwEventKind,
    /// Of a patrol point or an area.
    pub index: u32,
}

impl From<Event> for DwEvent {
    fn from(event: Event) -> Self {
        let (link, index) = match event.kind {
            EventKind::LinkEntered { link, .. } | EventKind::LinkLeft { link, .. } => (link, 0),
            EventKind::AreaEntered { area, .. } | EventKind::AreaLeft { area, .. } => {
                (None, area.into())
            }
            EventKind::PatrolPoint { index, .. } => (None, index as u32),
            _ => (None, 0),
        };
        Self {
            agent: event.agent.to_bits(),
            link: link.map_or(0, |it| it.to_bits()),
            kind: event.kind.into(),
            index,
        }
    }
}

/// Gives the events of the last step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_crowd_events(
    crowd: *const DwCrowd,
    events: *mut DwEvent,
    capacity: usize,
    count: *mut usize,
) -> DwStatus {
    call(|| buffer!(events, capacity, count).fill_from(&shared!(crowd).events))
}
