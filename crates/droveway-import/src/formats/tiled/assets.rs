//! The tilesets and templates that a map refers to. Each file is read once, in either format.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::schema::{Object, Template, Tile, Tileset};
use super::{document, xml};
use crate::error::Error;
use crate::file::{beside, read_text};

/// A tileset, with the folder that its own references start from.
pub(super) struct Set {
    /// Its tiles are sorted by id.
    pub(super) tileset: Tileset,
    pub(super) folder: Option<PathBuf>,
}

/// Tilesets, each with the global id of its first tile, in that order.
pub(super) type Shelf = Vec<(u32, Rc<Set>)>;

#[derive(Default)]
pub(super) struct Assets {
    sets: BTreeMap<PathBuf, Rc<Set>>,
    templates: BTreeMap<PathBuf, Rc<(Object, Shelf)>>,
}

impl Set {
    fn new(mut tileset: Tileset, folder: Option<&Path>) -> Rc<Self> {
        tileset.tiles.sort_by_key(|tile| tile.id);
        Rc::new(Self { tileset, folder: folder.map(Path::to_owned) })
    }

    /// Only a tile that has something of its own is listed.
    pub(super) fn tile(&self, id: u32) -> Option<&Tile> {
        let tiles = &self.tileset.tiles;
        tiles.binary_search_by_key(&id, |tile| tile.id).ok().map(|index| &tiles[index])
    }
}

impl Assets {
    pub(super) fn shelf(
        &mut self,
        tilesets: impl IntoIterator<Item = Tileset>,
        folder: Option<&Path>,
    ) -> Result<Shelf, Error> {
        let mut shelf = Shelf::new();
        for tileset in tilesets {
            let first = tileset.firstgid;
            let set = match &tileset.source {
                Some(name) => self.set(folder, name).map_err(|it| it.in_reference("tileset"))?,
                None => Set::new(tileset, folder),
            };
            shelf.push((first, set));
        }
        shelf.sort_by_key(|&(first, _)| first);
        Ok(shelf)
    }

    /// An object with what it takes from its template, and the template's tileset if its tile is
    /// from there.
    pub(super) fn complete(
        &mut self,
        object: &Object,
        folder: Option<&Path>,
    ) -> Result<(Object, Option<Shelf>), Error> {
        let Some(name) = &object.template else { return Ok((object.clone(), None)) };
        let template = self.template(folder, name).map_err(|it| it.in_reference("template"))?;
        let (base, shelf) = &*template;
        let text = |own: &String, base: &String| if own.is_empty() { base } else { own }.clone();
        let has_form = object.point
            || object.ellipse
            || object.capsule
            || object.polygon.is_some()
            || object.polyline.is_some();
        let whole = Object {
            id: object.id,
            name: text(&object.name, &base.name),
            r#type: text(&object.r#type, &base.r#type),
            x: object.x,
            y: object.y,
            width: object.width.or(base.width),
            height: object.height.or(base.height),
            rotation: object.rotation.or(base.rotation),
            gid: object.gid.or(base.gid),
            properties: object.properties.iter().chain(&base.properties).cloned().collect(),
            ..if has_form { object } else { base }.clone()
        };
        Ok((whole, object.gid.is_none().then(|| shelf.clone())))
    }

    fn set(&mut self, folder: Option<&Path>, name: &str) -> Result<Rc<Set>, Error> {
        let path = beside(folder, name)?;
        if !self.sets.contains_key(&path) {
            let tileset = document(&read_text(&path)?, "tileset", xml::tileset);
            let tileset = tileset.and_then(require_size).map_err(|error| error.in_file(&path))?;
            self.sets.insert(path.clone(), Set::new(tileset, path.parent()));
        }
        Ok(self.sets[&path].clone())
    }

    fn template(
        &mut self,
        folder: Option<&Path>,
        name: &str,
    ) -> Result<Rc<(Object, Shelf)>, Error> {
        let path = beside(folder, name)?;
        if !self.templates.contains_key(&path) {
            let read = document(&read_text(&path)?, "template", xml::template).and_then(
                |Template { tileset, object }| Ok((object, self.shelf(tileset, path.parent())?)),
            );
            self.templates.insert(path.clone(), read.map_err(|it| it.in_file(&path))?.into());
        }
        Ok(self.templates[&path].clone())
    }
}

/// Any JSON object would pass for a tileset with no tiles, and the map would lose its walls.
fn require_size(tileset: Tileset) -> Result<Tileset, Error> {
    if tileset.tilewidth > 0.0 || !tileset.tiles.is_empty() {
        return Ok(tileset);
    }
    Err(Error::malformed("this is not a Tiled tileset: it has no tiles and no tile size"))
}
