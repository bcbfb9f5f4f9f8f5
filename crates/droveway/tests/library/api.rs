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
    check::<(Level, Object, ObjectId, BakeSettings, Body, BakeStage, Voxel, NavMesh, Tile, Polygon)>(
    );
    check::<(MeshEdit, Added, Volume, AreaVolumeId, Link, LinkId, Ray, Wall, SavedHeader, SavedKind)>(
    );
    check::<(Pathfinder<NavMesh>, Path<NavMesh>, Crowd<NavMesh>, Agent<NavMesh>, Order<NavMesh>)>();
    check::<(Patrol<NavMesh>, PatrolMode, Movement, MovingObstacle<Grid>, MovingObstacleId)>();
    check::<(Crossing<[f32; 3]>, FlowField)>();
    check::<(Flock, FlockSettings, FlockRule, FlockBounds, FlockPlane, Boid, BoidId, Perception)>();
    check::<(Collider, ColliderId, Beacon, BeaconId)>();
    const fn check_without_clone<T: Send + Sync + std::fmt::Debug>() {}
    check_without_clone::<(Baker, BakeProgress)>();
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

#[test]
fn an_id_is_a_number_that_is_never_zero_and_no_other_number_is_an_id() {
    let grid = Grid::covering([0.0, 0.0], [5.0, 5.0], 1.0).unwrap();
    let mut crowd = Crowd::new(&CrowdSettings::default());
    let first = crowd.add(&grid, [1.0, 1.0], &AgentSettings::default()).unwrap();
    crowd.remove(first).unwrap();
    let second = crowd.add(&grid, [2.0, 1.0], &AgentSettings::default()).unwrap();
    assert_eq!([first, second].map(AgentId::to_bits), [1, 1 << 32 | 1]);
    assert_eq!([crowd.len(), Crowd::<Grid>::from_bytes(&crowd.to_bytes()).unwrap().len()], [1, 1]);
    assert_eq!(format!("{first:?}"), "AgentId(1)");
    assert_eq!(AgentId::from_bits(second.to_bits()), second);

    let mut level = Level::new();
    let object = level.add(Object::empty()).unwrap();
    assert_eq!((object.to_bits(), ObjectId::from_bits(1)), (1, object));
    for bits in [0, 2, 2 << 32 | 1, u64::MAX] {
        let error = crowd.agent(AgentId::from_bits(bits)).unwrap_err();
        assert_eq!(error.to_string(), format!("agent {bits} was removed, or never added"));
        assert_eq!(level.remove(ObjectId::from_bits(bits)).unwrap_err().kind(), ErrorKind::StaleId);
    }
}

#[test]
fn a_crowds_budget_can_be_raised() {
    let grid = Grid::covering([0.0, 0.0], [9.0, 9.0], 1.0).unwrap();
    let mut crowd = Crowd::new(&CrowdSettings::default().with_planning_budget(0));
    for row in 0..9_u8 {
        let id = crowd.add(&grid, [0.5, f32::from(row)], &AgentSettings::default()).unwrap();
        crowd.order(id, Order::go_to([8.5, f32::from(row)])).unwrap();
    }
    for (budget, waiting) in [(0, 8), (100_000, 0)] {
        crowd.set_settings(&crowd.settings().clone().with_planning_budget(budget));
        crowd.step(&grid, 0.01, &mut Vec::new()).unwrap();
        let planning = crowd.agents().filter(|(_, it)| it.state() == AgentState::Planning);
        assert_eq!(planning.count(), waiting);
    }
}
