//! Drops whole islands: those that are too small, and those inside a solid.

use super::runs::{Run, Runs};
use crate::draw::Voxel;
use crate::sets::Sets;

/// What becomes of each run. `smallest` is in cells.
///
/// Nobody walks through the face of a solid, so an island is inside one wholly or not at all, and
/// `is_buried` is asked about only one of its runs.
pub(super) fn judge(
    runs: &Runs,
    smallest: f64,
    mut is_buried: impl FnMut(&Run) -> bool,
) -> Vec<Voxel> {
    let mut sets = Sets::new(runs.runs.len());
    runs.contacts.iter().for_each(|contact| sets.join(contact.runs[0], contact.runs[1]));
    let (labels, count) = sets.into_labels();
    // For each island its cells, whether it leaves the tile, and its longest run.
    let mut islands = vec![(0, false, &runs.runs[0]); count as usize];
    for (run, &label) in runs.runs.iter().zip(&labels) {
        let (cells, leaves, longest) = islands[label as usize];
        let longest = if run.length > longest.length { run } else { longest };
        islands[label as usize] = (cells + run.length, leaves || run.leaves, longest);
    }
    let verdict = |(cells, leaves, longest): (i32, bool, &Run)| {
        if cells == 0 || !leaves && f64::from(cells) < smallest {
            Voxel::SmallIsland
        } else if is_buried(longest) {
            Voxel::InsideSolid
        } else {
            Voxel::Floor
        }
    };
    let verdicts: Vec<Voxel> = islands.into_iter().map(verdict).collect();
    labels.into_iter().map(|label| verdicts[label as usize]).collect()
}
