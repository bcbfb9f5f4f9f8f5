//! The second stage of a step: each agent looks at its route, and shows others what it means to do.

use std::num::NonZeroU32;

use super::agent::{Mode, Need};
use super::batches::each_agent;
use super::disc::{Detail, Disc, Role};
use super::gait::{self, Leg};
use super::gather::Met;
use super::nudge::Limit;
use super::order::Task;
use super::throng::Shown;
use super::turns::PATIENCE;
use super::{Agent, AgentState, Crowd, RUN, Tick};
use crate::geometry::{Coordinates, Vec2, least};
use crate::path::Surface;
use crate::threads;

impl<S: Surface> Crowd<S> {
    pub(super) fn steer(&mut self, surface: &S, tick: Tick) {
        let (slots, throng) = (self.agents.all_mut(), &mut self.memory.throng);
        let runs = throng.runs_for(slots.len());
        threads::each_run(slots, RUN, runs, |first, slots, shown| {
            each_agent(
                first,
                slots,
                |_, _| {},
                |index, _, agent| agent.steer(surface, index as u32, tick.dt, shown),
            );
        });
        throng.set_obstacles(self.obstacles.iter().map(|(_, it)| Disc {
            at: it.position.plane(),
            heights: [it.position.height(), it.position.height() + it.height],
            radius: it.radius,
            velocity: it.velocity,
            layer: it.layer,
            ..Disc::default()
        }));
    }
}

impl<S: Surface> Agent<S> {
    #[inline]
    fn steer(&mut self, surface: &S, slot: u32, dt: f32, shown: &mut Shown) {
        let (mut role, mut horizon) = (Role::Idle, 0.0);
        self.wish = Vec2::ZERO;
        match self.mode {
            Mode::Away | Mode::Groundless => return,
            Mode::SteppingOut(to) | Mode::Crossing { ends: [_, to], by_itself: true, .. }
                if !self.paused =>
            {
                let way = Vec2::between(self.footing.at, to.flat()).try_normalize();
                (role, self.wish) = (Role::Gliding, way.unwrap_or_default() * self.settings.speed);
            }
            Mode::SteppingOut(_) | Mode::Crossing { .. } => role = Role::Fixed,
            Mode::Walking if self.paused || self.settings.speed == 0.0 => role = Role::Fixed,
            Mode::Walking if self.is_under_way() => {
                if self.route.astray && self.need == Need::Nothing {
                    self.look(surface);
                }
                let leg = self.leg();
                self.wish = leg.way * gait::allowed_speed(&self.settings, &leg, dt);
                self.circle(dt);
                // Nobody beyond its goal is in its way, and round a corner it will go another way.
                let clear = least(leg.to_stop, leg.distance + f64::from(4.0 * self.walker.radius));
                (role, horizon) = (Role::Walker, clear as f32);
            }
            Mode::Walking => {
                if !self.quiet
                    && let Task::Drive(velocity) = self.task
                {
                    (role, self.wish) = (Role::Driven, velocity.at_most(self.settings.speed));
                }
            }
        }
        let (settings, height) = (&self.settings, self.footing.point.height());
        let mut walls = [Limit::NONE; 2];
        if self.jostled && role.can_be_pushed() {
            surface.walls_near(&self.walker, &self.footing, self.walker.radius, |way, room| {
                Limit::keep_tightest(&mut walls, Limit { way, room });
            });
        }
        let prey = || match self.task {
            Task::Chase { seen, .. } => seen,
            _ => self.held.map(|held| held.goal),
        };
        let prey = if self.quiet { None } else { prey() };
        let (prey, delay) = (prey.map(Coordinates::plane), self.headway.delay);
        let matters = self.involved && !self.standing.is_blank() || walls[0].room != f32::INFINITY;
        let detail = (matters || prey.is_some() || delay > PATIENCE).then(|| {
            shown.details.push(Detail { standing: self.standing, prey, delay, walls });
            NonZeroU32::MIN.saturating_add(shown.details.len() as u32 - 1)
        });
        shown.discs.push(Disc {
            at: self.footing.point.plane(),
            heights: [height, height + self.height],
            radius: self.walker.radius,
            velocity: self.velocity,
            layer: settings.layer,
            avoided: settings.avoided_layers,
            role,
            priority: settings.priority,
            shows: match self.state {
                AgentState::Arrived => Met::Arrived,
                _ if self.circling.left > 0.0 => Met::Circling,
                _ => Met::Nobody,
            },
            meeting: self.meeting,
            wish: self.wish,
            speed: settings.speed,
            horizon,
            detail,
            slot,
        });
    }

    /// The way to the corner ahead, and how much room it has to brake in.
    #[inline]
    pub(super) fn leg(&mut self) -> Leg {
        let speed = self.route.corner_speed.unwrap_or_else(|| {
            gait::corner_speed(&self.settings, self.walker.radius, self.footing.at, &self.route)
        });
        self.route.corner_speed = Some(speed);
        Leg::new(&self.settings, self.footing.at, &self.route, speed, self.short)
    }

    /// Off its line, it passes a corner once that no longer hides the next, and asks for a detour if it
    /// has lost sight of its way. Looking is dear, so it waits for a reason.
    fn look(&mut self, surface: &S) {
        let (route, radius) = (&mut self.route, self.walker.radius);
        // Each turn of a taut route has a reason, a wall or dearer ground, so it looks for no straighter line.
        let taut = S::TAUT || self.walker.any_angle || self.walker.priced;
        let due = route.drift >= radius / 2.0;
        let sees = |corner| surface.sees(&self.walker, &self.footing, corner);
        if let Some([planned, onward]) = route.bend {
            let way = Vec2::between(self.footing.at, route.ahead);
            let near = way.dot(way) < 9.0 * radius * radius;
            let passed =
                way.cross(onward) * planned.cross(onward) < 0.0 || near && way.dot(planned) <= 0.0;
            // A turn at the edge of dearer ground has no wall to spread a crowd round it, and all would throng
            // on the one point. So the longer it is held up, the earlier it may cut across.
            let leeway = self.settings.speed * (1.0 + self.headway.delay);
            let cuts =
                self.jostled && (!taut || self.walker.priced && way.dot(way) < leeway * leeway);
            if (passed || due && (cuts || near && taut)) && sees(route.corners[route.next + 1]) {
                // It stays due, in case the next can be passed as well.
                route.drift = if taut { 0.0 } else { route.drift };
                return route.pass();
            } else if passed {
                self.need = Need::Detour;
                return;
            }
        }
        if due {
            (route.drift, route.corner_speed) = (0.0, None);
            if !sees(route.corners[route.next]) {
                self.need = Need::Detour;
            }
        }
    }
}
