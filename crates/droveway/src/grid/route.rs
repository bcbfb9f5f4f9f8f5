//! A path between cells, as a line that an agent can walk from exactly where it stands.

use super::Grid;
use super::cell::{Block, Cell};
use super::ground::Scratch;
use super::profile::{Course, Profile};
use super::search::{Method, Turns};
use super::shared::SharedFloods;
use super::sight::Margin;
use crate::geometry::Coordinates;
use crate::path::{PathStatus, Trip, Underfoot, Walker};

/// The memory of a crowd's searches on a grid.
#[derive(Default)]
pub(crate) struct Planning {
    pub(super) scratch: Scratch,
    shared: SharedFloods,
    turns: Turns,
}

impl Grid {
    /// See [`Underfoot::plan`](crate::path::Underfoot::plan).
    pub(super) fn route(
        &self,
        memory: &mut Planning,
        trip: &Trip<Self>,
        corners: &mut Vec<[f32; 2]>,
    ) -> (PathStatus, u64) {
        let Planning { scratch: Scratch { views, searches, taut, .. }, shared, turns } = memory;
        let (walker, start) = (trip.walker, trip.from.place);
        let profile = &self.profile_of(walker, trip.costs);
        let course = Course { grid: self, space: views.space(self, profile.access), profile };
        let goal = std::iter::once(self.frame.cell(trip.to));
        let status = searches.settle(course, start, goal, trip.partial).status();
        corners.clear();
        if status == PathStatus::Unreachable {
            return (status, 0);
        }

        let margin = walker.any_angle.then(|| Margin::new(&self.frame, walker.radius));
        searches.work = 0;
        if trip.shared {
            shared.route(course, start, &searches.ends, turns);
            // The flood is counted apart, since how far it had got depends on what this memory held.
            searches.work = turns.as_slice().len() as u64;
        } else {
            searches.run(course, start, margin.map_or(Method::Fastest, Method::AnyAngle), turns);
        }
        let last = turns.as_slice().last().copied().unwrap_or(start);
        let exact = status == PathStatus::Complete && !walker.centred;
        let end = if exact { trip.to } else { self.frame.centre(last) };
        if let Some(margin) = margin {
            course.pull_taut(taut, margin, turns, [trip.from.point, end], corners);
            searches.work += taut.work(profile.uniform);
        } else {
            corners.push(trip.from.point);
            self.join(course, turns.as_slice(), corners);
            corners.push(end);
            corners.dedup();
            straighten(corners);
        }
        if trip.smooth || walker.any_angle {
            self.smooth(trip, last, profile.uniform, corners);
        }
        (status, searches.work)
    }

    pub(super) fn profile_of<'a>(&self, walker: &Walker, costs: &'a [f32; 32]) -> Profile<'a> {
        self.checked_profile(self.access_of(walker), costs, walker.any_angle)
    }

    /// Goes straight to a goal that is in sight, if all ground costs the same. Otherwise drops the turns that
    /// only lead onto the line of the cells' centres, or away from a wall, and back again.
    fn smooth(&self, trip: &Trip<Self>, last: Cell, uniform: bool, corners: &mut Vec<[f32; 2]>) {
        let [start, _, .., goal] = corners[..] else { return };
        let end = self.footing(last, goal.flat());
        if uniform && self.sees(trip.walker, trip.from, goal) {
            corners.drain(1..corners.len() - 1);
            return;
        }
        let is_gate = |point: [f32; 2], cell: Cell, corner: [f32; 2]| {
            point != self.frame.centre(cell)
                && Block::around(cell, 1).contains(self.frame.cell(corner))
        };
        if is_gate(start, trip.from.place, corners[1])
            && self.sees(trip.walker, trip.from, corners[2])
        {
            corners.remove(1);
        }
        if let [.., before, gate, _] = corners[..]
            && is_gate(goal, last, gate)
            && self.sees(trip.walker, &end, before)
        {
            corners.remove(corners.len() - 2);
        }
    }

    /// Appends the corners of a walk along `turns` that starts and ends anywhere in their first and
    /// last cells. It visits the centre of neither, so a new order never sends an agent back.
    fn join(&self, course: Course, turns: &[Cell], corners: &mut Vec<[f32; 2]>) {
        let [first, second, ..] = *turns else { return };
        let [.., last_but_one, last] = *turns else { return };
        let (leave, arrive) =
            (self.gate(course, first, second), self.gate(course, last, last_but_one));
        corners.extend(leave);
        corners.extend(turns[1..turns.len() - 1].iter().map(|&cell| self.frame.centre(cell)));
        corners.extend(arrive);
    }

    /// The point, on the leg from `end` toward `other`, that can be seen from all of the cell `end`.
    fn gate(&self, course: Course, end: Cell, other: Cell) -> Option<[f32; 2]> {
        let step = (other - end).signum();
        let beside = [end + Cell::new(step.x, 0), end + Cell::new(0, step.y)];
        if step.x != 0
            && step.y != 0
            && !beside.iter().all(|&cell| course.space.cover.is_open(cell))
        {
            // The step cuts a corner, and must pass exactly through it.
            return Some(self.frame.corner(end.greatest(end + step)));
        }
        (end + step != other).then(|| self.frame.centre(end + step))
    }
}

/// Drops the corners at which the line goes straight on.
fn straighten(corners: &mut Vec<[f32; 2]>) {
    let mut kept = 0;
    for index in 0..corners.len() {
        if let [.., before, corner] = corners[..kept] {
            let (into, out) =
                (corner.plane() - before.plane(), corners[index].plane() - corner.plane());
            kept -= usize::from(into.cross(out) == 0.0 && into.dot(out) > 0.0);
        }
        corners[kept] = corners[index];
        kept += 1;
    }
    corners.truncate(kept);
}
