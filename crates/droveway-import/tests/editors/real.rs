//! The samples of Tiled and LDtk in `$DROVEWAY_DATA/levels2d`.

use std::path::PathBuf;

use droveway_import::{Error, GridLevel, GridSettings};

use crate::project::{check_error, plain, rows};

fn load(name: &str, settings: &GridSettings) -> Result<GridLevel, Error> {
    let data = PathBuf::from(std::env::var_os("DROVEWAY_DATA").expect("DROVEWAY_DATA is not set"));
    GridLevel::load(data.join("levels2d").join(name), settings)
}

#[test]
#[ignore = "needs the 2D levels in $DROVEWAY_DATA"]
fn real_levels_have_their_known_walls() {
    for (name, layer, size, blocked) in [
        ("bevy_ecs_tiled/demo_platformer/demo.tmx", None, [32, 16], 103),
        ("bevy_ecs_tiled/maps/isometric/finite_diamond.tmx", None, [10, 10], 28),
        ("bevy_ecs_tiled/maps/orthogonal/infinite.tmx", None, [32, 32], 261),
        ("bevy_ecs_tiled/maps/orthogonal/multiple_layers_with_colliders.tmx", None, [20, 20], 70),
        ("ldtk/AutoLayers_1_basic.ldtk", None, [37, 26], 484),
        ("ldtk/Entities.ldtk", None, [51, 29], 1069),
        ("ldtk/SeparateLevelFiles.ldtk", None, [15, 15], 18),
        ("ldtk/Typical_TopDown_example.ldtk", None, [32, 16], 200),
        ("rs-tiled/templates/example.tmx", None, [100, 100], 7229),
        ("pytiled_parser/b64_zlib/map.json", Some("Tile Layer 1"), [8, 6], 48),
        ("pytiled_parser/infinite_map_b64/map.json", Some("Tile Layer 1"), [16, 16], 48),
        ("rs-tiled/tiled_flipped.tmx", Some("Tile Layer 1"), [2, 2], 4),
        ("rs-tiled/tiled_object_capsule.tmx", Some("Object Layer 1"), [2, 2], 3),
    ] {
        if layer.is_some() {
            check_error(load(name, &plain()), "nothing is marked as collision");
        }
        let level = load(name, &layer.into_iter().fold(plain(), GridSettings::with_block)).unwrap();
        let found = rows(&level).concat().matches('#').count();
        assert_eq!((level.grid.size_in_cells(), found), (size, blocked), "{name}");
    }
    for name in ["finite_pointy_top_odd", "infinite_flat_top_even"] {
        check_error(
            load(&format!("bevy_ecs_tiled/maps/hexagonal/{name}.tmx"), &plain()),
            r#"is "hexagonal""#,
        );
    }
}

#[test]
#[ignore = "needs the 2D levels in $DROVEWAY_DATA"]
fn one_map_gives_one_grid_in_every_format_and_compression() {
    let both =
        |name: &str| ["tmx", "tmj"].map(|it| format!("dottiled/{name}/{name}.{it}")).to_vec();
    let packings = ["csv", "base64_gzip", "base64_zlib", "base64_zstandard"];
    for (files, layers) in [
        (both("map-with-many-layers"), &["Objects", "Sub", "Tile Layer 1"][..]),
        (both("vinhui-firstgid-problem-map"), &["@marked", "Trees"]),
        (
            packings.map(|it| format!("rs-tiled/tiled_{it}.tmx")).to_vec(),
            &["Tile Layer 1", "Object group"],
        ),
    ] {
        for layer in layers {
            let read = |name: &String| {
                let level = load(name, &plain().with_block(*layer).with_cell_size(0.25)).unwrap();
                (rows(&level), level.points)
            };
            let first = read(&files[0]);
            assert!(first.0.concat().contains('#'), "{layer}");
            files[1..].iter().for_each(|name| assert!(read(name) == first, "{name}, {layer}"));
        }
    }
}
