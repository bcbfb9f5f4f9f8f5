//! Saved files that are forged under right checksums. The library saves none that is past a limit.

use miniz_oxide::deflate::compress_to_vec;
use random_calls::saved::{Chunk, chunks, number, sealed};

use crate::case::{Case, Content, LONGEST, MIB, once, repeated};

const MESH: &[u8] = include_bytes!("../../../crates/droveway/tests/saved/version-1/mesh.droveway");
const GRID: &[u8] = include_bytes!("../../../crates/droveway/tests/saved/version-1/grid.droveway");
const FLOCK: &[u8] =
    include_bytes!("../../../crates/droveway/tests/saved/version-1/flock.droveway");

const CROWD: &[u8] =
    include_bytes!("../../../crates/droveway/tests/saved/version-1/mesh-crowd.droveway");
const RUN: &[u8] = include_bytes!("../../../crates/droveway/tests/saved/version-1/run.droveway");
const OVER: &str = "unpacks to over";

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
    short().into_iter().chain(long()).collect()
}

fn short() -> Vec<Case> {
    let case = |title: &str, chunks: Vec<Chunk>, words| {
        Case::of(format!("Saved: {title}"), "a.droveway", once(sealed(&chunks)), words)
    };
    let sheets = |count: usize| [number(count as u64), vec![0; 4 * count + 1]].concat();
    let huge = edited(GRID, b"GRID", |it| _ = it.splice(12..14, number(8001).repeat(2)));
    let cells = packed(&vec![0; 1 << 28]);
    let crossed = outline(&[2, 0, 0, 32, 32, 2, 0, 31, 31, 32, 2, 0, 31, 0, 0], 30);
    vec![
        case("a grid of 8,001 × 8,001", huge, "limit of 64,000,000 cells"),
        case("nine prepared sets", edited(GRID, b"PREP", |it| it[0] = 9), "should be below 9"),
        case("cells that inflate", edited(GRID, b"WALL", |it| it.clone_from(&cells)), OVER),
        case("a tile that inflates", with_tiles(&vec![0; 1 << 28], 1), OVER),
        case("a tile of too many sheets", with_tiles(&sheets(6_000_000), 1), OVER),
        case("30 tiles that unpack too far", with_tiles(&sheets(500_000), 30), OVER),
        case("100,000 tiles that unpack too far", with_tiles(&sheets(500_000), 100_000), OVER),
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

fn framed(tag: &[u8; 4], content: Content) -> Content {
    let chunk = once(tag).then(content.length().to_le_bytes()).join(content);
    let checksum = chunk.checksum();
    chunk.then(checksum.to_le_bytes())
}

/// A sound file with these whole chunks in place of those that have this tag.
fn replaced(file: &[u8], tag: &[u8; 4], others: Content) -> Content {
    let (mut whole, mut others) = (once(&file[..16]), Some(others));
    for (found, content) in chunks(file) {
        let chunk = if found == *tag { others.take() } else { Some(framed(&found, once(content))) };
        whole = whole.join(chunk.unwrap_or_default());
    }
    let checksum = number(whole.checksum().into());
    whole.join(framed(b"DONE", once(checksum)))
}

/// Files too long to be put together in memory.
fn long() -> Vec<Case> {
    let case = |title: &str, content, words| {
        Case::of(format!("Saved: {title}"), "a.droveway", content, words)
    };
    let with = |file, tag, content| replaced(file, tag, framed(tag, content));
    let filled = |start: Vec<u8>| once(start).fill([0], LONGEST - MIB);
    let flock = |boids| with(FLOCK, b"BOID", once(number(boids)).repeat([0; 40], boids));
    let part = |file: Content| framed(b"PART", once(number(file.length())).join(file));
    let run = replaced(RUN, b"PART", part(flock(16_000_000)).join(part(flock(80_000_000))));
    // One tile's chunk, as it is in a file.
    let tile = |chunks: &[Chunk]| {
        let content = &chunks[2].1;
        sealed(&chunks[2..3])[16..][..content.len() + 16].to_vec()
    };
    let (sound, bomb) = (tile(&chunks(MESH)), tile(&with_tiles(&vec![0; 1 << 28], 1)));
    let bombs = replaced(MESH, b"TILE", once(&bomb).fill(&bomb, LONGEST - MIB));
    let after = |count| replaced(MESH, b"TILE", repeated(&sound, count).then(&bomb));
    vec![
        case("16,000,001 boids, all there", flock(16_000_001), "16000000"),
        case("the longest file of boids", flock(107_000_000), "16000000"),
        case(
            "the longest file of agents",
            with(CROWD, b"AGNT", filled(number(8_000_000))),
            "1000000",
        ),
        case("a run with too many boids in its second flock", run, "16000000"),
        case("the longest file of one tile", with(MESH, b"TILE", filled(vec![0, 0])), "129 MiB"),
        case("the longest file of tiles that inflate", bombs, OVER),
        case("too long a file", repeated([0], LONGEST + 1), "limit of 4 GiB"),
        case("a tile that inflates, after 95,000 sound ones", after(95_000), OVER),
    ]
}
