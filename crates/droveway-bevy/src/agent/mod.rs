//! Characters that walk on a map.

mod chase;
mod component;
mod duty;
mod event;
mod instruct;
mod join;
mod patrol;
mod report;
mod walk;
mod walkers;

pub use chase::Chase;
pub use component::NavAgent;
pub use event::AgentEvent;
pub use patrol::Patrol;
pub(crate) use walk::{assign_maps, walk};
pub(crate) use walkers::Walkers;
