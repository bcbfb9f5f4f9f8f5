//! A crowd as primitives.

use super::{AgentState, Crowd};
use crate::draw::{Drawing, Tag};
use crate::geometry::Coordinates;
use crate::path::Surface;

impl<S: Surface> Crowd<S> {
    /// Draws each agent with its facing, in the order of [`agents`](Self::agents), and its path and goal
    /// while it is on its way. Then it draws the moving obstacles.
    pub fn draw(&self, drawing: &mut Drawing) {
        for (_, agent) in self.agents() {
            let (at, radius) = (agent.position().drawn(), agent.radius());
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
        for (_, obstacle) in self.obstacles() {
            drawing.point(Tag::MovingObstacle, obstacle.position.drawn(), obstacle.radius);
        }
    }
}
