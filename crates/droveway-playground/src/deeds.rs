//! What a person can do to the agents of either kind of level, as edits with their notes.

use std::ops::Range;

use droveway::{AgentSettings, AgentState, PathStatus, Surface};
use droveway_scene::{Command, Edit, Group, Simulation, World};
use glam::Vec3;
use toml_edit::Value;

use crate::document::{Note, number, point, table};
use crate::events::Subject;
use crate::session::Session;

/// A table has at most one order.
const ORDER_KEYS: [&str; 11] = [
    "go_to",
    "go_to_area",
    "go_across",
    "chase",
    "drive",
    "stop",
    "patrol",
    "patrol_mode",
    "patrol_wait",
    "patrol_arrival_distance",
    "patrol_start",
];

/// An agent of either kind of level, with its points as the library draws them.
pub struct Figure<'a> {
    pub number: usize,
    /// That of its table.
    pub group: usize,
    pub name: &'a str,
    pub at: Vec3,
    pub velocity: Vec3,
    pub facing: Vec3,
    pub goal: Option<Vec3>,
    pub radius: f32,
    pub state: AgentState,
    pub is_running: bool,
    pub faces_left: bool,
    pub path_status: Option<PathStatus>,
    pub corners: usize,
    pub remaining: Option<f32>,
    pub settings: &'a AgentSettings,
}

pub fn drawn(point: &[f32]) -> Vec3 {
    Vec3::new(point[0], point[1], point.get(2).copied().unwrap_or(0.0))
}

fn figures_of<S: Surface>(world: &World<S>) -> impl Iterator<Item = Figure<'_>> {
    world.members().map(|it| Figure {
        number: it.number,
        group: world.groups().partition_point(|group| group.members.end <= it.number),
        name: it.name,
        at: drawn(it.agent.position().as_ref()),
        velocity: drawn(it.agent.velocity().as_ref()),
        facing: drawn(it.agent.facing().as_ref()),
        goal: it.agent.goal().map(|it| drawn(it.as_ref())),
        radius: it.agent.radius(),
        state: it.agent.state(),
        is_running: it.agent.is_running(),
        faces_left: it.agent.faces_left(),
        path_status: it.agent.path_status(),
        corners: it.agent.path().len(),
        remaining: it.agent.remaining_distance(),
        settings: it.agent.settings(),
    })
}

pub fn figures(simulation: &Simulation) -> impl Iterator<Item = Figure<'_>> {
    let on_grid = simulation.on_grid().into_iter().flat_map(figures_of);
    on_grid.chain(simulation.on_mesh().into_iter().flat_map(figures_of))
}

pub fn figure(simulation: &Simulation, number: Option<usize>) -> Option<Figure<'_>> {
    figures(simulation).find(|it| Some(it.number) == number)
}

pub fn groups(simulation: &Simulation) -> &[Group] {
    let on_mesh = || simulation.on_mesh().map(World::groups);
    simulation.on_grid().map(World::groups).or_else(on_mesh).unwrap_or_default()
}

/// To the millimetre, which is all that a file should be burdened with.
pub fn tidy(point: Vec3) -> Vec3 {
    (point * 1e3).round() / 1e3
}

impl Session {
    /// As the scene's keys have it.
    fn spelled(&self, at: Vec3) -> Value {
        point(&at.to_array()[..if self.simulation().grid().is_some() { 2 } else { 3 }])
    }

    /// An order that is no setting of the scene.
    pub fn command(&mut self, agents: Vec<usize>, command: Command) {
        self.edit(Edit::Order(agents, command), Vec::new());
    }

    /// Sends one agent, or all that share its table.
    pub fn send(&mut self, agent: usize, with_group: bool, goal: Vec3) {
        let group = groups(self.simulation()).iter().find(|it| it.members.contains(&agent));
        let agents = group.filter(|_| with_group).map_or(agent..agent + 1, |it| it.members.clone());
        self.command(agents.collect(), Command::GoTo(goal.into()));
    }

    /// Returns its number.
    pub fn add_agent(&mut self, at: Vec3, body: usize) -> Option<usize> {
        let (simulation, at) = (self.simulation(), tidy(at));
        let (groups, first) =
            (groups(simulation), groups(simulation).last().map_or(0, |it| it.members.end));
        let names =
            ["player".to_owned()].into_iter().chain((first..).map(|it| format!("walker{it}")));
        let name = names.into_iter().find(|name| groups.iter().all(|it| it.name != *name))?;
        let mut keys = table([("name", name.as_str().into()), ("at", self.spelled(at))]);
        let mut settings = AgentSettings::default();
        if let Some(level) = simulation.grid_level() {
            // It crosses a map of any size in a time that can be waited for.
            let cells = level.grid.size_in_cells().into_iter().max().unwrap_or(0) as f32;
            let speed = level.grid.cell_size() * (cells / 20.0).round().max(5.0);
            let costs =
                figures(simulation).next().map_or(level.area_costs, |it| it.settings.area_costs);
            settings = settings.with_speed(speed).with_area_costs(costs);
            settings = settings.with_acceleration(f32::INFINITY).with_turn_speed(f32::INFINITY);
            let knobs =
                [("speed", speed), ("acceleration", f32::INFINITY), ("turn_speed", f32::INFINITY)];
            keys.extend(knobs.map(|(key, value)| (key, number(value))));
        } else if let Some(own) = simulation.mesh()?.bodies().get(body).filter(|_| body > 0) {
            settings.body = body;
            keys.insert("body", own.name.as_str().into());
        }
        let notes = vec![Note::Push("agents".to_owned(), keys)];
        self.edit(Edit::AddAgent(name, at.into(), settings), notes).then_some(first)
    }

    /// Changes one key of a table, and the settings of its agents.
    pub fn tune_agents(
        &mut self,
        group: usize,
        settings: AgentSettings,
        (key, value): (&'static str, Value),
    ) {
        let members = groups(self.simulation())[group].members.clone();
        let subject = Subject::Agents(groups(self.simulation())[group].name.clone());
        let notes = vec![
            Note::Set(format!("agents.{group}.{key}"), value),
            Note::Release(subject, vec![key]),
        ];
        self.edit(Edit::Settings(members, settings), notes);
    }

    /// For all that share the agent's table.
    pub fn patrol(&mut self, group: usize, posts: &[Vec3]) {
        let points = posts.iter().map(|&it| self.spelled(it)).collect();
        let notes = order_notes(
            (group, &groups(self.simulation())[group]),
            [("patrol", points), ("patrol_mode", "loop".into())],
        );
        let members = groups(self.simulation())[group].members.clone().collect();
        self.edit(
            Edit::Order(members, Command::Patrol(posts.iter().map(|&it| it.into()).collect())),
            notes,
        );
    }

    /// What a unit of length in an area costs every agent.
    pub fn set_cost(&mut self, area: u8, cost: f32) {
        let own = (0..groups(self.simulation()).len())
            .map(|it| Note::Unset(format!("agents.{it}.area_costs.{area}")));
        let notes =
            own.chain([Note::Set(format!("grid.area_costs.{area}"), number(cost))]).collect();
        self.edit(Edit::AreaCost(area, cost), notes);
    }

    /// Makes the agents of all other tables chase one.
    pub fn chase(&mut self, target: usize) {
        let Some(Figure { name, group: own, .. }) = figure(self.simulation(), Some(target)) else {
            return;
        };
        let others = || groups(self.simulation()).iter().enumerate().filter(|it| it.0 != own);
        let notes =
            others().flat_map(|group| order_notes(group, [("chase", name.into())])).collect();
        let agents = others().flat_map(|it| Range::clone(&it.1.members)).collect();
        self.edit(Edit::Order(agents, Command::Chase(target)), notes);
    }
}

fn order_notes<const N: usize>(
    (index, group): (usize, &Group),
    keys: [(&str, Value); N],
) -> Vec<Note> {
    let old = ORDER_KEYS.map(|key| Note::Unset(format!("agents.{index}.{key}")));
    let new = keys.map(|(key, value)| Note::Set(format!("agents.{index}.{key}"), value));
    let later = Note::Release(Subject::Agents(group.name.clone()), ORDER_KEYS.to_vec());
    old.into_iter().chain(new).chain([later]).collect()
}
