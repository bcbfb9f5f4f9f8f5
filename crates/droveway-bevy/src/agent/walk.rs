//! One step of the agents on each map.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;
use bevy_math::{Quat, Vec3};
use bevy_time::Time;
use bevy_transform::components::Transform;
use droveway::{
    AgentId, AgentState, Crowd, CrowdSettings, Error, ErrorKind, Event, EventKind, MovingObstacleId,
};

use super::component::{Call, Errand, Report};
use super::duty::{Duties, Duty, Quarry};
use super::{AgentEvent, Chase, NavAgent, Patrol};
use crate::error::Faults;
use crate::map::{Cart, Ground, Map, NavGrid, NavSurface, OnMap, Stage};
use crate::pose::{Frames, Motion, turn_about};
use crate::sync::{Fixtures, Rank, Roster, eldest};

/// A map's crowd, and the entities that are in it.
pub(crate) struct Walkers<G: Ground> {
    pub crowd: Crowd<G>,
    pub carts: Fixtures<MovingObstacleId, Cart>,
    settings: CrowdSettings,
    roster: Roster<Walker>,
    /// Sorted, so agents are served in an order that does not depend on their archetypes.
    entities: Vec<(AgentId, Entity)>,
    events: Vec<Event>,
}

/// What the crowd was last told of an agent.
struct Walker {
    id: AgentId,
    duties: Duties,
    paused: bool,
    look_at: Option<Vec3>,
    /// The link that it last entered, which may be gone by the time it leaves.
    link: Option<Entity>,
}

impl<G: Ground> Walkers<G> {
    pub fn new(settings: CrowdSettings) -> Self {
        Self {
            crowd: Crowd::new(&settings),
            carts: Fixtures::default(),
            settings,
            roster: Roster::default(),
            entities: Vec::new(),
            events: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        *self = Self::new(self.settings.clone());
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Member {
    entity: Entity,
    rank: &'static Rank,
    agent: &'static mut NavAgent,
    motion: &'static mut Motion,
    chase: Option<&'static Chase>,
    patrol: Option<Ref<'static, Patrol>>,
}

#[derive(SystemParam)]
pub(crate) struct Cast<'w, 's> {
    members: Query<'w, 's, Member>,
    targets: Query<'w, 's, (), With<Transform>>,
    frames: Frames<'w, 's>,
    events: MessageWriter<'w, AgentEvent>,
    faults: Faults<'w, 's>,
}

pub(crate) fn assign_maps(
    mut agents: Query<(Entity, &mut NavAgent, Option<&OnMap>)>,
    maps: Query<(Entity, &Rank), Or<(With<NavGrid>, With<NavSurface>)>>,
    mut faults: Faults,
) {
    let first = eldest(&maps);
    for (entity, mut agent, named) in &mut agents {
        let agent = agent.bypass_change_detection();
        (agent.map, agent.report) = (named.map(|it| it.0).or(first), None);
        if let Some(OnMap(map)) = named.filter(|it| !maps.contains(it.0)) {
            let why = format_args!("entity {map} has no NavGrid and no NavSurface");
            faults.lasting(entity, "the OnMap", ErrorKind::StaleId, why);
        }
    }
}

pub(crate) fn walk<M: Map>(mut maps: Query<(Entity, &mut M)>, mut cast: Cast, time: Res<Time>) {
    for (entity, mut map) in &mut maps {
        let Some(mut stage) = map.bypass_change_detection().stage() else { continue };
        stage.call_roll(entity, &mut cast);
        stage.instruct(&mut cast);
        let Walkers { crowd, events, .. } = &mut *stage.walkers;
        cast.faults.check(entity, "the step", crowd.step(stage.ground, time.delta_secs(), events));
        stage.announce(&mut cast);
        stage.report(&mut cast);
    }
}

impl<G: Ground> Stage<'_, G> {
    /// Removes the agents that have left the map, and adds those that have come.
    fn call_roll(&mut self, map: Entity, cast: &mut Cast) {
        let Walkers { crowd, roster, entities, .. } = &mut *self.walkers;
        let here = cast.members.iter().filter(|it| it.agent.map == Some(map));
        let mut new: Vec<_> = here
            .filter(|it| roster.answer(it.entity).is_none())
            .map(|it| (*it.rank, it.entity))
            .collect();

        if !roster.take_absent().is_empty() {
            entities
                .retain(|&(id, entity)| roster.get(entity).is_some() || crowd.remove(id).is_err());
        }

        new.sort_unstable();
        for &(_, entity) in &new {
            let Ok(mut member) = cast.members.get_mut(entity) else { continue };
            let joined = self.join(&mut member, &cast.frames);
            cast.faults.check(entity, "the NavAgent", joined);
        }
        if !new.is_empty() {
            self.walkers.entities.sort();
        }
    }

    fn join(&mut self, member: &mut MemberItem, frames: &Frames) -> Result<(), Error> {
        let (entity, agent) = (member.entity, member.agent.bypass_change_detection());
        *member.motion = Motion::default();
        let start = member.motion.take_overrides(entity, frames);
        // A teleport also serves one that was spawned too far from the map.
        let asked = agent.calls.iter().rev().find_map(|call| match call {
            Call::Teleport(to) => Some(*to),
            _ => None,
        });
        let Some(feet) = asked.or(start.position.map(|it| it - agent.lift())) else {
            return Ok(());
        };
        let id = self.walkers.crowd.add(self.ground, G::point(feet, self.axes), &agent.settings)?;

        agent.is_errand_new = true;
        let walker =
            Walker { id, duties: Duties::default(), paused: false, look_at: None, link: None };
        self.walkers.roster.insert(entity, walker);
        self.walkers.entities.push((id, entity));
        self.restart(id, agent, &mut member.motion)?;
        self.face(id, agent, start.rotation, &mut member.motion)
    }

    /// Passes on all that the game has done since the last step.
    fn instruct(&mut self, cast: &mut Cast) {
        for index in 0..self.walkers.entities.len() {
            let (id, entity) = self.walkers.entities[index];
            let Ok(mut member) = cast.members.get_mut(entity) else { continue };
            let faults = &mut cast.faults;
            if member.agent.is_changed() {
                faults.check(entity, "a setting in the NavAgent", self.tune(id, &member.agent));
            }
            let agent = member.agent.bypass_change_detection();
            faults.check(entity, "look_at in the NavAgent", self.hold(entity, agent));
            self.displace((id, entity), agent, &mut member.motion, &cast.frames, faults);

            let chase = member.chase.map(|chase| {
                let frame =
                    cast.frames.of(chase.target).filter(|_| cast.targets.contains(chase.target));
                (
                    chase,
                    frame
                        .and_then(|it| self.quarry(id, chase.target, it.affine.translation.into())),
                )
            });
            let Some(walker) = self.walkers.roster.get_mut(entity) else { continue };
            let decision = walker.duties.decide(agent, chase, member.patrol.as_ref(), self.axes);
            if decision.has_lost_target {
                cast.events.write(AgentEvent {
                    agent: entity,
                    kind: EventKind::TargetLost,
                    link: None,
                });
            }
            if let Some(order) = decision.order {
                let subject = match walker.duties.present {
                    Duty::Errand => "the order",
                    Duty::Patrol => "the Patrol",
                    Duty::Chase(..) => "the Chase",
                };
                faults.check(entity, subject, self.walkers.crowd.order(id, order));
            }
        }
    }

    fn tune(&mut self, id: AgentId, agent: &NavAgent) -> Result<(), Error> {
        let crowd = &mut self.walkers.crowd;
        if *crowd.agent(id)?.settings() == agent.settings {
            return Ok(());
        }
        crowd.set_settings(self.ground, id, &agent.settings)
    }

    /// Passes on `paused` and `look_at`, but only changes: any call wakes an agent that is at rest.
    fn hold(&mut self, entity: Entity, agent: &NavAgent) -> Result<(), Error> {
        let Walkers { crowd, roster, .. } = &mut *self.walkers;
        let Some(walker) = roster.get_mut(entity) else { return Ok(()) };
        if std::mem::replace(&mut walker.paused, agent.paused) != agent.paused {
            if agent.paused { crowd.pause(walker.id)? } else { crowd.resume(walker.id)? }
        }
        if std::mem::replace(&mut walker.look_at, agent.look_at) != agent.look_at {
            crowd.face(walker.id, agent.look_at.map(|it| G::point(it, self.axes)))?;
        }
        Ok(())
    }

    /// Puts an agent where the game has, by its `Transform` and by calls.
    fn displace(
        &mut self,
        (id, entity): (AgentId, Entity),
        agent: &mut NavAgent,
        motion: &mut Motion,
        frames: &Frames,
        faults: &mut Faults,
    ) {
        let (ground, axes, crowd) = (self.ground, self.axes, &mut self.walkers.crowd);
        let overrides = motion.take_overrides(entity, frames);
        let is_displaced = overrides.position.is_some() || !agent.calls.is_empty();
        // It leaves before it is moved, and comes back after, so that the move may lead anywhere.
        let leaving = agent.calls.iter().take_while(|it| **it == Call::LeaveSurface).count();
        if leaving > 0 {
            faults.check(entity, "a call on the NavAgent", crowd.leave_surface(id));
        }
        if let Some(position) = overrides.position {
            let feet = G::point(position - agent.lift(), axes);
            faults.check(entity, "the Transform", crowd.set_position(ground, id, feet));
        }
        for call in agent.calls.drain(..).skip(leaving) {
            let result = match call {
                Call::Teleport(to) => crowd.teleport(ground, id, G::point(to, axes)),
                Call::LeaveSurface => crowd.leave_surface(id),
                Call::RejoinSurface => crowd.rejoin_surface(ground, id),
                Call::CompleteLink => crowd.complete_link(ground, id),
            };
            faults.check(entity, "a call on the NavAgent", result);
        }
        if is_displaced {
            faults.check(entity, "the NavAgent", self.restart(id, agent, motion));
        }
        faults.check(entity, "the Transform", self.face(id, agent, overrides.rotation, motion));
    }

    fn restart(&self, id: AgentId, agent: &NavAgent, motion: &mut Motion) -> Result<(), Error> {
        motion
            .jump_to(G::world(self.walkers.crowd.agent(id)?.position(), self.axes) + agent.lift());
        Ok(())
    }

    /// Turns an agent as the game has turned its `Transform`.
    fn face(
        &mut self,
        id: AgentId,
        agent: &NavAgent,
        rotation: Option<Quat>,
        motion: &mut Motion,
    ) -> Result<(), Error> {
        let (axes, crowd) = (self.axes, &mut self.walkers.crowd);
        let Some((rotation, front)) = rotation.zip(agent.turning.front(axes, None)) else {
            return Ok(());
        };
        let way = axes.lift(axes.flatten(rotation.normalize() * front));
        if way != Vec3::ZERO && way != G::world(crowd.agent(id)?.facing(), axes) {
            crowd.set_facing(id, G::point(way, axes))?;
        }
        motion.turn_to(turn_about(axes.up(), front, G::world(crowd.agent(id)?.facing(), axes)));
        Ok(())
    }

    fn quarry(&self, chaser: AgentId, target: Entity, position: Vec3) -> Option<Quarry> {
        let feet = |id| Some(G::world(self.walkers.crowd.agent(id).ok()?.position(), self.axes));
        let id = self.walkers.roster.get(target).map(|it| it.id);
        let position =
            id.and_then(feet).unwrap_or(G::world(G::point(position, self.axes), self.axes));
        Some(Quarry { position, id, distance: position.distance(feet(chaser)?) })
    }

    fn announce(&mut self, cast: &mut Cast) {
        let Walkers { roster, entities, events, .. } = &mut *self.walkers;
        for Event { agent, kind, .. } in events.drain(..) {
            let Ok(index) = entities.binary_search_by_key(&agent, |it| it.0) else { continue };
            let agent = entities[index].1;
            let link = roster.get_mut(agent).and_then(|walker| match kind {
                EventKind::LinkEntered { link, .. } => {
                    let mut links = self.links.into_iter().flat_map(Fixtures::held);
                    walker.link = links.find(|it| Some(it.1) == link).map(|it| it.0);
                    walker.link
                }
                EventKind::LinkLeft { .. } => walker.link.take(),
                _ => None,
            });
            cast.events.write(AgentEvent { agent, kind, link });
        }
    }

    fn report(&mut self, cast: &mut Cast) {
        let (Walkers { crowd, roster, entities, .. }, axes) = (&mut *self.walkers, self.axes);
        let world = |point| G::world(point, axes);
        for &(id, entity) in entities.iter() {
            let (Ok(it), Some(Walker { duties, .. }), Ok(mut member)) =
                (crowd.agent(id), roster.get_mut(entity), cast.members.get_mut(entity))
            else {
                continue;
            };
            let agent = member.agent.bypass_change_detection();
            duties.patrol_point = it.patrol_point().or(duties.patrol_point);
            // It has dropped its goal, so a later chase must not bring that back.
            let is_idle = duties.present == Duty::Errand && it.state() == AgentState::Idle;
            if is_idle && matches!(agent.errand, Errand::GoTo(_)) {
                agent.errand = Errand::Stop;
            }

            let (position, facing) = (world(it.position()), world(it.facing()));
            member.motion.advance(
                agent.moves_transform.then(|| position + agent.lift()),
                agent.turning.front(axes, None).map(|front| turn_about(axes.up(), front, facing)),
                axes,
            );
            agent.report = Some(Report {
                id,
                state: it.state(),
                position,
                velocity: world(it.velocity()),
                desired_velocity: world(it.desired_velocity()),
                facing,
                faces_left: it.faces_left(),
                path_status: it.path_status(),
                remaining_distance: it.remaining_distance(),
                link: it.link().map(|link| [world(link.from), world(link.to)]),
                errand: (duties.present == Duty::Errand).then_some(agent.errand),
                is_chasing: matches!(duties.present, Duty::Chase(..)),
            });
        }
    }
}
