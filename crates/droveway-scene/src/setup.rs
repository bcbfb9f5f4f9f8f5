//! A scene's keys to the simulation's first state. Every mistake in a scene is found here.

use std::collections::BTreeSet;

use droveway::{AgentId, AgentSettings, Crowd, CrowdSettings, Grid, GridEdit, Order, Unreachable};
use toml::Spanned;

use crate::error::Fault;
use crate::keys::{AgentKeys, Policy, SceneKeys};
use crate::script::Script;
use crate::values::not_negative;
use crate::{Scene, Simulation, grid, navmesh};

const MAX_RATE: f64 = 100_000.0;
const MIN_RATE: f64 = 0.001;
const MAX_STEPS: f64 = 1e9;

pub(crate) fn set_up(scene: &Scene, keys: &SceneKeys) -> Result<Simulation, Fault> {
    let (rate, total_steps) = clock(keys)?;
    let crowd = Crowd::new(&CrowdSettings::default().with_seed(keys.seed.unwrap_or(1)));
    let mut simulation = Simulation::empty(rate, total_steps, crowd);
    if let Some(table) = &keys.navmesh {
        let level = navmesh::level(scene, table)?;
        simulation.mesh = Some(level.bake().map_err(Fault::blame(table))?);
        simulation.level_file = level.file;
        return Ok(simulation);
    }
    let Some(table) = &keys.grid else {
        let mut spans =
            keys.agents.iter().map(Spanned::span).chain(keys.events.iter().map(Spanned::span));
        return spans.next().map_or(Ok(simulation), |span| {
            let fault =
                Fault::at(span.start, "agents and events need a level, and the scene has none");
            Err(fault.with_help("add a [grid] table, with a `size` or a `file`".to_owned()))
        });
    };
    let (mut grid, file) = grid::build(scene, table)?;
    let names = agent_names(&keys.agents)?;

    let mut script = Script::new(&grid, names.iter().map(String::as_str));
    let mut obstacles = Vec::new();
    for obstacle in &table.get_ref().obstacles {
        obstacles.push(GridEdit::add_obstacle(&script.obstacle(obstacle)?));
    }
    simulation.script = script.schedule(&keys.events, rate)?.into();
    simulation.obstacles = grid.apply(&obstacles).map_err(Fault::blame(table))?;
    for (name, agent) in names.into_iter().zip(&keys.agents) {
        simulation.agents.push((name, add_agent(&mut simulation.crowd, &grid, agent)?));
    }
    (simulation.grid, simulation.level_file) = (Some(grid), file);
    Ok(simulation)
}

/// The rate, and the number of steps in all.
fn clock(keys: &SceneKeys) -> Result<(f64, u64), Fault> {
    let rate = keys.rate.as_ref().map_or(60.0, |rate| *rate.get_ref());
    if let Some(key) = keys.rate.as_ref().filter(|_| !(MIN_RATE..=MAX_RATE).contains(&rate)) {
        return Err(Fault::of(
            key,
            format!("`rate` is {rate}, but must be from {MIN_RATE} to {MAX_RATE}"),
        ));
    }
    let steps = (not_negative("seconds", &keys.seconds, 20.0)? * rate).round();
    match &keys.seconds {
        Some(key) if steps > MAX_STEPS => Err(Fault::of(
            key,
            format!("that is {steps:e} steps, and a run has at most 1,000,000,000"),
        )),
        _ => Ok((rate, steps as u64)),
    }
}

fn agent_names(agents: &[Spanned<AgentKeys>]) -> Result<Vec<String>, Fault> {
    let mut taken = BTreeSet::new();
    let name = |(index, agent): (usize, &Spanned<AgentKeys>)| {
        let unnamed = || Spanned::new(agent.span(), format!("agent-{index}"));
        let name = agent.get_ref().name.clone().unwrap_or_else(unnamed);
        if !taken.insert(name.get_ref().clone()) {
            return Err(Fault::of(
                &name,
                format!("an agent is already named {:?}", name.get_ref()),
            ));
        }
        Ok(name.into_inner())
    };
    agents.iter().enumerate().map(name).collect()
}

fn add_agent(
    crowd: &mut Crowd<Grid>,
    grid: &Grid,
    table: &Spanned<AgentKeys>,
) -> Result<AgentId, Fault> {
    let keys = table.get_ref();
    let mut settings = AgentSettings::default().with_end_at_centre(keys.end_at_centre);
    settings.unreachable = match keys.unreachable {
        None => settings.unreachable,
        Some(Policy::Nearest) => Unreachable::Nearest,
        Some(Policy::Ignore) => Unreachable::Ignore,
        Some(Policy::Stop) => Unreachable::Stop,
    };
    let id = match &keys.at {
        Some(at) => crowd.add(grid, at.get_ref().0, &settings).map_err(Fault::blame(at))?,
        None => crowd.add(grid, [0.0; 2], &settings).map_err(Fault::blame(table))?,
    };
    // One at a time, so that an error names the right line.
    type Setter = fn(AgentSettings, f32) -> AgentSettings;
    for (key, set) in [
        (&keys.speed, AgentSettings::with_speed as Setter),
        (&keys.acceleration, AgentSettings::with_acceleration),
        (&keys.turn_speed, AgentSettings::with_turn_speed),
    ] {
        if let Some(key) = key {
            settings = set(settings, *key.get_ref());
            crowd.set_settings(grid, id, &settings).map_err(Fault::blame(key))?;
        }
    }
    if let Some(goal) = keys.go_to {
        crowd.order(id, Order::go_to(goal.0)).map_err(Fault::blame(table))?;
    }
    Ok(id)
}
