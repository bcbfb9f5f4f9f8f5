//! The settings of a bake. A change starts another at once, and the last mesh stays until that is done.

use std::collections::BTreeSet;

use droveway::{BakeSettings, Body};
use droveway_scene::{Scene, SceneLevel};
use eframe::egui::{DragValue, RichText, ScrollArea, Ui};
use toml_edit::{DocumentMut, Value};

use super::widgets::{Knob, button, choice, heading, knob, remark, row, switch};
use crate::document::{Note, number};
use crate::loading::Baked;
use crate::look::{self, counted, duration};
use crate::session::Session;

type Field = fn(&mut Body) -> &mut f32;

const BODY: [(&str, Field, Knob); 5] = [
    (
        "radius",
        |it| &mut it.radius,
        knob("Radius", " m", 0.1..=2.0, "How far the mesh keeps from walls and ledges"),
    ),
    (
        "height",
        |it| &mut it.height,
        knob("Height", " m", 0.5..=5.0, "The headroom that a floor needs"),
    ),
    (
        "climb",
        |it| &mut it.climb,
        knob("Step height", " m", 0.0..=1.5, "The highest step that it takes"),
    ),
    (
        "slope",
        |it| &mut it.slope,
        knob("Steepest slope", "°", 0.0..=85.0, "The steepest floor that it walks on"),
    ),
    (
        "jump_down",
        |it| &mut it.jump_down,
        knob("Jumps down", " m", 0.0..=8.0, "The highest drop that gets links down from its edge"),
    ),
];

/// Which objects are baked.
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

pub struct BakeForm {
    settings: BakeSettings,
    mode: Mode,
    names: Vec<String>,
    bounds: [[f32; 3]; 2],
    /// All that has been changed since it was made.
    notes: Vec<Note>,
    /// Whether a change waits for the bake that is under way.
    is_due: bool,
    /// For a level with a file: its scale, and whether Z is up in it.
    reading: Option<(f32, bool)>,
    /// Whether the scene has a table for each body, and not the keys of one in `[navmesh]` itself.
    lists_bodies: bool,
}

impl BakeForm {
    pub fn new(scene: &Scene, SceneLevel { level, settings, file, .. }: &SceneLevel) -> Self {
        let document = scene.text().parse::<DocumentMut>().unwrap_or_default();
        let key = |name| document.get("navmesh")?.get(name);
        let scale =
            key("scale").and_then(|it| it.as_float().or(it.as_integer().map(|it| it as f64)));
        let is_z_up =
            key("up").and_then(|it| it.as_str()).is_some_and(|it| it.eq_ignore_ascii_case("z"));
        let mode = match settings {
            BakeSettings { volume: Some(_), .. } => Mode::Volume,
            BakeSettings { nodes, .. } if !nodes.is_empty() => Mode::Objects,
            BakeSettings { layers: u32::MAX, .. } => Mode::All,
            _ => Mode::Layers,
        };
        let names: BTreeSet<_> =
            level.objects().map(|it| it.1).filter(|it| !it.is_empty()).collect();
        let [low, high] = level.bounds().unwrap_or_default();
        Self {
            settings: settings.clone(),
            mode,
            names: names.into_iter().map(str::to_owned).collect(),
            bounds: [low.map(|it| it.floor() - 1.0), high.map(|it| it.ceil() + 1.0)],
            notes: Vec::new(),
            is_due: false,
            reading: file.as_ref().map(|_| (scale.unwrap_or(1.0) as f32, is_z_up)),
            lists_bodies: key("bodies").and_then(|it| it.get(0)).is_some(),
        }
    }

    /// Whether the level's file must be read again after this change.
    pub fn changes_the_level(note: &Note) -> bool {
        matches!(note, Note::Set(key, _) if key == "navmesh.scale" || key == "navmesh.up")
    }

    /// Returns the changes to bake with, if it is time for that.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        baked: &Baked,
        body: usize,
        (is_loading, blames_agents): (bool, bool),
    ) -> Option<Vec<Note>> {
        let (mesh, before) = (session.simulation().mesh()?, self.notes.len());
        heading(ui, "Bake");
        let polygons = counted(mesh.polygons(body).count(), "polygon", "polygons");
        remark(
            ui,
            format!("{polygons}, baked in {}. A change bakes again.", duration(baked.seconds)),
        );
        baked
            .warnings
            .iter()
            .for_each(|it| _ = ui.label(RichText::new(it).small().color(look::ALARM)));
        for (key, field, knob) in BODY {
            let Some(own) = self.settings.bodies.get_mut(body) else { break };
            if knob.show(ui, field(own)) {
                let value = number(*field(own));
                self.set(
                    &if self.lists_bodies {
                        format!("bodies.{body}.{key}")
                    } else {
                        key.to_owned()
                    },
                    value,
                );
            }
        }
        self.voxels(ui, [mesh.cell_size(), mesh.cell_height()]);
        self.collection(ui);
        self.file(ui);
        // While a slider is dragged, each bake is let finish, so that the mesh is seen to follow it.
        let is_changed = self.notes.len() > before;
        self.is_due |= is_changed;
        let mut notes = None;
        if self.is_due && !(is_loading && ui.input(|it| it.pointer.any_down())) {
            (self.is_due, notes) = (false, Some(self.notes.clone()));
        }
        if blames_agents
            && !self.notes.is_empty()
            && button(
                ui,
                "Bake without the agents",
                "They have no floor left to start on. They and the events then leave the scene",
            )
        {
            let gone =
                ["agents", "moving_obstacles", "events"].map(|key| Note::Unset(key.to_owned()));
            notes = Some(self.notes.iter().cloned().chain(gone).collect());
        }
        notes
    }

    fn set(&mut self, key: &str, value: Value) {
        self.notes.push(Note::Set(format!("navmesh.{key}"), value));
    }

    fn unset(&mut self, keys: &[&str]) {
        self.notes.extend(keys.iter().map(|key| Note::Unset(format!("navmesh.{key}"))));
    }

    /// `used` are the width and the height of the last bake's.
    fn voxels(&mut self, ui: &mut Ui, used: [f32; 2]) {
        let mut is_automatic =
            self.settings.cell_size.is_none() && self.settings.cell_height.is_none();
        if switch(
            ui,
            "Voxels follow the radius",
            "A third of it wide, and half as high as that",
            &mut is_automatic,
        ) {
            self.unset(&["cell_size", "cell_height"]);
            (self.settings.cell_size, self.settings.cell_height) =
                ((!is_automatic).then_some(used[0]), None);
            self.settings.cell_size.into_iter().for_each(|it| self.set("cell_size", number(it)));
        }
        if !is_automatic {
            let (mut width, mut height) = (
                self.settings.cell_size.unwrap_or(used[0]),
                self.settings.cell_height.unwrap_or(used[1]),
            );
            if knob(
                "Voxel width",
                " m",
                0.04..=1.0,
                "Smaller ones fit the level better, and bake more slowly",
            )
            .show(ui, &mut width)
            {
                self.settings.cell_size = Some(width);
                self.set("cell_size", number(width));
            }
            if knob("Voxel height", " m", 0.02..=0.5, "How finely steps and headroom are measured")
                .show(ui, &mut height)
            {
                self.settings.cell_height = Some(height);
                self.set("cell_height", number(height));
            }
        }
        if knob("Least island", " m²", 0.0..=50.0, "Islands with less area are dropped")
            .show(ui, &mut self.settings.smallest_region)
        {
            self.set("smallest_region", number(self.settings.smallest_region));
        }
    }

    fn file(&mut self, ui: &mut Ui) {
        let Some((mut scale, mut is_z_up)) = self.reading else { return };
        if knob("Model scale", "×", 0.01..=100.0, "The metres in one unit of the file")
            .show(ui, &mut scale)
        {
            self.set("scale", number(scale));
        }
        if switch(
            ui,
            "Z is up in the model",
            "As in some exports from Blender and 3ds Max",
            &mut is_z_up,
        ) {
            self.set("up", if is_z_up { "z" } else { "y" }.into());
        }
        self.reading = Some((scale, is_z_up));
    }

    fn collection(&mut self, ui: &mut Ui) {
        let mut is_changed =
            choice(ui, "Collect", "Which of the level's objects are baked", &mut self.mode, &MODES);
        let BakeSettings { volume, nodes, layers, .. } = &mut self.settings;
        if is_changed {
            (*volume, *layers) = (None, u32::MAX);
            nodes.clear();
        }
        match self.mode {
            Mode::All => {}
            Mode::Volume => {
                for (corner, label) in
                    volume.get_or_insert(self.bounds).iter_mut().zip(["From", "To"])
                {
                    row(ui, label, "A corner of the volume, in metres", |ui, id| {
                        for (part, axis) in corner.iter_mut().zip(["x ", "y ", "z "]) {
                            let number = DragValue::new(part)
                                .speed(0.1)
                                .max_decimals(1)
                                .prefix(axis)
                                .update_while_editing(false);
                            is_changed |= ui.add(number).labelled_by(id).changed();
                        }
                    });
                }
            }
            Mode::Objects => {
                remark(
                    ui,
                    if self.names.is_empty() {
                        "No object has a name."
                    } else {
                        "With none ticked, all are baked."
                    },
                );
                let height = ui.spacing().interact_size.y;
                ScrollArea::vertical().max_height(150.0).auto_shrink([false, true]).show_rows(
                    ui,
                    height,
                    self.names.len(),
                    |ui, rows| {
                        for name in &self.names[rows] {
                            let mut is_on = nodes.contains(name);
                            if switch(ui, name, "It and all under it", &mut is_on) {
                                nodes.retain(|it| it != name);
                                nodes.extend(is_on.then(|| name.clone()));
                                is_changed = true;
                            }
                        }
                    },
                );
            }
            Mode::Layers => {
                _ = ui.horizontal_wrapped(|ui| {
                    ui.spacing_mut().item_spacing = [2.0; 2].into();
                    for layer in 0..32 {
                        if ui
                            .selectable_label(*layers >> layer & 1 == 1, format!("{layer:02}"))
                            .on_hover_text("Bake this layer")
                            .clicked()
                        {
                            (*layers, is_changed) = (*layers ^ 1 << layer, true);
                        }
                    }
                })
            }
        }
        if is_changed {
            self.note_collection();
        }
    }

    fn note_collection(&mut self) {
        let BakeSettings { volume, nodes, layers, .. } = self.settings.clone();
        self.unset(&["volume", "node", "layers"]);
        if let Some(corners) = volume {
            self.set(
                "volume",
                corners.map(|it| it.map(|it| it.to_string()).join(",")).join(":").into(),
            );
        }
        if !nodes.is_empty() {
            self.set("node", nodes.into_iter().collect());
        }
        if layers != u32::MAX {
            self.set("layers", (0..32_i64).filter(|it| layers >> it & 1 == 1).collect());
        }
    }
}
