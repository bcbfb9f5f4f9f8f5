//! The `.droveway` container. `docs/saved-files.md` describes it.

mod inflate;
mod record;
#[cfg(feature = "internal")]
mod skim;
mod values;

pub(crate) use self::record::{Record, record, variants};
#[cfg(feature = "internal")]
pub(crate) use self::skim::Skim;
pub(crate) use self::values::{Reader, Writer};
use crate::error::{Error, ErrorKind};

/// As in PNG, the first and the last bytes show a transfer that took the file for text.
const MAGIC: &[u8; 12] = b"\x89DROVEWAY\r\n\x1a";
const VERSION: u32 = 1;
const HEAD: Tag = *b"HEAD";
const END: Tag = *b"DONE";

/// Names a chunk. One that starts in lower case is derived, and a reader may pass over it.
pub(crate) type Tag = [u8; 4];

/// What saved bytes hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SavedKind {
    // Saved files hold these numbers.
    /// A [`Grid`](crate::Grid).
    Grid = 0,
    /// A [`NavMesh`](crate::NavMesh).
    NavMesh = 1,
    /// One [`Tile`](crate::Tile) of a mesh.
    Tile = 2,
    /// A [`Crowd`](crate::Crowd) on a grid.
    GridCrowd = 3,
    /// A [`Crowd`](crate::Crowd) on a mesh.
    MeshCrowd = 4,
    /// A [`Flock`](crate::Flock).
    Flock = 5,
    /// A scene's map, crowd and flocks, as `droveway run --save` writes them. Only that program reads it.
    Run = 6,
}

impl SavedKind {
    /// In the order of their numbers in a file.
    const ALL: [Self; 7] = [
        Self::Grid,
        Self::NavMesh,
        Self::Tile,
        Self::GridCrowd,
        Self::MeshCrowd,
        Self::Flock,
        Self::Run,
    ];

    fn numbered(number: usize) -> Result<Self, Error> {
        Self::ALL.get(number).copied().ok_or_else(|| {
            unreadable(format!("the file holds kind {number}, which only a later release reads"))
        })
    }

    fn name(self) -> &'static str {
        match self {
            Self::Grid => "a grid",
            Self::NavMesh => "a mesh",
            Self::Tile => "a tile",
            Self::GridCrowd => "a crowd on a grid",
            Self::MeshCrowd => "a crowd on a mesh",
            Self::Flock => "a flock",
            Self::Run => "a run of a scene",
        }
    }
}

/// The start of saved bytes, which tells which `from_bytes` reads them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SavedHeader {
    /// What they hold.
    pub kind: SavedKind,
    /// The version of the format.
    pub version: u32,
}

impl SavedHeader {
    /// Reads the start of saved bytes, and checks nothing beyond it.
    ///
    /// # Errors
    ///
    /// Droveway did not save these bytes, a later release did, or their start is damaged.
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        Chunks::start(bytes).map(|(header, _)| header)
    }
}

pub(crate) fn unreadable(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Unreadable, message.into())
}

/// A file in the making.
pub(crate) struct Container(Vec<u8>);

impl Container {
    pub(crate) fn new(kind: SavedKind) -> Self {
        let mut file = Self([MAGIC.as_slice(), &VERSION.to_le_bytes()].concat());
        file.chunk(HEAD, |out| _ = out.number(kind as u8));
        file
    }

    pub(crate) fn chunk(&mut self, tag: Tag, fill: impl FnOnce(&mut Writer)) {
        let (start, content) = (self.0.len(), Writer::bytes_of(fill));
        self.0.extend(tag);
        self.0.extend((content.len() as u64).to_le_bytes());
        self.0.extend(content);
        self.0.extend(crc32fast::hash(&self.0[start..]).to_le_bytes());
    }

    /// A chunk that only this revision of the code will read.
    pub(crate) fn derived(&mut self, tag: Tag, revision: u32, fill: impl FnOnce(&mut Writer)) {
        self.chunk(tag, |out| fill(out.number(revision)));
    }

    pub(crate) fn finish(mut self) -> Vec<u8> {
        let checksum = crc32fast::hash(&self.0);
        self.chunk(END, |out| _ = out.number(checksum));
        self.0
    }
}

/// The chunks of a file that are still to be read.
#[derive(Clone)]
pub(crate) struct Chunks<'a>(&'a [u8]);

impl<'a> Chunks<'a> {
    /// Checks a whole file, and has `read` take its chunks in their order.
    pub(crate) fn read<T>(
        bytes: &'a [u8],
        kind: SavedKind,
        read: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (header, mut chunks) = Self::start(bytes)?;
        if header.kind != kind {
            let (found, wanted) = (header.kind.name(), kind.name());
            return Err(unreadable(format!("the file holds {found}, not {wanted}")));
        }
        Self(chunks.0).check(bytes)?;
        let value = read(&mut chunks)?;
        chunks.required(END, |from| from.number()).map(|_| value)
    }

    fn start(bytes: &'a [u8]) -> Result<(SavedHeader, Self), Error> {
        let (version, rest) = versioned(bytes)?;
        let mut chunks = Self(rest);
        let kind = SavedKind::numbered(chunks.required(HEAD, |from| from.get())?)?;
        Ok((SavedHeader { kind, version }, chunks))
    }

    /// The last chunk holds a checksum of all before it, which shows chunks that were lost or swapped.
    fn check(mut self, file: &[u8]) -> Result<(), Error> {
        let (before, content) = loop {
            let before = &file[..file.len() - self.0.len()];
            if let (END, content) = self.take()? {
                break (before, content);
            }
        };
        let intact = Reader::new(content).number().ok() == Some(crc32fast::hash(before).into());
        match (intact, self.0.len()) {
            (true, 0) => Ok(()),
            (true, more) => Err(unreadable(format!("the file has {more} bytes after its end"))),
            (false, _) => Err(unreadable("the file is damaged: its checksum does not match")),
        }
    }

    fn take(&mut self) -> Result<(Tag, &'a [u8]), Error> {
        let (tag, rest) = self.0.split_first_chunk::<4>().ok_or_else(cut_short)?;
        let (length, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
        let length = usize::try_from(u64::from_le_bytes(*length)).map_err(|_| cut_short())?;
        let (content, rest) = rest.split_at_checked(length).ok_or_else(cut_short)?;
        let checked = &self.0[..self.0.len() - rest.len()];
        let (checksum, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
        if crc32fast::hash(checked) != u32::from_le_bytes(*checksum) {
            return Err(damaged(*tag, "its checksum does not match"));
        }
        self.0 = rest;
        Ok((*tag, content))
    }

    /// Reads the next chunk if it has this tag. Derived chunks before it are passed over.
    pub(crate) fn optional<T>(
        &mut self,
        tag: Tag,
        read: impl FnOnce(&mut Reader) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        while self.0.first().is_some_and(u8::is_ascii_lowercase) {
            self.take()?;
        }
        if self.0.len() >= tag.len() && !self.0.starts_with(&tag) {
            return Ok(None);
        }
        Reader::new(self.take()?.1).whole(read).map(Some).map_err(|error| damaged(tag, error))
    }

    /// Reads a chunk among the derived ones that come next, if one has this tag and this revision.
    pub(crate) fn derived(
        &mut self,
        tag: Tag,
        revision: u32,
        read: impl FnOnce(&mut Reader) -> Result<(), Error>,
    ) -> Result<(), Error> {
        while self.0.first().is_some_and(u8::is_ascii_lowercase) {
            let (found, content) = self.take()?;
            let mut from = Reader::new(content);
            if found == tag && from.number().is_ok_and(|it| it == u64::from(revision)) {
                return from.whole(read).map_err(|error| damaged(tag, error));
            }
        }
        Ok(())
    }

    pub(crate) fn required<T>(
        &mut self,
        tag: Tag,
        read: impl FnOnce(&mut Reader) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.optional(tag, read)?.ok_or_else(|| damaged(tag, "it is not where it belongs"))
    }
}

/// The version of a file, and what follows it.
fn versioned(bytes: &[u8]) -> Result<(u32, &[u8]), Error> {
    let foreign = || unreadable("this is not a Droveway file: it does not start as one");
    let rest = bytes.strip_prefix(MAGIC).ok_or_else(foreign)?;
    let (version, rest) = rest.split_first_chunk().ok_or_else(cut_short)?;
    match u32::from_le_bytes(*version) {
        version @ 1..=VERSION => Ok((version, rest)),
        version => Err(unreadable(format!(
            "the file has format version {version}, and this release reads up to {VERSION}"
        ))),
    }
}

fn cut_short() -> Error {
    unreadable("the file is cut short")
}

fn damaged(tag: Tag, cause: impl std::fmt::Display) -> Error {
    unreadable(format!("the file is damaged in its chunk {}: {cause}", tag.escape_ascii()))
}
