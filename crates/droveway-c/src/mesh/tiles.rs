//! A mesh's tiles one by one, for streaming.

use droveway::NavMesh;

use super::bake::DwBakeSettings;
use crate::boundary::{DwStatus, Failure, call};
use crate::map::{DwMap, Map};
use crate::values::DwTilePosition;

/// Makes a mesh with no tiles, into which those baked with these settings can be loaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_mesh_empty(
    settings: *const DwBakeSettings,
    map: *mut *mut DwMap,
) -> DwStatus {
    call(|| {
        out!(map)
            .hand_over(DwMap::new(Map::Mesh(NavMesh::empty(&DwBakeSettings::read(settings)?)?)))
    })
}

/// Gives the tiles that are loaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_mesh_tiles(
    map: *const DwMap,
    tiles: *mut DwTilePosition,
    capacity: usize,
    count: *mut usize,
) -> DwStatus {
    call(|| {
        let map = shared!(map);
        let mesh = map.mesh()?;
        buffer!(tiles, capacity, count)
            .fill(mesh.tiles().count(), mesh.tiles().map(|it| it.position().into()))
    })
}

/// Gives one of them as it was baked, as the content of a `.droveway` file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_mesh_tile_to_bytes(
    map: *const DwMap,
    tile: DwTilePosition,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> DwStatus {
    call(|| {
        let (map, position) = (shared!(map), <[i32; 2]>::from(tile));
        let unknown =
            || Failure::new(DwStatus::NotFound, format!("the mesh has no tile at {position:?}"));
        let tile = map.mesh()?.tiles().find(|it| it.position() == position).ok_or_else(unknown)?;
        buffer!(bytes, capacity, count).fill_from(&tile.to_bytes())
    })
}
