//! The open list of the searches.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Numbered items by their estimates, which are not negative. Among equals the newest comes first,
/// which follows one route instead of all.
#[derive(Default)]
pub(in crate::navmesh) struct Queue(BinaryHeap<Reverse<u64>>);

impl Queue {
    #[inline]
    pub(in crate::navmesh) fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    pub(in crate::navmesh) fn push(&mut self, estimate: f32, item: u32) {
        self.0.push(Reverse(u64::from(estimate.to_bits()) << 32 | u64::from(!item)));
    }

    #[inline]
    pub(in crate::navmesh) fn pop(&mut self) -> Option<(f32, u32)> {
        self.0.pop().map(|Reverse(key)| (f32::from_bits((key >> 32) as u32), !(key as u32)))
    }
}
