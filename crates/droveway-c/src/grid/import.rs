//! 2D levels from files.

use std::ffi::c_char;

use droveway_import::{GridFormat, GridLevel, GridSettings, Units};

use crate::boundary::{DwStatus, Failure, Locked, Outcome, call, destroy};
use crate::map::{DwMap, Map};
use crate::values::{DwBool, DwVec2, unless_zero};

/// A 2D level that was read from a file: its grid, the costs of its terrain, and its named points.
pub struct DwGridLevel(Locked<GridLevel>);

/// How a 2D level becomes a grid. Zero is the default of every field. A name is a character of a text map, a
/// field of a table, a colour of an image, or a layer, class or entity of Tiled or LDtk.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct DwGridSettings {
    pub struct_size: u32,
    /// Make Y run up, from the level's bottom left corner.
    pub y_up: DwBool,
    /// Where its top left corner lies, or that one.
    pub origin: DwVec2,
    /// 0 is a tile of Tiled or LDtk, or else 1.
    pub cell_size: f32,
    /// The pixels of Tiled or LDtk in a world unit. With 0 a unit is a tile.
    pub pixels_per_unit: f32,
    /// Which level of an LDtk project. Null is the first.
    pub level: *const c_char,
    /// The names of what blocks.
    pub block: *const *const c_char,
    pub block_count: usize,
    /// The names of what is open whatever lies under it.
    pub open: *const *const c_char,
    pub open_count: usize,
    /// The names of terrain. The first becomes area 1.
    pub cost_names: *const *const c_char,
    /// What a unit of length costs in each.
    pub costs: *const f32,
    pub cost_count: usize,
    /// The property or field that holds a cost, or null.
    pub cost_property: *const c_char,
}

impl DwGridSettings {
    unsafe fn read(settings: *const Self) -> Outcome<GridSettings> {
        let settings: Self = record!(settings or default);
        let owned = |&name: &*const c_char| Outcome::Ok(text!(name).to_owned());
        let names = |names: &[*const c_char]| names.iter().map(owned).collect::<Outcome<Vec<_>>>();
        let optional = |name: *const c_char| (!name.is_null()).then(|| owned(&name)).transpose();
        let mut ours =
            GridSettings::default().with_origin(settings.origin).with_y_up(settings.y_up != 0);
        ours.cell_size = unless_zero(settings.cell_size);
        ours.units = unless_zero(settings.pixels_per_unit).map_or(Units::Tiles, Units::Pixels);
        (ours.level, ours.cost_property) =
            (optional(settings.level)?, optional(settings.cost_property)?);
        ours.block = names(list!(settings.block, settings.block_count))?;
        ours.open = names(list!(settings.open, settings.open_count))?;
        let costs = list!(settings.costs, settings.cost_count).iter().copied();
        ours.costs = names(list!(settings.cost_names, settings.cost_count))?
            .into_iter()
            .zip(costs)
            .collect();
        Ok(ours)
    }
}

/// Reads a Tiled, LDtk, Moving AI, text, CSV or image file, by its extension, with the files that it refers to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_grid_level_load(
    path: *const c_char,
    settings: *const DwGridSettings,
    level: *mut *mut DwGridLevel,
) -> DwStatus {
    call(|| {
        let (out, settings) = (out!(level), DwGridSettings::read(settings)?);
        out.hand_over(DwGridLevel(Locked::new(GridLevel::load(text!(path), &settings)?)))
    })
}

/// The same from memory, for a level that refers to no other file. Only the extension of `name` counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_grid_level_parse(
    bytes: *const u8,
    count: usize,
    name: *const c_char,
    settings: *const DwGridSettings,
    level: *mut *mut DwGridLevel,
) -> DwStatus {
    call(|| {
        let (out, name, settings) = (out!(level), text!(name), DwGridSettings::read(settings)?);
        let unknown = || {
            Failure::new(
                DwStatus::Unreadable,
                format!("the extension of {name:?} is not a 2D level's"),
            )
        };
        let level = GridLevel::parse(
            list!(bytes, count),
            GridFormat::of(name).ok_or_else(unknown)?,
            &settings,
        )?;
        out.hand_over(DwGridLevel(Locked::new(level)))
    })
}

/// Makes a map of the level's walls and areas.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_grid_level_map(
    level: *const DwGridLevel,
    map: *mut *mut DwMap,
) -> DwStatus {
    call(|| out!(map).hand_over(DwMap::new(Map::Grid(shared!(level).grid.clone()))))
}

/// Gives the 32 area costs of its terrain, for queries and agents.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_grid_level_area_costs(
    level: *const DwGridLevel,
    costs: *mut f32,
    capacity: usize,
    count: *mut usize,
) -> DwStatus {
    call(|| buffer!(costs, capacity, count).fill_from(&shared!(level).area_costs))
}

/// Gives the names of its objects and entities, each with a newline after it. The count includes a closing NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_grid_level_point_names(
    level: *const DwGridLevel,
    names: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> DwStatus {
    call(|| {
        buffer!(names, capacity, count).fill_lines(shared!(level).points.iter().map(|it| &it.0))
    })
}

/// Gives the place of one of those.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_grid_level_point(
    level: *const DwGridLevel,
    name: *const c_char,
    point: *mut DwVec2,
) -> DwStatus {
    call(|| {
        let name = text!(name);
        let unknown =
            || Failure::new(DwStatus::NotFound, format!("the level has no point {name:?}"));
        out!(point).set(shared!(level).point(name).ok_or_else(unknown)?.into())
    })
}

/// Frees a level. Maps that were made of it stay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dw_grid_level_destroy(level: *mut DwGridLevel) {
    destroy(level);
}
