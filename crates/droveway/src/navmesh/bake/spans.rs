//! The solid parts of each column of voxels.

use super::window::Window;

/// The area of an object that is never a floor. Being the highest, it wins over a floor at its level.
pub(super) const FORBIDDEN: u8 = 32;

/// The highest face in a span that is level enough to stand on, packed so that the least is the one
/// that counts: how far below the span's top it is, then its area from the highest, then its tilt.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Tread(u32);

impl Tread {
    pub(super) const NONE: Self = Self(u32::MAX);
    pub(super) const MAX_TILT: i32 = 0x3ff;

    /// At the top of its span. `tilt` is how far below that the face is at the cell's centre.
    #[inline]
    pub(super) fn new(area: u8, tilt: i32) -> Self {
        Self(u32::from(FORBIDDEN - area) << 10 | tilt.clamp(0, Self::MAX_TILT) as u32)
    }

    /// The same face, in a span whose top is so many ticks higher.
    #[inline]
    pub(super) fn buried(self, ticks: i32) -> Self {
        Self((u64::from(self.0) + (u64::from(ticks as u32) << 16)).min(u32::MAX.into()) as u32)
    }

    #[inline]
    pub(super) fn depth(self) -> i32 {
        (self.0 >> 16) as i32
    }

    #[inline]
    pub(super) fn area(self) -> u8 {
        FORBIDDEN.wrapping_sub((self.0 >> 10) as u8 & 0x3f)
    }

    #[inline]
    pub(super) fn tilt(self) -> i32 {
        self.0 as i32 & Self::MAX_TILT
    }
}

/// A solid stretch of a column, in ticks.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub(super) bottom: i32,
    pub(super) top: i32,
    pub(super) tread: Tread,
    /// The span above, or 0.
    next: u32,
}

impl Span {
    const EMPTY: Self = Self { bottom: i32::MAX, top: i32::MIN, tread: Tread::NONE, next: 0 };

    #[inline]
    pub(super) fn absorb(&mut self, other: &Self) {
        let top = self.top.max(other.top);
        self.tread = self.tread.buried(top - self.top).min(other.tread.buried(top - other.top));
        (self.bottom, self.top) = (self.bottom.min(other.bottom), top);
    }
}

/// Each column's spans, from the lowest up. What they come to does not depend on the order in which
/// they were added.
#[derive(Default)]
pub(super) struct Spans {
    pub(super) window: Window,
    /// The lowest span of each column, and then all the others.
    spans: Vec<Span>,
    /// Spans with less room between them are one: nobody fits there.
    headroom: i32,
}

impl Spans {
    pub(super) fn reset(&mut self, window: Window, headroom: i32) {
        (self.window, self.headroom) = (window, headroom);
        self.spans.clear();
        self.spans.resize(window.columns(), Span::EMPTY);
    }

    #[inline(always)]
    pub(super) fn add(&mut self, column: usize, bottom: i32, top: i32, tread: Tread) {
        let new = Span { bottom, top, tread, next: 0 };
        let (mut at, headroom) = (column, self.headroom);
        let mut span = &mut self.spans[at];
        if span.top == i32::MIN {
            *span = new;
            return;
        }
        while bottom - span.top >= headroom {
            if span.next == 0 {
                return self.append(at, new);
            }
            at = span.next as usize;
            span = &mut self.spans[at];
        }
        if span.bottom - top >= headroom {
            let old = std::mem::replace(span, new);
            return self.append(at, old);
        }
        let grows = top > span.top && span.next != 0;
        span.absorb(&new);
        if grows {
            self.absorb_above(at);
        }
    }

    #[inline]
    fn append(&mut self, below: usize, span: Span) {
        self.spans[below].next = self.spans.len() as u32;
        self.spans.push(span);
    }

    fn absorb_above(&mut self, at: usize) {
        let mut span = self.spans[at];
        while span.next != 0 && self.spans[span.next as usize].bottom - span.top < self.headroom {
            let above = self.spans[span.next as usize];
            span.absorb(&above);
            span.next = above.next;
        }
        self.spans[at] = span;
    }

    #[inline]
    pub(super) fn lowest(&self, column: usize) -> Option<&Span> {
        Some(&self.spans[column]).filter(|span| span.top != i32::MIN)
    }

    #[inline]
    pub(super) fn above(&self, span: &Span) -> Option<&Span> {
        (span.next != 0).then(|| &self.spans[span.next as usize])
    }

    pub(super) fn of(&self, column: usize) -> impl Iterator<Item = &Span> {
        std::iter::successors(self.lowest(column), |span| self.above(span))
    }

    /// The top of the highest span that starts below `height`, and the bottom of the next.
    #[inline]
    pub(super) fn around(&self, column: usize, height: i32) -> [i32; 2] {
        let mut below = -NO_CEILING;
        for span in self.of(column) {
            if span.bottom >= height {
                return [below, span.bottom];
            }
            below = span.top;
        }
        [below, NO_CEILING]
    }
}

/// Above all heights, yet near enough to take any of them from.
pub(super) const NO_CEILING: i32 = 1 << 30;
