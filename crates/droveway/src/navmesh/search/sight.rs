//! What can be seen from a spot: cones of sight that are followed from polygon to polygon.
//!
//! Every cone is bounded by two rays through spots, so each test is exact. Cones include their sides
//! and always have a width. A line that grazes corners on both its sides is not lost by that: the
//! first corner's own cone includes it.

use super::Rules;
use crate::geometry::Spot;
use crate::navmesh::layer::{Edge, EdgeRef, Patch, Place, Turning};

/// The directions from `right` leftward to `left`, which is at most half a turn.
#[derive(Clone, Copy)]
pub(super) struct Cone {
    pub(super) right: Spot,
    pub(super) left: Spot,
}

impl Cone {
    /// All directions.
    const WHOLE: Self = Self { right: Spot::new(0, 0), left: Spot::new(0, 0) };

    #[inline]
    pub(super) fn holds(self, direction: Spot) -> bool {
        (self.right.cross(direction) >= 0) & (self.left.cross(direction) <= 0)
    }
}

/// A corner that a side of a cone grazes, with a shadow behind it.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    /// The edge that starts at the corner, in the polygon that the ray goes on into.
    pub(super) edge: EdgeRef,
    pub(super) ray: Spot,
    pub(super) leftward: bool,
}

/// Is told what is seen, and decides what to follow.
pub(super) trait Viewer {
    /// All of a polygon that is within a cone is in sight.
    fn polygon(&mut self, tile: u32, polygon: u32, cone: Cone);
    /// A cone leaves through `edge` of `patch`, and enters the next polygon by `entry`.
    fn portal(&mut self, patch: &Patch, edge: &Edge, entry: EdgeRef, cone: Cone);
    /// `corner` is the turn's edge.
    fn turn(&mut self, corner: &Edge, turn: Turn);
}

/// A spot that is looked from.
#[derive(Clone, Copy)]
pub(super) struct Eye<'a> {
    pub(super) rules: &'a Rules<'a>,
    pub(super) at: Spot,
}

impl Eye<'_> {
    /// Follows a cone through the polygon that it enters by an edge.
    #[inline(always)]
    pub(super) fn look_through(self, entry: EdgeRef, cone: Cone, viewer: &mut impl Viewer) {
        let patch = self.rules.layer.patch(entry.tile);
        let edge = &patch.edges[entry.edge as usize];
        viewer.polygon(entry.tile, edge.polygon, cone);
        self.sweep(patch, entry, edge.next, cone, viewer);
    }

    /// Looks every way from a polygon that the eye is in or on.
    pub(super) fn look_around(self, Place { tile, polygon, .. }: Place, viewer: &mut impl Viewer) {
        let (layer, patch) = (self.rules.layer, self.rules.layer.patch(tile));
        let edges = patch.faces[polygon as usize]
            .edges
            .clone()
            .map(|edge| (EdgeRef { tile, edge }, &patch.edges[edge as usize]));
        let under = |(_, edge): &(EdgeRef, &Edge)| {
            self.at.is_on(edge.at, patch.end(edge)) && self.at != patch.end(edge)
        };
        match edges.clone().find(under) {
            Some((at, edge)) if edge.at == self.at => {
                self.rules.fan(at).for_each(|it| self.look_from_vertex(it, None, viewer))
            }
            Some((at, edge)) => {
                for at in [at].into_iter().chain(self.rules.across(tile, edge)) {
                    let (patch, edge) = (layer.patch(at.tile), layer.edge(at));
                    let cone = Cone { right: patch.end(edge) - self.at, left: edge.at - self.at };
                    viewer.polygon(at.tile, edge.polygon, cone);
                    self.sweep(patch, at, edge.next, cone, viewer);
                }
            }
            None => {
                viewer.polygon(tile, polygon, Cone::WHOLE);
                for (_, edge) in edges {
                    let cone = Cone { right: edge.at - self.at, left: patch.end(edge) - self.at };
                    self.pass(patch, tile, edge, cone, viewer);
                }
            }
        }
    }

    /// Looks into the shadow of a corner, at which the eye is: from the ray round to the wall.
    #[inline(always)]
    pub(super) fn look_round(self, turn: Turn, viewer: &mut impl Viewer) {
        let (mut first, mut next) = (Some(turn), Some(turn.edge));
        while let Some(edge) = next {
            self.look_from_vertex(edge, first.take(), viewer);
            next = if turn.leftward { self.rules.left_of(edge) } else { self.rules.right_of(edge) };
            next = next.filter(|&it| it != turn.edge);
        }
    }

    /// Looks into the polygon of an edge that starts at the eye, but only beyond a turn's ray.
    #[inline(always)]
    fn look_from_vertex(self, leaving: EdgeRef, turn: Option<Turn>, viewer: &mut impl Viewer) {
        let patch = self.rules.layer.patch(leaving.tile);
        let edge = &patch.edges[leaving.edge as usize];
        let mut cone = Cone {
            right: patch.end(edge) - self.at,
            left: patch.edges[edge.previous as usize].at - self.at,
        };
        if let Some(Turn { ray, leftward, .. }) = turn {
            *(if leftward { &mut cone.right } else { &mut cone.left }) = ray;
            if cone.right.cross(cone.left) <= 0 {
                return;
            }
        }
        viewer.polygon(leaving.tile, edge.polygon, cone);
        self.sweep(patch, EdgeRef { edge: edge.previous, ..leaving }, edge.next, cone, viewer);
    }

    /// Shares out a cone among the far edges of a polygon: those from `first` up to `stop`.
    #[inline(always)]
    fn sweep(self, patch: &Patch, stop: EdgeRef, first: u32, cone: Cone, viewer: &mut impl Viewer) {
        let (edges, tile) = (&patch.edges[..], stop.tile);
        let (mut index, mut edge) = (first, &edges[first as usize]);
        let mut next = &edges[edge.next as usize];
        let mut on_ray = cone.right.cross(edge.at - self.at) == 0;
        loop {
            let side = cone.right.cross(next.at - self.at);
            if side > 0 {
                break;
            }
            if on_ray {
                self.graze(
                    edge,
                    Turn { edge: EdgeRef { tile, edge: index }, ray: cone.right, leftward: false },
                    viewer,
                );
            }
            (index, edge, next, on_ray) = (edge.next, next, &edges[next.next as usize], side == 0);
        }
        let mut right = cone.right;
        loop {
            let end = next.at - self.at;
            let last = cone.left.cross(end) >= 0;
            self.pass(
                patch,
                tile,
                edge,
                Cone { right, left: if last { cone.left } else { end } },
                viewer,
            );
            if last {
                break;
            }
            (right, edge, next) = (end, next, &edges[next.next as usize]);
        }
        // The corners on the left ray come last, so these are found from the end.
        let mut index = stop.edge;
        while index != edge.next && cone.left.cross(edges[index as usize].at - self.at) == 0 {
            let corner = &edges[index as usize];
            self.graze(
                corner,
                Turn { edge: EdgeRef { tile, edge: index }, ray: cone.left, leftward: true },
                viewer,
            );
            index = corner.previous;
        }
    }

    #[inline(always)]
    fn pass(self, patch: &Patch, tile: u32, edge: &Edge, cone: Cone, viewer: &mut impl Viewer) {
        if let Some(entry) = self.rules.across(tile, edge) {
            viewer.portal(patch, edge, entry, cone);
        }
    }

    #[inline(always)]
    fn graze(self, corner: &Edge, turn: Turn, viewer: &mut impl Viewer) {
        if corner.turning == Turning::AtWall
            || corner.turning == Turning::Perhaps && self.is_at_wall(turn.edge)
        {
            viewer.turn(corner, turn);
        }
    }

    #[inline(never)]
    fn is_at_wall(self, edge: EdgeRef) -> bool {
        self.rules.wall_leaving(edge).is_some()
    }
}
