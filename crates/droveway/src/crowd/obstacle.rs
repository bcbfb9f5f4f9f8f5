//! Things that agents steer round, but that are neither agents nor part of the map.

use std::fmt;

use super::Crowd;
use super::settings::{LARGEST, require_layer, require_size};
use crate::error::{Error, require};
use crate::geometry::{Coordinates, Vec2};
use crate::path::Surface;
use crate::save::record;
use crate::slots::{Key, stale};

/// Names a moving obstacle of one crowd. Once the obstacle is removed, its id is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct MovingObstacleId(pub(crate) Key);

/// An upright cylinder that agents avoid and are pushed by, such as a cart. It goes on at its velocity,
/// through walls too, until it is [set](Crowd::set_obstacle) again.
///
/// Routes take no notice of it, so one that stands in a door holds agents up. Carve such a one into the map.
#[derive(Clone)]
pub struct MovingObstacle<S: Surface> {
    pub(super) position: S::Point,
    pub(super) velocity: Vec2,
    pub(super) radius: f32,
    pub(super) height: f32,
    pub(super) layer: u8,
}

record!(MovingObstacle<S: Surface> { position, velocity, radius, height, layer });

impl<S: Surface> MovingObstacle<S> {
    /// One at rest, 2 high and on layer 0. `position` is the centre of its base.
    pub fn new(position: impl Into<S::Point>, radius: f32) -> Self {
        Self { position: position.into(), velocity: Vec2::ZERO, radius, height: 2.0, layer: 0 }
    }

    /// Sets its velocity, in world units a second. On a mesh its Y is ignored.
    #[must_use]
    pub fn with_velocity(self, velocity: impl Into<S::Point>) -> Self {
        Self { velocity: velocity.into().plane(), ..self }
    }

    /// Sets its height.
    #[must_use]
    pub fn with_height(self, height: f32) -> Self {
        Self { height, ..self }
    }

    /// Sets its layer, from 0 to 31, which agents may or may not
    /// [avoid](crate::AgentSettings::avoided_layers).
    #[must_use]
    pub fn with_layer(self, layer: u8) -> Self {
        Self { layer, ..self }
    }

    /// Where the centre of its base is.
    pub fn position(&self) -> S::Point {
        self.position
    }

    /// Its velocity, seen from above.
    pub fn velocity(&self) -> S::Point {
        S::Point::from_plane(self.velocity)
    }

    /// Its radius.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// Its height.
    pub fn height(&self) -> f32 {
        self.height
    }

    /// Its layer.
    pub fn layer(&self) -> u8 {
        self.layer
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        for (name, vector) in [("position", self.position), ("velocity", self.velocity())] {
            require(vector.is_within(LARGEST), name, vector, "within 10⁹ of 0")
                .map_err(|it| it.within("the obstacle"))?;
        }
        require_size("the obstacle's radius", self.radius)?;
        require_size("the obstacle's height", self.height)?;
        require_layer(self.layer)
    }

    pub(super) fn advance(&mut self, dt: f32) {
        let moved = self.position.plane() + (self.velocity * dt).at_most(LARGEST);
        let within = |it: f32| it.clamp(-LARGEST, LARGEST);
        if self.velocity != Vec2::ZERO && moved.x.is_finite() && moved.y.is_finite() {
            self.position = self.position.with_plane(Vec2::new(within(moved.x), within(moved.y)));
        }
    }
}

impl<S: Surface> Crowd<S> {
    /// Adds a moving obstacle.
    ///
    /// # Errors
    ///
    /// A number is not finite or is over 10⁹, a size is not above 0, or the layer is above 31.
    pub fn add_obstacle(
        &mut self,
        obstacle: &MovingObstacle<S>,
    ) -> Result<MovingObstacleId, Error> {
        obstacle.check()?;
        Ok(MovingObstacleId(self.obstacles.insert(obstacle.clone())))
    }

    /// Gives a moving obstacle a new place, velocity or size.
    ///
    /// # Errors
    ///
    /// It was removed, or [`add_obstacle`](Self::add_obstacle) would refuse the new one.
    pub fn set_obstacle(
        &mut self,
        id: MovingObstacleId,
        obstacle: &MovingObstacle<S>,
    ) -> Result<(), Error> {
        let old = self.obstacles.get_mut(id.0).ok_or_else(|| stale("moving obstacle", id.0))?;
        obstacle.check().map(|()| old.clone_from(obstacle))
    }

    /// Removes a moving obstacle.
    ///
    /// # Errors
    ///
    /// It was removed before.
    pub fn remove_obstacle(&mut self, id: MovingObstacleId) -> Result<(), Error> {
        self.obstacles.remove(id.0).map(drop).ok_or_else(|| stale("moving obstacle", id.0))
    }

    /// The moving obstacles, as the last step left them.
    pub fn obstacles(&self) -> impl Iterator<Item = (MovingObstacleId, &MovingObstacle<S>)> {
        self.obstacles.iter().map(|(key, obstacle)| (MovingObstacleId(key), obstacle))
    }
}

impl<S: Surface> fmt::Debug for MovingObstacle<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MovingObstacle")
            .field("position", &self.position)
            .field("velocity", &self.velocity())
            .field("radius", &self.radius)
            .finish_non_exhaustive()
    }
}
