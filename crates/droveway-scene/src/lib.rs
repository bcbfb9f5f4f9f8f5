//! Turns a scene file into a running simulation, and holds the built-in scenes.
//!
//! Whatever shows, tests or times a scene steps this one runner. The scene keys and the JSON of a
//! trace are stable. This crate's Rust interface serves Droveway's own tools, and is not.
//!
//! ```
//! use droveway_scene::{Scene, Simulation};
//!
//! let scene = Scene::load("click-to-move".as_ref())?;
//! let mut simulation = Simulation::new(&scene, &["seconds=2".to_owned()])?;
//! while !simulation.is_finished() {
//!     simulation.step()?;
//! }
//! assert_eq!(simulation.steps(), 120);
//! # Ok::<(), droveway_scene::Error>(())
//! ```

#![warn(clippy::disallowed_methods)]

pub mod theme;

mod agents;
mod edit;
mod error;
mod flocks;
mod grid;
mod keys;
mod map;
mod movers;
mod navmesh;
mod overrides;
mod parse;
mod register;
mod resume;
mod runner;
mod scene;
#[cfg(test)]
mod schema;
mod script;
mod setup;
mod simulation;
mod spanned;
mod spelling;
mod structure;
mod timeline;
mod trace;
mod values;
mod world;

pub use edit::{Command, Edit};
pub use error::Error;
#[cfg(feature = "gpu")]
pub use flocks::OnGpu;
pub use flocks::{Fixture, FixtureId, FlockEdit, SceneFlock};
pub use grid::{Paint, SceneGrid};
pub use navmesh::SceneLevel;
pub use resume::Change;
pub use scene::{BuiltIn, Scene};
pub use simulation::Simulation;
pub use trace::{TraceLine, state_name};
pub use world::{Click, Group, Member, World};

/// The JSON Schema of a scene file, with which an editor completes its keys.
pub const SCHEMA: &str = include_str!("../scene.schema.json");

/// Runs the Rust examples of the manual as tests. This crate sees all the crates that they use.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/agents.md")]
#[doc = include_str!("../../../docs/baking.md")]
#[doc = include_str!("../../../docs/crowds.md")]
#[doc = include_str!("../../../docs/determinism.md")]
#[doc = include_str!("../../../docs/flocks.md")]
#[doc = include_str!("../../../docs/getting-started.md")]
#[doc = include_str!("../../../docs/grids.md")]
#[doc = include_str!("../../../docs/level-files.md")]
#[doc = include_str!("../../../docs/meshes.md")]
#[doc = include_str!("../../../docs/paths.md")]
#[doc = include_str!("../../../docs/saved-files.md")]
#[doc = include_str!("../../../docs/terrain.md")]
struct Manual;
