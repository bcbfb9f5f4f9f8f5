//! Triangles to spans: every voxel that a triangle passes through becomes solid.
//!
//! No polygon is clipped. A triangle meets a box when its plane does, and its three views along the
//! axes do (Schwarz and Seidel, 2010). So its heights in a column are where three ranges overlap: the
//! plane's over that cell, the triangle's over that row, and the triangle's over that file of cells.

use super::spans::{Spans, Tread};
use super::window::HAIR;
use crate::geometry::{cross, floor, least, most, round};
use crate::navmesh::layout::{Layout, MAX_TICKS_OUT};

type Range = [f64; 2];

/// A triangle seen along one axis: the range of one coordinate, as a function of another.
struct Profile {
    /// Sorted by the first.
    corners: [[f64; 2]; 3],
    /// Of the edge from the first corner to the last, and of the two edges by way of the middle one.
    slopes: [f64; 3],
}

impl Profile {
    #[inline]
    fn new(corners: &[[f64; 3]; 3], along: usize, across: usize) -> Self {
        let [a, b, c] = corners.each_ref().map(|corner| [corner[along], corner[across]]);
        let order = |a: [f64; 2], b: [f64; 2]| if a[0] <= b[0] { (a, b) } else { (b, a) };
        let (a, b) = order(a, b);
        let (b, c) = order(b, c);
        let (a, b) = order(a, b);
        let slope = |a: [f64; 2], b: [f64; 2]| (b[1] - a[1]) / most(b[0] - a[0], 1e-30);
        Self { corners: [a, b, c], slopes: [slope(a, c), slope(a, b), slope(b, c)] }
    }

    #[inline]
    fn at(&self, along: f64) -> Range {
        let [a, b, c] = self.corners;
        let along = least(most(along, a[0]), c[0]);
        let long = a[1] + (along - a[0]) * self.slopes[0];
        let short = b[1] + (along - b[0]) * self.slopes[if along < b[0] { 1 } else { 2 }];
        [least(long, short), most(long, short)]
    }

    /// Over the strip that starts at `first`, less a margin on each side. The triangle does not lie
    /// wholly inside it.
    #[inline]
    fn over(&self, first: i32, margins: Range) -> Range {
        let [from, to] = [f64::from(first) + margins[0], f64::from(first) + (1.0 - margins[1])];
        let ([a, b], [c, d], [along, middle]) = (self.at(from), self.at(to), self.corners[1]);
        let middle = if from <= along && along <= to { middle } else { a };
        [least(least(a, c), middle), most(most(b, d), middle)]
    }
}

/// The heights of a triangle's plane.
struct Plane {
    /// Over the centre of the window's first cell, and the change from one cell to the next.
    centre: f64,
    along_x: f64,
    along_z: f64,
    /// From the centre of a cell to its highest corner.
    tilt: f64,
}

impl Plane {
    #[inline]
    fn new([x, y, z]: [f64; 3], normal: [f64; 3], margin: f64) -> Self {
        // The plane of a wall says nothing that its two profiles do not.
        if normal[1].abs() * 1e6 <= normal[0].abs() + normal[2].abs() {
            return Self { centre: 0.0, along_x: 0.0, along_z: 0.0, tilt: f64::INFINITY };
        }
        let inverse = -1.0 / normal[1];
        let (along_x, along_z) = (normal[0] * inverse, normal[2] * inverse);
        let centre = y + (0.5 - x) * along_x + (0.5 - z) * along_z;
        Self { centre, along_x, along_z, tilt: (along_x.abs() + along_z.abs()) * (0.5 - margin) }
    }
}

#[derive(Default)]
pub(super) struct Rasteriser {
    /// World units to cells and ticks.
    scale: [f64; 3],
    /// The height of a tick, in cell widths, squared.
    squash: f64,
    upright: f64,
    /// The world heights beyond which triangles are left out.
    limits: [f32; 2],
    /// For each file of cells under the present triangle, its heights there.
    files: Vec<Range>,
}

/// The cells that a range overlaps by more than a hair. A face that lies on the side of a cell
/// covers the one behind it.
#[inline]
fn cells([low, high]: Range, facing: f64) -> [i32; 2] {
    let [first, last] = [floor(low + HAIR), floor(high - HAIR)];
    if first <= last { [first, last] } else { [if facing < 0.0 { first } else { last }; 2] }
}

#[inline]
fn clamp(value: f64, [low, high]: Range) -> f64 {
    least(most(value, low), high)
}

impl Rasteriser {
    pub(super) fn reset(&mut self, layout: &Layout, upright: f64, limits: [f32; 2]) {
        let cell = layout.cell();
        self.scale = [1.0 / cell, 1.0 / layout.tick, 1.0 / cell];
        self.squash = (layout.tick / cell) * (layout.tick / cell);
        (self.upright, self.limits) = (upright, limits);
    }

    /// Adds a triangle in world coordinates. If it is level enough, it is a floor of `area`.
    #[inline]
    pub(super) fn add(&mut self, spans: &mut Spans, corners: [[f32; 3]; 3], area: u8) {
        if corners.iter().all(|at| at[1] < self.limits[0])
            || corners.iter().all(|at| at[1] > self.limits[1])
        {
            return;
        }
        let ([x, z], size) = (spans.window.corner.wide(), spans.window.size.wide());
        let place = |at: [f32; 3]| {
            let at = |axis: usize| f64::from(at[axis]) * self.scale[axis];
            [at(0) - x, at(1), at(2) - z]
        };
        let corners @ [a, b, c] = [place(corners[0]), place(corners[1]), place(corners[2])];
        let normal =
            cross([b[0] - a[0], b[1] - a[1], b[2] - a[2]], [c[0] - a[0], c[1] - a[1], c[2] - a[2]]);
        if normal == [0.0; 3] {
            return;
        }
        let (up, aside) = (normal[1] * normal[1], normal[0] * normal[0] + normal[2] * normal[2]);
        let is_floor = normal[1] > 0.0 && up >= (up + aside * self.squash) * self.upright;

        // Cut off outside the window, so that all fits an `i32`.
        let extent = |axis: usize, limits: Range| {
            let (low, high) =
                (least(least(a[axis], b[axis]), c[axis]), most(most(a[axis], b[axis]), c[axis]));
            [clamp(low, limits), clamp(high, limits)]
        };
        let far = f64::from(MAX_TICKS_OUT);
        let shape = Shape {
            corners,
            normal,
            files: cells(extent(0, [-1.0, size[0] + 1.0]), normal[0]),
            rows: cells(extent(2, [-1.0, size[1] + 1.0]), normal[2]),
            heights: extent(1, [-far, far]),
            area,
        };
        if is_floor { self.fill::<true>(spans, &shape) } else { self.fill::<false>(spans, &shape) }
    }

    #[inline(always)]
    fn fill<const FLOOR: bool>(&mut self, spans: &mut Spans, shape: &Shape) {
        let Shape { corners, normal, files, rows, heights, area } = shape;
        let size = spans.window.size;
        let ([left, right], [front, back]) = (
            [files[0].max(1), files[1].min(size.x - 2)],
            [rows[0].max(1), rows[1].min(size.z - 2)],
        );
        if left > right || front > back {
            return;
        }
        let (one_file, one_row, level) =
            (files[0] == files[1], rows[0] == rows[1], heights[0] == heights[1]);
        let tread = |tilt: i32| if FLOOR { Tread::new(*area, tilt) } else { Tread::NONE };
        if one_file && one_row && !FLOOR {
            return spans.add(
                (front * size.x + left) as usize,
                round(heights[0]),
                round(heights[1]),
                Tread::NONE,
            );
        }
        // A floor leaves out a hair at the sides of each cell. A wall must not: it may run or lean
        // within that hair for a long way, and would have a gap there.
        let margin = if FLOOR { HAIR } else { -HAIR };
        let widths = (!one_file && !one_row).then(|| Profile::new(corners, 2, 0));
        let reach = |z: i32| {
            let Some(widths) = &widths else { return [left, right] };
            let margins = rows.map(|end| if FLOOR || z == end { margin } else { 0.0 });
            let [first, last] = cells(
                widths.over(z, margins).map(|it| clamp(it, [-1.0, f64::from(size.x) + 1.0])),
                normal[0],
            );
            [first.max(left), last.min(right)]
        };
        if level {
            let height = round(heights[0]);
            for z in front..back + 1 {
                let ([first, last], row) = (reach(z), z * size.x);
                (first..last + 1)
                    .for_each(|x| spans.add((row + x) as usize, height, height, tread(0)));
            }
            return;
        }

        self.files.clear();
        if one_file {
            self.files.push(*heights);
        } else {
            let profile = Profile::new(corners, 0, 1);
            self.files.extend((left..right + 1).map(|x| profile.over(x, [margin; 2])));
        }
        let (plane, depths) = (
            Plane::new(corners[0], *normal, margin),
            (!one_row).then(|| Profile::new(corners, 2, 1)),
        );
        for z in front..back + 1 {
            let [first, last] = reach(z);
            if first > last {
                continue;
            }
            let in_row = depths.as_ref().map_or(*heights, |depths| {
                depths.over(z, [margin; 2]).map(|it| clamp(it, *heights))
            });
            let start = plane.centre + plane.along_z * f64::from(z);
            for (x, &in_file) in (first..last + 1).zip(&self.files[(first - left) as usize..]) {
                let centre = start + plane.along_x * f64::from(x);
                let bottom = round(clamp(clamp(centre - plane.tilt, in_file), in_row));
                let top = round(clamp(clamp(centre + plane.tilt, in_file), in_row));
                spans.add(
                    (z * size.x + x) as usize,
                    bottom,
                    top,
                    tread(top.wrapping_sub(round(centre))),
                );
            }
        }
    }
}

/// A triangle in cells from the window's corner, and in ticks.
struct Shape {
    corners: [[f64; 3]; 3],
    normal: [f64; 3],
    files: [i32; 2],
    rows: [i32; 2],
    heights: Range,
    area: u8,
}
