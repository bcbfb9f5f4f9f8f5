//! The program, as a script or a person uses it.

mod bad_input;
mod bake;
mod commands;
mod court;
mod flocks;
mod folder;
mod levels;
mod mesh_paths;
mod mesh_pictures;
mod pictures;
mod runs;
mod saved_runs;
