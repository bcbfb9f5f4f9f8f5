//! Skinned meshes, in the pose that their joints have when no animation plays.

use glam::{DMat4, DVec3};

use super::accessor::Accessor;
use super::buffers::Asset;
use super::hierarchy::Hierarchy;
use super::schema::{Attributes, entry};
use crate::error::Error;

/// For each joint, the map from the mesh as stored to the space of its node.
pub(super) struct Skin(Vec<DMat4>);

/// Four joints for each vertex, and their weights.
pub(super) type Influences<'a> = (Accessor<'a, 4>, Accessor<'a, 4>);

impl Skin {
    pub(super) fn new(
        asset: &Asset<'_>,
        hierarchy: &Hierarchy,
        index: usize,
        node: usize,
    ) -> Result<Self, Error> {
        let skin = entry(&asset.document.skins, index, "skin")?;
        let binds = |index| Accessor::<16>::at_least(asset, index, skin.joints.len() as u32);
        let binds = skin.inverse_bind_matrices.map(binds).transpose()?;
        // Joints alone place a skinned mesh, so this undoes what the level will apply.
        let own = hierarchy.world[node];
        let into_node = if own.determinant() == 0.0 { DMat4::IDENTITY } else { own.inverse() };
        let joint = |(place, &joint): (u32, &usize)| {
            let bind = binds.as_ref().map(|binds| DMat4::from_cols_array(&binds.get(place)));
            let world = *entry(&hierarchy.world, joint, "node")?;
            Ok(into_node * world * bind.unwrap_or(DMat4::IDENTITY))
        };
        (0..).zip(&skin.joints).map(joint).collect::<Result<_, Error>>().map(Self)
    }

    pub(super) fn influences<'a>(
        asset: &'a Asset<'_>,
        attributes: &Attributes,
        vertices: u32,
    ) -> Result<Vec<Influences<'a>>, Error> {
        let named = |name: &str, set: u32| attributes.get(&format!("{name}_{set}")).copied();
        let read = |index| Accessor::at_least(asset, index, vertices);
        (0..)
            .map_while(|set| named("JOINTS", set).zip(named("WEIGHTS", set)))
            .map(|(joints, weights)| Ok((read(joints)?, read(weights)?)))
            .collect()
    }

    pub(super) fn pose(&self, influences: &[Influences<'_>], vertex: u32, point: DVec3) -> DVec3 {
        let (mut sum, mut total) = (DVec3::ZERO, 0.0);
        for (joints, weights) in influences {
            for (joint, weight) in joints.get(vertex).into_iter().zip(weights.get(vertex)) {
                if let Some(joint) = self.0.get(joint as usize) {
                    sum += (*joint * point.extend(1.0)).truncate() * weight;
                    total += weight;
                }
            }
        }
        // Quantised weights do not add up to exactly 1.
        if total > 0.0 { sum / total } else { point }
    }
}
