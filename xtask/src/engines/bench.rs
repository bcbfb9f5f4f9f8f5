//! What C# adds to a step of a large crowd and a reading of its poses.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::csharp::Runtime;
use crate::process::output;

const ROUNDS: usize = 9;

pub(super) fn compare(rust: &Path, runtimes: &[Runtime]) -> Result<()> {
    let mut rivals = vec![("Rust", Command::new(rust), Vec::new())];
    rivals.extend(runtimes.iter().map(|it| (it.name, it.command(), Vec::new())));
    rivals.iter_mut().for_each(|(_, command, _)| _ = command.args(["bench", "300"]));
    let mut first_hash = None;
    // They take turns, so that a slow spell of the machine falls on all.
    for _ in 0..ROUNDS {
        for (name, command, times) in &mut rivals {
            let line = output(command)?;
            let (time, hash) = line.trim().split_once(' ').context("no time was printed")?;
            let is_same = first_hash.get_or_insert_with(|| hash.to_owned()) == hash;
            ensure!(is_same, "{name} did other work than Rust: its hash is {hash}");
            times.push(time.parse::<f64>()?);
        }
    }
    rivals.iter_mut().for_each(|(.., times)| times.sort_by(f64::total_cmp));
    println!("\n10,000 agents on one thread, in ms a frame; {ROUNDS} runs of 300 frames");
    println!("{:12} {:>7} {:>7} {:>7} {:>7}", "", "median", "best", "worst", "× Rust");
    for (name, _, times) in &rivals {
        let (median, ratio) = (times[ROUNDS / 2], times[ROUNDS / 2] / rivals[0].2[ROUNDS / 2]);
        println!("{name:12} {median:7.3} {:7.3} {:7.3} {ratio:7.3}", times[0], times[ROUNDS - 1]);
    }
    Ok(())
}
