//! Agents, groups and events, on grids and meshes alike.

mod built_in;
mod events;
mod groups;
mod mistakes;
mod orders;
mod run;
