//! The window's style, in the colours of the program's pictures.

use droveway_scene::theme::{self, Colour};
use eframe::egui::{self, Color32, CornerRadius, FontId, Margin, Stroke, TextStyle, vec2};

pub const ACCENT: Color32 = paint(theme::START);
pub const INK: Color32 = paint(theme::INK);
pub const FAINT: Color32 = paint(theme::FAINT_INK);
pub const ALARM: Color32 = paint(theme::REFUSED);
pub const PANEL: Color32 = paint(Colour(0xfafaf8));
pub const RULE: Color32 = paint(Colour(0xdcdad5));
/// Behind a level.
pub const BACKDROP: Colour = Colour(0xe7e9ec);

pub const fn paint(Colour(colour): Colour) -> Color32 {
    let [_, red, green, blue] = colour.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

/// That of the agents of a table.
pub fn of_group(group: usize) -> Colour {
    theme::GROUPS[group % theme::GROUPS.len()]
}

pub fn apply(context: &egui::Context) {
    context.set_theme(egui::Theme::Light);
    context.all_styles_mut(|style| {
        let sizes = [
            (TextStyle::Small, 11.5),
            (TextStyle::Body, 13.0),
            (TextStyle::Button, 13.0),
            (TextStyle::Heading, 19.0),
        ];
        style.text_styles.extend(sizes.map(|(kind, size)| (kind, FontId::proportional(size))));
        style.interaction.selectable_labels = false;
        let (spacing, visuals) = (&mut style.spacing, &mut style.visuals);
        (spacing.item_spacing, spacing.button_padding) = (vec2(6.0, 5.0), vec2(8.0, 3.0));
        (spacing.slider_rail_height, spacing.tooltip_width) = (4.0, 300.0);
        spacing.scroll = egui::style::ScrollStyle::solid();
        (visuals.panel_fill, visuals.window_fill) = (PANEL, Color32::WHITE);
        visuals.slider_trailing_fill = true;
        visuals.handle_shape = egui::style::HandleShape::Rect { aspect_ratio: 0.55 };
        visuals.selection.bg_fill = paint(theme::START.toward(theme::WHITE, 0.72));
        visuals.selection.stroke = Stroke::new(1.0, paint(theme::START.toward(theme::INK, 0.55)));
        visuals.weak_text_color = Some(FAINT);
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, RULE);
        widgets.inactive.weak_bg_fill = paint(Colour(0xecebe7));
        widgets.inactive.bg_fill = paint(Colour(0xe2e1dc));
        for widget in [
            &mut widgets.noninteractive,
            &mut widgets.inactive,
            &mut widgets.hovered,
            &mut widgets.active,
            &mut widgets.open,
        ] {
            (widget.fg_stroke.color, widget.corner_radius) = (INK, CornerRadius::same(4));
        }
    });
}

pub fn panel(across: i8, down: i8) -> egui::Frame {
    egui::Frame::new().fill(PANEL).inner_margin(Margin::symmetric(across, down))
}

/// With commas between the thousands.
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{} {}", thousands(count), if count == 1 { one } else { many })
}

pub fn thousands(count: usize) -> String {
    if count < 1000 {
        count.to_string()
    } else {
        format!("{},{:03}", thousands(count / 1000), count % 1000)
    }
}

/// In the unit that suits them.
pub fn duration(seconds: f64) -> String {
    match seconds {
        ..1e-3 => format!("{:.0} µs", seconds * 1e6),
        ..1.0 => format!("{:.1} ms", seconds * 1e3),
        _ => format!("{seconds:.1} s"),
    }
}
