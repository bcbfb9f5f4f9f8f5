//! A query's radius, mask, costs and moves, reduced to what they mean on one grid.

use super::cell::{Cell, set_bits};
use super::clearance::Access;
use super::moves::Metric;
use super::space::Space;
use super::{Grid, Moves, StepCosts};
use crate::error::{Error, require_not_negative};
use crate::hash::StateHash;
use crate::path::{PathOptions, check_costs};

/// No path costs 2 to this power, as the searches count.
pub(super) const COST_BITS: u32 = 58;

#[derive(Clone, Copy)]
pub(super) struct Profile<'a> {
    pub(super) access: Access,
    pub(super) moves: Moves,
    pub(super) step_costs: StepCosts,
    pub(super) costs: &'a [f32; 32],
    /// The areas of the grid that are not barred.
    pub(super) allowed: u32,
    /// The least of their costs, and whether they have only the one.
    pub(super) cheapest: f32,
    pub(super) uniform: bool,
}

impl Grid {
    #[inline]
    pub(super) fn profile<'a>(&self, options: &'a PathOptions) -> Result<Profile<'a>, Error> {
        check_costs(&options.area_costs)?;
        require_not_negative("the radius", options.radius)?;
        let access = self.access(options.radius, options.area_mask);
        Ok(self.checked_profile(access, &options.area_costs, options.any_angle))
    }

    #[inline]
    pub(super) fn checked_profile<'a>(
        &self,
        access: Access,
        costs: &'a [f32; 32],
        any_angle: bool,
    ) -> Profile<'a> {
        let access = access.rounded();
        let allowed = self.areas.used() & !access.barred;
        let used = || set_bits(allowed).map(|area| costs[area]);
        let cheapest = used().reduce(f32::min).unwrap_or(1.0);
        let uniform = used().all(|cost| cost == cheapest);
        // A line at any angle has no steps, and cuts no corner.
        let (moves, step_costs) =
            if any_angle { Default::default() } else { (self.moves, self.step_costs) };
        Profile { access, moves, step_costs, costs, allowed, cheapest, uniform }
    }
}

impl Profile<'_> {
    /// Whether the jump searches hold. They need even ground, and moves that cut no corner.
    pub(super) fn allows_jumps(&self) -> bool {
        self.uniform && self.moves != Moves::EightCuttingCorners
    }

    pub(super) fn hash(&self, hash: &mut StateHash) {
        hash.word(self.access.clearance.bits());
        hash.word(self.access.barred);
        hash.bytes(&[self.moves as u8, self.step_costs as u8]);
        set_bits(self.allowed).for_each(|area| hash.word(self.costs[area].to_bits()));
    }
}

/// What one search runs over.
#[derive(Clone, Copy)]
pub(super) struct Course<'a> {
    pub(super) grid: &'a Grid,
    pub(super) space: &'a Space,
    pub(super) profile: &'a Profile<'a>,
}

impl Course<'_> {
    /// The legal steps from a cell of the grid, open or not, a bit for each direction.
    #[inline]
    pub(super) fn steps_from(&self, cell: Cell) -> u8 {
        self.profile.moves.legal(self.space.cover.open_neighbours(cell))
    }

    /// The areas that price the two halves of a step. One out of a blocked cell is all of the other.
    pub(super) fn areas_of_step(&self, from: Cell, to: Cell) -> [usize; 2] {
        let from = if self.space.cover.is_open(from) { from } else { to };
        [from, to].map(|cell| self.grid.areas.of(cell).into())
    }
}

/// Steps over areas as the searches count them: integers, so that sums are exact in any order.
#[derive(Debug)]
pub(super) struct Weights {
    /// For each area, half of a straight and of a diagonal step.
    pub(super) halves: [[u64; 2]; 32],
    /// Whole steps in the cheapest area.
    pub(super) least: Metric,
    /// More than any path costs that visits no cell twice.
    pub(super) bound: u64,
    /// What one counts for in [`Path::cost`](crate::Path::cost).
    pub(super) unit: f64,
}

impl Weights {
    /// The cheapest area's steps are twice the plain ones, so the others are right to one part in a
    /// million. Only where the dearest path would then overflow are all scaled down.
    pub(super) fn new(grid: &Grid, profile: &Profile) -> Self {
        let metric = profile.step_costs.metric();
        let ratio = |area: usize| f64::from(profile.costs[area]) / f64::from(profile.cheapest);
        let cells = |area: usize| f64::from(grid.areas.count(area) + 2);
        let total: f64 = set_bits(profile.allowed).map(|area| cells(area) * ratio(area)).sum();
        let bound = 2.0 * (total + 1.0) * (metric.diagonal + 1) as f64;
        let scale = ((1_u64 << (COST_BITS - 1)) as f64 / bound).min(1.0);
        let half = |ratio: f64| {
            [metric.straight, metric.diagonal].map(|it| (it as f64 * ratio * scale + 0.5) as u64)
        };
        let [straight, diagonal] = half(1.0).map(|it| 2 * it);
        let mut halves = [half(1.0); 32];
        set_bits(profile.allowed).for_each(|area| halves[area] = half(ratio(area)));
        let step =
            profile.step_costs.reported(grid.frame.cell_size)[0] * f64::from(profile.cheapest);
        Self {
            halves,
            least: Metric { straight, diagonal },
            bound: (bound * scale * 1.01) as u64,
            unit: step / (2.0 * metric.straight as f64 * scale),
        }
    }

    pub(super) fn step(&self, areas: [usize; 2], direction: usize) -> u64 {
        areas.iter().map(|&area| self.halves[area][direction / 4]).sum()
    }
}
