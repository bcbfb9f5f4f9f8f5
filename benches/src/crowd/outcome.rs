//! Whether a crowd gets its paths, arrives in time, and keeps its agents apart.

use anyhow::Result;

use super::contenders::Contender;
use super::scene::{Scene, mean_trip};
use super::{DT, SPEED, overlap, table};
use crate::mesh::levels::Settings;
use crate::mesh::soup::distance;

/// An agent is in time within so many of its lone times, and so many seconds more.
const LONE_TIMES: f32 = 3.0;
const GRACE: f32 = 10.0;

pub fn header() {
    let title = format!(
        "The same crowds, until every agent has arrived or is late. One is in time if it comes \
        within a radius of its goal in {LONE_TIMES} times its lone time and {GRACE} s. Overlap is \
        a share of two agents' summed radii, and is looked for after every step."
    );
    let columns =
        ["Crowd", "In time", "Worst overlap", "Half have paths", "All have", "Mean trip", "Run"];
    table::header(&title, &columns);
}

/// `lengths` are those of the crowd's own library's paths.
pub fn report(name: &str, mut crowd: impl Contender, scene: &Scene, lengths: &[f32]) -> Result<()> {
    let Settings { radius, height, .. } = scene.settings;
    let count = scene.trips.len();
    let deadline = |agent: usize| LONE_TIMES * lengths[agent] / SPEED + GRACE;
    let (mut under_way, mut pathless): (Vec<_>, Vec<_>) = (0..count).map(|it| (it, it)).unzip();
    let (mut in_time, mut worst, mut steps) = (0, 0.0_f32, 0);
    // For each agent that has a path, when it came; earliest first.
    let mut waits = Vec::new();
    while !under_way.is_empty() {
        crowd.step()?;
        steps += 1;
        let (now, agents) = (steps as f32 * DT, crowd.look());
        let has_arrived = |agent: &mut usize| {
            let (at, goal) = (agents[*agent].position, scene.trips[*agent][1]);
            distance(at, goal) <= radius && (at[1] - goal[1]).abs() < height
        };
        under_way.retain(|&agent| now <= deadline(agent));
        in_time += under_way.extract_if(.., has_arrived).count();
        waits.extend(pathless.extract_if(.., |agent| agents[*agent].has_path).map(|_| now));
        let positions = agents.iter().map(|agent| agent.position).collect();
        worst = worst.max(overlap::worst(positions, radius, height));
    }

    let run = format!("{:.0} s", steps as f32 * DT);
    let wait = |agents: usize| match waits.get(agents - 1) {
        Some(wait) => format!("{wait:.2} s"),
        None => format!("over {run}"),
    };
    let cells = [
        name.to_owned(),
        format!("{:.2}%", 100.0 * in_time as f32 / count as f32),
        format!("{:.1}%", 100.0 * worst),
        wait(count.div_ceil(2)),
        wait(count),
        mean_trip(lengths),
        run,
    ];
    table::row(count, &cells);
    Ok(())
}
