//! What is put on the page, in pixels and in order. Every file format is written from this.

use droveway_import::internal::printable;
use tiny_skia::{Path, PathBuilder, Pixmap};

use super::text;
use super::theme::Colour;

pub type Pixel = [f32; 2];

pub enum Mark {
    Fill(Path, Colour),
    /// With its width. Ends and corners are round.
    Stroke(Path, Colour, f32),
    /// From the left end of its baseline, with its size.
    Text(String, Pixel, Colour, f32),
    /// From its top left corner, which is at whole pixels.
    Image(Pixmap, Pixel),
}

#[derive(Default)]
pub struct Marks(pub Vec<Mark>);

/// Polygons or lines that will share a colour. As one path they show no seams where they touch.
#[derive(Default)]
pub struct Outline(PathBuilder);

impl Outline {
    pub fn line(&mut self, points: impl IntoIterator<Item = Pixel>) -> &mut Self {
        for (index, [x, y]) in points.into_iter().enumerate() {
            let goes_on = self.0.last_point().is_some_and(|last| [last.x, last.y] == [x, y]);
            match index {
                0 if goes_on => {}
                0 => self.0.move_to(x, y),
                _ => self.0.line_to(x, y),
            }
        }
        self
    }

    pub fn polygon(&mut self, corners: &[Pixel]) -> &mut Self {
        self.0.move_to(corners[0][0], corners[0][1]);
        corners[1..].iter().for_each(|&[x, y]| self.0.line_to(x, y));
        self.0.close();
        self
    }

    pub fn rectangle(&mut self, [left, top]: Pixel, [right, bottom]: Pixel) -> &mut Self {
        self.polygon(&[[left, top], [right, top], [right, bottom], [left, bottom]])
    }

    pub fn circle(&mut self, [x, y]: Pixel, radius: f32) -> &mut Self {
        self.0.push_circle(x, y, radius);
        self
    }

    fn take(&mut self) -> Option<Path> {
        std::mem::take(&mut self.0).finish()
    }
}

/// Starts an outline.
pub fn outline() -> Outline {
    Outline::default()
}

impl Marks {
    /// Fills an outline, and leaves it empty.
    pub fn fill(&mut self, outline: &mut Outline, colour: Colour) {
        self.0.extend(outline.take().map(|path| Mark::Fill(path, colour)));
    }

    /// Draws along an outline, and leaves it empty.
    pub fn stroke(&mut self, outline: &mut Outline, colour: Colour, width: f32) {
        self.0.extend(outline.take().map(|path| Mark::Stroke(path, colour, width)));
    }

    pub fn disc(&mut self, centre: Pixel, radius: f32, colour: Colour) {
        self.fill(outline().circle(centre, radius), colour);
    }

    /// Writes with the middle of its capitals at `y`. `align` is how much of its width lies left of
    /// `x`: 0 to start there, 0.5 to be centred, 1 to end there.
    pub fn text(&mut self, words: &str, [x, y]: Pixel, align: f32, size: f32, colour: Colour) {
        let words = printable(words);
        let at = [x - align * text::width(&words, size), (y + 0.35 * size).round()];
        self.0.push(Mark::Text(words, at, colour, size));
    }
}
