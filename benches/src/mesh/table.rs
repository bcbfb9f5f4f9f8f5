//! The table in which timings are set against each other.

use crate::timing::{ROUNDS, Spread, Times, geometric_mean, median, shown};

/// The index of the contender whose median is least.
pub fn fastest(times: &[Times]) -> usize {
    let order = |&a: &usize, &b: &usize| median(times[a]).total_cmp(&median(times[b]));
    (0..times.len()).min_by(order).expect("there is a contender")
}

pub fn bytes(count: usize) -> String {
    match count as f64 / 1024.0 {
        kib if kib < 1000.0 => format!("{kib:.0} KiB"),
        kib => format!("{:.1} MiB", kib / 1024.0),
    }
}

/// Starts a table whose first column is the level.
pub fn header(title: &str, columns: &[&str]) {
    println!("\n{title}\n\n| Level | {} |", columns.join(" | "));
    println!("| --- |{}", " ---: |".repeat(columns.len()));
}

pub fn row(level: &str, cells: &[String]) {
    println!("| `{level}` | {} |", cells.join(" | "));
}

/// A table whose first columns are two times, and the ratio of the second to the first.
pub struct Table {
    ratios: Vec<(&'static str, Times)>,
    notes: usize,
}

impl Table {
    pub fn new(title: &str, columns: &[&str]) -> Self {
        header(&format!("{title} The median of {ROUNDS} rounds, and their range."), columns);
        Self { ratios: Vec::new(), notes: columns.len() - 3 }
    }

    pub fn row(&mut self, level: &'static str, [first, second]: [Times; 2], notes: &[String]) {
        let ratios = std::array::from_fn(|round| second[round] / first[round]);
        let [first, second] = [first, second].map(|times| shown(median(times)));
        row(level, &[&[first, second, Spread::of(ratios).to_string()], notes].concat());
        self.ratios.push((level, ratios));
    }

    /// Adds the mean, and the worst level: that whose ratio has the least `merit`.
    pub fn finish(self, merit: fn(f64) -> f64) {
        let blanks = " |".repeat(self.notes);
        let mean = Spread::of((0..ROUNDS).map(|round| {
            geometric_mean(&self.ratios.iter().map(|it| it.1[round]).collect::<Vec<_>>())
        }));
        println!("| Geometric mean | | | {mean} |{blanks}");
        let merit = |ratios: Times| merit(median(ratios));
        let worst = self.ratios.into_iter().min_by(|a, b| merit(a.1).total_cmp(&merit(b.1)));
        if let Some((level, ratios)) = worst {
            println!("| Worst: `{level}` | | | {} |{blanks}", Spread::of(ratios));
        }
    }
}

pub const HIGHER_IS_BETTER: fn(f64) -> f64 = |ratio| ratio;
pub const LOWER_IS_BETTER: fn(f64) -> f64 = |ratio| -ratio;
