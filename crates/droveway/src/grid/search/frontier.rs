//! The open list and the costs so far, shared by the tuned searches.
//!
//! The open list is a ring of buckets (Dial, 1969), so a push and a pop take constant time. A bucket
//! spans a fraction of a cell's cost and is emptied newest first, which on open ground follows one
//! route instead of flooding all the equal ones. Within a bucket the order is not exact. The search
//! stays exact because a cell that is reached more cheaply is queued again, and because the goal's
//! bucket is emptied before the search ends.

use crate::grid::cell::{Cell, set_bits};
use crate::prefetch::prefetch;

/// A bucket spans 2 to this power of cost: a little over a quarter of a straight step.
const BUCKET_BITS: u32 = 17;
/// Costs stay below 2 to this power. The bits above hold the number of the search.
const COST_BITS: u32 = 47;
const COST_MASK: u64 = (1 << COST_BITS) - 1;
/// The node that ends every list, and is the parent of a search's first nodes.
pub(super) const NONE: u32 = 0;

/// A cell as one route reached it.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    /// The search's `zero` less the cost so far.
    merit: u64,
    pub(super) cell: Cell,
    parent: u32,
    /// The next node in the bucket.
    next: u32,
    /// What to explore from here; each search has its own meaning for the bits.
    pub(super) ways: u8,
}

#[derive(Default)]
pub(super) struct Frontier {
    /// For each cell, the greatest merit of any node there. Each search has greater merits than all
    /// before it, so one comparison says "new, or cheaper", and nothing needs clearing.
    merits: Vec<u64>,
    /// The merit of cost 0 in this search.
    zero: u64,
    columns: i32,
    nodes: Vec<Node>,
    /// The newest node of each bucket. Their number is a power of two.
    buckets: Vec<u32>,
    /// A bit for each bucket that has a node.
    filled: Vec<u64>,
    /// The number of the bucket being emptied, before wrapping.
    current: u64,
    /// The number of nodes in buckets.
    waiting: u32,
    /// Cells on offer, each with its cost, its ways and then its estimate.
    offers: Vec<(Cell, u64, u8, u64)>,
}

impl Frontier {
    /// Starts a search of a grid of `size`, in which f starts at `least`, and seldom exceeds its
    /// parent's by more than `rise`.
    pub(super) fn begin(&mut self, size: Cell, least: u64, rise: u64) {
        for (word, filled) in self.filled.iter_mut().enumerate() {
            if *filled != 0 {
                set_bits(std::mem::take(filled))
                    .for_each(|bit| self.buckets[word * 64 + bit] = NONE);
            }
        }
        let buckets = (((rise >> BUCKET_BITS) + 2).next_power_of_two() as usize).max(64);
        self.buckets.resize(buckets, NONE);
        self.filled.resize(buckets / 64, 0);

        let cells = (size.x * size.y) as usize;
        if self.merits.len() < cells {
            // Fresh zeroed memory costs nothing until a search touches it.
            (self.merits, self.zero) = (vec![0; cells], COST_MASK);
        } else if self.zero == u64::MAX {
            self.merits.fill(0);
            self.zero = COST_MASK;
        } else {
            self.zero += 1 << COST_BITS;
        }
        self.columns = size.x;
        self.current = least >> BUCKET_BITS;
        self.waiting = 0;
        self.nodes.clear();
        self.nodes.push(Node::default());
    }

    /// Queues `cell` if `cost` is the cheapest for it so far. Only then is `rest` asked for the
    /// estimate to the goal and the ways to explore.
    #[inline(always)]
    pub(super) fn push(
        &mut self,
        parent: u32,
        cell: Cell,
        cost: u64,
        rest: impl FnOnce() -> (u64, u8),
    ) {
        let merit = self.zero - cost;
        let best = &mut self.merits[(cell.y * self.columns + cell.x) as usize];
        if merit <= *best {
            return;
        }
        *best = merit;
        let (estimate, ways) = rest();
        // An estimate from landmarks, or a shortcut, can take f a little beyond either end of the ring.
        let wrap = self.buckets.len() as u64 - 1;
        let mut bucket = (cost + estimate) >> BUCKET_BITS;
        if bucket.wrapping_sub(self.current) > wrap {
            bucket = self.nearest_in_ring(bucket);
        }
        let bucket = (bucket & wrap) as usize;
        let next = std::mem::replace(&mut self.buckets[bucket], self.nodes.len() as u32);
        self.filled[bucket / 64] |= 1 << (bucket % 64);
        self.waiting += 1;
        self.nodes.push(Node { merit, cell, parent, next, ways });
    }

    #[cold]
    fn nearest_in_ring(&self, bucket: u64) -> u64 {
        bucket.clamp(self.current, self.current + self.buckets.len() as u64 - 1)
    }

    /// Notes a cell for [`push_offers`](Self::push_offers).
    #[inline(always)]
    pub(super) fn offer(&mut self, cell: Cell, cost: u64, ways: u8) {
        self.offers.push((cell, cost, ways, 0));
    }

    pub(super) fn drop_offers(&mut self) {
        self.offers.clear();
    }

    /// Pushes the cells on offer whose f is below `limit`. All estimates come first, so that their cache
    /// misses overlap.
    #[inline(always)]
    pub(super) fn push_offers(&mut self, parent: u32, estimate: &impl Fn(Cell) -> u64, limit: u64) {
        let mut offers = std::mem::take(&mut self.offers);
        for (cell, _, _, rest) in &mut offers {
            *rest = estimate(*cell);
            prefetch([&self.merits], (cell.y * self.columns + cell.x) as usize);
        }
        for (cell, cost, ways, rest) in offers.drain(..) {
            if cost + rest < limit {
                self.push(parent, cell, cost, || (rest, ways));
            }
        }
        self.offers = offers;
    }

    /// The next node to expand, with its index and cost, unless no bucket that is left can hold an
    /// f below `limit`.
    #[inline(always)]
    pub(super) fn pop(&mut self, limit: u64) -> Option<(u32, Node, u64)> {
        while self.waiting > 0 {
            let wrap = self.buckets.len() - 1;
            let ahead = self.filled[(self.current as usize & wrap) / 64] >> (self.current % 64);
            if ahead == 0 {
                self.current = (self.current | 63) + 1;
                continue;
            }
            self.current += u64::from(ahead.trailing_zeros());
            if self.current << BUCKET_BITS >= limit {
                break;
            }
            let bucket = self.current as usize & wrap;
            let index = self.buckets[bucket];
            let node = self.nodes[index as usize];
            self.buckets[bucket] = node.next;
            self.filled[bucket / 64] ^= u64::from(node.next == NONE) << (bucket % 64);
            self.waiting -= 1;
            // A node that a cheaper one has outdone is left in its bucket, and dropped here.
            if node.merit == self.merits[(node.cell.y * self.columns + node.cell.x) as usize] {
                return Some((index, node, self.zero - node.merit));
            }
        }
        None
    }

    /// The least cost at which a cell has been queued, or else more than any.
    #[inline]
    pub(super) fn cost_at(&self, cell: Cell) -> u64 {
        self.zero - self.merits[(cell.y * self.columns + cell.x) as usize]
    }

    /// The index, cell and cost of a node's parent.
    pub(super) fn parent(&self, node: &Node) -> Option<(u32, Cell, u64)> {
        let parent = (node.parent != NONE).then(|| &self.nodes[node.parent as usize])?;
        Some((node.parent, parent.cell, self.zero - parent.merit))
    }

    /// How many nodes the last search queued.
    pub(super) fn queued(&self) -> u64 {
        self.nodes.len() as u64
    }

    /// The cells of a node and its ancestors, back to a first node.
    pub(super) fn ancestry(&self, mut index: u32) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            let node = (index != NONE).then(|| self.nodes[index as usize])?;
            index = node.parent;
            Some(node.cell)
        })
    }
}
