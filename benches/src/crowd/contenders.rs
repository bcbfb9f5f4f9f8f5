//! What both crowds are asked to do, and Droveway's way to do it.

use anyhow::Result;
use droveway::{AgentId, AgentSettings, AgentState, Crowd, CrowdSettings, Event, NavMesh, Order};

use super::scene::Scene;
use super::{ACCELERATION, DT, SPEED};
use crate::mesh::Point;
use crate::mesh::soup::distance;

/// One agent, between steps.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Sighting {
    pub position: Point,
    pub speed: f32,
    pub has_path: bool,
}

pub trait Contender {
    /// The first step begins by sending every agent to its goal.
    fn step(&mut self) -> Result<()>;

    /// The agents, in the order of their trips.
    fn look(&self) -> Vec<Sighting>;
}

pub struct Droveway<'a> {
    pub crowd: Crowd<NavMesh>,
    scene: &'a Scene,
    events: Vec<Event>,
    /// The agents, until they are given their orders.
    idle: Vec<AgentId>,
}

impl<'a> Droveway<'a> {
    pub fn new(scene: &'a Scene) -> Result<Self> {
        let mut settings = CrowdSettings::default();
        settings.planning_budget = settings.planning_budget.saturating_mul(scene.towns);
        let mut crowd = Crowd::new(&settings);
        let agent = AgentSettings::default().with_speed(SPEED).with_acceleration(ACCELERATION);
        let added = scene.trips.iter().map(|&[start, _]| crowd.add(&scene.mesh, start, &agent));
        let idle = added.collect::<Result<_, _>>()?;
        Ok(Self { crowd, scene, events: Vec::new(), idle })
    }
}

impl Contender for Droveway<'_> {
    fn step(&mut self) -> Result<()> {
        for (id, &[_, goal]) in std::mem::take(&mut self.idle).into_iter().zip(&self.scene.trips) {
            self.crowd.order(id, Order::go_to(goal))?;
        }
        Ok(self.crowd.step(&self.scene.mesh, DT, &mut self.events)?)
    }

    fn look(&self) -> Vec<Sighting> {
        let sightings = self.crowd.agents().map(|(_, agent)| Sighting {
            position: agent.position(),
            speed: distance(agent.velocity(), [0.0; 3]),
            has_path: !matches!(agent.state(), AgentState::Planning | AgentState::NoPath),
        });
        sightings.collect()
    }
}
