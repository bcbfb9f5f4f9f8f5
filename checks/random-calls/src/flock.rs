//! Calls to a flock.

use droveway::draw::Drawing;
use droveway::{
    Beacon, BeaconId, BoidId, Collider, ColliderId, Error, Flock, FlockBounds, FlockPlane,
    FlockSettings,
};

use crate::level::volume_at;
use crate::{Dice, Ids, Subject, read_back, told};

const MOST_BOIDS: usize = 120;
const MOST_FIXTURES: usize = 4;

/// A flock, with the ids of all that is in it.
#[derive(Debug)]
pub struct Sky {
    /// The flock.
    pub flock: Flock,
    stock: Stock,
}

#[derive(Clone, Debug)]
struct Stock {
    boids: Ids<BoidId>,
    obstacles: Ids<ColliderId>,
    beacons: Ids<BeaconId>,
}

impl Clone for Sky {
    fn clone(&self) -> Self {
        Self { flock: self.flock.clone(), stock: self.stock.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.flock.clone_from(&source.flock);
        self.stock.clone_from(&source.stock);
    }
}

fn point(dice: &mut Dice) -> [f32; 3] {
    dice.numbers(-8.0, 8.0)
}

fn settings(dice: &mut Dice) -> FlockSettings {
    let mut it = if dice.one_in(3) { FlockSettings::classic() } else { FlockSettings::birds() };
    let (centre, size) = (dice.numbers(-2.0, 2.0), dice.numbers(6.0, 38.0));
    it.bounds = match dice.below(4) {
        0 => Some(FlockBounds::sphere(centre, size[0])),
        1 => Some(FlockBounds::cuboid(centre, size)),
        2 => Some(FlockBounds::wrapping(centre, size)),
        _ => None,
    };
    it.plane = dice
        .seldom(None, |dice| Some(dice.pick(&[FlockPlane::Xy, FlockPlane::Xz, FlockPlane::Yz])));
    it.seed = dice.byte().into();
    #[rustfmt::skip]
    let numbers = [
        &mut it.scale, &mut it.radius, &mut it.view_angle, &mut it.separation,
        &mut it.separation_radius, &mut it.alignment, &mut it.cohesion, &mut it.wander,
        &mut it.speed, &mut it.cruise, &mut it.min_speed, &mut it.max_speed, &mut it.force_limit,
        &mut it.turn_speed, &mut it.pitch_limit, &mut it.banking, &mut it.wall, &mut it.wall_margin,
        &mut it.avoidance, &mut it.look_ahead, &mut it.clearance, &mut it.plane_offset,
    ];
    for _ in 0..dice.below(8) {
        let number = &mut *numbers[dice.below(numbers.len())];
        *number = dice.number(*number / 4.0, *number * 1.25);
    }
    it
}

fn collider(dice: &mut Dice) -> Collider {
    let (at, size) = (point(dice), dice.numbers::<3>(0.125, 4.125));
    let collider = match dice.below(5) {
        0 => Collider::sphere(at, size[0]),
        1 => Collider::cuboid(at, size),
        2 => Collider::capsule(at, point(dice), size[0]),
        3 => Collider::plane(at, point(dice)),
        _ => Collider::height_field([3, 2], size[0], dice.numbers::<6>(0.0, 4.0).into()).at(at),
    };
    let rotation = dice.seldom([0.0, 0.0, 0.0, 1.0], |dice| dice.numbers(-1.0, 1.0));
    collider.rotated(rotation).with_velocity(dice.seldom([0.0; 3], point))
}

fn beacon(dice: &mut Dice) -> Beacon {
    let beacon = if dice.below(2) == 0 {
        Beacon::target(point(dice))
    } else {
        Beacon::predator(point(dice))
    };
    let beacon = beacon.with_velocity(dice.seldom([0.0; 3], point));
    beacon.with_strength(dice.number(0.0, 64.0)).with_range(dice.number(1.0, 33.0))
}

impl Sky {
    /// Takes over a flock.
    pub fn of(flock: Flock) -> Self {
        let stock = Stock {
            boids: Ids { live: flock.boids().map(|it| it.id()).collect(), stale: None },
            obstacles: Ids { live: flock.obstacles().map(|it| it.0).collect(), stale: None },
            beacons: Ids { live: flock.beacons().map(|it| it.0).collect(), stale: None },
        };
        Self { flock, stock }
    }

    /// Takes a step, after which every number must be finite.
    pub fn step(&mut self, dt: f32) -> Result<(), Error> {
        self.flock.step(dt)?;
        for it in self.flock.boids() {
            let vectors = [it.position(), it.velocity(), it.heading(), it.up()];
            let mut numbers = vectors.into_iter().flatten().chain(it.rotation());
            assert!(numbers.all(f32::is_finite), "{it:?} under {:?}", self.flock);
        }
        Ok(())
    }

    /// Does anything that a game may do between steps.
    pub fn meddle(&mut self, dice: &mut Dice) -> Result<(), Error> {
        let (flock, Stock { boids, obstacles, beacons }) = (&mut self.flock, &mut self.stock);
        let room = MOST_BOIDS.saturating_sub(flock.len());
        match (dice.below(14), boids.pick(dice), obstacles.pick(dice), beacons.pick(dice)) {
            (0, ..) => flock.set_settings(&settings(dice)),
            (1, ..) if room > 0 => {
                flock.add(point(dice), point(dice)).map(|id| boids.live.push(id))
            }
            (2, Some(id), ..) => flock.teleport(id, point(dice), point(dice)),
            (3 | 4, Some(id), ..) => flock.remove(id).map(|()| boids.retire(id)),
            (5, ..) if obstacles.live.len() < MOST_FIXTURES => {
                flock.add_obstacle(&collider(dice)).map(|id| obstacles.live.push(id))
            }
            (6, _, Some(id), _) => flock.set_obstacle(id, &collider(dice)),
            (7, _, Some(id), _) => flock.move_obstacle(id, point(dice), dice.number(1.0, 3.0)),
            (8, _, Some(id), _) => flock.remove_obstacle(id).map(|()| obstacles.retire(id)),
            (9, ..) if beacons.live.len() < MOST_FIXTURES => {
                flock.add_beacon(&beacon(dice)).map(|id| beacons.live.push(id))
            }
            (10, .., Some(id)) => flock.set_beacon(id, &beacon(dice)),
            (11, .., Some(id)) => flock.remove_beacon(id).map(|()| beacons.retire(id)),
            _ => {
                let count = if dice.is_wild() { usize::MAX } else { dice.below(room.min(40) + 1) };
                flock.spawn(count, &volume_at(point(dice), dice)).map(|ids| boids.live.extend(ids))
            }
        }
    }

    fn ask(&self, dice: &mut Dice) -> Result<String, Error> {
        let (flock, drawing) = (&self.flock, &mut Drawing::new());
        let (mut vectors, mut rotations) =
            (vec![[0.0; 3]; flock.len()], vec![[0.0; 4]; flock.len()]);
        flock.draw(drawing);
        flock.copy_velocities(&mut vectors)?;
        flock.copy_positions(&mut vectors)?;
        flock.copy_rotations(&mut rotations)?;
        let Some(id) = self.stock.boids.pick(dice) else { return told(()) };
        flock.draw_perception(id, drawing)?;
        told((flock.perception(id)?, flock.boid(id)?.bank(), vectors.last(), rotations.last()))
    }
}

impl Subject for Sky {
    fn begin(dice: &mut Dice) -> Option<Self> {
        Flock::new(&settings(dice)).ok().map(Self::of)
    }

    fn call(&mut self, dice: &mut Dice) -> Result<String, Error> {
        match dice.below(8) {
            0..=2 => {
                let dt = dice.time_step();
                (0..=dice.below(4)).try_for_each(|_| self.step(dt)).and_then(told)
            }
            3 => self.ask(dice),
            _ => self.meddle(dice).and_then(told),
        }
    }

    fn hash(&self) -> u64 {
        self.flock.state_hash()
    }

    fn reload(&mut self) {
        self.flock = read_back(&self.flock, Flock::to_bytes, Flock::from_bytes);
    }
}
