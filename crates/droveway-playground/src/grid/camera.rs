//! A grid, seen from above.

use droveway::Grid;
use droveway_scene::theme;
use eframe::egui::{Pos2, Rect, Response, vec2};
use glam::{Mat4, Vec2, Vec3};

use crate::render::{Lens, solid};
use crate::tools::wheel;

#[derive(Clone, Copy)]
pub struct Camera {
    pub focus: Vec2,
    /// The points that a unit takes.
    pub zoom: f32,
    pub y_up: bool,
    pub rect: Rect,
}

/// The least and the greatest corner.
pub fn extent(grid: &Grid) -> [Vec2; 2] {
    let origin = Vec2::from(grid.origin());
    [origin, origin + Vec2::from(grid.size_in_cells().map(|it| it as f32)) * grid.cell_size()]
}

impl Camera {
    /// The points that a unit takes along each axis.
    pub fn scale(&self) -> Vec2 {
        Vec2::new(self.zoom, if self.y_up { -self.zoom } else { self.zoom })
    }

    pub fn project(&self, at: impl Into<Vec3>) -> Pos2 {
        let offset = (at.into().truncate() - self.focus) * self.scale();
        self.rect.center() + vec2(offset.x, offset.y)
    }

    pub fn unproject(&self, at: Pos2) -> Vec2 {
        let offset = at - self.rect.center();
        self.focus + Vec2::new(offset.x, offset.y) / self.scale()
    }

    fn fitting(&self, grid: &Grid) -> f32 {
        let [low, high] = extent(grid);
        (0.93 * Vec2::new(self.rect.width(), self.rect.height()) / (high - low)).min_element()
    }

    pub fn frame(&mut self, grid: &Grid) {
        let [low, high] = extent(grid);
        (self.focus, self.zoom) = (low.midpoint(high), self.fitting(grid));
    }

    /// A drag moves it if it `may_pan`, and the wheel zooms about the pointer. Returns whether it moved.
    pub fn follow(&mut self, response: &Response, may_pan: bool, grid: &Grid) -> bool {
        let (before, drag) = ((self.focus, self.zoom), response.drag_delta());
        if may_pan {
            self.focus -= Vec2::new(drag.x, drag.y) / self.scale();
        }
        if let Some(pointer) = response.hover_pos().filter(|_| wheel(response) != 1.0) {
            let (aim, least) = (self.unproject(pointer), self.fitting(grid) / 4.0);
            self.zoom = (self.zoom * wheel(response)).min(240.0 / grid.cell_size()).max(least);
            self.focus += aim - self.unproject(pointer);
        }
        (self.focus, self.zoom) != before
    }

    /// For flocks over the grid.
    pub fn lens(&self) -> Lens {
        let size = Vec2::new(self.rect.width(), self.rect.height());
        let (scale, depth) =
            (2.0 * self.scale() / size * Vec2::new(1.0, -1.0), 100.0 * size.x / self.zoom);
        let to_clip = Mat4::from_translation((-self.focus * scale).extend(0.5))
            * Mat4::from_scale(scale.extend(0.5 / depth));
        let [red, green, blue, _] = solid(theme::OPEN).map(f32::from);
        Lens {
            to_clip: to_clip.to_cols_array(),
            eye: self.focus.extend(depth),
            cut: f32::MAX,
            size,
            zoom: self.zoom,
            lift: 0.0,
            haze: Vec3::new(red, green, blue) / 255.0,
            focus: 2.0,
        }
    }
}
