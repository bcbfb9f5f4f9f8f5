//! The library's drawings, coloured and projected onto a page.

use std::collections::BTreeMap;

use droveway::Grid;
use droveway::draw::{Drawing, Tag};
use droveway_import::GridLevel;

use super::legend::{Entry, Sample};
use super::marks::{Marks, Outline, Pixel, outline};
use super::page::Page;
use super::{symbols, theme};
use crate::counts::cells_by_area;

// What needs room is drawn only among cells of at least this many pixels.
const CELL_EDGES_FROM: f32 = 8.0;
const PARENTS_FROM: f32 = 16.0;
const NUMBERS_FROM: f32 = 40.0;

/// A drawing and the page that it goes on.
pub struct Layers<'a> {
    pub page: &'a Page,
    pub drawing: &'a Drawing,
}

impl Layers<'_> {
    /// The convex polygons of the drawing, each put together again from its fan of triangles.
    fn polygons(&self, wanted: impl Fn(Tag) -> bool, mut visit: impl FnMut(Tag, &[Pixel])) {
        let fans = self.drawing.triangles().chunk_by(|a, b| {
            a.tag == b.tag && a.corners[0] == b.corners[0] && a.corners[2] == b.corners[1]
        });
        let mut corners = Vec::new();
        for fan in fans.filter(|fan| wanted(fan[0].tag)) {
            let points = fan[0].corners[..2].iter().chain(fan.iter().map(|it| &it.corners[2]));
            corners.clear();
            corners.extend(points.map(|point| self.page.place(point)));
            visit(fan[0].tag, &corners);
        }
    }

    fn area(&self, wanted: impl Fn(Tag) -> bool) -> Outline {
        let mut area = outline();
        self.polygons(wanted, |_, corners| _ = area.polygon(corners));
        area
    }

    fn lines(&self, tag: Tag, place: impl Fn([Pixel; 2]) -> [Pixel; 2]) -> Outline {
        let mut lines = outline();
        for line in self.drawing.lines().iter().filter(|line| line.tag == tag) {
            lines.line(place(line.ends.map(|end| self.page.place(&end))));
        }
        lines
    }

    /// The open cells, tinted by their areas, and the blocked ones.
    pub fn ground(&self, marks: &mut Marks) {
        marks.fill(&mut self.area(|tag| tag == Tag::Floor), theme::OPEN);
        let mut areas = BTreeMap::new();
        self.polygons(
            |_| true,
            |tag, corners| {
                if let Tag::AreaCell { area, .. } = tag {
                    areas.entry(area).or_insert_with(outline).polygon(corners);
                }
            },
        );
        areas
            .into_iter()
            .for_each(|(area, mut cells)| marks.fill(&mut cells, theme::terrain(area)));
        marks.fill(&mut self.area(|tag| tag == Tag::BlockedCell), theme::BLOCKED);
    }

    /// The cells that A* reached, and those of a path.
    pub fn cells(&self, marks: &mut Marks) {
        marks.fill(
            &mut self.area(|tag| matches!(tag, Tag::SearchClosed { .. })),
            theme::SEARCH_CLOSED,
        );
        marks.fill(&mut self.area(|tag| matches!(tag, Tag::SearchOpen { .. })), theme::SEARCH_OPEN);
        marks.fill(&mut self.area(|tag| tag == Tag::PathCell), theme::PATH_CELL);
    }

    /// The lines between cells, and around obstacles.
    pub fn edges(&self, marks: &mut Marks) {
        if self.page.cell() >= CELL_EDGES_FROM {
            // Along the middle of a row of pixels, where a thin line is sharp.
            let sharp = |ends: [Pixel; 2]| ends.map(|end| end.map(|at| at.round() - 0.5));
            marks.stroke(&mut self.lines(Tag::CellEdge, sharp), theme::CELL_EDGE, 1.0);
        }
        marks.stroke(&mut self.lines(Tag::Obstacle, |ends| ends), theme::OBSTACLE, 2.0);
    }

    /// In each cell that A* reached, a pointer to its parent.
    pub fn search_parents(&self, marks: &mut Marks) {
        let cell = self.page.cell();
        if cell < PARENTS_FROM {
            return;
        }
        let stub =
            |[from, to]: [Pixel; 2]| [from, [0, 1].map(|i| from[i] + 0.2 * (to[i] - from[i]))];
        marks.stroke(&mut self.lines(Tag::SearchParent, stub), theme::SEARCH_PARENT, 1.3);
        for line in self.drawing.lines().iter().filter(|line| line.tag == Tag::SearchParent) {
            marks.disc(self.page.place(&line.ends[0]), (0.1 * cell).min(2.4), theme::SEARCH_PARENT);
        }
    }

    /// In each cell that A* reached, its f, g and h.
    pub fn search_numbers(&self, marks: &mut Marks) {
        if !shows_numbers(self.page) {
            return;
        }
        let mut on_path = Vec::new();
        self.polygons(|tag| tag == Tag::PathCell, |_, corners| on_path.push(corners[0]));
        self.polygons(
            |_| true,
            |tag, corners| {
                let (Tag::SearchOpen { g, h, .. } | Tag::SearchClosed { g, h, .. }) = tag else {
                    return;
                };
                let ([left, one], [right, other]) = (corners[0], corners[2]);
                let (top, bottom) = (one.min(other), one.max(other));
                let colour = if on_path.contains(&corners[0]) { theme::WHITE } else { theme::INK };
                let number = |value: f32| ((value * 10.0).round() / 10.0).to_string();
                marks.text(&number(g + h), [left + 3.0, top + 7.0], 0.0, 10.0, colour);
                marks.text(&number(g), [left + 3.0, bottom - 8.0], 0.0, 9.0, colour);
                marks.text(&number(h), [right - 4.0, bottom - 8.0], 1.0, 9.0, colour);
            },
        );
    }

    /// The lines of paths, this many pixels wide.
    pub fn paths(&self, colour: theme::Colour, width: f32, marks: &mut Marks) {
        marks.stroke(&mut self.lines(Tag::Path, |ends| ends), colour, width);
    }

    /// Starts and goals.
    pub fn figures(&self, marks: &mut Marks) {
        let radius = symbols::radius(self.page.cell());
        let tagged = |tag: Tag| self.drawing.points().iter().filter(move |point| point.tag == tag);
        let places = |tag: Tag| tagged(tag).filter_map(|point| self.page.place_inside(&point.at));
        places(Tag::Start).for_each(|at| symbols::start(at, radius, marks));
        places(Tag::Goal).for_each(|at| symbols::goal(at, radius, marks));
    }
}

pub fn drawing_of(grid: &Grid) -> Drawing {
    let mut drawing = Drawing::new();
    grid.draw(&mut drawing);
    drawing
}

/// A level with all that surrounds it on the page, for paths or agents to go over.
pub fn backdrop(page: &Page, grid: &Grid, title: &str) -> Marks {
    let (drawing, mut marks) = (drawing_of(grid), Marks::default());
    let level = Layers { page, drawing: &drawing };
    level.ground(&mut marks);
    level.edges(&mut marks);
    page.frame(title, &mut marks);
    marks
}

/// The legend of a grid, with the areas that it has now or will have `later`, followed by `more`.
pub fn legend_of(level: &GridLevel, later: &[u8], more: &[Entry]) -> Vec<Entry<String>> {
    let counts = cells_by_area(&level.grid);
    let is_shown = |area: &u8| *area == 0 || counts[usize::from(*area)] > 0 || later.contains(area);
    let areas = (0..32).filter(is_shown).map(|area| {
        let mut label = match area.checked_sub(1).map(|it| level.area_names.get(usize::from(it))) {
            None => "walkable".to_owned(),
            Some(None) => format!("area {area}"),
            Some(Some(name)) => format!("area {area} ({name})"),
        };
        let cost = level.area_costs[usize::from(area)];
        if cost != 1.0 {
            label += &format!(", cost {cost}");
        }
        (Sample::Cell(theme::terrain(area)), label)
    });
    let others =
        [(Sample::Cell(theme::BLOCKED), "blocked")].into_iter().chain(more.iter().copied());
    areas.chain(others.map(|(sample, label)| (sample, label.to_owned()))).collect()
}

/// Whether the cells of this page have room for A*'s numbers.
pub fn shows_numbers(page: &Page) -> bool {
    page.cell() >= NUMBERS_FROM
}

/// A line's width in pixels: this share of a cell, within what stays visible and slim.
pub fn line_width(page: &Page) -> f32 {
    (0.14 * page.cell()).clamp(2.5, 4.5)
}
