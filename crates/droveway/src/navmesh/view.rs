//! A mesh's polygons, for those who export or draw them.

use std::fmt;

use super::NavMesh;
use super::layer::{Edge, Layer, Place};
use crate::draw::{Drawing, Tag};
use crate::geometry::{Flat, Volume, convex};
use crate::slots::LinkId;

/// A convex polygon of a [`NavMesh`], seen from above. Its corners lie on the floor; between them the
/// floor may rise and fall.
#[derive(Clone, Copy)]
pub struct Polygon<'a> {
    layer: &'a Layer,
    tile: u32,
    index: u32,
}

impl<'a> Polygon<'a> {
    fn edges(self) -> &'a [Edge] {
        self.layer.patch(self.tile).edges_of(self.index)
    }

    fn outline(self) -> Vec<Flat> {
        self.edges().iter().map(|edge| edge.at.wide()).collect()
    }

    /// The corners, in the order that makes it face up. Three in a row may lie in line.
    pub fn corners(self) -> impl Iterator<Item = [f32; 3]> + 'a {
        let place = move |edge: &Edge| Place { tile: self.tile, polygon: self.index, at: edge.at };
        self.edges().iter().rev().map(move |edge| self.layer.point(place(edge)))
    }

    /// For the edge from each corner to the next, the polygon beyond it, by its index in
    /// [`NavMesh::polygons`]. That has the same edge the other way round.
    pub fn neighbours(self) -> impl Iterator<Item = Option<usize>> + 'a {
        self.edges().iter().rev().map(move |edge| {
            let other = self
                .layer
                .across(self.tile, &self.layer.patch(self.tile).edges[edge.previous as usize])?;
            Some(
                (self.layer.slots[other.tile as usize].first_polygon
                    + self.layer.edge(other).polygon) as usize,
            )
        })
    }

    /// Its area, from 0 to 31.
    pub fn area(self) -> u8 {
        self.edges()[0].area
    }

    /// Equal for polygons between which one can walk, without links. Islands are counted from 0, and
    /// an edit may number them anew.
    pub fn island(self) -> u32 {
        self.layer.island(self.tile, self.index)
    }

    /// How large it is from above, in square world units.
    pub fn size(self) -> f32 {
        (convex::area(&self.outline()) * self.layer.layout.spot * self.layer.layout.spot) as f32
    }

    fn draw(self, drawing: &mut Drawing) {
        let (layout, patch) = (&self.layer.layout, self.layer.patch(self.tile));
        let sheet = &patch.cutouts.sheets()[patch.faces[self.index as usize].sheet as usize];
        let tag = Tag::Walkable { area: self.area(), island: self.island() };
        sheet.draw_polygon(layout, patch.origin, tag, self.outline(), drawing);
        for edge in self.edges() {
            let tag = self.layer.across(self.tile, edge).map_or(Tag::Wall, |_| Tag::Portal);
            // A portal is drawn from one of its two sides.
            if tag == Tag::Wall || edge.at < patch.end(edge) {
                sheet.draw_line(layout, patch.origin, tag, [edge.at, patch.end(edge)], drawing);
            }
        }
    }
}

impl fmt::Debug for Polygon<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.corners()).finish()
    }
}

impl NavMesh {
    /// The polygons for the body with this index; none if there is no such body.
    pub fn polygons(&self, body: usize) -> impl Iterator<Item = Polygon<'_>> {
        self.layers.get(body).into_iter().flat_map(|layer| {
            let of_tile = move |tile: u32| {
                (0..layer.patch(tile).faces.len() as u32).map(move |index| Polygon {
                    layer,
                    tile,
                    index,
                })
            };
            (0..layer.slots.len() as u32).flat_map(of_tile)
        })
    }

    /// Draws the polygons and links of the body with this index, and the obstacles and area volumes.
    pub fn draw(&self, body: usize, drawing: &mut Drawing) {
        let Some(layer) = self.layers.get(body) else { return };
        self.polygons(body).for_each(|polygon| polygon.draw(drawing));
        for (_, solid) in self.solids.iter() {
            let tag = solid.area.map_or(Tag::Obstacle, |area| Tag::AreaVolume { area });
            draw_volume(&solid.volume, tag, self.cell_size(), drawing);
        }
        let mut usable: Vec<Option<LinkId>> =
            layer.crossings.all.iter().map(|it| it.hop.link).collect();
        usable.sort_unstable();
        for (id, link) in self.links() {
            let tag = Tag::Link {
                two_way: link.two_way,
                usable: usable.binary_search(&Some(id)).is_ok(),
            };
            link.spans(2.0 * self.bodies()[body].radius)
                .for_each(|ends| drawing.polyline(tag, ends));
        }
        for jump in layer.crossings.all.iter().filter(|it| it.hop.link.is_none()) {
            drawing.polyline(Tag::Link { two_way: false, usable: true }, jump.hop.ends);
        }
    }
}

fn draw_volume(volume: &Volume, tag: Tag, cell_size: f32, drawing: &mut Drawing) {
    let at = |[x, z]: Flat, y: f32| [x as f32, y, z as f32];
    let [bottom, top] = volume.heights();
    for (a, b) in convex::edges(&volume.footprint(f64::from(cell_size) / 8.0)) {
        drawing.polyline(tag, [at(b, bottom), at(a, bottom), at(a, top), at(b, top)]);
    }
}
