//! Any-angle paths: a path of steps, pulled taut round the corners that it passes.
//!
//! Each stretch over ground of one cost is pulled as tight as that ground allows. Then each turn is dropped
//! that a clear line beats, whatever ground that crosses, and under area costs those left are shifted to
//! where they cost less. None of that can make the path dearer.

mod funnel;

use self::funnel::{Funnel, Portal};
use super::cell::{Block, Cell, STEPS};
use super::profile::Course;
use super::search::Turns;
use super::sight::{CELL, Margin, Spot, crossed_cells};

/// Costs that differ by less than this share are equal.
const ROUNDING: f64 = 1e-12;

#[derive(Default)]
pub(super) struct Taut {
    cells: Vec<Cell>,
    funnel: Funnel,
    /// The result: the start, every turn and the end.
    pub(super) line: Vec<Spot>,
}

impl Taut {
    /// Pulls a path that cuts no corner taut, between two spots in its first and last cells. An end that
    /// lies within the margin is joined to the nearest spot that does not.
    fn pull(&mut self, course: Course, margin: Margin, turns: &Turns, ends: [Spot; 2]) {
        self.cells.clear();
        self.cells.extend(turns.cells().filter(|&cell| course.space.cover.is_open(cell)));
        self.line.clear();
        if let (Some(&first), Some(&last)) = (self.cells.first(), self.cells.last()) {
            let mut rest = &self.cells[..];
            while let [head, ..] = *rest {
                let stretch = Stretch::from_head(course, margin, rest);
                let (cells, later) = rest.split_at(stretch.length);
                let tail = cells[cells.len() - 1];
                let from = if self.line.is_empty() {
                    stretch.nearest(first, ends[0])
                } else {
                    Spot::centre(head)
                };
                let to = if later.is_empty() {
                    stretch.nearest(last, ends[1])
                } else {
                    Spot::centre(tail)
                };
                self.line.push(from);
                stretch.portals(cells, [from, to], &mut self.funnel);
                self.funnel.pull(&mut self.line, to);
                rest = later;
            }
            self.drop_turns(course, margin);
            if !course.profile.uniform {
                self.shift_turns(course, margin);
                self.drop_turns(course, margin);
            }
        }
        self.line.insert(0, ends[0]);
        self.line.push(ends[1]);
        self.drop_needless_legs(Margin::least(&course.grid.frame));
    }

    /// What the last pull took, in nodes of a jump search.
    pub(super) fn work(&self, uniform: bool) -> u64 {
        self.cells.len() as u64 * if uniform { 1 } else { 4 }
    }

    fn drop_turns(&mut self, course: Course, margin: Margin) {
        /// Trying a line takes time by its length. So many cells may be tried for each of the path, so that
        /// one with a turn at every step is not walked over and over.
        const EFFORT: f64 = 64.0;
        let (line, mut kept, mut credit) = (&mut self.line, 0, 0.0);
        let cost = |from, to| course.cost_of_line(from, to);
        for index in 0..line.len() {
            let next = line[index];
            credit += line[..kept].last().map_or(0.0, |last| EFFORT * last.distance(next));
            while let [.., before, turn] = line[..kept] {
                if !turn.is_between(before, next) {
                    let length = before.distance(next);
                    if length > credit {
                        break;
                    }
                    credit -= length;
                    let is_cheaper = || {
                        cost(before, next)
                            <= (cost(before, turn) + cost(turn, next)) * (1.0 + ROUNDING)
                    };
                    if !(course.space.is_clear(before, next, margin) && is_cheaper()) {
                        break;
                    }
                }
                kept -= 1;
            }
            line[kept] = next;
            kept += 1;
        }
        line.truncate(kept);
    }

    /// Half a cell at a time, which takes a turn from a cell's centre to its sides and corners.
    fn shift_turns(&mut self, course: Course, margin: Margin) {
        const MOST_SHIFTS: usize = 3;
        for index in 2..self.line.len() {
            let (before, next) = (self.line[index - 2], self.line[index]);
            let cost = |turn| course.cost_of_line(before, turn) + course.cost_of_line(turn, next);
            let is_clear =
                |turn| [before, next].iter().all(|&end| course.space.is_clear(end, turn, margin));
            let mut best = (cost(self.line[index - 1]), self.line[index - 1]);
            for _ in 0..MOST_SHIFTS {
                let from = best.1;
                for step in STEPS.map(Spot::corner) {
                    let turn = Spot { x: from.x + step.x / 2, y: from.y + step.y / 2 };
                    let cost = cost(turn);
                    if cost < best.0 * (1.0 - ROUNDING) && is_clear(turn) {
                        best = (cost, turn);
                    }
                }
                if best.1 == from {
                    break;
                }
            }
            self.line[index - 1] = best.1;
        }
    }

    /// An end needs no leg of its own if it is no further into the margin than a point's is wide.
    fn drop_needless_legs(&mut self, Margin(least): Margin) {
        let is_near = |a: Spot, b: Spot| (a.x - b.x).abs().max((a.y - b.y).abs()) <= least;
        if matches!(self.line[..], [end, next, _, ..] if is_near(end, next)) {
            self.line.remove(1);
        }
        if matches!(self.line[..], [.., _, next, end] if is_near(end, next)) {
            self.line.remove(self.line.len() - 2);
        }
    }
}

impl Course<'_> {
    /// Adds the points of an any-angle path along some turns, between points in the first and the last.
    pub(super) fn pull_taut(
        self,
        taut: &mut Taut,
        margin: Margin,
        turns: &Turns,
        [start, end]: [[f32; 2]; 2],
        points: &mut Vec<[f32; 2]>,
    ) {
        let (frame, cells) = (&self.grid.frame, turns.as_slice());
        let ends = [(cells[0], start), (cells[cells.len() - 1], end)];
        taut.pull(self, margin, turns, ends.map(|(cell, point)| Spot::within(frame, cell, point)));
        let between = taut.line[1..taut.line.len() - 1].iter().map(|spot| spot.point(frame));
        points.extend([start].into_iter().chain(between).chain([end]));
        points.dedup();
    }

    /// Its length in cells, times the costs of the ground that it crosses. A blocked start costs what
    /// the end's cell does.
    pub(super) fn cost_of_line(&self, from: Spot, to: Spot) -> f64 {
        let cost = |cell| f64::from(self.profile.costs[self.areas_of_step(cell, to.cell())[0]]);
        let mean = match self.profile.uniform {
            true => self.profile.cheapest.into(),
            false => crossed_cells(from, to).map(|(cell, share)| cost(cell) * share).sum::<f64>(),
        };
        mean * from.distance(to)
    }
}

/// Some steps over ground of one cost.
struct Stretch<'a> {
    course: Course<'a>,
    margin: i64,
    cost: f32,
    /// The number of its cells, and the block around them. No taut line leaves that.
    length: usize,
    around: Block,
}

impl<'a> Stretch<'a> {
    /// The longest one with which some cells begin.
    fn from_head(course: Course<'a>, Margin(margin): Margin, cells: &[Cell]) -> Self {
        let cost = course.profile.costs[usize::from(course.grid.areas.of(cells[0]))];
        let mut stretch =
            Self { course, margin, cost, length: 1, around: Block::around(cells[0], 0) };
        for &[from, to] in cells.array_windows() {
            let swept = [to, Cell::new(from.x, to.y), Cell::new(to.x, from.y)];
            if !swept.into_iter().all(|cell| stretch.holds(cell)) {
                break;
            }
            (stretch.length, stretch.around) = (stretch.length + 1, stretch.around.including(to));
        }
        Self { around: stretch.around.grown(1), ..stretch }
    }

    fn holds(&self, cell: Cell) -> bool {
        let Course { grid, space, profile } = self.course;
        space.cover.is_open(cell) && profile.costs[usize::from(grid.areas.of(cell))] == self.cost
    }

    /// The spot of one of its cells that is nearest to another, and keeps the margin.
    fn nearest(&self, cell: Cell, spot: Spot) -> Spot {
        let corner = Spot::corner(cell);
        let inset = |by: i64| Spot {
            x: spot.x.clamp(corner.x + by, corner.x + CELL - by.max(1)),
            y: spot.y.clamp(corner.y + by, corner.y + CELL - by.max(1)),
        };
        let (outer, inner) = (inset(0), inset(self.margin));
        let side =
            Cell::new((outer.x - inner.x).signum() as i32, (outer.y - inner.y).signum() as i32);
        let mut x = self.holds(cell + Cell::new(side.x, 0));
        let mut y = self.holds(cell + Cell::new(0, side.y));
        if x && y && !self.holds(cell + side) {
            x = (outer.x - inner.x).abs() > (outer.y - inner.y).abs();
            y = !x;
        }
        Spot { x: if x { outer.x } else { inner.x }, y: if y { outer.y } else { inner.y } }
    }

    /// Gives the funnel the portals between two spots, in the first and last of the cells.
    fn portals(&self, cells: &[Cell], [from, to]: [Spot; 2], funnel: &mut Funnel) {
        // An end within the margin of its row's side lies between the two portals there.
        let beyond = |cell: Cell, spot: Spot| match spot.y - Spot::corner(cell).y {
            y if y < self.margin => Some(self.gate(cell, -1)[0]),
            y if y > CELL - self.margin => Some(self.gate(cell, 1)[0]),
            _ => None,
        };
        if let Some(portal) = beyond(cells[0], from) {
            funnel.pass(Portal { onward: !portal.onward, ..portal });
        }
        for &[cell, next] in cells.array_windows().filter(|[a, b]| a.y != b.y) {
            self.gate(cell, next.y - cell.y).into_iter().for_each(|portal| funnel.pass(portal));
        }
        beyond(cells[cells.len() - 1], to).into_iter().for_each(|portal| funnel.pass(portal));
    }

    /// The portals on both sides of the opening from a cell's row to the next one way.
    fn gate(&self, cell: Cell, way: i32) -> [Portal; 2] {
        let other = cell + Cell::new(0, way);
        let [right, left] =
            [0, 2].map(|direction| self.run(cell, direction).min(self.run(other, direction)));
        let low = i64::from(cell.x - left) * CELL + self.margin;
        let high = i64::from(cell.x + right + 1) * CELL - self.margin;
        let side = cell.y.max(other.y);
        [-way, way].map(|sign| Portal {
            level: 2 * side + sign.min(0),
            y: i64::from(side) * CELL + i64::from(sign) * self.margin,
            low,
            high,
            onward: way > 0,
        })
    }

    /// How many cells its ground goes on for along a row.
    fn run(&self, cell: Cell, direction: usize) -> i32 {
        if self.course.profile.uniform {
            return self.course.space.jumps.free_run(cell, direction) as i32;
        }
        let cells = (1..).map(|steps| cell + STEPS[direction] * steps);
        cells.take_while(|&it| self.around.contains(it) && self.holds(it)).count() as i32
    }
}
