//! Bevy's primitives as the library's shapes and volumes.

use std::sync::Arc;

use bevy_math::primitives::{
    Capsule2d, Capsule3d, Circle, Cuboid, Cylinder, Polygon, Rectangle, Sphere,
};
use bevy_math::{Affine3A, Mat3, Vec2, Vec3, Vec3Swizzles};
use droveway::{Shape, Volume};

use crate::pose::Axes;

/// The extent of an [obstacle](super::NavObstacle) or an [area](super::NavArea), made from one of Bevy's
/// primitives. It lies where a mesh of that primitive would be drawn, scale and parents included, so a
/// 2D one lies in its entity's XY plane.
///
/// On a grid it counts as its shadow on the grid's plane. On a surface it counts as the upright convex
/// prism around it, and must not be flat.
#[derive(Clone, Debug, PartialEq)]
pub struct Form(Kind);

#[derive(Clone, Debug, PartialEq)]
enum Kind {
    Cuboid {
        half: Vec3,
    },
    Cylinder {
        radius: f32,
        half: f32,
    },
    /// A ball, or if it is flat a disc, that is drawn out along Y.
    Capsule {
        radius: f32,
        half: f32,
        is_flat: bool,
    },
    Polygon(Arc<[Vec2]>),
    Hull(Arc<[Vec3]>),
}

/// A shadow that is a disc drawn out between two points.
struct Round {
    ends: [Vec2; 2],
    radius: f32,
}

/// An upright cylinder.
#[derive(Clone, PartialEq)]
pub(crate) struct Drum {
    pub base: Vec3,
    pub radius: f32,
    pub height: f32,
}

/// How far from round a shadow may be, as a share of its size, and still count as such.
const SLACK: f32 = 1e-4;
/// From the radius of a circle to that of the 16-gon around it.
const OUTSET: f32 = 1.019_591_2;

/// Sixteen directions, evenly round from +X. They are written out, since sines differ between platforms.
fn compass() -> impl Iterator<Item = Vec2> {
    const DIAGONAL: f32 = std::f32::consts::FRAC_1_SQRT_2;
    let (near, far) = (0.923_879_5, 0.382_683_43);
    let quarter = [Vec2::X, Vec2::new(near, far), Vec2::splat(DIAGONAL), Vec2::new(far, near)];
    quarter.into_iter().flat_map(|it| [it, it.perp(), -it, -it.perp()])
}

impl Form {
    /// The convex hull of some points, such as the vertices of a rock.
    pub fn hull(points: impl IntoIterator<Item = Vec3>) -> Self {
        Self(Kind::Hull(points.into_iter().collect()))
    }

    pub(super) fn shadow(&self, pose: &Affine3A, axes: Axes) -> Shape {
        let outline = || self.points(pose).into_iter().map(|it| axes.flatten(it));
        match (self.round(pose, axes), &self.0) {
            (Some(Round { ends: [a, b], radius }), _) if a == b => Shape::circle(a, radius),
            (Some(Round { ends: [a, b], radius }), _) => Shape::capsule(a, b, radius),
            (None, Kind::Polygon(_)) => Shape::polygon(outline()),
            (None, _) => Shape::hull(outline()),
        }
    }

    pub(super) fn volume(&self, pose: &Affine3A) -> Volume {
        let matrix = Mat3::from(pose.matrix3);
        let scale = Vec3::new(matrix.x_axis.x, matrix.y_axis.y, matrix.z_axis.z);
        if let (Kind::Cuboid { half }, true) = (&self.0, matrix == Mat3::from_diagonal(scale)) {
            return Volume::cuboid(pose.translation, 2.0 * half * scale.abs(), 0.0);
        }
        let points = self.points(pose);
        let [bottom, top] = heights(&points);
        match self.round(pose, Axes::All) {
            Some(Round { ends: [a, b], radius }) if a == b => {
                Volume::cylinder([a.x, (bottom + top) / 2.0, a.y], radius, top - bottom)
            }
            _ => Volume::prism(points.iter().map(|it| it.xz()), bottom, top),
        }
    }

    /// The cylinder around it, about its origin.
    pub(super) fn drum(&self, pose: &Affine3A, axes: Axes) -> Drum {
        let (points, origin) = (self.points(pose), Vec3::from(pose.translation));
        let radius = match self.round(pose, axes) {
            Some(Round { ends: [a, b], radius }) => radius + a.distance(b) / 2.0,
            None => points.iter().map(|&it| axes.flatten(it - origin).length()).fold(0.0, f32::max),
        };
        if axes != Axes::All {
            return Drum { base: origin, radius, height: 1.0 };
        }
        let [bottom, top] = heights(&points);
        Drum { base: origin.with_y(bottom), radius, height: top - bottom }
    }

    /// Its shadow, if that has round ends and can so be given exactly.
    fn round(&self, pose: &Affine3A, axes: Axes) -> Option<Round> {
        let [x, y, z] = [0, 1, 2].map(|axis| axes.flatten(pose.matrix3.col(axis).into()));
        let (radius, spans, reach) = match self.0 {
            Kind::Capsule { radius, half, is_flat } => {
                (radius, [x, y, if is_flat { Vec2::ZERO } else { z }], y * half)
            }
            Kind::Cylinder { radius, half }
                if (y * half).length() <= SLACK * radius * x.length() =>
            {
                (radius, [x, Vec2::ZERO, z], Vec2::ZERO)
            }
            _ => return None,
        };
        // The matrix M with these columns takes a ball to a disc if M Mᵀ is a multiple of the identity.
        let squares: Vec2 = spans.iter().map(|it| it * it).sum();
        let skew: f32 = spans.iter().map(|it| it.x * it.y).sum();
        let is_round = (squares.x - squares.y).abs() + skew.abs() <= SLACK * squares.x;
        let centre = axes.flatten(pose.translation.into());
        is_round.then(|| Round {
            ends: [centre - reach, centre + reach],
            radius: radius * squares.x.sqrt(),
        })
    }

    /// Points in the world whose hull it is, to within 2% of a radius.
    fn points(&self, pose: &Affine3A) -> Vec<Vec3> {
        let ring =
            |radius: f32, y: f32| compass().map(move |it| (it * radius * OUTSET).extend(y).xzy());
        let local: Vec<Vec3> = match self.0 {
            Kind::Cuboid { half } => {
                let signs =
                    |corner: u8| [1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 });
                (0..8).map(|corner| half * Vec3::from(signs(corner))).collect()
            }
            Kind::Cylinder { radius, half } => {
                ring(radius, -half).chain(ring(radius, half)).collect()
            }
            Kind::Capsule { radius, half, is_flat } => {
                let side =
                    compass().flat_map(|it| [-half, half].map(|end| it * radius + Vec2::Y * end));
                if is_flat {
                    side.map(|it| it.extend(0.0)).collect()
                } else {
                    side.filter(|it| it.x >= 0.0).flat_map(|it| ring(it.x, it.y)).collect()
                }
            }
            Kind::Polygon(ref corners) => corners.iter().map(|it| it.extend(0.0)).collect(),
            Kind::Hull(ref points) => points.to_vec(),
        };
        local.into_iter().map(|it| pose.transform_point3(it)).collect()
    }
}

fn heights(points: &[Vec3]) -> [f32; 2] {
    let widen = |[low, high]: [f32; 2], point: &Vec3| [low.min(point.y), high.max(point.y)];
    points.iter().fold([f32::INFINITY, f32::NEG_INFINITY], widen)
}

macro_rules! forms {
    ($($it:ident: $primitive:ty => $kind:expr,)*) => {$(
        impl From<$primitive> for Form {
            fn from($it: $primitive) -> Self {
                Self($kind)
            }
        }
    )*};
}

forms! {
    it: Rectangle => Kind::Cuboid { half: it.half_size.extend(0.0) },
    it: Circle => Kind::Capsule { radius: it.radius, half: 0.0, is_flat: true },
    it: Capsule2d => Kind::Capsule { radius: it.radius, half: it.half_length, is_flat: true },
    it: Polygon => Kind::Polygon(it.vertices.into()),
    it: Cuboid => Kind::Cuboid { half: it.half_size },
    it: Cylinder => Kind::Cylinder { radius: it.radius, half: it.half_height },
    it: Sphere => Kind::Capsule { radius: it.radius, half: 0.0, is_flat: false },
    it: Capsule3d => Kind::Capsule { radius: it.radius, half: it.half_length, is_flat: false },
}
