//! The `[[agents]]` of a scene: their names, settings, places and orders.

mod census;
mod orders;
mod region;
mod room;
mod roster;
mod settings;
mod spawn;

pub(crate) use self::census::check_counts;
pub(crate) use self::orders::{Deed, Orders};
pub(crate) use self::region::Dice;
pub(crate) use self::roster::Roster;
pub(crate) use self::settings::{changed, with_area_costs};
pub(crate) use self::spawn::starts;
