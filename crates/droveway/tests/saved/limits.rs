//! Small files that claim to hold a great deal, under checksums that are right.

use droveway::internal::{SavedRun, survey_saved};
use droveway::{
    AgentSettings, Crowd, CrowdSettings, Grid, GridEdit, NavMesh, SavedKind, Shape, Tile,
};
use random_calls::saved::{Chunk, chunks, loosened, number, sealed, tightened};

use crate::files::*;

fn edited(file: &[u8], tag: &[u8; 4], edit: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut chunks: Vec<Chunk> = chunks(file);
    edit(&mut chunks.iter_mut().find(|it| it.0 == *tag).unwrap().1);
    sealed(&chunks)
}

/// The survey gives the reader's error, also for a part of a run.
#[track_caller]
fn assert_refused_unread(kind: SavedKind, bytes: &[u8], words: &str) {
    assert_refused(kind, bytes, words);
    let parts = vec![FLOCK.to_vec(), bytes.to_vec()];
    let run = SavedRun { steps: 0, rate: 1.0, scene: 0, parts }.to_bytes();
    for file in [bytes, &run] {
        let error = survey(file).unwrap_err().to_string();
        assert!(error.contains(words), "{error:?} lacks {words:?}");
    }
}

#[test]
fn one_agent_or_boid_too_many_is_refused() {
    for (kind, file, tag, most) in [
        (SavedKind::GridCrowd, GRID_CROWD, b"AGNT", 1_000_000),
        (SavedKind::MeshCrowd, MESH_CROWD, b"AGNT", 1_000_000),
        (SavedKind::Flock, FLOCK, b"BOID", 16_000_000),
    ] {
        let claim = |count| edited(file, tag, |it| *it = number(count));
        assert_refused_unread(kind, &claim(most + 1), &format!("the limit is {most}"));
        assert!(survey(&claim(most)).is_ok());
    }
}

#[test]
fn a_survey_ends_quietly_where_a_file_cannot_be_read() {
    for (_, file) in ALL {
        for end in (0..file.len()).step_by(7) {
            survey_saved(std::io::Cursor::new(&file[..end]), file.len() as u64).unwrap();
        }
    }
}

#[test]
fn a_chunk_that_claims_a_huge_length_is_refused() {
    for (kind, file) in ALL {
        let claim = [&file[..20], &(1_u64 << 60).to_le_bytes(), &file[28..]].concat();
        assert_refused_unread(kind, &claim, "cut short");
    }
}

#[test]
fn a_grid_that_claims_a_huge_size_is_refused() {
    for (side, words) in [(1 << 40, "chunk GRID"), (u64::MAX, "chunk GRID"), (4096, "chunk WALL")] {
        let claim = edited(GRID, b"GRID", |it| _ = it.splice(12..14, number(side).repeat(2)));
        assert_refused_unread(SavedKind::Grid, &claim, words);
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
        assert_refused_unread(
            SavedKind::Grid,
            &ending_in(GRID, tag, &[0; 1 << 16]),
            "unpacks to over",
        );
    }
}

#[test]
fn a_tile_whose_sheets_would_take_over_the_limit_is_refused() {
    const SHEETS: usize = 6_000_000;
    let content = [vec![0, 0], number(SHEETS as u64), vec![0; 2 * SHEETS]].concat();
    assert_refused_unread(SavedKind::Tile, &ending_in(TILE, b"TILE", &content), "unpacks to over");
}

/// It takes 44 MB. Its jumps are random, and so make it longer.
fn tile_of_sheets(jumps: usize) -> Vec<Chunk> {
    const SHEETS: usize = 500_000;
    let mut random = fastrand::Rng::with_seed(1);
    let ends = (0..6 * jumps).flat_map(|_| random.f32().to_le_bytes()).collect();
    let body = [number(SHEETS as u64), vec![0; 4 * SHEETS], number(jumps as u64), ends].concat();
    chunks(&ending_in(TILE, b"TILE", &[vec![0, 0], body, vec![0, 0]].concat()))
}

#[test]
fn tiles_that_take_far_more_than_their_length_share_the_limit_of_one() {
    let mut tile = tile_of_sheets(0);
    assert!(read_and_write(SavedKind::Tile, &sealed(&tile)).is_ok());
    let mut mesh = chunks(MESH);
    mesh.splice(2..2, vec![tile.pop().unwrap(); 4]);
    // The rest of the file earns them nothing.
    mesh.insert(2, (*b"pads", vec![0; 1_000_000]));
    assert_refused_unread(SavedKind::NavMesh, &sealed(&mesh), "unpacks to over");
}

#[test]
fn tiles_that_take_what_their_length_allows_have_no_limit_together() {
    // Eight take enough to be read twice. The mesh's own tiles replace them.
    let mut mesh = chunks(MESH);
    mesh.splice(2..2, vec![tile_of_sheets(1000).pop().unwrap(); 8]);
    let hash = |file: &[u8]| NavMesh::from_bytes(file).unwrap().state_hash();
    assert_eq!(hash(&sealed(&mesh)), hash(MESH));
}

/// Tiles are read side by side in batches, and one that needs more than its own allowance again in its turn.
#[test]
fn many_tiles_are_read_in_their_order() {
    let mut mesh = chunks(MESH);
    let own: Vec<Chunk> = mesh.iter().filter(|it| it.0 == *b"TILE").cloned().collect();
    let overgrown = tile_of_sheets(0).pop().unwrap();
    let many = || own.iter().cycle().take(1000).cloned();
    mesh.splice(2..2, many().chain([overgrown]).chain(many()));
    let hash = |file: &[u8]| NavMesh::from_bytes(file).unwrap().state_hash();
    assert_eq!(hash(&sealed(&mesh)), hash(MESH));
    mesh[1500].1.push(0);
    mesh[1501].1.truncate(1);
    assert_refused(SavedKind::NavMesh, &sealed(&mesh), "bytes left over");
}

/// A tile whose first body has one level sheet with this outline.
fn tile_of(outline: &[[[i64; 2]; 2]]) -> Vec<u8> {
    let (mut content, mut pen) = ([vec![0, 0, 1], number(outline.len() as u64)].concat(), [0; 2]);
    for ends in outline {
        content.push(2);
        for &end in ends {
            let steps = [end[0] - pen[0], end[1] - pen[1]];
            content.extend(steps.iter().flat_map(|it| number(((it << 1) ^ (it >> 63)) as u64)));
            pen = end;
        }
    }
    ending_in(TILE, b"TILE", &[content, vec![0; 6]].concat())
}

#[test]
fn an_outline_may_cross_itself_only_once_for_each_segment() {
    let lattice = |lines: i64| -> Vec<_> {
        (1..=lines).flat_map(|at| [[[at, 0], [at, 16]], [[0, at], [16, at]]]).collect()
    };
    let mesh = NavMesh::from(Tile::from_bytes(&tile_of(&lattice(2))).unwrap());
    assert_eq!(mesh.tiles().count(), 1);
    assert_refused_unread(
        SavedKind::Tile,
        &tile_of(&lattice(15)),
        "30 segments crosses itself 225 times",
    );
}

#[test]
fn an_outline_cannot_pile_up_segments_that_do_not_cross() {
    let pile = tile_of(&vec![[[0, 0], [1, 1]]; 200_000]);
    assert_refused_unread(SavedKind::Tile, &pile, "more segments than its cells have sides");
}

fn blocked(grid: &Grid) -> Vec<[u32; 2]> {
    let [columns, rows] = grid.size_in_cells();
    let cells = (0..rows).flat_map(|y| (0..columns).map(move |x| [x, y]));
    cells.filter(|&cell| grid.is_blocked(cell)).collect()
}

/// More lie over some cells than a cell's byte can count. The grids have one band of rows, and several.
#[test]
fn a_pile_of_obstacles_is_read_as_it_was_laid() {
    for (seed, size) in [(1, [40.0, 30.0]), (2, [1.0, 300.0]), (3, [30_000.0, 20.0])] {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut grid = Grid::covering([0.0; 2], size, 1.0).unwrap();
        grid.set_blocked([0, 9], true).unwrap();
        grid.set_blocking_layers(!2);
        let shape = |index: u16| {
            let [a, b, c, d] = [(); 4].map(|()| [random.f32() * 30.0 - 5.0, random.f32() * 25.0]);
            let shape = match index % 3 {
                0 => Shape::rectangle(a, [b[1] + 9.0, c[1] + 9.0], 10.0 * d[1]),
                1 => Shape::capsule(a, b, c[1] / 2.0 + 0.1),
                _ => Shape::polygon([a, b, c, d]),
            };
            let shape = shape.with_tolerance(random.f32() * 0.49);
            GridEdit::add_obstacle(&shape.with_layer(random.u8(..8)))
        };
        let ids = grid.apply(&(0..900).map(shape).collect::<Vec<_>>()).unwrap().obstacles;
        let mut copy = Grid::from_bytes(&grid.to_bytes()).unwrap();
        // A wrong count shows only once the cell should open, or should not yet.
        for ids in ids.chunks(180) {
            assert!(blocked(&copy) == blocked(&grid), "with the seed {seed}");
            let edits: Vec<_> = ids.iter().map(|&id| GridEdit::remove_obstacle(id)).collect();
            [&mut grid, &mut copy].into_iter().for_each(|it| _ = it.apply(&edits).unwrap());
        }
        assert_eq!(blocked(&copy), [[0, 9]], "with the seed {seed}");
    }
}

/// To lay these cell by cell would take a billion steps.
#[test]
fn a_thousand_obstacles_over_a_million_cells_are_read() {
    let mut grid = Grid::covering([0.0; 2], [2000.0, 500.0], 1.0).unwrap();
    grid.set_blocking_layers(0);
    let wide = Shape::rectangle([0.0; 2], [3998.0, 9000.0], 0.0);
    grid.apply(&vec![GridEdit::add_obstacle(&wide); 1000]).unwrap();
    let blocking = edited(&grid.to_bytes(), b"GRID", |it| *it.last_mut().unwrap() = 1);
    let grid = Grid::from_bytes(&blocking).unwrap();
    for y in 0..500 {
        assert_eq!([0, 1998, 1999].map(|x| grid.is_blocked([x, y])), [true, true, false]);
    }
}

#[test]
fn an_empty_slot_must_be_free_or_retired() {
    const SLOTS: usize = 1_000_000;
    let lost = [number(SLOTS as u64), vec![0; 2 * SLOTS + 1]].concat();
    let retired = [vec![1], number(u32::MAX.into()), vec![0, 0]].concat();
    for (kind, file) in ALL {
        let slots = [b"OBST", b"SOLD", b"LINK", b"AGNT", b"MOVE", b"BOID", b"COLL", b"BEAC"];
        for (tag, _) in chunks(file).iter().filter(|it| slots.contains(&&it.0)) {
            let claim = edited(file, tag, |it| it.clone_from(&lost));
            assert_refused(kind, &claim, "neither in use nor free");
        }
    }
    let file = edited(GRID_CROWD, b"MOVE", |it| *it = retired);
    assert_eq!(
        read_and_write(SavedKind::GridCrowd, &file).map(|it| chunks(&it)[3].clone()).unwrap(),
        chunks(&file)[3]
    );
}

#[test]
fn empty_slots_keep_their_places_among_the_full_ones() {
    let grid = Grid::covering([0.0; 2], [8.0; 2], 1.0).unwrap();
    for gone in 0..1 << 6 {
        let mut crowd = Crowd::new(&CrowdSettings::default());
        let add = |x: u8| crowd.add(&grid, [x.into(), 1.0], &AgentSettings::default()).unwrap();
        for (index, id) in (0..6).map(add).collect::<Vec<_>>().into_iter().enumerate() {
            if gone >> index & 1 == 1 {
                crowd.remove(id).unwrap();
            }
        }
        let file = crowd.to_bytes();
        assert_eq!(read_and_write(SavedKind::GridCrowd, &file).unwrap(), file);
    }
}
