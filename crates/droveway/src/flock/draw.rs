//! A flock as primitives.

use std::f32::consts::{FRAC_PI_2, TAU};

use super::bounds::Kind;
use super::collider::Form;
use super::terrain::Terrain;
use super::{Boid, BoidId, Collider, Flock};
use crate::draw::{Drawing, Tag};
use crate::error::Error;
use crate::geometry::{Bounds, Vec3, most};

/// From beak to tail, at a scale of 1.
const LENGTH: f32 = 0.9;
/// How many sides a circle has, and a round solid.
const SMOOTH: u8 = 64;
const FACETS: u8 = 24;
/// A height field is drawn with at most this many cells each way.
const MOST_CELLS: u32 = 128;

impl Flock {
    /// Draws its bounds, obstacles and beacons, and then each boid, in the order of [`boids`](Self::boids).
    pub fn draw(&self, drawing: &mut Drawing) {
        self.draw_surroundings(drawing);
        self.boids().for_each(|boid| dart(&boid, LENGTH * self.tuning.scale, drawing));
    }

    /// Draws all of that but the boids, for a game that draws those itself.
    pub fn draw_surroundings(&self, drawing: &mut Drawing) {
        self.draw_bounds(drawing);
        for (_, obstacle) in self.obstacles() {
            self.draw_obstacle(obstacle, drawing);
        }
        for (_, beacon) in self.beacons() {
            let (tag, range) = (
                if beacon.is_predator() { Tag::Predator } else { Tag::Target },
                beacon.range * self.tuning.scale,
            );
            drawing.point(tag, beacon.position(), if range.is_finite() { range } else { 0.0 });
        }
    }

    /// Draws what one boid [perceives](Self::perception): its sphere, the blind spot behind it, a line to
    /// each neighbour, and its three forces. Those share a scale, at which the greatest is a radius long.
    ///
    /// # Errors
    ///
    /// The boid was removed.
    pub fn draw_perception(&self, id: BoidId, drawing: &mut Drawing) -> Result<(), Error> {
        let (boid, seen, radius) = (self.boid(id)?, self.perception(id)?, self.tuning.radius);
        let at = Vec3::of(boid.position());
        let mut ray = |tag, by: Vec3| drawing.polyline(tag, [at.array(), (at + by).array()]);
        for &other in &seen.neighbours {
            ray(
                Tag::Neighbour,
                self.tuning.pen.shortest(Vec3::of(self.boid(other)?.position()) - at),
            );
        }
        let forces = [seen.separation, seen.alignment, seen.cohesion].map(Vec3::of);
        let greatest = forces.into_iter().map(Vec3::length).fold(1e-15, most);
        for (tag, force) in [Tag::Separation, Tag::Alignment, Tag::Cohesion].into_iter().zip(forces)
        {
            ray(tag, force / greatest * radius);
        }
        if self.tuning.cone.is_some() {
            let (sin, cos) = libm::sincosf((self.settings.view_angle / 2.0).to_radians());
            let (heading, up) = (Vec3::of(boid.heading()) * radius, Vec3::of(boid.up()));
            let (centre, [up, side]) =
                (at + heading * cos, [up * radius * sin, up.cross(heading) * sin]);
            drawing.polyline(Tag::BlindSpot, [centre + side, at, centre - side].map(Vec3::array));
            if self.tuning.slice.is_none() {
                circle(Tag::BlindSpot, centre, [up, side], drawing);
            }
        }
        drawing.point(Tag::Perception, at.array(), radius);
        Ok(())
    }

    fn draw_bounds(&self, drawing: &mut Drawing) {
        let (pen, slice) = (&self.tuning.pen, self.tuning.slice);
        if pen.kind == Kind::Sphere {
            let axes = [Vec3::X, Vec3::Y, Vec3::Z].map(|it| it * pen.radius);
            for across in (0..3).filter(|&axis| slice.is_none_or(|it| it.0 == axis)) {
                circle(
                    Tag::FlockBounds,
                    pen.centre,
                    [1, 2].map(|it| axes[(across + it) % 3]),
                    drawing,
                );
            }
        } else if self.settings.bounds.is_some() {
            let ends = [pen.low, pen.high].map(|it| self.tuning.flattened(it).array());
            let corner = |bits: usize| [0, 1, 2].map(|axis| ends[bits >> axis & 1][axis]);
            let flat = slice.map_or(0, |(axis, _)| 1 << axis);
            for (from, along) in (0..8).flat_map(|from| [1, 2, 4].map(|along| (from, along))) {
                if from & along == 0 && (from | along) & flat == 0 {
                    drawing.polyline(Tag::FlockBounds, [corner(from), corner(from | along)]);
                }
            }
        }
    }

    fn draw_obstacle(&self, obstacle: &Collider, drawing: &mut Drawing) {
        let mut face = |corners: [Vec3; 4]| {
            drawing.polygon(
                Tag::Collider,
                &corners.map(|it| (obstacle.position + obstacle.outward(it)).array()),
            );
        };
        match &obstacle.form {
            Form::Cuboid(half) => {
                for axis in 0..3 {
                    let [a, b, out] = [1, 2, 0]
                        .map(|it| [Vec3::X, Vec3::Y, Vec3::Z][(axis + it) % 3].times(*half));
                    face(square(out, [a, b]));
                    face(square(-out, [b, a]));
                }
            }
            Form::Capsule { half, radius } => capsule(*half, *radius, face),
            Form::Plane => {
                let (centre, size) = self.haunt();
                let [centre, sky] =
                    [centre - obstacle.position, self.tuning.sky].map(|it| obstacle.inward(it));
                // A flat flock is seen face on, so a strip shows where it is cut.
                face(
                    match sky.cross(Vec3::Y).try_normalize().filter(|_| self.tuning.slice.is_some())
                    {
                        Some(along) => {
                            let behind = sky.cross(along);
                            let (edge, half) =
                                (centre - behind * (centre.y / behind.y), behind * (size / 40.0));
                            square(edge + half, [along * size, half])
                        }
                        None => square(centre.across(Vec3::Y), [Vec3::Z * size, Vec3::X * size]),
                    },
                );
            }
            Form::Terrain(terrain) => relief(terrain, face),
        }
    }

    /// The centre of its bounds, or of its boids if it has none, and half their longest side.
    fn haunt(&self) -> (Vec3, f32) {
        let (pen, tuning) = (&self.tuning.pen, &self.tuning);
        let boids = || Bounds::of(self.boids().map(|it| it.position())).corners();
        let [low, high] = match self.settings.bounds {
            Some(_) => [pen.low, pen.high].map(|it| tuning.flattened(it)),
            None => boids().unwrap_or_default().map(Vec3::of),
        };
        ((low + high) / 2.0, ((high - low) / 2.0).array().into_iter().fold(tuning.radius, most))
    }
}

/// Two raised wings and a keel, so that it shows from every side.
fn dart(boid: &Boid, length: f32, drawing: &mut Drawing) {
    let (at, ahead, up) =
        (Vec3::of(boid.position()), Vec3::of(boid.heading()), Vec3::of(boid.up()));
    let point =
        |x: f32, y: f32, z: f32| (at + (up.cross(ahead) * x + up * y + ahead * z) * length).array();
    let [beak, tail] = [point(0.0, 0.0, 0.55), point(0.0, 0.0, -0.25)];
    drawing.polygon(Tag::Boid, &[beak, point(0.36, 0.08, -0.45), tail, point(-0.36, 0.08, -0.45)]);
    drawing.polygon(Tag::Boid, &[beak, tail, point(0.0, -0.2, -0.35)]);
}

/// It faces along `a` × `b`.
fn square(centre: Vec3, [a, b]: [Vec3; 2]) -> [Vec3; 4] {
    [centre - a - b, centre + a - b, centre + a + b, centre - a + b]
}

fn circle(tag: Tag, centre: Vec3, [a, b]: [Vec3; 2], drawing: &mut Drawing) {
    let turns =
        (0..=SMOOTH).map(|it| libm::sincosf(TAU * f32::from(it % SMOOTH) / f32::from(SMOOTH)));
    drawing.polyline(tag, turns.map(|(sin, cos)| (centre + a * cos + b * sin).array()));
}

fn capsule(half: f32, radius: f32, mut face: impl FnMut([Vec3; 4])) {
    let (step, equator) = (TAU / f32::from(FACETS), FACETS / 4);
    // From the bottom up. The equator comes twice, once for each end.
    let point = |ring: u8, side: u8| {
        let (ring, end) = if ring <= equator { (ring, -half) } else { (ring - 1, half) };
        let (rise, width) = libm::sincosf(f32::from(ring) * step - FRAC_PI_2);
        let (sin, cos) = libm::sincosf(f32::from(side % FACETS) * step);
        Vec3::new(width * sin, rise, width * cos) * radius + Vec3::Y * end
    };
    for ring in (0..=2 * equator).filter(|&it| it != equator || half > 0.0) {
        for side in 0..FACETS {
            face([[0, 0], [0, 1], [1, 1], [1, 0]].map(|[up, on]| point(ring + up, side + on)));
        }
    }
}

fn relief(terrain: &Terrain, mut face: impl FnMut([Vec3; 4])) {
    let [columns, rows] = terrain.samples.map(|count| {
        let (last, stride) = (count - 1, (count - 1).div_ceil(MOST_CELLS));
        (0..last).step_by(stride as usize).map(move |it| [it, last.min(it + stride)])
    });
    for [near, far] in rows {
        for [left, right] in columns.clone() {
            face(
                [[left, near], [left, far], [right, far], [right, near]]
                    .map(|it| terrain.sample(it)),
            );
        }
    }
}
