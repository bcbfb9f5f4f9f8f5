//! glTF 2 and GLB: the nodes of a scene to a level.
//!
//! The `gltf` crate is not used because it refuses a file for its textures and extensions, reads no
//! quantised positions, and panics on some bad input.

mod accessor;
mod buffers;
mod container;
mod hierarchy;
mod instances;
mod primitives;
mod schema;
mod size;
mod skin;

use std::path::Path;

use droveway::{Level, ObjectId};
use glam::DMat4;

use self::buffers::Asset;
use self::hierarchy::Hierarchy;
use self::instances::Instances;
use self::primitives::Primitives;
use self::schema::Node;
use self::skin::Skin;
use super::mesh::Mesh;
use super::{LevelSettings, add};
use crate::error::{Error, quoted};
use crate::source::Source;

pub(super) fn parse(
    source: &Source<'_>,
    folder: Option<&Path>,
    settings: &LevelSettings,
) -> Result<Level, Error> {
    let (document, binary) = container::parse(source)?;
    let hierarchy = Hierarchy::new(&document, settings.transform())?;
    size::check(&document, &hierarchy)?;

    let binary = binary.map(|range| source.part(range)).transpose()?;
    let asset = Asset::new(&document, binary.as_deref(), folder);
    let (mut level, mut ids) = (Level::new(), vec![None; document.nodes.len()]);
    for &index in &hierarchy.scene {
        let parent = hierarchy.parents[index].and_then(|parent| ids[parent]);
        let id = add_node(&mut level, &asset, &hierarchy, index, parent);
        ids[index] = Some(id.map_err(in_node(&document.nodes[index], index))?);
    }
    Ok(level)
}

fn in_node(node: &Node, index: usize) -> impl Fn(Error) -> Error {
    move |error| match node.name.as_deref() {
        Some(name) => error.within(format_args!("node {index}, {}", quoted(name))),
        None => error.within(format_args!("node {index}")),
    }
}

fn add_node(
    level: &mut Level,
    asset: &Asset<'_>,
    hierarchy: &Hierarchy,
    index: usize,
    parent: Option<ObjectId>,
) -> Result<ObjectId, Error> {
    let node = &asset.document.nodes[index];
    let primitives = Primitives::of(asset, node)?;
    let name = node.name.as_deref().or(primitives.name).unwrap_or_default();
    let transform: DMat4 = if parent.is_some() { node.transform() } else { hierarchy.world[index] };
    let skin = node.skin.map(|skin| Skin::new(asset, hierarchy, skin, index)).transpose()?;
    let mesh = primitives.mesh(skin.as_ref())?;
    let Some(instances) = Instances::of(asset, node)? else {
        return add(level, mesh.into_object(name, transform), parent);
    };
    let id = add(level, Mesh::default().into_object(name, transform), parent)?;
    for transform in instances.transforms() {
        add(level, mesh.clone().into_object("", transform), Some(id))?;
    }
    Ok(id)
}
