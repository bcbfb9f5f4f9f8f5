//! A browser: a canvas, one thread, and only the files that are dropped on it.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::process::ExitCode;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use droveway::Flock;
use droveway_scene::{Edit, Scene, Simulation};
use eframe::egui;
use eframe::egui_wgpu::RenderState;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::js_sys::encode_uri_component;
use web_sys::{Document, HtmlAnchorElement};
use web_time::Instant;

use crate::Playground;
use crate::source::{Trouble, title};

/// The seconds of a frame that a task may take.
const BUDGET: f64 = 0.012;

fn document() -> Option<Document> {
    web_sys::window()?.document()
}

/// Starts on the page's canvas, with the scene that its address names after a `#`.
pub fn run() -> ExitCode {
    wasm_bindgen_futures::spawn_local(async {
        let Some(status) = document().and_then(|it| it.get_element_by_id("status")) else { return };
        match start().await {
            Ok(()) => status.remove(),
            Err(error) => status.set_text_content(Some(&format!(
                "The playground found no graphics adapter to draw with: it needs WebGL 2 or WebGPU. \
                 `droveway run chase --out chase.gif` draws a scene without one. ({})",
                error.as_string().unwrap_or_default()
            ))),
        }
    });
    ExitCode::SUCCESS
}

async fn start() -> Result<(), JsValue> {
    let canvas =
        document().and_then(|it| it.get_element_by_id("playground")).ok_or("there is no canvas")?;
    let hash = web_sys::window().ok_or("there is no window")?.location().hash()?;
    let make = move |context: &eframe::CreationContext<'_>| {
        Ok(Box::new(Playground::new(context, hash.strip_prefix('#').map(Path::new))) as _)
    };
    eframe::WebRunner::new().start(canvas.dyn_into()?, Default::default(), Box::new(make)).await
}

pub(crate) fn set_title(_: &egui::Context, title: &str) {
    document().inspect(|it| it.set_title(title));
}

/// As a download.
pub(crate) fn save(scene: &Scene) -> Result<(), Trouble> {
    let link =
        document().and_then(|it| it.create_element("a").ok()?.dyn_into::<HtmlAnchorElement>().ok());
    let link = link.ok_or_else(|| Trouble::new("the browser refused the download"))?;
    link.set_href(&format!(
        "data:application/toml;charset=utf-8,{}",
        encode_uri_component(scene.text())
    ));
    link.set_download(&title(scene.path()));
    link.click();
    Ok(())
}

/// The file to open, once all that were dropped with it have been read.
#[derive(Default)]
pub(crate) struct Drops(Rc<RefCell<Option<PathBuf>>>);

impl Drops {
    pub fn take(&mut self, context: &egui::Context) -> Option<PathBuf> {
        let files = context.input(|it| it.raw.dropped_files.clone());
        if !files.is_empty() {
            let (ready, context) = (self.0.clone(), context.clone());
            wasm_bindgen_futures::spawn_local(async move {
                for file in &files {
                    // One that cannot be read is then reported as missing.
                    if let Ok(bytes) = file.bytes_async().await {
                        droveway_import::internal::lend(file.path(), bytes);
                    }
                }
                ready.replace(super::foremost(files.iter().map(|it| it.path().to_owned())));
                context.request_repaint();
            });
        }
        self.0.take()
    }
}

/// Work that goes on between frames.
pub(crate) struct Task<T>(Pin<Box<dyn Future<Output = T>>>);

impl<T> Task<T> {
    pub fn start(work: impl Future<Output = T> + 'static) -> Self {
        Self(Box::pin(work))
    }

    pub fn poll(&mut self) -> Option<T> {
        let start = Instant::now();
        while start.elapsed().as_secs_f64() < BUDGET {
            if let Poll::Ready(outcome) =
                self.0.as_mut().poll(&mut Context::from_waker(Waker::noop()))
            {
                return Some(outcome);
            }
        }
        None
    }
}

/// Where a task lets a frame be drawn.
pub(crate) async fn pause() {
    let mut has_paused = false;
    let once = |_: &mut Context<'_>| {
        if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }
    };
    std::future::poll_fn(once).await;
}

/// Flocks on the GPU, of which a page can have none.
pub(crate) enum Aloft {}

impl Aloft {
    pub fn new(_: &RenderState, _: &Simulation) -> Result<Self, Trouble> {
        Err(Trouble::new("flocks fly on the GPU only on the desktop"))
    }

    pub fn step(&mut self, _: &mut Simulation) -> Result<(), Trouble> {
        match *self {}
    }

    pub fn edit(&mut self, _: &mut Simulation, _: &Edit) -> Result<(), Trouble> {
        match *self {}
    }

    pub fn land(self, _: &mut Simulation) -> Result<(), Trouble> {
        match self {}
    }

    pub fn fixtures(&self, _: usize) -> &Flock {
        match *self {}
    }

    pub fn buffers(&self, _: usize) -> [&eframe::wgpu::Buffer; 3] {
        match *self {}
    }
}
