//! Where a flock stays.

use super::limits::{FARTHEST, require_near};
use super::wide::ROUNDER;
use crate::error::{Error, require};
use crate::geometry::{Vec3, least, most};
use crate::save::{record, variants};

/// The space that a flock keeps to. Its numbers are checked with the flock's settings.
#[derive(Clone, Debug, PartialEq)]
pub struct FlockBounds {
    pub(crate) kind: Kind,
    pub(crate) centre: Vec3,
    /// Half the extents, or the radius three times.
    pub(crate) half: Vec3,
}

#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Cuboid,
    Sphere,
    Wrapping,
}

record!(FlockBounds { kind, centre, half });
variants!(Kind { 0 => Cuboid, 1 => Sphere, 2 => Wrapping, });

impl FlockBounds {
    /// A box along the axes with the full extents `size`. Boids turn before its walls, and bounce off them.
    /// A flat flock takes no notice of its third axis.
    pub fn cuboid(centre: impl Into<[f32; 3]>, size: impl Into<[f32; 3]>) -> Self {
        Self { kind: Kind::Cuboid, centre: Vec3::of(centre), half: Vec3::of(size) / 2.0 }
    }

    /// A sphere, with the same walls.
    pub fn sphere(centre: impl Into<[f32; 3]>, radius: f32) -> Self {
        Self { kind: Kind::Sphere, centre: Vec3::of(centre), half: Vec3::all(radius) }
    }

    /// A box that boids leave on one side and enter on the other. They see their neighbours across it.
    pub fn wrapping(centre: impl Into<[f32; 3]>, size: impl Into<[f32; 3]>) -> Self {
        Self { kind: Kind::Wrapping, ..Self::cuboid(centre, size) }
    }

    pub(super) fn check(&self, slice: Option<(usize, f32)>) -> Result<(), Error> {
        let (centre, half) = (self.centre.array(), self.half.array());
        require_near("the centre of the bounds", self.centre)?;
        for axis in
            (0..3).filter(|&axis| self.kind == Kind::Sphere || slice.is_none_or(|it| it.0 != axis))
        {
            let (name, size) = match self.kind {
                Kind::Sphere => ("the radius of the bounds", half[axis]),
                Kind::Cuboid | Kind::Wrapping => ("a side of the bounds", 2.0 * half[axis]),
            };
            require((1e-6..=FARTHEST).contains(&size), name, size, "from 0.000001 to 10⁹")?;
            require(
                size >= 1e-5 * centre[axis].abs(),
                name,
                size,
                "larger, so far from the origin",
            )?;
        }
        require(half.iter().all(|it| it.is_finite()), "the size of the bounds", half, "finite")?;
        match slice {
            Some((axis, offset)) if self.kind == Kind::Sphere => {
                let cuts = (offset - centre[axis]).abs() <= 0.99 * half[axis];
                require(cuts, "the plane's offset", offset, "inside the bounds")
            }
            _ => Ok(()),
        }
    }
}

/// The bounds as a step uses them. A flock with none has a box as large as coordinates may be.
#[derive(Clone, Debug, PartialEq)]
pub struct Pen {
    pub kind: Kind,
    pub centre: Vec3,
    /// That of a sphere, or of the circle that a flat flock's plane cuts from it.
    pub radius: f32,
    /// The corners of a box. Across a flat flock it is as large as can be.
    pub low: Vec3,
    pub high: Vec3,
}

impl Pen {
    pub(super) fn new(bounds: Option<&FlockBounds>, slice: Option<(usize, f32)>) -> Self {
        let everywhere = FlockBounds::cuboid([0.0; 3], [4.0 * FARTHEST; 3]);
        let bounds = bounds.unwrap_or(&everywhere);
        let (mut centre, mut half, mut radius) =
            (bounds.centre.array(), bounds.half.array(), bounds.half.x);
        if let Some((axis, offset)) = slice {
            let off = offset - centre[axis];
            radius = most(radius * radius - off * off, 0.0).sqrt();
            (centre[axis], half[axis]) = (offset, 2.0 * FARTHEST);
        }
        let (centre, half) = (Vec3::of(centre), Vec3::of(half));
        // A little less, so that what is put on it lies inside however that is reckoned.
        let radius = radius * (1.0 - 1e-6) - 2e-7 * centre.length();
        Self {
            kind: bounds.kind,
            centre,
            radius: most(radius, 0.0),
            low: centre - half,
            high: centre + half,
        }
    }

    /// How far its middle is from the nearest wall.
    pub(super) fn depth(&self) -> f32 {
        match self.kind {
            Kind::Sphere => self.radius,
            Kind::Cuboid => {
                (self.high - self.low).array().into_iter().fold(f32::INFINITY, least) / 2.0
            }
            Kind::Wrapping => 0.0,
        }
    }

    /// Its size, if it wraps.
    pub fn period(&self) -> Option<Vec3> {
        (self.kind == Kind::Wrapping).then(|| self.high - self.low)
    }

    pub(super) fn holds(&self, at: Vec3) -> bool {
        match self.kind {
            Kind::Sphere => (at - self.centre).squared() <= self.radius * self.radius,
            Kind::Cuboid | Kind::Wrapping => self.clamped(at) == at,
        }
    }

    /// No line within it is longer.
    pub fn diameter(&self) -> f32 {
        let sides = (self.high - self.low).map(|it| if it < 3.0 * FARTHEST { it } else { 0.0 });
        if sides == Vec3::ZERO { f32::INFINITY } else { sides.length() }
    }

    /// Where a move from inside first leaves a world that wraps, as a share of it, and the jump that it then makes.
    pub(super) fn border(&self, [from, to]: [Vec3; 2]) -> Option<(f32, Vec3)> {
        let (period, wall) = (self.period()?, self.clamped(to));
        let crossings = [Vec3::X, Vec3::Y, Vec3::Z].into_iter().filter_map(|axis| {
            let [from, to, wall] = [from, to, wall].map(|it| it.dot(axis));
            (to != wall)
                .then(|| ((wall - from) / (to - from), axis * period.dot(axis).copysign(wall - to)))
        });
        crossings.reduce(|first, it| if it.0 < first.0 { it } else { first })
    }

    /// The nearest point of the box around it.
    pub(super) fn clamped(&self, at: Vec3) -> Vec3 {
        at.zip(self.low, most).zip(self.high, least)
    }

    /// Puts a boid that is outside back on the walls with its outward velocity reflected, or wraps it.
    pub(super) fn confine(&self, at: Vec3, velocity: Vec3) -> (Vec3, Vec3) {
        match self.kind {
            _ if self.holds(at) => (at, velocity),
            Kind::Sphere => {
                let out = (at - self.centre).try_normalize().unwrap_or(Vec3::ZERO);
                let speed = most(velocity.dot(out), 0.0);
                (self.centre + out * self.radius, velocity - out * (2.0 * speed))
            }
            Kind::Cuboid => {
                let inside = self.clamped(at);
                (inside, velocity.zip(at - inside, |it, out| if it * out > 0.0 { -it } else { it }))
            }
            Kind::Wrapping => {
                let size = self.high - self.low;
                let laps = (at - self.low).zip(size, |it, size| libm::floorf(it / size));
                let across = laps
                    .zip(at - self.clamped(at), |laps, out| if out == 0.0 { 0.0 } else { laps });
                (self.clamped(at - across.times(size)), velocity)
            }
        }
    }

    /// The shortest offset that is the same as this one, in a world that may wrap.
    pub(super) fn shortest(&self, offset: Vec3) -> Vec3 {
        let wrapped = |it: f32, size: f32| it - ((it * (1.0 / size) + ROUNDER) - ROUNDER) * size;
        self.period().map_or(offset, |period| offset.zip(period, wrapped))
    }
}
