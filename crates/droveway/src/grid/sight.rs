//! Straight lines over the cells, in whole coordinates, so that every test is exact.

use super::cell::Cell;
use super::frame::Frame;
use super::space::Space;

/// The width of a cell. A grid has under 2²⁶ cells, so a width times a height stays under 2⁵⁸.
pub(super) const CELL: i64 = 1 << 16;

/// A point of the grid, from its origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spot {
    pub(super) x: i64,
    pub(super) y: i64,
}

impl Spot {
    pub(super) fn corner(cell: Cell) -> Self {
        Self { x: i64::from(cell.x) * CELL, y: i64::from(cell.y) * CELL }
    }

    pub(super) fn centre(cell: Cell) -> Self {
        let Self { x, y } = Self::corner(cell);
        Self { x: x + CELL / 2, y: y + CELL / 2 }
    }

    /// The spot of a cell that is nearest to a point.
    pub(super) fn within(frame: &Frame, cell: Cell, point: [f32; 2]) -> Self {
        let along = |axis: usize, low: i64| {
            let cells = (f64::from(point[axis]) - frame.origin[axis]) / frame.cell_size;
            ((cells * CELL as f64 + 0.5) as i64).clamp(low, low + CELL - 1)
        };
        Self { x: along(0, Self::corner(cell).x), y: along(1, Self::corner(cell).y) }
    }

    pub(super) fn cell(self) -> Cell {
        Cell::new(index(self.x), index(self.y))
    }

    pub(super) fn point(self, frame: &Frame) -> [f32; 2] {
        frame.point([self.x, self.y].map(|it| it as f64 / CELL as f64))
    }

    /// Whether it lies on the line between two others, ends included.
    pub(super) fn is_between(self, a: Self, b: Self) -> bool {
        let [into, out] = [(self.x - a.x, self.y - a.y), (b.x - self.x, b.y - self.y)];
        into.0 * out.1 == into.1 * out.0
            && into.0.signum() * out.0 >= 0
            && into.1.signum() * out.1 >= 0
    }

    /// In cells.
    pub(super) fn distance(self, other: Self) -> f64 {
        let [x, y] = [self.x - other.x, self.y - other.y].map(|it| it as f64);
        (x * x + y * y).sqrt() / CELL as f64
    }
}

/// The column or row that holds a coordinate.
fn index(coordinate: i64) -> i32 {
    coordinate.div_euclid(CELL) as i32
}

/// How far a line keeps from the cells that its body may not stand on, along each axis.
///
/// Up to half a cell it is the radius. For a wider body it stays at half a cell, which keeps the line
/// among the centres of the cells that it fits; and all between such centres is as clear as they are.
#[derive(Clone, Copy, Debug)]
pub(super) struct Margin(pub(super) i64);

impl Margin {
    pub(super) fn new(frame: &Frame, radius: f32) -> Self {
        let wanted = f64::from(radius) / frame.cell_size * CELL as f64;
        Self((libm::ceil(wanted) as i64).clamp(Self::least(frame).0, CELL / 2))
    }

    /// That of a point: enough that rounding to `f32` takes no line into a wall.
    pub(super) fn least(frame: &Frame) -> Self {
        let rounding = 2.0 * f64::from(f32::EPSILON) * frame.reach() / frame.cell_size;
        Self(((rounding * CELL as f64) as i64).clamp(CELL / 1024, CELL / 2))
    }
}

impl Space {
    /// Whether a square with the margin on every side can slide between two spots of the grid. It may touch.
    pub(super) fn is_clear(&self, a: Spot, b: Spot, Margin(margin): Margin) -> bool {
        // It looks along the rows or the columns, whichever the line crosses fewer of.
        let steep = (a.y - b.y).abs() > (a.x - b.x).abs();
        let turned = |it: Spot| if steep { (it.x, it.y) } else { (it.y, it.x) };
        let (low, high) = (turned(a).min(turned(b)), turned(a).max(turned(b)));
        let (rise, run) = (high.0 - low.0, high.1 - low.1);
        (index(low.0 - margin)..=index(high.0 + margin - 1)).all(|line| {
            let top = i64::from(line) * CELL;
            let [from, to] =
                [top - margin, top + CELL + margin].map(|it| (it - low.0).clamp(0, rise) * run);
            let (least, most) = match rise {
                0 => (run.min(0), run.max(0)),
                _ => (from.min(to).div_euclid(rise), -(-from.max(to)).div_euclid(rise)),
            };
            let (first, last) = (index(low.1 + least - margin), index(low.1 + most + margin - 1));
            let cell = if steep { Cell::new(line, first) } else { Cell::new(first, line) };
            self.cover.is_open(cell)
                && self.jumps.free_run(cell, steep.into()) as i32 >= last - first
        })
    }
}

/// The cells that a line passes through, each with the share of the line that lies in it. Exactly through
/// a corner it steps diagonally.
pub(super) fn crossed_cells(from: Spot, to: Spot) -> impl Iterator<Item = (Cell, f64)> {
    let (last, way) = (to.cell(), [to.x - from.x, to.y - from.y].map(i64::abs));
    let step = (last - from.cell()).signum();
    let (mut next, mut passed) = (Some(from.cell()), 0.0);
    std::iter::from_fn(move || {
        let cell = next?;
        let side = Spot::corner(cell + step.greatest(Cell::default()));
        let ahead = [side.x - from.x, side.y - from.y].map(i64::abs);
        let order = (ahead[0] * way[1]).cmp(&(ahead[1] * way[0]));
        let across = cell.x != last.x && (cell.y == last.y || order.is_le());
        let down = cell.y != last.y && (cell.x == last.x || order.is_ge());
        let axis = usize::from(down);
        next = (cell != last)
            .then(|| cell + Cell::new(step.x * i32::from(across), step.y * i32::from(down)));
        let until = if cell == last { 1.0 } else { ahead[axis] as f64 / way[axis] as f64 };
        Some((cell, until - std::mem::replace(&mut passed, until)))
    })
}
