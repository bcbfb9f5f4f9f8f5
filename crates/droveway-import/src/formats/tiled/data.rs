//! A layer's data to its tile ids.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::schema::Chunk;
use super::schema::Data::{Base64, Plain};
use crate::error::{Error, ErrorKind, quoted};

/// Exactly one id for each of the chunk's tiles. No more than that is ever unpacked.
pub(super) fn tile_ids(chunk: Chunk, compression: &str) -> Result<Vec<u32>, Error> {
    let Chunk { width, height, data, .. } = chunk;
    let expected = u64::from(width) * u64::from(height);
    let ids = match data {
        Plain(ids) => ids,
        Base64(mut text) => {
            text.retain(|it| !it.is_ascii_whitespace() && it != '=');
            let damaged = |error| Error::malformed(format!("the base64 is damaged: {error}"));
            let packed = STANDARD_NO_PAD.decode(text).map_err(damaged)?;
            let bytes = unpack(&packed, compression, 4 * (expected + 1))?;
            bytes.as_chunks().0.iter().map(|&id| u32::from_le_bytes(id)).collect()
        }
    };
    let count = ids.len() as u64;
    if count != expected {
        let found = if count > expected { "too many".to_owned() } else { format!("only {count}") };
        return Err(Error::malformed(format!(
            "there are {found} ids for {width} × {height} tiles"
        )));
    }
    Ok(ids)
}

fn unpack(packed: &[u8], compression: &str, limit: u64) -> Result<Vec<u8>, Error> {
    let damaged = |error| Error::malformed(format!("the {compression} data is damaged: {error}"));
    let source: Box<dyn Read> = match compression {
        "" => Box::new(packed),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "zstd" => {
            Box::new(StreamingDecoder::new(packed).map_err(io::Error::other).map_err(damaged)?)
        }
        _ => {
            let message = format!("the compression {} is unknown", quoted(compression));
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
    };
    let mut bytes = Vec::new();
    source.take(limit).read_to_end(&mut bytes).map_err(damaged)?;
    Ok(bytes)
}
