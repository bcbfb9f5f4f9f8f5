//! Characters that walk on a map.

mod chase;
mod component;
mod duty;
mod event;
mod patrol;
mod walk;

pub use chase::Chase;
pub use component::NavAgent;
pub use event::AgentEvent;
pub use patrol::Patrol;
pub(crate) use walk::{Walkers, assign_maps, walk};
