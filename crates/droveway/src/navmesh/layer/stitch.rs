//! Joins a tile's cutouts to each other and to the tiles around, into a patch.
//!
//! A seam is split wherever the one that faces it is, so every edge has one whole edge beyond it or
//! none, and no search meets a T-junction.

use std::sync::Arc;

use super::joins::{joins, on_line};
use super::patch::{Across, Edge, Face, Patch, Turning};
use super::slabs::Slabs;
use super::topology::{count_walls, mark_parts, mark_pockets, mark_vertices};
use crate::geometry::Spot;
use crate::navmesh::polygons::{Beyond, Cutouts, Seam};

/// The part of a seam that is a portal.
struct Opening {
    /// The seam's sheet and corner, and how far along it this starts.
    key: (u32, u32, i32),
    ends: [Spot; 2],
    leads: Leads,
}

#[derive(Clone, Copy)]
enum Leads {
    /// To the opening whose number differs from this one in the lowest bit.
    Inside(usize),
    /// To a way, as the portal with this place.
    Outside(usize, usize),
}

impl Opening {
    fn new(seam: &Seam, way: usize, range: [i32; 2], leads: Leads) -> Self {
        let [low, high] = range.map(|along| on_line(way % 2, seam.line, along));
        let (ends, start) =
            if way == 0 || way == 3 { ([low, high], range[0]) } else { ([high, low], -range[1]) };
        Self { key: (seam.sheet, seam.corner, start), ends, leads }
    }
}

/// `beside` has the tiles toward +X, +Z, −X and −Z.
pub(super) fn stitch(cutouts: &Arc<Cutouts>, beside: [Option<&Cutouts>; 4]) -> Patch {
    let seams = cutouts.seams.iter().map(Vec::len).sum();
    let (mut openings, mut portals) = (Vec::with_capacity(seams), <[Vec<u32>; 4]>::default());
    for axis in 0..2 {
        for join in joins(cutouts, cutouts, axis) {
            for (seam, way) in join.seams.iter().zip([axis, axis + 2]) {
                openings.push(Opening::new(seam, way, join.range, Leads::Inside(openings.len())));
            }
        }
    }
    let mut inside = vec![0; openings.len()];
    for (way, other) in beside.into_iter().enumerate().filter_map(|(way, it)| Some((way, it?))) {
        let joins =
            if way < 2 { joins(cutouts, other, way) } else { joins(other, cutouts, way - 2) };
        portals[way] = vec![0; joins.len()];
        for (place, join) in joins.iter().enumerate() {
            openings.push(Opening::new(
                &join.seams[way / 2],
                way,
                join.range,
                Leads::Outside(way, place),
            ));
        }
    }
    openings.sort_unstable_by_key(|opening| opening.key);

    let (mut edges, mut faces) = lay_out(cutouts, &openings, |leads, edge| match leads {
        Leads::Inside(number) => {
            inside[number] = edge;
            Across::WALL
        }
        Leads::Outside(way, place) => {
            portals[way][place] = edge;
            Across::portal(way, place)
        }
    });
    for &[a, b] in inside.as_chunks().0 {
        (edges[a as usize].across, edges[b as usize].across) = (Across::edge(b), Across::edge(a));
    }
    mark_vertices(&mut edges);
    count_walls(&mut edges, &faces);
    mark_pockets(&mut edges, &mut faces);
    let parts = mark_parts(&edges, &mut faces);

    let layout = &cutouts.tile.0.layout;
    let origin = layout.origin(cutouts.tile.0.position);
    let bounds = |face: &Face| {
        let own = &edges[face.edges.start as usize..face.edges.end as usize];
        own.iter()
            .fold([own[0].at; 2], |[low, high], edge| [low.least(edge.at), high.most(edge.at)])
    };
    let slabs = Slabs::new(origin, layout.tile_side(), faces.iter().map(bounds));
    let areas = edges.iter().fold(0, |areas, edge| areas | 1 << edge.area);
    Patch { edges, faces, portals, slabs, origin, cutouts: cutouts.clone(), parts, areas }
}

/// The edges of all sheets in one list. `open` is told of each opening's edge, and says what is across it.
fn lay_out(
    cutouts: &Cutouts,
    mut openings: &[Opening],
    mut open: impl FnMut(Leads, u32) -> Across,
) -> (Vec<Edge>, Vec<Face>) {
    let corners: usize = cutouts.iter().map(|cutout| cutout.corners.len()).sum();
    let mut edges: Vec<Edge> = Vec::with_capacity(corners + openings.len());
    let (mut faces, mut places) = (Vec::with_capacity(corners / 3), Vec::new());
    for (sheet, cutout) in (0..).zip(cutouts.iter()) {
        places.clear();
        places.reserve(cutout.corners.len());
        for (first_corner, corners, area) in cutout.polygons() {
            let (first, polygon) = (edges.len() as u32, faces.len() as u32);
            let edge = |index: usize, at: Spot, across: Across| {
                let (vertex, turning) = (index as u32, Turning::Never);
                let (next, previous) = (vertex + 1, vertex.wrapping_sub(1));
                Edge {
                    at,
                    next,
                    previous,
                    across,
                    polygon,
                    vertex,
                    turning,
                    into_pocket: false,
                    walls_after: 0,
                    area,
                }
            };
            for (index, corner) in corners.iter().enumerate() {
                places.push(edges.len() as u32);
                let (mut at, own) = (corner.at, (sheet, first_corner + index as u32));
                while let Some((opening, rest)) =
                    openings.split_first().filter(|(it, _)| (it.key.0, it.key.1) == own)
                {
                    if at != opening.ends[0] {
                        edges.push(edge(edges.len(), at, Across::WALL));
                    }
                    edges.push(edge(
                        edges.len(),
                        opening.ends[0],
                        open(opening.leads, edges.len() as u32),
                    ));
                    (at, openings) = (opening.ends[1], rest);
                }
                if at != corners.get(index + 1).unwrap_or(&corners[0]).at {
                    edges.push(edge(edges.len(), at, Across::WALL));
                }
            }
            let last = edges.len() as u32 - 1;
            (edges[first as usize].previous, edges[last as usize].next) = (last, first);
            faces.push(Face { edges: first..last + 1, sheet, part: 0, pocket: 0..0 });
        }
        for (corner, &place) in cutout.corners.iter().zip(&places) {
            if let Beyond::Corner(twin) = corner.beyond {
                edges[place as usize].across = Across::edge(places[twin as usize]);
            }
        }
    }
    (edges, faces)
}
