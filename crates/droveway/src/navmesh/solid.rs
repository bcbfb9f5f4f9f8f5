//! An obstacle or an area volume that a mesh holds.

use super::layout::Layout;
use crate::error::{Error, require_area};
use crate::geometry::{Bounds, Spot, Volume, most};
use crate::save::{Reader, Writer};

/// How much farther than a radius the corners of a grown footprint may lie.
const OVERSHOOT: f32 = 1.11;

#[derive(Clone, Debug)]
pub(super) struct Solid {
    pub(super) volume: Volume,
    /// `None` for an obstacle.
    pub(super) area: Option<u8>,
    /// The first and the last tile that it may cut, for any body.
    pub(super) tiles: [Spot; 2],
}

impl Solid {
    pub(super) fn new(layout: &Layout, volume: Volume, area: Option<u8>) -> Self {
        let widest = layout.bodies.iter().map(|body| body.radius).fold(0.0, most);
        let margin = if area.is_none() { layout.spots(widest * OVERSHOOT) } else { 0.0 };
        let Bounds { low, high } = volume.bounds();
        Self { tiles: layout.tiles_near([low, high], margin + 1.0), volume, area }
    }

    /// Whether it may cut any tile from a first to a last.
    #[inline]
    pub(super) fn meets(&self, [first, last]: [Spot; 2]) -> bool {
        let low = first.most(self.tiles[0]);
        low.least(last).least(self.tiles[1]) == low
    }

    pub(super) fn write(&self, out: &mut Writer) {
        self.volume.write(out.number(self.area.map_or(0, |area| area + 1)));
    }

    pub(super) fn read(from: &mut Reader, layout: &Layout) -> Result<Self, Error> {
        let area = from.narrow::<u8>()?.checked_sub(1);
        area.map_or(Ok(()), require_area)?;
        Ok(Self::new(layout, Volume::read(from)?, area))
    }
}
