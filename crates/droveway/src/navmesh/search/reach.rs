//! All polygons that can be reached from a place.

use super::Rules;
use super::marks::Marks;
use crate::navmesh::layer::Place;

#[derive(Default)]
pub(in crate::navmesh) struct Flood {
    reached: Marks<()>,
    pending: Vec<(u32, u32)>,
}

impl Flood {
    /// A test of whether a polygon of a tile can be reached from `start`. It takes a search only under
    /// a mask or with links.
    pub(in crate::navmesh) fn from<'a>(
        &'a mut self,
        rules: &'a Rules,
        start: Place,
    ) -> impl Fn(u32, u32) -> bool + 'a {
        let (layer, by_island) = (rules.layer, rules.only_walls());
        let key = |tile: u32, polygon: u32| layer.slots[tile as usize].first_polygon + polygon;
        if !by_island {
            self.reached.reset(layer.polygon_count as usize);
            self.pending.push((start.tile, start.polygon));
        }
        while let Some((tile, polygon)) = self.pending.pop() {
            if self.reached.get(key(tile, polygon)).is_none()
                && rules.allows(layer.patch(tile).area(polygon))
            {
                self.reached.set(key(tile, polygon), ());
                let portals = layer
                    .patch(tile)
                    .edges_of(polygon)
                    .iter()
                    .filter_map(|edge| layer.across(tile, edge));
                self.pending.extend(portals.map(|next| (next.tile, layer.edge(next).polygon)));
                let crossings =
                    layer.crossings_from(tile, polygon).filter(|(_, it)| rules.allows(it.hop.area));
                self.pending.extend(crossings.map(|(_, it)| (it.to.tile, it.to.polygon)));
            }
        }
        let (island, reached) = (layer.island(start.tile, start.polygon), &self.reached);
        move |tile, polygon| match by_island {
            true => layer.island(tile, polygon) == island,
            false => reached.get(key(tile, polygon)).is_some(),
        }
    }
}
