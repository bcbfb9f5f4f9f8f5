//! Finds where a body can jump down from the edge of a sheet.

use super::erode::Erosion;
use super::floors::Field;
use super::gauge::Gauge;
use super::spans::Spans;
use crate::geometry::{Flat, Spot, convex, floor};
use crate::navmesh::layout::{Layout, SPOTS_PER_CELL};
use crate::navmesh::tile::Sheet;

/// Along an edge there is a jump every so many radii.
const SPACING: f64 = 4.0;

pub(super) struct Jumper<'a> {
    pub(super) layout: &'a Layout,
    pub(super) gauge: &'a Gauge,
    pub(super) spans: &'a Spans,
    pub(super) field: &'a Field,
    pub(super) erosion: &'a Erosion,
}

impl Jumper<'_> {
    pub(super) fn jumps(&self, sheets: &[Sheet]) -> Vec<[[f32; 3]; 2]> {
        let (mut jumps, cell) = (Vec::new(), f64::from(SPOTS_PER_CELL));
        if self.gauge.jump_down <= self.gauge.climb {
            return jumps;
        }
        for sheet in sheets {
            for [a, b] in
                sheet.outline.iter().filter(|it| !it.seam).map(|it| it.ends.map(Spot::wide))
            {
                // Short segments, which round off corners, get none.
                let count =
                    floor(convex::distance(a, b) / (SPACING * self.gauge.radius * cell) + 0.75);
                for step in 0..count {
                    let start = convex::between(a, b, (f64::from(step) + 0.5) / f64::from(count));
                    let height = sheet.heights.at(Spot::nearest(start)) as i32;
                    jumps.extend(self.jump(
                        start.map(|it| it / cell),
                        convex::outward(a, b),
                        height,
                    ));
                }
            }
        }
        jumps
    }

    /// The jump from a point, in cells from the tile's corner, to the first floor that is low enough
    /// and has room. The whole width of the body must be free all the way.
    fn jump(&self, start: Flat, outward: Flat, height: i32) -> Option<[[f32; 3]; 2]> {
        let Self { gauge, spans, field, .. } = self;
        let ahead = |by: f64, aside: f64| {
            [
                start[0] + outward[0] * by - outward[1] * aside,
                start[1] + outward[1] * by + outward[0] * aside,
            ]
        };
        let column = |[x, z]: Flat| {
            let cell = Spot::new(floor(x), floor(z)) + field.window.tile;
            field.window.holds(cell).then(|| field.window.column(cell))
        };
        let ground = |at: Flat| column(at).map(|it| spans.around(it, height + gauge.height)[0]);
        let sides = floor(2.0 * gauge.radius) - 1;
        // Half a cell at a time, so that no wall slips between two samples.
        for by in (1..=2 * gauge.leap()).map(|step| f64::from(step) / 2.0) {
            let mut across =
                (-sides..=sides).filter_map(|side| ground(ahead(by, f64::from(side) / 2.0)));
            if across.any(|top| top > height + gauge.climb) {
                return None;
            }
            let (end, top) = (ahead(by, 0.0), ground(ahead(by, 0.0))?);
            let landing = field
                .of(column(end)?)
                .find(|&it| field.floors[it].top == top && self.erosion.keeps(it));
            if let Some(landing) = landing.filter(|_| by > gauge.radius + 1.0) {
                let ends = [(start, height), (end, field.floors[landing].height())];
                let drops = (gauge.climb + 1..=gauge.jump_down).contains(&(height - ends[1].1));
                return drops.then(|| ends.map(|(at, height)| self.world(at, height)));
            }
        }
        None
    }

    fn world(&self, [x, z]: Flat, height: i32) -> [f32; 3] {
        let corner = (self.field.window.corner + self.field.window.tile).wide();
        let at = [x + corner[0], z + corner[1]].map(|it| it * f64::from(SPOTS_PER_CELL));
        self.layout.on_ground(at, f64::from(height))
    }
}
