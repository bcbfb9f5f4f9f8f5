//! The crate's one error type.

use std::fmt;
use std::path::{Path, PathBuf};

/// Why a file was refused. It displays as `file:line: cause`, with no control characters.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    file: Option<PathBuf>,
    line: Option<usize>,
    message: String,
    help: Option<&'static str>,
}

/// The class of an [`Error`], for code that handles some of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The file is missing or cannot be read.
    Io,
    /// The extension names no format that is read.
    UnknownFormat,
    /// The content does not follow its format.
    Malformed,
    /// The file needs a feature of its format that is not read, such as mesh compression.
    Unsupported,
    /// The file or its level is larger than a stated limit.
    TooLarge,
    /// The settings cannot work.
    InvalidValue,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, file: None, line: None, message: message.into(), help: None }
    }

    pub(crate) fn malformed(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Malformed, message)
    }

    pub(crate) fn too_large(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::TooLarge, message)
    }

    pub(crate) fn settings(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidValue, message)
    }

    pub(crate) fn in_file(self, file: &Path) -> Self {
        Self { file: Some(file.into()), ..self }
    }

    pub(crate) fn at_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(crate) fn without_line(self) -> Self {
        Self { line: None, ..self }
    }

    /// This error, with the part of the file that it was found in.
    pub(crate) fn within(self, part: impl fmt::Display) -> Self {
        Self { message: format!("in {part}, {}", self.message), ..self }
    }

    /// An error in a file that the level refers to, as one of the level. `what` is such as "tileset".
    pub(crate) fn in_reference(self, what: &str) -> Self {
        Self { message: format!("in the {what} {self}"), file: None, line: None, ..self }
    }

    /// An error of the library, which is of `kind` unless it is about a limit.
    pub(crate) fn from_library(error: &droveway::Error, kind: ErrorKind) -> Self {
        let too_large = error.kind() == droveway::ErrorKind::TooLarge;
        Self::new(if too_large { ErrorKind::TooLarge } else { kind }, error.to_string())
    }

    pub(crate) fn of_saved(error: droveway::Error) -> Self {
        Self::from_library(&error, ErrorKind::Malformed)
    }

    pub(crate) fn with_help(self, help: &'static str) -> Self {
        Self { help: Some(help), ..self }
    }

    /// The class of this error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// What to do about it, where that is not plain from the message.
    pub fn help(&self) -> Option<&str> {
        self.help
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.file.as_ref().map(|it| printable(&it.to_string_lossy())), self.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&printable(&self.message))
    }
}

impl std::error::Error for Error {}

/// Whether a character can steer a terminal, end a line, reorder the text after it, or spoil XML.
pub fn is_unprintable(symbol: char) -> bool {
    symbol.is_control()
        || matches!(symbol, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// Text with those characters spelled out, so that a name from a file stays text.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for symbol in text.chars() {
        if is_unprintable(symbol) {
            shown.extend(symbol.escape_default())
        } else {
            shown.push(symbol)
        }
    }
    shown
}

/// Text from a file as a message quotes it: escaped, and cut short.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    match text.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("{:?}…", &text[..cut]),
        None => format!("{text:?}"),
    }
}

/// The first few of some names, quoted.
pub(crate) fn listed(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    const MOST: usize = 60;
    let mut names = names.into_iter();
    let first: Vec<_> = names.by_ref().take(MOST).map(|it| format!("{:?}", it.as_ref())).collect();
    match names.count() {
        _ if first.is_empty() => "none".to_owned(),
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}
