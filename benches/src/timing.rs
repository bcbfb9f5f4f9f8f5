//! Clocks and the few statistics that the reports need.

use std::fmt;
use std::time::Instant;

use anyhow::Result;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// In each round the contenders take turns, so that all feel the same noise.
pub const ROUNDS: usize = 5;

/// Seconds, in each round.
pub type Times = [f64; ROUNDS];

/// The seconds that `work` takes, without the freeing of its result.
pub fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<f64> {
    let start = Instant::now();
    let _result = work()?;
    Ok(start.elapsed().as_secs_f64())
}

/// Lets the contenders take turns. `turn` runs one of them, and returns its seconds.
pub fn race(contenders: usize, mut turn: impl FnMut(usize) -> Result<f64>) -> Result<Vec<Times>> {
    let mut times = vec![Times::default(); contenders];
    for round in 0..ROUNDS {
        for (who, times) in times.iter_mut().enumerate() {
            times[round] = turn(who)?;
        }
    }
    Ok(times)
}

pub fn median(times: Times) -> f64 {
    Spread::of(times).median
}

/// Round by round.
pub fn ratio(times: Times, others: Times) -> Spread {
    Spread::of(times.into_iter().zip(others).map(|(own, other)| own / other))
}

pub fn pool(threads: usize) -> Result<ThreadPool> {
    Ok(ThreadPoolBuilder::new().num_threads(threads).build()?)
}

/// The seconds that `work` takes.
pub fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

pub fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

/// The median and the extremes of some measurements.
#[derive(Clone, Copy)]
pub struct Spread {
    pub least: f64,
    pub median: f64,
    pub most: f64,
}

impl Spread {
    pub fn of(values: impl IntoIterator<Item = f64>) -> Self {
        let mut values: Vec<f64> = values.into_iter().collect();
        values.sort_by(f64::total_cmp);
        Self { least: values[0], median: values[values.len() / 2], most: values[values.len() - 1] }
    }
}

/// As a ratio, to three digits or so.
impl fmt::Display for Spread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = if self.median < 10.0 { 2 } else { usize::from(self.median < 100.0) };
        write!(f, "{:.digits$}× ({:.digits$}–{:.digits$})", self.median, self.least, self.most)
    }
}

/// Seconds, shown in the unit that suits them.
pub fn shown(seconds: f64) -> String {
    let (value, unit) = if seconds < 1e-3 { (seconds * 1e6, "µs") } else { (seconds * 1e3, "ms") };
    let digits = if value < 10.0 { 2 } else { usize::from(value < 100.0) };
    format!("{value:.digits$} {unit}")
}
