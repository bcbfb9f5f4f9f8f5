//! Tiles that are baked, saved, loaded and unloaded one at a time.

use droveway::{BakeSettings, Baker, Body, Link, MeshEdit, NavMesh, Tile, Volume};
use fastrand::Rng;

use crate::levels::*;

#[test]
fn tiles_are_laid_out_from_the_origin() {
    let mesh = bake_with(
        &level([block([-3.0, -1.0, 9.0], [3.0, 0.0, 14.0])]),
        &small_tiles().with_cell_size(0.25),
    );
    assert_eq!(mesh.tile_width(), 8.0);
    assert_eq!([[-0.1, 5.0, 8.0], [0.0, 0.0, -8.1]].map(|at| mesh.tile_at(at)), [[-1, 1], [0, -2]]);
    assert!(mesh.tiles().map(Tile::position).eq([[-1, 1], [0, 1]]));
}

#[test]
fn saved_tiles_that_are_loaded_in_any_order_equal_the_whole_bake() {
    let (level, settings) = (house(), small_tiles().with_body(Body::default().with_jump_down(4.0)));
    let (whole, baker) = (bake_with(&level, &settings), Baker::new(&level, &settings).unwrap());
    let mut files: Vec<_> =
        baker.tiles().map(|position| baker.bake_tile(position).to_bytes()).collect();
    for seed in 0..5 {
        Rng::with_seed(seed).shuffle(&mut files);
        let mut tiles = files.iter().map(|bytes| Tile::from_bytes(bytes).unwrap());
        let mut mesh = NavMesh::from(tiles.next().unwrap());
        tiles.for_each(|tile| mesh.load_tile(&tile).unwrap());
        assert_same(&mesh, &whole);
        assert!(mesh.to_bytes() == whole.to_bytes());
        for goal in [[0.0, 0.0, -12.0], [12.0, 0.0, 7.0]] {
            assert_eq!(find(&mesh, [0.0, 3.0, 9.0], goal), find(&whole, [0.0, 3.0, 9.0], goal));
        }
    }
}

#[test]
fn an_unloaded_tile_is_a_hole_until_it_is_back() {
    let whole = bake_with(&level([ground(30.0)]), &small_tiles());
    let (mut mesh, [from, to]) = (whole.clone(), [-8.0, 12.0].map(|x| [x, 0.0, 2.5]));
    mesh.unload_tile([0, 0]);
    assert!(!has_floor(&mesh, [2.5, 0.0, 2.5]) && find(&mesh, from, to).points().len() == 4);
    mesh.unload_tile([i32::MAX, i32::MIN]);
    mesh.load_tile(whole.tiles().find(|tile| tile.position() == [0, 0]).unwrap()).unwrap();
    assert_same(&mesh, &whole);
}

#[test]
fn an_empty_tile_unloads_the_old_one() {
    let (mut mesh, settings) = (bake([ground(30.0)]), BakeSettings::default());
    let tile = Baker::new(&level([]), &settings).unwrap().bake_tile([0, 0]);
    assert!(tile.is_empty());
    mesh.load_tile(&Tile::from_bytes(&tile.to_bytes()).unwrap()).unwrap();
    assert_eq!((mesh.tiles().count(), has_floor(&mesh, [5.0, 0.0, 5.0])), (3, false));
}

#[test]
fn obstacles_volumes_and_links_wait_for_their_tiles() {
    let edits = [
        MeshEdit::add_obstacle(&Volume::cylinder([-8.0, 0.0, 0.0], 2.0, 2.0)),
        MeshEdit::add_area_volume(&Volume::cylinder([8.0, 0.0, 0.0], 2.0, 2.0), 5),
        MeshEdit::add_link(&Link::new([6.0, 0.0, 7.0], [4.0, 3.0, 7.0])),
    ];
    let mut whole = bake_with(&level(ground_and_deck()), &small_tiles());
    let mut streamed = NavMesh::empty(&small_tiles()).unwrap();
    whole.apply(&edits).unwrap();
    streamed.apply(&edits).unwrap();
    whole.tiles().for_each(|tile| streamed.load_tile(tile).unwrap());
    assert_same(&streamed, &whole);
    assert!(joins(&streamed, [-12.0, 0.0, 0.0], [0.0, 3.0, 7.0]));
}

#[test]
fn a_world_that_is_baked_in_parts_equals_the_whole() {
    let (level, settings) = (house(), small_tiles());
    let mut mesh = NavMesh::empty(&settings).unwrap();
    for half in [[[-20.0, 0.0, -20.0], [0.0, 0.0, 20.0]], [[0.0, 0.0, -20.0], [20.0, 0.0, 20.0]]] {
        assert!(!has_floor(&mesh, [12.0, 0.0, 0.0]));
        let baker = Baker::within(&level, &settings, half).unwrap();
        baker.tiles().for_each(|position| mesh.load_tile(&baker.bake_tile(position)).unwrap());
    }
    assert_same(&mesh, &bake_with(&level, &settings));
}

#[test]
fn baking_again_adds_and_drops_tiles_within_the_box_and_no_others() {
    let (mut level, settings) = (two_islands(), small_tiles());
    let first = bake_with(&level, &settings);
    let (mut mesh, corners) = (first.clone(), [[-5.0, -1.0, -1.0], [5.0, 0.0, 1.0]]);
    let bridge = level.add(block(corners[0], corners[1])).unwrap();
    level.add(ground(8.0).at([0.0, -0.5, 40.0])).unwrap();
    mesh.rebake(&level, &settings, corners).unwrap();
    assert!(
        joins(&mesh, [-10.0, 0.0, 0.0], [10.0, 0.0, 0.0]) && !has_floor(&mesh, [0.0, 0.0, 40.0])
    );
    level.remove(bridge).unwrap();
    mesh.rebake(&level, &settings, corners).unwrap();
    assert_same(&mesh, &first);
}
