//! A flock whose boids are kept and stepped elsewhere, as on a GPU. All else about it stays here, so that
//! settings, ids, obstacles and beacons are checked and moved by the same code wherever the boids fly.

pub use super::bounds::Kind;
use super::collider::Form;
use super::columns::{Columns, State};
use super::limits::FARTHEST;
pub use super::tuning::Tuning;
use super::wander::Wander;
use super::{Collider, Flock, FlockSettings, Memory, time_step};
use crate::error::{Error, require};
use crate::geometry::Vec3;
use crate::slots::Slots;

/// All of a flock but where its boids are and how they move.
#[derive(Debug)]
pub struct Remote {
    /// It has no boids, and must be given none.
    pub shell: Flock,
    ids: Slots<()>,
}

/// What is kept elsewhere of one boid.
#[derive(Clone, Copy, Debug)]
pub struct Record {
    /// That of its id.
    pub slot: u32,
    pub position: [f32; 3],
    pub velocity: [f32; 3],
    pub up: [f32; 3],
}

/// What the boids need to know of one step.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    /// Its length, in seconds.
    pub dt: f32,
    /// The keys of wandering at the last whole second and at the next.
    pub keys: [u32; 2],
    /// How far it is from the one to the other.
    pub between: f32,
    /// Whether [`Remote::nodes`] may differ from that of the step before.
    pub has_new_obstacles: bool,
}

/// A box of the obstacles' tree, which is followed by all below it.
#[derive(Clone, Copy, Debug)]
pub struct Node<'a> {
    /// They may be infinite.
    pub corners: [[f32; 3]; 2],
    /// How many nodes it and those below it are.
    pub size: u32,
    /// That of a leaf.
    pub obstacle: Option<&'a Collider>,
}

/// A [`Collider`], laid open.
#[derive(Clone, Copy, Debug)]
pub struct Solid<'a> {
    pub figure: Figure<'a>,
    pub axes: [[f32; 3]; 3],
    pub velocity: [f32; 3],
    /// That of a ball round it, which may be infinite.
    pub radius: f32,
}

/// Its form, about its own axes.
#[derive(Clone, Copy, Debug)]
pub enum Figure<'a> {
    Cuboid { half: [f32; 3] },
    Capsule { half: f32, radius: f32 },
    Plane,
    Terrain { samples: [u32; 2], corner: [f32; 3], spacing: f32, heights: &'a [f32], stamp: u64 },
}

impl<'a> Solid<'a> {
    /// That of a checked obstacle.
    pub fn of(obstacle: &'a Collider) -> Self {
        let figure = match &obstacle.form {
            Form::Cuboid(half) => Figure::Cuboid { half: half.array() },
            &Form::Capsule { half, radius } => Figure::Capsule { half, radius },
            Form::Plane => Figure::Plane,
            Form::Terrain(terrain) => Figure::Terrain {
                samples: terrain.samples,
                corner: terrain.corner().array(),
                spacing: terrain.spacing,
                heights: &terrain.heights,
                stamp: terrain.stamp,
            },
        };
        let (axes, velocity) = (obstacle.axes.map(Vec3::array), obstacle.velocity.array());
        Self { figure, axes, velocity, radius: obstacle.form.radius() }
    }
}

/// The boids of a flock, in the order in which it stores them.
pub fn records(flock: &Flock) -> impl Iterator<Item = Record> {
    flock.boids.slots.iter().enumerate().map(|(place, &slot)| {
        let State { position, velocity, up } = flock.boids.get(place);
        Record { slot, position: position.array(), velocity: velocity.array(), up: up.array() }
    })
}

impl Remote {
    /// A copy of all that is not in the flock's [`records`].
    pub fn of(flock: &Flock) -> Self {
        let shell = Flock {
            settings: flock.settings.clone(),
            tuning: flock.tuning.clone(),
            boids: Columns::default(),
            ids: Slots::new(),
            places: Vec::new(),
            obstacles: flock.obstacles.clone(),
            beacons: flock.beacons.clone(),
            clock: flock.clock,
            level: flock.level,
            memory: Memory::default(),
        };
        Self { shell, ids: flock.ids.clone() }
    }

    /// The whole flock again. It is an error unless each id has one record, with sound numbers.
    pub fn with(&self, records: impl ExactSizeIterator<Item = Record>) -> Result<Flock, Error> {
        const UNPLACED: u32 = u32::MAX;
        let (mut flock, count) = (self.shell.clone(), records.len());
        require(count == self.ids.iter().count(), "the number of boids", count, "that of the ids")?;
        flock.ids = self.ids.clone();
        flock.places.resize(flock.ids.all_mut().len(), UNPLACED);
        flock.boids.resize(count);
        for (place, record @ Record { slot, position, velocity, up }) in records.enumerate() {
            let is_own = self.ids.at(slot).is_some() && flock.places[slot as usize] == UNPLACED;
            require(is_own, "a boid's number", slot, "that of no other")?;
            let is_near = position.iter().chain(&velocity).all(|it| it.abs() <= 4.0 * FARTHEST);
            let [position, velocity, up] = [position, velocity, up].map(Vec3::of);
            let is_sound = is_near && velocity.length() > 1e-9 && (up.length() - 1.0).abs() < 0.1;
            require(is_sound, "a boid", record, "finite and moving")?;
            (flock.boids.slots[place], flock.places[slot as usize]) = (slot, place as u32);
            flock.boids.set(place, State { position, velocity, up });
        }
        Ok(flock)
    }

    /// Its settings, as a step uses them.
    pub fn tuning(&self) -> &Tuning {
        &self.shell.tuning
    }

    /// Returns whether the boids must now be brought within new limits.
    pub fn set_settings(&mut self, settings: &FlockSettings) -> Result<bool, Error> {
        let old = self.tuning().clone();
        self.shell.set_settings(settings).map(|()| !self.tuning().has_limits_of(&old))
    }

    /// Takes a step, unless it has no length. Boids feel the [`beacons`](Self::beacons) from before
    /// it, and meet the obstacles from after it.
    pub fn step(&mut self, dt: f32) -> Result<Option<Moment>, Error> {
        let Some(dt) = time_step(dt)? else { return Ok(None) };
        let Wander { keys, between } = Wander::new(self.shell.settings.seed, self.shell.clock);
        let has_new_obstacles = !self.shell.memory.tree_is_fresh;
        self.shell.step(dt).map(|()| Some(Moment { dt, keys, between, has_new_obstacles }))
    }

    /// Each beacon's position, its strength, which is negative if it repels, and its range. They are scaled.
    pub fn beacons(&self) -> impl Iterator<Item = ([f32; 3], f32, f32)> {
        let scale = self.tuning().scale;
        self.shell.beacons.iter().map(move |(_, it)| {
            let strength = if it.is_predator() { -it.strength } else { it.strength };
            (it.position(), strength * scale, it.range * scale)
        })
    }

    /// The tree of the obstacles, as the last step left it.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Node<'_>> {
        self.shell.memory.tree.nodes.iter().map(|node| Node {
            corners: [node.bounds.low, node.bounds.high],
            size: node.size,
            obstacle: self.shell.obstacles.at(node.number).filter(|_| node.size == 1),
        })
    }
}
