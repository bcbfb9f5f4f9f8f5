//! The view of a grid.

mod brush;
mod camera;
mod cast;
mod cells;
mod search;

use droveway::Grid;
use droveway::draw::{Drawing, Line, Tag};
use droveway_scene::{Simulation, theme};
use eframe::egui::{
    Color32, Painter, PointerButton, Pos2, Rect, Response, Sense, Stroke, StrokeKind, Ui,
};
use glam::{Vec2, Vec3};

use self::brush::Brush;
use self::camera::{Camera, extent};
use self::cells::Cells;
pub use self::search::Search;
use crate::deeds::{figure, figures};
use crate::drawn::Drawn;
use crate::look::{self, paint};
use crate::render::{Layer, Picture, Renderer};
use crate::session::Session;
use crate::space::sky;
use crate::tools::{Hand, Tool};

/// The size of a cell, in points, from which the lines between cells are drawn.
const FOR_EDGES: f32 = 7.0;

/// What an area costs when it is first painted. At 1 it would seem to do nothing.
const FIRST_COST: f32 = 4.0;

pub struct GridView {
    pub camera: Camera,
    /// Until the user moves the camera, it keeps the whole grid in view.
    pub is_framed: bool,
    pub shows_edges: bool,
    pub shows_outlines: bool,
    pub shows_paths: bool,
    pub brush: Brush,
    pub search: Option<Search>,
    /// Those that some cell has, as bits.
    pub areas: u32,
    extent: ([Vec2; 2], f32),
    drawn: Drawn,
    cells: Cells,
    lines: Vec<Line>,
}

/// Those of the picked agent, or else of the level.
pub fn area_costs(simulation: &Simulation, picked: Option<usize>) -> [f32; 32] {
    let own = figure(simulation, picked).map(|it| it.settings.area_costs);
    own.or(simulation.grid_level().map(|it| it.area_costs)).unwrap_or([1.0; 32])
}

impl GridView {
    pub fn new(grid: &Grid) -> Self {
        Self {
            camera: Camera { focus: Vec2::ZERO, zoom: 1.0, y_up: false, rect: Rect::NOTHING },
            is_framed: false,
            shows_edges: true,
            shows_outlines: true,
            shows_paths: true,
            brush: Brush { width: (grid.size_in_cells()[0] / 100).max(1), area: 1, last: None },
            search: None,
            areas: 0,
            extent: (extent(grid), grid.cell_size()),
            drawn: Drawn::default(),
            cells: Cells::default(),
            lines: Vec::new(),
        }
    }

    /// Whether a grid has the same cells in the same places as its own.
    pub fn suits(&self, grid: &Grid) -> bool {
        self.extent == (extent(grid), grid.cell_size())
    }

    /// What the brush's area will cost, if no cell has it yet and it has no cost of its own.
    pub fn first_cost(&self, session: &Session, hand: &Hand) -> Option<f32> {
        let (area, costs) = (self.brush.area, area_costs(session.simulation(), hand.agent));
        (hand.tool == Tool::Cost && self.areas >> area & 1 == 0 && costs[usize::from(area)] == 1.0)
            .then_some(FIRST_COST)
    }

    /// For another load of its scene.
    pub fn renewed(self) -> Self {
        Self { drawn: Drawn::default(), ..self }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        hand: &mut Hand,
        renderer: Option<&mut Renderer>,
    ) {
        let response = ui.allocate_rect(ui.max_rect(), Sense::CLICK | Sense::DRAG);
        self.camera.rect = response.rect;
        self.point(ui, &response, session, hand);
        let simulation = session.simulation();
        let Some(world) = simulation.on_grid() else { return };
        let (grid, painter) = (world.map(), ui.painter_at(response.rect));
        if self.drawn.is_stale(session, world, Grid::state_hash) {
            self.redraw(ui, grid);
        }
        self.cells.paint(&painter, &self.camera, grid);
        if hand.tool == Tool::Search {
            let search = self.search.get_or_insert_with(|| Search::new(grid));
            search.drag(&response, &self.camera, grid);
            search.refresh(ui.ctx(), grid, area_costs(simulation, hand.agent), self.drawn.hash);
            search.paint_cells(&painter, &self.camera, grid);
        }
        self.paint_lines(&painter, grid);
        match &self.search {
            Some(search) if hand.tool == Tool::Search => {
                search.paint(&painter, &self.camera, grid, &response)
            }
            _ => {
                if self.shows_paths {
                    cast::paths(&painter, &self.camera, world, hand.agent);
                }
                cast::draw(&painter, &self.camera, simulation, world, hand.agent);
            }
        }
        if let Some(at) = response.hover_pos().filter(|_| self.brush.paint(hand.tool).is_some()) {
            let first = self.brush.corner(grid, self.camera.unproject(at));
            let corners = [first, first + self.brush.width as f32]
                .map(|it| self.extent.0[0] + it * grid.cell_size());
            painter.rect_stroke(
                self.on_screen(corners),
                0.0,
                Stroke::new(1.5, look::ACCENT),
                StrokeKind::Middle,
            );
        }
        if let Some(renderer) = renderer.filter(|_| !simulation.flocks().is_empty()) {
            let mut moving = Layer::default();
            sky::draw(&mut moving, session, hand, 1.0 / self.camera.zoom);
            let picture = Picture {
                lens: self.camera.lens(),
                lasting: Vec::new(),
                moving,
                flocks: sky::boids(session),
            };
            renderer.paint(ui, response.rect, &picture);
        }
    }

    /// Moves the camera, and uses the tool.
    fn point(&mut self, ui: &Ui, response: &Response, session: &mut Session, hand: &mut Hand) {
        let (Some(grid), Some(level)) =
            (session.simulation().grid(), session.simulation().grid_level())
        else {
            return;
        };
        self.camera.y_up = level.y_up;
        if !self.is_framed {
            self.camera.frame(grid);
        }
        let paint = self.brush.paint(hand.tool);
        let is_busy = response.dragged_by(PointerButton::Primary)
            && (paint.is_some() || hand.tool == Tool::Search);
        self.is_framed |= self.camera.follow(response, !is_busy, grid);

        let is_down = response.clicked()
            || response.is_pointer_button_down_on() && ui.input(|it| it.pointer.primary_down());
        match (response.interact_pointer_pos().filter(|_| is_down), paint) {
            (Some(at), Some(paint)) => {
                self.first_cost(session, hand).inspect(|&it| session.set_cost(self.brush.area, it));
                self.brush.stroke(session, paint, self.camera.unproject(at));
            }
            (Some(at), None) if response.clicked() => {
                let under =
                    self.agent_at(session.simulation(), at).filter(|&it| Some(it) != hand.agent);
                hand.click(ui, session, under, Some(self.camera.unproject(at).extend(0.0)), 0);
            }
            _ => self.brush.last = None,
        }
        hand.steer(ui, session, [Vec3::X, Vec3::Y * -self.camera.scale().y.signum()]);
    }

    fn agent_at(&self, simulation: &Simulation, at: Pos2) -> Option<usize> {
        let count = figures(simulation).count();
        let gaps = figures(simulation).map(|it| {
            (
                self.camera.project(it.at).distance(at) - cast::radius(&self.camera, &it, count),
                it.number,
            )
        });
        gaps.filter(|it| it.0 <= 3.0).min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
    }

    fn redraw(&mut self, ui: &Ui, grid: &Grid) {
        let mut drawing = Drawing::new();
        grid.draw(&mut drawing);
        self.cells.fill(ui.ctx(), grid, &drawing, |tag| match tag {
            Tag::BlockedCell => Some(paint(theme::BLOCKED)),
            Tag::AreaCell { area, .. } => Some(paint(theme::terrain(area))),
            _ => Some(paint(theme::OPEN)),
        });
        let bit = |tag| if let Tag::AreaCell { area, .. } = tag { 1 << area } else { 0 };
        self.areas = drawing.triangles().iter().fold(0, |areas, it| areas | bit(it.tag));
        self.lines = drawing.lines().to_vec();
    }

    fn on_screen(&self, corners: [Vec2; 2]) -> Rect {
        Rect::from_points(&corners.map(|it| self.camera.project(it.extend(0.0))))
    }

    fn paint_lines(&self, painter: &Painter, grid: &Grid) {
        let has_edges = self.shows_edges && self.camera.zoom * grid.cell_size() >= FOR_EDGES;
        for line in &self.lines {
            let stroke = match line.tag {
                Tag::CellEdge if has_edges => Stroke::new(1.0, Color32::from_black_alpha(22)),
                Tag::Obstacle if self.shows_outlines => Stroke::new(1.5, paint(theme::OBSTACLE)),
                _ => continue,
            };
            let ends = line.ends.map(|it| self.camera.project(it));
            if Rect::from_points(&ends).intersects(self.camera.rect) {
                painter.line_segment(ends, stroke);
            }
        }
        painter.rect_stroke(
            self.on_screen(self.extent.0),
            0.0,
            Stroke::new(1.0, paint(theme::BORDER)),
            StrokeKind::Outside,
        );
    }
}
