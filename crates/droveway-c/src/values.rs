//! The small structs that never change, and so carry no size.

use crate::boundary::{Failure, Outcome};

/// False if 0, and true otherwise. Droveway gives 0 and 1.
pub type DwBool = u8;

/// Names an agent, a boid, an obstacle or the like, within its owner. 0 names none. An id outlasts a save.
pub type DwId = u64;

/// A point in the plane.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct DwVec2 {
    pub x: f32,
    pub y: f32,
}

/// A point or a direction. On a mesh Y is up. On a grid Z is ignored, and given as 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct DwVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

/// A rotation, as a quaternion.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct DwQuat {
    pub x: f32,
    pub y: f32,
    pub z: f32,
    pub w: f32,
}

/// A cell of a grid, or a count of them each way.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct DwCell {
    pub column: u32,
    pub row: u32,
}

/// Which tile of a mesh is meant. It starts at x and z times the tile width.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct DwTilePosition {
    pub x: i32,
    pub z: i32,
}

/// A box along the axes, by its least and its greatest corner.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct DwBounds {
    pub low: DwVec3,
    pub high: DwVec3,
}

macro_rules! arrays {
    ($($name:ident $fields:tt = $array:ty;)*) => {$(arrays!($name $fields, $array);)*};
    ($name:ident { $($field:ident),* }, $array:ty) => {
        impl From<$name> for $array {
            fn from(it: $name) -> Self {
                [$(it.$field.into()),*]
            }
        }

        impl From<$array> for $name {
            #[allow(clippy::needless_update, reason = "a grid's points lack Z")]
            fn from([$($field),*]: $array) -> Self {
                Self { $($field: $field.into(),)* ..Self::default() }
            }
        }
    };
}

arrays! {
    DwVec2 { x, y } = [f32; 2];
    DwVec3 { x, y } = [f32; 2];
    DwVec3 { x, y, z } = [f32; 3];
    DwQuat { x, y, z, w } = [f32; 4];
    DwCell { column, row } = [u32; 2];
    DwTilePosition { x, z } = [i32; 2];
    DwBounds { low, high } = [[f32; 3]; 2];
}

/// A length for which 0 stands for the default.
pub(crate) fn unless_zero(length: f32) -> Option<f32> {
    (length != 0.0).then_some(length)
}

/// An area, a layer or a priority. The library checks the rest of its range.
pub(crate) fn byte(number: u32, name: &str) -> Outcome<u8> {
    number
        .try_into()
        .map_err(|_| Failure::invalid(format!("the {name} is {number}, which is too high")))
}
