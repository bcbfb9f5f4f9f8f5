//! Costs in text, tables and images.

use droveway_import::{Error, GridFormat, GridLevel, GridSettings, Units};

use crate::project::{check, check_error, plain};

fn read(text: &str, format: GridFormat, settings: &GridSettings) -> Result<GridLevel, Error> {
    GridLevel::parse(text.as_bytes(), format, settings)
}

#[test]
fn values_with_costs_become_areas_in_every_format() {
    let pixels = "P3 4 1 255  255 255 255  101 67 33  0 0 0  200 200 200\n";
    for (text, format, [first, second]) in [
        (".~#=", GridFormat::Text, ["~", "="]),
        ("type octile\nheight 1\nwidth 4\nmap\n.W@S", GridFormat::MovingAi, ["W", "S"]),
        ("Floor 1\n0;2,0;1;-3", GridFormat::Csv, ["2", "-3.0"]),
        ("0,mud,1,road", GridFormat::Csv, ["mud", "road"]),
        (pixels, GridFormat::Image, ["#654321", "200"]),
    ] {
        let level =
            read(text, format, &plain().with_cost(first, 4.0).with_cost(second, 0.25)).unwrap();
        check(&level, ".1#2");
        assert_eq!(level.area_costs[..4], [1.0, 4.0, 0.25, 1.0]);
        check(&read(text, format, &plain().with_open(first).with_block(second)).unwrap(), "..##");
    }
}

#[test]
fn rows_of_terrain_are_not_taken_for_titles() {
    let settings = plain().with_cost("mud", 2.0).with_cost("7", 3.0);
    check(&read("The bog\nmud;mud\n7;mud\n", GridFormat::Csv, &settings).unwrap(), "11 21");
}

#[test]
fn with_y_up_the_last_row_comes_first() {
    let level =
        read("#~\n..", GridFormat::Text, &plain().with_cost("~", 2.0).with_y_up(true)).unwrap();
    check(&level, ".. #1");
    assert_eq!((level.grid.origin(), level.editor_point([0.5, 1.5])), ([0.0, 0.0], [0.5, 0.5]));
}

#[test]
fn settings_that_cannot_work_are_named() {
    for (settings, expected) in [
        (plain().with_cost("~", 0.0), r#"the cost of "~" is 0, but must be from 1/256 to 65,536"#),
        (plain().with_cost("~", 65_537.0), "is 65537"),
        (plain().with_cost("~", f32::NAN), "is NaN"),
        (plain().with_cost("mud", 2.0), r#"the value "mud" is not one visible character"#),
        (plain().with_cost("~", 2.0).with_block("~"), "both to block and to walk on"),
        (('A'..='`').fold(plain(), |it, name| it.with_cost(name, 2.0)), "there are 32 costs"),
        (plain().with_level("a"), "only LDtk has levels"),
        (plain().with_units(Units::Pixels(2.0)), "only Tiled and LDtk have units"),
        (plain().with_units(Units::Pixels(0.0)), "pixels a unit is 0"),
    ] {
        check_error(read(".", GridFormat::Text, &settings), expected);
    }
}
