//! Files that ask for more than any level needs.

use droveway_import::{ErrorKind, GridSettings};

use crate::project::{check, check_error, collisions, layer, load, plain, rows, tmx};
use crate::tiled_files::{packed, packed_layer};

#[track_caller]
fn check_limit(name: &str, text: &str, settings: &GridSettings, limit: &str) {
    let error = load(&[(name, text)], settings).unwrap_err();
    assert!(error.kind() == ErrorKind::TooLarge && error.to_string().contains(limit), "{error}");
}

#[test]
fn deep_nesting_is_refused() {
    let lists = "[".repeat(100_000);
    let entity =
        r#"{"levels":[{"layerInstances":[{"entityInstances":[{"fieldInstances":[{"__value":"#;
    for (name, text) in [
        ("a.tmx", tmx([2, 2], &"<group>".repeat(100_000))),
        ("a.tmj", r#"{"layers":["#.repeat(100_000)),
        ("a.tmj", format!(r#"{{"layers":[{{"properties":[{{"value":{lists}"#)),
        ("a.ldtk", format!("{entity}{lists}")),
    ] {
        check_limit(name, &text, &plain(), "nested deeper than the limit of 127 levels");
    }
    let deep = ["<group>".repeat(124), layer("Collisions", "10"), "</group>".repeat(124)].concat();
    check(&load(&[("a.tmx", &tmx([2, 1], &deep))], &plain()).unwrap(), "#.");
}

#[test]
fn a_huge_size_is_refused_before_anything_is_unpacked() {
    let far_apart = r#"<layer><data encoding="csv"><chunk x="-2000000000" width="1" height="1">2</chunk>
                       <chunk x="2000000000" width="1" height="1">2</chunk></data></layer>"#;
    // To unpack this would be another error.
    let claim = |size| packed_layer(size, "zlib", "AAAA");
    for (text, limit) in [
        (tmx([100_000, 100_000], ""), "64,000,000 cells"),
        (
            tmx([2, 2], far_apart).replace("<map", "<map infinite='1'"),
            "4,194,304 cells along a side",
        ),
        (tmx([2, 2], &claim(u32::MAX)), "tiles, over the limit of 64,000,000"),
        (tmx([8000, 8000], &claim(8000).repeat(3)), "128,000,000 tiles in all layers"),
    ] {
        check_limit("a.tmx", &text, &plain(), limit);
    }
    check_limit("a.tmx", &tmx([100, 100], ""), &plain().with_cell_size(1e-30), "4,194,304");
    let level = r#"{"identifier": "a", "pxWid": 9000, "pxHei": 9000, "layerInstances": []}"#;
    check_limit("a.ldtkl", level, &plain(), "64,000,000 cells");
}

/// Each way to write a map of 1,500 × 1,500 tiles, whose last is `last`. The first file is the map.
fn long_maps(last: &str) -> Vec<Vec<(&'static str, String)>> {
    let ids = |count: usize| "0,".repeat(count - 1) + last;
    let (all, size) = (ids(1500 * 1500), r#""width": 1500, "height": 1500"#);
    let xml = |data: String| {
        let start = r#"<layer name="Collisions" width="1500" height="1500"><data encoding="csv">"#;
        tmx(
            [1500, 1500],
            &format!("<layer><data encoding='csv'/></layer>{start}{data}</data></layer>"),
        )
    };
    let chunk = |y| format!("<chunk y='{y}' width='1500' height='750'>{}</chunk>", ids(1500 * 750));
    let json = format!(
        r#"{{"layers": [{{"data" : [{all}], "name": "Collisions", "type": "tilelayer", {size}}}],
        "orientation": "orthogonal", "tilewidth": 16, "tileheight": 16, {size}}}"#
    );
    let head = r#""identifier": "a", "pxWid": 1500, "pxHei": 1500"#;
    let level = format!(
        r#"{{{head}, "layerInstances": [{{"__identifier": "Collisions", "__type": "IntGrid",
        "__cWid": 1500, "__cHei": 1500, "__gridSize": 1, "intGridCsv": [{all}]}}]}}"#
    );
    let apart = format!(r#"{{"levels": [{{{head}, "externalRelPath": "a.ldtkl"}}]}}"#);
    vec![
        vec![("a.tmx", xml(all).replace("<layer><data encoding='csv'/></layer>", ""))],
        vec![("a.tmx", xml(chunk(0) + &chunk(750)).replace("<map", "<map infinite='1'"))],
        vec![("a.tmj", json)],
        vec![("a.ldtk", format!(r#"{{"levels": [{level}]}}"#))],
        vec![("a.ldtk", apart), ("a.ldtkl", level)],
    ]
}

#[test]
fn the_size_of_a_long_map_is_checked_before_its_tiles_are_parsed() {
    for (sound, broken) in long_maps("1").into_iter().zip(long_maps("x")) {
        let [sound, broken] = [&sound, &broken]
            .map(|files| files.iter().map(|it| (it.0, &*it.1)).collect::<Vec<_>>());
        let rows = rows(&load(&sound, &plain()).unwrap());
        assert_eq!((rows.len(), &rows[1499]), (1500, &(".".repeat(1499) + "#")));
        assert_eq!(load(&broken, &plain()).unwrap_err().kind(), ErrorKind::Malformed);
        check_error(load(&broken, &plain().with_cell_size(0.1)), "limit of 64,000,000 cells");
    }
}

#[test]
fn nesting_and_names_are_checked_before_tiles_too() {
    let maps = long_maps("x");
    let (xml, json) = (&maps[0][0].1, &maps[2][0].1);
    let deep = format!("1500}}, {}", r#"{"layers":["#.repeat(1000));
    check_limit("a.tmj", &json.replace("1500}]", &deep), &plain(), "127 levels");
    check_limit("a.tmx", &xml.replace("Collisions", &"a".repeat(1001)), &plain(), "1,000 bytes");
}

#[test]
fn the_tiles_of_a_long_ldtk_level_are_read_only_if_its_size_will_do() {
    let level = |last: &str| {
        let tiles = "{ \"px\": [0,0], \"d\": [1] } ,\n".repeat(100_000)
            + &format!("{{\"px\": [{last},0]}}\n");
        format!(
            r#"{{"identifier": "a", "pxWid": 3, "pxHei": 1, "layerInstances": [{{"__identifier": "Collisions",
            "__type": "Tiles", "__cWid": 3, "__cHei": 1, "__gridSize": 1,
            "autoLayerTiles": [{tiles}], "gridTiles": [{tiles}]}}]}}"#
        )
    };
    check(&load(&[("a.ldtkl", &level("2"))], &plain()).unwrap(), "#.#");
    check_limit("a.ldtkl", &level("x"), &plain().with_cell_size(1e-4), "64,000,000 cells");
}

#[test]
fn elements_and_corners_are_counted_before_they_are_parsed() {
    // Each file is broken, which is the error of those that are within the limit.
    let (elements, corners) = ("400,000 objects", "4,000,000 corners");
    for (name, [start, each, end], most, limit) in [
        ("a.tmx", ["<map>&<data><tile/></data>", "<object></object>", ""], 399_998, elements),
        ("a.tmx", ["<map>&<data>", "<chunk><tile/></chunk>", ""], 399_998, elements),
        ("a.tmx", ["<map><object><polyline points = '", "1,2 ", "'"], 4_000_000, corners),
        ("a.tmj", [r#"{"polygon":[{},{}]"#, r#"{"name":"rotation"},"#, ""], 399_999, elements),
        ("a.tmj", [r#"{"polygon":[{}],"polyline": ["#, "{},", "{}]"], 3_999_998, corners),
        ("a.ldtk", [r#"{"gridTiles":[{"px":[0,0]},{}],"#, "{},", ""], 399_999, "400,000 entities"),
        (
            "a.ldtk",
            [r#"{"gridTiles":[{}]"autoLayerTiles":["#, "{},", "{}]"],
            4_999_998,
            "5,000,000",
        ),
    ] {
        let text = |count| [start, &each.repeat(count), end].concat();
        check_limit(name, &text(most + 1), &plain(), limit);
        assert_eq!(
            load(&[(name, &text(most))], &plain()).unwrap_err().kind(),
            ErrorKind::Malformed
        );
    }
}

#[test]
fn a_layer_is_not_unpacked_beyond_its_stated_size() {
    for compression in ["gzip", "zlib", "zstd"] {
        let text = tmx([2, 2], &packed_layer(2, compression, &packed(&[0; 100_000], compression)));
        check_error(load(&[("a.tmx", &text)], &plain()), "too many ids for 2 × 2 tiles");
    }
}

#[test]
fn shapes_cannot_be_repeated_without_end() {
    let all_over = collisions(&r#"<object width="128000" height="128000"/>"#.repeat(40));
    check_limit("a.tmx", &tmx([8000, 8000], &all_over), &plain(), "2,000,000,000 cells covered");
    // Its outline is its tile's, but its corners are copied all the same.
    let points = "0,0 ".repeat(100_000);
    let template = format!(
        "<template><tileset firstgid='1'/><object gid='1'><polygon points='{points}'/></object></template>"
    );
    let map = tmx([2, 2], &collisions(&"<object template='a.tx'/>".repeat(200)));
    check_error(load(&[("a.tmx", &map), ("a.tx", &template)], &plain()), "8,000,000 corners");
}

#[test]
fn a_name_that_is_inherited_is_short() {
    let long = "a".repeat(1001);
    let group = format!("<group name='{}'>", &long[..600]);
    for (name, text) in [
        ("a.tmx", tmx([2, 2], &format!("{group}{group}</group></group>"))),
        ("a.tmx", tmx([2, 2], "").replace("mud", &long)),
        ("a.ldtk", format!(r#"{{"worlds": [{{"identifier": "{long}", "levels": []}}]}}"#)),
    ] {
        check_limit(name, &text, &plain(), "over the limit of 1,000 bytes");
    }
}
