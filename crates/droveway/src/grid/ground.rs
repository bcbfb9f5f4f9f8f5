//! The grid as a [`Surface`]: what a pathfinder asks of it, in world units.

use super::cell::{Block, Cell};
use super::profile::{Course, Profile};
use super::search::{Method, Searches, Turns};
use super::sight::{Margin, Spot, crossed_cells};
use super::taut::Taut;
use super::views::Views;
use super::{Grid, Moves, StepCosts};
use crate::draw::{Drawing, Tag};
use crate::error::{Error, require, require_finite};
use crate::geometry::Coordinates;
use crate::path::{Ground, Heuristic, Outcome, Path, PathOptions, Pathfinder, Search, Surface};

impl Surface for Grid {
    type Point = [f32; 2];
}

/// The memory of a grid's pathfinder.
#[derive(Default)]
pub(crate) struct Scratch {
    pub(super) views: Views,
    pub(super) searches: Searches,
    pub(super) taut: Taut,
    /// Those of a query that has several.
    pub(super) goals: Vec<[f32; 2]>,
}

impl Scratch {
    pub(super) fn set_goals(
        &mut self,
        goals: impl IntoIterator<Item: Into<[f32; 2]>>,
    ) -> Result<(), Error> {
        self.goals.clear();
        self.goals.extend(goals.into_iter().map(Into::into));
        self.goals.iter().try_for_each(|goal| require_finite("a goal", goal))
    }
}

impl Path<Grid> {
    /// Every cell that the path runs through as `[column, row]`, from the start's to the last.
    pub fn cells(&self) -> impl Iterator<Item = [u32; 2]> {
        self.corridor.cells().map(Cell::public)
    }
}

impl Pathfinder<Grid> {
    /// Finds the path to whichever of the goals is the cheapest to reach by steps, in one search, with
    /// that goal's index. It is `None` if none can be reached. A partial path ends as near to any
    /// of them as it can.
    ///
    /// # Errors
    ///
    /// There is no goal, or as for [`find`](Self::find).
    pub fn find_nearest(
        &mut self,
        grid: &Grid,
        start: impl Into<[f32; 2]>,
        goals: impl IntoIterator<Item: Into<[f32; 2]>>,
        options: &PathOptions,
    ) -> Result<(Path<Grid>, Option<usize>), Error> {
        let mut path = Path::new();
        let index = self.find_nearest_into(grid, start, goals, options, &mut path)?;
        Ok((path, index))
    }

    /// Like [`find_nearest`](Self::find_nearest), into a path whose memory is reused.
    ///
    /// # Errors
    ///
    /// As for `find_nearest`; `path` is then left as it was.
    pub fn find_nearest_into(
        &mut self,
        grid: &Grid,
        start: impl Into<[f32; 2]>,
        goals: impl IntoIterator<Item: Into<[f32; 2]>>,
        options: &PathOptions,
        path: &mut Path<Grid>,
    ) -> Result<Option<usize>, Error> {
        let start = start.into();
        require_finite("the start", &start)?;
        self.scratch.set_goals(goals)?;
        require(!self.scratch.goals.is_empty(), "the number of goals", 0, "at least 1")?;
        let goals = std::mem::take(&mut self.scratch.goals);
        let found = grid.answer(&mut self.scratch, start, &goals, options, path);
        self.scratch.goals = goals;
        let index = found?;
        path.asked = Some([start, self.scratch.goals[index]]);
        Ok((path.outcome == Some(Outcome::Complete)).then_some(index))
    }
}

impl Ground for Grid {
    type Scratch = Scratch;
    type Corridor = Turns;

    fn search(
        &self,
        scratch: &mut Scratch,
        [start, goal]: [[f32; 2]; 2],
        options: &PathOptions,
        path: &mut Path<Self>,
    ) -> Result<(), Error> {
        self.answer(scratch, start, &[goal], options, path).map(drop)
    }

    fn connects(
        &self,
        Scratch { views, searches, .. }: &mut Scratch,
        ends: [[f32; 2]; 2],
        options: &PathOptions,
    ) -> Result<bool, Error> {
        let profile = &self.profile(options)?;
        let course = Course { grid: self, space: views.space(self, profile.access), profile };
        let [start, goal] = ends.map(|it| self.frame.cell(it));
        Ok(searches.settle(course, start, [goal].into_iter(), false) == Outcome::Complete)
    }

    fn draw_path(&self, path: &Path<Self>, drawing: &mut Drawing) {
        for cell in path.corridor.cells() {
            self.draw_block(Tag::PathCell, Block::around(cell, 0), drawing);
        }
        drawing.polyline(Tag::Path, path.points.iter().map(|point| point.drawn()));
    }
}

impl Grid {
    /// Fills in the path to the best of some goals. Returns the index of the one nearest to its end.
    fn answer(
        &self,
        Scratch { views, searches, taut, .. }: &mut Scratch,
        start: [f32; 2],
        goals: &[[f32; 2]],
        options: &PathOptions,
        path: &mut Path<Self>,
    ) -> Result<usize, Error> {
        let profile = &self.profile(options)?;
        let method = self.method(profile, options)?;
        let course = Course { grid: self, space: views.space(self, profile.access), profile };
        let (first, cells) = (self.frame.cell(start), goals.iter().map(|&it| self.frame.cell(it)));
        let outcome = searches.settle(course, first, cells.clone(), options.partial);
        (path.outcome, path.length, path.cost) = (Some(outcome), 0.0, 0.0);
        path.points.clear();
        path.corridor.clear();
        if matches!(outcome, Outcome::Unreachable(_)) {
            return Ok(0);
        }
        searches.run(course, first, method, &mut path.corridor);
        let last = path.corridor.as_slice().last().copied().unwrap_or(first);
        let distances = cells.map(|cell| cell.distance_squared(last)).zip(0..);
        let index = if goals.len() == 1 { 0 } else { distances.min().map_or(0, |it| it.1) };
        if options.any_angle {
            let end =
                if outcome == Outcome::Complete { goals[index] } else { self.frame.centre(last) };
            let margin = Margin::new(&self.frame, options.radius);
            course.pull_taut(taut, margin, &path.corridor, [start, end], &mut path.points);
            course.measure_line(&taut.line, path);
        } else {
            path.points
                .extend(path.corridor.as_slice().iter().map(|&cell| self.frame.centre(cell)));
            course.measure_steps(path);
        }
        Ok(index)
    }

    fn method(&self, profile: &Profile, options: &PathOptions) -> Result<Method, Error> {
        if options.search == Search::AStar {
            let fits = options.heuristic != Heuristic::Manhattan || profile.moves == Moves::Four;
            let expected = "Octile, Euclidean or None where there are diagonal moves";
            require(fits, "the heuristic", options.heuristic, expected)?;
            Ok(Method::AStar(options.heuristic))
        } else if options.any_angle {
            Ok(Method::AnyAngle(Margin::new(&self.frame, options.radius)))
        } else {
            Ok(Method::Fastest)
        }
    }
}

impl Course<'_> {
    fn measure_line(&self, line: &[Spot], path: &mut Path<Grid>) {
        let legs = || line.array_windows().map(|&[from, to]| (from, to));
        let cell_size = self.grid.frame.cell_size;
        path.length = (legs().map(|(from, to)| from.distance(to)).sum::<f64>() * cell_size) as f32;
        path.cost =
            (legs().map(|(from, to)| self.cost_of_line(from, to)).sum::<f64>() * cell_size) as f32;
        path.corridor.follow(legs().flat_map(|(from, to)| crossed_cells(from, to)).map(|it| it.0));
    }

    fn measure_steps(&self, path: &mut Path<Grid>) {
        let total = |costs: StepCosts, [straight, diagonal]: [f64; 2]| {
            let each = costs.reported(self.grid.frame.cell_size);
            (straight * each[0] + diagonal * each[1]) as f32
        };
        let steps = path.corridor.legs().map(Cell::steps);
        let (straight, diagonal) = steps.fold((0, 0), |sum, leg| (sum.0 + leg.0, sum.1 + leg.1));
        let steps = [straight, diagonal].map(f64::from);
        let mut priced = steps.map(|it| it * f64::from(self.profile.cheapest));
        if !self.profile.uniform {
            priced = [0.0; 2];
            for (from, to) in path.corridor.cells().zip(path.corridor.cells().skip(1)) {
                let [a, b] =
                    self.areas_of_step(from, to).map(|it| f64::from(self.profile.costs[it]));
                priced[(to - from).steps().1 as usize] += (a + b) / 2.0;
            }
        }
        (path.length, path.cost) =
            (total(StepCosts::Length, steps), total(self.profile.step_costs, priced));
    }
}
