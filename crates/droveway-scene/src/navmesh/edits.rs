//! Area volumes, obstacles and links.
//!
//! Each is tried on a mesh with no tiles, so that a mistake shows with its line, and before a bake.

use droveway::{Link, MeshEdit, NavMesh, Volume};

use super::keys::{LinkKeys, MeshKeys, VolumeKeys};
use super::{check_names_differ, shapes};
use crate::error::Fault;
use crate::spanned::Spanned;
use crate::values::{Key, Triple, below_32};

pub(super) fn area_volumes(keys: &MeshKeys, empty: &NavMesh) -> Result<Vec<(Volume, u8)>, Fault> {
    keys.area_volumes.iter().map(|table| area_volume(table, empty)).collect()
}

pub(super) fn area_volume(
    table: &Spanned<VolumeKeys>,
    empty: &NavMesh,
) -> Result<(Volume, u8), Fault> {
    below_32("area", &table.get_ref().area)?;
    let (volume, area) = (shapes::volume(table)?, table.get_ref().marked_area());
    empty.clone().add_area_volume(volume.get_ref(), area).map_err(Fault::blame(&volume))?;
    Ok((volume.into_inner(), area))
}

pub(super) fn obstacles_and_links(
    keys: &MeshKeys,
    empty: &NavMesh,
) -> Result<Vec<MeshEdit>, Fault> {
    check_names_differ("an obstacle", keys.obstacles.iter().map(|table| &table.get_ref().name))?;
    check_names_differ("a link", keys.links.iter().map(|table| &table.get_ref().name))?;
    let obstacles =
        keys.obstacles.iter().map(|table| Ok(MeshEdit::add_obstacle(&obstacle(table, empty)?)));
    obstacles.chain(keys.links.iter().map(|table| link(table, empty))).collect()
}

pub(super) fn obstacle(table: &Spanned<VolumeKeys>, empty: &NavMesh) -> Result<Volume, Fault> {
    if let Some(area) = &table.get_ref().area {
        let help = "to give floors an area, use [[navmesh.area_volumes]]";
        return Err(Fault::of(area, "an obstacle has no area").with_help(help.to_owned()));
    }
    let volume = shapes::volume(table)?;
    empty.clone().add_obstacle(volume.get_ref()).map_err(Fault::blame(&volume))?;
    Ok(volume.into_inner())
}

fn link(table: &Spanned<LinkKeys>, empty: &NavMesh) -> Result<MeshEdit, Fault> {
    let keys = table.get_ref();
    let link = match (keys.from, keys.to, edge(&keys.from_edge)?, edge(&keys.to_edge)?) {
        (Some(from), Some(to), None, None) => Link::new(from.0, to.0),
        (None, None, Some(from), Some(to)) => Link::between_edges(from, to),
        _ => {
            let message = "a link has `from` and `to`, or else `from_edge` and `to_edge`";
            return Err(Fault::of(table, message));
        }
    };
    let mut link = link.with_area(below_32("area", &keys.area)?);
    if keys.one_way {
        link = link.one_way();
    }
    empty.clone().add_link(&link).map_err(Fault::blame(table))?;
    if let Some(cost) = &keys.cost {
        link = link.with_cost(*cost.get_ref());
        empty.clone().add_link(&link).map_err(Fault::blame(cost))?;
    }
    Ok(MeshEdit::add_link(&link))
}

fn edge(key: &Key<Vec<Triple>>) -> Result<Option<[[f32; 3]; 2]>, Fault> {
    let ends = |key: &Spanned<Vec<Triple>>| match key.get_ref()[..] {
        [a, b] => Ok([a.0, b.0]),
        _ => Err(Fault::of(key, "an edge is two points, [[x, y, z], [x, y, z]]")),
    };
    key.as_ref().map(ends).transpose()
}
