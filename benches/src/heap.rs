//! Counts what the program allocates.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicUsize};

static COUNTING: AtomicBool = AtomicBool::new(false);
static HELD: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);
static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);

/// Counts only on request: counting all the time would slow the peers, which allocate as they search.
struct Heap;

fn count(allocated: usize, freed: usize) {
    if COUNTING.load(Relaxed) {
        ALLOCATIONS.fetch_add(usize::from(allocated > 0), Relaxed);
        let change = allocated as isize - freed as isize;
        PEAK.fetch_max(HELD.fetch_add(change, Relaxed) + change, Relaxed);
    }
}

// SAFETY: every call goes unchanged to `System`.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), 0);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), 0);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size, layout.size());
        unsafe { System.realloc(pointer, layout, size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(0, layout.size());
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static HEAP: Heap = Heap;

/// Bytes, beyond those that were held when some work began.
#[derive(Debug)]
pub struct Usage {
    /// The most at any time.
    pub peak: usize,
    /// At its end.
    pub kept: usize,
}

/// Runs `work`, and returns its result with the memory that it took, on all threads.
pub fn counted<T>(work: impl FnOnce() -> T) -> (T, Usage) {
    COUNTING.store(true, Relaxed);
    let result = work();
    COUNTING.store(false, Relaxed);
    let [peak, kept] = [&PEAK, &HELD].map(|bytes| bytes.swap(0, Relaxed).max(0) as usize);
    (result, Usage { peak, kept })
}

/// How often memory has been allocated or resized within [`counted`], so far.
pub fn allocations() -> usize {
    ALLOCATIONS.load(Relaxed)
}
