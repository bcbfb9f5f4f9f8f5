//! Text maps, tables, images and query files.

use crate::case::{Case, Content, LEVEL, once, repeated};

const CELLS: &str = "limit of 64,000,000 cells";
const SIDE: &str = "4,194,304 cells along a side";
const LENGTH: &str = "limit of 256 MiB";

/// A picture of 2 × 2 pixels with a frame of 65,535 × 65,535.
const GIF: &[u8] =
    b"GIF89a\x02\0\x02\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\xff\xff\xff\xff\0\x02\x02D\x01\0;";

pub(crate) fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for (kind, name, cell) in [("Text", "a.txt", "."), ("CSV", "a.csv", "0,")] {
        let row = |end: &str| cell.repeat(8001) + end;
        let longest = |start: &[u8], row: &[u8]| once(start).fill(row, LEVEL);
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
        add("too long a file", repeated(cell, LEVEL / cell.len() as u64 + 1), LENGTH);
    }
    let table = || repeated("0,".repeat(8001) + "\n", 8001);
    let header = "type octile\nheight 16000\nwidth 16000\nmap\n";
    let pixels = |side: u64| once(format!("P5 {side} {side} 255 ")).repeat([9], side * side);
    let bake = |title, side, words| {
        Case::new(title, "bake a.pgm --out a.glb", words).with("a.pgm", pixels(side))
    };
    cases.extend([
        Case::of("CSV: 8,001 × 8,001 cells", "a.csv", table(), CELLS).piped(),
        Case::of("CSV: 1 GiB", "a.csv", repeated("0,", 1 << 29), LENGTH).piped(),
        Case::of(
            "Moving AI: 16,000 × 16,000 cells",
            "a.map",
            once(header).repeat(".".repeat(16_000) + "\r\n", 16_000),
            CELLS,
        ),
        Case::of("Image: 16,000 × 16,000 pixels", "a.pgm", pixels(16_000), CELLS),
        Case::of("Image: a huge frame", "a.gif", once(GIF), "limit of 512 MiB"),
        bake("Height map: 16,000 × 16,000 pixels", 16_000, "limit of 100,000,000"),
        bake("Height map: too long a file", 32_000, LENGTH),
        Case::new("Queries: too long a file", "path a.txt --queries b.txt", LENGTH)
            .with("a.txt", once("..\n"))
            .with("b.txt", repeated("0 0 1 0\n", LEVEL / 8 + 1)),
    ]);
    cases
}
