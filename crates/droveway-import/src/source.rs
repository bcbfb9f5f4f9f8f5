//! The bytes of a model, of which a part can be read before it is known that all are wanted.

use std::borrow::Cow;
use std::io::{self, Read};
use std::ops::Range;

use crate::disk::{self, File};
use crate::error::Error;
use crate::file::{self, unreadable};

/// A file of fewer bytes is read whole, which also finds out a Git LFS pointer.
const SHORT: u64 = 1024;

pub(crate) enum Source<'a> {
    Memory(Cow<'a, [u8]>),
    Disk { file: File, length: u64 },
}

impl Source<'_> {
    /// Of a file that has at most `limit` bytes.
    pub(crate) fn of(file: File, limit: u64) -> Result<Self, Error> {
        let length = disk::length(&file);
        // A pipe has no length and cannot be read twice.
        if length < SHORT {
            return Ok(Self::Memory(file::read(file, limit)?.into()));
        }
        file::check_length(length, limit).map(|()| Self::Disk { file, length })
    }

    pub(crate) fn length(&self) -> u64 {
        match self {
            Self::Memory(bytes) => bytes.len() as u64,
            Self::Disk { length, .. } => *length,
        }
    }

    /// Any number of streams can be read at once. `start` must not lie beyond the length.
    pub(crate) fn stream(&self, start: u64) -> impl Read {
        Stream { source: self, next: start }
    }

    pub(crate) fn fill(&self, start: u64, buffer: &mut [u8]) -> Result<(), Error> {
        self.stream(start).read_exact(buffer).map_err(unreadable)
    }

    /// The range must not reach beyond the length.
    pub(crate) fn part(&self, Range { start, end }: Range<u64>) -> Result<Cow<'_, [u8]>, Error> {
        match self {
            Self::Memory(bytes) => Ok(bytes[start as usize..end as usize].into()),
            Self::Disk { .. } => {
                file::read_all(self.stream(start).take(end - start), end - start).map(Cow::Owned)
            }
        }
    }
}

struct Stream<'a> {
    source: &'a Source<'a>,
    next: u64,
}

impl Read for Stream<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = match self.source {
            Source::Memory(bytes) => (&bytes[self.next as usize..]).read(buffer)?,
            Source::Disk { file, .. } => disk::read_at(file, buffer, self.next)?,
        };
        self.next += count as u64;
        Ok(count)
    }
}
