//! A pass over some agents, which asks the memory for what each needs before it gets there.

use super::Agent;
use crate::path::Surface;
use crate::prefetch::prefetch_bytes;
use crate::slots::{Key, Slot};

const BATCH: usize = 16;

/// Does the `work` of each agent in a run of slots that starts at `first`. It is given a batch at a time to
/// `anticipate` before: in so short a loop, the processor waits for many misses at once.
#[inline(always)]
pub(super) fn each_agent<S: Surface>(
    first: usize,
    slots: &mut [Slot<Agent<S>>],
    anticipate: impl Fn(usize, &Agent<S>),
    mut work: impl FnMut(usize, Key, &mut Agent<S>),
) {
    for start in (0..slots.len()).step_by(BATCH) {
        let batch = start..slots.len().min(start + BATCH);
        for place in batch.clone() {
            if let Some((_, agent)) = slots[place].entry(first + place) {
                anticipate(first + place, agent);
            }
        }
        for place in batch {
            prefetch_bytes(slots, place + BATCH * 3 / 2, Agent::<S>::HOT_BYTES);
            if let Some((key, agent)) = slots[place].entry(first + place) {
                work(first + place, key, agent);
            }
        }
    }
}
