use std::path::PathBuf;

use droveway_import::{LevelSettings, load_level};

#[test]
#[ignore = "needs the 3D levels in $DROVEWAY_DATA"]
fn real_levels_have_their_known_triangles_and_extents() {
    let data = PathBuf::from(std::env::var_os("DROVEWAY_DATA").expect("DROVEWAY_DATA is not set"));
    for (name, triangles, extent) in [
        ("nav_test.obj", 1_612, [91, 22, 77]),
        ("undulating.obj", 5_202, [99, 11, 99]),
        ("town_model.gltf", 30_477, [2048, 22, 2048]),
        ("lowpoly__fps__tdm__game__map_by_resoforge.glb", 58_758, [34, 16, 66]),
        ("zdm2.glb", 58_772, [77, 36, 60]),
        ("pandora.obj", 60_810, [1472, 448, 832]),
        ("tower-big.glb", 12_826, [6, 16, 6]),
    ] {
        let level = load_level(data.join("meshes").join(name), &LevelSettings::default()).unwrap();
        let [low, high] = level.bounds().unwrap();
        let found = [0, 1, 2].map(|axis| (high[axis] - low[axis]).round() as u32);
        assert_eq!((level.triangle_count(), found), (triangles, extent), "{name}");
    }
}
