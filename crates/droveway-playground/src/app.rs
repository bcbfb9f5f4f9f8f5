//! The window: its layout, and which scene is open.

use std::path::{Path, PathBuf};
use std::time::Duration;

use droveway_scene::Simulation;
use eframe::egui::{self, CentralPanel, Key, Panel, Pos2, ScrollArea, Ui};

use crate::desk::{Desk, View};
use crate::document::Note;
use crate::host::{self, Drops};
use crate::loading::{Known, Loading};
use crate::look;
use crate::panels::{self, BakeForm, Files};
use crate::render::{Renderer, Tally};
use crate::source::{self, Trouble, Watch};

const FIRST_SCENE: &str = "click-to-move";
/// The seconds between two looks at the files.
const WATCH_INTERVAL: f64 = 0.2;

/// What a panel asks of the window.
pub enum Request {
    Open(PathBuf),
    /// Load the open scene again, with its edits and these changes.
    Restart(Vec<Note>),
}

/// The whole app.
pub struct Playground {
    desk: Option<Desk>,
    loading: Option<Loading>,
    trouble: Option<Trouble>,
    renderer: Option<Renderer>,
    /// The file that was last asked for, even if it was refused, and the level that the open scene names.
    watches: [Option<Watch>; 2],
    watched_at: f64,
    drops: Drops,
    files: Files,
    /// The settings of the bake, as they are typed. They outlast a bake that fails.
    form: Option<BakeForm>,
}

impl Playground {
    /// Starts to load a scene or a level.
    pub fn new(context: &eframe::CreationContext<'_>, first: Option<&Path>) -> Self {
        look::apply(&context.egui_ctx);
        let mut app = Self {
            desk: None,
            loading: None,
            trouble: None,
            renderer: context.wgpu_render_state.as_ref().map(Renderer::new),
            watches: [None, None],
            watched_at: 0.0,
            drops: Default::default(),
            files: Files::default(),
            form: None,
        };
        app.open(first.unwrap_or(Path::new(FIRST_SCENE)).to_owned());
        app
    }

    /// The scene that is running.
    pub fn simulation(&self) -> Option<&Simulation> {
        self.desk.as_ref().map(|it| it.session.simulation())
    }

    /// Whether another is on its way.
    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    /// Where a point of the scene is in the window. A grid lies in the plane z = 0.
    pub fn on_screen(&self, point: [f32; 3]) -> Option<Pos2> {
        self.desk.as_ref()?.on_screen(point.into())
    }

    /// What has been asked of the GPU.
    pub fn tally(&self) -> Tally {
        self.renderer.as_ref().map(Renderer::tally).unwrap_or_default()
    }

    fn open(&mut self, path: PathBuf) {
        self.watches[0] = (!source::is_listed(&path)).then(|| Watch::new(&path));
        self.form = None;
        let known = self.desk.as_ref().map_or(Known::default(), |it| it.known(false));
        self.loading = Some(Loading::start(move || source::read(&path), known));
    }

    fn restart(&mut self, notes: &[Note], is_same_level: bool) {
        if let Some(desk) = &self.desk {
            let scene = desk.session.edited_scene(notes);
            self.loading = Some(Loading::start(|| Ok(scene), desk.known(is_same_level)));
        }
    }

    fn watch(&mut self, context: &egui::Context) {
        if let Some(path) = self.drops.take(context) {
            self.open(path);
        }
        let now = context.input(|it| it.time);
        if now >= self.watched_at + WATCH_INTERVAL {
            self.watched_at = now;
            let [scene, level] = self.watches.each_mut().map(|it| {
                it.as_mut().and_then(|it| it.has_changed().then(|| it.path().to_owned()))
            });
            if level.is_some() && (scene.is_none() || scene == level) {
                self.restart(&[], false);
            } else if let Some(path) = scene {
                self.open(path);
            }
        }
        if self.watches.iter().any(Option::is_some) {
            context.request_repaint_after(Duration::from_secs_f64(WATCH_INTERVAL));
        }
    }

    fn finish_loading(&mut self, context: &egui::Context) {
        let Some(outcome) = self.loading.as_mut().and_then(Loading::poll) else { return };
        (self.loading, self.trouble) = (None, None);
        match outcome {
            Ok(loaded) => {
                host::set_title(
                    context,
                    &format!("{} – Droveway", source::title(loaded.scene.path())),
                );
                self.watches[1] = loaded.simulation.level_file().map(Watch::new);
                let last = self.desk.take();
                let was_aloft = last.as_ref().is_some_and(|it| {
                    it.session.aloft.is_some() && it.session.scene().path() == loaded.scene.path()
                });
                let desk = self.desk.insert(Desk::new(loaded, last));
                if was_aloft {
                    desk.session.fly_on(self.renderer.as_ref().map(Renderer::gpu));
                }
                if self.form.as_ref().is_some_and(|it| !it.is_in_use) {
                    self.form = None;
                }
            }
            Err(trouble) => self.trouble = Some(trouble),
        }
    }

    fn shortcuts(&mut self, ui: &Ui) {
        let Some(desk) = self.desk.as_mut().filter(|_| !ui.ctx().egui_wants_keyboard_input())
        else {
            return;
        };
        let pressed = |key| ui.input(|it| it.modifiers.is_none() && it.key_pressed(key));
        desk.session.is_playing ^= pressed(Key::Space);
        if pressed(Key::Period) {
            desk.session.is_playing = false;
            desk.session.step();
        }
        if pressed(Key::F) {
            desk.frame();
        }
    }

    fn settings(&mut self, ui: &mut Ui) -> Option<Request> {
        let Desk { session, hand, view, baked } = self.desk.as_mut()?;
        if let View::Grid(view) = view {
            panels::grid(ui, session, hand, view);
        }
        panels::agent(ui, session, hand);
        let mut request = None;
        if let (Some(level), Some(baked), View::Space(view)) =
            (session.simulation().level(), baked, view)
        {
            let form = self.form.get_or_insert_with(|| BakeForm::new(level));
            let state = (self.loading.is_some(), self.trouble.is_some());
            request = form.show(ui, session, baked, view.layers.body, state).map(Request::Restart);
        }
        panels::flock(ui, session, hand, self.renderer.as_ref().map(Renderer::gpu));
        request
    }
}

impl eframe::App for Playground {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        self.watch(&context);
        self.finish_loading(&context);
        self.shortcuts(ui);
        if let Some(desk) = &mut self.desk {
            desk.session.play(ui.input(|it| it.stable_dt));
        }

        let mut requests = Vec::new();
        Panel::left("scenes").exact_size(208.0).resizable(false).frame(look::panel(12, 10)).show(
            ui,
            |ui| {
                ScrollArea::vertical().show(ui, |ui| {
                    requests.extend(panels::scenes(ui, self.desk.as_ref(), &mut self.files));
                    self.desk.iter_mut().for_each(|desk| panels::layers(ui, desk));
                });
            },
        );
        if self.desk.is_some() {
            Panel::right("settings")
                .exact_size(316.0)
                .resizable(false)
                .frame(look::panel(12, 4))
                .show(ui, |ui| {
                    ScrollArea::vertical()
                        .auto_shrink(false)
                        .show(ui, |ui| requests.extend(self.settings(ui)));
                });
        }
        if let Some(desk) = &mut self.desk {
            Panel::top("tools")
                .resizable(false)
                .frame(look::panel(10, 7))
                .show(ui, |ui| panels::tools(ui, desk));
            let bottom = Panel::bottom("time").resizable(false).frame(look::panel(10, 7));
            requests.extend(bottom.show(ui, |ui| panels::transport(ui, desk)).inner);
        }
        CentralPanel::no_frame().show(ui, |ui| {
            let room = ui.max_rect();
            ui.painter().rect_filled(room, 0.0, look::paint(look::BACKDROP));
            self.desk.iter_mut().for_each(|desk| desk.show(ui, self.renderer.as_mut()));
            if self.desk.is_none() && self.loading.is_none() {
                ui.centered_and_justified(|ui| {
                    ui.weak("Choose a scene from the list, or drop a file here.")
                });
            }
            let refusal =
                self.desk.as_mut().map(|it| &mut it.session.refusal).filter(|it| it.is_some());
            let trouble = refusal.filter(|_| self.trouble.is_none()).unwrap_or(&mut self.trouble);
            panels::notices(ui, room, trouble, self.loading.as_ref());
        });
        requests.extend(self.files.show(&context, self.desk.as_ref()));

        for request in requests {
            match request {
                Request::Open(path) => self.open(path),
                Request::Restart(notes) => self.restart(&notes, true),
            }
        }
        if self.loading.is_some() || self.desk.as_ref().is_some_and(|it| it.session.is_playing) {
            context.request_repaint();
        }
    }
}

impl std::fmt::Debug for Playground {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Playground").field("simulation", &self.simulation()).finish_non_exhaustive()
    }
}
