//! Saved files that are forged under right checksums. The library saves none that is past a limit.

use miniz_oxide::deflate::compress_to_vec;
use random_calls::saved::{Chunk, chunks, number, sealed};

use crate::case::{Case, once};

const MESH: &[u8] = include_bytes!("../../../crates/droveway/tests/saved/version-1/mesh.droveway");
const GRID: &[u8] = include_bytes!("../../../crates/droveway/tests/saved/version-1/grid.droveway");
const FLOCK: &[u8] =
    include_bytes!("../../../crates/droveway/tests/saved/version-1/flock.droveway");

fn packed(content: &[u8]) -> Vec<u8> {
    let bytes = compress_to_vec(content, 6);
    [number(bytes.len() as u64), bytes].concat()
}

/// The mesh with so many more tiles, whose first body has these floors and whose second has none.
fn with_tiles(floors: &[u8], count: usize) -> Vec<Chunk> {
    let tile = (*b"TILE", [vec![0, 0], packed(&[floors, &[0, 0]].concat())].concat());
    let mut mesh = chunks(MESH);
    mesh.splice(2..2, vec![tile; count]);
    mesh
}

fn edited(file: &[u8], tag: &[u8; 4], edit: impl Fn(&mut Vec<u8>)) -> Vec<Chunk> {
    let mut chunks = chunks(file);
    chunks.iter_mut().filter(|it| it.0 == *tag).for_each(|it| edit(&mut it.1));
    chunks
}

/// One level sheet, whose outline goes to and fro by these steps.
fn outline(steps: &[u8], count: usize) -> Vec<u8> {
    [vec![1], number((count * steps.len() / 5) as u64), steps.repeat(count), vec![0; 4]].concat()
}

pub(crate) fn cases() -> Vec<Case> {
    let case = |title: &str, chunks: Vec<Chunk>, words| {
        Case::of(format!("Saved: {title}"), "a.droveway", once(sealed(&chunks)), words)
    };
    let sheets = |count: usize| [number(count as u64), vec![0; 4 * count + 1]].concat();
    let over = "unpacks to over";
    let huge = edited(GRID, b"GRID", |it| _ = it.splice(12..14, number(8001).repeat(2)));
    let cells = packed(&vec![0; 1 << 28]);
    let crossed = outline(&[2, 0, 0, 32, 32, 2, 0, 31, 31, 32, 2, 0, 31, 0, 0], 30);
    vec![
        case("a grid of 8,001 × 8,001", huge, "limit of 64,000,000 cells"),
        case("cells that inflate", edited(GRID, b"WALL", |it| it.clone_from(&cells)), over),
        case("a tile that inflates", with_tiles(&vec![0; 1 << 28], 1), over),
        case("a tile of too many sheets", with_tiles(&sheets(6_000_000), 1), over),
        case("30 tiles that unpack too far", with_tiles(&sheets(500_000), 30), over),
        case("100,000 tiles that unpack too far", with_tiles(&sheets(500_000), 100_000), over),
        case("an outline that crosses itself", with_tiles(&crossed, 1), "crosses itself"),
        case(
            "an outline of a million segments",
            with_tiles(&outline(&[2, 0, 0, 2, 2, 2, 0, 0, 1, 1], 500_000), 1),
            "more segments",
        ),
        case(
            "one boid too many",
            edited(FLOCK, b"BOID", |it| *it = number(16_000_001)),
            "16000000",
        ),
    ]
}
