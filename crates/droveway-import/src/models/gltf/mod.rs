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
mod skin;

use std::path::Path;

use droveway::{Level, ObjectId};
use glam::DMat4;

use self::buffers::Asset;
use self::hierarchy::Hierarchy;
use self::instances::Instances;
use self::primitives::Primitives;
use self::schema::{Document, Node};
use self::skin::Skin;
use super::mesh::Mesh;
use super::{LevelSettings, add, check_triangles, no_triangles};
use crate::error::{Error, ErrorKind};

/// Of instances, primitives and joints, each of which takes time even if it has no triangles.
const MAX_PARTS: u64 = 10_000_000;

pub(super) fn parse(
    bytes: &[u8],
    folder: Option<&Path>,
    settings: &LevelSettings,
) -> Result<Level, Error> {
    let (document, binary) = container::parse(bytes)?;
    let asset = Asset::new(&document, binary, folder);
    let hierarchy = Hierarchy::new(&document, settings.transform())?;
    check_size(&asset, &hierarchy)?;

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
        Some(name) => error.within(format_args!("node {index}, {name:?}")),
        None => error.within(format_args!("node {index}")),
    }
}

/// A small file can place a mesh any number of times, so this counts before anything is built.
fn check_size(asset: &Asset<'_>, hierarchy: &Hierarchy) -> Result<(), Error> {
    let (mut triangles, mut parts) = (0, 0);
    for &index in &hierarchy.scene {
        let node = &asset.document.nodes[index];
        let (own_triangles, own_parts) = size(asset, node).map_err(in_node(node, index))?;
        (triangles, parts) = (own_triangles.saturating_add(triangles), own_parts + parts);
        check_triangles(triangles)?;
        if parts > MAX_PARTS {
            let message = "the nodes place over 10,000,000 instances, primitives and joints";
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
    }
    if triangles == 0 { Err(no_triangles()) } else { Ok(()) }
}

/// The triangles that a node places, and its parts.
fn size(asset: &Asset<'_>, node: &Node) -> Result<(u64, u64), Error> {
    let Document { meshes, skins, .. } = asset.document;
    let copies = Instances::of(asset, node)?.map(|it| u64::from(it.count));
    let triangles = Primitives::of(asset, node)?.triangle_count();
    let primitives = node.mesh.and_then(|it| meshes.get(it)).map_or(0, |it| it.primitives.len());
    let joints = node.skin.and_then(|it| skins.get(it)).map_or(0, |it| it.joints.len());
    let parts = copies.unwrap_or(0) + (primitives + joints) as u64;
    Ok((triangles.saturating_mul(copies.unwrap_or(1)), parts))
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
