//! Tables from which a shortest path is read with no search.
//!
//! A shortest path turns only at corners that jut out. Each polygon lists the corners that see into it
//! (`windows`), and each corner has hub labels that give its distance to every other (`hubs`). The
//! two are joined as in Euclidean hub labelling (Du, Shen and Cheema, 2023).

mod hubs;
mod lookup;
mod order;
mod windows;

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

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

/// How many more bytes may be taken. Whether that is enough for all does not depend on who comes first.
struct Budget(AtomicUsize);

impl Budget {
    /// A failure takes what is left, so that the other threads stop too.
    fn spend<T>(&self, count: usize) -> Option<()> {
        let bytes = count.saturating_mul(size_of::<T>());
        let left = self.0.fetch_update(Relaxed, Relaxed, |left| Some(left.saturating_sub(bytes)));
        left.is_ok_and(|left| left >= bytes).then_some(())
    }
}

impl Tables {
    /// `None` if they, and the graph that they are made from, would take more bytes than `cap`.
    pub(in crate::navmesh) fn new(layer: &Layer, cap: usize) -> Option<Self> {
        let budget = Budget(cap.into());
        let (corners, windows, graph) = windows::survey(&Rules::plain(layer), &budget)?;
        Some(Self { corners, windows, hubs: Hubs::new(&graph, &budget)? })
    }

    pub(in crate::navmesh) fn bytes(&self) -> usize {
        size_of_val(&self.corners[..]) + self.windows.bytes() + self.hubs.bytes()
    }
}
