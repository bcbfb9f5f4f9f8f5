//! The flags that say how a 3D level is read and baked.

use anyhow::Result;
use clap::ValueEnum;
use droveway::{BakeSettings, Volume};
use droveway_import::{LevelSettings, Up};

use super::values::{corners, finite, marking};
use super::{BAKING, READING};
use crate::space::{Model, objects_named};

#[derive(clap::Args)]
#[command(next_help_heading = READING)]
pub struct Reading {
    /// Multiply the model by this, to bring it to metres [default: 1]
    #[arg(long, value_name = "F", value_parser = finite)]
    scale: Option<f32>,
    /// The model's upward axis [default: y]
    #[arg(long, value_name = "AXIS", ignore_case = true)]
    up: Option<Axis>,
    /// The height of white in a height map, before --scale [default: 10]
    #[arg(long, value_name = "H", value_parser = finite)]
    pub height_range: Option<f32>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Axis {
    Y,
    Z,
}

impl Reading {
    pub fn settings(&self) -> LevelSettings {
        let mut settings = LevelSettings::default();
        set(&mut settings.scale, self.scale);
        set(&mut settings.up, self.up.map(|axis| if axis == Axis::Z { Up::Z } else { Up::Y }));
        set(&mut settings.height_range, self.height_range);
        settings
    }

    /// The same, as overrides of a scene's keys.
    pub fn overrides(&self) -> impl Iterator<Item = String> {
        let keys = [
            self.scale.map(|scale| format!("scale={scale:?}")),
            self.up.map(|axis| format!("up={}", if axis == Axis::Z { 'z' } else { 'y' })),
            self.height_range.map(|range| format!("height_range={range:?}")),
        ];
        keys.into_iter().flatten().map(|key| format!("navmesh.{key}"))
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = BAKING)]
pub struct Recipe {
    /// The body's height: lower ceilings are not walkable [default: 2]
    #[arg(long, value_name = "H", value_parser = finite)]
    height: Option<f32>,
    /// The highest step [default: 0.75]
    #[arg(long, value_name = "C", value_parser = finite)]
    climb: Option<f32>,
    /// The steepest floor [default: 45]
    #[arg(long, value_name = "DEGREES", value_parser = finite)]
    slope: Option<f32>,
    /// Link the top of each drop up to this high to its foot, one way
    #[arg(long, value_name = "H", value_parser = finite)]
    jump_down: Option<f32>,
    /// The height of a voxel [default: half the cell size]
    #[arg(long, value_name = "S", value_parser = finite)]
    cell_height: Option<f32>,
    /// The width of a tile [default: 128]
    #[arg(long, value_name = "CELLS")]
    tile_size: Option<u32>,
    /// Drop islands with less area than this [default: 2]
    #[arg(long, value_name = "AREA", value_parser = finite)]
    smallest_region: Option<f32>,
    /// Keep the floors that lie inside closed solids
    #[arg(long)]
    keep_inside_solids: bool,
    /// Bake only what lies in this box, in the mesh's units
    #[arg(long, value_name = "X,Y,Z:X,Y,Z", value_parser = corners, allow_hyphen_values = true)]
    volume: Option<[[f32; 3]; 2]>,
    /// Bake only this object and those under it; can be repeated
    #[arg(long, value_name = "NAME")]
    node: Vec<String>,
    /// Give an area from 0 to 31 to an object, or to a box X,Y,Z:X,Y,Z; can be repeated
    #[arg(long, value_name = "NAME=AREA", value_parser = marking, allow_hyphen_values = true)]
    area: Vec<(String, u8)>,
    /// Make an object one that is in the way but is never a floor; can be repeated
    #[arg(long, value_name = "NAME")]
    unwalkable: Vec<String>,
}

impl Recipe {
    pub fn mark_areas(&self, model: &mut Model) -> Result<()> {
        let areas = self.area.iter().map(|(place, area)| (place, Some(*area)));
        for (place, area) in areas.chain(self.unwalkable.iter().map(|name| (name, None))) {
            if let Some(([low, high], area)) = corners(place).ok().zip(area) {
                let centre = [0, 1, 2].map(|i| low[i].midpoint(high[i]));
                let size = [0, 1, 2].map(|i| high[i] - low[i]);
                model.settings.area_volumes.push((Volume::cuboid(centre, size, 0.0), area));
                continue;
            }
            for id in objects_named(&model.level, place)? {
                model.level.set_area(id, area)?;
            }
        }
        Ok(())
    }

    /// Overrides what a model has from its scene, or by default. The measures go to one body.
    pub fn override_settings(&self, settings: &mut BakeSettings, body: usize) {
        let body = &mut settings.bodies[body];
        set(&mut body.height, self.height);
        set(&mut body.climb, self.climb);
        set(&mut body.slope, self.slope);
        set(&mut body.jump_down, self.jump_down);
        settings.cell_height = self.cell_height.or(settings.cell_height);
        set(&mut settings.tile_size, self.tile_size);
        set(&mut settings.smallest_region, self.smallest_region);
        settings.keep_inside_solids |= self.keep_inside_solids;
        settings.volume = self.volume.or(settings.volume);
        if !self.node.is_empty() {
            settings.nodes.clone_from(&self.node);
        }
    }
}

fn set<T>(setting: &mut T, flag: Option<T>) {
    if let Some(value) = flag {
        *setting = value;
    }
}
