//! A camera that circles a point.

use droveway_scene::theme::Colour;
use eframe::egui::{PointerButton, Pos2, Rect, Response, pos2};
use glam::camera::rh::{proj, view};
use glam::{Mat4, Vec2, Vec3};

use crate::render::{Lens, solid};
use crate::tools::wheel;

/// From the top of the view to its bottom, in radians.
const FIELD: f32 = 0.6;
/// In radians for each point that the pointer moves.
const TURN: f32 = 0.006;
const STEEPEST: f32 = 1.56;

#[derive(Clone, Copy)]
pub struct Ray {
    pub from: Vec3,
    pub way: Vec3,
}

impl Ray {
    /// Where it meets a plane ahead of it.
    pub fn on_plane(self, point: Vec3, normal: Vec3) -> Option<Vec3> {
        let distance = (point - self.from).dot(normal) / self.way.dot(normal);
        (distance > 0.0 && distance.is_finite()).then(|| self.from + self.way * distance)
    }

    /// How far ahead it enters a box.
    pub fn into_box(self, corners: [Vec3; 2]) -> Option<f32> {
        let [a, b] = corners.map(|it| (it - self.from) / self.way);
        let near = a.min(b).max_element().max(0.0);
        (near <= a.max(b).min_element()).then_some(near)
    }
}

#[derive(Clone, Copy)]
pub struct Orbit {
    pub focus: Vec3,
    pub distance: f32,
    /// In radians: about Y from +Z, and above the horizon.
    pub turn: f32,
    pub tilt: f32,
    pub rect: Rect,
}

impl Orbit {
    /// The unit vectors of the screen's right and up, and the one toward the eye.
    pub fn axes(&self) -> [Vec3; 3] {
        let ((sin, cos), (rise, run)) = (self.turn.sin_cos(), self.tilt.sin_cos());
        let (right, back) = (Vec3::new(cos, 0.0, -sin), Vec3::new(sin * run, rise, cos * run));
        [right, back.cross(right), back]
    }

    pub fn eye(&self) -> Vec3 {
        self.focus + self.axes()[2] * self.distance
    }

    /// The points that a unit takes at a depth of 1.
    fn zoom(&self) -> f32 {
        self.rect.height() / 2.0 / (FIELD / 2.0).tan()
    }

    /// The same at a point.
    pub fn scale_at(&self, at: Vec3) -> f32 {
        self.zoom() / (self.eye() - at).dot(self.axes()[2])
    }

    /// `None` if it is behind the eye.
    pub fn project(&self, at: Vec3) -> Option<Pos2> {
        self.projector()(at)
    }

    /// The same for many points.
    pub fn projector(&self) -> impl Fn(Vec3) -> Option<Pos2> + use<> {
        let ([right, up, back], eye, zoom, centre) =
            (self.axes(), self.eye(), self.zoom(), self.rect.center());
        move |at| {
            let (offset, scale) = (at - eye, zoom / (eye - at).dot(back));
            (scale > 0.0).then(|| {
                pos2(centre.x + offset.dot(right) * scale, centre.y - offset.dot(up) * scale)
            })
        }
    }

    pub fn ray(&self, through: Pos2) -> Ray {
        let ([right, up, back], off) = (self.axes(), (through - self.rect.center()) / self.zoom());
        Ray { from: self.eye(), way: (right * off.x - up * off.y - back).normalize() }
    }

    /// Moves as near as it can with all of a box in the middle of the view.
    pub fn frame(&mut self, [low, high]: [Vec3; 2]) {
        let corners = (0..8).map(|it| {
            Vec3::select(glam::BVec3::new(it & 1 > 0, it & 2 > 0, it & 4 > 0), high, low)
        });
        let ([right, up, back], half) = (self.axes(), 0.48 * self.rect.size() / self.zoom());
        self.focus = low.midpoint(high);
        // Near corners seem larger, so the middle of the box is not that of its picture.
        for _ in 0..4 {
            let needed = |it: Vec3| {
                it.dot(back) + (it.dot(right).abs() / half.x).max(it.dot(up).abs() / half.y)
            };
            self.distance = corners.clone().map(|it| needed(it - self.focus)).fold(1e-3, f32::max);
            let seen = Rect::from_points(
                &corners.clone().filter_map(self.projector()).collect::<Vec<_>>(),
            );
            let off = (seen.center() - self.rect.center()) * self.distance / self.zoom();
            if off.is_finite() {
                self.focus += 0.7 * (right * off.x - up * off.y);
            }
        }
    }

    /// The left button turns it, unless that `is_busy`. The others move it, and the wheel brings it toward the
    /// pointer. Returns whether it moved.
    pub fn follow(&mut self, response: &Response, is_busy: bool) -> bool {
        let ([right, up, _], drag, before) = (self.axes(), response.drag_delta(), self.eye());
        if response.dragged_by(PointerButton::Primary) && !is_busy {
            self.turn -= drag.x * TURN;
            self.tilt = (self.tilt + drag.y * TURN).clamp(-STEEPEST, STEEPEST);
        } else if !response.dragged_by(PointerButton::Primary) {
            self.focus += (up * drag.y - right * drag.x) * self.distance / self.zoom();
        }
        let factor = wheel(response);
        let aim =
            response.hover_pos().and_then(|it| self.ray(it).on_plane(self.focus, self.axes()[2]));
        if let Some(aim) =
            aim.filter(|_| factor != 1.0 && (1e-3..1e10).contains(&(self.distance / factor)))
        {
            self.focus = aim + (self.focus - aim) / factor;
            self.distance /= factor;
        }
        self.eye() != before
    }

    pub fn lens(&self, cut: f32, lift: f32, haze: Colour) -> Lens {
        let ([_, up, _], [red, green, blue, _]) = (self.axes(), solid(haze).map(f32::from));
        let to_clip: Mat4 = proj::directx::perspective_infinite_reverse(
            FIELD,
            self.rect.aspect_ratio(),
            self.distance / 50.0,
        ) * view::look_at_mat4(self.eye(), self.focus, up);
        Lens {
            to_clip: to_clip.to_cols_array(),
            eye: self.eye(),
            cut,
            size: Vec2::new(self.rect.width(), self.rect.height()),
            zoom: self.zoom(),
            lift,
            haze: Vec3::new(red, green, blue) / 255.0,
            focus: self.distance,
        }
    }
}
