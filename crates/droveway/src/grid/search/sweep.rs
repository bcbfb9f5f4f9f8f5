//! The jump points that a cell sees in a quadrant: along the diagonal, and from each of its cells straight
//! on both ways. The tables say which of those straight scans find one, so no other is made.

use crate::grid::cell::{Cell, STEPS, set_bits};
use crate::grid::jumps::{END, Jumps};

pub(super) const ALL_QUADRANTS: u8 = 0b1111;

/// What a sweep reports to.
pub(super) trait Sweeper {
    /// A jump point, so many steps away, and the quadrants that arriving there forces.
    fn jump_point(&mut self, cell: Cell, diagonal: u64, straight: u64, quadrants: u8);

    /// The goal can be reached by diagonal steps and then straight ones.
    fn goal(&mut self);
}

/// Sweeps each of some quadrants.
#[inline(always)]
pub(super) fn sweep(jumps: &Jumps, [from, goal]: [Cell; 2], quadrants: u8, to: &mut impl Sweeper) {
    for quadrant in set_bits(quadrants) {
        match quadrant {
            0 => sweep_one::<0>(jumps, from, goal, to),
            1 => sweep_one::<1>(jumps, from, goal, to),
            2 => sweep_one::<2>(jumps, from, goal, to),
            _ => sweep_one::<3>(jumps, from, goal, to),
        }
    }
}

#[inline]
fn sweep_one<const Q: usize>(jumps: &Jumps, mut from: Cell, goal: Cell, to: &mut impl Sweeper) {
    let diagonal = STEPS[4 + Q];
    let (position, mut passed) = (jumps.position(4 + Q, from), 0);
    loop {
        let window = jumps.window(position + passed);
        let offset = goal - from;
        // The steps to the goal's row or column; negative if it is in another quadrant.
        let level = (offset.x * diagonal.x).min(offset.y * diagonal.y);
        if level as u32 <= window[END].trailing_zeros()
            && jumps.is_clear(from + diagonal * level, goal)
        {
            to.goal();
        }

        // The diagonal's cells up to and including its last, or all 64.
        let swept = window[END] ^ window[END].wrapping_sub(1);
        scan(jumps, (from, passed), diagonal, window[0] & swept, Q, to);
        scan(jumps, (from, passed), diagonal, window[1] & swept, (Q + 1) % 4, to);
        if window[END] != 0 {
            return;
        }
        (from, passed) = (from + diagonal * 64, passed + 64);
    }
}

/// Goes straight on to the next jump point from each of a diagonal's cells that has a bit.
#[inline(always)]
fn scan(
    jumps: &Jumps,
    (from, passed): (Cell, usize),
    diagonal: Cell,
    cells: u64,
    direction: usize,
    to: &mut impl Sweeper,
) {
    for steps in set_bits(cells) {
        let bend = from + diagonal * steps as i32;
        let (run, forced) = jumps.next_jump_point(bend, direction);
        let point = bend + STEPS[direction] * run as i32;
        to.jump_point(point, (passed + steps) as u64, run.into(), forced);
    }
}
