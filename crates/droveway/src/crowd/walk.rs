//! How an agent moves along its route while nobody is in its way.

use super::event::Reporter;
use super::gait::{self, Leg, SIDE_SHARE};
use super::nudge::Nudge;
use super::{Agent, Movement, Tick};
use crate::geometry::{Vec2, convex, least, most};
use crate::path::Surface;

impl<S: Surface> Agent<S> {
    /// Walks its route with nobody in its way. What is left of the step at a corner carries into the
    /// next leg. Returns whether a wall was in its way.
    #[inline]
    pub(super) fn walk(&mut self, surface: &S, tick: Tick, reporter: &mut Reporter) -> bool {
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
                let Some(share) = share.filter(|_| !ends) else { return blocked };
                left *= 1.0 - share;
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
}
