//! The choices of one query.

use crate::error::Error;
use crate::settings::settings;

settings! {
    /// How a path is searched for. The default finds a complete shortest path by the fastest means.
    pub struct PathOptions {
        /// When the goal cannot be reached, return the path to the reachable point nearest to it,
        /// the cheapest to reach among equally near ones. Off by default.
        partial, with_partial: bool = false,
        /// The search to run on a grid. All give paths of the same cost, except at
        /// [any angle](Self::any_angle), where only the fastest goes on to look for a shorter line.
        search, with_search: Search = Search::Fastest,
        /// The estimate that [`Search::AStar`] uses. The default is [`Heuristic::Octile`].
        heuristic, with_heuristic: Heuristic = Heuristic::Octile,
        /// On a grid, the body's radius in world units. It fits the cells from whose centres it
        /// clears the walls and the grid's edge. The default is 0; up to half a cell it fits all.
        radius, with_radius: f32 = 0.0,
        /// On a grid, run between the exact points given, at any angle, instead of from centre to
        /// centre. Off by default.
        any_angle, with_any_angle: bool = false,
        /// On a mesh, the index of the [body](crate::NavMesh::bodies). The default is the first.
        body, with_body: usize = 0,
        /// What a unit of length costs in each area, from 1/256 to 65,536. The default is 1.
        area_costs, with_area_costs: [f32; 32] = [1.0; 32],
        /// The areas that may be used: bit n stands for area n. The default allows all.
        area_mask, with_area_mask: u32 = u32::MAX,
        /// How far a point may be from a mesh and still snap to it. The default is twice the body's
        /// height.
        reach, with_reach(into): Option<f32> = None,
        /// On a mesh, add points between the turns, so that the path keeps to the ground. Off by default.
        follow_ground, with_follow_ground: bool = false,
    }
}

impl PathOptions {
    /// Sets one of the [`area_costs`](Self::area_costs). No floor has an area above 31, so such a
    /// one changes nothing.
    #[must_use]
    pub fn with_area_cost(mut self, area: u8, cost: f32) -> Self {
        self.area_costs.get_mut(usize::from(area)).into_iter().for_each(|it| *it = cost);
        self
    }
}

#[inline]
pub(crate) fn check_costs(costs: &[f32; 32]) -> Result<(), Error> {
    let fits = |cost: &f32| (1.0 / 256.0 <= *cost) & (*cost <= 65_536.0);
    if costs.iter().fold(true, |all, cost| all & fits(cost)) {
        return Ok(());
    }
    let area = costs.iter().position(|cost| !fits(cost)).unwrap_or(0);
    let expected = "from 1/256 to 65,536; to forbid an area, use the area mask";
    Err(Error::invalid(&format!("the cost of area {area}"), costs[area], expected))
}

/// An exact search. They differ in speed, and in which of several equally cheap paths they return.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Search {
    /// The fastest search that the map allows.
    Fastest,
    /// Plain A*: it expands the cell with the lowest f = g + h, and among those the lowest h. It
    /// records its work for [`Pathfinder::draw_search`](crate::Pathfinder::draw_search).
    AStar,
}

/// How plain A* estimates the cost to the goal. Each is scaled so that it never overestimates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Heuristic {
    /// The cost of 8-way moves over open ground.
    Octile,
    /// The straight line.
    Euclidean,
    /// The cost of 4-way moves over open ground. It is refused on a grid with diagonal moves,
    /// where it would give paths that are not the shortest.
    Manhattan,
    /// No estimate, which makes the search Dijkstra's.
    None,
}
