//! What each file holds. Neighbouring settings differ, so that none can be read for another.

use droveway::AgentState::{Arrived, Crossing, Moving, OffSurface, Paused};
use droveway::{
    Agent, AgentSettings, Beacon, Body, Collider, Crowd, EventKind, Flock, FlockBounds, FlockPlane,
    FlockSettings, Grid, Link, Movement, Moves, NavMesh, PathOptions, Pathfinder, Shape, StepCosts,
    Surface, Tile, Unreachable, Volume,
};
use random_calls::saved::{chunks, sealed};

use crate::files::*;

fn grid() -> Grid {
    let mut grid = Grid::covering([-3.0, 2.0], [21.0, 11.5], 0.5).unwrap();
    let gone = grid.add_obstacle(&Shape::circle([0.0, 4.0], 1.0)).unwrap();
    for shape in [
        Shape::rectangle([4.0, 7.0], [1.0, 6.0], 20.0).with_tolerance(0.05),
        Shape::capsule([8.0, 3.0], [9.0, 9.0], 0.5).with_layer(2),
        Shape::polygon([[12.0, 4.0], [15.0, 5.0], [13.0, 11.0]]),
    ] {
        grid.add_obstacle(&shape).unwrap();
    }
    grid.remove_obstacle(gone).unwrap();
    [[0, 0], [14, 10], [41, 22]].into_iter().for_each(|cell| grid.set_blocked(cell, true).unwrap());
    grid.fill_area(&Shape::circle([8.0, 11.0], 1.5), 3).unwrap();
    grid.set_moves(Moves::EightCuttingCorners);
    grid.set_step_costs(StepCosts::TenFourteen);
    grid.set_blocking_layers(!(1 << 2));
    grid.prepare_for(&PathOptions::default().with_radius(0.4).with_area_cost(3, 2.0)).unwrap();
    grid
}

#[test]
fn the_grid_has_its_cells_obstacles_rules_and_tables() {
    let (saved, made) = (Grid::from_bytes(GRID).unwrap(), grid());
    assert!(saved.to_bytes() == made.to_bytes() && saved.prepared_bytes().is_some());
    assert_eq!(saved.state_hash(), made.state_hash());
}

fn bodies() -> Vec<Body> {
    let troll = Body::default().with_name("트롤").with_radius(1.0).with_height(2.5);
    vec![Body::default().with_jump_down(4.0), troll]
}

fn obstacles() -> [Volume; 3] {
    [
        Volume::cuboid([6.0, 1.0, -6.0], [2.0, 2.5, 3.0], 30.0),
        Volume::cylinder([-6.0, 1.0, -6.0], 1.0, 2.0),
        Volume::sphere([-11.0, 0.5, 11.0], 1.5),
    ]
}

fn pond() -> Volume {
    Volume::prism([[8.0, 0.0], [12.0, 1.0], [9.0, 9.0]], -1.0, 1.5)
}

fn ladder() -> Link {
    Link::new([-7.0, 0.0, 7.0], [-3.0, 3.0, 7.0]).one_way().with_cost(2.0).with_area(3)
}

/// Ground 30 wide, with stairs up to a deck that is 3 high.
#[test]
fn the_mesh_has_its_floors_bodies_and_edits() {
    let mesh = NavMesh::from_bytes(MESH).unwrap();
    assert!(
        mesh.bodies() == bodies() && mesh.cell_size() == 0.5 && mesh.prepared_bytes().is_some()
    );
    assert!(mesh.obstacles().map(|it| it.1).eq(&obstacles()));
    assert!(mesh.area_volumes().map(|it| (it.1, it.2)).eq([(&pond(), 31)]));
    assert!(mesh.links().map(|it| it.1.is_enabled()).eq([true, false]));
    assert_eq!(mesh.links().next().unwrap().1, &ladder());
    for (body, floor) in [(0, 800.0), (1, 698.0)] {
        let found: f32 = mesh.polygons(body).map(|it| it.size()).sum();
        let (from, to) = ([0.0, 0.0, -12.0], [0.0, 3.0, 9.0]);
        let path = Pathfinder::new().find(&mesh, from, to, &PathOptions::default().with_body(body));
        let length = path.unwrap().length().unwrap();
        assert!((found - floor).abs() < 1.0 && (length - 21.0).abs() < 0.1, "{found} {length}");
    }
}

#[test]
fn the_tile_is_that_of_the_mesh() {
    let (tile, mut mesh) = (Tile::from_bytes(TILE).unwrap(), NavMesh::from_bytes(MESH).unwrap());
    let whole = mesh.state_hash();
    mesh.unload_tile([0, 0]);
    assert_ne!(mesh.state_hash(), whole);
    mesh.load_tile(&tile).unwrap();
    mesh.prepare().unwrap();
    assert_eq!((tile.position(), mesh.state_hash()), ([0, 0], whole));
}

fn odd_settings() -> AgentSettings {
    AgentSettings::default()
        .with_speed(4.5)
        .with_acceleration(9.0)
        .with_turn_speed(400.0)
        .with_stopping_distance(0.125)
        .with_movement(Movement::Forward)
        .with_unreachable(Unreachable::Stop)
        .with_any_angle(true)
        .with_radius(0.2)
        .with_height(1.75)
        .with_priority(7)
        .with_layer(3)
        .with_avoided_layers(0b1011)
        .with_avoids_jams(false)
        .with_area_mask(!(1 << 5))
        .with_watched_areas(1 << 3)
        .with_area_cost(2, 6.0)
}

/// In the order of their slots: one with odd settings that goes to `goal`, a chaser of that one, a guard on
/// patrol, one that is driven, one that is paused and one that is away. A cart rolls by.
///
/// As a later release would, it also reads the file without its derived chunk.
fn check_crowd<S: Surface<Point: PartialEq>>(file: &[u8], map: &S, [start, goal]: [S::Point; 2]) {
    let mut foreign = chunks(file);
    foreign.last_mut().unwrap().1[0] = 127;
    for file in [file, &sealed(&foreign)] {
        let mut crowd = Crowd::<S>::from_bytes(file).unwrap();
        let (ids, agents): (Vec<_>, Vec<&Agent<S>>) = crowd.agents().unzip();
        assert!(*agents[0].settings() == odd_settings() && agents[0].goal() == Some(goal));
        assert!(agents[0].position() == start, "{:?}", agents[0]);
        assert_eq!(agents[2].patrol_point(), Some(1));
        assert!(agents[3..6].iter().map(|it| it.state()).eq([Moving, Paused, OffSurface]));
        let carts = crowd.obstacles().map(|(_, it)| (it.radius(), it.height(), it.layer()));
        assert!(carts.eq([(0.75, 1.25, 2)]));

        let (mut events, mut visits) = (Vec::new(), Vec::new());
        for _ in 0..600 {
            crowd.step(map, 0.05, &mut events).unwrap();
            visits.extend(events.iter().filter_map(|it| match it.kind {
                EventKind::PatrolPoint { index, .. } => Some(index),
                _ => None,
            }));
        }
        let [leader, chaser] = [0, 1].map(|it| crowd.agent(ids[it]).unwrap());
        let is_at = |it: &Agent<S>, reach: f32| {
            let at = it.position();
            it.state() == Arrived
                && at.as_ref().iter().zip(goal.as_ref()).all(|(a, b)| (a - b).abs() < reach)
        };
        assert!(is_at(leader, 0.2) && is_at(chaser, 1.5), "{leader:?} {chaser:?}");
        assert_eq!(visits[..4], [1, 2, 1, 0]);
    }
}

#[test]
fn the_crowd_on_the_grid_has_its_agents_and_goes_on() {
    check_crowd(
        GRID_CROWD,
        &Grid::from_bytes(GRID).unwrap(),
        [[1.1530198, 5.5808053], [16.5, 7.0]],
    );
}

/// It also has one that is on the ladder.
#[test]
fn the_crowd_on_the_mesh_has_its_agents_and_goes_on() {
    let (mesh, mut crowd) =
        (NavMesh::from_bytes(MESH).unwrap(), Crowd::from_bytes(MESH_CROWD).unwrap());
    check_crowd(MESH_CROWD, &mesh, [[-9.084897, 0.0, -11.982972], [12.0, 0.0, -12.0]]);
    let (id, climber) = crowd.agents().last().unwrap();
    assert_eq!(climber.state(), Crossing);
    (0..100).for_each(|_| crowd.step(&mesh, 0.05, &mut Vec::new()).unwrap());
    let climber = crowd.agent(id).unwrap();
    assert!(climber.state() == Arrived && climber.position()[1] > 2.9, "{climber:?}");
}

fn flock_settings() -> FlockSettings {
    let mut it = FlockSettings::birds().with_seed(77).with_plane(FlockPlane::Xz);
    it.bounds = Some(FlockBounds::wrapping([1.0, 2.0, 3.0], [40.0, 50.0, 60.0]));
    [it.scale, it.radius, it.view_angle, it.separation] = [1.1, 3.1, 250.0, 8.1];
    [it.separation_radius, it.alignment, it.cohesion, it.wander] = [1.6, 2.1, 1.2, 1.3];
    [it.speed, it.cruise, it.min_speed, it.max_speed] = [4.1, 1.4, 2.6, 5.1];
    [it.force_limit, it.turn_speed, it.pitch_limit, it.banking] = [10.1, 6.1, 80.0, 0.9];
    [it.wall, it.wall_margin, it.avoidance, it.look_ahead] = [1.7, 6.2, 30.1, 1.35];
    [it.clearance, it.plane_offset] = [0.8, 0.5];
    it
}

fn colliders() -> [Collider; 5] {
    [
        Collider::sphere([9.0, 0.0, 1.0], 2.0),
        Collider::cuboid([-9.0, 0.0, 2.0], [1.0, 2.0, 3.0]).rotated([0.0, 1.0, 0.0, 0.0]),
        Collider::capsule([0.0, 0.0, 9.0], [0.0, 4.0, 9.0], 0.5),
        Collider::plane([0.0, -7.0, 0.0], [0.0, 1.0, 0.0]),
        Collider::height_field([3, 2], 2.0, vec![0.0, 1.0, 2.0, 3.0, 4.0, 5.0])
            .at([0.0, -20.0, 0.0]),
    ]
}

fn beacons() -> [Beacon; 2] {
    [
        Beacon::target([1.0, 2.0, 3.0]),
        Beacon::predator([4.0, 5.0, 6.0]).with_strength(7.0).with_range(8.0),
    ]
}

#[test]
fn the_flock_has_its_settings_boids_obstacles_and_beacons() {
    let flock = Flock::from_bytes(FLOCK).unwrap();
    assert!(*flock.settings() == flock_settings() && flock.len() == 11);
    assert!(flock.obstacles().map(|it| it.1).eq(&colliders()));
    assert!(flock.beacons().map(|it| it.1).eq(&beacons()));
    let last = flock.boids().last().unwrap();
    assert_eq!((last.position(), last.velocity()), ([2.0, 0.5, -3.0], [0.0, 0.0, 4.0]));
}
