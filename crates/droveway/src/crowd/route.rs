//! The corners that an agent has yet to pass. It walks to the next from wherever it has been pushed.

use super::settings::FARTHEST;
use crate::copy::clone_in_place;
use crate::error::Error;
use crate::geometry::{Coordinates, Flat, Vec2, convex};
use crate::path::Line;
use crate::save::{Reader, Writer, unreadable};
use crate::slots::LinkId;

/// Every route has memory for this many corners, and for a few more that a detour adds.
pub(super) const ROOM: usize = 32;
const SPARE: usize = 12;

#[derive(Debug)]
pub(super) struct Route<P> {
    /// The corner ahead, seen from above, and the length of the legs after it.
    pub(super) ahead: Flat,
    beyond: f64,
    /// The planned legs into and out of that corner, if it may be passed without going through it.
    pub(super) bend: Option<[Vec2; 2]>,
    /// The fastest that the corner ahead may be passed, unless that must be worked out again.
    pub(super) corner_speed: Option<f32>,
    /// Whether the agent has left the line. It must then look whether it can still see its way.
    pub(super) astray: bool,
    /// Whether it goes out of its way, round a jam.
    pub(super) roundabout: bool,
    /// How far it has been moved aside or back since it last looked.
    pub(super) drift: f32,
    /// From where it was planned to the end. Empty if there is no route.
    pub(super) corners: Vec<P>,
    pub(super) next: usize,
    /// The links to come, the nearest last, each by how many corners follow the one that it starts at.
    links: Vec<(usize, Option<LinkId>)>,
}

clone_in_place!(Route<P: Copy> {
    ahead, beyond, bend, corner_speed, astray, roundabout, drift, corners, next, links
});

impl<P: Coordinates> Route<P> {
    pub(super) fn new() -> Self {
        Self {
            ahead: [0.0; 2],
            beyond: 0.0,
            bend: None,
            corner_speed: None,
            astray: false,
            roundabout: false,
            drift: 0.0,
            corners: Vec::with_capacity(ROOM + SPARE),
            next: 0,
            links: Vec::new(),
        }
    }

    pub(super) fn clear(&mut self) {
        self.corners.clear();
        self.links.clear();
        (self.next, self.roundabout) = (0, false);
    }

    /// Starts along a line, whose first corner is where the agent stands.
    pub(super) fn restart(&mut self, line: &Line<P>) {
        self.clear();
        self.corners.reserve(line.corners.len() + SPARE);
        self.corners.extend_from_slice(&line.corners);
        let last = self.last();
        self.links.extend(line.links.iter().rev().map(|&(corner, link)| (last - corner, link)));
        self.begin();
    }

    /// Puts some corners in place of the first so many, among which no link starts but at the last.
    pub(super) fn reroute(&mut self, corners: &[P], replaced: usize) {
        self.corners.splice(..replaced, corners.iter().copied());
        self.begin();
    }

    pub(super) fn straight(&mut self, from: P, to: P) {
        self.clear();
        self.corners.extend([from, to]);
        self.begin();
    }

    pub(super) fn end_at(&mut self, end: P) {
        let last = self.last();
        self.corners[last] = end;
        self.head_for(self.next);
    }

    /// Heads for the first corner, from somewhere off the surface.
    pub(super) fn start_over(&mut self) {
        if self.next > 0 && !self.corners.is_empty() {
            self.head_for(0);
        }
    }

    fn begin(&mut self) {
        (self.astray, self.drift) = (false, 0.0);
        self.head_for(if self.link_at(0).is_some() { 0 } else { 1 });
    }

    fn head_for(&mut self, corner: usize) {
        self.next = corner.min(self.last());
        (self.ahead, self.corner_speed) = (self.corners[self.next].flat(), None);
        self.find_bend();
        let legs = self.corners[self.next..].array_windows();
        self.beyond = legs.fold(0.0, |sum, [a, b]| sum + convex::distance(a.flat(), b.flat()));
    }

    /// Goes on from the corner ahead, which is not the last.
    pub(super) fn pass(&mut self) {
        self.next += 1;
        let behind = std::mem::replace(&mut self.ahead, self.corners[self.next].flat());
        let left = self.beyond - convex::distance(behind, self.ahead);
        (self.beyond, self.corner_speed) = (if self.is_on_last_leg() { 0.0 } else { left }, None);
        self.find_bend();
    }

    fn find_bend(&mut self) {
        let turns = self.next > 0 && !self.is_on_last_leg() && self.link_at(self.next).is_none();
        let leg = |to: usize| self.corners[to].plane() - self.corners[to - 1].plane();
        self.bend = turns.then(|| [leg(self.next), leg(self.next + 1)]);
    }

    /// Goes on from the start of a link, and returns that.
    pub(super) fn enter_link(&mut self) -> Option<LinkId> {
        let link = self.links.pop().and_then(|(_, link)| link);
        self.pass();
        link
    }

    /// The link that starts at a corner, if that is the next to come. A jump has no id.
    #[inline]
    pub(super) fn link_at(&self, corner: usize) -> Option<Option<LinkId>> {
        self.links.last().filter(|it| it.0 + corner == self.last()).map(|it| it.1)
    }

    pub(super) fn has_links(&self) -> bool {
        !self.links.is_empty()
    }

    /// The first corner from which the rest of the way is walked.
    pub(super) fn after_links(&self) -> usize {
        self.links.first().map_or(0, |it| self.last() - it.0 + 1)
    }

    #[inline]
    pub(super) fn last(&self) -> usize {
        self.corners.len() - 1
    }

    #[inline]
    pub(super) fn is_on_last_leg(&self) -> bool {
        self.next == self.last()
    }

    /// The length that is left for one who is so far from the corner ahead.
    #[inline]
    pub(super) fn remaining(&self, distance: f64) -> f64 {
        distance + self.beyond
    }

    /// Whether a point is farther than `margin` from the leg as it was planned.
    pub(super) fn is_off(&self, at: Flat, margin: f32) -> bool {
        let from = self.corners[self.next.saturating_sub(1)].flat();
        convex::side(at, from, self.ahead).abs()
            > f64::from(margin) * convex::distance(from, self.ahead)
    }

    #[inline]
    pub(super) fn stray(&mut self, by: f32) {
        (self.astray, self.drift) = (true, self.drift + by);
    }

    pub(super) fn write(&self, out: &mut Writer) {
        let Self { ahead, beyond, corner_speed, astray, roundabout, drift, .. } = self;
        out.put(&self.corners).put(&self.next).put(&self.links).put(ahead).put(beyond);
        out.put(corner_speed).put(astray).put(roundabout).put(drift);
    }

    pub(super) fn read(&mut self, from: &mut Reader) -> Result<(), Error> {
        self.corners.clear();
        self.corners.append(&mut from.within(FARTHEST.into(), Reader::get)?);
        (self.next, self.links) = (from.get()?, from.get()?);
        // Between routes it is still the corner that was last headed for.
        (self.ahead, self.beyond) = (from.get()?, from.get()?);
        (self.corner_speed, self.astray) = (from.get()?, from.get()?);
        (self.roundabout, self.drift) = (from.get()?, from.get()?);
        let left = self.corners.len().saturating_sub(self.next);
        let is_sound = match self.corners.get(self.next) {
            Some(corner) => corner.flat() == self.ahead,
            None => self.corners.is_empty() && self.next == 0,
        };
        let are_ahead = self.links.iter().all(|it| (1..left).contains(&it.0));
        if !(is_sound && are_ahead && self.links.is_sorted_by(|a, b| a.0 < b.0)) {
            return Err(unreadable("a route does not hold together"));
        } else if left > 0 {
            self.find_bend();
        }
        Ok(())
    }
}
