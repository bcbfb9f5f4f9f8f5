//! From world points to places on a layer, and back.

use super::{Layer, Patch};
use crate::geometry::{Flat, Spot, convex, floor, least, most};
use crate::navmesh::layout::SPOTS_PER_CELL;

/// How far snapping may move a point that is on the mesh, in spots.
pub(in crate::navmesh) const ROUNDING: f64 = 3.0;

/// A spot in a polygon, or on its outline.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::navmesh) struct Place {
    pub(in crate::navmesh) tile: u32,
    pub(in crate::navmesh) polygon: u32,
    pub(in crate::navmesh) at: Spot,
}

/// Where a point came down. Over the mesh it keeps its own x and z, which a spot would round.
#[derive(Clone, Copy)]
pub(in crate::navmesh) struct Snapped {
    pub(in crate::navmesh) place: Place,
    pub(in crate::navmesh) point: [f32; 3],
}

impl Layer {
    #[inline]
    pub(in crate::navmesh) fn height(&self, place: Place) -> f32 {
        let patch = self.patch(place.tile);
        (patch.heights(place.polygon).at(place.at - patch.origin) * self.layout.tick) as f32
    }

    #[inline]
    pub(in crate::navmesh) fn point(&self, place: Place) -> [f32; 3] {
        self.layout.world(place.at.wide(), self.height(place))
    }

    /// The floor beneath a point within `reach`, else the nearest point within `around`, among the
    /// areas of a mask.
    #[inline]
    pub(in crate::navmesh) fn snap(
        &self,
        point: [f32; 3],
        [reach, around]: [f32; 2],
        mask: u32,
    ) -> Option<Snapped> {
        let (step, beneath) = (self.layout.same_floor(self.body), self.beneath(point, reach, mask));
        let storey = self.layout.bodies[self.body].height - step;
        match beneath {
            Some(floor) if point[1] - floor.point[1] <= storey => beneath,
            // A point in the margin of a balcony is on the balcony, though the mesh beneath it is the yard's.
            Some(_) => {
                let margin = self.layout.margin(self.body);
                self.nearest(point, least(margin, around), mask, step).or(beneath)
            }
            None => self.nearest(point, around, mask, f32::INFINITY),
        }
    }

    #[inline]
    pub(super) fn beneath(&self, point: [f32; 3], reach: f32, mask: u32) -> Option<Snapped> {
        let at = Spot::nearest(self.layout.flat(point));
        let tile = self.slot_at(self.layout.tile_of(at))? as u32;
        // Voxels may lift the mesh above the point: by a step, next to one.
        let heights = point[1] - reach..=point[1] + least(reach, self.layout.same_floor(self.body));
        let (patch, mut highest) = (self.patch(tile), None::<Snapped>);
        patch.slabs.near([at, at], |polygon| {
            if patch.holds(polygon, at) && mask >> patch.area(polygon) & 1 == 1 {
                let place = Place { tile, polygon, at };
                let y = self.height(place);
                if heights.contains(&y) && highest.is_none_or(|it| y > it.point[1]) {
                    highest = Some(Snapped { place, point: [point[0], y, point[2]] });
                }
            }
        });
        highest
    }

    pub(super) fn nearest(
        &self,
        point: [f32; 3],
        reach: f32,
        mask: u32,
        rise: f32,
    ) -> Option<Snapped> {
        let (mut best, mut reach) = (None, f64::from(reach));
        let allowed = |tile: u32, polygon: u32| mask >> self.patch(tile).area(polygon) & 1 == 1;
        self.each_near::<false>(point, reach, allowed, |found, distance| {
            if (found.point[1] - point[1]).abs() <= rise && (best.is_none() || distance < reach) {
                (best, reach) = (Some(found), distance);
            }
            reach
        });
        best
    }

    /// Calls `visit` with the nearest point, and its distance, of each allowed polygon within reach.
    /// It returns the reach from then on. The point is the nearest seen from above, unless `IN_SPACE`.
    pub(in crate::navmesh) fn each_near<const IN_SPACE: bool>(
        &self,
        point: [f32; 3],
        mut reach: f64,
        allowed: impl Fn(u32, u32) -> bool,
        mut visit: impl FnMut(Snapped, f64) -> f64,
    ) {
        let (layout, flat) = (&*self.layout, self.layout.flat(point));
        let around = |reach: f64| {
            [-reach, reach].map(|by| Spot::nearest(flat.map(|it| it + by * layout.spots_per_unit)))
        };
        // The point's own tile first, which mostly leaves little of the reach for the others.
        let own = self.slot_at(layout.tile_of(Spot::nearest(flat))).map(|slot| slot as u32);
        let [low, high] = around(reach);
        let others =
            self.slots_within([layout.tile_of(low.map(|it| it - 1)), layout.tile_of(high)]);
        for tile in
            own.into_iter().chain(others.map(|(tile, _)| tile).filter(|&it| Some(it) != own))
        {
            let (patch, side) = (self.patch(tile), f64::from(layout.tile_side()));
            let corner = patch.origin.wide();
            let on_tile =
                [0, 1].map(|axis| least(most(flat[axis], corner[axis]), corner[axis] + side));
            if convex::distance(flat, on_tile) * layout.spot > reach {
                continue;
            }
            patch.slabs.near(around(reach), |polygon| {
                if let Some((found, distance)) =
                    self.nearest_in::<IN_SPACE>(tile, polygon, point, reach, &allowed)
                {
                    reach = visit(found, distance);
                }
            });
        }
    }

    fn nearest_in<const IN_SPACE: bool>(
        &self,
        tile: u32,
        polygon: u32,
        point: [f32; 3],
        reach: f64,
        allowed: impl Fn(u32, u32) -> bool,
    ) -> Option<(Snapped, f64)> {
        let (layout, patch, y) = (&*self.layout, self.patch(tile), f64::from(point[1]));
        let heights = patch.heights(polygon);
        let gap = most(
            f64::from(heights.lowest) * layout.tick - y,
            y - f64::from(heights.highest) * layout.tick,
        );
        if gap > reach || !allowed(tile, polygon) {
            return None;
        }
        let flat = layout.flat(point);
        let nearest = patch.nearest(polygon, flat);
        let mut aside = convex::distance(flat, nearest) * layout.spot;
        if aside > reach {
            return None;
        }
        let place = Place { tile, polygon, at: patch.spot_near(polygon, nearest) };
        if convex::distance(place.at.wide(), nearest) > ROUNDING {
            // A sliver holds no spot here, so a polygon beside it is likely to be nearer.
            aside = convex::distance(flat, place.at.wide()) * layout.spot;
        }
        let found =
            if aside == 0.0 { [point[0], self.height(place), point[2]] } else { self.point(place) };
        let distance = convex::distance([0.0, y], [aside, found[1].into()]);
        let mut best = (Snapped { place, point: found }, distance);
        let bound = convex::distance([0.0; 2], [aside, most(gap, 0.0)]);
        if IN_SPACE && bound < least(distance - f64::from(layout.cell_size) / 2.0, reach) {
            self.climb_toward(point, most(gap, 0.0), &mut best);
        }
        (best.1 <= reach).then_some(best)
    }

    /// Where a polygon rises or falls toward a point, finds its nearest place to within a cell. No
    /// part of it is less than `gap` above or below the point.
    #[cold]
    fn climb_toward(&self, point: [f32; 3], gap: f64, best: &mut (Snapped, f64)) {
        let (layout, Place { tile, polygon, .. }) = (&*self.layout, best.0.place);
        let (patch, flat, cell) = (self.patch(tile), layout.flat(point), f64::from(SPOTS_PER_CELL));
        let radius = |distance: f64| (distance * distance - gap * gap).sqrt() / layout.spot + cell;
        let corners = patch.edges_of(polygon).iter().map(|edge| edge.at);
        let [low, high] =
            corners.fold([best.0.place.at; 2], |[low, high], at| [low.least(at), high.most(at)]);
        let [files, rows] = [0, 1].map(|axis| {
            floor(most(low.wide()[axis], flat[axis] - radius(best.1)) / cell)
                ..=floor(least(high.wide()[axis], flat[axis] + radius(best.1)) / cell)
        });
        for (x, z) in rows.flat_map(|z| files.clone().map(move |x| (x, z))) {
            let centre = [x, z].map(|it| (f64::from(it) + 0.5) * cell);
            if convex::distance(centre, flat) <= radius(best.1) {
                let at = patch.spot_near(polygon, patch.nearest(polygon, centre));
                let place = Place { tile, polygon, at };
                let (found, aside) = (self.point(place), convex::distance(at.wide(), flat));
                let distance = convex::distance(
                    [0.0, point[1].into()],
                    [aside * layout.spot, found[1].into()],
                );
                if distance < best.1 {
                    *best = (Snapped { place, point: found }, distance);
                }
            }
        }
    }
}

impl Patch {
    /// The point of a polygon that is nearest to `point`, seen from above.
    #[inline]
    pub(in crate::navmesh) fn nearest(&self, polygon: u32, point: Flat) -> Flat {
        let mut best = (f64::INFINITY, point);
        for edge in self.edges_of(polygon) {
            let (a, b) = (edge.at.wide(), self.end(edge).wide());
            if convex::side(point, a, b) < 0.0 {
                let on_edge = convex::nearest_on(point, a, b);
                let [x, z] = [on_edge[0] - point[0], on_edge[1] - point[1]];
                if x * x + z * z < best.0 {
                    best = (x * x + z * z, on_edge);
                }
            }
        }
        best.1
    }

    /// A spot of a polygon, near a point of it. In a sliver that may be no nearer than a corner.
    #[inline]
    pub(in crate::navmesh) fn spot_near(&self, polygon: u32, point: Flat) -> Spot {
        const AROUND: [(i32, i32); 9] =
            [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];
        let (centre, edges) = (Spot::nearest(point), self.edges_of(polygon));
        let mut around = AROUND.iter().map(|&(x, z)| centre + Spot::new(x, z));
        around.find(|&spot| self.holds(polygon, spot)).unwrap_or_else(|| {
            let corner =
                edges.iter().map(|edge| edge.at).min_by_key(|&at| (at - centre).dot(at - centre));
            corner.unwrap_or(centre)
        })
    }
}
