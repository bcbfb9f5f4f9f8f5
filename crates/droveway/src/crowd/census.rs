//! The goals that many agents want routes to in this step, so that one search can serve them all.

use super::agent::Need;
use super::{Agent, AgentState};
use crate::hash::StateHash;
use crate::path::{MOST_SHARED_GOALS, Surface};

#[derive(Default)]
pub(super) struct Census {
    keys: Vec<u64>,
    /// The largest groups, each as its size and its key.
    groups: Vec<(u32, u64)>,
    /// A bit for each of them that has been served, and the work of their searches.
    served: u32,
    work: u64,
}

impl Census {
    /// `stamp` is that of the surface.
    pub(super) fn take<'a, S: Surface + 'a>(
        &mut self,
        agents: impl Iterator<Item = &'a Agent<S>>,
        stamp: u64,
    ) {
        (self.served, self.work) = (0, 0);
        self.keys.clear();
        self.keys.reserve(agents.size_hint().1.unwrap_or(0));
        self.keys.extend(agents.filter_map(|agent| Some(key(agent, wanted_goal(agent, stamp)?))));
        self.keys.sort_unstable();
        self.groups.clear();
        self.groups.reserve(MOST_SHARED_GOALS + 1);
        for group in self.keys.chunk_by(u64::eq).filter(|group| group.len() > 1) {
            let entry = (group.len() as u32, group[0]);
            self.groups.insert(self.groups.partition_point(|&it| it > entry), entry);
            self.groups.truncate(MOST_SHARED_GOALS);
        }
    }

    /// Whether an agent's route to a goal comes from a shared search. `None` if it would, but this step has
    /// spent its budget on those of other groups.
    pub(super) fn admit<S: Surface>(
        &mut self,
        surface: &S,
        agent: &Agent<S>,
        goal: S::Point,
        budget: u64,
    ) -> Option<bool> {
        let key = (!self.groups.is_empty()).then(|| key(agent, goal));
        let group = self.groups.iter().position(|group| Some(group.1) == key);
        let work = |group: usize| {
            surface.shared_work(&agent.walker, &agent.settings.area_costs, self.groups[group].0)
        };
        let Some((group, work)) = group.and_then(|it| Some((it, work(it)?))) else {
            return Some(false);
        };
        if self.served >> group & 1 == 0 {
            if self.work > budget {
                return None;
            }
            (self.served, self.work) = (self.served | 1 << group, self.work + work);
        }
        Some(true)
    }
}

/// The goal of an order that it has no route for yet, or of a route that may have gone stale.
fn wanted_goal<S: Surface>(agent: &Agent<S>, stamp: u64) -> Option<S::Point> {
    if agent.wants_nothing(stamp) {
        return None;
    }
    let stale = agent.need == Need::Search || agent.stamp != Some(stamp);
    let ordered =
        agent.requests.last().copied().filter(|&goal| agent.goal() != Some(goal) && !agent.dragged);
    ordered.or(agent.goal().filter(|_| stale && agent.state == AgentState::Moving))
}

fn key<S: Surface>(agent: &Agent<S>, goal: S::Point) -> u64 {
    let (mut hash, settings) = (StateHash::default(), &agent.settings);
    hash.floats(goal.as_ref());
    hash.word(u64::from(agent.walker.radius.to_bits()) << 32 | u64::from(settings.area_mask));
    let costs =
        (0..).zip(settings.area_costs).map(|(area, cost)| u64::from(cost.to_bits()) << area);
    hash.word(costs.fold(u64::from(settings.any_angle), u64::wrapping_add));
    hash.finish()
}
