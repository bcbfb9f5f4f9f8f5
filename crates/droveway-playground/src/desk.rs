//! All that belongs to the open scene.

use eframe::egui::{Pos2, Ui};
use glam::Vec3;

use crate::deeds::{figures, groups};
use crate::grid::GridView;
use crate::loading::{Baked, Known, Loaded};
use crate::places::{middle_cell, middle_floor};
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
