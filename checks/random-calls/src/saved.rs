//! Saved files whose content is altered under checksums that are right.

use droveway::{Crowd, Flock, Grid, NavMesh, Tile};

use crate::{Cells, Dice, Floors, Map, Sky, Subject, Town, seeded};

/// The magic number and the version.
const START: &[u8] = b"\x89DROVEWAY\r\n\x1a\x01\0\0\0";
/// Among these bytes, a chunk's content ends.
const BREAK: &[u8] = b"\xff\xfe\xfd\xfc";
/// A larger grid is sound, and only slow.
const MOST_CELLS: u64 = 1 << 16;

/// A tag and its content.
pub type Chunk = ([u8; 4], Vec<u8>);

/// All of a sound file but its last chunk, read as `docs/saved-files.md` says.
pub fn chunks(file: &[u8]) -> Vec<Chunk> {
    let (mut rest, mut chunks) = (&file[START.len()..], Vec::new());
    while let Some((tag, after)) = rest.split_first_chunk().filter(|it| it.0 != b"DONE") {
        let length = after.first_chunk().map_or(0, |it| u64::from_le_bytes(*it) as usize);
        chunks.push((*tag, after[8..][..length].to_vec()));
        rest = &after[length + 12..];
    }
    chunks
}

/// A whole number as a file holds it.
pub fn number(value: u64) -> Vec<u8> {
    match value {
        ..0x80 => vec![value as u8],
        _ => [vec![value as u8 | 0x80], number(value >> 7)].concat(),
    }
}

/// A file of these chunks, whose checksums are right.
pub fn sealed(chunks: &[Chunk]) -> Vec<u8> {
    let framed = |(tag, content): &Chunk| {
        let bytes = [&tag[..], &(content.len() as u64).to_le_bytes(), content].concat();
        [&bytes[..], &crc32fast::hash(&bytes).to_le_bytes()].concat()
    };
    let mut file = START.to_vec();
    file.extend(chunks.iter().flat_map(framed));
    file.extend(framed(&(*b"DONE", number(crc32fast::hash(&file).into()))));
    file
}

/// Some content, cut after so many whole numbers.
fn after_numbers(content: &[u8], count: usize) -> (&[u8], &[u8]) {
    let mut ends = (1..).zip(content).filter(|it| *it.1 < 0x80).map(|it| it.0);
    content.split_at(count.checked_sub(1).map_or(0, |last| ends.nth(last).unwrap_or(content.len())))
}

/// The numbers that come before the compressed part of a chunk, if it has one.
fn packed_after(tag: &[u8]) -> Option<usize> {
    [(b"WALL", 0), (b"AREA", 0), (b"TILE", 2)].into_iter().find(|it| it.0 == tag).map(|it| it.1)
}

/// Sound files as one string with no lengths, checksums or compression, in which any change stays readable.
pub fn loosened(files: &[Vec<u8>]) -> Vec<u8> {
    let loose = |(tag, mut content): Chunk| {
        if let Some(count) = packed_after(&tag) {
            let (head, rest) = after_numbers(&content, count);
            let inner = miniz_oxide::inflate::decompress_to_vec(after_numbers(rest, 1).1);
            content = [head, &inner.expect("the file is sound")].concat();
        }
        [&tag[..], &content, BREAK].concat()
    };
    files.iter().flat_map(|file| chunks(file)).flat_map(loose).collect()
}

/// The reverse of [`loosened`], for any bytes.
pub fn tightened(mut loose: &[u8]) -> Vec<Vec<u8>> {
    let mut files: Vec<Vec<Chunk>> = Vec::new();
    while let Some((tag, rest)) = loose.split_first_chunk() {
        let end = rest.windows(BREAK.len()).position(|it| it == BREAK).unwrap_or(rest.len());
        let mut content = rest[..end].to_vec();
        if let Some((head, inner)) = packed_after(tag).map(|it| after_numbers(&rest[..end], it)) {
            let packed = miniz_oxide::deflate::compress_to_vec(inner, 1);
            content = [head, &number(packed.len() as u64), &packed].concat();
        }
        match files.last_mut() {
            Some(file) if tag != b"HEAD" => file.push((*tag, content)),
            _ => files.push(vec![(*tag, content)]),
        }
        loose = rest.get(end + BREAK.len()..).unwrap_or_default();
    }
    files.iter().map(|file| sealed(file)).collect()
}

/// The files that [`open`] takes, of a random state of each kind in turn.
pub fn sample(seed: u64) -> Vec<Vec<u8>> {
    fn played<T: Subject>(seed: u64) -> T {
        let bytes = seeded(seed, 1 << 14);
        let dice = &mut Dice::tame(&bytes);
        let mut subject =
            (0..9).find_map(|_| T::begin(dice)).expect("tame dice are seldom refused");
        (0..40).for_each(|_| _ = subject.call(dice));
        subject
    }
    match seed % 8 {
        0 => vec![played::<Cells>(seed).surface().to_bytes()],
        1 => vec![played::<Floors>(seed).surface().to_bytes()],
        2 => played::<Floors>(seed).surface().tiles().take(1).map(Tile::to_bytes).collect(),
        3 => vec![played::<Sky>(seed).flock.to_bytes()],
        4 | 5 => {
            let town = played::<Town<Cells>>(seed);
            vec![town.map.surface().to_bytes(), town.crowd.to_bytes()]
        }
        _ => {
            let town = played::<Town<Floors>>(seed);
            vec![town.map.surface().to_bytes(), town.crowd.to_bytes()]
        }
    }
}

/// Reads a flock, a tile, or a map with or without a crowd after it. Whatever the library accepts is then
/// played with, and must be as sound as one that it made. Returns whether it accepted them all.
pub fn open(files: &[Vec<u8>]) -> bool {
    let [first, rest @ ..] = files else { return false };
    let crowd = rest.first().map(Vec::as_slice);
    let is_small =
        |it: &Grid| it.size_in_cells().map(u64::from).iter().product::<u64>() <= MOST_CELLS;
    let mesh = NavMesh::from_bytes(first).or_else(|_| Tile::from_bytes(first).map(NavMesh::from));
    if let Ok(grid) = Grid::from_bytes(first) {
        is_small(&grid) && on_map(Cells::of(grid), crowd)
    } else if let Ok(mesh) = mesh {
        on_map(Floors::of(mesh), crowd)
    } else {
        Flock::from_bytes(first).map(|flock| exercise(Sky::of(flock))).is_ok()
    }
}

fn on_map<M: Map>(map: M, crowd: Option<&[u8]>) -> bool {
    match crowd.map(Crowd::from_bytes) {
        Some(Ok(crowd)) => exercise(Town::of(map, crowd)),
        Some(Err(_)) => return false,
        None => exercise(map),
    }
    true
}

fn exercise(mut subject: impl Subject) {
    let (bytes, hash) = (seeded(1, 1024), subject.hash());
    subject.reload();
    assert_eq!(subject.hash(), hash, "it changes when it is saved again");
    let dice = &mut Dice::tame(&bytes);
    (0..12).for_each(|_| _ = subject.call(dice));
}
