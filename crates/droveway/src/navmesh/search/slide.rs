//! A short move over the mesh, which goes on along a wall that it meets.

use super::Rules;
use crate::geometry::{Flat, convex};

/// The most polygons that one move looks into.
const MOST_POLYGONS: usize = 48;

impl Rules<'_> {
    /// From a point in a polygon of a tile toward another, both in spots: where one gets to.
    #[inline]
    pub(in crate::navmesh) fn slide(
        &self,
        start: (u32, u32),
        ends: [Flat; 2],
    ) -> ((u32, u32), Flat) {
        if self.holds(start, ends[1]) { (start, ends[1]) } else { self.leave(start, ends) }
    }

    #[inline]
    fn holds(&self, (tile, polygon): (u32, u32), at: Flat) -> bool {
        let edges = self.layer.patch(tile).edges_of(polygon);
        let mut before = edges[edges.len() - 1].at.wide();
        edges.iter().fold(true, |inside, edge| {
            let corner = edge.at.wide();
            inside & (convex::side(at, std::mem::replace(&mut before, corner), corner) >= 0.0)
        })
    }

    /// Floods the portals within the circle over the move, and takes the nearest point of all their
    /// polygons. Unlike a ray, this needs no exact tests at the corners that routes run through.
    fn leave(&self, start: (u32, u32), [from, to]: [Flat; 2]) -> ((u32, u32), Flat) {
        let (centre, radius) =
            (convex::between(from, to, 0.5), convex::distance(from, to) / 2.0 + 1.0);
        let squared =
            |a: Flat, b: Flat| (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]);
        let (mut found, mut count, mut next) = ([start; MOST_POLYGONS], 1, 0);
        let mut best = (squared(from, to), (start, from));
        while let Some(&(tile, polygon)) = found[..count].get(next) {
            let patch = self.layer.patch(tile);
            for edge in patch.edges_of(polygon) {
                let (a, b) = (edge.at.wide(), patch.end(edge).wide());
                let side = convex::side(centre, a, b);
                if side > 0.0 && side * side > radius * radius * squared(a, b) * 9.0 {
                    continue;
                }
                let nearest = convex::nearest_on(to, a, b);
                if squared(nearest, to) < best.0 {
                    best = (squared(nearest, to), ((tile, polygon), nearest));
                }
                let Some(beyond) = self.across(tile, edge) else { continue };
                let beyond = (beyond.tile, self.layer.edge(beyond).polygon);
                let near = squared(convex::nearest_on(centre, a, b), centre) <= radius * radius;
                if near && count < MOST_POLYGONS && !found[..count].contains(&beyond) {
                    if self.holds(beyond, to) {
                        return (beyond, to);
                    }
                    (found[count], count) = (beyond, count + 1);
                }
            }
            next += 1;
        }
        best.1
    }
}
