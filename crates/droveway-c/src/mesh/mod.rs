//! Levels, baking, and what only a mesh can do.

mod bake;
mod edit;
mod import;
mod level;
mod nearby;
mod tiles;
mod volume;

pub(crate) use self::volume::DwVolume;
