//! Saved meshes as assets.

use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetEvent, AssetLoader, AssetServer, Assets, LoadContext, LoadState};
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;
use droveway::{ErrorKind, NavMesh};

use super::{NavSurface, SurfaceReady};
use crate::error::Faults;

/// The mesh in a `.droveway` file, for [`NavSurface::from_asset`]. `droveway bake` writes one, and
/// [`NavMesh::to_bytes`] gives its content.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct NavMeshAsset(pub NavMesh);

#[derive(TypePath)]
pub(crate) struct NavMeshLoader;

impl AssetLoader for NavMeshLoader {
    type Asset = NavMeshAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        _: &mut LoadContext<'_>,
    ) -> Result<NavMeshAsset> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        Ok(NavMeshAsset(NavMesh::from_bytes(&bytes)?))
    }

    fn extensions(&self) -> &[&str] {
        &["droveway"]
    }
}

pub(crate) fn load_surfaces(
    mut surfaces: Query<(Entity, &mut NavSurface)>,
    mut events: MessageReader<AssetEvent<NavMeshAsset>>,
    assets: Res<Assets<NavMeshAsset>>,
    server: Res<AssetServer>,
    mut ready: MessageWriter<SurfaceReady>,
    mut faults: Faults,
) {
    let events: Vec<_> = events.read().collect();
    for (entity, mut surface) in &mut surfaces {
        let Some((handle, is_due)) = surface.saved.clone() else { continue };
        if !is_due && !events.iter().any(|event| event.is_modified(&handle)) {
            continue;
        }
        if let Some(NavMeshAsset(mesh)) = assets.get(&handle) {
            surface.adopt(mesh.clone());
            (surface.saved, surface.failed) = (Some((handle, false)), false);
            ready.write(SurfaceReady { surface: entity });
        } else if let (LoadState::Failed(why), false) = (server.load_state(&handle), surface.failed)
        {
            surface.failed = true;
            faults.report(entity, "the saved mesh", ErrorKind::Unreadable, why);
        }
    }
}
