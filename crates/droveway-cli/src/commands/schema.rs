//! `droveway schema`.

use anyhow::Result;
use droveway_scene::SCHEMA;

use crate::terminal::report;

pub fn execute(json: bool) -> Result<()> {
    let schema: serde_json::Value = serde_json::from_str(SCHEMA)?;
    report(json, &schema, || SCHEMA.lines().map(str::to_owned).collect())
}
