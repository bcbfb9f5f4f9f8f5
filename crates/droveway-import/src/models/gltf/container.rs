//! A glTF or GLB file to its document and its own buffer.

use std::ops::Range;

use serde::Deserialize;

use super::schema::Document;
use crate::encoding::decode;
use crate::error::{Error, ErrorKind, quoted};
use crate::file::HELD_LIMIT;
use crate::json;
use crate::source::Source;

const HEADER_BYTES: u64 = 12;
/// In the JSON: nodes, meshes, accessors and the like. As little as three bytes take hundreds once parsed.
const MOST_OBJECTS: usize = 1_000_000;

/// Goes by the content, since files are often given the other extension. The buffer is not yet read.
pub(super) fn parse(source: &Source<'_>) -> Result<(Document, Option<Range<u64>>), Error> {
    let is_binary = *source.part(0..source.length().min(4))? == *b"glTF";
    let (json, binary) = if is_binary { chunks(source)? } else { (0..source.length(), None) };
    if json.end - json.start > HELD_LIMIT {
        let error = Error::too_large("the JSON is over the limit of 256 MiB");
        return Err(error.with_help("export as GLB, or with the buffers in files of their own"));
    }
    let json = decode(source.part(json)?.into_owned());
    if memchr::memchr_iter(b'{', json.as_bytes()).count() > MOST_OBJECTS {
        return Err(Error::too_large("the JSON is over the limit of 1,000,000 objects"));
    }
    // Some exporters pad the JSON with zeros in place of spaces.
    let json = json.trim_end_matches('\0');
    let document: Document = json::parse(json, "glTF").map_err(|error| {
        let error = if is_binary { error.without_line() } else { error };
        if error.kind() == ErrorKind::TooLarge { error } else { version_one(json).unwrap_or(error) }
    })?;
    refuse_compression(document.extensions_required.iter())?;
    Ok((document, binary))
}

/// Any other extension may be required, since it changes only how the level looks.
pub(super) fn refuse_compression<'a>(
    mut extensions: impl Iterator<Item = &'a String>,
) -> Result<(), Error> {
    let packs_meshes = |name: &&String| name.contains("compression") && !name.contains("texture");
    let Some(name) = extensions.find(packs_meshes) else { return Ok(()) };
    let message = format!("the meshes are compressed with {}, which is not read", quoted(name));
    Err(Error::new(ErrorKind::Unsupported, message).with_help(
        "export without mesh compression: in Blender, untick Data > Compression; with gltfpack, \
         leave out -c and -cc",
    ))
}

fn unsupported_version(version: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Unsupported, format!("this is glTF {version}, and only 2 is read"))
}

/// The first version has tables where the second has lists, so it never parses.
fn version_one(json: &str) -> Option<Error> {
    #[derive(Deserialize)]
    struct Head {
        asset: Asset,
    }
    #[derive(Deserialize)]
    struct Asset {
        version: String,
    }
    let version = serde_json::from_str::<Head>(json).ok()?.asset.version;
    version.starts_with('1').then(|| unsupported_version(1))
}

/// Where the JSON chunk of a GLB file is, and the binary one.
fn chunks(source: &Source<'_>) -> Result<(Range<u64>, Option<Range<u64>>), Error> {
    let inside = |range: Range<u64>| match source.length() {
        length if range.end <= length => Ok(range),
        length => Err(Error::malformed(format!("the file is cut short, at {length} bytes"))),
    };
    let word = |at: u64| {
        let mut word = [0; 4];
        inside(at..at + 4).and_then(|_| source.fill(at, &mut word)).map(|()| word)
    };
    let number = |at: u64| word(at).map(|it| u64::from(u32::from_le_bytes(it)));
    let chunk = |at: u64| Ok::<_, Error>((word(at + 4)?, inside(at + 8..at + 8 + number(at)?)?));
    match number(4)? {
        2 => {}
        version => return Err(unsupported_version(version)),
    }
    let (kind, json) = chunk(HEADER_BYTES)?;
    if kind != *b"JSON" {
        return Err(Error::malformed("the first chunk of the GLB file is not its JSON"));
    }
    let second = (json.end < number(8)?).then(|| chunk(json.end)).transpose()?;
    Ok((json, second.filter(|(kind, _)| kind == b"BIN\0").map(|(_, content)| content)))
}
