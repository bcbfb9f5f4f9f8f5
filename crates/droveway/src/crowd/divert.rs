//! Routes that go round a jam.
//!
//! All shortest routes touch the same few corners and doors, so large crowds lock there. About once a
//! second, an agent with a jam on its route tries the way through a random point to one side, and takes it
//! if that is much quicker. Being random, such routes spread a crowd over all the room that there is.

use super::agent::{Mode, Need};
use super::congestion::Congestion;
use super::plan::Planner;
use super::route::ROOM;
use super::{Agent, Crowd, Tick};
use crate::geometry::{Coordinates, Vec2, least, most};
use crate::hash::mix;
use crate::path::Surface;

/// So many times a second, one agent in so many has its turn.
const ROUNDS: usize = 16;
/// It looks for another way if others would cost it a walk of so many radii.
const BEARABLE: f32 = 120.0;
/// It takes one that saves so many radii, and this share of what they would cost it.
const LEAST_GAIN: f32 = 8.0;
const LEAST_SHARE: f32 = 0.2;
/// The point lies within these shares of the way ahead, and to one side.
const AHEAD: f32 = 0.7;
const ASIDE: f32 = 0.9;
/// Those with one goal throng round it to this multiple of the radius of the heap that they will make.
const THRONG: f32 = 2.0;

impl<S: Surface> Crowd<S> {
    /// The last stage of a step. It searches with what the first left of the budget.
    pub(super) fn divert(&mut self, surface: &S, tick: Tick) {
        let [before, round] =
            [0.0, tick.exact].map(|it| ((self.clock + it) * ROUNDS as f64) as u64);
        if before == round {
            return;
        }
        let memory = &mut self.memory;
        let thick = memory.congestion.fill(memory.throng.parties());
        if thick {
            memory.gatherings.count(self.agents.iter().map(|(_, agent)| agent));
        }
        let slots = self.agents.all_mut();
        let (congestion, planner) = (&memory.congestion, &mut memory.planner);
        let (lane, dice) = ((round % ROUNDS as u64) as usize, mix(mix(self.settings.seed) ^ round));
        // From a random place, so that it is not always the same ones that the budget leaves out.
        let turns = slots.len().div_ceil(ROUNDS);
        let first = (dice % turns.max(1) as u64) as usize;
        for index in (first..turns).chain(0..first).map(|turn| turn * ROUNDS + lane) {
            let Some((key, agent)) = slots.get_mut(index).and_then(|it| it.entry(index)) else {
                continue;
            };
            if (thick || agent.route.roundabout) && agent.may_divert(planner.stamp) {
                let throng = THRONG * memory.gatherings.radius(agent);
                Diversion { surface, congestion, agent, throng }
                    .consider(planner, mix(dice ^ key.bits()));
            }
        }
    }
}

impl<S: Surface> Agent<S> {
    fn may_divert(&self, stamp: u64) -> bool {
        let walks = self.mode == Mode::Walking && self.is_under_way() && self.settings.speed > 0.0;
        let settled = self.need == Need::Nothing && !self.dragged && self.circling.left <= 0.0;
        let plain = !self.route.has_links() && !self.walker.priced;
        self.settings.avoids_jams && walks && settled && plain && self.stamp == Some(stamp)
    }
}

struct Diversion<'a, S: Surface> {
    surface: &'a S,
    congestion: &'a Congestion,
    agent: &'a mut Agent<S>,
    /// Within this of its goal the crowd is the one that it has come to join, and no jam.
    throng: f32,
}

impl<S: Surface> Diversion<'_, S> {
    fn consider(&mut self, planner: &mut Planner<S>, dice: u64) {
        let (agent, radius) = (&*self.agent, self.agent.radius());
        let cost = self.cost(agent.position(), agent.path());
        let lost = cost - agent.remaining() as f32;
        let limit = cost - LEAST_GAIN * radius - LEAST_SHARE * lost;
        let via = if lost > BEARABLE * radius {
            let Some(via) = self.pick(dice, lost, limit) else { return };
            Some(via)
        } else if agent.route.roundabout && dice.is_multiple_of(4) {
            // The jam may have cleared.
            None
        } else {
            return;
        };
        if self.search(planner, via, limit).is_some() {
            let agent = &mut *self.agent;
            agent.route.reroute(&planner.joined, agent.route.corners.len());
            agent.route.roundabout = via.is_some();
            let stamp = self.surface.stamp_along(&agent.walker, &agent.route.corners);
            agent.aim.iter_mut().for_each(|aim| aim.route_stamp = stamp);
        }
    }

    fn end(&self) -> S::Point {
        self.agent.route.corners[self.agent.route.last()]
    }

    /// The better of two points, if the way through it would cost under `limit` were there no walls.
    fn pick(&self, dice: u64, lost: f32, limit: f32) -> Option<S::Point> {
        let (start, end) = (self.agent.position(), self.end());
        let side = (end.plane() - start.plane()).left().try_normalize()?;
        let farthest = least(ASIDE * self.agent.remaining() as f32, lost);
        let [first, second] = [dice >> 32, dice].map(|bits| {
            let [ahead, aside] = [bits >> 16, bits].map(|it| f32::from(it as u16) / 65536.0);
            let middle = start.lerp(end, AHEAD * ahead);
            let via = middle.with_plane(middle.plane() + side * ((2.0 * aside - 1.0) * farthest));
            (self.cost(start, &[via, end]), via)
        });
        Some(if first.0 < second.0 { first } else { second })
            .filter(|it| it.0 < limit)
            .map(|it| it.1)
    }

    /// Leaves the corners of the way through a point in the planner, if that costs under `limit`.
    fn search(&self, planner: &mut Planner<S>, via: Option<S::Point>, limit: f32) -> Option<()> {
        let (agent, mut from, mut cost) = (&*self.agent, self.agent.footing, 0.0);
        planner.joined.clear();
        if let Some(via) = via {
            let via = self.surface.destination(&agent.walker, via)?;
            let corners = planner.spare_search(self.surface, agent, &from, via.point)?;
            cost = self.cost(from.point, corners);
            (cost + (self.end().plane() - via.point.plane()).length() < limit).then_some(())?;
            planner.joined.extend(planner.line.corners.split_last()?.1);
            from = via;
        }
        let before = planner.joined.len();
        let corners = planner.spare_search(self.surface, agent, &from, self.end())?;
        // A longer list would have to be allocated.
        let fits = before + corners.len() <= ROOM.max(agent.route.corners.len());
        (fits && cost + self.cost(from.point, corners) < limit).then_some(())?;
        planner.joined.extend(&planner.line.corners);
        Some(())
    }

    /// The length of a line, and the walk that others along it would cost.
    fn cost(&self, mut from: S::Point, corners: &[S::Point]) -> f32 {
        let Agent { settings, height, .. } = &*self.agent;
        let (goal, near) = (self.end().plane(), self.throng * self.throng);
        let minds = |at: Vec2| (at - goal).dot(at - goal) > near;
        let leg = |&to: &S::Point| {
            let from = std::mem::replace(&mut from, to);
            let heights =
                [least(from.height(), to.height()), most(from.height(), to.height()) + height];
            self.congestion.cost([from.plane(), to.plane()], heights, settings, minds)
        };
        corners.iter().map(leg).sum()
    }
}
