//! The grid as agents walk it. An agent's centre never leaves the cells that admit it. Within those, its
//! radius only makes it keep away from walls where it can.

use super::cell::{Block, CHUNK, Cell};
use super::clearance::Access;
use super::route::Planning;
use super::{Grid, Moves};
use crate::error::{Error, ErrorKind, require};
use crate::geometry::{Coordinates, Flat, Vec2, convex, floor, least, most};
use crate::path::{Footing, Line, PathStatus, Trip, Underfoot, Walker};
use crate::save::SavedKind;

impl Grid {
    /// The point of a cell that is nearest to `at`. It is in the cell after rounding too.
    #[inline]
    pub(super) fn footing(&self, cell: Cell, at: Flat) -> Footing<Self> {
        let (low, high) = (self.frame.corner(cell), self.frame.corner(cell + Cell::new(1, 1)));
        let at = [0, 1].map(|axis| least(most(at[axis], low[axis].into()), high[axis].into()));
        let point = [0, 1].map(|axis| least(at[axis] as f32, high[axis].next_down()));
        Footing { at, point, place: cell, area: self.areas.of(cell) }
    }

    #[inline]
    pub(super) fn access_of(&self, walker: &Walker) -> Access {
        self.access(walker.radius, walker.mask)
    }

    #[inline]
    fn in_cells(&self, at: Flat) -> Flat {
        [0, 1].map(|axis| (at[axis] - self.frame.origin[axis]) / self.frame.cell_size)
    }

    /// A move of at most one cell along each axis.
    #[inline]
    fn step(&self, walker: &Walker, footing: &mut Footing<Self>, to: Flat) {
        let ([x, y], from) = (self.in_cells(to.map(|it| (it as f32).into())), footing.place);
        let step = (Cell::new(floor(x), floor(y)) - from).signum();
        let (across, along) = (from + Cell::new(step.x, 0), from + Cell::new(0, step.y));
        let open = |cell: Cell| cell == from || self.admits(self.access_of(walker), cell);
        let mut cell = from + step;
        if step != Cell::default() && !(open(cell) && (open(across) || open(along))) {
            let lost = |cell: &Cell| convex::distance(self.footing(*cell, to).at, to);
            let choices = [from, across, along].into_iter().filter(|&it| open(it));
            cell = choices.min_by(|a, b| lost(a).total_cmp(&lost(b))).unwrap_or(from);
        }
        *footing = self.footing(cell, to);
        if cell == from + step && Block::around(from, 1).contains(Cell::new(floor(x), floor(y))) {
            // It is the rounded point that counts as being in the cell.
            footing.at = to;
        }
    }

    /// Whether all cells that a line between two points, in cells, passes through admit a body.
    fn is_clear(&self, access: Access, [from, to]: [Flat; 2]) -> bool {
        let (mut cell, last) =
            (Cell::new(floor(from[0]), floor(from[1])), Cell::new(floor(to[0]), floor(to[1])));
        let (step, way) =
            ((last - cell).signum(), [to[0] - from[0], to[1] - from[1]].map(f64::abs));
        let ahead =
            |axis: usize, cell: i32, step: i32| (f64::from(cell + step.max(0)) - from[axis]).abs();
        // Positive while the next side that the line meets lies across Y.
        let mut error = ahead(0, cell.x, step.x) * way[1] - ahead(1, cell.y, step.y) * way[0];
        while self.admits(access, cell) {
            if cell == last {
                return true;
            } else if cell.y == last.y || cell.x != last.x && error <= 0.0 {
                (cell.x, error) = (cell.x + step.x, error + way[1]);
            } else {
                (cell.y, error) = (cell.y + step.y, error - way[0]);
            }
        }
        false
    }
}

impl Underfoot for Grid {
    type Place = Cell;
    type Planning = Planning;
    const TAUT: bool = false;
    const SHARES: bool = true;
    const CROWD: SavedKind = SavedKind::GridCrowd;

    fn stamp(&self) -> u64 {
        self.rules_and_cells_stamp()
    }

    fn stamp_along(&self, walker: &Walker, corners: &[[f32; 2]]) -> u64 {
        // The margin takes in the cells that a diagonal step needs open, and the walls that could shut them.
        let margin = 2 + self.access_of(walker).clearance.reach();
        let mut hash = self.hash_rules();
        for leg in corners.windows(2) {
            // A route that was planned on another grid may lead far beyond this one.
            let [from, to] =
                [leg[0], leg[1]].map(|it| self.frame.all().nearest(self.frame.cell(it)));
            let offset = to - from;
            // In short parts, so that a long diagonal does not take in all the chunks beside it.
            let parts = offset.x.abs().max(offset.y.abs()) / CHUNK + 1;
            let share =
                |of: i32, part: i32| (i64::from(of) * i64::from(part) / i64::from(parts)) as i32;
            let after = |part| from + Cell::new(share(offset.x, part), share(offset.y, part));
            for part in 0..parts {
                let near = Block::around(after(part), 0).including(after(part + 1)).grown(margin);
                let chunks = near.within(self.frame.all()).chunks().cells();
                chunks.for_each(|chunk| hash.word(self.chunk_stamp(chunk)));
            }
        }
        hash.finish()
    }

    fn size(&self, body: usize, radius: Option<f32>) -> Result<[f32; 2], Error> {
        require(body == 0, "the body", body, "0 on a grid")?;
        Ok([radius.unwrap_or(self.cell_size() / 2.0), 1.0])
    }

    fn locate(&self, _: &Walker, point: [f32; 2]) -> Result<Footing<Self>, Error> {
        let cell = self.frame.cell(point);
        let fault = if !self.frame.all().contains(cell) {
            let [from, to] = [Cell::default(), self.frame.size].map(|at| self.frame.corner(at));
            format!("outside the grid, which runs from {from:?} to {to:?}")
        } else if self.space.cover.is_buried(cell) {
            "inside a wall: its cell and the four beside it are blocked".to_owned()
        } else {
            return Ok(self.footing(cell, point.flat()));
        };
        Err(Error::new(ErrorKind::OffSurface, format!("the position {point:?} is {fault}")))
    }

    fn refuge(
        &self,
        memory: &mut Planning,
        walker: &Walker,
        point: [f32; 2],
    ) -> Option<Footing<Self>> {
        let open = self.refuge_from(point, &mut memory.scratch.searches.ends)?;
        Some(self.room_near(&mut memory.scratch, self.access_of(walker), point.flat(), open))
    }

    fn bears(&self, _: &Walker, Footing { at, place, .. }: &Footing<Self>) -> bool {
        self.frame.all().contains(*place)
            && convex::distance(self.footing(*place, *at).at, *at) <= self.frame.cell_size
    }

    fn destination(&self, walker: &Walker, goal: [f32; 2]) -> Option<Footing<Self>> {
        let cell = self.frame.cell(goal);
        let end = || if walker.centred { self.frame.centre(cell) } else { goal };
        (self.frame.all().contains(cell) && self.admits(self.access_of(walker), cell))
            .then(|| self.footing(cell, end().flat()))
    }

    #[inline]
    fn slide(&self, walker: &Walker, footing: &mut Footing<Self>, to: Flat) -> bool {
        let way = [to[0] - footing.at[0], to[1] - footing.at[1]];
        let cells = most(way[0].abs(), way[1].abs()) / self.frame.cell_size;
        if cells < 0.5 {
            self.step(walker, footing, to);
        } else {
            let parts = floor(least(2.0 * cells, 4096.0)) + 1;
            let part = way.map(|it| it * least(1.0 / f64::from(parts), 0.5 / cells));
            (0..parts).for_each(|_| {
                self.step(walker, footing, [0, 1].map(|it| footing.at[it] + part[it]))
            });
        }
        footing.at != to && convex::distance(footing.at, to) > 1e-3 * self.frame.cell_size
    }

    fn sees(&self, walker: &Walker, from: &Footing<Self>, to: [f32; 2]) -> bool {
        let [a, b] = [from.at, to.flat()].map(|end| self.in_cells(end));
        let (length, access) = (convex::distance(a, b), self.access_of(walker));
        let four_way = self.moves == Moves::Four && !walker.any_angle;
        if four_way && floor(a[0]) != floor(b[0]) && floor(a[1]) != floor(b[1]) {
            return false;
        }
        let inside = |at: Flat| {
            let size = [self.frame.size.x, self.frame.size.y];
            [0, 1].map(|axis| least(most(at[axis], 0.0), f64::from(size[axis]) - 1e-6))
        };
        // Lines along both its sides, except near its ends, where it may already be at a wall.
        let half = least(0.8 * f64::from(walker.radius) / self.frame.cell_size, 0.4);
        let beside = |side: f64| {
            let [x, y] = convex::outward(a, b).map(|it| it * side);
            let ends = [0.5 / length, 1.0 - 0.5 / length].map(|it| convex::between(a, b, it));
            self.is_clear(access, ends.map(|at| inside([at[0] + x, at[1] + y])))
        };
        self.is_clear(access, [a, b].map(inside))
            && (length <= 1.0 || beside(half) && beside(-half))
    }

    #[inline]
    fn walls_near(
        &self,
        walker: &Walker,
        footing: &Footing<Self>,
        reach: f32,
        mut visit: impl FnMut(Vec2, f32),
    ) {
        // No more than lets it through a door of one cell that admits it.
        let (radius, access) =
            (least(walker.radius, self.cell_size() / 2.0), self.access_of(walker));
        let (around, mut open) = (self.space.cover.open_neighbours(footing.place), 0_u16);
        if around == u8::MAX && access == Access::FULL {
            return;
        }
        let cells = || (0..).zip(Block::around(footing.place, 1).cells());
        cells().for_each(|(bit, cell)| open |= u16::from(self.admits(access, cell)) << bit);
        let is_open = |step: Cell| open >> (3 * step.y + step.x + 4) & 1 == 1;
        for (_, cell) in cells().filter(|(bit, _)| open >> bit & 1 == 0) {
            let offset = Vec2::between(footing.at, self.footing(cell, footing.at).at);
            let step = cell - footing.place;
            let Some(side) = Vec2::new(step.x as f32, step.y as f32).try_normalize() else {
                continue;
            };
            let straight = step.x == 0 || step.y == 0;
            let juts = straight || is_open(Cell::new(step.x, 0)) && is_open(Cell::new(0, step.y));
            if juts && offset.length() - radius < reach {
                visit(offset.try_normalize().unwrap_or(side), offset.length() - radius);
            }
        }
    }

    fn shared_work(&self, walker: &Walker, costs: &[f32; 32], sharers: u32) -> Option<u64> {
        self.flood_work(&self.profile_of(walker, costs), sharers)
    }

    fn plan(
        &self,
        memory: &mut Planning,
        trip: &Trip<Self>,
        line: &mut Line<[f32; 2]>,
    ) -> (PathStatus, u64) {
        self.route(memory, trip, &mut line.corners)
    }
}
