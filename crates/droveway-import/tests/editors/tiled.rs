//! Cells are blocked where Tiled shows the colliders.

use droveway_import::Units;

use crate::project::{check, collisions, layer, map, plain, tmx};

fn one_tile(gid: u32) -> String {
    format!(r#"<layer name="a" width="1" height="1"><data><tile gid="{gid}"/></data></layer>"#)
}

#[test]
fn a_collider_flips_and_turns_with_its_tile() {
    let [across, down, transposed] = [1 << 31, 1 << 30, 1 << 29];
    for (flags, expected) in [
        (0, "###. #... .... ...."),
        (across, ".### ...# .... ...."),
        (down, ".... .... #... ###."),
        (across | down, ".... .... ...# .###"),
        (transposed, "##.. #... #... ...."),
        (transposed | across, "..## ...# ...# ...."),
        (transposed | down, ".... #... #... ##.."),
        (transposed | across | down, ".... ...# ...# ..##"),
        (1 << 28, "###. #... .... ...."),
    ] {
        check(&map(&tmx([1, 1], &one_tile(3 | flags)), &plain().with_cell_size(0.25)), expected);
    }
}

#[test]
fn each_kind_of_object_blocks_its_shape() {
    for (object, expected) in [
        (r#"x="16" y="16" width="32" height="16">"#, "..... .##.. ..... ..... ....."),
        (r#"x="32" y="16" width="48" height="16" rotation="90">"#, "..... .#... .#... .#... ....."),
        (r#"x="6" y="6" width="68" height="68"><ellipse/>"#, ".###. ##### ##### ##### .###."),
        (r#"x="0" y="16" width="80" height="48"><capsule/>"#, "..... ##### ##### ##### ....."),
        (r#"x="8" y="8"><polyline points="0,0 48,0 48,32"/>"#, "####. ...#. ...#. ..... ....."),
        (
            r#"><polygon points="0,0 48,0 48,48 32,48 32,16 0,16"/>"#,
            "###.. ..#.. ..#.. ..... .....",
        ),
        (r#"x="0" y="24" width="48" height="0">"#, "..... ###.. ..... ..... ....."),
        (r#"x="8" y="8"><point/>"#, "..... ..... ..... ..... ....."),
        (r#"width="40" height="20"><text>note</text>"#, "..... ..... ..... ..... ....."),
    ] {
        let text = tmx([5, 5], &collisions(&format!("<object {object}</object>")));
        check(&map(&text, &plain()), expected);
    }
}

#[test]
fn a_shape_may_poke_a_tenth_of_a_cell_into_the_next() {
    let wall = |width| collisions(&format!(r#"<object x="14.5" width="{width}" height="16"/>"#));
    check(&map(&tmx([3, 1], &wall(19.0)), &plain()), ".#.");
    check(&map(&tmx([3, 1], &wall(19.3)), &plain()), ".##");
}

#[test]
fn a_tile_object_turns_about_its_bottom_left_corner() {
    let plank = |keys: &str| {
        let object = format!(r#"<object gid="2" x="32" y="32" width="32" height="16" {keys}/>"#);
        tmx([4, 4], &format!(r#"<objectgroup name="props">{object}</objectgroup>"#))
    };
    check(&map(&plank(""), &plain()), ".... ..## .... ....");
    check(&map(&plank(r#"rotation="90""#), &plain()), ".... .... ..#. ..#.");
    check(&map(&plank(r#"rotation="-90""#), &plain()), ".#.. .#.. .... ....");
    for (alignment, expected) in [
        ("topleft", ".... .... ..## ...."),
        ("top", ".... .... .##. ...."),
        ("bottomright", ".... ##.. .... ...."),
        ("center", ".... .##. .##. ...."),
    ] {
        let text =
            plank("").replace("firstgid", &format!(r#"objectalignment="{alignment}" firstgid"#));
        check(&map(&text, &plain()), expected);
    }
}

#[test]
fn a_large_tile_stands_on_the_bottom_left_of_its_square() {
    let tower = |keys: &str, offset: &str| {
        let tileset = format!(
            r#"<tileset firstgid="6" {keys}>{offset}<tile id="0"><image width="32" height="48"/>
               <objectgroup><object width="32" height="48"/></objectgroup></tile></tileset>"#
        );
        map(&tmx([4, 4], &(tileset + &layer("a", "0000 0000 0600 0000"))), &plain())
    };
    check(&tower("", ""), ".##. .##. .##. ....");
    check(&tower("", r#"<tileoffset x="-16" y="16"/>"#), ".... ##.. ##.. ##..");
    check(&tower(r#"tilerendersize="grid""#, ""), ".... .... .#.. ....");
}

#[test]
fn the_offsets_of_groups_and_layers_add_up() {
    let tiles = layer("a", "2000 0000 0000").replace("name", r#"offsety="16" name"#);
    let objects = collisions(r#"<object name="box" width="16" height="16"/>"#);
    let groups = format!(
        r#"<group name="A" offsetx="16"><group name="B" offsetx="16" offsety="16">{tiles}</group>
           {objects}</group>"#
    );
    let level = map(&tmx([4, 3], &groups), &plain());
    check(&level, ".#.. .... ..#.");
    assert_eq!(level.layers, ["A/B/a", "A/Collisions"]);
    assert_eq!(level.point("box"), Some([1.5, 0.5]));
}

#[test]
fn an_infinite_map_covers_its_chunks_and_keeps_its_coordinates() {
    let chunks = r#"<layer name="a" width="9" height="9"><data encoding="csv">
        <chunk x="-2" y="-2" width="2" height="2">2,0,0,0</chunk>
        <chunk x="0" y="0" width="2" height="2">0,2,0,0</chunk></data></layer>
        <layer name="empty" width="9" height="9"><data encoding="csv"/></layer>"#;
    let text = tmx([9, 9], chunks).replace("<map", r#"<map infinite="1""#);
    let level = map(&text, &plain());
    check(&level, "#... .... ...# ....");
    assert_eq!(level.grid.origin(), [-2.0, -2.0]);
    let upright = map(&text, &plain().with_y_up(true)).grid;
    assert!(upright.is_blocked(upright.cell_at([1.5, -0.5]).unwrap()));
}

#[test]
fn objects_stand_for_points() {
    let objects = r#"<objectgroup name="things">
        <object name="start" x="8" y="24"><point/></object>
        <object name="door" x="16" y="0" width="32" height="16"/>
        <object name="door" gid="2" x="0" y="16"/>
        <object type="route" x="16" y="16"><polyline points="8,8 24,8"/></object>
        <object x="1" y="1"/></objectgroup>"#;
    let points = map(&tmx([4, 2], objects), &plain()).points;
    let points: Vec<_> = points.iter().map(|(name, at)| (name.as_str(), *at)).collect();
    let expected = [
        ("start", [0.5, 1.5]),
        ("door", [2.0, 0.5]),
        ("door#2", [0.5, 0.5]),
        ("route", [1.5, 1.5]),
    ];
    assert_eq!(points, expected);
}

#[test]
fn units_the_cell_size_and_the_direction_of_y_move_cells_and_points_together() {
    let start = collisions(r#"<object name="start" x="24" y="4"><point/></object>"#);
    let text = tmx([2, 3], &(layer("a", "20 00 00") + &start));
    let (pixels, up) = (plain().with_units(Units::Pixels(1.0)), plain().with_y_up(true));
    for (settings, cells, origin, cell_size, point) in [
        (pixels.clone(), "#. .. ..", [0.0, 0.0], 16.0, [24.0, 4.0]),
        (pixels.with_cell_size(32.0), "# .", [0.0, 0.0], 32.0, [24.0, 4.0]),
        (plain().with_units(Units::Pixels(8.0)), "#. .. ..", [0.0, 0.0], 2.0, [3.0, 0.5]),
        (up.clone().with_origin([10.0, -3.0]), ".. .. #.", [10.0, -3.0], 1.0, [11.5, -0.25]),
        (up.with_cell_size(2.0), ". #", [0.0, -1.0], 2.0, [1.5, 2.75]),
    ] {
        let level = map(&text, &settings);
        check(&level, cells);
        assert_eq!((level.grid.origin(), level.grid.cell_size()), (origin, cell_size));
        assert_eq!((level.point("start"), level.editor_point(point)), (Some(point), [24.0, 4.0]));
    }
    assert_eq!(
        map(&tmx([4, 8], &start), &plain().with_cell_size(0.16)).grid.size_in_cells(),
        [25, 50]
    );
}

#[test]
fn a_tile_that_is_not_square_is_still_one_cell() {
    let text = tmx([2, 2], &layer("Collision", "01 00")).replacen(
        r#"tilewidth="16""#,
        r#"tilewidth="32""#,
        1,
    );
    check(&map(&text, &plain()), ".# ..");
    check(&map(&text, &plain().with_units(Units::Pixels(1.0))), "..## ....");
}

fn isometric(content: &str) -> String {
    let size = r#"width="4" height="3" tilewidth="64" tileheight="32""#;
    format!(r#"<map orientation="isometric" {size}>{content}</map>"#)
}

#[test]
fn isometric_points_convert_both_ways() {
    let objects = r#"<object x="32" y="0" width="64" height="32"/>
                     <object name="well" x="112" y="80"><point/></object>"#;
    let level = map(&isometric(&collisions(objects)), &plain());
    check(&level, ".##. .... ....");
    assert_eq!(level.point("well"), Some([3.5, 2.5]));
    // The top, right and left corners of the diamond, and the well.
    for (world, editor) in [
        ([0.0, 0.0], [96.0, 0.0]),
        ([4.0, 0.0], [224.0, 64.0]),
        ([0.0, 3.0], [0.0, 48.0]),
        ([3.5, 2.5], [128.0, 96.0]),
    ] {
        assert_eq!((level.editor_point(world), level.world_point(editor)), (editor, world));
    }
}

#[test]
fn an_isometric_tile_blocks_the_ground_that_its_collider_is_drawn_over() {
    let diamond = r#"<object y="80"><polygon points="0,0 32,-16 64,0 32,16"/></object>"#;
    let square = r#"<object width="32" height="32"/>"#;
    let grid = r#"<grid orientation="isometric" width="64" height="32"/>"#;
    for (grid, collider) in [("", diamond), (grid, square)] {
        let content = format!(
            r#"<tileset firstgid="1" tilewidth="64" tileheight="96">{grid}
               <tile id="0"><objectgroup>{collider}</objectgroup></tile></tileset>{}
               <objectgroup name="b"><object gid="1" x="32" y="96"/></objectgroup>"#,
            layer("a", "0000 0010 0000")
        );
        check(&map(&isometric(&content), &plain()), ".... ..#. #...");
    }
}
