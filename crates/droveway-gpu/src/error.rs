//! The crate's one error type.

use std::fmt;

/// Why a call failed. The message names the cause.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: Box<str>,
}

/// The class of an [`Error`], for code that handles some of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// There is no GPU, or it cannot run the shaders.
    NoAdapter,
    /// The boids or the obstacles are over a limit, or the GPU has no memory left for them.
    TooLarge,
    /// The device was lost or destroyed, and its flocks with it. A new [`Gpu`](crate::Gpu) may work.
    DeviceLost,
    /// The driver refused some work, or gave back nonsense.
    Driver,
    /// A number is not finite or is out of its range. Nothing has changed.
    InvalidValue,
    /// The obstacle or beacon with this id was removed. Nothing has changed.
    StaleId,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: String) -> Self {
        Self { kind, message: message.into() }
    }

    /// The class of this error.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl From<droveway::Error> for Error {
    fn from(error: droveway::Error) -> Self {
        let kind = match error.kind() {
            droveway::ErrorKind::TooLarge => ErrorKind::TooLarge,
            droveway::ErrorKind::StaleId => ErrorKind::StaleId,
            _ => ErrorKind::InvalidValue,
        };
        Self::new(kind, error.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
