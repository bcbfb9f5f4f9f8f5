//! The cells that wait to be expanded: a ring of buckets (Dial, 1969), and a heap for the few that
//! lie beyond it, past a step that costs hundreds of times the cheapest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::expand::Lists;

const MOST_BUCKETS: u64 = 1024;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry {
    /// The cell's [`bordered_index`](crate::grid::cell::Cell::bordered_index).
    pub(super) index: u32,
    /// The low half of its word. If that has changed, so has its place in the queue.
    pub(super) check: u32,
}

#[derive(Default)]
pub(in crate::grid) struct Queue {
    ring: Vec<Vec<Entry>>,
    /// One less than the number of buckets in use, which is a power of two.
    wrap: u64,
    /// A bucket spans 2 to this power of cost. The first starts at `least`.
    shift: u32,
    least: u64,
    /// The number of the bucket being emptied, before wrapping.
    current: u64,
    beyond: BinaryHeap<Reverse<(u64, Entry)>>,
    /// Kept between floods, since they are too large to clear for a short one.
    pub(super) lists: Option<Box<Lists>>,
}

impl Queue {
    /// Empties it, for keys from `least` on that seldom exceed their parents' by more than `rise`.
    /// A bucket spans no more than `width`.
    pub(super) fn begin(&mut self, least: u64, width: u64, rise: u64) {
        self.ring.iter_mut().take(self.wrap as usize + 1).for_each(Vec::clear);
        self.beyond.clear();
        (self.shift, self.least, self.current) = (width.ilog2(), least, 0);
        self.wrap = ((rise >> self.shift) + 2).next_power_of_two().min(MOST_BUCKETS) - 1;
        if self.ring.len() <= self.wrap as usize {
            self.ring.resize_with(self.wrap as usize + 1, Vec::new);
        }
    }

    /// The number of a key's bucket. A key below the present bucket's counts as in it.
    #[inline(always)]
    pub(super) fn bucket(&self, key: u64) -> u64 {
        (key.saturating_sub(self.least) >> self.shift).max(self.current)
    }

    #[inline(always)]
    pub(super) fn push(&mut self, entries: impl Iterator<Item = (u64, Entry)>) {
        let (ring, last) = (&mut self.ring[..=self.wrap as usize], self.current + self.wrap);
        for (bucket, entry) in entries {
            if bucket <= last {
                ring[bucket as usize & (ring.len() - 1)].push(entry);
            } else {
                self.beyond.push(Reverse((bucket, entry)));
            }
        }
    }

    /// Takes out the newest entries of the present bucket, so many at most.
    #[inline(always)]
    pub(super) fn take<R>(&mut self, most: usize, with: impl FnOnce(&[Entry]) -> R) -> R {
        let bucket = &mut self.ring[(self.current & self.wrap) as usize];
        let left = bucket.len().saturating_sub(most);
        let result = with(&bucket[left..]);
        bucket.truncate(left);
        result
    }

    /// Moves on to the first bucket that holds anything, and returns its least key.
    #[inline]
    pub(super) fn advance(&mut self) -> Option<u64> {
        let last = self.current + self.wrap;
        loop {
            let bucket = &mut self.ring[(self.current & self.wrap) as usize];
            while let Some(&Reverse((number, entry))) = self.beyond.peek()
                && number == self.current
            {
                self.beyond.pop();
                bucket.push(entry);
            }
            if !bucket.is_empty() {
                return Some(self.least + (self.current << self.shift));
            }
            self.current =
                if self.current < last { self.current + 1 } else { self.beyond.peek()?.0.0 };
        }
    }
}
