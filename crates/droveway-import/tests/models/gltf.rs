use std::f32::consts::FRAC_1_SQRT_2;

use droveway::Level;
use droveway_import::{Error, ErrorKind, LevelFormat, LevelSettings, Up, parse_level};
use serde_json::{Value, json};

use crate::{check_bounds, floor_area, names, triangles, triangles_under};

const BYTE: u32 = 5120;
const UNSIGNED_BYTE: u32 = 5121;
const SHORT: u32 = 5122;
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
/// A floor of 3 × 2.
const CORNERS: [f32; 12] = [0.0, 0.0, 0.0, 0.0, 0.0, 2.0, 3.0, 0.0, 2.0, 3.0, 0.0, 0.0];

#[derive(Clone)]
pub struct Model {
    pub json: Value,
    pub buffer: Vec<u8>,
}

impl Model {
    /// One node with the floor, whose positions are accessor 0 and indices accessor 1.
    pub fn floor() -> Self {
        let json = json!({
            "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
            "nodes": [{"name": "floor", "mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
            "accessors": [], "bufferViews": [], "buffers": [{}],
        });
        let mut model = Self { json, buffer: Vec::new() };
        model.floats("VEC3", &CORNERS);
        model.indices(&[0, 1, 2, 0, 2, 3]);
        model
    }

    fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()});
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    fn accessor(&mut self, kind: &str, component: u32, count: usize, bytes: &[u8]) -> usize {
        let view = self.view(bytes);
        let item =
            json!({"bufferView": view, "type": kind, "componentType": component, "count": count});
        self.push("accessors", item)
    }

    fn floats(&mut self, kind: &str, values: &[f32]) -> usize {
        let width = [("VEC3", 3), ("VEC4", 4), ("MAT4", 16)].iter().find(|it| it.0 == kind);
        self.accessor(kind, FLOAT, values.len() / width.unwrap().1, &bytes_of(values))
    }

    fn indices(&mut self, indices: &[u8]) -> usize {
        self.accessor("SCALAR", UNSIGNED_BYTE, indices.len(), indices)
    }

    fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut json = self.json.to_string().into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let header = [*b"glTF", word(2), word(28 + json.len() + self.buffer.len())].concat();
        let binary = [&word(self.buffer.len())[..], b"BIN\0", &self.buffer].concat();
        [&header[..], &word(json.len()), b"JSON", &json, &binary].concat()
    }

    #[track_caller]
    pub fn read(&self) -> Level {
        parse(&self.glb()).unwrap()
    }
}

fn bytes_of(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn parse(bytes: &[u8]) -> Result<Level, Error> {
    parse_level(bytes, LevelFormat::Gltf, &LevelSettings::default())
}

#[test]
fn only_geometry_matters() {
    let mut model = Model::floor();
    model.json["extensionsRequired"] =
        json!(["EXT_texture_webp", "KHR_texture_basisu", "KHR_materials_unlit"]);
    model.json["textures"] = json!([{"extensions": {"EXT_texture_webp": {"source": 0}}}]);
    model.json["images"] = json!([{"uri": "gone.webp"}]);
    model.push("buffers", json!({"uri": "animations.bin", "byteLength": 8}));
    model.primitive()["material"] = json!(7);
    for mode in 0..4 {
        let lines = json!({"attributes": {"POSITION": 0}, "mode": mode});
        model.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(lines);
    }
    assert_eq!((model.read().triangle_count(), floor_area(&model.read())), (2, 6.0));
}

#[test]
fn a_data_uri_holds_the_buffer() {
    let mut json = Model::floor().json;
    let data = "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAABAAABAQAAAAAAAAABAAABAQAAAAAAAAAAAAAECAAIDAAA=";
    json["buffers"][0]["uri"] = json!(format!("data:application/octet-stream;base64,{data}"));
    let file = format!("\u{feff}{json:#}\n\n").replace('\n', "\r\n");
    assert_eq!(triangles(&parse(file.as_bytes()).unwrap()), triangles(&Model::floor().read()));
}

#[test]
fn strips_fans_and_lists_of_any_index_type_face_up() {
    let wide = |size: usize| [0_u32, 1, 2, 0, 2, 3].map(|it| it.to_le_bytes()[..size].to_vec());
    let mut model = Model::floor();
    for (mode, indices) in [
        (5, json!(model.indices(&[0, 1, 3, 2]))),
        (6, json!(model.indices(&[0, 1, 2, 3]))),
        (6, Value::Null),
        (4, json!(model.accessor("SCALAR", UNSIGNED_SHORT, 6, &wide(2).concat()))),
        (4, json!(model.accessor("SCALAR", UNSIGNED_INT, 6, &wide(4).concat()))),
    ] {
        *model.primitive() =
            json!({"attributes": {"POSITION": 0}, "indices": indices, "mode": mode});
        assert_eq!(floor_area(&model.read()), 6.0, "{mode}");
    }
}

#[test]
fn all_primitives_of_a_node_are_one_object() {
    let mut model = Model::floor();
    let halves = [[0, 1, 2], [0, 2, 3]]
        .map(|half| json!({"attributes": {"POSITION": 0}, "indices": model.indices(&half)}));
    model.json["meshes"][0]["primitives"] = json!(halves);
    assert_eq!(model.read().objects().count(), 1);
    assert_eq!(triangles(&model.read()), triangles(&Model::floor().read()));
}

#[test]
fn a_sparse_accessor_replaces_elements_of_its_base_or_of_zeros() {
    let mut model = Model::floor();
    let (indices, values) = (model.view(&[1, 2, 3]), CORNERS.map(|it| 2.0 * it));
    model.json["accessors"][0]["sparse"] = json!({
        "count": 3,
        "indices": {"bufferView": indices, "componentType": UNSIGNED_BYTE},
        "values": {"bufferView": model.view(&bytes_of(&values)), "byteOffset": 12},
    });
    assert_eq!(floor_area(&model.read()), 24.0);
    model.json["accessors"][0]["bufferView"] = Value::Null;
    assert_eq!(floor_area(&model.read()), 24.0);
}

#[test]
fn quantised_and_interleaved_positions_are_read() {
    let corners = [[-1, 0, 0, 9], [-1, 0, 1, 9], [1, 0, 1, 9], [1, 0, 0, 9]].concat();
    for (component, size, unit) in [(BYTE, 1, 127), (SHORT, 2, 32_767)] {
        let mut model = Model::floor();
        model.json["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
        let bytes = corners.iter().flat_map(|it: &i32| (it * unit).to_le_bytes()[..size].to_vec());
        let index = model.accessor("VEC3", component, 4, &bytes.collect::<Vec<u8>>());
        model.json["bufferViews"][index]["byteStride"] = json!(4 * size);
        model.primitive()["attributes"]["POSITION"] = json!(index);
        let unit = unit as f32;
        check_bounds(&model.read(), [[-unit, 0.0, 0.0], [unit, 0.0, unit]]);
        model.json["accessors"][index]["normalized"] = json!(true);
        check_bounds(&model.read(), [[-1.0, 0.0, 0.0], [1.0, 0.0, 1.0]]);
    }
}

#[test]
fn nested_nodes_apply_every_transform_and_keep_their_names() {
    let mut model = Model::floor();
    model.json["scenes"][0]["nodes"] = json!([2]);
    model.json["nodes"] = json!([
        {"name": "room", "mesh": 0, "translation": [1, 0, 0], "scale": [2, 1, 1]},
        {"name": "wing", "children": [0], "rotation": [0, FRAC_1_SQRT_2, 0, FRAC_1_SQRT_2]},
        {"name": "house", "children": [1, 3], "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 10,20,30,1]},
        {"name": "spawn", "translation": [0, 1, 0]},
        {"name": "not in the scene", "mesh": 0},
    ]);
    let level = model.read();
    check_bounds(&level, [[10.0, 20.0, 23.0], [12.0, 20.0, 29.0]]);
    assert_eq!(names(&level), ["house", "wing", "room", "spawn"]);
    assert_eq!(triangles_under(&level, "wing"), 2);
    assert_eq!(level.position(level.objects().last().unwrap().0).unwrap(), [10.0, 21.0, 30.0]);

    let settings = LevelSettings::default().with_scale(0.5).with_up(Up::Z);
    let level = parse_level(&model.glb(), LevelFormat::Gltf, &settings).unwrap();
    check_bounds(&level, [[5.0, 11.5, -10.0], [6.0, 14.5, -10.0]]);
}

#[test]
fn a_mirrored_floor_stays_a_floor() {
    let mut model = Model::floor();
    model.json["nodes"] = json!([{"scale": [-1, 1, 1], "children": [1]}, {"mesh": 0}]);
    check_bounds(&model.read(), [[-3.0, 0.0, 0.0], [0.0, 0.0, 2.0]]);
    assert_eq!(floor_area(&model.read()), 6.0);
}

#[test]
fn the_default_scene_is_read_or_the_first_or_all_nodes() {
    let mut model = Model::floor();
    model.json["nodes"] = json!([{"name": "a", "mesh": 0}, {"name": "b", "mesh": 0}]);
    model.json["scenes"] = json!([{"nodes": [0]}, {"nodes": [1]}]);
    model.json["scene"] = json!(1);
    assert_eq!(names(&model.read()), ["b"]);
    model.json.as_object_mut().unwrap().remove("scene");
    assert_eq!(names(&model.read()), ["a"]);
    model.json.as_object_mut().unwrap().remove("scenes");
    assert_eq!(names(&model.read()), ["a", "b"]);
}

#[test]
fn instances_lie_within_their_node() {
    let mut model = Model::floor();
    let attributes = json!({
        "TRANSLATION": model.floats("VEC3", &[0.0, 0.0, 0.0, 0.0, 5.0, 0.0]),
        "ROTATION": model.floats("VEC4", &[0.0, 0.0, 0.0, 1.0, 0.0, 1.0, 0.0, 0.0]),
        "SCALE": model.floats("VEC3", &[1.0, 1.0, 1.0, 2.0, 1.0, 1.0]),
    });
    let node = &mut model.json["nodes"][0];
    node["extensions"] = json!({"EXT_mesh_gpu_instancing": {"attributes": attributes}});
    node["scale"] = json!([1, 2, 1]);
    check_bounds(&model.read(), [[-6.0, 0.0, -2.0], [3.0, 10.0, 2.0]]);
    assert_eq!(triangles_under(&model.read(), "floor"), 4);
}

#[test]
fn a_skinned_mesh_follows_its_joints_and_not_its_node() {
    let mut model = Model::floor();
    let joints = model.accessor("VEC4", UNSIGNED_BYTE, 4, &[0, 1, 0, 0].repeat(4));
    let weights = model.floats("VEC4", &[0.25, 0.75, 0.0, 0.0].repeat(4));
    let binds = glam::Mat4::from_translation([-1.0, 0.0, 0.0].into()).to_cols_array().repeat(2);
    let binds = model.floats("MAT4", &binds);
    model.primitive()["attributes"] =
        json!({"POSITION": 0, "JOINTS_0": joints, "WEIGHTS_0": weights});
    model.json["skins"] = json!([{"joints": [1, 2], "inverseBindMatrices": binds}]);
    model.json["nodes"] = json!([
        {"mesh": 0, "skin": 0, "translation": [50, 0, 0], "scale": [9, 9, 9]},
        {"translation": [0, 1, 0], "children": [2]},
        {"translation": [0, 4, 0]},
    ]);
    check_bounds(&model.read(), [[-1.0, 4.0, 0.0], [2.0, 4.0, 2.0]]);
}

#[test]
fn morph_targets_apply_at_their_default_weights() {
    let mut model = Model::floor();
    let lift = model.floats("VEC3", &[0.0, 4.0, 0.0].repeat(4));
    model.primitive()["targets"] = json!([{"POSITION": lift}]);
    model.json["meshes"][0]["weights"] = json!([0.5]);
    check_bounds(&model.read(), [[0.0, 2.0, 0.0], [3.0, 2.0, 2.0]]);
    model.json["nodes"][0]["weights"] = json!([0.25]);
    check_bounds(&model.read(), [[0.0, 1.0, 0.0], [3.0, 1.0, 2.0]]);
}

#[test]
fn a_mesh_compression_is_named_with_the_way_out() {
    for name in ["KHR_draco_mesh_compression", "EXT_meshopt_compression"] {
        let (mut required, mut used) = (Model::floor(), Model::floor());
        required.json["extensionsRequired"] = json!([name]);
        used.primitive()["extensions"] = json!({name: {}});
        // With the plain data beside it, the compression does no harm.
        assert_eq!(floor_area(&used.read()), 6.0);
        used.json["accessors"][0]["bufferView"] = Value::Null;
        for model in [required, used] {
            let error = parse(&model.glb()).unwrap_err();
            assert!(error.kind() == ErrorKind::Unsupported && error.to_string().contains(name));
            assert!(error.help().unwrap().contains("export without"));
        }
    }
}

#[test]
fn a_mistake_is_named() {
    for (pointer, value, expected) in [
        ("/scene", json!(3), "there is no scene 3: the file has 1"),
        ("/nodes/0/mesh", json!(2), "in node 0, \"floor\", there is no mesh 2"),
        ("/nodes", json!([{"children": [1]}, {"children": [0]}]), "node 0 form a cycle"),
        ("/nodes", json!([{"children": [1, 1]}, {}]), "node 1 is under both"),
        ("/nodes", json!([{}]), "there are no triangles in it"),
        ("/nodes", json!([{"mesh": 0, "scale": [1e39, 1, 1]}]), "must be finite"),
        ("/nodes", json!({}), "not readable as glTF"),
        ("/accessors/0/count", json!(3), "a triangle names vertex 3, but its primitive has 3"),
        ("/accessors/0/count", json!(u32::MAX), "4294967295 elements do not fit"),
        ("/accessors/0/type", json!("VEC2"), "accessor 0 is of type \"VEC2\""),
        ("/accessors/1/bufferView", Value::Null, "accessor 1 lacks the data"),
        ("/bufferViews/0/byteLength", json!(u64::MAX), "buffer 0 is cut short"),
        ("/buffers/0", json!({"uri": "floor.bin"}), "\"floor.bin\", the data lies out of reach"),
        ("/buffers/0", json!({"uri": "data:;base64,#"}), "buffer 0 is cut short"),
        ("/buffers/0", json!({"uri": "data:;base64,!"}), "the base64 is damaged"),
    ] {
        let mut model = Model::floor();
        *model.json.pointer_mut(pointer).unwrap() = value;
        let error = parse(&model.glb()).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    let mut model = Model::floor();
    model.buffer[..4].copy_from_slice(&f32::NAN.to_le_bytes());
    assert!(parse(&model.glb()).unwrap_err().to_string().contains("vertex 0 is [NaN"));
    assert_eq!(parse(b"{\n\"nodes\": [\n{]}").unwrap_err().line(), Some(3));
    let old = parse(br#"{"nodes": {}, "asset": {"version": "1.0"}}"#).unwrap_err();
    assert_eq!(old.to_string(), "this is glTF 1, and only 2 is read");
}

#[test]
fn a_small_file_that_places_too_much_is_refused_before_it_is_built() {
    let mut model = Model::floor();
    model.primitive()["indices"] = json!(model.indices(&[0; 300_000]));
    model.json["nodes"] = json!(vec![json!({"mesh": 0}); 1001]);
    model.json["scenes"][0]["nodes"] = (0..1001).collect();
    check_limit(&model, "triangles are over the limit of 100,000,000");
    let mut morphed = model.clone();
    morphed.json["scenes"][0]["nodes"] = json!([0]);
    morphed.json["meshes"][0]["weights"] = json!(vec![1; 1001]);
    morphed.primitive()["targets"] = json!(vec![json!({"POSITION": 0}); 1001]);
    check_limit(&morphed, "100,000,000 triangles moved by morph targets and skins");
    model.json["meshes"][0]["primitives"] = json!(vec![json!({}); 10_000]);
    check_limit(&model, "10,000,000 instances, primitives");
    model.json["meshes"][0]["name"] = json!("a".repeat(1001));
    check_limit(&model, "1,000 bytes");
}

#[test]
fn triangles_are_counted_before_any_buffer_is_read() {
    let mut model = Model::floor();
    model.json["buffers"][0]["uri"] = json!("missing.bin");
    model.json["accessors"][1]["count"] = json!(300_000_000);
    assert!(parse(&model.glb()).unwrap_err().to_string().contains("missing.bin"));
    model.json["accessors"][1]["count"] = json!(300_000_003);
    check_limit(&model, "100000001 triangles are over the limit");
}

#[test]
fn nodes_and_other_objects_have_limits_of_their_own() {
    let error = |key: &str, count: usize| {
        let text = format!(r#"{{"{key}": [{}{{}}]}}"#, "{},".repeat(count - 1));
        let error = parse(text.as_bytes()).unwrap_err();
        (error.kind() == ErrorKind::TooLarge).then(|| error.to_string())
    };
    assert_eq!([error("nodes", 400_000), error("images", 999_999)], [None, None]);
    assert!(error("nodes", 400_001).unwrap().contains("limit of 400,000 nodes"));
    assert!(error("images", 1_000_000).unwrap().contains("limit of 1,000,000 objects"));
}

#[track_caller]
fn check_limit(model: &Model, limit: &str) {
    let error = parse(&model.glb()).unwrap_err();
    assert!(error.kind() == ErrorKind::TooLarge && error.to_string().contains(limit), "{error}");
}

#[test]
fn nodes_may_be_nested_a_thousand_deep() {
    let chain = |depth: u32| {
        let mut model = Model::floor();
        let above = (1..depth).map(|child| json!({"children": [child], "translation": [0, 1, 0]}));
        model.json["nodes"] = above.chain([json!({"mesh": 0})]).collect();
        model
    };
    check_bounds(&chain(1000).read(), [[0.0, 999.0, 0.0], [3.0, 999.0, 2.0]]);
    check_limit(&chain(100_000), "nested deeper than the limit of 1,000 levels");
}

#[test]
fn a_truncated_file_is_refused_and_an_altered_one_never_panics() {
    let file = Model::floor().glb();
    for at in 0..file.len() {
        assert!(parse(&file[..at]).is_err(), "{at}");
        for byte in [0, b'0', b'1', b'9', b'-', 0x7F, 0xFF] {
            let mut altered = file.clone();
            altered[at] = byte;
            assert!(parse(&altered).map_or(true, |level| level.triangle_count() <= 2));
        }
    }
}
