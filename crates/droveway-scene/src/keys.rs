//! The keys of a scene file, as they are written. `docs/scenes.md` describes them.
//!
//! A key that is absent here takes its default from the library, where the library has one.

use serde::Deserialize;
use toml::Spanned;

use crate::navmesh::MeshKeys;
use crate::values::{Key, Pair};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub(crate) struct SceneKeys {
    pub(crate) seed: Option<u64>,
    pub(crate) seconds: Key<f64>,
    pub(crate) rate: Key<f64>,
    pub(crate) grid: Key<GridKeys>,
    pub(crate) navmesh: Key<MeshKeys>,
    pub(crate) agents: Vec<Spanned<AgentKeys>>,
    pub(crate) events: Vec<Spanned<EventKeys>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table, written [grid]")]
pub(crate) struct GridKeys {
    pub(crate) file: Key<String>,
    pub(crate) size: Key<Pair>,
    pub(crate) origin: Option<Pair>,
    pub(crate) cell_size: Key<f32>,
    pub(crate) moves: Key<i64>,
    pub(crate) cut_corners: Key<bool>,
    pub(crate) costs: Option<Costs>,
    pub(crate) blocking_layers: Option<Vec<Spanned<u32>>>,
    pub(crate) obstacles: Vec<Spanned<ObstacleKeys>>,
}

#[derive(Clone, Copy, Deserialize)]
pub(crate) enum Costs {
    #[serde(rename = "length")]
    Length,
    #[serde(rename = "10/14")]
    TenFourteen,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table that describes an obstacle")]
pub(crate) struct ObstacleKeys {
    pub(crate) name: Key<String>,
    pub(crate) at: Pair,
    pub(crate) rotation: f32,
    pub(crate) r#box: Option<Pair>,
    pub(crate) circle: Option<f32>,
    pub(crate) capsule: Option<CapsuleKeys>,
    pub(crate) polygon: Option<Vec<Pair>>,
    pub(crate) layer: u8,
    pub(crate) tolerance: f32,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table with a length and a radius")]
pub(crate) struct CapsuleKeys {
    pub(crate) length: Option<f32>,
    pub(crate) radius: Option<f32>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table, written [[agents]]")]
pub(crate) struct AgentKeys {
    pub(crate) name: Key<String>,
    pub(crate) at: Key<Pair>,
    pub(crate) go_to: Option<Pair>,
    pub(crate) speed: Key<f32>,
    pub(crate) acceleration: Key<f32>,
    pub(crate) turn_speed: Key<f32>,
    pub(crate) unreachable: Option<Policy>,
    pub(crate) end_at_centre: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Policy {
    Nearest,
    Ignore,
    Stop,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table, written [[events]]")]
pub(crate) struct EventKeys {
    pub(crate) time: Key<f64>,
    pub(crate) agent: Key<String>,
    pub(crate) go_to: Option<Pair>,
    pub(crate) stop: bool,
    pub(crate) add_obstacle: Key<ObstacleKeys>,
    pub(crate) remove_obstacle: Key<String>,
    pub(crate) block: Key<Pair>,
    pub(crate) unblock: Key<Pair>,
}
