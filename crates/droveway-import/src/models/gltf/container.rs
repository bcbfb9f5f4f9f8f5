//! A glTF or GLB file to its document and its own buffer.

use serde::Deserialize;

use super::schema::Document;
use crate::error::{Error, ErrorKind, quoted};
use crate::file::decode;
use crate::json;

const HEADER_BYTES: usize = 12;

/// Goes by the content, since files are often given the other extension.
pub(super) fn parse(bytes: &[u8]) -> Result<(Document, Option<&[u8]>), Error> {
    let is_binary = bytes.starts_with(b"glTF");
    let (json, binary) = if is_binary { chunks(bytes)? } else { (bytes, None) };
    let json = decode(json);
    // Some exporters pad the JSON with zeros in place of spaces.
    let json = json.trim_end_matches('\0');
    let document: Document = json::parse(json, "glTF").map_err(|error| {
        version_one(json).unwrap_or(if is_binary { error.without_line() } else { error })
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

/// The JSON chunk of a GLB file, and the binary one.
fn chunks(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>), Error> {
    let cut_short = || Error::malformed(format!("the file is cut short, at {} bytes", bytes.len()));
    let word = |at: usize| {
        let word = bytes.get(at..).and_then(<[u8]>::first_chunk).ok_or_else(cut_short)?;
        Ok::<_, Error>(u32::from_le_bytes(*word) as usize)
    };
    let chunk = |at: usize| {
        let length = word(at)?;
        let content = bytes.get(at + 8..).and_then(|rest| rest.get(..length));
        content.map(|content| (&bytes[at + 4..at + 8], content)).ok_or_else(cut_short)
    };
    match word(4)? {
        2 => {}
        version => return Err(unsupported_version(version)),
    }
    let (b"JSON", json) = chunk(HEADER_BYTES)? else {
        return Err(Error::malformed("the first chunk of the GLB file is not its JSON"));
    };
    let next = HEADER_BYTES + 8 + json.len();
    let second = (next < word(8)?).then(|| chunk(next)).transpose()?;
    Ok((json, second.filter(|(kind, _)| kind == b"BIN\0").map(|(_, content)| content)))
}
