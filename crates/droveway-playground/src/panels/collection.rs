//! Which of a level's objects are baked.

use std::collections::BTreeSet;

use droveway::{BakeSettings, Level};
use eframe::egui::{DragValue, ScrollArea, Ui};
use toml_edit::Value;

use super::widgets::{choice, remark, row, switch};

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    All,
    Volume,
    Objects,
    Layers,
}

const MODES: [(Mode, &str); 4] = [
    (Mode::All, "All objects"),
    (Mode::Volume, "A volume"),
    (Mode::Objects, "Chosen objects"),
    (Mode::Layers, "Chosen layers"),
];

pub struct Collection {
    mode: Mode,
    names: Vec<String>,
    /// A volume starts as this, which holds the whole level.
    bounds: [[f32; 3]; 2],
}

impl Collection {
    pub fn new(level: &Level, settings: &BakeSettings) -> Self {
        let mode = match settings {
            BakeSettings { volume: Some(_), .. } => Mode::Volume,
            BakeSettings { nodes, .. } if !nodes.is_empty() => Mode::Objects,
            BakeSettings { layers: u32::MAX, .. } => Mode::All,
            _ => Mode::Layers,
        };
        let names: BTreeSet<_> =
            level.objects().map(|it| it.1).filter(|it| !it.is_empty()).collect();
        let [low, high] = level.bounds().unwrap_or_default();
        let bounds = [low.map(|it| it.floor() - 1.0), high.map(|it| it.ceil() + 1.0)];
        Self { mode, names: names.into_iter().map(str::to_owned).collect(), bounds }
    }

    /// Returns whether the settings were changed.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        BakeSettings { volume, nodes, layers, .. }: &mut BakeSettings,
    ) -> bool {
        let is_new =
            choice(ui, "Collect", "Which of the level's objects are baked", &mut self.mode, &MODES);
        if is_new {
            (*volume, *layers) = (None, u32::MAX);
            nodes.clear();
        }
        let is_changed = match self.mode {
            Mode::All => false,
            Mode::Volume => corners(ui, volume.get_or_insert(self.bounds)),
            Mode::Objects => objects(ui, &self.names, nodes),
            Mode::Layers => mask(ui, layers),
        };
        is_new || is_changed
    }
}

/// The keys of `[navmesh]` that say so, each with its value if it needs one.
pub fn keys(
    BakeSettings { volume, nodes, layers, .. }: &BakeSettings,
) -> [(&'static str, Option<Value>); 3] {
    let spelled = |corner: [f32; 3]| corner.map(|it| it.to_string()).join(",");
    let ticked = (0..32_i64).filter(|it| layers >> it & 1 == 1);
    [
        ("volume", volume.map(|it| it.map(spelled).join(":").into())),
        ("node", (!nodes.is_empty()).then(|| nodes.iter().collect())),
        ("layers", (*layers != u32::MAX).then(|| ticked.collect())),
    ]
}

fn corners(ui: &mut Ui, volume: &mut [[f32; 3]; 2]) -> bool {
    let mut is_changed = false;
    for (corner, label) in volume.iter_mut().zip(["From", "To"]) {
        row(ui, label, "A corner of the volume, in metres", |ui, id| {
            for (part, axis) in corner.iter_mut().zip(["x ", "y ", "z "]) {
                let number = DragValue::new(part).speed(0.1).max_decimals(1).prefix(axis);
                is_changed |= ui.add(number.update_while_editing(false)).labelled_by(id).changed();
            }
        });
    }
    is_changed
}

fn objects(ui: &mut Ui, names: &[String], chosen: &mut Vec<String>) -> bool {
    let words =
        if names.is_empty() { "No object has a name." } else { "With none ticked, all are baked." };
    remark(ui, words);
    let (before, height) = (chosen.len(), ui.spacing().interact_size.y);
    let list = ScrollArea::vertical().max_height(150.0).auto_shrink([false, true]);
    list.show_rows(ui, height, names.len(), |ui, rows| {
        for name in &names[rows] {
            let mut is_on = chosen.contains(name);
            if switch(ui, name, "It and all under it", &mut is_on) {
                chosen.retain(|it| it != name);
                chosen.extend(is_on.then(|| name.clone()));
            }
        }
    });
    chosen.len() != before
}

fn mask(ui: &mut Ui, layers: &mut u32) -> bool {
    let before = *layers;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = [2.0; 2].into();
        for layer in 0..32 {
            let label = ui.selectable_label(before >> layer & 1 == 1, format!("{layer:02}"));
            *layers ^= u32::from(label.on_hover_text("Bake this layer").clicked()) << layer;
        }
    });
    *layers != before
}
