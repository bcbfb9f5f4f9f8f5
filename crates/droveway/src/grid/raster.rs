//! The cells that a shape blocks.
//!
//! Each cell has a core, and around it a margin as wide as the tolerance. A shape blocks the cells
//! whose cores it overlaps. Where it overlaps only a margin, that is forgiven if it pokes in from
//! such a cell, and blocks otherwise. So a wall that runs along the margins, touching no core, still
//! closes every step across it.

use std::ops::Range;

use super::cell::{Block, Cell};
use super::frame::Frame;
use crate::geometry::{Figure, Shape, Spans};

/// The most that rounding is forgiven, in cells, however far out the shape lies.
const MAX_SLACK: f64 = 0.05;
/// How many cells are counted at a time: few enough to stay in the cache.
const BAND_CELLS: i32 = 1 << 18;

/// Calls `visit` once for each cell of the grid that a checked shape blocks.
pub(super) fn rasterise(frame: &Frame, shape: &Shape, mut visit: impl FnMut(Cell)) {
    let (stencil, scratch) = (Stencil::new(frame, shape), &mut Scratch::default());
    for y in stencil.rows.clone() {
        stencil.runs(y, scratch, |run| run.for_each(|x| visit(Cell::new(x, y))));
    }
}

/// Calls `visit` with the first cell of each row, and how many of some checked shapes block each of its cells.
///
/// Only the ends of runs are marked, and then summed along the row, so a shape costs its rows and not its cells.
pub(super) fn count_cover<'a>(
    frame: &Frame,
    shapes: impl Iterator<Item = &'a Shape>,
    mut visit: impl FnMut(Cell, &[u32]),
) {
    let stencils: Vec<Stencil> = shapes.map(|shape| Stencil::new(frame, shape)).collect();
    if stencils.is_empty() {
        return;
    }
    let (width, height) = (frame.size.x as usize + 1, (BAND_CELLS / frame.size.x).max(1));
    let (mut marks, scratch) = (Vec::new(), &mut Scratch::default());
    for top in (0..frame.size.y).step_by(height as usize) {
        let bottom = (top + height).min(frame.size.y);
        marks.clear();
        marks.resize((bottom - top) as usize * width, 0_u32);
        for stencil in &stencils {
            for y in stencil.rows.start.max(top)..stencil.rows.end.min(bottom) {
                let row = &mut marks[(y - top) as usize * width..];
                stencil.runs(y, scratch, |run| {
                    let (start, end) = (run.start as usize, run.end as usize);
                    (row[start], row[end]) = (row[start].wrapping_add(1), row[end].wrapping_sub(1));
                });
            }
        }
        for (y, row) in (top..).zip(marks.chunks_mut(width)) {
            let mut count = 0_u32;
            for mark in row.iter_mut() {
                count = count.wrapping_add(*mark);
                *mark = count;
            }
            visit(Cell::new(0, y), &row[..width - 1]);
        }
    }
}

/// A shape, measured in the cells of one grid.
struct Stencil {
    figure: Figure,
    margin: f64,
    /// Those of the grid that it touches.
    rows: Range<i32>,
    /// The number of the grid's columns.
    width: i32,
}

/// Where a figure crosses the bands in and around one row.
#[derive(Default)]
struct Scratch {
    row: Spans,
    /// The row's low margin, core and high margin.
    parts: [Spans; 3],
    /// The cores of the rows before and after it.
    beside: [Spans; 2],
}

impl Stencil {
    fn new(frame: &Frame, shape: &Shape) -> Self {
        let figure = shape.figure().relative_to(frame.origin, frame.cell_size);
        let [across, down] = [figure.extent(0), figure.extent(1)];

        // A shape that was meant to end on a cell's edge misses it by the rounding of its `f32`s.
        let furthest = across.into_iter().chain(down).map(f64::abs).fold(0.0, f64::max);
        let slack = 2.0 * f64::from(f32::EPSILON) * (furthest + frame.reach() / frame.cell_size);
        let margin = (f64::from(shape.tolerance) / frame.cell_size).max(slack.min(MAX_SLACK));
        Self { figure, margin, rows: touched(down, frame.size.y), width: frame.size.x }
    }

    /// The low margin (-1), core (0) or high margin (1) of a column or a row.
    fn part(&self, index: i32, side: i32) -> [f64; 2] {
        let cuts = [0.0, self.margin, 1.0 - self.margin, 1.0].map(|cut| f64::from(index) + cut);
        [cuts[(side + 1) as usize], cuts[(side + 2) as usize]]
    }

    /// Calls `visit` with the columns that it blocks in a row, as runs that are neither empty nor overlap.
    fn runs(&self, y: i32, scratch: &mut Scratch, mut visit: impl FnMut(Range<i32>)) {
        let Scratch { row, parts: [low, core, high], beside: [before, after] } = scratch;
        self.figure.cross([y.into(), f64::from(y) + 1.0], row);
        self.figure.cross(self.part(y, 0), core);
        let (mut x, mut has_margins) = (0, false);
        for &range in row.ranges() {
            let columns = touched(range, self.width);
            x = x.max(columns.start);
            while x < columns.end {
                if let Some(end) = core.end_of_overlap(self.part(x, 0)) {
                    let past = (end as i32).clamp(x + 1, columns.end);
                    visit(std::mem::replace(&mut x, past)..past);
                    continue;
                }
                // Most rows have no cell that is touched only in its margin.
                if !std::mem::replace(&mut has_margins, true) {
                    self.figure.cross(self.part(y, -1), low);
                    self.figure.cross(self.part(y, 1), high);
                    self.figure.cross(self.part(y - 1, 0), before);
                    self.figure.cross(self.part(y + 1, 0), after);
                }
                if self.blocks_from_margin(x, [low, core, high], [before, core, after]) {
                    visit(x..x + 1);
                }
                x += 1;
            }
        }
    }

    /// Given where it crosses the three parts of the cell's row, and the cores of the three rows around.
    fn blocks_from_margin(&self, x: i32, parts: [&Spans; 3], cores: [&Spans; 3]) -> bool {
        let in_core = |x: i32, below: i32| cores[(below + 1) as usize].overlap(self.part(x, 0));
        Block::around(Cell::default(), 1).cells().any(|side| {
            parts[(side.y + 1) as usize].overlap(self.part(x, side.x))
                && !(in_core(x + side.x, side.y) || in_core(x + side.x, 0) || in_core(x, side.y))
        })
    }
}

/// The columns or rows, of so many, that a range reaches into.
fn touched([low, high]: [f64; 2], count: i32) -> Range<i32> {
    (libm::floor(low) as i32).max(0)..(libm::ceil(high) as i32).min(count)
}
