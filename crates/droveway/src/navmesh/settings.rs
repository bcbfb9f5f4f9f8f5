//! What a bake is asked for.

use crate::error::{Error, require, require_area, require_finite, require_not_negative};
use crate::geometry::Volume;
use crate::settings::settings;

settings! {
    /// The size and the abilities of one kind of character: Unity's agent type.
    pub struct Body {
        /// What the body is called. The default is "default".
        name, with_name(into): String = "default".to_owned(),
        /// How far the mesh stays from walls and drops, give or take the voxels: at most 1.5 cells
        /// less or 2.5 more. From 1 to 64 cells; the default is 0.5.
        radius, with_radius: f32 = 0.5,
        /// Floors under a lower ceiling are not walkable. The default is 2.
        height, with_height: f32 = 2.0,
        /// The highest step, which is at most the height. The default is 0.75.
        climb, with_climb: f32 = 0.75,
        /// The steepest floor, in degrees below 90. The default is 45.
        slope, with_slope: f32 = 45.0,
        /// The highest drop that gets one-way links down from its edge. The default, 0, makes none.
        jump_down, with_jump_down: f32 = 0.0,
    }
}

settings! {
    /// What a bake collects from a [`Level`](crate::Level), and how finely it works.
    pub struct BakeSettings {
        /// The bodies to bake for, from 1 to 32. Queries name one by its index here.
        bodies, with_bodies: Vec<Body> = vec![Body::default()],
        /// The width of a voxel. The default is a third of the smallest radius.
        cell_size, with_cell_size(into): Option<f32> = None,
        /// How closely heights are kept: steps, ceilings and floors are measured to an eighth of
        /// it. The default is half the cell size.
        cell_height, with_cell_height(into): Option<f32> = None,
        /// The side of a tile, in cells, from 16 to 240. Smaller tiles are quicker to carve and to
        /// bake again, and slower to search. The default is 128.
        tile_size, with_tile_size: u32 = 128,
        /// Islands with less area are dropped, unless they go on into another tile. The default is 2.
        smallest_region, with_smallest_region: f32 = 2.0,
        /// Keep the floors that lie inside closed solids. Off by default.
        keep_inside_solids, with_keep_inside_solids: bool = false,
        /// Bake only what lies in the box with this least and greatest corner.
        volume, with_volume(into): Option<[[f32; 3]; 2]> = None,
        /// Bake only the objects with these names, and all under them. The default, none, takes all.
        nodes, with_nodes: Vec<String> = Vec::new(),
        /// Bake only the objects on these layers: bit n stands for layer n. The default takes all.
        layers, with_layers: u32 = u32::MAX,
        /// Volumes that give the floors inside them an area. Where they overlap, the higher wins.
        area_volumes, with_area_volumes: Vec<(Volume, u8)> = Vec::new(),
    }
}

impl BakeSettings {
    /// Makes this the only body.
    #[must_use]
    pub fn with_body(self, body: Body) -> Self {
        self.with_bodies(vec![body])
    }

    /// Checks what the layout does not.
    pub(super) fn check_collection(&self) -> Result<(), Error> {
        require_not_negative("the smallest region", self.smallest_region)?;
        if let Some([low, high]) = self.volume {
            require_finite("the volume", [low, high].as_flattened())?;
            let ordered = (0..3).all(|axis| low[axis] < high[axis]);
            require(ordered, "the volume", [low, high], "its least corner, then its greatest")?;
        }
        self.area_volumes
            .iter()
            .try_for_each(|(volume, area)| volume.check().and(require_area(*area)))
    }
}
