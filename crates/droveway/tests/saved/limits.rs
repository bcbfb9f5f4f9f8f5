//! Small files that claim to hold a great deal, under checksums that are right.

use droveway::SavedKind;
use random_calls::saved::{Chunk, chunks, loosened, number, sealed, tightened};

use crate::files::*;

fn edited(file: &[u8], tag: &[u8; 4], edit: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut chunks: Vec<Chunk> = chunks(file);
    edit(&mut chunks.iter_mut().find(|it| it.0 == *tag).unwrap().1);
    sealed(&chunks)
}

#[test]
fn a_chunk_that_claims_a_huge_length_is_refused() {
    for (kind, file) in ALL {
        let claim = [&file[..20], &(1_u64 << 60).to_le_bytes(), &file[28..]].concat();
        assert_refused(kind, &claim, "cut short");
    }
}

#[test]
fn a_grid_that_claims_a_huge_size_is_refused() {
    for (side, words) in [(1 << 40, "chunk GRID"), (u64::MAX, "chunk GRID"), (4096, "chunk WALL")] {
        let claim = edited(GRID, b"GRID", |it| _ = it.splice(12..14, number(side).repeat(2)));
        assert_refused(SavedKind::Grid, &claim, words);
    }
}

#[test]
fn a_list_that_claims_a_huge_count_is_refused() {
    for (kind, file) in ALL {
        let lists =
            [b"OBST", b"SOLD", b"LINK", b"AGNT", b"MOVE", b"BOID", b"COLL", b"BEAC", b"PART"];
        for (tag, _) in chunks(file).iter().filter(|it| lists.contains(&&it.0)) {
            for count in [900_000, 1 << 31, 1 << 60] {
                let claim = edited(file, tag, |it| _ = it.splice(..1, number(count)));
                assert_refused(kind, &claim, &format!("chunk {}", tag.escape_ascii()));
            }
        }
    }
}

/// The file up to a chunk, and then that chunk with this content, which is packed.
fn ending_in(file: &[u8], tag: &[u8; 4], content: &[u8]) -> Vec<u8> {
    let loose = loosened(&[file.to_vec()]);
    let start = loose.windows(4).position(|it| it == tag).unwrap();
    tightened(&[&loose[..start + 4], content].concat()).remove(0)
}

#[test]
fn cells_that_unpack_to_more_than_the_grid_has_are_refused() {
    for tag in [b"WALL", b"AREA"] {
        assert_refused(SavedKind::Grid, &ending_in(GRID, tag, &[0; 1 << 16]), "unpacks to over");
    }
}

#[test]
fn a_tile_whose_sheets_would_take_over_the_limit_is_refused() {
    const SHEETS: usize = 6_000_000;
    let content = [vec![0, 0], number(SHEETS as u64), vec![0; 2 * SHEETS]].concat();
    assert_refused(SavedKind::Tile, &ending_in(TILE, b"TILE", &content), "unpacks to over");
}

#[test]
fn tiles_that_are_each_within_the_limit_cannot_together_take_far_more_than_their_file() {
    const SHEETS: usize = 500_000;
    let body = [number(SHEETS as u64), vec![0; 4 * SHEETS + 1]].concat();
    let mut tile = chunks(&ending_in(TILE, b"TILE", &[vec![0, 0], body, vec![0, 0]].concat()));
    assert!(read_and_write(SavedKind::Tile, &sealed(&tile)).is_ok());
    let mut mesh = chunks(MESH);
    mesh.splice(2..2, vec![tile.pop().unwrap(); 30]);
    assert_refused(SavedKind::NavMesh, &sealed(&mesh), "unpacks to over");
}
