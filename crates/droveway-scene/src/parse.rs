//! A scene's text, with its overrides, to its keys.

use serde::Deserialize;
use toml::de::{DeArray, DeTable, DeValue, Deserializer, ValueDeserializer};

use crate::error::{Fault, suggest};
use crate::flocks::{FlockEventKeys, SETTINGS};
use crate::grid::ObstacleKeys;
use crate::keys::SceneKeys;
use crate::navmesh::VolumeKeys;
use crate::overrides;
use crate::spanned::Spanned;
use crate::spelling::{Digits, respell};
use crate::structure::{check_structure, is_about_depth, nested_too_deep};

pub(crate) const BACKSLASH_HELP: &str = "between double quotes a backslash starts an escape; write a path with `/`, or in single quotes";

/// The kind of level decides which keys an event's obstacle has.
pub(crate) enum Parsed {
    /// With a grid, or with no level.
    Flat(SceneKeys<ObstacleKeys>),
    Mesh(SceneKeys<VolumeKeys>),
}

pub(crate) fn parse(text: &str, overrides: &[String]) -> Result<Parsed, Fault> {
    check_structure(text)?;
    let mut digits = Digits::new();
    let table = DeTable::parse(text).map_err(|error| explain_syntax(text, error))?;
    let (span, mut root) = (table.span(), DeValue::Table(table.into_inner()));
    for (index, assignment) in overrides.iter().enumerate() {
        overrides::apply(&mut root, assignment, text.len() + 1 + index)?;
    }
    let DeValue::Table(mut table) = root else {
        unreachable!("an override names a key inside the root")
    };
    respell(&mut table, &mut digits);
    let has_mesh = table.contains_key("navmesh");
    if let Some(grid) = table.get("grid").filter(|_| has_mesh) {
        return Err(Fault::at(grid.span().start, "a scene has a [grid] or a [navmesh], not both"));
    }
    let flock_events = take_flock_events(&mut table)?;
    let root = Deserializer::from(toml::Spanned::new(span, table));
    let parsed = if has_mesh {
        SceneKeys::deserialize(root).map(|keys| Parsed::Mesh(SceneKeys { flock_events, ..keys }))
    } else {
        SceneKeys::deserialize(root).map(|keys| Parsed::Flat(SceneKeys { flock_events, ..keys }))
    };
    parsed.map_err(explain)
}

/// Those that name a flock, or that can be meant for nothing else.
fn take_flock_events(root: &mut DeTable<'_>) -> Result<Vec<Spanned<FlockEventKeys>>, Fault> {
    let has_flocks = root.contains_key("flocks");
    let has_level = root.contains_key("grid") || root.contains_key("navmesh");
    let Some(DeValue::Array(events)) = root.get_mut("events").map(toml::Spanned::get_mut) else {
        return Ok(Vec::new());
    };
    let is_telling = |key: &str| {
        let is_setting = SETTINGS.contains(&key) && !["speed", "radius"].contains(&key);
        is_setting || ["_boids", "_target", "_predator"].iter().any(|it| key.ends_with(it))
    };
    let (mut taken, mut others) = (Vec::new(), DeArray::new());
    for event in std::mem::replace(events, DeArray::new()) {
        let is_for_flock = event.get_ref().as_table().is_some_and(|keys| {
            let seems_so = !has_level || keys.keys().any(|key| is_telling(key.get_ref()));
            keys.contains_key("flock") || has_flocks && seems_so && !keys.contains_key("agent")
        });
        if is_for_flock {
            taken.push(Spanned::deserialize(ValueDeserializer::from(event)).map_err(explain)?);
        } else {
            others.push(event);
        }
    }
    *events = others;
    Ok(taken)
}

/// Adds the likely cause, where a line shows the marks of Windows or of a word processor.
fn explain_syntax(text: &str, error: toml::de::Error) -> Fault {
    let fault = explain(error);
    if is_about_depth(&fault.error.message) {
        return nested_too_deep(fault.offset);
    }
    let start = text.floor_char_boundary(fault.offset);
    let start = text[..start].rfind('\n').map_or(0, |it| it + 1);
    let help = match text[start..].lines().next().unwrap_or_default() {
        line if line.contains(['“', '”', '‘', '’']) => {
            "write straight quotes, not curly ones"
        }
        line if line.contains('\u{a0}') => "the line has a no-break space; write a plain one",
        line if line.contains(['−', '–']) => "write a minus sign as a plain `-`",
        line if line.contains('\\') => BACKSLASH_HELP,
        _ => return fault,
    };
    fault.with_help(help.to_owned())
}

/// Puts serde's complaints in the words of a scene's author.
fn explain(error: toml::de::Error) -> Fault {
    let (offset, message) = (error.span().map_or(0, |span| span.start), error.message());
    for (theirs, ours) in [("unknown field `", "key"), ("unknown variant `", "value")] {
        if let Some((word, known)) =
            message.strip_prefix(theirs).and_then(|it| it.rsplit_once("`, expected"))
        {
            let help = suggest(word, known.split('`').skip(1).step_by(2));
            return Fault::at(offset, format!("unknown {ours} `{word}`")).with_help(help);
        }
    }
    let plain = [
        ("expected f32", "expected a number"),
        ("expected f64", "expected a number"),
        ("expected i64", "expected a whole number"),
        ("expected u8", "expected a whole number from 0 to 31"),
        ("expected u32", "expected a whole number from 0 to 31"),
        ("expected u64", "expected a whole number from 0"),
        ("map, expected a sequence", "a single table, expected a list, written with [[ ]]"),
    ];
    Fault::at(
        offset,
        plain.iter().fold(message.to_owned(), |text, (from, to)| text.replace(from, to)),
    )
}
