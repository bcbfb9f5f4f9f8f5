//! A file in blocks of whole lines, which are read and parsed side by side and then taken in order.

use std::io::{BufRead, BufReader, Read};

use droveway::internal::{each_on_threads, shares};
use memchr::memchr;

use super::plain::Parsed;
use super::statements::{Document, Reader};
use crate::encoding::check_line;
use crate::error::Error;
use crate::file::{HELD_LIMIT, refuse_lfs_pointer, unreadable};
use crate::source::Source;

/// Few enough to stay in the cache.
const BLOCK_BYTES: u64 = 256 << 10;
/// How many each thread is given at a time.
const BLOCKS_A_THREAD: usize = 8;
/// More would cost memory and gain little, since one thread takes them all in the end.
const MOST_BLOCKS: usize = 32;

#[derive(Default)]
struct Block {
    bytes: Vec<u8>,
    /// Where the first line starts.
    first: usize,
    parsed: Parsed,
    fault: Option<Error>,
}

/// The source must not be in UTF-16.
pub(super) fn read(source: &Source<'_>) -> Result<Document, Error> {
    refuse_lfs_pointer(&source.part(0..source.length().min(64))?)?;
    read_in(source, BLOCK_BYTES)
}

fn read_in(source: &Source<'_>, block_bytes: u64) -> Result<Document, Error> {
    let count = source.length().div_ceil(block_bytes) as usize;
    let at_once = MOST_BLOCKS.min(shares(count, BLOCKS_A_THREAD).len() * BLOCKS_A_THREAD);
    let (mut reader, mut blocks) = (Reader::default(), Vec::new());
    for first in (0..count).step_by(at_once) {
        blocks.resize_with(at_once.min(count - first), Block::default);
        each_on_threads(&mut blocks, |index, block| {
            block.fault =
                block.load(source, (first + index) as u64 * block_bytes, block_bytes).err();
        });
        for Block { bytes, first, parsed, fault } in &mut blocks {
            fault.take().map_or(Ok(()), Err)?;
            reader.take(&bytes[*first..], parsed)?;
            // Or each block could come to keep the memory of a very long line.
            if bytes.len() as u64 > 2 * block_bytes {
                (*bytes, *parsed) = Default::default();
            }
        }
    }
    reader.finish()
}

impl Block {
    /// Takes the lines that follow the line feeds in so many bytes from `start`, and at 0 the first line too.
    fn load(&mut self, source: &Source<'_>, start: u64, length: u64) -> Result<(), Error> {
        let length = length.min(source.length() - start);
        self.bytes.resize(length as usize, 0);
        source.fill(start, &mut self.bytes)?;
        let first = if start == 0 { Some(0) } else { memchr(b'\n', &self.bytes).map(|it| it + 1) };
        self.first = first.unwrap_or(self.bytes.len());
        if first.is_some() {
            let mut rest = BufReader::new(source.stream(start + length).take(HELD_LIMIT + 1));
            check_line(rest.read_until(b'\n', &mut self.bytes).map_err(unreadable)? as u64)?;
        }
        self.parsed.fill(&self.bytes[self.first..]);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SOUND: [&str; 30] = [
        "v 0 0.5 -1",
        "v  +1.  .25e1 -0.0 1 0.5 0.5 ",
        "v 16777217 0.1000000014901161193847656251 1e-46",
        "f 1 2 3",
        "f  1/1 2/2/2 003//-1 1/ ",
        "f -1 -2 -3",
        "f -3/-3 -2/1 -1 -1",
        "vn 0 1 0",
        "vt 0 1 \\\nv 1 2 3",
        "s off",
        "usemtl a\\",
        "# é\\",
        "# a\rv 7 7 7",
        "",
        "\r",
        "\u{1a}\0",
        "\u{feff}v 1 2 3",
        "v 1,5 2,5 3,5",
        "v 1\t2\t3",
        "v 1 2 3 \\\n4",
        "v 1 2 3\rf 3 2 1",
        "v 1 \\\n\\\n2 3",
        "f 1 -1 2",
        "f -1 1 -2",
        "f 1 2 3 # 4",
        "f 1 2 3/a +1",
        "f 1 2 3 \\\n",
        "g é",
        "g",
        "o a",
    ];
    const WRONG: [&str; 15] = [
        "v 1 2",
        "v 1 2 3x",
        "v 1 2-3 4",
        "v 1 nan 3",
        "v 1 1e39 3",
        "v 1 2 3e",
        "f 1 2",
        "f 1 2 0",
        "f 1 2 3.5",
        "f 1 2 3-1",
        "f 1 2 40",
        "f 1 2 999999999",
        "f 1 2 4294967297",
        "f -1 -2 -40",
        "f -1 -2 -0",
    ];

    #[test]
    fn blocks_of_any_length_give_what_reading_line_by_line_does() {
        let mut documents = 0;
        for seed in 0..4000 {
            let mut random = fastrand::Rng::with_seed(seed);
            let (mut text, rarity) = ("v 0 0 0\n".repeat(3), 1 << random.u8(..6));
            for _ in 0..random.u8(..) {
                let usual = [&SOUND[..5], &SOUND[..3], &SOUND[5..8]][seed as usize % 3];
                let kinds = if random.u32(..rarity) == 0 { &SOUND[..] } else { usual };
                let kinds = if random.u32(..200) == 0 { &WRONG[..] } else { kinds };
                text.extend([kinds[random.usize(..kinds.len())], "\n"]);
            }
            text.truncate(text.len() - random.usize(..2));
            let text = text.replace('\n', ["\n", "\r\n"][random.usize(..2)]);
            let mut reader = Reader::default();
            let slow = reader.lines(text.as_bytes()).and_then(|()| reader.finish());
            let quick = read_in(&Source::Memory(text.as_bytes().into()), 1 << random.u8(2..14));
            // As text, which tells −0 from 0.
            assert_eq!(format!("{quick:?}"), format!("{slow:?}"), "with the seed {seed}");
            documents += u32::from(slow.is_ok());
        }
        assert!((1000..3000).contains(&documents), "{documents} were sound");
    }
}
