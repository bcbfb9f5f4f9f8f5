//! TMX, TSX and TX files to the types that Tiled's JSON is read into.

use serde::de::IgnoredAny;

use super::element::{Element, finite};
use super::schema::{
    Chunk, Data, Grid, Layer, Map, Object, Point, Property, Template, Tile, Tileset,
};
use crate::error::{Error, quoted};
use crate::plan::Value;

pub(super) fn map(element: &Element) -> Result<Map, Error> {
    Ok(Map {
        r#type: None,
        orientation: element.optional("orientation"),
        width: element.whole("width")?,
        height: element.whole("height")?,
        tilewidth: element.whole("tilewidth")?,
        tileheight: element.whole("tileheight")?,
        infinite: element.whole::<u8>("infinite")? != 0,
        tilesets: element.each("tileset", tileset)?,
        layers: layers(element)?,
    })
}

pub(super) fn tileset(element: &Element) -> Result<Tileset, Error> {
    let offset = |it: &Element| Ok(Point { x: it.length("x")?, y: it.length("y")? });
    let grid = |it: &Element| {
        let (width, height) = (it.length("width")?, it.length("height")?);
        Ok(Grid { orientation: it.text("orientation"), width, height })
    };
    Ok(Tileset {
        firstgid: element.whole("firstgid")?,
        source: element.optional("source"),
        name: element.text("name"),
        tilewidth: element.length("tilewidth")?,
        tileheight: element.length("tileheight")?,
        tileoffset: element.first("tileoffset", offset)?.unwrap_or_default(),
        objectalignment: element.text("objectalignment"),
        tilerendersize: element.text("tilerendersize"),
        fillmode: element.text("fillmode"),
        grid: element.first("grid", grid)?,
        tiles: element.each("tile", tile)?,
    })
}

pub(super) fn template(element: &Element) -> Result<Template, Error> {
    let object = element.first("object", object)?;
    Ok(Template {
        tileset: element.first("tileset", tileset)?,
        object: object.ok_or_else(|| element.fault("the template has no <object>"))?,
    })
}

fn tile(element: &Element) -> Result<Tile, Error> {
    Ok(Tile {
        id: element.whole("id")?,
        r#type: class(element),
        imagewidth: element.first("image", |it| it.number("width"))?.flatten(),
        imageheight: element.first("image", |it| it.number("height"))?.flatten(),
        width: element.number("width")?,
        height: element.number("height")?,
        properties: properties(element),
        objectgroup: element.first("objectgroup", layer)?,
    })
}

fn layers(parent: &Element) -> Result<Vec<Layer>, Error> {
    let is_layer = |it: &&Element| matches!(&*it.tag, "layer" | "objectgroup" | "group");
    parent.children.iter().filter(is_layer).map(layer).collect()
}

fn layer(element: &Element) -> Result<Layer, Error> {
    let mut layer = Layer {
        r#type: if element.tag == "layer" { "tilelayer" } else { &element.tag }.to_owned(),
        name: element.text("name"),
        offsetx: element.length("offsetx")?,
        offsety: element.length("offsety")?,
        properties: properties(element),
        width: element.whole("width")?,
        height: element.whole("height")?,
        objects: element.each("object", object)?,
        layers: layers(element)?,
        ..Layer::default()
    };
    let Some(holder) = element.named("data").next() else { return Ok(layer) };
    let encoding = holder.text("encoding");
    layer.compression = holder.text("compression");
    layer.chunks = holder.each("chunk", |it| {
        let (width, height) = (it.whole("width")?, it.whole("height")?);
        Ok(Chunk {
            x: it.whole("x")?,
            y: it.whole("y")?,
            width,
            height,
            data: data(it, &encoding)?,
        })
    })?;
    // An empty layer of an infinite map has no chunks, and no tiles of its own either.
    if holder.named("tile").next().is_some() || !holder.content.is_empty() {
        layer.data = Some(data(holder, &encoding)?);
    }
    Ok(layer)
}

fn data(element: &Element, encoding: &str) -> Result<Data, Error> {
    let id = |field: &str| {
        field.parse().map_err(|_| element.fault(format!("{} is not a tile id", quoted(field))))
    };
    match encoding {
        "" => element.each("tile", |it| it.whole("gid")).map(Data::Plain),
        "base64" => Ok(Data::Base64(element.content.clone())),
        "csv" => {
            let fields =
                element.content.split([',', '\n']).map(str::trim).filter(|it| !it.is_empty());
            fields.map(id).collect::<Result<_, _>>().map(Data::Plain)
        }
        _ => Err(element.fault(format!("the encoding {} is unknown", quoted(encoding)))),
    }
}

fn object(element: &Element) -> Result<Object, Error> {
    let has = |tag| element.named(tag).next().is_some();
    Ok(Object {
        id: element.whole("id")?,
        template: element.optional("template"),
        name: element.text("name"),
        r#type: class(element),
        x: element.length("x")?,
        y: element.length("y")?,
        width: element.number("width")?,
        height: element.number("height")?,
        rotation: element.number("rotation")?,
        gid: Some(element.whole("gid")?).filter(|&gid| gid != 0),
        point: has("point"),
        ellipse: has("ellipse"),
        capsule: has("capsule"),
        polygon: element.first("polygon", corners)?,
        polyline: element.first("polyline", corners)?,
        text: has("text").then_some(IgnoredAny),
        properties: properties(element),
    })
}

fn corners(element: &Element) -> Result<Vec<Point>, Error> {
    let corner = |pair: &str| {
        let point = pair.split_once(',').and_then(|(x, y)| finite(x).zip(finite(y)));
        let fault = || element.fault(format!("the corner {} is not two numbers", quoted(pair)));
        point.map(|(x, y)| Point { x, y }).ok_or_else(fault)
    };
    element.text("points").split_whitespace().map(corner).collect()
}

fn properties(owner: &Element) -> Vec<Property> {
    let elements = owner.named("properties").flat_map(|it| it.named("property"));
    let value = |it: &Element| it.optional("value").unwrap_or_else(|| it.content.clone());
    elements.map(|it| Property { name: it.text("name"), value: Value::Text(value(it)) }).collect()
}

fn class(element: &Element) -> String {
    element.optional("type").unwrap_or_else(|| element.text("class"))
}
