//! The contract between a map and the pathfinder and agents that use it.

use super::{Path, PathOptions, PathStatus};
use crate::draw::Drawing;
use crate::error::Error;
use crate::geometry::Coordinates;

/// Something that paths are found on and agents walk on: a [`Grid`](crate::Grid) or a
/// [`NavMesh`](crate::NavMesh).
///
/// Use it as a bound, to write code once for every kind of map. It cannot be implemented outside
/// this library, and shows nothing but its point type:
///
/// ```compile_fail,E0624
/// fn peek(surface: &impl droveway::Surface) {
///     surface.stamp();
/// }
/// ```
#[expect(private_bounds, reason = "outside code can call the methods of a merely sealed trait")]
pub trait Surface: Ground + Send + Sync + Sized {
    /// A position in world units: `[f32; 2]` on a grid, and `[f32; 3]` on a mesh.
    type Point: Coordinates;
}

/// What a pathfinder or an agent asks of a map. No method may assume two dimensions or cells.
pub(crate) trait Ground {
    /// Memory that searches reuse. What it holds never changes a result.
    type Scratch: Default + Send + Sync;
    /// The pieces of the map that a path runs through.
    type Corridor: Clone + Default + PartialEq + Send + Sync;

    /// A hash of all that decides routes. While it stays the same, none can have gone stale.
    fn stamp(&self) -> u64;

    /// The same for only the regions that a line runs through. While it stays the same, the line
    /// can still be walked.
    fn stamp_along(&self, corners: &[Self::Point]) -> u64
    where
        Self: Surface;

    /// The radius of an agent that just fits everywhere.
    fn body_radius(&self) -> f32;

    /// Where an agent that is put at the finite `point` stands, or why it cannot stand there.
    fn locate(&self, point: Self::Point) -> Result<Self::Point, Error>
    where
        Self: Surface;

    /// Answers a query between finite points. On an error `path` is left as it was.
    fn search(
        &self,
        scratch: &mut Self::Scratch,
        ends: [Self::Point; 2],
        options: &PathOptions,
        path: &mut Path<Self>,
    ) -> Result<(), Error>
    where
        Self: Surface;

    /// Refills `corners` with a line that an agent can walk, starting exactly at `trip.from`, or
    /// empties it if there is none. `corridor` is only borrowed for its memory.
    fn plan(
        &self,
        scratch: &mut Self::Scratch,
        trip: &Trip<Self::Point>,
        corridor: &mut Self::Corridor,
        corners: &mut Vec<Self::Point>,
    ) -> PathStatus
    where
        Self: Surface;

    fn draw_path(&self, path: &Path<Self>, drawing: &mut Drawing)
    where
        Self: Surface;
}

/// What an agent wants a route for.
pub(crate) struct Trip<P> {
    pub(crate) from: P,
    pub(crate) to: P,
    /// Whether to go as near as possible to a goal that cannot be reached.
    pub(crate) partial: bool,
    /// Whether to end in the middle of the goal's cell, on a surface that has cells.
    pub(crate) centred: bool,
}
