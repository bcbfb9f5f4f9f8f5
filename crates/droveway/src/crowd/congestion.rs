//! A coarse map of how thick the crowd is and which way it flows, and from that how long a walk takes.
//!
//! As in continuum crowds (Treuille, Cooper and Popović, 2006), one walks freely where it is thin, and with
//! the flow where it is thick.

use std::f32::consts::PI;

use super::AgentSettings;
use super::disc::Party;
use crate::geometry::{Vec2, floor, least, most};

/// The width of a cell, in the mean radius of the agents.
const WIDTH: f32 = 8.0;
/// A cell that is covered by no more than this share slows nobody.
const THIN: f32 = 0.15;
/// What a metre among those who stand costs besides, in metres, over the square of the cover beyond that.
const DRAG: f32 = 180.0;
/// One who has been held up for so many seconds counts by how it moves, not by how it means to.
const HELD_UP: f32 = 1.0;
/// A longer line is judged by this many points.
const MOST_SAMPLES: f32 = 64.0;

#[derive(Clone, Copy, Default)]
struct Cell {
    key: [i32; 2],
    /// The share of it that is covered, or 0 for a free entry.
    cover: f32,
    /// The sum of the velocities, each weighted by its share.
    flow: Vec2,
    /// From the lowest feet to the highest head.
    heights: [f32; 2],
    layers: u32,
}

/// The cells that hold anyone, in a table with linear probing.
#[derive(Default)]
pub(super) struct Congestion {
    cells: Vec<Cell>,
    /// Eight bits for each entry. That of a thick cell is set, so that others seldom need to be looked up.
    thick: Vec<u8>,
    per_unit: f32,
}

impl Congestion {
    /// Returns whether it is thick anywhere.
    pub(super) fn fill<'a>(
        &mut self,
        discs: impl ExactSizeIterator<Item = Party<'a>> + Clone,
    ) -> bool {
        let radii: f64 = discs.clone().map(|it| f64::from(it.radius)).sum();
        self.per_unit = (discs.len() as f64 / radii) as f32 / WIDTH;
        self.cells.clear();
        self.cells.resize(discs.len() * 3 / 2 + 1, Cell::default());
        self.thick.clear();
        self.thick.resize(self.cells.len(), 0);
        let mut anywhere = false;
        for disc in discs {
            let (key, radius) = (self.key(disc.at), disc.radius * self.per_unit);
            let (bit, share) = (self.bit(key), most(PI * radius * radius, f32::MIN_POSITIVE));
            let place = self.place(key, bit);
            let cell = &mut self.cells[place];
            if cell.cover == 0.0 {
                (cell.key, cell.heights) = (key, disc.heights);
            }
            cell.cover += share;
            // A group that is only just setting off is in nobody's way.
            cell.flow +=
                if disc.detail.delay > HELD_UP { disc.velocity } else { disc.wish } * share;
            cell.heights =
                [least(cell.heights[0], disc.heights[0]), most(cell.heights[1], disc.heights[1])];
            cell.layers |= 1 << (disc.layer % 32);
            let thick = cell.cover > THIN && cell.cover > share;
            self.thick[bit / 8] |= u8::from(thick) << (bit % 8);
            anywhere |= thick;
        }
        anywhere
    }

    #[inline]
    fn key(&self, at: Vec2) -> [i32; 2] {
        [floor((at.x * self.per_unit).into()), floor((at.y * self.per_unit).into())]
    }

    #[inline]
    fn bit(&self, [x, y]: [i32; 2]) -> usize {
        let spread =
            (x as u32).wrapping_mul(0xc13f_a9a9).wrapping_add((y as u32).wrapping_mul(0x91e1_0da5));
        ((u64::from(spread) * 8 * self.cells.len() as u64) >> 32) as usize
    }

    /// The entry that has a key, or the free one that it would get.
    #[inline]
    fn place(&self, key: [i32; 2], bit: usize) -> usize {
        let mut place = bit / 8;
        while self.cells[place].cover != 0.0 && self.cells[place].key != key {
            place = if place + 1 < self.cells.len() { place + 1 } else { 0 };
        }
        place
    }

    /// How far an agent could walk in the time that a line takes it, among those who are between two
    /// heights, at the points that it `minds`.
    pub(super) fn cost(
        &self,
        [from, to]: [Vec2; 2],
        heights: [f32; 2],
        agent: &AgentSettings,
        minds: impl Fn(Vec2) -> bool,
    ) -> f32 {
        let Some(way) = (to - from).try_normalize() else { return 0.0 };
        let length = (to - from).length();
        let samples = least(length * self.per_unit, MOST_SAMPLES) as u32 + 1;
        let stride = length / samples as f32;
        let drag = |sample: u32| {
            let at = from + way * (stride * (sample as f32 + 0.5));
            let (key, bit) = (self.key(at), self.bit(self.key(at)));
            if self.thick[bit / 8] >> (bit % 8) & 1 == 0 {
                return 0.0;
            }
            let cell = &self.cells[self.place(key, bit)];
            let level = cell.heights[0] < heights[1] && heights[0] < cell.heights[1];
            if cell.cover <= THIN || !level || cell.layers & agent.avoided_layers == 0 || !minds(at)
            {
                return 0.0;
            }
            let lag = 1.0 - cell.flow.dot(way) / (cell.cover * agent.speed);
            let excess = least(cell.cover, 1.0) - THIN;
            DRAG * excess * excess * least(most(lag, 0.0), 2.0)
        };
        length + stride * (0..samples).map(drag).sum::<f32>()
    }
}
