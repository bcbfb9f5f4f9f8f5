//! Which end of a path to search from.
//!
//! An estimate knows only the straight line. What makes the true way longer costs little to find out near the
//! start of a search, and near its goal it costs a flood of all that lies before. So the search starts at the
//! end that seems harder to reach: on dearer ground, on an upper storey, or closer behind a wall.

use super::Rules;
use crate::navmesh::layer::{Place, Snapped};

/// A rise of more than this share of the body's height may be another storey.
const STOREY: f32 = 0.2;

impl Rules<'_> {
    /// Whether to search from the goal back to the start.
    #[inline]
    pub(super) fn prefers_backward(&self, start: Snapped, goal: Snapped) -> bool {
        let (layer, from, to) = (self.layer, start.place, goal.place);
        // Links may lead one way only, and a masked area can be left but not entered.
        if !layer.crossings.all.is_empty() || !self.allows(layer.area(from)) {
            return false;
        }
        let [here, there] = [self.price(layer.area(from)), self.price(layer.area(to))];
        let rise = goal.point[1] - start.point[1];
        if here != there {
            there > here
        } else if rise.abs() > STOREY * layer.layout.bodies[layer.body].height {
            rise > 0.0
        } else {
            self.clear_share(to, from) < self.clear_share(from, to)
        }
    }

    /// How much of the straight line comes before the first wall.
    fn clear_share(&self, from: Place, to: Place) -> f64 {
        self.walk(from, to.at, |_, _| {}).stopped.map_or(1.0, |(_, share)| share)
    }
}
