//! Where a scene comes from, and whether its files have changed.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use droveway_import::Content;
use droveway_scene::{BuiltIn, Scene};
use toml_edit::Value;

/// Scenes that only the playground lists. They show what no built-in one does.
pub const EXAMPLES: [BuiltIn; 2] = [
    BuiltIn { name: "keep", text: include_str!("../../../examples/keep.toml") },
    BuiltIn { name: "murmuration", text: include_str!("../../../examples/murmuration.toml") },
];

/// What went wrong, for a person.
#[derive(Clone, Debug)]
pub struct Trouble {
    pub message: String,
    pub help: Option<String>,
}

impl Trouble {
    pub fn new(message: impl ToString) -> Self {
        Self { message: message.to_string(), help: None }
    }
}

impl From<droveway_scene::Error> for Trouble {
    fn from(error: droveway_scene::Error) -> Self {
        Self { message: error.to_string(), help: error.help().map(str::to_owned) }
    }
}

/// A listed scene by its name, a scene file, or a level file as a scene that has nothing else.
pub fn read(path: &Path) -> Result<Scene, Trouble> {
    if let Some(example) = EXAMPLES.iter().find(|it| path == Path::new(it.name)) {
        return Ok(Scene::new(path, example.text));
    }
    let table = match Content::of(path) {
        Some(Content::Grid) => "grid",
        Some(Content::Model) => "navmesh",
        Some(Content::Saved) => {
            return Err(Trouble {
                message: format!(
                    "{}: a saved file holds no scene, and no level to bake",
                    path.display()
                ),
                help: Some("open the scene or the level that it was made from".to_owned()),
            });
        }
        None if path.extension().is_none_or(|it| it.eq_ignore_ascii_case("toml")) => {
            return Ok(Scene::load(path)?);
        }
        // The importer lists the formats.
        _ => "grid",
    };
    Ok(Scene::new(path, format!("[{table}]\nfile = {}\n", Value::from(title(path)))))
}

pub fn is_listed(path: &Path) -> bool {
    BuiltIn::ALL.iter().chain(&EXAMPLES).any(|it| path == Path::new(it.name))
}

/// The last part of a path.
pub fn title(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

type Stamp = Option<(SystemTime, u64)>;

/// A file, as it was when it was read.
pub struct Watch {
    path: PathBuf,
    read: Stamp,
    seen: Stamp,
}

fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

impl Watch {
    pub fn new(path: &Path) -> Self {
        Self { path: path.to_owned(), read: stamp(path), seen: stamp(path) }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// It says so once, when the file has stayed the same between two calls: an editor may write it in pieces.
    pub fn has_changed(&mut self) -> bool {
        let now = stamp(&self.path);
        let is_still = std::mem::replace(&mut self.seen, now) == now;
        is_still && now.is_some() && std::mem::replace(&mut self.read, now) != now
    }
}
