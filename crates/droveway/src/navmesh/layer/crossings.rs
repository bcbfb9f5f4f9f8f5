//! Links and jumps as one body can use them: one-way hops between two places.

use super::{Layer, Place, ROUNDING, Snapped};
use crate::copy::clone_in_place;
use crate::geometry::{Spot, convex};
use crate::hash::StateHash;
use crate::navmesh::layout::WAYS;
use crate::navmesh::link::{Hop, Link};
use crate::navmesh::polygons::Cutter;
use crate::navmesh::solid::Solid;
use crate::sets::Sets;
use crate::slots::{LinkId, Slots};

#[derive(Clone, Copy)]
pub(in crate::navmesh) struct Crossing {
    pub(in crate::navmesh) from: Place,
    pub(in crate::navmesh) to: Place,
    /// In spots, before the cost of its area.
    pub(in crate::navmesh) cost: f64,
    pub(in crate::navmesh) hop: Hop,
}

#[derive(Default)]
pub(in crate::navmesh) struct Crossings {
    /// Sorted by where they start.
    pub(in crate::navmesh) all: Vec<Crossing>,
    /// Those that cost less than the way that they cover.
    shortcuts: Vec<u32>,
    /// A bit for each of their areas.
    pub(in crate::navmesh) areas: u32,
    /// A hash of them all.
    pub(in crate::navmesh) stamp: u64,
    /// For each island. Equal if crossings join them, whichever way those lead.
    groups: Vec<u32>,
}

clone_in_place!(Crossings { all, shortcuts, areas, stamp, groups });

impl Layer {
    /// Finds the places of all links and jumps, or only of those near the tiles from a first to a
    /// last position, if no tile came or went.
    pub(in crate::navmesh) fn settle<'a>(
        &mut self,
        links: impl Iterator<Item = (LinkId, &'a Link)>,
        solids: &Slots<Solid>,
        changed: Option<[Spot; 2]>,
    ) {
        let body = &self.layout.bodies[self.body];
        let reach =
            [body.height, self.layout.margin(self.body) + self.layout.same_floor(self.body)];
        let is_stale = |hop: &Hop| {
            let near = |&end: &[f32; 3]| {
                let [low, high] =
                    self.layout.tiles_near([end; 2], self.layout.spots(reach[1]) + 1.0);
                changed.is_none_or(|[first, last]| {
                    low.most(first) == low.most(first).least(high.least(last))
                })
            };
            hop.ends.iter().any(near)
        };
        let mut all = std::mem::take(&mut self.crossings.all);
        all.retain(|crossing| !is_stale(&crossing.hop));

        let jumps = self.slots.iter().flat_map(|slot| {
            let jumps = slot.patch.cutouts.tile.0.floors[self.body].jumps.iter();
            jumps.map(|&ends| Hop { ends, cost: None, area: 0, link: None })
        });
        let hops = links.flat_map(|(id, link)| link.hops(id, 2.0 * body.radius));
        // A jump was made to fit the mesh, so it is of no use once an obstacle has taken either end.
        let snug = [self.layout.same_floor(self.body), 2.0 * self.layout.cell_size];
        let place = |hop: Hop| self.place(hop, if hop.link.is_some() { reach } else { snug });
        let placed = jumps.chain(hops).filter(is_stale).flat_map(place);
        all.extend(placed.filter(|it| !self.is_obstructed(it, solids, reach[1])));
        all.sort_by_key(|it| (it.from, it.to, it.cost.to_bits(), it.hop.area, it.hop.link));
        self.index(all);
    }

    fn place(&self, hop: Hop, reach: [f32; 2]) -> impl Iterator<Item = Crossing> {
        let [from, to] = hop.ends.map(|end| self.landings(end, reach));
        from.flat_map(move |from| to.clone().map(move |to| self.crossing(hop, from, to)))
    }

    /// Whether an obstacle is in the way of a jump, or has taken an end of a link. A link may lead
    /// through anything, but its end must not snap past the place that an obstacle took, since a wall
    /// may lie between.
    fn is_obstructed(&self, crossing: &Crossing, solids: &Slots<Solid>, reach: f32) -> bool {
        let (layout, places) = (&*self.layout, [crossing.from, crossing.to]);
        let (ends, heights) = (crossing.hop.ends, places.map(|it| layout.ticks(self.height(it))));
        let near = |end: [f32; 3]| {
            let tiles = layout.tiles_near([end; 2], layout.spots(reach));
            let near = solids.iter().filter(move |(_, it)| it.area.is_none() && it.meets(tiles));
            near.map(|(_, it)| Cutter::new(layout, self.body, &it.volume, None))
        };
        if crossing.hop.link.is_none() {
            let leap = ends.map(|end| layout.flat(end));
            return ends
                .into_iter()
                .flat_map(near)
                .any(|it| it.bars(leap, [heights[1], heights[0]]));
        }
        let radius = layout.spots(layout.bodies[self.body].radius);
        (0..2).any(|end| {
            let at = layout.flat(ends[end]);
            let moved = convex::distance(at, places[end].at.wide()) - ROUNDING;
            let mut distances = near(ends[end]).map(|it| it.distance(at, heights[end]));
            moved > 0.0 && distances.any(|distance| distance < -radius || distance.abs() < moved)
        })
    }

    /// Where an end lies. On a border it lies in each of the areas, since a mask may forbid any.
    fn landings(&self, end: [f32; 3], reach: [f32; 2]) -> impl Iterator<Item = Snapped> + Clone {
        let tile = self.layout.tile_of(Spot::nearest(self.layout.flat(end)));
        let (mut left, hair) = (self.areas, (4.0 * self.layout.spot) as f32);
        let first = self.snap(end, reach, left).filter(|_| !self.is_unloaded(tile));
        std::iter::successors(first, move |found| {
            left &= !(1 << self.area(found.place));
            (left != 0).then(|| self.snap(found.point, [hair; 2], left))?
        })
    }

    /// Whether a tile is not there although the floor beside it goes on into it. One with no floor is
    /// never there, and an end in its margin still belongs to the mesh beside it.
    fn is_unloaded(&self, tile: Spot) -> bool {
        let leads_in = |way: usize| {
            self.slot_at(tile - WAYS[way]).is_some_and(|slot| {
                let line = ([tile.x, tile.z][way % 2] + way as i32 / 2) * self.layout.tile_side();
                self.slots[slot].patch.cutouts.seams[way].iter().any(|seam| seam.line == line)
            })
        };
        self.slot_at(tile).is_none() && (0..4).any(leads_in)
    }

    fn crossing(&self, hop: Hop, from: Snapped, to: Snapped) -> Crossing {
        let rise = self.layout.spots(to.point[1] - from.point[1]);
        let length = convex::distance([0.0; 2], [(to.place.at - from.place.at).length(), rise]);
        let cost = hop.cost.map_or(length, |cost| self.layout.spots(cost));
        Crossing { from: from.place, to: to.place, cost, hop }
    }

    fn index(&mut self, all: Vec<Crossing>) {
        let mut next = 0;
        for (tile, slot) in (0..).zip(&mut self.slots) {
            let count = all[next as usize..].iter().take_while(|it| it.from.tile == tile).count();
            slot.crossings = next..next + count as u32;
            next = slot.crossings.end;
        }
        let mut sets = Sets::new(self.island_count as usize);
        for Crossing { from, to, .. } in &all {
            sets.join(self.island(from.tile, from.polygon), self.island(to.tile, to.polygon));
        }
        let short = (0..).zip(&all).filter(|(_, it)| it.cost < (it.to.at - it.from.at).length());
        let (shortcuts, areas) = (
            short.map(|(index, _)| index).collect(),
            all.iter().fold(0, |areas, it| areas | 1 << it.hop.area),
        );
        let mut hash = StateHash::default();
        for Crossing { from, to, cost, hop } in &all {
            let link = LinkId::word(hop.link);
            [from.at.rank() as u64, to.at.rank() as u64, cost.to_bits(), hop.area.into(), link]
                .into_iter()
                .for_each(|it| hash.word(it));
        }
        self.crossings =
            Crossings { all, shortcuts, areas, stamp: hash.finish(), groups: sets.into_labels().0 };
    }

    /// The crossings that start in a polygon, with their numbers.
    #[inline]
    pub(in crate::navmesh) fn crossings_from(
        &self,
        tile: u32,
        polygon: u32,
    ) -> impl Iterator<Item = (u32, &Crossing)> {
        let range = &self.slots[tile as usize].crossings;
        let own = &self.crossings.all[range.start as usize..range.end as usize];
        let first = own.partition_point(|it| it.from.polygon < polygon);
        (range.start + first as u32..)
            .zip(&own[first..])
            .take_while(move |(_, it)| it.from.polygon == polygon)
    }

    /// False proves that no path joins two places.
    #[inline]
    pub(in crate::navmesh) fn may_connect(&self, a: Place, b: Place) -> bool {
        let group =
            |place: Place| self.crossings.groups[self.island(place.tile, place.polygon) as usize];
        group(a) == group(b)
    }

    /// The least that any path to `goal` costs that takes a shortcut, in spots. A straight line is no
    /// lower bound on such a path, but the lesser of the two is.
    #[inline]
    pub(in crate::navmesh) fn by_shortcut(&self, goal: Spot) -> f64 {
        let shortcuts = self.crossings.shortcuts.iter().map(|&it| &self.crossings.all[it as usize]);
        shortcuts
            .map(|it| it.cost + (goal - it.to.at).length())
            .fold(f64::INFINITY, crate::geometry::least)
    }
}
