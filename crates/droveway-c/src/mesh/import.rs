//! 3D levels from files.

use std::ffi::c_char;

use droveway_import::{LevelFormat, LevelSettings, Up, load_level, parse_level};

use super::level::DwLevel;
use crate::boundary::{DwStatus, Failure, Locked, Outcome, call};
use crate::values::{DwBool, unless_zero};

/// How a model's coordinates become the world's. Zero is the default of every field.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct DwLevelSettings {
    pub struct_size: u32,
    /// World units for each unit of a model, or each pixel of a height map. 0 is 1.
    pub scale: f32,
    /// How far white lies above black in a height map, before the scale. 0 is 10.
    pub height_range: f32,
    /// In the model Z points up, so (x, y, z) becomes (x, z, -y).
    pub z_up: DwBool,
}

impl DwLevelSettings {
    unsafe fn read(settings: *const Self) -> Outcome<LevelSettings> {
        let (it, mut ours): (Self, _) = (record!(settings or default), LevelSettings::default());
        ours.scale = unless_zero(it.scale).unwrap_or(ours.scale);
        ours.height_range = unless_zero(it.height_range).unwrap_or(ours.height_range);
        Ok(ours.with_up(if it.z_up != 0 { Up::Z } else { Up::Y }))
    }
}

/// Reads an OBJ or glTF model, or an image as a height map, by its extension.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_level_load(
    path: *const c_char,
    settings: *const DwLevelSettings,
    level: *mut *mut DwLevel,
) -> DwStatus {
    call(|| {
        let (out, settings) = (out!(level), DwLevelSettings::read(settings)?);
        out.hand_over(DwLevel(Locked::new(load_level(text!(path), &settings)?)))
    })
}

/// The same from memory, for a model that refers to no other file. Only the extension of `name` counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_level_parse(
    bytes: *const u8,
    count: usize,
    name: *const c_char,
    settings: *const DwLevelSettings,
    level: *mut *mut DwLevel,
) -> DwStatus {
    call(|| {
        let (out, name, settings) = (out!(level), text!(name), DwLevelSettings::read(settings)?);
        let unknown = || {
            Failure::new(
                DwStatus::Unreadable,
                format!("the extension of {name:?} is not a 3D level's"),
            )
        };
        let level = parse_level(
            list!(bytes, count),
            LevelFormat::of(name).ok_or_else(unknown)?,
            &settings,
        )?;
        out.hand_over(DwLevel(Locked::new(level)))
    })
}
