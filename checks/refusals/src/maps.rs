//! Text maps, tables, images and query files.

use crate::case::{Case, Content, LEVEL, once, repeated};

const CELLS: &str = "limit of 64,000,000 cells";
const SIDE: &str = "4,194,304 cells along a side";
const LENGTH: &str = "limit of 256 MiB";

/// A picture of 2 × 2 pixels with a frame of 65,535 × 65,535.
const GIF: &[u8] =
    b"GIF89a\x02\0\x02\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\xff\xff\xff\xff\0\x02\x02D\x01\0;";

/// Its header, and the start of its pixels.
const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR\0\0\x23\x28\0\0\x23\x28\x08\0\0\0\0\x48\xbe\x2d\x66\x0f\0\0\0IDAT";

/// Its many walls would take seconds to build.
fn to_prepare(how: &str, arguments: &str) -> Case {
    let rows = ["..#.#", ".#...", "...#."].map(|it| it.repeat(1600) + "\n").concat();
    Case::new(format!("Text: 8,000 × 7,998 cells to prepare, {how}"), arguments, "cap of 1 GiB")
        .with("a.txt", repeated(rows, 2666))
}

pub(crate) fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for (kind, name, cell, length, limit) in [
        ("Text", "a.txt", ".", LEVEL / 2, "limit of 128 MiB"),
        ("CSV", "a.csv", "0,", LEVEL, LENGTH),
    ] {
        let row = |end: &str| cell.repeat(8001) + end;
        let longest = |start: &[u8], row: &[u8]| once(start).fill(row, length);
        let wide: Vec<u8> = row("\r\n").bytes().flat_map(|it| [it, 0]).collect();
        let mut add = |title: &str, content: Content, words| {
            cases.push(Case::of(format!("{kind}: {title}"), name, content, words));
        };
        add("8,001 × 8,001 cells", repeated(row("\n"), 8001), CELLS);
        add("the longest file, with CRLF", longest(b"\xef\xbb\xbf", row("\r\n").as_bytes()), CELLS);
        add("the longest file, in UTF-16", longest(b"\xff\xfe", &wide), CELLS);
        add(
            "the longest file, in one row",
            longest(cell.as_bytes(), cell.as_bytes()),
            "64,000,000",
        );
        let column = format!("{cell}\r\n");
        add("the longest file, in one column", longest(b"\n", column.as_bytes()), SIDE);
        add("too long a file", repeated(cell, length / cell.len() as u64 + 1), limit);
    }
    let table = || repeated("0,".repeat(8001) + "\n", 8001);
    let header = "type octile\nheight 11000\nwidth 11000\nmap\n";
    let pixels = |side: u64| once(format!("P5 {side} {side} 255 ")).repeat([9], side * side);
    let bake = |title, side, words| {
        Case::new(title, "bake a.pgm --out a.glb", words).with("a.pgm", pixels(side))
    };
    cases.extend([
        Case::of("CSV: 8,001 × 8,001 cells", "a.csv", table(), CELLS).piped(),
        Case::new(
            "CSV: too small a cell for 8,000 × 8,000",
            "inspect a.csv --cell-size 1e-7",
            "at least 0.000001",
        )
        .with("a.csv", repeated("0,".repeat(7999) + "0\n", 8000)),
        to_prepare("by a flag", "path a.txt --from 0,0 --to 1,0 --prepare"),
        to_prepare("by a scene", "run a.toml").with(
            "a.toml",
            once("[grid]\nfile = 'a.txt'\nprepare = true\n[[agents]]\nat = [0, 0]"),
        ),
        Case::of("CSV: 1 GiB", "a.csv", repeated("0,", 1 << 29), LENGTH).piped(),
        Case::of(
            "Moving AI: 11,000 × 11,000 cells",
            "a.map",
            once(header).repeat(".".repeat(11_000) + "\r\n", 11_000),
            CELLS,
        ),
        Case::of("Image: 16,000 × 16,000 pixels", "a.pgm", pixels(16_000), CELLS),
        Case::of("Image: a huge frame", "a.gif", once(GIF), "limit of 512 MiB"),
        Case::new("Text: the longest file, in Windows-1252", "inspect a.txt --open ·", CELLS)
            .with("a.txt", once("\n").fill([&[0xb7; 8001][..], b"\r\n"].concat(), LEVEL / 2)),
        Case::of("Image: a PNG of 9,000 × 9,000", "a.png", once(PNG).fill([0], LEVEL), CELLS),
        bake("Height map: 16,000 × 16,000 pixels", 16_000, "limit of 100,000,000"),
        bake("Height map: too long a file", 32_000, LENGTH),
        Case::new("Queries: too long a file", "path a.txt --queries b.txt", LENGTH)
            .with("a.txt", once("..\n"))
            .with("b.txt", repeated("0 0 1 0\n", LEVEL / 8 + 1)),
    ]);
    cases
}
