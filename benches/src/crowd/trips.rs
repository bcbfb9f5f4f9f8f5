//! Random starts and goals that keep their distance.

use std::collections::HashMap;

use anyhow::{Context, Result};
use fastrand::Rng;

use crate::mesh::Point;
use crate::mesh::contenders::Pair;
use crate::mesh::floors::Floors;
use crate::mesh::soup::distance;

/// The random points that one trip may take, before the floors count as full.
const MOST_TRIES: usize = 1_000_000;

/// `count` trips within each copy of the floors, all `possible`, and the same in each run. Seen from
/// above, no two starts are nearer than `gap`, and no two goals.
pub fn draw(
    floors: &Floors,
    copies: &[[f32; 2]],
    count: usize,
    gap: f32,
    mut possible: impl FnMut(&Pair) -> bool,
) -> Result<Vec<Pair>> {
    let mut random = Rng::with_seed(1);
    let [mut starts, mut goals] = [(); 2].map(|()| Spaced { gap, cells: HashMap::new() });
    let draw_in = |&[x, z]: &[f32; 2]| {
        let points = std::iter::repeat_with(|| floors.point(&mut random));
        let mut points = points.map(|it| [it[0] + x, it[1], it[2] + z]).take(MOST_TRIES);
        let mut candidates = std::iter::from_fn(|| {
            Some([points.find(|&it| starts.admits(it))?, points.find(|&it| goals.admits(it))?])
        });
        let trip = candidates.find(&mut possible);
        let trip = trip.with_context(|| format!("the town has no room for {count} agents"))?;
        starts.insert(trip[0]);
        goals.insert(trip[1]);
        Ok(trip)
    };
    // The copies take turns. One after the other, each would stay in the cache for its whole part of
    // a step, which the agents of a large world do not.
    copies.iter().cycle().take(count * copies.len()).map(draw_in).collect()
}

/// Points, by the square of side `gap` that they lie in.
struct Spaced {
    gap: f32,
    cells: HashMap<[i32; 2], Vec<Point>>,
}

impl Spaced {
    fn cell(&self, point: Point) -> [i32; 2] {
        [point[0], point[2]].map(|it| (it / self.gap).floor() as i32)
    }

    fn admits(&self, point: Point) -> bool {
        let [x, z] = self.cell(point);
        let around = [0, -1, 1].into_iter().flat_map(|dx| [0, -1, 1].map(|dz| [x + dx, z + dz]));
        let mut near = around.filter_map(|cell| self.cells.get(&cell)).flatten();
        near.all(|&other| distance(point, other) >= self.gap)
    }

    fn insert(&mut self, point: Point) {
        self.cells.entry(self.cell(point)).or_default().push(point);
    }
}
