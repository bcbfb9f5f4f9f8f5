//! What a view gives the renderer: coloured primitives, with nothing of the GPU in them.

use bytemuck::{Pod, Zeroable};
use droveway_scene::theme::Colour;
use glam::Vec3;

pub type Rgba = [u8; 4];

pub fn solid(colour: Colour) -> Rgba {
    clear(colour, 1.0)
}

pub fn clear(Colour(colour): Colour, opacity: f32) -> Rgba {
    let [_, red, green, blue] = colour.to_be_bytes();
    [red, green, blue, (255.0 * opacity) as u8]
}

#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Corner {
    pub at: Vec3,
    pub colour: Rgba,
}

pub type Face = [Corner; 3];

pub fn face(corners: [impl Into<Vec3>; 3], colour: Rgba) -> Face {
    corners.map(|at| Corner { at: at.into(), colour })
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Line {
    ends: [Vec3; 2],
    colour: Rgba,
    /// In points.
    width: f32,
}

pub fn line(ends: [impl Into<Vec3>; 2], colour: Rgba, width: f32) -> Line {
    Line { ends: ends.map(Into::into), colour, width }
}

/// A round solid that stands upright. Each reaches 1 from its middle, every way.
#[derive(Clone, Copy)]
pub enum Shape {
    Ball,
    Drum,
    Torso,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Instance {
    centre: Vec3,
    half: Vec3,
    colour: Rgba,
}

#[derive(Default)]
pub struct Layer {
    /// Lit, and seen only from the front.
    pub solids: Vec<Face>,
    /// What lies on a level. It may be translucent.
    pub paint: Vec<Face>,
    pub lines: Vec<Line>,
    /// Lines that show faintly through what hides them.
    pub marks: Vec<Line>,
    /// For each shape, those that are opaque and those that are not.
    pub shapes: [[Vec<Instance>; 2]; 3],
}

impl Layer {
    pub fn shape(&mut self, shape: Shape, centre: Vec3, half: Vec3, colour: Rgba) {
        self.shapes[shape as usize][usize::from(colour[3] < 255)].push(Instance {
            centre,
            half,
            colour,
        });
    }

    /// A mark around a point, seen from above.
    pub fn ring(&mut self, centre: Vec3, radius: f32, colour: Rgba, width: f32) {
        const SIDES: u8 = 28;
        let corner = |index: u8| {
            let (sin, cos) =
                (std::f32::consts::TAU * f32::from(index) / f32::from(SIDES)).sin_cos();
            centre + Vec3::new(cos, 0.0, sin) * radius
        };
        self.marks.extend(
            (0..SIDES).map(|index| line([corner(index), corner(index + 1)], colour, width)),
        );
    }

    /// A mark with a head at its end.
    pub fn arrow(&mut self, [from, to]: [Vec3; 2], head: f32, colour: Rgba, width: f32) {
        self.marks.push(line([from, to], colour, width));
        if let Some(way) = (to - from).try_normalize() {
            let ((a, b), head) = (way.any_orthonormal_pair(), head.min(from.distance(to) / 2.0));
            self.marks.extend(
                [a, -a, b, -b]
                    .map(|side| line([to, to + (0.35 * side - way) * head], colour, width)),
            );
        }
    }
}
