//! A flock's obstacles, as a game adds, moves and removes them.

use super::course::reach;
use super::limits::require_near;
use super::{Collider, Flock};
use crate::error::{Error, require_positive};
use crate::geometry::Vec3;
use crate::slots::{Key, stale};

/// Names an obstacle of one flock. Once the obstacle is removed, its id is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ColliderId(pub(crate) Key);

impl Flock {
    /// Adds an obstacle. Boids that are inside it come out in the next step.
    ///
    /// # Errors
    ///
    /// A number is not finite or is over 10⁹, a size is not above 0, a rotation or a normal is zero, or a
    /// height field has the wrong number of heights.
    pub fn add_obstacle(&mut self, obstacle: &Collider) -> Result<ColliderId, Error> {
        obstacle.check()?;
        self.memory.tree_is_fresh = false;
        Ok(ColliderId(self.obstacles.insert(obstacle.clone())))
    }

    /// Gives an obstacle a new place, velocity or shape at once. It pushes no boid that lies between.
    ///
    /// # Errors
    ///
    /// It was removed, or [`add_obstacle`](Self::add_obstacle) would refuse the new one.
    pub fn set_obstacle(&mut self, id: ColliderId, obstacle: &Collider) -> Result<(), Error> {
        let old = self.obstacles.get_mut(id.0).ok_or_else(|| stale("obstacle", id.0))?;
        self.memory.tree_is_fresh = false;
        obstacle.check().map(|()| old.clone_from(obstacle))
    }

    /// Gives an obstacle the velocity that takes it to a position in so many seconds, pushing boids on its way.
    /// For one that the game moves, call this before each step, with that step's length.
    ///
    /// # Errors
    ///
    /// It was removed, the time is not above 0, or the velocity would not be finite or be over 10⁹.
    pub fn move_obstacle(
        &mut self,
        id: ColliderId,
        position: impl Into<[f32; 3]>,
        seconds: f32,
    ) -> Result<(), Error> {
        let (obstacle, position) = (self.obstacle(id)?.clone(), Vec3::of(position));
        require_near("the obstacle's position", position)?;
        require_positive("the time of the move", seconds)?;
        let velocity = (position - obstacle.position) / seconds;
        self.set_obstacle(id, &obstacle.with_velocity(velocity.array()))
    }

    /// Removes an obstacle.
    ///
    /// # Errors
    ///
    /// It was removed before.
    pub fn remove_obstacle(&mut self, id: ColliderId) -> Result<(), Error> {
        self.memory.tree_is_fresh = false;
        self.obstacles.remove(id.0).map(drop).ok_or_else(|| stale("obstacle", id.0))
    }

    /// One obstacle, as the last step left it.
    ///
    /// # Errors
    ///
    /// It was removed.
    pub fn obstacle(&self, id: ColliderId) -> Result<&Collider, Error> {
        self.obstacles.get(id.0).ok_or_else(|| stale("obstacle", id.0))
    }

    /// The obstacles, as the last step left them.
    pub fn obstacles(&self) -> impl Iterator<Item = (ColliderId, &Collider)> {
        self.obstacles.iter().map(|(key, obstacle)| (ColliderId(key), obstacle))
    }

    /// Moves those that have a velocity, and brings their tree up to date.
    pub(super) fn advance_obstacles(&mut self, dt: f32) {
        if std::mem::replace(&mut self.memory.tree_is_fresh, true) {
            return;
        }
        for (_, obstacle) in self.obstacles.iter_mut().filter(|(_, it)| it.velocity != Vec3::ZERO) {
            obstacle.advance(dt);
            self.memory.tree_is_fresh = false;
        }
        self.memory.tree.fill(
            self.obstacles
                .iter()
                .filter_map(|(key, it)| Some((reach(it, &self.tuning, dt)?, key.index()))),
        );
    }
}
