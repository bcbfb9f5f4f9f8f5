//! An editor's file without its cells. They are nearly all of a long file and take seconds to parse, and the
//! size that may rule them out can come after them.

use std::ops::Range;

use memchr::{memchr, memmem};

use crate::error::Error;

/// Cells of fewer bytes are parsed too quickly to be worth a look ahead.
const LEAST_BYTES: usize = 4 << 20;

/// What `parse` makes of the text. If the `cells` are many, `check` has first passed it without them.
pub(super) fn parse_checked<T>(
    text: &str,
    cells: impl Iterator<Item = Range<usize>>,
    parse: impl Fn(&str) -> Result<T, Error>,
    check: impl Fn(&T) -> Result<(), Error>,
) -> Result<T, Error> {
    let cells: Vec<_> = cells.filter(|it| it.len() > 64).collect();
    if cells.iter().map(Range::len).sum::<usize>() >= LEAST_BYTES {
        let (mut hollow, mut next) = (String::new(), 0);
        for range in cells {
            // One cell stays, so that the layer still has some.
            hollow.extend([&text[next..range.start], "0"]);
            next = range.end;
        }
        // A fault of syntax is left to the whole text, where its line is right.
        parse(&(hollow + &text[next..])).map_or(Ok(()), |it| check(&it))?;
    }
    parse(text).and_then(|it| check(&it).map(|()| it))
}

/// The inside of each flat list under a key, which is given with its quotes.
pub(super) fn json_lists(text: &str, key: &str) -> impl Iterator<Item = Range<usize>> {
    spans(text, key, |rest| {
        let list =
            rest.trim_ascii_start().strip_prefix(':')?.trim_ascii_start().strip_prefix('[')?;
        Some((list, memchr(b']', list.as_bytes())))
    })
}

/// What lies between each tag that starts so, such as `<data`, and the next such as `</data`.
pub(super) fn xml_contents(
    text: &str,
    start_tag: &str,
    end_tag: &str,
) -> impl Iterator<Item = Range<usize>> {
    let end_tag = memmem::Finder::new(end_tag);
    spans(text, start_tag, move |rest| {
        let (attributes, content) = rest.split_at(rest.find(['<', '>'])?);
        let content = content.strip_prefix('>').filter(|_| !attributes.ends_with('/'))?;
        Some((content, end_tag.find(content.as_bytes())))
    })
}

/// The value of each attribute with a name.
pub(super) fn xml_values(text: &str, name: &str) -> impl Iterator<Item = Range<usize>> {
    spans(text, name, |rest| {
        let quoted = rest.trim_ascii_start().strip_prefix('=')?.trim_ascii_start();
        let value = quoted.strip_prefix(['"', '\''])?;
        Some((value, memchr(quoted.as_bytes()[0], value.as_bytes())))
    })
}

/// `open` is given the text after each `mark`. If a span begins there, it returns the text from its start, and its
/// length if it ends. No span is searched again, so the time is linear.
fn spans<'a>(
    text: &'a str,
    mark: &str,
    open: impl Fn(&'a str) -> Option<(&'a str, Option<usize>)>,
) -> impl Iterator<Item = Range<usize>> {
    let (mark, mut next) = (memmem::Finder::new(mark), 0);
    std::iter::from_fn(move || {
        loop {
            next += mark.find(&text.as_bytes()[next..])? + mark.needle().len();
            if let Some((rest, length)) = open(&text[next..]) {
                let start = text.len() - rest.len();
                next = start + length?;
                return Some(start..next);
            }
        }
    })
}
