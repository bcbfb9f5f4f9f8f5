//! Ways across that are not walked.

use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_transform::components::Transform;
use droveway::Link;

use super::Placed;
use crate::sync::{Fixture, Rank};

/// A ladder, a jump or a teleporter between two places on a [`NavSurface`](super::NavSurface). It
/// follows its `Transform`. Grids have no links.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Rank, Transform)]
#[non_exhaustive]
pub struct NavLink {
    /// Where it starts, relative to its entity.
    pub from: Vec3,
    /// Where it ends, likewise.
    pub to: Vec3,
    /// The length of the level edge, across the link, that each end is the middle of. The default is 0.
    pub width: f32,
    /// Whether it leads back too, as it does by default.
    pub two_way: bool,
    /// What a crossing costs, as a distance that one would as soon walk. The default is its length.
    pub cost: Option<f32>,
    /// From 0, the default, to 31.
    pub area: u8,
    /// Whether it can be taken, as it can by default.
    pub enabled: bool,
}

impl NavLink {
    /// A two-way link between two points.
    pub fn new(from: Vec3, to: Vec3) -> Self {
        Self { from, to, width: 0.0, two_way: true, cost: None, area: 0, enabled: true }
    }

    /// Turns off [`two_way`](Self::two_way).
    #[must_use]
    pub fn one_way(self) -> Self {
        Self { two_way: false, ..self }
    }

    /// Sets [`width`](Self::width).
    #[must_use]
    pub fn with_width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// Sets [`cost`](Self::cost).
    #[must_use]
    pub fn with_cost(self, cost: f32) -> Self {
        Self { cost: Some(cost), ..self }
    }

    /// Sets [`area`](Self::area).
    #[must_use]
    pub fn with_area(self, area: u8) -> Self {
        Self { area, ..self }
    }
}

impl Placed<NavLink> {
    pub(super) fn link(&self) -> Link {
        let Self(it, pose) = self;
        let side = (it.to - it.from).cross(Vec3::Y).normalize_or(Vec3::X) * it.width / 2.0;
        let edge =
            |middle: Vec3| [middle - side, middle + side].map(|end| pose.transform_point3(end));
        let link = Link::between_edges(edge(it.from), edge(it.to)).with_area(it.area);
        let link = if it.two_way { link } else { link.one_way() };
        it.cost.into_iter().fold(link, Link::with_cost)
    }
}

impl Fixture for Placed<NavLink> {
    const SUBJECT: &'static str = "the NavLink";

    fn can_become(&self, _: &Self) -> bool {
        false
    }
}
