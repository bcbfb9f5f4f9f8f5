//! Tables with a row for each crowd.

use super::race::PARTS;
use super::{Options, RATE};

pub fn header(title: &str, columns: &[&str]) {
    println!("\n{title}\n\n| Agents | {} |", columns.join(" | "));
    println!("| ---: |{}", " ---: |".repeat(columns.len()));
}

/// The same for a table of timed steps.
pub fn timed_header(title: &str, columns: &[&str], options: &Options) {
    let seconds = options.seconds;
    let method = format!(
        "The first {seconds} s at {RATE} Hz, orders and planning included. \
        A ratio is that of the mean steps, with its range over {PARTS} equal parts of the run."
    );
    header(&format!("{title} {method}"), columns);
}

pub fn row(agents: usize, cells: &[String]) {
    println!("| {agents} | {} |", cells.join(" | "));
}
