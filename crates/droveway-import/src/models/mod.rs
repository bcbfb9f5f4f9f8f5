//! 3D levels: one module a format, and how a file's name picks one.

mod gltf;
mod height_map;
mod mesh;
mod obj;
mod settings;

use std::path::Path;

use droveway::{Level, Object, ObjectId};

pub use self::settings::{LevelSettings, Up};
use crate::content::{extension, mismatch};
use crate::error::{Error, ErrorKind};
use crate::source::Source;
use crate::{GridFormat, file};

/// A kind of file that holds a 3D level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LevelFormat {
    /// Wavefront OBJ. Each `o` is an object, and each `g` an object under it.
    Obj,
    /// glTF 2, as JSON or as GLB. Each node of the default scene is an object.
    Gltf,
    /// An image of 8 or 16 bits. The pixel in column i, row j is the height at x = i, z = j.
    HeightMap,
}

impl LevelFormat {
    /// The format that a file's extension names, in any letter case.
    pub fn of(path: impl AsRef<Path>) -> Option<Self> {
        match extension(path.as_ref())?.as_str() {
            "obj" => Some(Self::Obj),
            "gltf" | "glb" => Some(Self::Gltf),
            _ => (GridFormat::of(path)? == GridFormat::Image).then_some(Self::HeightMap),
        }
    }

    /// In bytes. It also keeps the numbers of an OBJ file's vertices within a `u32`.
    fn longest(self) -> u64 {
        if self == Self::HeightMap { file::HELD_LIMIT } else { file::MODEL_LIMIT }
    }
}

/// Reads a 3D level from a file, in the format that its extension names.
///
/// # Errors
///
/// The extension is unknown, the file or a buffer that it names cannot be read, or
/// [`parse_level`] refuses it.
pub fn load_level(path: impl AsRef<Path>, settings: &LevelSettings) -> Result<Level, Error> {
    let path = path.as_ref();
    settings.check()?;
    file::with(path, |file| {
        let format = LevelFormat::of(path).ok_or_else(|| mismatch(path, "a 3D model"))?;
        parse(&Source::of(file, format.longest())?, format, path.parent(), settings)
    })
}

/// Reads a 3D level from memory. A glTF file must hold its own buffers.
///
/// # Errors
///
/// The bytes are not a level in that format, its meshes are compressed, it has no triangles or more
/// than [`Level::MAX_TRIANGLES`], or a setting is out of its range.
pub fn parse_level(
    bytes: &[u8],
    format: LevelFormat,
    settings: &LevelSettings,
) -> Result<Level, Error> {
    settings.check()?;
    file::check_length(bytes.len() as u64, format.longest())?;
    parse(&Source::Memory(bytes.into()), format, None, settings)
}

fn parse(
    source: &Source<'_>,
    format: LevelFormat,
    folder: Option<&Path>,
    settings: &LevelSettings,
) -> Result<Level, Error> {
    match format {
        LevelFormat::Obj => obj::parse(source, settings),
        LevelFormat::Gltf => gltf::parse(source, folder, settings),
        LevelFormat::HeightMap => height_map::parse(&source.part(0..source.length())?, settings),
    }
}

fn add(level: &mut Level, object: Object, parent: Option<ObjectId>) -> Result<ObjectId, Error> {
    let object = match parent {
        Some(parent) => object.with_parent(parent),
        None => object,
    };
    level.add(object).map_err(|error| Error::from_library(&error, ErrorKind::Malformed))
}

/// Refuses a level before any memory is spent on it.
fn check_triangles(count: u64) -> Result<(), Error> {
    if count > Level::MAX_TRIANGLES {
        let message = format!("{count} triangles are over the limit of 100,000,000");
        return Err(Error::too_large(message));
    }
    Ok(())
}

fn no_triangles() -> Error {
    Error::malformed("there are no triangles in it")
        .with_help("export the level's faces; points, lines and curves are not read")
}
