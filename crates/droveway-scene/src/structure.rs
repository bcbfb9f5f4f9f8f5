//! The limits on a scene's tables and lists. Each takes up to kilobytes once it is parsed, and as little as two bytes in
//! the text, so they are counted first.

use toml_parser::parser::{Event, EventKind, RecursionGuard, parse_document};
use toml_parser::{ParseError, Source};

use crate::error::Fault;

const MOST_TABLES: usize = 100_000;
/// A point is a list, and a dot in a key may make a table.
const MOST_LISTS_AND_DOTS: usize = 400_000;
/// The `toml` crate's own limit.
const MOST_DEPTH: u32 = 80;

/// Faults of syntax are left to the parser.
pub(crate) fn check_structure(text: &str) -> Result<(), Fault> {
    // Each has one of these, though so have fractions, strings and comments.
    if text.bytes().filter(|it| b"[{.".contains(it)).count() <= MOST_TABLES {
        return Ok(());
    }
    let (mut tables, mut others, mut too_many, mut too_deep) = (0, 0, None, None);
    let mut note = |event: Event| {
        use EventKind::{ArrayOpen, ArrayTableOpen, InlineTableOpen, KeySep, StdTableOpen};
        let (count, most, limit) = match event.kind() {
            ArrayTableOpen | InlineTableOpen | StdTableOpen => {
                (&mut tables, MOST_TABLES, "100,000 tables")
            }
            ArrayOpen | KeySep => {
                (&mut others, MOST_LISTS_AND_DOTS, "400,000 lists and dots in keys")
            }
            _ => return,
        };
        *count += 1;
        too_many = too_many.or((*count > most).then_some((event.span(), limit)));
    };
    let mut fault = |error: ParseError| {
        too_deep = too_deep.or(error.unexpected().filter(|_| is_about_depth(error.description())));
    };
    let tokens = Source::new(text).lex().into_vec();
    parse_document(&tokens, &mut RecursionGuard::new(&mut note, MOST_DEPTH), &mut fault);
    match (too_deep, too_many) {
        (Some(place), _) => Err(nested_too_deep(place.start())),
        (_, Some((place, limit))) => {
            Err(Fault::at(place.start(), format!("the scene is over the limit of {limit}")))
        }
        _ => Ok(()),
    }
}

/// Of the parser's messages.
pub(crate) fn is_about_depth(message: &str) -> bool {
    message.contains("recurs")
}

pub(crate) fn nested_too_deep(offset: usize) -> Fault {
    Fault::at(offset, "the scene is nested deeper than the limit of 80 levels")
}
