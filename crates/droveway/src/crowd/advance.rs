//! The fourth stage of a step: agents move, and report what came of it.

use super::agent::{Headway, Mode};
use super::batches::each_agent;
use super::event::Reporter;
use super::nudge::Nudge;
use super::order::Task;
use super::{Agent, AgentId, AgentState, Crowd, Event, EventKind, Movement, RUN, Tick};
use crate::geometry::{Coordinates, Vec2, convex, least, most};
use crate::path::Surface;
use crate::threads;

/// A heading flips a sprite when its x is beyond this: the sine of 30°.
const SIDEWAYS: f32 = 0.5;
/// How long one that glides lets itself be held up, in seconds.
const GLIDERS_WAIT: f32 = 2.0;

impl<S: Surface> Crowd<S> {
    pub(super) fn advance(&mut self, surface: &S, tick: Tick, events: &mut Vec<Event>) {
        let (slots, memory) = (self.agents.all_mut(), &mut self.memory);
        memory.events.resize_with(slots.len().div_ceil(RUN), || {
            Vec::with_capacity(slots.len().min(RUN) + 8)
        });
        threads::each_run(slots, RUN, &mut memory.events, |first, slots, events| {
            let anticipate = |index, agent: &Agent<S>| {
                memory.throng.prefetch_nudge(index);
                if agent.wish != Vec2::ZERO && agent.mode == Mode::Walking {
                    surface.prefetch(&agent.walker, &agent.footing);
                }
            };
            each_agent(first, slots, anticipate, |index, key, agent| {
                let reporter = &mut Reporter { agent: AgentId(key), events };
                agent.advance(surface, memory.throng.nudge(index), tick, reporter);
            });
        });
        memory.events.iter_mut().for_each(|run| events.append(run));
        self.obstacles.iter_mut().for_each(|(_, obstacle)| obstacle.advance(tick.dt));
    }
}

impl<S: Surface> Agent<S> {
    #[inline]
    fn advance(&mut self, surface: &S, nudge: Option<&Nudge>, tick: Tick, reporter: &mut Reporter) {
        if let Some(nudge) = nudge {
            (self.standing, self.met, self.involved) = (nudge.standing, nudge.met, true);
        } else if std::mem::take(&mut self.involved) {
            (self.standing, self.met) = Default::default();
        }
        let nudge = nudge.filter(|it| it.disturbs);
        self.jostled = nudge.is_some();
        match self.mode {
            Mode::Walking if self.is_under_way() => {
                let hindered = match nudge {
                    None => self.walk(surface, tick, reporter),
                    Some(nudge) => {
                        self.jostle_along(surface, nudge, tick.dt, reporter);
                        true
                    }
                };
                self.keep_time(hindered, tick.dt, reporter);
            }
            Mode::Walking if nudge.is_some() || self.wish != Vec2::ZERO || self.is_running() => {
                let from = self.footing.at;
                self.jostle(
                    surface,
                    nudge.unwrap_or(&Nudge::toward(self.wish)),
                    f32::INFINITY,
                    tick.dt,
                );
                if self.barred {
                    self.note_move(from);
                }
            }
            Mode::SteppingOut(to) | Mode::Crossing { ends: [_, to], by_itself: true, .. }
                if !self.paused =>
            {
                self.glide(to, nudge, tick.dt, reporter);
            }
            Mode::Walking | Mode::Crossing { .. } | Mode::SteppingOut(_) => {
                self.velocity = Vec2::ZERO;
                self.turn(Vec2::ZERO, tick.dt);
            }
            Mode::Groundless | Mode::Away => self.velocity = Vec2::ZERO,
        }
        if self.settings.watched_areas != 0 || self.watched.is_some() {
            self.watch_areas(reporter);
        }
    }

    pub(super) fn reach_end(&mut self, reporter: &mut Reporter) {
        if !self.dragged {
            self.arrive(reporter);
        }
    }

    pub(super) fn arrive(&mut self, reporter: &mut Reporter) {
        // The old route of one that waits for a new one leads to no goal.
        if self.has_news() {
            return self.halt(AgentState::Idle);
        }
        self.rest(AgentState::Arrived);
        let news = match &self.task {
            Task::Plain => self.rested.replace([self.remaining() as f32, 0.0]).is_none(),
            Task::Patrol(round) => round.patrol.points.len() == 1,
            Task::Chase { .. } | Task::Drive(_) => true,
        };
        if news {
            reporter.report(EventKind::Arrived);
        }
    }

    pub(super) fn enter_link(&mut self, reporter: &mut Reporter) {
        let ends = [0, 1].map(|it| self.route.corners[self.route.next + it]);
        let (link, by_itself) = (self.route.enter_link(), self.settings.auto_links);
        (self.mode, self.headway) = (Mode::Crossing { link, ends, by_itself }, Headway::default());
        reporter.report(EventKind::LinkEntered { link });
    }

    /// Goes straight to a point, whatever walls lie between, and finds its footing there in the next step.
    fn glide(&mut self, to: S::Point, nudge: Option<&Nudge>, dt: f32, reporter: &mut Reporter) {
        let (from, flat) = (self.position(), Vec2::between(self.footing.at, to.flat()));
        let length = Vec2::new(flat.length(), to.height() - from.height()).length();
        let mut speed =
            least(self.settings.speed, self.velocity.length() + self.settings.acceleration * dt);
        let way = flat.try_normalize().unwrap_or(Vec2::ZERO);
        self.turn(way, dt);
        self.show_heading(way);
        // Its velocity is level, and so says little of its speed on a ladder.
        if flat.length() < 0.99 * length {
            speed = self.settings.speed;
        }
        if self.settings.movement == Movement::Forward && way != Vec2::ZERO && self.facing != way {
            speed = 0.0;
        }
        // It waits only so long for one who is in its way, who may have nowhere to go.
        if let Some(nudge) = nudge.filter(|_| self.headway.delay < GLIDERS_WAIT && length > 0.0) {
            let allowed = nudge.allowed_share(flat * least(speed * dt / length, 1.0));
            (speed, self.headway.delay) =
                (speed * allowed, self.headway.delay + dt * (1.0 - allowed));
        }
        let share = if speed * dt < length { speed * dt / length } else { 1.0 };
        self.velocity = if length > 0.0 { flat * (speed / length) } else { Vec2::ZERO };
        self.wish = self.velocity;
        // Even no way at all could round its position over the edge of its cell.
        if share == 0.0 {
            return;
        }
        if share < 1.0 {
            let at = convex::between(self.footing.at, to.flat(), share.into());
            self.float_to(from.lerp(to, share).with_plane(Vec2::narrowed(at)));
            self.footing.at = at;
            return;
        }
        self.float_to(to);
        if let Mode::Crossing { link, .. } = self.mode {
            reporter.report(EventKind::LinkLeft { link });
        }
        if self.state != AgentState::Moving {
            self.velocity = Vec2::ZERO;
        }
        (self.mode, self.stamp, self.headway) = (Mode::Walking, None, Headway::default());
    }

    /// Moves it with no regard to the surface.
    pub(super) fn float_to(&mut self, point: S::Point) {
        (self.footing.at, self.footing.point) = (point.flat(), point);
    }

    /// Turns toward a heading, which may be zero, unless it has a point to face.
    #[inline]
    pub(super) fn turn(&mut self, heading: Vec2, dt: f32) {
        let standing = heading == Vec2::ZERO && !self.is_running();
        let free = self.settings.movement == Movement::Free || standing;
        let point = self
            .looks_at
            .filter(|_| free)
            .and_then(|it| (it - self.position().plane()).at_most(1e9).try_normalize());
        let target = point.unwrap_or(heading);
        if target != Vec2::ZERO && target != self.facing {
            self.facing = self.facing.turned_toward(target, self.settings.turn_speed * dt);
        }
        point.into_iter().for_each(|way| self.flip_sprite(way));
    }

    #[inline]
    pub(super) fn show_heading(&mut self, heading: Vec2) {
        if self.looks_at.is_none() {
            self.flip_sprite(heading);
        }
    }

    #[inline]
    fn flip_sprite(&mut self, way: Vec2) {
        if way.x.abs() > SIDEWAYS {
            self.faces_left = way.x < 0.0;
        }
    }

    /// Counts the time for which it has been hindered without gaining a stretch of its way.
    #[inline]
    fn keep_time(&mut self, hindered: bool, dt: f32, reporter: &mut Reporter) {
        /// A stretch is what it would walk in this time, in seconds.
        const STRETCH: f32 = 0.15;
        let was_stuck = self.headway.is_stuck();
        let waits =
            self.dragged && self.remaining() <= f64::from(self.short + 4.0 * self.walker.radius);
        if self.headway.gain >= STRETCH * self.settings.speed
            || self.state != AgentState::Moving
            || waits
        {
            self.headway = Headway::default();
        } else if hindered | std::mem::take(&mut self.headway.overruled) {
            self.headway.delay += dt;
        } else {
            // One that dithers is free on its way back, and would be making headway each time that it returned.
            let owed = if self.headway.delay > 0.0 { 4.0 * self.walker.radius } else { 0.0 };
            self.headway.gain = most(self.headway.gain, -owed);
        }
        if self.headway.is_stuck() && !was_stuck {
            reporter.report(EventKind::Stuck);
        }
    }

    fn watch_areas(&mut self, reporter: &mut Reporter) {
        // Its area is known only while it has a footing.
        if self.mode != Mode::Walking || self.stamp.is_none() {
            return;
        }
        let now =
            Some(self.footing.area).filter(|area| self.settings.watched_areas >> area & 1 == 1);
        let before = std::mem::replace(&mut self.watched, now);
        if before != now {
            before.into_iter().for_each(|area| reporter.report(EventKind::AreaLeft { area }));
            now.into_iter().for_each(|area| reporter.report(EventKind::AreaEntered { area }));
        }
    }
}
