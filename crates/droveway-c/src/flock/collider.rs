//! A flock's obstacles.

use droveway::{Collider, ColliderId};

use super::DwFlock;
use crate::boundary::{DwStatus, Outcome, call, put};
use crate::values::{DwCell, DwId, DwQuat, DwVec3};

/// The form of a `DwCollider`, and the fields that it reads.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum DwColliderKind {
    /// `radius`.
    Sphere,
    /// `size`.
    Cuboid,
    /// All within `radius` of the line from `position` to `end`.
    Capsule,
    /// All behind the plane through `position` that has `normal`.
    Plane,
    /// All below the terrain of `samples`, `spacing` and `heights`, whose first corner is at `position`.
    HeightField,
}

choices!(DwColliderKind: Sphere, Cuboid, Capsule, Plane, HeightField);

/// An obstacle that boids steer round, and never end a step inside. Zero is the default of every field.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct DwCollider {
    pub struct_size: u32,
    /// A `DwColliderKind`.
    pub kind: u32,
    pub position: DwVec3,
    /// About its centre, or about the position of a plane or a height field. All 0 is none.
    pub rotation: DwQuat,
    /// Each step moves it by this.
    pub velocity: DwVec3,
    /// The full extents.
    pub size: DwVec3,
    pub end: DwVec3,
    pub normal: DwVec3,
    pub radius: f32,
    /// How many there are along X and along Z.
    pub samples: DwCell,
    /// Between samples.
    pub spacing: f32,
    /// Row by row.
    pub heights: *const f32,
    pub height_count: usize,
}

impl DwCollider {
    unsafe fn read(collider: *const Self) -> Outcome<Collider> {
        let collider: Self = record!(collider);
        let Self { position, radius, rotation, .. } = collider;
        let form = match DwColliderKind::pick(collider.kind)? {
            DwColliderKind::Sphere => Collider::sphere(position, radius),
            DwColliderKind::Cuboid => Collider::cuboid(position, collider.size),
            DwColliderKind::Capsule => Collider::capsule(position, collider.end, radius),
            DwColliderKind::Plane => Collider::plane(position, collider.normal),
            DwColliderKind::HeightField => {
                let heights = list!(collider.heights, collider.height_count).to_vec();
                Collider::height_field(collider.samples, collider.spacing, heights).at(position)
            }
        };
        let is_turned = <[f32; 4]>::from(rotation).iter().any(|&it| it != 0.0);
        Ok(if is_turned { form.rotated(rotation) } else { form }.with_velocity(collider.velocity))
    }
}

/// Adds an obstacle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_flock_add_obstacle(
    flock: *mut DwFlock,
    collider: *const DwCollider,
    id: *mut DwId,
) -> DwStatus {
    call(|| {
        put(id, exclusive!(flock).add_obstacle(&DwCollider::read(collider)?)?.to_bits());
        Ok(())
    })
}

/// Gives an obstacle a new place, velocity or shape at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_flock_set_obstacle(
    flock: *mut DwFlock,
    id: DwId,
    collider: *const DwCollider,
) -> DwStatus {
    call(|| {
        Ok(exclusive!(flock)
            .set_obstacle(ColliderId::from_bits(id), &DwCollider::read(collider)?)?)
    })
}

/// Gives an obstacle the velocity that takes it to a position in so many seconds, pushing boids on its way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_flock_move_obstacle(
    flock: *mut DwFlock,
    id: DwId,
    position: DwVec3,
    seconds: f32,
) -> DwStatus {
    call(|| Ok(exclusive!(flock).move_obstacle(ColliderId::from_bits(id), position, seconds)?))
}

/// Removes an obstacle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_flock_remove_obstacle(flock: *mut DwFlock, id: DwId) -> DwStatus {
    call(|| Ok(exclusive!(flock).remove_obstacle(ColliderId::from_bits(id))?))
}
