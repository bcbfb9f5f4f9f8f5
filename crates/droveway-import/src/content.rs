//! What a file holds, going by its name.

use std::path::Path;

use crate::error::{Error, ErrorKind};
use crate::{GridFormat, LevelFormat};

/// What a file holds, and so which function reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Content {
    /// A 2D level, for [`load_grid`](crate::load_grid). Images count as this, though
    /// [`load_level`](crate::load_level) reads them too.
    Grid,
    /// A 3D model, for [`load_level`](crate::load_level).
    Model,
    /// A `.droveway` file.
    Saved,
}

impl Content {
    /// What a file's extension names, in any letter case.
    pub fn of(path: impl AsRef<Path>) -> Option<Self> {
        let path = path.as_ref();
        match (GridFormat::of(path), LevelFormat::of(path)) {
            (Some(_), _) => Some(Self::Grid),
            (None, Some(_)) => Some(Self::Model),
            (None, None) => (extension(path)? == "droveway").then_some(Self::Saved),
        }
    }
}

/// In lower case.
pub(crate) fn extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_str()?.to_ascii_lowercase())
}

/// The error for a file whose extension does not name what is `wanted`.
pub(crate) fn mismatch(path: &Path, wanted: &str) -> Error {
    let error = |message: String| Error::new(ErrorKind::UnknownFormat, message);
    match Content::of(path) {
        Some(Content::Grid) => error(format!("this is a 2D level, not {wanted}")),
        Some(Content::Model) => error(format!("this is a 3D model, not {wanted}")),
        Some(Content::Saved) => error(format!("this is a saved file, not {wanted}")),
        None => error("its extension names no level format".to_owned()).with_help(
            "models are .obj, .gltf or .glb; 2D levels are .tmx, .tmj, .json, .ldtk, .map, .txt, \
             .csv, .tsv, .png, .jpg, .bmp, .gif, .tga, .pbm, .pgm or .ppm; saved files are \
             .droveway",
        ),
    }
}
