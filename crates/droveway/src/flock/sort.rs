//! The first stage of a step: the boids are sorted into cells, so that neighbours are near in memory.

use fearless_simd::{Level, dispatch};

use super::columns::Columns;
use super::tuning::Tuning;
use crate::neighbours::{Axis, Table, extents};
use crate::threads;

/// Along the rows, so many cells make one radius. Across them, one does.
pub(super) const SLICES: u32 = 4;
/// Cells are wider than they need be by this factor, so that no rounding loses a neighbour.
const SLACK: f64 = 1.002;
/// The table has at most this many cells for each boid.
const CELLS_PER_BOID: usize = 3;
/// How many boids a thread takes at a time.
const RUN: usize = 8192;

/// The last state of the boids, in the order of their cells. It is made afresh for each step.
#[derive(Default)]
pub(super) struct Sorted {
    pub(super) table: Table,
    pub(super) boids: Columns,
}

impl Sorted {
    /// For at least one boid.
    pub(super) fn fill(&mut self, boids: &Columns, tuning: &Tuning, level: Level) {
        let (count, capacity) = (boids.len(), boids.capacity());
        let (turn, axes) = axes(boids, tuning);
        self.table.reserve(capacity, CELLS_PER_BOID);
        self.table.lay_out(axes, count, CELLS_PER_BOID * count);
        let axes = self.table.axes;
        threads::each_part([&mut self.table.keys[..]], RUN, &|first, [keys]| {
            let [a, b, c] = turn.map(|axis| &boids.position[axis][first..first + keys.len()]);
            dispatch!(level, _ => {
                for (((key, &a), &b), &c) in keys.iter_mut().zip(a).zip(b).zip(c) {
                    *key = Table::key(&axes, [a, b, c]);
                }
            });
        });
        self.table.sort();

        self.boids.reserve(capacity);
        self.boids.resize(count);
        let order = &self.table.order;
        threads::each_part([&mut self.boids.slots[..]], RUN, &|first, [slots]| {
            gather(&boids.slots, &order[first..], slots);
        });
        let columns = self.boids.floats_mut().map(|column| &mut column[..count]);
        threads::each_part(columns, RUN, &|first, columns| {
            for (from, to) in boids.floats().into_iter().zip(columns) {
                gather(from, &order[first..], to);
            }
        });
    }
}

fn gather<T: Copy>(from: &[T], order: &[u32], to: &mut [T]) {
    to.iter_mut().zip(order).for_each(|(to, &index)| *to = from[index as usize]);
}

/// The table's axes, and which of the world's each is. Rows run along X unless the flock is thin that way.
fn axes(boids: &Columns, tuning: &Tuning) -> ([usize; 3], [Axis; 3]) {
    let extents = extents(boids.len(), |index| boids.position.each_ref().map(|it| it[index]));
    let [x, y, z] = extents.map(|[low, high]| high - low);
    let turn = match (y > 2.0 * x, z > 2.0 * x && z > y) {
        (_, true) => [2, 0, 1],
        (true, _) => [1, 0, 2],
        _ => [0, 1, 2],
    };
    let axis = |axis: usize, slices: u32| {
        let width = f64::from(tuning.radius) * SLACK / f64::from(slices);
        match tuning.pen.period() {
            _ if tuning.freedom.array()[axis] == 0.0 => Axis::default(),
            Some(period) => {
                Axis::wrapping(tuning.pen.low.array()[axis], period.array()[axis], width)
            }
            None => Axis::covering(extents[axis], width),
        }
    };
    (turn, [axis(turn[0], SLICES), axis(turn[1], 1), axis(turn[2], 1)])
}
