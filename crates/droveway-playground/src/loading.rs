//! A scene to a running simulation, while the window goes on.

use std::sync::Arc;

use droveway::draw::Drawing;
use droveway::{BakeSettings, Baker, Level, NavMesh, Progress, Stage};
use droveway_scene::{Scene, SceneLevel, Simulation};
use web_time::Instant;

use crate::host::{Task, pause};
use crate::source::Trouble;
use crate::space::Relief;

pub struct Loaded {
    pub scene: Scene,
    pub simulation: Simulation,
    pub baked: Option<Baked>,
}

pub struct Baked {
    pub relief: Arc<Relief>,
    pub seconds: f64,
    pub warnings: Vec<String>,
}

/// What an earlier load of the same scene has made.
#[derive(Default)]
pub struct Known {
    /// Given only if it is sure to be the same.
    pub level: Option<Level>,
    /// It is kept if the level turns out to be the same.
    pub relief: Option<Arc<Relief>>,
}

/// A load that is under way. Dropping it cancels its bake.
pub struct Loading {
    task: Task<Result<Loaded, Trouble>>,
    progress: Arc<Progress>,
}

impl Loading {
    pub fn start(
        read: impl FnOnce() -> Result<Scene, Trouble> + Send + 'static,
        known: Known,
    ) -> Self {
        let progress = Arc::new(Progress::new());
        let shared = progress.clone();
        Self { task: Task::start(async move { load(read()?, known, &shared).await }), progress }
    }

    pub fn poll(&mut self) -> Option<Result<Loaded, Trouble>> {
        self.task.poll()
    }

    /// Of its bake, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        self.progress.fraction()
    }
}

impl Drop for Loading {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

async fn load(scene: Scene, known: Known, progress: &Progress) -> Result<Loaded, Trouble> {
    let is_known = known.level.is_some();
    let Some(level) = scene.level_with(&[], known.level)? else {
        return Ok(Loaded { simulation: Simulation::new(&scene, &[])?, scene, baked: None });
    };
    pause().await;
    let start = Instant::now();
    let (mesh, warnings) = bake(&level.level, &level.settings, progress)
        .await
        .map_err(|error| Trouble::new(format!("{}: {error}", scene.path().display())))?;
    let seconds = start.elapsed().as_secs_f64();
    let relief = match known.relief {
        Some(relief) if is_known => relief,
        last => Relief::of(&level.level, last),
    };
    let simulation = Simulation::on_baked(&scene, level, mesh)?;
    Ok(Loaded { scene, simulation, baked: Some(Baked { relief, seconds, warnings }) })
}

async fn bake(
    level: &Level,
    settings: &BakeSettings,
    progress: &Progress,
) -> Result<(NavMesh, Vec<String>), droveway::Error> {
    let (baker, mut mesh) = (Baker::new(level, settings)?, NavMesh::empty(settings)?);
    // A page has no other thread, so it bakes a tile at a time between its frames.
    if cfg!(target_arch = "wasm32") {
        for position in baker.tiles().collect::<Vec<_>>() {
            mesh.load_tile(&baker.bake_tile(position))?;
            pause().await;
        }
    }
    // Only a whole bake says why nothing is walkable.
    if mesh.polygons(0).next().is_none() {
        mesh = baker.bake(progress)?;
    }
    let warnings = baker.warnings(&mesh);
    Ok((mesh, warnings))
}

/// Draws a stage of a level's bake, and makes something of that.
pub fn draw_stage<T: Send + 'static>(
    level: &SceneLevel,
    (stage, body): (Stage, usize),
    make: impl FnOnce(&Drawing) -> T + Send + 'static,
) -> Task<Result<T, Trouble>> {
    let (level, settings) = (level.level.clone(), level.settings.clone());
    Task::start(async move {
        let mut drawing = Drawing::new();
        let drawn = Baker::new(&level, &settings).and_then(|it| it.draw(stage, body, &mut drawing));
        drawn.map(|()| make(&drawing)).map_err(Trouble::new)
    })
}
