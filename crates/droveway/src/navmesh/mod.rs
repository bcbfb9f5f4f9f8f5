//! Navigation meshes.

mod level;

pub use self::level::{Level, Object, ObjectId};
