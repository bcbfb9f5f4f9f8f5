//! Flow fields: for every cell, its cost and its next step.

use std::fmt;

use super::Grid;
use super::cell::{Block, Cell};
use super::flood::{Flood, Reached, Until};
use super::frame::Frame;
use super::ground::Scratch;
use super::profile::{Course, Profile, Weights};
use crate::draw::{Drawing, Tag};
use crate::error::{Error, require, require_finite};
use crate::geometry::{Coordinates, convex};
use crate::hash::StateHash;
use crate::path::{PathOptions, Pathfinder};

/// The cheapest way from each cell to the nearest of some goals, or back to a start.
///
/// One field serves any number of units. It is a snapshot, and takes 8 bytes a cell.
///
/// ```
/// use droveway::{Grid, PathOptions, Pathfinder};
///
/// let grid = Grid::covering([0.0, 0.0], [20.0, 12.0], 1.0)?;
/// let exits = [[0.5, 6.5], [19.5, 6.5]];
/// let field = Pathfinder::new().flow_field(&grid, exits, &PathOptions::default())?;
/// assert_eq!(field.cost([15, 6]), Some(4.0));
/// assert_eq!(field.next([15, 6]), Some([16, 6]));
/// assert_eq!(field.direction([15.5, 6.5]), Some([1.0, 0.0]));
/// # Ok::<(), droveway::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct FlowField {
    reached: Reached,
    /// Absent until it is filled.
    about: Option<About>,
}

#[derive(Clone)]
struct About {
    frame: Frame,
    /// That of the grid, and a hash of what was asked.
    stamp: u64,
    question: u64,
    /// It holds no cell outside this block, and none that costs `limit`.
    within: Block,
    limit: u64,
    unit: f64,
    /// The start of a budget. It may be blocked, and is then not among the reached cells.
    start: Option<Cell>,
}

impl FlowField {
    /// A field with no cells, for [`Pathfinder::flow_field_into`] or
    /// [`Pathfinder::within_budget_into`] to fill.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether it was made from a grid with the same cells, areas and moves as this one.
    pub fn is_current(&self, grid: &Grid) -> bool {
        self.about.as_ref().is_some_and(|it| it.stamp == grid.rules_and_cells_stamp())
    }

    /// The cost between a cell and the nearest goal, or the start, in the units of
    /// [`Path::cost`](crate::Path::cost). `None` if the field does not reach the cell.
    pub fn cost(&self, cell: impl Into<[u32; 2]>) -> Option<f32> {
        let about = self.about.as_ref()?;
        Some((self.counted(about.frame.inside(cell.into())?)? as f64 * about.unit) as f32)
    }

    /// The cell to step to from this one. `None` at a goal or the start, and where the field does not reach.
    pub fn next(&self, cell: impl Into<[u32; 2]>) -> Option<[u32; 2]> {
        self.after(self.about.as_ref()?.frame.inside(cell.into())?).map(Cell::public)
    }

    /// The way for a unit at a point to go, as a unit vector: toward the centre of the [next](Self::next) cell, or
    /// first to a corner that the step cuts. One that was pushed into a cell just beside a field of goals is led
    /// back. `None` in a goal's cell, and where the field does not reach.
    pub fn direction(&self, point: impl Into<[f32; 2]>) -> Option<[f32; 2]> {
        let (About { frame, start, .. }, point) = (self.about.as_ref()?, point.into());
        let cell = point.iter().all(|it| it.is_finite()).then(|| frame.cell(point))?;
        let next = if self.counted(cell).is_some() || start.is_some() {
            self.after(cell)?
        } else {
            cell.beside().into_iter().filter_map(|it| Some((self.counted(it)?, it))).min()?.1
        };
        let sides = [Cell::new(cell.x, next.y), Cell::new(next.x, cell.y)];
        let wall = sides
            .into_iter()
            .find(|&it| it != cell && it != next && self.reached.cost(it).is_none());
        let past_corner = wall.map(|wall| {
            let corner = frame.corner(cell.greatest(next)).flat();
            convex::between(corner, frame.centre(wall).flat(), -0.02).map(|it| it as f32)
        });
        let toward = |to: [f32; 2]| (to.plane() - point.plane()).try_normalize();
        let way = past_corner.and_then(toward).or_else(|| toward(frame.centre(next)))?;
        Some([way.x, way.y])
    }

    /// The cells that it reaches, row by row, each with its [cost](Self::cost).
    pub fn cells(&self) -> impl Iterator<Item = ([u32; 2], f32)> {
        let cells = self.about.iter().flat_map(|it| it.within.cells()).map(Cell::public);
        cells.filter_map(|cell| Some((cell, self.cost(cell)?)))
    }

    /// Draws a line from each cell that it reaches, half of the way to the next.
    pub fn draw(&self, drawing: &mut Drawing) {
        let Some(About { frame, .. }) = &self.about else { return };
        for ([x, y], cost) in self.cells() {
            let cell = Cell::new(x as i32, y as i32);
            let [from, to] = [cell, self.after(cell).unwrap_or(cell)].map(|it| frame.centre(it));
            let middle = [0, 1].map(|axis| from[axis].midpoint(to[axis]));
            drawing.polyline(Tag::Flow { cost }, [from.drawn(), middle.drawn()]);
        }
    }

    fn counted(&self, cell: Cell) -> Option<u64> {
        let about = self.about.as_ref().filter(|it| it.within.contains(cell))?;
        if about.start == Some(cell) {
            return Some(0);
        }
        self.reached.cost(cell).filter(|&cost| cost < about.limit)
    }

    fn after(&self, cell: Cell) -> Option<Cell> {
        self.counted(cell).filter(|&cost| cost > 0)?;
        self.reached.before(cell).or(self.about.as_ref()?.start)
    }

    /// Fills it from some open cells or from a start, unless it holds that answer already.
    fn fill(
        &mut self,
        grid: &Grid,
        scratch: &mut Scratch,
        profile: &Profile,
        budget: Option<(Cell, f32)>,
    ) {
        let Scratch { views, searches, .. } = scratch;
        searches.astar.forget();
        let mut hash = StateHash::default();
        profile.hash(&mut hash);
        hash.word(budget.map_or(u32::MAX, |it| it.1.to_bits()));
        searches
            .ends
            .iter()
            .chain(budget.as_ref().map(|it| &it.0))
            .for_each(|it| it.hash(&mut hash));
        let (stamp, question) = (grid.rules_and_cells_stamp(), hash.finish());
        if self.about.as_ref().is_some_and(|it| (it.stamp, it.question) == (stamp, question)) {
            return;
        }

        let course = Course { grid, space: views.space(grid, profile.access), profile };
        let (weights, all) = (&Weights::new(grid, profile), grid.frame.all());
        let (mut within, mut limit) = (all, u64::MAX);
        if let Some((start, budget)) = budget {
            // A budget that is meant to be spent exactly may have been rounded down.
            limit = ((f64::from(budget) / weights.unit * (1.0 + 2e-6)) as u64).saturating_add(1);
            let steps = (limit / weights.least.straight).min(Grid::MAX_CELLS);
            within = Block::around(start, steps as i32).within(all);
        }
        let start = budget.map(|it| it.0).filter(|&start| all.contains(start));
        let exits = start.map(|start| course.exits(start, weights)).unwrap_or_default();
        let sources = searches.ends.iter().map(|&goal| (goal, 0)).chain(exits.iter().copied());
        let mut flood =
            Flood { course, weights, reached: &mut self.reached, queue: &mut searches.queue };
        flood.begin(sources, &Until(limit));
        flood.run(&Until(limit));
        let (frame, unit) = (grid.frame.clone(), weights.unit);
        self.about = Some(About { frame, stamp, question, within, limit, unit, start });
    }
}

impl fmt::Debug for FlowField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FlowField").finish_non_exhaustive()
    }
}

impl Pathfinder<Grid> {
    /// Finds the cheapest way from every cell to any of the goals, under the options' costs, mask and
    /// radius. A goal on which the body cannot stand is left out; with [`partial`](PathOptions::partial)
    /// the nearest cells on which it can take its place, so that units surround a chest or a tower.
    /// With [`any_angle`](PathOptions::any_angle) it takes diagonal steps and counts lengths, whatever the grid's
    /// moves and step costs.
    ///
    /// # Errors
    ///
    /// A point is not finite, or a cost or the radius is out of range.
    pub fn flow_field(
        &mut self,
        grid: &Grid,
        goals: impl IntoIterator<Item: Into<[f32; 2]>>,
        options: &PathOptions,
    ) -> Result<FlowField, Error> {
        let mut field = FlowField::new();
        self.flow_field_into(grid, goals, options, &mut field).map(|()| field)
    }

    /// Like [`flow_field`](Self::flow_field), into a field whose memory is reused. If that already holds
    /// the answer, this does no search. So it can be called every frame.
    ///
    /// # Errors
    ///
    /// As for `flow_field`; `field` is then left as it was.
    pub fn flow_field_into(
        &mut self,
        grid: &Grid,
        goals: impl IntoIterator<Item: Into<[f32; 2]>>,
        options: &PathOptions,
        field: &mut FlowField,
    ) -> Result<(), Error> {
        let profile = &grid.profile(options)?;
        self.scratch.set_goals(goals)?;
        let Scratch { views, searches, goals, .. } = &mut self.scratch;
        let goals = goals.iter().map(|&goal| grid.frame.cell(goal));
        searches.settle_goals(views.space(grid, profile.access), goals, options.partial);
        field.fill(grid, &mut self.scratch, profile, None);
        Ok(())
    }

    /// Finds all cells that can be reached from `start` for no more than `budget`, in the units of
    /// [`Path::cost`](crate::Path::cost): a unit's moves in a game of turns. The field leads back to the
    /// start, which may be blocked as that of a path may. From outside the grid it has no cells.
    ///
    /// # Errors
    ///
    /// The point is not finite, the budget is negative or not a number, or a cost or the radius is out
    /// of range.
    pub fn within_budget(
        &mut self,
        grid: &Grid,
        start: impl Into<[f32; 2]>,
        budget: f32,
        options: &PathOptions,
    ) -> Result<FlowField, Error> {
        let mut field = FlowField::new();
        self.within_budget_into(grid, start, budget, options, &mut field).map(|()| field)
    }

    /// Like [`within_budget`](Self::within_budget), into a field whose memory is reused.
    ///
    /// # Errors
    ///
    /// As for `within_budget`; `field` is then left as it was.
    pub fn within_budget_into(
        &mut self,
        grid: &Grid,
        start: impl Into<[f32; 2]>,
        budget: f32,
        options: &PathOptions,
        field: &mut FlowField,
    ) -> Result<(), Error> {
        let (profile, start) = (&grid.profile(options)?, start.into());
        require_finite("the start", &start)?;
        require(budget >= 0.0, "the budget", budget, "at least 0")?;
        self.scratch.searches.ends.clear();
        field.fill(grid, &mut self.scratch, profile, Some((grid.frame.cell(start), budget)));
        Ok(())
    }
}
