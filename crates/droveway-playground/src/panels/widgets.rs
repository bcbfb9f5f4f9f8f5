//! The rows that panels are made of.

use std::ops::RangeInclusive;

use droveway_scene::theme::Colour;
use eframe::egui::{
    self, Align, ComboBox, DragValue, Layout, Response, RichText, Sense, Slider, SliderClamping,
    Ui, vec2,
};

use crate::look;

/// The widths of a row's label and of its number, in points.
const LABEL: f32 = 108.0;
const NUMBER: f32 = 82.0;

pub fn heading(ui: &mut Ui, title: &str) {
    ui.add_space(12.0);
    ui.label(
        RichText::new(title.to_uppercase()).size(11.0).color(look::FAINT).extra_letter_spacing(0.9),
    );
    let (rule, _) = ui.allocate_exact_size(vec2(ui.available_width(), 1.0), Sense::hover());
    ui.painter().rect_filled(rule.translate(vec2(0.0, -2.0)), 0.0, look::RULE);
}

/// A label with its tooltip, and what `add` puts beside it.
pub fn row<T>(ui: &mut Ui, label: &str, tip: &str, add: impl FnOnce(&mut Ui, egui::Id) -> T) -> T {
    let row = ui.horizontal(|ui| {
        let size = vec2(LABEL.min(0.4 * ui.available_width()), ui.spacing().interact_size.y);
        let label = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(size.x);
            ui.label(label).on_hover_text(tip)
        });
        add(ui, label.inner.id)
    });
    row.inner
}

/// A row that only tells something.
pub fn fact(ui: &mut Ui, label: &str, tip: &str, value: impl Into<String>) {
    row(ui, label, tip, |ui, id| ui.label(RichText::new(value).color(look::FAINT)).labelled_by(id));
}

/// A number that can be set.
#[derive(Clone)]
pub struct Knob {
    pub label: &'static str,
    pub unit: &'static str,
    /// That of the slider. Any other can be typed.
    pub range: RangeInclusive<f32>,
    pub tip: &'static str,
    is_whole: bool,
}

pub const fn knob(
    label: &'static str,
    unit: &'static str,
    range: RangeInclusive<f32>,
    tip: &'static str,
) -> Knob {
    Knob { label, unit, range, tip, is_whole: false }
}

impl Knob {
    /// For a count.
    pub fn whole(self) -> Self {
        Self { is_whole: true, ..self }
    }

    /// Returns whether the value was changed.
    pub fn show(&self, ui: &mut Ui, value: &mut f32) -> bool {
        let (before, span) = (*value, self.range.end() - self.range.start());
        let is_coarse = span >= 80.0 && self.range.start().fract() == 0.0;
        let digits = if self.is_whole || is_coarse { 0 } else { 2 };
        row(ui, self.label, self.tip, |ui, id| {
            ui.spacing_mut().slider_width =
                ui.available_width() - NUMBER - ui.spacing().item_spacing.x;
            let mut slid = value.clamp(*self.range.start(), *self.range.end());
            let slider = Slider::new(&mut slid, self.range.clone())
                .show_value(false)
                .clamping(SliderClamping::Edits);
            let slider = slider.logarithmic(
                self.range.end() / self.range.start().max(1e-3) >= 50.0
                    && *self.range.start() > 0.0,
            );
            if ui.add(slider.max_decimals(digits)).labelled_by(id).on_hover_text(self.tip).changed()
            {
                *value = slid;
            }
            let written = move |value: f64, _| match value {
                f64::INFINITY => "inf".to_owned(),
                1000.0.. => look::thousands(value as usize),
                _ => format!(
                    "{value:.*}",
                    if value.abs() < 0.1 && value != 0.0 { 3 } else { digits }
                ),
            };
            let number = DragValue::new(value)
                .speed(span.min(4.0 * before.abs() + 4.0) / 400.0)
                .suffix(self.unit);
            let number =
                number.custom_formatter(written).custom_parser(read).update_while_editing(false);
            ui.add_sized([NUMBER, ui.spacing().interact_size.y], number)
                .labelled_by(id)
                .on_hover_text(self.tip);
        });
        *value != before
    }
}

/// A comma before three digits parts thousands, and any other is a decimal point.
fn read(text: &str) -> Option<f64> {
    let is_grouped =
        !text.starts_with('0') && text.trim().split(',').skip(1).all(|it| it.len() == 3);
    text.trim()
        .replace(',', if is_grouped { "" } else { "." })
        .parse()
        .ok()
        .filter(|it: &f64| !it.is_nan())
}

/// One of some named values. Returns whether it was changed.
pub fn choice<T: Copy + PartialEq>(
    ui: &mut Ui,
    label: &str,
    tip: &str,
    value: &mut T,
    all: &[(T, &str)],
) -> bool {
    let before = *value;
    row(ui, label, tip, |ui, id| {
        let name = all.iter().find(|it| it.0 == before).map_or("", |it| it.1);
        let list = ComboBox::from_id_salt(label).selected_text(name).width(ui.available_width());
        let list = list.show_ui(ui, |ui| {
            all.iter().for_each(|&(it, name)| _ = ui.selectable_value(value, it, name))
        });
        list.response.labelled_by(id).on_hover_text(tip);
    });
    *value != before
}

pub fn switch(ui: &mut Ui, label: &str, tip: &str, is_on: &mut bool) -> bool {
    ui.checkbox(is_on, label).on_hover_text(tip).changed()
}

pub fn button(ui: &mut Ui, label: &str, tip: &str) -> bool {
    ui.button(label).on_hover_text(tip).clicked()
}

pub fn swatch(ui: &mut Ui, colour: Colour) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(13.0, 13.0), Sense::hover());
    ui.painter().rect(
        rect,
        3.0,
        look::paint(colour),
        (1.0, egui::Color32::from_black_alpha(40)),
        egui::StrokeKind::Inside,
    );
    response
}

/// A colour, and what it means.
pub fn legend(ui: &mut Ui, colour: Colour, meaning: &str) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.horizontal(|ui| {
        swatch(ui, colour);
        ui.add(egui::Label::new(RichText::new(meaning).small().color(look::FAINT)).wrap());
    });
}

pub fn remark(ui: &mut Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).small().color(look::FAINT));
}

/// To one place, without a minus before a zero.
pub fn coordinates(parts: &[f32]) -> String {
    parts
        .iter()
        .map(|it| format!("{:.1}", (it * 10.0).round() / 10.0 + 0.0))
        .collect::<Vec<_>>()
        .join(", ")
}

#[test]
fn a_typed_number_may_have_either_kind_of_comma() {
    let typed = ["0,5", "0,125", "2,25", "100,000", " 1.5 ", "inf", "nan", "x"].map(read);
    assert_eq!(typed[..6], [0.5, 0.125, 2.25, 1e5, 1.5, f64::INFINITY].map(Some));
    assert_eq!(typed[6..], [None; 2]);
}
