//! What can be set for a flock.

use super::FlockBounds;
use super::limits::FARTHEST;
use crate::error::{Error, require};
use crate::save::{record, variants};
use crate::settings::settings;

settings! {
    /// How the boids of a [`Flock`](crate::Flock) fly. The defaults are those of [`birds`](Self::birds).
    /// Lengths, speeds and forces are in metres and seconds, before the [`scale`](Self::scale).
    pub struct FlockSettings {
        /// How the three rules are worked out and combined.
        rule, with_rule: FlockRule = FlockRule::Birds,
        /// The key of the flock's random choices: where boids spawn, and how they wander.
        seed, with_seed: u64 = 0,
        /// Multiplies every length, speed and force here, but not the bounds. The flock then behaves
        /// the same at another size. The default is 1.
        scale, with_scale: f32 = 1.0,
        /// A boid's neighbours lie within this distance, or exactly at it. The default is 3.
        radius, with_radius: f32 = 3.0,
        /// They also lie in a cone of this full angle about its heading, in degrees. The default is 270.
        view_angle, with_view_angle: f32 = 270.0,
        /// The weight of keeping apart. The default is 8.
        separation, with_separation: f32 = 8.0,
        /// For birds, how near a neighbour is when it starts to push. The default is 1.5.
        separation_radius, with_separation_radius: f32 = 1.5,
        /// The weight of flying the same way as the neighbours. The default is 2.
        alignment, with_alignment: f32 = 2.0,
        /// The weight of flying toward them. The default is 1.
        cohesion, with_cohesion: f32 = 1.0,
        /// The weight of a random force that changes smoothly. The default is 1.
        wander, with_wander: f32 = 1.0,
        /// The speed at which boids spawn. Birds tend toward it, and classic boids keep it. The default is 4.
        speed, with_speed: f32 = 4.0,
        /// For birds, the weight of tending toward that speed. The default is 1.
        cruise, with_cruise: f32 = 1.0,
        /// For birds, the least speed. The default is 2.5.
        min_speed, with_min_speed: f32 = 2.5,
        /// For birds, the greatest speed. The default is 5.
        max_speed, with_max_speed: f32 = 5.0,
        /// The greatest acceleration of a bird, or the greatest force of each classic rule. The default
        /// is 10.
        force_limit, with_force_limit: f32 = 10.0,
        /// For classic boids, the share of the angle to their target heading that they turn in a second.
        /// The default is 6.
        turn_speed, with_turn_speed: f32 = 6.0,
        /// The steepest climb or dive, in degrees. Y is up. The default, 90, is no limit.
        pitch_limit, with_pitch_limit: f32 = 90.0,
        /// How far boids lean into turns: at 1, the default, as far as real birds. It changes only their
        /// rotations.
        banking, with_banking: f32 = 1.0,
        /// Where the boids stay. The default is anywhere.
        bounds, with_bounds(into): Option<FlockBounds> = None,
        /// The weight of turning away from the bounds. The default is 1.5.
        wall, with_wall: f32 = 1.5,
        /// How far from the bounds that starts. In small bounds it shrinks to fit. The default is 6.
        wall_margin, with_wall_margin: f32 = 6.0,
        /// The force with which a boid turns from an obstacle that it is about to hit. The default is 30.
        avoidance, with_avoidance: f32 = 30.0,
        /// How many seconds ahead it looks for one. The default is 1.25.
        look_ahead, with_look_ahead: f32 = 1.25,
        /// How far from one it means to pass. The default is 1.
        clearance, with_clearance: f32 = 1.0,
        /// The plane of a flat flock. The default is none: it is 3D.
        plane, with_plane(into): Option<FlockPlane> = None,
        /// Where that plane crosses the third axis, unscaled. The default is 0.
        plane_offset, with_plane_offset: f32 = 0.0,
    }
}

/// How a flock's separation, alignment and cohesion are worked out. `docs/flocks.md` has the formulas.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FlockRule {
    /// They are accelerations, and separation grows as a neighbour comes closer.
    Birds,
    /// The usual tutorial rule: each gives a direction, and a boid turns at a constant speed.
    Classic,
}

/// The plane that a flat flock flies in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FlockPlane {
    /// That of a 2D game.
    Xy,
    /// The ground, where Y is up.
    Xz,
    /// Upright, across X.
    Yz,
}

impl FlockPlane {
    /// The axis that it lies across.
    pub(super) fn normal(self) -> usize {
        match self {
            Self::Yz => 0,
            Self::Xz => 1,
            Self::Xy => 2,
        }
    }
}

impl FlockSettings {
    /// Starlings: they keep their distance, hold together, and wheel before the bounds.
    pub fn birds() -> Self {
        Self::default()
    }

    /// The usual tutorial rule, for comparison: all within 3 are neighbours, the speed is 5, the force
    /// limit 0.5 and the three weights 1. Its boids do not wander, and bounce off the bounds. It holds a
    /// flock badly, since its separation and cohesion pull exactly against each other.
    pub fn classic() -> Self {
        Self {
            rule: FlockRule::Classic,
            view_angle: 360.0,
            separation: 1.0,
            alignment: 1.0,
            wander: 0.0,
            speed: 5.0,
            force_limit: 0.5,
            wall: 0.0,
            ..Self::default()
        }
    }

    fn sizes(&self) -> [(&str, f32); 5] {
        [
            ("the radius", self.radius),
            ("the separation radius", self.separation_radius),
            ("the speed", self.speed),
            ("the least speed", self.min_speed),
            ("the greatest speed", self.max_speed),
        ]
    }

    fn weights(&self) -> [(&str, f32); 13] {
        [
            ("the separation", self.separation),
            ("the alignment", self.alignment),
            ("the cohesion", self.cohesion),
            ("the wander", self.wander),
            ("the cruise", self.cruise),
            ("the force limit", self.force_limit),
            ("the turn speed", self.turn_speed),
            ("the banking", self.banking),
            ("the wall's weight", self.wall),
            ("the wall's margin", self.wall_margin),
            ("the avoidance", self.avoidance),
            ("the look-ahead", self.look_ahead),
            ("the clearance", self.clearance),
        ]
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        require(
            (1e-3..=1e3).contains(&self.scale),
            "the scale",
            self.scale,
            "from 0.001 to 1,000",
        )?;
        for (name, size) in self.sizes() {
            require((1e-3..=1e5).contains(&size), name, size, "from 0.001 to 100,000")?;
        }
        for (name, weight) in self.weights() {
            require((0.0..=1e6).contains(&weight), name, weight, "from 0 to 1,000,000")?;
        }
        let Self { view_angle, pitch_limit, plane_offset, speed, min_speed, max_speed, .. } = *self;
        require(
            (0.0..=360.0).contains(&view_angle),
            "the view angle",
            view_angle,
            "from 0 to 360",
        )?;
        require(
            (0.0..=90.0).contains(&pitch_limit),
            "the pitch limit",
            pitch_limit,
            "from 0 to 90",
        )?;
        require(
            plane_offset.abs() <= FARTHEST,
            "the plane's offset",
            plane_offset,
            "within 10⁹ of 0",
        )?;
        if self.rule == FlockRule::Birds && !(min_speed..=max_speed).contains(&speed) {
            let expected =
                format!("from the least speed, {min_speed}, to the greatest, {max_speed}");
            return Err(Error::invalid("the speed", speed, &expected));
        }
        self.bounds.iter().try_for_each(|bounds| bounds.check(self.slice()))
    }

    /// For a flat flock, the axis across it and where it crosses that.
    pub(super) fn slice(&self) -> Option<(usize, f32)> {
        self.plane.map(|plane| (plane.normal(), self.plane_offset))
    }
}

record!(FlockSettings {
    rule,
    seed,
    scale,
    radius,
    view_angle,
    separation,
    separation_radius,
    alignment,
    cohesion,
    wander,
    speed,
    cruise,
    min_speed,
    max_speed,
    force_limit,
    turn_speed,
    pitch_limit,
    banking,
    bounds,
    wall,
    wall_margin,
    avoidance,
    look_ahead,
    clearance,
    plane,
    plane_offset
});
variants!(FlockRule { 0 => Birds, 1 => Classic, });
variants!(FlockPlane { 0 => Xy, 1 => Xz, 2 => Yz, });
