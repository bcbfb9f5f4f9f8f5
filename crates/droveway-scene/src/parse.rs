//! A scene's text, with its overrides, to its keys.

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

use crate::error::{Fault, suggest};
use crate::keys::SceneKeys;
use crate::overrides;

pub(crate) fn parse(text: &str, overrides: &[String]) -> Result<SceneKeys, Fault> {
    let table = DeTable::parse(text).map_err(explain)?;
    let (span, mut root) = (table.span(), DeValue::Table(table.into_inner()));
    for (index, assignment) in overrides.iter().enumerate() {
        overrides::apply(&mut root, assignment, text.len() + 1 + index)?;
    }
    let DeValue::Table(table) = root else {
        unreachable!("an override names a key inside the root")
    };
    check_mesh_is_alone(&table)?;
    SceneKeys::deserialize(Deserializer::from(Spanned::new(span, table))).map_err(explain)
}

/// Comes before the keys are read, which would refuse an agent on a mesh for its third coordinate.
fn check_mesh_is_alone(root: &DeTable<'_>) -> Result<(), Fault> {
    if !root.contains_key("navmesh") {
        return Ok(());
    }
    if let Some(grid) = root.get("grid") {
        return Err(Fault::of(grid, "a scene has a [grid] or a [navmesh], not both"));
    }
    for name in ["agents", "events"] {
        if let Some(first) = root.get(name).and_then(|list| list.get_ref().as_array()?.first()) {
            let message = format!("a scene with a [navmesh] cannot have {name} yet");
            let help = "ask for paths on its mesh with `droveway path`, or use a [grid]";
            return Err(Fault::of(first, message).with_help(help.to_owned()));
        }
    }
    Ok(())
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
