//! The pictures of `droveway run`: a film of the run, or a still of its end.

mod action;
mod cast;
mod history;
mod on_grid;
mod on_mesh;
mod play;
mod sky;

use anyhow::Result;
use droveway_scene::Simulation;
use tiny_skia::Pixmap;

use self::on_grid::OnGrid;
use self::on_mesh::OnMesh;
use self::play::{Play, Set};
use self::sky::Sky;
use super::animation::Animation;
use super::marks::Marks;
use super::page::Page;
use super::space::View;
use super::{Format, raster, write_still};
use crate::output::Output;
use crate::terminal::counted;

/// A run that needs more frames than this is sped up.
const MAX_FRAMES: u64 = 1800;
const LAST_FRAME_SECONDS: f64 = 1.0;

/// As in the library's drawings: a grid lies in the plane z = 0.
type Point = [f32; 3];

/// What is filmed: agents on a level, or flocks alone.
trait Show {
    fn page(&self) -> &Page;

    /// Takes note of the present state, and returns a number that changes whenever the backdrop does.
    fn note(&mut self, simulation: &Simulation) -> u64;

    /// All that stands still.
    fn backdrop(&mut self, simulation: &Simulation, title: &str) -> Marks;

    /// Draws all that moves, and says what the agents are doing.
    fn action(&mut self, simulation: &Simulation, marks: &mut Marks) -> Option<String>;
}

/// What the user has asked of a run's picture.
pub struct Shot {
    pub title: String,
    pub format: Format,
    pub frames_a_second: f64,
    pub view: View,
}

fn show(shot: &Shot, simulation: &Simulation) -> Result<Box<dyn Show>> {
    let (is_film, flocks) = (shot.format == Format::Gif, simulation.flocks());
    Ok(if let Some((world, level)) = simulation.on_grid().zip(simulation.grid_level()) {
        Box::new(Play::new(OnGrid::new(world, level, flocks), is_film, simulation))
    } else if let Some((world, level)) = simulation.on_mesh().zip(simulation.level()) {
        Box::new(Play::new(OnMesh::new(world, level, flocks, &shot.view)?, is_film, simulation))
    } else {
        Box::new(Sky::new(flocks, &shot.view))
    })
}

/// Watches a run, step by step, and makes its picture.
pub struct Recorder {
    show: Box<dyn Show>,
    title: String,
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

impl Recorder {
    pub fn new(output: Output, shot: Shot, simulation: &Simulation) -> Result<Self> {
        let show = show(&shot, simulation)?;
        let target = if shot.format == Format::Gif {
            let lifelike = (simulation.rate() / shot.frames_a_second).round().max(1.0) as u64;
            let steps = simulation.total_steps() - simulation.steps();
            let speed = steps.div_ceil(lifelike * MAX_FRAMES).max(1);
            let animation = Animation::new(output, show.page().size())?;
            Target::Film(
                Film { animation, steps_a_frame: lifelike * speed, speed, backdrop: None }.into(),
            )
        } else {
            Target::Still(output, shot.format)
        };
        Ok(Self { show, title: shot.title, target })
    }

    /// Whether it will now draw a frame of a film.
    pub fn is_due(&self, simulation: &Simulation) -> bool {
        let Target::Film(film) = &self.target else { return false };
        simulation.is_finished()
            || film.backdrop.is_none()
            || simulation.steps().is_multiple_of(film.steps_a_frame)
    }

    /// Takes note of the present state. Call it before the first step and after each.
    pub fn record(&mut self, simulation: &Simulation) -> Result<()> {
        let (edits, is_due) = (self.show.note(simulation), self.is_due(simulation));
        let (Self { show, title, target: Target::Film(film) }, true) = (self, is_due) else {
            return Ok(());
        };
        let left = simulation.total_steps() - simulation.steps();
        film.backdrop.take_if(|(drawn_at, _)| *drawn_at != edits);
        let (_, backdrop) = film.backdrop.get_or_insert_with(|| {
            (edits, raster::render(show.page().size(), &show.backdrop(simulation, title)))
        });
        let (mut pixels, mut marks) = (backdrop.clone(), Marks::default());
        act(&mut **show, simulation, film.speed, &mut marks);
        raster::paint(&mut pixels, &marks);
        let seconds = film.steps_a_frame.min(left) as f64 / simulation.rate() / film.speed as f64;
        film.animation.show(pixels, if left == 0 { LAST_FRAME_SECONDS } else { seconds })
    }

    pub fn finish(self, simulation: &Simulation) -> Result<Output> {
        let Self { mut show, title, target } = self;
        match target {
            Target::Film(film) => film.animation.finish(),
            Target::Still(output, format) => {
                let mut marks = show.backdrop(simulation, &title);
                act(&mut *show, simulation, 1, &mut marks);
                write_still(output, format, show.page(), &marks)
            }
        }
    }
}

/// Draws what moves, and the line that sums it up. `speed` is how many times faster than life it is shown.
fn act(show: &mut dyn Show, simulation: &Simulation, speed: u64, marks: &mut Marks) {
    let pace = if speed > 1 { format!(", at {speed}× speed") } else { String::new() };
    let boids = simulation.flocks().iter().map(|it| it.flock().len() as u64).reduce(|a, b| a + b);
    let mut parts = vec![format!("{:.1} s{pace}", simulation.time())];
    parts.extend(show.action(simulation, marks));
    parts.extend(boids.map(|it| counted(it, "boid", "boids")));
    show.page().detail(&parts.join(" · "), marks);
}
