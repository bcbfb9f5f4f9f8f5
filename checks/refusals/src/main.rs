//! Gives the program input past the limits of `docs/limits.md`, under a cap on memory, and times the refusal.
//!
//! Where a longer file could take longer, one case is just past the limit and one is as long as a file may be.

mod case;
mod editors;
mod maps;
mod models;
mod saved;
mod scenes;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::Parser;

use self::case::Case;

const CAP_KIB: u64 = 2_000_000_000 / 1024;
const MOST_SECONDS: f64 = 1.0;

#[derive(Parser)]
#[command(bin_name = "cargo xtask refusals", about = "Time the refusal of input past each limit")]
struct Args {
    /// Only the cases whose titles contain this
    #[arg(long, default_value = "")]
    only: String,
    /// The `droveway` program
    #[arg(long, hide = true)]
    program: PathBuf,
}

#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    peak_kib: u64,
}

fn main() -> Result<()> {
    let Args { only, program } = Args::parse();
    let program = program.canonicalize().context("cannot find the program")?;
    let all = [maps::cases(), editors::cases(), models::cases(), saved::cases(), scenes::cases()];
    let cases: Vec<_> = all.into_iter().flatten().filter(|it| it.title.contains(&only)).collect();
    ensure!(!cases.is_empty(), "no title contains {only:?}");

    println!("{:<64} {:>9} {:>7} {:>7} {:>5}", "Case", "MB", "median", "slowest", "MiB");
    let failures = cases.iter().filter(|case| !row(case, &program)).count();
    ensure!(failures == 0, "{failures} cases are not refused as they should be");
    println!("\n{} cases are refused within a second.", cases.len());
    Ok(())
}

/// Measures a case, prints that, and returns whether it passed.
fn row(case: &Case, program: &Path) -> bool {
    print!("{:<64} {:>9.3} ", case.title, case.length() as f64 / 1e6);
    match measure(case, program) {
        Ok([.., median, _, Cost { seconds, peak_kib }]) => {
            let verdict = if seconds < MOST_SECONDS { "" } else { "  TOO SLOW" };
            println!("{:>5.2} s {seconds:>5.2} s {:>5}{verdict}", median.seconds, peak_kib / 1024);
            seconds < MOST_SECONDS
        }
        Err(error) => {
            println!("FAILED: {error:#}");
            false
        }
    }
}

/// From the quickest run to the slowest.
fn measure(case: &Case, program: &Path) -> Result<[Cost; 5]> {
    let folder = tempfile::tempdir()?;
    case.write(folder.path())?;
    // This run brings the files into the system's cache, so that the disk is not timed.
    let mut costs = [refuse(case, program, folder.path())?; 5];
    for cost in &mut costs {
        *cost = refuse(case, program, folder.path())?;
    }
    costs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    Ok(costs)
}

fn refuse(case: &Case, program: &Path, folder: &Path) -> Result<Cost> {
    let Case { feed, arguments, words, .. } = case;
    let script =
        format!("set -f; ulimit -v {CAP_KIB}; {feed} env time -q -f %M -o peak \"$0\" {arguments}");
    let start = Instant::now();
    let output =
        Command::new("sh").args(["-c", &script]).arg(program).current_dir(folder).output()?;
    let seconds = start.elapsed().as_secs_f64();
    let said = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.code() == Some(2) && said.contains(words),
        "{} after {seconds:.2} s, with {:?}, where {words:?} is due",
        output.status,
        said.lines().next().unwrap_or_default()
    );
    Ok(Cost { seconds, peak_kib: std::fs::read_to_string(folder.join("peak"))?.trim().parse()? })
}
