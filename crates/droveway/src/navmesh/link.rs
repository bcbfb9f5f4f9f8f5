//! Ways across that are not walked: ladders, jumps, lifts and teleporters.

use crate::error::{Error, require_area, require_finite, require_not_negative};
use crate::geometry::{Coordinates, most};
use crate::save::{Reader, Writer};
use crate::slots::LinkId;

/// The most places at which a link between two edges can be crossed.
const MAX_HOPS: u8 = 33;

/// A way from one point or edge to another that paths may take, however far apart they are.
///
/// Each end snaps to the floor up to a body's height beneath it, or else to the mesh beside it within
/// its radius, its climb and 2.5 cells. While an end has no floor, an obstacle stands on it, or its
/// tile is not loaded, the link is not there.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    edges: [[[f32; 3]; 2]; 2],
    pub(super) two_way: bool,
    cost: Option<f32>,
    area: u8,
    pub(super) enabled: bool,
}

/// One way of crossing a link, or a jump.
#[derive(Clone, Copy)]
pub(super) struct Hop {
    pub(super) ends: [[f32; 3]; 2],
    pub(super) cost: Option<f32>,
    pub(super) area: u8,
    pub(super) link: Option<LinkId>,
}

impl Link {
    /// A two-way link between two points.
    pub fn new(from: impl Into<[f32; 3]>, to: impl Into<[f32; 3]>) -> Self {
        Self::between_edges([from.into(); 2], [to.into(); 2])
    }

    /// A two-way link between two edges, whose first ends face each other. It can be crossed at
    /// points a body's width apart, and at no more than 33.
    pub fn between_edges(from: [impl Into<[f32; 3]>; 2], to: [impl Into<[f32; 3]>; 2]) -> Self {
        let edges = [from.map(Into::into), to.map(Into::into)];
        Self { edges, two_way: true, cost: None, area: 0, enabled: true }
    }

    /// Makes the link lead only from its first point or edge to its second.
    #[must_use]
    pub fn one_way(self) -> Self {
        Self { two_way: false, ..self }
    }

    /// Sets what a crossing costs, as a distance that one would as soon walk. The default is its length.
    #[must_use]
    pub fn with_cost(self, cost: f32) -> Self {
        Self { cost: Some(cost), ..self }
    }

    /// Gives the link an area, from 0 (the default) to 31. A query's mask can then leave it out, and
    /// its cost is multiplied by the area's.
    #[must_use]
    pub fn with_area(self, area: u8) -> Self {
        Self { area, ..self }
    }

    /// The edge that it starts from, and the one that it ends on. A point is an edge with no length.
    pub fn edges(&self) -> [[[f32; 3]; 2]; 2] {
        self.edges
    }

    /// Its [area](Self::with_area), by which a game can tell a ladder from a jump.
    pub fn area(&self) -> u8 {
        self.area
    }

    /// Whether the link is [switched on](crate::NavMesh::set_link_enabled), as it is at first.
    pub fn is_enabled(&self) -> bool {
        self.enabled
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        self.edges
            .as_flattened()
            .iter()
            .try_for_each(|end| require_finite("an end of the link", end))?;
        require_not_negative("the link's cost", self.cost.unwrap_or(0.0))?;
        require_area(self.area)
    }

    /// The ends of the crossings, at most `spacing` apart unless that takes over [`MAX_HOPS`].
    pub(super) fn spans(&self, spacing: f32) -> impl Iterator<Item = [[f32; 3]; 2]> {
        let [from, to] = self.edges.map(|[a, b]| (b.plane() - a.plane()).length());
        let gaps = (libm::ceilf(most(from, to) / spacing) as u8).min(MAX_HOPS - 1);
        let share = move |hop: u8| f32::from(hop) / f32::from(gaps.max(1));
        (0..=gaps).map(move |hop| self.edges.map(|[a, b]| a.lerp(b, share(hop))))
    }

    pub(super) fn hops(&self, id: LinkId, spacing: f32) -> impl Iterator<Item = Hop> {
        let ways = usize::from(self.enabled) << u8::from(self.two_way);
        let ends =
            self.spans(spacing).flat_map(move |[a, b]| [[a, b], [b, a]].into_iter().take(ways));
        ends.map(move |ends| Hop { ends, cost: self.cost, area: self.area, link: Some(id) })
    }

    pub(super) fn write(&self, out: &mut Writer) {
        out.floats(self.edges.as_flattened().as_flattened())
            .number(self.two_way)
            .number(self.enabled);
        out.number(self.area).number(self.cost.is_some()).floats(self.cost.as_slice());
    }

    pub(super) fn read(from: &mut Reader) -> Result<Self, Error> {
        let edges = [[from.floats()?, from.floats()?], [from.floats()?, from.floats()?]];
        let (two_way, enabled, area) = (from.flag()?, from.flag()?, from.narrow()?);
        let cost = from.flag()?.then(|| from.float()).transpose()?;
        let link = Self { edges, two_way, cost, area, enabled };
        link.check().map(|()| link)
    }
}
