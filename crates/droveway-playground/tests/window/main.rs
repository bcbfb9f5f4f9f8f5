//! The playground, as a person uses it. These need no GPU: nothing is drawn.

mod files;
mod flocks;
mod grids;
mod meshes;
mod time;
mod user;
