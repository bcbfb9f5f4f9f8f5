//! From a facing to a rotation.

use bevy_math::{Dir3, Quat, Vec2, Vec3};

use super::Axes;

/// How an agent's or a boid's `Transform` is turned the way it faces.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Turning {
    /// Its front is −Z, which is Bevy's forward. In the XY plane a boid's front is +Y, and an agent is
    /// not turned, since a sprite is more often [flipped](crate::NavAgent::faces_left).
    #[default]
    Auto,
    /// Its front is this axis of its own. That of a glTF model is `Dir3::Z`.
    Front(Dir3),
    /// The rotation is left to the game.
    Off,
}

impl Turning {
    /// `upright` is what `Auto` means in the XY plane.
    pub(crate) fn front(self, axes: Axes, upright: Option<Vec3>) -> Option<Vec3> {
        match self {
            Self::Auto if axes == Axes::Xy => upright,
            Self::Auto => Some(Vec3::NEG_Z),
            Self::Front(axis) => Some(*axis),
            Self::Off => None,
        }
    }
}

/// The rotation about `up` that takes `from` toward `to`.
///
/// It takes no sine, which would differ between platforms. The tangent of half the angle is both
/// sin / (1 + cos) and (1 − cos) / sin, and one of the two is always well conditioned.
pub(crate) fn turn_about(up: Vec3, from: Vec3, to: Vec3) -> Quat {
    let across = |it: Vec3| it - up * it.dot(up);
    let turn = Vec2::new(across(from).dot(across(to)), from.cross(to).dot(up));
    let Vec2 { x: cos, y: sin } = turn.normalize_or(Vec2::X);
    let half = if cos >= 0.0 { Vec2::new(1.0 + cos, sin) } else { Vec2::new(sin, 1.0 - cos) };
    let half = half.normalize();
    Quat::from_vec4((up * half.y).extend(half.x))
}
