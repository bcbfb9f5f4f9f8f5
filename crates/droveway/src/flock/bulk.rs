//! All boids at once, for instanced drawing.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::poise::rotation;
use super::wide::{LANES, Lanes};
use super::{Boid, Flock};
use crate::error::Error;

impl Flock {
    /// Copies every boid's position into a buffer, in the order of [`boids`](Self::boids).
    ///
    /// # Errors
    ///
    /// The buffer has fewer entries than the flock has boids.
    pub fn copy_positions(&self, out: &mut [[f32; 3]]) -> Result<(), Error> {
        self.copy(out, Boid::position, |out| self.scatter(&self.boids.position, out))
    }

    /// The same for velocities.
    ///
    /// # Errors
    ///
    /// The buffer has fewer entries than the flock has boids.
    pub fn copy_velocities(&self, out: &mut [[f32; 3]]) -> Result<(), Error> {
        self.copy(out, Boid::velocity, |out| self.scatter(&self.boids.velocity, out))
    }

    /// The same for [rotations](Boid::rotation).
    ///
    /// # Errors
    ///
    /// The buffer has fewer entries than the flock has boids.
    pub fn copy_rotations(&self, out: &mut [[f32; 4]]) -> Result<(), Error> {
        self.copy(
            out,
            Boid::rotation,
            |out| dispatch!(self.level, simd => self.scatter_rotations(simd, out)),
        )
    }

    /// `scatter` reads the columns in their order and writes each boid at its slot. That is several times as
    /// fast, but only right while removals have left no gaps among the slots.
    fn copy<T: Copy>(
        &self,
        out: &mut [T],
        read: impl Fn(&Boid) -> T,
        scatter: impl FnOnce(&mut [T]),
    ) -> Result<(), Error> {
        if out.len() < self.len() {
            let expected = format!("at least the number of boids, {}", self.len());
            return Err(Error::invalid("the buffer's length", out.len(), &expected));
        }
        if self.len() == self.places.len() {
            scatter(out);
        } else {
            out.iter_mut().zip(self.boids()).for_each(|(out, boid)| *out = read(&boid));
        }
        Ok(())
    }

    fn scatter(&self, [x, y, z]: &[Vec<f32>; 3], out: &mut [[f32; 3]]) {
        for (((&slot, &x), &y), &z) in self.boids.slots.iter().zip(x).zip(y).zip(z) {
            out[slot as usize] = [x, y, z];
        }
    }

    #[inline(always)]
    fn scatter_rotations<S: Simd>(&self, simd: S, out: &mut [[f32; 4]]) {
        let (boids, mut parts) = (&self.boids, [[0.0; LANES]; 4]);
        for (first, slots) in (0..).step_by(S::WIDTH).zip(boids.slots.chunks(S::WIDTH)) {
            let turn =
                rotation(simd, simd.load3(&boids.velocity, first), simd.load3(&boids.up, first));
            for (wide, part) in turn.into_iter().zip(&mut parts) {
                simd.store(wide, part, 0);
            }
            for (lane, &slot) in slots.iter().enumerate() {
                out[slot as usize] = parts.each_ref().map(|it| it[lane]);
            }
        }
    }
}
