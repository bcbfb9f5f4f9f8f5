//! How many triangles a file holds. OBJ states no counts, and to store a file up to the limit takes gigabytes,
//! so one that is long enough to pass it is counted first.
//!
//! The method is that of Langdale and Lemire (2019): 64 bytes become a word of bits for each question,
//! and the carry of a sum runs from one mark to the next. No bytes can make it slow.
//! It never counts more than a sound file holds, and the reader, which has the last word, checks the limits again.

use std::ops::Range;

use droveway::Level;
use droveway::internal::{map_on_threads, shares};
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64};

use crate::encoding::{check_line, wide_encoding};
use crate::error::Error;
use crate::source::Source;

/// Each triangle takes at least a space and a digit. The limit of a line needs a longer file.
const SAFE_LENGTH: u64 = 2 * Level::MAX_TRIANGLES;
/// The bytes that are read at a time: few enough to stay in the cache.
const BLOCK: usize = 1 << 18;
/// The fewest blocks that a thread is given. The search for a seam may read as many.
const LEAST_BLOCKS: usize = 1024;

pub(super) fn check_counts(source: &Source<'_>) -> Result<(), Error> {
    if source.length() <= SAFE_LENGTH {
        return Ok(());
    }
    if wide_encoding(&source.part(0..2)?).is_some() {
        return check_line(source.length());
    }
    let parts = shares((source.length() / BLOCK as u64) as usize, LEAST_BLOCKS).len();
    if count_triangles(source, parts as u64)? > Level::MAX_TRIANGLES {
        return Err(Error::too_large("the file is over the limit of 100,000,000 triangles"));
    }
    Ok(())
}

/// The parts meet between statements, and are counted side by side.
fn count_triangles(source: &Source<'_>, parts: u64) -> Result<u64, Error> {
    // On the borders of blocks, so that the seams keep their order.
    let step = source.length() / parts / BLOCK as u64 * BLOCK as u64;
    let (mut ranges, mut start) = (Vec::new(), 0);
    for part in 1..=parts {
        let end = if part < parts { seam_after(source, part * step)? } else { source.length() };
        ranges.push(start..end);
        start = end;
    }
    let count = |(): &mut (), range: &Range<u64>| {
        let census = Census { awaits_keyword: true, ..Census::default() };
        let is_over = |it: &Census, _| it.triangles() > Level::MAX_TRIANGLES;
        Ok(census.take(source, range.clone(), is_over)?.0.triangles())
    };
    map_on_threads(&ranges, count).into_iter().sum()
}

/// The start of some line beyond `start` that continues no other, or the end of the source.
fn seam_after(source: &Source<'_>, start: u64) -> Result<u64, Error> {
    // What comes before is not known, so it is taken to continue the line.
    let carried = Carried { backslash: 1, escaped: 1, carriage_return: 1, ..Carried::default() };
    let (census, rest) = (Census { carried, ..Census::default() }, start..source.length());
    let (census, end) = census.take(source, rest, |it, read| it.line < read)?;
    Ok(if end == source.length() { end } else { end - census.line })
}

/// Where each kind of byte is among 64, with the first in the lowest bit.
struct Marks {
    feeds: u64,
    returns: u64,
    backslashes: u64,
    comments: u64,
    /// Byte-order marks and other spaces than ASCII's are not among these.
    printed: u64,
    f: u64,
    o: u64,
}

impl Marks {
    #[inline(always)]
    fn of<S: Simd>(simd: S, bytes: &[u8; 64]) -> Self {
        let bytes = u8x64::from_slice(simd, bytes);
        Self {
            feeds: bytes.simd_eq(b'\n').to_bitmask(),
            returns: bytes.simd_eq(b'\r').to_bitmask(),
            backslashes: bytes.simd_eq(b'\\').to_bitmask(),
            comments: bytes.simd_eq(b'#').to_bitmask(),
            printed: (bytes - b'!').simd_le(b'~' - b'!').to_bitmask(),
            f: (bytes | 0x20).simd_eq(b'f').to_bitmask(),
            o: bytes.simd_eq(b'o').to_bitmask(),
        }
    }
}

/// Whether the byte before these 64 had each mark.
#[derive(Clone, Copy, Default)]
struct Carried {
    backslash: u64,
    escaped: u64,
    carriage_return: u64,
    printed: u64,
    f: u64,
    fo: u64,
}

#[derive(Clone, Copy, Default)]
struct Census {
    faces: u64,
    corners: u64,
    /// The bytes since the last line that does not go on, and the most that there have been.
    line: u64,
    longest: u64,
    carried: Carried,
    /// Whether the next word starts a statement, and whether a face goes on.
    awaits_keyword: bool,
    in_face: bool,
}

impl Census {
    /// Goes on until it `is_done`, which is also told the bytes so far, and returns where it stopped.
    fn take(
        mut self,
        source: &Source<'_>,
        Range { start, end }: Range<u64>,
        is_done: impl Fn(&Self, u64) -> bool,
    ) -> Result<(Self, u64), Error> {
        // On Zen 3, Linux copies five times as slowly to where the allocator puts a block: 16 past a multiple of 32.
        let mut room = vec![0; BLOCK + 64];
        let skipped = room.as_ptr().addr().wrapping_neg() % 64;
        let (block, level) = (&mut room[skipped..][..BLOCK], fearless_simd::Level::new());
        let mut next = start;
        while next < end && !is_done(&self, next - start) {
            let (read, padding) = block.split_at_mut((end - next).min(BLOCK as u64) as usize);
            source.fill(next, read)?;
            next += read.len() as u64;
            padding.fill(b'\n');
            self = dispatch!(level, simd => self.with_block(simd, block));
            check_line(self.longest)?;
        }
        Ok((self, next))
    }

    fn triangles(&self) -> u64 {
        self.corners.saturating_sub(2 * self.faces)
    }

    #[inline(always)]
    fn with_block<S: Simd>(mut self, simd: S, block: &[u8]) -> Self {
        for page in block.as_chunks::<4096>().0 {
            // Most have none of these, and then half of the work falls away.
            if memchr::memchr3(b'\\', b'#', b'o', page).is_none() {
                for bytes in page.as_chunks().0 {
                    self.count(Marks {
                        backslashes: 0,
                        comments: 0,
                        o: 0,
                        ..Marks::of(simd, bytes)
                    });
                }
            } else {
                for bytes in page.as_chunks().0 {
                    self.count(Marks::of(simd, bytes));
                }
            }
        }
        self
    }

    #[inline(always)]
    fn count(&mut self, now: Marks) {
        let carried = &mut self.carried;
        let escaped = later(now.backslashes, &mut carried.backslash);
        let twice_escaped = later(escaped, &mut carried.escaped);
        let after_return = later(now.returns, &mut carried.carriage_return);
        let line_ends = now.feeds & !escaped & !(after_return & twice_escaped);
        self.longest = self.longest.max(self.line + u64::from(line_ends.trailing_zeros()));
        self.line = if line_ends == 0 { self.line + 64 } else { line_ends.leading_zeros().into() };

        let ends = (now.returns | now.feeds & !after_return) & !escaped;
        let words = now.printed & !now.backslashes & !later(now.printed, &mut carried.printed);
        let f = now.f & words & run(ends, !words, &mut self.awaits_keyword);

        // A face is marked at the blank after its keyword.
        let after_f = later(f, &mut carried.f);
        let after_fo = later(after_f & now.o, &mut carried.fo);
        let (faces, stops) = ((after_f | after_fo) & !now.printed, ends | now.comments);
        let in_faces = run(faces & !stops, !stops, &mut self.in_face) & !stops;
        self.faces += u64::from(faces.count_ones());
        self.corners += u64::from((words & in_faces).count_ones());
    }
}

/// The marks moved on by a byte. The last is `carried` to the next word.
#[inline(always)]
fn later(marks: u64, carried: &mut u64) -> u64 {
    marks << 1 | std::mem::replace(carried, marks >> 63)
}

/// The bits from each of the `starts` along those of `through`, and the first one past them. `goes_on`
/// carries a run from one word to the next.
#[inline(always)]
fn run(starts: u64, through: u64, goes_on: &mut bool) -> u64 {
    let sum;
    (sum, *goes_on) = through.overflowing_add(starts | u64::from(*goes_on));
    (sum ^ through) | starts
}

#[cfg(test)]
mod tests {
    use super::super::statements::read;
    use super::*;

    /// The first four are vertices and the like, and the next two plain faces.
    const LINES: [&str; 18] = [
        "v 0 0.5 -1",
        "vn 0 1 0",
        "",
        "v 1 2 3 # v 1 2 3",
        "f 1 2 3",
        "f 1/1 2/2  3/3 -1 ",
        "V 1 2 3",
        "# f 1 2 3",
        "g f v 1 2 3",
        "F\t1/1/1  2//1 3/1 -1 ",
        "fo 1 2 3 1 2 # 1 2",
        "foo 1 2 3 4",
        "  f 1 2 3 1",
        "\t v 1 2 3",
        "\u{feff}v 1 2 3",
        "f 1 \\\n 2\\\n3 1",
        "f \\\n1 2 3 \\\n",
        "v 1 2 \\\n3",
    ];

    #[test]
    fn it_counts_what_the_reader_stores() {
        for seed in 0..96 {
            let mut random = fastrand::Rng::with_seed(seed);
            // Long plain stretches, and files of several blocks.
            let (rarity, count) = (1 << random.u8(..14), 1 << random.u8(..18));
            let mut text = "v 0 0 0\n".repeat(3);
            for index in 0..count {
                let kinds = if random.u32(..rarity) == 0 {
                    0..LINES.len()
                } else {
                    [0..4, 4..6][index / 200 % 2].clone()
                };
                text.extend(["\n", LINES[random.usize(kinds)]]);
            }
            let text = text.replace('\n', ["\n", "\r\n", "\r"][seed as usize % 3]);
            let document = read(text.as_bytes()).unwrap();
            let sizes = document.objects.iter().flat_map(|it| &it.1).flat_map(|it| &it.sizes);
            let stored = sizes.map(|&it| u64::from(it) - 2).sum::<u64>();
            let source = Source::Memory(text.as_bytes().into());
            for parts in 1..=4 {
                assert_eq!(
                    count_triangles(&source, parts).unwrap(),
                    stored,
                    "with the seed {seed}"
                );
            }
        }
    }

    #[test]
    fn parts_do_not_meet_inside_a_continued_face() {
        for end in ["\n", "\r\n"] {
            // Every byte of a corner comes to lie on the border of a block, and the face spans two seams.
            for shift in 0..5 {
                let corners = format!("1 \\{end}").repeat(BLOCK * 3 / 4);
                let text = [
                    " ".repeat(shift),
                    format!("f {corners}1{end}"),
                    "f 1 2 3\n".repeat(BLOCK / 4),
                ];
                let source = Source::Memory(text.concat().into_bytes().into());
                assert_eq!(count_triangles(&source, 4).unwrap(), BLOCK as u64 - 1);
            }
        }
    }
}
