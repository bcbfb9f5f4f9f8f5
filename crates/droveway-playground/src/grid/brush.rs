//! Painting walls and costs.

use std::collections::BTreeMap;

use droveway::Grid;
use droveway::internal::obstacles_over;
use droveway_scene::{Edit, Paint};
use glam::Vec2;

use crate::document::Note;
use crate::session::Session;
use crate::tools::Tool;

pub struct Brush {
    /// In cells.
    pub width: u32,
    /// What the tool for costs paints.
    pub area: u8,
    /// Where the stroke has got to.
    pub last: Option<Vec2>,
}

impl Brush {
    pub fn paint(&self, tool: Tool) -> Option<Paint> {
        match tool {
            Tool::Wall => Some(Paint { blocked: Some(true), area: None }),
            Tool::Cost => Some(Paint { blocked: None, area: Some(self.area) }),
            Tool::Erase => Some(Paint { blocked: Some(false), area: Some(0) }),
            _ => None,
        }
    }

    /// The first cell of its square about a point. It may lie outside the grid.
    pub fn corner(&self, grid: &Grid, at: Vec2) -> Vec2 {
        ((at - Vec2::from(grid.origin())) / grid.cell_size() - self.width as f32 / 2.0).round()
    }

    /// Goes on to a point, with no gap however fast the pointer was.
    pub fn stroke(&mut self, session: &mut Session, paint: Paint, to: Vec2) {
        let (from, Some(world)) =
            (self.last.replace(to).unwrap_or(to), session.simulation().on_grid())
        else {
            return;
        };
        // The first column of each row, and the one past its last.
        let (grid, mut rows) = (world.map(), BTreeMap::new());
        let size = Vec2::from(grid.size_in_cells().map(|it| it as f32));
        let dabs = (2.0 * from.distance(to) / grid.cell_size()).ceil().max(1.0);
        for dab in 0..=dabs as u32 {
            let corner = self.corner(grid, from.lerp(to, dab as f32 / dabs));
            let [low, high] = [corner, corner + self.width as f32]
                .map(|it| it.clamp(Vec2::ZERO, size).to_array().map(|it| it as u32));
            for y in low[1]..high[1] {
                let row = rows.entry(y).or_insert([low[0], high[0]]);
                *row = [row[0].min(low[0]), row[1].max(high[0])];
            }
        }
        let mut cells: Vec<_> =
            rows.into_iter().flat_map(|(y, [from, to])| (from..to).map(move |x| [x, y])).collect();
        cells.retain(|&cell| {
            paint.blocked.is_some_and(|it| it != grid.is_blocked(cell))
                || paint.area.is_some_and(|it| Some(it) != grid.area(cell))
        });
        let erased =
            cells.iter().filter(|&&it| paint.blocked == Some(false) && grid.is_blocked(it));
        let mut gone: Vec<_> = erased.flat_map(|&it| obstacles_over(grid, it)).collect();
        gone.sort_unstable();
        gone.dedup();
        let listed = gone.iter().filter_map(|&it| world.place_of(it));
        let notes = listed.map(|it| Note::Remove("grid.obstacles".to_owned(), it));
        let notes = notes.chain([Note::Cells(cells.clone(), paint)]).collect();
        if !cells.is_empty() {
            session.edit(Edit::Paint(cells, paint, gone), notes);
        }
    }
}
