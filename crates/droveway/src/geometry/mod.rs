//! Vectors and shapes. Everything here uses only operations that round alike on every platform.

mod figure;
mod shape;
mod space;
mod vector;

pub(crate) use figure::{Figure, Spans};
pub use shape::Shape;
pub(crate) use space::{Bounds, Transform};
pub(crate) use vector::{Coordinates, Vec2};
