//! Tables from which a shortest path is read with no search.
//!
//! A shortest path turns only at corners that jut out. Each polygon lists the corners that see into it
//! (`windows`), and each corner has hub labels that give its distance to every other (`hubs`). The
//! two are joined as in Euclidean hub labelling (Du, Shen and Cheema, 2023).

mod hubs;
mod order;
mod windows;

use self::hubs::Hubs;
use self::windows::Windows;
use super::marks::Marks;
use super::{Rules, Stop};
use crate::navmesh::layer::{Layer, Place};

pub(in crate::navmesh) struct Tables {
    corners: Vec<Place>,
    windows: Windows,
    hubs: Hubs,
}

/// For each corner, the others that a taut path can go to from it, and how far they are in spots.
type Graph = Vec<Vec<(u32, f32)>>;

/// How many more bytes may be taken.
pub(in crate::navmesh) struct Budget(usize);

impl Budget {
    fn spend<T>(&mut self, count: usize) -> Option<()> {
        self.0.checked_sub(count.checked_mul(size_of::<T>())?).map(|left| self.0 = left)
    }
}

impl Tables {
    /// `None` if they, and the graph that they are made from, would take more bytes than `cap`.
    pub(in crate::navmesh) fn new(layer: &Layer, cap: usize) -> Option<Self> {
        let mut budget = Budget(cap);
        let (corners, windows, graph) = windows::survey(&Rules::plain(layer), &mut budget)?;
        Some(Self { corners, windows, hubs: Hubs::new(&graph, &mut budget)? })
    }

    pub(in crate::navmesh) fn bytes(&self) -> usize {
        size_of_val(&self.corners[..]) + self.windows.bytes() + self.hubs.bytes()
    }
}

#[derive(Default)]
pub(super) struct Lookup {
    /// For each hub, the shortest way to it from the start, and the label that gave it.
    reached: Marks<(f32, u32)>,
    seen: Vec<(u32, f32)>,
}

impl Lookup {
    /// Adds the stops of the path, from its end back to its start, and returns its length in spots.
    /// It declines an end that is on a vertex, which a window may only touch.
    #[inline]
    pub(super) fn find(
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
        self.reached.reset(corners.len());
        for &(corner, distance) in windows.seen_from(rules.layer, start, &mut self.seen) {
            for (number, label) in hubs.of(corner) {
                let total = distance + label.distance;
                if self.reached.get(label.hub).is_none_or(|(known, _)| total < known) {
                    self.reached.set(label.hub, (total, number));
                }
            }
        }
        let mut best = (f32::INFINITY, [0; 2]);
        for &(corner, distance) in windows.seen_from(rules.layer, goal, &mut self.seen) {
            for (number, label) in hubs.of(corner) {
                if let Some((known, first)) = self.reached.get(label.hub)
                    && known + label.distance + distance < best.0
                {
                    best = (known + label.distance + distance, [first, number]);
                }
            }
        }
        let (length, [first, last]) = Some(best).filter(|best| best.0.is_finite())?;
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
