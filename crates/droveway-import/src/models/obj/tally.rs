//! The faces, corners and longest line in some bytes of OBJ, counted without parsing them.
//!
//! The method is that of Langdale and Lemire (2019): 64 bytes become a word of bits for each question,
//! and the carry of a sum runs from one mark to the next. No bytes can make it slow. Each stage goes over a whole
//! page, so that all but the two sums take several words at a time.

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

const WORDS: usize = 64;
/// The bytes that are counted at a time.
pub(super) const PAGE: usize = 64 * WORDS;

/// A bit for each byte of a page, with the first in the lowest.
type Bits = [u64; WORDS];

/// The same, after the last word of the page before.
#[derive(Clone, Copy)]
struct Marks([u64; WORDS + 1]);

impl Marks {
    const NONE: Self = Self([0; WORDS + 1]);

    #[inline(always)]
    fn at(&self, word: usize) -> u64 {
        self.0[word + 1]
    }

    /// Moved on by so many bytes.
    #[inline(always)]
    fn later(&self, word: usize, bytes: u32) -> u64 {
        self.0[word + 1] << bytes | self.0[word] >> (64 - bytes)
    }

    #[inline(always)]
    fn turn_page(&mut self) {
        self.0[0] = self.0[WORDS];
    }
}

/// Something that goes on from one mark to the next, such as a line.
#[derive(Clone, Copy, Default)]
pub(super) struct Stretch {
    /// Since the last mark.
    pub(super) open: u64,
    longest: u64,
}

impl Stretch {
    /// It may miss one that lies within a page.
    pub(super) fn longest(self) -> u64 {
        self.longest.max(self.open)
    }

    /// Its length is in the `counted` bits.
    #[inline(always)]
    fn take(&mut self, marks: &Bits, counted: &Bits) {
        let Some(first) = marks.iter().position(|&it| it != 0) else {
            self.open += count(counted);
            return;
        };
        let last = marks.iter().rposition(|&it| it != 0).unwrap_or(first);
        let before = counted[first] & !(u64::MAX << marks[first].trailing_zeros());
        let after = counted[last] & !(u64::MAX >> marks[last].leading_zeros());
        self.longest = self.longest.max(self.open + count(&counted[..first]) + count(&[before]));
        self.open = count(&[after]) + count(&counted[last + 1..]);
    }
}

pub(super) struct Tally {
    faces: u64,
    corners: u64,
    /// In bytes, with the lines that continue it.
    pub(super) line: Stretch,
    /// In corners.
    pub(super) face: Stretch,
    feeds: Marks,
    returns: Marks,
    backslashes: Marks,
    comments: Marks,
    /// Byte-order marks and other spaces than ASCII's are not among these.
    printed: Marks,
    f: Marks,
    o: Marks,
    /// Whether the next word starts a statement, and whether a face goes on.
    awaits_keyword: bool,
    in_face: bool,
}

impl Tally {
    /// At the start of a statement.
    pub(super) fn new() -> Self {
        Self {
            faces: 0,
            corners: 0,
            line: Stretch::default(),
            face: Stretch::default(),
            feeds: Marks::NONE,
            returns: Marks::NONE,
            backslashes: Marks::NONE,
            comments: Marks::NONE,
            printed: Marks::NONE,
            f: Marks::NONE,
            o: Marks::NONE,
            awaits_keyword: true,
            in_face: false,
        }
    }

    /// Where what comes before is not known, and so is taken to continue the line.
    pub(super) fn midway() -> Self {
        let all = Marks([u64::MAX; WORDS + 1]);
        Self { backslashes: all, returns: all, awaits_keyword: false, ..Self::new() }
    }

    pub(super) fn triangles(&self) -> u64 {
        self.corners.saturating_sub(2 * self.faces)
    }

    #[inline(always)]
    pub(super) fn take<S: Simd>(&mut self, simd: S, page: &[u8; PAGE]) {
        self.mark(simd, page);
        let Self { feeds, returns, backslashes, comments, printed, f, o, .. } = self;
        let (mut line_ends, mut ends, mut words) = ([0; WORDS], [0; WORDS], [0; WORDS]);
        for it in 0..WORDS {
            let (escaped, after_return) = (backslashes.later(it, 1), returns.later(it, 1));
            line_ends[it] = feeds.at(it) & !escaped & !(after_return & backslashes.later(it, 2));
            ends[it] = (returns.at(it) | feeds.at(it) & !after_return) & !escaped;
            words[it] = printed.at(it) & !backslashes.at(it) & !printed.later(it, 1);
        }
        self.line.take(&line_ends, &[u64::MAX; WORDS]);
        // Only an F that starts a statement stays marked.
        let keywords = runs(&ends, &from_fn(|it| !words[it]), &mut self.awaits_keyword);
        for it in 0..WORDS {
            f.0[it + 1] &= words[it] & keywords[it];
        }
        // A face is marked at the blank after its keyword.
        let faces: Bits =
            from_fn(|it| (f.later(it, 1) | f.later(it, 2) & o.later(it, 1)) & !printed.at(it));
        let through: Bits = from_fn(|it| !(ends[it] | comments.at(it)));
        let in_faces = runs(&from_fn(|it| faces[it] & through[it]), &through, &mut self.in_face);
        let corners: Bits = from_fn(|it| words[it] & through[it] & in_faces[it]);
        let before = self.faces + self.corners;
        self.faces += count(&faces);
        self.corners += count(&corners);
        if self.faces + self.corners > before {
            self.face.take(&faces, &corners);
        }
    }

    /// To gather a word from a vector is the slowest step, so the eight kinds of byte share three.
    #[inline(always)]
    fn mark<S: Simd>(&mut self, simd: S, page: &[u8; PAGE]) {
        let Self { feeds, returns, backslashes, comments, printed, f, o, .. } = self;
        for marks in [&mut *returns, backslashes, printed, f, o] {
            marks.turn_page();
        }
        let mut codes = [[0; WORDS]; 3];
        for (it, bytes) in page.as_chunks::<64>().0.iter().enumerate() {
            let bytes = u8x64::from_slice(simd, bytes);
            let is_o = bytes.simd_eq(b'o');
            let is_letter = is_o | (bytes | 0x20).simd_eq(b'f');
            codes[0][it] = (is_letter | bytes.simd_eq(b'\n') | bytes.simd_eq(b'\\')).to_bitmask();
            codes[1][it] = (is_letter | bytes.simd_eq(b'\r') | bytes.simd_eq(b'#')).to_bitmask();
            codes[2][it] = (is_o ^ (bytes - b'!').simd_le(b'~' - b'!')).to_bitmask();
        }
        let [a, b, c] = &codes;
        for it in 0..WORDS {
            let (a, b, c) = (a[it], b[it], c[it]);
            (feeds.0[it + 1], backslashes.0[it + 1]) = (a & !b & !c, a & !b & c);
            (returns.0[it + 1], comments.0[it + 1]) = (!a & b & !c, !a & b & c);
            (o.0[it + 1], f.0[it + 1]) = (a & b & !c, a & b & c);
            printed.0[it + 1] = c | a & b;
        }
    }
}

#[inline(always)]
fn count(words: &[u64]) -> u64 {
    words.iter().map(|it| u64::from(it.count_ones())).sum()
}

/// The bits from each of the `starts` along those of `through`, and the first one past them. `goes_on`
/// carries a run from one page to the next. Every start is among `through`.
#[inline(always)]
fn runs(starts: &Bits, through: &Bits, goes_on: &mut bool) -> Bits {
    let (mut sums, mut carry) = (*through, *goes_on);
    // Eight at a time, so that the carry stays in the processor's flag.
    for (sums, starts) in sums.as_chunks_mut::<8>().0.iter_mut().zip(starts.as_chunks::<8>().0) {
        for (sum, &start) in sums.iter_mut().zip(starts) {
            (*sum, carry) = sum.carrying_add(start, carry);
        }
    }
    *goes_on = carry;
    from_fn(|it| sums[it] ^ through[it] | starts[it])
}
