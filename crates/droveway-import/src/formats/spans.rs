//! Parts of JSON and XML, found by a search for their marks and not by parsing.

use std::iter::once;
use std::ops::Range;

use memchr::{memchr, memchr_iter, memmem};

/// The text around some spans, which come in the order of their starts.
pub(super) fn gaps(
    text: &str,
    spans: impl Iterator<Item = Range<usize>>,
) -> impl Iterator<Item = &str> {
    let mut next = 0;
    spans.chain(once(text.len()..text.len())).map(move |span| {
        let gap = &text[next..span.start.max(next)];
        next = next.max(span.end);
        gap
    })
}

/// The inside of each list of numbers or of flat objects under a key, which is given with its quotes.
pub(super) fn json_lists(text: &str, key: &str) -> impl Iterator<Item = Range<usize>> {
    spans(text, key, |rest| {
        let list =
            rest.trim_ascii_start().strip_prefix(':')?.trim_ascii_start().strip_prefix('[')?;
        let has_objects = list.trim_ascii_start().starts_with('{');
        let closes = |&end: &usize| !has_objects || list[..end].trim_ascii_end().ends_with('}');
        Some((list, memchr_iter(b']', list.as_bytes()).find(closes)))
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
