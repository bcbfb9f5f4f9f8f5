//! `.droveway` files.

use std::fs;

use droveway::{BakeSettings, Grid, Level, NavMesh, Object};
use droveway_import::internal::{Saved, load_saved};
use droveway_import::{ErrorKind, GridSettings, load_grid};

fn mesh() -> NavMesh {
    let mut level = Level::new();
    level.add(Object::cuboid([8.0, 1.0, 8.0])).unwrap();
    NavMesh::bake(&level, &BakeSettings::default()).unwrap()
}

#[test]
fn each_kind_comes_back_as_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("저장 1.DROVEWAY");
    let load = |bytes: Vec<u8>| fs::write(&path, bytes).map(|()| load_saved(&path).unwrap());

    let mesh = mesh();
    let (Saved::NavMesh(loaded), 1) = load(mesh.to_bytes()).unwrap() else { panic!("no mesh") };
    assert_eq!(loaded.state_hash(), mesh.state_hash());

    let tile = mesh.tiles().next().unwrap().to_bytes();
    let (Saved::Tile(loaded), 1) = load(tile.clone()).unwrap() else { panic!("no tile") };
    assert_eq!(loaded.to_bytes(), tile);

    let grid = Grid::from_cells([-1.0, 2.0], [2, 1], 0.5, &[false, true]).unwrap();
    let (Saved::Grid(loaded), 1) = load(grid.to_bytes()).unwrap() else { panic!("no grid") };
    assert_eq!(loaded.state_hash(), grid.state_hash());
    assert_eq!(load_grid(&path, &GridSettings::default()).unwrap().state_hash(), grid.state_hash());
}

#[test]
fn a_damaged_file_or_one_of_another_kind_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let (path, bytes) = (folder.path().join("a.droveway"), mesh().to_bytes());
    for damaged in [&bytes[..bytes.len() - 1], &bytes[1..], &[]] {
        fs::write(&path, damaged).unwrap();
        let error = load_saved(&path).unwrap_err();
        assert!(error.kind() == ErrorKind::Malformed && error.to_string().contains("a.droveway: "));
    }
    fs::write(&path, bytes).unwrap();
    let error = load_grid(&path, &GridSettings::default()).unwrap_err().to_string();
    assert!(error.ends_with("a.droveway: the file holds a mesh, not a grid"), "{error}");
}
