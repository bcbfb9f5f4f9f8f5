//! What a Tiled file holds, found by a search for its marks. That is far quicker than to parse it.

use std::ops::Range;

use memchr::{memchr_iter, memmem};

use crate::error::Error;
use crate::formats::hollow::{json_lists, xml_contents, xml_values};

/// Of objects in one file, and of chunks, where it allows one layer of the largest grid. Each takes
/// microseconds to parse.
const MOST_PARTS: usize = 250_000;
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

pub(super) fn check_counts(text: &str) -> Result<(), Error> {
    let marks = |mark: &str| memmem::find_iter(text.as_bytes(), mark).take(MOST_PARTS + 1).count();
    let inside = |byte, span: Range<usize>| memchr_iter(byte, &text.as_bytes()[span]).count();
    let (objects, chunks, corners): (usize, usize, usize) = if is_xml(text) {
        let objects = memmem::find_iter(text.as_bytes(), "<object")
            .filter(|&it| !text[it..].starts_with("<objectgroup"));
        let corners = xml_values(text, "points").map(|it| inside(b',', it));
        (objects.take(MOST_PARTS + 1).count(), marks("<chunk"), corners.sum())
    } else {
        // Tiled gives each object one of these keys, and some both.
        let objects = marks("\"rotation\"").max(marks("\"template\""));
        let lists = json_lists(text, "\"polygon\"").chain(json_lists(text, "\"polyline\""));
        (objects, marks("\"data\""), lists.map(|it| inside(b'{', it)).sum())
    };
    let limits = [
        (objects > MOST_PARTS, "250,000 objects"),
        (chunks > MOST_PARTS, "250,000 chunks"),
        (corners > MOST_CORNERS, "4,000,000 corners of polygons"),
    ];
    let Some((_, limit)) = limits.into_iter().find(|it| it.0) else { return Ok(()) };
    Err(Error::too_large(format!("the file is over the limit of {limit}")))
}
