//! Meshes, tiles and grids as bytes.

use droveway::ErrorKind::Unreadable;
use droveway::{
    Body, Error, Grid, Link, Moves, NavMesh, PathOptions, Pathfinder, SavedHeader, SavedKind,
    Shape, StepCosts, Tile, Volume,
};

use crate::checks::plan::Plan;
use crate::levels::*;

/// The magic number and the version.
const START: usize = 16;

/// A grid with something of everything that is saved.
fn grid() -> Grid {
    let mut grid = Grid::covering([-3.0, 2.0], [21.0, 11.5], 0.5).unwrap();
    let gone = grid.add_obstacle(&Shape::circle([0.0, 4.0], 1.0)).unwrap();
    grid.add_obstacle(&Shape::rectangle([4.0, 7.0], [1.0, 6.0], 20.0).with_tolerance(0.05))
        .unwrap();
    grid.add_obstacle(&Shape::capsule([8.0, 3.0], [9.0, 9.0], 0.5).with_layer(2)).unwrap();
    grid.add_obstacle(&Shape::polygon([[12.0, 4.0], [15.0, 5.0], [13.0, 11.0]])).unwrap();
    grid.remove_obstacle(gone).unwrap();
    [[0, 0], [14, 10], [41, 22]].into_iter().for_each(|cell| grid.set_blocked(cell, true).unwrap());
    grid.set_moves(Moves::EightCuttingCorners);
    grid.set_step_costs(StepCosts::TenFourteen);
    grid.set_blocking_layers(!(1 << 2));
    grid
}

/// The same for a mesh.
fn mesh() -> NavMesh {
    let bodies = vec![
        Body::default().with_jump_down(4.0),
        Body::default().with_name("트롤".into()).with_radius(1.0),
    ];
    let settings = small_tiles().with_bodies(bodies).with_cell_size(Some(0.5));
    let mut mesh = bake_with(&house(), &settings);
    let gone = mesh.add_obstacle(&Volume::cylinder([0.0; 3], 1.0, 1.0)).unwrap();
    mesh.add_obstacle(&Volume::cuboid([6.0, 1.0, -6.0], [2.0; 3], 30.0)).unwrap();
    mesh.add_obstacle(&Volume::cylinder([-6.0, 1.0, -6.0], 1.0, 2.0)).unwrap();
    mesh.add_volume(&Volume::prism([[8.0, 0.0], [12.0, 1.0], [9.0, 9.0]], -1.0, 1.0), 31).unwrap();
    mesh.remove_obstacle(gone).unwrap();
    mesh.add_link(
        &Link::new([-7.0, 0.0, 7.0], [-3.0, 3.0, 7.0]).one_way().with_cost(2.0).with_area(3),
    )
    .unwrap();
    let off = mesh.add_link(&Link::new([12.0, 0.0, 12.0], [0.0, 3.0, 9.0])).unwrap();
    mesh.set_link_enabled(off, false).unwrap();
    mesh
}

fn tile() -> Tile {
    mesh().tiles().find(|tile| tile.position() == [0, 0]).unwrap().clone()
}

fn files() -> [(SavedKind, Vec<u8>); 3] {
    [
        (SavedKind::Grid, grid().to_bytes()),
        (SavedKind::NavMesh, mesh().to_bytes()),
        (SavedKind::Tile, tile().to_bytes()),
    ]
}

fn read_and_write(kind: SavedKind, bytes: &[u8]) -> Result<Vec<u8>, Error> {
    match kind {
        SavedKind::Grid => Grid::from_bytes(bytes).map(|it| it.to_bytes()),
        SavedKind::NavMesh => NavMesh::from_bytes(bytes).map(|it| it.to_bytes()),
        _ => Tile::from_bytes(bytes).map(|it| it.to_bytes()),
    }
}

/// A tag and its content.
type Chunk = ([u8; 4], Vec<u8>);

/// All but the last chunk, read as `docs/saved-files.md` says.
fn chunks(file: &[u8]) -> Vec<Chunk> {
    let (mut rest, mut chunks) = (&file[START..], Vec::new());
    while !rest.starts_with(b"DONE") {
        let length = u64::from_le_bytes(rest[4..12].try_into().unwrap()) as usize;
        chunks.push((rest[..4].try_into().unwrap(), rest[12..][..length].to_vec()));
        rest = &rest[length + 16..];
    }
    chunks
}

fn number(value: u64) -> Vec<u8> {
    if value < 0x80 {
        vec![value as u8]
    } else {
        [vec![value as u8 | 0x80], number(value >> 7)].concat()
    }
}

/// A file of these chunks, whose checksums are right.
fn sealed(chunks: &[Chunk]) -> Vec<u8> {
    let framed = |(tag, content): &Chunk| {
        let bytes = [&tag[..], &(content.len() as u64).to_le_bytes(), content].concat();
        [&bytes[..], &crc32fast::hash(&bytes).to_le_bytes()].concat()
    };
    let mut file = b"\x89DROVEWAY\r\n\x1a\x01\0\0\0".to_vec();
    file.extend(chunks.iter().flat_map(framed));
    file.extend(framed(&(*b"DONE", number(crc32fast::hash(&file).into()))));
    file
}

#[test]
fn equal_content_gives_equal_bytes_in_the_documented_container() {
    let orders =
        ["HEAD GRID WALL OBST", "HEAD LAYT TILE TILE TILE TILE SOLD LINK PREP", "HEAD LAYT TILE"];
    assert!(files() == files());
    for ((kind, bytes), order) in files().into_iter().zip(orders) {
        let header = SavedHeader::read(&bytes).unwrap();
        assert_eq!((header.kind, header.version), (kind, 1));
        assert!(chunks(&bytes).iter().map(|(tag, _)| tag).eq(order.split(' ').map(str::as_bytes)));
        assert!(sealed(&chunks(&bytes)) == bytes && read_and_write(kind, &bytes).unwrap() == bytes);
    }
}

#[test]
fn a_grid_comes_back_with_its_rules_its_obstacles_and_their_ids() {
    let mut first = grid();
    let rock = first.add_obstacle(&Shape::circle([6.0, 11.0], 1.0)).unwrap();
    let copy = Grid::from_bytes(&first.to_bytes()).unwrap();
    let [first, copy] = [first, copy].map(|mut grid| {
        let hash = grid.state_hash();
        grid.remove_obstacle(rock).unwrap();
        grid.set_blocking_layers(u32::MAX);
        let path = Pathfinder::new()
            .find(&grid, [-2.0, 7.0], [17.0, 7.0], &PathOptions::default())
            .unwrap();
        assert!(path.length() > Some(19.0));
        (hash, path, grid.add_obstacle(&Shape::circle([0.0; 2], 1.0)).unwrap(), grid.state_hash())
    });
    assert_eq!(first, copy);
}

#[test]
fn a_mesh_comes_back_with_its_edits_their_ids_and_its_paths() {
    for prepared in [false, true] {
        let mut first = mesh();
        prepared.then(|| first.prepare().unwrap());
        let copy = NavMesh::from_bytes(&first.to_bytes()).unwrap();
        assert_same(&first, &copy);
        assert_eq!(
            (first.bodies(), first.prepared_bytes()),
            (copy.bodies(), copy.prepared_bytes())
        );
        assert!(
            first.obstacles().eq(copy.obstacles())
                && first.volumes().eq(copy.volumes())
                && first.links().eq(copy.links())
        );
        let ends = [[0.0, 3.0, 9.0], [-12.0, 0.0, 7.0], [12.0, 0.0, -12.0]];
        for (body, from, to) in (0..18).map(|it| (it / 9, ends[it / 3 % 3], ends[it % 3])) {
            let options = PathOptions::default().with_body(body).with_follow_ground(true);
            assert_eq!(find_with(&first, from, to, &options), find_with(&copy, from, to, &options));
        }
    }
}

#[test]
fn a_file_that_is_cut_short_anywhere_or_goes_on_is_refused() {
    for (kind, bytes) in files() {
        for length in 0..bytes.len() {
            let words = if length < 12 { "not a Droveway file" } else { "cut short" };
            assert_refused(read_and_write(kind, &bytes[..length]), Unreadable, words);
        }
        assert_refused(read_and_write(kind, &bytes.repeat(2)), Unreadable, "after its end");
    }
}

#[test]
fn a_file_with_any_byte_altered_is_refused() {
    for (kind, bytes) in files() {
        for (index, bits) in (0..bytes.len()).flat_map(|it| [(it, 1), (it, 0x20), (it, 0xff)]) {
            let mut altered = bytes.clone();
            altered[index] ^= bits;
            assert_refused(read_and_write(kind, &altered), Unreadable, "file");
        }
    }
}

#[test]
fn a_file_that_has_lost_a_whole_chunk_is_refused() {
    let bytes = mesh().to_bytes();
    let lengths: Vec<usize> =
        chunks(&bytes).iter().map(|(_, content)| content.len() + 16).collect();
    let first_tile = START + lengths[0] + lengths[1];
    let lossy = [&bytes[..first_tile], &bytes[first_tile + lengths[2]..]].concat();
    assert_refused(NavMesh::from_bytes(&lossy), Unreadable, "checksum");
}

#[test]
fn a_file_of_another_kind_or_a_later_release_is_refused_as_that() {
    assert_refused(NavMesh::from_bytes(&grid().to_bytes()), Unreadable, "a grid, not a mesh");
    assert_refused(Grid::from_bytes(&tile().to_bytes()), Unreadable, "a tile, not a grid");
    let mut later = mesh().to_bytes();
    later[12] = 2;
    assert_refused(NavMesh::from_bytes(&later), Unreadable, "version 2");
}

#[test]
fn derived_chunks_are_passed_over() {
    for (kind, bytes) in files() {
        for place in 1..=chunks(&bytes).len() {
            let mut chunks = chunks(&bytes);
            chunks.insert(place, (*b"xtra", vec![1, 2, 3]));
            assert!(read_and_write(kind, &sealed(&chunks)).unwrap() == bytes);
        }
    }
}

#[test]
fn a_claim_of_a_huge_size_is_refused() {
    for (kind, mut bytes) in files() {
        bytes[START + 4..][..8].copy_from_slice(&(1_u64 << 60).to_le_bytes());
        assert_refused(read_and_write(kind, &bytes), Unreadable, "cut short");
    }
    for (side, words) in [(1 << 40, "chunk GRID"), (u64::MAX, "chunk GRID"), (4096, "chunk WALL")] {
        let mut grid = chunks(&grid().to_bytes());
        grid[1].1.splice(12..14, number(side).repeat(2));
        assert_refused(Grid::from_bytes(&sealed(&grid)), Unreadable, words);
    }
    let mut mesh = chunks(&mesh().to_bytes());
    mesh[6].1.splice(..1, number(1 << 60));
    assert_refused(NavMesh::from_bytes(&sealed(&mesh)), Unreadable, "chunk SOLD");
}

/// Its heights may be nonsense, but its polygons fit together and can be searched.
fn check_usable(mesh: &NavMesh) {
    let options = PathOptions::default().with_partial(true).with_follow_ground(true);
    let faces = Plan::new(mesh, &options).faces;
    for (index, face) in faces.iter().enumerate() {
        let mut others = face.neighbours.iter().flatten();
        assert!(others.all(|&other| faces[other].neighbours.contains(&Some(index))));
    }
    if let [first, .., last] = &faces[..] {
        assert!(find_with(mesh, first.corners[0], last.corners[0], &options).length().is_some());
    }
}

#[test]
fn wrong_content_under_right_checksums_is_refused_or_makes_a_valid_map() {
    let mut refused = 0;
    for (kind, bytes) in
        [(SavedKind::Grid, grid().to_bytes()), (SavedKind::NavMesh, mesh().to_bytes())]
    {
        let first = chunks(&bytes);
        let places =
            (1..first.len()).flat_map(|chunk| (0..first[chunk].1.len()).map(move |at| (chunk, at)));
        for (chunk, at) in places {
            let mut chunks = first.clone();
            chunks[chunk].1[at] ^= 1 << (at % 7);
            match read_and_write(kind, &sealed(&chunks)) {
                Ok(again) if kind == SavedKind::NavMesh => {
                    check_usable(&NavMesh::from_bytes(&again).unwrap())
                }
                Ok(again) => assert!(read_and_write(kind, &again).unwrap() == again),
                error => {
                    assert_refused(error, Unreadable, "damaged in its chunk");
                    refused += 1;
                }
            }
        }
    }
    assert!(refused > 100);
}
