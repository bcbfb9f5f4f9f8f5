//! What a Tiled file holds, found by a search for its marks. That is far quicker than to parse it.

use std::ops::Range;

use memchr::{memchr_iter, memmem};

use crate::error::Error;
use crate::formats::spans::{gaps, json_lists, xml_contents, xml_values};

/// In one file: those of XML but for tiles, or the objects of JSON but for corners. Each takes about a
/// microsecond and up to a kilobyte to parse.
const MOST_ELEMENTS: usize = 400_000;
/// Of the polygons and polylines that one file spells out.
const MOST_CORNERS: usize = 4_000_000;

/// Goes by the content, since Tiled saves either format under any extension.
pub(super) fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<')
}

/// Where the tiles of a map's layers are.
pub(super) fn tiles(text: &str) -> Box<dyn Iterator<Item = Range<usize>> + '_> {
    if !is_xml(text) {
        Box::new(json_lists(text, "\"data\""))
    } else if memmem::find(text.as_bytes(), b"<chunk").is_some() {
        Box::new(xml_contents(text, "<chunk", "</chunk"))
    } else {
        Box::new(xml_contents(text, "<data", "</data"))
    }
}

/// What may stand in for a layer's tiles. In XML a layer with no content would have none.
pub(super) const FILLER: &str = "0";

pub(super) fn check_counts(text: &str) -> Result<(), Error> {
    let inside = |byte, span: Range<usize>| memchr_iter(byte, &text.as_bytes()[span]).count();
    let (elements, corners): (usize, usize) = if is_xml(text) {
        let starts = gaps(text, tiles(text)).flat_map(|gap| {
            memchr_iter(b'<', gap.as_bytes()).filter(|&it| !gap[it..].starts_with("</"))
        });
        let corners = xml_values(text, "points").map(|it| inside(b',', it));
        (starts.take(MOST_ELEMENTS + 1).count(), corners.sum())
    } else {
        let lists = json_lists(text, "\"polygon\"").chain(json_lists(text, "\"polyline\""));
        let corners = lists.map(|it| inside(b'{', it)).sum();
        (inside(b'{', 0..text.len()).saturating_sub(corners), corners)
    };
    let limit = match (elements > MOST_ELEMENTS, corners > MOST_CORNERS) {
        (true, _) => "400,000 objects, properties, chunks and other elements",
        (_, true) => "4,000,000 corners of polygons",
        _ => return Ok(()),
    };
    Err(Error::too_large(format!("the file is over the limit of {limit}")))
}
