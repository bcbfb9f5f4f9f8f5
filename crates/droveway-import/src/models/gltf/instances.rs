//! `EXT_mesh_gpu_instancing`: one node that places its mesh many times.

use glam::DMat4;

use super::accessor::Accessor;
use super::buffers::Asset;
use super::schema::{Node, compose};
use crate::error::Error;

pub(super) struct Instances<'a> {
    pub(super) count: u32,
    translations: Option<Accessor<'a, 3>>,
    rotations: Option<Accessor<'a, 4>>,
    scales: Option<Accessor<'a, 3>>,
}

impl<'a> Instances<'a> {
    pub(super) fn of(asset: &'a Asset<'_>, node: &Node) -> Result<Option<Self>, Error> {
        let Some(instancing) = &node.extensions.instancing else { return Ok(None) };
        let index = |name: &str| instancing.attributes.get(name).copied();
        let vectors = |name| index(name).map(|it| Accessor::stored(asset, it)).transpose();
        let (translations, scales) = (vectors("TRANSLATION")?, vectors("SCALE")?);
        let rotations = index("ROTATION").map(|it| Accessor::stored(asset, it)).transpose()?;
        let counts = translations.iter().chain(&scales).map(|it| it.count);
        let count = counts.chain(rotations.as_ref().map(|it| it.count)).min();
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
