//! The flat shapes that users describe obstacles with.

use std::f64::consts::PI;
use std::sync::Arc;

use super::{Figure, convex};
use crate::error::{Error, require, require_finite, require_not_negative, require_positive};
use crate::save::{Reader, Writer};

/// A flat obstacle, in world units.
///
/// On a [`Grid`](crate::Grid) it blocks every cell whose inside it overlaps. A wall thinner than a
/// cell still blocks; a shape that only touches a cell's edge does not. Its numbers are checked
/// when it is added: all must be finite, and it must have an area.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    form: Form,
    layer: u8,
    pub(crate) tolerance: f32,
}

#[derive(Clone, Debug, PartialEq)]
enum Form {
    Rectangle { centre: [f32; 2], size: [f32; 2], degrees: f32 },
    Capsule { ends: [[f32; 2]; 2], radius: f32 },
    Polygon { corners: Arc<[[f32; 2]]> },
}

impl Shape {
    fn new(form: Form) -> Self {
        Self { form, layer: 0, tolerance: 0.0 }
    }

    /// A box with the full extents `size`, turned about its centre by `degrees` from +X toward +Y.
    pub fn rectangle(centre: impl Into<[f32; 2]>, size: impl Into<[f32; 2]>, degrees: f32) -> Self {
        Self::new(Form::Rectangle { centre: centre.into(), size: size.into(), degrees })
    }

    /// A disc.
    pub fn circle(centre: impl Into<[f32; 2]>, radius: f32) -> Self {
        Self::new(Form::Capsule { ends: [centre.into(); 2], radius })
    }

    /// All points within `radius` of the segment between `from` and `to`.
    pub fn capsule(from: impl Into<[f32; 2]>, to: impl Into<[f32; 2]>, radius: f32) -> Self {
        Self::new(Form::Capsule { ends: [from.into(), to.into()], radius })
    }

    /// A polygon, concave or convex, wound either way. If it crosses itself, all that it winds
    /// around is inside.
    pub fn polygon(corners: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Self {
        Self::new(Form::Polygon { corners: corners.into_iter().map(Into::into).collect() })
    }

    /// The convex hull of some points, such as the shadow of a solid on the ground.
    pub fn hull(points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Self {
        let points: Vec<[f32; 2]> = points.into_iter().map(Into::into).collect();
        // Those that are not finite stay, for the check to name.
        if points.len() < 3 || !points.as_flattened().iter().all(|it| it.is_finite()) {
            return Self::polygon(points);
        }
        let corners = convex::hull(points.iter().copied().map(widen).collect());
        Self::polygon(if corners.len() < 3 {
            points
        } else {
            corners.into_iter().map(narrow).collect()
        })
    }

    /// Puts the shape on a layer from 0 (the default) to 31.
    /// [`Grid::set_blocking_layers`](crate::Grid::set_blocking_layers) picks the layers that block.
    #[must_use]
    pub fn with_layer(mut self, layer: u8) -> Self {
        self.layer = layer;
        self
    }

    /// Lets the shape poke this far, in world units, from a cell that it blocks into the next one
    /// without blocking that too. It suits colliders that were drawn by eye over tiles.
    ///
    /// The default is 0, and it must be less than half a cell. No tolerance opens a thin wall.
    #[must_use]
    pub fn with_tolerance(mut self, tolerance: f32) -> Self {
        self.tolerance = tolerance;
        self
    }

    /// Whether a mask has the bit of this checked shape's layer.
    pub(crate) fn is_on(&self, layers: u32) -> bool {
        layers >> self.layer & 1 == 1
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        require(self.layer < 32, "the shape's layer", self.layer, "from 0 to 31")?;
        require_not_negative("the shape's tolerance", self.tolerance)?;
        match &self.form {
            Form::Rectangle { centre, size, degrees } => {
                require_finite("the box's centre", centre)?;
                require_positive("the box's width", size[0])?;
                require_positive("the box's height", size[1])?;
                require(degrees.is_finite(), "the box's rotation", degrees, "finite")
            }
            Form::Capsule { ends, radius } => {
                ends.iter().try_for_each(|end| require_finite("the shape's position", end))?;
                require_positive("the shape's radius", *radius)
            }
            Form::Polygon { corners } => {
                corners.iter().try_for_each(|at| require_finite("a corner of the polygon", at))?;
                let count = corners.len();
                require(count >= 3, "the polygon's corner count", count, "at least 3")?;
                require(!in_line(corners), "the polygon's area", 0, "above 0")
            }
        }
    }

    /// The area that a checked shape covers.
    pub(crate) fn figure(&self) -> Figure {
        match &self.form {
            Form::Rectangle { centre, size, degrees } => {
                let ([x, y], [width, height]) = (widen(*centre), widen(*size));
                let (sin, cos) = libm::sincos((f64::from(*degrees) % 360.0).to_radians());
                let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(|[u, v]| {
                    let (u, v) = (u * width, v * height);
                    [x + u * cos - v * sin, y + u * sin + v * cos]
                });
                Figure { polygon: corners.into(), discs: Vec::new() }
            }
            Form::Capsule { ends, radius } => {
                let ([from, to], radius) = (ends.map(widen), f64::from(*radius));
                let length = libm::hypot(to[0] - from[0], to[1] - from[1]);
                if length == 0.0 {
                    return Figure { polygon: Vec::new(), discs: vec![(from, radius)] };
                }
                let side = [from[1] - to[1], to[0] - from[0]].map(|part| part / length * radius);
                let shaft = [(from, 1.0), (to, 1.0), (to, -1.0), (from, -1.0)]
                    .map(|([x, y], sign)| [x + side[0] * sign, y + side[1] * sign]);
                Figure { polygon: shaft.into(), discs: vec![(from, radius), (to, radius)] }
            }
            Form::Polygon { corners } => {
                Figure { polygon: corners.iter().copied().map(widen).collect(), discs: Vec::new() }
            }
        }
    }

    /// The corners of a closed line around the shape, close enough to draw.
    pub(crate) fn outline(&self) -> Vec<[f32; 2]> {
        const SEGMENTS_PER_CAP: u8 = 24;
        let Form::Capsule { ends, radius } = &self.form else {
            return self.figure().polygon.into_iter().map(narrow).collect();
        };
        let ([from, to], radius) = (ends.map(widen), f64::from(*radius));
        let heading = libm::atan2(to[1] - from[1], to[0] - from[0]);
        let cap = |([x, y], first): ([f64; 2], f64)| {
            (0..=SEGMENTS_PER_CAP).map(move |step| {
                let turned = PI * f64::from(step) / f64::from(SEGMENTS_PER_CAP);
                let (sin, cos) = libm::sincos(first + turned);
                narrow([x + radius * cos, y + radius * sin])
            })
        };
        [(to, heading - PI / 2.0), (from, heading + PI / 2.0)].into_iter().flat_map(cap).collect()
    }

    pub(crate) fn write(&self, out: &mut Writer) {
        out.number(self.layer).floats(&[self.tolerance]);
        match &self.form {
            Form::Rectangle { centre, size, degrees } => {
                out.number(0_u8).floats(centre).floats(size).floats(&[*degrees])
            }
            Form::Capsule { ends, radius } => {
                out.number(1_u8).floats(ends.as_flattened()).floats(&[*radius])
            }
            Form::Polygon { corners } => {
                out.number(2_u8).list(corners, |at, out| _ = out.floats(at))
            }
        };
    }

    /// The shape is not checked.
    pub(crate) fn read(from: &mut Reader) -> Result<Self, Error> {
        let (layer, tolerance) = (from.narrow()?, from.float()?);
        let shape = match from.below(3)? {
            0 => Self::rectangle(from.floats()?, from.floats()?, from.float()?),
            1 => Self::capsule(from.floats()?, from.floats()?, from.float()?),
            _ => Self::polygon(from.list(Reader::floats)?),
        };
        Ok(Self { layer, tolerance, ..shape })
    }
}

fn widen(point: [f32; 2]) -> [f64; 2] {
    point.map(f64::from)
}

fn narrow(point: [f64; 2]) -> [f32; 2] {
    point.map(|value| value as f32)
}

fn in_line(corners: &[[f32; 2]]) -> bool {
    let first = widen(corners[0]);
    let mut offsets =
        corners.iter().map(|&at| widen(at)).map(|[x, y]| [x - first[0], y - first[1]]);
    let Some(along) = offsets.find(|offset| *offset != [0.0; 2]) else { return true };
    offsets.all(|offset| along[0] * offset[1] == along[1] * offset[0])
}
