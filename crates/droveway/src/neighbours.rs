//! Which points lie near a point: a counting sort into square cells, made afresh for each step.
//!
//! The cells wrap round a table whose size follows the number of points, so one that strays far away
//! costs nothing. Points that only share a cell by wrapping are told apart by their distance.

use std::ops::Range;

use crate::geometry::{Vec2, least, most};

/// The table has at most this many cells for each point.
const CELLS_PER_POINT: usize = 8;

#[derive(Default)]
pub(crate) struct Neighbours {
    low: Vec2,
    cells_per_unit: f32,
    /// The table has 2 to these powers of columns and rows.
    bits: [u32; 2],
    /// Where each cell's points start in `order`, and then where the last one's end.
    starts: Vec<u32>,
    cells: Vec<u32>,
    /// The points' numbers, cell by cell and row by row. Those of one cell keep their order.
    pub(crate) order: Vec<u32>,
    /// Their coordinates, in that order.
    points: Vec<Vec2>,
}

impl Neighbours {
    /// Takes in some points, each with its number.
    pub(crate) fn fill(&mut self, points: &[(u32, Vec2)], cell_size: f32) {
        let first = points.first().map_or(Vec2::ZERO, |it| it.1);
        let [low, high] = points.iter().fold([first; 2], |[low, high], (_, at)| {
            let low = Vec2::new(least(low.x, at.x), least(low.y, at.y));
            [low, Vec2::new(most(high.x, at.x), most(high.y, at.y))]
        });
        (self.low, self.cells_per_unit) = (low, 1.0 / cell_size);
        self.bits = self.cell(high).map(|last| u32::BITS - last.leading_zeros());
        let most_bits = (points.len() * CELLS_PER_POINT).max(1).ilog2();
        while self.bits[0] + self.bits[1] > most_bits {
            self.bits[usize::from(self.bits[1] > self.bits[0])] -= 1;
        }
        self.starts.clear();
        // Room for the largest table, so that none is needed later as the points spread out.
        self.starts.reserve((1 << most_bits) + 2);
        self.starts.resize((1 << (self.bits[0] + self.bits[1])) + 2, 0);
        self.cells.clear();
        for &(_, at) in points {
            let [x, y] = self.cell(at);
            let cell = self.row(y) + (x & self.mask(0));
            self.cells.push(cell);
            self.starts[cell as usize + 2] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.order.resize(points.len(), 0);
        self.points.resize(points.len(), Vec2::ZERO);
        for (&(number, at), &cell) in points.iter().zip(&self.cells) {
            let place = &mut self.starts[cell as usize + 1];
            (self.order[*place as usize], self.points[*place as usize]) = (number, at);
            *place += 1;
        }
    }

    #[inline]
    fn cell(&self, at: Vec2) -> [u32; 2] {
        [at.x - self.low.x, at.y - self.low.y].map(|it| (it * self.cells_per_unit) as u32)
    }

    #[inline]
    fn mask(&self, axis: usize) -> u32 {
        (1 << self.bits[axis]) - 1
    }

    #[inline]
    fn row(&self, y: u32) -> u32 {
        (y & self.mask(1)) << self.bits[0]
    }

    /// Calls `visit` with the place in [`order`](Self::order) of each point within `reach`
    /// that is `wanted`.
    #[inline]
    pub(crate) fn within(
        &self,
        centre: Vec2,
        reach: f32,
        wanted: impl Fn(usize) -> bool,
        mut visit: impl FnMut(usize),
    ) {
        const BATCH: usize = 64;
        let [low, high] = [-reach, reach].map(|by| self.cell(centre + Vec2::new(by, by)));
        let [columns, rows] = [0, 1].map(|axis| (high[axis] - low[axis]).min(self.mask(axis)) + 1);
        let (first, width) = (low[0] & self.mask(0), self.mask(0) + 1);
        // Whether a point is near cannot be guessed, so they are picked out with no branch.
        let (mut near, mut count) = ([0_u32; BATCH], 0);
        let mut flush = |near: &mut [u32; BATCH], count: usize| {
            let mut kept = 0;
            for index in 0..count {
                near[kept % BATCH] = near[index % BATCH];
                kept += usize::from(wanted(near[kept % BATCH] as usize));
            }
            near[..kept].iter().for_each(|&it| visit(it as usize));
        };
        let mut scan = |cells: Range<u32>| {
            let [from, to] = [cells.start, cells.end].map(|cell| self.starts[cell as usize]);
            for (place, &at) in (from..).zip(&self.points[from as usize..to as usize]) {
                near[count % BATCH] = place;
                count += usize::from((at - centre).dot(at - centre) <= reach * reach);
                if count == BATCH {
                    flush(&mut near, BATCH);
                    count = 0;
                }
            }
        };
        for row in (0..rows).map(|row| self.row(low[1].wrapping_add(row))) {
            scan(row + first..row + (first + columns).min(width));
            if first + columns > width {
                scan(row..row + first + columns - width);
            }
        }
        flush(&mut near, count);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_what_a_look_at_all_points_finds() {
        let (mut random, mut index) = (fastrand::Rng::with_seed(1), Neighbours::default());
        for (count, spread) in
            [(0, 1.0), (1, 1.0), (300, 0.0), (300, 9.0), (300, 90.0), (20, 500.0)]
        {
            let mut any = || Vec2::new(random.f32() - 0.5, random.f32() - 0.5) * spread;
            let mut points: Vec<(u32, Vec2)> = (0..count).map(|number| (number, any())).collect();
            points.extend((count == 300).then_some((300, Vec2::new(1e6, -1e6))));
            index.fill(&points, 2.0);
            for reach in [0.0, 1.0, 2.0, 7.0, 1000.0] {
                let (centre, mut found) = (any(), Vec::new());
                index.within(centre, reach, |_| true, |place| found.push(index.order[place]));
                found.sort_unstable();
                let near =
                    points.iter().filter(|it| (it.1 - centre).dot(it.1 - centre) <= reach * reach);
                assert_eq!(found, near.map(|it| it.0).collect::<Vec<_>>());
            }
        }
    }
}
