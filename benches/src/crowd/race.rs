//! Crowds that are stepped in turns, so that all feel the same noise.

use std::time::Instant;

use anyhow::Result;

use super::contenders::Contender;
use super::{RATE, SPEED};
use crate::timing::{Spread, shown};

/// The steps of a turn: enough that refilling the cache after the others counts for little.
const BLOCK: usize = RATE / 2;
/// A ratio's range is over so many equal parts of the run.
pub const PARTS: usize = 5;
/// An agent counts as walking above this, in metres a second.
const WALKING: f32 = SPEED / 10.0;

/// The timed steps of one crowd.
#[derive(Clone, Default)]
pub struct Record {
    seconds: Vec<f64>,
    /// The share of the agents that walked, after each turn.
    walking: Vec<f64>,
}

/// Lets the crowds take turns until each has made `steps`. `turn` has one of them
/// [take its turn](Record::take_turn).
pub fn race(
    crowds: usize,
    steps: usize,
    mut turn: impl FnMut(usize, &mut Record) -> Result<()>,
) -> Result<Vec<Record>> {
    let mut records = vec![Record::default(); crowds];
    for _ in 0..steps.div_ceil(BLOCK) {
        records.iter_mut().enumerate().try_for_each(|(who, record)| turn(who, record))?;
    }
    Ok(records)
}

impl Record {
    pub fn take_turn(&mut self, crowd: &mut impl Contender) -> Result<()> {
        for _ in 0..BLOCK {
            let start = Instant::now();
            crowd.step()?;
            self.seconds.push(start.elapsed().as_secs_f64());
        }
        let agents = crowd.look();
        let walking = agents.iter().filter(|agent| agent.speed > WALKING).count();
        self.walking.push(walking as f64 / agents.len() as f64);
        Ok(())
    }

    /// The seconds of a step.
    pub fn mean(&self) -> f64 {
        mean(&self.seconds)
    }

    /// The longest step, and which it was.
    pub fn worst(&self) -> String {
        let worst = self.seconds.iter().zip(1..).max_by(|a, b| a.0.total_cmp(b.0));
        worst.map_or_else(String::new, |(&time, step)| format!("{} (step {step})", shown(time)))
    }

    pub fn walking(&self) -> String {
        format!("{:.0}%", 100.0 * mean(&self.walking))
    }

    /// The ratio of its mean step to `times` that of another, and its range over the parts.
    pub fn over(&self, times: f64, other: &Self) -> Spread {
        let [own, others] = [self, other].map(|it| it.seconds.chunks(it.seconds.len() / PARTS));
        let parts = own.zip(others).map(|(own, other)| mean(own) / (times * mean(other)));
        // The whole run stands in the middle, since a median would leave out the planning.
        Spread { median: self.mean() / (times * other.mean()), ..Spread::of(parts) }
    }
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}
