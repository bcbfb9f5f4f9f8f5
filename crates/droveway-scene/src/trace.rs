//! A simulation's state as one line of a trace. `docs/command-line.md` describes the JSON.

use droveway::{AgentState, Event, EventKind, Surface};
use serde::Serialize;

use crate::simulation::Stage;
use crate::{Member, SceneFlock, Simulation, World};

/// A state, and the events since the line before. Serialise it as JSON.
#[derive(Debug, Serialize)]
pub struct TraceLine<'a> {
    time: f64,
    agents: Vec<AgentLine<'a>>,
    flocks: Vec<FlockLine>,
    events: Vec<EventLine<'a>>,
}

#[derive(Debug, Serialize)]
struct AgentLine<'a> {
    name: &'a str,
    position: Vec<f32>,
    velocity: Vec<f32>,
    facing: Vec<f32>,
    state: &'static str,
    running: bool,
    faces_left: bool,
    remaining_distance: Option<f32>,
}

#[derive(Debug, Serialize)]
struct FlockLine {
    positions: Vec<[f32; 3]>,
    velocities: Vec<[f32; 3]>,
}

impl FlockLine {
    fn new(scene: &SceneFlock) -> Self {
        let boids = scene.boids().iter().flat_map(|&id| scene.flock().boid(id));
        let (positions, velocities) = boids.map(|it| (it.position(), it.velocity())).unzip();
        Self { positions, velocities }
    }
}

#[derive(Debug, Serialize)]
struct EventLine<'a> {
    kind: &'static str,
    agent: &'a str,
    #[serde(flatten)]
    detail: Option<Detail<'a>>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "lowercase")]
enum Detail<'a> {
    Index(usize),
    Link(Option<&'a str>),
    Area(u8),
}

impl<'a> TraceLine<'a> {
    /// The simulation as it is now, with the events that the caller has gathered.
    pub fn new(simulation: &'a Simulation, events: &[Event]) -> Self {
        let flocks = simulation.flocks().iter().map(FlockLine::new).collect();
        let bare = Self { time: simulation.time(), agents: Vec::new(), flocks, events: Vec::new() };
        match &simulation.stage {
            Stage::Bare => bare,
            Stage::Grid(runner, _) => bare.with(&runner.world, events),
            Stage::Mesh(runner, _) => bare.with(&runner.world, events),
        }
    }

    fn with<S: Surface>(self, world: &'a World<S>, events: &[Event]) -> Self {
        let agents = world.members().map(|Member { name, agent, .. }| AgentLine {
            name,
            position: agent.position().as_ref().to_vec(),
            velocity: agent.velocity().as_ref().to_vec(),
            facing: agent.facing().as_ref().to_vec(),
            state: state_name(agent.state()),
            running: agent.is_running(),
            faces_left: agent.faces_left(),
            remaining_distance: agent.remaining_distance(),
        });
        let events = events.iter().map(|event| event_line(world, event));
        Self { agents: agents.collect(), events: events.collect(), ..self }
    }
}

/// A state as a trace spells it.
pub fn state_name(state: AgentState) -> &'static str {
    match state {
        AgentState::Idle => "idle",
        AgentState::Planning => "planning",
        AgentState::Moving => "moving",
        AgentState::Crossing => "crossing",
        AgentState::Arrived => "arrived",
        AgentState::Stuck => "stuck",
        AgentState::NoPath => "no-path",
        AgentState::Paused => "paused",
        AgentState::OffSurface => "off-surface",
        _ => unreachable!("{state:?} has no name in traces"),
    }
}

fn event_line<'a, S: Surface>(world: &'a World<S>, event: &Event) -> EventLine<'a> {
    let named = |link: Option<_>| Some(Detail::Link(link.and_then(|id| world.link_name(id))));
    let (kind, detail) = match event.kind {
        EventKind::Arrived => ("arrived", None),
        EventKind::Refused => ("refused", None),
        EventKind::PathLost => ("path-lost", None),
        EventKind::Stuck => ("stuck", None),
        EventKind::TargetLost => ("target-lost", None),
        EventKind::PatrolPoint { index, .. } => ("patrol-point", Some(Detail::Index(index))),
        EventKind::LinkEntered { link, .. } => ("link-entered", named(link)),
        EventKind::LinkLeft { link, .. } => ("link-left", named(link)),
        EventKind::AreaEntered { area, .. } => ("area-entered", Some(Detail::Area(area))),
        EventKind::AreaLeft { area, .. } => ("area-left", Some(Detail::Area(area))),
        kind => unreachable!("{kind:?} has no name in traces"),
    };
    EventLine { kind, agent: world.name(event.agent), detail }
}
