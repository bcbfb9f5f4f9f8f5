//! `droveway completions`.

use anyhow::Result;
use clap_complete::Shell;
use serde_json::json;

use crate::terminal::report;

#[derive(clap::Args)]
pub struct Args {
    /// The shell that is to read the script
    shell: Shell,
}

pub fn execute(args: &Args, mut program: clap::Command, json: bool) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, "droveway", &mut script);
    let script = String::from_utf8(script)?;
    report(json, &json!({ "script": script }), || script.lines().map(str::to_owned).collect())
}
