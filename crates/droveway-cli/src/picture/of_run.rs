//! The pictures of `droveway run`: a film of the run, or a still of its end.

use anyhow::{Context, Result};
use droveway::draw::Drawing;
use droveway::{Grid, Unreachable};
use droveway_scene::{Simulation, state_name};
use tiny_skia::Pixmap;

use super::animation::Animation;
use super::history::History;
use super::layers::{Layers, backdrop, ground_legend, line_width};
use super::legend::Sample;
use super::marks::Marks;
use super::page::Page;
use super::{Format, raster, symbols, theme, write_still};
use crate::output::Output;
use crate::terminal::counted;

const FRAMES_A_SECOND: f64 = 30.0;
/// A run that needs more frames than this is sped up.
const MAX_FRAMES: u64 = 1800;
const LAST_FRAME_SECONDS: f64 = 1.0;
/// Up to this many agents have their names over them.
const MOST_NAMED: usize = 8;

/// Watches a run, step by step, and makes its picture.
pub struct Recorder {
    stage: Stage,
    target: Target,
}

struct Stage {
    title: String,
    page: Page,
    history: History,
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
    /// The level and the frame around it, and the simulation's count of edits when they were drawn.
    backdrop: Option<(u64, Pixmap)>,
}

fn grid(simulation: &Simulation) -> Result<&Grid> {
    simulation.grid().context("the scene has no [grid], so there is nothing to draw")
}

impl Recorder {
    pub fn new(
        output: Output,
        format: Format,
        title: &str,
        simulation: &Simulation,
    ) -> Result<Self> {
        let mut legend = ground_legend();
        legend.extend(
            simulation.has_obstacles().then_some((Sample::Line(theme::OBSTACLE), "obstacle")),
        );
        legend.extend([
            (Sample::Agent, "agent"),
            (Sample::Line(theme::PATH), "path"),
            (Sample::Line(theme::TRAIL), "trail"),
            (Sample::Goal, "goal"),
        ]);
        if simulation.agents().any(|(_, it)| it.settings().unreachable != Unreachable::Nearest) {
            legend.push((Sample::Refused, "refused click"));
        }
        let page = Page::new(grid(simulation)?, legend);
        let target = if format == Format::Gif {
            let lifelike = (simulation.rate() / FRAMES_A_SECOND).round().max(1.0) as u64;
            let speed = simulation.total_steps().div_ceil(lifelike * MAX_FRAMES).max(1);
            let animation = Animation::new(output, page.size())?;
            Target::Film(
                Film { animation, steps_a_frame: lifelike * speed, speed, backdrop: None }.into(),
            )
        } else {
            Target::Still(output, format)
        };
        let history = History::new(format == Format::Gif);
        Ok(Self { stage: Stage { title: title.to_owned(), page, history }, target })
    }

    /// Takes note of the present state. Call it before the first step and after each.
    pub fn record(&mut self, simulation: &Simulation) -> Result<()> {
        self.stage.history.record(simulation);
        let Target::Film(film) = &mut self.target else { return Ok(()) };
        let left = simulation.total_steps() - simulation.steps();
        if left > 0 && !simulation.steps().is_multiple_of(film.steps_a_frame) {
            return Ok(());
        }
        let grid = grid(simulation)?;
        film.backdrop.take_if(|(edits, _)| *edits != simulation.edits());
        let (_, backdrop) = film.backdrop.get_or_insert_with(|| {
            let Stage { page, title, .. } = &self.stage;
            (simulation.edits(), raster::render(page.size(), &backdrop(page, grid, title)))
        });
        let (mut pixels, mut marks) = (backdrop.clone(), Marks::default());
        self.stage.action(simulation, film.speed, &mut marks);
        raster::paint(&mut pixels, &marks);
        let seconds = film.steps_a_frame.min(left) as f64 / simulation.rate() / film.speed as f64;
        film.animation.show(pixels, if left == 0 { LAST_FRAME_SECONDS } else { seconds })
    }

    pub fn finish(self, simulation: &Simulation) -> Result<Output> {
        match self.target {
            Target::Film(film) => film.animation.finish(),
            Target::Still(output, format) => {
                let grid = grid(simulation)?;
                let mut marks = backdrop(&self.stage.page, grid, &self.stage.title);
                self.stage.action(simulation, 1, &mut marks);
                write_still(output, format, &self.stage.page, &marks)
            }
        }
    }
}

impl Stage {
    /// What changes with every step.
    fn action(&self, simulation: &Simulation, speed: u64, marks: &mut Marks) {
        let (page, mut drawing) = (&self.page, Drawing::new());
        simulation.crowd().draw(&mut drawing);
        let crowd = Layers { page, drawing: &drawing };
        self.history.draw_trails(page, marks);
        crowd.paths(theme::PATH, line_width(page), marks);
        self.history.draw_clicks(page, marks);
        crowd.figures(marks);
        if simulation.agents().count() <= MOST_NAMED {
            let above = (page.cell() / 2.0).max(symbols::radius(page.cell())) + 12.0;
            for (name, agent) in simulation.agents() {
                let [x, y] = page.place(&agent.position());
                marks.text(name, [x, y - above], 0.5, 13.0, theme::INK);
            }
        }
        let pace = if speed > 1 { format!(", at {speed}× speed") } else { String::new() };
        page.detail(&format!("{:.1} s{pace} · {}", simulation.time(), summary(simulation)), marks);
    }
}

/// What a lone agent is doing, or how many are on their way.
fn summary(simulation: &Simulation) -> String {
    let agents: Vec<_> = simulation.agents().collect();
    let [(name, agent)] = agents[..] else {
        let running = agents.iter().filter(|(_, agent)| agent.is_running()).count();
        return format!("{}, {running} moving", counted(agents.len() as u64, "agent", "agents"));
    };
    let to_go = agent.remaining_distance().filter(|&left| left > 0.0);
    let to_go = to_go.map(|left| format!(", {left:.1} to go")).unwrap_or_default();
    format!("{name}: {}{to_go}", state_name(agent.state()))
}
