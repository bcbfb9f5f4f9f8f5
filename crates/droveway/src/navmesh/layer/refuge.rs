//! Where an agent stands after an edit, which may have taken the floor from under it.

use super::{Layer, ROUNDING, Snapped};
use crate::geometry::{Spot, convex, floor};
use crate::navmesh::layout::SPOTS_PER_CELL;
use crate::navmesh::tile::Sheet;

impl Layer {
    /// The point itself, or else the nearest to which one could have walked straight before anything
    /// was carved. The nearest of all may be behind a wall, or in the yard below.
    pub(in crate::navmesh) fn refuge(&self, point: [f32; 3], mask: u32) -> Option<Snapped> {
        /// How far it looks, in the body's heights.
        const REACH: f32 = 32.0;
        let (step, hair) =
            (self.layout.same_floor(self.body), (ROUNDING * self.layout.spot) as f32);
        let here = self.beneath(point, step, mask).or_else(|| {
            self.nearest(point, hair + step / 4.0, mask, step).filter(|it| {
                convex::distance(self.layout.flat(point), it.place.at.wide()) <= 2.0 * ROUNDING
            })
        });
        if here.is_some() {
            return here;
        }
        // Where the tile has gone, it waits for it to come back.
        self.slot_at(self.layout.tile_of(Spot::nearest(self.layout.flat(point))))?;
        let height = self.layout.bodies[self.body].height;
        let (mut best, mut reach) = (None, f64::from(REACH * height));
        let allowed = |tile: u32, polygon: u32| mask >> self.patch(tile).area(polygon) & 1 == 1;
        self.each_near::<false>(point, reach, allowed, |found, distance| {
            if distance < reach && self.was_walkable(point, found) {
                (best, reach) = (Some(found), distance);
            }
            reach
        });
        best.or_else(|| self.snap(point, [2.0 * height; 2], mask))
    }

    /// Whether the baked floor runs all the way from a point to a place.
    fn was_walkable(&self, point: [f32; 3], to: Snapped) -> bool {
        let (layout, ends) = (&*self.layout, [self.layout.flat(point), to.place.at.wide()]);
        let step = f64::from(layout.same_floor(self.body)) / layout.tick;
        let samples =
            floor(2.0 * convex::distance(ends[0], ends[1]) / f64::from(SPOTS_PER_CELL)) + 1;
        let follow = |height: f64, sample: i32| {
            let at = convex::between(ends[0], ends[1], f64::from(sample) / f64::from(samples));
            // The line may run along a wall.
            [[2.0, 3.0], [-3.0, 2.0], [-2.0, -3.0], [3.0, -2.0]].into_iter().find_map(|[x, z]| {
                let at = Spot::nearest([at[0] + x, at[1] + z]);
                let patch = self.patch(self.slot_at(layout.tile_of(at))? as u32);
                let over = patch.cutouts.sheets().iter().filter(|it| covers(it, at - patch.origin));
                over.map(|it| it.heights.at(at - patch.origin))
                    .find(|it| (it - height).abs() <= step)
            })
        };
        let end = (1..=samples).try_fold(f64::from(point[1]) / layout.tick, follow);
        end.is_some_and(|height| (height - f64::from(to.point[1]) / layout.tick).abs() <= step)
    }
}

/// Sums the weights of the segments that a ray toward +X crosses, which gives the spot's label.
fn covers(sheet: &Sheet, at: Spot) -> bool {
    let weights = sheet.outline.iter().map(|segment| match segment.ends {
        [a, b] if a.z <= at.z && at.z < b.z && at.side(a, b) > 0 => segment.weight,
        [a, b] if b.z <= at.z && at.z < a.z && at.side(a, b) < 0 => -segment.weight,
        _ => 0,
    });
    weights.sum::<i32>() > 0
}
