//! Triangles to few convex polygons, by dropping every edge that can go (Hertel and Mehlhorn, 1983).

use std::cmp::Reverse;

use super::triangulate::{Triangulation, next, previous};
use super::{Beyond, Corner, Cutout};
use crate::geometry::Spot;

/// `areas` has an entry for each triangle, `None` where it is not walkable. The corners are moved by
/// `origin`.
pub(super) fn merge(mesh: &Triangulation, areas: &[Option<u8>], origin: Spot) -> Cutout {
    const GONE: u32 = u32::MAX;
    let count = mesh.sides.len() as u32;
    let (twin, area) =
        (|side: u32| mesh.sides[side as usize].twin, |side: u32| areas[side as usize / 3]);
    let way = |side: u32| mesh.start(next(side)) - mesh.start(side);
    let (mut after, mut before): (Vec<u32>, Vec<u32>) =
        (0..count).map(|it| (next(it), previous(it))).unzip();

    // The longest first, which leaves the narrow places as portals.
    let is_inner = |&it: &u32| area(it).is_some() && it < twin(it) && area(it) == area(twin(it));
    let mut inner = Vec::with_capacity(count as usize / 2);
    inner.extend((0..count).filter(is_inner).map(|side| (Reverse(way(side).dot(way(side))), side)));
    inner.sort_unstable();
    for (_, side) in inner {
        let joint = |a: u32, b: u32| (before[a as usize], after[b as usize]);
        let joints = [joint(side, twin(side)), joint(twin(side), side)];
        let convex = |&(into, out): &(u32, u32)| {
            (way(into).cross(way(out)), way(into).dot(way(out))) > (0, 0)
        };
        if joints.iter().all(convex) {
            for (into, out) in joints {
                (after[into as usize], before[out as usize]) = (out, into);
            }
            (after[side as usize], after[twin(side) as usize]) = (GONE, GONE);
        }
    }

    let (mut order, mut places) = (Vec::with_capacity(count as usize), before);
    let mut polygons = Vec::with_capacity(areas.len() / 2);
    for first in 0..count {
        let Some(area) = area(first).filter(|_| after[first as usize] != GONE) else { continue };
        let mut side = first;
        while after[side as usize] != GONE {
            places[side as usize] = order.len() as u32;
            order.push(side);
            side = std::mem::replace(&mut after[side as usize], GONE);
        }
        polygons.push((order.len() as u32, area));
    }
    let corner = |side: u32| {
        let along_axis = way(side).x == 0 || way(side).z == 0;
        let beyond = match area(twin(side)) {
            Some(_) => Beyond::Corner(places[twin(side) as usize]),
            None if mesh.sides[side as usize].seam && along_axis => Beyond::Seam,
            None => Beyond::Wall,
        };
        Corner { at: mesh.start(side) + origin, beyond }
    };
    Cutout { corners: order.into_iter().map(corner).collect(), polygons }
}
