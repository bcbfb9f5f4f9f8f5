//! Links, and batches of edits to a mesh.

use droveway::{AreaVolumeId, Link, LinkId, MeshEdit, ObstacleId, Tile};

use super::volume::DwVolume;
use crate::boundary::{DwStatus, Outcome, call, put, records};
use crate::map::DwMap;
use crate::threads::{DwThreads, on};
use crate::values::{DwBool, DwId, DwTilePosition, DwVec3, byte};

/// A way from one point or edge to another that paths may take. Zero is the default of every field.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct DwLink {
    pub struct_size: u32,
    pub from: DwVec3,
    pub to: DwVec3,
    /// If `between_edges`, the other end of the edge that starts at `from`.
    pub from_end: DwVec3,
    /// Likewise for `to`.
    pub to_end: DwVec3,
    /// If `has_cost`, what a crossing costs, as a distance. Otherwise that is its length.
    pub cost: f32,
    /// From 0 to 31.
    pub area: u32,
    pub between_edges: DwBool,
    pub has_cost: DwBool,
    pub one_way: DwBool,
}

impl DwLink {
    unsafe fn read(link: *const Self) -> Outcome<Link> {
        let it: Self = record!(link);
        let mut link = match it.between_edges {
            0 => Link::new(it.from, it.to),
            _ => Link::between_edges([it.from, it.from_end], [it.to, it.to_end]),
        };
        if it.has_cost != 0 {
            link = link.with_cost(it.cost);
        }
        Ok(if it.one_way != 0 { link.one_way() } else { link }.with_area(byte(it.area, "area")?))
    }
}

/// What a `DwMeshEdit` does, and the fields that it reads.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum DwMeshEditKind {
    /// Cuts `volume`, grown by each body's radius, out of the floors, and gives an id.
    AddObstacle,
    /// Gives the obstacle `id` a new `volume`.
    SetObstacle,
    /// Removes the obstacle `id`.
    RemoveObstacle,
    /// Gives the floors in `volume` the area `value`, and gives an id.
    AddAreaVolume,
    /// Gives the area volume `id` a new `volume`.
    SetAreaVolume,
    /// Removes the area volume `id`.
    RemoveAreaVolume,
    /// Adds `link`, and gives an id.
    AddLink,
    /// Switches the link `id` on if `value` is not 0, or else off.
    SetLinkEnabled,
    /// Removes the link `id`.
    RemoveLink,
    /// Puts in the tile that `bytes` hold.
    LoadTile,
    /// Takes out `tile`.
    UnloadTile,
}

choices!(DwMeshEditKind:
    AddObstacle, SetObstacle, RemoveObstacle, AddAreaVolume, SetAreaVolume, RemoveAreaVolume, AddLink, SetLinkEnabled,
    RemoveLink, LoadTile, UnloadTile
);

/// One change to a mesh.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct DwMeshEdit {
    pub struct_size: u32,
    /// A `DwMeshEditKind`.
    pub kind: u32,
    pub id: DwId,
    pub tile: DwTilePosition,
    pub value: u32,
    pub volume: *const DwVolume,
    pub link: *const DwLink,
    pub bytes: *const u8,
    pub byte_count: usize,
}

impl DwMeshEdit {
    unsafe fn convert(edit: &Self) -> Outcome<MeshEdit> {
        use DwMeshEditKind as Kind;
        let (id, volume) = (edit.id, || DwVolume::read(edit.volume));
        Ok(match Kind::pick(edit.kind)? {
            Kind::AddObstacle => MeshEdit::add_obstacle(&volume()?),
            Kind::SetObstacle => MeshEdit::set_obstacle(ObstacleId::from_bits(id), &volume()?),
            Kind::RemoveObstacle => MeshEdit::remove_obstacle(ObstacleId::from_bits(id)),
            Kind::AddAreaVolume => MeshEdit::add_area_volume(&volume()?, byte(edit.value, "area")?),
            Kind::SetAreaVolume => {
                MeshEdit::set_area_volume(AreaVolumeId::from_bits(id), &volume()?)
            }
            Kind::RemoveAreaVolume => MeshEdit::remove_area_volume(AreaVolumeId::from_bits(id)),
            Kind::AddLink => MeshEdit::add_link(&DwLink::read(edit.link)?),
            Kind::SetLinkEnabled => {
                MeshEdit::set_link_enabled(LinkId::from_bits(id), edit.value != 0)
            }
            Kind::RemoveLink => MeshEdit::remove_link(LinkId::from_bits(id)),
            Kind::LoadTile => {
                MeshEdit::load_tile(&Tile::from_bytes(list!(edit.bytes, edit.byte_count))?)
            }
            Kind::UnloadTile => MeshEdit::unload_tile(edit.tile),
        })
    }
}

/// Makes all the edits in order, or none. `ids`, unless null, has a place for each: it gets what that added, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_mesh_apply(
    map: *mut DwMap,
    edits: *const DwMeshEdit,
    count: usize,
    threads: *const DwThreads,
    ids: *mut DwId,
) -> DwStatus {
    call(|| {
        let given = records(edits, count, "edits")?;
        let edits = given.iter().map(|it| DwMeshEdit::convert(it)).collect::<Outcome<Vec<_>>>()?;
        let mut map = exclusive!(map);
        let mesh = map.mesh_mut()?;
        let added = on(threads, || mesh.apply(&edits))?;
        let mut obstacles = added.obstacles.into_iter().map(ObstacleId::to_bits);
        let mut volumes = added.area_volumes.into_iter().map(AreaVolumeId::to_bits);
        let mut links = added.links.into_iter().map(LinkId::to_bits);
        for (index, edit) in given.iter().enumerate().filter(|_| !ids.is_null()) {
            let id = match DwMeshEditKind::pick(edit.kind)? {
                DwMeshEditKind::AddObstacle => obstacles.next(),
                DwMeshEditKind::AddAreaVolume => volumes.next(),
                DwMeshEditKind::AddLink => links.next(),
                _ => None,
            };
            put(ids.add(index), id.unwrap_or(0));
        }
        Ok(())
    })
}
