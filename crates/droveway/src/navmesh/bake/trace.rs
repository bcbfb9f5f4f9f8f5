//! Walks round each area of each sheet, cell by cell, with the floor on its left.

use super::erode::Erosion;
use super::floors::Field;
use super::runs::Runs;
use super::sheets::NO_SHEET;
use crate::geometry::Spot;
use crate::navmesh::layout::WAYS;

/// What lies to the right of an outline.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Beyond {
    Wall,
    /// Another sheet or tile, in this way.
    Seam(u8),
    Area(u8),
}

/// A stretch of outline with the same on either side all along. Its points are the corners of cells
/// at which it turns, counted from the tile's corner. If it is closed, it ends with its first point.
pub(super) struct Chain {
    pub(super) points: std::ops::Range<usize>,
    pub(super) area: u8,
    pub(super) beyond: Beyond,
}

/// All that was found round one sheet.
#[derive(Default)]
pub(super) struct Trace {
    pub(super) points: Vec<Spot>,
    pub(super) chains: Vec<Chain>,
    /// The ring of cells outside, counted from the tile's corner, with their heights.
    pub(super) ring: Vec<(Spot, i32)>,
}

pub(super) struct Tracer<'a> {
    pub(super) field: &'a Field,
    pub(super) erosion: &'a Erosion,
    pub(super) runs: &'a Runs,
    /// For each run.
    pub(super) sheets: &'a [u32],
}

/// For the side of a cell in each way, the corner at which a walk along it starts.
const CORNERS: [Spot; 4] = [Spot::new(1, 0), Spot::new(1, 1), Spot::new(0, 1), Spot::new(0, 0)];
/// Every outline has some side that faces −X.
const FIRST_WAY: usize = 2;

impl Tracer<'_> {
    pub(super) fn trace(&self, count: usize) -> Vec<Trace> {
        let mut traces: Vec<Trace> = (0..count).map(|_| Trace::default()).collect();
        let (mut walked, mut turns) = (vec![false; self.field.floors.len()], Vec::new());
        for &(floor, cell) in &self.runs.starts {
            let sheet = self.sheet(floor);
            if sheet != NO_SHEET && !walked[floor as usize] {
                let trace = &mut traces[sheet as usize];
                self.walk(
                    floor,
                    cell - self.field.window.tile,
                    &mut walked,
                    &mut turns,
                    &mut trace.ring,
                );
                trace.add_loop(&mut turns, self.field.floors[floor as usize].area);
            }
        }
        traces
    }

    #[inline]
    fn sheet(&self, floor: u32) -> u32 {
        self.sheets[self.runs.of_floor[floor as usize] as usize]
    }

    /// Refills `turns` with each point at which the outline turns or meets something else, and with
    /// what is beyond it from there on.
    fn walk(
        &self,
        first: u32,
        mut cell: Spot,
        walked: &mut [bool],
        turns: &mut Vec<(Spot, Beyond)>,
        ring: &mut Vec<(Spot, i32)>,
    ) {
        let floors = &self.field.floors;
        let (sheet, area) = (self.sheet(first), floors[first as usize].area);
        let (mut floor, mut way, mut last) = (first, FIRST_WAY, None);
        turns.clear();
        loop {
            let next = floors[floor as usize].beside[way];
            let (outside, same_sheet) = (&floors[next as usize], self.sheet(next) == sheet);
            if same_sheet && outside.area == area {
                (floor, cell, way) = (next, cell + WAYS[way], (way + 3) % 4);
            } else {
                let beyond = match same_sheet {
                    true => Beyond::Area(outside.area),
                    false if self.erosion.keeps(next as usize) => Beyond::Seam(way as u8),
                    false => Beyond::Wall,
                };
                if last.replace((way, beyond)) != Some((way, beyond)) {
                    turns.push((cell + CORNERS[way], beyond));
                }
                walked[floor as usize] |= way == FIRST_WAY;
                let (at, left) = (cell + WAYS[way], (way + 1) % 4);
                ring.push((at, outside.height()));
                if outside.beside[left] != 0 {
                    ring.push((at + WAYS[left], floors[outside.beside[left] as usize].height()));
                }
                way = left;
            }
            if (floor, way) == (first, FIRST_WAY) {
                return;
            }
        }
    }
}

impl Trace {
    fn add_loop(&mut self, turns: &mut [(Spot, Beyond)], area: u8) {
        let count = turns.len();
        let change = (0..count).find(|&at| turns[at].1 != turns[(at + count - 1) % count].1);
        let least = || (0..count).min_by_key(|&at| turns[at].0);
        turns.rotate_left(change.or_else(least).unwrap_or(0));
        let mut done = 0;
        for stretch in turns.chunk_by(|a, b| a.1 == b.1) {
            done += stretch.len();
            let (first, beyond) = (self.points.len(), stretch[0].1);
            // A border between two areas is kept once, from the side of the higher.
            if !matches!(beyond, Beyond::Area(other) if other > area) {
                self.points.extend(stretch.iter().chain([&turns[done % count]]).map(|turn| turn.0));
                self.chains.push(Chain { points: first..self.points.len(), area, beyond });
            }
        }
    }
}
