//! Tiled and LDtk.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use miniz_oxide::deflate::compress_to_vec_zlib;

use crate::case::{Case, Content, LEVEL, once, repeated};

const CELLS: &str = "limit of 64,000,000 cells";
const DEEP: &str = "limit of 127 levels";
const ELEMENTS: &str = "limit of 400,000 objects";
const CORNERS: &str = "limit of 4,000,000 corners";
const PLACED: &str = "limit of 8,000,000 corners";

pub(crate) fn cases() -> Vec<Case> {
    [tiles(), shapes(), ldtk()].into_iter().flatten().collect()
}

fn tmx(side: u64) -> Content {
    once(format!(
        "<map orientation='orthogonal' width='{side}' height='{side}' tilewidth='16' tileheight='16'>"
    ))
}

/// What follows the layers. Tiled sorts the keys, so the size comes last.
fn tmj_end(side: u64) -> String {
    let tiles = r#""orientation":"orthogonal","tileheight":16,"tilewidth":16"#;
    format!(r#"],{tiles},"height":{side},"width":{side}}}"#)
}

fn layer(side: u64, encoding: &str) -> String {
    format!("<layer name='Collisions' width='{side}' height='{side}'><data {encoding}>")
}

fn tiles() -> Vec<Case> {
    const END: &str = "</data></layer></map>";
    const ZSTD: &str = "encoding='base64' compression='zstd'";
    let csv = |side: u64| {
        let row = "0,".repeat(side as usize) + "\r\n";
        tmx(side).then(layer(side, "encoding='csv'")).repeat(row, side).then(END)
    };
    let json = |side: u64, id: &str| {
        let rest = format!(r#"0],"height":{side},"type":"tilelayer","width":{side}}}"#);
        once(r#"{"layers":[{"data":["#).repeat(id, side * side - 1).then(rest).then(tmj_end(side))
    };
    let elements = tmx(8001).then(layer(8001, "")).fill("<tile/>", LEVEL).then(END);
    let bomb = compress_to_vec_zlib(&vec![0; 1 << 30], 1);
    let zeros = STANDARD.encode(&bomb);
    let zlib = "encoding='base64' compression='zlib'";
    let packed = |map, side, count| {
        tmx(map)
            .repeat(format!("{}{zeros}</data></layer>", layer(side, zlib)), count)
            .then("</map>")
    };
    let chunk = |x: u32| {
        let ids = ("0,".repeat(16) + "\n").repeat(16);
        format!("<chunk x='{x}' y='{x}' width='16' height='16'>{ids}</chunk>")
    };
    let infinite = || {
        once("<map orientation='orthogonal' infinite='1' tilewidth='16' tileheight='16'>")
            .then(layer(16, "encoding='csv'"))
    };
    let spread = infinite().repeat(chunk(0), 399_990).then(chunk(8000) + END);
    let chunks = infinite().fill(chunk(0), LEVEL).then(END);
    // A frame that asks for a window of 256 MiB.
    let frame = STANDARD.encode(b"\x28\xb5\x2f\xfd\0\x90\x83\0\0\0");
    let window = tmx(2).then(layer(2, ZSTD)).then(frame + END);
    let sound = STANDARD.encode(compress_to_vec_zlib(&vec![0; 256_000_000], 1));
    let second =
        tmx(8000).then(format!("{0}{sound}</data></layer>{0}{zeros}{END}", layer(8000, zlib)));
    // Blocks that each repeat a zero 131,072 times.
    let runs = [&b"\x28\xb5\x2f\xfd\0\x58"[..], &b"\x02\0\x10\0".repeat(8192)].concat();
    let runs = tmx(8000).then(layer(8000, ZSTD)).then(STANDARD.encode(runs) + END);
    let late_name = tmx(8000)
        .then(layer(8000, "encoding='csv'"))
        .repeat("0,", 64_000_000)
        .then(format!("</data></layer><layer name='{}'/></map>", "a".repeat(1001)));
    let late_depth = once(r#"{"layers":[{"data":["#)
        .repeat("0, ", 63_999_999)
        .then("0]},")
        .repeat(r#"{"layers":["#, 100_000);
    // The DEFLATE stream of zlib under the header of gzip. Its end is never reached.
    let gzip = STANDARD.encode([b"\x1f\x8b\x08\0\0\0\0\0\0\x03", &bomb[2..]].concat());
    let gzip = tmx(8000).then(layer(8000, "encoding='base64' compression='gzip'")).then(gzip + END);
    let wide_chunk = infinite().then(format!("<chunk width='8001' height='8001'>0</chunk>{END}"));
    let json_chunk =
        format!(r#"{{"data":[{}0],"height":16,"width":16,"x":0,"y":0}},"#, "0,".repeat(255));
    let json_chunks = once(r#"{"layers":[{"chunks":["#).fill(json_chunk, LEVEL);
    let long = "a".repeat(1001);
    let class = format!("<tileset firstgid='1'><tile id='0' type='{long}'/></tileset></map>");
    let template = tmx(2).then("<objectgroup><object template='a.tx'/></objectgroup></map>");
    let apart = tmx(2).then("<tileset firstgid='1' source='a.tsx'/></map>");
    let name = format!("<layer name='{}'/></map>", "a".repeat(1001));
    let lists = r#"{"layers":[{"properties":[{"value":"#;
    vec![
        Case::of("TMX: 8,001 × 8,001 tiles as CSV", "a.tmx", csv(8001), CELLS),
        Case::of("TMX: the longest file of tiles as CSV", "a.tmx", csv(11_500), CELLS),
        Case::of("TMX: the longest file of tiles as elements", "a.tmx", elements, CELLS),
        Case::of("TMX: 400,000 chunks over 8,016 × 8,016", "a.tmx", spread, CELLS),
        Case::of("TMX: the longest file of chunks", "a.tmx", chunks, ELEMENTS),
        Case::of("TMJ: 8,001 × 8,001 tiles", "a.tmj", json(8001, "0, "), CELLS),
        Case::of("TMJ: the longest file of tiles", "a.json", json(11_500, "0,"), CELLS),
        Case::of("TMX: a layer of 8,001 × 8,001", "a.tmx", packed(2, 8001, 1), "of 64,000,000"),
        Case::of(
            "TMX: three layers of 8,000 × 8,000",
            "a.tmx",
            packed(8000, 8000, 3),
            "limit of 128,000,000",
        ),
        Case::of("TMX: a layer of 2 × 2 that inflates", "a.tmx", packed(2, 2, 1), "too many ids"),
        Case::of(
            "TMX: a layer of 8,000 × 8,000 that inflates",
            "a.tmx",
            packed(8000, 8000, 1),
            "too many ids",
        ),
        Case::of("TMX: too wide a Zstandard window", "a.tmx", window, "window_size is too big"),
        Case::of("TMX: such a layer after a sound one", "a.tmx", second, "too many ids"),
        Case::of("TMX: such a layer in Zstandard", "a.tmx", runs, "too many ids"),
        Case::of("TMX: such a layer in gzip", "a.tmx", gzip, "too many ids"),
        Case::of("TMX: a chunk of 8,001 × 8,001", "a.tmx", wide_chunk, "of 64,000,000"),
        Case::of("TMJ: the longest file of chunks", "a.tmj", json_chunks, ELEMENTS),
        Case::of("TMX: a long class", "a.tmx", tmx(2).then(class), "1,000 bytes"),
        Case::of("TMX: a long name in a template", "a.tmx", template, "1,000 bytes")
            .with("a.tx", once(format!("<template><object name='{long}'/></template>"))),
        Case::of("TMX: a long name after 8,000 × 8,000 tiles", "a.tmx", late_name, "1,000 bytes"),
        Case::of("TMJ: nesting after 8,000 × 8,000 tiles", "a.tmj", late_depth, DEEP),
        Case::of("TMX: too long a tileset", "a.tmx", apart, "limit of 256 MiB")
            .with("a.tsx", repeated(" ", LEVEL + 1)),
        Case::of("TMX: a long name", "a.tmx", tmx(2).then(name), "limit of 1,000 bytes"),
        Case::of("TMX: nesting 100,000 deep", "a.tmx", tmx(2).repeat("<group>", 100_000), DEEP),
        Case::of(
            "TMX: the longest file of nesting",
            "a.tmx",
            tmx(2).fill("<group>", LEVEL),
            ELEMENTS,
        ),
        Case::of("TMJ: nesting 100,000 deep", "a.tmj", once(lists).repeat("[", 100_000), DEEP),
        Case::of("TMJ: the longest file of nesting", "a.tmj", once(lists).fill("[", LEVEL), DEEP),
    ]
}

fn shapes() -> Vec<Case> {
    const END: &str = "</objectgroup></map>";
    const BOX: &str = "<object id=\"1\" x=\"16\" y=\"32\" width=\"16\" height=\"16\"/>\n";
    const OVAL: &str =
        "<object id=\"1\" x=\"9\" y=\"9\" width=\"64\" height=\"64\"><ellipse/></object>";
    const JSON_BOX: &str =
        r#"{"height":16,"id":1,"name":"","rotation":0,"width":16,"x":16,"y":32},"#;
    let xml = |side| tmx(side).then("<objectgroup name='Collisions'>");
    let json = || once(r#"{"layers":[{"name":"Collisions","type":"objectgroup","objects":["#);
    let json_end = || "{}]}".to_owned() + &tmj_end(100);
    let polygon = format!("<object><polygon points='{}'/></object>", "10,20 ".repeat(1000));
    let properties = r#"<property name="health" type="int" value="3"/>"#.repeat(12);
    let described = format!("<object x='1' y='1'><properties>{properties}</properties></object>");
    let points = [r#"{"x":10,"y":20}"#; 1000].join(",");
    let json_polygon = format!(r#"{{"polygon":[{points}],"rotation":0}},"#);
    let in_xml =
        |title, content: Content, words| Case::of(title, "a.tmx", content.then(END), words);
    let in_json =
        |title, content: Content, words| Case::of(title, "a.tmj", content.then(json_end()), words);
    let all_over = xml(8000).repeat("<object width='128000' height='128000'/>", 40).then(END);
    vec![
        in_xml("TMX: 400,000 boxes", xml(100).repeat(BOX, 400_000), ELEMENTS),
        in_xml("TMX: the longest file of boxes", xml(100).fill(BOX, LEVEL), ELEMENTS),
        in_xml("TMX: the longest file of properties", xml(100).fill(&described, LEVEL), ELEMENTS),
        in_xml(
            "TMX: 8,001 × 8,001 with 340,000 properties",
            xml(8001).repeat(&described, 28_500),
            CELLS,
        ),
        in_xml("TMX: one polygon too many", xml(100).repeat(&polygon, 4001), CORNERS),
        in_xml("TMX: the longest file of polygons", xml(100).fill(&polygon, LEVEL), CORNERS),
        in_xml("TMX: 200,000 ellipses", xml(100).repeat(OVAL, 199_990), PLACED),
        in_xml(
            "TMX: a template, 20,000 times",
            xml(100).repeat("<object template='a.tx'/>", 20_000),
            PLACED,
        )
        .with("a.tx", once(format!("<template>{polygon}</template>"))),
        in_json("TMJ: 400,000 boxes", json().repeat(JSON_BOX, 400_000), ELEMENTS),
        in_json("TMJ: the longest file of boxes", json().fill(JSON_BOX, LEVEL), ELEMENTS),
        in_json("TMJ: one polygon too many", json().repeat(&json_polygon, 4001), CORNERS),
        in_json("TMJ: the longest file of polygons", json().fill(&json_polygon, LEVEL), CORNERS),
        Case::of("TMX: 40 boxes over 8,000 × 8,000", "a.tmx", all_over, "2,000,000,000 cells"),
    ]
}

fn ldtk() -> Vec<Case> {
    let start = |side: u64| {
        let pixels = 16 * side;
        once(format!(
            r#"{{"levels":[{{"identifier":"a","pxWid":{pixels},"pxHei":{pixels},"layerInstances":[
            {{"__identifier":"Collisions","__cWid":{side},"__cHei":{side},"__gridSize":16,"#
        ))
    };
    let values = |side: u64| {
        let list = start(side).then(r#""__type":"IntGrid","intGridCsv":["#);
        list.repeat("0,", side * side - 1).then("0]}]}]}")
    };
    let entities = |side| start(side).then(r#""__type":"Entities","entityInstances":["#);
    let wide = r#"{"__identifier":"a","__pivot":[0,0],"px":[0,0],"width":128000,"height":128000}"#;
    let all_over = entities(8000).then([wide; 40].join(",")).then("]}]}]}");
    let project =
        r#"{"levels":[{"identifier":"a","pxWid":1,"pxHei":1,"externalRelPath":"a.ldtkl"}]}"#;
    let tiles = once(
        r#"{"identifier":"a","pxWid":8001,"pxHei":8001,"layerInstances":[{"__identifier":"a","#,
    )
    .then(r#""__cWid":8001,"__cHei":8001,"__gridSize":1,"__type":"Tiles","gridTiles":["#)
    .fill(
        "{ \"px\": [160,320], \"src\": [16,32], \"f\": 0, \"t\": 9, \"d\": [77], \"a\": 1 },\n",
        LEVEL,
    )
    .then(r#"{"px":[0,0]}]}]}"#);
    let described = format!(
        r##"{},"defUid":9,"iid":"a3030e7c-66b0-11ec-9cd7-81a9b1cce297","__grid":[0,0],"__tags":[],"__smartColor":"#BE4A2F"}},"##,
        wide.trim_end_matches('}')
    );
    let crowd = |count| entities(8000).repeat(&described, count).then(wide).then("]}]}]}");
    let squares = |count| {
        start(1000)
            .then(r#""__type":"Entities"},{"__identifier":"Collisions","__type":"Tiles","__cWid":1,"__cHei":1,"#)
            .then(r#""__gridSize":512,"gridTiles":["#)
            .repeat(r#"{"px":[0,0],"src":[0,0],"f":0,"t":9,"d":[77],"a":1},"#, count)
            .then(r#"{"px":[0,0]}]}]}]}"#)
    };
    let world = format!(r#"{{"worlds":[{{"identifier":"{}","levels":[]}}]}}"#, "a".repeat(1001));
    let deep = entities(2).then(r#"{"fieldInstances":[{"__value":"#).repeat("[", 100_000);
    vec![
        Case::of("LDtk: 8,001 × 8,001 values", "a.ldtk", values(8001), CELLS),
        Case::of("LDtk: the longest file of values", "a.json", values(11_500), CELLS),
        Case::of("LDtk: the longest level's file, of tiles", "a.ldtk", once(project), CELLS)
            .with("a.ldtkl", tiles),
        Case::of("LDtk: 40 entities over 8,000 × 8,000", "a.ldtk", all_over, "2,000,000,000 cells"),
        Case::of("LDtk: 399,990 such entities", "a.ldtk", crowd(399_989), "2,000,000,000 cells"),
        Case::of("LDtk: 1,400,000 entities", "a.ldtk", crowd(1_400_000), "400,000 entities"),
        Case::of(
            "LDtk: the longest file of short tiles",
            "a.ldtk",
            once(r#"{"gridTiles":["#).fill(r#"{"px":[0,0]},"#, LEVEL).then("{}]}"),
            "5,000,000 tiles",
        ),
        Case::of("LDtk: one tile too many", "a.ldtk", squares(5_000_000), "5,000,000 tiles"),
        Case::of(
            "LDtk: 2,000,000 tiles of 32 × 32 cells",
            "a.ldtk",
            squares(2_000_000),
            "2,000,000,000 cells",
        ),
        Case::of("LDtk: a world's long name", "a.ldtk", once(world), "1,000 bytes"),
        Case::of("LDtk: nesting 100,000 deep", "a.ldtk", deep, DEEP),
    ]
}
