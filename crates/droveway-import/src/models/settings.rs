//! How a model's coordinates become the world's.

use glam::{DMat4, DVec3, DVec4};

use crate::error::Error;
use crate::settings::check_positive;

/// The axis that points up in a model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Up {
    /// As in glTF, and in Droveway.
    #[default]
    Y,
    /// As in many modelling programs. The model is turned so that (x, y, z) becomes (x, z, −y).
    Z,
}

/// How a 3D level's coordinates become the world's.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LevelSettings {
    /// World units for each unit of a model, or each pixel of a height map. The default is 1.
    pub scale: f32,
    /// The axis that points up in a model. The default is Y. It has no bearing on a height map.
    pub up: Up,
    /// How far white lies above black in a height map, before `scale`. The default is 10.
    pub height_range: f32,
}

impl Default for LevelSettings {
    fn default() -> Self {
        Self { scale: 1.0, up: Up::Y, height_range: 10.0 }
    }
}

impl LevelSettings {
    /// Sets [`scale`](Self::scale).
    #[must_use]
    pub fn with_scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Sets [`up`](Self::up).
    #[must_use]
    pub fn with_up(self, up: Up) -> Self {
        Self { up, ..self }
    }

    /// Sets [`height_range`](Self::height_range).
    #[must_use]
    pub fn with_height_range(self, height_range: f32) -> Self {
        Self { height_range, ..self }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        check_positive("scale", self.scale)?;
        check_positive("height range", self.height_range)
    }

    /// From a model's coordinates to the world's.
    pub(super) fn transform(&self) -> DMat4 {
        let turn = match self.up {
            Up::Y => DMat4::IDENTITY,
            Up::Z => DMat4::from_cols(DVec4::X, DVec4::NEG_Z, DVec4::Y, DVec4::W),
        };
        DMat4::from_scale(DVec3::splat(self.scale.into())) * turn
    }
}
