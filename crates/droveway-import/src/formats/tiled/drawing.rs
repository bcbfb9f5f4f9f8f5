//! Where Tiled draws things. All results are in the pixels of its view.

use glam::{DAffine2, DVec2, dvec2};

use super::schema::{Object, Point, Tile, Tileset};
use crate::plan::Outline;

// The high bits of a global tile id. The fourth turns hexagonal tiles.
const FLIPPED_ACROSS: u32 = 1 << 31;
const FLIPPED_DOWN: u32 = 1 << 30;
const TRANSPOSED: u32 = 1 << 29;
pub(super) const ID_BITS: u32 = (1 << 28) - 1;

/// From tiles to the view of an isometric map, whose leftmost corner is at x = 0.
pub(super) fn diamond(tile: DVec2, rows: u32) -> DAffine2 {
    let half = tile / 2.0;
    DAffine2::from_cols(half, dvec2(-half.x, half.y), dvec2(f64::from(rows) * half.x, 0.0))
}

/// A turn clockwise about a point.
pub(super) fn turn(object: &Object, about: DVec2) -> DAffine2 {
    let (sin, cos) = libm::sincos((object.rotation.unwrap_or(0.0) % 360.0).to_radians());
    DAffine2::from_cols(dvec2(cos, sin), dvec2(-sin, cos), about)
        * DAffine2::from_translation(-about)
}

impl Object {
    pub(super) fn position(&self) -> DVec2 {
        dvec2(self.x, self.y)
    }

    pub(super) fn size(&self) -> DVec2 {
        dvec2(self.width.unwrap_or(0.0), self.height.unwrap_or(0.0))
    }

    /// The shape of an object that is no tile. `project` maps its coordinates to the view, where it
    /// is turned. Points and text have none.
    pub(super) fn outline(&self, project: DAffine2) -> Option<Outline> {
        let through = |corners: &[Point], is_closed| Outline {
            corners: corners.iter().map(|it| dvec2(it.x, it.y)).collect(),
            is_closed,
        };
        let size = self.size();
        let outline = match (&self.polygon, &self.polyline) {
            (Some(corners), _) => through(corners, true),
            (_, Some(corners)) => through(corners, false),
            _ if self.point || self.text.is_some() || size == DVec2::ZERO => return None,
            _ if self.ellipse => Outline::rounded(size, size / 2.0),
            _ if self.capsule => Outline::rounded(size, DVec2::splat(size.min_element() / 2.0)),
            _ => Outline::rectangle(DVec2::ZERO, size),
        };
        let placed = project * DAffine2::from_translation(self.position());
        Some(outline.mapped(turn(self, placed.translation) * placed))
    }
}

impl Tileset {
    /// The size of a tile's image.
    pub(super) fn image_size(&self, tile: Option<&Tile>) -> DVec2 {
        let width = tile.and_then(|it| it.width.or(it.imagewidth)).unwrap_or(self.tilewidth);
        let height = tile.and_then(|it| it.height.or(it.imageheight)).unwrap_or(self.tileheight);
        dvec2(width, height).max(DVec2::ONE)
    }

    /// From the coordinates of a tile's collision shapes to the pixels of its image.
    pub(super) fn collider_projection(&self, image: DVec2) -> DAffine2 {
        let grid = self.grid.as_ref().filter(|it| it.orientation == "isometric" && it.height > 0.0);
        grid.map_or(DAffine2::IDENTITY, |grid| {
            DAffine2::from_translation(dvec2(0.0, image.y - grid.height))
                * diamond(dvec2(grid.width, grid.height), 1)
                * DAffine2::from_scale(DVec2::splat(grid.height.recip()))
        })
    }

    /// From the pixels of a tile's image to the view, when it is drawn at `size` from its bottom left
    /// corner at (0, 0), with the flips of `gid`.
    pub(super) fn picture(&self, gid: u32, image: DVec2, size: DVec2) -> DAffine2 {
        let mut scale = size / image;
        if self.fillmode == "preserve-aspect-fit" {
            scale = DVec2::splat(scale.min_element());
        }
        let (axes, shown) = match gid & TRANSPOSED {
            0 => ([DVec2::X, DVec2::Y], size),
            _ => ([DVec2::Y, DVec2::X], dvec2(size.y, size.x)),
        };
        let sign = |flag: u32| if gid & flag == 0 { 1.0 } else { -1.0 };
        let flip = dvec2(sign(FLIPPED_ACROSS), sign(FLIPPED_DOWN));
        let offset = dvec2(self.tileoffset.x, self.tileoffset.y) * scale;
        let centre = dvec2(shown.x, -shown.y) / 2.0 + offset;
        DAffine2::from_cols(axes[0] * flip * scale.x, axes[1] * flip * scale.y, centre)
            * DAffine2::from_translation(-image / 2.0)
    }

    /// The bottom left corner of a tile object of this size, from its position.
    pub(super) fn bottom_left(&self, size: DVec2, is_isometric: bool) -> DVec2 {
        let alignment = match self.objectalignment.as_str() {
            "" | "unspecified" if is_isometric => "bottom",
            "" | "unspecified" => "bottomleft",
            given => given,
        };
        let share = |none: &str, all: &str| match () {
            () if alignment.contains(none) => 0.0,
            () if alignment.contains(all) => 1.0,
            () => 0.5,
        };
        size * dvec2(-share("left", "right"), share("bottom", "top"))
    }
}
