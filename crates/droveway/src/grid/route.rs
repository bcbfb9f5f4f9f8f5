//! A path between cells, as a line that an agent can walk from exactly where it stands.

use super::Grid;
use super::cell::{Block, Cell};
use super::search::{Scratch, Turns};
use crate::geometry::Coordinates;
use crate::path::{PathOptions, PathStatus, Trip, Underfoot};

impl Grid {
    /// See [`Underfoot::plan`](crate::path::Underfoot::plan).
    pub(super) fn route(
        &self,
        scratch: &mut Scratch,
        trip: &Trip<Self>,
        turns: &mut Turns,
        corners: &mut Vec<[f32; 2]>,
    ) -> PathStatus {
        corners.clear();
        let ends = [trip.from.place, self.frame.cell(trip.to)];
        let options = PathOptions::default().with_partial(trip.partial);
        let status = self.find_turns(scratch, ends, &options, turns).status();
        let Some(&last) = turns.as_slice().last() else { return status };

        corners.push(trip.from.point);
        self.join(turns.as_slice(), corners);
        let exact = status == PathStatus::Complete && !trip.walker.centred;
        corners.push(if exact { trip.to } else { self.frame.centre(last) });
        corners.dedup();
        straighten(corners);
        if trip.smooth {
            self.smooth(trip, last, corners);
        }
        status
    }

    /// Goes straight to a goal that is in sight. Otherwise drops the turns that only lead onto the line of
    /// the cells' centres and off it again.
    fn smooth(&self, trip: &Trip<Self>, last: Cell, corners: &mut Vec<[f32; 2]>) {
        let [start, _, .., goal] = corners[..] else { return };
        let end = self.footing(last, goal.flat());
        if self.sees(trip.walker, trip.from, goal) {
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
    fn join(&self, turns: &[Cell], corners: &mut Vec<[f32; 2]>) {
        let [first, second, ..] = *turns else { return };
        let [.., last_but_one, last] = *turns else { return };
        let (leave, arrive) = (self.gate(first, second), self.gate(last, last_but_one));
        corners.extend(leave);
        corners.extend(turns[1..turns.len() - 1].iter().map(|&cell| self.frame.centre(cell)));
        corners.extend(arrive);
    }

    /// The point, on the leg from `end` toward `other`, that can be seen from all of the cell `end`.
    fn gate(&self, end: Cell, other: Cell) -> Option<[f32; 2]> {
        let step = (other - end).signum();
        let beside = [end + Cell::new(step.x, 0), end + Cell::new(0, step.y)];
        if step.x != 0 && step.y != 0 && !beside.iter().all(|&cell| self.space.cover.is_open(cell))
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
