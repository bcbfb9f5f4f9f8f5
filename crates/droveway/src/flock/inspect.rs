//! What one boid perceives, for a debugger or a picture.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::perceive::Block;
use super::steer::Motion;
use super::wide::Lanes;
use super::{BoidId, Flock};
use crate::error::Error;

/// The neighbours of one boid, and the forces that they give it in the next step, with their weights.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Perception {
    /// In the order of [`Flock::boids`].
    pub neighbours: Vec<BoidId>,
    /// The force that keeps it apart from them.
    pub separation: [f32; 3],
    /// The force that turns it their way.
    pub alignment: [f32; 3],
    /// The force that draws it toward them.
    pub cohesion: [f32; 3],
}

impl Flock {
    /// What a boid perceives now. This looks at every other boid, so it is for a chosen few.
    ///
    /// # Errors
    ///
    /// The boid was removed.
    pub fn perception(&self, id: BoidId) -> Result<Perception, Error> {
        let place = self.place(id)?;
        Ok(dispatch!(self.level, simd => self.perceive(simd, place)))
    }

    #[inline(always)]
    fn perceive<S: Simd>(&self, simd: S, place: usize) -> Perception {
        let (tuning, me) = (&self.tuning, self.boids.get(place));
        let heading = me.velocity * (1.0 / me.velocity.length());
        let (mut neighbours, mut places) = (Vec::new(), vec![place as u32]);
        for (key, ()) in self.ids.iter() {
            let other = self.places[key.index() as usize];
            let offset = tuning.pen.shortest(self.boids.get(other as usize).position - me.position);
            let ahead = offset.dot(heading);
            let in_view =
                tuning.cone.is_none_or(|cone| ahead * ahead.abs() >= offset.squared() * cone);
            if other as usize != place
                && offset.squared() <= tuning.radius * tuning.radius
                && in_view
            {
                neighbours.push(BoidId(key));
                places.push(other);
            }
        }
        let mut block = Block::new(simd, &self.boids, tuning, place..place + 1);
        block.look(&places);
        let forces = tuning.forces(simd, &Motion::new(simd, simd.all3(me.velocity)), &block.sums);
        let [separation, alignment, cohesion] = forces.map(|it| [it.x[0], it.y[0], it.z[0]]);
        Perception { neighbours, separation, alignment, cohesion }
    }
}
