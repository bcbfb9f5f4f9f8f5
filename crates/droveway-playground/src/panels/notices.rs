//! What lies over the view: an error, the progress of a load, and the place to drop a file.

use eframe::egui::{
    Align, Align2, Area, Color32, FontId, Frame, Id, Layout, Rect, RichText, StrokeKind, Ui, vec2,
};

use crate::look;
use crate::source::Trouble;

/// `loading` is how far a bake has got, from 0 to 1.
pub fn notices(ui: &Ui, room: Rect, trouble: &mut Option<Trouble>, loading: Option<f32>) {
    let card = Frame::popup(ui.style()).inner_margin(10);
    if let Some(Trouble { message, help, .. }) = trouble.clone() {
        let area = Area::new(Id::unique("trouble")).fixed_pos(room.min + vec2(12.0, 12.0));
        area.show(ui.ctx(), |ui| {
            card.fill(Color32::from_rgb(0xfd, 0xf2, 0xf0)).stroke((1.0, look::ALARM)).show(
                ui,
                |ui| {
                    ui.set_width(room.width() - 46.0);
                    ui.with_layout(Layout::right_to_left(Align::TOP), |ui| {
                        ui.button("Dismiss").clicked().then(|| *trouble = None);
                        ui.with_layout(Layout::top_down(Align::LEFT), |ui| {
                            ui.label(RichText::new(message).color(look::ALARM));
                            help.map(|it| ui.label(format!("Help: {it}")));
                        });
                    });
                },
            );
        });
    }
    if let Some(loading) = loading {
        let area = Area::new(Id::unique("loading")).pivot(Align2::LEFT_BOTTOM).interactable(false);
        area.fixed_pos(room.left_bottom() + vec2(12.0, -12.0)).show(ui.ctx(), |ui| {
            let percent = (100.0 * loading) as u32;
            let words =
                if percent > 0 { format!("Baking, {percent}%") } else { "Loading".to_owned() };
            card.show(ui, |ui| ui.horizontal(|ui| (ui.spinner(), ui.label(words))));
        });
    }
    if ui.input(|it| !it.raw.hovered_files.is_empty()) {
        let painter = ui.painter();
        painter.rect(
            room.shrink(10.0),
            8.0,
            Color32::from_white_alpha(200),
            (2.0, look::ACCENT),
            StrokeKind::Inside,
        );
        painter.text(
            room.center(),
            Align2::CENTER_CENTER,
            "Drop to open",
            FontId::proportional(22.0),
            look::ACCENT,
        );
    }
}
