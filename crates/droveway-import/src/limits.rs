//! The limits that several formats share. `docs/limits.md` lists them all.

use crate::error::{Error, quoted};

/// Of JSON, where `serde_json` sets it, and of XML. It keeps all recursion within the stack.
pub(crate) const MOST_DEPTH: usize = 127;
const MOST_NAME_BYTES: usize = 1000;

pub(crate) fn too_deep() -> Error {
    Error::too_large(format!("the file is nested deeper than the limit of {MOST_DEPTH} levels"))
}

/// For a name that any number of things can inherit, and so copy.
pub(crate) fn check_name(name: &str) -> Result<(), Error> {
    if name.len() <= MOST_NAME_BYTES {
        return Ok(());
    }
    Err(Error::too_large(format!("the name {} is over the limit of 1,000 bytes", quoted(name))))
}
