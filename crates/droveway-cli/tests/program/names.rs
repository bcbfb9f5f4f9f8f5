//! Names from a level or a scene stay text, wherever the program puts them.

use serde_json::{Value, json};

use crate::folder::Folder;

const NAME: &str = "<a>&\"']]>\nv 9 9 9\u{1b}[2J\u{9b}\u{7f}\u{202e}\u{ffff}";
const SHOWN: &str = "<a>&\"']]>\\nv 9 9 9\\u{1b}[2J\\u{9b}\\u{7f}\\u{202e}\\u{ffff}";

/// With scenes and levels in which all that can have a name has `NAME`.
fn folder() -> Folder {
    let folder = Folder::new();
    let escaped: String = NAME.chars().map(|it| format!("\\u{:04x}", u32::from(it))).collect();
    let write = |file, text: &str| folder.write(file, &text.replace("NAME", &escaped));
    let cast = "[[agents]]\nname = \"NAME\"\n[[flocks]]\nname = \"NAME\"\ncount = 3\n";
    let mesh = "[navmesh]\nbodies = [{ name = \"NAME\" }, {}]\n\
                shapes = [{ name = \"NAME\", at = [0, -0.5, 0], box = [9, 1, 9] }]\n";
    write("mesh.toml", &format!("seconds = 0.1\n{mesh}{cast}"));
    write(
        "grid.toml",
        &format!("seconds = 0.1\n[grid]\nfile = 'map.tmj'\nblock = \"NAME\"\n{cast}"),
    );
    write("typo.toml", "\"NAME\" = 1");
    let layer = json!({"type": "objectgroup", "name": "NAME", "objects": [{"name": "NAME"}]});
    let map = json!({"orientation": "orthogonal", "width": 4, "height": 4, "tilewidth": 8,
                     "tileheight": 8, "layers": [layer]});
    write("map.tmj", &map.to_string());
    folder
}

#[track_caller]
fn check_plain(text: &str) {
    assert!(!text.contains(['\u{1b}', '\u{9b}', '\u{7f}', '\u{202e}', '\u{ffff}']), "{text:?}");
    assert!(!text.contains("\nv 9 9 9"), "{text:?}");
}

fn holds_name(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(holds_name),
        Value::Object(fields) => fields.iter().any(|(key, it)| key == NAME || holds_name(it)),
        _ => value == NAME,
    }
}

#[test]
fn on_the_terminal() {
    let folder = folder();
    for command in [
        "run mesh.toml",
        "run grid.toml",
        "run typo.toml",
        "inspect mesh.toml",
        "inspect grid.toml",
        "inspect map.tmj",
        "bake mesh.toml --out a.glb",
        "path mesh.toml --from gone --to 0,0,0",
        "path grid.toml --from gone --to 0,0",
    ] {
        let outcome = folder.run(command);
        let told = outcome.out + &outcome.err;
        assert!(told.contains("\\nv 9 9 9\\u{1b}[2J"), "{command}: {told}");
        check_plain(&told);
    }
}

#[test]
fn in_json() {
    let folder = folder();
    for command in ["inspect mesh.toml", "inspect grid.toml", "bake mesh.toml --out a.glb"] {
        let out = folder.run(&format!("{command} --json")).out;
        check_plain(&out);
        assert!(holds_name(&serde_json::from_str(&out).unwrap()), "{out}");
    }
    folder.json("run mesh.toml --trace trace", 0);
    let trace = folder.read("trace");
    assert!(
        trace.lines().count() == 7
            && trace.lines().all(|it| holds_name(&serde_json::from_str(it).unwrap()))
    );
}

#[test]
fn in_svg() {
    let folder = folder();
    for scene in ["mesh.toml", "grid.toml"] {
        assert_eq!(folder.run(&format!("run {scene} --out a.svg")).status, 0);
        let svg = folder.read("a.svg");
        check_plain(&svg);
        let document = roxmltree::Document::parse(&svg).unwrap();
        assert!(document.descendants().all(|it| !it.has_tag_name("a")));
        let mut words = document.descendants().filter_map(|it| it.text());
        assert!(words.any(|it| it.contains(&SHOWN[..16])), "{scene}");
    }
}

#[test]
fn in_models() {
    let folder = folder();
    folder.json("bake mesh.toml --out a.glb a.obj", 0);
    assert_eq!(folder.json("inspect a.glb", 0)["names"], json!([NAME, "body-1"]));
    let obj = folder.read("a.obj");
    check_plain(&obj);
    assert!(obj.lines().all(|line| line.starts_with("v ") || line.starts_with("f ")));
}
