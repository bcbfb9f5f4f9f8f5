//! The first stage: the objects that the settings ask for, and their triangles sorted into tiles.

use std::ops::Range;
use std::sync::OnceLock;

use super::window::{CellBox, cells_under};
use crate::error::{Error, ErrorKind};
use crate::geometry::{Bounds, Spot, least, most};
use crate::navmesh::layout::{Layout, MAX_CELLS_OUT, MAX_TICKS_OUT};
use crate::navmesh::level::Placed;
use crate::navmesh::{BakeSettings, Level};
use crate::threads;

/// The most cells in the rectangle around all that one bake takes in.
const MAX_CELLS: f64 = (1_u64 << 32) as f64;
/// The most pairs of a triangle and a tile that it touches, among triangles that touch over four.
const MAX_ENTRIES: u64 = 1 << 29;
/// So many of those are made before all are counted. That takes a walk over every triangle, which an
/// ordinary level is thus spared.
const UNCOUNTED_ENTRIES: u64 = 1 << 22;
/// Fewer triangles are not worth a thread.
const LEAST_SHARE: usize = 2000;

/// A triangle, by its object's place among those collected.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub(super) object: u32,
    pub(super) triangle: u32,
}

/// The triangles in and around one tile, in the order of their objects.
pub(super) struct Bin {
    pub(super) tile: Spot,
    pub(super) sources: Vec<Source>,
    /// The cells that they may cover.
    pub(super) cells: CellBox,
}

pub(super) struct Collection<'a> {
    pub(super) objects: Vec<&'a Placed>,
    /// Around the objects, and within the settings' volume.
    pub(super) bounds: Bounds,
    /// Sorted by tile.
    pub(super) bins: Vec<Bin>,
}

impl<'a> Collection<'a> {
    /// Takes in the tiles from the first to the last of `tiles`, or all, each with `border` cells
    /// around it.
    pub(super) fn new(
        level: &'a Level,
        settings: &BakeSettings,
        layout: &Layout,
        border: i32,
        tiles: Option<[Spot; 2]>,
    ) -> Result<Self, Error> {
        let volume = settings.volume.map(|[low, high]| Bounds { low, high });
        let mut objects = chosen(level, settings)?;
        let clipped = |bounds: Bounds| volume.map_or(bounds, |volume| bounds.within(volume));
        objects.retain(|object| clipped(object.bounds).corners().is_some());
        let bounds = clipped(Bounds::around(objects.iter().map(|object| object.bounds)));
        let mut collection = Self { objects, bounds, bins: Vec::new() };
        if bounds.corners().is_some() {
            check_reach(layout, bounds)?;
            let all = cells_under(layout, bounds);
            let wanted = all.map(|cell| cell.map(|it| it.div_euclid(layout.tile_size)));
            let tiles = tiles.map_or(wanted, |it| [it[0].most(wanted[0]), it[1].least(wanted[1])]);
            if tiles[0].x <= tiles[1].x && tiles[0].z <= tiles[1].z {
                collection.sort_into_bins(layout, border, all, tiles)?;
            }
        }
        Ok(collection)
    }

    fn sort_into_bins(
        &mut self,
        layout: &Layout,
        border: i32,
        all: CellBox,
        [first, last]: [Spot; 2],
    ) -> Result<(), Error> {
        let (size, tiles) = (layout.tile_size, (last - first).map(|it| it + 1));
        let corner = first.map(|it| it * size);
        let past = last.map(|it| (it + 1) * size - 1);
        let near =
            [corner.map(|it| it - border).most(all[0]), past.map(|it| it + border).least(all[1])];
        check_size(layout, near)?;
        let overlap = |bounds: Bounds| {
            let [low, high] = cells_under(layout, bounds);
            let [low, high] = [low.most(near[0]), high.least(near[1])];
            (low.x <= high.x && low.z <= high.z).then_some([low, high])
        };
        // A table, since a division for each corner of each triangle would take most of the time.
        let offsets = -2 * border..tiles.x.max(tiles.z) * size + 2 * border;
        let tile_of: Vec<i32> = offsets.map(|it| it.max(0) / size).collect();
        let tile_of = |cell: Spot, by: i32| {
            (cell - corner).map(|it| tile_of[(it + by + 2 * border) as usize])
        };

        let objects: Vec<(u32, &Placed)> = (0..)
            .zip(self.objects.iter().copied())
            .filter(|(_, it)| overlap(it.bounds).is_some())
            .collect();
        let tiles_under = |[low, high]: CellBox| {
            [tile_of(low, -border), tile_of(high, border).map(|it| it + 1).least(tiles)]
        };
        let shares =
            threads::shares(objects.iter().map(|(_, it)| it.triangles.len()).sum(), LEAST_SHARE);
        let (uncounted, verdict) = (UNCOUNTED_ENTRIES / shares.len() as u64, OnceLock::new());
        let count = |bounds| overlap(bounds).map_or(0, |it| large_entries(tiles_under(it)));
        let sort = |(): &mut (), share: &Range<usize>| {
            let (mut bins, mut places) = (Vec::new(), vec![0_u32; (tiles.x * tiles.z) as usize]);
            let mut entries = 0;
            for (object, placed, triangles) in within(&objects, share.clone()) {
                for triangle in triangles {
                    let Some(cells) = overlap(Bounds::of(placed.corners(triangle))) else {
                        continue;
                    };
                    let [low, past] = tiles_under(cells);
                    entries += large_entries([low, past]);
                    if entries > uncounted {
                        verdict.get_or_init(|| check_entries(&objects, count)).clone()?;
                    }
                    for z in low.z..past.z {
                        for x in low.x..past.x {
                            let place = &mut places[(z * tiles.x + x) as usize];
                            if *place == 0 {
                                let tile = first + Spot::new(x, z);
                                bins.push(Bin { tile, sources: Vec::new(), cells });
                                *place = bins.len() as u32;
                            }
                            let source = Source { object, triangle: triangle as u32 };
                            bins[*place as usize - 1].add(&[source], cells);
                        }
                    }
                }
            }
            Ok::<_, Error>(bins)
        };
        for bins in threads::map(&shares, sort) {
            self.bins.extend(bins?);
        }
        // The sort is stable, so the triangles stay in their order.
        self.bins.sort_by_key(|bin| bin.tile);
        self.bins.dedup_by(|later, bin| {
            (later.tile == bin.tile).then(|| bin.add(&later.sources, later.cells)).is_some()
        });
        Ok(())
    }
}

/// What counts toward the limit, of a triangle that touches the tiles from `low` up to `past`.
#[inline]
fn large_entries([low, past]: [Spot; 2]) -> u64 {
    let tiles = ((past.x - low.x) * (past.z - low.z)) as u64;
    if tiles > 4 { tiles } else { 0 }
}

/// `count` gives the [`large_entries`] of some bounds.
fn check_entries(objects: &[(u32, &Placed)], count: impl Fn(Bounds) -> u64) -> Result<(), Error> {
    let at_most = objects.iter().map(|(_, it)| count(it.bounds) * it.triangles.len() as u64);
    let exactly = objects.iter().flat_map(|(_, it)| {
        (0..it.triangles.len()).map(|triangle| count(Bounds::of(it.corners(triangle))))
    });
    if at_most.sum::<u64>() <= MAX_ENTRIES || exactly.sum::<u64>() <= MAX_ENTRIES {
        return Ok(());
    }
    let message = "the large triangles are over the limit of 536,870,912 tiles touched in all: \
                   make the cells or the tiles larger";
    Err(Error::new(ErrorKind::TooLarge, message.into()))
}

impl Bin {
    #[inline]
    fn add(&mut self, sources: &[Source], [low, high]: CellBox) {
        self.sources.extend_from_slice(sources);
        self.cells = [self.cells[0].least(low), self.cells[1].most(high)];
    }
}

/// Each object's triangles that are in a range of those of all the objects.
fn within<'a>(
    objects: &[(u32, &'a Placed)],
    range: Range<usize>,
) -> impl Iterator<Item = (u32, &'a Placed, Range<usize>)> {
    objects.iter().scan(0, move |past, &(object, placed)| {
        let first = std::mem::replace(past, *past + placed.triangles.len());
        let own = |index: usize| index.clamp(first, *past) - first;
        Some((object, placed, own(range.start)..own(range.end)))
    })
}

fn chosen<'a>(level: &'a Level, settings: &BakeSettings) -> Result<Vec<&'a Placed>, Error> {
    let nodes = &settings.nodes;
    if let Some(node) = nodes.iter().find(|&node| level.objects().all(|(_, name)| name != node)) {
        const SHOWN: usize = 8;
        let mut names = level.objects().map(|(_, name)| name).filter(|name| !name.is_empty());
        let shown: Vec<&str> = names.by_ref().take(SHOWN).collect();
        let more = if names.next().is_some() { " and more" } else { "" };
        let expected = format!("the name of an object; the level has {shown:?}{more}");
        return Err(Error::invalid("the node", node, &expected));
    }
    let objects = level.under(|name| nodes.is_empty() || nodes.iter().any(|node| node == name));
    Ok(objects.filter(|object| settings.layers >> object.layer & 1 == 1).collect())
}

fn check_reach(layout: &Layout, Bounds { low, high }: Bounds) -> Result<(), Error> {
    let reach = |axis: usize| f64::from(most(-low[axis], high[axis]));
    let across = (most(reach(0), reach(2)), f64::from(MAX_CELLS_OUT) * f64::from(layout.cell_size));
    let upward = (reach(1), f64::from(MAX_TICKS_OUT) * layout.tick);
    for ((reach, limit), cells) in [(across, layout.cell_size), (upward, layout.cell_height)] {
        if reach > limit {
            let (reach, limit) = (reach as f32, least(limit, reach) as f32);
            let message = format!(
                "the level reaches {reach} from the origin, but cells of {cells} can be told apart \
                 only out to {limit}: make the cells larger, scale or move the level, or bake a volume"
            );
            return Err(Error::new(ErrorKind::TooLarge, message));
        }
    }
    Ok(())
}

fn check_size(layout: &Layout, [low, high]: CellBox) -> Result<(), Error> {
    let [columns, rows] = (high - low).map(|it| it + 1).wide();
    if columns * rows <= MAX_CELLS {
        return Ok(());
    }
    let message = format!(
        "at a cell size of {} the level is {columns} × {rows} cells, over the limit of \
         4,294,967,296 in one bake: make the cells larger, scale the level, or bake it in parts",
        layout.cell_size
    );
    Err(Error::new(ErrorKind::TooLarge, message))
}
