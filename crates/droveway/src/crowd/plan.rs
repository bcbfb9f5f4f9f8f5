//! Routes: searched for within a budget, and mended where that is cheaper.

use super::agent::{Aim, Need};
use super::census::Census;
use super::event::Reporter;
use super::gather::meeting;
use super::order::Task;
use super::{Agent, AgentState, EventKind, Unreachable};
use crate::geometry::{Coordinates, convex};
use crate::path::{Footing, Line, PathStatus, Surface, Trip, Walker};

/// What a search costs besides its nodes.
const OVERHEAD: u64 = 8;
/// A mended route is searched for again once its goal has moved by this share of its length.
const MOST_DEBT: f32 = 0.1;
/// Its lists start with room for this many corners, so that a long route late in a game allocates nothing.
const USUAL_CORNERS: usize = 256;

pub(super) struct Planner<S: Surface> {
    pub(super) memory: S::Planning,
    /// The result of the last search.
    pub(super) line: Line<S::Point>,
    /// The corners of two searches in a row.
    pub(super) joined: Vec<S::Point>,
    pub(super) census: Census,
    /// That of the surface in this step.
    pub(super) stamp: u64,
    work: u64,
    budget: u64,
    /// Whether the budget has refused a search since this was last cleared.
    pub(super) refused: bool,
}

/// A whole trip from where an agent stands, by a search of its own.
fn trip_of<'a, S: Surface>(agent: &'a Agent<S>, walker: &'a Walker, to: S::Point) -> Trip<'a, S> {
    let (costs, smooth) = (&agent.settings.area_costs, agent.settings.acceleration.is_finite());
    Trip { walker, costs, from: &agent.footing, to, partial: false, smooth, shared: false }
}

impl<S: Surface> Planner<S> {
    pub(super) fn new() -> Self {
        let line = Line { corners: Vec::with_capacity(USUAL_CORNERS), links: Vec::new() };
        Self {
            memory: Default::default(),
            line,
            joined: Vec::with_capacity(USUAL_CORNERS),
            census: Census::default(),
            stamp: 0,
            work: 0,
            budget: 0,
            refused: false,
        }
    }

    pub(super) fn begin(&mut self, surface: &S, budget: u32) {
        (self.stamp, self.work, self.budget) = (surface.stamp(), 0, budget.into());
    }

    /// Finds the line to a goal, unless the budget is spent.
    pub(super) fn search(
        &mut self,
        surface: &S,
        agent: &Agent<S>,
        goal: S::Point,
    ) -> Option<PathStatus> {
        let patrols = matches!(agent.task, Task::Patrol(_)) && agent.requests.is_empty();
        let partial = agent.settings.unreachable == Unreachable::Nearest && !patrols;
        self.run(surface, agent, goal, partial, agent.walker.centred)
    }

    /// The corners of a complete line with no links, if the first quarter of the budget has not been spent.
    pub(super) fn spare_search(
        &mut self,
        surface: &S,
        agent: &Agent<S>,
        from: &Footing<S>,
        to: S::Point,
    ) -> Option<&[S::Point]> {
        let walker = &Walker { centred: false, ..agent.walker };
        let trip = Trip { from, ..trip_of(agent, walker, to) };
        let found =
            self.work <= self.budget / 4 && self.plan(surface, &trip) == PathStatus::Complete;
        (found && self.line.links.is_empty()).then_some(&self.line.corners)
    }

    fn run(
        &mut self,
        surface: &S,
        agent: &Agent<S>,
        to: S::Point,
        partial: bool,
        centred: bool,
    ) -> Option<PathStatus> {
        let admitted =
            (self.work <= self.budget).then(|| self.census.admit(surface, agent, to, self.budget));
        let Some(shared) = admitted.flatten() else {
            self.refused = true;
            return None;
        };
        let walker = &Walker { centred, ..agent.walker };
        Some(self.plan(surface, &Trip { partial, shared, ..trip_of(agent, walker, to) }))
    }

    fn plan(&mut self, surface: &S, trip: &Trip<S>) -> PathStatus {
        let (status, work) = surface.plan(&mut self.memory, trip, &mut self.line);
        self.work += work + OVERHEAD;
        status
    }

    /// Puts the agent on the line that was just found.
    pub(super) fn adopt(
        &self,
        surface: &S,
        agent: &mut Agent<S>,
        goal: S::Point,
        status: PathStatus,
    ) {
        (agent.need, agent.reordered) = (Need::Nothing, false);
        if agent.goal() != Some(goal) {
            agent.circling = Default::default();
        }
        if status == PathStatus::Unreachable {
            agent.halt(AgentState::NoPath);
        } else {
            agent.state = AgentState::Moving;
            agent.route.restart(&self.line);
        }
        self.aim(surface, agent, goal, status, 0.0);
    }

    fn aim(
        &self,
        surface: &S,
        agent: &mut Agent<S>,
        goal: S::Point,
        status: PathStatus,
        debt: f32,
    ) {
        let route_stamp = surface.stamp_along(&agent.walker, &agent.route.corners);
        agent.meeting = meeting(&agent.task, goal);
        agent.rested = agent.rested.filter(|_| agent.goal() == Some(goal));
        agent.aim = Some(Aim { goal, status, stamp: Some(self.stamp), route_stamp, debt });
    }

    /// Moves the end of the route to a goal that has moved a little, if that can be seen from the agent
    /// or from the corner before. Returns whether it could.
    pub(super) fn retarget(&self, surface: &S, agent: &mut Agent<S>, goal: S::Point) -> bool {
        let sound =
            |aim: &Aim<_>| aim.status == PathStatus::Complete && aim.stamp == Some(self.stamp);
        let Some(aim) = agent.aim.filter(sound) else { return false };
        if agent.state != AgentState::Moving
            || agent.need == Need::Search
            || agent.route.corners.is_empty()
        {
            return false;
        }
        let (route, walker) = (&agent.route, &agent.walker);
        let (last, debt) = (route.last(), aim.debt + (goal.plane() - aim.goal.plane()).length());
        let Some(end) = surface.destination(walker, goal) else { return false };
        // A straight line is the shortest, but under area costs it need not be the cheapest.
        let straight = !route.has_links() && !walker.priced;
        let debt = if straight && surface.sees(walker, &agent.footing, end.point) {
            agent.route.straight(agent.footing.point, end.point);
            0.0
        } else {
            let anchor =
                if route.is_on_last_leg() { agent.footing.point } else { route.corners[last - 1] };
            let sound = debt <= MOST_DEBT * agent.remaining() as f32 + walker.radius
                && route.after_links() < last;
            if !sound || !surface.sees(walker, &end, anchor) {
                return false;
            }
            agent.route.end_at(end.point);
            debt
        };
        self.aim(surface, agent, goal, aim.status, debt);
        true
    }

    /// Sends an agent that has arrived on its way again, if it was pushed off its goal and has since been
    /// left in peace, or if an edit has opened the way to a goal that it could only get near to.
    pub(super) fn keep_place(&mut self, surface: &S, agent: &mut Agent<S>, dt: f32) {
        /// It goes back from this many radii farther off, after so many seconds.
        const DISPLACED: f32 = 3.0;
        const PEACE: f32 = 2.0;
        let Some(aim) = agent.aim else { return };
        if aim.status == PathStatus::Partial && aim.stamp != Some(self.stamp) {
            match self.run(surface, agent, aim.goal, false, agent.walker.centred) {
                Some(status @ PathStatus::Complete) => {
                    agent.rested = None;
                    self.adopt(surface, agent, aim.goal, status);
                }
                Some(_) => agent.aim = Some(Aim { stamp: Some(self.stamp), ..aim }),
                None => agent.quiet = false,
            }
        } else if let Some([distance, peace]) = agent.rested
            && agent.settings.auto_braking
            && agent.remaining() as f32 > distance + DISPLACED * agent.radius()
        {
            agent.rested = Some([distance, if agent.jostled { 0.0 } else { peace + dt }]);
            agent.quiet = false;
            if peace > PEACE {
                agent.route.clear();
                (agent.state, agent.need) = (AgentState::Moving, Need::Search);
            }
        }
    }

    /// Brings the route of an agent that is under way up to date with the surface and with its place.
    #[inline]
    pub(super) fn mend(&mut self, surface: &S, agent: &mut Agent<S>, reporter: &mut Reporter) {
        let Some(aim) = agent.aim.as_mut() else { return };
        if aim.stamp != Some(self.stamp) {
            // A partial route may be bettered by any edit.
            let whole = aim.status == PathStatus::Complete
                && aim.stamp.is_some()
                && !agent.route.corners.is_empty();
            if whole && aim.route_stamp == surface.stamp_along(&agent.walker, &agent.route.corners)
            {
                aim.stamp = Some(self.stamp);
                // Where it really is, the edit may be in its way.
                let route = &agent.route;
                if route.is_off(agent.footing.at, agent.walker.radius / 2.0)
                    && !surface.sees(&agent.walker, &agent.footing, route.corners[route.next])
                {
                    agent.need = agent.need.max(Need::Detour);
                }
            } else {
                agent.need = Need::Search;
            }
        } else if aim.debt > 0.0 && !agent.dragged {
            agent.need = Need::Search;
        }
        if agent.need != Need::Nothing {
            let aim = *aim;
            self.meet_need(surface, agent, aim, reporter);
        }
    }

    fn meet_need(
        &mut self,
        surface: &S,
        agent: &mut Agent<S>,
        aim: Aim<S::Point>,
        reporter: &mut Reporter,
    ) {
        if agent.need == Need::Detour && !agent.route.corners.is_empty() {
            let route = &agent.route;
            let until = route.next
                + usize::from(!route.is_on_last_leg() && route.link_at(route.next).is_none());
            let corner = route.corners[until];
            if self.run(surface, agent, corner, false, false).is_none() {
                return;
            }
            let ends_there = self.line.corners.last().is_some_and(|end| {
                let near = f64::from(agent.walker.radius) / 16.0;
                convex::distance(end.flat(), corner.flat()) <= near
                    && (end.height() - corner.height()).abs() <= agent.height / 2.0
            });
            if ends_there && self.line.links.is_empty() {
                let before = agent.remaining();
                agent.route.reroute(&self.line.corners, until + 1);
                agent.headway.gain += (before - agent.remaining()) as f32;
                agent.need = Need::Nothing;
                return self.aim(surface, agent, aim.goal, aim.status, aim.debt);
            }
            agent.need = Need::Search;
        }
        let Some(status) = self.search(surface, agent, aim.goal) else { return };
        let reordered = agent.reordered;
        self.adopt(surface, agent, aim.goal, status);
        agent.reordered = reordered;
        if status != aim.status && status != PathStatus::Complete {
            reporter.report(EventKind::PathLost);
        }
    }
}
