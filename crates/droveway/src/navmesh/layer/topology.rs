//! What searches want to know of a patch beforehand: its corners, its dead ends and its parts.

use super::patch::{Across, Edge, Face, Turning};
use crate::sets::Sets;

/// Gives all edges round a vertex one number, and finds whether a path can turn there.
pub(super) fn mark_vertices(edges: &mut [Edge]) {
    // A vertex that is not walked round from an outer edge lies among portals alone.
    let (outer, inner) = (true, false);
    let mut done = vec![false; edges.len()];
    for pass in [outer, inner] {
        for first in 0..edges.len() {
            if done[first] || edges[first].across.inner().is_none() != pass {
                continue;
            }
            let leftward = |edges: &[Edge], edge: usize| {
                edges[edges[edge].previous as usize]
                    .across
                    .inner()
                    .map(|it| it as usize)
                    .filter(|&it| it != first)
            };
            let last = std::iter::successors(Some(first), |&edge| leftward(edges, edge))
                .last()
                .unwrap_or(first);
            let turning = turning(edges, &edges[first], &edges[edges[last].previous as usize]);
            let mut next = Some(first);
            while let Some(edge) = next {
                (edges[edge].vertex, edges[edge].turning, done[edge]) =
                    (first as u32, turning, true);
                next = leftward(edges, edge);
            }
        }
    }
}

/// For a vertex between the outermost edges that leave it and arrive at it.
fn turning(edges: &[Edge], leaving: &Edge, arriving: &Edge) -> Turning {
    match (leaving.across == Across::WALL, arriving.across == Across::WALL) {
        (true, true)
            if !juts_out(
                edges[leaving.next as usize].at - leaving.at,
                arriving.at - leaving.at,
            ) =>
        {
            Turning::Never
        }
        (false, false) => Turning::Perhaps,
        _ => Turning::AtWall,
    }
}

/// Whether the floor round a vertex spans over half a turn, leftward from one wall to the other.
pub(in crate::navmesh) fn juts_out(
    first: crate::geometry::Spot,
    last: crate::geometry::Spot,
) -> bool {
    (first.cross(last), -first.dot(last)) < (0, 0)
}

pub(super) fn count_walls(edges: &mut [Edge], faces: &[Face]) {
    for face in faces {
        let own = &mut edges[face.edges.start as usize..face.edges.end as usize];
        let mut walls =
            own.iter().take_while(|edge| edge.across == Across::WALL).take(255).count() as u8;
        for edge in own.iter_mut().rev() {
            edge.walls_after = walls;
            walls = if edge.across == Across::WALL { walls.saturating_add(1) } else { 0 };
        }
    }
}

/// Peels off the polygons with one portal, again and again. What comes off are trees, which no
/// shortest path enters unless it ends there.
pub(super) fn mark_pockets(edges: &mut [Edge], faces: &mut [Face]) {
    let portals = |face: &Face| {
        face.edges.clone().filter(|&it| edges[it as usize].across != Across::WALL).count()
    };
    let (mut left, mut sizes): (Vec<usize>, Vec<u32>) =
        faces.iter().map(|face| (portals(face), 1)).unzip();
    // Each with the polygon that it hangs from.
    let mut peeled = Vec::with_capacity(faces.len());
    for mut leaf in 0..faces.len() {
        while left[leaf] == 1 {
            let way_out = |edge: &&Edge| edge.across != Across::WALL && !edge.into_pocket;
            let mut own = faces[leaf].edges.clone().map(|it| &edges[it as usize]);
            let Some(way_in) = own.find(way_out).and_then(|edge| edge.across.inner()) else {
                break;
            };
            let parent = edges[way_in as usize].polygon as usize;
            edges[way_in as usize].into_pocket = true;
            (left[leaf], left[parent], sizes[parent]) =
                (0, left[parent] - 1, sizes[parent] + sizes[leaf]);
            peeled.push((leaf, parent));
            leaf = parent;
        }
    }
    // Ranks are handed down from each trunk. `free` is the next one within a polygon's range.
    let (mut free, mut next) = (vec![0; faces.len()], 1);
    for (leaf, parent) in peeled.into_iter().rev() {
        let counter = if faces[parent].pocket.is_empty() { &mut next } else { &mut free[parent] };
        let rank = std::mem::replace(counter, *counter + sizes[leaf]);
        (faces[leaf].pocket, free[leaf]) = (rank..rank + sizes[leaf], rank + 1);
    }
}

/// Returns how many parts there are.
pub(super) fn mark_parts(edges: &[Edge], faces: &mut [Face]) -> u32 {
    let mut sets = Sets::new(faces.len());
    for (index, edge) in (0..).zip(edges) {
        if let Some(twin) = edge.across.inner().filter(|&twin| twin < index) {
            sets.join(edge.polygon, edges[twin as usize].polygon);
        }
    }
    let (parts, count) = sets.into_labels();
    faces.iter_mut().zip(parts).for_each(|(face, part)| face.part = part);
    count
}
