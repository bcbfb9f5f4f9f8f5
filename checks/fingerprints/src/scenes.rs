//! The bakes, edits, paths and runs of the built-in scenes.

use droveway::internal::Instructions;
use droveway::{Grid, NavMesh, PathOptions, Pathfinder, Shape, Surface, Volume};
use droveway_scene::{BuiltIn, Scene, Simulation, World};

use crate::Report;

/// How many hashes a run reports, so that a difference can be placed in time.
const MARKS: u64 = 10;
/// The largest are slow under emulation, so they end early, and their events come before that.
const SHORTENED: [(&str, &str); 3] = [
    ("army", "events.0.time=5 seconds=8"),
    ("birds", "events.0.time=2 events.1.time=3 events.2.time=4 seconds=5"),
    ("town", "events.0.time=1 events.1.time=2 events.2.time=3 seconds=4"),
];
/// Large enough that every stage of a flock's step is shared among the threads.
const SWARM: &str = "seconds = 0.2\n[[flocks]]\ncount = 20000\nbounds = { sphere = 40 }";
/// The paths are between the places of so many agents, each at the start and at the end of the run.
const MOST_TRIPS: usize = 24;

pub(crate) fn all(instructions: Instructions, only_flocks: bool, report: Report) {
    for (name, text) in BuiltIn::ALL.iter().map(|it| (it.name, it.text)).chain([("swarm", SWARM)]) {
        if !only_flocks || text.contains("[[flocks]]") {
            let report = |what: &str, hash| report(&format!("{name}: {what}"), hash);
            let overrides = SHORTENED.iter().filter(|it| it.0 == name);
            let overrides: Vec<_> =
                overrides.flat_map(|it| it.1.split(' ')).map(String::from).collect();
            let start = Simulation::new(&Scene::new(name, text), &overrides);
            run(&start.expect("a built-in scene is sound"), instructions, &report);
        }
    }
}

fn run(start: &Simulation, instructions: Instructions, report: Report) {
    report("the start", start.state_hash());
    let (mut now, steps) = (start.clone(), start.total_steps());
    for mark in 1..=MARKS {
        now.impose(instructions);
        while now.steps() < steps * mark / MARKS {
            now.step().expect("a built-in scene runs");
        }
        report(&format!("step {}", now.steps()), now.state_hash());
        // What one platform saves, then, every other goes on from.
        if mark == MARKS / 2 {
            let bytes = now.to_bytes();
            report("its saved file", checksum(&bytes));
            now = start.clone().resume(&bytes).expect("a saved run resumes").0;
        }
    }
    if let Some((start, end)) = start.on_grid().zip(now.on_grid()) {
        on_grid(end.map().clone(), &trips(start, end), report);
    }
    if let Some((start, end)) = start.on_mesh().zip(now.on_mesh()) {
        on_mesh(end.map().clone(), &trips(start, end), report);
    }
}

/// Not a CRC: a saved file ends in its own, which would make that of all such files equal.
fn checksum(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0, |hash: u64, &it| (hash ^ u64::from(it)).wrapping_mul(0x100_0000_01b3))
}

fn trips<S: Surface>(start: &World<S>, end: &World<S>) -> Vec<[S::Point; 2]> {
    let places =
        |world: &World<S>| world.members().map(|it| it.agent.position()).collect::<Vec<_>>();
    let ends = places(start).into_iter().zip(places(end).into_iter().rev());
    ends.take(MOST_TRIPS).map(Into::into).collect()
}

fn paths<S: Surface>(surface: &S, trips: &[[S::Point; 2]], kinds: &[PathOptions]) -> u64 {
    let (mut finder, mut bytes) = (Pathfinder::new(), Vec::new());
    for (&[from, to], options) in
        trips.iter().flat_map(|it| kinds.iter().map(move |kind| (it, kind)))
    {
        let path = finder.find(surface, from, to, options).expect("the query is sound");
        let numbers = path.points().iter().flat_map(AsRef::<[f32]>::as_ref).copied();
        bytes.extend(numbers.chain(path.length()).chain(path.cost()).flat_map(f32::to_le_bytes));
    }
    checksum(&bytes)
}

fn options() -> [PathOptions; 2] {
    let plain = PathOptions::default().with_partial(true);
    [plain.clone(), plain.with_area_cost(1, 2.5).with_follow_ground(true)]
}

fn on_grid(mut grid: Grid, trips: &[[[f32; 2]; 2]], report: Report) {
    let ([plain, priced], unit) = (options(), grid.cell_size());
    let loose = priced.clone().with_any_angle(true).with_radius(0.7 * unit);
    let kinds = [plain, priced, loose];
    report("paths", paths(&grid, trips, &kinds));
    for (turn, [from, to]) in (0_u8..).zip(trips) {
        let at = |share: f32| [0, 1].map(|it| from[it] + (to[it] - from[it]) * share);
        let wall = Shape::rectangle(at(0.4), [3.0 * unit, unit], 13.0 + 29.0 * f32::from(turn));
        grid.add_obstacle(&wall).expect("the wall is sound");
        grid.fill_area(&Shape::circle(at(0.7), 2.3 * unit), 1).expect("the area is sound");
    }
    report("edits", grid.state_hash());
    report("paths after edits", paths(&grid, trips, &kinds));
    grid.prepare().expect("the tables fit");
    report("prepared paths", paths(&grid, trips, &kinds));
}

fn on_mesh(mut mesh: NavMesh, trips: &[[[f32; 3]; 2]], report: Report) {
    let polygons = |mesh: &NavMesh| {
        let corners = mesh.polygons(0).flat_map(|it| it.corners()).flatten();
        checksum(&corners.flat_map(f32::to_le_bytes).collect::<Vec<_>>())
    };
    report("baked polygons", polygons(&mesh));
    report("paths", paths(&mesh, trips, &options()));
    for (turn, [from, to]) in (0_u8..).zip(trips) {
        let at = |share: f32| [0, 1, 2].map(|it| from[it] + (to[it] - from[it]) * share);
        let wall = Volume::cuboid(at(0.4), [2.0, 9.0, 0.5], 13.0 + 29.0 * f32::from(turn));
        mesh.add_obstacle(&wall).expect("the wall is sound");
        mesh.add_area_volume(&Volume::cylinder(at(0.7), 2.3, 9.0), 1).expect("the area is sound");
    }
    report("edited polygons", polygons(&mesh));
    report("paths after edits", paths(&mesh, trips, &options()));
    mesh.prepare().expect("the tables fit");
    report("prepared paths", paths(&mesh, trips, &options()));
}
