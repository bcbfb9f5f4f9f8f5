//! A scene's text, and where it came from.

use std::path::{Path, PathBuf};

use droveway::Level;
use droveway_import::internal::read_text_within;
use droveway_import::{ErrorKind, GridSettings};

use crate::error::{Error, Fault, suggest};
use crate::grid::{self, SceneGrid};
use crate::navmesh::{self, SceneLevel};
use crate::parse::{BACKSLASH_HELP, Parsed, parse};
use crate::spanned::Spanned;

/// Reading a scene takes up to a hundred times its size in memory.
const MOST_BYTES: u64 = 8 << 20;

/// A scene that comes with Droveway.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    /// The name that runs it.
    pub name: &'static str,
    /// Its TOML.
    pub text: &'static str,
}

impl BuiltIn {
    /// Every built-in scene.
    pub const ALL: &[Self] = &[
        Self { name: "click-to-move", text: include_str!("../scenes/click-to-move.toml") },
        Self { name: "chase", text: include_str!("../scenes/chase.toml") },
        Self { name: "patrol", text: include_str!("../scenes/patrol.toml") },
        Self { name: "crowd", text: include_str!("../scenes/crowd.toml") },
        Self { name: "army", text: include_str!("../scenes/army.toml") },
        Self { name: "boids", text: include_str!("../scenes/boids.toml") },
        Self { name: "birds", text: include_str!("../scenes/birds.toml") },
        Self { name: "town", text: include_str!("../scenes/town.toml") },
    ];

    /// The scene with this name.
    pub fn named(name: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|scene| scene.name == name).ok_or_else(|| Error {
            message: format!("no built-in scene is named {name:?}"),
            help: Some(suggest(name, Self::ALL.iter().map(|scene| scene.name))),
            offset: None,
        })
    }

    /// What it shows: the comment on its first line.
    pub fn summary(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches("# ")
    }
}

/// The text of a scene, not yet checked.
#[derive(Clone, Debug)]
pub struct Scene {
    path: PathBuf,
    pub(crate) text: String,
}

impl Scene {
    /// A scene from memory. Errors name `path`, and its file names are relative to it.
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        Self { path: path.into(), text: text.into() }
    }

    /// The built-in scene with this name, or else the file.
    pub fn load(name: &Path) -> Result<Self, Error> {
        let not_built_in = match BuiltIn::named(&name.to_string_lossy()) {
            Ok(scene) => return Ok(Self::new(name, scene.text)),
            Err(error) => error,
        };
        read_text_within(name, MOST_BYTES).map(|text| Self::new(name, text)).map_err(|error| {
            let meant_as_name = name.extension().is_none() && !name.exists();
            if error.kind() == ErrorKind::Io && meant_as_name {
                Error { message: format!("{error}, and no such built-in scene"), ..not_built_in }
            } else {
                error.into()
            }
        })
    }

    /// Its file, or its name if it is built in.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its TOML.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What its `[navmesh]` table describes, checked but not yet baked. Each override, `KEY=VALUE`,
    /// replaces one key first.
    pub fn level(&self, overrides: &[String]) -> Result<SceneLevel, Error> {
        self.level_with(overrides, None)?.ok_or_else(|| {
            let message = format!("{}: the scene has no [navmesh] table", self.path.display());
            Error { message, help: None, offset: None }
        })
    }

    /// The same, if it has such a table. Objects that are `known` from an earlier call are not read again.
    pub fn level_with(
        &self,
        overrides: &[String],
        known: Option<Level>,
    ) -> Result<Option<SceneLevel>, Error> {
        let level = parse(&self.text, overrides).and_then(|parsed| match parsed {
            Parsed::Mesh(keys) => {
                keys.navmesh.map(|it| navmesh::level(self, &it, known)).transpose()
            }
            Parsed::Flat(_) => Ok(None),
        });
        level.map_err(|fault| self.locate(fault, overrides))
    }

    /// The grid of its `[grid]` table, if it has one. After the overrides, `adjust` may change how
    /// that is read.
    pub fn grid(
        &self,
        overrides: &[String],
        adjust: impl FnOnce(&mut GridSettings),
    ) -> Result<Option<SceneGrid>, Error> {
        let built = parse(&self.text, overrides).and_then(|parsed| match parsed {
            Parsed::Flat(keys) => keys.grid.map(|it| grid::build(self, &it, adjust)).transpose(),
            Parsed::Mesh(_) => Ok(None),
        });
        built.map_err(|fault| self.locate(fault, overrides))
    }

    /// Where a file that the scene names is.
    pub(crate) fn resolve(&self, file: &Spanned<String>) -> Result<PathBuf, Fault> {
        let name = file.get_ref();
        // Such as the tab in "maps\town.tmx".
        if name.contains(char::is_control) {
            let fault = Fault::of(file, format!("the name {name:?} has a control character in it"));
            return Err(fault.with_help(BACKSLASH_HELP.to_owned()));
        }
        // A scene written on Windows must run everywhere.
        Ok(self.path.parent().unwrap_or(&self.path).join(name.replace('\\', "/")))
    }

    /// Names the line, or the override, that a fault lies in.
    pub(crate) fn locate(&self, fault: Fault, overrides: &[String]) -> Error {
        let file = self.path.display();
        let place = match fault.offset.checked_sub(self.text.len() + 1) {
            Some(index) => format!("{file}, with {}", overrides[index]),
            None => {
                let before = &self.text.as_bytes()[..fault.offset];
                format!("{file}:{}", 1 + before.iter().filter(|&&byte| byte == b'\n').count())
            }
        };
        Error {
            message: format!("{place}: {}", fault.error.message),
            offset: Some(fault.offset),
            ..fault.error
        }
    }
}
