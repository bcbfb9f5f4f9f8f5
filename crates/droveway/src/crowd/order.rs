//! What an agent can be told to do.

use std::fmt;

use super::patrol::Round;
use super::{AgentId, Patrol};
use crate::geometry::{Coordinates, Vec2};
use crate::path::Surface;
use crate::save::variants;

/// The most goals that an agent which ignores unreachable ones can fall back on.
pub(super) const MOST_REQUESTS: usize = 8;

/// An order for [`Crowd::order`](crate::Crowd::order). It replaces the last one without a halt, and
/// giving the present one again costs nothing.
#[derive(Clone)]
pub struct Order<S: Surface>(pub(super) Command<S>);

#[derive(Clone)]
pub(super) enum Command<S: Surface> {
    GoTo(S::Point),
    Chase(Quarry<S::Point>),
    Patrol(Patrol<S>),
    Drive(S::Point),
    Stop,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Quarry<P> {
    Agent(AgentId),
    Point(P),
}

variants!(Quarry<P: Coordinates> { 0 => Agent(id), 1 => Point(point), });

/// The order in force, and how far it has got.
pub(super) enum Task<S: Surface> {
    /// It has none, or goes to a point.
    Plain,
    Chase {
        quarry: Quarry<S::Point>,
        /// Where that was in the step before.
        seen: Option<S::Point>,
    },
    Patrol(Box<Round<S>>),
    Drive(Vec2),
}

impl<S: Surface> Order<S> {
    /// Walk to a point by a shortest path.
    pub fn go_to(goal: impl Into<S::Point>) -> Self {
        Self(Command::GoTo(goal.into()))
    }

    /// Follow another agent, up to the stopping distance or until the two touch. It goes on whenever
    /// the target moves away, or a way to it opens.
    pub fn chase(target: AgentId) -> Self {
        Self(Command::Chase(Quarry::Agent(target)))
    }

    /// The same for something that is no agent. Give the order again whenever that moves.
    pub fn chase_point(target: impl Into<S::Point>) -> Self {
        Self(Command::Chase(Quarry::Point(target.into())))
    }

    /// Go from point to point, for ever.
    pub fn patrol(patrol: &Patrol<S>) -> Self {
        Self(Command::Patrol(patrol.clone()))
    }

    /// Move at a velocity, as a player's stick asks, within the agent's speed and acceleration. It
    /// slides along walls, and leaves it to others to step aside. On a mesh its Y is ignored.
    pub fn drive(velocity: impl Into<S::Point>) -> Self {
        Self(Command::Drive(velocity.into()))
    }

    /// Brake, and stand idle.
    pub fn stop() -> Self {
        Self(Command::Stop)
    }
}

impl<S: Surface> Clone for Task<S> {
    fn clone(&self) -> Self {
        match self {
            Self::Plain => Self::Plain,
            &Self::Chase { quarry, seen } => Self::Chase { quarry, seen },
            Self::Patrol(round) => Self::Patrol(round.clone()),
            &Self::Drive(velocity) => Self::Drive(velocity),
        }
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        match (self, source) {
            (Self::Patrol(own), Self::Patrol(round)) => own.clone_from(round),
            (own, _) => *own = source.clone(),
        }
    }
}

impl<S: Surface> fmt::Debug for Order<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Command::GoTo(goal) => write!(f, "GoTo({goal:?})"),
            Command::Chase(quarry) => write!(f, "Chase({quarry:?})"),
            Command::Patrol(patrol) => patrol.fmt(f),
            Command::Drive(velocity) => write!(f, "Drive({velocity:?})"),
            Command::Stop => f.write_str("Stop"),
        }
    }
}
