//! Tables for grids that rarely change, and which of them serves a query.

use std::sync::Arc;

use super::Grid;
use super::cell::{Cell, set_bits};
use super::clearance::Access;
use super::landmarks::{Bounds, Landmarks};
use super::profile::{Course, Profile, Weights};
use super::views::Views;
use super::{Moves, StepCosts};
use crate::error::{Error, ErrorKind};
use crate::path::PathOptions;
use crate::save::{Reader, Writer};

/// The most sets of tables that a grid keeps.
const MOST_TABLES: usize = 8;

#[derive(Debug)]
pub(super) struct Tables {
    /// What was asked for, from which they can be made again.
    options: PathOptions,
    purpose: Purpose,
    landmarks: Landmarks,
}

/// All that a set of tables depends on, besides the cells.
#[derive(Debug)]
struct Purpose {
    access: Access,
    rules: (Moves, StepCosts),
    weights: Weights,
}

impl Purpose {
    fn new(grid: &Grid, profile: &Profile) -> Self {
        let rules = (profile.moves, profile.step_costs);
        Self { access: profile.access, rules, weights: Weights::new(grid, profile) }
    }

    fn is_like(&self, other: &Self) -> bool {
        (self.access, self.rules) == (other.access, other.rules)
            && self.weights.halves == other.weights.halves
    }
}

impl Grid {
    /// The most bytes that the tables of [`prepare`](Self::prepare) may take: 1 GiB.
    pub const PREPARE_CAP: usize = 1 << 30;

    /// Builds tables that speed up searches on a grid that rarely changes. They take 48 bytes a cell.
    /// Costs are the same with and without. The first edit that opens or blocks a cell, or changes an
    /// area, the moves or the step costs, drops them.
    ///
    /// # Errors
    ///
    /// They would take over [`PREPARE_CAP`](Self::PREPARE_CAP) bytes.
    pub fn prepare(&mut self) -> Result<(), Error> {
        self.prepare_for(&PathOptions::default())
    }

    /// Like [`prepare`](Self::prepare), for queries and agents with these area costs, this mask and this
    /// radius. Tables also serve wider bodies, narrower masks and other costs, but less well. So a
    /// grid keeps up to eight sets: call this once for each kind of unit.
    ///
    /// # Errors
    ///
    /// A cost or the radius is out of range, the grid has eight other sets, or all together would take
    /// over [`PREPARE_CAP`](Self::PREPARE_CAP) bytes.
    pub fn prepare_for(&mut self, options: &PathOptions) -> Result<(), Error> {
        self.prepare_for_all(std::slice::from_ref(options))
    }

    /// The limits are checked for all the kinds before any table is built.
    pub(crate) fn prepare_for_all(&mut self, kinds: &[PathOptions]) -> Result<(), Error> {
        let mut due: Vec<(&PathOptions, Purpose)> = Vec::new();
        for options in kinds {
            let purpose = Purpose::new(self, &self.profile(options)?);
            let mut known =
                self.prepared.iter().map(|it| &it.purpose).chain(due.iter().map(|it| &it.1));
            if !known.any(|it| it.is_like(&purpose)) {
                due.push((options, purpose));
                Self::check_sets(self.frame.all().count(), self.prepared.len() + due.len())?;
            }
        }
        for (options, purpose) in due {
            let (profile, views) = (&self.profile(options)?, &mut Views::default());
            let course = Course { grid: self, space: views.space(self, purpose.access), profile };
            let landmarks = Landmarks::new(course, &purpose.weights);
            self.prepared.push(Arc::new(Tables { options: options.clone(), purpose, landmarks }));
        }
        Ok(())
    }

    pub(crate) fn check_sets(cells: usize, count: usize) -> Result<(), Error> {
        let bytes = count.saturating_mul(cells).saturating_mul(Landmarks::BYTES_A_CELL);
        let why = if count > MOST_TABLES {
            format!("a grid can be prepared for at most {MOST_TABLES} kinds of query")
        } else if bytes > Self::PREPARE_CAP {
            format!("the grid's prepared tables would take {bytes} bytes, over the cap of 1 GiB")
        } else {
            return Ok(());
        };
        Err(Error::new(ErrorKind::TooLarge, why))
    }

    /// The size of the tables, if the grid is prepared.
    pub fn prepared_bytes(&self) -> Option<usize> {
        let cells = self.prepared.len() * self.frame.all().count();
        (cells > 0).then_some(cells * Landmarks::BYTES_A_CELL)
    }

    /// The best bounds on the costs to an open cell. A search gives what it counts for half of a straight
    /// and of a diagonal step in each area.
    #[inline]
    pub(super) fn bounds_toward(
        &self,
        goal: Cell,
        profile: &Profile,
        halves: impl Fn(usize) -> [f64; 2],
    ) -> Option<Bounds<'_>> {
        if self.prepared.is_empty() {
            return None;
        }
        let serves = |it: &&Arc<Tables>| {
            let Purpose { access, rules, .. } = it.purpose;
            profile.access.is_within(access) && rules == (profile.moves, profile.step_costs)
        };
        let rated = self.prepared.iter().filter(serves).map(|tables| {
            // Scaled by the least of these ratios, no step costs more in the tables than in the search.
            let ratio = |area: usize, kind: usize| {
                halves(area)[kind] / tables.purpose.weights.halves[area][kind] as f64
            };
            let ratios =
                set_bits(profile.allowed).flat_map(|area| [ratio(area, 0), ratio(area, 1)]);
            let (least, most) = ratios.fold((f64::MAX, 0.0), |(a, b), it| (it.min(a), it.max(b)));
            let likeness =
                least / most * if tables.purpose.access == profile.access { 1.0 } else { 0.9 };
            (likeness, tables, least)
        });
        let (_, tables, scale) = rated.max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(tables.landmarks.toward(goal, (tables.landmarks.tick as f64 * scale) as u64))
    }

    /// Writes what the grid is prepared for.
    pub(super) fn write_prepared(&self, out: &mut Writer) {
        out.list(&self.prepared, |tables, out| {
            let options = &tables.options;
            out.floats(&[options.radius]).number(options.area_mask).floats(&options.area_costs);
            out.number(options.any_angle);
        });
    }
}

/// Reads what [`Grid::write_prepared`] wrote.
pub(super) fn read_prepared(from: &mut Reader) -> Result<Vec<PathOptions>, Error> {
    let count = from.below(MOST_TABLES + 1)?;
    let read = |_| {
        let options =
            PathOptions::default().with_radius(from.float()?).with_area_mask(from.narrow()?);
        Ok(options.with_area_costs(from.floats()?).with_any_angle(from.flag()?))
    };
    (0..count).map(read).collect()
}
