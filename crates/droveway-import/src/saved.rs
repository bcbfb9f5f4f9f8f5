//! `.droveway` files.

use std::path::Path;

use droveway::{Grid, NavMesh, SavedHeader, SavedKind, Tile};

use crate::error::{Error, ErrorKind};
use crate::file;

/// What a `.droveway` file held.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "there is one for each file that is read")]
pub enum Saved {
    /// A grid, with its obstacles.
    Grid(Grid),
    /// A mesh, with its obstacles, area volumes and links.
    NavMesh(NavMesh),
    /// One tile of a mesh.
    Tile(Tile),
}

/// Reads a saved file of any name, and returns what it holds with the version of its format.
///
/// # Errors
///
/// The file cannot be read, is cut short or altered, or was not saved by this release of Droveway
/// or an earlier one.
pub fn load_saved(path: impl AsRef<Path>) -> Result<(Saved, u32), Error> {
    file::with(path.as_ref(), |file| {
        let bytes = file::read(file, file::MODEL_LIMIT)?;
        let header = SavedHeader::read(&bytes).map_err(refusal)?;
        let saved = match header.kind {
            SavedKind::Grid => Grid::from_bytes(&bytes).map(Saved::Grid),
            SavedKind::Tile => Tile::from_bytes(&bytes).map(Saved::Tile),
            // This refuses any other kind by its name.
            _ => NavMesh::from_bytes(&bytes).map(Saved::NavMesh),
        };
        Ok((saved.map_err(refusal)?, header.version))
    })
}

pub(crate) fn refusal(error: droveway::Error) -> Error {
    Error::from_library(&error, ErrorKind::Malformed)
}
