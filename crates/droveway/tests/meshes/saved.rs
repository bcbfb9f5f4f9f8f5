//! Meshes and grids as bytes.

use droveway::ErrorKind::Unreadable;
use droveway::{
    Body, Error, Grid, Link, Moves, NavMesh, PathOptions, Pathfinder, SavedKind, Shape, StepCosts,
    Volume,
};
use random_calls::saved::{chunks, sealed};

use crate::checks::plan::Plan;
use crate::levels::*;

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
        Body::default().with_name("트롤").with_radius(1.0),
    ];
    let settings = small_tiles().with_bodies(bodies).with_cell_size(0.5);
    let mut mesh = bake_with(&house(), &settings);
    let gone = mesh.add_obstacle(&Volume::cylinder([0.0; 3], 1.0, 1.0)).unwrap();
    mesh.add_obstacle(&Volume::cuboid([6.0, 1.0, -6.0], [2.0; 3], 30.0)).unwrap();
    mesh.add_obstacle(&Volume::cylinder([-6.0, 1.0, -6.0], 1.0, 2.0)).unwrap();
    mesh.add_area_volume(&Volume::prism([[8.0, 0.0], [12.0, 1.0], [9.0, 9.0]], -1.0, 1.0), 31)
        .unwrap();
    mesh.remove_obstacle(gone).unwrap();
    mesh.add_link(
        &Link::new([-7.0, 0.0, 7.0], [-3.0, 3.0, 7.0]).one_way().with_cost(2.0).with_area(3),
    )
    .unwrap();
    let off = mesh.add_link(&Link::new([12.0, 0.0, 12.0], [0.0, 3.0, 9.0])).unwrap();
    mesh.set_link_enabled(off, false).unwrap();
    mesh
}

fn read_and_write(kind: SavedKind, bytes: &[u8]) -> Result<Vec<u8>, Error> {
    match kind {
        SavedKind::Grid => Grid::from_bytes(bytes).map(|it| it.to_bytes()),
        _ => NavMesh::from_bytes(bytes).map(|it| it.to_bytes()),
    }
}

#[test]
fn equal_content_gives_equal_bytes() {
    assert!(grid().to_bytes() == grid().to_bytes() && mesh().to_bytes() == mesh().to_bytes());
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
                && first.area_volumes().eq(copy.area_volumes())
                && first.links().eq(copy.links())
        );
        let ends = [[0.0, 3.0, 9.0], [-12.0, 0.0, 7.0], [12.0, 0.0, -12.0]];
        for (body, from, to) in (0..18).map(|it| (it / 9, ends[it / 3 % 3], ends[it % 3])) {
            let options = PathOptions::default().with_body(body).with_follow_ground(true);
            assert_eq!(find_with(&first, from, to, &options), find_with(&copy, from, to, &options));
        }
    }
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
