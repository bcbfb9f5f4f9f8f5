//! Vectors and shapes. Everything here uses only operations that round alike on every platform.

pub(crate) mod convex;
mod figure;
mod interior;
mod lattice;
mod number;
mod shape;
mod space;
mod vector;
mod vector3;
mod volume;

pub(crate) use convex::Flat;
pub(crate) use figure::{Figure, Spans};
pub(crate) use lattice::{Spot, cross_properly, overlapping_pairs};
pub(crate) use number::{as_written, floor, least, most, round};
pub use shape::Shape;
pub(crate) use space::{Bounds, Transform, cross, dot};
pub(crate) use vector::{Coordinates, Vec2};
pub(crate) use vector3::Vec3;
pub use volume::Volume;
