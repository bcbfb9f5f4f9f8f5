//! What an agent asks of the ground under it, whatever kind of map that is.

use super::{PathStatus, Surface};
use crate::error::Error;
use crate::geometry::{Flat, Vec2};
use crate::save::{Record, SavedKind};
use crate::slots::LinkId;

/// The most goals whose searches agents share at one time.
pub(crate) const MOST_SHARED_GOALS: usize = 8;

/// A map as agents walk it. No method may assume two dimensions or cells.
pub(crate) trait Underfoot {
    /// The piece of the map that an agent is in. It is good only while the map's stamp stays the same.
    type Place: Copy + Default + Record + Send + Sync;
    /// Memory that planning reuses. What it holds never changes a result.
    type Planning: Default + Send + Sync;

    /// Whether its routes turn only where something is in the way. If not, an agent that has been
    /// pushed off its line may find a straighter one.
    const TAUT: bool;
    /// Whether planning makes use of [`Trip::shared`].
    const SHARES: bool;
    /// What a crowd on it is saved as.
    const CROWD: SavedKind;

    /// A hash of all that decides places and routes. While it stays the same, none can have gone stale.
    fn stamp(&self) -> u64;

    /// The same for only the regions that a line runs through. While it stays the same, the line
    /// can still be walked.
    fn stamp_along(&self, walker: &Walker, corners: &[Self::Point]) -> u64
    where
        Self: Surface;

    /// The radius and the height of an agent of this body, given its own radius if it has one.
    fn size(&self, body: usize, radius: Option<f32>) -> Result<[f32; 2], Error>;

    /// Where an agent that is put at the finite `point` stands, or why it cannot stand there.
    fn locate(&self, walker: &Walker, point: Self::Point) -> Result<Footing<Self>, Error>
    where
        Self: Surface;

    /// Where an agent that was at `point` can stand after an edit: there, or else at the nearest free
    /// point on its own side of the walls.
    fn refuge(
        &self,
        memory: &mut Self::Planning,
        walker: &Walker,
        point: Self::Point,
    ) -> Option<Footing<Self>>
    where
        Self: Surface;

    /// Whether a footing that came from outside can be trusted: its place exists, and holds its point.
    fn bears(&self, walker: &Walker, footing: &Footing<Self>) -> bool
    where
        Self: Surface;

    /// Where a route to `goal` ends, if one can get there.
    fn destination(&self, walker: &Walker, goal: Self::Point) -> Option<Footing<Self>>
    where
        Self: Surface;

    /// Starts to load what a short move from a footing will read.
    #[inline]
    fn prefetch(&self, _: &Walker, _: &Footing<Self>)
    where
        Self: Surface,
    {
    }

    /// Moves toward a point, and along any wall that is in the way. Returns whether one was.
    fn slide(&self, walker: &Walker, footing: &mut Footing<Self>, to: Flat) -> bool
    where
        Self: Surface;

    /// Whether one can walk straight to a point, and be on its floor.
    fn sees(&self, walker: &Walker, from: &Footing<Self>, to: Self::Point) -> bool
    where
        Self: Surface;

    /// Calls `visit` with the way to each of the nearest walls, as a unit vector, and the room that
    /// is left that way, if that is under `reach`.
    fn walls_near(
        &self,
        walker: &Walker,
        footing: &Footing<Self>,
        reach: f32,
        visit: impl FnMut(Vec2, f32),
    ) where
        Self: Surface;

    /// The most work that one search for all takes, if that is the better way to serve so many agents like
    /// this one with one goal. [`plan`](Self::plan) does not count it.
    fn shared_work(&self, _: &Walker, _costs: &[f32; 32], _sharers: u32) -> Option<u64> {
        None
    }

    /// Refills `line` with one that an agent can walk, or empties it if there is none. Returns its
    /// status, and the work that it took.
    fn plan(
        &self,
        memory: &mut Self::Planning,
        trip: &Trip<Self>,
        line: &mut Line<Self::Point>,
    ) -> (PathStatus, u64)
    where
        Self: Surface;
}

/// What a map must know of an agent.
#[derive(Clone, Copy)]
pub(crate) struct Walker {
    pub(crate) body: usize,
    pub(crate) mask: u32,
    pub(crate) radius: f32,
    /// Whether it ends in the middle of the goal's cell, on a map that has cells.
    pub(crate) centred: bool,
    /// Whether its routes run at any angle, on such a map.
    pub(crate) any_angle: bool,
    /// Whether it has area costs.
    pub(crate) priced: bool,
}

/// Where an agent stands.
pub(crate) struct Footing<S: Surface> {
    /// Seen from above. It is finer than `point`, or slow agents far from the origin would not move.
    pub(crate) at: Flat,
    pub(crate) point: S::Point,
    pub(crate) place: S::Place,
    pub(crate) area: u8,
}

// Derived ones would ask that surfaces can be copied too.
impl<S: Surface> Clone for Footing<S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S: Surface> Copy for Footing<S> {}

/// What an agent wants a route for.
pub(crate) struct Trip<'a, S: Surface> {
    pub(crate) walker: &'a Walker,
    pub(crate) costs: &'a [f32; 32],
    pub(crate) from: &'a Footing<S>,
    pub(crate) to: S::Point,
    /// Whether to go as near as possible to a goal that cannot be reached.
    pub(crate) partial: bool,
    /// Whether the agent must slow for each turn, so that needless ones are worth looking for.
    pub(crate) smooth: bool,
    /// Whether to use the search that all like it share for this goal.
    pub(crate) shared: bool,
}

/// A planned route: the start, every turn and the end.
pub(crate) struct Line<P> {
    pub(crate) corners: Vec<P>,
    /// The legs that are not walked, each by the corner that it starts at. A jump has no id.
    pub(crate) links: Vec<(usize, Option<LinkId>)>,
}
