//! Writes down the heights of each sheet's cells.

use super::floors::Field;
use super::runs::Runs;
use super::trace::Trace;
use crate::geometry::Spot;
use crate::navmesh::heights::Heights;

/// `sheets` has the sheet of each run, and `traces` an entry for each sheet.
pub(super) fn survey(field: &Field, runs: &Runs, sheets: &[u32], traces: &[Trace]) -> Vec<Heights> {
    let mut ranges = vec![[i32::MAX, i32::MIN]; traces.len()];
    for (run, &sheet) in runs.runs.iter().zip(sheets) {
        if let Some([lowest, highest]) = ranges.get_mut(sheet as usize) {
            (*lowest, *highest) = (run.lowest.min(*lowest), run.highest.max(*highest));
        }
    }
    let mut all: Vec<Heights> =
        traces.iter().zip(ranges).map(|(it, range)| ring(&it.ring, range)).collect();
    for (run, &sheet) in runs.runs.iter().zip(sheets) {
        if let Some(heights) = all.get_mut(sheet as usize).filter(|it| !it.is_level()) {
            let mut next = run.first_floor;
            heights.set_row(run.start - field.window.tile, run.length as usize, || {
                let floor = &field.floors[next as usize];
                next = floor.beside[0];
                floor.height()
            });
        }
    }
    all
}

/// Heights with only the ring around a sheet set. `range` is that of the sheet's own cells.
fn ring(ring: &[(Spot, i32)], mut range: [i32; 2]) -> Heights {
    let mut cells = [ring[0].0; 2];
    for &(cell, height) in ring {
        cells = [cells[0].least(cell), cells[1].most(cell)];
        range = [range[0].min(height), range[1].max(height)];
    }
    if range[0] == range[1] {
        return Heights::level(range[0]);
    }
    let mut heights = Heights::blank(cells, range);
    ring.iter().for_each(|&(cell, height)| heights.set_row(cell, 1, || height));
    heights
}
