//! A table of times and speed-ups, with a row for each map.

use crate::timing::{ROUNDS, Spread, Times, geometric_mean, median, ratio, shown};

pub struct Table {
    /// For each row, the times of the peer and then those of each of ours.
    rows: Vec<Vec<Times>>,
}

impl Table {
    /// `more` names further columns.
    pub fn new(title: &str, peer: &str, ours: &[&str], more: &[&str]) -> Self {
        let ours = ours.iter().flat_map(|name| [name, "Speed-up"]);
        let columns: Vec<&str> =
            [peer].into_iter().chain(ours).chain(more.iter().copied()).collect();
        println!(
            "\n{title}\n\n| Map | {} |\n| --- |{}",
            columns.join(" | "),
            " ---: |".repeat(columns.len())
        );
        Self { rows: Vec::new() }
    }

    pub fn row(&mut self, name: &str, times: Vec<Times>, more: &[String]) {
        print!("| `{name}` | {} |", shown(median(times[0])));
        for &ours in &times[1..] {
            print!(" {} | {} |", shown(median(ours)), ratio(times[0], ours));
        }
        more.iter().for_each(|it| print!(" {it} |"));
        println!();
        self.rows.push(times);
    }

    pub fn finish(self) {
        print!("| Geometric mean | |");
        for ours in 1..self.rows[0].len() {
            let gains = |round| self.rows.iter().map(move |row| row[0][round] / row[ours][round]);
            let mean = |round: usize| geometric_mean(&gains(round).collect::<Vec<f64>>());
            print!(" | {} |", Spread::of((0..ROUNDS).map(mean)));
        }
        println!();
    }
}
