//! The pictures of `droveway path`.

use anyhow::Result;
use droveway::draw::Drawing;
use droveway::{Grid, Path, Pathfinder};
use droveway_import::GridLevel;

use super::animation::Animation;
use super::layers::{Layers, backdrop, drawing_of, legend_of, line_width, shows_numbers};
use super::legend::Sample;
use super::marks::Marks;
use super::page::Page;
use super::{Caption, Format, raster, theme, write_still};
use crate::output::Output;
use crate::terminal::{counted, progress};

/// An animated search has at most this many frames before its last.
const MAX_FRAMES: u32 = 120;
const FRAME_SECONDS: f64 = 0.08;
const LAST_FRAME_SECONDS: f64 = 3.0;
/// Cells narrower than this, in pixels, vanish under the path's line, so it gets a dark edge instead.
const EDGED_BELOW: f32 = 6.0;

/// One path, over the work of its search if that is given.
pub fn draw_path(
    output: Output,
    format: Format,
    caption: &Caption,
    level: &GridLevel,
    path: &Path<Grid>,
    search: Option<&Pathfinder<Grid>>,
) -> Result<Output> {
    let grid = &level.grid;
    let page = page(level, search.is_some());
    let (level, mut ground) = (drawing_of(grid), Marks::default());
    let level = Layers { page: &page, drawing: &level };
    level.ground(&mut ground);
    let total = search.map_or(0, Pathfinder::search_steps);
    let mut result = Drawing::new();
    path.draw(grid, &mut result);

    // All that lies on the ground after some steps of the search. The path comes with the last.
    let overlay = |steps: u32, marks: &mut Marks| {
        let mut work = Drawing::new();
        search.inspect(|finder| finder.draw_search(grid, steps, &mut work));
        if steps == total {
            path.draw(grid, &mut work);
        }
        let work = Layers { page: &page, drawing: &work };
        work.cells(marks);
        level.edges(marks);
        if page.cell() < EDGED_BELOW {
            work.paths(theme::PATH_CELL, line_width(&page) + 2.5, marks);
        }
        work.search_parents(marks);
        work.paths(theme::PATH, line_width(&page), marks);
        work.search_numbers(marks);
        page.frame(&caption.title, marks);
        Layers { page: &page, drawing: &result }.figures(marks);
        let so_far = format!("A* has expanded {}", counted(steps.into(), "cell", "cells"));
        page.detail(if steps == total { &caption.detail } else { &so_far }, marks);
    };

    if format != Format::Gif {
        overlay(total, &mut ground);
        return write_still(output, format, &page, &ground);
    }
    let (ground, frames) = (raster::render(page.size(), &ground), total.min(MAX_FRAMES));
    let mut animation = Animation::new(output, page.size())?;
    for frame in progress("drawing", u64::from(frames) + 1).wrap_iter(0..=frames) {
        let (mut pixels, mut marks) = (ground.clone(), Marks::default());
        overlay(
            (u64::from(total) * u64::from(frame) / u64::from(frames.max(1))) as u32,
            &mut marks,
        );
        raster::paint(&mut pixels, &marks);
        animation.show(pixels, if frame == frames { LAST_FRAME_SECONDS } else { FRAME_SECONDS })?;
    }
    animation.finish()
}

fn page(level: &GridLevel, with_search: bool) -> Page {
    let mut legend = vec![
        (Sample::Cell(theme::PATH_CELL), "path cell"),
        (Sample::Line(theme::PATH), "path"),
        (Sample::Start, "start"),
        (Sample::Goal, "goal"),
    ];
    if with_search {
        legend.push((Sample::Cell(theme::SEARCH_OPEN), "A* open list"));
        legend.push((Sample::Cell(theme::SEARCH_CLOSED), "A* closed list"));
        if shows_numbers(&Page::new(level, Vec::new())) {
            let notes = "points to the cell's parent; above it is f, and below it are g and h";
            legend.push((Sample::Line(theme::SEARCH_PARENT), notes));
        }
    }
    Page::new(level, legend_of(level, &[], &legend))
}

/// Many paths, as lines.
pub fn draw_paths(
    output: Output,
    format: Format,
    caption: &Caption,
    level: &GridLevel,
    paths: &[Path<Grid>],
) -> Result<Output> {
    /// Up to this many paths have their ends marked.
    const FEW: usize = 20;
    let few = paths.len() <= FEW;
    let (grid, mut legend) = (&level.grid, Vec::new());
    legend.extend(paths.first().map(|_| (Sample::Line(theme::PATH), "path")));
    if few && !paths.is_empty() {
        legend.extend([(Sample::Start, "start"), (Sample::Goal, "goal")]);
    }
    let page = Page::new(level, legend_of(level, &[], &legend));
    let (mut marks, mut drawing) = (backdrop(&page, grid, &caption.title), Drawing::new());
    page.detail(&caption.detail, &mut marks);
    for path in paths {
        drawing.clear();
        path.draw(grid, &mut drawing);
        let path = Layers { page: &page, drawing: &drawing };
        // Among thousands of hairlines, the busy routes stand out as the dark ones.
        path.paths(theme::PATH, if few { line_width(&page) } else { 0.3 }, &mut marks);
        if few {
            path.figures(&mut marks);
        }
    }
    write_still(output, format, &page, &marks)
}
