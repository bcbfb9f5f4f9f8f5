//! The open list of the searches.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::geometry::least;

const PLACES: usize = 64;
const PLACE_BITS: u32 = PLACES as u32 - 1;

/// Numbered items by their estimates, which are finite and not negative. An estimate loses its last
/// six bits, so it comes back lower by up to one part in 100,000.
///
/// The time of a heap goes into branches that cannot be foreseen. So the latest items wait unsorted,
/// and the least is found by vector instructions, with no branch. Only older ones go to a heap.
pub(in crate::navmesh) struct Queue {
    /// Each estimate with its place in its last bits, or infinity where the place is free.
    keys: [f32; PLACES],
    items: [u32; PLACES],
    /// A bit for each free place.
    free: u64,
    older: BinaryHeap<Reverse<u64>>,
}

impl Default for Queue {
    fn default() -> Self {
        Self {
            keys: [f32::INFINITY; PLACES],
            items: [0; PLACES],
            free: u64::MAX,
            older: BinaryHeap::new(),
        }
    }
}

impl Queue {
    #[inline]
    pub(in crate::navmesh) fn clear(&mut self) {
        (self.keys, self.free) = ([f32::INFINITY; PLACES], u64::MAX);
        self.older.clear();
    }

    #[inline(always)]
    pub(in crate::navmesh) fn push(&mut self, estimate: f32, item: u32) {
        if self.free == 0 {
            self.make_room();
        }
        let place = self.free.trailing_zeros() & PLACE_BITS;
        self.free &= self.free - 1;
        // Not subnormal, since some engines have the processor take those for zero.
        let bits = estimate.to_bits().max(f32::MIN_POSITIVE.to_bits());
        self.keys[place as usize] = f32::from_bits(bits & !PLACE_BITS | place);
        self.items[place as usize] = item;
    }

    #[cold]
    fn make_room(&mut self) {
        let entry =
            |(key, item): (&f32, u32)| Reverse(u64::from(key.to_bits()) << 32 | u64::from(item));
        self.older.extend(self.keys.iter().zip(self.items).map(entry));
        (self.keys, self.free) = ([f32::INFINITY; PLACES], u64::MAX);
    }

    #[inline(always)]
    pub(in crate::navmesh) fn pop(&mut self) -> Option<(f32, u32)> {
        let keys: [f32; 4] = halved(halved::<16, 8>(halved::<32, 16>(halved(self.keys))));
        let mut key = least(least(keys[0], keys[2]), least(keys[1], keys[3])).to_bits();
        let item = if self.older.peek().is_some_and(|first| (first.0 >> 32) < key.into()) {
            let Reverse(first) = self.older.pop()?;
            key = (first >> 32) as u32;
            first as u32
        } else if self.free != u64::MAX {
            let place = key & PLACE_BITS;
            self.keys[place as usize] = f32::INFINITY;
            self.free |= 1 << place;
            self.items[place as usize]
        } else {
            return None;
        };
        Some((f32::from_bits(key & !PLACE_BITS), item))
    }
}

#[inline(always)]
fn halved<const WHOLE: usize, const HALF: usize>(keys: [f32; WHOLE]) -> [f32; HALF] {
    std::array::from_fn(|index| least(keys[index], keys[index + HALF]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_come_out_by_their_estimates_however_many_wait() {
        let (mut random, mut queue) = (fastrand::Rng::with_seed(1), Queue::default());
        let mut waiting = std::collections::BTreeSet::new();
        for step in 0..4000 {
            let estimate = random.u32(1..50_000);
            if step < 2000 && random.u8(..3) > 0 && waiting.insert(estimate) {
                queue.push(estimate as f32, estimate);
            } else {
                assert_eq!(queue.pop(), waiting.pop_first().map(|it| (it as f32, it)));
            }
        }
        assert!(waiting.is_empty());
    }
}
