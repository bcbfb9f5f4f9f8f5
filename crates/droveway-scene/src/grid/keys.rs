//! The keys of `[grid]` and of the tables under it, as they are written.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::spanned::Spanned;
use crate::values::{Key, Names, Pair, value};

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a table, written [grid]")]
pub(crate) struct GridKeys {
    pub(super) file: Key<String>,
    pub(super) size: Key<Pair>,
    pub(super) origin: Option<Pair>,
    pub(super) cell_size: Key<f32>,
    pub(super) units: Key<Unit>,
    pub(super) y_up: bool,
    pub(super) level: Option<String>,
    pub(super) block: Key<Names>,
    pub(super) open: Key<Names>,
    pub(super) cost: BTreeMap<String, Spanned<f32>>,
    pub(super) cost_property: Option<String>,

    pub(super) moves: Key<i64>,
    pub(super) cut_corners: Key<bool>,
    pub(super) prepare: Key<bool>,
    pub(super) step_costs: Option<Costs>,
    pub(super) blocking_layers: Option<Vec<Spanned<u32>>>,
    pub(super) obstacles: Vec<Spanned<ObstacleKeys>>,
    pub(super) areas: Vec<Spanned<ObstacleKeys>>,
    pub(super) cells: Vec<Spanned<CellKeys>>,
    pub(super) area_costs: Key<BTreeMap<String, Spanned<f32>>>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected \"tiles\", \"pixels\" or a number of pixels")]
pub(super) enum Unit {
    Pixels(f32),
    Word(String),
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) enum Costs {
    #[serde(rename = "length")]
    Length,
    #[serde(rename = "10/14")]
    TenFourteen,
}

/// Of an obstacle, or of a shape that paints an area.
#[derive(Clone, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a table that describes a shape")]
pub(crate) struct ObstacleKeys {
    pub(super) name: Key<String>,
    pub(super) at: Pair,
    pub(super) rotation: f32,
    pub(super) r#box: Option<Pair>,
    pub(super) circle: Option<f32>,
    pub(super) capsule: Option<CapsuleKeys>,
    pub(super) polygon: Option<Vec<Pair>>,
    pub(super) layer: u8,
    pub(super) tolerance: f32,
    pub(super) area: Key<u8>,
}

impl ObstacleKeys {
    /// The area that it gives to cells, as a shape that paints one.
    pub(crate) fn marked_area(&self) -> u8 {
        value(&self.area).unwrap_or(1)
    }
}

#[derive(Clone, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a table with a length and a radius")]
pub(crate) struct CapsuleKeys {
    pub(super) length: Option<f32>,
    pub(super) radius: Option<f32>,
}

/// Of a rectangle of cells.
#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a table that describes some cells")]
pub(super) struct CellKeys {
    pub(super) at: Pair,
    pub(super) size: Option<Pair>,
    pub(super) blocked: Option<bool>,
    pub(super) area: Key<u8>,
}
