//! One query of A*, to be stepped through.

use droveway::draw::{Drawing, Tag};
use droveway::{Grid, Heuristic, Path, PathOptions, Pathfinder};
use droveway_scene::theme;
use eframe::egui::{
    Align2, Color32, Context, FontId, Painter, PointerButton, Rect, Response, Stroke, vec2,
};
use glam::{Vec2, Vec3};

use super::camera::Camera;
use super::cells::{Cells, rectangles, span};
use crate::look::{self, paint};
use crate::places::{joined_to, middle_cell, open_cells};

/// The sizes of a cell, in points, from which its parent and its costs are drawn.
const FOR_PARENTS: f32 = 12.0;
const FOR_COSTS: f32 = 44.0;
/// A search is played in about so many seconds, but no slower than so many cells in one.
const PLAY_SECONDS: f32 = 12.0;
const SLOWEST: f32 = 8.0;

/// The ends, the heuristic, the costs and the map's hash. The numbers are bits, since Rust 1.95 crashes on comparing
/// arrays of floats for WebAssembly with SIMD.
type Query = ([[u32; 2]; 2], Heuristic, [u32; 32], Option<u64>);

pub struct Search {
    /// The start and the goal.
    pub ends: [Vec2; 2],
    pub heuristic: Heuristic,
    /// How many expansions are shown. `None` for all.
    pub shown: Option<f32>,
    pub is_playing: bool,
    pub path: Path<Grid>,
    finder: Pathfinder<Grid>,
    asked: Option<Query>,
    /// The cells after so many expansions.
    drawn: Option<u32>,
    drawing: Drawing,
    cells: Cells,
    held: usize,
}

impl Search {
    /// Between two cells that are joined and far apart.
    pub fn new(grid: &Grid) -> Self {
        let middle = middle_cell(grid).unwrap_or_default();
        let open = joined_to(middle, grid, &open_cells(grid));
        let (mut open, middle) =
            (Vec::from_iter(open.into_iter().map(Vec3::truncate)), middle.truncate());
        open.sort_by(|a, b| (a.x + 0.2 * a.y).total_cmp(&(b.x + 0.2 * b.y)));
        let ends = [open.len() / 10, open.len() * 9 / 10]
            .map(|it| open.get(it).copied().unwrap_or(middle));
        Self {
            ends,
            heuristic: Heuristic::Octile,
            shown: None,
            is_playing: false,
            path: Path::new(),
            finder: Pathfinder::new(),
            asked: None,
            drawn: None,
            drawing: Drawing::new(),
            cells: Cells::default(),
            held: 0,
        }
    }

    /// All the expansions that it took.
    pub fn steps(&self) -> u32 {
        self.finder.search_steps()
    }

    pub fn step(&self) -> u32 {
        self.shown.map_or(u32::MAX, |it| it as u32).min(self.steps())
    }

    /// How many cells are open, and how many closed.
    pub fn counts(&self) -> [usize; 2] {
        let open =
            rectangles(&self.drawing).filter(|it| matches!(it.tag, Tag::SearchOpen { .. })).count();
        [open, self.drawing.triangles().len() / 2 - open]
    }

    /// The left button takes whichever end is nearer.
    pub fn drag(&mut self, response: &Response, camera: &Camera, grid: &Grid) {
        let Some(at) = response.interact_pointer_pos().map(|it| camera.unproject(it)) else {
            return;
        };
        if response.ctx.input(|it| it.pointer.primary_pressed()) {
            self.held = usize::from(at.distance(self.ends[1]) < at.distance(self.ends[0]));
        }
        if response.clicked() || response.dragged_by(PointerButton::Primary) {
            let centre = grid.cell_at(at).and_then(|it| grid.centre_of(it));
            self.ends[self.held] = centre.map_or(self.ends[self.held], Vec2::from);
        }
    }

    pub fn refresh(&mut self, context: &Context, grid: &Grid, costs: [f32; 32], hash: Option<u64>) {
        let asked = Some((
            self.ends.map(|it| it.to_array().map(f32::to_bits)),
            self.heuristic,
            costs.map(f32::to_bits),
            hash,
        ));
        if std::mem::replace(&mut self.asked, asked) != asked {
            let options = PathOptions::default().with_search(droveway::Search::AStar);
            let options = options.with_heuristic(self.heuristic).with_area_costs(costs);
            // The ends are cells of the grid, and the costs are those of an agent.
            _ = self.finder.find_into(grid, self.ends[0], self.ends[1], &options, &mut self.path);
            self.drawn = None;
        }
        if self.is_playing {
            let pace = (self.steps() as f32 / PLAY_SECONDS).max(SLOWEST);
            let next = self.shown.unwrap_or(0.0) + pace * context.input(|it| it.stable_dt);
            self.shown = Some(next).filter(|&it| it < self.steps() as f32);
            self.is_playing = self.shown.is_some();
            context.request_repaint();
        }
        if self.drawn.replace(self.step()) != Some(self.step()) {
            let step = self.step();
            self.drawing.clear();
            self.finder.draw_search(grid, step, &mut self.drawing);
            self.cells.fill(context, grid, &self.drawing, |tag| {
                let is_open = matches!(tag, Tag::SearchOpen { .. });
                Some(
                    paint(if is_open { theme::SEARCH_OPEN } else { theme::SEARCH_CLOSED })
                        .gamma_multiply(0.85),
                )
            });
        }
    }

    pub fn paint_cells(&self, painter: &Painter, camera: &Camera, grid: &Grid) {
        self.cells.paint(painter, camera, grid);
    }

    pub fn paint(&self, painter: &Painter, camera: &Camera, grid: &Grid, response: &Response) {
        let size = camera.zoom * grid.cell_size();
        let is_seen = |at| camera.rect.expand(size).contains(at);
        for line in self.drawing.lines().iter().filter(|_| size >= FOR_PARENTS) {
            let [cell, parent] = line.ends.map(|it| camera.project(it));
            // Around a number it starts further out.
            let from = if size >= FOR_COSTS { 0.36 } else { 0.0 };
            if is_seen(cell) {
                let stroke = Stroke::new(1.0, paint(theme::SEARCH_PARENT));
                painter.line_segment([from, from + 0.3].map(|it| cell.lerp(parent, it)), stroke);
            }
        }
        if self.step() == self.steps() {
            let points = self.path.points().iter().map(|&[x, y]| camera.project([x, y, 0.0]));
            let opacity = if size >= FOR_COSTS { 0.5 } else { 1.0 };
            painter.line(
                points.collect(),
                Stroke::new(3.0, paint(theme::PATH).gamma_multiply(opacity)),
            );
        }
        let pointed = response.hover_pos().and_then(|it| grid.cell_at(camera.unproject(it)));
        for triangle in rectangles(&self.drawing).filter(|_| size >= FOR_COSTS || pointed.is_some())
        {
            let (Tag::SearchOpen { g, h, .. } | Tag::SearchClosed { g, h, .. }) = triangle.tag
            else {
                continue;
            };
            let centre = camera
                .project(Vec3::from(triangle.corners[0]).midpoint(triangle.corners[2].into()));
            if size >= FOR_COSTS && is_seen(centre) {
                label(painter, Rect::from_center_size(centre, vec2(size, size)), g, h);
            }
            if let Some([x, y]) =
                pointed.filter(|it| *it == span(grid, triangle).map(|it| it.start as u32))
            {
                let state =
                    if matches!(triangle.tag, Tag::SearchOpen { .. }) { "open" } else { "closed" };
                let words = format!(
                    "Cell {x}, {y} is {state}\ng {g:.2} from the start\nh {h:.2} to the goal, by estimate\nf {:.2} in all",
                    g + h
                );
                response.clone().on_hover_text_at_pointer(words);
            }
        }
        for (at, colour) in self.ends.into_iter().zip([theme::START, theme::GOAL]) {
            let at = camera.project(at.extend(0.0));
            if size >= FOR_COSTS {
                painter.circle_stroke(at, 0.3 * size, Stroke::new(3.0, paint(colour)));
            } else {
                painter.circle(
                    at,
                    (0.42 * size).max(7.0),
                    paint(colour),
                    Stroke::new(2.0, Color32::WHITE),
                );
            }
        }
    }
}

/// As textbooks have it: g at the top left, h at the top right, and f in the middle.
fn label(painter: &Painter, cell: Rect, g: f32, h: f32) {
    let write = |at, anchor, cost: f32, size: f32, colour| {
        let digits = usize::from(cost < 100.0);
        let font = FontId::proportional((size * cell.width().min(72.0)).round());
        painter.text(at, anchor, format!("{cost:.digits$}"), font, colour);
    };
    let inner = cell.shrink(0.07 * cell.width());
    write(inner.left_top(), Align2::LEFT_TOP, g, 0.19, look::FAINT);
    write(inner.right_top(), Align2::RIGHT_TOP, h, 0.19, look::FAINT);
    write(cell.center(), Align2::CENTER_CENTER, g + h, 0.26, look::INK);
}
