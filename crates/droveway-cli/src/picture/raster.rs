//! Marks to anti-aliased pixels.

use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, Pixmap, PixmapPaint, Stroke, Transform};

use super::marks::{Mark, Marks};
use super::text;
use super::theme::Colour;

/// The font is a light one. An edge this wide, as a share of its size, gives it an ordinary weight.
const WEIGHT: f32 = 0.028;

pub fn render([width, height]: [u16; 2], marks: &Marks) -> Pixmap {
    let mut pixels = Pixmap::new(width.into(), height.into()).expect("a page has an area");
    paint(&mut pixels, marks);
    pixels
}

pub fn paint(pixels: &mut Pixmap, marks: &Marks) {
    for mark in &marks.0 {
        match mark {
            Mark::Fill(path, colour) => fill(pixels, path, *colour),
            Mark::Stroke(path, colour, width) => stroke(pixels, path, *colour, *width),
            Mark::Image(image, [x, y]) => {
                let (paint, unmoved) = (PixmapPaint::default(), Transform::identity());
                pixels.draw_pixmap(*x as i32, *y as i32, image.as_ref(), &paint, unmoved, None);
            }
            Mark::Text(words, at, colour, size) => {
                if let Some(path) = text::outline(words, *at, *size) {
                    fill(pixels, &path, *colour);
                    stroke(pixels, &path, *colour, WEIGHT * size);
                }
            }
        }
    }
}

fn brush(Colour(colour): Colour) -> Paint<'static> {
    let ([_, red, green, blue], mut paint) = (colour.to_be_bytes(), Paint::default());
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

fn fill(pixels: &mut Pixmap, path: &Path, colour: Colour) {
    pixels.fill_path(path, &brush(colour), FillRule::Winding, Transform::identity(), None);
}

fn stroke(pixels: &mut Pixmap, path: &Path, colour: Colour, width: f32) {
    let pen =
        Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
    pixels.stroke_path(path, &brush(colour), &pen, Transform::identity(), None);
}
