//! The pictures of `droveway run`: a film of the run, or a still of its end.

mod action;
mod cast;
mod history;
mod on_grid;
mod on_mesh;

use anyhow::{Result, bail};
use droveway::Surface;
use droveway_scene::{Simulation, World};
use tiny_skia::Pixmap;

pub use self::cast::Figure;
use self::history::History;
use self::on_grid::OnGrid;
use self::on_mesh::OnMesh;
use super::animation::Animation;
use super::marks::{Marks, Outline, Pixel};
use super::page::Page;
use super::space::View;
use super::{Format, raster, write_still};
use crate::output::Output;

/// A run that needs more frames than this is sped up.
const MAX_FRAMES: u64 = 1800;
const LAST_FRAME_SECONDS: f64 = 1.0;

/// As in the library's drawings: a grid lies in the plane z = 0.
type Point = [f32; 3];

/// What differs between the picture of a run on a grid, and of one on a mesh.
trait Set {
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

    /// Where a figure's name goes.
    fn above(&self, figure: &Figure) -> Option<Pixel>;
}

/// Watches a run, step by step, and makes its picture.
pub trait Recorder {
    /// Takes note of the present state. Call it before the first step and after each.
    fn record(&mut self, simulation: &Simulation) -> Result<()>;

    fn finish(self: Box<Self>, simulation: &Simulation) -> Result<Output>;
}

/// What the user has asked of a run's picture.
pub struct Shot {
    pub title: String,
    pub format: Format,
    pub frames_a_second: f64,
    pub view: View,
}

pub fn recorder(output: Output, shot: Shot, simulation: &Simulation) -> Result<Box<dyn Recorder>> {
    if let Some(world) = simulation.on_grid() {
        Ok(Box::new(Take::new(OnGrid::new(world), output, shot, simulation)?))
    } else if let Some((world, level)) = simulation.on_mesh().zip(simulation.level()) {
        let set = OnMesh::new(world, level, &shot.view)?;
        Ok(Box::new(Take::new(set, output, shot, simulation)?))
    } else {
        bail!("the scene has no [grid] or [navmesh], so there is nothing to draw")
    }
}

struct Take<S> {
    set: S,
    title: String,
    history: History,
    target: Target,
}

enum Target {
    Still(Output, Format),
    Film(Box<Film>),
}

struct Film {
    animation: Animation,
    steps_a_frame: u64,
    /// How many times faster than life it plays.
    speed: u64,
    /// The level and the frame around it, and the world's count of edits when they were drawn.
    backdrop: Option<(u64, Pixmap)>,
}

impl<S: Set> Take<S> {
    fn new(set: S, output: Output, shot: Shot, simulation: &Simulation) -> Result<Self> {
        let target = if shot.format == Format::Gif {
            let lifelike = (simulation.rate() / shot.frames_a_second).round().max(1.0) as u64;
            let speed = simulation.total_steps().div_ceil(lifelike * MAX_FRAMES).max(1);
            let animation = Animation::new(output, set.page().size())?;
            Target::Film(
                Film { animation, steps_a_frame: lifelike * speed, speed, backdrop: None }.into(),
            )
        } else {
            Target::Still(output, shot.format)
        };
        let history = History::new(shot.format == Format::Gif, S::world(simulation));
        Ok(Self { set, title: shot.title, history, target })
    }
}

impl<S: Set> Recorder for Take<S> {
    fn record(&mut self, simulation: &Simulation) -> Result<()> {
        let Self { set, title, history, target } = self;
        let world = S::world(simulation);
        history.record(simulation, world);
        let Target::Film(film) = target else { return Ok(()) };
        let left = simulation.total_steps() - simulation.steps();
        if left > 0 && !simulation.steps().is_multiple_of(film.steps_a_frame) {
            return Ok(());
        }
        film.backdrop.take_if(|(edits, _)| *edits != world.edits());
        let (_, backdrop) = film.backdrop.get_or_insert_with(|| {
            (world.edits(), raster::render(set.page().size(), &set.backdrop(world.map(), title)))
        });
        let (mut pixels, mut marks) = (backdrop.clone(), Marks::default());
        action::draw(set, simulation, history, film.speed, &mut marks);
        raster::paint(&mut pixels, &marks);
        let seconds = film.steps_a_frame.min(left) as f64 / simulation.rate() / film.speed as f64;
        film.animation.show(pixels, if left == 0 { LAST_FRAME_SECONDS } else { seconds })
    }

    fn finish(self: Box<Self>, simulation: &Simulation) -> Result<Output> {
        let Self { mut set, title, history, target } = *self;
        match target {
            Target::Film(film) => film.animation.finish(),
            Target::Still(output, format) => {
                let mut marks = set.backdrop(S::world(simulation).map(), &title);
                action::draw(&mut set, simulation, &history, 1, &mut marks);
                write_still(output, format, set.page(), &marks)
            }
        }
    }
}
