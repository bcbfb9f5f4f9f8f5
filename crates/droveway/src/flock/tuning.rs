//! A flock's settings as a step uses them: scaled, and with all that follows from them worked out.

use super::bounds::Pen;
use super::{FlockRule, FlockSettings};
use crate::geometry::{Vec3, least, most};

/// In metres a second squared.
const GRAVITY: f32 = 9.81;
/// The wall's margin is at most this share of the way to the middle of the bounds.
const WIDEST_MARGIN: f32 = 0.6;

#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct Tuning {
    pub classic: bool,
    pub scale: f32,
    pub radius: f32,
    /// The cosine of half the view angle times its own size, unless the view is all round.
    pub cone: Option<f32>,
    pub separation: f32,
    pub separation_radius: f32,
    pub alignment: f32,
    pub cohesion: f32,
    pub wander: f32,
    pub cruise: f32,
    pub speed: f32,
    /// The least and the greatest.
    pub speeds: [f32; 2],
    pub force_limit: f32,
    pub turn_speed: f32,
    /// The sine of the pitch limit, if there is one.
    pub steepest: Option<f32>,
    /// The tangent of the bank for each unit of sideways acceleration.
    pub banking: f32,
    pub pen: Pen,
    pub wall: f32,
    pub wall_margin: f32,
    pub avoidance: f32,
    pub look_ahead: f32,
    pub clearance: f32,
    /// For a flat flock, the axis across it and where it crosses that.
    pub slice: Option<(usize, f32)>,
    /// 1 along each axis that boids move on, and 0 across a flat flock.
    pub freedom: Vec3,
    /// Where the back of a level boid points.
    pub sky: Vec3,
}

impl Tuning {
    /// For checked settings.
    pub(super) fn new(settings: &FlockSettings) -> Self {
        let (scale, classic, slice) =
            (settings.scale, settings.rule == FlockRule::Classic, settings.slice());
        let normal = slice.map(|(axis, _)| [Vec3::X, Vec3::Y, Vec3::Z][axis]);
        let pen = Pen::new(settings.bounds.as_ref(), slice);
        let margin = least(settings.wall_margin * scale, WIDEST_MARGIN * pen.depth());
        let cos = libm::cos(f64::from(settings.view_angle / 2.0).to_radians());
        let speeds =
            if classic { [settings.speed; 2] } else { [settings.min_speed, settings.max_speed] };
        let climbs = settings.pitch_limit < 90.0 && normal != Some(Vec3::Y);
        Self {
            classic,
            scale,
            radius: settings.radius * scale,
            cone: (settings.view_angle < 360.0).then_some((cos * cos.abs()) as f32),
            // For birds it is a force times a length.
            separation: settings.separation * if classic { 1.0 } else { scale * scale },
            separation_radius: settings.separation_radius * scale,
            alignment: settings.alignment,
            cohesion: settings.cohesion,
            wander: settings.wander * scale,
            cruise: settings.cruise,
            speed: settings.speed * scale,
            speeds: speeds.map(|it| it * scale),
            force_limit: settings.force_limit * scale,
            turn_speed: settings.turn_speed,
            steepest: climbs.then(|| libm::sinf(settings.pitch_limit.to_radians())),
            banking: settings.banking / (GRAVITY * scale),
            // In a narrower margin it rises faster, to the same force at the wall.
            wall: if margin > 0.0 {
                settings.wall * (settings.wall_margin * scale / margin)
            } else {
                0.0
            },
            wall_margin: margin,
            pen,
            avoidance: settings.avoidance * scale,
            look_ahead: settings.look_ahead,
            clearance: settings.clearance * scale,
            slice,
            freedom: Vec3::all(1.0) - normal.unwrap_or(Vec3::ZERO),
            sky: normal.unwrap_or(Vec3::Y),
        }
    }

    /// Whether the two have the same bounds, plane, speeds and pitch limit.
    pub(super) fn has_limits_of(&self, other: &Self) -> bool {
        (&self.pen, self.slice, self.speeds, self.steepest)
            == (&other.pen, other.slice, other.speeds, other.steepest)
    }

    /// A point, moved onto the plane of a flat flock.
    pub(super) fn flattened(&self, point: Vec3) -> Vec3 {
        self.slice.map_or(point, |(_, offset)| point.times(self.freedom) + self.sky * offset)
    }

    /// Whether a unit vector stands upright on the plane of a flat flock.
    pub(super) fn is_across(&self, normal: Vec3) -> bool {
        normal.times(self.freedom).squared() < 1e-8
    }

    /// A velocity, turned to within the pitch limit.
    pub(super) fn levelled(&self, velocity: Vec3) -> Vec3 {
        let speed = velocity.length();
        let Some(steepest) = self.steepest.filter(|it| velocity.y.abs() > it * speed) else {
            return velocity;
        };
        let level = velocity.across(Vec3::Y).try_normalize().unwrap_or(self.forward());
        (level * (1.0 - steepest * steepest).sqrt() + Vec3::Y * steepest.copysign(velocity.y))
            * speed
    }

    /// The level heading that one who flies straight up or down is turned toward.
    #[inline]
    pub(super) fn forward(&self) -> Vec3 {
        if self.freedom.z > 0.0 { Vec3::Z } else { Vec3::X }
    }

    /// The velocity nearest to this one that a boid may have, unless it has no direction.
    pub(super) fn allowed(&self, velocity: Vec3) -> Option<Vec3> {
        let velocity = velocity.times(self.freedom);
        let (way, speed) = (velocity.try_normalize()?, velocity.length());
        let allowed = least(most(speed, self.speeds[0]), self.speeds[1]);
        Some(if (allowed - speed).abs() <= 1e-6 * speed { velocity } else { way * allowed })
    }
}
