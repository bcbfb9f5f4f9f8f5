//! Crowds as bytes.
//!
//! The facts are what a game can see of each agent, and its order. All that steps keep for themselves, such as
//! routes and claims, is derived: with it a crowd goes on bit for bit, and without it each agent plans again.

use super::agent::{Aim, Held, Mode};
use super::gather::meeting;
use super::order::{MOST_REQUESTS, Task};
use super::settings::FARTHEST;
use super::{Agent, AgentSettings, AgentState, Crowd, CrowdSettings, MOST_AGENTS, MovingObstacle};
use crate::error::{Error, require, require_area};
use crate::geometry::{Coordinates, convex};
use crate::hash::StateHash;
use crate::path::{Footing, PathStatus, Surface};
#[cfg(feature = "internal")]
use crate::save::Skim;
use crate::save::{Chunks, Container, Reader, Record, Tag, Writer};
use crate::slots::{Limit, Slots};

const CROWD: Tag = *b"CRWD";
const AGENTS: Tag = *b"AGNT";
const OBSTACLES: Tag = *b"MOVE";
const WORKINGS: Tag = *b"work";
const LIMIT: Limit = Limit { most: MOST_AGENTS, name: "agents" };
/// Raise it with any change to the layout or the meaning of the derived chunk.
const REVISION: u32 = 1;
/// No sound state has a larger length, speed or time, and the product of two still fits an `f32`.
const LARGEST: f64 = 1e18;

impl<S: Surface> Crowd<S> {
    /// The crowd as the content of a `.droveway` file, with its agents, their orders and its moving
    /// obstacles. Their ids stay good for the crowd that is read from it. Save the map beside it.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut file = Container::new(S::CROWD);
        file.chunk(CROWD, |out| self.write_own(out));
        file.chunk(AGENTS, |out| self.agents.write(out, Agent::write_facts));
        file.chunk(OBSTACLES, |out| self.obstacles.write(out, MovingObstacle::write));
        file.derived(WORKINGS, REVISION, |out| {
            out.put(&self.first_served);
            self.agents.iter().for_each(|(_, agent)| agent.write_workings(out));
        });
        file.finish()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave. On the map that it was saved with, and in the same
    /// release, it goes on bit for bit. On another map, or in a later release, agents may plan their
    /// routes again.
    ///
    /// # Errors
    ///
    /// The bytes are cut short or altered, hold something else, such as a crowd for the other kind of
    /// map, or come from a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Chunks::read(bytes, S::CROWD, |file| {
            let mut crowd = file.required(CROWD, Self::read_own)?;
            crowd.agents =
                file.required(AGENTS, |from| Slots::read_at_most(from, LIMIT, Agent::read_facts))?;
            crowd.obstacles = file.required(OBSTACLES, |from| {
                Slots::read(from, |from| {
                    let obstacle: MovingObstacle<S> = from.get()?;
                    obstacle.check().map(|()| obstacle)
                })
            })?;
            file.derived(WORKINGS, REVISION, |from| {
                (crowd.first_served, crowd.footings_unproven) = (from.get()?, true);
                crowd.agents.iter_mut().try_for_each(|(_, agent)| agent.read_workings(from))
            })?;
            Ok(crowd)
        })
    }

    #[cfg(feature = "internal")]
    pub(crate) fn survey(file: &mut Skim) -> Result<(), Error> {
        file.count(AGENTS, |from| LIMIT.read_count(from))
    }

    /// A hash of everything that can change a result, for checking that two copies of a game agree.
    /// Its value may change between releases.
    pub fn state_hash(&self) -> u64 {
        let (mut hash, mut out) = (StateHash::default(), Writer::default());
        out.digest(&mut hash, |out| {
            self.write_own(out);
            self.obstacles.write(out.put(&self.first_served), MovingObstacle::write);
        });
        self.agents.hash(&mut hash, |agent, hash| {
            out.digest(hash, |out| {
                agent.write_facts(out);
                agent.write_workings(out);
            });
        });
        hash.finish()
    }

    fn write_own(&self, out: &mut Writer) {
        let Self {
            settings: CrowdSettings { seed, planning_budget },
            steps,
            clock,
            unreported,
            agents: _,
            obstacles: _,
            first_served: _,
            footings_unproven: _,
            memory: _,
        } = self;
        out.put(seed).put(planning_budget).put(steps).put(clock).put(unreported);
    }

    fn read_own(from: &mut Reader) -> Result<Self, Error> {
        let mut crowd =
            Self::new(&CrowdSettings { seed: from.get()?, planning_budget: from.get()? });
        (crowd.steps, crowd.clock, crowd.unreported) = (from.get()?, from.clock()?, from.get()?);
        Ok(crowd)
    }

    /// Takes away each saved footing that claims to be on this very surface, and is not.
    pub(super) fn prove_footings(&mut self, surface: &S) {
        if std::mem::take(&mut self.footings_unproven) {
            for (_, agent) in self.agents.iter_mut().filter(|(_, it)| it.mode == Mode::Walking) {
                if !surface.bears(&agent.walker, &agent.footing) {
                    agent.stamp = None;
                }
            }
        }
    }
}

impl<S: Surface> Agent<S> {
    fn write_facts(&self, out: &mut Writer) {
        out.put(&self.settings).put(&self.walker.radius).put(&self.height);
        out.put(&self.footing.point).put(&self.velocity).put(&self.wish).put(&self.facing);
        out.put(&self.mode).put(&self.faces_left).put(&self.looks_at).put(&self.paused);
        out.put(&self.watched).put(&self.state).put(&self.aim.map(|it| (it.goal, it.status)));
        out.put(&self.rested.is_some()).put(&self.requests).put(&self.reordered).put(&self.task);
    }

    fn read_facts(from: &mut Reader) -> Result<Self, Error> {
        let settings: AgentSettings = from.get()?;
        settings.check()?;
        let mut agent = from.within(FARTHEST.into(), |from| {
            let [radius, height]: [f32; 2] = from.get()?;
            require(radius > 0.0 && height > 0.0, "an agent's size", [radius, height], "above 0")?;
            let point: S::Point = from.get()?;
            let footing = Footing { at: point.flat(), point, place: Default::default(), area: 0 };
            Ok(Self::new(footing, settings.walker(radius), height, settings))
        })?;
        from.within(LARGEST, |from| {
            [agent.velocity, agent.wish, agent.facing] = from.get()?;
            Ok(())
        })?;
        let is_unit = (agent.facing.length() - 1.0).abs() < 1e-3;
        require(is_unit, "an agent's facing", agent.facing(), "a unit vector")?;
        agent.mode = from.within(FARTHEST.into(), Mode::read)?;
        from.within(f32::MAX.into(), |from| agent.read_orders(from))?;
        agent.make_ready();
        Ok(agent)
    }

    fn read_orders(&mut self, from: &mut Reader) -> Result<(), Error> {
        (self.faces_left, self.looks_at, self.paused) = (from.get()?, from.get()?, from.get()?);
        (self.watched, self.state) = (from.get()?, from.get()?);
        self.watched.map_or(Ok(()), require_area)?;
        let aim = |(goal, status)| Aim { goal, status, stamp: None, route_stamp: 0, debt: 0.0 };
        self.aim = from.get::<Option<_>>()?.map(aim);
        self.rested = from.flag()?.then_some([0.0; 2]);
        (self.requests, self.reordered, self.task) = (from.get()?, from.get()?, from.get()?);
        let count = self.requests.len();
        require(count <= MOST_REQUESTS, "the number of an agent's new goals", count, "at most 8")
    }

    /// Gives an agent that has only its facts what a step expects besides.
    fn make_ready(&mut self) {
        let Some(Aim { goal, status, .. }) = self.aim else { return };
        self.meeting = meeting(&self.task, goal);
        if self.state == AgentState::Arrived {
            let (at, is_near) = (self.position(), goal.is_within(FARTHEST));
            self.route
                .straight(at, if status == PathStatus::Complete && is_near { goal } else { at });
            self.rested = self.rested.map(|_| [self.remaining() as f32, 0.0]);
        }
    }

    fn write_workings(&self, out: &mut Writer) {
        let Self {
            stamp,
            need,
            barred,
            dragged,
            jostled,
            involved,
            met,
            meeting,
            short,
            headway,
            circling,
            footing: Footing { at, place, area, point: _ },
            route,
            standing,
            rested,
            held,
            aim,
            task,
            quiet,
            // These are among the facts.
            settings: _,
            walker: _,
            height: _,
            velocity: _,
            wish: _,
            facing: _,
            mode: _,
            faces_left: _,
            looks_at: _,
            paused: _,
            watched: _,
            state: _,
            requests: _,
            reordered: _,
        } = self;
        out.put(stamp).put(at).put(place).put(area).put(need).put(met).put(meeting);
        out.put(&[*barred, *dragged, *jostled, *involved, *quiet])
            .put(headway)
            .put(circling)
            .put(standing);
        route.write(out);
        rested.iter().for_each(|it| it.write(out));
        aim.iter().for_each(|it| _ = out.put(&it.stamp).put(&it.route_stamp).put(&it.debt));
        out.put(short).put(&held.map(|it| (it.goal, it.stamp)));
        task.write_workings(out);
    }

    fn read_workings(&mut self, from: &mut Reader) -> Result<(), Error> {
        from.within(LARGEST, |from| {
            let footing = &mut self.footing;
            (self.stamp, footing.at) = (from.get()?, from.get()?);
            (footing.place, footing.area) = (from.get()?, from.get()?);
            (self.need, self.met, self.meeting) = (from.get()?, from.get()?, from.get()?);
            [self.barred, self.dragged, self.jostled, self.involved, self.quiet] = from.get()?;
            (self.headway, self.circling, self.standing) = (from.get()?, from.get()?, from.get()?);
            self.route.read(from)?;
            if let Some(rested) = &mut self.rested {
                *rested = from.get()?;
            }
            if let Some(aim) = &mut self.aim {
                (aim.stamp, aim.route_stamp, aim.debt) = (from.get()?, from.get()?, from.get()?);
            }
            Ok(())
        })?;
        from.within(f32::MAX.into(), |from| {
            self.short = from.get()?;
            self.held = from.get::<Option<_>>()?.map(|(goal, stamp)| Held { goal, stamp });
            self.task.read_workings(from)
        })?;
        let Footing { at, point, area, .. } = self.footing;
        let rounding = 1e-6 * convex::distance([0.0; 2], at) + f64::from(f32::MIN_POSITIVE);
        let agrees = convex::distance(at, point.flat()) <= rounding;
        require(agrees, "an agent's exact position", at, "its position, but for rounding")?;
        require_area(area)
    }
}

impl<S: Surface> Record for Task<S> {
    fn write(&self, out: &mut Writer) {
        match self {
            Self::Plain => out.number(0_u8),
            Self::Chase { quarry, .. } => out.number(1_u8).put(quarry),
            Self::Patrol(round) => out.number(2_u8).put(&**round),
            Self::Drive(velocity) => out.number(3_u8).put(velocity),
        };
    }

    fn read(from: &mut Reader) -> Result<Self, Error> {
        Ok(match from.below(4)? {
            0 => Self::Plain,
            1 => Self::Chase { quarry: from.get()?, seen: None },
            2 => Self::Patrol(Box::new(from.get()?)),
            _ => Self::Drive(from.within(LARGEST, Record::read)?),
        })
    }
}

impl<S: Surface> Task<S> {
    fn write_workings(&self, out: &mut Writer) {
        match self {
            Self::Chase { seen, .. } => seen.write(out),
            Self::Patrol(round) => round.write_workings(out),
            Self::Plain | Self::Drive(_) => {}
        }
    }

    fn read_workings(&mut self, from: &mut Reader) -> Result<(), Error> {
        match self {
            Self::Chase { seen, .. } => from.get().map(|read| *seen = read),
            Self::Patrol(round) => round.read_workings(from),
            Self::Plain | Self::Drive(_) => Ok(()),
        }
    }
}
