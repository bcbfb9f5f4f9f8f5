//! `.droveway` files to their bytes.

use std::io::{BufReader, Seek};

use droveway::internal::survey_saved;

use crate::disk::{self, File};
use crate::error::Error;
use crate::file::{self, MODEL_LIMIT};

/// So many are read in a tenth of a second. A longer file is first surveyed where it lies.
const UNSURVEYED_BYTES: u64 = 128 << 20;

/// The bytes of a saved file of any name.
#[cfg(feature = "internal")]
pub fn read_saved(path: &std::path::Path) -> Result<Vec<u8>, Error> {
    file::with(path, read)
}

pub(crate) fn read(mut file: File) -> Result<Vec<u8>, Error> {
    let length = disk::length(&file);
    file::check_length(length, MODEL_LIMIT)?;
    if length > UNSURVEYED_BYTES {
        survey_saved(BufReader::new(&mut file), length).map_err(Error::of_saved)?;
        file.rewind().map_err(file::unreadable)?;
    }
    file::read(file, MODEL_LIMIT)
}
