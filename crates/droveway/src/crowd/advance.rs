//! The last stage of a step: agents move, and report what came of it.

use super::agent::{Headway, Mode};
use super::event::Reporter;
use super::gait::{self, Leg, SIDE_SHARE};
use super::nudge::Nudge;
use super::order::Task;
use super::{Agent, AgentId, AgentState, Crowd, Event, EventKind, Movement, RUN, Tick};
use crate::geometry::{Coordinates, Flat, Vec2, convex, least, most};
use crate::path::Surface;
use crate::threads;

/// A heading flips a sprite when its x is beyond this: the sine of 30°.
const SIDEWAYS: f32 = 0.5;
/// Among others it does not turn for a change of heading whose cosine is above this: 12°.
const WAVER: f32 = 0.978;
/// One that cannot land exactly on its goal has arrived within this, in radii.
const CLOSE: f32 = 0.04;

impl<S: Surface> Crowd<S> {
    pub(super) fn advance(&mut self, surface: &S, tick: Tick, events: &mut Vec<Event>) {
        let (slots, memory) = (self.agents.all_mut(), &mut self.memory);
        memory.events.resize_with(slots.len().div_ceil(RUN), || {
            Vec::with_capacity(slots.len().min(RUN) + 8)
        });
        threads::each_run(slots, RUN, &mut memory.events, |first, slots, events| {
            for (index, slot) in (first..).zip(slots) {
                if let Some((key, agent)) = slot.entry(index) {
                    let reporter = &mut Reporter { agent: AgentId(key), events };
                    agent.advance(surface, memory.throng.nudge(index), tick, reporter);
                }
            }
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
                    Some(nudge) => self.jostle_along(surface, nudge, tick.dt, reporter),
                };
                self.keep_time(hindered, tick.dt, reporter);
            }
            Mode::Walking if nudge.is_some() || self.wish != Vec2::ZERO || self.is_running() => {
                self.jostle(
                    surface,
                    nudge.unwrap_or(&Nudge::toward(self.wish)),
                    f32::INFINITY,
                    tick.dt,
                );
            }
            Mode::SteppingOut(to) | Mode::Crossing { ends: [_, to], by_itself: true, .. }
                if !self.paused =>
            {
                self.glide(to, tick.dt, reporter);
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

    /// Walks its route with nobody in its way. What is left of the step at a corner carries into the
    /// next leg. Returns whether a wall was in its way.
    #[inline]
    fn walk(&mut self, surface: &S, tick: Tick, reporter: &mut Reporter) -> bool {
        let (mut left, mut blocked, mut turns) = (tick.exact, false, true);
        loop {
            let leg = self.leg();
            if leg.to_stop == 0.0
                && self.route.link_at(self.route.next).is_none()
                && (self.short > 0.0 || self.route.is_on_last_leg())
            {
                self.reach_end(reporter);
                self.jostle(surface, &Nudge::toward(Vec2::ZERO), f32::INFINITY, tick.dt);
                return false;
            }
            if leg.distance > 0.0 {
                if std::mem::take(&mut turns) || self.settings.turn_speed.is_infinite() {
                    self.turn(leg.way, tick.dt);
                }
                if self.settings.movement == Movement::Forward && self.facing != leg.way {
                    return self.veer(surface, &leg, left as f32, reporter);
                }
                let from = self.footing.at;
                let (share, ends) = self.stride(surface, &leg, left, &mut blocked);
                if ends {
                    // One that keeps up with a moving goal has the speed of that.
                    let followed = Vec2::between(from, self.footing.at) * (1.0 / left as f32);
                    if self.dragged || self.settings.auto_braking {
                        self.velocity = if self.dragged { followed } else { Vec2::ZERO };
                    }
                    self.reach_end(reporter);
                }
                if ends || share.is_none() {
                    return blocked;
                }
                left *= 1.0 - share.unwrap_or(1.0);
            }
            if self.route.link_at(self.route.next).is_some() {
                self.enter_link(reporter);
                return blocked;
            }
            if self.route.is_on_last_leg() {
                return blocked;
            }
            self.route.pass();
            if left <= 1e-9 * tick.exact {
                return blocked;
            }
        }
    }

    /// Goes along one leg for up to `left` seconds. If it gets to the corner, returns the share of them
    /// that it took; and whether it got to where it stops.
    #[inline]
    fn stride(
        &mut self,
        surface: &S,
        leg: &Leg,
        left: f64,
        blocked: &mut bool,
    ) -> (Option<f64>, bool) {
        let (settings, time) = (&self.settings, left as f32);
        let (mut top, mut rate) = (settings.speed, settings.acceleration);
        let (mut speed, mut aside) = (self.velocity.dot(leg.way), leg.way.cross(self.velocity));
        let mut later = 0.0;
        if settings.movement == Movement::Forward {
            (speed, aside) = (self.velocity.length(), 0.0);
        } else if rate.is_infinite() || aside.abs() <= 1e-4 * top {
            aside = 0.0;
        } else {
            let cut = least(aside.abs(), SIDE_SHARE * rate * time);
            let share = cut / (rate * time);
            later = aside - cut.copysign(aside);
            (top, rate) =
                (most(top * top - aside * aside, 0.0).sqrt(), rate * (1.0 - share * share).sqrt());
        }
        let (speed, mut rate) = (f64::from(speed), f64::from(rate));
        if settings.auto_braking && speed > 0.0 && leg.to_stop > 0.0 {
            // Given a goal too near to brake for, it stops there all the same rather than overshoot.
            rate = most(rate, speed * speed / (2.0 * leg.to_stop));
        }
        let (far, mut reached) = gait::stride(top.into(), rate, speed, leg.room, left);
        let limit = least(leg.distance, leg.to_stop);
        let share =
            (far >= limit - 1e-6 * far.abs()).then(|| if far > limit { limit / far } else { 1.0 });
        let stops = leg.to_stop < leg.distance || self.route.is_on_last_leg();
        // With a drift that it cannot stop in time, it goes by and comes back.
        let ends = share.is_some() && stops && (later == 0.0 || !self.settings.auto_braking);
        if let Some(share) = share.filter(|_| rate.is_finite()) {
            reached = speed + (reached - speed) * share;
            later = aside + (later - aside) * share as f32;
        }
        let along = if share.is_some() { limit } else { far };
        let mut to = match along == leg.distance {
            true => self.route.ahead,
            false => convex::between(self.footing.at, self.route.ahead, along / leg.distance),
        };
        if (aside != 0.0 || along < 0.0) && !ends {
            let drift = (aside + later) / 2.0 * (aside - later).abs()
                / (SIDE_SHARE * self.settings.acceleration);
            to = (leg.way.left() * drift).beyond(to);
            self.route.stray(drift.abs() + most(-along, 0.0) as f32);
        }
        self.velocity = leg.way * reached as f32 + leg.way.left() * later;
        let from = self.footing.at;
        if self.move_to(surface, to) {
            *blocked = true;
            self.route.stray(along.abs() as f32);
            self.headway.gain += Vec2::between(from, self.footing.at).dot(leg.way);
            // A corner is passed all the same, since rounding may have put it inside the wall.
            if convex::distance(self.footing.at, to) > f64::from(self.walker.radius / 4.0) {
                return (None, false);
            }
        } else {
            self.headway.gain += along as f32;
        }
        self.show_heading(leg.way);
        (share, ends)
    }

    /// One that moves only forward goes on as it faces, while it turns toward its leg.
    fn veer(&mut self, surface: &S, leg: &Leg, dt: f32, reporter: &mut Reporter) -> bool {
        let from = self.footing.at;
        let gain = gait::forward_gain(&self.settings, self.walker.radius, self.facing, leg.way);
        let wish = self.wish.at_most(most(self.velocity.length(), gain));
        let blocked = self.go(surface, &Nudge::toward(wish), leg.way, leg.distance as f32, dt);
        self.note_move(from);
        self.check_ends(from, reporter);
        blocked
    }

    fn jostle_along(
        &mut self,
        surface: &S,
        nudge: &Nudge,
        dt: f32,
        reporter: &mut Reporter,
    ) -> bool {
        let from = self.footing.at;
        let distance = convex::distance(from, self.route.ahead) as f32;
        self.jostle(surface, nudge, distance, dt);
        self.note_move(from);
        self.check_ends(from, reporter);
        true
    }

    /// Turns and moves as avoidance would have it. The point that it heads for is so far off.
    fn jostle(&mut self, surface: &S, nudge: &Nudge, distance: f32, dt: f32) {
        let own = std::mem::replace(&mut self.wish, nudge.wish);
        // In a press its velocity wavers, and its face should not.
        let heading = match self.settings.movement {
            Movement::Free => self.velocity + own * 0.5,
            Movement::Forward => nudge.wish,
        };
        let keen = own != Vec2::ZERO || nudge.wish.length() > 0.3 * self.settings.speed;
        let heading = heading.try_normalize().filter(|_| keen).unwrap_or(Vec2::ZERO);
        let steady = nudge.disturbs
            && self.settings.movement == Movement::Free
            && self.facing.dot(heading) > WAVER;
        self.turn(if steady { self.facing } else { heading }, dt);
        self.show_heading(heading);
        let way = nudge.wish.try_normalize().unwrap_or(self.facing);
        self.go(surface, nudge, way, distance, dt);
    }

    /// Changes its velocity toward the nudge's wish, which points `way`, and moves within the nudge's
    /// limits and the walls. Returns whether a wall was in its way.
    fn go(&mut self, surface: &S, nudge: &Nudge, way: Vec2, distance: f32, dt: f32) -> bool {
        let (settings, before) = (&self.settings, self.velocity);
        let (change, forward) =
            (settings.acceleration * dt, settings.movement == Movement::Forward);
        let mut own;
        if forward {
            let limit =
                gait::forward_limit(settings, self.walker.radius, self.facing, way, distance);
            let speed = before.length();
            let wanted = least(nudge.wish.length(), limit);
            let reached = least(most(wanted, speed - change), speed + change);
            self.velocity = self.facing * reached;
            own = self.facing * speed.midpoint(reached);
        } else {
            let gap = nudge.wish - before;
            self.velocity = if gap.dot(gap) <= change * change {
                nudge.wish
            } else {
                before + gap.at_most(change)
            };
            own = (before + self.velocity) * 0.5;
        }
        if change.is_infinite() {
            own = self.velocity;
        }
        let (start, pushed) = (self.footing, nudge.push.at_most(0.5 * settings.speed * dt));
        let step = nudge.confine(own * dt + pushed, &mut self.velocity);
        let blocked = step != Vec2::ZERO && self.move_to(surface, step.beyond(start.at));
        if blocked {
            // Sliding along the wall may have taken it toward someone else.
            let slid = Vec2::between(start.at, self.footing.at);
            let share = nudge.allowed_share(slid);
            if share < 1.0 {
                self.footing = start;
                surface.slide(&self.walker, &mut self.footing, (slid * share).beyond(start.at));
            }
        }
        if forward {
            self.velocity = self.facing * most(self.velocity.dot(self.facing), 0.0);
        }
        blocked
    }

    /// Returns whether a wall was in the way. That takes the part of its velocity that runs into it.
    #[inline]
    fn move_to(&mut self, surface: &S, to: Flat) -> bool {
        let blocked = surface.slide(&self.walker, &mut self.footing, to);
        if blocked && let Some(wall) = Vec2::between(self.footing.at, to).try_normalize() {
            self.velocity -= wall * most(self.velocity.dot(wall), 0.0);
            if self.settings.movement == Movement::Forward {
                self.velocity = self.facing * most(self.velocity.dot(self.facing), 0.0);
            }
        }
        blocked
    }

    /// Counts a move that was not along its line.
    pub(super) fn note_move(&mut self, from: Flat) {
        let step = Vec2::between(from, self.footing.at);
        let way = Vec2::between(from, self.route.ahead).try_normalize().unwrap_or(Vec2::ZERO);
        let gain = convex::distance(from, self.route.ahead)
            - convex::distance(self.footing.at, self.route.ahead);
        let gain = gain as f32;
        // One that gets nowhere may be up against a wall, so that is a reason to look too.
        let idle = if self.headway.delay > 0.25 { self.walker.radius / 32.0 } else { 0.0 };
        self.route.stray(way.cross(step).abs() + most(-gain, 0.0) + idle);
        // Ground that it has given up to others need not be won back for it to be making headway.
        let forgiven = if self.standing.backs_off() { 4.0 } else { 32.0 } * self.walker.radius;
        self.headway.gain = most(self.headway.gain + gain, -forgiven);
    }

    /// After such a move: whether it is at a link, or at its goal.
    fn check_ends(&mut self, from: Flat, reporter: &mut Reporter) {
        let distance = convex::distance(self.footing.at, self.route.ahead);
        let (stride, radius) =
            (convex::distance(from, self.footing.at), f64::from(self.walker.radius));
        let close = if self.settings.auto_braking { f64::from(CLOSE) * radius } else { stride };
        if self.route.link_at(self.route.next).is_some() && distance <= most(radius, stride) {
            self.enter_link(reporter);
        } else if self.route.remaining(distance) <= f64::from(self.short) + close
            && self.route.after_links() <= self.route.next
        {
            if self.settings.auto_braking && !self.dragged {
                self.velocity = Vec2::ZERO;
            }
            self.reach_end(reporter);
        }
    }

    fn reach_end(&mut self, reporter: &mut Reporter) {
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

    fn enter_link(&mut self, reporter: &mut Reporter) {
        let ends = [0, 1].map(|it| self.route.corners[self.route.next + it]);
        let (link, by_itself) = (self.route.enter_link(), self.settings.auto_links);
        (self.mode, self.headway) = (Mode::Crossing { link, ends, by_itself }, Headway::default());
        reporter.report(EventKind::LinkEntered { link });
    }

    /// Goes straight to a point, whatever lies between, and finds its footing there in the next step.
    fn glide(&mut self, to: S::Point, dt: f32, reporter: &mut Reporter) {
        let (from, flat) = (self.position(), Vec2::between(self.footing.at, to.flat()));
        let length = Vec2::new(flat.length(), to.height() - from.height()).length();
        let speed =
            least(self.settings.speed, self.velocity.length() + self.settings.acceleration * dt);
        let (way, mut speed) = (flat.try_normalize().unwrap_or(Vec2::ZERO), speed);
        self.turn(way, dt);
        self.show_heading(way);
        // Its velocity is level, and so says little of its speed on a ladder.
        if flat.length() < 0.99 * length {
            speed = self.settings.speed;
        }
        if self.settings.movement == Movement::Forward && way != Vec2::ZERO && self.facing != way {
            speed = 0.0;
        }
        let share = if speed * dt < length { speed * dt / length } else { 1.0 };
        self.velocity = if length > 0.0 { flat * (speed / length) } else { Vec2::ZERO };
        self.wish = self.velocity;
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
        (self.mode, self.stamp) = (Mode::Walking, None);
    }

    /// Moves it with no regard to the surface.
    pub(super) fn float_to(&mut self, point: S::Point) {
        (self.footing.at, self.footing.point) = (point.flat(), point);
        if self.mode == Mode::Groundless {
            self.stamp = None;
        }
    }

    /// Turns toward a heading, which may be zero, unless it has a point to face.
    #[inline]
    fn turn(&mut self, heading: Vec2, dt: f32) {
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
        point.into_iter().for_each(|it| {
            self.faces_left = if it.x.abs() > SIDEWAYS { it.x < 0.0 } else { self.faces_left }
        });
    }

    #[inline]
    pub(super) fn show_heading(&mut self, heading: Vec2) {
        if heading.x.abs() > SIDEWAYS && self.looks_at.is_none() {
            self.faces_left = heading.x < 0.0;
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
            self.headway.gain = most(self.headway.gain, 0.0);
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
