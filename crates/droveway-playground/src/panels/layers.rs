//! What the view shows, and what its colours mean.

use droveway::BakeStage;
use droveway_scene::theme;
use eframe::egui::{Slider, Ui};

use super::widgets::{choice, heading, legend, switch};
use crate::desk::{Desk, View};
use crate::grid::area_costs;
use crate::space::SpaceView;
use crate::tools::Tool;

const STAGES: [(Option<BakeStage>, &str); 7] = [
    (Some(BakeStage::Geometry), "Geometry"),
    (Some(BakeStage::Voxels), "Voxels"),
    (Some(BakeStage::Floors), "Floors"),
    (Some(BakeStage::Eroded), "Eroded"),
    (Some(BakeStage::Sheets), "Sheets"),
    (Some(BakeStage::Outlines), "Outlines"),
    (None, "Mesh"),
];
const PATHS: &str = "What is left of each agent's path, and its goal";

pub fn layers(ui: &mut Ui, Desk { session, hand, view, baked }: &mut Desk) {
    let simulation = session.simulation();
    heading(ui, "View");
    match view {
        View::Grid(view) => {
            switch(
                ui,
                "Cell edges",
                "The lines between cells, once you are near enough",
                &mut view.shows_edges,
            );
            switch(
                ui,
                "Obstacle outlines",
                "The shapes that the blocked cells come from",
                &mut view.shows_outlines,
            );
            switch(ui, "Paths", PATHS, &mut view.shows_paths);
            heading(ui, "Legend");
            legend(ui, theme::BLOCKED, "blocked");
            let costs = area_costs(simulation, hand.agent);
            for area in (1..32).filter(|it| view.areas >> it & 1 == 1) {
                legend(
                    ui,
                    theme::terrain(area),
                    &format!("area {area}, cost {}", costs[usize::from(area)]),
                );
            }
            if hand.tool == Tool::Search {
                legend(ui, theme::SEARCH_OPEN, "open: reached, not expanded");
                legend(ui, theme::SEARCH_CLOSED, "closed: expanded");
                legend(ui, theme::START, "start");
            }
            legend(ui, theme::GOAL, "goal");
            legend(ui, theme::PATH, "path");
        }
        View::Space(view) => {
            if let Some((mesh, baked)) = simulation.mesh().zip(baked.as_ref()) {
                of_mesh(ui, view, mesh, baked.relief.bounds.map(|it| it.y));
            }
            switch(
                ui,
                "Follow the picked one",
                "Keep the picked agent or boid in the middle",
                &mut view.follows,
            );
            heading(ui, "Legend");
            for (number, flock) in simulation.flocks().iter().enumerate() {
                legend(ui, theme::FLOCKS[number % theme::FLOCKS.len()], flock.name());
            }
            view.floors.legend.iter().for_each(|(colour, meaning)| legend(ui, *colour, meaning));
            let flocks = || (0..simulation.flocks().len()).map(|it| session.flock(it));
            let has_beacon = |repels| {
                flocks().flat_map(|it| it.beacons()).any(|it| it.1.is_predator() == repels)
            };
            let (mesh, sees) = (simulation.mesh(), hand.boid.is_some() && session.aloft.is_none());
            let entries = [
                (mesh.is_some(), theme::PATH, "path"),
                (mesh.is_some(), theme::GOAL, "a goal, or the picked agent"),
                (mesh.is_some_and(|it| it.obstacles().next().is_some()), theme::BLOCK, "obstacle"),
                (
                    flocks().any(|it| it.obstacles().next().is_some()),
                    theme::COLLIDER,
                    "obstacle of a flock",
                ),
                (has_beacon(false), theme::GOAL, "target"),
                (has_beacon(true), theme::PREDATOR, "predator, and its range"),
                (sees, theme::PERCEPTION, "what the picked boid sees"),
                (sees, theme::NEIGHBOUR, "its neighbours"),
            ];
            entries
                .into_iter()
                .filter(|it| it.0)
                .for_each(|(_, colour, meaning)| legend(ui, colour, meaning));
        }
    }
}

fn of_mesh(ui: &mut Ui, view: &mut SpaceView, mesh: &droveway::NavMesh, [low, high]: [f32; 2]) {
    if mesh.bodies().len() > 1 {
        let bodies: Vec<_> = mesh.bodies().iter().map(|it| it.name.as_str()).enumerate().collect();
        choice(
            ui,
            "Body",
            "Whose mesh is shown, baked for and added",
            &mut view.layers.body,
            &bodies,
        );
    }
    choice(
        ui,
        "Stage",
        "What each stage of the bake makes of the level",
        &mut view.layers.stage,
        &STAGES,
    );
    view.is_staging().then(|| ui.spinner());
    let layers = &mut view.layers;
    ui.columns(2, |columns| {
        let [left, right] = columns else { return };
        switch(left, "Level", "The triangles that the mesh is baked from", &mut layers.level);
        switch(right, "Mesh", "Where the middle of a body can be", &mut layers.mesh);
        switch(left, "Polygons", "The borders between the mesh's polygons", &mut layers.polygons);
        switch(
            right,
            "Islands",
            "A colour for each part that cannot be walked to from the others",
            &mut layers.islands,
        );
        switch(left, "Areas", "A colour for each area", &mut layers.areas);
        switch(right, "Links", "Jumps, ladders and drops", &mut layers.links);
        switch(left, "Paths", PATHS, &mut view.shows_paths);
        let mut is_cut = view.cut.is_some();
        if switch(right, "Cut", "Leave out all above a height, to see into rooms", &mut is_cut) {
            view.cut = is_cut.then_some(low.midpoint(high));
        }
    });
    if let Some(cut) = &mut view.cut {
        ui.spacing_mut().slider_width = 112.0;
        let slider = Slider::new(cut, low..=high).suffix(" m").max_decimals(1);
        ui.add(slider).on_hover_text("The height of the cut");
    }
}
