//! The `[[events]]` of a scene, checked and put in the order in which they apply.

use std::collections::BTreeMap;

use droveway::{Grid, Shape};
use toml::Spanned;

use crate::error::{Fault, suggest};
use crate::grid;
use crate::keys::{EventKeys, ObstacleKeys};
use crate::values::not_negative;

/// Agents and obstacles go by their numbers, in the order in which they are added.
#[derive(Clone, Debug)]
pub(crate) enum Action {
    GoTo(usize, [f32; 2]),
    Stop(usize),
    AddObstacle(Shape),
    RemoveObstacle(usize),
    SetBlocked([u32; 2], bool),
}

/// Turns names into numbers, following what exists at each point of the run.
pub(crate) struct Script<'a> {
    grid: &'a Grid,
    agents: BTreeMap<&'a str, usize>,
    obstacles: BTreeMap<String, usize>,
    added: usize,
}

impl<'a> Script<'a> {
    pub(crate) fn new(grid: &'a Grid, agents: impl Iterator<Item = &'a str>) -> Self {
        Self { grid, agents: agents.zip(0..).collect(), obstacles: BTreeMap::new(), added: 0 }
    }

    /// Notes an obstacle as the next to be added, and returns its shape.
    pub(crate) fn obstacle(&mut self, table: &Spanned<ObstacleKeys>) -> Result<Shape, Fault> {
        if let Some(name) = &table.get_ref().name
            && self.obstacles.insert(name.get_ref().clone(), self.added).is_some()
        {
            return Err(Fault::of(
                name,
                format!("an obstacle is already named {:?}", name.get_ref()),
            ));
        }
        self.added += 1;
        grid::shape(self.grid, table)
    }

    /// Each action with the step that it comes before.
    pub(crate) fn schedule(
        mut self,
        events: &[Spanned<EventKeys>],
        rate: f64,
    ) -> Result<Vec<(u64, Action)>, Fault> {
        let mut timed = Vec::new();
        for event in events {
            timed.push((not_negative("time", &event.get_ref().time, 0.0)?, event));
        }
        timed.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut actions = Vec::new();
        for (time, event) in timed {
            // 1.1 × 60 is a hair over 66 in floating point, but step 66 starts at 1.1.
            let step = (time * rate * (1.0 - 1e-12)).ceil() as u64;
            actions.extend(self.actions(event)?.into_iter().map(|action| (step, action)));
        }
        Ok(actions)
    }

    fn actions(&mut self, event: &Spanned<EventKeys>) -> Result<Vec<Action>, Fault> {
        let keys = event.get_ref();
        let mut actions = Vec::new();
        if let Some(name) = &keys.remove_obstacle {
            let number = self.obstacles.remove(name.get_ref()).ok_or_else(|| {
                Fault::of(name, format!("no obstacle is named {:?} at that time", name.get_ref()))
                    .with_help(suggest(name.get_ref(), self.obstacles.keys().map(String::as_str)))
            })?;
            actions.push(Action::RemoveObstacle(number));
        }
        if let Some(table) = &keys.add_obstacle {
            actions.push(Action::AddObstacle(self.obstacle(table)?));
        }
        for (point, blocked) in [(&keys.unblock, false), (&keys.block, true)] {
            if let Some(point) = point {
                let outside =
                    || Fault::of(point, format!("{:?} is outside the grid", point.get_ref().0));
                let cell = self.grid.cell_at(point.get_ref().0).ok_or_else(outside)?;
                actions.push(Action::SetBlocked(cell, blocked));
            }
        }
        match (keys.go_to, keys.stop, &keys.agent) {
            (Some(goal), false, _) => actions.push(Action::GoTo(self.agent(event)?, goal.0)),
            (None, true, _) => actions.push(Action::Stop(self.agent(event)?)),
            (Some(_), true, _) => {
                return Err(Fault::of(event, "an event has `go_to` or `stop`, not both"));
            }
            (None, false, Some(agent)) => {
                return Err(Fault::of(agent, "the event gives this agent no order"));
            }
            (None, false, None) => {}
        }
        if actions.is_empty() {
            let help =
                "give it `go_to`, `stop`, `add_obstacle`, `remove_obstacle`, `block` or `unblock`";
            return Err(Fault::of(event, "this event does nothing").with_help(help.to_owned()));
        }
        Ok(actions)
    }

    fn agent(&self, event: &Spanned<EventKeys>) -> Result<usize, Fault> {
        match &event.get_ref().agent {
            None if self.agents.len() == 1 => Ok(0),
            None => Err(Fault::of(event, "this event gives an order, but names no `agent`")),
            Some(name) => self.agents.get(name.get_ref().as_str()).copied().ok_or_else(|| {
                Fault::of(name, format!("no agent is named {:?}", name.get_ref()))
                    .with_help(suggest(name.get_ref(), self.agents.keys().copied()))
            }),
        }
    }
}
