//! Meshes and tiles as bytes. Only facts are saved; polygons and tables are made again from them.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::layout::Layout;
use super::solid::Solid;
use super::tile::{Floors, Unpacked};
use super::{Link, MeshEdit, NavMesh, Tile};
use crate::error::Error;
use crate::geometry::Spot;
#[cfg(feature = "internal")]
use crate::save::Skim;
use crate::save::{Chunks, Container, Reader, SavedKind, Tag};
use crate::slots::Slots;
use crate::threads;

const LAYOUT: Tag = *b"LAYT";
const TILE: Tag = *b"TILE";
const SOLIDS: Tag = *b"SOLD";
const LINKS: Tag = *b"LINK";
const PREPARED: Tag = *b"PREP";
/// More than the tiles of nearly any game take.
const UNPROVEN_BYTES: usize = 256 << 20;
/// The saved bytes of the tiles that are read at once. They can stand for 256 MiB.
const BATCH_BYTES: usize = 64 << 10;

type SavedTile = (Spot, Vec<Floors>);

/// Once tiles take [`UNPROVEN_BYTES`], the rest are first read without being kept. So a file with a fault is refused
/// in little memory, however long it is.
fn read_tiles(file: &mut Chunks, layout: &Layout) -> Result<Vec<SavedTile>, Error> {
    let (mut tiles, mut unpacked, mut is_proven) = (Vec::new(), Unpacked::default(), false);
    while let Some(batch) = read_batch(file, layout, &mut unpacked)? {
        tiles.extend(batch);
        if !is_proven && unpacked.all > UNPROVEN_BYTES {
            let (mut ahead, mut unpacked) = (file.clone(), unpacked);
            while read_batch(&mut ahead, layout, &mut unpacked)?.is_some() {}
            is_proven = true;
        }
    }
    Ok(tiles)
}

/// The next tiles, if there are any. They are read side by side, each within the memory that its own length allows. One that
/// is not read so is read in its turn, with what the file has to spare. So the outcome is that of reading one after another.
fn read_batch(
    file: &mut Chunks,
    layout: &Layout,
    unpacked: &mut Unpacked,
) -> Result<Option<Vec<SavedTile>>, Error> {
    let (mut starts, mut bytes) = (Vec::new(), 0);
    while bytes < BATCH_BYTES {
        let start = file.clone();
        let pass = |from: &mut Reader| {
            let length = from.rest().len();
            from.skip(length);
            Ok(length)
        };
        let Some(length) = file.optional(TILE, pass)? else { break };
        bytes += length.max(1);
        starts.push((start, length));
    }
    let read = |start: &Chunks, unpacked: &mut Unpacked| {
        start.clone().required(TILE, |from| Tile::read(from, layout, unpacked))
    };
    let has_failed = AtomicBool::new(false);
    let attempt = |(): &mut (), (start, length): &(Chunks, usize)| {
        // A failure is nearly always a fault, which makes the rest needless. A long tile's would be slow to meet twice.
        if has_failed.load(Relaxed) || *length >= BATCH_BYTES {
            return None;
        }
        let mut own = Unpacked::NONE_TO_SPARE;
        let tile = read(start, &mut own).inspect_err(|_| has_failed.store(true, Relaxed));
        tile.ok().map(|tile| (tile, own.all))
    };
    let tries = match bytes {
        ..BATCH_BYTES => threads::map_small(&starts, attempt),
        _ => threads::map(&starts, attempt),
    };
    let settle = |((start, _), tried): (&(Chunks, usize), _)| match tried {
        Some((tile, taken)) => {
            unpacked.all = unpacked.all.saturating_add(taken);
            Ok(tile)
        }
        None => read(start, unpacked),
    };
    (!starts.is_empty()).then(|| starts.iter().zip(tries).map(settle).collect()).transpose()
}

impl NavMesh {
    /// The mesh as the content of a `.droveway` file, with its obstacles, volumes and links. Their ids
    /// stay good for the mesh that is read from it.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut file = Container::new(SavedKind::NavMesh);
        file.chunk(LAYOUT, |out| self.layout.write(out));
        self.tiles().for_each(|tile| file.chunk(TILE, |out| tile.write(out)));
        file.chunk(SOLIDS, |out| self.solids.write(out, Solid::write));
        file.chunk(LINKS, |out| self.links.write(out, Link::write));
        file.chunk(PREPARED, |out| _ = out.number(self.prepared_bytes().is_some()));
        file.finish()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave. A mesh that was prepared is prepared again, if
    /// that fits [`PREPARE_CAP`](Self::PREPARE_CAP).
    ///
    /// # Errors
    ///
    /// The bytes are cut short or altered, hold something else, or come from a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (mut mesh, tiles, prepared) = Chunks::read(bytes, SavedKind::NavMesh, |file| {
            let layout = Arc::new(file.required(LAYOUT, Layout::read)?);
            let tiles = read_tiles(file, &layout)?;
            let mut mesh = Self::with_layout(layout.clone());
            mesh.solids =
                file.required(SOLIDS, |from| Slots::read(from, |from| Solid::read(from, &layout)))?;
            mesh.links = file.required(LINKS, |from| Slots::read(from, Link::read))?;
            Ok((mesh, tiles, file.required(PREPARED, |from| from.flag())?))
        })?;
        // Tiles are hashed only now, so that a refusal does not wait for that.
        let load = |(at, floors)| MeshEdit::load_tile(&Tile::new(mesh.layout.clone(), at, floors));
        let edits: Vec<MeshEdit> = tiles.into_iter().map(load).collect();
        mesh.apply_checked(&edits);
        if prepared {
            // Without the tables it gives paths of the same lengths.
            _ = mesh.prepare();
        }
        Ok(mesh)
    }

    /// It serves for a single tile too. Later tiles are left to [`read_tiles`], which would read them again.
    #[cfg(feature = "internal")]
    pub(crate) fn survey(file: &mut Skim) -> Result<(), Error> {
        let Some(layout) = file.whole(LAYOUT, Layout::read)? else { return Ok(()) };
        let unpacked = &mut Unpacked::default();
        while unpacked.all <= UNPROVEN_BYTES
            && file.whole(TILE, |from| Tile::read(from, &layout, unpacked))?.is_some()
        {}
        Ok(())
    }
}

impl Tile {
    /// The tile as the content of a `.droveway` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut file = Container::new(SavedKind::Tile);
        file.chunk(LAYOUT, |out| self.0.layout.write(out));
        file.chunk(TILE, |out| self.write(out));
        file.finish()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave.
    ///
    /// # Errors
    ///
    /// The bytes are cut short or altered, hold something else, or come from a later release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        Chunks::read(bytes, SavedKind::Tile, |file| {
            let layout = Arc::new(file.required(LAYOUT, Layout::read)?);
            let (position, floors) =
                file.required(TILE, |from| Self::read(from, &layout, &mut Unpacked::default()))?;
            Ok(Self::new(layout, position, floors))
        })
    }
}
