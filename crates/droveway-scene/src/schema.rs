//! Derives `scene.schema.json` from the keys. Only the tests do, so that no user compiles the generator.

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Value, json};

use crate::SCHEMA;
use crate::flocks::FlockEventKeys;
use crate::grid::ObstacleKeys;
use crate::keys::SceneKeys;
use crate::navmesh::VolumeKeys;
use crate::spanned::Spanned;
use crate::values::{Names, Numbers, Place};

macro_rules! written_as {
    ($([$($generics:tt)*] $kind:ty: |$generator:pat_param| $schema:expr;)*) => {$(
        impl<$($generics)*> JsonSchema for $kind {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                stringify!($kind).into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                $schema
            }
        }
    )*};
}

/// That of an event, on either kind of level.
struct AnyObstacle;

written_as! {
    [T: JsonSchema] Spanned<T>: |it| it.subschema_for::<T>();
    [const N: usize] Numbers<N>: |_| json_schema!({
        "type": "array", "items": { "type": "number" }, "minItems": N, "maxItems": N
    });
    [] Place: |_| json_schema!({ "type": ["array", "string"], "items": { "type": "number" } });
    [] Names: |_| json_schema!({ "type": ["array", "string"], "items": { "type": "string" } });
    [] AnyObstacle: |it| json_schema!({
        "anyOf": [it.subschema_for::<ObstacleKeys>(), it.subschema_for::<VolumeKeys>()]
    });
}

/// Every key is optional, TOML has no null, and the comments and defaults of these types are not written for a scene's author.
fn tidy(schema: &mut Schema) {
    for key in ["default", "description", "format", "required"] {
        schema.remove(key);
    }
    for key in ["type", "anyOf", "enum"] {
        if let Some(Value::Array(list)) = schema.get_mut(key) {
            list.retain(|it| !it.is_null() && *it != "null" && *it != json!({ "type": "null" }));
        }
    }
}

fn derived() -> Schema {
    let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(tidy));
    let mut generator = settings.into_generator();
    let of_flocks = generator.subschema_for::<FlockEventKeys>();
    let mut schema = generator.into_root_schema_for::<SceneKeys<AnyObstacle>>();
    schema.insert("title".into(), "A Droveway scene".into());
    let event = schema.pointer_mut("/properties/events/items").unwrap();
    *event = json!({ "anyOf": [event.take(), of_flocks] });
    schema
}

#[test]
fn the_schema_is_current() {
    let text = serde_json::to_string_pretty(&derived()).unwrap() + "\n";
    if std::env::var_os("WRITE_SCHEMA").is_some() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/scene.schema.json");
        return std::fs::write(path, text).unwrap();
    }
    assert!(text == SCHEMA, "scene.schema.json is out of date: test once with WRITE_SCHEMA=1");
}

#[test]
fn the_manual_names_every_key() {
    let manual = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/scenes.md");
    let manual = std::fs::read_to_string(manual).unwrap();
    let words: Vec<_> = manual.split(|it: char| !it.is_alphanumeric() && it != '_').collect();
    let schema = derived().to_value();
    let tables = schema["definitions"].as_object().unwrap().values().chain([&schema]);
    let keys = tables.filter_map(|it| it["properties"].as_object()).flat_map(|it| it.keys());
    // The manual refers to the page on flocks for their settings.
    let is_named = |key: &str| words.contains(&key) || crate::flocks::SETTINGS.contains(&key);
    assert_eq!(keys.filter(|it| !is_named(it)).collect::<Vec<_>>(), [""; 0]);
}
