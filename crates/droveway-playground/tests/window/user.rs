//! Someone at the window.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use droveway::{AgentState, Flock, Grid, NavMesh};
use droveway_playground::Playground;
use droveway_scene::{Scene, Simulation};
use eframe::egui::accesskit::Role;
use eframe::egui::{DroppedFile, Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, HarnessBuilder};
pub use glam::Vec3;
use tempfile::TempDir;

pub struct User {
    pub window: Harness<'static, Playground>,
    folder: TempDir,
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|it| it.to_string())
    }
}

impl User {
    pub fn with(builder: HarnessBuilder<Playground>, scene: &str) -> Self {
        let builder = builder.with_size([1360.0, 1000.0]).with_step_dt(1.0 / 60.0);
        let window =
            builder.build_eframe(|context| Playground::new(context, Some(Path::new(scene))));
        let mut user = Self { window, folder: tempfile::tempdir().unwrap() };
        user.settle();
        user
    }

    pub fn of(scene: &str) -> Self {
        Self::with(Harness::builder(), scene)
    }

    /// One who has dropped a file with this content on the window.
    pub fn of_file(name: &str, content: &str) -> Self {
        let mut user = Self::of("boids");
        user.drop_file(name, content);
        user
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: &str) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn drop_file(&mut self, name: &str, content: &str) {
        self.write(name, content);
        let file = Arc::new(Dropped(self.path(name)));
        self.window.input_mut().dropped_files.push(file);
        self.settle();
    }

    /// Lets frames pass until something holds. Work on other threads gets all the time that it may need.
    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&Self) -> bool) {
        for frame in 0..6000 {
            if holds(self) {
                return;
            }
            std::thread::sleep(std::time::Duration::from_millis(frame / 300));
            self.window.step();
        }
        panic!("it did not happen");
    }

    pub fn settle(&mut self) {
        self.window.run_steps(2);
        self.until(|it| !it.window.state().is_busy());
        self.window.run_steps(2);
    }

    /// For so many seconds of the scene.
    pub fn watch(&mut self, seconds: f64) {
        let end = self.simulation().time() + seconds;
        self.until(|it| it.simulation().time() >= end);
    }

    pub fn sees(&self, words: &str) -> bool {
        self.window.query_all_by_label_contains(words).next().is_some()
    }

    #[track_caller]
    pub fn press(&mut self, label: &str) {
        self.window.get_all_by_label(label).find(|it| it.value().is_none()).expect(label).click();
        self.window.run_steps(2);
    }

    #[track_caller]
    pub fn choose(&mut self, label: &str, value: &str) {
        self.window.get_by_role_and_label(Role::ComboBox, label).click();
        self.window.run_steps(2);
        self.window.get_by_role_and_label(Role::Button, value).click();
        self.window.run_steps(2);
    }

    #[track_caller]
    pub fn slide(&mut self, label: &str, value: f64) {
        self.window.get_by_role_and_label(Role::Slider, label).set_value_accesskit(value);
        self.window.run_steps(2);
    }

    pub fn rewind(&mut self, step: u64) {
        let time = format!("{:.2} s", self.simulation().time());
        self.slide(&time, step as f64);
        self.settle();
    }

    pub fn on_screen(&self, point: impl Into<[f32; 3]>) -> Pos2 {
        self.window.state().on_screen(point.into()).unwrap()
    }

    fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        self.window.event(Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        });
        self.window.step();
    }

    pub fn point_at(&mut self, point: impl Into<[f32; 3]>) {
        self.window.hover_at(self.on_screen(point));
        self.window.step();
    }

    pub fn drag_with(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        self.window.hover_at(from);
        self.button(from, button, true);
        for share in [0.3, 1.0] {
            self.window.hover_at(from.lerp(to, share));
            self.window.step();
        }
        self.button(to, button, false);
        self.window.step();
    }

    pub fn drag(&mut self, from: [f32; 3], to: [f32; 3]) {
        self.drag_with(PointerButton::Primary, self.on_screen(from), self.on_screen(to));
    }

    pub fn click(&mut self, point: [f32; 3]) {
        self.drag(point, point);
    }

    pub fn right_click(&mut self, point: [f32; 3]) {
        self.drag_with(PointerButton::Secondary, self.on_screen(point), self.on_screen(point));
    }

    pub fn type_name(&mut self, name: &str) {
        self.window.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.window.event(Event::Text(self.path(name).display().to_string()));
        self.window.run_steps(2);
    }

    /// Saves the scene, and sets it up as `droveway run` does.
    pub fn save(&mut self, name: &str) -> Simulation {
        self.press("Save scene…");
        self.type_name(name);
        self.press("Save");
        self.until(|it| it.sees("droveway run"));
        self.press("Close");
        Simulation::new(&Scene::load(&self.path(name)).unwrap(), &[]).unwrap()
    }

    pub fn simulation(&self) -> &Simulation {
        self.window.state().simulation().unwrap()
    }

    pub fn grid(&self) -> &Grid {
        self.simulation().grid().unwrap()
    }

    pub fn mesh(&self) -> &NavMesh {
        self.simulation().mesh().unwrap()
    }

    pub fn flock(&self) -> &Flock {
        self.simulation().flocks()[0].flock()
    }

    /// Where an agent is, and its state.
    pub fn agent(&self, number: usize) -> (Vec3, AgentState) {
        let on_grid = self.simulation().on_grid().and_then(|it| it.members().nth(number));
        let on_mesh = || self.simulation().on_mesh().unwrap().members().nth(number).unwrap().agent;
        on_grid.map_or_else(
            || (on_mesh().position().into(), on_mesh().state()),
            |it| (glam::Vec2::from(it.agent.position()).extend(0.0), it.agent.state()),
        )
    }

    #[track_caller]
    pub fn await_arrival(&mut self, number: usize, goal: [f32; 3]) {
        self.until(|it| it.agent(number).1 == AgentState::Arrived);
        let at = self.agent(number).0;
        assert!(at.distance(goal.into()) < 0.3, "it is at {at}");
    }
}
