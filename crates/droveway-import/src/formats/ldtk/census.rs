//! What an LDtk file holds, found by a search for its marks. That is far quicker than to parse it.

use std::ops::Range;

use memchr::memchr_iter;

use crate::error::Error;
use crate::formats::spans::json_lists;

/// In one file: the objects of JSON but for tiles. Each takes about a microsecond to parse.
const MOST_OBJECTS: usize = 400_000;
/// More than fit in the longest file, as the editor writes them.
const MOST_TILES: usize = 5_000_000;

/// Where the values and the tiles of the layers are, and what may stand in for them.
pub(super) fn cells(text: &str) -> (impl Iterator<Item = Range<usize>>, &'static str) {
    (json_lists(text, "\"intGridCsv\"").chain(tiles(text)), "")
}

fn tiles(text: &str) -> impl Iterator<Item = Range<usize>> {
    json_lists(text, "\"gridTiles\"").chain(json_lists(text, "\"autoLayerTiles\""))
}

pub(super) fn check_counts(text: &str) -> Result<(), Error> {
    let objects = |span: Range<usize>| memchr_iter(b'{', &text.as_bytes()[span]).count();
    let all = objects(0..text.len());
    if all <= MOST_OBJECTS {
        return Ok(());
    }
    let tiles: usize = tiles(text).map(objects).sum();
    let limit = match (tiles > MOST_TILES, all.saturating_sub(tiles) > MOST_OBJECTS) {
        (true, _) => "5,000,000 tiles",
        (_, true) => "400,000 entities, fields and other objects",
        _ => return Ok(()),
    };
    let error = Error::too_large(format!("the file is over the limit of {limit}"));
    Err(error.with_help("in the project's settings, save its levels to separate files"))
}
