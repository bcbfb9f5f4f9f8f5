//! Keeping the library's contents equal to what the components ask for.
//!
//! Each step compares the two, and listens to no removals. So a despawned entity, a removed
//! component, a disabled entity and a change of map are all one case: it is no longer there.

mod fixtures;
mod rank;
mod roster;

pub(crate) use fixtures::{Change, Fixture, Fixtures};
pub(crate) use rank::{Rank, Ranks, eldest};
pub(crate) use roster::Roster;
