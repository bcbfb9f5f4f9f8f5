//! Points in a plane, looked up one place at a time.

use super::{Axis, Cells, Table, extents};
use crate::geometry::Vec2;

/// The table has at most this many cells for each point.
const CELLS_PER_POINT: usize = 8;

#[derive(Default)]
pub(crate) struct Neighbours {
    table: Table,
    /// The points' numbers and coordinates, in the table's order.
    pub(crate) order: Vec<u32>,
    points: Vec<Vec2>,
}

impl Neighbours {
    /// Takes in some points, each with its number.
    pub(crate) fn fill(&mut self, points: &[(u32, Vec2)], cell_size: f32) {
        let (table, count, mut axes) = (&mut self.table, points.len(), [Axis::default(); 3]);
        if count > 0 {
            let extents = extents(count, |index| [points[index].1.x, points[index].1.y]);
            [axes[0], axes[1]] = extents.map(|it| Axis::covering(it, cell_size.into()));
        }
        table.reserve(count, CELLS_PER_POINT);
        table.lay_out(axes, count, count * CELLS_PER_POINT);
        for (key, (_, at)) in table.keys.iter_mut().zip(points) {
            *key = Table::key(&table.axes, [at.x, at.y, 0.0]);
        }
        table.sort();
        let sorted = || table.order.iter().map(|&index| points[index as usize]);
        self.order.clear();
        self.order.extend(sorted().map(|it| it.0));
        self.points.clear();
        self.points.extend(sorted().map(|it| it.1));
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
        let [along, across, _] = &self.table.axes;
        let rows = self.table.rows([across.within(centre.y, reach), Cells::ONLY]);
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
        self.table.runs(along.within(centre.x, reach), rows, |run| {
            for (place, &at) in
                (run.start..).zip(&self.points[run.start as usize..run.end as usize])
            {
                near[count % BATCH] = place;
                count += usize::from((at - centre).dot(at - centre) <= reach * reach);
                if count == BATCH {
                    flush(&mut near, BATCH);
                    count = 0;
                }
            }
        });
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
