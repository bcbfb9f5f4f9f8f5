//! `droveway path` on a grid.

use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use droveway::{Grid, Moves, PathOptions, Pathfinder, Search, StepCosts};
use droveway_import::{Query, load_queries};
use indicatif::HumanCount;

use super::answer::Answer;
use super::batch::{Batch, whole_paths};
use super::{Args, Picture};
use crate::flags::values::numbers;
use crate::output::Output;
use crate::picture::{Caption, draw_path, draw_paths};
use crate::terminal::{counted, file_name, note};

/// Scenarios round their lengths, some to two decimals.
const ROUNDING: f64 = 0.006;

pub fn execute(args: &Args, mut grid: Grid, picture: Picture, json: bool) -> Result<ExitCode> {
    args.body.check_for_grid()?;
    args.grid.set_rules(&mut grid)?;
    match &args.queries {
        Some(file) => many(args, &grid, file, picture, json),
        None => single(args, &grid, picture, json),
    }
}

fn options(args: &Args) -> PathOptions {
    args.grid.options().with_partial(args.nearest)
}

fn single(args: &Args, grid: &Grid, picture: Picture, json: bool) -> Result<ExitCode> {
    let point =
        |text: &str| numbers(text).context("a point on a grid is two finite numbers, such as 3,4");
    let [from, to] = args.ends(point)?.map(|end| centre(grid, end));
    let mut finder = Pathfinder::new();
    let path = finder.find(grid, from, to, &options(args))?;
    let answer = Answer::new(&path);
    let mut headline = answer.headline(args);
    if finder.search_steps() > 0 {
        headline +=
            &format!("; A* expanded {}", counted(finder.search_steps().into(), "cell", "cells"));
    }
    if let Some((output, format)) = picture {
        let caption = Caption { title: file_name(&args.level.path), detail: headline.clone() };
        let search = args.grid.show_search.then_some(&finder);
        Output::commit_all([draw_path(output, format, &caption, grid, &path, search)?])?;
    }
    answer.report(args, headline, json)
}

fn many(args: &Args, grid: &Grid, file: &Path, picture: Picture, json: bool) -> Result<ExitCode> {
    let (queries, options) = (load_queries::<2>(file)?, options(args));
    let mut sizes = queries.iter().filter_map(|query| query.map_size);
    if let Some([columns, rows]) = sizes.find(|&size| size != grid.size_in_cells()) {
        let (file, level) = (file.display(), args.level.path.display());
        note(
            "warning",
            &format!("{file} is for a map of {columns} × {rows} cells, which {level} is not"),
        );
    }
    let ends: Vec<_> =
        queries.iter().map(|it| [it.from, it.to].map(|end| centre(grid, end))).collect();
    let batch = Batch::find(grid, &ends, &options)?;
    if let Some((output, format)) = picture {
        let caption = Caption { title: file_name(&args.level.path), detail: batch.tally() };
        let paths = whole_paths(grid, &ends, &options)?;
        Output::commit_all([draw_paths(output, format, &caption, grid, &paths)?])?;
    }
    let method = if options.search == Search::AStar { "plain A*" } else { "the tuned search" };
    batch.report(args, method, agreement(grid, &queries, &batch.paths), json)
}

/// A point names the cell that holds it, and a picture marks that cell's middle.
fn centre(grid: &Grid, point: [f32; 2]) -> [f32; 2] {
    grid.cell_at(point).and_then(|cell| grid.centre_of(cell)).unwrap_or(point)
}

/// How the paths compare with a scenario's lengths, if those hold under the grid's rules.
fn agreement(grid: &Grid, queries: &[Query<2>], paths: &[Answer<[f32; 2]>]) -> Option<String> {
    let (mut published, mut matched) = (0, 0);
    for (expected, path) in
        queries.iter().zip(paths).filter_map(|(query, path)| Some((query.length?, path)))
    {
        published += 1;
        matched +=
            u64::from(path.length.is_some_and(|it| (f64::from(it) - expected).abs() <= ROUNDING));
    }
    let same_rules = (grid.moves(), grid.step_costs()) == (Moves::Eight, StepCosts::Length);
    (published > 0 && same_rules).then(|| {
        format!("{} of {} have the published length", HumanCount(matched), HumanCount(published))
    })
}
