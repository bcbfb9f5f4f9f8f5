//! Running other programs.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// With these arguments cargo picks the features of the tests, whose libraries are then used again.
pub(crate) const AS_FOR_TESTS: &str = "build --locked --workspace --test window";

pub(crate) fn target(root: &Path) -> PathBuf {
    root.join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

pub(crate) fn cargo(arguments: &str) -> Command {
    command(&format!("cargo {arguments}"))
}

pub(crate) fn command(line: &str) -> Command {
    let mut words = line.split_whitespace();
    let mut command = match (words.next().unwrap_or_default(), std::env::var_os("CARGO")) {
        ("cargo", Some(ours)) => Command::new(ours),
        (program, _) => Command::new(program),
    };
    command.args(words);
    command
}

pub(crate) fn run(command: &mut Command) -> Result<()> {
    output(command.stdout(Stdio::inherit()).stdin(Stdio::inherit())).map(drop)
}

/// What a program prints, if it succeeds.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().to_string_lossy().into_owned();
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot start {program}"))?;
    let arguments: Vec<_> = command.get_args().map(|it| it.to_string_lossy()).collect();
    ensure!(output.status.success(), "`{program} {}` failed", arguments.join(" "));
    Ok(String::from_utf8(output.stdout)?)
}
