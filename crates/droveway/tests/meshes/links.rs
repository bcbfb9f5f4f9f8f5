//! Links, and the jumps down that a bake generates.

use droveway::{BakeSettings, Body, Link, LinkId, NavMesh, Object, PathOptions, Volume};

use crate::levels::*;

const WEST: [f32; 3] = [-10.0, 0.0, 0.0];
const EAST: [f32; 3] = [10.0, 0.0, 0.0];

fn bridge(z: f32) -> Link {
    Link::new([-6.0, 0.0, z], [6.0, 0.0, z])
}

fn islands_with(link: &Link) -> (NavMesh, LinkId) {
    let mut mesh = bake_with(&two_islands(), &BakeSettings::default());
    let id = mesh.add_link(link).unwrap();
    (mesh, id)
}

fn ways(mesh: &NavMesh) -> [bool; 2] {
    [joins(mesh, WEST, EAST), joins(mesh, EAST, WEST)]
}

/// Ground with a block 3 high round the origin, for a body that jumps down so far.
fn cliff(jump_down: f32, more: impl IntoIterator<Item = Object>) -> NavMesh {
    let objects = [ground(30.0), block([-4.0, 0.0, -4.0], [4.0, 3.0, 4.0])].into_iter().chain(more);
    bake_with(&level(objects), &small_tiles().with_body(Body::default().with_jump_down(jump_down)))
}

#[test]
fn a_link_leads_both_ways_or_one() {
    assert_eq!(ways(&islands_with(&bridge(0.0)).0), [true, true]);
    assert_eq!(ways(&islands_with(&bridge(0.0).one_way()).0), [true, false]);
}

#[test]
fn a_path_tells_which_leg_is_a_link_and_counts_its_cost() {
    for (link, cost) in [
        (bridge(3.0), 22.0),
        (bridge(3.0).with_cost(50.0), 60.0),
        (bridge(3.0).with_cost(0.0), 10.0),
    ] {
        let (mesh, id) = islands_with(&link);
        let path = find(&mesh, WEST, EAST);
        assert_eq!(path.points(), [WEST, [-6.0, 0.0, 3.0], [6.0, 0.0, 3.0], EAST]);
        assert!(path.links().eq([(1, Some(id))]));
        assert_near(path.length().unwrap(), 22.0, 0.01);
        assert_near(path.cost().unwrap(), cost, 0.01);
    }
}

#[test]
fn a_link_is_switched_off_and_on_and_removed() {
    let (mut mesh, id) = islands_with(&bridge(0.0));
    mesh.prepare().unwrap();
    let first = mesh.state_hash();
    for on in [false, true] {
        mesh.set_link_enabled(id, on).unwrap();
        assert_eq!((ways(&mesh), mesh.state_hash() == first), ([on; 2], on));
        assert!(mesh.links().map(|(id, link)| (id, link.is_enabled())).eq([(id, on)]));
    }
    mesh.remove_link(id).unwrap();
    assert_eq!((ways(&mesh), mesh.links().count()), ([false; 2], 0));
}

#[test]
fn the_area_of_a_link_is_costed_and_masked() {
    let (mut mesh, ferry) = islands_with(&bridge(0.0).with_area(4));
    let detour = mesh.add_link(&bridge(3.0)).unwrap();
    let plain = PathOptions::default;
    let cases = [
        (plain(), ferry, 20.0),
        (plain().with_area_cost(4, 0.5), ferry, 14.0),
        (plain().with_area_cost(4, 2.0), detour, 22.0),
        (plain().with_area_mask(1), detour, 22.0),
    ];
    for (options, link, cost) in cases {
        let path = find_with(&mesh, WEST, EAST, &options);
        assert!(path.links().eq([(1, Some(link))]), "{path:?}");
        assert_near(path.cost().unwrap(), cost, 0.01);
    }
}

#[test]
fn a_link_between_edges_is_crossed_where_it_suits() {
    let edge = |x: f32| [[x, 0.0, -4.0], [x, 0.0, 4.0]];
    let (mesh, _) = islands_with(&Link::between_edges(edge(-6.0), edge(6.0)));
    for z in [-4.0, -1.0, 3.0] {
        assert_near(find(&mesh, [10.0, 0.0, z], [-10.0, 0.0, z]).length().unwrap(), 20.0, 0.01);
    }
}

#[test]
fn a_link_is_not_there_while_an_end_has_no_floor() {
    assert_eq!(ways(&islands_with(&Link::new([-6.0, 0.0, 0.0], [2.0, 0.0, 0.0])).0), [false; 2]);
    let (mut mesh, _) = islands_with(&bridge(0.0));
    let rock = mesh.add_obstacle(&Volume::cylinder([6.0, 0.0, 0.0], 2.0, 2.0)).unwrap();
    assert_eq!(ways(&mesh), [false; 2]);
    mesh.remove_obstacle(rock).unwrap();
    assert_eq!(ways(&mesh), [true; 2]);
}

#[test]
fn a_path_takes_one_link_after_another() {
    let (mut mesh, across) = islands_with(&Link::new(WEST, [7.0, 0.0, 0.0]).one_way());
    let lift = mesh.add_link(&Link::new([7.0, 0.0, 0.0], EAST).with_cost(1.0)).unwrap();
    for options in [PathOptions::default(), PathOptions::default().with_follow_ground(true)] {
        let path = find_with(&mesh, WEST, EAST, &options);
        assert!(path.links().eq([(0, Some(across)), (1, Some(lift))]), "{path:?}");
    }
}

#[test]
fn jumps_lead_down_a_drop_within_the_limit_and_never_up() {
    let top = [0.0, 3.0, 0.0];
    assert!(!joins(&cliff(0.0, []), top, EAST) && !joins(&cliff(2.8, []), top, EAST));
    let mesh = cliff(3.2, []);
    for goal in [EAST, WEST, [0.0, 0.0, 10.0], [0.0, 0.0, -10.0]] {
        let path = find(&mesh, top, goal);
        assert!(path.links().eq([(1, None)]) && path.length() < Some(10.5), "{path:?}");
        assert_eq!([path.points()[1][1], path.points()[2][1]], [3.0, 0.0]);
        assert!(!joins(&mesh, goal, top));
    }
    assert_eq!(mesh.links().count(), 0);
}

#[test]
fn no_jump_goes_through_a_railing_or_lands_in_an_obstacle() {
    let railed = cliff(4.0, [block([3.9, 3.0, -4.0], [3.95, 4.0, 4.0])]);
    let mut blocked = cliff(4.0, []);
    blocked.add_obstacle(&Volume::cuboid([5.0, 0.4, 0.0], [2.0, 0.8, 8.0], 0.0)).unwrap();
    for mesh in [railed, blocked] {
        let path = find(&mesh, [3.0, 3.0, 0.0], EAST);
        let (leg, _) = path.links().next().unwrap();
        assert!(path.points()[leg + 1][2].abs() > 4.0, "{path:?}");
    }
}

#[test]
fn a_link_that_ends_on_the_border_of_a_masked_area_can_be_used() {
    for side in [-1.0, 1.0] {
        let (mut mesh, _) = islands_with(&bridge(0.0));
        mesh.add_area_volume(&Volume::cuboid([0.0, 0.0, side], [16.0, 1.0, 2.0], 0.0), 1).unwrap();
        assert!(joins_with(&mesh, WEST, EAST, &PathOptions::default().with_area_mask(1)), "{side}");
    }
}

#[test]
fn a_link_from_the_brink_is_there_although_the_tile_beyond_has_no_floor() {
    let slabs =
        [block([-14.0, -1.0, -4.0], [0.2, 0.0, 4.0]), block([6.0, -1.0, -4.0], [14.0, 0.0, 4.0])];
    let mut mesh = bake_with(&level(slabs), &small_tiles());
    assert!(mesh.tiles().all(|tile| tile.position()[0] != 0));
    mesh.add_link(&Link::new([0.1, 0.0, 1.0], [7.0, 0.0, 1.0])).unwrap();
    assert_eq!(ways(&mesh), [true; 2]);
}

#[test]
fn an_end_in_an_unloaded_tile_does_not_move_to_the_tile_beside_it() {
    for [x, z] in [[5.5, 2.5], [10.5, 2.5], [8.0, 0.2], [8.0, 5.2]] {
        let mut mesh = bake_with(&level([ground(30.0)]), &small_tiles());
        mesh.add_link(&Link::new(WEST, [x, 0.0, z]).with_cost(0.0)).unwrap();
        assert_eq!(find(&mesh, WEST, [13.0, 0.0, 0.0]).links().count(), 1);
        mesh.unload_tile([1, 0]);
        assert_eq!(find(&mesh, WEST, [13.0, 0.0, 0.0]).links().count(), 0);
    }
}

#[test]
fn an_obstacle_on_an_end_closes_a_link_and_never_moves_it_through_a_wall() {
    let (wall, tower) =
        (block([-0.1, 0.0, -15.0], [0.1, 3.0, 15.0]), block([6.0, 0.0, -2.0], [10.0, 3.0, 2.0]));
    let plain = bake([ground(30.0), wall, tower]);
    for [foot, obstacle] in [[0.8, 1.2], [0.2, 1.3], [0.2, 1.75], [3.0, 3.0]] {
        let (mut mesh, top) = (plain.clone(), [8.0, 3.0, 0.0]);
        mesh.add_link(&Link::new([foot, 0.0, 0.0], top)).unwrap();
        let reached = |mesh: &NavMesh| [-9.0, 4.0].map(|x| joins(mesh, [x, 0.0, 9.0], top));
        let id = mesh.add_obstacle(&Volume::cuboid([obstacle, 1.0, 0.0], [2.0, 2.0, 3.0], 0.0));
        assert_eq!(reached(&mesh), [false; 2], "{foot}, {obstacle}");
        mesh.remove_obstacle(id.unwrap()).unwrap();
        assert_eq!(reached(&mesh), [false, true]);
    }
}

#[test]
fn a_link_vaults_an_obstacle_that_its_ends_are_close_to() {
    let mut mesh = bake([ground(30.0)]);
    mesh.add_obstacle(&Volume::cuboid([0.0; 3], [0.4, 2.0, 40.0], 0.0)).unwrap();
    mesh.add_link(&Link::new([-0.3, 0.0, 0.0], [0.3, 0.0, 0.0])).unwrap();
    assert_eq!(ways(&mesh), [true; 2]);
}

#[test]
fn a_shutter_at_a_ledge_closes_its_jumps_until_it_is_removed() {
    let settings = BakeSettings::default().with_body(Body::default().with_jump_down(4.0));
    let ledge = level([ground(30.0), block([-15.0, 0.0, -15.0], [0.0, 3.0, 15.0])]);
    let (mut mesh, top) = (bake_with(&ledge, &settings), [-5.0, 3.0, 0.0]);
    for x in [0.0, 0.4] {
        let shutter = Volume::cuboid([x, 4.5, 0.0], [0.1, 3.0, 30.0], 0.0);
        let id = mesh.add_obstacle(&shutter).unwrap();
        assert!(!joins(&mesh, top, EAST), "{x}");
        mesh.remove_obstacle(id).unwrap();
        assert!(joins(&mesh, top, EAST));
    }
}
