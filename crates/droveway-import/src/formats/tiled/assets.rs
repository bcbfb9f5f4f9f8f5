//! The tilesets and templates that a map refers to. Each file is read once, in either format.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::schema::{Object, Property, Template, Tile, Tileset};
use super::{document, xml};
use crate::encoding::read_text;
use crate::error::Error;
use crate::limits::check_name;
use crate::references::{Files, beside};

/// A tileset, with the folder that its own references start from.
pub(super) struct Set {
    /// Its tiles are sorted by id.
    pub(super) tileset: Tileset,
    pub(super) folder: Option<PathBuf>,
}

/// Tilesets, each with the global id of its first tile, in that order.
pub(super) type Shelf = Vec<(u32, Rc<Set>)>;

pub(super) struct Assets<'a> {
    /// The name of the property that holds a cost.
    property: Option<&'a str>,
    sets: Files<Set>,
    templates: Files<(Object, Shelf)>,
}

impl Set {
    fn new(
        mut tileset: Tileset,
        folder: Option<&Path>,
        property: Option<&str>,
    ) -> Result<Self, Error> {
        tileset.tiles.sort_by_key(|tile| tile.id);
        for tile in &mut tileset.tiles {
            check_name(&tile.r#type)?;
            keep_only(property, &mut tile.properties);
            for collider in tile.objectgroup.iter_mut().flat_map(|group| &mut group.objects) {
                lighten(collider, None)?;
            }
        }
        Ok(Self { tileset, folder: folder.map(Path::to_owned) })
    }

    /// Only a tile that has something of its own is listed.
    pub(super) fn tile(&self, id: u32) -> Option<&Tile> {
        let tiles = &self.tileset.tiles;
        tiles.binary_search_by_key(&id, |tile| tile.id).ok().map(|index| &tiles[index])
    }
}

impl<'a> Assets<'a> {
    pub(super) fn new(property: Option<&'a str>) -> Self {
        Self { property, sets: Files::default(), templates: Files::default() }
    }

    pub(super) fn shelf(
        &mut self,
        tilesets: Vec<Tileset>,
        folder: Option<&Path>,
    ) -> Result<Shelf, Error> {
        shelf(&mut self.sets, tilesets, folder, self.property)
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

    fn template(
        &mut self,
        folder: Option<&Path>,
        name: &str,
    ) -> Result<Rc<(Object, Shelf)>, Error> {
        self.templates.get(beside(folder, name)?, |path| {
            let Template { tileset, mut object } =
                document(&read_text(path)?, "template", xml::template)?;
            lighten(&mut object, self.property)?;
            Ok((object, shelf(&mut self.sets, tileset, path.parent(), self.property)?))
        })
    }
}

fn shelf(
    sets: &mut Files<Set>,
    tilesets: impl IntoIterator<Item = Tileset>,
    folder: Option<&Path>,
    property: Option<&str>,
) -> Result<Shelf, Error> {
    let read = |path: &Path| {
        let tileset =
            document(&read_text(path)?, "tileset", xml::tileset).and_then(require_size)?;
        Set::new(tileset, path.parent(), property)
    };
    let mut shelf = Shelf::new();
    for tileset in tilesets {
        let first = tileset.firstgid;
        let set = match &tileset.source {
            Some(name) => (beside(folder, name).and_then(|path| sets.get(path, read)))
                .map_err(|error| error.in_reference("tileset"))?,
            None => Rc::new(Set::new(tileset, folder, property)?),
        };
        shelf.push((first, set));
    }
    shelf.sort_by_key(|&(first, _)| first);
    Ok(shelf)
}

/// Makes an object cheap to copy, as a template or a collider is each time that it is placed.
fn lighten(object: &mut Object, property: Option<&str>) -> Result<(), Error> {
    keep_only(property, &mut object.properties);
    [&object.name, &object.r#type]
        .into_iter()
        .chain(&object.template)
        .try_for_each(|it| check_name(it))
}

fn keep_only(name: Option<&str>, properties: &mut Vec<Property>) {
    properties.retain(|it| Some(&*it.name) == name);
    properties.truncate(1);
}

/// Any JSON object would pass for a tileset with no tiles, and the map would lose its walls.
fn require_size(tileset: Tileset) -> Result<Tileset, Error> {
    if tileset.tilewidth > 0.0 || !tileset.tiles.is_empty() {
        return Ok(tileset);
    }
    Err(Error::malformed("this is not a Tiled tileset: it has no tiles and no tile size"))
}
