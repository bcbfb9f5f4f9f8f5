//! The bytes of a model, of which a part can be read before it is known that all are wanted.

use std::borrow::Cow;
use std::io::{BufRead, BufReader, Cursor, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::disk::{self, File};
use crate::error::Error;
use crate::file::{self, unreadable};

/// A file of fewer bytes is read whole, which also finds out a Git LFS pointer.
const SHORT: u64 = 1024;

pub(crate) enum Source<'a> {
    Memory(Cow<'a, [u8]>),
    /// Threads share the one handle, since the path may name a newer file by the time it is opened again.
    Disk {
        file: Mutex<File>,
        length: u64,
    },
}

impl<'a> Source<'a> {
    /// Of a file that has at most `limit` bytes.
    pub(crate) fn of(file: File, limit: u64) -> Result<Self, Error> {
        let length = disk::length(&file);
        // A pipe has no length and cannot be read twice.
        if length < SHORT {
            return Ok(Self::Memory(file::read(file, limit)?.into()));
        }
        file::check_length(length, limit).map(|()| Self::Disk { file: Mutex::new(file), length })
    }

    pub(crate) fn length(&self) -> u64 {
        match self {
            Self::Memory(bytes) => bytes.len() as u64,
            Self::Disk { length, .. } => *length,
        }
    }

    /// Fills the buffer, which must not reach beyond the length.
    pub(crate) fn read_at(&self, start: u64, buffer: &mut [u8]) -> Result<(), Error> {
        match self {
            Self::Memory(bytes) => buffer.copy_from_slice(&bytes[start as usize..][..buffer.len()]),
            Self::Disk { file, .. } => seek(file, start)?.read_exact(buffer).map_err(unreadable)?,
        }
        Ok(())
    }

    /// The range must not reach beyond the length.
    pub(crate) fn part(&self, Range { start, end }: Range<u64>) -> Result<Cow<'_, [u8]>, Error> {
        match self {
            Self::Memory(bytes) => Ok(bytes[start as usize..end as usize].into()),
            Self::Disk { file, .. } => {
                file::read_all((&mut *seek(file, start)?).take(end - start), end - start)
                    .map(Cow::Owned)
            }
        }
    }

    pub(crate) fn into_stream(self) -> Result<Box<dyn BufRead + 'a>, Error> {
        Ok(match self {
            Self::Memory(bytes) => Box::new(Cursor::new(bytes)),
            Self::Disk { file, .. } => {
                let mut file = file.into_inner().unwrap_or_else(PoisonError::into_inner);
                file.rewind().map_err(unreadable)?;
                Box::new(BufReader::new(file))
            }
        })
    }
}

fn seek(file: &Mutex<File>, start: u64) -> Result<MutexGuard<'_, File>, Error> {
    let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
    file.seek(SeekFrom::Start(start)).map_err(unreadable)?;
    Ok(file)
}
