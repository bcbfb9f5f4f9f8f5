//! The settings of the tools for grids.

use droveway::{Heuristic, PathStatus};
use droveway_scene::theme;
use eframe::egui::{Button, Ui};

use super::widgets::{button, choice, fact, heading, knob, remark, row, swatch};
use crate::grid::{GridView, Search, area_costs};
use crate::look::thousands;
use crate::session::Session;
use crate::tools::{Hand, Tool};

const HEURISTICS: [(Heuristic, &str); 4] = [
    (Heuristic::Octile, "Octile"),
    (Heuristic::Euclidean, "Euclidean"),
    (Heuristic::Manhattan, "Manhattan"),
    (Heuristic::None, "None (Dijkstra)"),
];

pub fn grid(ui: &mut Ui, session: &mut Session, hand: &Hand, view: &mut GridView) {
    if view.brush.paint(hand.tool).is_some() {
        heading(ui, "Brush");
        let mut width = view.brush.width as f32;
        knob("Width in cells", "", 1.0..=32.0, "The side of the brush")
            .whole()
            .show(ui, &mut width);
        view.brush.width = width.round().clamp(1.0, 64.0) as u32;
    }
    if hand.tool == Tool::Cost {
        let names = session.simulation().grid_level().map_or(&[][..], |it| &it.area_names);
        let name =
            |area: u8| names.get(usize::from(area) - 1).cloned().unwrap_or(format!("Area {area}"));
        let areas: Vec<_> = (1..32)
            .filter(|it| *it <= 4 || view.areas >> it & 1 == 1)
            .map(|it| (it, name(it)))
            .collect();
        let areas: Vec<_> = areas.iter().map(|(area, name)| (*area, name.as_str())).collect();
        choice(ui, "Ground", "Which kind of ground the brush paints", &mut view.brush.area, &areas);
        let area = view.brush.area;
        row(ui, "Colour", "How it is shown", |ui, _| swatch(ui, theme::terrain(area)));
        let mut cost = view
            .first_cost(session, hand)
            .unwrap_or(area_costs(session.simulation(), hand.agent)[usize::from(area)]);
        let tip = "What a metre of it costs every agent, where plain ground costs 1";
        if knob("Its cost", "×", 0.25..=20.0, tip).show(ui, &mut cost) {
            session.set_cost(area, cost);
        }
    }
    if let Some(search) = view.search.as_mut().filter(|_| hand.tool == Tool::Search) {
        of_search(ui, search);
    }
}

fn of_search(ui: &mut Ui, search: &mut Search) {
    heading(ui, "A* search, step by step");
    let tip = "How h, the cost to the goal, is estimated. Manhattan overestimates diagonals, and may miss the shortest path";
    choice(ui, "Heuristic", tip, &mut search.heuristic, &HEURISTICS);
    let (all, mut step) = (search.steps() as f32, search.step() as f32);
    let mut is_moved = knob(
        "Expanded",
        "",
        0.0..=all.max(1.0),
        "How many cells have been taken from the open list",
    )
    .whole()
    .show(ui, &mut step);
    ui.horizontal(|ui| {
        let moves = [
            ("First", "Before the first cell", 0.0),
            ("Back", "One cell fewer", step - 1.0),
            ("Next", "One cell more", step + 1.0),
            ("Last", "The finished search", all),
        ];
        for (label, tip, to) in moves {
            if button(ui, label, tip) {
                (step, is_moved) = (to.max(0.0), true);
            }
        }
        let animate = ui.add(Button::new("Animate").selected(search.is_playing));
        search.is_playing ^= animate.on_hover_text("Play the search").clicked();
    });
    if is_moved {
        (search.shown, search.is_playing) = ((step < all).then_some(step), false);
    }
    let [open, closed] = search.counts().map(thousands);
    fact(
        ui,
        "Cells",
        "Those that wait to be expanded, and those that have been",
        format!("{open} open, {closed} closed"),
    );
    let path = &search.path;
    let result = match (path.status(), path.length().zip(path.cost())) {
        (PathStatus::Complete, Some((length, cost))) => {
            format!("{length:.2} m long, cost {cost:.2}")
        }
        _ => "none".to_owned(),
    };
    fact(ui, "Path", "What the search finds in the end", result);
    path.reason().into_iter().for_each(|it| remark(ui, format!("There is no search, since {it}.")));
    remark(
        ui,
        "Zoom in for each cell's costs: g at the top left, h at the top right, and f = g + h in the middle.",
    );
}
