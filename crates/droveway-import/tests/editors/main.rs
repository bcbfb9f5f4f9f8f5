//! Levels of Tiled and LDtk, and terrain in every 2D format.

mod ldtk;
mod limits;
mod project;
mod real;
mod terrain;
mod tiled;
mod tiled_choices;
mod tiled_files;
