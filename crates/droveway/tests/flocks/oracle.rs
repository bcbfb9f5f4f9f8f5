//! Both rules as their formulas are written, over all pairs, in `f64`.

use droveway::{FlockRule, FlockSettings};

use crate::sky::*;

#[derive(Clone, Copy)]
pub enum Walls {
    None,
    Sphere(f64),
    /// With the side of the cube.
    Wrapping(f64),
}

pub struct Oracle<'a> {
    pub settings: &'a FlockSettings,
    pub walls: Walls,
    pub positions: Vec<DVec3>,
    pub velocities: Vec<DVec3>,
}

impl Oracle<'_> {
    fn offset(&self, me: usize, other: usize) -> DVec3 {
        let offset = self.positions[other] - self.positions[me];
        if let Walls::Wrapping(side) = self.walls {
            offset - (offset / side).round() * side
        } else {
            offset
        }
    }

    /// A boid's neighbours, unless another is so near the border of its view that rounding decides.
    pub fn neighbours(&self, me: usize) -> Option<Vec<usize>> {
        let (radius, half) = (
            f64::from(self.settings.radius),
            f64::from(self.settings.view_angle).to_radians() / 2.0,
        );
        let mut found = Vec::new();
        for other in (0..self.positions.len()).filter(|&it| it != me) {
            let offset = self.offset(me, other);
            if offset.length() < 1.00001 * radius {
                let all_round = self.settings.view_angle == 360.0;
                let beyond =
                    if all_round { -1.0 } else { offset.angle_between(self.velocities[me]) - half };
                if offset.length() > 0.99999 * radius || beyond.abs() < 1e-5 {
                    return None;
                }
                found.extend((beyond < 0.0).then_some(other));
            }
        }
        Some(found)
    }

    /// Separation, alignment and cohesion, with their weights.
    pub fn forces(&self, me: usize, neighbours: &[usize]) -> [DVec3; 3] {
        let (settings, velocity) = (self.settings, self.velocities[me]);
        let sum =
            |term: &dyn Fn(usize) -> DVec3| neighbours.iter().map(|&it| term(it)).sum::<DVec3>();
        let mean = |term: &dyn Fn(usize) -> DVec3| sum(term) / neighbours.len() as f64;
        let [apart, along, together] = if neighbours.is_empty() {
            [DVec3::ZERO; 3]
        } else if settings.rule == FlockRule::Classic {
            let wishes = [
                sum(&|it| -self.offset(me, it)),
                mean(&|it| self.velocities[it].normalize()),
                mean(&|it| self.offset(me, it)),
            ];
            let force = |wish: DVec3| (wish - velocity.normalize()) * f64::from(settings.speed);
            wishes.map(|it| {
                it.try_normalize()
                    .map_or(DVec3::ZERO, force)
                    .clamp_length_max(settings.force_limit.into())
            })
        } else {
            let near = f64::from(settings.separation_radius);
            let push = |offset: DVec3| {
                -offset * (1.0 / offset.length_squared() - 1.0 / (near * near)).max(0.0)
            };
            [
                sum(&|it| push(self.offset(me, it))),
                mean(&|it| self.velocities[it]) - velocity,
                mean(&|it| self.offset(me, it)),
            ]
        };
        [
            apart * f64::from(settings.separation),
            along * f64::from(settings.alignment),
            together * f64::from(settings.cohesion),
        ]
    }

    /// A boid's velocity after a step, before any bounce.
    pub fn velocity(&self, me: usize, neighbours: &[usize], wander: DVec3, dt: f64) -> DVec3 {
        let (settings, at, velocity) = (self.settings, self.positions[me], self.velocities[me]);
        let (rules, heading, speed) = (
            self.forces(me, neighbours).iter().sum::<DVec3>(),
            velocity.normalize(),
            f64::from(settings.speed),
        );
        if settings.rule == FlockRule::Classic {
            let target = (heading * speed + rules).normalize();
            let (angle, share) = (
                heading.cross(target).length().atan2(heading.dot(target)),
                (f64::from(settings.turn_speed) * dt).min(1.0),
            );
            let axis = heading.cross(target).try_normalize().unwrap_or(DVec3::X);
            return DQuat::from_axis_angle(axis, share * angle) * heading * speed;
        }
        let wall = match self.walls {
            Walls::Sphere(radius) => {
                -at.normalize() * 1.5 * (6.0 - (radius - at.length())).max(0.0)
            }
            Walls::None | Walls::Wrapping(_) => DVec3::ZERO,
        };
        let cruise = heading * (speed - velocity.length()) * f64::from(settings.cruise);
        let acceleration =
            (rules + wander + cruise + wall).clamp_length_max(settings.force_limit.into());
        (velocity + acceleration * dt)
            .clamp_length(settings.min_speed.into(), settings.max_speed.into())
    }
}
