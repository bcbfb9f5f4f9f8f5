//! What all tiles of one mesh share: the bodies, and the units that lengths are counted in.
//!
//! Tiles and cells are laid out from the world's origin, so tiles that were baked apart fit together.
//! Across the ground, a mesh counts in spots, 256 to a cell; upward it counts in ticks.

use super::{BakeSettings, Body};
use crate::error::{Error, ErrorKind, require, require_not_negative, require_positive};
use crate::geometry::{Flat, Spot, as_written, least, most};
use crate::save::{Reader, Writer, unreadable};

pub(super) const CELL_BITS: u32 = 8;
pub(super) const SPOTS_PER_CELL: i32 = 1 << CELL_BITS;
pub(super) const TICKS_PER_CELL: i32 = 8;
/// How many cells from the origin a mesh may reach. There a cell is four `f32` values wide.
pub(super) const MAX_CELLS_OUT: i32 = 1 << 21;
/// How many ticks from the origin it may reach.
pub(super) const MAX_TICKS_OUT: i32 = 1 << 28;
const MAX_RADIUS_CELLS: f32 = 64.0;
/// Of a body, in cell heights. Its climb in ticks then fits 16 bits.
const MAX_HEIGHT_CELLS: f32 = 4096.0;

/// The four ways to a neighbour. Each is a left turn from the one before.
pub(super) const WAYS: [Spot; 4] =
    [Spot::new(1, 0), Spot::new(0, 1), Spot::new(-1, 0), Spot::new(0, -1)];

#[derive(Debug, PartialEq)]
pub(super) struct Layout {
    pub(super) cell_size: f32,
    pub(super) cell_height: f32,
    /// In cells.
    pub(super) tile_size: i32,
    pub(super) bodies: Vec<Body>,
    /// A spot and a tick in world units, and the spots in a world unit.
    pub(super) spot: f64,
    pub(super) tick: f64,
    pub(super) spots_per_unit: f64,
}

impl Layout {
    pub(super) fn new(settings: &BakeSettings) -> Result<Self, Error> {
        let BakeSettings { bodies, tile_size, .. } = settings;
        require(
            (1..=32).contains(&bodies.len()),
            "the number of bodies",
            bodies.len(),
            "from 1 to 32",
        )?;
        require(
            (16..=240).contains(tile_size),
            "the tile size",
            tile_size,
            "from 16 to 240 cells",
        )?;
        bodies.iter().try_for_each(|body| require_positive("the radius", body.radius))?;
        let smallest = bodies.iter().map(|body| body.radius).fold(f32::INFINITY, least);
        let cell_size = settings.cell_size.unwrap_or(smallest / 3.0);
        let cell_height = settings.cell_height.unwrap_or(cell_size / 2.0);
        for (name, size) in [("the cell size", cell_size), ("the cell height", cell_height)] {
            require((1e-6..=1e6).contains(&size), name, size, "from 0.000001 to 1,000,000")?;
        }
        let spot = as_written(cell_size) / f64::from(SPOTS_PER_CELL);
        let layout = Self {
            cell_size,
            cell_height,
            tile_size: *tile_size as i32,
            bodies: bodies.clone(),
            spot,
            tick: as_written(cell_height) / f64::from(TICKS_PER_CELL),
            spots_per_unit: 1.0 / spot,
        };
        for body in bodies {
            layout.check(body).map_err(|error| match bodies.len() {
                1 => error,
                _ => error.within(format_args!("the body {:?}", body.name)),
            })?;
        }
        Ok(layout)
    }

    fn check(&self, body: &Body) -> Result<(), Error> {
        let Body { radius, height, climb, slope, jump_down, .. } = *body;
        let (wide, high) = (self.cell_size, self.cell_height);
        let expected = format!("at least the cell size, {wide}: make the cells smaller");
        require(radius >= wide, "the radius", radius, &expected)?;
        let expected = format!("at most 64 times the cell size, {wide}: make the cells larger");
        require(radius <= wide * MAX_RADIUS_CELLS, "the radius", radius, &expected)?;
        require_positive("the height", height)?;
        let expected = format!("from 1 to 4,096 times the cell height, {high}");
        require(
            (high..=high * MAX_HEIGHT_CELLS).contains(&height),
            "the height",
            height,
            &expected,
        )?;
        require_not_negative("the climb", climb)?;
        require(climb <= height, "the climb", climb, &format!("at most the height, {height}"))?;
        require((0.0..90.0).contains(&slope), "the slope", slope, "from 0 to below 90 degrees")?;
        require_not_negative("the highest jump down", jump_down)
    }

    /// Checks the index of a body.
    #[inline]
    pub(super) fn body(&self, index: usize) -> Result<usize, Error> {
        let count = self.bodies.len();
        let refused =
            || Error::invalid("the body", index, &format!("below {count}, the number of bodies"));
        if index < count { Ok(index) } else { Err(refused()) }
    }

    /// Refuses the layout of something else, which `whose` introduces.
    pub(super) fn require_same(&self, other: &Self, whose: &str) -> Result<(), Error> {
        let describe = |it: &Self| {
            format!(
                "cells of {} × {}, tiles of {} and {:?}",
                it.cell_size, it.cell_height, it.tile_size, it.bodies
            )
        };
        let message =
            || format!("{whose} {}, but the mesh has {}", describe(other), describe(self));
        if self == other { Ok(()) } else { Err(Error::new(ErrorKind::InvalidValue, message())) }
    }

    /// The side of a cell in world units, without the rounding of `cell_size` to an `f32`.
    #[inline]
    pub(super) fn cell(&self) -> f64 {
        self.spot * f64::from(SPOTS_PER_CELL)
    }

    /// The side of a tile, in spots.
    #[inline]
    pub(super) fn tile_side(&self) -> i32 {
        self.tile_size * SPOTS_PER_CELL
    }

    /// The least corner of a tile that is within reach, in spots.
    pub(super) fn origin(&self, tile: Spot) -> Spot {
        tile.map(|it| it * self.tile_side())
    }

    pub(super) fn within_reach(&self, tile: Spot) -> bool {
        let farthest = (MAX_CELLS_OUT / self.tile_size + 32).unsigned_abs();
        tile.x.unsigned_abs().max(tile.z.unsigned_abs()) <= farthest
    }

    #[inline]
    pub(super) fn tile_of(&self, at: Spot) -> Spot {
        at.map(|it| it.div_euclid(self.tile_side()))
    }

    /// The first and the last tile within `margin` spots of a box, seen from above.
    pub(super) fn tiles_near(&self, [low, high]: [[f32; 3]; 2], margin: f64) -> [Spot; 2] {
        let corner = |at, by: f64| self.tile_of(Spot::nearest(self.flat(at).map(|it| it + by)));
        [corner(low, -margin), corner(high, margin)]
    }

    /// A world point from above, in spots.
    #[inline]
    pub(super) fn flat(&self, [x, _, z]: [f32; 3]) -> Flat {
        [f64::from(x) * self.spots_per_unit, f64::from(z) * self.spots_per_unit]
    }

    #[inline]
    pub(super) fn world(&self, [x, z]: Flat, y: f32) -> [f32; 3] {
        [(x * self.spot) as f32, y, (z * self.spot) as f32]
    }

    pub(super) fn on_ground(&self, at: Flat, ticks: f64) -> [f32; 3] {
        self.world(at, (ticks * self.tick) as f32)
    }

    /// A world length in spots.
    #[inline]
    pub(super) fn spots(&self, length: f32) -> f64 {
        f64::from(length) * self.spots_per_unit
    }

    /// A world height in ticks, cut off a little beyond what a mesh can reach.
    pub(super) fn ticks(&self, height: f32) -> i32 {
        let limit = f64::from(2 * MAX_TICKS_OUT);
        crate::geometry::round((f64::from(height) / self.tick).clamp(-limit, limit))
    }

    /// How far two heights may differ, in world units, and still be of one floor.
    #[inline]
    pub(super) fn same_floor(&self, body: usize) -> f32 {
        let Body { climb, height, .. } = self.bodies[body];
        least(most(climb, self.cell_size), height / 2.0)
    }

    /// How far the mesh may stay from a wall, in world units.
    pub(super) fn margin(&self, body: usize) -> f32 {
        self.bodies[body].radius + 2.5 * self.cell_size
    }

    pub(super) fn write(&self, out: &mut Writer) {
        out.floats(&[self.cell_size, self.cell_height]).number(self.tile_size as u32);
        out.list(&self.bodies, |it, out| {
            out.bytes(it.name.as_bytes());
            out.floats(&[it.radius, it.height, it.climb, it.slope, it.jump_down]);
        });
    }

    pub(super) fn read(from: &mut Reader) -> Result<Self, Error> {
        let [cell_size, cell_height] = from.floats()?.map(Some);
        let tile_size = from.narrow()?;
        let bodies = from.list(|from| {
            let name =
                str::from_utf8(from.bytes()?).map_err(|_| unreadable("a name is not UTF-8"))?;
            let [radius, height, climb, slope, jump_down] = from.floats()?;
            Ok(Body { name: name.to_owned(), radius, height, climb, slope, jump_down })
        })?;
        Self::new(&BakeSettings { cell_size, cell_height, tile_size, bodies, ..Default::default() })
    }
}
