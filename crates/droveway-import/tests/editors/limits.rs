//! Small files that ask for more than any level needs.

use droveway_import::{ErrorKind, GridSettings};

use crate::project::{check, check_error, collisions, layer, load, plain, tmx};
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
        (tmx([8000, 8000], &claim(8000).repeat(5)), "256,000,000 tiles in all layers"),
    ] {
        check_limit("a.tmx", &text, &plain(), limit);
    }
    check_limit("a.tmx", &tmx([100, 100], ""), &plain().with_cell_size(1e-30), "4,194,304");
    let level = r#"{"identifier": "a", "pxWid": 9000, "pxHei": 9000, "layerInstances": []}"#;
    check_limit("a.ldtkl", level, &plain(), "64,000,000 cells");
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
    check_error(load(&[("a.tmx", &map), ("a.tx", &template)], &plain()), "16,000,000 corners");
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
