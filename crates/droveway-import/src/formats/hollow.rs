//! An editor's file without its cells. They are nearly all of a long file and take seconds to parse, and the
//! size that may rule them out can come after them.

use std::ops::Range;

use super::spans::gaps;
use crate::error::{Error, ErrorKind};

/// Cells of fewer bytes are parsed too quickly to be worth a look ahead.
const LEAST_BYTES: usize = 4 << 20;
/// A span of no more bytes stays, or the list of spans could outgrow the text.
const LEAST_SPAN: usize = 64;

/// What `parse` makes of the text. If the `cells` are many, `check` has first passed it with `filler` in their places.
pub(super) fn parse_checked<T>(
    text: &str,
    (cells, filler): (impl Iterator<Item = Range<usize>>, &str),
    parse: impl Fn(&str) -> Result<T, Error>,
    check: impl Fn(&T) -> Result<(), Error>,
) -> Result<T, Error> {
    let mut cells: Vec<_> = cells.filter(|it| it.len() > LEAST_SPAN).collect();
    if cells.iter().map(Range::len).sum::<usize>() >= LEAST_BYTES {
        cells.sort_by_key(|it| it.start);
        let hollow = gaps(text, cells.into_iter()).collect::<Vec<_>>().join(filler);
        match parse(&hollow) {
            Ok(document) => check(&document)?,
            Err(error) if error.kind() == ErrorKind::TooLarge => return Err(error.without_line()),
            // The whole text will tell the right line.
            Err(_) => {}
        }
    }
    parse(text).and_then(|it| check(&it).map(|()| it))
}
