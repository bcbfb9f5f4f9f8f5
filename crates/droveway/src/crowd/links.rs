//! Who may set foot on a link. Nobody can step aside up there, so agents wait for their turn before it.

use super::agent::Mode;
use super::{Agent, Crowd};
use crate::geometry::{Coordinates, most};
use crate::path::Surface;
use crate::slots::LinkId;

/// An agent waits this many radii before a link, which leaves room for those who come off it.
const WAITING: f32 = 5.0;
/// It means to land this many summed radii behind the one before it.
const SPACING: f32 = 1.5;

/// The link that an agent is on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crossing<P> {
    /// `None` for a generated jump.
    pub link: Option<LinkId>,
    /// The point on the surface at which it starts.
    pub from: P,
    /// The point on the surface at which it ends.
    pub to: P,
}

/// An agent's way over a link that it is on, or is close to.
#[derive(Clone, Copy)]
pub(super) struct Passage<P> {
    ends: [P; 2],
    /// How far it is from the far end.
    left: f32,
    /// Whether it is on the link, or may be within a step.
    imminent: bool,
    speed: f32,
    size: [f32; 2],
    layer: u8,
}

impl<S: Surface> Crowd<S> {
    /// Bars a link to each agent that would meet another on it, among those that the first stage noted.
    pub(super) fn take_turns_at_links(&mut self, dt: f32) {
        let (slots, memory) = (self.agents.all_mut(), &mut self.memory);
        memory.passages.clear();
        memory.passages.reserve(memory.linked.capacity());
        // Those who are on links come first.
        for on_link in [true, false] {
            for &index in &memory.linked {
                let Some((_, agent)) = slots[index as usize].entry(index as usize) else {
                    continue;
                };
                if agent.link().is_some() == on_link {
                    let (passage, avoided) = (agent.passage(dt), agent.settings.avoided_layers);
                    let mut others =
                        memory.passages.iter().filter(|it| avoided >> it.layer & 1 == 1);
                    agent.barred =
                        !on_link && passage.is_some_and(|it| others.any(|other| it.meets(other)));
                    memory.passages.extend(passage.filter(|it| it.imminent && !agent.barred));
                }
            }
        }
    }
}

impl<S: Surface> Agent<S> {
    /// Whether it is on a link or has one to come.
    #[inline]
    pub(super) fn has_links(&self) -> bool {
        self.route.has_links() || matches!(self.mode, Mode::Crossing { .. })
    }

    fn passage(&self, dt: f32) -> Option<Passage<S::Point>> {
        let (route, at, radius, speed) =
            (&self.route, self.position(), self.radius(), self.settings.speed);
        let (ends, left, imminent) = match self.mode {
            Mode::Crossing { ends, .. } => (ends, apart(at, ends[1]), true),
            Mode::Walking if self.has_way() && route.link_at(route.next).is_some() => {
                let ends = [0, 1].map(|it| route.corners[route.next + it]);
                let before = (at.plane() - ends[0].plane()).length() - 2.0 * speed * dt;
                let left = apart(at, ends[0]) + apart(ends[0], ends[1]);
                (before <= WAITING * radius).then_some((ends, left, before <= radius))?
            }
            _ => return None,
        };
        Some(Passage {
            ends,
            left,
            imminent,
            speed,
            size: [radius, self.height],
            layer: self.settings.layer,
        })
    }
}

impl<P: Coordinates> Passage<P> {
    /// Whether it would run into one who goes before it, or who comes the other way.
    fn meets(&self, other: &Self) -> bool {
        let (radii, height) = (self.size[0] + other.size[0], most(self.size[1], other.size[1]));
        let touch = |a: P, b: P| {
            (a.plane() - b.plane()).length() < radii && (a.height() - b.height()).abs() < height
        };
        let opposes = touch(self.ends[0], other.ends[1]) && touch(self.ends[1], other.ends[0]);
        let early = self.left * other.speed < (other.left + SPACING * radii) * self.speed;
        opposes || early && touch(self.ends[1], other.ends[1])
    }
}

fn apart<P: Coordinates>(a: P, b: P) -> f32 {
    let (flat, rise) = (a.plane() - b.plane(), a.height() - b.height());
    (flat.dot(flat) + rise * rise).sqrt()
}
