//! Promises about the types themselves.

use droveway::draw::{Drawing, Line, Point, Tag, Triangle, Voxel};
use droveway::*;

/// It holds if it compiles.
const _PUBLIC_TYPES_ARE_SEND_AND_SYNC: () = {
    const fn check<T: Send + Sync + Clone + std::fmt::Debug + 'static>() {}
    check::<(Grid, GridEdit, Moves, ObstacleId, StepCosts, Shape, Error, ErrorKind)>();
    check::<(Pathfinder<Grid>, Path<Grid>, PathOptions, PathStatus, Reason, Search, Heuristic)>();
    check::<(Crowd<Grid>, Agent<Grid>, Order<Grid>, AgentId, AgentState, Event, EventKind)>();
    check::<(AgentSettings, CrowdSettings, Unreachable, Drawing, Point, Line, Triangle, Tag)>();
    check::<(Level, Object, ObjectId, BakeSettings, Body, Stage, Voxel, NavMesh, Tile, Polygon)>();
    check::<(MeshEdit, Added, Volume, VolumeId, Link, LinkId, Ray, Wall, SavedHeader, SavedKind)>();
    check::<(Pathfinder<NavMesh>, Path<NavMesh>, Crowd<NavMesh>, Agent<NavMesh>, Order<NavMesh>)>();
    check::<(Patrol<NavMesh>, PatrolMode, Movement, MovingObstacle<Grid>, MovingObstacleId)>();
    check::<(Crossing<[f32; 3]>, FlowField)>();
    check::<(Flock, FlockSettings, FlockRule, FlockBounds, Plane, Boid, BoidId, Perception)>();
    check::<(Collider, Beacon, BeaconId)>();
    const fn check_without_clone<T: Send + Sync + std::fmt::Debug>() {}
    check_without_clone::<(Baker, Progress)>();
};

#[test]
fn code_can_be_written_once_for_every_surface() {
    fn walk<S: Surface>(surface: &S, from: S::Point, to: S::Point) -> Result<S::Point, Error> {
        let mut crowd = Crowd::new(&CrowdSettings::default());
        let id = crowd.add(surface, from, &AgentSettings::default())?;
        crowd.order(id, Order::go_to(to))?;
        crowd.step(surface, 100.0, &mut Vec::new())?;
        Ok(crowd.agent(id)?.position())
    }
    let grid = Grid::covering((0.0, 0.0), (5.0, 5.0), 1.0).unwrap();
    assert_eq!(walk(&grid, [1.0, 1.0], [4.0, 2.0]).unwrap(), [4.0, 2.0]);
    let mut level = Level::new();
    level.add(Object::cuboid([9.0, 2.0, 9.0])).unwrap();
    let mesh = NavMesh::bake(&level, &BakeSettings::default()).unwrap();
    assert_eq!(walk(&mesh, [0.0, 1.0, 0.0], [3.0, 1.0, 2.0]).unwrap(), [3.0, 1.0, 2.0]);
}
