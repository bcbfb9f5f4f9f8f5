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
            unpack(&packed, compression, expected + 1)?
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

/// At most so many ids.
fn unpack(packed: &[u8], compression: &str, most: u64) -> Result<Vec<u32>, Error> {
    const BLOCK_BYTES: u64 = 1 << 16;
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
    // Block by block, so that a large layer is never held twice.
    let (mut source, mut block, mut ids) = (source.take(4 * most), Vec::new(), Vec::new());
    while (&mut source).take(BLOCK_BYTES).read_to_end(&mut block).map_err(damaged)? > 0 {
        ids.extend(block.as_chunks().0.iter().map(|&id| u32::from_le_bytes(id)));
        block.clear();
    }
    Ok(ids)
}
