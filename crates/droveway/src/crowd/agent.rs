//! One agent's state, and what can be read of it.

use std::fmt;

use super::gather::{Circling, Met};
use super::order::Task;
use super::patrol::Phase;
use super::route::Route;
use super::turns::Standing;
use super::{AgentSettings, Crossing};
use crate::copy::clone_in_place;
use crate::error::Error;
use crate::geometry::{Coordinates, Vec2, convex};
use crate::path::{Footing, PathStatus, Surface, Walker};
use crate::save::{Reader, Record, Writer, record, variants};
use crate::slots::{Key, LinkId};

/// Names an agent of one crowd. Once the agent is removed, its id is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AgentId(pub(crate) Key);

record!(AgentId { 0 });

/// What an agent is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AgentState {
    /// It has had no order, or was told to stop.
    Idle,
    /// It has an order, and no route for it yet.
    Planning,
    /// It is on its way, is being driven, or is stepping out of an obstacle.
    Moving,
    /// It is on a [link](Agent::link).
    Crossing,
    /// It has come to the end of its path, caught up with its target, or is waiting at a patrol point.
    Arrived,
    /// It is on its way, but has been held up for three seconds or more.
    Stuck,
    /// It has no path to its goal.
    NoPath,
    /// It was [paused](crate::Crowd::pause).
    Paused,
    /// It has [left the surface](crate::Crowd::leave_surface), or the surface has gone from under it.
    OffSurface,
}

/// Only for the four states that are stored.
impl Record for AgentState {
    fn write(&self, out: &mut Writer) {
        out.put(&Self::STORED.iter().position(|it| it == self).unwrap_or(0));
    }

    fn read(from: &mut Reader) -> Result<Self, Error> {
        Ok(Self::STORED[from.below(Self::STORED.len())?])
    }
}

impl AgentState {
    /// The other states follow from the rest of an agent.
    const STORED: [Self; 4] = [Self::Idle, Self::Moving, Self::Arrived, Self::NoPath];
}

/// A character in a [`Crowd`](crate::Crowd), as the last step left it.
// In this order, so that what every step reads lies together.
#[cfg_attr(not(doc), repr(C))]
pub struct Agent<S: Surface> {
    /// The stamp of the surface that `footing` was found on. `None` if it must be found again.
    pub(super) stamp: Option<u64>,
    /// One of [`AgentState::STORED`].
    pub(super) state: AgentState,
    pub(super) need: Need,
    pub(super) paused: bool,
    /// Whether it waits for its turn at a link.
    pub(super) barred: bool,
    /// Whether it has a chase or a patrol that it has no route for yet.
    pub(super) reordered: bool,
    /// Whether its goal moved in this step and the last. If it keeps up, it has not arrived.
    pub(super) dragged: bool,
    /// Whether others changed its last move.
    pub(super) jostled: bool,
    /// Whether avoidance had any word for it. If not, `met` and `standing` are blank.
    pub(super) involved: bool,
    pub(super) met: Met,
    /// Whether it has no order but a goal that was answered, so that the first stage can pass it by.
    pub(super) quiet: bool,
    pub(super) faces_left: bool,
    /// The watched area that it last reported entering, unless it has left that.
    pub(super) watched: Option<u8>,
    /// Equal for agents with one goal, or 0.
    pub(super) meeting: u32,
    pub(super) height: f32,
    /// How far short of its route's end it stops.
    pub(super) short: f32,
    pub(super) velocity: Vec2,
    pub(super) wish: Vec2,
    pub(super) facing: Vec2,
    pub(super) looks_at: Option<Vec2>,
    pub(super) headway: Headway,
    pub(super) circling: Circling,
    pub(super) footing: Footing<S>,
    pub(super) walker: Walker,
    pub(super) mode: Mode<S::Point>,
    pub(super) route: Route<S::Point>,
    pub(super) standing: Standing,
    pub(super) settings: AgentSettings,
    /// The goals given and not yet answered, oldest first. An agent that ignores the newest falls back
    /// on the one before.
    pub(super) requests: Vec<S::Point>,
    /// The goal that the last step answered, if there was one: the mouse is being held.
    pub(super) held: Option<Held<S::Point>>,
    pub(super) aim: Option<Aim<S::Point>>,
    /// Once it has arrived at the goal of its plain order: how far from it, and the seconds for which it
    /// has been left in peace since it was pushed away.
    pub(super) rested: Option<[f32; 2]>,
    pub(super) task: Task<S>,
}

clone_in_place!(Agent<S: Surface> {
    stamp, state, need, paused, barred, reordered, dragged, jostled, involved, met, quiet,
    faces_left, watched, meeting, height, short, velocity, wish, facing, looks_at, headway,
    circling, footing, walker, mode, route, standing, settings, requests, held, aim, rested, task
});

impl<S: Surface> Agent<S> {
    /// How much of it every step reads.
    pub(super) const HOT_BYTES: usize = std::mem::offset_of!(Self, settings.area_costs);
}

/// How an agent is placed on the surface.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode<P> {
    Walking,
    /// An obstacle has landed on it, and this is the nearest free point.
    SteppingOut(P),
    Crossing {
        link: Option<LinkId>,
        ends: [P; 2],
        by_itself: bool,
    },
    /// There is no surface anywhere near. It waits for the next edit.
    Groundless,
    /// The game has taken it off the surface.
    Away,
}

variants!(Mode<P: Coordinates> {
    0 => Walking,
    1 => SteppingOut(exit),
    2 => Crossing { link, ends, by_itself },
    3 => Groundless,
    4 => Away,
});

/// What the route of an agent that is under way lacks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Need {
    Nothing,
    /// It has been pushed out of sight of its corners.
    Detour,
    Search,
}

variants!(Need { 0 => Nothing, 1 => Detour, 2 => Search, });

/// The goal in force, and how its planning went.
#[derive(Clone, Copy, Debug)]
pub(super) struct Aim<P> {
    pub(super) goal: P,
    pub(super) status: PathStatus,
    /// The stamp of the whole surface when the route was last known to be good. `None` after a change
    /// of its place, or of the settings that shape routes.
    pub(super) stamp: Option<u64>,
    /// The stamp of the regions that the route runs through.
    pub(super) route_stamp: u64,
    /// How far the goal has moved since the last search. The route is at most twice that too long.
    pub(super) debt: f32,
}

/// A goal that has had its answer, and the surface's stamp at the time, or `None` as in [`Aim`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Held<P> {
    pub(super) goal: P,
    pub(super) stamp: Option<u64>,
}

/// Whether an agent is getting anywhere.
#[derive(Clone, Copy, Default)]
pub(super) struct Headway {
    /// The distance that it has gained toward the next stretch, and for how long it has been hindered
    /// without completing one.
    pub(super) gain: f32,
    pub(super) delay: f32,
    /// Whether the game has moved it since the last step.
    pub(super) overruled: bool,
}

record!(Headway { gain, delay, overruled });

impl Headway {
    pub(super) fn is_stuck(self) -> bool {
        self.delay >= 3.0
    }
}

impl<S: Surface> Agent<S> {
    pub(super) fn new(
        footing: Footing<S>,
        walker: Walker,
        height: f32,
        settings: AgentSettings,
    ) -> Self {
        Self {
            stamp: None,
            state: AgentState::Idle,
            need: Need::Nothing,
            paused: false,
            barred: false,
            reordered: false,
            dragged: false,
            jostled: false,
            involved: false,
            met: Met::Nobody,
            quiet: false,
            faces_left: false,
            meeting: 0,
            rested: None,
            footing,
            walker,
            height,
            short: 0.0,
            velocity: Vec2::ZERO,
            wish: Vec2::ZERO,
            facing: Vec2::new(0.0, 1.0),
            headway: Headway::default(),
            circling: Circling::default(),
            standing: Standing::default(),
            watched: None,
            looks_at: None,
            route: Route::new(),
            requests: Vec::new(),
            held: None,
            aim: None,
            mode: Mode::Walking,
            task: Task::Plain,
            settings,
        }
    }

    /// Where it is, in world units.
    pub fn position(&self) -> S::Point {
        self.footing.point
    }

    /// Its own velocity, seen from above, in world units a second. Pushes from others are not in it.
    pub fn velocity(&self) -> S::Point {
        S::Point::from_plane(self.velocity)
    }

    /// The velocity that it would have if it could take any at once: along its path, and round others.
    /// A game that moves characters by physics or root motion steers by this, and
    /// [writes back](crate::Crowd::set_position) where they got to.
    pub fn desired_velocity(&self) -> S::Point {
        S::Point::from_plane(self.wish)
    }

    /// The way it faces, as a level unit vector. It starts as +Y on a grid, and +Z on a mesh.
    pub fn facing(&self) -> S::Point {
        S::Point::from_plane(self.facing)
    }

    /// Whether a sprite should face toward −X. It holds while the agent stands, and while it moves
    /// within 30° of vertical. It starts as false.
    pub fn faces_left(&self) -> bool {
        self.faces_left
    }

    /// Whether a sprite should play its run animation: the agent has speed.
    pub fn is_running(&self) -> bool {
        self.velocity != Vec2::ZERO
    }

    /// How near others may come: its own radius, or else its body's.
    pub fn radius(&self) -> f32 {
        self.walker.radius
    }

    /// What it is doing.
    pub fn state(&self) -> AgentState {
        let driven = matches!(self.task, Task::Drive(it) if it != Vec2::ZERO);
        match (self.mode, self.state) {
            (Mode::Away | Mode::Groundless, _) => AgentState::OffSurface,
            (Mode::Crossing { .. }, _) => AgentState::Crossing,
            _ if self.paused => AgentState::Paused,
            (Mode::SteppingOut(_), _) => AgentState::Moving,
            (_, AgentState::Moving) if self.route.corners.is_empty() => AgentState::Planning,
            (_, AgentState::Moving) if self.headway.is_stuck() => AgentState::Stuck,
            (_, AgentState::Moving) => AgentState::Moving,
            _ if driven => AgentState::Moving,
            _ if self.has_news() => AgentState::Planning,
            (_, state) => state,
        }
    }

    /// Whether it has an order that no step has answered. A goal that is being held is none.
    pub(super) fn has_news(&self) -> bool {
        self.reordered
            || self.requests.last().is_some_and(|&goal| self.held.is_none_or(|it| it.goal != goal))
    }

    /// The point that it is going to, or has arrived at, until it is told to stop.
    pub fn goal(&self) -> Option<S::Point> {
        self.aim.map(|aim| aim.goal)
    }

    /// Whether its path reaches that goal.
    pub fn path_status(&self) -> Option<PathStatus> {
        self.aim.map(|aim| aim.status)
    }

    /// The corners ahead of it, up to the end of its path. Empty unless it is on its way.
    pub fn path(&self) -> &[S::Point] {
        let ahead = self.route.corners.get(self.route.next..);
        ahead.filter(|_| self.state == AgentState::Moving).unwrap_or_default()
    }

    /// The distance along its path to the end, seen from above. `None` if it has no path, and from a
    /// new goal until the step that plans for it.
    pub fn remaining_distance(&self) -> Option<f32> {
        let same_goal = self.requests.last().is_none_or(|&goal| Some(goal) == self.goal());
        let known = !self.route.corners.is_empty() && same_goal && !self.reordered;
        known.then(|| self.remaining() as f32)
    }

    /// The index of the patrol point that it is going to, or waiting at.
    pub fn patrol_point(&self) -> Option<usize> {
        if let Task::Patrol(round) = &self.task { Some(round.index) } else { None }
    }

    /// The link that it is on, while it is [crossing](AgentState::Crossing).
    pub fn link(&self) -> Option<Crossing<S::Point>> {
        let Mode::Crossing { link, ends: [from, to], .. } = self.mode else { return None };
        Some(Crossing { link, from, to })
    }

    /// Its settings.
    pub fn settings(&self) -> &AgentSettings {
        &self.settings
    }

    /// Whether it is to walk along a route in this step.
    #[inline]
    pub(super) fn is_under_way(&self) -> bool {
        self.has_way() && !self.barred
    }

    /// Whether it has a route, and is not paused.
    #[inline]
    pub(super) fn has_way(&self) -> bool {
        self.state == AgentState::Moving && !self.paused && !self.route.corners.is_empty()
    }

    #[inline]
    pub(super) fn remaining(&self) -> f64 {
        self.route.remaining(convex::distance(self.footing.at, self.route.ahead))
    }

    /// Leaves its route. It brakes as its acceleration allows.
    pub(super) fn halt(&mut self, state: AgentState) {
        self.route.clear();
        self.rest(state);
    }

    pub(super) fn rest(&mut self, state: AgentState) {
        (self.state, self.need, self.headway) = (state, Need::Nothing, Headway::default());
        self.circling = Circling::default();
    }

    /// After a jump in its place: it finds its footing and its route again.
    pub(super) fn start_afresh(&mut self) {
        self.forget_answers();
        self.route.clear();
        match &mut self.task {
            // That order is done, and it should not walk back from wherever it was put.
            Task::Plain if self.state == AgentState::Arrived || self.rested.is_some() => {
                (self.aim, self.held, self.rested, self.meeting) = (None, None, None, 0);
                self.state = AgentState::Idle;
            }
            Task::Plain if self.state == AgentState::NoPath => self.state = AgentState::Moving,
            Task::Patrol(round) if self.state != AgentState::Moving => {
                (round.phase, self.state, self.reordered) =
                    (Phase::Setting, AgentState::Idle, true);
            }
            _ => {}
        }
        (self.mode, self.headway, self.standing) =
            (Mode::Walking, Headway::default(), Standing::default());
    }

    /// Has its route searched for again, whatever the surface's stamp is.
    pub(super) fn doubt_route(&mut self) {
        self.aim.iter_mut().for_each(|aim| aim.stamp = None);
    }

    pub(super) fn forget_answers(&mut self) {
        self.stamp = None;
        self.doubt_route();
        self.held.iter_mut().for_each(|held| held.stamp = None);
    }
}

impl<S: Surface> fmt::Debug for Agent<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Agent")
            .field("state", &self.state())
            .field("position", &self.position())
            .field("velocity", &self.velocity())
            .field("goal", &self.goal())
            .finish_non_exhaustive()
    }
}
