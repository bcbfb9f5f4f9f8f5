//! The search from cell to cell, for area costs, cut corners, many goals and flow fields.
//!
//! It is Dijkstra's algorithm (1959) from any number of sources, or A* if it has a [`Guide`]. A step
//! costs the same both ways, so a flood from the goals gives the ways to them. Within a bucket of the
//! queue the order is not exact. The flood stays exact because a cell that is reached more cheaply is
//! expanded again, and because it ends only between buckets.

mod onward;
mod queue;
mod reached;

use self::onward::{PLACES, SOURCE, nonzero_bytes, ring};
pub(super) use self::queue::Queue;
pub(super) use self::reached::Reached;
use self::reached::{DIRECTION, EXPANDED, FLAGS};
use super::cell::{Cell, STEPS, set_bits};
use super::profile::{Course, Weights};

/// What steers a flood, and ends it.
pub(super) trait Guide {
    /// No more than the cost from a cell to where the flood is going.
    fn estimate(&self, cell: Cell) -> u64;

    /// The flood ends once no cell is left whose cost and estimate add up to less.
    fn limit(&self) -> u64;

    /// Hears of a cell and its cost so far. Returns whether to expand it.
    fn visit(&mut self, cell: Cell, cost: u64) -> bool;
}

/// Floods evenly, until all costs below this one are final.
pub(super) struct Until(pub(super) u64);

impl Guide for Until {
    #[inline(always)]
    fn estimate(&self, _: Cell) -> u64 {
        0
    }

    fn limit(&self) -> u64 {
        self.0
    }

    #[inline(always)]
    fn visit(&mut self, _: Cell, _: u64) -> bool {
        true
    }
}

pub(super) struct Flood<'a> {
    pub(super) course: Course<'a>,
    pub(super) weights: &'a Weights,
    pub(super) reached: &'a mut Reached,
    pub(super) queue: &'a mut Queue,
}

impl Flood<'_> {
    /// Starts afresh from some open cells, each with a cost. A bucket spans `width` at most.
    pub(super) fn begin(
        &mut self,
        sources: impl Iterator<Item = (Cell, u64)> + Clone,
        guide: &impl Guide,
        width: u64,
    ) {
        let (size, allowed) = (self.course.grid.frame.size, self.course.profile.allowed);
        let key = |(cell, cost)| cost + guide.estimate(cell);
        let dearest = set_bits(allowed).map(|area| self.weights.halves[area][1]).max();
        self.reached.begin(size, self.weights.bound);
        self.queue.begin(
            sources.clone().map(key).min().unwrap_or(0),
            width,
            4 * dearest.unwrap_or(0),
        );
        for (cell, cost) in sources {
            if self.reached.offer(cell, cost, SOURCE) {
                self.queue.push(key((cell, cost)), cell.bordered_index(size) as u32);
            }
        }
    }

    /// Goes on up to the guide's limit. Returns the number of cells expanded, and the key below which
    /// none waits.
    pub(super) fn run(&mut self, guide: &mut impl Guide) -> (u64, u64) {
        let mut expanded = 0;
        loop {
            match self.queue.advance() {
                Some(key) if key >= guide.limit() => return (expanded, key),
                Some(_) if self.course.profile.uniform => expanded += self.drain::<false>(guide),
                Some(_) => expanded += self.drain::<true>(guide),
                None => return (expanded, u64::MAX),
            }
        }
    }

    /// Expands the cells of the present bucket.
    #[inline]
    fn drain<const WEIGHTED: bool>(&mut self, guide: &mut impl Guide) -> u64 {
        let Course { grid, space, profile } = self.course;
        let (cover, areas, onward) =
            (space.cover.bytes(), grid.areas.bytes(), onward::table(profile.moves));
        let (words, zero, halves) =
            (&mut self.reached.words[..], self.reached.zero, &self.weights.halves);
        let stride = grid.frame.size.x + 2;
        let offsets = STEPS.map(|step| (step.y * stride + step.x) as isize);
        let mut expanded = 0;
        while let Some(index) = self.queue.pop() {
            let cell =
                Cell::new((index % stride as u32) as i32 - 1, (index / stride as u32) as i32 - 1);
            let (index, stride) = (index as usize, stride as usize);
            let word = words[index];
            // A cell that was reached more cheaply is left in its old bucket, and dropped here.
            if word & EXPANDED != 0 || !guide.visit(cell, zero - (word >> FLAGS)) {
                continue;
            }
            words[index] = word | EXPANDED;
            expanded += 1;

            let (own, around) =
                if WEIGHTED { (areas[index], ring(areas, index, stride)) } else { (0, 0) };
            let mixed = around != u64::from(own) * 0x0101_0101_0101_0101;
            let blocked = nonzero_bytes(ring(cover, index, stride));
            let steps =
                onward[(word & DIRECTION) as usize][usize::from(blocked)][usize::from(mixed)];
            let half = |area: u8, direction: usize| match direction / 4 {
                kind if WEIGHTED => halves[usize::from(area % 32)][kind],
                0 => self.weights.least.straight / 2,
                _ => self.weights.least.diagonal / 2,
            };
            for direction in set_bits(steps) {
                let area = (around >> (8 * PLACES[direction])) as u8;
                let merit = (word >> FLAGS) - half(own, direction) - half(area, direction);
                let next = index.wrapping_add_signed(offsets[direction]);
                if merit > words[next] >> FLAGS {
                    words[next] = merit << FLAGS | direction as u64;
                    self.queue
                        .push(zero - merit + guide.estimate(cell + STEPS[direction]), next as u32);
                }
            }
        }
        expanded
    }
}

impl Course<'_> {
    /// The open cells through which a cell of the grid is left, each with the cost of getting there:
    /// itself if it is open.
    pub(super) fn exits<'a>(
        &'a self,
        cell: Cell,
        weights: &'a Weights,
    ) -> impl Iterator<Item = (Cell, u64)> + Clone + 'a {
        let open = self.space.cover.is_open(cell);
        let steps = set_bits(if open { 0 } else { self.steps_from(cell) }).map(move |direction| {
            let next = cell + STEPS[direction];
            (next, weights.step(self.areas_of_step(cell, next), direction))
        });
        open.then_some((cell, 0)).into_iter().chain(steps)
    }
}
