//! A scene while it runs.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use droveway::{Agent, AgentId, Crowd, Event, Grid, NavMesh, ObstacleId, Order};

use crate::Scene;
use crate::error::Error;
use crate::parse::parse;
use crate::script::Action;
use crate::setup::set_up;

/// A `go_to` event of the scene, which a picture shows as a click.
#[derive(Clone, Copy, Debug)]
pub struct Click {
    /// Who was sent.
    pub agent: AgentId,
    /// Where to.
    pub at: [f32; 2],
}

/// A running scene.
#[derive(Clone, Debug)]
pub struct Simulation {
    rate: f64,
    steps: u64,
    total_steps: u64,
    pub(crate) grid: Option<Grid>,
    pub(crate) mesh: Option<NavMesh>,
    pub(crate) level_file: Option<PathBuf>,
    pub(crate) crowd: Crowd<Grid>,
    /// These two are in the order in which they were added.
    pub(crate) agents: Vec<(String, AgentId)>,
    pub(crate) obstacles: Vec<ObstacleId>,
    /// What is still to come, each with the step that it comes before.
    pub(crate) script: VecDeque<(u64, Action)>,
    events: Vec<Event>,
    clicks: Vec<Click>,
    edits: u64,
}

impl Simulation {
    /// Checks a scene and sets it up. Each override, `KEY=VALUE`, replaces one key first.
    pub fn new(scene: &Scene, overrides: &[String]) -> Result<Self, Error> {
        let simulation = parse(&scene.text, overrides).and_then(|keys| set_up(scene, &keys));
        simulation.map_err(|fault| scene.locate(fault, overrides))
    }

    pub(crate) fn empty(rate: f64, total_steps: u64, crowd: Crowd<Grid>) -> Self {
        Self {
            rate,
            steps: 0,
            total_steps,
            grid: None,
            mesh: None,
            level_file: None,
            crowd,
            agents: Vec::new(),
            obstacles: Vec::new(),
            script: VecDeque::new(),
            events: Vec::new(),
            clicks: Vec::new(),
            edits: 0,
        }
    }

    /// Applies the scene's events that are due, and advances by one step.
    pub fn step(&mut self) -> Result<(), Error> {
        self.clicks.clear();
        if let Some(grid) = &mut self.grid {
            while let Some((_, action)) = self.script.pop_front_if(|(step, _)| *step <= self.steps)
            {
                self.edits += u64::from(!matches!(action, Action::GoTo(..) | Action::Stop(_)));
                match action {
                    Action::GoTo(number, at) => {
                        let agent = self.agents[number].1;
                        self.crowd.order(agent, Order::go_to(at))?;
                        self.clicks.push(Click { agent, at });
                    }
                    Action::Stop(number) => {
                        self.crowd.order(self.agents[number].1, Order::stop())?
                    }
                    Action::AddObstacle(shape) => self.obstacles.push(grid.add_obstacle(&shape)?),
                    Action::RemoveObstacle(number) => {
                        grid.remove_obstacle(self.obstacles[number])?
                    }
                    Action::SetBlocked(cell, blocked) => grid.set_blocked(cell, blocked)?,
                }
            }
            self.crowd.step(grid, (1.0 / self.rate) as f32, &mut self.events)?;
        }
        self.steps += 1;
        Ok(())
    }

    /// Steps a second.
    pub fn rate(&self) -> f64 {
        self.rate
    }

    /// The steps taken so far.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The steps that the scene's `seconds` ask for.
    pub fn total_steps(&self) -> u64 {
        self.total_steps
    }

    /// Whether all those steps have been taken.
    pub fn is_finished(&self) -> bool {
        self.steps >= self.total_steps
    }

    /// The scene's time, in seconds.
    pub fn time(&self) -> f64 {
        self.steps as f64 / self.rate
    }

    /// The scene's grid, if it has one.
    pub fn grid(&self) -> Option<&Grid> {
        self.grid.as_ref()
    }

    /// The scene's mesh, if it has one.
    pub fn mesh(&self) -> Option<&NavMesh> {
        self.mesh.as_ref()
    }

    /// The file that the level was read from.
    pub fn level_file(&self) -> Option<&Path> {
        self.level_file.as_deref()
    }

    /// Whether the level has had an obstacle, or is going to.
    pub fn has_obstacles(&self) -> bool {
        let adds = |(_, action): &(u64, Action)| matches!(action, Action::AddObstacle(_));
        !self.obstacles.is_empty() || self.script.iter().any(adds)
    }

    /// How many edits of the level have been made, so that a viewer knows when to draw it again.
    pub fn edits(&self) -> u64 {
        self.edits
    }

    /// All the scene's agents.
    pub fn crowd(&self) -> &Crowd<Grid> {
        &self.crowd
    }

    /// The agents with their names, in the order in which they were added.
    pub fn agents(&self) -> impl Iterator<Item = (&str, &Agent<Grid>)> {
        self.agents
            .iter()
            .filter_map(|(name, id)| Some((name.as_str(), self.crowd.agent(*id).ok()?)))
    }

    /// The name of one of the scene's agents.
    pub fn name(&self, agent: AgentId) -> &str {
        // A scene removes no agent, so their ids are in order.
        let found = self.agents.binary_search_by_key(&agent, |(_, id)| *id);
        found.map_or("", |index| &self.agents[index].0)
    }

    /// What happened in the last step.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The clicks that came before the last step.
    pub fn clicks(&self) -> &[Click] {
        &self.clicks
    }

    /// A hash of the whole state.
    pub fn state_hash(&self) -> u64 {
        let grid = self.grid.as_ref().map(Grid::state_hash);
        let map = grid.or_else(|| self.mesh.as_ref().map(NavMesh::state_hash));
        map.unwrap_or(0) ^ self.crowd.state_hash().rotate_left(1)
    }
}
