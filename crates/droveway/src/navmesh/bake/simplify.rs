//! Stepped outlines to few straight segments, by the method of Douglas and Peucker (1973).
//!
//! Segments that then cross or touch are split again until none do, so that no passage is closed and
//! none is opened.

use super::gauge::Gauge;
use super::trace::{Beyond, Trace};
use crate::geometry::{Spot, cross_properly, least, overlapping_pairs};
use crate::navmesh::layout::CELL_BITS;
use crate::navmesh::tile::Segment;

/// How far a segment may lie from the steps that it stands for, in cells. With the error of the
/// voxels these keep the radius within the 1.5 and 2.5 cells that `Body::radius` promises.
const OUTWARD: f64 = 1.0;
const INWARD: f64 = 1.25;

/// A straight line from one point of a chain to a later one.
#[derive(Clone, Copy)]
struct Shortcut {
    chain: usize,
    from: usize,
    to: usize,
}

struct Simplifier<'a> {
    points: &'a [Spot],
    outward: f64,
}

pub(super) fn simplify(trace: &Trace, gauge: &Gauge) -> Vec<Segment> {
    // A thin body's outline must not stray over the wall itself.
    let simplifier =
        Simplifier { points: &trace.points, outward: least(OUTWARD, gauge.radius - 0.4) };
    let mut shortcuts = Vec::new();
    for (chain, points) in trace.chains.iter().map(|chain| &chain.points).enumerate() {
        let first = shortcuts.len();
        simplifier
            .split(Shortcut { chain, from: points.start, to: points.end - 1 }, &mut shortcuts);
        simplifier.rejoin(first, &mut shortcuts);
    }
    while simplifier.untangle(&mut shortcuts) {}
    let segment = |shortcut: Shortcut| {
        let chain = &trace.chains[shortcut.chain];
        let right = if let Beyond::Area(other) = chain.beyond { i32::from(other) + 1 } else { 0 };
        Segment {
            ends: simplifier.ends(shortcut).map(|end| end.map(|it| it << CELL_BITS)),
            weight: i32::from(chain.area) + 1 - right,
            seam: matches!(chain.beyond, Beyond::Seam(_)),
        }
    };
    shortcuts.into_iter().map(segment).collect()
}

impl Simplifier<'_> {
    fn ends(&self, shortcut: Shortcut) -> [Spot; 2] {
        [self.points[shortcut.from], self.points[shortcut.to]]
    }

    /// The point that is farthest from a shortcut, and how far as a share of what is allowed.
    fn worst(&self, shortcut: Shortcut) -> (usize, f64) {
        let [a, b] = self.ends(shortcut);
        let (length, squared) = ((b - a).length(), (b - a).dot(b - a));
        let scales = [-1.0 / (INWARD * length), 1.0 / (self.outward * length)];
        let mut worst = (shortcut.from, 0.0);
        for (index, &point) in
            (shortcut.from + 1..).zip(&self.points[shortcut.from + 1..shortcut.to])
        {
            let (along, side) = ((b - a).dot(point - a), point.side(a, b));
            let error = match along {
                ..=0 => (point - a).length() / self.outward,
                _ if along > squared => (point - b).length() / self.outward,
                _ => side as f64 * scales[usize::from(side > 0)],
            };
            if error > worst.1 {
                worst = (index, error);
            }
        }
        worst
    }

    fn fits(&self, shortcut: Shortcut) -> bool {
        let [a, b] = self.ends(shortcut);
        a != b && self.worst(shortcut).1 <= 1.0
    }

    fn split(&self, whole: Shortcut, shortcuts: &mut Vec<Shortcut>) {
        let (mut pending, mut from) = (vec![whole.to], whole.from);
        while let Some(&to) = pending.last() {
            let shortcut = Shortcut { from, to, ..whole };
            match self.worst(shortcut) {
                (at, error) if error > 1.0 || self.points[from] == self.points[to] => {
                    pending.push(at)
                }
                _ => {
                    shortcuts.push(shortcut);
                    pending.pop();
                    from = to;
                }
            }
        }
    }

    /// Takes back the splits that later ones made needless, from the shortcut `first` on.
    fn rejoin(&self, first: usize, shortcuts: &mut Vec<Shortcut>) {
        let mut last = first;
        for next in first + 1..shortcuts.len() {
            let joined = Shortcut { to: shortcuts[next].to, ..shortcuts[last] };
            if self.fits(joined) {
                shortcuts[last] = joined;
            } else {
                last += 1;
                shortcuts[last] = shortcuts[next];
            }
        }
        shortcuts.truncate(last + 1);
    }

    /// Splits each shortcut that meets another anywhere but at the ends of both. Returns whether any was.
    fn untangle(&self, shortcuts: &mut Vec<Shortcut>) -> bool {
        let ends: Vec<[Spot; 2]> = shortcuts.iter().map(|&it| self.ends(it)).collect();
        let mut tangled = vec![false; ends.len()];
        overlapping_pairs(&ends, |a, b| {
            if meet(ends[a], ends[b]) {
                (tangled[a], tangled[b]) = (true, true);
            }
        });
        if !tangled.contains(&true) {
            return false;
        }
        for (shortcut, tangled) in std::mem::take(shortcuts).into_iter().zip(tangled) {
            let at = if tangled { self.worst(shortcut).0 } else { shortcut.from };
            if at == shortcut.from {
                shortcuts.push(shortcut);
            } else {
                self.split(Shortcut { to: at, ..shortcut }, shortcuts);
                self.split(Shortcut { from: at, ..shortcut }, shortcuts);
            }
        }
        shortcuts.len() > ends.len()
    }
}

fn meet([a, b]: [Spot; 2], [c, d]: [Spot; 2]) -> bool {
    let inside =
        |point: Spot, from: Spot, to: Spot| point != from && point != to && point.is_on(from, to);
    cross_properly([a, b], [c, d])
        || [a, b] == [d, c]
        || inside(a, c, d)
        || inside(b, c, d)
        || inside(c, a, b)
        || inside(d, a, b)
}
