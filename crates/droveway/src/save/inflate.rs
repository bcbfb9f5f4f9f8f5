//! DEFLATE to bytes, within a limit.

use miniz_oxide::inflate::TINFLStatus;
use miniz_oxide::inflate::core::inflate_flags::TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF as FLAT;
use miniz_oxide::inflate::core::{DecompressorOxide, decompress};

use super::unreadable;
use crate::error::Error;

/// Few tiles grow further, so few need their room twice.
const USUAL_GROWTH: usize = 16;

pub(super) fn inflate(mut packed: &[u8], limit: usize) -> Result<Vec<u8>, Error> {
    let mut bytes = vec![0; packed.len().saturating_mul(USUAL_GROWTH).max(1).min(limit)];
    let (mut state, mut filled) = (DecompressorOxide::new(), 0);
    loop {
        let (status, read, written) = decompress(&mut state, packed, &mut bytes, filled, FLAT);
        (packed, filled) = (packed.get(read..).unwrap_or_default(), filled + written);
        match status {
            TINFLStatus::Done => break,
            TINFLStatus::HasMoreOutput if bytes.len() < limit => {
                bytes.resize(bytes.len().saturating_mul(2).min(limit), 0);
            }
            TINFLStatus::HasMoreOutput => {
                return Err(unreadable(format!("it unpacks to over {limit} bytes")));
            }
            _ => return Err(unreadable("its compressed part is broken")),
        }
    }
    bytes.truncate(filled);
    Ok(bytes)
}
