//! OBJ and glTF.

use crate::case::{Case, Content, LEVEL, LONGEST, once, repeated};

const TRIANGLES: &str = "limit of 100,000,000";

pub(crate) fn cases() -> Vec<Case> {
    obj().into_iter().chain(gltf()).collect()
}

fn obj() -> Vec<Case> {
    const FACE: &str = "f 1 2 3\n";
    const VERTEX: &str = "v 10.123456 1.234567 20.345678\n";
    const COUNT: u64 = 100_000_001;
    let faces = || repeated(VERTEX, 3).repeat(FACE, COUNT);
    let faces_last = once(VERTEX).fill(VERTEX, LONGEST - 8 * COUNT).repeat(FACE, COUNT);
    let by_turns = repeated("v 10.12345 1.23456 20.345 # a\r\nf 1 2 \\\r\n3\n", COUNT);
    let line = "limit of 256 MiB";
    let large_face = |before: Content| before.then("f").repeat(" 1", 10_001);
    let faces_up_to = |length| {
        repeated(VERTEX, 3)
            .fill("f 1000000/1000000/1000000 2000000/2000000/2000000 3/3/3\n", length - 30_000)
    };
    let wide = |text: &str| text.bytes().flat_map(|it| [it, 0]).collect::<Vec<_>>();
    let in_utf_16 = once(wide(VERTEX))
        .fill(wide(FACE), LEVEL - 50_000)
        .then(wide(&format!("f{}", " 1".repeat(10_001))));
    let corners = "limit of 10,000 corners";
    let alone = |content| {
        Case::new("OBJ: the same on one thread", "inspect a.obj --threads 1", TRIANGLES)
            .with("a.obj", content)
    };
    vec![
        Case::of("OBJ: one triangle too many", "a.obj", faces(), TRIANGLES),
        Case::of(
            "OBJ: the longest file, with its faces last",
            "a.obj",
            faces_last.clone(),
            TRIANGLES,
        ),
        alone(faces_last),
        Case::of("OBJ: the longest file, of mixed lines", "a.obj", by_turns.clone(), TRIANGLES),
        alone(by_turns),
        Case::of("OBJ: one triangle too many", "a.obj", faces(), "limit of 256 MiB").piped(),
        Case::of("OBJ: too long in UTF-16", "a.obj", repeated("#\0\n\0", LEVEL / 4 + 1), line),
        Case::of(
            "OBJ: too long with no line feeds",
            "a.obj",
            repeated("v 0 0 0\r", LEVEL / 8 + 1),
            line,
        ),
        Case::of("OBJ: too long a line", "a.obj", repeated("#", LEVEL + 1), line),
        Case::of("OBJ: too long a line, continued", "a.obj", repeated("v \\\n", LEVEL), line),
        Case::of(
            "OBJ: the longest file, which ends in too long a line",
            "a.obj",
            once(VERTEX).fill(VERTEX, LONGEST - LEVEL).repeat("#", LEVEL + 1),
            line,
        ),
        Case::of(
            "OBJ: too long a file",
            "a.obj",
            repeated(FACE, LONGEST / 8 + 1),
            "limit of 4 GiB",
        ),
        Case::of(
            "OBJ: too large a face after 8 MiB",
            "a.obj",
            large_face(once(VERTEX).repeat(FACE, 1_040_000)),
            corners,
        ),
        Case::of(
            "OBJ: too large a face after 20 million",
            "a.obj",
            large_face(once(VERTEX).repeat(FACE, 20_000_000)),
            corners,
        ),
        Case::of(
            "OBJ: the longest file, which ends in too large a face",
            "a.obj",
            large_face(faces_up_to(LONGEST)),
            corners,
        ),
        Case::of("OBJ: the same in UTF-16", "a.obj", in_utf_16, corners),
    ]
}

/// A document whose accessor 0 has `points` points. It takes all of a buffer.
fn document(points: u64, buffer: &str, mesh: &str, nodes: &str) -> String {
    let length = 12 * points;
    format!(
        r#"{{"asset":{{"version":"2.0"}},"nodes":[{nodes}],"meshes":[{{{mesh}}}],
        "accessors":[{{"bufferView":0,"componentType":5126,"type":"VEC3","count":{points}}}],
        "bufferViews":[{{"buffer":0,"byteLength":{length}}}],"buffers":[{{{buffer}}}]}}"#
    )
}

fn glb(points: u64, mesh: &str, nodes: &str) -> Content {
    let (json, binary) = (document(points, "", mesh, nodes), 12 * points as u32);
    let [version, all, json_length, binary_length] =
        [2, 28 + json.len() as u32 + binary, json.len() as u32, binary].map(u32::to_le_bytes);
    once([*b"glTF", version, all, json_length, *b"JSON"].concat())
        .then(json)
        .then([binary_length, *b"BIN\0"].concat())
        .repeat([0; 12], points)
}

fn gltf() -> Vec<Case> {
    const MESH: &str = r#""primitives":[{"attributes":{"POSITION":0}}]"#;
    const STRIP: &str = r#""primitives":[{"attributes":{"POSITION":0},"mode":5}]"#;
    const NODE: &str = r#"{"mesh":0}"#;
    let beside = document(350_000_000, r#""uri":"a.bin""#, MESH, NODE);
    let embedded = |points: u64| {
        let text = document(points, r#""uri":"data:application/gltf-buffer;base64,@""#, MESH, "@");
        let [start, middle, end] = text.split('@').collect::<Vec<_>>()[..] else { unreachable!() };
        once(start).then([NODE; 20].join(",")).then(middle).repeat("A", 16 * points).then(end)
    };
    let instanced =
        r#"{"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":0}}}}"#;
    let morphed = format!(
        r#""weights":[{}],"primitives":[{{"attributes":{{"POSITION":0}},"targets":[{}]}}]"#,
        ["1"; 101].join(","),
        [r#"{"POSITION":0}"#; 101].join(",")
    );
    let chain: String = (1..=100_000).map(|it| format!(r#"{{"children":[{it}]}},"#)).collect();
    let named = format!(r#"{MESH},"name":"{}""#, "a".repeat(1001));
    let node = r#"{"mesh":0,"name":"Rock.001","rotation":[0,0.70710677,0,0.70710677],"translation":[10.123456,1.234567,20.345678]}"#;
    let nodes = |count| glb(3000, MESH, &vec![node; count].join(","));
    let primitives = format!(r#""primitives":[{}]"#, [r#"{"attributes":{}}"#; 26].join(","));
    let joints = format!(
        r#"{}],"skins":[{{"joints":[{}]}}"#,
        vec![r#"{"mesh":0,"skin":0}"#; 400_000].join(","),
        ["0"; 25].join(",")
    );
    let in_glb = |title, content, words| Case::of(title, "a.glb", content, words);
    vec![
        in_glb("GLB: one triangle too many", glb(100_000_003, STRIP, NODE), TRIANGLES),
        in_glb("GLB: the longest file of triangles", glb(357_000_000, MESH, NODE), TRIANGLES),
        Case::of("glTF: the longest buffer of triangles", "a.gltf", once(beside), TRIANGLES)
            .with("a.bin", repeated([0; 12], 350_000_000)),
        Case::of("glTF: the longest file, as base64", "a.gltf", embedded(16_700_000), TRIANGLES),
        Case::of("glTF: too long a file", "a.gltf", embedded(17_000_000), "limit of 256 MiB"),
        in_glb("GLB: one instance too many", glb(10_000_001, MESH, instanced), "10,000,000 inst"),
        in_glb(
            "GLB: 26 primitives, placed 400,000 times",
            glb(3, &primitives, &vec![NODE; 400_000].join(",")),
            "10,000,000 inst",
        ),
        in_glb("GLB: 25 joints, placed 400,000 times", glb(3, MESH, &joints), "10,000,000 inst"),
        Case::of(
            "glTF: too long a buffer",
            "a.gltf",
            once(document(3, r#""uri":"a.bin""#, MESH, NODE)),
            "limit of 4 GiB",
        )
        .with("a.bin", repeated([0], LONGEST + 1)),
        in_glb("GLB: 101 morphs of a million triangles", glb(3_000_000, &morphed, NODE), "moved"),
        in_glb("GLB: nesting 100,000 deep", glb(3, MESH, &(chain + NODE)), "1,000 levels"),
        in_glb("GLB: 1,000 triangles, placed 400,000 times", nodes(400_000), TRIANGLES),
        in_glb("GLB: 999,000 nodes", nodes(999_000), "limit of 400,000 nodes"),
        in_glb("GLB: 2,000,000 nodes", nodes(2_000_000), "limit of 1,000,000 objects"),
        in_glb("GLB: too long a file", glb(3, MESH, NODE).repeat([0], LONGEST), "limit of 4 GiB"),
        in_glb("GLB: a long name", glb(3, &named, NODE), "limit of 1,000 bytes"),
    ]
}
