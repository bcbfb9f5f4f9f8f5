//! Baking a level into a mesh.

use std::ffi::c_char;

use droveway::{BakeProgress, BakeSettings, Baker, Body, NavMesh};

use super::level::DwLevel;
use super::volume::DwVolume;
use crate::boundary::{DwStatus, Failure, Outcome, call, destroy, needed, optional, records};
use crate::map::{DwMap, Map};
use crate::threads::{DwThreads, on};
use crate::values::{DwBool, DwBounds, byte, unless_zero};

/// Shows another thread how far a bake has come, and lets it cancel that.
pub struct DwBakeProgress(BakeProgress);

/// The size and the abilities of one kind of character.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct DwBody {
    pub struct_size: u32,
    /// How far the mesh stays from walls and drops.
    pub radius: f32,
    /// Floors under a lower ceiling are not walkable.
    pub height: f32,
    /// The highest step.
    pub climb: f32,
    /// The steepest floor, in degrees.
    pub slope: f32,
    /// The highest drop that gets one-way links down from its edge.
    pub jump_down: f32,
    /// Null is "default".
    pub name: *const c_char,
}

impl Default for DwBody {
    fn default() -> Self {
        let Body { radius, height, climb, slope, jump_down, .. } = Body::default();
        Self { struct_size: 0, radius, height, climb, slope, jump_down, name: std::ptr::null() }
    }
}

impl DwBody {
    unsafe fn convert(body: &Self) -> Outcome<Body> {
        let ours = Body::default()
            .with_radius(body.radius)
            .with_height(body.height)
            .with_climb(body.climb)
            .with_slope(body.slope)
            .with_jump_down(body.jump_down);
        Ok(if body.name.is_null() { ours } else { ours.with_name(text!(body.name)) })
    }
}

/// What a bake collects from a level, and how finely it works.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct DwBakeSettings {
    pub struct_size: u32,
    /// The width of a voxel. 0 is a third of the smallest radius.
    pub cell_size: f32,
    /// How closely heights are kept. 0 is half the cell size.
    pub cell_height: f32,
    /// The side of a tile, from 16 to 240 cells.
    pub tile_size: u32,
    /// Islands with less area are dropped.
    pub smallest_region: f32,
    /// Bake only the objects on these layers: bit n stands for layer n.
    pub layers: u32,
    /// Keep the floors that lie inside closed solids.
    pub keep_inside_solids: DwBool,
    /// Bake only what lies in this box, unless it is null.
    pub volume: *const DwBounds,
    /// Queries and agents name one by its index. With none, there is the default body.
    pub bodies: *const DwBody,
    pub body_count: usize,
    /// Bake only the objects with these names, and all under them. With none, it takes all.
    pub nodes: *const *const c_char,
    pub node_count: usize,
    /// Volumes that give the floors inside them an area.
    pub area_volumes: *const DwVolume,
    /// The area of each.
    pub areas: *const u32,
    pub area_count: usize,
}

impl Default for DwBakeSettings {
    fn default() -> Self {
        let BakeSettings { tile_size, smallest_region, layers, .. } = BakeSettings::default();
        // All bits are valid in it.
        Self { tile_size, smallest_region, layers, ..unsafe { std::mem::zeroed() } }
    }
}

impl DwBakeSettings {
    pub(super) unsafe fn read(settings: *const Self) -> Outcome<BakeSettings> {
        let settings: Self = record!(settings or default);
        let mut ours = BakeSettings::default()
            .with_cell_size(unless_zero(settings.cell_size))
            .with_cell_height(unless_zero(settings.cell_height))
            .with_tile_size(settings.tile_size)
            .with_smallest_region(settings.smallest_region)
            .with_layers(settings.layers)
            .with_keep_inside_solids(settings.keep_inside_solids != 0);
        ours.volume = optional(settings.volume, "settings.volume")?.map(|&it| it.into());
        if settings.body_count > 0 {
            let bodies = records(settings.bodies, settings.body_count, "settings.bodies")?;
            ours.bodies = bodies.iter().map(|it| DwBody::convert(it)).collect::<Outcome<_>>()?;
        }
        for &node in list!(settings.nodes, settings.node_count) {
            ours.nodes.push(text!(node).to_owned());
        }
        let volumes = records(settings.area_volumes, settings.area_count, "settings.area_volumes")?;
        for (volume, &area) in volumes.iter().zip(list!(settings.areas, settings.area_count)) {
            ours.area_volumes.push((DwVolume::convert(volume)?, byte(area, "area")?));
        }
        Ok(ours)
    }
}

/// Fills in the defaults: a radius of 0.5, a height of 2, a climb of 0.75 and a slope of 45.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_body_default(body: *mut DwBody) -> DwStatus {
    call(|| out_record!(body).set(DwBody::default()))
}

/// Fills in the defaults: the whole level, for the default body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_bake_settings_default(settings: *mut DwBakeSettings) -> DwStatus {
    call(|| out_record!(settings).set(DwBakeSettings::default()))
}

/// Bakes a level. `progress` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_mesh_bake(
    level: *const DwLevel,
    settings: *const DwBakeSettings,
    progress: *const DwBakeProgress,
    threads: *const DwThreads,
    map: *mut *mut DwMap,
) -> DwStatus {
    call(|| {
        let (out, settings, level) = (out!(map), DwBakeSettings::read(settings)?, &*shared!(level));
        let progress = optional(progress, "progress")?;
        let mesh = on(threads, || match progress {
            Some(progress) => Baker::new(level, &settings)?.bake(&progress.0),
            None => NavMesh::bake(level, &settings),
        });
        out.hand_over(DwMap::new(Map::Mesh(mesh?)))
    })
}

/// Bakes again the tiles that a change of the level within a box can affect.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_mesh_rebake(
    map: *mut DwMap,
    level: *const DwLevel,
    settings: *const DwBakeSettings,
    changed: DwBounds,
    threads: *const DwThreads,
) -> DwStatus {
    call(|| {
        let (settings, level, mut map) =
            (DwBakeSettings::read(settings)?, &*shared!(level), exclusive!(map));
        let mesh = map.mesh_mut()?;
        Ok(on(threads, || mesh.rebake(level, &settings, changed.into()))?)
    })
}

/// Gives what looks wrong with a bake, as sentences with a newline after each. The count includes a closing NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_mesh_warnings(
    map: *const DwMap,
    level: *const DwLevel,
    settings: *const DwBakeSettings,
    warnings: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> DwStatus {
    call(|| {
        let (out, settings, level) =
            (buffer!(warnings, capacity, count), DwBakeSettings::read(settings)?, shared!(level));
        out.fill_lines(Baker::new(&level, &settings)?.warnings(shared!(map).mesh()?).iter())
    })
}

/// Gives the index of the body that has a name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_mesh_find_body(
    map: *const DwMap,
    name: *const c_char,
    body: *mut u32,
) -> DwStatus {
    call(|| {
        let name = text!(name);
        let found = shared!(map).mesh()?.bodies().iter().position(|it| it.name == name);
        let unknown = || Failure::new(DwStatus::NotFound, format!("the mesh has no body {name:?}"));
        out!(body).set(found.ok_or_else(unknown)? as u32)
    })
}

/// Makes a handle for a bake that has not started.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_bake_progress_create(progress: *mut *mut DwBakeProgress) -> DwStatus {
    call(|| out!(progress).hand_over(DwBakeProgress(BakeProgress::new())))
}

/// Gives the share of the tiles that are baked, from 0 to 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_bake_progress_fraction(
    progress: *const DwBakeProgress,
    fraction: *mut f32,
) -> DwStatus {
    call(|| out!(fraction).set(needed(progress, "progress")?.0.fraction()))
}

/// Makes the bake, and every later one with this handle, end as cancelled.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_bake_progress_cancel(progress: *mut DwBakeProgress) -> DwStatus {
    call(|| needed(progress, "progress").map(|it| it.0.cancel()))
}

/// Frees the handle, once its bake has returned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_bake_progress_destroy(progress: *mut DwBakeProgress) {
    destroy(progress);
}
