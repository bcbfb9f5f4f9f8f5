//! The key under the map.

use super::marks::{Marks, Pixel, outline};
use super::theme::{BORDER, Colour, INK};
use super::{symbols, text};

// All in pixels.
const SIZE: f32 = 13.0;
const ROW: f32 = 26.0;
const SAMPLE: f32 = 25.0;
const GAP: f32 = 20.0;

/// A small copy of what is on the map.
#[derive(Clone, Copy)]
pub enum Sample {
    Cell(Colour),
    Line(Colour),
    Hairline(Colour),
    Dots(Colour),
    /// A cell in stripes, for many things that each have a colour.
    Stripes(&'static [Colour]),
    Start,
    Goal,
    Agent(Colour),
    Disc(Colour),
    Boid(Colour),
    Post,
    Refused,
}

pub type Entry<Label = &'static str> = (Sample, Label);

/// Where each entry starts, from the legend's top left, in rows at most `room` wide.
fn flow(entries: &[Entry<String>], room: f32) -> impl Iterator<Item = Pixel> {
    entries.iter().scan([0.0, ROW], move |next, (_, label)| {
        let width = SAMPLE + text::width(label, SIZE);
        let at = if next[0] + width > room { [0.0, next[1] + ROW] } else { *next };
        *next = [(at[0] + width + GAP).round(), at[1]];
        Some(at)
    })
}

pub fn height(entries: &[Entry<String>], room: f32) -> f32 {
    flow(entries, room).last().map_or(0.0, |[_, y]| y)
}

pub fn draw(entries: &[Entry<String>], [left, top]: Pixel, room: f32, marks: &mut Marks) {
    for ((sample, label), [x, y]) in entries.iter().zip(flow(entries, room)) {
        let [x, y] = [left + x + 8.0, top + y];
        match *sample {
            Sample::Cell(colour) => {
                let corners = [[x - 7.5, y - 7.5], [x + 7.5, y + 7.5]];
                marks.fill(outline().rectangle(corners[0], corners[1]), colour);
                marks.stroke(outline().rectangle(corners[0], corners[1]), BORDER, 1.0);
            }
            Sample::Line(colour) => {
                marks.stroke(outline().line([[x - 7.0, y], [x + 8.0, y]]), colour, 3.0)
            }
            Sample::Hairline(colour) => {
                marks.stroke(outline().line([[x - 7.0, y], [x + 8.0, y]]), colour, 1.0)
            }
            Sample::Dots(colour) => {
                [-6.0, 0.0, 6.0].into_iter().for_each(|by| marks.disc([x + by, y], 1.8, colour))
            }
            Sample::Stripes(colours) => {
                for (left, &colour) in [x - 8.0, x - 4.0, x, x + 4.0].into_iter().zip(colours) {
                    marks.fill(outline().rectangle([left, y - 8.0], [left + 4.0, y + 8.0]), colour);
                }
            }
            Sample::Start => symbols::start([x, y], 7.0, marks),
            Sample::Goal => symbols::goal([x, y], 7.0, marks),
            Sample::Agent(colour) => symbols::agent([x, y], 9.0, [0.0, 1.0], colour, marks),
            Sample::Disc(colour) => symbols::disc([x, y], 7.0, colour, marks),
            Sample::Boid(colour) => {
                let dart = [[x + 8.0, y], [x - 7.0, y - 6.0], [x - 4.0, y], [x - 7.0, y + 6.0]];
                marks.fill(outline().polygon(&dart), colour);
            }
            Sample::Post => symbols::post([x, y], 6.0, INK, marks),
            Sample::Refused => symbols::refused([x, y], 7.0, marks),
        }
        marks.text(label, [x - 8.0 + SAMPLE, y], 0.0, SIZE, INK);
    }
}
