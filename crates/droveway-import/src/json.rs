//! JSON to the types of a format, with errors in plain words.

use serde::de::DeserializeOwned;

use crate::error::Error;
use crate::limits::too_deep;

/// How a type starts the error with which it stops at a limit.
pub(crate) const OVER_A_LIMIT: &str = "the file is over the limit of";

/// `format` completes "not readable as".
pub(crate) fn parse<T: DeserializeOwned>(text: &str, format: &str) -> Result<T, Error> {
    if text.trim_start().is_empty() {
        return Err(Error::malformed("the file is empty"));
    }
    let parsed = match serde_json::from_str(text) {
        // JSON has one kind of number, and scripts write 4 as `4.0`. Serde has two.
        Err(error) if error.is_data() && error.to_string().contains("floating point") => {
            serde_json::from_str(&respell_whole_numbers(text))
        }
        parsed => parsed,
    };
    parsed.map_err(|error| explain(&error, format).at_line(error.line()))
}

fn explain(error: &serde_json::Error, format: &str) -> Error {
    /// In characters. Serde quotes the whole of a string that it did not expect.
    const LONGEST: usize = 160;
    const WHOLE: &str = "a whole number in its range";
    let text = error.to_string();
    let mut cause = text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause).to_owned();
    if cause == "recursion limit exceeded" {
        return too_deep();
    } else if cause.starts_with(OVER_A_LIMIT) {
        return Error::too_large(cause);
    }
    if let (Some((cut, _)), Some(end)) =
        (cause.char_indices().nth(LONGEST), cause.rfind(", expected"))
    {
        cause.replace_range(cut.min(end)..end, "…");
    }
    let plain = [
        ("f64", "a number"),
        ("u8", WHOLE),
        ("u32", WHOLE),
        ("u64", WHOLE),
        ("usize", WHOLE),
        ("i32", "a whole number"),
    ];
    if let Some((start, wanted)) = cause.rsplit_once(", expected ")
        && let Some((_, words)) = plain.iter().find(|(name, _)| *name == wanted)
    {
        cause = format!("{start}, expected {words}");
    }
    Error::malformed(format!("not readable as {format}: {cause}, at column {}", error.column()))
}

/// Writes `4.0` and `4e0` as `4`, padded so that errors keep their columns.
fn respell_whole_numbers(text: &str) -> String {
    let (mut respelled, mut rest) = (String::with_capacity(text.len()), text);
    while let Some(start) = rest.find(|it| matches!(it, '"' | '-' | '0'..='9')) {
        respelled.push_str(&rest[..start]);
        let token;
        (token, rest) = rest[start..].split_at(token_length(&rest.as_bytes()[start..]));
        match token.parse::<f64>() {
            Ok(number) if number.fract() == 0.0 && number.abs() <= f64::from(u32::MAX) => {
                respelled += &format!("{:1$}", number as i64, token.len());
            }
            _ => respelled.push_str(token),
        }
    }
    respelled + rest
}

/// Of the string or the number that some JSON starts with.
fn token_length(json: &[u8]) -> usize {
    if json[0] != b'"' {
        return json.iter().take_while(|it| b"+-.0123456789eE".contains(it)).count();
    }
    let mut is_escaped = false;
    let closes = |&byte: &u8| {
        let was_escaped = std::mem::take(&mut is_escaped);
        is_escaped = byte == b'\\' && !was_escaped;
        byte == b'"' && !was_escaped
    };
    json[1..].iter().position(closes).map_or(json.len(), |inside| inside + 2)
}
