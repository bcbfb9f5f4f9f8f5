//! Adding and removing boids.

use super::columns::State;
use super::limits::require_near;
use super::{BoidId, Flock};
use crate::error::{Error, ErrorKind};
use crate::geometry::{Vec3, Volume};
use crate::hash::mix;

/// Random numbers from 0 to 1, keyed by a flock's seed and a boid's id.
struct Dice(u64);

impl Dice {
    fn roll(&mut self) -> f32 {
        self.0 = mix(self.0);
        (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    /// A unit vector, any as likely as another, that is 0 where `freedom` is.
    fn heading(&mut self, freedom: Vec3) -> Vec3 {
        loop {
            let way = Vec3::new(self.roll(), self.roll(), self.roll())
                .map(|it| 2.0 * it - 1.0)
                .times(freedom);
            if (1e-4..=1.0).contains(&way.squared()) {
                return way / way.length();
            }
        }
    }
}

impl Flock {
    /// The most boids that a flock may have.
    pub const MAX_BOIDS: usize = 16_000_000;

    /// Adds boids evenly through a volume, at the flock's speed and with random headings, and returns their
    /// ids. For a flat flock they fill its cut through the volume's middle. Any that would lie outside the
    /// bounds are put on them.
    ///
    /// # Errors
    ///
    /// The volume is empty or is over 10⁹ from the origin, or the flock would have more than
    /// [`MAX_BOIDS`](Self::MAX_BOIDS).
    pub fn spawn(&mut self, count: usize, volume: &Volume) -> Result<Vec<BoidId>, Error> {
        let interior = volume.interior(self.tuning.slice.map(|it| it.0))?;
        let bounds = volume.bounds();
        [bounds.low, bounds.high]
            .into_iter()
            .try_for_each(|it| require_near("the volume's reach", Vec3::of(it)))?;
        self.make_room(count)?;
        let spawn = |_| self.insert(|dice| (Vec3::of(interior.point(|| dice.roll())), Vec3::ZERO));
        Ok((0..count).map(spawn).collect())
    }

    /// Adds one boid. It is put within the bounds, on the plane of a flat flock, and within the flock's
    /// speeds. With a velocity of zero it gets a random heading.
    ///
    /// # Errors
    ///
    /// A number is not finite or is over 10⁹, or the flock has [`MAX_BOIDS`](Self::MAX_BOIDS).
    pub fn add(
        &mut self,
        position: impl Into<[f32; 3]>,
        velocity: impl Into<[f32; 3]>,
    ) -> Result<BoidId, Error> {
        let motion = checked(position, velocity)?;
        self.make_room(1)?;
        Ok(self.insert(|_| motion))
    }

    /// Gives a boid a new position and velocity, as [`add`](Self::add) would.
    ///
    /// # Errors
    ///
    /// The boid was removed, or a number is not finite or is over 10⁹.
    pub fn teleport(
        &mut self,
        id: BoidId,
        position: impl Into<[f32; 3]>,
        velocity: impl Into<[f32; 3]>,
    ) -> Result<(), Error> {
        let (place, motion) = (self.place(id)?, checked(position, velocity)?);
        self.put(place, motion, &mut self.dice(id.0.bits() ^ mix(self.clock.to_bits())));
        Ok(())
    }

    /// Removes a boid. The ids of the others stay good.
    ///
    /// # Errors
    ///
    /// It was removed before.
    pub fn remove(&mut self, id: BoidId) -> Result<(), Error> {
        let (place, last) = (self.place(id)?, self.len() - 1);
        self.ids.remove(id.0);
        let slot = self.boids.slots[last];
        (self.boids.slots[place], self.places[slot as usize]) = (slot, place as u32);
        self.boids.set(place, self.boids.get(last));
        self.boids.resize(last);
        Ok(())
    }

    fn make_room(&mut self, more: usize) -> Result<(), Error> {
        let count = self.len().saturating_add(more);
        if count > Self::MAX_BOIDS {
            let message =
                format!("the flock would have {count} boids, but may have at most 16,000,000");
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
        if count > self.boids.capacity() {
            // It grows by less than a `Vec` would, so that the bytes for each boid stay within their limit.
            let capacity = count.max(self.len() + self.len() / 32);
            self.boids.reserve(capacity);
            self.ids.reserve(capacity);
            self.places.reserve_exact(capacity.saturating_sub(self.places.len()));
        }
        Ok(())
    }

    fn dice(&self, key: u64) -> Dice {
        Dice(mix(self.settings.seed) ^ key)
    }

    fn insert(&mut self, motion: impl FnOnce(&mut Dice) -> (Vec3, Vec3)) -> BoidId {
        let (key, place) = (self.ids.insert(()), self.len());
        let (slot, mut dice) = (key.index() as usize, self.dice(key.bits()));
        self.places.resize(self.places.len().max(slot + 1), 0);
        self.boids.resize(place + 1);
        (self.boids.slots[place], self.places[slot]) = (key.index(), place as u32);
        let motion = motion(&mut dice);
        self.put(place, motion, &mut dice);
        BoidId(key)
    }

    fn put(&mut self, place: usize, (position, velocity): (Vec3, Vec3), dice: &mut Dice) {
        let tuning = &self.tuning;
        let velocity =
            tuning.allowed(velocity).unwrap_or_else(|| dice.heading(tuning.freedom) * tuning.speed);
        let (position, velocity) = tuning.pen.confine(tuning.flattened(position), velocity);
        let velocity = tuning.levelled(velocity);
        self.boids.set(place, State { position, velocity, up: tuning.upright(velocity) });
    }

    /// Brings every boid within new limits.
    pub(super) fn conform(&mut self) {
        for place in 0..self.len() {
            let before = self.boids.get(place);
            self.put(
                place,
                (before.position, before.velocity),
                &mut self.dice(self.boids.slots[place].into()),
            );
            let after = self.boids.get(place);
            if (before.up.dot(after.velocity) / after.velocity.length()).abs() < 1e-3 {
                self.boids.set(place, State { up: before.up, ..after });
            }
        }
    }
}

fn checked(
    position: impl Into<[f32; 3]>,
    velocity: impl Into<[f32; 3]>,
) -> Result<(Vec3, Vec3), Error> {
    let (position, velocity) = (Vec3::of(position), Vec3::of(velocity));
    require_near("the boid's position", position)?;
    require_near("the boid's velocity", velocity).map(|()| (position, velocity))
}
