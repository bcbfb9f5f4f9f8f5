//! Flocks as bytes. All of a flock's state is fact, the order in which its boids are stored included.

use super::columns::State;
use super::limits::FARTHEST;
use super::{Beacon, Collider, Flock};
use crate::error::{Error, require};
use crate::hash::StateHash;
#[cfg(feature = "internal")]
use crate::save::Skim;
use crate::save::{Chunks, Container, Reader, Record, SavedKind, Tag, Writer, unreadable};
use crate::slots::{Limit, Slots};

const FLOCK: Tag = *b"FLCK";
const BOIDS: Tag = *b"BOID";
const OBSTACLES: Tag = *b"COLL";
const BEACONS: Tag = *b"BEAC";
const LIMIT: Limit = Limit { most: Flock::MAX_BOIDS, name: "boids" };

impl Flock {
    /// The flock as the content of a `.droveway` file, with its settings, its obstacles and its beacons.
    /// All ids stay good for the flock that is read from it.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut file = Container::new(SavedKind::Flock);
        file.chunk(FLOCK, |out| _ = out.put(&self.settings).put(&self.clock));
        file.chunk(BOIDS, |out| {
            self.ids.write(out, Record::write);
            for (place, slot) in self.boids.slots.iter().enumerate() {
                out.put(slot).put(&self.boids.get(place));
            }
        });
        file.chunk(OBSTACLES, |out| self.obstacles.write(out, Collider::write));
        file.chunk(BEACONS, |out| self.beacons.write(out, Beacon::write));
        file.finish()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave. In the same release it flies on bit for bit.
    ///
    /// # Errors
    ///
    /// The bytes are cut short or altered, hold something else, or come from a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Chunks::read(bytes, SavedKind::Flock, |file| {
            let mut flock = file.required(FLOCK, Self::read_own)?;
            file.required(BOIDS, |from| flock.read_boids(from))?;
            flock.obstacles = file.required(OBSTACLES, |from| checked(from, Collider::check))?;
            flock.beacons = file.required(BEACONS, |from| checked(from, Beacon::check))?;
            Ok(flock)
        })
    }

    #[cfg(feature = "internal")]
    pub(crate) fn survey(file: &mut Skim) -> Result<(), Error> {
        file.whole(FLOCK, Self::read_own)?;
        file.count(BOIDS, |from| LIMIT.read_count(from))
    }

    fn read_own(from: &mut Reader) -> Result<Self, Error> {
        let flock = Self::new(&from.get()?)?;
        Ok(Self { clock: from.clock()?, ..flock })
    }

    fn read_boids(&mut self, from: &mut Reader) -> Result<(), Error> {
        const UNPLACED: u32 = u32::MAX;
        /// A slot and nine floats.
        const LEAST_BYTES: usize = 37;
        self.ids = Slots::read_at_most(from, LIMIT, Record::read)?;
        let count = self.ids.iter().count();
        from.expect(count * LEAST_BYTES)?;
        self.places.resize(self.ids.all_mut().len(), UNPLACED);
        self.boids.resize(count);
        for place in 0..count {
            let slot = from.get()?;
            if self.ids.at(slot).is_none() || self.places[slot as usize] != UNPLACED {
                return Err(unreadable("a boid has no id of its own"));
            }
            // Bounds reach as far again from their centre as that may be from the origin.
            let state: State = from.within((4.0 * FARTHEST).into(), Record::read)?;
            let State { velocity, up, .. } = state;
            require(velocity.length() > 1e-9, "a boid's velocity", velocity.array(), "above 0")?;
            require((up.length() - 1.0).abs() < 0.1, "a boid's up", up.array(), "a unit vector")?;
            (self.boids.slots[place], self.places[slot as usize]) = (slot, place as u32);
            self.boids.set(place, state);
        }
        Ok(())
    }

    /// A hash of everything that can change a result, for checking that two copies of a game agree.
    /// Its value may change between releases.
    pub fn state_hash(&self) -> u64 {
        let Self {
            settings,
            boids,
            ids,
            obstacles,
            beacons,
            clock,
            tuning: _,
            places: _,
            level: _,
            memory: _,
        } = self;
        let (mut hash, mut out) = (StateHash::default(), Writer::default());
        out.digest(&mut hash, |out| beacons.write(out.put(settings).put(clock), Beacon::write));
        boids.hash(&mut hash);
        ids.hash(&mut hash, |(), _| {});
        obstacles.hash(&mut hash, Collider::hash);
        hash.finish()
    }
}

fn checked<T: Record>(
    from: &mut Reader,
    check: fn(&T) -> Result<(), Error>,
) -> Result<Slots<T>, Error> {
    Slots::read(from, |from| from.get().and_then(|item| check(&item).map(|()| item)))
}
