//! The keys of `[navmesh]` and of the tables under it, as they are written.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::spanned::Spanned;
use crate::values::{Key, Names, Pair, Triple, value};

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a table, written [navmesh]")]
pub(crate) struct MeshKeys {
    pub(super) file: Key<String>,
    pub(super) scale: Key<f32>,
    pub(super) up: Key<Axis>,
    pub(super) height_range: Key<f32>,
    pub(super) shapes: Vec<Spanned<ShapeKeys>>,
    pub(super) markers: BTreeMap<String, Spanned<Triple>>,

    pub(super) area: BTreeMap<String, Spanned<u8>>,
    pub(super) layer: BTreeMap<String, Spanned<u8>>,
    pub(super) unwalkable: Key<Names>,

    pub(super) radius: Key<f32>,
    pub(super) height: Key<f32>,
    pub(super) climb: Key<f32>,
    pub(super) slope: Key<f32>,
    pub(super) jump_down: Key<f32>,
    pub(super) bodies: Vec<Spanned<BodyKeys>>,

    pub(super) cell_size: Key<f32>,
    pub(super) cell_height: Key<f32>,
    pub(super) tile_size: Key<u64>,
    pub(super) smallest_region: Key<f64>,
    pub(super) keep_inside_solids: bool,
    pub(super) volume: Key<String>,
    pub(super) node: Key<Names>,
    pub(super) layers: Option<Vec<Spanned<u32>>>,

    pub(super) area_volumes: Vec<Spanned<VolumeKeys>>,
    pub(super) obstacles: Vec<Spanned<VolumeKeys>>,
    pub(super) links: Vec<Spanned<LinkKeys>>,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub(super) enum Axis {
    Y,
    Z,
}

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a table, written [[navmesh.bodies]]")]
pub(super) struct BodyKeys {
    pub(super) name: Key<String>,
    pub(super) radius: Key<f32>,
    pub(super) height: Key<f32>,
    pub(super) climb: Key<f32>,
    pub(super) slope: Key<f32>,
    pub(super) jump_down: Key<f32>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a table that describes a shape")]
pub(super) struct ShapeKeys {
    pub(super) name: String,
    pub(super) at: Triple,
    pub(super) rotation: Key<f32>,
    pub(super) r#box: Key<Triple>,
    pub(super) cylinder: Key<CylinderKeys>,
    pub(super) ramp: Key<Triple>,
    pub(super) stairs: Key<Triple>,
    pub(super) steps: Key<u64>,
    pub(super) layer: Key<u8>,
    pub(super) area: Key<u8>,
    pub(super) unwalkable: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a table with a radius and a height")]
pub(super) struct CylinderKeys {
    pub(super) radius: f32,
    pub(super) height: f32,
}

impl Default for CylinderKeys {
    fn default() -> Self {
        Self { radius: 0.5, height: 1.0 }
    }
}

/// Of an obstacle or an area volume.
#[derive(Clone, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a table that describes a volume")]
pub(crate) struct VolumeKeys {
    pub(super) name: Key<String>,
    pub(super) at: Triple,
    pub(super) rotation: Key<f32>,
    pub(super) r#box: Key<Triple>,
    pub(super) cylinder: Key<CylinderKeys>,
    pub(super) prism: Key<PrismKeys>,
    pub(super) area: Key<u8>,
}

impl VolumeKeys {
    /// The area that it gives to floors, as an area volume.
    pub(crate) fn marked_area(&self) -> u8 {
        value(&self.area).unwrap_or(1)
    }
}

#[derive(Clone, Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a table with corners and a height")]
pub(super) struct PrismKeys {
    pub(super) corners: Vec<Pair>,
    pub(super) height: Option<f32>,
}

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, expecting = "a table that describes a link")]
pub(super) struct LinkKeys {
    pub(super) name: Key<String>,
    pub(super) from: Option<Triple>,
    pub(super) to: Option<Triple>,
    pub(super) from_edge: Key<Vec<Triple>>,
    pub(super) to_edge: Key<Vec<Triple>>,
    pub(super) one_way: bool,
    pub(super) cost: Key<f32>,
    pub(super) area: Key<u8>,
}
