//! Flocks, their boids, and what those steer by.

mod boid;
mod component;
mod fly;
mod spawn;
mod surroundings;

pub use boid::Boid;
pub use component::{Flock, InFlock};
pub(crate) use fly::fly;
pub(crate) use spawn::spawn_boids;
pub use surroundings::{FlockBeacon, FlockCollider};
