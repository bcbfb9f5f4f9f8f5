//! A world and its script, stepped together. It is the same on grids and meshes.

use std::fmt;

use droveway::{Error, Event, Order};

use crate::agents::Deed;
use crate::map::{Ids, Map, spatial};
use crate::movers::Mover;
use crate::register::Change;
use crate::script::{Action, Schedule};
use crate::timeline::unless_gone;
use crate::world::{Click, World};

#[derive(Clone)]
pub(crate) struct Runner<S: Map> {
    pub(crate) world: World<S>,
    pub(crate) ids: Ids,
    /// What is still to come.
    pub(crate) schedule: Schedule<S>,
}

impl<S: Map> Runner<S> {
    /// Takes the step with this number, after the actions that are due.
    pub(crate) fn step(
        &mut self,
        number: u64,
        dt: f32,
        events: &mut Vec<Event>,
    ) -> Result<(), Error> {
        self.world.clicks.clear();
        self.world.teleported.clear();
        self.act_before(number + 1)?;
        self.world.crowd.step(&self.world.map, dt, events)
    }

    /// Applies the actions of all steps before this one.
    pub(crate) fn act_before(&mut self, number: u64) -> Result<(), Error> {
        while let Some((_, action)) = self.schedule.pop_front_if(|(step, _)| *step < number) {
            unless_gone(self.act(action))?;
        }
        Ok(())
    }

    pub(crate) fn act(&mut self, action: Action<S>) -> Result<(), Error> {
        match action {
            Action::Edit(edit) => {
                self.world.edits += 1;
                self.world.map.edit(&edit, &mut self.ids)
            }
            Action::Mover(change) => self.change_mover(change),
            Action::Agent(number, deed) => self.direct(number, deed),
        }
    }

    fn change_mover(&mut self, change: Change<Mover>) -> Result<(), Error> {
        let World { crowd, movers, .. } = &mut self.world;
        match change {
            Change::Add(mover) => {
                crowd.add_obstacle(&mover.obstacle(None)).map(|id| movers.push((id, mover.height)))
            }
            Change::Set(number, mover) => {
                let (id, height) = &mut movers[number];
                let now = crowd.obstacles().find(|(it, _)| it == id).map(|(_, it)| it.position());
                *height = mover.height;
                crowd.set_obstacle(*id, &mover.obstacle(now))
            }
            Change::Remove(number) => crowd.remove_obstacle(movers[number].0),
        }
    }

    fn direct(&mut self, number: usize, deed: Deed<S>) -> Result<(), Error> {
        let World { map, crowd, agents, clicks, teleported, .. } = &mut self.world;
        let id = agents[number].1;
        match deed {
            Deed::Settings(settings) => crowd.set_agent_settings(map, id, &settings),
            Deed::Teleport(to) => crowd.teleport(map, id, to).map(|()| teleported.push(number)),
            Deed::SetFacing(direction) => crowd.set_facing(id, direction),
            Deed::Face(point) => crowd.face(id, point),
            Deed::Click(at) => {
                if clicks.last().is_none_or(|last| last.at != at) {
                    clicks.push(Click { agent: id, at });
                }
                crowd.order(id, Order::go_to(at))
            }
            Deed::GoAcross(centre) => {
                let at = spatial(crowd.agent(id)?.position().as_ref());
                let beyond = |i: usize| (2.0 * centre[i] - at[i]).clamp(f32::MIN, f32::MAX);
                crowd.order(id, Order::go_to(S::point([beyond(0), at[1], beyond(2)])))
            }
            Deed::Chase(target) => crowd.order(id, Order::chase(agents[target].1)),
            Deed::Order(order) => crowd.order(id, order),
            Deed::Pause => crowd.pause(id),
            Deed::Resume => crowd.resume(id),
            Deed::Remove => crowd.remove(id),
        }
    }

    pub(crate) fn state_hash(&self) -> u64 {
        self.world.map.hash() ^ self.world.crowd.state_hash().rotate_left(1)
    }
}

impl<S: Map> fmt::Debug for Runner<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.world.fmt(f)
    }
}
