//! The answer to a query.

use std::fmt;

use super::Surface;
use crate::draw::{Drawing, Tag};
use crate::geometry::Coordinates;
use crate::save::variants;

/// Whether a path reaches its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PathStatus {
    /// It ends at the goal.
    Complete,
    /// It ends as near to the goal as can be reached. Given only when
    /// [asked for](crate::PathOptions::partial).
    Partial,
    /// There is no path.
    Unreachable,
}

variants!(PathStatus { 0 => Complete, 1 => Partial, 2 => Unreachable, });

/// Why a path does not reach its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reason {
    /// The start is outside the grid, or out of [reach](crate::PathOptions::reach) of the mesh.
    StartOutside,
    /// The start is blocked, and so is everything beside it.
    StartBlocked,
    /// The goal is outside the grid, or out of reach of the mesh.
    GoalOutside,
    /// The goal is in a blocked cell, one that the body does not fit, or a masked area.
    GoalBlocked,
    /// The goal is walkable, but nothing joins it to the start.
    Disconnected,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::StartOutside => "the start is outside the map",
            Self::StartBlocked => "the start is blocked, and so is everything beside it",
            Self::GoalOutside => "the goal is outside the map",
            Self::GoalBlocked => "the goal is blocked",
            Self::Disconnected => "nothing joins the goal to the start",
        })
    }
}

/// A status together with its reason.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Outcome {
    Complete,
    Partial(Reason),
    Unreachable(Reason),
}

impl Outcome {
    pub(crate) fn status(self) -> PathStatus {
        match self {
            Self::Complete => PathStatus::Complete,
            Self::Partial(_) => PathStatus::Partial,
            Self::Unreachable(_) => PathStatus::Unreachable,
        }
    }
}

/// A path over a surface, or the news that there is none.
#[derive(Clone)]
pub struct Path<S: Surface> {
    /// The start and goal as given. This and `outcome` are absent until the first query.
    pub(crate) asked: Option<[S::Point; 2]>,
    pub(crate) outcome: Option<Outcome>,
    pub(crate) points: Vec<S::Point>,
    pub(crate) corridor: S::Corridor,
    pub(crate) length: f32,
    pub(crate) cost: f32,
}

impl<S: Surface> Path<S> {
    /// An empty path, for [`Pathfinder::find_into`](crate::Pathfinder::find_into) to fill. Until
    /// then it counts as unreachable, for no reason.
    pub fn new() -> Self {
        let corridor = S::Corridor::default();
        Self { asked: None, outcome: None, points: Vec::new(), corridor, length: 0.0, cost: 0.0 }
    }

    /// Whether the path reaches its goal.
    pub fn status(&self) -> PathStatus {
        self.outcome.map_or(PathStatus::Unreachable, Outcome::status)
    }

    /// Why the path is partial or unreachable.
    pub fn reason(&self) -> Option<Reason> {
        match self.outcome? {
            Outcome::Complete => None,
            Outcome::Partial(reason) | Outcome::Unreachable(reason) => Some(reason),
        }
    }

    /// The start, every turn and the end. A path that goes nowhere has one point, and an
    /// unreachable one has none.
    pub fn points(&self) -> &[S::Point] {
        &self.points
    }

    /// The length in world units, seen from above. `None` if unreachable.
    pub fn length(&self) -> Option<f32> {
        (!self.points.is_empty()).then_some(self.length)
    }

    /// What the search minimised: the length times the costs of its areas, with those of its links;
    /// or under [`StepCosts::TenFourteen`](crate::StepCosts::TenFourteen) the sum of those numbers.
    /// `None` if unreachable.
    pub fn cost(&self) -> Option<f32> {
        (!self.points.is_empty()).then_some(self.cost)
    }

    /// Draws the path, with its cells on a grid, and the start and goal that were asked for.
    pub fn draw(&self, surface: &S, drawing: &mut Drawing) {
        surface.draw_path(self, drawing);
        if let Some([start, goal]) = self.asked {
            drawing.point(Tag::Start, start.drawn(), 0.0);
            drawing.point(Tag::Goal, goal.drawn(), 0.0);
        }
    }
}

impl<S: Surface> Default for Path<S> {
    fn default() -> Self {
        Self::new()
    }
}

// A derived one would ask that surfaces can be compared too.
impl<S: Surface> PartialEq for Path<S> {
    fn eq(&self, other: &Self) -> bool {
        let Self { asked, outcome, points, corridor, length, cost } = self;
        (asked, outcome, points) == (&other.asked, &other.outcome, &other.points)
            && (corridor, length, cost) == (&other.corridor, &other.length, &other.cost)
    }
}

impl<S: Surface> fmt::Debug for Path<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Path")
            .field("status", &self.status())
            .field("reason", &self.reason())
            .field("length", &self.length())
            .field("points", &self.points)
            .finish()
    }
}
