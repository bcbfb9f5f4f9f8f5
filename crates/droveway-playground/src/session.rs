//! A simulation as it is played: its clock, its edits and its past.

use droveway::Flock;
use droveway_scene::{Edit, Scene, Simulation};
use web_time::Instant;

use crate::document::{Note, written};
use crate::history::History;
use crate::host::Aloft;
use crate::source::Trouble;

/// The seconds of a frame that steps may take. A scene that needs more plays slowly, and the window stays alive.
const BUDGET: f64 = 0.03;
/// The share of the way to the last step's time that the shown one goes.
const SMOOTHING: f64 = 0.08;

pub struct Session {
    scene: Scene,
    simulation: Simulation,
    pub history: History,
    pub aloft: Option<Aloft>,
    pub is_playing: bool,
    pub speed: f32,
    /// The scene's seconds that are owed.
    lag: f64,
    pub step_seconds: Option<f64>,
    /// It changes with every jump in time.
    pub jumps: u64,
    /// The step that a rewind is on its way to.
    pub sought: Option<u64>,
    /// It grows with every edit of the scene's text.
    pub revision: u64,
    pub is_unsaved: bool,
    /// The last refusal, for the window to show.
    pub refusal: Option<Trouble>,
}

impl Session {
    pub fn new(scene: Scene, simulation: Simulation) -> Self {
        Self {
            scene,
            history: History::new(&simulation),
            simulation,
            aloft: None,
            is_playing: true,
            speed: 1.0,
            lag: 0.0,
            step_seconds: None,
            jumps: 0,
            sought: None,
            revision: 0,
            is_unsaved: false,
            refusal: None,
        }
    }

    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// As it was loaded.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// With the edits up to the present, and then some more.
    pub fn edited_scene(&self, more: &[Note]) -> Result<Scene, Trouble> {
        written(&self.scene, self.history.notes().chain(more))
    }

    /// A flock's settings, obstacles and beacons. It has no boids while those are on the GPU.
    pub fn flock(&self, number: usize) -> &Flock {
        self.aloft
            .as_ref()
            .map_or(self.simulation.flocks()[number].flock(), |it| it.fixtures(number))
    }

    /// Applies an edit, and returns whether it was accepted. The notes say the same to the scene's text.
    pub fn edit(&mut self, edit: Edit, notes: Vec<Note>) -> bool {
        let outcome = match &mut self.aloft {
            Some(aloft) => aloft.edit(&mut self.simulation, &edit),
            None => self.simulation.edit(&edit).map_err(Trouble::from),
        };
        self.refusal = outcome.err();
        if self.refusal.is_none() {
            self.revision += u64::from(!notes.is_empty());
            (self.is_unsaved, self.sought) = (self.is_unsaved || !notes.is_empty(), None);
            self.history.record(self.simulation.steps(), edit, notes);
        }
        self.refusal.is_none()
    }

    /// Takes the steps that so many real seconds ask for.
    pub fn play(&mut self, seconds: f32) {
        let (start, dt) = (Instant::now(), 1.0 / self.simulation.rate());
        while self.sought.is_some_and(|it| self.simulation.steps() < it)
            && start.elapsed().as_secs_f64() < BUDGET
        {
            self.step();
        }
        self.sought.take_if(|it| self.simulation.steps() >= *it);
        self.lag += f64::from(seconds.min(0.25) * self.speed);
        // Frames are never quite even. A step that is nearly due is taken, or some frames would get none.
        while self.is_playing && self.lag >= 0.9 * dt && start.elapsed().as_secs_f64() < BUDGET {
            self.lag -= dt;
            self.step();
        }
        self.lag = self.lag.min(dt);
    }

    pub fn step(&mut self) {
        let start = Instant::now();
        let outcome = match &mut self.aloft {
            Some(aloft) => aloft.step(&mut self.simulation),
            None => self.simulation.step().map_err(Trouble::from),
        };
        let seconds = start.elapsed().as_secs_f64();
        self.step_seconds =
            Some(self.step_seconds.map_or(seconds, |it| it + SMOOTHING * (seconds - it)));
        if let Err(trouble) = outcome.and_then(|()| self.note_state()) {
            (self.refusal, self.is_playing, self.sought) = (Some(trouble), false, None);
        }
    }

    fn note_state(&mut self) -> Result<(), Trouble> {
        match self.aloft {
            Some(_) => self.history.close(self.simulation.steps()),
            None => self.history.follow(&mut self.simulation)?,
        }
        Ok(())
    }

    /// Pauses at a step of the history's span. The last few steps to it may take some frames.
    pub fn seek(&mut self, step: u64) {
        (self.is_playing, self.sought, self.jumps) = (false, Some(step), self.jumps + 1);
        self.refusal = self.history.approach(&mut self.simulation, step).err().map(Trouble::from);
        self.play(0.0);
    }

    /// Moves the flocks to the window's GPU, or with `None` back to the CPU.
    pub fn fly_on(&mut self, gpu: Option<&eframe::egui_wgpu::RenderState>) {
        let landed = self.aloft.take().map_or(Ok(()), |it| it.land(&mut self.simulation));
        let aloft =
            landed.and_then(|()| gpu.map(|it| Aloft::new(it, &self.simulation)).transpose());
        let outcome = aloft.map(|it| self.aloft = it);
        (self.step_seconds, self.sought) = (None, None);
        self.refusal = outcome.and(self.note_state()).err();
    }
}
