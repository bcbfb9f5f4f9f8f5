//! A scene's keys to the simulation's first state. Every mistake in a scene is found here.

use droveway::{Crowd, CrowdSettings, NavMesh};

use crate::agents::{Dice, Orders, Roster, check_counts, starts};
use crate::error::{Error, Fault};
use crate::keys::SceneKeys;
use crate::map::{Furnished, Map, Site};
use crate::parse::{Parsed, parse};
use crate::register::Register;
use crate::resume::checksum;
use crate::runner::Runner;
use crate::script::{Action, Script};
use crate::simulation::Stage;
use crate::spanned::Spanned;
use crate::values::{not_negative, whole};
use crate::world::World;
use crate::{Scene, SceneLevel, Simulation, flocks, grid, navmesh};

const SEED: u64 = 1;
const MAX_RATE: f64 = 100_000.0;
const MIN_RATE: f64 = 0.001;
const MAX_STEPS: f64 = 1e9;

impl Simulation {
    /// Checks a scene and sets it up. Each override, `KEY=VALUE`, replaces one key first.
    pub fn new(scene: &Scene, overrides: &[String]) -> Result<Self, Error> {
        Self::with(scene, overrides, None)
    }

    /// The same, for a caller that has baked the scene's [level](Scene::level) itself.
    pub fn on_baked(scene: &Scene, level: SceneLevel, mesh: NavMesh) -> Result<Self, Error> {
        Self::with(scene, &[], Some((level, mesh)))
    }

    fn with(
        scene: &Scene,
        overrides: &[String],
        baked: Option<(SceneLevel, NavMesh)>,
    ) -> Result<Self, Error> {
        let simulation = parse(&scene.text, overrides).and_then(|keys| set_up(scene, &keys, baked));
        let mut simulation = simulation.map_err(|fault| scene.locate(fault, overrides))?;
        simulation.checksum = checksum(&scene.text, overrides);
        Ok(simulation)
    }
}

/// A level that is `baked` already stands for that of the scene's `[navmesh]`.
fn set_up(
    scene: &Scene,
    parsed: &Parsed,
    baked: Option<(SceneLevel, NavMesh)>,
) -> Result<Simulation, Fault> {
    let (mut simulation, crowd) = match parsed {
        Parsed::Flat(keys) => (without_level(keys)?, crowd_settings(keys)?),
        Parsed::Mesh(keys) => (without_level(keys)?, crowd_settings(keys)?),
    };
    let rate = simulation.rate();
    match parsed {
        Parsed::Flat(keys @ SceneKeys { grid: Some(table), .. }) => {
            let start = grid::build_for_run(scene, table)?;
            let mut runner = populate(grid::furnish(&start, table)?, keys, &crowd, rate)?;
            grid::prepare(&mut runner.world, table)?;
            simulation.level_file = start.file;
            simulation.stage = Stage::Grid(runner.into(), start.level.into());
        }
        Parsed::Mesh(keys @ SceneKeys { navmesh: Some(table), .. }) => {
            let (level, mesh) = baked.map_or_else(|| navmesh::bake(scene, table), Ok)?;
            let runner = populate(navmesh::furnish(&level, mesh, table)?, keys, &crowd, rate)?;
            simulation.level_file = level.file.clone();
            simulation.stage = Stage::Mesh(runner.into(), level.into());
        }
        Parsed::Flat(keys) => check_deserted(keys)?,
        Parsed::Mesh(keys) => check_deserted(keys)?,
    }
    Ok(simulation)
}

fn without_level<O>(keys: &SceneKeys<O>) -> Result<Simulation, Fault> {
    let (rate, total_steps) = clock(keys)?;
    check_counts(keys)?;
    let sky = flocks::set_up(&keys.flocks, &keys.flock_events, keys.seed.unwrap_or(SEED), rate)?;
    Ok(Simulation::bare(rate, total_steps, sky))
}

/// The rate, and the number of steps in all.
fn clock<O>(keys: &SceneKeys<O>) -> Result<(f64, u64), Fault> {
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

fn crowd_settings<O>(keys: &SceneKeys<O>) -> Result<CrowdSettings, Fault> {
    let mut settings = CrowdSettings::default().with_seed(keys.seed.unwrap_or(SEED));
    if let Some(key) = &keys.planning_budget {
        settings.planning_budget = whole("planning_budget", key, 0..=u32::MAX.into())? as u32;
    }
    Ok(settings)
}

/// For a scene with no level.
fn check_deserted<O>(keys: &SceneKeys<O>) -> Result<(), Fault> {
    let agents = keys.agents.iter().map(Spanned::span);
    let movers = keys.moving_obstacles.iter().map(Spanned::span);
    let mut spans = agents.chain(movers).chain(keys.events.iter().map(Spanned::span));
    match spans.next() {
        Some(span) => {
            Err(Fault::at(span.start, "agents and events need a level, and the scene has none")
                .with_help("add a [grid] or a [navmesh] table".to_owned()))
        }
        None if keys.flocks.is_empty() => {
            Err(Fault::at(0, "the scene is empty: it has no [grid], [navmesh] or [[flocks]]")
                .with_help("`droveway scenes chase` prints one to start from".to_owned()))
        }
        None => Ok(()),
    }
}

/// Puts the agents and the moving obstacles on a map, and reads the events.
fn populate<S: Map>(
    Furnished { map, ids, inventory, places, link_names, agent }: Furnished<S>,
    keys: &SceneKeys<S::Obstacle>,
    settings: &CrowdSettings,
    rate: f64,
) -> Result<Runner<S>, Fault> {
    let (site, mut dice) = (&Site { map: &map, places: &places }, Dice(settings.seed));
    let roster = Roster::new(&map, &agent, &keys.agents)?;
    let starts = starts(site, &roster, &keys.agents, &mut dice)?;
    let mut orders = Orders { site, dice, posts: Vec::new() };
    let (mut crowd, mut agents) = (Crowd::new(settings), Vec::new());
    // Done once all are there, so that one may chase another that is written after it.
    let mut opening = Vec::new();
    for (table, group) in keys.agents.iter().zip(&roster.groups) {
        let members: Vec<usize> = group.members.clone().collect();
        for &number in &members {
            let id = crowd.add(&map, S::point(starts[number]), roster.settings_of(number));
            agents.push((roster.names[number].clone(), id.map_err(Fault::blame(table))?));
        }
        let deeds = orders.deeds(&roster, &members, &table.get_ref().conduct())?.into_iter();
        opening.extend(deeds.map(|(agent, deed)| (table.span(), Action::Agent(agent, deed))));
    }
    let mut movers = Register::new(["a", "moving obstacle"]);
    for table in &keys.moving_obstacles {
        opening.push((table.span(), Action::Mover(movers.add_mover(site, table)?)));
    }

    let events = || keys.events.iter().map(Spanned::get_ref);
    let rehearsal = events().any(|it| it.teleport.is_some()).then(|| (map.clone(), ids.clone()));
    let mut script = Script { orders, roster, inventory, movers, rehearsal };
    let schedule = script.schedule(&keys.events, rate)?;
    let world = World {
        crowd,
        agents,
        groups: script.roster.groups,
        posts: script.orders.posts,
        map,
        link_names,
        movers: Vec::new(),
        listed: ids.obstacles.clone(),
        has_obstacles: !ids.obstacles.is_empty() || events().any(|it| it.add_obstacle.is_some()),
        added_areas: events()
            .flat_map(|it| &it.add_area_volume)
            .map(|it| it.get_ref().marked_area())
            .chain(events().flat_map(|it| &it.fill_area).map(|it| it.get_ref().marked_area()))
            .collect(),
        has_movers: !keys.moving_obstacles.is_empty()
            || events().any(|it| it.add_moving_obstacle.is_some()),
        edits: 0,
        clicks: Vec::new(),
        teleported: Vec::new(),
    };
    let mut runner = Runner { world, ids, schedule };
    for (span, action) in opening {
        runner.act(action).map_err(|error| Fault { offset: span.start, error: error.into() })?;
    }
    // First goals are not events.
    runner.world.clicks.clear();
    Ok(runner)
}
