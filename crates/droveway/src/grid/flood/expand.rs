//! Expands cells, a batch at a time, in short passes that each do one thing.
//!
//! Passes keep the branches that cannot be predicted few, and let many loads miss the cache at once.
//! Also, where speculative store bypass is off, as on many servers, no load starts until the address of
//! every store before it is known; so no store's address waits on a long computation.

use super::onward::{self, Onward, nonzero_bytes, ring};
use super::queue::{Entry, Queue};
use super::reached::{DIRECTION, FLAGS};
use crate::grid::Moves;
use crate::grid::areas::{AREA, MIXED};
use crate::grid::cell::{Cell, STEPS, set_bits};
use crate::grid::jumps::Jumps;
use crate::grid::profile::{Course, Weights};

/// The most cells in a batch.
pub(super) const BATCH: usize = 32;
const MOST_STEPS: usize = 8 * BATCH;
/// The most cells that a ray passes before it waits for its turn in the queue.
pub(super) const LONGEST_RAY: u32 = 63;

/// A cell by its [`Cell::bordered_index`], and its word.
#[derive(Clone, Copy, Default)]
struct Gain {
    index: u32,
    word: u64,
}

/// A list that can be pushed to without a branch. It holds fewer than `N`, which is a power of two.
struct List<const N: usize> {
    items: [Gain; N],
    length: usize,
}

impl<const N: usize> List<N> {
    fn new() -> Self {
        Self { items: [Gain::default(); N], length: 0 }
    }

    #[inline(always)]
    fn push_if(&mut self, wanted: bool, gain: Gain) {
        self.items[self.length % N] = gain;
        self.length += usize::from(wanted);
    }

    /// Empties it.
    #[inline(always)]
    fn take(&mut self) -> &[Gain] {
        &self.items[..std::mem::take(&mut self.length)]
    }
}

/// What the passes hand on.
pub(super) struct Lists {
    /// The cells to expand, those at which a ray starts, and those to queue.
    fresh: List<{ 2 * BATCH }>,
    rays: List<{ 2 * MOST_STEPS }>,
    ends: List<{ 2 * MOST_STEPS }>,
    /// What one loop has worked out for the next, for each item of a list.
    notes: [u64; MOST_STEPS],
}

impl Default for Lists {
    fn default() -> Self {
        Self { fresh: List::new(), rays: List::new(), ends: List::new(), notes: [0; _] }
    }
}

impl Lists {
    /// A cell that was reached more cheaply is left in its old bucket, and dropped here. Returns how many
    /// are not.
    #[inline(always)]
    pub(super) fn keep_fresh(&mut self, entries: &[Entry], words: &[u64]) -> u64 {
        for (note, entry) in self.notes.iter_mut().zip(entries) {
            *note = words[entry.index as usize];
        }
        for (&word, entry) in self.notes.iter().zip(entries) {
            self.fresh.push_if(word as u32 == entry.check, Gain { index: entry.index, word });
        }
        self.fresh.length as u64
    }
}

pub(super) struct Expander<'a, const WEIGHTED: bool> {
    cover: &'a [u8],
    areas: &'a [u8],
    jumps: &'a Jumps,
    onward: &'static Onward,
    /// A bit for each direction in which only a jump point has another step to take.
    rays: u8,
    /// Half of a straight and of a diagonal step in each area, as they change a word.
    halves: [[u64; 32]; 2],
    stride: usize,
    /// 2⁶⁴ / stride, rounded up, for dividing by it (Lemire, Kaser and Kurz, 2019).
    reciprocal: u64,
    offsets: [i32; 8],
}

impl<'a, const WEIGHTED: bool> Expander<'a, WEIGHTED> {
    pub(super) fn new(Course { grid, space, profile }: Course<'a>, weights: &Weights) -> Self {
        let stride = grid.frame.size.x + 2;
        Self {
            cover: space.cover.bytes(),
            areas: grid.areas.bytes(),
            jumps: &space.jumps,
            onward: onward::table(profile.moves),
            rays: match profile.moves {
                Moves::Eight => 0b1111,
                Moves::Four => 0b1010,
                Moves::EightCuttingCorners => 0,
            },
            halves: [0, 1].map(|kind| weights.halves.map(|it| it[kind] << FLAGS)),
            stride: stride as usize,
            reciprocal: u64::MAX / stride as u64 + 1,
            offsets: STEPS.map(|step| step.y * stride + step.x),
        }
    }

    #[inline(always)]
    fn cell(&self, index: u32) -> Cell {
        let row = ((u128::from(self.reciprocal) * u128::from(index)) >> 64) as i32;
        Cell::new(index as i32 - row * self.stride as i32 - 1, row - 1)
    }

    #[inline(always)]
    fn area(&self, index: u32) -> u8 {
        if WEIGHTED { self.areas[index as usize] } else { 0 }
    }

    #[inline(always)]
    fn half(&self, area: u8, direction: usize) -> u64 {
        self.halves[direction / 4 % 2][usize::from(area & AREA)]
    }

    /// A bit for each step from a cell that is worth taking, and makes its end cheaper.
    #[inline(always)]
    fn gaining_steps(&self, Gain { index, word }: Gain, words: &[u64]) -> u8 {
        let (own, index) = (self.area(index), index as usize);
        let blocked = nonzero_bytes(ring(self.cover, index, self.stride));
        let steps = self.onward[(word & DIRECTION) as usize][usize::from(blocked)]
            [usize::from(own & MIXED != 0)];
        let rows = [index - self.stride - 1, index - 1, index + self.stride - 1];
        let words = rows.map(|it| &words[it..it + 3]);
        let areas = rows.map(|it| if WEIGHTED { &self.areas[it..it + 3] } else { &[0; 3] });
        let leaving = [0, 4].map(|direction| (word & !DIRECTION) - self.half(own, direction));
        let mut gains = 0;
        for direction in (0..8).rev() {
            let (x, y) = ((STEPS[direction].x + 1) as usize, (STEPS[direction].y + 1) as usize);
            gains = 2 * gains
                + u8::from(
                    leaving[direction / 4] - self.half(areas[y][x], direction) > words[y][x],
                );
        }
        steps & gains
    }

    /// Takes the steps from the fresh cells.
    #[inline(always)]
    pub(super) fn step(&self, Lists { fresh, rays, ends, notes }: &mut Lists, words: &mut [u64]) {
        let fresh = fresh.take();
        for (steps, &gain) in notes.iter_mut().zip(fresh) {
            *steps = self.gaining_steps(gain, words).into();
        }
        for (&steps, from) in notes.iter().zip(fresh) {
            let own = self.area(from.index);
            for direction in set_bits(steps as u8) {
                let index = from.index.wrapping_add_signed(self.offsets[direction]);
                let area = self.area(index);
                let word = (from.word & !DIRECTION)
                    - self.half(own, direction)
                    - self.half(area, direction);
                // An earlier step of this batch may have done better.
                let known = words[index as usize];
                let gain = Gain { index, word: word | direction as u64 };
                words[index as usize] =
                    std::hint::select_unpredictable(word > known, gain.word, known);
                let ray = (self.rays >> direction & 1 == 1) & (area & MIXED == 0);
                rays.push_if((word > known) & ray, gain);
                ends.push_if((word > known) & !ray, gain);
            }
        }
    }

    /// On even ground a straight step has only the same step after it, up to a wall or a jump point. Those
    /// cells need no turn in the queue (Sturtevant and Rabin, "Canonical Orderings on Grids", 2016).
    #[inline(always)]
    pub(super) fn cast_rays(&self, Lists { rays, ends, notes, .. }: &mut Lists, words: &mut [u64]) {
        let rays = rays.take();
        for (length, ray) in notes.iter_mut().zip(rays) {
            let [left, right, ends] = self
                .jumps
                .window(self.jumps.position((ray.word % 4) as usize, self.cell(ray.index)));
            *length = (left | right | ends | 1 << LONGEST_RAY).trailing_zeros().into();
        }
        'rays: for (&length, &Gain { mut index, mut word }) in notes.iter().zip(rays) {
            let (offset, step) =
                (self.offsets[(word % 4) as usize], 2 * self.half(self.area(index), 0));
            for _ in 0..length {
                (index, word) = (index.wrapping_add_signed(offset), word - step);
                if word <= words[index as usize] | DIRECTION {
                    continue 'rays;
                }
                words[index as usize] = word;
                if self.area(index) & MIXED != 0 {
                    break;
                }
            }
            ends.push_if(true, Gain { index, word });
        }
    }

    /// Queues the cells that are left to expand, each by the key of its place and merit if that is below `limit`.
    #[inline(always)]
    pub(super) fn queue_ends(
        &self,
        Lists { ends, notes, .. }: &mut Lists,
        queue: &mut Queue,
        key: impl Fn(Cell, u64) -> u64,
        limit: u64,
    ) {
        let ends = ends.take();
        for (note, end) in notes.iter_mut().zip(ends) {
            let key = key(self.cell(end.index), end.word >> FLAGS);
            *note = if key < limit { queue.bucket(key) } else { u64::MAX };
        }
        let entries = ends.iter().map(|end| Entry { index: end.index, check: end.word as u32 });
        queue.push(notes.iter().copied().zip(entries).filter(|it| it.0 != u64::MAX));
    }
}
