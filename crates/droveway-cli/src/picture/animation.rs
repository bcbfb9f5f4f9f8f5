//! Frames to a GIF that loops. Each frame holds only the pixels that changed.

use anyhow::Result;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use tiny_skia::Pixmap;

use super::swatches::{Rgb, Swatches, distance};
use crate::output::Output;

/// In hundredths of a second. Browsers slow down a frame that asks for less.
const MIN_DELAY: f64 = 2.0;

pub struct Animation {
    encoder: Encoder<Output>,
    first: Option<Pixmap>,
    shown: Option<Pixmap>,
    /// The seconds asked for so far, and the hundredths written. Delays are whole hundredths, and
    /// their rounding must not add up.
    asked: f64,
    written: f64,
}

impl Animation {
    pub fn new(output: Output, [width, height]: [u16; 2]) -> Result<Self> {
        let mut encoder = Encoder::new(output, width, height, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, first: None, shown: None, asked: 0.0, written: 0.0 })
    }

    /// Adds a frame that stays for `seconds`.
    pub fn show(&mut self, pixels: Pixmap, seconds: f64) -> Result<()> {
        self.asked += seconds;
        let delay = (self.asked * 100.0 - self.written).round().max(MIN_DELAY);
        self.written += delay;
        let first = self.first.get_or_insert_with(|| pixels.clone());
        let frame =
            Frame { delay: delay as u16, ..difference(first, self.shown.as_ref(), &pixels) };
        self.shown = Some(pixels);
        Ok(self.encoder.write_frame(&frame)?)
    }

    pub fn finish(self) -> Result<Output> {
        Ok(self.encoder.into_inner()?)
    }
}

/// The frame that turns `before` into `after`.
fn difference(first: &Pixmap, before: Option<&Pixmap>, after: &Pixmap) -> Frame<'static> {
    let width = after.width() as usize;
    let mut changes: Vec<([usize; 2], Rgb)> = Vec::new();
    for (y, row) in after.data().chunks(4 * width).enumerate() {
        let old = before.map(|before| &before.data()[4 * width * y..][..4 * width]);
        if old != Some(row) {
            let pixels = row.as_chunks::<4>().0.iter().enumerate();
            let changed =
                pixels.filter(|&(x, pixel)| old.is_none_or(|old| old[4 * x..][..4] != *pixel));
            changes.extend(changed.map(|(x, &[red, green, blue, _])| ([x, y], [red, green, blue])));
        }
    }
    let along = |axis: usize| changes.iter().map(move |(at, _)| at[axis]);
    let [left, top] = [0, 1].map(|axis| along(axis).min().unwrap_or(0));
    let [right, bottom] = [0, 1].map(|axis| along(axis).max().unwrap_or(0) + 1);

    // Rounding the edges of what moves leaves fewer colours, and so a smaller film. What is as it was
    // in the first frame is the level, where a rounded line would stay behind as a speck.
    let is_new =
        |[x, y]: [usize; 2]| first.pixels()[y * width + x] != after.pixels()[y * width + x];
    let is_rough = |at| is_new(at) && is_edge(after, at);
    let mut swatches = Swatches::new(changes.iter().map(|&(at, colour)| (colour, is_rough(at))));
    let unchanged = swatches.colours().len() as u8;
    let mut buffer = vec![unchanged; (right - left) * (bottom - top)];
    for &([x, y], colour) in &changes {
        buffer[(y - top) * (right - left) + x - left] = swatches.index(colour, is_rough([x, y]));
    }
    Frame {
        left: left as u16,
        top: top as u16,
        width: (right - left) as u16,
        height: (bottom - top) as u16,
        dispose: DisposalMethod::Keep,
        transparent: before.map(|_| unchanged),
        palette: Some([swatches.colours(), &[Rgb::default()]].concat().concat()),
        buffer: buffer.into(),
        ..Frame::default()
    }
}

/// Whether a pixel is unlike both of those beside it. The eye cannot judge the colour of such a one.
fn is_edge(pixels: &Pixmap, [x, y]: [usize; 2]) -> bool {
    /// The square of the distance between two colours that shading does not make.
    const STEP: u32 = 8 * 8;
    let colour =
        |x: usize| pixels.pixel(x as u32, y as u32).map(|it| [it.red(), it.green(), it.blue()]);
    let differs = |other| colour(x).zip(colour(other)).is_some_and(|(a, b)| distance(a, b) > STEP);
    x > 0 && differs(x - 1) && differs(x + 1)
}
