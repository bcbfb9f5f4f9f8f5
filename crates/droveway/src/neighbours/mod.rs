//! Which points lie near a point: a counting sort into cells, made afresh for each step.
//!
//! The cells wrap round a table whose size follows the number of points, so one that strays far away
//! costs nothing. Points that only share a cell by wrapping are told apart by their distance. Crowds look
//! through `plane`, and flocks read the runs of cells with vector instructions.

mod axis;
mod plane;

use std::ops::Range;

pub(crate) use self::axis::{Axis, Cells, extents};
pub(crate) use self::plane::Neighbours;

/// Cells in rows along the first axis, and the points in each.
#[derive(Default)]
pub(crate) struct Table {
    pub(crate) axes: [Axis; 3],
    /// Where each cell's points start in `order`, and then where the last one's end.
    starts: Vec<u32>,
    /// The cell of each point, for the caller to fill.
    pub(crate) keys: Vec<u32>,
    /// The points' indices, cell by cell. Those of one cell keep their order.
    pub(crate) order: Vec<u32>,
}

impl Table {
    /// Makes room for so many points, and for the largest table, so that none is needed as they spread out.
    pub(crate) fn reserve(&mut self, points: usize, cells_each: usize) {
        for (list, length) in [
            (&mut self.starts, points * cells_each + 3),
            (&mut self.keys, points),
            (&mut self.order, points),
        ] {
            list.reserve_exact(length.saturating_sub(list.len()));
        }
    }

    /// Gets ready for so many points, and takes these axes with fewer cells if they have over `most`.
    pub(crate) fn lay_out(&mut self, mut axes: [Axis; 3], points: usize, most: usize) {
        let size = |axes: &[Axis; 3]| axes.iter().map(|it| u64::from(it.cells())).product::<u64>();
        while size(&axes) > most.max(1) as u64 {
            let longest = axes.iter_mut().max_by_key(|it| it.cells());
            longest.into_iter().for_each(Axis::shrink);
        }
        self.axes = axes;
        self.starts.clear();
        self.starts.resize(size(&axes) as usize + 2, 0);
        self.keys.resize(points, 0);
        self.order.resize(points, 0);
    }

    /// The cell of a point.
    #[inline(always)]
    pub(crate) fn key([a, b, c]: &[Axis; 3], at: [f32; 3]) -> u32 {
        (c.cell(at[2]) * b.cells() + b.cell(at[1])) * a.cells() + a.cell(at[0])
    }

    /// Fills `order` from `keys`.
    pub(crate) fn sort(&mut self) {
        let (starts, order) = (&mut self.starts[..], &mut self.order[..]);
        self.keys.iter().for_each(|&key| starts[key as usize + 2] += 1);
        let mut total = 0;
        for start in &mut *starts {
            total += *start;
            *start = total;
        }
        for (index, &key) in (0..).zip(&self.keys) {
            let place = &mut starts[key as usize + 1];
            order[*place as usize] = index;
            *place += 1;
        }
    }

    /// The place in `order` at which a cell starts.
    #[inline(always)]
    pub(crate) fn start(&self, key: u32) -> u32 {
        self.starts[key as usize]
    }

    /// The first cell of each row in a bundle of them.
    #[inline(always)]
    pub(crate) fn rows(&self, [across, up]: [Cells; 2]) -> impl Iterator<Item = u32> {
        let [columns, rows, layers] = self.axes.each_ref().map(Axis::cells);
        up.each(layers)
            .flat_map(move |layer| across.each(rows).map(move |row| (layer * rows + row) * columns))
    }

    /// Calls `visit` with one or two runs of places for each of some rows, which cover the same cells of each.
    /// The order of two places does not depend on how far those reach.
    #[inline(always)]
    pub(crate) fn runs(
        &self,
        along: Cells,
        rows: impl Iterator<Item = u32>,
        mut visit: impl FnMut(Range<u32>),
    ) {
        let (columns, end) = (self.axes[0].cells(), along.first + along.count);
        rows.for_each(
            #[inline(always)]
            |row| {
                if end > columns {
                    visit(self.start(row)..self.start(row + end - columns));
                }
                visit(self.start(row + along.first)..self.start(row + end.min(columns)));
            },
        );
    }
}
