//! A path as the cells at which it starts, turns and ends.

use crate::grid::cell::Cell;
use crate::grid::moves::Metric;

/// Between two of these cells the path runs in one of the eight directions, and at each it changes.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Turns(Vec<Cell>);

impl Turns {
    pub(in crate::grid) fn clear(&mut self) {
        self.0.clear();
    }

    /// Refills the path from a search's nodes, given from the goal back to the start. From each
    /// node to the next, the path goes diagonally first and then straight.
    pub(super) fn trace(&mut self, nodes: impl IntoIterator<Item = Cell>) {
        self.0.clear();
        let mut heading = Cell::default();
        for node in nodes {
            self.add(node.bend_toward(*self.0.last().unwrap_or(&node)), &mut heading);
            self.add(node, &mut heading);
        }
        self.reverse();
    }

    /// Refills the path from cells that each lie in one of the eight directions from the one before.
    #[inline]
    pub(in crate::grid) fn follow(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.0.clear();
        self.extend(cells);
    }

    /// Goes on through such cells. One may be the same as the one before.
    #[inline]
    pub(super) fn extend(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let mut heading = match self.0[..] {
            [.., before, last] => (last - before).signum(),
            _ => Cell::default(),
        };
        cells.into_iter().for_each(|cell| self.add(cell, &mut heading));
    }

    /// `heading` is the step of the last leg.
    #[inline(always)]
    fn add(&mut self, cell: Cell, heading: &mut Cell) {
        match self.0.last_mut() {
            Some(last) if *last == cell => {}
            Some(last) if (cell - *last).signum() == *heading => *last = cell,
            last => {
                *heading = last.map_or(*heading, |last| (cell - *last).signum());
                self.0.push(cell);
            }
        }
    }

    pub(super) fn reverse(&mut self) {
        self.0.reverse();
    }

    pub(in crate::grid) fn as_slice(&self) -> &[Cell] {
        &self.0
    }

    /// The offset from each turn to the next.
    pub(in crate::grid) fn legs(&self) -> impl Iterator<Item = Cell> {
        self.0.windows(2).map(|pair| pair[1] - pair[0])
    }

    /// What its steps cost on even ground.
    pub(super) fn cost(&self, metric: Metric) -> u64 {
        self.legs().map(|leg| metric.octile(leg)).sum()
    }

    /// Every cell of the path, in order.
    pub(in crate::grid) fn cells(&self) -> impl Iterator<Item = Cell> {
        let legs = self.0.iter().zip(self.legs()).flat_map(|(&from, leg)| {
            (0..leg.x.abs().max(leg.y.abs())).map(move |steps| from + leg.signum() * steps)
        });
        legs.chain(self.0.last().copied())
    }
}
