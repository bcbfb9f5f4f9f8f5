//! The inspector of the picked agent.

use droveway::{AgentSettings, PathStatus};
use droveway_scene::{Command, state_name};
use eframe::egui::Ui;
use toml_edit::Value;

use super::widgets::{Knob, button, coordinates, fact, heading, knob, remark, swatch, switch};
use crate::deeds::{Figure, figure, groups};
use crate::document::number;
use crate::look::{counted, of_group};
use crate::session::Session;
use crate::tools::Hand;

type Field = fn(&mut AgentSettings) -> &mut f32;

const KNOBS: [(&str, Field, Knob); 4] = [
    ("speed", |it| &mut it.speed, knob("Top speed", " m/s", 0.0..=15.0, "Its greatest speed")),
    (
        "acceleration",
        |it| &mut it.acceleration,
        knob(
            "Acceleration",
            " m/s²",
            1.0..=100.0,
            "How fast it starts and stops. Type inf for at once",
        ),
    ),
    (
        "turn_speed",
        |it| &mut it.turn_speed,
        knob("Turn speed", " °/s", 30.0..=1080.0, "How fast it turns. Type inf for at once"),
    ),
    (
        "stopping_distance",
        |it| &mut it.stopping_distance,
        knob("Stops within", " m", 0.0..=5.0, "How near its goal it stops"),
    ),
];

pub fn agent(ui: &mut Ui, session: &mut Session, hand: &Hand) {
    let simulation = session.simulation();
    let is_on_grid = simulation.grid().is_some();
    if !is_on_grid && simulation.mesh().is_none() {
        return;
    }
    heading(ui, "Agent");
    let Some(figure) = figure(simulation, hand.agent) else {
        return remark(
            ui,
            if groups(simulation).is_empty() {
                "There is none. Click the ground to add one."
            } else {
                "Click an agent to pick it."
            },
        );
    };
    facts(ui, &figure, if is_on_grid { 2 } else { 3 });
    let (agent, group, mut settings) = (figure.number, figure.group, figure.settings.clone());
    let (fellows, has_others) =
        (groups(simulation)[group].members.len(), groups(simulation).len() > 1);
    ui.horizontal(|ui| {
        if button(ui, "Stop", "Brake, and stand idle") {
            session.command(vec![agent], Command::Stop);
        }
        if has_others
            && button(ui, "Have the others chase it", "Give that order to every other group")
        {
            session.chase(agent);
        }
    });
    ui.add_space(2.0);
    if let Some(change) = tune(ui, &mut settings, is_on_grid) {
        session.tune_agents(group, settings, change);
    }
    if fellows > 1 {
        remark(
            ui,
            format!(
                "These are the settings of its whole group: {}.",
                counted(fellows, "agent", "agents")
            ),
        );
    }
}

fn facts(ui: &mut Ui, figure: &Figure<'_>, axes: usize) {
    ui.horizontal(|ui| (swatch(ui, of_group(figure.group)), ui.strong(figure.name)));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let point = |at: glam::Vec3| coordinates(&at.to_array()[..axes]) + " m";
        fact(ui, "State", "What it is doing", state_name(figure.state));
        fact(ui, "Position", "Where it stands", point(figure.at));
        let gait = if figure.is_running { ", running" } else { "" };
        fact(
            ui,
            "Speed",
            "How fast it moves now",
            format!("{:.2} m/s{gait}", figure.velocity.length()),
        );
        fact(ui, "Goal", "Where it was sent", figure.goal.map_or("none".to_owned(), point));
        let path = match (figure.path_status, figure.remaining) {
            (Some(PathStatus::Unreachable), _) => "the goal cannot be reached".to_owned(),
            (Some(PathStatus::Partial), Some(left)) => format!("{left:.1} m, short of the goal"),
            (_, Some(left)) => {
                format!("{left:.1} m, {}", counted(figure.corners, "corner", "corners"))
            }
            _ => "none".to_owned(),
        };
        fact(ui, "Path left", "How far it still has to go", path);
    });
}

/// Returns the key that was changed, with its value.
fn tune(
    ui: &mut Ui,
    settings: &mut AgentSettings,
    is_on_grid: bool,
) -> Option<(&'static str, Value)> {
    let mut change = None;
    for (key, field, knob) in KNOBS {
        if knob.show(ui, field(settings)) {
            change = Some((key, number(*field(settings))));
        }
    }
    let mut priority = f32::from(settings.priority);
    if knob("Priority", "", 0.0..=255.0, "The lower has right of way").show(ui, &mut priority) {
        settings.priority = priority as u8;
        change = Some(("priority", i64::from(settings.priority).into()));
    }
    ui.horizontal(|ui| {
        if switch(
            ui,
            "Brakes before its goal",
            "Or else it arrives at full speed",
            &mut settings.auto_braking,
        ) {
            change = Some(("auto_braking", settings.auto_braking.into()));
        }
        if is_on_grid
            && switch(
                ui,
                "Any angle",
                "Its next path goes straight, not from cell to cell",
                &mut settings.any_angle,
            )
        {
            change = Some(("any_angle", settings.any_angle.into()));
        }
    });
    change
}
