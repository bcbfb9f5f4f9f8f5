//! Obstacles that come, move and go, layers, and batches.

use droveway::{ErrorKind, GridEdit, Moves, PathOptions, Pathfinder, Shape};

use crate::map::{Map, check_cells, map, open_grid};

/// A box over the cells `first..past` of row 0.
fn bar(first: f32, past: f32) -> Shape {
    Shape::rectangle([(first + past) / 2.0, 0.5], [past - first, 1.0], 0.0)
}

#[test]
fn a_wall_that_comes_or_goes_between_two_queries_is_seen() {
    let Map { mut grid, start, goal } = map("S...G
                                             .###.
                                             .....");
    let mut finder = Pathfinder::new();
    let mut length_after = |cell, blocked| {
        grid.set_blocked(cell, blocked).unwrap();
        finder.find(&grid, start, goal, &PathOptions::default()).unwrap().length()
    };
    assert_eq!(length_after([2, 0], true), Some(8.0));
    assert_eq!(length_after([2, 2], true), None);
    assert_eq!(length_after([2, 0], false), Some(4.0));
}

#[test]
fn a_cell_stays_blocked_until_all_that_blocks_it_has_gone() {
    let mut grid = open_grid([6, 1]);
    let [left, right] = [bar(0.0, 3.0), bar(2.0, 5.0)].map(|bar| grid.add_obstacle(&bar).unwrap());
    grid.set_blocked([4, 0], true).unwrap();
    grid.set_blocked([3, 0], false).unwrap();
    check_cells(&grid, "#####.");
    grid.remove_obstacle(left).unwrap();
    check_cells(&grid, "..###.");
    grid.set_obstacle(right, &bar(1.0, 3.0)).unwrap();
    assert!(grid.obstacles().eq([(right, &bar(1.0, 3.0))]));
    check_cells(&grid, ".##.#.");
}

#[test]
fn any_number_of_obstacles_can_share_a_cell() {
    let mut grid = open_grid([2, 1]);
    let ids = grid.apply(&vec![GridEdit::add_obstacle(&bar(0.0, 1.0)); 1000]).unwrap().obstacles;
    for id in ids {
        check_cells(&grid, "#.");
        grid.remove_obstacle(id).unwrap();
    }
    check_cells(&grid, "..");
}

#[test]
fn a_mask_picks_the_layers_that_block() {
    let mut grid = open_grid([4, 1]);
    grid.set_blocked([0, 0], true).unwrap();
    grid.add_obstacle(&bar(1.0, 2.0)).unwrap();
    let water = grid.add_obstacle(&bar(2.0, 3.0).with_layer(31)).unwrap();
    check_cells(&grid, "###.");
    grid.set_blocking_layers(1);
    check_cells(&grid, "##..");
    grid.set_obstacle(water, &bar(3.0, 4.0).with_layer(31)).unwrap();
    check_cells(&grid, "##..");
    grid.set_blocking_layers(1 << 31);
    check_cells(&grid, "#..#");
}

#[test]
fn a_removed_id_never_names_another_obstacle() {
    let mut grid = open_grid([2, 1]);
    let old = grid.add_obstacle(&bar(0.0, 1.0)).unwrap();
    grid.remove_obstacle(old).unwrap();
    grid.add_obstacle(&bar(1.0, 2.0)).unwrap();
    assert_eq!(grid.remove_obstacle(old).unwrap_err().kind(), ErrorKind::StaleId);
    assert_eq!(grid.set_obstacle(old, &bar(0.0, 1.0)).unwrap_err().kind(), ErrorKind::StaleId);
    check_cells(&grid, ".#");
}

#[test]
fn a_batch_with_one_bad_edit_changes_nothing() {
    let mut grid = open_grid([3, 1]);
    let id = grid.add_obstacle(&bar(0.0, 1.0)).unwrap();
    let before = grid.state_hash();
    for (bad, cause) in [
        (GridEdit::set_blocked([3, 0], true), "cell [3, 0] is outside the grid of 3 × 1"),
        (GridEdit::add_obstacle(&bar(1.0, 1.0)), "width is 0.0"),
        (GridEdit::remove_obstacle(id), "was removed"),
        (GridEdit::set_obstacle(id, &bar(1.0, 2.0)), "was removed"),
    ] {
        let batch = [GridEdit::set_blocked([2, 0], true), GridEdit::remove_obstacle(id), bad];
        let error = grid.apply(&batch).unwrap_err().to_string();
        assert!(error.contains("index 2") && error.contains(cause), "{error}");
        assert_eq!(grid.state_hash(), before);
        check_cells(&grid, "#..");
    }
}

#[test]
fn a_door_splits_a_large_map_and_joins_it_again() {
    let mut grid = open_grid([300, 200]);
    let wall = (1..200).map(|y| GridEdit::set_blocked([160, y], true));
    grid.apply(&wall.collect::<Vec<_>>()).unwrap();
    for shut in [false, true, false, true] {
        grid.set_blocked([160, 0], shut).unwrap();
        assert_eq!(crate::map::connected(&grid, [0.0, 199.0], [299.0, 199.0]), !shut);
        assert!(
            crate::map::connected(&grid, [0.0, 199.0], [159.0, 0.0])
                && crate::map::connected(&grid, [161.0, 0.0], [299.0, 199.0])
        );
    }
}

#[test]
fn the_hash_follows_the_state() {
    let mut grid = open_grid([70, 2]);
    let mut hashes = vec![grid.state_hash()];
    grid.set_blocked([69, 1], true).unwrap();
    grid.set_blocked([69, 1], false).unwrap();
    assert_eq!(grid.state_hash(), hashes[0]);

    grid.add_obstacle(&bar(0.0, 1.0)).unwrap();
    hashes.push(grid.state_hash());
    // It changes no cell now, but will once the obstacle has gone.
    grid.set_blocked([0, 0], true).unwrap();
    hashes.push(grid.state_hash());
    grid.set_blocking_layers(1);
    hashes.push(grid.state_hash());
    grid.set_moves(Moves::Four);
    hashes.push(grid.state_hash());
    assert_eq!(grid.clone().state_hash(), hashes[4]);
    hashes.sort_unstable();
    hashes.dedup();
    assert_eq!(hashes.len(), 5);
}
