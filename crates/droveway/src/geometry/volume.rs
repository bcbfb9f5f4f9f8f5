//! The solids that users describe obstacles, areas and places to spawn with.

use std::f64::consts::{PI, TAU};
use std::sync::Arc;

use super::convex::{self, Flat};
use super::interior::Interior;
use super::{Bounds, Transform};
use crate::error::{Error, require, require_finite, require_positive};
use crate::save::{Reader, Writer};

/// In world units. Far beyond any mesh, yet far from where products of coordinates overflow.
const FARTHEST: f32 = 1e12;

/// An upright convex solid, in world units.
///
/// Its numbers are checked when it is used: all must be finite, and it must not be flat.
#[derive(Clone, Debug, PartialEq)]
pub struct Volume(Form);

#[derive(Clone, Debug, PartialEq)]
enum Form {
    Cuboid { centre: [f32; 3], size: [f32; 3], degrees: f32 },
    Cylinder { centre: [f32; 3], radius: f32, height: f32 },
    Sphere { centre: [f32; 3], radius: f32 },
    Prism { corners: Arc<[[f32; 2]]>, heights: [f32; 2] },
}

impl Volume {
    /// A box with the full extents `size`, turned about its centre by `degrees` from +Z toward +X.
    pub fn cuboid(centre: impl Into<[f32; 3]>, size: impl Into<[f32; 3]>, degrees: f32) -> Self {
        Self(Form::Cuboid { centre: centre.into(), size: size.into(), degrees })
    }

    /// An upright cylinder. `centre` is halfway up it.
    pub fn cylinder(centre: impl Into<[f32; 3]>, radius: f32, height: f32) -> Self {
        Self(Form::Cylinder { centre: centre.into(), radius, height })
    }

    /// A sphere. On a mesh it counts as the upright cylinder around it.
    pub fn sphere(centre: impl Into<[f32; 3]>, radius: f32) -> Self {
        Self(Form::Sphere { centre: centre.into(), radius })
    }

    /// The convex hull of some points `[x, z]`, from the height `bottom` to `top`.
    pub fn prism(
        corners: impl IntoIterator<Item = impl Into<[f32; 2]>>,
        bottom: f32,
        top: f32,
    ) -> Self {
        let corners = corners.into_iter().map(Into::into).collect();
        Self(Form::Prism { corners, heights: [bottom, top] })
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        match &self.0 {
            Form::Cuboid { centre, size, degrees } => {
                require_finite("the box's centre", centre)?;
                size.iter().try_for_each(|&side| require_positive("a side of the box", side))?;
                require(degrees.is_finite(), "the box's rotation", degrees, "finite")?;
            }
            Form::Cylinder { centre, radius, height } => {
                require_finite("the cylinder's centre", centre)?;
                require_positive("the cylinder's radius", *radius)?;
                require_positive("the cylinder's height", *height)?;
            }
            Form::Sphere { centre, radius } => {
                require_finite("the sphere's centre", centre)?;
                require_positive("the sphere's radius", *radius)?;
            }
            Form::Prism { corners, heights } => {
                corners.iter().try_for_each(|at| require_finite("a corner of the prism", at))?;
                require_positive("the prism's height", heights[1] - heights[0])?;
            }
        }
        let area = self.footprint(f64::INFINITY).len() >= 3;
        require(area, "the volume's area from above", 0, "above 0")?;
        let Bounds { low, high } = self.bounds();
        let near = low.iter().chain(&high).all(|value| value.abs() <= FARTHEST);
        require(near, "the volume's reach", [low, high], "within 10¹² of the origin")
    }

    /// The heights of the bottom and the top.
    pub(crate) fn heights(&self) -> [f32; 2] {
        match self.0 {
            Form::Cuboid { centre: [_, y, _], size: [_, height, _], .. }
            | Form::Cylinder { centre: [_, y, _], height, .. } => {
                [y - height / 2.0, y + height / 2.0]
            }
            Form::Sphere { centre: [_, y, _], radius } => [y - radius, y + radius],
            Form::Prism { heights, .. } => heights,
        }
    }

    /// The outline from above, as `[x, z]`. That of a cylinder lies outside it, by no more than
    /// `tolerance` unless that would take over 64 corners.
    pub(crate) fn footprint(&self, tolerance: f64) -> Vec<Flat> {
        convex::hull(match &self.0 {
            Form::Cuboid { centre, size, degrees } => {
                let place = Transform::IDENTITY.turned(*degrees).placed(*centre);
                let corner = |[u, v]: [f32; 2]| place.apply_wide([u * size[0], 0.0, v * size[2]]);
                let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(corner);
                corners.map(|[x, _, z]| [x, z]).into()
            }
            Form::Cylinder { centre, radius, .. } | Form::Sphere { centre, radius } => {
                let ([x, _, z], radius) = (centre.map(f64::from), f64::from(*radius));
                let outer = |sides: u32| radius / libm::cos(PI / f64::from(sides));
                let mut counts = (8..64).step_by(4);
                let sides = counts.find(|&it| outer(it) - radius <= tolerance).unwrap_or(64);
                let outer = outer(sides);
                let corner = |side: u32| {
                    let (sin, cos) = libm::sincos(TAU * (f64::from(side) + 0.5) / f64::from(sides));
                    [x + outer * cos, z + outer * sin]
                };
                (0..sides).map(corner).collect()
            }
            Form::Prism { corners, .. } => corners.iter().map(|at| at.map(f64::from)).collect(),
        })
    }

    /// What random points are drawn from, if it is sound. A round one is cut through its middle `across` an
    /// axis, along which a box may be flat.
    pub(crate) fn interior(&self, across: Option<usize>) -> Result<Interior, Error> {
        let round = |centre, half, mut round: [bool; 3]| {
            across.into_iter().for_each(|axis| round[axis] = false);
            Interior::Round { centre, half, round }
        };
        if let (Form::Cuboid { centre, mut size, degrees }, Some(axis)) = (self.0.clone(), across)
            && size[axis] == 0.0
        {
            size[axis] = size[(axis + 1) % 3];
            return Self::cuboid(centre, size, degrees).interior(None);
        }
        self.check()?;
        Ok(match self.0 {
            Form::Sphere { centre, radius } => round(centre, [radius; 3], [true; 3]),
            Form::Cylinder { centre, radius, height } => {
                round(centre, [radius, height / 2.0, radius], [true, false, true])
            }
            _ => Interior::Prism { outline: self.footprint(0.0), heights: self.heights() },
        })
    }

    /// A box around the volume, and around every footprint of it.
    pub(crate) fn bounds(&self) -> Bounds {
        let ([low, high], [bottom, top]) =
            (convex::bounds(&self.footprint(f64::INFINITY)), self.heights());
        Bounds {
            low: [(low[0] as f32).next_down(), bottom, (low[1] as f32).next_down()],
            high: [(high[0] as f32).next_up(), top, (high[1] as f32).next_up()],
        }
    }

    #[cfg(feature = "internal")]
    pub(crate) fn shifted(&self, by: [f32; 3]) -> Self {
        let mut form = self.0.clone();
        match &mut form {
            Form::Cuboid { centre, .. }
            | Form::Cylinder { centre, .. }
            | Form::Sphere { centre, .. } => {
                *centre = [0, 1, 2].map(|axis| centre[axis] + by[axis]);
            }
            Form::Prism { corners, heights } => {
                *corners = corners.iter().map(|[x, z]| [x + by[0], z + by[2]]).collect();
                *heights = heights.map(|it| it + by[1]);
            }
        }
        Self(form)
    }

    pub(crate) fn write(&self, out: &mut Writer) {
        match &self.0 {
            Form::Cuboid { centre, size, degrees } => {
                out.number(0_u8).floats(centre).floats(size).floats(&[*degrees])
            }
            Form::Cylinder { centre, radius, height } => {
                out.number(1_u8).floats(centre).floats(&[*radius, *height])
            }
            Form::Sphere { centre, radius } => out.number(3_u8).floats(centre).floats(&[*radius]),
            Form::Prism { corners, heights } => {
                out.number(2_u8).floats(heights).list(corners, |at, out| _ = out.floats(at))
            }
        };
    }

    pub(crate) fn read(from: &mut Reader) -> Result<Self, Error> {
        let volume = match from.below(4)? {
            0 => Self::cuboid(from.floats()?, from.floats()?, from.float()?),
            1 => Self::cylinder(from.floats()?, from.float()?, from.float()?),
            3 => Self::sphere(from.floats()?, from.float()?),
            _ => Self(Form::Prism {
                heights: from.floats()?,
                corners: from.list(Reader::floats)?.into(),
            }),
        };
        volume.check().map(|()| volume)
    }
}
