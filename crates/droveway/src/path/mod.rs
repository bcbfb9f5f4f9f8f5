//! What all surfaces have in common: the query, its options and its result.

mod added;
mod finder;
mod footing;
mod options;
mod result;
mod surface;

pub use added::Added;
pub use finder::Pathfinder;
pub(crate) use footing::{Footing, Line, MOST_SHARED_GOALS, Trip, Underfoot, Walker};
pub(crate) use options::check_costs;
pub use options::{Heuristic, PathOptions, Search};
pub(crate) use result::Outcome;
pub use result::{Path, PathStatus, Reason};
pub(crate) use surface::Ground;
pub use surface::Surface;
