//! Single chunks of a file that is too long to be read on trust. What lies between them is passed over unread.

use std::io::{Read, Seek};

use super::{Chunks, END, HEAD, MAGIC, Reader, SavedKind, Tag, cut_short, damaged, versioned};
use crate::error::Error;

/// Of a chunk that is read whole: more than the largest tile or grid takes if it cannot be packed at all.
const MOST_BYTES: u64 = 129 << 20;
/// Of a chunk's tag and length, of its checksum, and the most of a whole number.
const LABEL_BYTES: u64 = 12;
const CHECKSUM_BYTES: u64 = 4;
const NUMBER_BYTES: u64 = 10;

/// What a [`Skim`] reads. It should be buffered.
pub(crate) trait Stream: Read + Seek {}

impl<T: Read + Seek> Stream for T {}

/// The rest of a file. If the stream fails, the file seems to end: whoever reads it whole will learn why.
pub(crate) struct Skim<'a> {
    stream: &'a mut dyn Stream,
    /// Where the stream is, where the next chunk starts, and where the file ends.
    at: u64,
    next: u64,
    end: u64,
    has_failed: bool,
}

impl<'a> Skim<'a> {
    /// The stream is at the start of a file of this length.
    pub(crate) fn new(stream: &'a mut dyn Stream, length: u64) -> Self {
        Self { stream, at: 0, next: 0, end: length, has_failed: false }
    }

    /// Reads the start of the file.
    pub(crate) fn kind(&mut self) -> Result<Option<SavedKind>, Error> {
        let length = (MAGIC.len() as u64 + 4).min(self.end - self.next);
        let Some(start) = self.bytes(self.next, length) else { return Ok(None) };
        versioned(&start)?;
        self.next += length;
        self.whole(HEAD, |from| from.get())?.map(SavedKind::numbered).transpose()
    }

    /// Reads the next chunk with this tag, however many others come before it.
    pub(crate) fn whole<T>(
        &mut self,
        tag: Tag,
        read: impl FnOnce(&mut Reader) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        let Some((start, length)) = self.find(tag)? else { return Ok(None) };
        if length > MOST_BYTES {
            return Err(damaged(tag, "it is over the limit of 129 MiB"));
        }
        let chunk = self.bytes(start - LABEL_BYTES, LABEL_BYTES + length + CHECKSUM_BYTES);
        chunk.map(|it| Chunks(&it).required(tag, read)).transpose()
    }

    /// Has `check` read the number that the next such chunk starts with.
    pub(crate) fn count<T>(
        &mut self,
        tag: Tag,
        check: impl FnOnce(&mut Reader) -> Result<T, Error>,
    ) -> Result<(), Error> {
        let Some((start, length)) = self.find(tag)? else { return Ok(()) };
        let Some(bytes) = self.bytes(start, length.min(NUMBER_BYTES)) else { return Ok(()) };
        check(&mut Reader::new(&bytes)).map(drop).map_err(|error| damaged(tag, error))
    }

    /// Has `survey` skim the file that each such chunk holds.
    pub(crate) fn files(
        &mut self,
        tag: Tag,
        survey: impl Fn(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        while let Some((start, length)) = self.find(tag)? {
            let Some(bytes) = self.bytes(start, length.min(NUMBER_BYTES)) else { break };
            let mut from = Reader::new(&bytes);
            from.number().map_err(|error| damaged(tag, error))?;
            let outer = (self.next, self.end);
            (self.next, self.end) =
                (start + (bytes.len() - from.rest().len()) as u64, start + length);
            survey(self)?;
            (self.next, self.end) = outer;
        }
        Ok(())
    }

    /// Goes past the next such chunk, and returns the start and the length of its content.
    fn find(&mut self, tag: Tag) -> Result<Option<(u64, u64)>, Error> {
        while let Some(room) = (self.end - self.next).checked_sub(LABEL_BYTES + CHECKSUM_BYTES) {
            let mut label = [0; LABEL_BYTES as usize];
            let Some(()) = self.fill(self.next, &mut label) else { break };
            let [a, b, c, d, length @ ..] = label;
            let (start, length) = (self.next + LABEL_BYTES, u64::from_le_bytes(length));
            if length > room {
                return Err(cut_short());
            }
            self.next = start + length + CHECKSUM_BYTES;
            if [a, b, c, d] == tag {
                return Ok(Some((start, length)));
            } else if [a, b, c, d] == END {
                self.next = self.end;
            }
        }
        Ok(None)
    }

    fn bytes(&mut self, start: u64, length: u64) -> Option<Vec<u8>> {
        let mut bytes = vec![0; length as usize];
        self.fill(start, &mut bytes).map(|()| bytes)
    }

    fn fill(&mut self, start: u64, bytes: &mut [u8]) -> Option<()> {
        let ahead = start.wrapping_sub(self.at) as i64;
        let read = self.stream.seek_relative(ahead).and_then(|()| self.stream.read_exact(bytes));
        self.has_failed |= read.is_err();
        self.at = start + bytes.len() as u64;
        (!self.has_failed).then_some(())
    }
}
