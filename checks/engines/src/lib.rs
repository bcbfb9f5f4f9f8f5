//! One short game, played through the Rust interface. C, C# and Bevy play the same one through
//! theirs, and must end with the same hashes.
//!
//! Every number here is exact in an `f32`, and every setting that is not named has its default.

use droveway::{
    AgentSettings, BakeSettings, Beacon, Collider, Crowd, CrowdSettings, Error, Flock, FlockBounds,
    FlockSettings, Grid, Level, Link, NavMesh, Object, Order, Patrol, PatrolMode, Shape, Volume,
};

/// The length of a step, in seconds. It is that of Bevy's fixed step.
pub const DT: f32 = 1.0 / 64.0;
/// How many steps the game lasts.
pub const STEPS: u32 = 640;
/// How many steps the guard patrols for, before it is told to chase.
pub const PATROL_STEPS: u32 = 256;

/// Plays the game, and returns the name and the state hash of each of its parts.
///
/// # Errors
///
/// The library refused a call.
pub fn play() -> Result<[(&'static str, u64); 5], Error> {
    let [mesh, mesh_crowd] = chase_on_a_mesh()?;
    let [grid, grid_crowd] = walk_on_a_grid()?;
    Ok([
        ("mesh", mesh),
        ("mesh-crowd", mesh_crowd),
        ("grid", grid),
        ("grid-crowd", grid_crowd),
        ("flock", flee_a_hawk()?),
    ])
}

/// A player goes round a cart and a wall, and up a ladder. A guard patrols, and then follows.
fn chase_on_a_mesh() -> Result<[u64; 2], Error> {
    let mut level = Level::new();
    level.add(Object::cuboid([30.0, 1.0, 30.0]).at([0.0, -0.5, 0.0]))?;
    level.add(Object::cuboid([1.0, 3.0, 12.0]).at([0.0, 1.5, 0.0]))?;
    level.add(Object::cuboid([6.0, 2.0, 6.0]).at([10.0, 1.0, -8.0]))?;
    let mut mesh = NavMesh::bake(&level, &BakeSettings::default())?;
    mesh.add_obstacle(&Volume::cuboid([-6.0, 1.0, -4.0], [2.0, 2.0, 2.0], 0.0))?;
    mesh.add_link(&Link::new([5.5, 0.0, -8.0], [8.0, 2.0, -8.0]))?;

    let mut crowd = Crowd::new(&CrowdSettings::default());
    let player = crowd.add(&mesh, [-10.0, 0.0, -2.0], &AgentSettings::default())?;
    let guard = crowd.add(&mesh, [4.0, 0.0, 10.0], &AgentSettings::default().with_speed(5.0))?;
    let beat = Patrol::new([[-4.0, 0.0, 10.0], [10.0, 0.0, 8.0]]).with_mode(PatrolMode::Loop);
    crowd.order(player, Order::go_to([11.0, 2.0, -9.0]))?;
    crowd.order(guard, Order::patrol(&beat))?;

    let mut events = Vec::new();
    for step in 0..STEPS {
        if step == PATROL_STEPS {
            crowd.order(guard, Order::chase(player))?;
        }
        crowd.step(&mesh, DT, &mut events)?;
    }
    Ok([mesh.state_hash(), crowd.state_hash()])
}

/// A walker goes round a rock, and is still on its way at the end.
fn walk_on_a_grid() -> Result<[u64; 2], Error> {
    let mut grid = Grid::covering([0.0, 0.0], [20.0, 12.0], 0.5)?;
    grid.add_obstacle(&Shape::circle([8.0, 6.0], 2.0))?;

    let mut crowd = Crowd::new(&CrowdSettings::default());
    let walker = crowd.add(&grid, [1.0, 5.0], &AgentSettings::default().with_speed(1.5))?;
    crowd.order(walker, Order::go_to([18.0, 8.0]))?;

    let mut events = Vec::new();
    for _ in 0..STEPS {
        crowd.step(&grid, DT, &mut events)?;
    }
    Ok([grid.state_hash(), crowd.state_hash()])
}

/// Birds keep clear of a ball and of a hawk that hovers.
fn flee_a_hawk() -> Result<u64, Error> {
    let sky = FlockBounds::sphere([0.0, 20.0, 0.0], 15.0);
    let mut flock = Flock::new(&FlockSettings::birds().with_bounds(sky))?;
    flock.spawn(100, &Volume::sphere([0.0, 20.0, 0.0], 8.0))?;
    flock.add_obstacle(&Collider::sphere([5.0, 20.0, 0.0], 2.0))?;
    flock.add_beacon(&Beacon::predator([-5.0, 22.0, 0.0]))?;

    for _ in 0..STEPS {
        flock.step(DT)?;
    }
    Ok(flock.state_hash())
}
