//! The program, as a script or a person uses it.

mod bad_input;
mod bake;
mod commands;
mod court;
mod flocks;
mod folder;
mod interruptions;
mod levels;
mod limits;
mod mesh_paths;
mod mesh_pictures;
mod names;
mod pictures;
mod runs;
mod saved_runs;
