//! Level files as people save them, and as they get them wrong.

use std::io::Cursor;

use droveway::Grid;
use droveway_import::{ErrorKind, GridFormat, GridSettings, load_grid, parse_grid};
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

const TEXT: &str = "..#.\n#...\n.##.\n";
const MOVING_AI: &str = "type octile\nheight 3\nwidth 4\nmap\n.G@.\nT.S.\n.OW.\n";
const CSV: &str = "0,0,1,0\n1,0,0,0\n0,1,1,0\n";

fn text(grid: &Grid) -> String {
    let [columns, rows] = grid.size_in_cells();
    let row = |y| (0..columns).map(move |x| if grid.is_blocked([x, y]) { '#' } else { '.' });
    (0..rows).flat_map(|y| row(y).chain(['\n'])).collect()
}

#[track_caller]
fn read(bytes: impl AsRef<[u8]>, format: GridFormat) -> String {
    text(&parse_grid(bytes.as_ref(), format, &GridSettings::default()).unwrap())
}

#[track_caller]
fn check_error(bytes: impl AsRef<[u8]>, format: GridFormat, expected: &str) {
    let error = parse_grid(bytes.as_ref(), format, &GridSettings::default()).unwrap_err();
    assert!(error.to_string().starts_with(expected), "{error}");
}

fn encode(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// `TEXT` as an image.
fn picture(open: [u8; 4], blocked: [u8; 4]) -> DynamicImage {
    let dark = |x: u32, y: u32| TEXT.as_bytes()[(5 * y + x) as usize] == b'#';
    RgbaImage::from_fn(4, 3, |x, y| Rgba(if dark(x, y) { blocked } else { open })).into()
}

#[test]
fn line_ends_encodings_and_stray_space_change_nothing() {
    for (clean, format) in
        [(TEXT, GridFormat::Text), (MOVING_AI, GridFormat::MovingAi), (CSV, GridFormat::Csv)]
    {
        let marked = format!("\u{feff}{clean}");
        for saved in [
            clean.into(),
            clean.trim_end().into(),
            clean.replace('\n', "\r\n").into_bytes(),
            clean.replace('\n', "\r").into_bytes(),
            clean.replace('\n', "  \n").into_bytes(),
            format!("\n{clean}\n \n\n").into_bytes(),
            marked.clone().into_bytes(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            clean.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ] {
            assert_eq!(read(&saved, format), TEXT, "{:?}", String::from_utf8_lossy(&saved));
        }
    }
}

#[test]
fn a_table_reads_alike_from_any_spreadsheet_or_script() {
    let each_line = |change: fn(&str) -> String| CSV.lines().map(|it| change(it) + "\n").collect();
    for saved in [
        CSV.replace(',', ";"),
        CSV.replace(',', "\t"),
        CSV.replace(',', "|"),
        CSV.replace(',', "  "),
        CSV.replace(',', ", "),
        CSV.replace('0', "0.0").replace('1', "1.000e+00"),
        CSV.replace(',', ";").replace('0', "0,0").replace('1', "1,0"),
        CSV.replace('0', "FALSE").replace('1', "true"),
        CSV.replace('0', "\"0\"").replace('1', "\"1\""),
        format!("Level 1; the \"yard\",,,\n,,,\n{CSV},,,\n"),
        format!("a,b,c,d\n{CSV}"),
        format!("Floor 1\n{}", CSV.replace(',', " ")),
        format!("sep=;\n지도\n{}", CSV.replace(',', ";")),
        each_line(|line| format!("{line},")),
        each_line(|line| format!(",,{line}")),
    ] {
        assert_eq!(read(&saved, GridFormat::Csv), TEXT, "{saved}");
    }
    assert_eq!(read([b"caf\xe9\n", CSV.as_bytes()].concat(), GridFormat::Csv), TEXT);
    assert_eq!(read("0\n1\n", GridFormat::Csv), ".\n#\n");
}

#[test]
fn a_mistake_is_named_with_its_line() {
    use GridFormat::{Csv, MovingAi, Text};
    let header = "type octile\nheight 2\nwidth 3\nmap\n";
    for (file, format, expected) in [
        ("...\n..\n...", Text, "line 2: this row has 2 cells, but the map is 3 wide"),
        ("...\r\n\r\n.x.", Text, "line 3: character 2 of the row is 'x'"),
        (".\u{1b}.", Text, "line 1: character 2 of the row is '\\u{1b}'"),
        (" \n", Text, "there is no map in it"),
        ("0,1\n\n\n0,1,0", Csv, "line 4: this row has 3 cells, but the map is 2 wide"),
        ("0,1\n0,2", Csv, "line 2: field 2 is \"2\""),
        ("0,1\nNaN,0", Csv, "line 2: field 1 is \"NaN\""),
        ("0,1,0\n0,,1", Csv, "line 2: field 2 is empty"),
        ("O,1,0\n0,0,1", Csv, "line 1: field 1 is \"O\""),
        (",1,0\n0,0,1", Csv, "line 2: this row has 3 cells, but the map is 2 wide"),
        ("0,1\ntotal,1", Csv, "line 2: field 1 is \"total\""),
        ("0;1\n0,0", Csv, "line 1: field 1 is \"0;1\""),
        ("001\n000", Csv, "line 1: field 1 is \"001\""),
        ("wall,wall,0\n0,0,0", Csv, "line 1: field 1 is \"wall\""),
        ("x,0,0\n0,0,0,0", Csv, "line 1: field 1 is \"x\""),
        ("0,0;\n1,0;", Csv, "line 1: field 2 is \"0;\""),
        ("just,words", Csv, "there is no map in it"),
        (&format!("{header}...\n...."), MovingAi, "line 6: this row has 4 cells"),
        (&format!("{header}...\n"), MovingAi, "line 5: the map ends after 1 of its 2 rows"),
        (&format!("{header}...\n...\n..."), MovingAi, "line 7: the map goes on past"),
        ("type octile\nheight -2", MovingAi, "line 2: the height is \"-2\""),
        ("type octile\nheight 2\nmap\n..", MovingAi, "line 3: the header lacks the width"),
        ("type hex", MovingAi, "line 1: \"type hex\" is not a line of the header"),
        ("", MovingAi, "the file ends before the line `map`"),
    ] {
        check_error(file, format, expected);
    }
}

#[test]
fn a_map_with_no_header_is_refused_by_a_count_of_its_rows() {
    // To read the rows between the first and the last would be another error.
    let map = |wide: String, short: &str| format!("{wide}\n{}{wide}", short.repeat(7999));
    let expected = "a map of 8000 × 8001 cells is over the limit of 64,000,000";
    check_error(map(".".repeat(8000), ".\n"), GridFormat::Text, expected);
    check_error(map("0,".repeat(8000), "0\n"), GridFormat::Csv, expected);
    check_error(".".repeat(4_194_305), GridFormat::Text, "the map is over the limit of 4,194,304");
}

#[test]
fn a_level_in_memory_is_no_longer_than_its_file_may_be() {
    check_error(
        vec![0; (128 << 20) + 1],
        GridFormat::Text,
        "the file is over the limit of 128 MiB",
    );
}

#[test]
fn a_frame_far_larger_than_its_image_is_refused() {
    let gif =
        b"GIF89a\x02\0\x02\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\xff\xff\xff\xff\0\x02\x02D\x01\0;";
    check_error(gif, GridFormat::Image, "a part of the image is over the limit of 512 MiB");
}

#[test]
fn a_huge_size_is_refused_from_the_header_alone() {
    for (file, format) in [
        ("type octile\nheight 8001\nwidth 8000\nmap\n", GridFormat::MovingAi),
        ("type octile\nheight 9999999999999\nwidth 9999999999999\nmap\n", GridFormat::MovingAi),
        ("P5\n60000 60000\n255\n", GridFormat::Image),
    ] {
        let error = parse_grid(file.as_bytes(), format, &GridSettings::default()).unwrap_err();
        assert!(
            error.kind() == ErrorKind::TooLarge && error.to_string().contains("64,000,000"),
            "{error}"
        );
    }
}

#[test]
fn dark_pixels_are_blocked_in_every_image_format() {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, Pnm, Tga};
    for format in [Png, Bmp, Gif, Tga, Pnm, Jpeg] {
        let bytes = encode(picture([250, 240, 230, 255], [20, 10, 60, 255]).into_rgb8(), format);
        assert_eq!(read(bytes, GridFormat::Image), TEXT, "{format:?}");
    }
    let either_side_of_grey = picture([128, 128, 128, 255], [127, 127, 127, 255]);
    assert_eq!(read(encode(either_side_of_grey.to_luma16(), Png), GridFormat::Image), TEXT);
    let ink_on_nothing = picture([0, 0, 0, 0], [0, 0, 0, 200]);
    assert_eq!(read(encode(ink_on_nothing, Png), GridFormat::Image), TEXT);
}

#[test]
fn a_damaged_image_is_an_error() {
    let whole = encode(picture([255; 4], [0, 0, 0, 255]), ImageFormat::Png);
    check_error(&whole[..whole.len() / 2], GridFormat::Image, "not a readable image");
    check_error(TEXT, GridFormat::Image, "not a PNG, JPEG");
}

#[test]
fn a_file_goes_by_its_extension_in_any_case_and_errors_name_it() {
    let folder = tempfile::tempdir().unwrap();
    let load = |name: &str, content: Option<&str>| {
        content.inspect(|content| std::fs::write(folder.path().join(name), content).unwrap());
        let settings = GridSettings::default().with_origin([-1.0, 2.0]).with_cell_size(0.5);
        load_grid(folder.path().join(name), &settings)
    };
    for (name, content) in [("첫 번째 지도.TXT", TEXT), ("a.b.Map", MOVING_AI), ("c.CSV", CSV)]
    {
        let grid = load(name, Some(content)).unwrap();
        assert_eq!((text(&grid), grid.centre_of([0, 0])), (TEXT.into(), Some([-0.75, 2.25])));
    }
    for (name, content, kind, expected) in [
        ("gone.txt", None, ErrorKind::Io, "gone.txt: no such file"),
        ("", None, ErrorKind::Io, "is a folder"),
        ("level.doc", Some(TEXT), ErrorKind::UnknownFormat, "level.doc: its extension"),
        ("ragged.txt", Some("..\n."), ErrorKind::Malformed, "ragged.txt:2: this row"),
    ] {
        let error = load(name, content).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(expected), "{error}");
    }
    let error = parse_grid(b".", GridFormat::Text, &GridSettings::default().with_cell_size(0.0));
    assert_eq!(error.unwrap_err().kind(), ErrorKind::InvalidValue);
}

/// The reader would stop at the first character, so only a count made beforehand can name the limit.
#[test]
fn the_cells_of_a_long_map_in_windows_1252_are_counted_before_it_is_decoded() {
    for (last, expected) in [(b" \xa0", "which is not a cell"), (b" \xb7", "64,000,000 cells")] {
        let bytes = [&b"\xb7\r\n"[..], &vec![b'.'; 63_999_999], last].concat();
        let error = parse_grid(&bytes, GridFormat::Text, &GridSettings::default()).unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
    }
}
