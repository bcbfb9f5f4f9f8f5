//! Where agents with one goal come to rest: in a round heap, as large as their number needs.

use super::nudge::Limit;
use super::order::{Quarry, Task};
use super::{Agent, AgentState};
use crate::geometry::{Coordinates, Vec2, least};
use crate::hash::StateHash;
use crate::path::Surface;
use crate::save::{record, variants};

/// The heap's radius over that of one disc with the area of all who are coming.
const LOOSENESS: f32 = 1.3;
/// One who touches the heap joins it when it has got no nearer for so long, in seconds.
const SETTLING: f32 = 0.7;
/// It goes on round for so long after it last touched anyone.
const CIRCLING: f32 = 0.2;
/// After being unable to go round for so long, it is content with a place one radius farther out. That
/// grows with the square of the time, so a heap in a corridor comes to rest too.
const RESIGNING: f32 = 4.0;
/// In a door, or out of sight of its goal, it joins the heap only when that has not moved up for so long.
const QUEUEING: f32 = 12.0;

/// Whom an agent touches, of those ahead of it with the same goal.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Met {
    #[default]
    Nobody,
    /// One who is walking round the heap.
    Circling,
    Arrived,
}

variants!(Met { 0 => Nobody, 1 => Circling, 2 => Arrived, });

/// An agent's walk round a heap, to a side with more room.
#[derive(Clone, Copy, Default)]
pub(super) struct Circling {
    /// The seconds for which it is yet to go on, and those for which it has not got far.
    pub(super) left: f32,
    pub(super) spent: f32,
    /// 1 to turn left of the way to its goal, and −1 to turn right.
    pub(super) side: f32,
}

record!(Circling { left, spent, side });

/// A number that is equal for agents with one goal, or 0 for one that does not gather there.
pub(super) fn meeting<S: Surface>(task: &Task<S>, goal: S::Point) -> u32 {
    let mut hash = StateHash::default();
    match task {
        Task::Patrol(_) => return 0,
        Task::Chase { quarry: Quarry::Agent(id), .. } => hash.word(id.0.bits()),
        _ => hash.floats(goal.as_ref()),
    }
    hash.finish() as u32 | 1
}

struct Heap {
    meeting: u32,
    /// That of its first agent, which fixes the order of the sums.
    number: u32,
    /// The sum of the squared radii of all who are there or are coming.
    area: f32,
    /// The sum of the offsets from the goal of those who are there.
    bulge: Vec2,
}

#[derive(Default)]
pub(super) struct Gatherings {
    heaps: Vec<Heap>,
    counted: bool,
}

impl Gatherings {
    pub(super) fn begin(&mut self, agents: usize) {
        self.heaps.clear();
        self.heaps.reserve(agents);
        self.counted = false;
    }

    /// Counts them, unless that was done in this step.
    pub(super) fn count<'a, S: Surface + 'a>(
        &mut self,
        agents: impl Iterator<Item = &'a Agent<S>>,
    ) {
        if std::mem::replace(&mut self.counted, true) {
            return;
        }
        let heap = |(number, agent): (u32, &Agent<S>)| {
            let there = agent.state == AgentState::Arrived;
            let bulge =
                if there { Vec2::between(agent.route.ahead, agent.footing.at) } else { Vec2::ZERO };
            Heap { meeting: agent.meeting, number, area: agent.radius() * agent.radius(), bulge }
        };
        self.heaps.extend((0..).zip(agents).filter(|it| it.1.meeting != 0).map(heap));
        self.heaps.sort_unstable_by_key(|it| (it.meeting, it.number));
        self.heaps.dedup_by(|next, first| {
            let same = next.meeting == first.meeting;
            if same {
                (first.area, first.bulge) = (first.area + next.area, first.bulge + next.bulge);
            }
            same
        });
    }

    fn heap(&self, meeting: u32) -> Option<&Heap> {
        self.heaps
            .binary_search_by_key(&meeting, |it| it.meeting)
            .ok()
            .map(|index| &self.heaps[index])
    }

    /// The radius of the heap that all with an agent's goal will make.
    pub(super) fn radius<S: Surface>(&self, agent: &Agent<S>) -> f32 {
        agent.short + self.heap(agent.meeting).map_or(0.0, |heap| LOOSENESS * heap.area.sqrt())
    }

    /// Whether an agent that has met others with its goal is to stop here. If it is too far out, it walks
    /// round, away from where the heap bulges. Otherwise all who come from one side would stand in a line.
    pub(super) fn admit<S: Surface>(&self, surface: &S, agent: &mut Agent<S>) -> bool {
        if !agent.is_under_way() || agent.dragged {
            return false;
        }
        // Chasers stop at once, since their quarry is about to move.
        let (Task::Plain, Some(heap)) = (&agent.task, self.heap(agent.meeting)) else {
            return agent.met == Met::Arrived;
        };
        let end = agent.route.corners[agent.route.last()];
        // In or behind a door there is no way round the heap, so it presses on, and those ahead move up.
        // One that is walking back to its place does not, or a heap in a corridor would never rest.
        if agent.rested.is_none()
            && (agent.is_in_a_gap(surface) || !surface.sees(&agent.walker, &agent.footing, end))
        {
            return agent.met == Met::Arrived && agent.headway.delay >= QUEUEING;
        }
        let resigned = agent.circling.spent / RESIGNING;
        let radius = self.radius(agent) + agent.radius() * (1.0 + resigned * resigned);
        let out = Vec2::between(end.flat(), agent.footing.at);
        // On a grid even the way over open ground is a little longer than the straight line.
        if out.length() <= radius && agent.remaining() as f32 <= 1.2 * radius {
            return agent.met == Met::Arrived && agent.headway.delay >= SETTLING;
        }
        agent.circling.left = CIRCLING;
        agent.circling.side = if out.cross(heap.bulge) > 0.0 { 1.0 } else { -1.0 };
        false
    }
}

impl<S: Surface> Agent<S> {
    /// Whether it has walls on both sides, so that nobody could pass it.
    fn is_in_a_gap(&self, surface: &S) -> bool {
        let mut walls = [Limit::NONE; 2];
        surface.walls_near(&self.walker, &self.footing, self.radius(), |way, room| {
            Limit::keep_tightest(&mut walls, Limit { way, room });
        });
        walls[0].way.dot(walls[1].way) < 0.5 && walls[1].room != f32::INFINITY
    }

    /// Turns its wish aside while it walks round a heap.
    #[inline]
    pub(super) fn circle(&mut self, dt: f32) {
        let Circling { left, spent, side } = self.circling;
        if left > 0.0 {
            self.wish = self.wish * 0.4 + self.wish.left() * (0.9 * side);
            let slow = self.velocity.length() < 0.15 * self.settings.speed;
            self.circling =
                Circling { left: left - dt, spent: spent + if slow { dt } else { dt / 8.0 }, side };
            // It has found its crowd, and is not stuck.
            self.headway.delay = least(self.headway.delay, 1.0);
        }
    }
}
