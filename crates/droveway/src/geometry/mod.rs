//! Vectors and shapes. Everything here uses only operations that round alike on every platform.

pub(crate) mod convex;
mod figure;
mod interior;
mod lattice;
mod shape;
mod space;
mod vector;
mod vector3;
mod volume;

pub(crate) use convex::Flat;
pub(crate) use figure::{Figure, Spans};
pub(crate) use lattice::{Spot, cross_properly, floor, overlapping_pairs, round};
pub use shape::Shape;
pub(crate) use space::{Bounds, Transform, cross, dot, least, most};
pub(crate) use vector::{Coordinates, Vec2, as_written};
pub(crate) use vector3::Vec3;
pub use volume::Volume;
