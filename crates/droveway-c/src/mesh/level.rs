//! The geometry that a mesh is baked from.

use std::ffi::c_char;

use droveway::{Level, Object, ObjectId};

use crate::boundary::{DwStatus, Failure, Locked, Outcome, call, destroy, needed, put};
use crate::values::{DwBool, DwCell, DwId, DwVec3, byte};

/// The objects of a 3D level. Y is up.
pub struct DwLevel(pub(super) Locked<Level>);

/// The form of a `DwObject`, and the fields that it reads. Solids are centred on its origin.
#[repr(u32)]
#[derive(Clone, Copy, Debug)]
pub enum DwObjectKind {
    /// A parent for others, or a marker.
    Empty,
    /// `vertices` and `indices`. A triangle faces along (b - a) x (c - a), and only one that faces up is a floor.
    Triangles,
    /// `samples`, `spacing` and `heights`.
    HeightField,
    /// `size`.
    Cuboid,
    /// An upright one, by `radius` and `height`.
    Cylinder,
    /// A wedge that rises toward +Z, by `size`.
    Ramp,
    /// Likewise, by `size` and `steps`.
    Stairs,
}

choices!(DwObjectKind: Empty, Triangles, HeightField, Cuboid, Cylinder, Ramp, Stairs);

/// A part of a level. Zero is the default of every field.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct DwObject {
    pub struct_size: u32,
    /// A `DwObjectKind`.
    pub kind: u32,
    /// The object whose transform applies after its own.
    pub parent: DwId,
    pub position: DwVec3,
    /// From +Z toward +X.
    pub degrees: f32,
    /// The full extents.
    pub size: DwVec3,
    pub radius: f32,
    pub height: f32,
    pub steps: u32,
    /// How many there are along X and along Z.
    pub samples: DwCell,
    /// Between samples.
    pub spacing: f32,
    /// From 0 to 31.
    pub layer: u32,
    /// That of its floors, from 0 to 31.
    pub area: u32,
    /// It is in the way, but is never a floor.
    pub unwalkable: DwBool,
    pub name: *const c_char,
    /// The 16 numbers of an affine matrix, with the translation at 12 to 14, in place of `position` and `degrees`.
    pub transform: *const f32,
    pub vertices: *const DwVec3,
    pub vertex_count: usize,
    /// Three for each triangle.
    pub indices: *const u32,
    pub index_count: usize,
    /// Row by row.
    pub heights: *const f32,
    pub height_count: usize,
}

impl DwObject {
    unsafe fn form(object: &Self) -> Outcome<Object> {
        Ok(match DwObjectKind::pick(object.kind)? {
            DwObjectKind::Empty => Object::empty(),
            DwObjectKind::Triangles => {
                let (triangles, []) = list!(object.indices, object.index_count).as_chunks() else {
                    let count = object.index_count;
                    return Err(Failure::invalid(format!(
                        "there are {count} indices, which is no multiple of 3"
                    )));
                };
                let vertices =
                    list!(object.vertices, object.vertex_count).iter().map(|&it| it.into());
                Object::triangles(vertices.collect(), triangles.to_vec())
            }
            DwObjectKind::HeightField => Object::height_field(
                object.samples,
                object.spacing,
                list!(object.heights, object.height_count).to_vec(),
            ),
            DwObjectKind::Cuboid => Object::cuboid(object.size),
            DwObjectKind::Cylinder => Object::cylinder(object.radius, object.height),
            DwObjectKind::Ramp => Object::ramp(object.size),
            DwObjectKind::Stairs => Object::stairs(object.size, object.steps),
        })
    }

    unsafe fn read(object: *const Self) -> Outcome<Object> {
        let object: Self = record!(object);
        let mut ours = Self::form(&object)?
            .with_layer(byte(object.layer, "layer")?)
            .with_area(byte(object.area, "area")?);
        ours = match object.transform.is_null() {
            true => ours.turned(object.degrees).at(object.position),
            false => ours.with_transform(*needed(object.transform.cast(), "object.transform")?),
        };
        if !object.name.is_null() {
            ours = ours.with_name(text!(object.name));
        }
        if object.parent != 0 {
            ours = ours.with_parent(ObjectId::from_bits(object.parent));
        }
        Ok(if object.unwalkable != 0 { ours.unwalkable() } else { ours })
    }
}

/// Makes a level with no objects.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_level_create(level: *mut *mut DwLevel) -> DwStatus {
    call(|| out!(level).hand_over(DwLevel(Locked::new(Level::new()))))
}

/// Adds a copy of an object. Here and elsewhere, `id` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_level_add(
    level: *mut DwLevel,
    object: *const DwObject,
    id: *mut DwId,
) -> DwStatus {
    call(|| {
        put(id, exclusive!(level).add(DwObject::read(object)?)?.to_bits());
        Ok(())
    })
}

/// Removes an object, and all under it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_level_remove(level: *mut DwLevel, id: DwId) -> DwStatus {
    call(|| Ok(exclusive!(level).remove(ObjectId::from_bits(id))?))
}

/// Puts an object, and all under it, on a layer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_level_set_layer(level: *mut DwLevel, id: DwId, layer: u32) -> DwStatus {
    call(|| Ok(exclusive!(level).set_layer(ObjectId::from_bits(id), byte(layer, "layer")?)?))
}

/// Gives an area to an object and all under it. A negative one makes them unwalkable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_level_set_area(level: *mut DwLevel, id: DwId, area: i32) -> DwStatus {
    call(|| {
        let area = u32::try_from(area).ok().map(|it| byte(it, "area")).transpose()?;
        Ok(exclusive!(level).set_area(ObjectId::from_bits(id), area)?)
    })
}

/// Gives the first object that has a name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_level_find(
    level: *const DwLevel,
    name: *const c_char,
    id: *mut DwId,
) -> DwStatus {
    call(|| {
        let name = text!(name);
        let found = shared!(level).objects().find(|it| it.1 == name).map(|it| it.0.to_bits());
        out!(id).set(found.ok_or_else(|| {
            Failure::new(DwStatus::NotFound, format!("the level has no object {name:?}"))
        })?)
    })
}

/// Gives the middle of the bottom of an object's bounds, or its origin if it has no triangles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_level_position(
    level: *const DwLevel,
    id: DwId,
    position: *mut DwVec3,
) -> DwStatus {
    call(|| out!(position).set(shared!(level).position(ObjectId::from_bits(id))?.into()))
}

/// Frees a level. Meshes that were baked from it stay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_level_destroy(level: *mut DwLevel) {
    destroy(level);
}
