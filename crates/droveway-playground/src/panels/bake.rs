//! The settings of a bake. A change starts another at once, and the last mesh stays until that is done.

use droveway::{BakeSettings, Body};
use droveway_scene::{Scene, SceneLevel};
use eframe::egui::{RichText, Ui};
use toml_edit::{DocumentMut, Value};

use super::collection::{self, Collection};
use super::widgets::{Knob, button, heading, knob, remark, switch};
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

pub struct BakeForm {
    settings: BakeSettings,
    collection: Collection,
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
        Self {
            settings: settings.clone(),
            collection: Collection::new(level, settings),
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
        if self.collection.show(ui, &mut self.settings) {
            for (key, value) in collection::keys(&self.settings) {
                match value {
                    Some(value) => self.set(key, value),
                    None => self.unset(&[key]),
                }
            }
        }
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
}
