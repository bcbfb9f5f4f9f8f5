//! Tiles and objects to the pieces of a plan.

use std::fmt::Display;
use std::path::Path;
use std::rc::Rc;

use glam::{DAffine2, DVec2, dvec2};

use super::assets::{Assets, Set, Shelf};
use super::drawing::{ID_BITS, turn};
use super::linear;
use super::schema::{Object, Property};
use crate::error::{Error, quoted};
use crate::placement::Frame;
use crate::plan::{Outline, Piece};

/// Templates and tiles let a small file repeat a large shape without end.
const MOST_CORNERS: usize = 8_000_000;

pub(super) struct Workshop<'a> {
    pub(super) assets: Assets<'a>,
    /// The map's tilesets.
    pub(super) shelf: Shelf,
    pub(super) folder: Option<&'a Path>,
    /// The name of the property that holds a cost.
    pub(super) property: Option<&'a str>,
    pub(super) frame: Frame,
    pub(super) is_isometric: bool,
    /// The size of a tile in the view.
    pub(super) tile: DVec2,
    /// Of all outlines so far.
    pub(super) corners: usize,
}

pub(super) struct Placed {
    pub(super) piece: Piece,
    pub(super) outline: Option<Outline>,
    /// Its name and where it stands, if it has a name.
    pub(super) point: Option<(String, DVec2)>,
}

impl Workshop<'_> {
    /// A tile of a tile layer, measured from the corner of its square.
    pub(super) fn tile(&mut self, gid: u32) -> Result<Piece, Error> {
        let Some((set, id)) = find(&self.shelf, gid) else { return Ok(Piece::default()) };
        let image = set.tileset.image_size(set.tile(id));
        let size = if set.tileset.tilerendersize == "grid" { self.tile } else { image };
        let foot = dvec2(if self.is_isometric { -self.tile.x / 2.0 } else { 0.0 }, self.tile.y);
        let picture = DAffine2::from_translation(foot) * set.tileset.picture(gid, image, size);
        self.drawn_tile(&set, id, linear(self.frame.to_editor).inverse() * picture)
    }

    /// An object of a layer that is moved by `offset` in the view.
    pub(super) fn object(&mut self, object: &Object, offset: DVec2) -> Result<Placed, Error> {
        let (object, shelf) = self.assets.complete(object, self.folder)?;
        let to_tiles = self.frame.to_editor.inverse() * DAffine2::from_translation(offset);
        let project = self.frame.to_editor * DAffine2::from_scale(self.frame.tile.recip());
        let at = project.transform_point2(object.position());
        let (mut piece, outline) = match object.gid {
            None => (Piece::default(), object.outline(project).map(|it| it.mapped(to_tiles))),
            Some(gid) => {
                let missing =
                    || Error::malformed(format!("no tileset has the tile {}", gid & ID_BITS));
                let (set, id) =
                    find(shelf.as_ref().unwrap_or(&self.shelf), gid).ok_or_else(missing)?;
                let image = set.tileset.image_size(set.tile(id));
                let size = DVec2::select(object.size().cmpeq(DVec2::ZERO), image, object.size());
                let foot = at + set.tileset.bottom_left(size, self.is_isometric);
                let picture = to_tiles
                    * turn(&object, at)
                    * DAffine2::from_translation(foot)
                    * set.tileset.picture(gid, image, size);
                let outline = Outline::rectangle(DVec2::ZERO, image).mapped(picture);
                (self.drawn_tile(&set, id, picture)?, Some(outline))
            }
        };
        self.count(&object, outline.as_ref())?;
        let owner = format_args!("object {}", object.id);
        piece.cost = self.cost(&object.properties, owner)?.or(piece.cost);
        if !object.r#type.is_empty() {
            piece.names = vec![object.r#type];
        }
        if !object.name.is_empty() {
            piece.names.insert(0, object.name);
        }
        // An isometric tile stands upright, so the middle of its picture is not over its foot.
        let is_upright = self.is_isometric && object.gid.is_some();
        let middle = outline.as_ref().filter(|_| !is_upright).and_then(Outline::point);
        let point = middle.unwrap_or(to_tiles.transform_point2(at));
        Ok(Placed { point: piece.names.first().map(|name| (name.clone(), point)), piece, outline })
    }

    pub(super) fn cost(
        &self,
        properties: &[Property],
        owner: impl Display,
    ) -> Result<Option<f32>, Error> {
        let found = properties.iter().find(|it| Some(&*it.name) == self.property);
        found.map(|it| it.value.cost(&it.name, owner)).transpose()
    }

    /// `picture` maps the pixels of the tile's image to tiles.
    fn drawn_tile(&mut self, set: &Set, id: u32, picture: DAffine2) -> Result<Piece, Error> {
        let Some(tile) = set.tile(id) else { return Ok(Piece::default()) };
        let owner = format_args!("tile {id} of the tileset {}", quoted(&set.tileset.name));
        let mut piece = Piece { cost: self.cost(&tile.properties, owner)?, ..Piece::default() };
        piece.names.extend(Some(tile.r#type.clone()).filter(|class| !class.is_empty()));
        let project = set.tileset.collider_projection(set.tileset.image_size(Some(tile)));
        for object in tile.objectgroup.iter().flat_map(|group| &group.objects) {
            let (object, _) = self.assets.complete(object, set.folder.as_deref())?;
            let outline = object.outline(project);
            self.count(&object, outline.as_ref())?;
            piece.colliders.extend(outline.map(|it| it.mapped(picture)));
        }
        Ok(piece)
    }

    /// Corners that are only copied count too, and any object takes as long as eight.
    fn count(&mut self, object: &Object, outline: Option<&Outline>) -> Result<(), Error> {
        let written: usize = object.polygon.iter().chain(&object.polyline).map(Vec::len).sum();
        self.corners += outline.map_or(0, |it| it.corners.len()).max(written).max(8);
        if self.corners > MOST_CORNERS {
            let message = "the shapes are over the limit of 8,000,000 corners";
            return Err(Error::too_large(message));
        }
        Ok(())
    }
}

/// The tileset that a global id belongs to, and the tile's id there.
fn find(shelf: &Shelf, gid: u32) -> Option<(Rc<Set>, u32)> {
    let id = gid & ID_BITS;
    let (first, set) = shelf[..shelf.partition_point(|(first, _)| *first <= id)].last()?;
    Some((set.clone(), id - first))
}
