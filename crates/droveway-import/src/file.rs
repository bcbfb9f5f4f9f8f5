//! Files to bytes, within the limits of their length.

use std::io::{self, Read};
use std::path::Path;

use crate::disk::{self, File};
use crate::error::{Error, ErrorKind};

/// In bytes, of what must be in memory before its counts are known: text, an image, a pipe, or one line of a
/// stream. The largest grid fits as a table in UTF-16, and so much is read in a third of a second.
pub(crate) const HELD_LIMIT: u64 = 256 << 20;
/// In bytes: all that a GLB file can hold.
pub(crate) const MODEL_LIMIT: u64 = 4 << 30;

pub(crate) fn unreadable(error: io::Error) -> Error {
    let message = match error.kind() {
        io::ErrorKind::NotFound => "no such file".to_owned(),
        io::ErrorKind::IsADirectory => "this is a folder, not a file".to_owned(),
        _ => format!("cannot be read: {error}"),
    };
    Error::new(ErrorKind::Io, message)
}

/// Opens a file for `read`, and names it in any error.
pub(crate) fn with<T>(
    path: &Path,
    read: impl FnOnce(File) -> Result<T, Error>,
) -> Result<T, Error> {
    disk::open(path).map_err(unreadable).and_then(read).map_err(|error| error.in_file(path))
}

/// All of a file that has at most `limit` bytes.
pub(crate) fn read(file: File, limit: u64) -> Result<Vec<u8>, Error> {
    let length = disk::length(&file);
    check_length(length, limit)?;
    let is_pipe = length == 0;
    let limit = if is_pipe { limit.min(HELD_LIMIT) } else { limit };
    let bytes = read_all(file.take(limit + 1), length)?;
    check_length(bytes.len() as u64, limit).map_err(|error| match limit {
        HELD_LIMIT if is_pipe => {
            error.with_help("a pipe is held in memory; save what it brings as a file")
        }
        _ => error,
    })?;
    refuse_lfs_pointer(&bytes)?;
    Ok(bytes)
}

/// Beyond what is `expected`, the room grows by a quarter, where `read_to_end` alone would double it.
pub(crate) fn read_all(mut source: impl Read, expected: u64) -> Result<Vec<u8>, Error> {
    let (mut bytes, mut room) = (Vec::new(), expected + 1);
    loop {
        bytes.try_reserve_exact(room as usize).map_err(|error| unreadable(error.into()))?;
        if ((&mut source).take(room).read_to_end(&mut bytes).map_err(unreadable)? as u64) < room {
            return Ok(bytes);
        }
        room = (bytes.len() as u64 / 4).max(1 << 16);
    }
}

pub(crate) fn check_length(bytes: u64, limit: u64) -> Result<(), Error> {
    let (count, unit) = if limit < 1 << 30 { (limit >> 20, "MiB") } else { (limit >> 30, "GiB") };
    if bytes > limit {
        return Err(Error::too_large(format!("the file is over the limit of {count} {unit}")));
    }
    Ok(())
}

/// A clone made without Git LFS has a few lines of text in place of each large file.
pub(crate) fn refuse_lfs_pointer(bytes: &[u8]) -> Result<(), Error> {
    if bytes.starts_with(b"version https://git-lfs") {
        let error = Error::malformed("this is a Git LFS pointer, not the file that it stands for");
        return Err(error.with_help("fetch the file with `git lfs pull`"));
    }
    Ok(())
}
