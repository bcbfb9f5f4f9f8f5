//! How an agent moves by a velocity alone: among others, when it is driven, and as it brakes.

use super::event::Reporter;
use super::nudge::Nudge;
use super::{Agent, Movement, gait};
use crate::geometry::{Flat, Vec2, convex, least, most};
use crate::path::Surface;

/// Among others it does not turn for a change of heading whose cosine is above this: 12°.
const WAVER: f32 = 0.978;
/// One that cannot land exactly on its goal has arrived within this, in radii.
const CLOSE: f32 = 0.04;

impl<S: Surface> Agent<S> {
    pub(super) fn jostle_along(
        &mut self,
        surface: &S,
        nudge: &Nudge,
        dt: f32,
        reporter: &mut Reporter,
    ) {
        let from = self.footing.at;
        let distance = convex::distance(from, self.route.ahead) as f32;
        self.jostle(surface, nudge, distance, dt);
        self.note_move(from);
        self.check_ends(from, reporter);
    }

    /// Turns and moves as avoidance would have it. The point that it heads for is so far off.
    pub(super) fn jostle(&mut self, surface: &S, nudge: &Nudge, distance: f32, dt: f32) {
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
    pub(super) fn go(
        &mut self,
        surface: &S,
        nudge: &Nudge,
        way: Vec2,
        distance: f32,
        dt: f32,
    ) -> bool {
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
        self.keep_to_facing();
        blocked
    }

    /// One that moves only forward keeps only that part of its velocity.
    #[inline]
    fn keep_to_facing(&mut self) {
        if self.settings.movement == Movement::Forward {
            self.velocity = self.facing * most(self.velocity.dot(self.facing), 0.0);
        }
    }

    /// Returns whether a wall was in the way. That takes the part of its velocity that runs into it.
    #[inline]
    pub(super) fn move_to(&mut self, surface: &S, to: Flat) -> bool {
        let blocked = surface.slide(&self.walker, &mut self.footing, to);
        if blocked && let Some(wall) = Vec2::between(self.footing.at, to).try_normalize() {
            self.velocity -= wall * most(self.velocity.dot(wall), 0.0);
            self.keep_to_facing();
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
    pub(super) fn check_ends(&mut self, from: Flat, reporter: &mut Reporter) {
        let distance = convex::distance(self.footing.at, self.route.ahead);
        let (stride, radius) =
            (convex::distance(from, self.footing.at), f64::from(self.walker.radius));
        let close = if self.settings.auto_braking { f64::from(CLOSE) * radius } else { stride };
        if self.route.link_at(self.route.next).is_some() && distance <= most(radius, stride) {
            self.enter_link(reporter);
        } else if self.route.remaining(distance) <= f64::from(self.short) + close
            && !self.route.has_links()
        {
            if self.settings.auto_braking && !self.dragged {
                self.velocity = Vec2::ZERO;
            }
            self.reach_end(reporter);
        }
    }
}
