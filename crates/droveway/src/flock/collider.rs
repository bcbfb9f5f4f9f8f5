//! The solids that boids fly round.

use std::sync::Arc;

use super::limits::{FARTHEST, drifted, require_near};
use super::terrain::Terrain;
use crate::error::{Error, require};
use crate::geometry::{Bounds, Vec3, least, most};
use crate::hash::StateHash;
use crate::save::{Record, Writer, record, variants};

/// An obstacle of a [`Flock`](crate::Flock). Boids look ahead and steer round it, and never end a step inside it.
///
/// Its numbers are checked when it is added. A copy is cheap, even of a height field.
#[derive(Clone, Debug, PartialEq)]
pub struct Collider {
    pub(super) form: Form,
    pub(super) position: Vec3,
    /// Its own X, Y and Z.
    pub(super) axes: [Vec3; 3],
    pub(super) velocity: Vec3,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Form {
    /// A box with these half extents.
    Cuboid(Vec3),
    /// All within a radius of its Y axis, for so far to each side. With no length it is a sphere.
    Capsule {
        half: f32,
        radius: f32,
    },
    /// All below Y = 0.
    Plane,
    Terrain(Arc<Terrain>),
}

record!(Collider { form, position, axes, velocity });
variants!(Form {
    0 => Cuboid(half),
    1 => Capsule { half, radius },
    2 => Plane,
    3 => Terrain(terrain),
});

/// How far a point is from a surface, negative inside, and the unit vector in which that grows.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    pub(super) distance: f32,
    pub(super) normal: Vec3,
}

impl Collider {
    fn new(form: Form, position: impl Into<[f32; 3]>) -> Self {
        Self {
            form,
            position: Vec3::of(position),
            axes: [Vec3::X, Vec3::Y, Vec3::Z],
            velocity: Vec3::ZERO,
        }
    }

    /// With its own Y along a vector.
    fn pointing(self, way: Option<Vec3>) -> Self {
        let up = way.unwrap_or(Vec3::all(f32::NAN));
        let side = up.perpendicular();
        Self { axes: [up.cross(side), up, side], ..self }
    }

    /// A sphere.
    pub fn sphere(centre: impl Into<[f32; 3]>, radius: f32) -> Self {
        Self::new(Form::Capsule { half: 0.0, radius }, centre)
    }

    /// A box with the full extents `size`.
    pub fn cuboid(centre: impl Into<[f32; 3]>, size: impl Into<[f32; 3]>) -> Self {
        Self::new(Form::Cuboid(Vec3::of(size) / 2.0), centre)
    }

    /// All within `radius` of the line between two points. Its position is halfway between them.
    pub fn capsule(from: impl Into<[f32; 3]>, to: impl Into<[f32; 3]>, radius: f32) -> Self {
        let (from, to) = (Vec3::of(from), Vec3::of(to));
        let form = Form::Capsule { half: (to - from).length() / 2.0, radius };
        Self::new(form, ((from + to) / 2.0).array())
            .pointing((to - from).try_normalize().or(Some(Vec3::Y)))
    }

    /// All that lies behind a plane through `point`, as the ground or the surface of a sea. Boids stay on the side
    /// that `normal` points to.
    pub fn plane(point: impl Into<[f32; 3]>, normal: impl Into<[f32; 3]>) -> Self {
        Self::new(Form::Plane, point).pointing(Vec3::of(normal).try_normalize())
    }

    /// All below a terrain through `[columns, rows]` samples, given row by row. Sample (i, j) lies at
    /// x = i × `spacing`, z = j × `spacing` from its position, and heights between samples are bilinear.
    pub fn height_field(samples: impl Into<[u32; 2]>, spacing: f32, heights: Vec<f32>) -> Self {
        Self::new(Form::Terrain(Terrain::new(samples.into(), spacing, heights).into()), [0.0; 3])
    }

    /// Sets its position.
    #[must_use]
    pub fn at(self, position: impl Into<[f32; 3]>) -> Self {
        Self { position: Vec3::of(position), ..self }
    }

    /// Turns it about its position, by the quaternion `[x, y, z, w]`.
    #[must_use]
    pub fn rotated(self, quaternion: impl Into<[f32; 4]>) -> Self {
        let [x, y, z, w] = quaternion.into();
        let axis = Vec3::new(x, y, z);
        let twice = 2.0 / (axis.squared() + w * w);
        Self { axes: self.axes.map(|it| it + axis.cross(axis.cross(it) + it * w) * twice), ..self }
    }

    /// Sets the velocity at which each step moves it. Boids allow for that as they look ahead.
    #[must_use]
    pub fn with_velocity(self, velocity: impl Into<[f32; 3]>) -> Self {
        Self { velocity: Vec3::of(velocity), ..self }
    }

    /// Its centre, the point that a plane was given, or the first corner of a height field.
    pub fn position(&self) -> [f32; 3] {
        self.position.array()
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let size = |name: &str, size: f32| {
            require((1e-6..=FARTHEST).contains(&size), name, size, "from 0.000001 to 10⁹")
        };
        require_near("the obstacle's position", self.position)?;
        require_near("the obstacle's velocity", self.velocity)?;
        match &self.form {
            Form::Cuboid(half) => {
                half.array().into_iter().try_for_each(|it| size("a side of the box", 2.0 * it))?
            }
            Form::Capsule { half, radius } => {
                size("the obstacle's radius", *radius)?;
                require(*half <= FARTHEST, "the capsule's length", 2.0 * half, "at most 2 × 10⁹")?;
            }
            Form::Plane => {}
            Form::Terrain(terrain) => terrain.check()?,
        }
        let turned = self.axes.iter().all(|it| (it.squared() - 1.0).abs() < 1e-3);
        let message = "the obstacle's rotation or normal is zero or not finite";
        turned
            .then_some(())
            .ok_or_else(|| Error::new(crate::ErrorKind::InvalidValue, message.to_owned()))
    }

    pub(super) fn advance(&mut self, dt: f32) {
        self.position = drifted(self.position, self.velocity, dt);
    }

    /// A vector along its own axes, as the world has it.
    #[inline]
    pub(super) fn outward(&self, vector: Vec3) -> Vec3 {
        self.axes[0] * vector.x + self.axes[1] * vector.y + self.axes[2] * vector.z
    }

    #[inline]
    pub(super) fn inward(&self, vector: Vec3) -> Vec3 {
        Vec3::new(self.axes[0].dot(vector), self.axes[1].dot(vector), self.axes[2].dot(vector))
    }

    /// A box around it, which is infinite where it has no end.
    pub(super) fn bounds(&self) -> Bounds {
        const ENDLESS: f32 = f32::INFINITY;
        let [low, high] = match &self.form {
            Form::Cuboid(half) => [-*half, *half],
            Form::Capsule { half, .. } => [Vec3::Y * -*half, Vec3::Y * *half],
            Form::Plane => [Vec3::all(-ENDLESS), Vec3::new(ENDLESS, 0.0, ENDLESS)],
            Form::Terrain(terrain) => [Vec3::new(0.0, -ENDLESS, 0.0), terrain.corner()],
        };
        let radius =
            Vec3::all(if let Form::Capsule { radius, .. } = self.form { radius } else { 0.0 });
        let (mut from, mut to) = (self.position - radius, self.position + radius);
        for ((axis, low), high) in self.axes.into_iter().zip(low.array()).zip(high.array()) {
            let [a, b] =
                [low, high].map(|end| axis.map(|it| if it == 0.0 { 0.0 } else { it * end }));
            (from, to) = (from + a.zip(b, least), to + a.zip(b, most));
        }
        Bounds { low: from.array(), high: to.array() }
    }

    #[inline]
    pub(super) fn probe(&self, point: Vec3) -> Probe {
        let probe = self.form.probe(self.inward(point - self.position));
        Probe { normal: self.outward(probe.normal), ..probe }
    }

    /// Where a move first comes within `margin` of it, as a share of the move, and the normal there. A
    /// height field is tried at no more than so many `samples`.
    #[inline]
    pub(super) fn cast(
        &self,
        from: Vec3,
        by: Vec3,
        margin: f32,
        samples: u32,
    ) -> Option<(f32, Vec3)> {
        let (from, by) = (self.inward(from - self.position), self.inward(by));
        let hit = match &self.form {
            Form::Terrain(terrain) => terrain.cast(from, by, margin, samples),
            form => form.cast(from, by, margin),
        };
        hit.map(|(share, normal)| (share, self.outward(normal)))
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        let Self { form, position, axes: [a, b, c], velocity } = self;
        hash.floats([position, a, b, c, velocity].map(|it| it.array()).as_flattened());
        // Its stamp saves reading every height.
        hash.word(match form {
            Form::Terrain(terrain) => terrain.stamp,
            _ => Writer::hash_of(|out| form.write(out)),
        });
    }
}

impl Form {
    /// That of a ball round it, about its position.
    #[inline]
    pub(super) fn radius(&self) -> f32 {
        match self {
            Self::Cuboid(half) => half.length(),
            Self::Capsule { half, radius } => half + radius,
            Self::Plane | Self::Terrain(_) => f32::INFINITY,
        }
    }

    #[inline]
    fn probe(&self, at: Vec3) -> Probe {
        let away = |offset: Vec3, radius: f32| Probe {
            distance: offset.length() - radius,
            normal: offset.try_normalize().unwrap_or(Vec3::X),
        };
        match self {
            Self::Capsule { half, radius } => {
                away(at - Vec3::Y * least(most(at.y, -half), *half), *radius)
            }
            Self::Cuboid(half) => {
                let out = at.map(f32::abs) - *half;
                let distance = most(most(out.x, out.y), out.z);
                if distance > 1e-12 {
                    return away(out.zip(at, |out, at| most(out, 0.0).copysign(at)), 0.0);
                }
                let face = if out.x == distance {
                    Vec3::X
                } else if out.y == distance {
                    Vec3::Y
                } else {
                    Vec3::Z
                };
                Probe { distance, normal: face.zip(at, f32::copysign) }
            }
            Self::Plane => Probe { distance: at.y, normal: Vec3::Y },
            Self::Terrain(terrain) => terrain.probe(at),
        }
    }

    /// Newton's method. The distance to a convex solid is convex along a line, so no step passes the surface,
    /// however thin the solid is.
    #[inline]
    fn cast(&self, from: Vec3, by: Vec3, margin: f32) -> Option<(f32, Vec3)> {
        const STEPS: usize = 12;
        let mut hit = (0.0, Vec3::ZERO);
        for _ in 0..STEPS {
            let Probe { distance, normal } = self.probe(from + by * hit.0);
            let (gap, closing) = (distance - margin, -normal.dot(by));
            if closing <= 0.0 || gap > closing * (1.0 - hit.0) {
                return None;
            } else if gap <= margin / 4.0 {
                return Some((hit.0, normal));
            }
            hit = (hit.0 + gap / closing, normal);
        }
        Some(hit)
    }
}
