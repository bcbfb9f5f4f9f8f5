//! How many vertices and triangles a file holds. OBJ states no counts, and to store a file up to a limit
//! takes gigabytes, so one that is long enough to pass a limit is counted first.
//!
//! The method is that of Langdale and Lemire (2019): 64 bytes become a word of bits for each question,
//! and the carry of a sum runs from one mark to the next. It never counts more than a sound file holds,
//! and the reader, which has the last word, checks the limits again.

use std::io::{Read, Seek};

use droveway::Level;

use super::statements::check_vertices;
use crate::error::Error;
use crate::file::{check_line, unreadable, wide_encoding};

/// Each triangle takes at least a space and a digit. The other limits need longer files.
const SAFE_LENGTH: u64 = 2 * Level::MAX_TRIANGLES;
/// The bytes that are read at a time: few enough to stay in the cache.
const BLOCK: usize = 1 << 17;
/// The bytes that are counted at a time.
const STRIDE: usize = 4 * 64;
/// What a byte means depends on one before it and two after it.
const CONTEXT: usize = 3;

/// The bits of a byte's class: whether it ends a statement, starts a word, starts a comment, or starts
/// what may be the keyword of a vertex or a face.
const END: u8 = 0;
const WORD: u8 = 1;
const COMMENT: u8 = 2;
const VERTEX: u8 = 3;
const FACE: u8 = 4;

/// Leaves the source, which has `length` bytes, at its start.
pub(super) fn check_counts(source: &mut (impl Read + Seek), length: u64) -> Result<(), Error> {
    if length <= SAFE_LENGTH {
        return Ok(());
    }
    let mut start = [0; 2];
    source.read_exact(&mut start).and_then(|()| source.rewind()).map_err(unreadable)?;
    if wide_encoding(&start).is_some() {
        return check_line(length);
    }
    Census::take(&mut *source, length)?;
    source.rewind().map_err(unreadable)
}

#[derive(Default)]
struct Census {
    vertices: u64,
    faces: u64,
    /// Those of the faces, with their keywords.
    words: u64,
    /// The bytes since the last line that does not go on.
    line: u64,
    /// Whether the next word starts a statement, and whether a face goes on.
    awaits_keyword: bool,
    in_face: bool,
}

impl Census {
    /// Stops at the first limit that is passed.
    fn take(mut source: impl Read, mut left: u64) -> Result<Self, Error> {
        let (mut census, mut buffer) = (Self::default(), vec![b'\n'; CONTEXT + BLOCK]);
        loop {
            let length = left.min(BLOCK as u64) as usize;
            let (read, padding) = buffer[CONTEXT..].split_at_mut(length);
            source.read_exact(read).map_err(unreadable)?;
            padding.fill(b'\n');
            census.measure_lines(&buffer[1..CONTEXT + length])?;
            for start in (0..BLOCK).step_by(STRIDE) {
                census.count(&buffer[start..][..STRIDE + CONTEXT]);
            }
            check_vertices(census.vertices)?;
            if census.triangles() > Level::MAX_TRIANGLES {
                return Err(Error::too_large(
                    "the file is over the limit of 100,000,000 triangles",
                ));
            }
            // One round after the last, for the bytes that were only context in it.
            if length == 0 {
                return Ok(census);
            }
            buffer.copy_within(BLOCK.., 0);
            left -= length as u64;
        }
    }

    fn triangles(&self) -> u64 {
        self.words.saturating_sub(3 * self.faces)
    }

    /// For a block and the two bytes before it.
    fn measure_lines(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let is_end = |it: &[u8]| !matches!(it, [_, b'\\', _] | [b'\\', b'\r', _]) && it[2] == b'\n';
        // `contains` is several times as fast over a block that has none.
        let first = bytes.contains(&b'\n').then(|| bytes.windows(3).position(is_end)).flatten();
        self.line += first.unwrap_or(bytes.len() - 2) as u64;
        check_line(self.line)?;
        if let Some(after) = first.and_then(|_| bytes.windows(3).rev().position(is_end)) {
            self.line = after as u64;
        }
        Ok(())
    }

    /// For a stride and its context. Nearly all hold only vertices or only faces, and those are counted
    /// several times as fast as the bits can be.
    fn count(&mut self, bytes: &[u8]) {
        // Not in an indent, nor at the break of a line that goes on.
        let is_plain = self.awaits_keyword == is_break(bytes[0]) && bytes[0] != b'\\';
        if is_plain
            && !self.in_face
            && let Some(vertices) = only_vertices(bytes)
        {
            self.vertices += u64::from(vertices);
            self.awaits_keyword = is_break(bytes[STRIDE]);
        } else if is_plain
            && (self.in_face || self.awaits_keyword)
            && let Some([faces, words]) = only_faces(bytes)
        {
            (self.faces, self.words) =
                (self.faces + u64::from(faces), self.words + u64::from(words));
            (self.awaits_keyword, self.in_face) =
                (is_break(bytes[STRIDE]), !is_break(bytes[STRIDE]));
        } else {
            self.count_by_bits(bytes);
        }
    }

    fn count_by_bits(&mut self, bytes: &[u8]) {
        let mut classes = [0; STRIDE];
        (0..STRIDE).for_each(|at| classes[at] = classify(around(bytes, at)));
        for classes in classes.as_chunks().0 {
            let (ends, words) = (bits(classes, END), bits(classes, WORD));
            let keywords = words & run(ends, !words, &mut self.awaits_keyword);
            let (faces, stops) = (keywords & bits(classes, FACE), ends | bits(classes, COMMENT));
            let in_faces = run(faces, !stops, &mut self.in_face) & !stops;
            self.vertices += u64::from((keywords & bits(classes, VERTEX)).count_ones());
            self.faces += u64::from(faces.count_ones());
            self.words += u64::from((words & in_faces).count_ones());
        }
    }
}

/// The vertices in a stride, if each line that starts in it starts with `v`, and none goes on. Here and
/// below, no two neighbours are both counted, so a byte holds the sum.
#[inline(never)]
fn only_vertices(bytes: &[u8]) -> Option<u8> {
    let (mut vertices, mut is_mixed) = (0_u8, false);
    for [before, byte, next] in neighbours(bytes) {
        let is_first = is_break(before) & !is_break(byte);
        vertices = vertices.wrapping_add(u8::from(is_first & is_blank(next)));
        is_mixed |= is_first & (byte != b'v') | (byte == b'\\');
    }
    (!is_mixed).then_some(vertices)
}

/// The faces and the words in a stride, if each line that starts in it is a face, and none has a comment
/// or goes on.
#[inline(never)]
fn only_faces(bytes: &[u8]) -> Option<[u8; 2]> {
    let (mut faces, mut words, mut is_mixed) = (0_u8, 0_u8, false);
    for [before, byte, next] in neighbours(bytes) {
        let is_first = is_break(before) & !is_break(byte);
        faces = faces.wrapping_add(is_first.into());
        words = words.wrapping_add(u8::from(is_blank(before) & !is_blank(byte)));
        is_mixed |= is_first & ((byte != b'f') | (next != b' ')) | (byte == b'#') | (byte == b'\\');
    }
    (!is_mixed).then_some([faces, words])
}

/// Each byte of a stride, between those beside it.
#[inline(always)]
fn neighbours(bytes: &[u8]) -> impl Iterator<Item = [u8; 3]> {
    let bytes = &bytes[..STRIDE + 2];
    (0..STRIDE).map(move |at| [bytes[at], bytes[at + 1], bytes[at + 2]])
}

/// A byte, after the one before it and with the two that follow.
type Around = [u8; CONTEXT + 1];

#[inline(always)]
fn around(bytes: &[u8], at: usize) -> Around {
    [bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]]
}

/// The tests have no branches, so that the compiler makes many at once.
#[inline(always)]
fn classify(around: Around) -> u8 {
    u8::from(ends_statement(around)) << END
        | u8::from(starts_word(around)) << WORD
        | u8::from(around[1] == b'#') << COMMENT
        | u8::from(is_vertex_keyword(around)) << VERTEX
        | u8::from(is_face_keyword(around)) << FACE
}

/// One bit of each class.
#[inline(always)]
fn bits(classes: &[u8; 64], bit: u8) -> u64 {
    const LOWEST: u64 = 0x0101_0101_0101_0101;
    /// Its product with eight bytes of 0 or 1 has them as the bits of its highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let gathered = |eight| (u64::from_le_bytes(eight) >> bit & LOWEST).wrapping_mul(GATHER) >> 56;
    classes.as_chunks().0.iter().rev().fold(0, |bits, &eight| bits << 8 | gathered(eight))
}

/// The bits from each of the `starts` along those of `through`, and the first one past them. `goes_on`
/// carries a run from one word to the next.
#[inline(always)]
fn run(starts: u64, through: u64, goes_on: &mut bool) -> u64 {
    let sum;
    (sum, *goes_on) = through.carrying_add(starts, *goes_on);
    (sum ^ through) | starts
}

#[inline(always)]
fn is_break(byte: u8) -> bool {
    (byte == b'\n') | (byte == b'\r')
}

/// Byte-order marks and other spaces than ASCII's are among these.
#[inline(always)]
fn is_blank(byte: u8) -> bool {
    !byte.is_ascii_graphic()
}

#[inline(always)]
fn ends_statement([before, byte, ..]: Around) -> bool {
    is_break(byte) & (before != b'\\') & ((before != b'\r') | (byte != b'\n'))
}

#[inline(always)]
fn starts_word([before, byte, ..]: Around) -> bool {
    is_blank(before) & !is_blank(byte) & (byte != b'\\')
}

#[inline(always)]
fn is_vertex_keyword([_, byte, next, _]: Around) -> bool {
    (byte | 0x20 == b'v') & is_blank(next)
}

#[inline(always)]
fn is_face_keyword([_, byte, next, last]: Around) -> bool {
    (byte | 0x20 == b'f') & (is_blank(next) | (next == b'o') & is_blank(last))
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
            let (rarity, count) = (1 << random.u8(..8), 1 << random.u8(..16));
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
            let stored = (document.vertices.len() as u64, sizes.map(|&it| u64::from(it) - 2).sum());
            let census = Census::take(text.as_bytes(), text.len() as u64).unwrap();
            assert_eq!((census.vertices, census.triangles()), stored, "with the seed {seed}");
        }
    }
}
