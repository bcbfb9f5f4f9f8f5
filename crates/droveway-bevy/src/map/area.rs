//! Kinds of ground.

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;

use super::{Form, Placed};
use crate::sync::{Fixture, Rank};

/// Gives the ground within a form an area, which each agent [prices](droveway::AgentSettings::area_costs),
/// [keeps out of](droveway::AgentSettings::area_mask) or [reports](droveway::AgentSettings::watched_areas).
/// It follows its `Transform`, and needs no bake. Where several overlap, the higher area wins.
///
/// A grid keeps only one area for each cell, so the cells that it leaves go back to area 0.
#[derive(Component, Clone, Debug, PartialEq)]
#[require(Rank, Transform)]
#[non_exhaustive]
pub struct NavArea {
    /// Its extent.
    pub form: Form,
    /// From 0 to 31.
    pub area: u8,
}

impl NavArea {
    /// One with the form of a primitive, such as a `Cylinder` or a `Rectangle`.
    pub fn new(form: impl Into<Form>, area: u8) -> Self {
        Self { form: form.into(), area }
    }
}

impl Fixture for Placed<NavArea> {
    const SUBJECT: &'static str = "the NavArea";

    fn can_become(&self, _: &Self) -> bool {
        false
    }
}
