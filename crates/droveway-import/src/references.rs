//! The files that a level refers to: tilesets, templates, level files and buffers.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::error::{Error, ErrorKind};
use crate::file::unreadable;

/// The file that another, which lies in `folder`, refers to. Data from memory has no folder.
pub(crate) fn beside(folder: Option<&Path>, name: &str) -> Result<PathBuf, Error> {
    let Some(folder) = folder else {
        let error = Error::new(ErrorKind::Unsupported, "it is out of reach of a level in memory");
        return Err(error.in_file(name.as_ref()).with_help("load the level from its file"));
    };
    Ok(folder.join(name.replace('\\', "/")))
}

/// Only a plain file will do: a pipe or a device might never end.
pub(crate) fn require_file(path: &Path) -> Result<(), Error> {
    if crate::disk::is_file(path) {
        return Ok(());
    }
    let help = "a level needs the files that it refers to, in the same places relative to it";
    Err(Error::new(ErrorKind::Io, "no such file").in_file(path).with_help(help))
}

/// What files held. Each is read once, however often it is named and however its path is spelled.
pub(crate) struct Files<T>(HashMap<PathBuf, Rc<T>>);

impl<T> Default for Files<T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<T> Files<T> {
    pub(crate) fn get(
        &mut self,
        path: PathBuf,
        read: impl FnOnce(&Path) -> Result<T, Error>,
    ) -> Result<Rc<T>, Error> {
        if let Some(content) = self.0.get(&path) {
            return Ok(content.clone());
        }
        require_file(&path)?;
        let real =
            crate::disk::canonicalize(&path).map_err(|error| unreadable(error).in_file(&path))?;
        let content = match self.0.get(&real) {
            Some(content) => content.clone(),
            None => Rc::new(read(&path).map_err(|error| error.in_file(&path))?),
        };
        self.0.extend([(real, content.clone()), (path, content.clone())]);
        Ok(content)
    }
}
