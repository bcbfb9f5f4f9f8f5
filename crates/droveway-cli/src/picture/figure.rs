//! One who is drawn in the picture of a run, on a map or in three dimensions.

use glam::Vec3;

use super::theme::Colour;

/// An agent or a moving obstacle.
#[derive(Clone, Copy)]
pub struct Figure {
    pub at: [f32; 3],
    pub radius: f32,
    /// `None` for an agent that is as high as its body.
    pub height: Option<f32>,
    pub body: usize,
    pub colour: Colour,
    /// A unit vector. An obstacle has none.
    pub facing: Option<Vec3>,
    pub gait: Gait,
    /// Whether it is one of a crowd, and so should be drawn simply.
    pub is_extra: bool,
}

/// How a walker's legs stand.
#[derive(Clone, Copy, Default)]
pub struct Gait {
    /// How far it is through a pair of steps, from 0 to 1.
    pub phase: f32,
    pub velocity: Vec3,
}

impl Gait {
    pub fn advance(&mut self, velocity: Vec3, dt: f32) {
        // People take a pair of steps a second at a stroll, and one and a half at a run.
        let cadence = (0.6 + 0.22 * velocity.length()).min(1.7);
        *self = Self { phase: (self.phase + cadence * dt).fract(), velocity };
    }
}
