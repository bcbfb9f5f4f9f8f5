//! A value with its place in the scene's text.

use std::ops::Range;

use serde::Deserialize;

/// It is read as `toml::Spanned` is, for which no schema can be derived.
#[derive(Clone, Deserialize)]
#[serde(from = "toml::Spanned<T>")]
pub(crate) struct Spanned<T> {
    span: Range<usize>,
    /// A table has dozens of keys, most of them absent, which would each take the room of their value.
    value: Box<T>,
}

impl<T> Spanned<T> {
    pub(crate) fn new(span: Range<usize>, value: T) -> Self {
        Self { span, value: Box::new(value) }
    }

    pub(crate) fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    pub(crate) fn get_ref(&self) -> &T {
        &self.value
    }

    pub(crate) fn into_inner(self) -> T {
        *self.value
    }
}

impl<T> From<toml::Spanned<T>> for Spanned<T> {
    fn from(theirs: toml::Spanned<T>) -> Self {
        Self::new(theirs.span(), theirs.into_inner())
    }
}
