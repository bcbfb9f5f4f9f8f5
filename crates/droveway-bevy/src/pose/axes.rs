//! Which of the world's axes a map or a flock moves things along.

use bevy_math::{BVec3, Vec2, Vec3, Vec3Swizzles};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Axes {
    #[default]
    All,
    Xy,
    Xz,
    Yz,
}

impl Axes {
    pub fn mask(self) -> BVec3 {
        BVec3::new(self != Self::Yz, self != Self::Xz, self != Self::Xy)
    }

    /// The axis that things turn about.
    pub fn up(self) -> Vec3 {
        match self {
            Self::All | Self::Xz => Vec3::Y,
            Self::Xy => Vec3::Z,
            Self::Yz => Vec3::X,
        }
    }

    /// A point as it is seen along [`up`](Self::up).
    pub fn flatten(self, point: Vec3) -> Vec2 {
        match self {
            Self::All | Self::Xz => point.xz(),
            Self::Xy => point.xy(),
            Self::Yz => point.yz(),
        }
    }

    /// The point that flattens to this one, and is at 0 along [`up`](Self::up).
    pub fn lift(self, Vec2 { x, y }: Vec2) -> Vec3 {
        match self {
            Self::All | Self::Xz => Vec3::new(x, 0.0, y),
            Self::Xy => Vec3::new(x, y, 0.0),
            Self::Yz => Vec3::new(0.0, x, y),
        }
    }
}
