//! LDtk's levels, IntGrid values and entities.

use droveway_import::{Error, GridLevel, GridSettings};
use serde_json::{Value, json};

use crate::project::{check, check_error, load, plain};

/// A layer of 4 × 1 squares of 8 pixels.
fn layer(name: &str, kind: &str, key: &str, content: Value) -> Value {
    json!({"__identifier": name, "__type": kind, "__cWid": 4, "__cHei": 1, "__gridSize": 8, key: content})
}

fn int_grid(name: &str, values: [u32; 4]) -> Value {
    layer(name, "IntGrid", "intGridCsv", json!(values))
}

fn level(name: &str, layers: &[Value]) -> Value {
    json!({"identifier": name, "worldX": 512, "pxWid": 32, "pxHei": 8, "layerInstances": layers})
}

fn read(layers: &[Value], settings: &GridSettings) -> Result<GridLevel, Error> {
    let values = json!([{"value": 1, "identifier": "rock"}, {"value": 2, "identifier": "mud"},
                        {"value": 3, "identifier": null}, {"value": 4, "identifier": "ice"}]);
    let defs = json!({"layers": [{"identifier": "Land", "intGridValues": values}]});
    let project = json!({"defs": defs, "levels": [level("First", layers)]});
    load(&[("game.ldtk", &project.to_string())], settings)
}

#[test]
fn a_collision_layer_blocks_or_failing_that_the_only_int_grid() {
    let land = int_grid("Land", [1, 2, 0, 3]);
    let level = read(std::slice::from_ref(&land), &plain()).unwrap();
    check(&level, "##.#");
    assert_eq!(level.blocked_by.unwrap(), r#"the only IntGrid layer, "Land""#);
    assert_eq!(level.grid.origin(), [0.0, 0.0]);
    check(&read(&[land.clone(), int_grid("collisions", [0, 0, 5, 0])], &plain()).unwrap(), "..#.");
    let two = [land, int_grid("Sky", [0, 0, 1, 0])];
    check_error(read(&two, &plain()), r#"the layers are "Sky", "Land""#);
    check(&read(&two, &plain().with_block("Sky")).unwrap(), "..#.");
}

#[test]
fn a_value_with_a_cost_is_terrain_and_no_wall() {
    let land = [int_grid("Land", [1, 2, 0, 3])];
    for (settings, expected) in [
        (plain().with_cost("2", 3.0), "#1.#"),
        (plain().with_cost("3", 0.5).with_cost("mud", 3.0), "#2.1"),
        (plain().with_cost("ice", 2.0), "##.#"),
        (plain().with_cost("Land", 2.0), "11.1"),
        (plain().with_block("rock"), "#..."),
        (plain().with_open("Land:3"), "##.."),
    ] {
        check(&read(&land, &settings).unwrap(), expected);
    }
    check_error(read(&land, &plain().with_cost("9", 2.0)), r#"no layer or value is named "9""#);
}

#[test]
fn a_number_in_several_layers_never_opens_walls_or_is_guessed() {
    let mut layers = vec![int_grid("Collisions", [1, 0, 0, 0]), int_grid("Land", [0, 1, 0, 0])];
    check(&read(&layers, &plain().with_cost("1", 2.0)).unwrap(), "#1..");
    layers.push(int_grid("Sky", [0, 0, 1, 0]));
    check_error(read(&layers, &plain().with_cost("1", 2.0)), r#""Sky", "Land" all have a value 1"#);
    check(&read(&layers, &plain().with_cost("Sky:1", 2.0)).unwrap(), "#.1.");
}

#[test]
fn each_layer_has_its_own_offset_and_grid() {
    let mut coarse = layer("Coarse", "Tiles", "gridTiles", json!([{"px": [0, 0]}]));
    (coarse["__gridSize"], coarse["__pxTotalOffsetX"]) = (json!(16), json!(16));
    let mut moved = int_grid("Land", [1, 0, 0, 0]);
    moved["__pxTotalOffsetX"] = json!(8);
    let layers = [coarse, moved];
    check(&read(&layers, &plain()).unwrap(), ".#..");
    check(&read(&layers, &plain().with_block("Coarse")).unwrap(), "..##");
}

#[test]
fn entities_are_points_and_can_block_or_cost() {
    let fields =
        json!([{"__identifier": "Name", "__value": "bog"}, {"__identifier": "toil", "__value": 6}]);
    let entities = json!([
        {"__identifier": "Player", "px": [4, 8], "__pivot": [0.5, 1], "width": 8, "height": 8},
        {"__identifier": "Door", "px": [8, 0], "__pivot": [0, 0], "width": 8, "height": 8},
        {"__identifier": "Pool", "px": [32, 8], "__pivot": [1, 1], "width": 16, "height": 8,
         "fieldInstances": fields},
    ]);
    let layers = [layer("Things", "Entities", "entityInstances", entities)];
    let level = read(&layers, &plain().with_block("Door").with_cost_property("toil")).unwrap();
    check(&level, ".#11");
    assert_eq!(level.area_costs[1], 6.0);
    assert_eq!([level.point("Player"), level.point("bog")], [Some([0.5, 0.5]), Some([3.0, 0.5])]);
}

#[test]
fn a_field_is_a_cost_only_if_it_is_a_number_or_its_digits() {
    let with = |value: Value| {
        let fields = json!([{"__identifier": "toil", "__value": value}]);
        let pool = json!([{"__identifier": "Pool", "px": [0, 0], "width": 8, "height": 8, "fieldInstances": fields}]);
        let layers =
            [int_grid("Land", [0; 4]), layer("Things", "Entities", "entityInstances", pool)];
        read(&layers, &plain().with_cost_property("toil"))
    };
    for value in [json!(2.5), json!(" 2.5"), json!({"$serde_json::private::Number": "2.5"})] {
        assert_eq!(with(value).unwrap().area_costs[1], 2.5);
    }
    for (value, shown) in [
        (json!([1, {"a": [null]}]), "[…]"),
        (json!({"cx": 1}), "{…}"),
        (json!({}), "{…}"),
        (json!(true), "true"),
    ] {
        check_error(with(value), &format!("is \"{shown}\", not a number"));
    }
    check_error(with(json!(-3)), "is -3, but must be");
}

#[test]
fn a_level_is_chosen_by_name_and_only_its_file_is_read() {
    let outside = |name: &str| {
        json!({"identifier": name, "pxWid": 32, "pxHei": 8, "layerInstances": null,
               "externalRelPath": format!("game/{name}.ldtkl")})
    };
    let levels =
        json!([level("Town", &[int_grid("Land", [1, 0, 0, 0])]), outside("Cave"), outside("Lost")]);
    let cave = level("Cave", &[int_grid("Land", [0, 0, 0, 1])]).to_string();
    let worlds = json!({"levels": [], "worlds": [{"identifier": "Earth", "levels": levels}]});
    for (file, project) in [("game.ldtk", json!({"levels": levels})), ("game.json", worlds)] {
        let files = [(file, &*project.to_string()), ("game/Cave.ldtkl", &cave)];
        check(&load(&files, &plain()).unwrap(), "#...");
        check(&load(&files, &plain().with_level("Cave")).unwrap(), "...#");
        check_error(load(&files, &plain().with_level("Lost")), "game/Lost.ldtkl: no such file");
        check_error(load(&files, &plain().with_level("Moon")), r#"no level is named "Moon""#);
    }
    check(&load(&[("Cave.ldtkl", &cave)], &plain()).unwrap(), "...#");
}

#[test]
fn a_mistake_is_named() {
    let short = layer("Land", "IntGrid", "intGridCsv", json!([1]));
    check_error(
        read(&[short], &plain()),
        r#"in the layer "Land", `intGridCsv` has 1 values for 4 × 1"#,
    );
    let mut both = layer("Things", "Tiles", "gridTiles", json!([{"px": [0, 0]}]));
    both["entityInstances"] =
        json!([{"__identifier": "a", "__pivot": [0, 0], "px": [0, 0], "width": 8, "height": 8}]);
    check_error(read(&[both], &plain()), r#""Things", it has both tiles and entities"#);
    let huge = json!({"levels": [{"identifier": "a", "pxWid": 900_000, "pxHei": 900_000}]});
    for (text, expected) in [
        (&*huge.to_string(), "over the limit"),
        ("{}", "there is no LDtk level in it"),
        ("{\"levels\":\n[{}]}", "a.ldtk:2: not readable as LDtk: missing field `identifier`"),
    ] {
        check_error(load(&[("a.ldtk", text)], &plain()), expected);
    }
}
