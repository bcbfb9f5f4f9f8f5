//! The baker: triangles to tiles, one stage a file. `workshop` runs them in their order.

mod areas;
mod collect;
mod diagnose;
mod erode;
mod floors;
mod gauge;
mod islands;
mod jumps;
mod ledges;
mod progress;
mod rasterise;
mod runs;
mod sheets;
mod simplify;
mod solids;
mod spans;
mod stages;
mod survey;
mod trace;
mod window;
mod workshop;

use std::cmp::Reverse;
use std::fmt;
use std::sync::Arc;

use self::collect::{Bin, Collection};
use self::gauge::Gauge;
pub use self::progress::BakeProgress;
use self::solids::Solids;
pub use self::stages::BakeStage;
use self::workshop::Workshop;
use super::layer::Change;
use super::layout::{Layout, SPOTS_PER_CELL};
use super::polygons::Cutouts;
use super::solid::Solid;
use super::tile::{Floors, Tile};
use super::{BakeSettings, Level, NavMesh};
use crate::error::{Error, ErrorKind, require, require_finite};
use crate::geometry::{Spot, Volume};
use crate::threads;

/// A level that is sorted into tiles and ready to bake: whole and with progress, or tile by tile.
/// [`NavMesh::bake`] is the short way.
///
/// ```
/// use droveway::{BakeSettings, Baker, Level, NavMesh, Object};
///
/// let mut level = Level::new();
/// level.add(Object::cuboid([60.0, 1.0, 60.0]))?;
/// let settings = BakeSettings::default();
///
/// let baker = Baker::new(&level, &settings)?;
/// let mut mesh = NavMesh::empty(&settings)?;
/// for position in baker.tiles() {
///     mesh.load_tile(&baker.bake_tile(position))?;
/// }
/// assert_eq!(mesh.state_hash(), NavMesh::bake(&level, &settings)?.state_hash());
/// # Ok::<(), droveway::Error>(())
/// ```
pub struct Baker<'a> {
    level: &'a Level,
    settings: &'a BakeSettings,
    pub(super) layout: Arc<Layout>,
    gauges: Vec<Gauge>,
    /// The widest of the bodies' borders, in cells.
    border: i32,
    /// The first and the last tile that it is for, unless it is for all.
    pub(super) range: Option<[Spot; 2]>,
    collection: Collection<'a>,
    solids: Solids,
    areas: Vec<Solid>,
}

impl<'a> Baker<'a> {
    /// Collects what the settings ask for.
    ///
    /// # Errors
    ///
    /// A setting cannot work, a node names no object, or the level is too large for the cell size:
    /// over 2³² cells from above, or over 2²¹ cells from the origin.
    pub fn new(level: &'a Level, settings: &'a BakeSettings) -> Result<Self, Error> {
        Self::collect(level, settings, None)
    }

    /// Collects for only the tiles that a change of the level in a box can affect. The box is given
    /// by its least and its greatest corner. The tiles come out as in a bake of the whole level.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new), or the corners are not finite or not in that order.
    pub fn within(
        level: &'a Level,
        settings: &'a BakeSettings,
        corners: [[f32; 3]; 2],
    ) -> Result<Self, Error> {
        require_finite("the box", corners.as_flattened())?;
        let ordered = (0..3).all(|axis| corners[0][axis] <= corners[1][axis]);
        require(ordered, "the box", corners, "its least corner, then its greatest")?;
        Self::collect(level, settings, Some(corners))
    }

    fn collect(
        level: &'a Level,
        settings: &'a BakeSettings,
        corners: Option<[[f32; 3]; 2]>,
    ) -> Result<Self, Error> {
        let layout = Arc::new(Layout::new(settings)?);
        settings.check_collection()?;
        let gauges: Vec<Gauge> = layout.bodies.iter().map(|it| Gauge::new(&layout, it)).collect();
        let border = gauges.iter().map(|gauge| gauge.border).fold(0, i32::max);
        let range = corners.map(|it| layout.tiles_near(it, ((border + 1) * SPOTS_PER_CELL).into()));
        let collection = Collection::new(level, settings, &layout, border, range)?;
        let solids = Solids::new(collection.objects.len());
        let solid =
            |(volume, area): &(Volume, u8)| Solid::new(&layout, volume.clone(), Some(*area));
        let areas = settings.area_volumes.iter().map(solid).collect();
        Ok(Self { level, settings, layout, gauges, border, range, collection, solids, areas })
    }

    /// The positions of the tiles that have triangles in or near them.
    pub fn tiles(&self) -> impl Iterator<Item = [i32; 2]> {
        self.collection.bins.iter().map(|bin| [bin.tile.x, bin.tile.z])
    }

    /// Bakes one tile, on this thread. One that [`tiles`](Self::tiles) does not list is
    /// [empty](Tile::is_empty).
    pub fn bake_tile(&self, position: impl Into<[i32; 2]>) -> Tile {
        let ([x, z], bins) = (position.into(), &self.collection.bins);
        match bins.binary_search_by_key(&Spot::new(x, z), |bin| bin.tile) {
            Ok(index) => Workshop::default().bake(self, &bins[index]),
            Err(_) => {
                let floors = self.gauges.iter().map(|_| Floors::default()).collect();
                Tile::new(self.layout.clone(), Spot::new(x, z), floors)
            }
        }
    }

    /// Bakes every tile, on the threads of the current `rayon` pool.
    ///
    /// # Errors
    ///
    /// It was cancelled, or nothing is walkable; the message then names the likely cause.
    pub fn bake(&self, progress: &BakeProgress) -> Result<NavMesh, Error> {
        let with_polygons = |tile: Tile| {
            let bodies = 0..self.gauges.len();
            let cutouts: Vec<Cutouts> =
                bodies.map(|body| Cutouts::new(&tile, body, &[], None)).collect();
            (!tile.is_empty()).then_some((tile.0.position, cutouts))
        };
        let baked = self.bake_all(progress, with_polygons).into_iter().flatten();
        if progress.is_cancelled() {
            return Err(Error::new(ErrorKind::Cancelled, "the bake was cancelled".to_owned()));
        }
        let mut changes: Vec<Vec<Change>> = self.gauges.iter().map(|_| Vec::new()).collect();
        for (position, cutouts) in baked {
            changes.iter_mut().zip(cutouts).for_each(|(list, it)| list.push((position, Some(it))));
        }
        if changes[0].is_empty() {
            return Err(diagnose::nothing_walkable(self));
        }
        let mut mesh = NavMesh::with_layout(self.layout.clone());
        mesh.layers.iter_mut().zip(changes).for_each(|(layer, list)| _ = layer.replace(list));
        mesh.settle_links(None);
        Ok(mesh)
    }

    /// What `finish` makes of each tile, on the thread that baked it. After a cancel some are missing.
    pub(super) fn bake_all<R: Send>(
        &self,
        progress: &BakeProgress,
        finish: impl Fn(Tile) -> R + Sync,
    ) -> Vec<R> {
        // The heaviest first, so that the threads end together.
        let mut bins: Vec<&Bin> = self.collection.bins.iter().collect();
        bins.sort_by_cached_key(|bin| {
            let window =
                window::Window::new(bin.tile, self.layout.tile_size, self.border, bin.cells);
            Reverse(window.columns() + 4 * bin.sources.len())
        });
        progress.start(bins.len());
        let results = threads::map(&bins, |shop: &mut Workshop, bin| {
            let result = (!progress.is_cancelled()).then(|| finish(shop.bake(self, bin)))?;
            progress.count_tile();
            Some(result)
        });
        results.into_iter().flatten().collect()
    }

    /// The world heights between which it bakes.
    fn limits(&self) -> [f32; 2] {
        self.settings
            .volume
            .map_or([f32::NEG_INFINITY, f32::INFINITY], |[low, high]| [low[1], high[1]])
    }
}

impl fmt::Debug for Baker<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Baker").field("tiles", &self.collection.bins.len()).finish_non_exhaustive()
    }
}
