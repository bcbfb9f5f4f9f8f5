//! A baked tile: the facts from which polygons are made, before any obstacle.

use std::fmt;
use std::sync::Arc;

use super::heights::Heights;
use super::layout::{CELL_BITS, Layout};
use super::polygons::Cut;
use crate::error::{Error, require_finite};
use crate::geometry::{Spot, cross_properly, overlapping_pairs};
use crate::hash::StateHash;
use crate::save::{Reader, Writer, unreadable};

/// The most bytes that a tile may unpack to: a thousand storeys of rough ground in the largest.
const MAX_UNPACKED: usize = 128 << 20;
/// The memory that a saved byte may stand for. DEFLATE packs 1,032 to 1 at best, and the height of a cell takes
/// two bytes for the one that it is saved in.
const MAX_GROWTH: usize = 4096;

/// The memory that the tiles of one file have taken so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Unpacked {
    pub(super) all: usize,
    /// Of those that grew beyond [`MAX_GROWTH`]. Together they may take what one tile may, so a file of them is
    /// refused as soon however long it is.
    overgrown: usize,
}

impl Unpacked {
    /// For a tile that may take only what its own length allows.
    pub(super) const NONE_TO_SPARE: Self = Self { all: 0, overgrown: MAX_UNPACKED };
}

/// One square of a [`NavMesh`](crate::NavMesh), for all its bodies, as it was baked.
///
/// A tile needs no mesh: it can be [baked](crate::Baker::bake_tile) or read on any thread, and
/// [loaded](crate::NavMesh::load_tile) later. Copies share their data.
#[derive(Clone)]
pub struct Tile(pub(super) Arc<Baked>);

pub(super) struct Baked {
    pub(super) layout: Arc<Layout>,
    pub(super) position: Spot,
    /// One for each body.
    pub(super) floors: Vec<Floors>,
    pub(super) hash: u64,
}

/// Where one body can walk in a tile.
#[derive(Default)]
pub(super) struct Floors {
    pub(super) sheets: Vec<Sheet>,
    /// The generated jumps down that start here, as their ends in world units.
    pub(super) jumps: Vec<[[f32; 3]; 2]>,
}

/// A part of the floor that nowhere lies over itself, so that it can be seen whole from above.
pub(super) struct Sheet {
    pub(super) outline: Vec<Segment>,
    /// What the bake's area volumes cover of it.
    pub(super) zones: Vec<Cut>,
    pub(super) heights: Heights,
}

/// A piece of a sheet's outline, or of a border between two areas. Its ends are in spots from the
/// tile's corner.
#[derive(Clone, Copy, Debug)]
pub(super) struct Segment {
    pub(super) ends: [Spot; 2],
    /// The label on its left less that on its right. Outside is 0, and an area is its number plus 1.
    pub(super) weight: i32,
    /// Whether the floor goes on to its right, in another sheet or tile. It then runs along an axis.
    pub(super) seam: bool,
}

impl Tile {
    pub(super) fn new(layout: Arc<Layout>, position: Spot, floors: Vec<Floors>) -> Self {
        let mut hash = StateHash::default();
        [position.x, position.z].iter().for_each(|&it| hash.word(it as u32));
        for Floors { sheets, jumps } in &floors {
            hash.floats(jumps.as_flattened().as_flattened());
            hash.word(sheets.len() as u64);
            for sheet in sheets {
                hash.word(Writer::hash_of(|out| write_shapes(sheet, out)));
                sheet.heights.hash(&mut hash);
            }
        }
        Self(Arc::new(Baked { layout, position, floors, hash: hash.finish() }))
    }

    /// Which tile this is. Tile `[i, j]` starts at x = i × and z = j × the
    /// [tile width](crate::NavMesh::tile_width).
    pub fn position(&self) -> [i32; 2] {
        [self.0.position.x, self.0.position.z]
    }

    /// Whether no body can walk anywhere in it.
    pub fn is_empty(&self) -> bool {
        self.0.floors.iter().all(|floors| floors.sheets.is_empty())
    }

    pub(super) fn write(&self, out: &mut Writer) {
        out.signed(self.0.position.x).signed(self.0.position.z).packed(|out| {
            for Floors { sheets, jumps } in &self.0.floors {
                out.list(sheets, write_shapes);
                sheets.iter().for_each(|sheet| sheet.heights.write(out));
                out.list(jumps, |ends, out| _ = out.floats(ends.as_flattened()));
            }
        });
    }

    /// What [`new`](Self::new) makes a tile of. It adds the memory that it takes to `unpacked`.
    pub(super) fn read(
        from: &mut Reader,
        layout: &Layout,
        unpacked: &mut Unpacked,
    ) -> Result<(Spot, Vec<Floors>), Error> {
        let position = Spot::new(from.signed()?, from.signed()?);
        let earned = from.rest().len().saturating_mul(MAX_GROWTH);
        let limit = earned.clamp(MAX_UNPACKED - unpacked.overgrown, MAX_UNPACKED);
        let floors: Vec<Floors> = from.packed(limit, |from| {
            let floors =
                layout.bodies.iter().map(|_| read_floors(from, layout.tile_size)).collect();
            let taken = limit - from.room();
            unpacked.all = unpacked.all.saturating_add(taken);
            unpacked.overgrown += if taken > earned { taken } else { 0 };
            floors
        })?;
        // A baker gives an empty tile for any position.
        let is_sound =
            layout.within_reach(position) || floors.iter().all(|it| it.sheets.is_empty());
        if is_sound {
            Ok((position, floors))
        } else {
            Err(unreadable("the tile is too far from the origin"))
        }
    }
}

fn write_shapes(sheet: &Sheet, out: &mut Writer) {
    write_outline(&sheet.outline, out);
    out.list(&sheet.zones, Cut::write);
}

/// Baked outlines run between corners of cells, and most segments start where the last one ended.
fn write_outline(outline: &[Segment], out: &mut Writer) {
    out.number(outline.len() as u64);
    let mut pen = Spot::default();
    for segment in outline {
        out.number((segment.weight as u32) << 1 | u32::from(segment.seam));
        for end in segment.ends.map(|end| end.map(|it| it >> CELL_BITS)) {
            out.signed(end.x - pen.x).signed(end.z - pen.z);
            pen = end;
        }
    }
}

fn read_outline(from: &mut Reader, tile_size: i32) -> Result<Vec<Segment>, Error> {
    let mut pen = Spot::default();
    let outline = from.list(|from| {
        let kind = from.below(2 * 33)? as i32;
        let mut ends = [pen; 2];
        for end in &mut ends {
            pen = Spot::new(
                pen.x.saturating_add(from.signed()?),
                pen.z.saturating_add(from.signed()?),
            );
            if !(0..=tile_size).contains(&pen.x) || !(0..=tile_size).contains(&pen.z) {
                return Err(unreadable("an outline leaves its tile"));
            }
            *end = pen.map(|it| it << CELL_BITS);
        }
        Ok(Segment { ends, weight: kind >> 1, seam: kind & 1 == 1 })
    })?;
    // So few cannot fail either check.
    if outline.len() <= 3 {
        return Ok(outline);
    }
    let ends: Vec<[Spot; 2]> = outline.iter().map(|segment| segment.ends).collect();
    check_density(&ends, tile_size).and_then(|()| check_crossings(&ends)).map(|()| outline)
}

/// Bounds the segments that meet any one line of cell corners, and with that a sweep over them.
///
/// A baked segment stands for sides of the sheet's cells, and no side belongs to two. One that meets a
/// line has a side that touches it, and only three sides of each of the cells along the line do.
fn check_density(ends: &[[Spot; 2]], tile_size: i32) -> Result<(), Error> {
    let most = 6 * tile_size as usize;
    if ends.len() <= most {
        return Ok(());
    }
    let mut met = vec![0; tile_size as usize + 1];
    for [a, b] in ends {
        let [first, last] = [a.x.min(b.x), a.x.max(b.x)].map(|x| (x >> CELL_BITS) as usize);
        for count in &mut met[first..=last] {
            *count += 1;
            if *count > most {
                return Err(unreadable("an outline has more segments than its cells have sides"));
            }
        }
    }
    Ok(())
}

/// Any segments make valid polygons, but each crossing is a corner, and a few thousand segments can
/// have millions. A baked outline has none.
fn check_crossings(ends: &[[Spot; 2]]) -> Result<(), Error> {
    let mut crossings = 0;
    overlapping_pairs(ends, |a, b| crossings += usize::from(cross_properly(ends[a], ends[b])));
    if crossings > ends.len() {
        let count = ends.len();
        return Err(unreadable(format!(
            "an outline of {count} segments crosses itself {crossings} times"
        )));
    }
    Ok(())
}

fn read_floors(from: &mut Reader, tile_size: i32) -> Result<Floors, Error> {
    let zone = |from: &mut Reader| Cut::read(from, tile_size << CELL_BITS);
    let shapes = from.list(|from| Ok((read_outline(from, tile_size)?, from.list(zone)?)))?;
    from.claim::<Heights>(shapes.len())?;
    let mut sheets = Vec::with_capacity(shapes.len());
    for (outline, zones) in shapes {
        sheets.push(Sheet { outline, zones, heights: Heights::read(from, tile_size)? });
    }
    let jumps = from.list(|from| {
        let ends = [from.floats()?, from.floats()?];
        require_finite("a jump", ends.as_flattened()).map(|()| ends)
    })?;
    Ok(Floors { sheets, jumps })
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tile").field("position", &self.position()).finish_non_exhaustive()
    }
}
