//! A run on a grid, seen as a map.

use droveway::Grid;
use droveway_import::GridLevel;
use droveway_scene::{SceneFlock, Simulation, World};

use super::{Point, Set, cast};
use crate::picture::figure::Figure;
use crate::picture::layers::{backdrop, legend_of, line_width};
use crate::picture::legend::Sample;
use crate::picture::marks::{Marks, Outline, Pixel};
use crate::picture::page::Page;
use crate::picture::space::{Camera, aviary};
use crate::picture::{symbols, theme};

/// In pixels. In a crowd, a figure that is larger than life would hide its neighbours.
const SMALLEST_EXTRA: f32 = 2.5;

pub struct OnGrid(Page);

impl OnGrid {
    pub fn new(world: &World<Grid>, level: &GridLevel, flocks: &[SceneFlock]) -> Self {
        let obstacle = world.has_obstacles().then_some((Sample::Line(theme::OBSTACLE), "obstacle"));
        let ground = legend_of(level, world.added_areas(), obstacle.as_slice()).into_iter();
        let legend = ground.chain(cast::legend(world, Sample::Agent)).chain(aviary::legend(flocks));
        Self(Page::new(level, legend.collect()))
    }

    fn size(&self, figure: &Figure) -> f32 {
        let least = if figure.is_extra { SMALLEST_EXTRA } else { symbols::radius(self.0.cell()) };
        self.0.pixels(figure.radius).max(least)
    }
}

impl Set for OnGrid {
    type Map = Grid;

    fn world(simulation: &Simulation) -> &World<Grid> {
        simulation.on_grid().expect("a run keeps its kind of level")
    }

    fn page(&self) -> &Page {
        &self.0
    }

    fn backdrop(&mut self, grid: &Grid, title: &str) -> Marks {
        backdrop(&self.0, grid, title)
    }

    fn weights(&self) -> [f32; 2] {
        [line_width(&self.0), symbols::radius(self.0.cell())]
    }

    fn place(&self, point: Point) -> Option<Pixel> {
        self.0.place_inside(&point)
    }

    fn line(&self, points: &[Point], outline: &mut Outline) {
        outline.line(points.iter().map(|point| self.0.place(point)));
    }

    fn figures(&self, figures: &[Figure], marks: &mut Marks) {
        for figure in figures {
            let (size, colour) = (self.size(figure), figure.colour);
            match (figure.facing, self.place(figure.at)) {
                (Some(to), _) => {
                    let facing = self.0.direction([to.x, to.y]);
                    symbols::agent(self.0.place(&figure.at), size, facing, colour, marks)
                }
                (None, Some(at)) => symbols::disc(at, size, colour, marks),
                (None, None) => {}
            }
        }
    }

    fn flocks(&self, flocks: &[SceneFlock], marks: &mut Marks) {
        aviary::draw(flocks, &Camera::over(&self.0), None, self.0.corner(), marks);
    }

    fn above(&self, figure: &Figure) -> Option<Pixel> {
        let [x, y] = self.0.place(&figure.at);
        Some([x, y - self.size(figure) - 12.0])
    }
}
