//! What blocks, opens and costs in a Tiled map, by default and by name.

use crate::project::{check, check_error, collisions, layer, load, map, plain, tmx};

#[test]
fn by_default_all_that_is_marked_blocks_and_the_level_says_what() {
    let hidden = layer("COLLIDERS", "00100").replace("name", r#"visible="0" name"#);
    let group = format!(r#"<group name="collision">{}</group>"#, layer("rocks", "00010"));
    let level = map(&tmx([5, 1], &[layer("Ground", "12111"), hidden, group].concat()), &plain());
    check(&level, ".###.");
    assert_eq!(
        level.blocked_by.unwrap(),
        r#"the collision shapes of the tiles in "Ground", and the layers "COLLIDERS", "collision/rocks""#
    );
}

#[test]
fn a_map_that_marks_nothing_lists_its_layers_and_loads_once_one_is_named() {
    let text = tmx([3, 1], &(layer("Floor", "110") + &layer("Walls", "100")));
    let expected = r#"nothing is marked as collision; the layers are "Floor", "Walls""#;
    check_error(load(&[("map.tmx", &text)], &plain()), expected);
    check(&map(&text, &plain().with_block("Walls")), "#..");
    check(&map(&text, &plain().with_open("Floor")), "..#");
    check(&map(&text, &plain().with_cost("Floor", 2.0)), "11.");
    let expected =
        r#"no layer or value is named "Wall"; the layers are "Floor", "Walls"; the values"#;
    for settings in
        [plain().with_block("Wall"), plain().with_open("Wall"), plain().with_cost("Wall", 2.0)]
    {
        check_error(load(&[("map.tmx", &text)], &settings), expected);
    }
}

#[test]
fn a_bridge_opens_the_water_under_it() {
    let layers = [
        layer("Water", "010 010 010"),
        layer("Bridge", "000 111 000"),
        layer("Rock", "002 000 000"),
    ];
    let (text, river) = (tmx([3, 3], &layers.concat()), plain().with_block("Water"));
    check(&map(&text, &river), ".#. .#. .#.");
    let bridged = river.with_open("Bridge");
    check(&map(&text, &bridged), ".#. ... .#.");
    check(&map(&text, &bridged.with_block("@marked")), ".## ... .#.");
    let solid_water = tmx([3, 1], &(layer("Bridge", "010") + &layer("Water", "222")));
    check(&map(&solid_water, &plain().with_open("Bridge")), "#.#");
}

#[test]
fn a_name_is_a_layer_a_group_a_class_or_an_object() {
    let gate = r#"<objectgroup name="doors"><object name="gate" x="48" width="16" height="16"/></objectgroup>"#;
    let layers = format!(
        r#"<group name="A">{}{}</group><group name="B">{}</group>{gate}"#,
        layer("walls", "4000"),
        layer("posts", "0100"),
        layer("walls", "0040")
    );
    for (name, expected) in [
        ("walls", "#.#."),
        ("A", "##.."),
        ("B/walls", "..#."),
        ("mud", "#.#."),
        ("A:mud", "#..."),
        ("gate", "...#"),
        ("road", "...."),
    ] {
        check(&map(&tmx([4, 1], &layers), &plain().with_block(name)), expected);
    }
}

#[test]
fn layers_and_classes_become_areas_in_the_order_given() {
    let text = tmx([5, 1], &(layer("Ground", "14421") + &layer("Path", "00501")));
    let level =
        map(&text, &plain().with_cost("road", 0.25).with_cost("mud", 4.0).with_cost("Path", 2.0));
    check(&level, ".21#3");
    assert_eq!(level.area_costs[..5], [1.0, 0.25, 4.0, 2.0, 1.0]);
    assert_eq!(level.area_names, ["road", "mud", "Path"]);
    let walls_and_mud = tmx([2, 1], &layer("Collisions", "14"));
    check(&map(&walls_and_mud, &plain().with_cost("mud", 4.0)), "#1");
}

#[test]
fn a_property_gives_the_cost_of_a_tile_an_object_or_a_layer() {
    let toil =
        |cost: &str| format!(r#"<properties><property name="toil" value="{cost}"/></properties>"#);
    let text = |cost: &str| {
        let reeds = layer("Reeds", "00015").replace("<data", &(toil("8") + "<data"));
        let plank =
            format!(r#"<object id="7" x="16" width="16" height="16">{}</object>"#, toil(cost));
        let planks = format!(r#"<objectgroup name="Planks">{plank}</objectgroup>"#);
        tmx([5, 1], &[layer("Ground", "44111"), reeds, planks].concat())
    };
    let by =
        |name: &str, cost| load(&[("map.tmx", &text(cost))], &plain().with_cost_property(name));
    let level = by("toil", "1").unwrap();
    check(&level, "2..31");
    assert_eq!(level.area_costs[..4], [1.0, 0.5, 3.0, 8.0]);
    assert_eq!(level.area_names[0], "toil=0.5");
    check_error(by("toil", "0"), r#"the property "toil" of object 7 is 0, but must be from 1/256"#);
    check_error(by("toil", "slow"), r#"of object 7 is "slow", not a number"#);
    check_error(by("tool", "1"), r#"nothing has a property named "tool""#);
}

#[test]
fn a_thirty_second_cost_is_an_error() {
    let patch = |cost| {
        format!(
            r#"<object><properties><property name="toil" value="{cost}"/></properties></object>"#
        )
    };
    let text = tmx([1, 1], &collisions(&(2..34).map(patch).collect::<String>()));
    check_error(
        load(&[("map.tmx", &text)], &plain().with_cost_property("toil")),
        "there are 32 costs",
    );
}
