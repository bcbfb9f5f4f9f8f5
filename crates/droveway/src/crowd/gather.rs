//! Where agents with one goal come to rest: in a round heap, as large as their number needs.

use super::order::Task;
use super::{Agent, AgentState};
use crate::path::Surface;

/// The heap's radius over that of one disc with the area of all in it.
const LOOSENESS: f32 = 1.2;

/// For each goal at which agents have arrived, the sum of their squared radii.
#[derive(Default)]
pub(super) struct Gatherings {
    sums: Vec<(u64, u32, f32)>,
    counted: bool,
}

impl Gatherings {
    pub(super) fn forget(&mut self) {
        self.counted = false;
    }

    pub(super) fn make_room(&mut self, agents: usize) {
        self.sums.reserve(agents.saturating_sub(self.sums.len()));
    }

    /// Counts them, unless that was done in this step.
    pub(super) fn count<'a, S: Surface + 'a>(
        &mut self,
        agents: impl Iterator<Item = &'a Agent<S>>,
    ) {
        if std::mem::replace(&mut self.counted, true) {
            return;
        }
        let arrived = (0..).zip(agents).filter(|(_, it)| it.state == AgentState::Arrived);
        self.sums.clear();
        self.sums.extend(
            arrived.filter_map(|(number, it)| {
                Some((it.aim?.meeting, number, it.radius() * it.radius()))
            }),
        );
        self.sums.sort_unstable_by_key(|&(meeting, number, _)| (meeting, number));
        self.sums.dedup_by(|next, first| (next.0 == first.0).then(|| first.2 += next.2).is_some());
    }

    /// Whether an agent that has met the heap is near enough to its goal to join it. Until then it
    /// presses on, or all who come from one side would stand in a line.
    pub(super) fn has_room_for<S: Surface>(&self, agent: &Agent<S>) -> bool {
        let Some(aim) = agent.aim.filter(|_| agent.is_under_way() && !agent.dragged) else {
            return false;
        };
        let found = self.sums.binary_search_by_key(&aim.meeting, |it| it.0);
        let radius =
            found.map_or(0.0, |index| LOOSENESS * self.sums[index].2.sqrt() + 2.0 * agent.radius());
        match agent.task {
            Task::Plain => {
                agent.remaining() as f32 <= agent.short + radius || agent.headway.is_stuck()
            }
            // Pressing on would shove the quarry, and so start the chase again.
            Task::Chase { .. } => true,
            Task::Patrol(_) | Task::Drive(_) => false,
        }
    }
}
