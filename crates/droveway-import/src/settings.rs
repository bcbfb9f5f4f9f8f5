//! How a 2D level becomes a grid.

use std::fmt::Display;

use crate::error::{Error, quoted};

/// Area 0 is plain ground, which leaves this many for terrain.
pub(crate) const MOST_AREAS: usize = 31;

/// What one world unit is in a Tiled or LDtk level.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Units {
    /// One tile, whatever its width and height.
    #[default]
    Tiles,
    /// This many pixels. An isometric tile counts as a square with the side of its height, as in
    /// the coordinates of Tiled's objects.
    Pixels(f32),
}

/// How a 2D level becomes a grid.
///
/// [`block`](Self::block), [`open`](Self::open) and [`costs`](Self::costs) hold names:
///
/// | Format | A name is |
/// | --- | --- |
/// | Text, Moving AI | A character |
/// | CSV | A number or a word |
/// | An image | A colour such as `#8b4513`, or a grey from 0 to 255 |
/// | Tiled | A layer or a group; or else the class of tiles or objects, or the name of objects |
/// | LDtk | A layer; or else an IntGrid value, by number or name, or an entity |
///
/// `GROUP/LAYER` and `LAYER:VALUE` tell apart those that share a name.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct GridSettings {
    /// Where the level's top left corner lies in the world. The default is (0, 0).
    pub origin: [f32; 2],
    /// The width of a cell, in world units. In a Tiled or LDtk level the default is a tile's, and a
    /// smaller one follows shapes more closely. In other files a cell is always one character,
    /// field or pixel, and the default is 1.
    pub cell_size: Option<f32>,
    /// What a world unit is in a Tiled or LDtk level. The default is a tile.
    pub units: Units,
    /// Make Y run up, from the level's bottom left corner at the [`origin`](Self::origin). An
    /// infinite map has no bottom, so its Y is negated. Off by default.
    pub y_up: bool,
    /// The name of a level of an LDtk project. The default is the first.
    pub level: Option<String>,
    /// What blocks. In a Tiled or LDtk level it replaces what the file marks as collision, unless
    /// `@marked` is one of the names.
    pub block: Vec<String>,
    /// What is open whatever lies under it, such as a bridge. If nothing in a Tiled or LDtk level
    /// blocks, all else is blocked.
    pub open: Vec<String>,
    /// Terrain, and what a unit of length costs in it, from 1/256 to 65,536. The first becomes area
    /// 1, and so on up to 31.
    pub costs: Vec<(String, f32)>,
    /// The property of Tiled's tiles, objects and layers, or the field of LDtk's entities, that
    /// holds a cost. Each cost other than 1 gets an area after those of [`costs`](Self::costs),
    /// the cheapest first.
    pub cost_property: Option<String>,
    pub(crate) is_for_tables: bool,
}

/// Says that the grid will be prepared. One that is too large for that is then refused by its size, not once it is built.
#[cfg(feature = "internal")]
pub fn expect_tables(settings: &mut GridSettings) {
    settings.is_for_tables = true;
}

impl GridSettings {
    /// Sets [`origin`](Self::origin).
    #[must_use]
    pub fn with_origin(self, origin: impl Into<[f32; 2]>) -> Self {
        Self { origin: origin.into(), ..self }
    }

    /// Sets [`cell_size`](Self::cell_size).
    #[must_use]
    pub fn with_cell_size(self, cell_size: f32) -> Self {
        Self { cell_size: Some(cell_size), ..self }
    }

    /// Sets [`units`](Self::units).
    #[must_use]
    pub fn with_units(self, units: Units) -> Self {
        Self { units, ..self }
    }

    /// Sets [`y_up`](Self::y_up).
    #[must_use]
    pub fn with_y_up(self, y_up: bool) -> Self {
        Self { y_up, ..self }
    }

    /// Sets [`level`](Self::level).
    #[must_use]
    pub fn with_level(self, name: impl Into<String>) -> Self {
        Self { level: Some(name.into()), ..self }
    }

    /// Adds a name to [`block`](Self::block).
    #[must_use]
    pub fn with_block(mut self, name: impl Into<String>) -> Self {
        self.block.push(name.into());
        self
    }

    /// Adds a name to [`open`](Self::open).
    #[must_use]
    pub fn with_open(mut self, name: impl Into<String>) -> Self {
        self.open.push(name.into());
        self
    }

    /// Adds to [`costs`](Self::costs), or changes the cost of a name that is there.
    #[must_use]
    pub fn with_cost(mut self, name: impl Into<String>, cost: f32) -> Self {
        let name = name.into();
        match self.costs.iter_mut().find(|(known, _)| *known == name) {
            Some((_, old)) => *old = cost,
            None => self.costs.push((name, cost)),
        }
        self
    }

    /// Sets [`cost_property`](Self::cost_property).
    #[must_use]
    pub fn with_cost_property(self, name: impl Into<String>) -> Self {
        Self { cost_property: Some(name.into()), ..self }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let pixels = if let Units::Pixels(count) = self.units { Some(count) } else { None };
        for (name, value) in [("cell size", self.cell_size), ("number of pixels a unit", pixels)] {
            if let Some(value) = value {
                check_positive(name, value)?;
            }
        }
        check_area_count(self.costs.len())?;
        for (name, cost) in &self.costs {
            check_cost(format_args!("the cost of {}", quoted(name)), *cost)?;
        }
        let mut walkable = self.open.iter().chain(self.costs.iter().map(|(name, _)| name));
        walkable.find(|name| self.block.contains(name)).map_or(Ok(()), |name| {
            Err(Error::settings(format!("{} is named both to block and to walk on", quoted(name))))
        })
    }
}

pub(crate) fn check_positive(name: &str, value: f32) -> Result<(), Error> {
    if value.is_finite() && value > 0.0 {
        return Ok(());
    }
    Err(Error::settings(format!("the {name} is {value}, but must be finite and above 0")))
}

pub(crate) fn check_cost(what: impl Display, cost: f32) -> Result<f32, Error> {
    if (1.0 / 256.0..=65_536.0).contains(&cost) {
        return Ok(cost);
    }
    Err(Error::settings(format!("{what} is {cost}, but must be from 1/256 to 65,536")))
}

pub(crate) fn check_area_count(count: usize) -> Result<(), Error> {
    if count <= MOST_AREAS {
        return Ok(());
    }
    Err(Error::settings(format!("there are {count} costs, but a grid has areas for {MOST_AREAS}")))
}
