//! The settings' area volumes, as zones of each sheet. They are cut into the polygons by their true
//! outlines, not by voxels: a cheap path runs right along such a border.

use crate::geometry::Spot;
use crate::navmesh::heights::Heights;
use crate::navmesh::layout::Layout;
use crate::navmesh::polygons::{Cut, Cutter};
use crate::navmesh::solid::Solid;

/// Returns what gives the zones of a sheet of this tile, from its heights.
pub(super) fn zones(
    layout: &Layout,
    tile: Spot,
    volumes: &[Solid],
) -> impl Fn(&Heights) -> Vec<Cut> {
    // An area is not grown, so it is the same for every body.
    let near = volumes.iter().filter(|it| it.meets([tile; 2]));
    let cutters: Vec<Cutter> = near.map(|it| Cutter::new(layout, 0, &it.volume, it.area)).collect();
    move |heights| Cut::all(&cutters, layout.origin(tile), layout.tile_side(), heights)
}
