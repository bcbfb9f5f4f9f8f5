//! Questions about the mesh around a point.

use crate::boundary::{DwStatus, call};
use crate::map::DwMap;
use crate::path::{DwPathOptions, DwPathfinder};
use crate::values::{DwBool, DwVec3};

/// A point that a query found on a mesh.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct DwHit {
    pub struct_size: u32,
    /// Whether the point that was given snaps to the mesh. If not, the rest is 0.
    pub found: DwBool,
    /// Whether a ray got to its target.
    pub clear: DwBool,
    pub point: DwVec3,
    /// At a wall, the level unit vector that points away from it. Otherwise 0.
    pub normal: DwVec3,
    /// To the nearest wall, seen from above.
    pub distance: f32,
}

impl DwHit {
    fn at(point: [f32; 3]) -> Self {
        Self { found: 1, point: point.into(), ..Self::default() }
    }
}

/// Gives where a point snaps to: the floor beneath it, or else the nearest point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_mesh_nearest(
    map: *const DwMap,
    point: DwVec3,
    options: *const DwPathOptions,
    hit: *mut DwHit,
) -> DwStatus {
    call(|| {
        let nearest = shared!(map).mesh()?.nearest(point, &DwPathOptions::read(options)?)?;
        out_record!(hit).set(nearest.map(DwHit::at).unwrap_or_default())
    })
}

/// Walks straight toward a point, as seen from above, until a wall, a drop or a masked area is in the way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_mesh_ray(
    map: *const DwMap,
    from: DwVec3,
    to: DwVec3,
    options: *const DwPathOptions,
    hit: *mut DwHit,
) -> DwStatus {
    call(|| {
        let ray = shared!(map).mesh()?.ray(from, to, &DwPathOptions::read(options)?)?;
        let found = ray.map(|it| DwHit {
            clear: it.clear.into(),
            normal: it.normal.unwrap_or_default().into(),
            ..DwHit::at(it.end)
        });
        out_record!(hit).set(found.unwrap_or_default())
    })
}

/// Gives the nearest point at which the floor ends.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_mesh_nearest_wall(
    finder: *mut DwPathfinder,
    map: *const DwMap,
    point: DwVec3,
    options: *const DwPathOptions,
    hit: *mut DwHit,
) -> DwStatus {
    call(|| {
        let options = DwPathOptions::read(options)?;
        let wall =
            exclusive!(finder).on_mesh.nearest_wall(shared!(map).mesh()?, point, &options)?;
        let found = wall.map(|it| DwHit {
            normal: it.normal.into(),
            distance: it.distance,
            ..DwHit::at(it.point)
        });
        out_record!(hit).set(found.unwrap_or_default())
    })
}

/// Gives a point that can be reached from `centre` and is within `radius` of it. Equal seeds give equal points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_mesh_random_point(
    finder: *mut DwPathfinder,
    map: *const DwMap,
    centre: DwVec3,
    radius: f32,
    seed: u64,
    options: *const DwPathOptions,
    hit: *mut DwHit,
) -> DwStatus {
    call(|| {
        let options = DwPathOptions::read(options)?;
        let point = exclusive!(finder).on_mesh.random_point(
            shared!(map).mesh()?,
            centre,
            radius,
            seed,
            &options,
        )?;
        out_record!(hit).set(point.map(DwHit::at).unwrap_or_default())
    })
}
