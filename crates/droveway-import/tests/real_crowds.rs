//! Crowds with random goals on the 3D levels in `$DROVEWAY_DATA/meshes`. `--nocapture` shows their figures.

#[path = "../../droveway/tests/crowds/overlap.rs"]
mod overlap;
mod real_levels;

use droveway::{
    AgentSettings, AgentState, Crowd, CrowdSettings, NavMesh, Order, PathOptions, Pathfinder,
};
use fastrand::Rng;

use self::overlap::worst_overlap;
use self::real_levels::*;

type Point = [f32; 3];

fn apart(a: Point, b: Point) -> f32 {
    (a[0] - b[0]).hypot(a[2] - b[2])
}

/// Starts and reachable goals, uniform by area, each two diameters from the others on its floor.
fn trips(mesh: &NavMesh, count: usize, random: &mut Rng) -> Vec<[Point; 2]> {
    let (mut finder, options, body) =
        (Pathfinder::new(), PathOptions::default(), &mesh.bodies()[0]);
    let polygons: Vec<_> = mesh.polygons(0).collect();
    let total: f32 = polygons.iter().map(|it| it.size()).sum();
    let mut trips: Vec<[Point; 2]> = Vec::new();
    while trips.len() < count {
        let mut left = random.f32() * total;
        let Some(polygon) = polygons.iter().find(|it| (left -= it.size(), left <= 0.0).1) else {
            continue;
        };
        let corner = polygon.corners().next().unwrap();
        let mut any = || {
            finder
                .random_point(mesh, corner, f32::INFINITY, random.u64(..), &options)
                .unwrap()
                .unwrap()
        };
        let trip = [any(), any()];
        let clash = |a: Point, b: Point| {
            apart(a, b) < 4.0 * body.radius && (a[1] - b[1]).abs() < body.height
        };
        if !trips.iter().any(|it| clash(it[0], trip[0]) || clash(it[1], trip[1])) {
            trips.push(trip);
        }
    }
    trips
}

fn check(mesh: &NavMesh, count: usize, seeds: u64) {
    let (options, radius) = (PathOptions::default(), mesh.bodies()[0].radius);
    let seeds = std::env::var("DROVEWAY_SEEDS").map_or(seeds, |it| it.parse().unwrap());
    let mut worst = 0;
    for seed in 0..seeds {
        let (mut crowd, mut finder) = (Crowd::new(&CrowdSettings::default()), Pathfinder::new());
        let walker = |[from, to]: [Point; 2]| {
            let id = crowd.add(mesh, from, &AgentSettings::default()).unwrap();
            crowd.order(id, Order::go_to(to)).unwrap();
            (
                id,
                to,
                3.0 * finder.find(mesh, from, to, &options).unwrap().length().unwrap() / 3.5 + 10.0,
            )
        };
        let mut left: Vec<_> =
            trips(mesh, count, &mut Rng::with_seed(seed)).into_iter().map(walker).collect();
        let (mut late, mut overlap, mut step) = (Vec::new(), 0.0_f32, 0_u16);
        while !left.is_empty() {
            crowd.step(mesh, 1.0 / 60.0, &mut Vec::new()).unwrap();
            step += 1;
            assert!(step != 2 || crowd.agents().all(|(_, it)| it.state() != AgentState::Planning));
            left.retain(|&(id, goal, limit)| {
                let agent = crowd.agent(id).unwrap();
                let there = apart(agent.position(), goal) <= radius
                    && (agent.position()[1] - goal[1]).abs() < 1.0;
                let overdue = !there && f32::from(step) / 60.0 > limit;
                late.extend(overdue.then(|| format!("{agent:?} at {limit} s")));
                !there && !overdue
            });
            let places = crowd.agents().map(|(_, it)| it.position());
            overlap =
                overlap.max(worst_overlap(places.map(|[x, y, z]| ([x, z], y, radius)).collect()));
            for (_, agent) in crowd.agents().skip(usize::from(step % 8)).step_by(8) {
                let (at, found) =
                    (agent.position(), mesh.nearest(agent.position(), &options).unwrap());
                assert!(
                    found.is_some_and(|it| apart(it, at) < 0.01 && (it[1] - at[1]).abs() < 0.05),
                    "{agent:?} {found:?}"
                );
            }
        }
        println!("seed {seed}: {} of {count} late, overlap {overlap:.3} {late:#?}", late.len());
        assert!(overlap <= 0.25);
        worst = worst.max(late.len());
    }
    assert!(100 * worst <= count);
}

macro_rules! levels {
    ($($name:ident: $baked:expr, $count:expr, $seeds:expr;)*) => {$(
        #[test]
        #[ignore = "needs the levels in $DROVEWAY_DATA"]
        fn $name() {
            check(&$baked.1, $count, $seeds);
        }
    )*};
}

levels! {
    in_nav_test_99_of_100_arrive: nav_test(), 100, 3;
    in_pandora_99_of_100_arrive: pandora(), 100, 3;
    in_resoforge_99_of_100_arrive: resoforge(), 100, 3;
    in_the_town_990_of_1000_arrive: town(), 1000, 1;
    in_undulating_99_of_100_arrive: undulating(), 100, 3;
    in_zdm2_99_of_100_arrive: zdm2(), 100, 3;
}
