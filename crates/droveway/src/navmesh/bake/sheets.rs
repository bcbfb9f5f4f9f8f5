//! Parts the runs into sheets, none of which lies over or right beside another level of itself.
//!
//! A run is never cut, so the seams between sheets are straight. Runs that follow each other without
//! a fork make a strip. Strips are then joined across their widest contacts first, which leaves the
//! seams at the narrow places.

use std::cmp::Reverse;

use super::floors::Field;
use super::gauge::Gauge;
use super::runs::{Contact, Runs};
use crate::draw::Voxel;
use crate::sets::Sets;

pub(super) const NO_SHEET: u32 = u32::MAX;
/// Two levels of one sheet have this many cells between them: a ring of heights each, and one more
/// that a blend may reach into.
const GAP: i32 = 3;

/// The sheet of each run, and how many there are.
pub(super) fn part(
    field: &Field,
    runs: &Runs,
    verdicts: &[Voxel],
    gauge: &Gauge,
) -> (Vec<u32>, usize) {
    let mut sets = Sets::new(runs.runs.len());
    let mut forks = vec![[0_u32; 2]; runs.runs.len()];
    for Contact { runs: [before, after], .. } in &runs.contacts {
        forks[*before as usize][0] += 1;
        forks[*after as usize][1] += 1;
    }
    let mut junctions = Vec::new();
    for contact @ &Contact { runs: [before, after], .. } in &runs.contacts {
        if !field.stacked || forks[before as usize][0] == 1 && forks[after as usize][1] == 1 {
            sets.join(before, after);
        } else if verdicts[before as usize] == Voxel::Floor {
            junctions.push(contact);
        }
    }
    if !junctions.is_empty() {
        let mut rivals = rivals(field, runs, verdicts, gauge, &mut sets);
        junctions.sort_by_key(|contact| Reverse(contact.length));
        for contact in junctions {
            let [a, b] = contact.runs.map(|run| sets.find(run));
            if a != b && !rivals[a as usize].iter().any(|&rival| sets.find(rival) == b) {
                sets.join(a, b);
                let merged = std::mem::take(&mut rivals[a.max(b) as usize]);
                rivals[a.min(b) as usize].extend(merged);
            }
        }
    }
    let (mut sheets, mut count) = (vec![NO_SHEET; runs.runs.len()], 0);
    for run in (0..sheets.len()).filter(|&run| verdicts[run] == Voxel::Floor) {
        let first = sets.find(run as u32) as usize;
        sheets[run] = if first == run { count } else { sheets[first] };
        count += u32::from(first == run);
    }
    (sheets, count as usize)
}

/// For the first run of each strip, the strips that cannot be in one sheet with it.
fn rivals(
    field: &Field,
    runs: &Runs,
    verdicts: &[Voxel],
    gauge: &Gauge,
    strips: &mut Sets,
) -> Vec<Vec<u32>> {
    let mut rivals = vec![Vec::new(); runs.runs.len()];
    let kept = (0..runs.runs.len()).filter(|&run| verdicts[run] == Voxel::Floor);
    let kept: Vec<(usize, u32)> = kept.map(|run| (run, strips.find(run as u32))).collect();
    for (place, &(a, strip)) in kept.iter().enumerate() {
        let first = &runs.runs[a];
        for &(b, other) in &kept[place + 1..] {
            let second = &runs.runs[b];
            if second.start.z - first.start.z > GAP {
                break;
            }
            let shared = [first.start.x.max(second.start.x), first.end().min(second.end())];
            if shared[0] - shared[1] < GAP
                && strip != other
                && !rivals[strip as usize].iter().rev().take(8).any(|&known| known == other)
                && clash(field, runs, gauge, [a, b], shared)
            {
                rivals[strip as usize].push(other);
                rivals[other as usize].push(strip);
            }
        }
    }
    rivals
}

/// Whether two runs that come near each other are on different levels. Both cover the files `from..to`.
fn clash(
    field: &Field,
    runs: &Runs,
    gauge: &Gauge,
    pair: [usize; 2],
    [from, to]: [i32; 2],
) -> bool {
    let floors = |x: i32| pair.map(|run| runs.floor_near(field, run, x));
    match runs.runs[pair[1]].start.z - runs.runs[pair[0]].start.z {
        0 if from <= to => true,
        1 if from < to => {
            let [before, after] = floors(from);
            field.floors[before].beside[1] as usize != after
        }
        _ => [from, to - 1]
            .into_iter()
            .map(floors)
            .any(|[a, b]| (field.floors[a].top - field.floors[b].top).abs() > gauge.height / 2),
    }
}
