//! `.droveway` files.

use std::path::Path;

use droveway::{Crowd, Flock, Grid, NavMesh, SavedHeader, SavedKind, Tile};

use crate::error::Error;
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
    /// A crowd on a grid.
    GridCrowd(Crowd<Grid>),
    /// A crowd on a mesh.
    MeshCrowd(Crowd<NavMesh>),
    /// A flock.
    Flock(Flock),
}

/// Reads a saved file of any name, and returns what it holds with the version of its format.
///
/// # Errors
///
/// The file cannot be read, is cut short or altered, was not saved by this release of Droveway or an
/// earlier one, or holds a run of a scene, which only the program resumes.
pub fn load_saved(path: impl AsRef<Path>) -> Result<(Saved, u32), Error> {
    file::with(path.as_ref(), |file| {
        let bytes = file::read(file, file::MODEL_LIMIT)?;
        let header = SavedHeader::read(&bytes).map_err(Error::of_saved)?;
        let saved = match header.kind {
            SavedKind::Grid => Grid::from_bytes(&bytes).map(Saved::Grid),
            SavedKind::Tile => Tile::from_bytes(&bytes).map(Saved::Tile),
            SavedKind::GridCrowd => Crowd::from_bytes(&bytes).map(Saved::GridCrowd),
            SavedKind::MeshCrowd => Crowd::from_bytes(&bytes).map(Saved::MeshCrowd),
            SavedKind::Flock => Flock::from_bytes(&bytes).map(Saved::Flock),
            // This refuses any other kind by its name.
            _ => NavMesh::from_bytes(&bytes).map(Saved::NavMesh),
        };
        Ok((saved.map_err(Error::of_saved)?, header.version))
    })
}

/// The bytes of a saved file.
pub fn read_saved(path: &Path) -> Result<Vec<u8>, Error> {
    file::with(path, |file| file::read(file, file::MODEL_LIMIT))
}
