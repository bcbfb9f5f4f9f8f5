//! `EXT_mesh_gpu_instancing`: one node that places its mesh many times.

use glam::DMat4;

use super::accessor::Accessor;
use super::buffers::Asset;
use super::schema::{Document, Node, compose, entry};
use crate::error::Error;

pub(super) struct Instances<'a> {
    count: u32,
    translations: Option<Accessor<'a, 3>>,
    rotations: Option<Accessor<'a, 4>>,
    scales: Option<Accessor<'a, 3>>,
}

impl<'a> Instances<'a> {
    /// How many a node has if its accessors are sound.
    pub(super) fn stated_count(document: &Document, node: &Node) -> Result<Option<u32>, Error> {
        let Some(instancing) = &node.extensions.instancing else { return Ok(None) };
        let counts = (["TRANSLATION", "ROTATION", "SCALE"].iter())
            .filter_map(|&name| instancing.attributes.get(name))
            .map(|&index| Ok(entry(&document.accessors, index, "accessor")?.count));
        Ok(counts.collect::<Result<Vec<_>, Error>>()?.into_iter().min())
    }

    pub(super) fn of(asset: &'a Asset<'_>, node: &Node) -> Result<Option<Self>, Error> {
        let Some(instancing) = &node.extensions.instancing else { return Ok(None) };
        let index = |name: &str| instancing.attributes.get(name).copied();
        let vectors = |name| index(name).map(|it| Accessor::stored(asset, it)).transpose();
        let (translations, scales) = (vectors("TRANSLATION")?, vectors("SCALE")?);
        let rotations = index("ROTATION").map(|it| Accessor::stored(asset, it)).transpose()?;
        let count = Self::stated_count(asset.document, node)?;
        Ok(count.map(|count| Self { count, translations, rotations, scales }))
    }

    /// Each within the node.
    pub(super) fn transforms(&self) -> impl Iterator<Item = DMat4> {
        (0..self.count).map(|index| {
            compose(
                self.translations.as_ref().map(|it| it.get(index)),
                self.rotations.as_ref().map(|it| it.get(index)),
                self.scales.as_ref().map(|it| it.get(index)),
            )
        })
    }
}
