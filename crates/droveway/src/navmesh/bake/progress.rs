//! The handle through which another thread watches and cancels a bake.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

/// Shows how far a [bake](crate::Baker::bake) has come, and can cancel it. Share it with another
/// thread by reference or in an `Arc`.
#[derive(Debug, Default)]
pub struct BakeProgress {
    done: AtomicUsize,
    total: AtomicUsize,
    cancelled: AtomicBool,
}

impl BakeProgress {
    /// A handle for a bake that has not started.
    pub fn new() -> Self {
        Self::default()
    }

    /// The share of the tiles that are baked, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        (self.done.load(Relaxed) as f32 / self.total.load(Relaxed).max(1) as f32).min(1.0)
    }

    /// Makes the bake end with an error as soon as the tiles in work are done. It holds for every
    /// later bake with this handle too.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub(super) fn start(&self, tiles: usize) {
        self.done.store(0, Relaxed);
        self.total.store(tiles, Relaxed);
    }

    pub(super) fn count_tile(&self) {
        self.done.fetch_add(1, Relaxed);
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }
}
