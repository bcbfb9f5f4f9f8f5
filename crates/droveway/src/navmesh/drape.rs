//! Lays lines on the ground, with as few points as keep them near it.

use super::heights::Heights;
use super::layer::Place;
use super::layout::{Layout, SPOTS_PER_CELL};
use super::search::Rules;
use super::tile::Sheet;
use crate::draw::{Drawing, Tag};
use crate::geometry::{Flat, Spot, convex, floor, least, most};

/// How far a line may stray from the heights, in ticks: a third of a cell height.
const TOLERANCE: f64 = 2.5;

/// Follows the ground along one straight line, and finds the points between its ends at which a line
/// on it must bend. Each is given as a share of the line and a height in ticks.
struct Profile {
    ends: [Flat; 2],
    /// The samples that the whole line would have.
    samples: f64,
    /// The last point that was kept, and the last that was looked at.
    kept: [f64; 2],
    last: [f64; 2],
    /// The slopes from `kept` that stay near all samples since.
    slopes: [f64; 2],
}

impl Profile {
    fn new(ends: [Spot; 2], height: f64) -> Self {
        let samples = 2.0 * (ends[1] - ends[0]).length() / f64::from(SPOTS_PER_CELL);
        let (start, slopes) = ([0.0, height], [f64::NEG_INFINITY, f64::INFINITY]);
        Self { ends: ends.map(Spot::wide), samples, kept: start, last: start, slopes }
    }

    /// Goes on over one sheet, up to a share of the line.
    fn cross(
        &mut self,
        heights: &Heights,
        origin: Spot,
        until: f64,
        mut bend: impl FnMut(Flat, f64),
    ) {
        let from = self.last[0];
        let count = if heights.is_level() { 1 } else { floor((until - from) * self.samples) + 1 };
        for step in (1..=count).filter(|_| until > from + 1e-12) {
            let share = from + (until - from) * f64::from(step) / f64::from(count);
            let height =
                heights
                    .at(Spot::nearest(convex::between(self.ends[0], self.ends[1], share)) - origin);
            let slope = |kept: [f64; 2], by: f64| (height + by - kept[1]) / (share - kept[0]);
            if !(self.slopes[0]..=self.slopes[1]).contains(&slope(self.kept, 0.0)) {
                bend(convex::between(self.ends[0], self.ends[1], self.last[0]), self.last[1]);
                (self.kept, self.slopes) = (self.last, [f64::NEG_INFINITY, f64::INFINITY]);
            }
            self.slopes = [
                most(self.slopes[0], slope(self.kept, -TOLERANCE)),
                least(self.slopes[1], slope(self.kept, TOLERANCE)),
            ];
            self.last = [share, height];
        }
    }
}

impl Rules<'_> {
    /// Adds the points between two places that keep the straight line between them on the ground.
    pub(super) fn drape(&self, from: Place, to: Spot, points: &mut Vec<[f32; 3]>) {
        let (layer, patch) = (self.layer, self.layer.patch(from.tile));
        let mut profile =
            Profile::new([from.at, to], patch.heights(from.polygon).at(from.at - patch.origin));
        self.walk(from, to, |place, until| {
            let patch = layer.patch(place.tile);
            let bend = |at, ticks| points.push(layer.layout.on_ground(at, ticks));
            profile.cross(patch.heights(place.polygon), patch.origin, until, bend);
        });
    }
}

impl Sheet {
    /// Draws a line on this sheet of the tile with the corner `origin`.
    pub(super) fn draw_line(
        &self,
        layout: &Layout,
        origin: Spot,
        tag: Tag,
        ends: [Spot; 2],
        drawing: &mut Drawing,
    ) {
        let [first, last] = ends.map(|end| self.heights.at(end - origin));
        let mut points = vec![layout.on_ground(ends[0].wide(), first)];
        Profile::new(ends, first).cross(&self.heights, origin, 1.0, |at, ticks| {
            points.push(layout.on_ground(at, ticks))
        });
        points.push(layout.on_ground(ends[1].wide(), last));
        drawing.polyline(tag, points);
    }

    /// Draws a convex polygon on this sheet, halved along the cells' centres until the parts are flat.
    pub(super) fn draw_polygon(
        &self,
        layout: &Layout,
        origin: Spot,
        tag: Tag,
        corners: Vec<Flat>,
        drawing: &mut Drawing,
    ) {
        let (cell, mut pending) = (f64::from(SPOTS_PER_CELL), vec![corners]);
        let height = |at: Flat| self.heights.at(Spot::nearest(at) - origin);
        while let Some(mut corners) = pending.pop() {
            // The first and the last line of centres that runs through it, each way.
            let [low, high] = convex::bounds(&corners);
            let lines = [0, 1]
                .map(|axis| [floor(low[axis] / cell + 0.51), floor(high[axis] / cell - 0.51)]);
            let axis = usize::from(lines[1][1] - lines[1][0] > lines[0][1] - lines[0][0]);
            if lines[axis][0] > lines[axis][1]
                || self.heights.is_level()
                || is_flat(&corners, lines, height)
            {
                let points: Vec<[f32; 3]> =
                    corners.iter().rev().map(|&at| layout.on_ground(at, height(at))).collect();
                drawing.polygon(tag, &points);
                continue;
            }
            let (middle, mut other) = (
                (f64::from(lines[axis][0].midpoint(lines[axis][1])) + 0.5) * cell,
                corners.clone(),
            );
            convex::clip(&mut corners, |at| middle - at[axis]);
            convex::clip(&mut other, |at| at[axis] - middle);
            pending.extend([corners, other].into_iter().filter(|part| part.len() >= 3));
        }
    }
}

/// Whether a polygon's corners, and the cells' centres in and beside it, are near one plane.
fn is_flat(corners: &[Flat], lines: [[i32; 2]; 2], height: impl Fn(Flat) -> f64) -> bool {
    let spread = |&(b, c): &(Flat, Flat)| convex::side(corners[0], b, c);
    let Some((b, c)) = convex::edges(corners).max_by(|p, q| spread(p).total_cmp(&spread(q))) else {
        return true;
    };
    let (a, whole) = (corners[0], spread(&(b, c)));
    let heights = [a, b, c].map(&height);
    let near = |at: Flat| {
        let weights = [convex::side(at, b, c), convex::side(at, c, a), convex::side(at, a, b)];
        (crate::geometry::dot(weights, heights) - height(at) * whole).abs() <= TOLERANCE * whole
    };
    let centre = |line: i32| (f64::from(line) + 0.5) * f64::from(SPOTS_PER_CELL);
    let mut inside = (lines[1][0]..=lines[1][1])
        .flat_map(|z| (lines[0][0]..=lines[0][1]).map(move |x| [centre(x), centre(z)]));
    let along = |(from, to): (Flat, Flat)| {
        [0.0, 0.25, 0.5, 0.75].map(|share| convex::between(from, to, share))
    };
    convex::edges(corners).flat_map(along).all(near)
        && inside.all(|at| !convex::holds(corners, at) || near(at))
}
