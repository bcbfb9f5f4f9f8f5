//! Droveway moves game characters: it finds shortest paths, walks agents along them, and flies flocks.
//!
//! A [`Grid`] or a [`NavMesh`] is the map, a [`Pathfinder`] answers queries on it, and a [`Crowd`]
//! moves agents over it. A [`Flock`] needs no map. The library owns no loop, clock or file: the caller steps it, and reads positions and
//! events afterwards. Units are metres, seconds and degrees.
//!
//! ```
//! use droveway::{Grid, PathOptions, PathStatus, Pathfinder, Shape};
//!
//! let mut grid = Grid::covering([0.0, 0.0], [20.0, 12.0], 0.5)?; // origin, size, cell size
//! grid.add_obstacle(&Shape::circle([8.0, 6.0], 2.0))?;
//!
//! let mut finder = Pathfinder::new();
//! let path = finder.find(&grid, [1.0, 1.0], [18.0, 10.0], &PathOptions::default())?;
//! assert_eq!(path.status(), PathStatus::Complete);
//! println!("{:?}", path.points());
//! # Ok::<(), droveway::Error>(())
//! ```
//!
//! Points are taken as `impl Into<[f32; N]>` and returned as arrays, so the vectors of glam,
//! nalgebra and Bevy work as they are.

#![warn(clippy::disallowed_methods)]

pub mod draw;
#[cfg(feature = "internal")]
#[doc(hidden)]
pub mod internal;

mod copy;
mod crowd;
mod error;
mod flock;
mod geometry;
mod grid;
mod hash;
mod ids;
mod navmesh;
mod neighbours;
mod path;
mod prefetch;
mod save;
mod sets;
mod settings;
mod slots;
mod threads;

pub use crowd::{
    Agent, AgentId, AgentSettings, AgentState, Crossing, Crowd, CrowdSettings, Event, EventKind,
    Movement, MovingObstacle, MovingObstacleId, Order, Patrol, PatrolMode, Unreachable,
};
pub use error::{Error, ErrorKind};
pub use flock::{
    Beacon, BeaconId, Boid, BoidId, Collider, ColliderId, Flock, FlockBounds, FlockPlane,
    FlockRule, FlockSettings, Perception,
};
pub use geometry::{Shape, Volume};
pub use grid::{FlowField, Grid, GridEdit, Moves, StepCosts};
pub use navmesh::{
    BakeProgress, BakeSettings, BakeStage, Baker, Body, Level, Link, MeshEdit, NavMesh, Object,
    ObjectId, Polygon, Ray, Tile, Wall,
};
pub use path::{
    Added, Heuristic, Path, PathOptions, PathStatus, Pathfinder, Reason, Search, Surface,
};
pub use save::{SavedHeader, SavedKind};
pub use slots::{AreaVolumeId, LinkId, ObstacleId};
