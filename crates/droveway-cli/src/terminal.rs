//! Everything that is printed: results, errors and progress.

use std::io::{self, ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result};
use droveway_import::internal::{is_unprintable, printable};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

/// A line lists no more names than this.
const MOST_LISTED: usize = 12;

/// Prints a command's result: as JSON, or as the lines of `text` for a person.
pub fn report(
    json: bool,
    value: &impl Serialize,
    text: impl FnOnce() -> Vec<String>,
) -> Result<()> {
    let lines = if json {
        vec![printable_json(&serde_json::to_string(value)?)]
    } else {
        text().iter().map(|line| printable(line)).collect()
    };
    let mut out = io::stdout().lock();
    match lines.iter().try_for_each(|line| writeln!(out, "{line}")) {
        // A reader such as `head` has seen all that it wants.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

pub fn report_error(error: &anyhow::Error) {
    let of_import = error.downcast_ref().and_then(droveway_import::Error::help);
    let of_scene = error.downcast_ref().and_then(droveway_scene::Error::help);
    note("error", &format!("{error:#}"));
    if let Some(help) = of_import.or(of_scene) {
        note("  help", help);
    }
}

pub fn note(label: &str, message: &str) {
    // If standard error is gone, there is nowhere left to say so.
    _ = writeln!(io::stderr(), "{label}: {}", printable(message));
}

/// JSON escapes only the first 32 characters. The others that steer a terminal can be only in strings.
fn printable_json(json: &str) -> String {
    let spell =
        |it| if is_unprintable(it) { format!("\\u{:04x}", u32::from(it)) } else { it.into() };
    if json.contains(is_unprintable) { json.chars().map(spell).collect() } else { json.to_owned() }
}

/// The last part of a path, as a title.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// A count with its noun, such as "1 turn" or "3,700 queries".
pub fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{} {}", indicatif::HumanCount(count), if count == 1 { one } else { many })
}

/// A bar on standard error, which shows only on a terminal and goes when it is dropped.
pub fn progress(what: &'static str, total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {eta} left");
    ProgressBar::new(total).with_style(style.expect("the template is valid")).with_message(what)
}

/// The first few of some names, and how many more there are.
pub fn listed(mut names: impl Iterator<Item = String>) -> String {
    let first = names.by_ref().take(MOST_LISTED).collect::<Vec<_>>().join(", ");
    match names.count() {
        _ if first.is_empty() => "no names".to_owned(),
        0 => first,
        more => format!("{first} and {more} more, which `droveway inspect --json` lists"),
    }
}
