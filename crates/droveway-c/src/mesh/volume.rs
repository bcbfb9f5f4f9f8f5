//! Upright solids.

use droveway::Volume;

use crate::boundary::Outcome;
use crate::values::{DwVec2, DwVec3};

/// The form of a `DwVolume`, and the fields that it reads.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum DwVolumeKind {
    /// `centre`, `size` and `degrees`.
    Cuboid,
    /// `centre`, `radius` and `height`.
    Cylinder,
    /// `centre` and `radius`. On a mesh it counts as the cylinder around it.
    Sphere,
    /// The convex hull of `points`, from `bottom` to `top`.
    Prism,
}

choices!(DwVolumeKind: Cuboid, Cylinder, Sphere, Prism);

/// An upright convex solid.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct DwVolume {
    pub struct_size: u32,
    /// A `DwVolumeKind`.
    pub kind: u32,
    pub centre: DwVec3,
    /// The full extents.
    pub size: DwVec3,
    /// From +Z toward +X.
    pub degrees: f32,
    pub radius: f32,
    pub height: f32,
    pub bottom: f32,
    pub top: f32,
    /// Their X and Z.
    pub points: *const DwVec2,
    pub point_count: usize,
}

impl DwVolume {
    pub(crate) unsafe fn read(volume: *const Self) -> Outcome<Volume> {
        Self::convert(&record!(volume))
    }

    pub(super) unsafe fn convert(volume: &Self) -> Outcome<Volume> {
        Ok(match DwVolumeKind::pick(volume.kind)? {
            DwVolumeKind::Cuboid => Volume::cuboid(volume.centre, volume.size, volume.degrees),
            DwVolumeKind::Cylinder => Volume::cylinder(volume.centre, volume.radius, volume.height),
            DwVolumeKind::Sphere => Volume::sphere(volume.centre, volume.radius),
            DwVolumeKind::Prism => Volume::prism(
                list!(volume.points, volume.point_count).iter().copied(),
                volume.bottom,
                volume.top,
            ),
        })
    }
}
