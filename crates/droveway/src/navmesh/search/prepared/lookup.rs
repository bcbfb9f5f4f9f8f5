//! One query on the tables.

use super::super::{Rules, Stop};
use super::Tables;
use super::hubs::Hubs;
use super::windows::Seen;
use crate::geometry::{least, most};
use crate::navmesh::layer::Place;

/// A length and a label in one number, which orders them by the length.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Reached(u64);

impl Reached {
    const NEVER: Self = Self((f32::INFINITY.to_bits() as u64) << 32);

    #[inline]
    fn new(length: f32, label: u32) -> Self {
        Self(u64::from(length.to_bits()) << 32 | u64::from(label))
    }

    #[inline]
    fn length(self) -> f32 {
        f32::from_bits((self.0 >> 32) as u32)
    }
}

#[derive(Default)]
pub(in super::super) struct Lookup {
    /// For each hub, the shortest way to it from the start. Between queries all are `NEVER`.
    reached: Vec<Reached>,
    /// The corners that the start and the goal see.
    seen: [Vec<Seen>; 2],
}

impl Lookup {
    /// Adds the stops of the path, from its end back to its start, and returns its length in spots.
    /// It declines an end that is on a vertex, which a window may only touch.
    #[inline]
    pub(in super::super) fn find(
        &mut self,
        tables: &Tables,
        rules: &Rules,
        start: Place,
        goal: Place,
        stops: &mut Vec<Stop>,
    ) -> Option<f64> {
        if rules.sees(start, goal) {
            stops.extend([goal, start].map(Stop::walked));
            return Some((goal.at - start.at).length());
        }
        let on_vertex = |place: Place| {
            rules.layer.patch(place.tile).edges_of(place.polygon).iter().any(|it| it.at == place.at)
        };
        if on_vertex(start) || on_vertex(goal) {
            return None;
        }
        let Tables { corners, windows, hubs } = tables;
        if self.reached.len() < corners.len() {
            self.reached.resize(corners.len(), Reached::NEVER);
        }
        let [from_start, from_goal] = &mut self.seen;
        let seen = [
            windows.seen_from(rules.layer, start, goal.at, from_start),
            windows.seen_from(rules.layer, goal, start.at, from_goal),
        ];
        let (length, [first, last]) = shortest(hubs, &mut self.reached, seen)?;

        let stop = |corner: u32| Stop::walked(corners[corner as usize]);
        stops.push(Stop::walked(goal));
        stops.extend(hubs.to_hub(last).map(stop));
        let middle = stops.len();
        stops.push(Stop::walked(start));
        stops.extend(hubs.to_hub(first).map(stop));
        stops.pop();
        stops[middle..].reverse();
        Some(length.into())
    }
}

/// The length of the shortest path, and the labels for its hub of its first and its last corner.
///
/// On open ground many corners are in sight, and few are near the way. Those are tried first, and the
/// path that they give rules out most of the others.
#[inline]
fn shortest(hubs: &Hubs, reached: &mut [Reached], seen: [&[Seen]; 2]) -> Option<(f32, [u32; 2])> {
    const MANY: usize = 20;
    const NEAR_THE_WAY: f32 = 1.02;
    let mut limit = f32::INFINITY;
    if seen[0].len() + seen[1].len() > MANY {
        let [first, last] =
            seen.map(|seen| seen.iter().map(|it| it.bound).fold(f32::INFINITY, least));
        let near = most(first, last) * NEAR_THE_WAY;
        let found = meet(hubs, reached, seen, near);
        if found.0 <= near {
            return Some(found).filter(|it| it.0.is_finite());
        }
        // With room for the rounding of the bounds.
        limit = found.0 * (1.0 + 1e-5);
    }
    Some(meet(hubs, reached, seen, limit)).filter(|it| it.0.is_finite())
}

/// The same, by only the corners whose bounds are within a limit. The length is infinite if those give no path.
#[inline]
fn meet(hubs: &Hubs, reached: &mut [Reached], seen: [&[Seen]; 2], limit: f32) -> (f32, [u32; 2]) {
    let within = |end: usize| seen[end].iter().filter(move |it| it.bound <= limit);
    for seen in within(0) {
        for (number, label) in hubs.of(seen.corner) {
            let known = &mut reached[label.hub as usize];
            *known = Reached::new(seen.distance + label.distance, number).min(*known);
        }
    }
    let mut best = Reached::NEVER;
    for seen in within(1) {
        for (number, label) in hubs.of(seen.corner) {
            let length = reached[label.hub as usize].length() + (label.distance + seen.distance);
            best = best.min(Reached::new(length, number));
        }
    }
    let last = best.0 as u32;
    let first = if best < Reached::NEVER { reached[hubs.hub(last) as usize].0 as u32 } else { 0 };
    for seen in within(0) {
        hubs.of(seen.corner).for_each(|(_, label)| reached[label.hub as usize] = Reached::NEVER);
    }
    (best.length(), [first, last])
}
