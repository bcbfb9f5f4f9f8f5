//! The flags that several commands share, and the check that each flag suits its level.

mod import;
mod recipe;
pub mod values;
mod view;

use anyhow::{Result, bail};
use clap::parser::ValueSource;
use clap::{ArgMatches, Command};

pub use self::import::Import;
pub use self::recipe::{Reading, Recipe};
pub use self::view::ViewArgs;

// The headings of `--help`. Each gathers the flags that need one kind of level.
pub const GRIDS: &str = "Grids";
pub const MESHES: &str = "Meshes";
pub const IMPORT: &str = "Reading a 2D level";
pub const READING: &str = "Reading a 3D level";
pub const BAKING: &str = "Baking";
pub const PICTURES: &str = "Pictures of 3D levels";

/// The flags that the user gave, each with its heading.
pub struct Given(Vec<(String, String)>);

impl Given {
    pub fn new(program: &Command, matches: &ArgMatches) -> Self {
        let Some((name, matches)) = matches.subcommand() else { return Self(Vec::new()) };
        let flags = program.find_subcommand(name).into_iter().flat_map(Command::get_arguments);
        let given = flags
            .filter(|it| {
                matches.value_source(it.get_id().as_str()) == Some(ValueSource::CommandLine)
            })
            .filter_map(|it| Some((it.get_long()?.into(), it.get_help_heading()?.into())));
        Self(given.collect())
    }

    /// The first flag that was given under any of these headings.
    pub fn first(&self, headings: &[&str]) -> Option<&str> {
        let found = self.0.iter().find(|(_, heading)| headings.contains(&heading.as_str()));
        found.map(|(flag, _)| flag.as_str())
    }

    /// Refuses the flags under these headings. `why` follows the flag's name.
    pub fn refuse(&self, headings: &[&str], why: impl std::fmt::Display) -> Result<()> {
        self.first(headings).map_or(Ok(()), |flag| bail!("--{flag} {why}"))
    }
}
