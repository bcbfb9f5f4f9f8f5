//! A patrol's points, and the choice of the next.

use std::fmt;
use std::sync::Arc;

use crate::error::{Error, require, require_finite, require_not_negative};
use crate::hash::mix;
use crate::path::Surface;
use crate::save::{Reader, Record, Writer, variants};

/// Points for an agent to [visit](crate::Order::patrol). It skips those that it cannot reach, and with
/// only one it goes there and stays. Copies share the points.
#[derive(Clone)]
pub struct Patrol<S: Surface> {
    pub(super) points: Arc<[S::Point]>,
    mode: PatrolMode,
    pub(super) wait: f32,
    pub(super) arrival_distance: f32,
    first: Option<usize>,
}

/// The order in which a [`Patrol`] visits its points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PatrolMode {
    /// At random, by the crowd's seed, and never the same twice running.
    Random,
    /// From the first to the last, and then the first again.
    Loop,
    /// From the first to the last, and back the same way.
    BackAndForth,
}

variants!(PatrolMode { 0 => Random, 1 => Loop, 2 => BackAndForth, });

impl<S: Surface> Patrol<S> {
    /// A random patrol with no waits. There must be at least one point.
    pub fn new(points: impl IntoIterator<Item = impl Into<S::Point>>) -> Self {
        let points = points.into_iter().map(Into::into).collect();
        Self { points, mode: PatrolMode::Random, wait: 0.0, arrival_distance: 1.5, first: None }
    }

    /// Sets the order of the visits.
    #[must_use]
    pub fn with_mode(self, mode: PatrolMode) -> Self {
        Self { mode, ..self }
    }

    /// Makes the agent walk right up to each point, and stand there for so many seconds.
    #[must_use]
    pub fn with_wait(self, wait: f32) -> Self {
        Self { wait, ..self }
    }

    /// Sets how near a point counts as visited, along the path. The default is 1.5.
    #[must_use]
    pub fn with_arrival_distance(self, arrival_distance: f32) -> Self {
        Self { arrival_distance, ..self }
    }

    /// Goes to this point first, as to resume at an agent's [last one](crate::Agent::patrol_point).
    #[must_use]
    pub fn starting_at(self, index: usize) -> Self {
        Self { first: Some(index), ..self }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let count = self.points.len();
        require(count > 0, "the number of patrol points", count, "at least 1")?;
        self.points.iter().try_for_each(|it| require_finite("a patrol point", it.as_ref()))?;
        require_not_negative("the patrol's wait", self.wait)?;
        require_not_negative("the patrol's arrival distance", self.arrival_distance)?;
        let first = self.first.unwrap_or(0);
        if first >= count {
            let expected = format!("below the number of points, {count}");
            return Err(Error::invalid("the first patrol point", first, &expected));
        }
        Ok(())
    }
}

impl<S: Surface> PartialEq for Patrol<S> {
    fn eq(&self, other: &Self) -> bool {
        let key = |it: &Self| (it.mode, it.wait, it.arrival_distance, it.first);
        key(self) == key(other) && self.points == other.points
    }
}

impl<S: Surface> fmt::Debug for Patrol<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Patrol")
            .field("points", &self.points)
            .field("mode", &self.mode)
            .field("wait", &self.wait)
            .finish_non_exhaustive()
    }
}

/// A patrol under way.
#[derive(Clone)]
pub(super) struct Round<S: Surface> {
    pub(super) patrol: Patrol<S>,
    /// The point that it is going to, or waiting at.
    pub(super) index: usize,
    pub(super) phase: Phase,
    /// The last point that it visited.
    visited: Option<usize>,
    backward: bool,
    /// How many points in a row it could not reach.
    misses: usize,
    random: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Phase {
    /// It needs a route to its point.
    Setting,
    Going,
    /// It has visited its point, and has so many seconds left to stand there.
    Waiting(f32),
    /// No other point can be reached on the map with this stamp.
    Barred(u64),
}

impl<S: Surface> Round<S> {
    pub(super) fn new(patrol: Patrol<S>, random: u64) -> Self {
        let (index, phase) = (patrol.first.unwrap_or(0), Phase::Setting);
        let mut round =
            Self { patrol, index, phase, visited: None, backward: false, misses: 0, random };
        if round.patrol.mode == PatrolMode::Random && round.patrol.first.is_none() {
            round.index = round.draw(round.patrol.points.len());
        }
        round
    }

    pub(super) fn point(&self) -> S::Point {
        self.patrol.points[self.index]
    }

    fn draw(&mut self, count: usize) -> usize {
        self.random = self.random.wrapping_add(1);
        ((u128::from(mix(self.random)) * count as u128) >> 64) as usize
    }

    /// Leaves the point that it has visited.
    pub(super) fn move_on(&mut self) {
        (self.visited, self.misses) = (Some(self.index), 0);
        self.choose();
    }

    /// Gives up a point that it cannot reach. Returns false once it has tried them all.
    pub(super) fn skip(&mut self) -> bool {
        self.misses += 1;
        self.choose();
        let tried_all = self.misses > self.most_misses();
        self.misses *= usize::from(!tried_all);
        !tried_all
    }

    fn most_misses(&self) -> usize {
        self.random_tries() + 2 * self.patrol.points.len()
    }

    /// After so many misses a random patrol tries its points in turn, to be sure of them all.
    fn random_tries(&self) -> usize {
        if self.patrol.mode == PatrolMode::Random { 8 * self.patrol.points.len() } else { 0 }
    }

    fn choose(&mut self) {
        let count = self.patrol.points.len();
        self.phase = Phase::Setting;
        if count == 1 {
            return;
        }
        loop {
            self.index = if self.patrol.mode == PatrolMode::BackAndForth {
                self.backward = self.index == count - 1 || self.backward && self.index > 0;
                if self.backward { self.index - 1 } else { self.index + 1 }
            } else if self.misses < self.random_tries() {
                (self.index + 1 + self.draw(count - 1)) % count
            } else {
                (self.index + 1) % count
            };
            if Some(self.index) != self.visited {
                break;
            }
        }
    }

    pub(super) fn write_workings(&self, out: &mut Writer) {
        let barred = if let Phase::Barred(stamp) = self.phase { Some(stamp) } else { None };
        out.put(&self.misses).put(&barred);
    }

    pub(super) fn read_workings(&mut self, from: &mut Reader) -> Result<(), Error> {
        self.misses = from.below(self.most_misses() + 1)?;
        self.phase = from.get::<Option<_>>()?.map_or(self.phase, Phase::Barred);
        Ok(())
    }
}

/// Its facts. One that was barred tries its points again.
impl<S: Surface> Record for Round<S> {
    fn write(&self, out: &mut Writer) {
        let Self { patrol, index, phase, visited, backward, random, misses: _ } = self;
        let Patrol { points, mode, wait, arrival_distance, first } = patrol;
        out.list(points, Record::write).put(mode).put(wait).put(arrival_distance).put(first);
        out.put(index).put(visited).put(backward).put(random);
        match phase {
            Phase::Setting | Phase::Barred(_) => out.number(0_u8),
            Phase::Going => out.number(1_u8),
            Phase::Waiting(left) => out.number(2_u8).put(left),
        };
    }

    fn read(from: &mut Reader) -> Result<Self, Error> {
        let (points, mode, wait) = (from.get::<Vec<_>>()?.into(), from.get()?, from.get()?);
        let patrol =
            Patrol { points, mode, wait, arrival_distance: from.get()?, first: from.get()? };
        patrol.check()?;
        let (index, visited) = (from.below(patrol.points.len())?, from.get()?);
        let (backward, random) = (from.get()?, from.get()?);
        let phase = match from.below(3)? {
            0 => Phase::Setting,
            1 => Phase::Going,
            _ => Phase::Waiting(from.within(f64::INFINITY, Reader::get)?),
        };
        Ok(Self { patrol, index, phase, visited, backward, misses: 0, random })
    }
}
