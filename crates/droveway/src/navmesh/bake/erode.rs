//! Takes away the floors within the body's radius of a wall or a ledge.
//!
//! The distance is Euclidean, and found in three sweeps: first along X to the nearest blocked cell,
//! then along Z as far as the circle around that cell reaches. The sweeps follow neighbours, so a
//! wall on another storey counts for nothing.

use super::floors::Field;
use super::gauge::Gauge;
use super::ledges::is_ledge;
use super::spans::Spans;

#[derive(Default)]
pub(super) struct Erosion {
    /// For each floor, the cells to the nearest blocked one in its row. A ledge has 0.
    across: Vec<u8>,
    /// For each floor, how many cells along Z are too near to a blocked one, from it on.
    shadows: Vec<u8>,
}

impl Erosion {
    pub(super) fn fill(&mut self, field: &Field, spans: &Spans, gauge: &Gauge) {
        let (Self { across, shadows }, floors) = (self, &field.floors[..]);
        for list in [&mut *across, &mut *shadows] {
            list.clear();
            list.resize(floors.len(), 0);
        }
        let (across, shadows) = (&mut across[..], &mut shadows[..]);
        // Where there is no neighbour, number 0 stands in as a blocked cell.
        shadows[0] = gauge.shadow[0];
        for column in 0..field.window.columns() {
            for index in field.of(column) {
                if !is_ledge(field, spans, gauge, column, &floors[index]) {
                    across[index] = across[floors[index].beside[2] as usize].saturating_add(1);
                }
            }
        }
        for (index, floor) in floors.iter().enumerate().skip(1).rev() {
            let distance = across[index].min(across[floor.beside[0] as usize].saturating_add(1));
            across[index] = distance;
            let cast = shadows[floor.beside[1] as usize].saturating_sub(1);
            shadows[index] = gauge.shadow[usize::from(distance)].max(cast);
        }
        for (index, floor) in floors.iter().enumerate().skip(1) {
            shadows[index] =
                shadows[index].max(shadows[floor.beside[3] as usize].saturating_sub(1));
        }
    }

    #[inline]
    pub(super) fn keeps(&self, floor: usize) -> bool {
        self.shadows[floor] == 0
    }

    pub(super) fn is_ledge(&self, floor: usize) -> bool {
        self.across[floor] == 0
    }
}
