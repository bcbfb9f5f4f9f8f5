//! The keys of `[grid]` and of the tables under it, as they are written.

use serde::Deserialize;
use toml::Spanned;

use crate::values::{Key, Pair};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table, written [grid]")]
pub(crate) struct GridKeys {
    pub(super) file: Key<String>,
    pub(super) size: Key<Pair>,
    pub(super) origin: Option<Pair>,
    pub(super) cell_size: Key<f32>,
    pub(super) moves: Key<i64>,
    pub(super) cut_corners: Key<bool>,
    pub(super) costs: Option<Costs>,
    pub(super) blocking_layers: Option<Vec<Spanned<u32>>>,
    pub(super) obstacles: Vec<Spanned<ObstacleKeys>>,
}

#[derive(Clone, Copy, Deserialize)]
pub(crate) enum Costs {
    #[serde(rename = "length")]
    Length,
    #[serde(rename = "10/14")]
    TenFourteen,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table that describes an obstacle")]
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
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table with a length and a radius")]
pub(crate) struct CapsuleKeys {
    pub(super) length: Option<f32>,
    pub(super) radius: Option<f32>,
}
