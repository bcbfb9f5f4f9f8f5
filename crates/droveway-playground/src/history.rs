//! A run's past. Runs are deterministic, so a few copies and the list of edits give back every step.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use droveway_scene::{Edit, Error, Simulation};

use crate::document::Note;

/// The scene's seconds between two copies.
const INTERVAL: f64 = 0.5;
/// The copies go back five minutes, or as far as this many bytes allow.
const MOST_COPIES: usize = 600;
const MOST_BYTES: usize = 400 << 20;

struct Entry {
    step: u64,
    edit: Edit,
    notes: Vec<Note>,
}

pub struct History {
    entries: Vec<Entry>,
    /// How many of those the present state has had.
    applied: usize,
    /// Each with that number.
    copies: VecDeque<(Simulation, usize)>,
    latest: u64,
}

impl History {
    pub fn new(start: &Simulation) -> Self {
        let copies = [(start.clone(), 0)].into();
        Self { entries: Vec::new(), applied: 0, copies, latest: start.steps() }
    }

    /// The steps that can be gone to.
    pub fn span(&self) -> RangeInclusive<u64> {
        self.copies.front().map_or(self.latest, |it| it.0.steps())..=self.latest
    }

    /// The steps at which edits were made.
    pub fn marks(&self) -> impl Iterator<Item = u64> {
        self.entries.iter().map(|it| it.step)
    }

    /// Those of the edits up to the present.
    pub fn notes(&self) -> impl Iterator<Item = &Note> {
        self.entries[..self.applied].iter().flat_map(|it| &it.notes)
    }

    /// Takes note of an edit that was just applied. What came after this step is forgotten.
    pub fn record(&mut self, step: u64, edit: Edit, notes: Vec<Note>) {
        self.entries.truncate(self.applied);
        self.copies.retain(|it| it.0.steps() <= step);
        self.entries.push(Entry { step, edit, notes });
        (self.applied, self.latest) = (self.entries.len(), step);
    }

    /// For steps that cannot be taken again, as those on a GPU: it keeps the edits so far, and no way back.
    pub fn close(&mut self, step: u64) {
        self.entries.truncate(self.applied);
        self.copies.clear();
        self.latest = step;
    }

    /// Call it after each step. It applies the edits that were made there before, or makes a copy if one is due.
    pub fn follow(&mut self, simulation: &mut Simulation) -> Result<(), Error> {
        let step = simulation.steps();
        while let Some(entry) = self.entries.get(self.applied).filter(|it| it.step <= step) {
            self.applied += 1;
            simulation.edit(&entry.edit)?;
        }
        self.latest = self.latest.max(step);
        if self.copies.back().is_none_or(|it| simulation.time() >= it.0.time() + INTERVAL) {
            let most = (MOST_BYTES / weight(simulation)).clamp(2, MOST_COPIES);
            self.copies.drain(..(self.copies.len() + 1).saturating_sub(most));
            self.copies.push_back((simulation.clone(), self.applied));
        }
        Ok(())
    }

    /// Takes a simulation to the last copy at or before a step, unless it is nearer to that already.
    pub fn approach(&mut self, simulation: &mut Simulation, step: u64) -> Result<(), Error> {
        let Some((copy, applied)) = self.copies.iter().rfind(|it| it.0.steps() <= step) else {
            return Ok(());
        };
        if !(copy.steps()..=step).contains(&simulation.steps()) {
            (*simulation, self.applied) = (copy.clone(), *applied);
            self.follow(simulation)?;
        }
        Ok(())
    }
}

/// Roughly the bytes of a copy. The tiles of a mesh are shared.
fn weight(simulation: &Simulation) -> usize {
    let boids: usize = simulation.flocks().iter().map(|it| it.boids().len()).sum();
    let cells =
        simulation.grid().map_or(0, |it| it.size_in_cells().map(|it| it as usize).iter().product());
    let on_grid = simulation.on_grid().map_or(0, |it| it.members().count());
    let on_mesh = simulation.on_mesh().map_or(0, |it| it.members().count());
    (1 << 16) + 64 * boids + 8 * cells + 1500 * (on_grid + on_mesh)
}
