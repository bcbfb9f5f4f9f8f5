//! The layout: a caption, the map with its coordinates along two sides, and a legend.

use droveway_import::GridLevel;

use super::legend::{self, Entry};
use super::marks::{Marks, Pixel, outline};
use super::text;
use super::theme::{BORDER, FAINT_INK, INK, PAPER};

// All in pixels.
const MARGIN: f32 = 28.0;
const HEADER: f32 = 96.0;
/// Left of the map, for the row numbers.
const GUTTER: f32 = 52.0;
const MIN_WIDTH: f32 = 720.0;
/// A map is drawn as large as fits in this, at a whole number of pixels a cell.
const ROOM: Pixel = [960.0, 768.0];
/// A map whose cells would be small gets this much, so that 512² has two pixels a cell.
const LARGE_ROOM: f32 = 1100.0;
/// Up to this a map keeps one pixel a cell. A larger one is shrunk to it.
const MAX_SIDE: f32 = 2048.0;
const MAX_CELL: f32 = 64.0;
const TICK_SPACING: f32 = 64.0;

pub struct Page {
    size: Pixel,
    /// The map's corners on the page.
    first: Pixel,
    last: Pixel,
    /// The map's top left corner in the world.
    origin: [f64; 2],
    /// For each axis, 1 if it runs right or down the page, and otherwise -1.
    signs: [f64; 2],
    /// Pixels to a world unit, or 0 for a map with no coordinates.
    scale: f64,
    cell: f32,
    legend: Vec<Entry<String>>,
}

impl Page {
    pub fn new(GridLevel { grid, y_up, .. }: &GridLevel, legend: Vec<Entry<String>>) -> Self {
        let [columns, rows] = grid.size_in_cells().map(|count| count as f32);
        let longer = columns.max(rows);
        let cell = match (ROOM[0] / columns).min(ROOM[1] / rows).floor() {
            cell @ 4.0.. => cell.min(MAX_CELL),
            _ => (LARGE_ROOM / longer).floor().clamp(1.0, 4.0).min(MAX_SIDE / longer),
        };
        let scale = f64::from(cell) / f64::from(grid.cell_size());
        let mut page = Self { cell, ..Self::around([columns * cell, rows * cell], legend) }
            .ruled(grid.origin(), scale);
        if *y_up {
            page.origin[1] += f64::from(rows) * f64::from(grid.cell_size());
            page.signs[1] = -1.0;
        }
        page
    }

    /// The page for a map of this many pixels, which has no coordinates.
    pub fn around(map: Pixel, legend: Vec<Entry<String>>) -> Self {
        let width = (GUTTER + map[0].ceil() + MARGIN).max(MIN_WIDTH);
        let first = [(GUTTER + (width - GUTTER - MARGIN - map[0]) / 2.0).round(), HEADER];
        let height =
            HEADER + map[1].ceil() + legend::height(&legend, width - GUTTER - MARGIN) + MARGIN;
        Self {
            size: [width, height],
            first,
            last: [first[0] + map[0], first[1] + map[1]],
            origin: [0.0; 2],
            signs: [1.0; 2],
            scale: 0.0,
            cell: 0.0,
            legend,
        }
    }

    /// With coordinates: those of the map's top left corner, and the pixels to a world unit.
    pub fn ruled(self, origin: [f32; 2], scale: f64) -> Self {
        Self { origin: origin.map(f64::from), scale, ..self }
    }

    /// The map's top left corner on the page.
    pub fn corner(&self) -> Pixel {
        self.first
    }

    /// The same in the world.
    pub fn origin(&self) -> [f32; 2] {
        self.origin.map(|it| it as f32)
    }

    /// A direction of the world, on the page.
    pub fn direction(&self, [x, y]: [f32; 2]) -> Pixel {
        [x, y * self.signs[1] as f32]
    }

    pub fn map_size(&self) -> Pixel {
        [0, 1].map(|axis| self.last[axis] - self.first[axis])
    }

    pub fn size(&self) -> [u16; 2] {
        self.size.map(|side| side as u16)
    }

    /// The width of a cell, in pixels.
    pub fn cell(&self) -> f32 {
        self.cell
    }

    /// A length in world units, in pixels.
    pub fn pixels(&self, length: f32) -> f32 {
        (f64::from(length) * self.scale) as f32
    }

    /// Where a world point is on the page.
    pub fn place(&self, point: &[f32]) -> Pixel {
        let along = |axis: usize| {
            ((f64::from(point[axis]) - self.origin[axis]) * self.signs[axis] * self.scale)
                .clamp(-1e6, 1e6)
        };
        [self.first[0] + along(0) as f32, self.first[1] + along(1) as f32]
    }

    /// The same, unless the point is outside the map.
    pub fn place_inside(&self, point: &[f32]) -> Option<Pixel> {
        let at = self.place(point);
        (0..2).all(|axis| (self.first[axis]..=self.last[axis]).contains(&at[axis])).then_some(at)
    }

    /// Draws all that surrounds the map, over whatever sticks out of it.
    pub fn frame(&self, title: &str, marks: &mut Marks) {
        let ([left, top], [right, bottom]) = (self.first, self.last);
        let hole = [[left, top], [left, bottom], [right, bottom], [right, top]];
        marks.fill(outline().rectangle([0.0; 2], self.size).polygon(&hole), PAPER);
        marks.stroke(
            outline().rectangle([left - 0.5, top - 0.5], [right + 0.5, bottom + 0.5]),
            BORDER,
            1.0,
        );
        marks.text(&text::fit(title, 22.0, self.room()), [GUTTER, 30.0], 0.0, 22.0, INK);
        if self.scale > 0.0 {
            self.ticks(marks);
        }
        legend::draw(&self.legend, [GUTTER, bottom.ceil()], self.room(), marks);
    }

    /// Writes the line under the title.
    pub fn detail(&self, detail: &str, marks: &mut Marks) {
        marks.text(&text::fit(detail, 14.0, self.room()), [GUTTER, 56.0], 0.0, 14.0, FAINT_INK);
    }

    fn room(&self) -> f32 {
        self.size[0] - GUTTER - MARGIN
    }

    /// Labels round coordinates along the top and the left.
    fn ticks(&self, marks: &mut Marks) {
        let (step, decimals) = round_length(f64::from(TICK_SPACING) / self.scale);
        let mut lines = outline();
        for axis in 0..2 {
            let step = step * self.signs[axis];
            let first = (self.origin[axis] / step - 1e-6).ceil();
            for count in 0..=(self.size[axis] / TICK_SPACING) as u32 {
                let value = (first + f64::from(count)) * step + 0.0; // Never -0.
                let along = (value - self.origin[axis]) * self.signs[axis];
                let at = self.first[axis] + (along * self.scale) as f32;
                if at > self.last[axis] + 0.5 {
                    break;
                }
                let out = |by: f32| {
                    if axis == 0 { [at, self.first[1] - by] } else { [self.first[0] - by, at] }
                };
                lines.line([out(1.0), out(5.0)]);
                let (gap, align) = [(13.0, 0.5), (9.0, 1.0)][axis];
                marks.text(&format!("{value:.decimals$}"), out(gap), align, 11.0, FAINT_INK);
            }
        }
        marks.stroke(&mut lines, BORDER, 1.0);
    }
}

/// The shortest length of 1, 2 or 5 times a power of ten that is at `least` this, and the decimals
/// that it takes to write it.
pub fn round_length(least: f64) -> (f64, usize) {
    let steps = [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powf(least.log10().floor()));
    let step = steps.into_iter().find(|&step| step >= least).unwrap_or(10.0 * steps[0]);
    (step, (-step.log10() - 1e-9).ceil().max(0.0) as usize)
}
