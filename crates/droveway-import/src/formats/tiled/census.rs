//! What a Tiled file holds, found by a search for its marks. That is a hundred times as quick as to parse it.

use std::ops::Range;

use memchr::{memchr_iter, memmem};

use crate::error::Error;
use crate::formats::hollow::{json_lists, xml_contents, xml_values};

/// In one file. Each takes a kilobyte and microseconds to parse.
const MOST_OBJECTS: usize = 250_000;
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

pub(super) fn check_shapes(text: &str) -> Result<(), Error> {
    let places = |mark: &'static str| memmem::find_iter(text.as_bytes(), mark);
    let count = |byte, span| memchr_iter(byte, &text.as_bytes()[span]).count();
    let (objects, corners): (usize, usize) = if is_xml(text) {
        let objects = places("<object").filter(|&it| !text[it..].starts_with("<objectgroup"));
        let corners = xml_values(text, "points").map(|it: Range<usize>| count(b',', it));
        (objects.take(MOST_OBJECTS + 1).count(), corners.sum())
    } else {
        // Tiled gives each object one of these keys, and some both.
        let objects =
            ["\"rotation\"", "\"template\""].map(|it| places(it).take(MOST_OBJECTS + 1).count());
        let lists = json_lists(text, "\"polygon\"").chain(json_lists(text, "\"polyline\""));
        (objects[0].max(objects[1]), lists.map(|it| count(b'{', it)).sum())
    };
    let limit = match (objects > MOST_OBJECTS, corners > MOST_CORNERS) {
        (true, _) => "250,000 objects",
        (_, true) => "4,000,000 corners of polygons",
        _ => return Ok(()),
    };
    Err(Error::too_large(format!("the file is over the limit of {limit}")))
}
