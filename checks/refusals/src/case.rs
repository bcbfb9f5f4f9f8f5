//! One input that must be refused, and the files that it takes.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::iter::repeat_n;
use std::path::Path;
use std::rc::Rc;

use anyhow::Result;

pub(crate) const MIB: u64 = 1 << 20;
/// The longest model or saved file.
pub(crate) const LONGEST: u64 = 4096 * MIB;
/// The longest file that is held in memory.
pub(crate) const LEVEL: u64 = 256 * MIB;

pub(crate) struct Case {
    pub(crate) title: String,
    /// Shell text that goes before the program.
    pub(crate) feed: String,
    pub(crate) arguments: String,
    /// What the error must say.
    pub(crate) words: &'static str,
    files: Vec<(&'static str, Content)>,
}

impl Case {
    pub(crate) fn new(title: impl Into<String>, arguments: &str, words: &'static str) -> Self {
        let (title, arguments) = (title.into(), arguments.to_owned());
        Self { title, feed: String::new(), arguments, words, files: Vec::new() }
    }

    /// The program inspects one file.
    pub(crate) fn of(
        title: impl Into<String>,
        name: &'static str,
        content: Content,
        words: &'static str,
    ) -> Self {
        Self::new(title, &format!("inspect {name}"), words).with(name, content)
    }

    pub(crate) fn with(mut self, name: &'static str, content: Content) -> Self {
        self.files.push((name, content));
        self
    }

    /// The first file comes through a pipe, under a name with its extension.
    pub(crate) fn piped(self) -> Self {
        let name = self.files[0].0;
        Self {
            title: self.title + ", through a pipe",
            feed: format!("ln -sf /dev/stdin pipe-{name}; cat {name} |"),
            arguments: self.arguments.replace(name, &format!("pipe-{name}")),
            ..self
        }
    }

    pub(crate) fn length(&self) -> u64 {
        self.files.iter().map(|(_, content)| content.length()).sum()
    }

    pub(crate) fn write(&self, folder: &Path) -> Result<()> {
        self.files.iter().try_for_each(|(name, content)| content.write(&folder.join(name)))
    }
}

/// Pieces, each with the number of times that it is repeated.
#[derive(Clone, Default)]
pub(crate) struct Content(Vec<(Vec<u8>, u64)>);

pub(crate) fn once(piece: impl AsRef<[u8]>) -> Content {
    Content::default().then(piece)
}

pub(crate) fn repeated(piece: impl AsRef<[u8]>, count: u64) -> Content {
    Content::default().repeat(piece, count)
}

impl Content {
    pub(crate) fn then(self, piece: impl AsRef<[u8]>) -> Self {
        self.repeat(piece, 1)
    }

    pub(crate) fn repeat(mut self, piece: impl AsRef<[u8]>, count: u64) -> Self {
        self.0.push((piece.as_ref().to_vec(), count));
        self
    }

    pub(crate) fn join(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    /// Repeats a piece up to a length, less a kilobyte for what closes the file.
    pub(crate) fn fill(self, piece: impl AsRef<[u8]>, length: u64) -> Self {
        let count = (length - 1000 - self.length()) / piece.as_ref().len() as u64;
        self.repeat(piece, count)
    }

    pub(crate) fn length(&self) -> u64 {
        self.0.iter().map(|(piece, count)| piece.len() as u64 * count).sum()
    }

    /// The CRC-32.
    pub(crate) fn checksum(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        self.blocks().for_each(|block| hasher.update(&block));
        hasher.finalize()
    }

    fn write(&self, path: &Path) -> Result<()> {
        let mut file = BufWriter::new(File::create(path)?);
        self.blocks().try_for_each(|block| file.write_all(&block))?;
        // Else the system would write it out while the program is timed.
        Ok(file.into_inner()?.sync_all()?)
    }

    /// All of it, about a megabyte at a time.
    fn blocks(&self) -> impl Iterator<Item = Rc<[u8]>> {
        self.0.iter().flat_map(|(piece, count)| {
            let each = MIB / piece.len() as u64 + 1;
            let block = |count: u64| Rc::from(piece.repeat(count as usize));
            repeat_n(block(each), (count / each) as usize).chain([block(count % each)])
        })
    }
}
