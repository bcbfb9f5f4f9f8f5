//! The shortest line through a row of level portals (Lee and Preparata, 1984).

use crate::grid::sight::Spot;

/// A level opening that a line must pass.
#[derive(Clone, Copy, Debug)]
pub(super) struct Portal {
    /// Each row has two levels, a margin inside its sides. This is twice the row, plus 1 for the later.
    pub(super) level: i32,
    pub(super) y: i64,
    pub(super) low: i64,
    pub(super) high: i64,
    /// Whether it is passed toward greater Y.
    pub(super) onward: bool,
}

/// Between each two portals lies a rectangle that is all clear.
#[derive(Default)]
pub(super) struct Funnel(Vec<Portal>);

impl Funnel {
    /// To go through a portal and straight back is not to go through.
    pub(super) fn pass(&mut self, portal: Portal) {
        if self.0.pop_if(|last| (last.level, last.low) == (portal.level, portal.low)).is_none() {
            self.0.push(portal);
        }
    }

    /// Extends a line through all the portals to `end`, and forgets them.
    pub(super) fn pull(&mut self, line: &mut Vec<Spot>, end: Spot) {
        let mut first = 0;
        for index in 1..self.0.len() {
            let [a, b] = [self.0[index - 1], self.0[index]];
            // Where the line turns back, it runs along the wall between the two portals.
            if a.onward != b.onward {
                let [from, to] = if a.low < b.low { [a.high, b.low] } else { [a.low, b.high] };
                pull_one_way(&self.0[first..index], line, Spot { x: from, y: a.y });
                line.push(Spot { x: to, y: b.y });
                first = index;
            }
        }
        pull_one_way(&self.0[first..], line, end);
        self.0.clear();
    }
}

/// The same for portals that are all passed the same way.
fn pull_one_way(portals: &[Portal], line: &mut Vec<Spot>, end: Spot) {
    let opening = |index: usize| {
        portals.get(index).map_or((end.y, end.x, end.x), |it| (it.y, it.low, it.high))
    };
    let mut index = 0;
    while let Some(&apex) = line.last().filter(|_| index <= portals.len()) {
        // Whether the ray to `a` runs toward lower X than that to `b`.
        let lower = |a: Spot, b: Spot| {
            (a.x - apex.x) * (b.y - apex.y).abs() < (b.x - apex.x) * (a.y - apex.y).abs()
        };
        // The ends that narrow the view from the apex most, each with its portal.
        let mut view: Option<[(Spot, usize); 2]> = None;
        let (corner, passed) = loop {
            let (y, low, high) = opening(index);
            let [low, high] = [low, high].map(|x| (Spot { x, y }, index));
            match view {
                _ if y == apex.y => break (Spot { x: apex.x.clamp(low.0.x, high.0.x), y }, index),
                Some([_, most]) if lower(most.0, low.0) => break most,
                Some([least, _]) if lower(high.0, least.0) => break least,
                _ if index == portals.len() => break (end, index),
                Some([least, most]) => {
                    let least = if lower(low.0, least.0) { least } else { low };
                    view = Some([least, if lower(most.0, high.0) { most } else { high }]);
                }
                None => view = Some([low, high]),
            }
            index += 1;
        };
        line.extend((corner != apex).then_some(corner));
        index = passed + 1;
    }
}
