//! The `[navmesh]` table to a level, the settings of its bake, and the edits that follow it.

mod edits;
mod keys;
mod map;
mod objects;
mod settings;
mod shapes;

use std::collections::BTreeSet;
use std::path::PathBuf;

use droveway::{BakeSettings, Level, MeshEdit, NavMesh};

pub(crate) use self::keys::{MeshKeys, VolumeKeys};
pub(crate) use self::map::furnish;
use crate::Scene;
use crate::error::Fault;
use crate::spanned::Spanned;
use crate::values::Key;

/// All that a scene's mesh is made from.
#[derive(Clone, Debug)]
pub struct SceneLevel {
    /// The scene's file and its shapes.
    pub level: Level,
    /// How to bake it.
    pub settings: BakeSettings,
    /// The obstacles and links, to be applied to the baked mesh.
    pub edits: Vec<MeshEdit>,
    /// The file that the scene names.
    pub file: Option<PathBuf>,
}

pub(crate) fn bake(
    scene: &Scene,
    table: &Spanned<MeshKeys>,
) -> Result<(SceneLevel, NavMesh), Fault> {
    let level = level(scene, table, None)?;
    let mesh = NavMesh::bake(&level.level, &level.settings).map_err(Fault::blame(table))?;
    Ok((level, mesh))
}

/// Objects that are `known` are not read again.
pub(crate) fn level(
    scene: &Scene,
    table: &Spanned<MeshKeys>,
    known: Option<Level>,
) -> Result<SceneLevel, Fault> {
    let keys = table.get_ref();
    // The file comes last, so that a typing mistake does not wait for a large model.
    let (mut settings, empty) = settings::build(table)?;
    settings.area_volumes = edits::area_volumes(keys, &empty)?;
    let edits = edits::obstacles_and_links(keys, &empty)?;
    let file = keys.file.as_ref().map(|file| scene.resolve(file)).transpose()?;
    let level = known.map_or_else(|| objects::build(table, file.as_deref()), Ok)?;
    Ok(SceneLevel { level, settings, edits, file })
}

fn check_names_differ<'a>(
    what: &str,
    names: impl Iterator<Item = &'a Key<String>>,
) -> Result<(), Fault> {
    let mut taken = BTreeSet::new();
    names.flatten().find(|name| !taken.insert(name.get_ref())).map_or(Ok(()), |name| {
        Err(Fault::of(name, format!("{what} is already named {:?}", name.get_ref())))
    })
}
