//! One boid, and all of them, as a game reads them.

use fearless_simd::{Level, dispatch};

use super::Flock;
use super::columns::State;
use super::poise::rotation;
use super::wide::Lanes;
use crate::error::Error;
use crate::geometry::Vec3;
use crate::slots::{Key, stale};

/// Names a boid of one flock. Once the boid is removed, its id is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BoidId(pub(crate) Key);

/// A copy of one boid, as the last step left it.
#[derive(Clone, Copy, Debug)]
pub struct Boid {
    id: BoidId,
    state: State,
    sky: Vec3,
}

impl Boid {
    /// Its id.
    #[inline]
    pub fn id(&self) -> BoidId {
        self.id
    }

    /// Where it is.
    #[inline]
    pub fn position(&self) -> [f32; 3] {
        self.state.position.array()
    }

    /// Its velocity, which is never zero.
    #[inline]
    pub fn velocity(&self) -> [f32; 3] {
        self.state.velocity.array()
    }

    /// The same as a unit vector.
    #[inline]
    pub fn heading(&self) -> [f32; 3] {
        (self.state.velocity / self.state.velocity.length()).array()
    }

    /// The unit vector out of its back. It turns smoothly through every heading, leans into turns, and rolls
    /// back toward +Y, or in a flat flock toward the plane's third axis.
    #[inline]
    pub fn up(&self) -> [f32; 3] {
        self.state.up.array()
    }

    /// The quaternion `[x, y, z, w]` that turns +Z to its heading and +Y to its [`up`](Self::up). Its `w` is
    /// not negative.
    #[inline]
    pub fn rotation(&self) -> [f32; 4] {
        let State { velocity, up, .. } = self.state;
        dispatch!(Level::baseline(), simd => rotation(simd, simd.all3(velocity), simd.all3(up)).map(|it| it[0]))
    }

    /// The roll that is in its rotation, in degrees from level. It is positive as it leans toward its own +X.
    pub fn bank(&self) -> f32 {
        let side = self.state.up.cross(Vec3::of(self.heading()));
        libm::atan2f(-side.dot(self.sky), self.state.up.dot(self.sky)).to_degrees()
    }
}

impl Flock {
    /// How many boids it has.
    pub fn len(&self) -> usize {
        self.boids.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// One boid.
    ///
    /// # Errors
    ///
    /// The boid was removed.
    pub fn boid(&self, id: BoidId) -> Result<Boid, Error> {
        self.place(id).map(|_| self.read(id.0))
    }

    /// All boids, in the order in which they were added. One that is added after a removal takes the
    /// removed one's place. Steps do not change the order.
    #[inline]
    pub fn boids(&self) -> impl Iterator<Item = Boid> {
        self.ids.iter().map(|(key, ())| self.read(key))
    }

    #[inline]
    fn read(&self, key: Key) -> Boid {
        let state = self.boids.get(self.places[key.index() as usize] as usize);
        Boid { id: BoidId(key), state, sky: self.tuning.sky }
    }

    /// Where a boid is in the columns.
    pub(super) fn place(&self, id: BoidId) -> Result<usize, Error> {
        self.ids.get(id.0).ok_or_else(|| stale("boid", id.0))?;
        Ok(self.places[id.0.index() as usize] as usize)
    }
}
