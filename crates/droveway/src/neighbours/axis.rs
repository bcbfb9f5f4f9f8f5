//! One axis of a table of cells, which repeats without end.

use crate::geometry::{least, most};

/// A coordinate is placed within the axis's period to this many bits.
const BITS: u32 = 24;
/// Adding this to a number leaves those bits of its fraction at the end of the sum. It fails beyond 2²⁷
/// periods, where two coordinates in an `f32` are either equal or far apart.
const ROUNDER: f64 = 1.5 * (1_u64 << (52 - BITS)) as f64;
/// So that the rounding is at most a thousandth of a cell.
const MOST_CELLS: f64 = 16_384.0;

#[derive(Clone, Copy)]
pub(crate) struct Axis {
    origin: f64,
    periods_per_unit: f64,
    cells: u32,
    /// Whether the period is that of a world which wraps.
    fixed: bool,
}

impl Default for Axis {
    fn default() -> Self {
        Self { origin: 0.0, periods_per_unit: 0.0, cells: 1, fixed: true }
    }
}

impl Axis {
    /// Cells of this width, which repeat only beyond an extent. Their borders do not depend on that, so
    /// points that were sorted for one extent are nearly in order for the next.
    pub(crate) fn covering(extent: [f32; 2], width: f64) -> Self {
        let [low, high] = extent.map(|it| libm::floor(f64::from(it) / width));
        let cells = least(high - low + 1.0, MOST_CELLS);
        Self {
            origin: low * width,
            periods_per_unit: 1.0 / (cells * width),
            cells: cells as u32,
            fixed: false,
        }
    }

    /// Cells of at least this width, which repeat exactly with a world of this size.
    pub(crate) fn wrapping(origin: f32, size: f32, width: f64) -> Self {
        let cells = (f64::from(size) / width).clamp(1.0, MOST_CELLS) as u32;
        Self { origin: origin.into(), periods_per_unit: 1.0 / f64::from(size), cells, fixed: true }
    }

    /// Drops a few of its cells, of which it has several. None gets narrower.
    pub(super) fn shrink(&mut self) {
        let fewer = self.cells - self.cells.div_ceil(8);
        if !self.fixed {
            self.periods_per_unit *= f64::from(self.cells) / f64::from(fewer);
        }
        self.cells = fewer;
    }

    #[inline(always)]
    pub(crate) fn cells(&self) -> u32 {
        self.cells
    }

    #[inline(always)]
    pub(crate) fn cell(&self, at: f32) -> u32 {
        let periods = (f64::from(at) - self.origin) * self.periods_per_unit + ROUNDER;
        (((periods.to_bits() & ((1 << BITS) - 1)) * u64::from(self.cells)) >> BITS) as u32
    }

    /// The cells from `first` to `last`, and `more` on each side of them.
    #[inline(always)]
    pub(crate) fn around(&self, [first, last]: [u32; 2], more: u32) -> Cells {
        let count = last - first + 1 + 2 * more;
        if count >= self.cells {
            return Cells { first: 0, count: self.cells };
        }
        Cells { first: if first < more { first + self.cells } else { first } - more, count }
    }

    /// The cells that hold all within `reach` of a coordinate.
    #[inline(always)]
    pub(super) fn within(&self, at: f32, reach: f32) -> Cells {
        let (first, last) = (self.cell(at - reach), self.cell(at + reach));
        let periods = f64::from(2.0 * reach) * self.periods_per_unit;
        if (periods - 1.0) * f64::from(self.cells) > -1.5 {
            return Cells { first: 0, count: self.cells };
        }
        Cells { first, count: if last < first { last + self.cells } else { last } - first + 1 }
    }
}

/// Some cells in a row along an axis, which may run off its end and on from its start.
#[derive(Clone, Copy)]
pub(crate) struct Cells {
    pub(super) first: u32,
    pub(super) count: u32,
}

impl Cells {
    pub(super) const ONLY: Self = Self { first: 0, count: 1 };

    #[inline(always)]
    pub(super) fn each(self, cells: u32) -> impl Iterator<Item = u32> {
        (self.first..self.first + self.count)
            .map(move |it| if it < cells { it } else { it - cells })
    }
}

/// Along each axis, a range that holds nearly all of at least one point. It is judged from a sample, less
/// the outermost, so a stray does not widen it.
pub(crate) fn extents<const N: usize>(
    count: usize,
    point: impl Fn(usize) -> [f32; N],
) -> [[f32; 2]; N] {
    const SAMPLES: usize = 96;
    // The two least, and the two greatest negated.
    let mut outermost = [[[f32::INFINITY; 2]; 2]; N];
    for index in (0..count).step_by(count.div_ceil(SAMPLES)) {
        for (ends, at) in outermost.iter_mut().zip(point(index)) {
            for ([first, second], at) in ends.iter_mut().zip([at, -at]) {
                (*first, *second) = (least(*first, at), least(*second, most(*first, at)));
            }
        }
    }
    outermost.map(|[lows, highs]| {
        let (low, high) = (lows[usize::from(count > 2)], -highs[usize::from(count > 2)]);
        let margin = high / 10.0 - low / 10.0;
        [most(low - margin, f32::MIN), least(high + margin, f32::MAX)]
    })
}
