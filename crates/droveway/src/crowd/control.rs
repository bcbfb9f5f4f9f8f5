//! What a game can do to an agent between steps.

use super::agent::Mode;
use super::order::{Command, MOST_REQUESTS, Quarry, Task};
use super::patrol::Round;
use super::settings::FARTHEST;
use super::{
    Agent, AgentId, AgentSettings, AgentState, Crowd, Event, EventKind, Order, Unreachable, stale,
};
use crate::error::{Error, ErrorKind, require, require_finite};
use crate::geometry::{Coordinates, Vec2, convex};
use crate::hash::mix;
use crate::path::{Footing, Surface, Walker};

/// What the surface must know of an agent with these settings, and its height.
fn measure<S: Surface>(surface: &S, settings: &AgentSettings) -> Result<(Walker, f32), Error> {
    settings.check()?;
    let [radius, height] = surface.size(settings.body, settings.radius)?;
    Ok((settings.walker(radius), settings.height.unwrap_or(height)))
}

impl<S: Surface> Crowd<S> {
    /// Adds an idle agent. On a mesh it snaps as a query's start does. On a grid it may be put in a
    /// blocked cell that has an open one beside it.
    ///
    /// # Errors
    ///
    /// The position is not finite or not on the surface, a setting is out of its range, the surface has
    /// no such body, the agent is wider than its body, or the crowd has [`MAX_AGENTS`](Self::MAX_AGENTS).
    pub fn add(
        &mut self,
        surface: &S,
        position: impl Into<S::Point>,
        settings: &AgentSettings,
    ) -> Result<AgentId, Error> {
        let position = position.into();
        require_finite("the position", position.as_ref())?;
        let (walker, height) = measure(surface, settings)?;
        let footing = surface.locate(&walker, position)?;
        if self.agents.is_full(Self::MAX_AGENTS) {
            let message = "the crowd already has 1,000,000 agents, the most that it may".to_owned();
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        Ok(AgentId(self.agents.insert(Agent::new(footing, walker, height, settings.clone()))))
    }

    /// Removes an agent. Those that chase it report that in the next step.
    ///
    /// # Errors
    ///
    /// The agent was removed before.
    pub fn remove(&mut self, id: AgentId) -> Result<(), Error> {
        self.agents.remove(id.0).map(drop).ok_or_else(|| stale(id))
    }

    /// Gives an agent an order. Its route is found in the next step; one that is on a link, or off the
    /// surface, first gets back on.
    ///
    /// # Errors
    ///
    /// The agent or its target was removed, it is to chase itself, a number is not finite or is out of
    /// its range, or a patrol has no points. A goal that cannot be reached is not an error: see
    /// [`Unreachable`].
    pub fn order(&mut self, id: AgentId, order: Order<S>) -> Result<(), Error> {
        if let Command::Chase(Quarry::Agent(target)) = order.0 {
            self.agent(target)?;
            require(
                target != id,
                "the target",
                format_args!("the chaser itself"),
                "another agent",
            )?;
        }
        let agent = self.agents.get_mut(id.0).ok_or_else(|| stale(id))?;
        match (order.0, &mut agent.task) {
            (Command::GoTo(goal), _) => {
                require_finite("the goal", goal.as_ref())?;
                agent.request(goal);
            }
            (Command::Chase(new), task) => {
                if let Quarry::Point(point) = new {
                    require_finite("the target", point.as_ref())?;
                }
                match (task, new) {
                    (Task::Chase { quarry: old @ Quarry::Point(_), .. }, Quarry::Point(_)) => {
                        *old = new
                    }
                    (Task::Chase { quarry, .. }, _) if *quarry == new => {}
                    _ => agent.take_up(Task::Chase { quarry: new, seen: None }),
                }
                agent.requests.clear();
            }
            (Command::Patrol(patrol), Task::Patrol(round)) if round.patrol == patrol => {
                agent.requests.clear()
            }
            (Command::Patrol(patrol), _) => {
                patrol.check()?;
                let random = mix(mix(mix(self.settings.seed) ^ id.0.bits()) ^ self.steps);
                agent.take_up(Task::Patrol(Box::new(Round::new(patrol, random))));
            }
            (Command::Drive(velocity), _) => {
                require_finite("the velocity", velocity.as_ref())?;
                let Vec2 { x, y } = velocity.plane();
                let [x, y] = [x, y].map(|it| it.clamp(-1e18, 1e18));
                agent.stand_down(Task::Drive(Vec2::new(x, y)));
            }
            (Command::Stop, _) => agent.stand_down(Task::Plain),
        }
        agent.quiet = false;
        Ok(())
    }

    /// Changes an agent's settings, from the next step on.
    ///
    /// # Errors
    ///
    /// The agent was removed, or [`add`](Self::add) would refuse the settings.
    pub fn set_agent_settings(
        &mut self,
        surface: &S,
        id: AgentId,
        settings: &AgentSettings,
    ) -> Result<(), Error> {
        let size = self.agent(id).and_then(|_| measure(surface, settings))?;
        let agent = self.agent_mut(id)?;
        (agent.walker, agent.height) = size;
        if !settings.routes_like(&agent.settings) {
            agent.forget_answers();
        }
        agent.route.corner_speed = None;
        agent.settings.clone_from(settings);
        Ok(())
    }

    /// Makes an agent brake and hold its ground, with its order and its route kept. Others cannot push
    /// it. It takes new orders, and plans for them.
    ///
    /// # Errors
    ///
    /// The agent was removed.
    pub fn pause(&mut self, id: AgentId) -> Result<(), Error> {
        self.agent_mut(id).map(|agent| agent.paused = true)
    }

    /// Lets a paused agent go on.
    ///
    /// # Errors
    ///
    /// The agent was removed.
    pub fn resume(&mut self, id: AgentId) -> Result<(), Error> {
        self.agent_mut(id).map(|agent| agent.paused = false)
    }

    /// Makes an agent turn toward a point, whatever its orders, until this is called with `None`. One
    /// that moves only [forward](crate::Movement::Forward) does so only while it stands.
    ///
    /// # Errors
    ///
    /// The agent was removed, or the point is not finite.
    pub fn face(&mut self, id: AgentId, point: Option<S::Point>) -> Result<(), Error> {
        point.map_or(Ok(()), |point| require_finite("the point", point.as_ref()))?;
        self.agent_mut(id).map(|agent| agent.looks_at = point.map(Coordinates::plane))
    }

    /// Turns an agent at once, as when it is spawned.
    ///
    /// # Errors
    ///
    /// The agent was removed, or the direction is not finite or has no length seen from above.
    pub fn set_facing(&mut self, id: AgentId, direction: impl Into<S::Point>) -> Result<(), Error> {
        let direction = direction.into();
        require_finite("the facing", direction.as_ref())?;
        let [x, y] = direction.flat();
        let length = convex::distance([0.0; 2], [x, y]);
        require(length > 0.0, "the facing", direction, "a direction, seen from above")?;
        let agent = self.agent_mut(id)?;
        agent.facing = Vec2::narrowed([x / length, y / length]);
        agent.show_heading(agent.facing);
        Ok(())
    }

    /// Puts an agent at rest somewhere else. It keeps its order, and plans again from there; one that had
    /// arrived at a point becomes idle.
    ///
    /// # Errors
    ///
    /// The agent was removed, or the position is not finite or not on the surface.
    pub fn teleport(
        &mut self,
        surface: &S,
        id: AgentId,
        position: impl Into<S::Point>,
    ) -> Result<(), Error> {
        self.put(surface, id, position.into())?;
        self.agent_mut(id).map(|agent| agent.velocity = Vec2::ZERO)
    }

    /// Writes back where the game has moved an agent, by physics or root motion. It keeps its velocity
    /// and its route, and stays on the surface. While it is off the surface, or on a link that the game
    /// crosses, the position is taken as it is.
    ///
    /// # Errors
    ///
    /// The agent was removed, or the position is not finite, is over 10¹³, or is too far from the surface.
    pub fn set_position(
        &mut self,
        surface: &S,
        id: AgentId,
        position: impl Into<S::Point>,
    ) -> Result<(), Error> {
        let (position, stamp) = (position.into(), surface.stamp());
        require_finite("the position", position.as_ref())?;
        require(position.is_within(FARTHEST), "the position", position, "within 10¹³ of 0")?;
        let agent = self.agent(id)?;
        if agent.mode != Mode::Walking {
            let agent = self.agent_mut(id)?;
            agent.float_to(position);
            // From here, it may have another way back to the surface.
            if matches!(agent.mode, Mode::Groundless | Mode::SteppingOut(_)) {
                agent.stamp = None;
            }
            return Ok(());
        }
        let (mut footing, reach) = (agent.footing, f64::from(2.0 * agent.walker.radius));
        let is_near = |footing: &Footing<S>, reach: f64| {
            convex::distance(footing.at, position.flat()) <= reach
        };
        let is_current = agent.stamp == Some(stamp)
            && (!self.footings_unproven || surface.bears(&agent.walker, &footing));
        if !is_current {
            footing = surface.locate(&agent.walker, position)?;
        } else if is_near(&footing, 4.0 * reach) {
            surface.slide(&agent.walker, &mut footing, position.flat());
        }
        if !is_near(&footing, reach)
            || (footing.point.height() - position.height()).abs() > agent.height
        {
            return self.put(surface, id, position);
        }
        let agent = self.agent_mut(id)?;
        agent.stamp = agent.stamp.filter(|_| is_current);
        let from = std::mem::replace(&mut agent.footing, footing).at;
        agent.note_move(from);
        agent.headway.overruled = true;
        Ok(())
    }

    /// Takes an agent off the surface, for a jump or a knock-back. The crowd neither moves nor avoids it
    /// until it [rejoins](Self::rejoin_surface). It keeps its id and its order.
    ///
    /// # Errors
    ///
    /// The agent was removed.
    pub fn leave_surface(&mut self, id: AgentId) -> Result<(), Error> {
        self.quit_link(id)?;
        let agent = self.agent_mut(id)?;
        agent.start_afresh();
        (agent.mode, agent.velocity, agent.wish) = (Mode::Away, Vec2::ZERO, Vec2::ZERO);
        Ok(())
    }

    /// Puts an agent back on the surface, where it was [last put](Self::set_position). It goes on with
    /// its order from there.
    ///
    /// # Errors
    ///
    /// The agent was removed, or is too far from the surface.
    pub fn rejoin_surface(&mut self, surface: &S, id: AgentId) -> Result<(), Error> {
        self.put(surface, id, self.agent(id)?.position())
    }

    /// Ends an agent's crossing of a link, where it was [last put](Self::set_position). It plans again
    /// from there, so one that was left on the near side takes the link again.
    ///
    /// # Errors
    ///
    /// The agent was removed, is not on a link, or is too far from the surface.
    pub fn complete_link(&mut self, surface: &S, id: AgentId) -> Result<(), Error> {
        if self.agent(id)?.link().is_none() {
            return Err(Error::new(
                ErrorKind::InvalidValue,
                "the agent is not on a link".to_owned(),
            ));
        }
        self.rejoin_surface(surface, id)
    }

    fn put(&mut self, surface: &S, id: AgentId, position: S::Point) -> Result<(), Error> {
        require_finite("the position", position.as_ref())?;
        let footing = surface.locate(&self.agent(id)?.walker, position)?;
        self.quit_link(id)?;
        let agent = self.agent_mut(id)?;
        agent.footing = footing;
        agent.start_afresh();
        Ok(())
    }

    fn quit_link(&mut self, id: AgentId) -> Result<(), Error> {
        let left = self.agent(id)?.link().map(|it| EventKind::LinkLeft { link: it.link });
        self.unreported.extend(left.map(|kind| Event { agent: id, kind }));
        Ok(())
    }

    fn agent_mut(&mut self, id: AgentId) -> Result<&mut Agent<S>, Error> {
        let agent = self.agents.get_mut(id.0).ok_or_else(|| stale(id))?;
        agent.quiet = false;
        Ok(agent)
    }
}

impl<S: Surface> Agent<S> {
    fn request(&mut self, goal: S::Point) {
        if self.settings.unreachable != Unreachable::Ignore {
            self.requests.clear();
        } else if self.requests.len() == MOST_REQUESTS {
            self.requests.remove(0);
        }
        if self.requests.last() != Some(&goal) {
            self.requests.push(goal);
        }
    }

    fn take_up(&mut self, task: Task<S>) {
        self.requests.clear();
        (self.task, self.held, self.reordered) = (task, None, true);
        self.rested = None;
    }

    /// Drops its goal, for a task that has none.
    pub(super) fn stand_down(&mut self, task: Task<S>) {
        self.take_up(task);
        (self.aim, self.reordered, self.meeting) = (None, false, 0);
        self.halt(AgentState::Idle);
        if self.settings.acceleration.is_infinite() && matches!(self.task, Task::Plain) {
            self.velocity = Vec2::ZERO;
        }
    }
}
