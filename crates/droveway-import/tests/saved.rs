//! `.droveway` files.

use std::fs;
use std::path::Path;

use droveway::{BakeSettings, Grid, Level, NavMesh, Object};
use droveway_import::{ErrorKind, GridSettings, load_grid};

fn grid() -> Grid {
    Grid::from_cells([-1.0, 2.0], [2, 1], 0.5, &[false, true]).unwrap()
}

#[test]
fn a_grid_comes_back_as_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("저장 1.DROVEWAY");
    fs::write(&path, grid().to_bytes()).unwrap();
    assert_eq!(
        load_grid(&path, &GridSettings::default()).unwrap().state_hash(),
        grid().state_hash()
    );
}

#[test]
fn a_damaged_file_or_one_of_another_kind_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let (path, bytes) = (folder.path().join("a.droveway"), grid().to_bytes());
    for damaged in [&bytes[..bytes.len() - 1], &bytes[1..], &[]] {
        fs::write(&path, damaged).unwrap();
        let error = load_grid(&path, &GridSettings::default()).unwrap_err();
        assert!(error.kind() == ErrorKind::Malformed && error.to_string().contains("a.droveway: "));
    }
    let mut level = Level::new();
    level.add(Object::cuboid([8.0, 1.0, 8.0])).unwrap();
    fs::write(&path, NavMesh::bake(&level, &BakeSettings::default()).unwrap().to_bytes()).unwrap();
    let error = load_grid(&path, &GridSettings::default()).unwrap_err().to_string();
    assert!(error.ends_with("a.droveway: the file holds a mesh, not a grid"), "{error}");
}

/// The error for a file that starts so, and is filled up with zeros.
fn refusal(path: &Path, start: &[u8], length: u64) -> String {
    fs::write(path, start).unwrap();
    fs::File::options().write(true).open(path).unwrap().set_len(length).unwrap();
    load_grid(path, &GridSettings::default()).unwrap_err().to_string()
}

/// Only the survey names the limit: the reader stops at the chunk's checksum.
#[test]
fn a_long_file_is_surveyed_and_then_read_from_its_start() {
    let folder = tempfile::tempdir().unwrap();
    let (path, bytes) = (folder.path().join("a.droveway"), grid().to_bytes());
    let walls = bytes.windows(4).position(|it| it == b"WALL").unwrap();
    let long = [&bytes[..walls + 4], &(130_u64 << 20).to_le_bytes()].concat();
    assert!(refusal(&path, &long, 131 << 20).ends_with("WALL: it is over the limit of 129 MiB"));
    assert!(refusal(&path, &bytes, 131 << 20).ends_with("bytes after its end"));
}
