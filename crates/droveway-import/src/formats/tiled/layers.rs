//! Tiled's tree of layers to the list that a plan has.

use std::collections::BTreeMap;

use droveway::Grid;
use glam::{DVec2, dvec2};

use super::data::tile_ids;
use super::pieces::Workshop;
use super::schema::{self, Chunk, Data, Object};
use crate::error::{Error, quoted};
use crate::limits::check_name;
use crate::plan::{Layer, Layout, Piece, Plan, Sheet, index_squares};

/// In all layers together: two of the largest grid.
const MOST_TILES: u64 = 128_000_000;

pub(super) struct Reader<'a> {
    workshop: Workshop<'a>,
    plan: Plan,
    is_infinite: bool,
}

/// What a layer has from itself and the groups around it.
#[derive(Default)]
struct Inherited {
    path: Vec<String>,
    /// In the pixels of the view.
    offset: DVec2,
    cost: Option<f32>,
}

/// Goes by the sizes that the layers state, so nothing has been unpacked when they are refused.
pub(super) fn check_limits(layers: &[schema::Layer]) -> Result<(), Error> {
    check_names(layers, "")?;
    if count_tiles(layers)? > MOST_TILES {
        return Err(Error::too_large(
            "the map is over the limit of 128,000,000 tiles in all layers",
        ));
    }
    Ok(())
}

/// `groups` are the names of those around the layers, each with a slash.
fn check_names(layers: &[schema::Layer], groups: &str) -> Result<(), Error> {
    layers.iter().try_for_each(|layer| {
        let path = format!("{groups}{}", layer.name);
        check_name(&path).and_then(|()| check_names(&layer.layers, &(path + "/")))
    })
}

fn count_tiles(layers: &[schema::Layer]) -> Result<u64, Error> {
    let mut count = 0;
    for layer in layers {
        let own = layer.data.as_ref().map(|_| (layer.width, layer.height));
        for (width, height) in layer.chunks.iter().map(|it| (it.width, it.height)).chain(own) {
            let tiles = u64::from(width) * u64::from(height);
            if tiles > Grid::MAX_CELLS {
                let name = quoted(&layer.name);
                return Err(Error::too_large(format!(
                    "the layer {name} has {width} × {height} tiles, over the limit of 64,000,000"
                )));
            }
            count += tiles;
        }
        count += count_tiles(&layer.layers)?;
    }
    Ok(count)
}

impl<'a> Reader<'a> {
    pub(super) fn new(workshop: Workshop<'a>, plan: Plan, is_infinite: bool) -> Self {
        Self { workshop, plan, is_infinite }
    }

    pub(super) fn read(mut self, layers: Vec<schema::Layer>) -> Result<Plan, Error> {
        self.group(layers, &Inherited::default()).map(|()| self.plan)
    }

    fn group(&mut self, layers: Vec<schema::Layer>, outer: &Inherited) -> Result<(), Error> {
        for layer in layers {
            let title = format!("the layer {}", quoted(&layer.name));
            let own = Inherited {
                path: outer.path.iter().chain([&layer.name]).cloned().collect(),
                offset: outer.offset + dvec2(layer.offsetx, layer.offsety),
                cost: self.workshop.cost(&layer.properties, &title)?.or(outer.cost),
            };
            self.plan.knows_property |= own.cost.is_some();
            let content = match layer.r#type.as_str() {
                "tilelayer" => self.tiles(layer, own.offset),
                "objectgroup" => self.objects(&layer.objects, own.offset),
                // A group, or an image, which has no layers.
                _ => {
                    self.group(layer.layers, &own)?;
                    continue;
                }
            };
            let (mut pieces, layout) = content.map_err(|error| error.within(title))?;
            pieces.iter_mut().for_each(|piece| piece.cost = piece.cost.or(own.cost));
            self.plan.layers.push(Layer { path: own.path, is_int_grid: false, pieces, layout });
        }
        Ok(())
    }

    fn tiles(
        &mut self,
        layer: schema::Layer,
        offset: DVec2,
    ) -> Result<(Vec<Piece>, Layout), Error> {
        let schema::Layer { width, height, data, mut chunks, compression, .. } = layer;
        let data =
            data.or((!self.is_infinite && chunks.is_empty()).then_some(Data::Plain(Vec::new())));
        chunks.extend(data.map(|data| Chunk { x: 0, y: 0, width, height, data }));
        let shift = self.plan.frame.to_editor.inverse().transform_vector2(offset);
        let (mut sheets, mut indices) = (Vec::new(), BTreeMap::new());
        for chunk in chunks {
            let corner = dvec2(chunk.x.into(), chunk.y.into()) + shift;
            let columns = chunk.width.max(1) as usize;
            let mut squares = tile_ids(chunk, &compression)?;
            index_squares(&mut squares, &mut indices);
            sheets.push(Sheet { corner, step: 1.0, columns, squares });
        }
        let mut pieces: Vec<Piece> = indices.iter().map(|_| Piece::default()).collect();
        for (gid, index) in indices {
            pieces[index as usize] = self.workshop.tile(gid)?;
        }
        Ok((pieces, Layout::Sheets(sheets)))
    }

    fn objects(
        &mut self,
        objects: &[Object],
        offset: DVec2,
    ) -> Result<(Vec<Piece>, Layout), Error> {
        let (mut pieces, mut outlines) = (Vec::new(), Vec::new());
        for object in objects {
            let placed = self.workshop.object(object, offset)?;
            self.plan.points.extend(placed.point);
            pieces.push(placed.piece);
            outlines.push(placed.outline);
        }
        Ok((pieces, Layout::Objects(outlines)))
    }
}
