//! Calls to a crowd, on a map that is edited under it.

use droveway::draw::Drawing;
use droveway::{
    AgentId, AgentSettings, AgentState, Crowd, CrowdSettings, Error, Event, Movement,
    MovingObstacle, MovingObstacleId, Order, Patrol, PatrolMode, Unreachable,
};

use crate::{Dice, Ids, Map, Subject, read_back, told};

const MOST_AGENTS: usize = 40;
const MOST_OBSTACLES: usize = 3;

/// A map and a crowd on it.
#[derive(Debug)]
pub struct Town<M: Map> {
    /// The map.
    pub map: M,
    /// The crowd.
    pub crowd: Crowd<M::Surface>,
    agents: Ids<AgentId>,
    obstacles: Ids<MovingObstacleId>,
}

impl<M: Map> Clone for Town<M> {
    fn clone(&self) -> Self {
        let (agents, obstacles) = (self.agents.clone(), self.obstacles.clone());
        Self { map: self.map.clone(), crowd: self.crowd.clone(), agents, obstacles }
    }

    fn clone_from(&mut self, source: &Self) {
        self.map.clone_from(&source.map);
        self.crowd.clone_from(&source.crowd);
        (self.agents, self.obstacles) = (source.agents.clone(), source.obstacles.clone());
    }
}

impl<M: Map> Town<M> {
    /// Takes over a map and a crowd.
    pub fn of(map: M, crowd: Crowd<M::Surface>) -> Self {
        let agents = Ids { live: crowd.agents().map(|it| it.0).collect(), stale: None };
        let obstacles = Ids { live: crowd.obstacles().map(|it| it.0).collect(), stale: None };
        Self { map, crowd, agents, obstacles }
    }

    /// Takes a step, after which every number must be finite.
    pub fn step(&mut self, dt: f32, events: &mut Vec<Event>) -> Result<(), Error> {
        self.crowd.step(self.map.surface(), dt, events)?;
        for (_, it) in self.crowd.agents() {
            let vectors = [it.position(), it.velocity(), it.desired_velocity(), it.facing()];
            let numbers = vectors.iter().chain(it.path()).flat_map(AsRef::<[f32]>::as_ref);
            assert!(numbers.copied().chain(it.remaining_distance()).all(f32::is_finite), "{it:?}");
        }
        Ok(())
    }

    /// Does anything that a game may do between steps.
    pub fn meddle(&mut self, dice: &mut Dice) -> Result<String, Error> {
        match (dice.below(16), self.agents.pick(dice)) {
            (0 | 1, _) => self.map.edit(dice),
            (2, _) => self.change_obstacle(dice).and_then(told),
            (3, _) => {
                let order = self.order(dice);
                let count = dice.below(self.agents.live.len() + 1);
                let ordered = |&id: &AgentId| self.crowd.order(id, order.clone()).is_ok();
                told(self.agents.live[..count].iter().map(ordered).collect::<Vec<_>>())
            }
            (4..=6, _) | (_, None) => self.add(dice).and_then(told),
            (7..=10, Some(id)) => self.crowd.order(id, self.order(dice)).and_then(told),
            (_, Some(id)) => self.control(id, dice).and_then(told),
        }
    }

    fn add(&mut self, dice: &mut Dice) -> Result<(), Error> {
        if self.agents.live.len() < MOST_AGENTS {
            let (at, settings) = (self.map.point(dice), self.settings(dice));
            self.agents.live.push(self.crowd.add(self.map.surface(), at, &settings)?);
        }
        Ok(())
    }

    fn settings(&self, dice: &mut Dice) -> AgentSettings {
        let unit = self.map.unit();
        let usual = dice.seldom(AgentSettings::default(), |_| AgentSettings::click_to_move());
        if !dice.one_in(2) {
            return usual;
        }
        AgentSettings::default()
            .with_speed(dice.number(unit, 9.0 * unit))
            .with_acceleration(dice.seldom(usual.acceleration, |dice| dice.number(2.0, 34.0)))
            .with_turn_speed(dice.seldom(usual.turn_speed, |dice| dice.number(60.0, 720.0)))
            .with_stopping_distance(dice.seldom(0.0, |dice| dice.number(0.0, 2.0 * unit)))
            .with_auto_braking(!dice.one_in(4))
            .with_movement(dice.seldom(Movement::Free, |_| Movement::Forward))
            .with_unreachable(dice.seldom(usual.unreachable, |_| Unreachable::Stop))
            .with_end_at_centre(dice.one_in(4))
            .with_any_angle(dice.one_in(4))
            .with_body(dice.seldom(0, |dice| dice.whole(2) as usize))
            .with_radius(dice.seldom(None, |dice| Some(dice.number(0.125 * unit, 1.125 * unit))))
            .with_height(dice.seldom(None, |dice| Some(dice.number(0.5, 2.5))))
            .with_priority(dice.seldom(50, Dice::byte))
            .with_layer(dice.area())
            .with_avoided_layers(dice.mask())
            .with_avoids_jams(!dice.one_in(4))
            .with_auto_links(!dice.one_in(4))
            .with_area_mask(dice.mask())
            .with_watched_areas(!dice.mask())
            .with_area_costs(dice.costs())
    }

    fn order(&self, dice: &mut Dice) -> Order<M::Surface> {
        use PatrolMode::{BackAndForth, Loop, Random};
        match (dice.below(10), self.agents.pick(dice)) {
            (0, Some(target)) => Order::chase(target),
            (1, _) => Order::chase_point(self.map.point(dice)),
            (2, _) => Order::drive(self.map.vector(dice)),
            (3, _) => Order::stop(),
            (4 | 5, _) => {
                let patrol = Patrol::new((0..dice.below(5)).map(|_| self.map.point(dice)))
                    .with_mode(dice.pick(&[Random, Loop, BackAndForth]))
                    .with_wait(dice.seldom(0.0, |dice| dice.number(0.0, 2.0)))
                    .with_arrival_distance(dice.number(0.0, 2.0));
                let first = dice.seldom(None, |dice| Some(dice.whole(2) as usize));
                Order::patrol(&first.into_iter().fold(patrol, Patrol::starting_at))
            }
            _ => Order::go_to(self.map.point(dice)),
        }
    }

    fn control(&mut self, id: AgentId, dice: &mut Dice) -> Result<(), Error> {
        let (at, way, settings) =
            (self.map.point(dice), self.map.vector(dice), self.settings(dice));
        // As a game's physics would, it also moves agents by a little.
        let near = self.agents.pick(dice).and_then(|it| self.crowd.agent(it).ok());
        let near = near.map_or(at, |it| it.path().first().copied().unwrap_or(it.position()));
        let (crowd, surface) = (&mut self.crowd, self.map.surface());
        match (dice.below(10), crowd.agent(id).map(|it| it.state()).ok()) {
            (0, _) => crowd.remove(id).map(|()| self.agents.retire(id)),
            (1, _) => crowd.set_agent_settings(surface, id, &settings),
            (2, _) => crowd.face(id, dice.seldom(None, |_| Some(at))),
            (3, _) => crowd.set_facing(id, way),
            (4, _) => crowd.teleport(surface, id, at),
            (5, _) => crowd.set_position(surface, id, dice.pick(&[near, at])),
            (_, Some(AgentState::Paused)) => crowd.resume(id),
            (_, Some(AgentState::OffSurface)) => crowd.rejoin_surface(surface, id),
            (6, _) => crowd.pause(id),
            (7, _) => crowd.leave_surface(id),
            (8, _) => crowd.complete_link(surface, id),
            _ => crowd.resume(id),
        }
    }

    fn change_obstacle(&mut self, dice: &mut Dice) -> Result<(), Error> {
        let obstacle = MovingObstacle::new(self.map.point(dice), dice.number(0.25, 2.25))
            .with_velocity(self.map.vector(dice))
            .with_height(dice.number(0.5, 2.5))
            .with_layer(dice.area());
        let (crowd, ids) = (&mut self.crowd, &mut self.obstacles);
        match (dice.below(3), ids.pick(dice)) {
            (0, Some(id)) => crowd.remove_obstacle(id).map(|()| ids.retire(id)),
            (1, Some(id)) => crowd.set_obstacle(id, &obstacle),
            _ if ids.live.len() == MOST_OBSTACLES => Ok(()),
            _ => crowd.add_obstacle(&obstacle).map(|id| ids.live.push(id)),
        }
    }
}

impl<M: Map> Subject for Town<M> {
    fn begin(dice: &mut Dice) -> Option<Self> {
        let settings = CrowdSettings::default()
            .with_seed(dice.byte().into())
            .with_planning_budget(dice.seldom(100_000, |dice| dice.whole(200)));
        let mut town = Self::of(M::begin(dice)?, Crowd::new(&settings));
        // These take few of the dice, which leaves them for what follows.
        let bytes = crate::seeded(dice.byte().into(), 1024);
        let tame = &mut Dice::tame(&bytes);
        (0..dice.below(24)).for_each(|_| _ = town.add(tame));
        Some(town)
    }

    fn call(&mut self, dice: &mut Dice) -> Result<String, Error> {
        if dice.one_in(2) {
            return self.meddle(dice);
        }
        let (dt, mut events, mut all) = (dice.time_step(), Vec::new(), Vec::new());
        let count = if dt < 0.1 { dice.pick(&[1, 1, 3, 20]) } else { 1 };
        for _ in 0..count {
            self.step(dt, &mut events)?;
            all.append(&mut events);
        }
        self.crowd.draw(&mut Drawing::new());
        told((all, self.crowd.agents().map(|(_, it)| it.state()).collect::<Vec<_>>()))
    }

    fn hash(&self) -> u64 {
        self.map.hash() ^ self.crowd.state_hash()
    }

    fn reload(&mut self) {
        self.map.reload();
        self.crowd = read_back(&self.crowd, Crowd::to_bytes, Crowd::from_bytes);
    }
}
