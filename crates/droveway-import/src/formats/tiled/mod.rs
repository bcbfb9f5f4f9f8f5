//! Maps of the Tiled editor, as TMX or JSON.
//!
//! Either kind of map may refer to either kind of tileset and template, and a small layer may unpack
//! to any size. So both are read here, into one `schema`, and not by the `tiled` crate.

mod assets;
mod census;
mod data;
mod drawing;
mod element;
mod layers;
mod pieces;
mod schema;
mod xml;

use std::collections::HashSet;
use std::path::Path;
use std::rc::Rc;

use glam::{DAffine2, DVec2, dvec2};
use serde::de::DeserializeOwned;

use self::assets::Assets;
use self::element::Element;
use self::layers::Reader;
use self::pieces::Workshop;
use self::schema::{Layer, Map};
use super::hollow::parse_checked;
use crate::GridSettings;
use crate::error::{Error, ErrorKind, quoted};
use crate::json;
use crate::placement::{Frame, Placement};
use crate::plan::Plan;

pub(crate) fn parse(
    text: &str,
    folder: Option<&Path>,
    settings: &GridSettings,
) -> Result<Plan, Error> {
    // A map that is too large is refused before its layers are unpacked.
    let check = |map: &Map| {
        Placement::of_tiles(&frame(map, is_isometric(map)?)?, settings)?;
        layers::check_limits(&map.layers)
    };
    let map = parse_checked(
        text,
        (census::tiles(text), census::FILLER),
        |it| document(it, "map", xml::map),
        check,
    )?;
    let is_isometric = is_isometric(&map)?;
    let frame = frame(&map, is_isometric)?;

    let (mut plan, property) = (Plan::new(frame), settings.cost_property.as_deref());
    let (mut assets, mut seen) = (Assets::new(property), HashSet::new());
    let shelf = assets.shelf(map.tilesets, folder)?;
    let sets = shelf.iter().filter(|(_, set)| seen.insert(Rc::as_ptr(set)));
    for tile in sets.flat_map(|(_, set)| &set.tileset.tiles) {
        plan.vocabulary.extend(Some(tile.r#type.clone()).filter(|class| !class.is_empty()));
        plan.knows_property |= tile.properties.iter().any(|it| Some(&*it.name) == property);
    }
    let workshop = Workshop {
        assets,
        shelf,
        folder,
        property,
        frame,
        is_isometric,
        tile: dvec2(map.tilewidth.into(), map.tileheight.into()),
        corners: 0,
    };
    Reader::new(workshop, plan, map.infinite).read(map.layers)
}

fn document<T: DeserializeOwned>(
    text: &str,
    root: &str,
    from_xml: fn(&Element) -> Result<T, Error>,
) -> Result<T, Error> {
    census::check_counts(text)?;
    if census::is_xml(text) {
        return match Element::parse(text)? {
            element if element.tag == root => from_xml(&element),
            other => Err(other.fault(format!("this is a <{}>, not a Tiled <{root}>", other.tag))),
        };
    }
    json::parse(text, &format!("a Tiled {root}")).map_err(|error| {
        // Tiled once wrote properties and tiles as tables.
        let is_old = error.to_string().contains("map, expected a sequence");
        if is_old { error.with_help("save it with Tiled 1.2 or later") } else { error }
    })
}

fn is_isometric(map: &Map) -> Result<bool, Error> {
    match (map.orientation.as_deref(), map.r#type.as_deref()) {
        (Some("orthogonal"), _) => Ok(false),
        (Some("isometric"), _) => Ok(true),
        (Some(other), _) => {
            let message = format!(
                "the map is {}, and only orthogonal and isometric maps are read",
                quoted(other)
            );
            Err(Error::new(ErrorKind::Unsupported, message))
        }
        (None, Some(kind @ ("tileset" | "template" | "world"))) => {
            Err(Error::malformed(format!("this is a Tiled {kind}, not a map")))
        }
        (None, _) => Err(Error::malformed("this is not a Tiled map: it has no `orientation`")),
    }
}

fn frame(map: &Map, is_isometric: bool) -> Result<Frame, Error> {
    let size = dvec2(map.width.into(), map.height.into());
    let tile = dvec2(map.tilewidth.into(), map.tileheight.into());
    let mut frame = Frame::upright(size, tile);
    if is_isometric {
        frame.tile = DVec2::splat(tile.y);
        frame.to_editor = drawing::diamond(tile, map.height);
    }
    if map.infinite {
        frame.baseline = 0.0;
        frame.corners = chunk_bounds(&map.layers).unwrap_or(frame.corners);
    }
    let size = frame.corners[1] - frame.corners[0];
    if size.min(tile).min_element() < 1.0 {
        let ([columns, rows], [width, height]) = (size.to_array(), tile.to_array());
        let message = format!("the map has {columns} × {rows} tiles of {width} × {height} pixels");
        return Err(Error::malformed(message + ", but each of these must be at least 1"));
    }
    Ok(frame)
}

fn chunk_bounds(layers: &[Layer]) -> Option<[DVec2; 2]> {
    let own = layers.iter().flat_map(|layer| &layer.chunks).map(|chunk| {
        let corner = dvec2(chunk.x.into(), chunk.y.into());
        [corner, corner + dvec2(chunk.width.into(), chunk.height.into())]
    });
    let all = own.chain(layers.iter().filter_map(|group| chunk_bounds(&group.layers)));
    all.reduce(|[a, b], [c, d]| [a.min(c), b.max(d)])
}

/// The same map without its translation, for offsets.
fn linear(map: DAffine2) -> DAffine2 {
    DAffine2::from_mat2(map.matrix2)
}
