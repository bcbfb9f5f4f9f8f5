//! `droveway inspect`.

use anyhow::{Context, Result};
use droveway::SavedHeader;
use droveway_import::internal::Content;
use droveway_import::internal::read_saved;
use serde::Serialize;

use crate::counts::{Counts, GameCounts, GridCounts, MeshCounts, ModelCounts};
use crate::flags::{Given, READING};
use crate::source::{LevelArgs, Map, Purpose};
use crate::space::Space;
use crate::terminal::report;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    #[command(flatten)]
    level: LevelArgs,
}

#[derive(Serialize)]
struct Inspection<'a, C> {
    kind: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    format_version: Option<u32>,
    #[serde(flatten)]
    counts: &'a C,
}

pub fn execute(args: &Args, given: &Given, json: bool) -> Result<()> {
    let path = &args.level.path;
    let mut bytes = Vec::new();
    if Content::of(path) == Some(Content::Saved) {
        bytes = read_saved(path)?;
        let name = || path.display().to_string();
        let header = SavedHeader::read(&bytes).with_context(name)?;
        if let Some((kind, counts)) = GameCounts::read(header.kind, &bytes).with_context(name)? {
            return Told { args, format_version: Some(header.version), json }.report(kind, &counts);
        }
    }
    let purpose = Purpose { is_3d: given.first(&[READING]).is_some(), is_for_tables: false };
    let source = args.level.open_with(given, purpose, || Ok(bytes))?;
    let told = Told { args, format_version: source.version, json };
    match source.map {
        Map::Grid(level) => told.report("grid", &GridCounts::new(&level)),
        Map::Space(space) => match *space {
            Space::Model(model) => told.report("model", &ModelCounts::new(&model.level)),
            Space::Saved(mesh) => {
                let kind = if source.is_tile { "tile" } else { "navmesh" };
                told.report(kind, &MeshCounts::new(&mesh))
            }
        },
    }
}

struct Told<'a> {
    args: &'a Args,
    format_version: Option<u32>,
    json: bool,
}

impl Told<'_> {
    fn report(&self, kind: &str, counts: &impl Counts) -> Result<()> {
        let format_version = self.format_version;
        report(self.json, &Inspection { kind, format_version, counts }, || {
            let mut lines = counts.describe(&self.args.level.path);
            lines.extend(format_version.map(|it| format!("format   version {it}, a {kind}")));
            lines
        })
    }
}
