//! A run on a level, of either kind.

use droveway::Surface;
use droveway_scene::{SceneFlock, Simulation, World};

use super::history::History;
use super::{Point, Show, action};
use crate::picture::figure::Figure;
use crate::picture::marks::{Marks, Outline, Pixel};
use crate::picture::page::Page;

/// What differs between the picture of a run on a grid, and of one on a mesh.
pub trait Set {
    type Map: Surface;

    fn world(simulation: &Simulation) -> &World<Self::Map>;

    fn page(&self) -> &Page;

    /// The level as it is now, with all that surrounds it on the page.
    fn backdrop(&mut self, map: &Self::Map, title: &str) -> Marks;

    /// The width of a path and the radius of a marker, in pixels.
    fn weights(&self) -> [f32; 2];

    /// Where a point is on the page, if it is in sight.
    fn place(&self, point: Point) -> Option<Pixel>;

    /// Adds what is in sight of a line.
    fn line(&self, points: &[Point], outline: &mut Outline);

    /// The line along the ground through the corners of a path.
    fn drape(&mut self, _map: &Self::Map, _body: usize, corners: &[Point]) -> Vec<Point> {
        corners.to_vec()
    }

    fn figures(&self, figures: &[Figure], marks: &mut Marks);

    fn flocks(&self, flocks: &[SceneFlock], marks: &mut Marks);

    /// Where a figure's name goes.
    fn above(&self, figure: &Figure) -> Option<Pixel>;
}

pub struct Play<S> {
    set: S,
    history: History,
}

impl<S: Set> Play<S> {
    pub fn new(set: S, is_film: bool, simulation: &Simulation) -> Self {
        Self { set, history: History::new(is_film, S::world(simulation)) }
    }
}

impl<S: Set> Show for Play<S> {
    fn page(&self) -> &Page {
        self.set.page()
    }

    fn note(&mut self, simulation: &Simulation) -> u64 {
        self.history.record(simulation, S::world(simulation));
        S::world(simulation).edits()
    }

    fn backdrop(&mut self, simulation: &Simulation, title: &str) -> Marks {
        self.set.backdrop(S::world(simulation).map(), title)
    }

    fn action(&mut self, simulation: &Simulation, marks: &mut Marks) -> Option<String> {
        let (world, flocks) = (S::world(simulation), simulation.flocks());
        action::draw(&mut self.set, world, &self.history, marks);
        if !flocks.is_empty() {
            self.set.flocks(flocks, marks);
        }
        (flocks.is_empty() || !world.groups().is_empty()).then(|| action::summary(world))
    }
}
