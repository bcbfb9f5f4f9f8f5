//! Both rules as a game would write them, in a cube, over any search for neighbours.
//!
//! It keeps no rotations, which Droveway does in every step.

use anyhow::Result;
use droveway::{Flock, FlockRule, FlockSettings};
use glam::Vec3;

use super::DT;
use super::scene::side;
use super::search::Search;
use crate::timing::timed;

pub struct Plain {
    settings: FlockSettings,
    /// Half the side of the cube.
    half: f32,
    pub positions: Vec<[f32; 3]>,
    pub velocities: Vec<Vec3>,
    next: Vec<Vec3>,
    /// For each boid, the values that its wander moves between in this second.
    wander: Vec<[Vec3; 2]>,
    phase: f32,
    dice: fastrand::Rng,
}

impl Plain {
    /// With the state of a flock from [`cube`](super::scene::cube).
    pub fn like(flock: &Flock) -> Self {
        Self {
            settings: flock.settings().clone(),
            half: side(flock.settings(), flock.len()) / 2.0,
            positions: flock.boids().map(|it| it.position()).collect(),
            velocities: flock.boids().map(|it| it.velocity().into()).collect(),
            next: Vec::new(),
            wander: vec![[Vec3::ZERO; 2]; flock.len()],
            phase: 1.0,
            dice: fastrand::Rng::with_seed(1),
        }
    }

    /// The mean seconds of so many steps.
    pub fn time<S: Search>(&mut self, steps: usize) -> Result<f64> {
        Ok(timed(|| (0..steps).try_for_each(|_| self.step::<S>()))? / steps as f64)
    }

    pub fn step<S: Search>(&mut self) -> Result<()> {
        let (search, mut next) = (S::new(&self.positions)?, std::mem::take(&mut self.next));
        next.clear();
        let boids = 0..self.positions.len();
        if self.settings.rule == FlockRule::Classic {
            next.extend(boids.map(|me| self.classic(&search, me)));
        } else {
            self.draw_wander();
            next.extend(boids.map(|me| self.bird(&search, me)));
        }
        self.next = std::mem::replace(&mut self.velocities, next);
        for (at, velocity) in self.positions.iter_mut().zip(&mut self.velocities) {
            let to = Vec3::from(*at) + *velocity * DT;
            let inside = to.clamp(Vec3::splat(-self.half), Vec3::splat(self.half));
            *velocity = Vec3::select(to.cmpeq(inside), *velocity, -*velocity);
            *at = inside.into();
        }
        Ok(())
    }

    fn draw_wander(&mut self) {
        if self.phase >= 1.0 {
            self.phase -= 1.0;
            for [last, next] in &mut self.wander {
                (*last, *next) = (*next, [(); 3].map(|()| 2.0 * self.dice.f32() - 1.0).into());
            }
        }
        self.phase += DT;
    }

    fn classic(&self, search: &impl Search, me: usize) -> Vec3 {
        let (it, at) = (&self.settings, Vec3::from(self.positions[me]));
        let (mut offsets, mut velocities) = (Vec3::ZERO, Vec3::ZERO);
        search.within(&self.positions, at, it.radius, |other| {
            if other != me {
                offsets += Vec3::from(self.positions[other]) - at;
                velocities += self.velocities[other];
            }
        });
        let heading = self.velocities[me].normalize();
        let force = |wish: Vec3| {
            let force = wish.try_normalize().map_or(Vec3::ZERO, |way| (way - heading) * it.speed);
            force.clamp_length_max(it.force_limit)
        };
        let forces = force(-offsets) * it.separation
            + force(velocities) * it.alignment
            + force(offsets) * it.cohesion;
        let target = (heading * it.speed + forces).normalize();
        heading.slerp(target, (it.turn_speed * DT).min(1.0)).normalize() * it.speed
    }

    fn bird(&self, search: &impl Search, me: usize) -> Vec3 {
        let (it, at, velocity) =
            (&self.settings, Vec3::from(self.positions[me]), self.velocities[me]);
        let (heading, cone) = (velocity.normalize(), (it.view_angle / 2.0).to_radians().cos());
        let edge = it.separation_radius.powi(-2);
        let ([mut offsets, mut velocities, mut crowding], mut count) = ([Vec3::ZERO; 3], 0.0);
        search.within(&self.positions, at, it.radius, |other| {
            let offset = Vec3::from(self.positions[other]) - at;
            let (squared, ahead) = (offset.length_squared(), offset.dot(heading));
            if other != me && ahead * ahead.abs() >= squared * cone * cone.abs() {
                offsets += offset;
                velocities += self.velocities[other];
                crowding += offset * (1.0 / (squared + 1e-12) - edge).max(0.0);
                count += 1.0;
            }
        });
        let mut force = -crowding * it.separation;
        if count > 0.0 {
            force += (velocities / count - velocity) * it.alignment + offsets / count * it.cohesion;
        }
        let [last, next] = self.wander[me];
        let margin = it.wall_margin.min(0.6 * self.half);
        let free = Vec3::splat(self.half - margin);
        force += last.lerp(next, self.phase) * it.wander
            + heading * (it.speed - velocity.length()) * it.cruise
            + (at.clamp(-free, free) - at) * (it.wall * it.wall_margin / margin);
        (velocity + force.clamp_length_max(it.force_limit) * DT)
            .clamp_length(it.min_speed, it.max_speed)
    }
}
