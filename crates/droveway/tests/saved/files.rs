//! The files that version 1 of the format wrote.

use std::io::Cursor;

use droveway::ErrorKind::Unreadable;
use droveway::internal::{SavedRun, survey_saved};
use droveway::{Crowd, Error, Flock, Grid, NavMesh, SavedKind, Tile};

pub const GRID: &[u8] = include_bytes!("version-1/grid.droveway");
pub const MESH: &[u8] = include_bytes!("version-1/mesh.droveway");
pub const TILE: &[u8] = include_bytes!("version-1/tile.droveway");
pub const GRID_CROWD: &[u8] = include_bytes!("version-1/grid-crowd.droveway");
pub const MESH_CROWD: &[u8] = include_bytes!("version-1/mesh-crowd.droveway");
pub const FLOCK: &[u8] = include_bytes!("version-1/flock.droveway");
pub const RUN: &[u8] = include_bytes!("version-1/run.droveway");

pub const ALL: [(SavedKind, &[u8]); 7] = [
    (SavedKind::Grid, GRID),
    (SavedKind::NavMesh, MESH),
    (SavedKind::Tile, TILE),
    (SavedKind::GridCrowd, GRID_CROWD),
    (SavedKind::MeshCrowd, MESH_CROWD),
    (SavedKind::Flock, FLOCK),
    (SavedKind::Run, RUN),
];

pub fn survey(bytes: &[u8]) -> Result<(), Error> {
    survey_saved(Cursor::new(bytes), bytes.len() as u64)
}

/// A file that can be read must also pass the survey.
pub fn read_and_write(kind: SavedKind, bytes: &[u8]) -> Result<Vec<u8>, Error> {
    let surveyed = survey(bytes);
    let written = match kind {
        SavedKind::Grid => Grid::from_bytes(bytes).map(|it| it.to_bytes()),
        SavedKind::NavMesh => NavMesh::from_bytes(bytes).map(|it| it.to_bytes()),
        SavedKind::Tile => Tile::from_bytes(bytes).map(|it| it.to_bytes()),
        SavedKind::GridCrowd => Crowd::<Grid>::from_bytes(bytes).map(|it| it.to_bytes()),
        SavedKind::MeshCrowd => Crowd::<NavMesh>::from_bytes(bytes).map(|it| it.to_bytes()),
        SavedKind::Flock => Flock::from_bytes(bytes).map(|it| it.to_bytes()),
        _ => SavedRun::from_bytes(bytes).map(|it| it.to_bytes()),
    };
    written.inspect(|_| surveyed.unwrap())
}

#[track_caller]
pub fn assert_refused(kind: SavedKind, bytes: &[u8], words: &str) {
    let Err(error) = read_and_write(kind, bytes) else { panic!("{kind:?} is not refused") };
    let is_due = error.kind() == Unreadable && error.to_string().contains(words);
    assert!(is_due, "{error:?} lacks {words:?}");
}
