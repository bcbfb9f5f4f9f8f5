//! A straight line over the mesh, followed from polygon to polygon.

use super::Rules;
use crate::geometry::Spot;
use crate::navmesh::layer::{EdgeRef, Place};

/// How far a line got.
pub(in crate::navmesh) struct Walked {
    /// The last polygon, with the spot that the line was headed for.
    pub(in crate::navmesh) last: Place,
    /// The wall that stopped it, and the share of the line before that.
    pub(in crate::navmesh) stopped: Option<(EdgeRef, f64)>,
}

impl Rules<'_> {
    /// Calls `visit` with each polygon on the way, and the share of the line at which it is left. A
    /// line may graze walls and pass through vertices.
    #[inline]
    pub(in crate::navmesh) fn walk(
        &self,
        from: Place,
        to: Spot,
        mut visit: impl FnMut(Place, f64),
    ) -> Walked {
        let (way, mut place) = (to - from.at, Place { at: to, ..from });
        while way != Spot::default() {
            let (exit, at_vertex) = self.exit(place, from.at, way);
            let (patch, edge) = (self.layer.patch(place.tile), self.layer.edge(exit));
            let (part, whole) = match at_vertex {
                true => (way.dot(edge.at - from.at), way.dot(way)),
                false => {
                    (from.at.side(edge.at, patch.end(edge)), way.cross(patch.end(edge) - edge.at))
                }
            };
            if part >= whole {
                break;
            }
            let share = part as f64 / whole as f64;
            visit(place, share);
            let next = if at_vertex {
                self.beyond_vertex(exit, way)
            } else {
                self.across(exit.tile, edge)
            };
            let Some(next) = next else {
                let wall = if at_vertex { self.wall_leaving(exit).unwrap_or(exit) } else { exit };
                return Walked { last: place, stopped: Some((wall, share)) };
            };
            (place.tile, place.polygon) = (next.tile, self.layer.edge(next).polygon);
        }
        visit(place, 1.0);
        Walked { last: place, stopped: None }
    }

    /// The edge through which a line that meets a polygon leaves it, and whether just at its start.
    #[inline]
    fn exit(&self, Place { tile, polygon, .. }: Place, from: Spot, way: Spot) -> (EdgeRef, bool) {
        let patch = self.layer.patch(tile);
        let (first, edges) = (patch.faces[polygon as usize].edges.start, patch.edges_of(polygon));
        let (mut farthest, mut before) =
            ((i64::MIN, first), way.cross(edges[edges.len() - 1].at - from));
        for (index, edge) in (first..).zip(edges) {
            let side = way.cross(edge.at - from);
            if (before < 0) & (side > 0) {
                return (EdgeRef { tile, edge: edge.previous }, false);
            }
            if side == 0 {
                farthest = farthest.max((way.dot(edge.at - from), index));
            }
            before = side;
        }
        (EdgeRef { tile, edge: farthest.1 }, true)
    }

    /// The edge that starts at the same vertex as `edge`, in the polygon that `way` leads into.
    pub(super) fn beyond_vertex(&self, edge: EdgeRef, way: Spot) -> Option<EdgeRef> {
        self.fan(edge).find(|&at| {
            let (patch, edge) = (self.layer.patch(at.tile), self.layer.edge(at));
            (patch.end(edge) - edge.at).cross(way) >= 0
                && way.cross(patch.edges[edge.previous as usize].at - edge.at) >= 0
        })
    }

    /// Whether the straight line between two places stays on the mesh, and ends on the right floor.
    #[inline]
    pub(in crate::navmesh) fn sees(&self, from: Place, to: Place) -> bool {
        let Walked { last, stopped } = self.walk(from, to.at, |_, _| {});
        let level = || {
            (self.layer.height(last) - self.layer.height(to)).abs() <= self.layer.layout.cell_height
        };
        stopped.is_none() && (last == to || level())
    }
}
