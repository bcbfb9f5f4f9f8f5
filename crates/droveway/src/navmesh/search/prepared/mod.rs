//! Tables from which a shortest path is read with no search.
//!
//! A shortest path turns only at corners that jut out. Each polygon lists the corners that see into it
//! (`windows`), and each corner has hub labels that give its distance to every other (`hubs`). The
//! two are joined as in Euclidean hub labelling (Du, Shen and Cheema, 2023).

mod hubs;
mod lookup;
mod order;
mod windows;

use self::hubs::Hubs;
pub(super) use self::lookup::Lookup;
use self::windows::Windows;
use super::Rules;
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
