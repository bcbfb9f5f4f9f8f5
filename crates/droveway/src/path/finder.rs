//! The one way in to every search.

use std::fmt;

use super::{Path, PathOptions, Surface};
use crate::error::{Error, require_finite};

/// Finds paths, and holds the memory that searches need.
///
/// Keep one for each thread: searches only borrow the map, so many can share it. One pathfinder
/// serves maps of any size, and what it was asked before never changes an answer.
pub struct Pathfinder<S: Surface> {
    pub(crate) scratch: S::Scratch,
}

impl<S: Surface> Pathfinder<S> {
    /// A pathfinder with no memory yet. It grows to fit its searches.
    pub fn new() -> Self {
        Self { scratch: S::Scratch::default() }
    }

    /// Finds a cheapest path from `start` to `goal`. On a grid it runs from the centre of the
    /// start's cell to the centre of the goal's. On a mesh each end snaps to the floor beneath
    /// it, else to the nearest point; the path is the shortest at uniform cost, and a good one under
    /// area costs.
    ///
    /// # Errors
    ///
    /// A point is not finite, a cost, the radius or the reach is out of its range, the heuristic
    /// does not suit the grid's moves, or the mesh has no such body. That there is no path
    /// is not an error: see [`Path::status`].
    pub fn find(
        &mut self,
        surface: &S,
        start: impl Into<S::Point>,
        goal: impl Into<S::Point>,
        options: &PathOptions,
    ) -> Result<Path<S>, Error> {
        let mut path = Path::new();
        self.find_into(surface, start, goal, options, &mut path)?;
        Ok(path)
    }

    /// Like [`find`](Self::find), into a path whose memory is reused. Once the pathfinder and the
    /// path have grown to fit the queries, this allocates nothing.
    ///
    /// # Errors
    ///
    /// As for `find`; `path` is then left as it was.
    pub fn find_into(
        &mut self,
        surface: &S,
        start: impl Into<S::Point>,
        goal: impl Into<S::Point>,
        options: &PathOptions,
        path: &mut Path<S>,
    ) -> Result<(), Error> {
        let ends = finite::<S>(start.into(), goal.into())?;
        surface.search(&mut self.scratch, ends, options, path)?;
        path.asked = Some(ends);
        Ok(())
    }

    /// Whether [`find`](Self::find) would give a complete path. It takes no search, except on a mesh
    /// that has links or masked areas.
    ///
    /// # Errors
    ///
    /// A point is not finite, an option is out of its range, or the mesh has no such body.
    pub fn connected(
        &mut self,
        surface: &S,
        start: impl Into<S::Point>,
        goal: impl Into<S::Point>,
        options: &PathOptions,
    ) -> Result<bool, Error> {
        surface.connects(&mut self.scratch, finite::<S>(start.into(), goal.into())?, options)
    }
}

#[inline]
fn finite<S: Surface>(start: S::Point, goal: S::Point) -> Result<[S::Point; 2], Error> {
    require_finite("the start", start.as_ref())?;
    require_finite("the goal", goal.as_ref())?;
    Ok([start, goal])
}

impl<S: Surface> Default for Pathfinder<S> {
    fn default() -> Self {
        Self::new()
    }
}

/// The copy starts with no memory, and gives the same answers.
impl<S: Surface> Clone for Pathfinder<S> {
    fn clone(&self) -> Self {
        Self::new()
    }
}

impl<S: Surface> fmt::Debug for Pathfinder<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pathfinder").finish_non_exhaustive()
    }
}
