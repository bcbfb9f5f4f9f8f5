//! What a picture of a run shows of its past: the agents' trails and strides, and the clicks.

use std::collections::VecDeque;

use droveway::{Event, EventKind, Surface};
use droveway_scene::{Simulation, World};
use glam::Vec3;

use super::cast::{colour_of, head_count, is_crowd};
use super::{Point, Set};
use crate::picture::figure::Gait;
use crate::picture::marks::{Marks, outline};
use crate::picture::{symbols, theme};

// In a film, for how many seconds each stays in sight.
const TRAIL_SECONDS: f64 = 2.0;
const CROWD_TRAIL_SECONDS: f64 = 0.8;
const RIPPLE_SECONDS: f64 = 0.5;
const REFUSAL_SECONDS: f64 = 1.1;
/// A trail keeps points at least this many seconds apart, besides its newest.
const TRAIL_GRAIN: f64 = 0.045;
/// A still numbers its clicks, if there are no more than this.
const MOST_NUMBERED: usize = 30;

struct Click {
    time: f64,
    at: Point,
    refused: bool,
}

/// Where an agent was, and when.
#[derive(Clone, Copy)]
struct Footprint {
    time: f64,
    at: Point,
    /// Whether it was teleported there.
    leapt: bool,
}

pub struct History {
    /// For how long a film shows a trail. A still shows the whole run.
    memory: Option<f64>,
    now: f64,
    /// By the agents' numbers.
    trails: Vec<VecDeque<Footprint>>,
    gaits: Vec<Gait>,
    clicks: VecDeque<Click>,
}

/// A point of either surface, as the library draws it.
pub fn point(coordinates: &[f32]) -> Point {
    std::array::from_fn(|axis| coordinates.get(axis).copied().unwrap_or(0.0))
}

impl History {
    pub fn new<S: Surface>(fades: bool, world: &World<S>) -> Self {
        Self {
            memory: fades.then_some(if is_crowd(world) {
                CROWD_TRAIL_SECONDS
            } else {
                TRAIL_SECONDS
            }),
            now: 0.0,
            trails: vec![VecDeque::new(); head_count(world)],
            gaits: vec![Gait::default(); head_count(world)],
            clicks: VecDeque::new(),
        }
    }

    pub fn record<S: Surface>(&mut self, simulation: &Simulation, world: &World<S>) {
        let (time, dt) = (simulation.time(), (simulation.time() - self.now) as f32);
        self.now = time;
        for member in world.members() {
            let (trail, at) =
                (&mut self.trails[member.number], point(member.agent.position().as_ref()));
            let leapt = world.teleported().contains(&member.number);
            if !leapt && adds_nothing(trail, at, self.memory.is_none()) {
                trail.pop_back();
            }
            trail.push_back(Footprint { time, at, leapt });
            self.gaits[member.number].advance(point(member.agent.velocity().as_ref()).into(), dt);
        }
        for click in world.clicks() {
            let refusal =
                |event: &Event| (event.agent, event.kind) == (click.agent, EventKind::Refused);
            let agent = world.crowd().agent(click.agent).ok();
            let taken = agent
                .is_some_and(|it| it.goal() == Some(click.at) && it.remaining_distance().is_some());
            let refused = !taken && simulation.events().iter().any(refusal);
            self.clicks.push_back(Click { time, at: point(click.at.as_ref()), refused });
        }
        if let Some(memory) = self.memory {
            for trail in &mut self.trails {
                while trail.pop_front_if(|it| it.time < time - memory).is_some() {}
            }
            while self.clicks.pop_front_if(|it| it.time < time - REFUSAL_SECONDS).is_some() {}
        }
    }

    pub fn gait(&self, number: usize) -> Gait {
        self.gaits[number]
    }

    pub fn draw_trails<S: Set>(
        &self,
        set: &S,
        world: &World<S::Map>,
        width: f32,
        marks: &mut Marks,
    ) {
        // The whole run of a crowd is legible only in fine lines.
        let width = if self.memory.is_none() && is_crowd(world) { 1.0 } else { width };
        for group in world.groups() {
            let mut lines = outline();
            for trail in &self.trails[group.members.clone()] {
                let prints: Vec<Footprint> = trail.iter().copied().collect();
                for walk in prints.chunk_by(|_, next| !next.leapt) {
                    let mut points: Vec<Point> = walk.iter().map(|it| it.at).collect();
                    points.dedup();
                    if points.len() > 1 {
                        set.line(&points, &mut lines);
                    }
                }
            }
            marks.stroke(&mut lines, theme::trail(colour_of(world, group.members.start)), width);
        }
    }

    pub fn draw_clicks(&self, set: &impl Set, marks: &mut Marks) {
        let ([_, radius], fades) = (set.weights(), self.memory.is_some());
        for (number, click) in (1..).zip(&self.clicks) {
            let Some(at) = set.place(click.at) else { continue };
            let age = ((self.now - click.time) / RIPPLE_SECONDS) as f32;
            if click.refused {
                symbols::refused(at, radius, marks);
            } else if !fades {
                symbols::goal(at, radius, marks);
            }
            if fades && age < 1.0 {
                let colour = if click.refused { theme::REFUSED } else { theme::GOAL };
                let ripple = radius * (1.4 + 2.4 * age.sqrt());
                marks.stroke(outline().circle(at, ripple), colour, 3.0 * (1.0 - age) + 0.1);
            }
            if !fades && self.clicks.len() <= MOST_NUMBERED {
                let beside = [at[0] + radius + 7.0, at[1] + radius];
                marks.text(&number.to_string(), beside, 0.0, 13.0, theme::INK);
            }
        }
    }
}

/// Whether a trail's last point is too soon after the one before it, or, if it may be `straightened`,
/// lies on the way from that to `next`.
fn adds_nothing(trail: &VecDeque<Footprint>, next: Point, straightened: bool) -> bool {
    /// The sine of the angle that counts as no turn.
    const STRAIGHT: f32 = 1e-3;
    let mut latest = trail.iter().rev();
    let Some((last, before)) = latest.next().zip(latest.next()) else { return false };
    let [a, b] =
        [[before.at, last.at], [last.at, next]].map(|[from, to]| Vec3::from(to) - Vec3::from(from));
    let is_straight = a.cross(b).length() <= STRAIGHT * a.dot(b);
    !last.leapt && (last.time - before.time < TRAIL_GRAIN || straightened && is_straight)
}
