//! Whether a file is past a limit. OBJ states no counts, and to store a file up to the limits takes gigabytes
//! and many seconds, so a long one is counted first.
//!
//! The count may miss a face that is oddly spelled, so the reader checks the limits again.

use std::ops::Range;

use droveway::Level;
use droveway::internal::{map_on_threads, shares};
use fearless_simd::dispatch;
use memchr::{memchr, memchr2};

use super::polygon::check_corners;
use super::tally::{PAGE, Tally};
use crate::encoding::check_line;
use crate::error::Error;
use crate::source::Source;

/// So many bytes are parsed in a tenth of a second, and the reader can name the line at fault.
const UNCOUNTED_BYTES: u64 = 8 << 20;
/// The bytes that are read at a time: few enough to stay in the cache.
const BLOCK: usize = 64 * PAGE;
/// The fewest blocks that a thread is given. The search for a seam may read as many.
const LEAST_BLOCKS: usize = 1024;

pub(super) fn check_counts(source: &Source<'_>) -> Result<(), Error> {
    if source.length() <= UNCOUNTED_BYTES {
        return Ok(());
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
        let mut tally = Tally::new();
        let is_over = |it: &Tally, _| it.triangles() > Level::MAX_TRIANGLES;
        take(&mut tally, source, range.clone(), is_over).map(|_| tally.triangles())
    };
    map_on_threads(&ranges, count).into_iter().sum()
}

/// The start of some line beyond `start` that continues no other, or the end of the source.
fn seam_after(source: &Source<'_>, start: u64) -> Result<u64, Error> {
    let mut tally = Tally::midway();
    let end = take(&mut tally, source, start..source.length(), |it, read| it.line.open < read)?;
    Ok(if end == source.length() { end } else { end - tally.line.open })
}

/// Goes on until it `is_done`, which is also told the bytes so far, and returns where it stopped.
fn take(
    tally: &mut Tally,
    source: &Source<'_>,
    Range { start, end }: Range<u64>,
    is_done: impl Fn(&Tally, u64) -> bool,
) -> Result<u64, Error> {
    // On Zen 3, Linux copies five times as slowly to where the allocator puts a block: 16 past a multiple of 32.
    let mut room = vec![0; BLOCK + 64];
    let skipped = room.as_ptr().addr().wrapping_neg() % 64;
    let (block, level) = (&mut room[skipped..][..BLOCK], fearless_simd::Level::new());
    let mut next = start;
    while next < end && !is_done(tally, next - start) {
        let (read, padding) = block.split_at_mut((end - next).min(BLOCK as u64) as usize);
        source.fill(next, read)?;
        next += read.len() as u64;
        padding.fill(b'\n');
        let pages = block.as_chunks().0;
        let step = if has_no_faces_inside(pages) { pages.len() - 1 } else { 1 };
        dispatch!(level, simd => for page in pages.iter().step_by(step) { tally.take(simd, page) });
        check_line(tally.line.longest())?;
        check_corners(tally.face.longest())?;
    }
    Ok(next)
}

/// Whether only the first and the last page can matter, as among vertices. A line that ends in the first closes any
/// face, and one that ends in the last leaves the tally as all the pages would have.
fn has_no_faces_inside(pages: &[[u8; PAGE]]) -> bool {
    let ends_a_line = |page: &[u8; PAGE]| {
        memchr(b'\n', &page[2..]).is_some_and(|it| !page[it..it + 2].contains(&b'\\'))
    };
    memchr2(b'f', b'F', pages.as_flattened()).is_none()
        && [pages.first(), pages.last()].into_iter().flatten().all(ends_a_line)
}

#[cfg(test)]
mod tests {
    use super::super::blocks::read;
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
            let source = Source::Memory(text.as_bytes().into());
            let document = read(&source).unwrap();
            let sizes = document.objects.iter().flat_map(|it| &it.1).flat_map(|it| &it.sizes);
            let stored = sizes.map(|&it| u64::from(it) - 2).sum::<u64>();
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
    fn the_corners_of_a_long_face_are_counted_exactly_wherever_it_starts() {
        for shift in (0..PAGE).step_by(37).chain(PAGE - 9..PAGE + 9) {
            for after in ["", "\n", " # 1\nv 1 2 3", "\nfo 1 2 3"] {
                let count = |corners: usize| {
                    let text = format!("f 1 2 3\n{:shift$}fo{}{after}", "", " 1".repeat(corners));
                    count_triangles(&Source::Memory(text.as_bytes().into()), 1)
                };
                assert!(count(10_000).is_ok() && count(10_001).is_err(), "at {shift}, {after:?}");
            }
        }
    }

    #[test]
    fn a_face_counts_where_it_reaches_into_or_borders_on_a_block_of_vertices() {
        let (face, vertices) = (format!("f{}\r\n", " 1 \\\r\n".repeat(1500) + " 1"), "v 0 0\r\n");
        for shift in (0..face.len()).step_by(97).chain(0..9) {
            let start =
                [" ".repeat(BLOCK - shift), face.clone(), vertices.repeat(BLOCK / 3)].concat();
            let text = format!("{start}{}f 1 2 3", "\n".repeat(4 * BLOCK - start.len()));
            let source = Source::Memory(text.as_bytes().into());
            assert_eq!(count_triangles(&source, 1).unwrap(), 1500, "at {shift}");
        }
    }

    #[test]
    fn parts_do_not_meet_inside_a_continued_face() {
        for end in ["\n", "\r\n"] {
            // Every byte of a break comes to lie on the border of a block, and the face spans two seams.
            for shift in 0..5 {
                let corners = format!("1 {}", format!("  \\{end}").repeat(48)).repeat(BLOCK / 64);
                let text = [
                    " ".repeat(shift),
                    format!("f {corners}1{end}"),
                    "f 1 2 3\n".repeat(BLOCK / 4),
                ];
                let source = Source::Memory(text.concat().into_bytes().into());
                assert_eq!(
                    count_triangles(&source, 4).unwrap(),
                    (BLOCK / 64 + BLOCK / 4 - 1) as u64
                );
            }
        }
    }
}
