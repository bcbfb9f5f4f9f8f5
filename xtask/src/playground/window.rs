//! The playground's window, on a display of its own.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::visit::{Running, SIZE, Screen, send_the_character};

struct Display(String);

impl Display {
    fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.0).env_remove("WAYLAND_DISPLAY");
        command
    }

    fn output(&self, program: &str, arguments: &str) -> Result<Vec<u8>> {
        let output = self.command(program).args(arguments.split(' ')).output();
        let output = output.with_context(|| format!("cannot start {program}"))?;
        ensure!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
        Ok(output.stdout)
    }
}

impl Screen for Display {
    fn picture(&mut self) -> Result<Vec<u8>> {
        self.output("import", "-window root png:-")
    }

    fn click(&mut self, [x, y]: [u32; 2]) -> Result<()> {
        self.output("xdotool", &format!("mousemove {x} {y} sleep 0.5 click 1")).map(drop)
    }
}

pub fn check(playground: &Path) -> Result<()> {
    let mut server = Command::new("Xvfb");
    server.args([
        "-displayfd",
        "1",
        "-noreset",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        &format!("{}x{}x24", SIZE[0], SIZE[1]),
    ]);
    let mut server = Running(server.stdout(Stdio::piped()).spawn().context("cannot start Xvfb")?);
    let number =
        BufReader::new(server.0.stdout.take().context("Xvfb has no output")?).lines().next();
    let mut display = Display(format!(":{}", number.context("Xvfb found no display")??));

    let running =
        Running(display.command(playground).spawn().context("cannot start the playground")?);
    send_the_character(&mut display)?;
    drop(running);

    // That backend is not compiled in.
    let output = display.command(playground).env("WGPU_BACKEND", "noop").output()?;
    let error = String::from_utf8_lossy(&output.stderr);
    let is_clear = output.status.code() == Some(2)
        && error.contains("no graphics adapter")
        && error.contains("--out");
    ensure!(is_clear, "with no adapter, it ended with {} and said: {error}", output.status);
    println!("with no adapter it says:\n{error}");
    Ok(())
}
