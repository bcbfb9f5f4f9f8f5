//! Bytes to lines of text, however an editor or a spreadsheet saved it.

use std::borrow::Cow;
use std::path::Path;

use encoding_rs::{CoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::Error;
use crate::file::{self, HELD_LIMIT};

/// A file's text, with every line ending as `\n`.
pub(crate) fn read_text(path: &Path) -> Result<String, Error> {
    read_text_within(path, HELD_LIMIT)
}

/// The same, of a file that has at most `limit` bytes.
pub fn read_text_within(path: &Path, limit: u64) -> Result<String, Error> {
    file::with(path, |file| file::read(file, limit).map(decode))
}

pub(crate) fn check_line(bytes: u64) -> Result<(), Error> {
    if bytes > HELD_LIMIT {
        let error = Error::too_large("a line, or a file in UTF-16, is over the limit of 256 MiB");
        return Err(error.with_help("save it as UTF-8, with line feeds"));
    }
    Ok(())
}

pub(crate) fn wide_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [0xFF, 0xFE, ..] | [1..=255, 0, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] | [0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// Whether [`decode`] makes a character of each byte.
pub(crate) fn is_windows_1252(bytes: &[u8]) -> bool {
    wide_encoding(bytes).is_none()
        && Encoding::for_bom(bytes).is_none()
        && str::from_utf8(bytes).is_err()
}

/// Decodes UTF-8 or UTF-16, or failing those Windows-1252, and makes every line end as `\n`.
pub(crate) fn decode(bytes: Vec<u8>) -> String {
    if let Some(encoding) = wide_encoding(&bytes) {
        let text = convert(encoding, &bytes);
        return String::from_utf8(with_line_feeds(text.into_bytes()))
            .expect("only ASCII was changed");
    }
    match String::from_utf8(with_line_feeds(bytes)) {
        Ok(mut text) if text.starts_with('\u{feff}') => {
            text.remove(0);
            text
        }
        Ok(text) => text,
        Err(error) => {
            let is_marked = Encoding::for_bom(error.as_bytes()).is_some();
            convert(if is_marked { UTF_8 } else { WINDOWS_1252 }, error.as_bytes())
        }
    }
}

/// The lines of text that is not UTF-16, each as UTF-8 or failing that Windows-1252. So it does not matter where the text is cut.
pub(crate) fn decode_lines(mut rest: &[u8]) -> impl Iterator<Item = Cow<'_, str>> {
    std::iter::from_fn(move || {
        if rest.is_empty() {
            return None;
        }
        let (line, after) =
            rest.split_at(memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()));
        rest = &after[line_end_length(after).min(after.len())..];
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        Some(str::from_utf8(line).map_or_else(|_| convert(WINDOWS_1252, line).into(), Cow::from))
    })
}

/// Of the one that some text starts with.
#[inline]
fn line_end_length(text: &[u8]) -> usize {
    match text {
        [b'\r', b'\n', ..] => 2,
        // Some tools on Windows turn a CRLF into CRCRLF.
        [b'\r', b'\r', b'\n', ..] => 3,
        _ => 1,
    }
}

/// Block by block, since the decoder would otherwise touch three times the memory that most text needs.
fn convert(encoding: &'static Encoding, mut bytes: &[u8]) -> String {
    let (mut decoder, mut text) = (encoding.new_decoder_with_bom_removal(), String::new());
    let mut block = String::with_capacity(bytes.len().clamp(64, 1 << 16));
    loop {
        let (result, read, _) = decoder.decode_to_string(bytes, &mut block, true);
        text.push_str(&block);
        if result == CoderResult::InputEmpty {
            return text;
        }
        bytes = &bytes[read..];
        block.clear();
    }
}

/// In place, since to fill new memory takes longer than to read the file did.
fn with_line_feeds(mut bytes: Vec<u8>) -> Vec<u8> {
    let Some(first) = memchr::memchr(b'\r', &bytes) else { return bytes };
    let (mut kept, mut next) = (first, first);
    while next < bytes.len() {
        next += line_end_length(&bytes[next..]);
        bytes[kept] = b'\n';
        kept += 1;
        // A search would take longer than a short line does.
        let short = (next + 8).min(bytes.len());
        while next < short && bytes[next] != b'\r' {
            bytes[kept] = bytes[next];
            (kept, next) = (kept + 1, next + 1);
        }
        if next == short {
            let length = memchr::memchr(b'\r', &bytes[next..]).unwrap_or(bytes.len() - next);
            bytes.copy_within(next..next + length, kept);
            (kept, next) = (kept + length, next + length);
        }
    }
    bytes.truncate(kept);
    bytes
}

/// The lines that are not blank, trimmed, with their numbers from 1.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_line_end_becomes_one_feed() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let pieces = ["\r", "\n", "\r\n", "a", "é", "1234567", "a longer line"];
            let text: String = (0..random.u8(..12)).map(|_| pieces[random.usize(..7)]).collect();
            let plain =
                ["\r\r\n", "\r\n", "\r"].iter().fold(text.clone(), |it, end| it.replace(end, "$"));
            assert_eq!(decode(text.clone().into()), plain.replace('$', "\n"), "of {text:?}");
            assert!(decode_lines(text.as_bytes()).eq(plain.replace('$', "\n").lines()), "{text:?}");
        }
    }

    #[test]
    fn characters_survive_the_borders_of_blocks() {
        let text = "aé€😀".repeat(50_000);
        let wide = "\u{feff}".encode_utf16().chain(text.encode_utf16());
        assert!(decode(wide.flat_map(u16::to_le_bytes).collect()) == text);
        assert!(decode(b"a\xe9\x80".repeat(50_000)) == "aé€".repeat(50_000));
    }
}
