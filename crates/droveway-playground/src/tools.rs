//! What the pointer and the keys do in the view.

use droveway::BoidId;
use droveway_scene::{Command, Simulation};
use eframe::egui::{Key, Response, Ui};
use glam::Vec3;

use crate::deeds::{figure, tidy};
use crate::session::Session;

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Send,
    Agent,
    Patrol,
    Wall,
    Cost,
    Erase,
    Search,
    Crate,
    Boid,
    Rock,
    Target,
    Predator,
}

impl Tool {
    /// Those that suit a scene.
    pub fn all(simulation: &Simulation) -> Vec<Self> {
        use Tool::*;
        let mut all = match (simulation.grid(), simulation.mesh()) {
            (Some(_), _) => return vec![Send, Agent, Patrol, Wall, Cost, Erase, Search],
            (_, Some(_)) => vec![Send, Agent, Patrol, Crate],
            _ => Vec::new(),
        };
        if !simulation.flocks().is_empty() {
            all.extend([Boid, Rock, Target, Predator]);
        }
        all
    }

    /// Its name, and what it does.
    pub fn words(self) -> [&'static str; 2] {
        match self {
            Self::Send => [
                "Send",
                "Click an agent to pick it, and the ground to send it. Shift sends its group",
            ],
            Self::Agent => ["Add agent", "Click the ground to add an agent"],
            Self::Patrol => ["Patrol", "Click the points of a loop for the picked agent's group"],
            Self::Wall => ["Wall", "Drag to paint walls"],
            Self::Cost => ["Cost", "Drag to paint ground that costs more, or less"],
            Self::Erase => {
                ["Erase", "Drag to erase walls and costs, and the obstacles that you touch"]
            }
            Self::Search => {
                ["A* search", "Drag the start and the goal, and point at a cell for its costs"]
            }
            Self::Crate => [
                "Obstacle",
                "Click to drop an obstacle, drag to move one, right-click to remove it",
            ],
            Self::Boid => ["Pick boid", "Click a boid to see what it perceives"],
            Self::Rock => {
                ["Rock", "Click to add a rock, drag to move one, right-click to remove it"]
            }
            Self::Target => {
                ["Target", "Click to add a target, drag to move one, right-click to remove it"]
            }
            Self::Predator => {
                ["Predator", "Click to add a predator, drag to move one, right-click to remove it"]
            }
        }
    }
}

/// What is in the user's hand.
pub struct Hand {
    pub tool: Tool,
    /// The numbers of the picked agent and of the picked flock.
    pub agent: Option<usize>,
    pub flock: usize,
    pub boid: Option<BoidId>,
    /// The points of the patrol that is being clicked.
    posts: Vec<Vec3>,
    /// The velocity that the keys last asked for.
    stick: Vec3,
}

impl Hand {
    pub fn new(simulation: &Simulation) -> Self {
        Self {
            tool: Tool::all(simulation)[0],
            agent: Some(0),
            flock: 0,
            boid: simulation.flocks().first().and_then(|it| it.watched()),
            posts: Vec::new(),
            stick: Vec3::ZERO,
        }
    }

    pub fn take(&mut self, tool: Tool) {
        self.tool = tool;
        self.posts.clear();
    }

    /// A click on a level with one of the tools for agents. `under` is the agent there.
    pub fn click(
        &mut self,
        ui: &Ui,
        session: &mut Session,
        under: Option<usize>,
        ground: Option<Vec3>,
        body: usize,
    ) {
        let picked = figure(session.simulation(), self.agent).map(|it| (it.number, it.group));
        match (self.tool, ground, picked) {
            (Tool::Send | Tool::Patrol, ..) if under.is_some() => {
                self.agent = under;
                self.posts.clear();
            }
            (Tool::Agent, Some(at), _) | (Tool::Send | Tool::Patrol, Some(at), None) => {
                self.agent = session.add_agent(at, body).or(self.agent);
            }
            (Tool::Send, Some(at), Some((agent, _))) => {
                session.send(agent, ui.input(|it| it.modifiers.shift), at)
            }
            (Tool::Patrol, Some(at), Some((_, group))) => {
                self.posts.push(tidy(at));
                session.patrol(group, &self.posts);
            }
            _ => {}
        }
    }

    /// Drives the picked agent by the keys. The vectors are those of the screen's right and up, along the ground.
    pub fn steer(&mut self, ui: &Ui, session: &mut Session, [right, up]: [Vec3; 2]) {
        let Some(agent) = figure(session.simulation(), self.agent) else { return };
        let is_typing = ui.ctx().egui_wants_keyboard_input();
        let held = |keys: [Key; 2]| {
            f32::from(
                !is_typing
                    && ui.input(|it| {
                        it.modifiers.is_none() && keys.iter().any(|&key| it.key_down(key))
                    }),
            )
        };
        let way = right * (held([Key::D, Key::ArrowRight]) - held([Key::A, Key::ArrowLeft]))
            + up * (held([Key::W, Key::ArrowUp]) - held([Key::S, Key::ArrowDown]));
        let (stick, number) = (way.normalize_or_zero() * agent.settings.speed, agent.number);
        if std::mem::replace(&mut self.stick, stick) != stick {
            let command =
                if stick == Vec3::ZERO { Command::Stop } else { Command::Drive(stick.into()) };
            session.command(vec![number], command);
        }
    }
}

/// The factor by which the wheel or a pinch zooms in.
pub fn wheel(response: &Response) -> f32 {
    let factor =
        response.ctx.input(|it| it.zoom_delta() * (it.smooth_scroll_delta.y / 300.0).exp());
    if response.hovered() { factor } else { 1.0 }
}
