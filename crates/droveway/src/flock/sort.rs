//! The first stage of a step: the boids are sorted into cells, so that neighbours are near in memory.

use fearless_simd::{Level, dispatch};

use super::columns::Columns;
use super::tuning::Tuning;
use crate::neighbours::{Axis, Table, extents};
use crate::prefetch::{LINE, prefetch};
use crate::threads;

/// Along the rows, so many cells make one radius. Across them, one does.
pub(super) const SLICES: u32 = 4;
/// Cells are wider than they need be by this factor, so that no rounding loses a neighbour.
const SLACK: f64 = 1.002;
/// The table has at most this many cells for each boid.
const CELLS_PER_BOID: usize = 3;
/// How many boids a thread takes at a time.
const RUN: usize = 8192;

/// The last state of the boids. It is made afresh for each step.
#[derive(Default)]
pub(super) struct Sorted {
    pub(super) table: Table,
    /// Which of the world's axes each of the table's is.
    turn: [usize; 3],
    /// In the order of their cells, but for the up vectors. Only a boid itself reads its own, so moving
    /// those twice would waste the memory's time.
    pub(super) boids: Columns,
}

impl Sorted {
    /// Takes the state of at least one boid, and leaves the floats of `boids` to be written anew in the
    /// order of their cells.
    pub(super) fn fill(&mut self, boids: &mut Columns, tuning: &Tuning, level: Level) {
        self.order(boids, tuning, level);
        self.boids.reserve(boids.capacity());
        self.boids.resize(boids.len());
        let (order, Columns { position: [x, y, z], velocity: [u, v, w], slots, up }) =
            (&self.table.order, &mut self.boids);
        threads::each_part([&mut slots[..]], RUN, &|first, [slots]| {
            slots
                .iter_mut()
                .zip(&order[first..])
                .for_each(|(to, &index)| *to = boids.slots[index as usize]);
        });
        let columns = [x, y, z, u, v, w].map(|column| &mut column[..order.len()]);
        threads::each_part(columns, RUN, &|first, [x, y, z, u, v, w]| {
            gather(&boids.position, &order[first..], [x, y, z]);
            gather(&boids.velocity, &order[first..], [u, v, w]);
        });
        std::mem::swap(up, &mut boids.up);
        std::mem::swap(slots, &mut boids.slots);
    }

    fn order(&mut self, boids: &Columns, tuning: &Tuning, level: Level) {
        let (turn, axes) = axes(boids, tuning);
        self.turn = turn;
        self.table.reserve(boids.capacity(), CELLS_PER_BOID);
        self.table.lay_out(axes, boids.len(), CELLS_PER_BOID * boids.len());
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
    }

    /// The cell of a sorted boid, along one of the table's axes.
    #[inline(always)]
    pub(super) fn cell(&self, axis: usize, place: usize) -> u32 {
        self.table.axes[axis].cell(self.boids.position[self.turn[axis]][place])
    }
}

/// Copies the vectors at some indices. Three columns at a time are quicker than one, or than all.
pub(super) fn gather([x, y, z]: &[Vec<f32>; 3], order: &[u32], [a, b, c]: [&mut [f32]; 3]) {
    let (y, z) = (&y[..x.len()], &z[..x.len()]);
    let lines = a.chunks_mut(LINE).zip(b.chunks_mut(LINE)).zip(c.chunks_mut(LINE));
    for (((a, b), c), order) in lines.zip(order.chunks(LINE)) {
        // The order is nearly that of the last step.
        prefetch([x, y, z], order[0] as usize + 32 * LINE);
        prefetch([a, b, c], 32 * LINE);
        for (((a, b), c), &index) in a.iter_mut().zip(b).zip(c).zip(order) {
            (*a, *b, *c) = (x[index as usize], y[index as usize], z[index as usize]);
        }
    }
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
