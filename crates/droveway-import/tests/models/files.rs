use std::fs;
use std::path::Path;

use droveway_import::internal::Content;
use droveway_import::{GridSettings, LevelSettings, load_grid, load_level};

use crate::floor_area;
use crate::gltf::Model;
use crate::obj::FLOOR;

const LFS_POINTER: &str = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 56\n";

fn load(path: &Path, content: impl AsRef<[u8]>) -> Result<f32, String> {
    fs::write(path, content).unwrap();
    let level = load_level(path, &LevelSettings::default());
    level.map(|level| floor_area(&level)).map_err(|error| error.to_string())
}

fn with_buffer(uri: &str) -> String {
    let mut json = Model::floor().json;
    json["buffers"][0]["uri"] = uri.into();
    json.to_string()
}

#[test]
fn a_file_goes_by_its_extension_in_any_case() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(load(&folder.path().join("첫 번째 층.OBJ"), FLOOR), Ok(6.0));
    for name in ["a.b.GLB", "misnamed.gltf"] {
        assert_eq!(load(&folder.path().join(name), Model::floor().glb()), Ok(6.0));
    }
    let contents = ["a.Obj", "a.gltf", "a.png", "a.csv", "a.DROVEWAY", "a.fbx"].map(Content::of);
    let [model, grid, saved] = [Content::Model, Content::Grid, Content::Saved].map(Some);
    assert_eq!(contents, [model, model, grid, grid, saved, None]);
}

#[test]
fn a_buffer_is_found_beside_its_file_however_its_name_is_written() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("data")).unwrap();
    for (name, uri) in [
        ("층 1.bin", "%EC%B8%B5%201.bin"),
        ("층 2.bin", "층 2.bin"),
        ("100%25.bin", "100%25.bin"),
        ("data/a.bin", "data\\a.bin"),
    ] {
        fs::write(folder.path().join(name), Model::floor().buffer).unwrap();
        assert_eq!(load(&folder.path().join("a.gltf"), with_buffer(uri)), Ok(6.0), "{uri}");
    }
}

#[test]
fn an_error_names_the_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("lfs.bin"), LFS_POINTER).unwrap();
    for (name, content, expected) in [
        ("a.obj", "\nv 1", "a.obj:2: a vertex needs 3 numbers"),
        ("a.obj", "", "a.obj: there are no triangles in it"),
        ("a.fbx", FLOOR, "a.fbx: its extension names no level format"),
        ("a.txt", "..", "a.txt: this is a 2D level, not a 3D model"),
        ("a.obj", LFS_POINTER, "a.obj: this is a Git LFS pointer"),
        ("a.glb", LFS_POINTER, "a.glb: this is a Git LFS pointer"),
        ("a.png", LFS_POINTER, "a.png: this is a Git LFS pointer"),
        ("a.gltf", &with_buffer("lfs.bin"), "\"lfs.bin\", this is a Git LFS pointer"),
        ("a.gltf", &with_buffer("gone.bin"), "\"gone.bin\", no such file"),
    ] {
        let error = load(&folder.path().join(name), content).unwrap_err();
        assert!(error.contains(name) && error.contains(expected), "{error}");
    }
    let error = load_grid(folder.path().join("a.obj"), &GridSettings::default()).unwrap_err();
    assert!(error.to_string().ends_with("a.obj: this is a 3D model, not a grid"), "{error}");
}
