//! The parts of Tiled's files that bear on where one can walk, as its JSON has them. `xml` fills the
//! same types from TMX, so all that follows is shared.

use std::fmt;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{self, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::plan::Value;

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a Tiled map")]
pub(super) struct Map {
    pub(super) r#type: Option<String>,
    pub(super) orientation: Option<String>,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) tilewidth: u32,
    pub(super) tileheight: u32,
    pub(super) infinite: bool,
    pub(super) tilesets: Vec<Tileset>,
    pub(super) layers: Vec<Layer>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a layer")]
pub(super) struct Layer {
    /// `tilelayer`, `objectgroup`, `group` or `imagelayer`.
    pub(super) r#type: String,
    pub(super) name: String,
    pub(super) offsetx: f64,
    pub(super) offsety: f64,
    pub(super) properties: Vec<Property>,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) compression: String,
    pub(super) data: Option<Data>,
    pub(super) chunks: Vec<Chunk>,
    pub(super) objects: Vec<Object>,
    pub(super) layers: Vec<Layer>,
}

#[derive(Deserialize)]
pub(super) struct Chunk {
    pub(super) x: i32,
    pub(super) y: i32,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) data: Data,
}

/// Global tile ids, row by row.
pub(super) enum Data {
    Plain(Vec<u32>),
    Base64(String),
}

/// A tileset, or with `source` a reference to its file.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "a tileset")]
pub(super) struct Tileset {
    pub(super) firstgid: u32,
    pub(super) source: Option<String>,
    pub(super) name: String,
    pub(super) tilewidth: f64,
    pub(super) tileheight: f64,
    pub(super) tileoffset: Point,
    pub(super) objectalignment: String,
    pub(super) tilerendersize: String,
    pub(super) fillmode: String,
    /// What its tiles' collision shapes were drawn on.
    pub(super) grid: Option<Grid>,
    pub(super) tiles: Vec<Tile>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Grid {
    pub(super) orientation: String,
    pub(super) width: f64,
    pub(super) height: f64,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a tile")]
pub(super) struct Tile {
    pub(super) id: u32,
    /// Tiled 1.9 alone calls it the class.
    #[serde(alias = "class")]
    pub(super) r#type: String,
    /// The size of its own image, and of the part of it that is used.
    pub(super) imagewidth: Option<f64>,
    pub(super) imageheight: Option<f64>,
    pub(super) width: Option<f64>,
    pub(super) height: Option<f64>,
    pub(super) properties: Vec<Property>,
    pub(super) objectgroup: Option<Layer>,
}

/// What is absent comes from the template.
#[derive(Clone, Default, Deserialize)]
#[serde(default, expecting = "an object")]
pub(super) struct Object {
    pub(super) id: u32,
    pub(super) template: Option<String>,
    pub(super) name: String,
    #[serde(alias = "class")]
    pub(super) r#type: String,
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) width: Option<f64>,
    pub(super) height: Option<f64>,
    pub(super) rotation: Option<f64>,
    pub(super) gid: Option<u32>,
    pub(super) point: bool,
    pub(super) ellipse: bool,
    pub(super) capsule: bool,
    pub(super) polygon: Option<Vec<Point>>,
    pub(super) polyline: Option<Vec<Point>>,
    pub(super) text: Option<IgnoredAny>,
    pub(super) properties: Vec<Property>,
}

#[derive(Deserialize)]
#[serde(expecting = "a template")]
pub(super) struct Template {
    pub(super) tileset: Option<Tileset>,
    pub(super) object: Object,
}

#[derive(Clone, Copy, Default, Deserialize)]
pub(super) struct Point {
    pub(super) x: f64,
    pub(super) y: f64,
}

#[derive(Clone, Deserialize)]
pub(super) struct Property {
    pub(super) name: String,
    #[serde(default)]
    pub(super) value: Value,
}

// An untagged enum would first hold each id in 32 bytes, and would not say what is wrong with one.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::Plain(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Data {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of tile ids, or base64")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self, E> {
        Ok(Self::Base64(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, ids: A) -> Result<Self, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(ids)).map(Self::Plain)
    }
}
