//! Warm queries and steps allocate nothing. The allocator counts every thread, so this test runs
//! without the test harness, whose own thread allocates.

use std::alloc::System;

use droveway::{
    AgentSettings, BakeSettings, Beacon, Collider, Crowd, CrowdSettings, Flock, FlockSettings,
    FlowField, Grid, Level, Link, Moves, NavMesh, Object, Order, Path, PathOptions, Pathfinder,
    Patrol, Reason, Search, Shape, Volume,
};
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

fn allocations(work: impl FnOnce()) -> usize {
    let region = Region::new(HEAP);
    work();
    region.change().allocations + region.change().reallocations
}

fn main() {
    // The threads of a pool allocate as they start.
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    on_a_grid();
    on_terrain();
    on_a_mesh();
    in_a_crowd();
    in_a_flock();
    in_a_rewind();
    an_island_takes_no_search();
}

fn on_a_grid() {
    let mut grid = Grid::covering([0.0, 0.0], [100.0, 100.0], 1.0).unwrap();
    for at in [[30.0, 30.0], [70.0, 40.0], [45.0, 75.0]] {
        grid.add_obstacle(&Shape::circle(at, 14.0)).unwrap();
    }
    let (mut finder, mut path) = (Pathfinder::new(), Path::new());
    let (mut crowd, mut events) = (Crowd::new(&CrowdSettings::default()), Vec::new());
    let agent = crowd.add(&grid, [1.0, 1.0], &AgentSettings::default()).unwrap();

    let mut play = || {
        for moves in [Moves::Eight, Moves::EightCuttingCorners, Moves::Four] {
            grid.set_moves(moves);
            for goal in [[99.0, 99.0], [30.0, 30.0], [-5.0, 60.0], [1.0, 1.0]] {
                for search in [Search::Fastest, Search::AStar] {
                    let options = PathOptions::default().with_partial(true).with_search(search);
                    finder.find_into(&grid, [2.0, 3.0], goal, &options, &mut path).unwrap();
                }
                crowd.order(agent, Order::go_to(goal)).unwrap();
                (0..100).for_each(|_| crowd.step(&grid, 1.0, &mut events).unwrap());
            }
        }
    };
    assert!(allocations(&mut play) > 0);
    assert_eq!(allocations(&mut play), 0);
}

fn on_terrain() {
    let mut grid = Grid::covering([0.0, 0.0], [100.0, 100.0], 1.0).unwrap();
    grid.add_obstacle(&Shape::circle([30.0, 30.0], 14.0)).unwrap();
    grid.fill_area(&Shape::circle([60.0, 60.0], 25.0), 1).unwrap();
    let (muddy, mut prepared) = (PathOptions::default().with_area_cost(1, 3.0), grid.clone());
    prepared.prepare_for(&muddy).unwrap();
    let kinds = [PathOptions::default(), muddy.clone(), muddy.with_radius(1.5)];
    let (mut finder, mut path, mut field) = (Pathfinder::new(), Path::new(), FlowField::new());
    let (start, goals) = ([4.0, 5.0], [[95.0, 95.0], [60.0, 60.0]]);

    let mut upstairs = grid.clone();
    upstairs.add_obstacle(&Shape::circle([50.0, 50.0], 35.0)).unwrap();

    let mut play = || {
        for (grid, options) in [&grid, &prepared, &upstairs]
            .into_iter()
            .flat_map(|it| kinds.each_ref().map(|kind| (it, kind)))
        {
            for options in [options, &options.clone().with_any_angle(true)] {
                finder.find_into(grid, start, goals[0], options, &mut path).unwrap();
                finder.find_nearest_into(grid, start, goals, options, &mut path).unwrap();
            }
            finder.flow_field_into(grid, goals, options, &mut field).unwrap();
            finder.within_budget_into(grid, start, 30.0, options, &mut field).unwrap();
        }
    };
    assert!(allocations(&mut play) > 0);
    assert_eq!(allocations(&mut play), 0);
}

/// Ground with pillars, stairs and mud, and a tower whose top is an island.
fn yard() -> NavMesh {
    let mut level = Level::new();
    level.add(Object::cuboid([50.0, 1.0, 50.0]).at([0.0, -0.5, 0.0])).unwrap();
    level.add(Object::cuboid([6.0; 3]).at([15.0, 3.0, -15.0])).unwrap();
    level.add(Object::stairs([4.0, 3.0, 6.0], 12).at([-15.0, 1.5, 15.0])).unwrap();
    for at in [-12.0, -5.0, 4.0, 13.0] {
        level.add(Object::cylinder(2.0, 3.0).at([at, 1.5, at])).unwrap();
    }
    let mut mesh = NavMesh::bake(&level, &BakeSettings::default()).unwrap();
    mesh.add_area_volume(&Volume::cuboid([0.0; 3], [40.0, 1.0, 3.0], 20.0), 1).unwrap();
    mesh
}

fn on_a_mesh() {
    let [plain, mut prepared, mut linked] = [(); 3].map(|()| yard());
    prepared.prepare().unwrap();
    linked.add_link(&Link::new([-18.0, 0.0, -20.0], [10.0, 0.0, 20.0]).with_cost(1.0)).unwrap();
    let (mut finder, mut path) = (Pathfinder::new(), Path::new());
    let (mut crowd, mut events) = (Crowd::new(&CrowdSettings::default()), Vec::new());
    let (start, base) = ([-20.0, 0.0, -20.0], || PathOptions::default().with_partial(true));
    let agent = crowd.add(&plain, start, &AgentSettings::default()).unwrap();

    let mut play = || {
        for goal in [[20.0, 0.0, 20.0], [-15.0, 2.5, 17.0], [15.0, 6.0, -15.0], [99.0; 3], start] {
            for mesh in [&plain, &prepared, &linked] {
                let muddy = base().with_area_cost(1, 4.0);
                for options in [base(), base().with_area_mask(1), muddy.with_follow_ground(true)] {
                    finder.find_into(mesh, start, goal, &options, &mut path).unwrap();
                    assert!(path.length().is_some());
                }
            }
            crowd.order(agent, Order::go_to(goal)).unwrap();
            (0..100).for_each(|_| crowd.step(&plain, 1.0, &mut events).unwrap());
        }
    };
    assert!(allocations(&mut play) > 0);
    assert_eq!(allocations(&mut play), 0);
}

/// Agents cross back and forth through each other, while some chase and some gather.
fn in_a_crowd() {
    let (mesh, settings) = (yard(), AgentSettings::default());
    let (mut crowd, mut events) = (Crowd::new(&CrowdSettings::default()), Vec::with_capacity(1024));
    let place = |number: u16| {
        [-22.0 + 1.5 * f32::from(number / 25), 0.0, 1.2 * f32::from(number % 25) - 22.0]
    };
    let ids: Vec<_> = (0..100).map(|it| crowd.add(&mesh, place(it), &settings).unwrap()).collect();
    for (number, &id) in (0..).zip(&ids) {
        let ([x, y, z], centre) = (place(number), [0.0, 0.0, -10.0]);
        let order = match number % 5 {
            0 => Order::go_to(centre),
            1 => Order::chase(ids[2]),
            _ => Order::patrol(&Patrol::new([[x, y, z], [-x, y, z + 14.0]])),
        };
        crowd.order(id, order).unwrap();
    }
    let mut play = |steps| (0..steps).for_each(|_| crowd.step(&mesh, 0.05, &mut events).unwrap());
    assert!(allocations(|| play(2400)) > 0);
    assert_eq!(allocations(|| play(600)), 0);
}

/// After its first step it needs no more memory, however far its boids spread or stray.
fn in_a_flock() {
    for settings in [FlockSettings::birds(), FlockSettings::classic()] {
        let mut flock = Flock::new(&settings).unwrap();
        let ids = flock.spawn(3000, &Volume::sphere([0.0; 3], 5.0)).unwrap();
        flock.add_obstacle(&Collider::sphere([9.0; 3], 4.0).with_velocity([-1.0; 3])).unwrap();
        flock.add_beacon(&Beacon::predator([0.0; 3])).unwrap();
        assert!(allocations(|| flock.step(0.05).unwrap()) > 0);
        let play = || {
            (0..200).for_each(|_| flock.step(0.05).unwrap());
            flock.teleport(ids[7], [1e6, -1e6, 1e6], [1.0; 3]).unwrap();
            flock.set_settings(&settings.clone().with_radius(0.5)).unwrap();
            (0..20).for_each(|_| flock.step(0.05).unwrap());
        };
        assert_eq!(allocations(play), 0);
    }
}

/// Once a snapshot has held a stretch of play, copying to it and back takes no more memory.
fn in_a_rewind() {
    let (mut mesh, settings) = (yard(), AgentSettings::default());
    mesh.add_obstacle(&Volume::prism([[3.0, -3.0], [9.0, -4.0], [5.0, -8.0]], -1.0, 2.0)).unwrap();
    mesh.add_link(&Link::new([-18.0, 0.0, -20.0], [10.0, 0.0, 20.0]).with_cost(1.0)).unwrap();
    mesh.prepare().unwrap();
    let mut grid = Grid::covering([0.0; 2], [99.0; 2], 1.0).unwrap();
    grid.add_obstacle(&Shape::polygon([[3.0, 3.0], [9.0, 4.0], [5.0, 8.0]])).unwrap();
    let mut crowd = Crowd::new(&CrowdSettings::default());
    for z in (-20..20_i8).step_by(2).map(f32::from) {
        let ends = [[-22.0, 0.0, z], [22.0, 0.0, -z]];
        let id = crowd.add(&mesh, ends[0], &settings).unwrap();
        let order = if z < 0.0 { Order::go_to(ends[1]) } else { Order::patrol(&Patrol::new(ends)) };
        crowd.order(id, order).unwrap();
    }
    let mut flock = Flock::new(&FlockSettings::birds()).unwrap();
    flock.spawn(300, &Volume::sphere([0.0; 3], 5.0)).unwrap();
    flock.add_obstacle(&Collider::sphere([9.0; 3], 4.0)).unwrap();

    let start = (crowd, flock, grid, mesh);
    let (mut now, mut saved, mut events) = (start.clone(), start.clone(), Vec::with_capacity(99));
    type Game = (Crowd<NavMesh>, Flock, Grid, NavMesh);
    let copy = |to: &mut Game, from: &Game| {
        to.0.clone_from(&from.0);
        to.1.clone_from(&from.1);
        to.2.clone_from(&from.2);
        to.3.clone_from(&from.3);
    };
    let mut step = |now: &mut Game| {
        now.0.step(&now.3, 0.05, &mut events).unwrap();
        now.1.step(0.05).unwrap();
    };
    let mut play = || {
        copy(&mut now, &start);
        for _ in 0..300 {
            copy(&mut saved, &now);
            (0..2).for_each(|_| step(&mut now));
            copy(&mut now, &saved);
            step(&mut now);
        }
    };
    assert!(allocations(&mut play) > 0);
    assert_eq!(allocations(&mut play), 0);
}

/// A new pathfinder has no memory, so any search would allocate.
fn an_island_takes_no_search() {
    let (mesh, mut finder, mut path) = (yard(), Pathfinder::new(), Path::new());
    let (start, top, options) = ([-20.0, 0.0, -20.0], [15.0, 6.0, -15.0], PathOptions::default());
    let find = || finder.find_into(&mesh, start, top, &options, &mut path).unwrap();
    assert_eq!((allocations(find), path.reason()), (0, Some(Reason::Disconnected)));
}
