//! How a flock flies.

use droveway::internal::parts_of;
use droveway::internal::remote::Kind;
use droveway::{FlockBounds, FlockPlane, FlockRule, FlockSettings};

use crate::boundary::{DwStatus, Outcome, call};
use crate::values::DwVec3;

/// How separation, alignment and cohesion are worked out.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum DwFlockRule {
    /// They are accelerations, and separation grows as a neighbour comes closer.
    Birds,
    /// The usual tutorial rule: each gives a direction, and a boid turns at a constant speed.
    Classic,
}

choices!(DwFlockRule = FlockRule: Birds, Classic);

/// The plane that a flat flock flies in.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum DwFlockPlane {
    /// The flock is 3D.
    None,
    /// That of a 2D game.
    Xy,
    /// The ground, where Y is up.
    Xz,
    /// Upright, across X.
    Yz,
}

choices!(DwFlockPlane: None, Xy, Xz, Yz);
mirrors!(DwFlockPlane = FlockPlane: Xy, Xz, Yz);

/// The space that a flock keeps to.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum DwFlockBounds {
    /// It may go anywhere.
    None,
    /// A box along the axes. Boids turn before its walls.
    Cuboid,
    /// A sphere, with the same walls.
    Sphere,
    /// A box that boids leave on one side and enter on the other.
    Wrapping,
}

choices!(DwFlockBounds: None, Cuboid, Sphere, Wrapping);

/// How the boids of a flock fly, in metres and seconds.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct DwFlockSettings {
    pub struct_size: u32,
    /// A `DwFlockRule`.
    pub rule: u32,
    /// The key of its random choices.
    pub seed: u64,
    /// Multiplies every length, speed and force here, but not the bounds.
    pub scale: f32,
    /// A boid's neighbours lie within this distance.
    pub radius: f32,
    /// They also lie in a cone of this full angle about its heading, in degrees.
    pub view_angle: f32,
    /// The weight of keeping apart.
    pub separation: f32,
    /// For birds, how near a neighbour is when it starts to push.
    pub separation_radius: f32,
    /// The weight of flying the same way as the neighbours.
    pub alignment: f32,
    /// The weight of flying toward them.
    pub cohesion: f32,
    /// The weight of a random force that changes smoothly.
    pub wander: f32,
    /// The speed at which boids spawn. Birds tend toward it, and classic boids keep it.
    pub speed: f32,
    /// For birds, the weight of tending toward that speed.
    pub cruise: f32,
    /// For birds, the least speed.
    pub min_speed: f32,
    /// For birds, the greatest speed.
    pub max_speed: f32,
    /// The greatest acceleration of a bird, or the greatest force of each classic rule.
    pub force_limit: f32,
    /// For classic boids, the share of the angle to their target heading that they turn in a second.
    pub turn_speed: f32,
    /// The steepest climb or dive, in degrees. 90 is no limit.
    pub pitch_limit: f32,
    /// How far boids lean into turns: at 1, as far as real birds.
    pub banking: f32,
    /// The weight of turning away from the bounds.
    pub wall: f32,
    /// How far from the bounds that starts.
    pub wall_margin: f32,
    /// The force with which a boid turns from an obstacle that it is about to hit.
    pub avoidance: f32,
    /// How many seconds ahead it looks for one.
    pub look_ahead: f32,
    /// How far from one it means to pass.
    pub clearance: f32,
    /// Where a flat flock's plane crosses the third axis.
    pub plane_offset: f32,
    /// A `DwFlockPlane`.
    pub plane: u32,
    /// A `DwFlockBounds`.
    pub bounds: u32,
    pub bounds_centre: DwVec3,
    /// The full extents of a box.
    pub bounds_size: DwVec3,
    /// That of a sphere.
    pub bounds_radius: f32,
}

impl Default for DwFlockSettings {
    fn default() -> Self {
        Self::of(&FlockSettings::default())
    }
}

/// The fields that are the same in both.
macro_rules! copy_numbers {
    ($from:ident => $to:ident) => {
        copy_numbers!($from => $to:
            seed, scale, radius, view_angle, separation, separation_radius, alignment, cohesion, wander, speed,
            cruise, min_speed, max_speed, force_limit, turn_speed, pitch_limit, banking, wall, wall_margin,
            avoidance, look_ahead, clearance, plane_offset
        )
    };
    ($from:ident => $to:ident: $($field:ident),*) => {
        $($to.$field = $from.$field;)*
    };
}

impl DwFlockSettings {
    pub(super) fn of(settings: &FlockSettings) -> Self {
        // All bits are valid in it.
        let mut it: Self = unsafe { std::mem::zeroed() };
        copy_numbers!(settings => it);
        it.rule = DwFlockRule::from(settings.rule) as u32;
        it.plane = settings.plane.map_or(DwFlockPlane::None, Into::into) as u32;
        if let Some((kind, centre, half)) = settings.bounds.as_ref().map(parts_of) {
            let size = half.map(|it| 2.0 * it);
            let (bounds, size, radius) = match kind {
                Kind::Cuboid => (DwFlockBounds::Cuboid, size, 0.0),
                Kind::Sphere => (DwFlockBounds::Sphere, [0.0; 3], half[0]),
                Kind::Wrapping => (DwFlockBounds::Wrapping, size, 0.0),
            };
            (it.bounds, it.bounds_centre, it.bounds_size, it.bounds_radius) =
                (bounds as u32, centre.into(), size.into(), radius);
        }
        it
    }

    pub(super) unsafe fn read(settings: *const Self) -> Outcome<FlockSettings> {
        let it: Self = record!(settings or default);
        let mut settings = FlockSettings::default().with_rule(DwFlockRule::pick(it.rule)?.into());
        copy_numbers!(it => settings);
        settings.plane = match DwFlockPlane::pick(it.plane)? {
            DwFlockPlane::None => None,
            DwFlockPlane::Xy => Some(FlockPlane::Xy),
            DwFlockPlane::Xz => Some(FlockPlane::Xz),
            DwFlockPlane::Yz => Some(FlockPlane::Yz),
        };
        Ok(settings.with_bounds(match DwFlockBounds::pick(it.bounds)? {
            DwFlockBounds::None => None,
            DwFlockBounds::Cuboid => Some(FlockBounds::cuboid(it.bounds_centre, it.bounds_size)),
            DwFlockBounds::Sphere => Some(FlockBounds::sphere(it.bounds_centre, it.bounds_radius)),
            DwFlockBounds::Wrapping => {
                Some(FlockBounds::wrapping(it.bounds_centre, it.bounds_size))
            }
        }))
    }
}

/// Fills in the defaults: starlings, which keep their distance, hold together, and wheel before the bounds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_flock_settings_default(settings: *mut DwFlockSettings) -> DwStatus {
    call(|| out_record!(settings).set(DwFlockSettings::default()))
}

/// Fills in those of the usual tutorial rule.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_flock_settings_classic(settings: *mut DwFlockSettings) -> DwStatus {
    call(|| out_record!(settings).set(DwFlockSettings::of(&FlockSettings::classic())))
}
