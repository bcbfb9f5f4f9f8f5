//! Cells as textures, with a pixel for each.

use std::ops::Range;
use std::sync::Arc;

use droveway::Grid;
use droveway::draw::{Drawing, Tag, Triangle};
use eframe::egui::{
    Color32, ColorImage, Context, Mesh, Painter, Rect, TextureFilter, TextureHandle,
    TextureOptions, pos2,
};
use glam::{Vec2, Vec3};

use super::camera::Camera;

/// The cells along a side of one texture. A larger grid has several, and an edit sends only those that it changed.
const SIDE: usize = 1024;
const FILTER: TextureOptions =
    TextureOptions { minification: TextureFilter::Linear, ..TextureOptions::NEAREST };

#[derive(Default)]
pub struct Cells(Vec<(Arc<ColorImage>, TextureHandle)>);

/// The columns and the rows that a triangle of a grid's drawing spans.
pub fn span(grid: &Grid, triangle: &Triangle) -> [Range<usize>; 2] {
    let [a, b, c] = triangle
        .corners
        .map(|it| (Vec3::from(it).truncate() - Vec2::from(grid.origin())) / grid.cell_size());
    let (low, high) = (a.min(b).min(c).round(), a.max(b).max(c).round());
    [0, 1].map(|axis| low[axis] as usize..high[axis] as usize)
}

/// Each rectangle of a grid's drawing is two triangles, of which one spans it.
pub fn rectangles(drawing: &Drawing) -> impl Iterator<Item = &Triangle> {
    drawing.triangles().iter().step_by(2)
}

/// The first cell of each texture, and its size.
fn tiles(grid: &Grid) -> impl Iterator<Item = [[usize; 2]; 2]> {
    let [columns, rows] = grid.size_in_cells().map(|it| it as usize);
    let firsts =
        (0..rows).step_by(SIDE).flat_map(move |y| (0..columns).step_by(SIDE).map(move |x| [x, y]));
    firsts.map(move |[x, y]| [[x, y], [SIDE.min(columns - x), SIDE.min(rows - y)]])
}

impl Cells {
    pub fn fill(
        &mut self,
        context: &Context,
        grid: &Grid,
        drawing: &Drawing,
        colour: impl Fn(Tag) -> Option<Color32>,
    ) {
        let mut images: Vec<_> = tiles(grid)
            .map(|[_, size]| (size, vec![Color32::TRANSPARENT; size[0] * size[1]]))
            .collect();
        let [width, height] = grid.size_in_cells().map(|it| it as usize);
        for (triangle, colour) in rectangles(drawing).filter_map(|it| Some((it, colour(it.tag)?))) {
            let [columns, rows] = span(grid, triangle);
            for y in rows.start..rows.end.min(height) {
                for tile in columns.start / SIDE..columns.end.min(width).div_ceil(SIDE) {
                    let ([side, _], pixels) = &mut images[y / SIDE * width.div_ceil(SIDE) + tile];
                    let [from, to] = [columns.start, columns.end]
                        .map(|it| it.saturating_sub(tile * SIDE).min(*side));
                    pixels[y % SIDE * *side..][from..to].fill(colour);
                }
            }
        }
        for (index, image) in images
            .into_iter()
            .map(|(size, pixels)| Arc::new(ColorImage::new(size, pixels)))
            .enumerate()
        {
            match self.0.get_mut(index) {
                Some((old, _)) if *old == image => {}
                Some((old, texture)) => {
                    texture.set(image.clone(), FILTER);
                    *old = image;
                }
                None => self.0.push((image.clone(), context.load_texture("cells", image, FILTER))),
            }
        }
    }

    pub fn paint(&self, painter: &Painter, camera: &Camera, grid: &Grid) {
        let corner = |[x, y]: [usize; 2]| {
            camera.project(
                (Vec2::from(grid.origin()) + Vec2::new(x as f32, y as f32) * grid.cell_size())
                    .extend(0.0),
            )
        };
        for ([[x, y], [width, height]], (_, texture)) in tiles(grid).zip(&self.0) {
            // Where Y runs up the rectangle is upside down, and so is the texture on it.
            let (rect, mut mesh) = (
                Rect::from_min_max(corner([x, y]), corner([x + width, y + height])),
                Mesh::with_texture(texture.id()),
            );
            mesh.add_rect_with_uv(
                rect,
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                Color32::WHITE,
            );
            painter.add(mesh);
        }
    }
}
