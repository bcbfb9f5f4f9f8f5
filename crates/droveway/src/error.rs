//! The library's one error type, and the checks that every public entry shares.

use std::fmt;

/// Why a call was refused. A call that returns an error has changed nothing.
///
/// The message names the value at fault and what was expected. "No path" is not an error but a
/// [`PathStatus`](crate::PathStatus).
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: Box<str>,
}

/// The class of an [`Error`], for code that handles some of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A number is not finite or is out of its range, or two settings contradict each other.
    InvalidValue,
    /// The request is larger than a stated limit.
    TooLarge,
    /// A cell or a point that must be on the surface is not.
    OffSurface,
    /// The agent, obstacle, link or object with this id was removed.
    StaleId,
    /// A bake found no floor that a body can stand on.
    NothingWalkable,
    /// A bake was cancelled.
    Cancelled,
    /// Saved bytes are cut short, altered, of another kind, or from a later release.
    Unreadable,
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: String) -> Self {
        Self { kind, message: message.into() }
    }

    #[cold]
    pub(crate) fn invalid(name: &str, value: impl fmt::Debug, expected: &str) -> Self {
        Self::new(ErrorKind::InvalidValue, format!("{name} is {value:?}, but must be {expected}"))
    }

    /// This error, with the part of the input that it was found in.
    #[cold]
    pub(crate) fn within(self, part: impl fmt::Display) -> Self {
        Self::new(self.kind, format!("in {part}, {self}"))
    }

    /// This error, as that of one edit in a batch of `count`.
    pub(crate) fn in_edit(self, index: usize, count: usize) -> Self {
        if count == 1 { self } else { self.within(format_args!("the edit at index {index}")) }
    }

    /// The class of this error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Refuses `value` unless `holds`.
pub(crate) fn require(
    holds: bool,
    name: &str,
    value: impl fmt::Debug,
    expected: &str,
) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::invalid(name, value, expected)) }
}

pub(crate) fn require_finite(name: &str, point: &[f32]) -> Result<(), Error> {
    require(point.iter().all(|value| value.is_finite()), name, point, "finite")
}

pub(crate) fn require_positive(name: &str, value: f32) -> Result<(), Error> {
    require(value.is_finite() && value > 0.0, name, value, "finite and above 0")
}

pub(crate) fn require_not_negative(name: &str, value: f32) -> Result<(), Error> {
    require(value.is_finite() && value >= 0.0, name, value, "finite and at least 0")
}

pub(crate) fn require_area(area: u8) -> Result<(), Error> {
    require(area < 32, "the area", area, "from 0 to 31")
}
