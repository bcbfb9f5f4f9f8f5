//! All that belongs to the open scene.

use droveway::{Grid, Surface};
use droveway_scene::World;
use eframe::egui::{Pos2, Ui};
use glam::Vec3;

use crate::deeds::{figures, groups};
use crate::grid::GridView;
use crate::loading::{Baked, Known, Loaded};
use crate::render::Renderer;
use crate::session::Session;
use crate::space::SpaceView;
use crate::tools::{Hand, Tool};

pub struct Desk {
    pub session: Session,
    pub baked: Option<Baked>,
    pub hand: Hand,
    pub view: View,
}

pub enum View {
    Grid(Box<GridView>),
    Space(Box<SpaceView>),
}

impl Desk {
    /// It keeps the camera, the tool and the pace of the `last` desk, if that showed the same file.
    pub fn new(Loaded { scene, simulation, baked, .. }: Loaded, last: Option<Self>) -> Self {
        let last = last.filter(|it| it.session.scene().path() == scene.path());
        let (mut hand, mut session) = (Hand::new(&simulation), Session::new(scene, simulation));
        if let Some(last) = &last {
            (session.is_playing, session.speed) = (last.session.is_playing, last.session.speed);
            if Tool::all(session.simulation()).contains(&last.hand.tool) {
                (hand.tool, hand.agent) = (last.hand.tool, last.hand.agent);
            }
        }
        let view = match (session.simulation().grid(), last.map(|it| it.view)) {
            (Some(grid), Some(View::Grid(view))) if view.suits(grid) => {
                View::Grid(view.renewed().into())
            }
            (Some(grid), _) => View::Grid(GridView::new(grid).into()),
            (None, Some(View::Space(view))) => View::Space(view.renewed().into()),
            (None, _) => View::Space(SpaceView::new(session.simulation()).into()),
        };
        let mut desk = Self { session, baked, hand, view };
        desk.welcome();
        desk
    }

    /// A level with nobody on it gets a player.
    fn welcome(&mut self) {
        let simulation = self.session.simulation();
        if groups(simulation).is_empty() && simulation.flocks().is_empty() {
            let at = simulation
                .grid()
                .and_then(middle_cell)
                .or_else(|| middle_floor(simulation.mesh()?));
            at.map(|at| self.session.add_agent(at, 0));
            self.session.refusal = None;
        }
        if self
            .hand
            .agent
            .is_none_or(|agent| figures(self.session.simulation()).all(|it| it.number != agent))
        {
            self.hand.agent = Some(0);
        }
    }

    pub fn known(&self) -> Known {
        Known::of(self.session.simulation(), self.baked.as_ref())
    }

    pub fn show(&mut self, ui: &mut Ui, renderer: Option<&mut Renderer>) {
        let Self { session, baked, hand, view } = self;
        match view {
            View::Grid(view) => view.show(ui, session, hand, renderer),
            View::Space(view) => {
                view.show(ui, session, hand, baked.as_ref().map(|it| &it.relief), renderer)
            }
        }
    }

    /// Makes the camera show the whole level.
    pub fn frame(&mut self) {
        match &mut self.view {
            View::Grid(view) => view.is_framed = false,
            View::Space(view) => view.is_framed = false,
        }
    }

    /// Where a point is in the window.
    pub fn on_screen(&self, at: Vec3) -> Option<Pos2> {
        match &self.view {
            View::Grid(view) => Some(view.camera.project(at)),
            View::Space(view) => view.camera.project(at),
        }
    }
}

/// Tells when a map is no longer the one that was drawn.
#[derive(Default)]
pub struct Drawn {
    /// The counts of the edits and of the jumps in time, after which the first may name another map.
    counts: Option<[u64; 2]>,
    pub hash: Option<u64>,
}

impl Drawn {
    pub fn is_stale<S: Surface>(
        &mut self,
        session: &Session,
        world: &World<S>,
        hash: fn(&S) -> u64,
    ) -> bool {
        let counts = Some([world.edits(), session.jumps]);
        std::mem::replace(&mut self.counts, counts) != counts && {
            let hash = hash(world.map());
            self.hash.replace(hash) != Some(hash)
        }
    }
}

/// A sample of the open cells.
pub fn open_cells(grid: &Grid) -> Vec<Vec3> {
    let [columns, rows] = grid.size_in_cells();
    let stride = (columns.max(rows) / 100).max(1) as usize;
    let cells =
        (0..rows).step_by(stride).flat_map(|y| (0..columns).step_by(stride).map(move |x| [x, y]));
    let centres = cells.filter(|&it| !grid.is_blocked(it)).filter_map(|it| grid.centre_of(it));
    centres.map(|[x, y]| Vec3::new(x, y, 0.0)).collect()
}

/// Near the middle of the part of a grid in which most of its open cells seem to be.
pub fn middle_cell(grid: &Grid) -> Option<Vec3> {
    let open = open_cells(grid);
    let joined = |from: Vec3| {
        open.iter().copied().filter(move |it| grid.connected(from.truncate(), it.truncate()))
    };
    let seed = open.iter().step_by(open.len() / 16 + 1).max_by_key(|&&it| joined(it).count())?;
    central(&joined(*seed).collect::<Vec<_>>())
}

/// Near the middle of the largest island.
fn middle_floor(mesh: &droveway::NavMesh) -> Option<Vec3> {
    let mut sizes = std::collections::BTreeMap::<u32, f32>::new();
    mesh.polygons(0).for_each(|it| *sizes.entry(it.island()).or_default() += it.size());
    let (island, _) = sizes.into_iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
    let centres = mesh.polygons(0).filter(|it| it.island() == island);
    let centres =
        centres.map(|it| it.corners().map(Vec3::from).sum::<Vec3>() / it.corners().count() as f32);
    central(&centres.collect::<Vec<_>>())
}

fn central(points: &[Vec3]) -> Option<Vec3> {
    let mean = points.iter().sum::<Vec3>() / points.len() as f32;
    points.iter().copied().min_by(|a, b| a.distance(mean).total_cmp(&b.distance(mean)))
}
