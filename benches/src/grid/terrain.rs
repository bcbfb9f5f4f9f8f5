//! Made-up terrain for the maps, which have none of their own.

use std::num::NonZeroU32;

use anyhow::Result;
use droveway::{Grid, GridEdit, PathOptions};

/// Grass, forest, swamp and road. Each patch is one of these, so half the ground is grass.
const COSTS: [f32; 4] = [2.0, 4.0, 8.0, 1.0];
const PATCHES: [u8; 8] = [0, 0, 0, 0, 1, 1, 2, 3];

/// A copy of a grid in patches of about `width` cells, and the options that price them. Each patch is the
/// cells nearest to one random point, of which each square of that width has one.
pub fn painted(grid: &Grid, width: NonZeroU32) -> Result<(Grid, PathOptions)> {
    let (mut random, width) = (fastrand::Rng::with_seed(1), width.get());
    let [columns, rows] = grid.size_in_cells().map(|cells| cells / width + 3);
    let mut site = |index: u32| {
        let at = [index % columns, index / columns].map(|it| it * width + random.u32(..width));
        (at, PATCHES[random.usize(..PATCHES.len())])
    };
    let sites: Vec<_> = (0..columns * rows).map(&mut site).collect();
    let paint = |[x, y]: [u32; 2]| {
        let near =
            (0..9).map(|it| sites[((y / width + it / 3) * columns + x / width + it % 3) as usize]);
        let distance =
            |at: [u32; 2]| at[0].abs_diff(x + width).pow(2) + at[1].abs_diff(y + width).pow(2);
        GridEdit::set_area(
            [x, y],
            near.min_by_key(|site| distance(site.0)).map_or(0, |site| site.1),
        )
    };
    let mut painted = grid.clone();
    painted.apply(&(0..).map_while(|index| grid.cell_of(index)).map(paint).collect::<Vec<_>>())?;
    let mut options = PathOptions::default();
    options.area_costs[..COSTS.len()].copy_from_slice(&COSTS);
    Ok((painted, options))
}
