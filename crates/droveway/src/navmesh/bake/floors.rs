//! Spans to floors: the tops on which one body can stand, each joined to those it can step onto.

use std::ops::Range;

use super::gauge::{Gauge, SLACK};
use super::spans::{FORBIDDEN, NO_CEILING, Spans};
use super::window::Window;

/// The top of a span, in ticks.
#[derive(Clone, Copy, Default)]
pub(super) struct Floor {
    /// The highest point in the cell.
    pub(super) top: i32,
    pub(super) ceiling: i32,
    /// The neighbour in each of the four ways, or 0. Neighbours name each other.
    pub(super) beside: [u32; 4],
    /// How far below `top` the cell's centre is.
    pub(super) tilt: u16,
    pub(super) area: u8,
    /// Whether its top is a level face, and not something steep that lies on one.
    pub(super) bare: bool,
}

impl Floor {
    #[inline]
    pub(super) fn height(&self) -> i32 {
        self.top - i32::from(self.tilt)
    }
}

#[derive(Default)]
pub(super) struct Field {
    pub(super) window: Window,
    /// Column by column, each from the lowest up. Number 0 stands for no floor.
    pub(super) floors: Vec<Floor>,
    /// Each column's first floor.
    firsts: Vec<u32>,
    /// Whether any column has two.
    pub(super) stacked: bool,
}

impl Field {
    /// Takes only the floors within `limits`.
    pub(super) fn fill(&mut self, spans: &Spans, gauge: &Gauge, limits: [i32; 2]) {
        (self.window, self.stacked) = (spans.window, false);
        let width = self.window.size.x as usize;
        self.floors.clear();
        self.floors.push(Floor::default());
        self.firsts.clear();
        self.firsts.resize(self.window.columns() + 1, 1);
        for column in width..self.window.columns() {
            let first = self.floors.len();
            let mut next = spans.lowest(column);
            while let Some(&(mut span)) = next {
                next = spans.above(&span);
                while let Some(above) = next.filter(|above| above.bottom - span.top < gauge.height)
                {
                    span.absorb(above);
                    next = spans.above(above);
                }
                // Something low that lies on a floor can be stepped on, whatever its own faces are.
                let (depth, area) = (span.tread.depth(), span.tread.area());
                if depth <= gauge.climb
                    && area < FORBIDDEN
                    && (limits[0]..=limits[1]).contains(&span.top)
                {
                    let tilt = (span.tread.tilt() - depth).max(0) as u16;
                    let ceiling = next.map_or(NO_CEILING, |above| above.bottom);
                    let (top, bare) = (span.top, depth <= SLACK);
                    let mut floor = Floor { top, ceiling, beside: [0; 4], tilt, area, bare };
                    floor.beside[2] = self.join(&floor, column - 1, 0, gauge);
                    floor.beside[3] = self.join(&floor, column - width, 1, gauge);
                    self.floors.push(floor);
                }
            }
            self.stacked |= self.floors.len() > first + 1;
            self.firsts[column + 1] = self.floors.len() as u32;
        }
    }

    /// Finds the neighbour, in an earlier column, of the floor that is about to be added. Two floors
    /// share room for the body, which two of one column never do, so there is at most one.
    #[inline(always)]
    fn join(&mut self, floor: &Floor, column: usize, way_back: usize, gauge: &Gauge) -> u32 {
        let number = self.floors.len() as u32;
        for index in self.of(column) {
            let other = &mut self.floors[index];
            let step = (floor.top - other.top).abs();
            // A walkable slope is no step, even where it rises by more than the climb in one cell.
            let climbs = step <= gauge.climb
                || step < gauge.height
                    && step <= 2 * i32::from(floor.tilt.max(other.tilt)) + 2 * SLACK;
            if climbs && floor.ceiling.min(other.ceiling) - floor.top.max(other.top) >= gauge.height
            {
                other.beside[way_back] = number;
                return index as u32;
            }
        }
        0
    }

    #[inline]
    pub(super) fn of(&self, column: usize) -> Range<usize> {
        self.firsts[column] as usize..self.firsts[column + 1] as usize
    }
}
