//! The `[[events]]` of a scene, checked and put in the order in which they apply.

use std::collections::VecDeque;
use std::sync::Arc;

use droveway::{AgentSettings, Crowd, CrowdSettings};

use crate::agents::{Deed, Orders, Roster, changed};
use crate::error::Fault;
use crate::keys::{Conduct, EventKeys};
use crate::map::{Ids, Map};
use crate::movers::Mover;
use crate::register::{Change, Register};
use crate::spanned::Spanned;
use crate::timeline::in_order;
use crate::values::Place;

#[derive(Clone)]
pub(crate) enum Action<S: Map> {
    Edit(S::Edit),
    Mover(Change<Mover>),
    Agent(usize, Deed<S>),
}

/// Actions, each with the step that it comes before.
pub(crate) type Schedule<S> = VecDeque<(u64, Action<S>)>;

/// Turns names into numbers, following what exists at each point of the run.
pub(crate) struct Script<'a, S: Map> {
    pub(crate) orders: Orders<'a, S>,
    pub(crate) roster: Roster,
    pub(crate) inventory: S::Inventory,
    pub(crate) movers: Register<Mover>,
    /// If an event teleports: a copy of the map that is edited as the run will, to try that on.
    pub(crate) rehearsal: Option<(S, Ids)>,
}

type Event<S> = Spanned<EventKeys<<S as Map>::Obstacle>>;

impl<S: Map> Script<'_, S> {
    pub(crate) fn schedule(
        &mut self,
        events: &[Event<S>],
        rate: f64,
    ) -> Result<Schedule<S>, Fault> {
        let mut schedule = Schedule::new();
        for (step, event) in in_order(events, |it| &it.time, rate)? {
            schedule.extend(self.actions(event)?.into_iter().map(|action| (step, action)));
        }
        Ok(schedule)
    }

    fn actions(&mut self, event: &Event<S>) -> Result<Vec<Action<S>>, Fault> {
        let (keys, site) = (event.get_ref(), self.orders.site);
        let edits = S::edits(site, &mut self.inventory, keys)?;
        if let Some((map, ids)) = &mut self.rehearsal {
            edits.iter().try_for_each(|edit| map.edit(edit, ids)).map_err(Fault::blame(event))?;
        }
        let mut actions: Vec<_> = edits.into_iter().map(Action::Edit).collect();
        actions.extend(self.movers.change_movers(site, keys)?.into_iter().map(Action::Mover));

        let (conduct, mut deeds) = (keys.conduct(), Vec::new());
        if keys.gives_order() {
            let agents = self.addressed(event)?;
            deeds = self.settings(&agents, &conduct)?;
            if let Some(key) = &keys.teleport {
                deeds.extend(self.teleport(&agents, key)?);
            }
            deeds.extend(self.orders.deeds(&self.roster, &agents, &conduct)?);
        } else if let Some(agent) = &keys.agent {
            return Err(Fault::of(agent, "the event gives this agent no order"));
        } else if actions.is_empty() && keys.remove_agent.is_none() {
            let help = "give it an order such as `go_to`, or an edit such as `add_obstacle`";
            return Err(Fault::of(event, "this event does nothing").with_help(help.to_owned()));
        }
        if let Some(name) = &keys.remove_agent {
            for agent in self.roster.find(name)? {
                self.roster.settings[agent] = None;
                deeds.push((agent, Deed::Remove));
            }
        }
        actions.extend(deeds.into_iter().map(|(agent, deed)| Action::Agent(agent, deed)));
        Ok(actions)
    }

    fn addressed(&self, event: &Event<S>) -> Result<Vec<usize>, Fault> {
        let (keys, groups) = (event.get_ref(), &self.roster.groups);
        let only = (groups.len() == 1).then(|| groups[0].name.as_str());
        let Some(name) = keys.addressee(only) else {
            return Err(Fault::of(event, "this event gives an order, but names no `agent`"));
        };
        let place = keys.agent.as_ref().map_or(event.span(), Spanned::span);
        self.roster.find(&Spanned::new(place, name.to_owned()))
    }

    fn settings(
        &mut self,
        agents: &[usize],
        keys: &Conduct<'_>,
    ) -> Result<Vec<(usize, Deed<S>)>, Fault> {
        let mut deeds = Vec::new();
        // The members of a group mostly share their settings, and go on sharing them.
        let mut last: Option<[Arc<AgentSettings>; 2]> = None;
        for &agent in agents {
            let old = self.roster.settings_of(agent).clone();
            let new = match last.take().filter(|[before, _]| Arc::ptr_eq(before, &old)) {
                Some([_, new]) => new,
                None => Arc::new(changed(self.orders.site.map, &old, keys)?),
            };
            if new != old {
                self.roster.settings[agent] = Some(new.clone());
                deeds.push((agent, Deed::Settings(new.clone())));
            }
            last = Some([old, new]);
        }
        Ok(deeds)
    }

    fn teleport(
        &self,
        agents: &[usize],
        key: &Spanned<Place>,
    ) -> Result<Option<(usize, Deed<S>)>, Fault> {
        if agents.len() > 1 {
            return Err(Fault::of(key, "`teleport` would put a whole group on one point"));
        }
        let (site, to) = (self.orders.site, self.orders.site.point(key)?);
        let map = self.rehearsal.as_ref().map_or(site.map, |(map, _)| map);
        let tried = |&agent: &usize| {
            let added =
                Crowd::new(&CrowdSettings::default()).add(map, to, self.roster.settings_of(agent));
            added.map(|_| (agent, Deed::Teleport(to))).map_err(Fault::blame(key))
        };
        agents.first().map(tried).transpose()
    }
}
