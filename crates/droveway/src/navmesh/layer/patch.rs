//! One tile's polygons for one body, in the form that searches read.

use std::ops::Range;
use std::sync::Arc;

use super::slabs::Slabs;
use crate::geometry::Spot;
use crate::navmesh::heights::Heights;
use crate::navmesh::polygons::Cutouts;

/// What is to the right of an edge: an edge of the same patch, a portal of another, or nothing.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::navmesh) struct Across(u32);

impl Across {
    pub(in crate::navmesh) const WALL: Self = Self(u32::MAX);
    const OUT: u32 = 1 << 31;
    const WAY_SHIFT: u32 = 29;

    pub(super) fn edge(index: u32) -> Self {
        Self(index)
    }

    /// By its place among the portals to the tile in that way, so that it stays true when that
    /// tile's edges change.
    pub(super) fn portal(way: usize, place: usize) -> Self {
        Self(Self::OUT | (way as u32) << Self::WAY_SHIFT | place as u32)
    }

    #[inline]
    pub(in crate::navmesh) fn inner(self) -> Option<u32> {
        (self.0 < Self::OUT).then_some(self.0)
    }

    /// The way and the place of one that is neither inner nor a wall.
    #[inline]
    pub(super) fn outer(self) -> (usize, usize) {
        ((self.0 >> Self::WAY_SHIFT & 3) as usize, (self.0 & ((1 << Self::WAY_SHIFT) - 1)) as usize)
    }
}

/// Whether a shortest path can turn at a vertex.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::navmesh) enum Turning {
    Never,
    /// A wall ends here, and juts out unless another tile shows otherwise.
    AtWall,
    /// Only if another tile or a masked area puts a wall here.
    Perhaps,
}

/// An edge of a polygon, which is on its left, and the vertex that it starts at.
#[derive(Clone, Copy)]
pub(in crate::navmesh) struct Edge {
    pub(in crate::navmesh) at: Spot,
    pub(in crate::navmesh) next: u32,
    pub(in crate::navmesh) previous: u32,
    pub(in crate::navmesh) across: Across,
    pub(in crate::navmesh) polygon: u32,
    /// One edge that stands for all that start here and are joined around the vertex.
    pub(in crate::navmesh) vertex: u32,
    pub(in crate::navmesh) turning: Turning,
    /// Whether all that is beyond is a dead end, with no other way out.
    pub(in crate::navmesh) into_pocket: bool,
    /// How many walls follow it before the next portal, or 255 for at least that many.
    pub(in crate::navmesh) walls_after: u8,
    /// That of its polygon.
    pub(in crate::navmesh) area: u8,
}

pub(in crate::navmesh) struct Face {
    pub(in crate::navmesh) edges: Range<u32>,
    pub(in crate::navmesh) sheet: u32,
    /// Equal for those that are joined within the patch.
    pub(in crate::navmesh) part: u32,
    /// The polygons of the dead end that starts here, as a range of ranks. Its own rank is the first.
    pub(in crate::navmesh) pocket: Range<u32>,
}

pub(in crate::navmesh) struct Patch {
    pub(in crate::navmesh) edges: Vec<Edge>,
    pub(in crate::navmesh) faces: Vec<Face>,
    /// For each way, the edges that lead to the next tile.
    pub(in crate::navmesh) portals: [Vec<u32>; 4],
    pub(in crate::navmesh) slabs: Slabs,
    /// The tile's least corner.
    pub(in crate::navmesh) origin: Spot,
    pub(in crate::navmesh) cutouts: Arc<Cutouts>,
    pub(super) parts: u32,
    /// A bit for each area that it has.
    pub(super) areas: u32,
}

impl Patch {
    #[inline]
    pub(in crate::navmesh) fn edges_of(&self, polygon: u32) -> &[Edge] {
        let edges = &self.faces[polygon as usize].edges;
        &self.edges[edges.start as usize..edges.end as usize]
    }

    /// The edges of a polygon that follow `after`, once round, skipping nearly all walls. If `whole`,
    /// `after` itself comes last.
    #[inline(always)]
    pub(in crate::navmesh) fn portals_after(
        &self,
        polygon: u32,
        after: u32,
        whole: bool,
    ) -> impl Iterator<Item = &Edge> {
        let Range { start, end } = self.faces[polygon as usize].edges;
        let (edges, count) = (&self.edges[start as usize..end as usize], end - start);
        let (mut at, past) = (after - start, after - start + count + u32::from(whole));
        let mut edge = &edges[at as usize];
        std::iter::from_fn(move || {
            at += 1 + u32::from(edge.walls_after);
            edge =
                (at < past).then(|| &edges[if at < count { at } else { at - count } as usize])?;
            Some(edge)
        })
    }

    /// Where an edge ends.
    #[inline]
    pub(in crate::navmesh) fn end(&self, edge: &Edge) -> Spot {
        self.edges[edge.next as usize].at
    }

    #[inline]
    pub(in crate::navmesh) fn area(&self, polygon: u32) -> u8 {
        self.edges_of(polygon)[0].area
    }

    /// Whether a spot is in a polygon or on its outline.
    #[inline]
    pub(in crate::navmesh) fn holds(&self, polygon: u32, spot: Spot) -> bool {
        self.edges_of(polygon).iter().all(|edge| spot.side(edge.at, self.end(edge)) >= 0)
    }

    #[inline]
    pub(in crate::navmesh) fn heights(&self, polygon: u32) -> &Heights {
        &self.cutouts.sheets()[self.faces[polygon as usize].sheet as usize].heights
    }
}
