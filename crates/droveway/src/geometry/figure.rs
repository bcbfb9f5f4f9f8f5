//! An area of the plane, and where it crosses a horizontal band.

/// The union of a polygon, which may be empty, and some discs (centre and radius).
pub(crate) struct Figure {
    pub(crate) polygon: Vec<[f64; 2]>,
    pub(crate) discs: Vec<([f64; 2], f64)>,
}

/// Ranges of x, sorted and disjoint.
#[derive(Default)]
pub(crate) struct Spans {
    ranges: Vec<[f64; 2]>,
    /// Scratch: where edges cross the band's middle line, and which way.
    crossings: Vec<(f64, i32)>,
}

impl Spans {
    pub(crate) fn ranges(&self) -> &[[f64; 2]] {
        &self.ranges
    }

    /// Whether any range reaches strictly between `low` and `high`.
    pub(crate) fn overlap(&self, between: [f64; 2]) -> bool {
        self.end_of_overlap(between).is_some()
    }

    /// Where the first range that does so ends.
    pub(crate) fn end_of_overlap(&self, [low, high]: [f64; 2]) -> Option<f64> {
        let first = self.ranges.partition_point(|range| range[1] <= low);
        self.ranges.get(first).filter(|range| range[0] < high).map(|range| range[1])
    }

    fn merge(&mut self) {
        self.ranges.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
        self.ranges.dedup_by(|next, kept| {
            let joined = next[0] <= kept[1];
            if joined && next[1] > kept[1] {
                kept[1] = next[1];
            }
            joined
        });
    }
}

impl Figure {
    /// The figure measured from `origin`, in units of `unit`.
    pub(crate) fn relative_to(mut self, origin: [f64; 2], unit: f64) -> Self {
        let place = |[x, y]: [f64; 2]| [(x - origin[0]) / unit, (y - origin[1]) / unit];
        self.polygon.iter_mut().for_each(|corner| *corner = place(*corner));
        self.discs.iter_mut().for_each(|disc| *disc = (place(disc.0), disc.1 / unit));
        self
    }

    /// The least and greatest coordinate along an axis.
    pub(crate) fn extent(&self, axis: usize) -> [f64; 2] {
        let corners = self.polygon.iter().map(|corner| corner[axis]);
        let rims =
            self.discs.iter().flat_map(|(at, radius)| [at[axis] - radius, at[axis] + radius]);
        corners.chain(rims).fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], value| {
            [low.min(value), high.max(value)]
        })
    }

    /// Fills `spans` with every x at which the figure lies strictly between `top` and `bottom`.
    ///
    /// A vertical cut through the band that meets the polygon either crosses an edge or lies wholly
    /// inside. So the edges' parts in the band, and the inside along one line, give it all.
    pub(crate) fn cross(&self, [top, bottom]: [f64; 2], spans: &mut Spans) {
        spans.ranges.clear();
        spans.crossings.clear();
        let middle = (top + bottom) / 2.0;
        for (&a, &b) in self.polygon.iter().zip(self.polygon.iter().cycle().skip(1)) {
            let (low, high, winding) = if a[1] < b[1] { (a, b, 1) } else { (b, a, -1) };
            if high[1] <= top || low[1] >= bottom {
                continue;
            }
            let x_at = |y: f64| low[0] + (high[0] - low[0]) * (y - low[1]) / (high[1] - low[1]);
            let enters = if low[1] < top { x_at(top) } else { low[0] };
            let leaves = if high[1] > bottom { x_at(bottom) } else { high[0] };
            spans.ranges.push([enters.min(leaves), enters.max(leaves)]);
            if low[1] <= middle && middle < high[1] {
                spans.crossings.push((x_at(middle), winding));
            }
        }
        spans.crossings.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let mut winding = 0;
        for pair in spans.crossings.windows(2) {
            winding += pair[0].1;
            if winding != 0 {
                spans.ranges.push([pair[0].0, pair[1].0]);
            }
        }
        for &([x, y], radius) in &self.discs {
            let gap = (y - y.clamp(top, bottom)).abs();
            if gap < radius {
                let half = ((radius - gap) * (radius + gap)).sqrt();
                spans.ranges.push([x - half, x + half]);
            }
        }
        spans.merge();
    }
}
