//! The boids, with each coordinate in an array of its own.

use super::wide::LANES;
use crate::copy::clone_in_place;
use crate::geometry::Vec3;
use crate::hash::StateHash;
use crate::save::record;

/// All that there is to one boid.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct State<T = f32> {
    pub(super) position: Vec3<T>,
    pub(super) velocity: Vec3<T>,
    /// The unit vector out of its back, at a right angle to its velocity.
    pub(super) up: Vec3<T>,
}

record!(State { position, velocity, up });

/// The float columns go on for a register's width beyond the last boid, with numbers that mean nothing.
#[derive(Default)]
pub(super) struct Columns {
    pub(super) position: [Vec<f32>; 3],
    pub(super) velocity: [Vec<f32>; 3],
    pub(super) up: [Vec<f32>; 3],
    /// The slot of each boid's id.
    pub(super) slots: Vec<u32>,
}

clone_in_place!(Columns { position, velocity, up, slots });

impl Columns {
    pub(super) fn len(&self) -> usize {
        self.slots.len()
    }

    pub(super) fn floats(&self) -> [&Vec<f32>; 9] {
        let ([a, b, c], [d, e, f], [g, h, i]) = (&self.position, &self.velocity, &self.up);
        [a, b, c, d, e, f, g, h, i]
    }

    pub(super) fn floats_mut(&mut self) -> [&mut Vec<f32>; 9] {
        let ([a, b, c], [d, e, f], [g, h, i]) =
            (&mut self.position, &mut self.velocity, &mut self.up);
        [a, b, c, d, e, f, g, h, i]
    }

    pub(super) fn capacity(&self) -> usize {
        self.slots.capacity()
    }

    pub(super) fn reserve(&mut self, capacity: usize) {
        self.slots.reserve_exact(capacity.saturating_sub(self.len()));
        for column in self.floats_mut() {
            column.reserve_exact((capacity + LANES).saturating_sub(column.len()));
        }
    }

    pub(super) fn resize(&mut self, count: usize) {
        self.slots.resize(count, 0);
        self.floats_mut().into_iter().for_each(|column| column.resize(count + LANES, 0.0));
    }

    #[inline]
    pub(super) fn get(&self, place: usize) -> State {
        let read = |[x, y, z]: &[Vec<f32>; 3]| Vec3::new(x[place], y[place], z[place]);
        State { position: read(&self.position), velocity: read(&self.velocity), up: read(&self.up) }
    }

    #[inline]
    pub(super) fn set(&mut self, place: usize, State { position, velocity, up }: State) {
        let values = [position.array(), velocity.array(), up.array()];
        for (column, &value) in self.floats_mut().into_iter().zip(values.as_flattened()) {
            column[place] = value;
        }
    }

    /// Their order is state too: it is that of the sums.
    pub(super) fn hash(&self, hash: &mut StateHash) {
        self.floats()
            .into_iter()
            .for_each(|it| hash.floats(it.get(..self.len()).unwrap_or_default()));
        self.slots.iter().for_each(|&slot| hash.word(slot));
    }
}
