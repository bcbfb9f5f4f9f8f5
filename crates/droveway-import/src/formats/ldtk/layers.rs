//! LDtk's layers to those of a plan.

use std::collections::BTreeMap;

use glam::{DVec2, dvec2};

use super::schema::{Entity, IntGridValue, LayerInstance};
use crate::error::{Error, quoted};
use crate::plan::{Layer, Layout, Outline, Piece, Sheet, Value, index_squares};

pub(super) struct Reader<'a> {
    /// What each layer defines, until it is read: a level has a layer only once.
    pub(super) values: BTreeMap<String, Vec<IntGridValue>>,
    /// In pixels.
    pub(super) tile: f64,
    /// The field that holds a cost.
    pub(super) property: Option<&'a str>,
}

impl LayerInstance {
    pub(super) fn is_int_grid(&self) -> bool {
        self.kind == "IntGrid"
    }

    fn offset(&self) -> DVec2 {
        dvec2(self.offset_x, self.offset_y)
    }
}

impl Reader<'_> {
    pub(super) fn layer(
        &mut self,
        instance: LayerInstance,
        points: &mut Vec<(String, DVec2)>,
    ) -> Result<Layer, Error> {
        let (path, is_int_grid) = (vec![instance.identifier.clone()], instance.is_int_grid());
        let has_tiles = !(instance.grid_tiles.is_empty() && instance.auto_layer_tiles.is_empty());
        let (pieces, layout) = match (is_int_grid, has_tiles) {
            (true, _) => self.int_grid(instance)?,
            (false, true) => self.tiles(instance)?,
            (false, false) => self.entities(&instance, points)?,
        };
        Ok(Layer { path, is_int_grid, pieces, layout })
    }

    /// Its automatic tiles only dress the values, and are left out.
    fn int_grid(&mut self, instance: LayerInstance) -> Result<(Vec<Piece>, Layout), Error> {
        let (corner, LayerInstance { columns, rows, .. }) = (instance.offset(), &instance);
        let count = instance.int_grid_csv.len();
        if count == 0 || count as u64 != u64::from(*columns) * u64::from(*rows) {
            let message = format!("`intGridCsv` has {count} values for {columns} × {rows} cells");
            return Err(Error::malformed(message).with_help("save it with LDtk 1.0 or later"));
        }
        let mut sheet = Sheet {
            corner: corner / self.tile,
            step: f64::from(instance.grid_size.get()) / self.tile,
            columns: *columns as usize,
            squares: instance.int_grid_csv,
        };
        let defined = self.values.remove(&instance.identifier).unwrap_or_default();
        let mut indices = BTreeMap::new();
        index_squares(&mut defined.iter().map(|it| it.value).collect::<Vec<_>>(), &mut indices);
        index_squares(&mut sheet.squares, &mut indices);
        let mut pieces: Vec<Piece> = indices.iter().map(|_| Piece::default()).collect();
        for (value, &index) in &indices {
            pieces[index as usize].names.push(value.to_string());
        }
        for value in defined.iter().filter(|it| it.value != 0) {
            pieces[indices[&value.value] as usize].names.extend(value.identifier.clone());
        }
        Ok((pieces, Layout::Sheets(vec![sheet])))
    }

    /// They may lie anywhere, and on each other.
    fn tiles(&self, instance: LayerInstance) -> Result<(Vec<Piece>, Layout), Error> {
        if !instance.entity_instances.is_empty() {
            return Err(Error::malformed("it has both tiles and entities, which LDtk keeps apart"));
        }
        let (offset, mut tiles) = (instance.offset(), instance.grid_tiles);
        tiles.extend(instance.auto_layer_tiles);
        let corners =
            tiles.into_iter().map(|it| (offset + DVec2::from(it.px)) / self.tile).collect();
        let side = f64::from(instance.grid_size.get()) / self.tile;
        Ok((vec![Piece::default()], Layout::Squares { side, corners }))
    }

    fn entities(
        &self,
        instance: &LayerInstance,
        points: &mut Vec<(String, DVec2)>,
    ) -> Result<(Vec<Piece>, Layout), Error> {
        let boxed = |corner: DVec2, size: DVec2| {
            Outline::rectangle((instance.offset() + corner) / self.tile, size / self.tile)
        };
        let (mut pieces, mut outlines) = (Vec::new(), Vec::new());
        for entity in &instance.entity_instances {
            let size = dvec2(entity.width, entity.height);
            let outline = boxed(DVec2::from(entity.px) - DVec2::from(entity.pivot) * size, size);
            let piece = self.entity(entity)?;
            // Not its pivot: at a character's feet, that lies in the cell of the floor.
            points.extend(piece.names.iter().filter_map(|it| Some((it.clone(), outline.point()?))));
            pieces.push(piece);
            outlines.push(Some(outline));
        }
        Ok((pieces, Layout::Objects(outlines)))
    }

    fn entity(&self, entity: &Entity) -> Result<Piece, Error> {
        let mut piece = Piece { names: vec![entity.identifier.clone()], ..Piece::default() };
        for field in
            entity.field_instances.iter().filter(|field| !matches!(field.value, Value::Null))
        {
            if let Value::Text(name) = &field.value
                && field.identifier.eq_ignore_ascii_case("name")
                && !["", &entity.identifier].contains(&&**name)
            {
                piece.names.push(name.clone());
            }
            if Some(&*field.identifier) == self.property {
                let owner = format_args!("the entity {}", quoted(&entity.identifier));
                piece.cost = Some(field.value.cost(&field.identifier, owner)?);
            }
        }
        Ok(piece)
    }
}
