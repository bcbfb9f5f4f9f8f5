//! The plugin in headless apps.

mod agents;
mod baking;
mod duties;
mod flocks;
mod furniture;
mod game;
mod gizmos;
mod manual;
mod poses;
mod same_hash;

/// What `bevy::prelude` would give, from the few crates that the plugin needs.
mod prelude {
    pub use bevy_app::prelude::*;
    pub use bevy_asset::prelude::*;
    pub use bevy_ecs::prelude::*;
    pub use bevy_math::prelude::*;
    pub use bevy_mesh::prelude::*;
    pub use bevy_transform::prelude::*;
    pub use droveway::{
        AgentSettings, AgentState, BakeSettings, ErrorKind, EventKind, FlockBounds, FlockSettings,
        Grid, NavMesh, PathOptions, Pathfinder, PatrolMode, Volume,
    };
    pub use droveway_bevy::*;

    pub use crate::game::*;
}
