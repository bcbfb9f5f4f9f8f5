//! The first stage of a step: each agent finds its footing after an edit, and its order becomes a route.

use super::agent::{Held, Mode, Need};
use super::event::Reporter;
use super::gather::{Gatherings, Met};
use super::order::{Quarry, Task};
use super::patrol::Phase;
use super::plan::Planner;
use super::{Agent, AgentId, AgentState, Crowd, Event, EventKind, Tick, Unreachable};
use crate::geometry::{Coordinates, convex, most};
use crate::path::{PathStatus, Surface};

/// Where a quarry is, and how near its centre one can come.
type Sighting<P> = (P, f32);

impl<S: Surface> Crowd<S> {
    /// Agents are served in the order of their slots, from the first that had to wait.
    pub(super) fn follow_orders(&mut self, surface: &S, tick: Tick, events: &mut Vec<Event>) {
        let (count, first) = (self.agents.all_mut().len(), self.first_served);
        let (planner, mut waiting) = (&mut self.memory.planner, None);
        let gatherings = &mut self.memory.gatherings;
        gatherings.begin(count);
        self.memory.linked.clear();
        if S::SHARES {
            planner.census.take(self.agents.iter().map(|(_, agent)| agent), planner.stamp);
        }
        for index in (first.min(count)..count).chain(0..first.min(count)) {
            let Some((key, agent)) = self.agents.all_mut()[index].entry(index) else { continue };
            if agent.wants_nothing(planner.stamp) {
                continue;
            }
            let (met, quarry) = (agent.met != Met::Nobody, agent.quarry());
            if met {
                gatherings.count(self.agents.iter().map(|(_, agent)| agent));
            }
            let target = quarry.and_then(|id| self.agents.get(id.0));
            let target = target.map(|it| (it.position(), it.walker.radius, it.settings.layer));
            let Some((_, agent)) = self.agents.all_mut()[index].entry(index) else { continue };
            let sighting = target.map(|(at, radius, layer)| {
                let solid = agent.settings.avoided_layers >> layer & 1 == 1;
                (at, if solid { 1.1 * (radius + agent.walker.radius) } else { 0.0 })
            });
            let reporter = &mut Reporter { agent: AgentId(key), events };
            planner.refused = false;
            Follower { surface, planner, agent, reporter }.follow(tick, sighting, gatherings);
            if agent.has_links() || agent.barred {
                agent.quiet = false;
                // Room for all, so that a rush on a link allocates nothing.
                self.memory.linked.reserve_exact(count - self.memory.linked.len());
                self.memory.linked.push(index as u32);
            }
            waiting = waiting.or(planner.refused.then_some(index));
        }
        self.first_served = waiting.unwrap_or(0);
    }
}

impl<S: Surface> Agent<S> {
    #[inline]
    pub(super) fn wants_nothing(&self, stamp: u64) -> bool {
        let pushed = self.jostled && self.state == AgentState::Arrived;
        self.quiet
            && self.stamp == Some(stamp)
            && self.need == Need::Nothing
            && self.met == Met::Nobody
            && !pushed
    }

    #[inline]
    fn quarry(&self) -> Option<AgentId> {
        if let Task::Chase { quarry: Quarry::Agent(id), .. } = self.task { Some(id) } else { None }
    }
}

struct Follower<'a, 'b, S: Surface> {
    surface: &'a S,
    planner: &'a mut Planner<S>,
    agent: &'a mut Agent<S>,
    reporter: &'a mut Reporter<'b>,
}

impl<S: Surface> Follower<'_, '_, S> {
    #[inline]
    fn follow(&mut self, tick: Tick, target: Option<Sighting<S::Point>>, gatherings: &Gatherings) {
        self.agent.quiet = false;
        if self.agent.stamp != Some(self.planner.stamp) {
            self.find_footing();
        }
        if self.agent.quarry().is_some() && target.is_none() && self.agent.requests.is_empty() {
            self.agent.stand_down(Task::Plain);
            self.reporter.report(EventKind::TargetLost);
        }
        if matches!(self.agent.mode, Mode::Crossing { .. } | Mode::Groundless | Mode::Away) {
            return;
        }
        // One that is stepping out plans from where it will stand, which its footing is while this lasts.
        let real = self.agent.footing;
        if let Mode::SteppingOut(exit) = self.agent.mode {
            let Ok(footing) = self.surface.locate(&self.agent.walker, exit) else { return };
            self.agent.footing = footing;
        }
        self.agent.short = self.agent.settings.stopping_distance;
        if tick.first
            && (self.agent.held.is_some() || self.agent.dragged || !self.agent.requests.is_empty())
        {
            self.take_requests();
        }
        match self.agent.task {
            Task::Chase { quarry: Quarry::Point(point), .. } => self.chase((point, 0.0), tick),
            Task::Chase { .. } => target.into_iter().for_each(|it| self.chase(it, tick)),
            Task::Patrol(_) => self.patrol(tick),
            Task::Plain | Task::Drive(_) => {}
        }
        let agent = &mut *self.agent;
        let plain = matches!(agent.task, Task::Plain);
        let answered = agent.held.is_none() && agent.requests.is_empty() && !agent.dragged;
        agent.quiet = plain && answered && agent.mode == Mode::Walking;
        if plain && agent.state == AgentState::Arrived && !agent.paused {
            self.planner.keep_place(self.surface, agent, tick.dt);
        }
        if agent.state == AgentState::Moving {
            self.planner.mend(self.surface, agent, self.reporter);
        }
        // Seen from above, the foot of a ladder is near its top.
        if agent.route.has_links() {
            agent.short = 0.0;
        }
        if self.agent.met != Met::Nobody && gatherings.admit(self.surface, self.agent) {
            self.agent.arrive(self.reporter);
        }
        if self.agent.mode != Mode::Walking {
            self.agent.footing = real;
            self.agent.route.start_over();
        }
    }

    fn find_footing(&mut self) {
        let Self { surface, planner, agent, .. } = self;
        if matches!(agent.mode, Mode::Crossing { .. } | Mode::Away) {
            return;
        }
        let (before, at) = (agent.mode, agent.footing.at);
        agent.stamp = Some(planner.stamp);
        let Some(found) = surface.refuge(&mut planner.memory, &agent.walker, agent.position())
        else {
            agent.route.clear();
            agent.doubt_route();
            agent.mode = Mode::Groundless;
            return;
        };
        if convex::distance(found.at, agent.position().flat())
            <= f64::from(agent.walker.radius) / 32.0
        {
            let same = found.point.plane() == agent.position().plane();
            (agent.mode, agent.footing) = (Mode::Walking, found);
            agent.footing.at = if same { at } else { found.at };
        } else {
            agent.mode = Mode::SteppingOut(found.point);
        }
        if agent.mode != before && agent.mode != Mode::Walking {
            agent.doubt_route();
        }
    }

    fn take_requests(&mut self) {
        let (newest, held) = (self.agent.requests.last().copied(), self.agent.held);
        self.agent.dragged = held.zip(newest).is_some_and(|(held, newest)| held.goal != newest);
        while let Some(&goal) = self.agent.requests.last() {
            match self.take_on(goal, held.filter(|held| held.goal == goal)) {
                Some(true) => self.agent.requests.clear(),
                Some(false) => _ = self.agent.requests.pop(),
                None => return,
            }
        }
        self.agent.held = newest.map(|goal| Held { goal, stamp: Some(self.planner.stamp) });
    }

    /// Tries a goal, unless the budget is spent. Returns false if the agent ignores it.
    ///
    /// A goal that is `repeated` from the last step is no new order, so nothing is reported twice.
    /// Only a change of the surface can give it another answer.
    fn take_on(&mut self, goal: S::Point, repeated: Option<Held<S::Point>>) -> Option<bool> {
        let Self { surface, planner, agent, reporter } = self;
        let plain = matches!(agent.task, Task::Plain);
        let in_force = agent.aim.filter(|aim| aim.goal == goal && plain);
        let on_its_way = in_force.is_some() && agent.state == AgentState::Moving;
        let done =
            in_force.is_some_and(|aim| aim.status == PathStatus::Complete && aim.stamp.is_some());
        if on_its_way || done || repeated.is_some_and(|held| held.stamp == Some(planner.stamp)) {
            return Some(in_force.is_some());
        }
        if plain && agent.dragged && planner.retarget(surface, agent, goal) {
            return Some(true);
        }
        let status = planner.search(surface, agent, goal)?;
        let stays = agent.is_content_with(&planner.line);
        if repeated.is_some() && stays && in_force.is_some_and(|aim| aim.status == status) {
            return Some(true);
        }
        if status == PathStatus::Unreachable {
            if repeated.is_none() {
                reporter.report(EventKind::Refused);
            }
            if agent.settings.unreachable == Unreachable::Ignore {
                return Some(false);
            }
        }
        (agent.task, agent.rested) = (Task::Plain, None);
        planner.adopt(surface, agent, goal, status);
        Some(true)
    }

    fn chase(&mut self, (goal, nearest): Sighting<S::Point>, tick: Tick) {
        /// The route's end may lag behind a moving quarry by this share of the way there.
        const LAG: f32 = 0.02;
        let Self { surface, planner, agent, reporter } = self;
        let Task::Chase { quarry, seen } = &mut agent.task else { return };
        if tick.first || matches!(quarry, Quarry::Agent(_)) {
            agent.dragged = seen.replace(goal).is_some_and(|seen| seen != goal);
        }
        let aim = agent.aim.filter(|_| !agent.reordered);
        let complete = aim.is_none_or(|aim| aim.status == PathStatus::Complete);
        agent.short = most(agent.short, if complete { nearest } else { 0.0 });
        if let Some(aim) = aim {
            let moved = (goal.plane() - aim.goal.plane()).length()
                + (goal.height() - aim.goal.height()).abs();
            let apart = (goal.plane() - agent.position().plane()).length();
            let (moving, radius) = (agent.state == AgentState::Moving, agent.walker.radius);
            let slack = match (complete, moving) {
                (true, true) if agent.dragged => LAG * most(apart - agent.short - radius, 0.0),
                (true, true) => 0.0,
                (true, false) => radius / 2.0,
                // A search for the nearest reachable point is dear.
                (false, _) if agent.dragged => radius + 5.0 * LAG * apart,
                (false, _) => 0.0,
            };
            let unchanged =
                moving || aim.stamp == Some(planner.stamp) || complete && aim.stamp.is_some();
            if moved <= slack && unchanged || planner.retarget(surface, agent, goal) {
                return;
            }
        }
        let (before, Some(status)) = (agent.state, planner.search(surface, agent, goal)) else {
            return;
        };
        let stays =
            aim.is_some() && before == AgentState::Arrived && agent.is_content_with(&planner.line);
        planner.adopt(surface, agent, goal, status);
        if stays && status != PathStatus::Unreachable {
            agent.state = AgentState::Arrived;
        }
        match aim.map(|aim| aim.status) {
            None if status == PathStatus::Unreachable => reporter.report(EventKind::Refused),
            Some(PathStatus::Complete) if status != PathStatus::Complete => {
                reporter.report(EventKind::PathLost)
            }
            _ => {}
        }
    }

    fn patrol(&mut self, tick: Tick) {
        let Self { surface, planner, agent, reporter } = self;
        agent.short = 0.0;
        let (state, delay) = (agent.state, agent.headway.delay);
        let left = agent
            .remaining_distance()
            .filter(|_| agent.mode == Mode::Walking && !agent.paused && !agent.route.has_links());
        let Task::Patrol(round) = &mut agent.task else { return };
        let near = left.is_some_and(|left| {
            left <= round.patrol.arrival_distance || state == AgentState::Arrived
        });
        if round.phase == Phase::Going && near && tick.first {
            reporter.report(EventKind::PatrolPoint { index: round.index });
            let alone = round.patrol.points.len() == 1;
            round.phase = Phase::Waiting(if alone { f32::INFINITY } else { round.patrol.wait });
        }
        match &mut round.phase {
            Phase::Going if state == AgentState::NoPath => _ = round.skip(),
            Phase::Waiting(wait) if *wait <= 0.0 => round.move_on(),
            Phase::Waiting(wait)
                if !agent.paused && (state != AgentState::Moving || delay > 0.5) =>
            {
                *wait -= tick.dt;
            }
            Phase::Barred(stamp) if *stamp != planner.stamp => round.phase = Phase::Setting,
            _ => {}
        }
        while let Task::Patrol(round) = &agent.task
            && round.phase == Phase::Setting
        {
            let goal = round.point();
            let (fresh, Some(status)) = (agent.reordered, planner.search(surface, agent, goal))
            else {
                return;
            };
            let Task::Patrol(round) = &mut agent.task else { return };
            if status == PathStatus::Complete {
                round.phase = Phase::Going;
            } else if round.skip() {
                continue;
            } else {
                round.phase = Phase::Barred(planner.stamp);
                if fresh {
                    reporter.report(EventKind::Refused);
                }
            }
            planner.adopt(surface, agent, goal, status);
        }
    }
}

impl<S: Surface> Agent<S> {
    /// Whether a line is too short to be worth setting off for.
    fn is_content_with(&self, line: &crate::path::Line<S::Point>) -> bool {
        let legs = line.corners.array_windows().map(|[a, b]| convex::distance(a.flat(), b.flat()));
        line.links.is_empty()
            && legs.sum::<f64>() <= f64::from(self.short + self.walker.radius / 4.0)
    }
}
