//! The steps that are worth taking from a cell, given the step that reached it.
//!
//! These are the pruning rules of jump point search (Harabor and Grastien, 2011), for one step at a
//! time. A step is left out if the cell before reaches its end more cheaply another way, or as cheaply
//! by a way whose last step is never left out for a tie. That needs the nine cells to cost the same.
//! Where they do not, only those that the cell before reaches in one straight step are left out.

use crate::grid::Moves;

/// The direction of a cell that no step reached.
pub(super) const SOURCE: usize = 8;

/// For each direction, the neighbour's place in a [`ring`].
const PLACES: [usize; 8] = [4, 6, 3, 1, 7, 5, 0, 2];

/// The bytes of the eight neighbours, row by row from the lowest byte up.
#[inline(always)]
pub(super) fn ring(bytes: &[u8], index: usize, stride: usize) -> u64 {
    let four = |first: usize| {
        let bytes = bytes[first..first + 4].first_chunk().copied().unwrap_or_default();
        u64::from(u32::from_le_bytes(bytes))
    };
    let (above, level, below) =
        (four(index - stride - 1), four(index - 1), four(index + stride - 2));
    above & 0xff_ffff | (level & 0xff) << 24 | (level & 0xff_0000) << 16 | below >> 8 << 40
}

/// A bit for each byte that is not 0.
#[inline(always)]
pub(super) fn nonzero_bytes(bytes: u64) -> u8 {
    const LOW: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    let tops = (((bytes & LOW) + LOW) | bytes) & !LOW;
    (tops.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u8
}

/// A bit for each step. By the direction of arrival, the blocked neighbours in the order of a [`ring`],
/// and whether the areas are mixed.
pub(super) type Onward = [[[u8; 2]; 256]; 16];

pub(super) fn table(moves: Moves) -> &'static Onward {
    static TABLES: [Onward; 3] =
        [build(Moves::Eight), build(Moves::EightCuttingCorners), build(Moves::Four)];
    &TABLES[moves as usize]
}

const fn build(moves: Moves) -> Onward {
    let (mut table, mut blocked) = ([[[0; 2]; 256]; 16], 0);
    while blocked < 256 {
        let (mut open, mut direction) = (0, 0);
        while direction < 8 {
            open |= (!(blocked >> PLACES[direction]) as u8 & 1) << direction;
            direction += 1;
        }
        let (legal, mut arrival) = (moves.legal(open), 0);
        while arrival < 8 {
            let [plain, mixed] = worth_taking(moves, arrival, open);
            table[arrival][blocked] = [legal & plain, legal & mixed];
            arrival += 1;
        }
        table[SOURCE][blocked] = [legal; 2];
        blocked += 1;
    }
    table
}

const fn straight(direction: usize) -> u8 {
    1 << (direction % 4)
}

const fn diagonal(quadrant: usize) -> u8 {
    16 << (quadrant % 4)
}

/// Where the areas are the same, and where they are mixed.
const fn worth_taking(moves: Moves, d: usize, open: u8) -> [u8; 2] {
    let (natural, forward) = if d < 4 {
        (straight(d), !(straight(d + 2) | diagonal(d + 1) | diagonal(d + 2)))
    } else {
        let natural = diagonal(d) | straight(d) | straight(d + 1);
        (natural, natural | diagonal(d + 1) | diagonal(d + 3))
    };
    // A turn is forced where a wall at the side has just ended.
    let left = if open & diagonal(d + 1) == 0 { straight(d + 1) | diagonal(d) } else { 0 };
    let right = if open & diagonal(d + 2) == 0 { straight(d + 3) | diagonal(d + 3) } else { 0 };
    let plain = match moves {
        Moves::Eight if d >= 4 => natural,
        Moves::Eight => natural | left | right,
        Moves::EightCuttingCorners if open == u8::MAX => natural,
        // Steps along a row come first.
        Moves::Four if d % 2 == 1 => natural | left | right,
        Moves::EightCuttingCorners | Moves::Four => forward,
    };
    [plain, forward]
}
