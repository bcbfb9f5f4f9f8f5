//! Agents that walk on a surface.

mod advance;
mod agent;
mod event;
mod order;
mod plan;
mod route;
mod settings;

use std::fmt;

use self::advance::advance;
pub use self::agent::{Agent, AgentId, AgentState};
pub use self::event::{Event, EventKind};
pub use self::order::Order;
use self::order::Task;
use self::plan::Planner;
pub use self::settings::{AgentSettings, CrowdSettings, Unreachable};
use crate::draw::{Drawing, Tag};
use crate::error::{Error, require_finite, require_not_negative};
use crate::geometry::Coordinates;
use crate::hash::StateHash;
use crate::path::Surface;
use crate::slots::{self, Slots};

/// Agents that take orders and walk on one surface. They do not avoid each other.
///
/// The crowd borrows the surface only during a call, so the map can be edited between steps. Agents
/// whose paths an edit comes near then find new ones by themselves.
///
/// ```
/// use droveway::{AgentSettings, Crowd, CrowdSettings, EventKind, Grid, Order};
///
/// let grid = Grid::covering([0.0, 0.0], [20.0, 12.0], 0.5)?;
/// let mut crowd = Crowd::new(&CrowdSettings::default());
/// let player = crowd.add(&grid, [1.0, 1.0], &AgentSettings::click_to_move())?;
/// crowd.order(player, Order::go_to([9.0, 4.0]))?;
///
/// let mut events = Vec::new();
/// while !events.iter().any(|event: &droveway::Event| event.kind == EventKind::Arrived) {
///     crowd.step(&grid, 1.0 / 60.0, &mut events)?;
/// }
/// assert_eq!(crowd.agent(player)?.position(), [9.0, 4.0]);
/// # Ok::<(), droveway::Error>(())
/// ```
#[derive(Clone)]
pub struct Crowd<S: Surface> {
    settings: CrowdSettings,
    agents: Slots<Agent<S>>,
    planner: Planner<S>,
}

impl<S: Surface> Crowd<S> {
    /// A crowd with no agents.
    pub fn new(settings: &CrowdSettings) -> Self {
        Self { settings: settings.clone(), agents: Slots::new(), planner: Planner::new() }
    }

    /// Adds an idle agent. On a grid it may stand in a blocked cell that has an open one beside it.
    ///
    /// # Errors
    ///
    /// The position is not finite or not on the surface, the speed or turn speed is negative, or the
    /// acceleration is not above 0.
    pub fn add(
        &mut self,
        surface: &S,
        position: impl Into<S::Point>,
        settings: &AgentSettings,
    ) -> Result<AgentId, Error> {
        let position = position.into();
        require_finite("the position", position.as_ref())?;
        settings.check()?;
        let agent = Agent::new(surface.locate(position)?, settings.clone());
        Ok(AgentId(self.agents.insert(agent)))
    }

    /// Removes an agent.
    ///
    /// # Errors
    ///
    /// The agent was removed before.
    pub fn remove(&mut self, id: AgentId) -> Result<(), Error> {
        self.agents.remove(id.0).map(drop).ok_or_else(|| stale(id))
    }

    /// Gives an agent an order. A stop acts at once; a path is found in the next step.
    ///
    /// # Errors
    ///
    /// The agent was removed, or the goal is not finite. A goal that cannot be reached is not an
    /// error: see [`Unreachable`].
    pub fn order(&mut self, id: AgentId, order: Order<S>) -> Result<(), Error> {
        let agent = self.agents.get_mut(id.0).ok_or_else(|| stale(id))?;
        match order.0 {
            Task::GoTo(goal) => {
                require_finite("the goal", goal.as_ref())?;
                if agent.requests.last() != Some(&goal) {
                    agent.requests.push(goal);
                }
            }
            Task::Stop => {
                agent.requests.clear();
                (agent.aim, agent.held) = (None, None);
                agent.halt(AgentState::Idle);
            }
        }
        Ok(())
    }

    /// Changes an agent's settings, from the next step on.
    ///
    /// # Errors
    ///
    /// The agent was removed, or [`add`](Self::add) would refuse the settings.
    pub fn set_settings(&mut self, id: AgentId, settings: &AgentSettings) -> Result<(), Error> {
        let agent = self.agents.get_mut(id.0).ok_or_else(|| stale(id))?;
        settings.check()?;
        let routing = |it: &AgentSettings| (it.unreachable, it.end_at_centre);
        if routing(settings) != routing(&agent.settings) {
            agent.aim.iter_mut().for_each(|aim| aim.stamp = None);
            agent.held.iter_mut().for_each(|held| held.stamp = None);
        }
        agent.settings.clone_from(settings);
        Ok(())
    }

    /// Advances every agent by `dt` seconds, and refills `events` with what happened. A step of any
    /// length keeps to the paths, and one of 0 changes nothing.
    ///
    /// # Errors
    ///
    /// `dt` is negative or not finite.
    pub fn step(&mut self, surface: &S, dt: f32, events: &mut Vec<Event>) -> Result<(), Error> {
        require_not_negative("the time step", dt)?;
        events.clear();
        if dt == 0.0 {
            return Ok(());
        }
        let stamp = surface.stamp();
        for (key, agent) in self.agents.iter_mut() {
            let mut report = |kind| events.push(Event { agent: AgentId(key), kind });
            let dragged = self.planner.plan(surface, stamp, agent, &mut report);
            advance(agent, dt, dragged, &mut report);
        }
        Ok(())
    }

    /// One agent.
    ///
    /// # Errors
    ///
    /// The agent was removed.
    pub fn agent(&self, id: AgentId) -> Result<&Agent<S>, Error> {
        self.agents.get(id.0).ok_or_else(|| stale(id))
    }

    /// All agents, in an order that depends only on the additions and removals so far.
    pub fn agents(&self) -> impl Iterator<Item = (AgentId, &Agent<S>)> {
        self.agents.iter().map(|(key, agent)| (AgentId(key), agent))
    }

    /// Draws each agent with its facing, and its path and goal while it is on its way.
    pub fn draw(&self, surface: &S, drawing: &mut Drawing) {
        let radius = surface.body_radius();
        for (_, agent) in self.agents() {
            let at = agent.position.drawn();
            if let Some(goal) = agent.goal().filter(|_| agent.state == AgentState::Moving) {
                let ahead = agent.path().iter().map(|corner| corner.drawn());
                drawing.polyline(Tag::Path, std::iter::once(at).chain(ahead));
                drawing.point(Tag::Goal, goal.drawn(), 0.0);
            }
            drawing.point(Tag::Agent, at, radius);
            let facing = agent.facing().drawn();
            drawing
                .polyline(Tag::Facing, [at, std::array::from_fn(|i| at[i] + facing[i] * radius)]);
        }
    }

    /// A hash of everything that can change a result, for checking that two copies of a game agree.
    /// Its value may change between releases.
    pub fn state_hash(&self) -> u64 {
        let mut hash = StateHash::default();
        hash.word(self.settings.seed);
        self.agents.hash(&mut hash, Agent::hash);
        hash.finish()
    }
}

fn stale(id: AgentId) -> Error {
    slots::stale("agent", id.0)
}

impl<S: Surface> fmt::Debug for Crowd<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.agents()).finish()
    }
}
