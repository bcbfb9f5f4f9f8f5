//! The cells that wait to be expanded: a ring of buckets (Dial, 1969), and a heap for the few that
//! lie beyond it, past a step that costs hundreds of times the cheapest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const MOST_BUCKETS: u64 = 1024;

#[derive(Default)]
pub(in crate::grid) struct Queue {
    ring: Vec<Vec<u32>>,
    /// One less than the number of buckets in use, which is a power of two.
    wrap: u64,
    /// A bucket spans 2 to this power of cost.
    shift: u32,
    /// The number of the bucket being emptied, before wrapping.
    current: u64,
    /// No later bucket of the ring holds anything.
    last: u64,
    beyond: BinaryHeap<Reverse<(u64, u32)>>,
}

impl Queue {
    /// Empties it, for keys from `least` on that seldom exceed their parents' by more than `rise`.
    /// A bucket spans no more than `width`.
    pub(super) fn begin(&mut self, least: u64, width: u64, rise: u64) {
        (self.current..=self.last).for_each(|it| {
            self.ring.get_mut((it & self.wrap) as usize).into_iter().for_each(Vec::clear)
        });
        self.beyond.clear();
        self.shift = width.ilog2();
        let buckets = ((rise >> self.shift) + 2).next_power_of_two().min(MOST_BUCKETS);
        if self.ring.len() < buckets as usize {
            self.ring.resize_with(buckets as usize, Vec::new);
        }
        (self.wrap, self.current) = (buckets - 1, least >> self.shift);
        self.last = self.current;
    }

    /// A key below the present bucket's counts as in it.
    #[inline(always)]
    pub(super) fn push(&mut self, key: u64, cell: u32) {
        let bucket = (key >> self.shift).max(self.current);
        if bucket - self.current > self.wrap {
            return self.postpone(bucket, cell);
        }
        self.last = self.last.max(bucket);
        self.ring[(bucket & self.wrap) as usize].push(cell);
    }

    #[cold]
    fn postpone(&mut self, bucket: u64, cell: u32) {
        self.beyond.push(Reverse((bucket, cell)));
    }

    /// The newest cell of the present bucket.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<u32> {
        self.ring[(self.current & self.wrap) as usize].pop()
    }

    /// Moves on to the first bucket that holds anything, and returns its least key.
    #[inline]
    pub(super) fn advance(&mut self) -> Option<u64> {
        loop {
            while let Some(&Reverse((bucket, cell))) = self.beyond.peek()
                && bucket == self.current
            {
                self.beyond.pop();
                self.ring[(bucket & self.wrap) as usize].push(cell);
            }
            if !self.ring[(self.current & self.wrap) as usize].is_empty() {
                return Some(self.current << self.shift);
            } else if self.current < self.last {
                self.current += 1;
            } else {
                self.current = self.beyond.peek()?.0.0;
                self.last = self.current;
            }
        }
    }
}
