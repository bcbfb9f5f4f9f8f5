//! Errors, first by their place in the text and then by file and line.

use std::fmt;

use droveway_import::internal::printable;

use crate::spanned::Spanned;

/// Why a scene cannot run. It displays as `file:line: cause`.
#[derive(Clone, Debug)]
pub struct Error {
    pub(crate) message: String,
    pub(crate) help: Option<String>,
    pub(crate) offset: Option<usize>,
}

impl Error {
    /// What to do about it, where that is not plain from the message.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// The byte of the scene's text that it lies at.
    pub fn offset(&self) -> Option<usize> {
        self.offset
    }
}

impl From<droveway::Error> for Error {
    fn from(error: droveway::Error) -> Self {
        Self { message: error.to_string(), help: None, offset: None }
    }
}

#[cfg(feature = "gpu")]
impl From<droveway_gpu::Error> for Error {
    fn from(error: droveway_gpu::Error) -> Self {
        Self { message: error.to_string(), help: None, offset: None }
    }
}

impl From<droveway_import::Error> for Error {
    fn from(error: droveway_import::Error) -> Self {
        Self { message: error.to_string(), help: error.help().map(str::to_owned), offset: None }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable(&self.message))
    }
}

impl std::error::Error for Error {}

/// An error at a byte of the scene's text. One past the end of the text is the first override, and
/// so on.
pub(crate) struct Fault {
    pub(crate) offset: usize,
    pub(crate) error: Error,
}

impl Fault {
    pub(crate) fn at(offset: usize, message: impl Into<String>) -> Self {
        Self { offset, error: Error { message: message.into(), help: None, offset: None } }
    }

    pub(crate) fn of<T>(value: &Spanned<T>, message: impl Into<String>) -> Self {
        Self::at(value.span().start, message)
    }

    /// For `map_err`: blames a value for an error of the library or the importer.
    pub(crate) fn blame<T, E: Into<Error>>(value: &Spanned<T>) -> impl Fn(E) -> Self + use<T, E> {
        let offset = value.span().start;
        move |error| Self { offset, error: error.into() }
    }

    pub(crate) fn with_help(mut self, help: String) -> Self {
        self.error.help = Some(help);
        self
    }
}

/// Advice for a word that is none of the `known` ones.
pub(crate) fn suggest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const ALIKE: f64 = 0.7;
    const MOST_LISTED: usize = 16;
    let (word, known) = (word.to_lowercase(), known.into_iter().collect::<Vec<_>>());
    let scores = known.iter().map(|it| (strsim::jaro_winkler(&word, &it.to_lowercase()), it));
    let Some((score, nearest)) = scores.max_by(|a, b| a.0.total_cmp(&b.0)) else {
        return "there is none to choose from".to_owned();
    };
    if score >= ALIKE || known.len() > MOST_LISTED {
        return format!("did you mean `{nearest}`?");
    }
    format!("the choices are `{}`", known.join("`, `"))
}
