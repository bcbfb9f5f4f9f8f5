//! Tiled's formats, encodings and references, and what can be wrong with them.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use droveway_import::{ErrorKind, GridFormat, GridLevel};
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::{Value, json};

use crate::project::{TILESET, check, check_error, collisions, layer, load, plain, tmx};

pub fn packed(ids: &[u32], compression: &str) -> String {
    let bytes: Vec<u8> = ids.iter().flat_map(|id| id.to_le_bytes()).collect();
    let mut out = Vec::new();
    match compression {
        "gzip" => GzEncoder::new(&mut out, Compression::fast()).write_all(&bytes).unwrap(),
        "zlib" => ZlibEncoder::new(&mut out, Compression::fast()).write_all(&bytes).unwrap(),
        "zstd" => out = compress_to_vec(&bytes[..], CompressionLevel::Fastest),
        _ => out = bytes,
    }
    BASE64_STANDARD.encode(out)
}

pub fn packed_layer(size: u32, compression: &str, data: &str) -> String {
    format!(
        "<layer name='Collisions' width='{size}' height='{size}'>
         <data encoding='base64' compression='{compression}'>\n {data}\n</data></layer>"
    )
}

fn tmj(tilesets: Value, layers: Value) -> String {
    let map = json!({"orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 16,
                     "tileheight": 16, "tilesets": tilesets, "layers": layers});
    format!("{map:#}")
}

#[test]
fn every_encoding_gives_the_same_grid_in_tmx_and_in_json() {
    let ids = [0, 1, 0x8000_0001, 0];
    let json = |data: Value, compression| {
        let layer = json!({"type": "tilelayer", "name": "Collisions", "width": 2, "height": 2,
                           "data": data, "compression": compression});
        tmj(json!([]), json!([layer]))
    };
    let mut files = vec![
        ("a.tmx", tmx([2, 2], &layer("Collisions", "01 10"))),
        ("a.TMJ", json(json!(ids), "")),
    ];
    for compression in ["", "gzip", "zlib", "zstd"] {
        let data = packed(&ids, compression);
        files.push(("a.tmx", tmx([2, 2], &packed_layer(2, compression, &data))));
        files.push(("첫 지도.json", json(data.into(), compression)));
    }
    for (name, text) in files {
        check(&load(&[(name, &text)], &plain()).unwrap(), ".# #.");
        let from_windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        check(&load(&[(name, &from_windows)], &plain()).unwrap(), ".# #.");
    }
}

#[test]
fn tilesets_and_templates_of_either_format_are_found_beside_the_file_that_names_them() {
    let tiles =
        json!({"type": "tilelayer", "name": "a", "width": 2, "height": 2, "data": [8, 7, 0, 0]});
    let objects = json!([
        {"template": "../parts/crate.tx", "x": 16, "y": 32},
        {"template": "../parts/crate.tx", "x": 0, "y": 32, "name": "open", "gid": 7},
    ]);
    let inner = json!({"type": "objectgroup", "name": "b", "objects": objects});
    let map = tmj(
        json!([{"firstgid": 7, "source": "..\\sets\\land.tsx"}]),
        json!([tiles, {"type": "group", "name": "g", "layers": [inner]}]),
    );
    let template = r#"<template><tileset firstgid="3" source="../sets/props.tsj"/>
                      <object name="crate" gid="3" width="16" height="16"/></template>"#;
    let props = json!({"tilewidth": 8, "tileheight": 8, "tiles": [
        {"id": 0, "objectgroup": {"objects": [{"template": "box.tj", "x": 0, "y": 0}]}}]});
    let files = [
        ("maps/map.tmj", &*map),
        ("sets/land.tsx", TILESET),
        ("parts/crate.tx", template),
        ("sets/props.tsj", &props.to_string()),
        ("sets/box.tj", r#"{"object": {"width": 8, "height": 8}}"#),
    ];
    let level = load(&files, &plain()).unwrap();
    check(&level, "#. .#");
    assert_eq!((level.point("crate"), level.point("open")), (Some([1.5, 1.5]), Some([0.5, 1.5])));
    for (count, expected) in [
        (1, "sets/land.tsx: no such file"),
        (2, "parts/crate.tx: no such file"),
        (3, "sets/props.tsj: no such file"),
        (4, "sets/box.tj: no such file"),
    ] {
        check_error(load(&files[..count], &plain()), expected);
    }
    check_error(load(&[files[0], ("sets/land.tsx", "{}")], &plain()), "not a Tiled tileset");
    check_error(GridLevel::parse(map.as_bytes(), GridFormat::Tiled, &plain()), "out of reach");
}

#[test]
fn hexagonal_and_staggered_maps_are_refused_with_that_word() {
    for word in ["hexagonal", "staggered"] {
        for text in [tmx([1, 1], &layer("a", "2")), tmj(json!([]), json!([]))] {
            let error =
                load(&[("a.tmx", &text.replace("orthogonal", word))], &plain()).unwrap_err();
            assert!(error.kind() == ErrorKind::Unsupported && error.to_string().contains(word));
        }
    }
}

#[test]
fn a_mistake_is_named() {
    let with = |content: &str| tmx([2, 2], content);
    let short = layer("a", "22 22").replace("2,2,2,2", "2,2,2");
    for (text, expected) in [
        (String::new(), "a.tmx: the file is empty"),
        (format!("\n\n{}", with("<layer>")), "a.tmx:12: not readable as XML"),
        (TILESET.to_owned(), "a.tmx:1: this is a <tileset>, not a Tiled <map>"),
        (r#"{"type": "tileset"}"#.to_owned(), "this is a Tiled tileset, not a map"),
        (r#"{"name": "package"}"#.to_owned(), "this is not a Tiled map"),
        ("{\n\"width\": -1}".to_owned(), "a.tmx:2: not readable as a Tiled map"),
        (tmx([0, 2], ""), "the map has 0 × 2 tiles"),
        (with(&short), r#"in the layer "a", there are only 3 ids for 2 × 2 tiles"#),
        (with(&layer("a", "2x 22")), r#"a.tmx:9: "x" is not a tile id"#),
        (with(&packed_layer(2, "zlib", "AAAA")), "the zlib data is damaged"),
        (with(&packed_layer(2, "zstd", "AAAA")), "the zstd data is damaged"),
        (with(&packed_layer(2, "", "!")), "the base64 is damaged"),
        (with(&packed_layer(2, "lzma", "")).replace("\n \n", "AAAA"), r#"compression "lzma""#),
        (with(&collisions(r#"<object x="NaN"/>"#)), r#":9: the x of <object> is "NaN""#),
        (with(&collisions(r#"<object width="1e300" height="1"/>"#)), "a shape lies too far out"),
        (with(&collisions(r#"<object name="a" x="1e300"/>"#)), r#"the point "a" lies too far out"#),
        ("<\u{1b}c/>".to_owned(), r"this is a </u{1b}c>, not"),
        (with(&collisions("<object template='a&#10;b'/>")), "a/nb: no such file"),
        (r#"{"width": 2.5}"#.to_owned(), "floating point `2.5`, expected a whole number"),
        (format!(r#"{{"width": "{}"}}"#, "a".repeat(999)), "aaa…, expected a whole number"),
    ] {
        check_error(load(&[("a.tmx", &text)], &plain()), expected);
    }
}
