//! Frames to a GIF that loops. Each frame holds only the pixels that changed.

use std::cmp::Reverse;
use std::collections::HashMap;

use anyhow::Result;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use tiny_skia::Pixmap;

use crate::output::Output;

/// In hundredths of a second. Browsers slow down a frame that asks for less.
const MIN_DELAY: f64 = 2.0;

type Rgb = [u8; 3];

pub struct Animation {
    encoder: Encoder<Output>,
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
        Ok(Self { encoder, shown: None, asked: 0.0, written: 0.0 })
    }

    /// Adds a frame that stays for `seconds`.
    pub fn show(&mut self, pixels: Pixmap, seconds: f64) -> Result<()> {
        self.asked += seconds;
        let delay = (self.asked * 100.0 - self.written).round().max(MIN_DELAY);
        self.written += delay;
        let frame = Frame { delay: delay as u16, ..difference(self.shown.as_ref(), &pixels) };
        self.shown = Some(pixels);
        Ok(self.encoder.write_frame(&frame)?)
    }

    pub fn finish(self) -> Result<Output> {
        Ok(self.encoder.into_inner()?)
    }
}

/// The frame that turns `before` into `after`.
fn difference(before: Option<&Pixmap>, after: &Pixmap) -> Frame<'static> {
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

    let (mut palette, indices) = palette(changes.iter().map(|(_, colour)| *colour));
    let unchanged = palette.len() as u8;
    palette.push(Rgb::default());
    let mut buffer = vec![unchanged; (right - left) * (bottom - top)];
    for ([x, y], colour) in &changes {
        buffer[(y - top) * (right - left) + x - left] = indices[colour];
    }
    Frame {
        left: left as u16,
        top: top as u16,
        width: (right - left) as u16,
        height: (bottom - top) as u16,
        dispose: DisposalMethod::Keep,
        transparent: before.map(|_| unchanged),
        palette: Some(palette.concat()),
        buffer: buffer.into(),
        ..Frame::default()
    }
}

/// At most 255 colours, and for every colour the index of the nearest of them.
///
/// A general quantiser would shift the flat colours a little from frame to frame, and all that moves
/// would leave a ghost. This keeps the commonest exact, and rounds only some anti-aliased edges. The
/// many greys of a shaded level must not crowd out a small mark, so each hue gets its place first.
fn palette(pixels: impl Iterator<Item = Rgb>) -> (Vec<Rgb>, HashMap<Rgb, u8>) {
    /// The square of the distance at which a colour counts as a hue of its own.
    const DISTINCT: u32 = 24 * 24;
    const MOST_HUES: usize = 128;
    let mut counts = HashMap::<Rgb, u32>::new();
    pixels.for_each(|colour| *counts.entry(colour).or_default() += 1);
    let mut common: Vec<Rgb> = counts.keys().copied().collect();
    common.sort_unstable_by_key(|colour| (Reverse(counts[colour]), *colour));
    let distance =
        |a: Rgb, b: Rgb| (0..3).map(|i| u32::from(a[i].abs_diff(b[i])).pow(2)).sum::<u32>();
    let mut palette: Vec<Rgb> = Vec::new();
    common.retain(|&colour| {
        let is_new =
            palette.len() < MOST_HUES && palette.iter().all(|&it| distance(it, colour) > DISTINCT);
        palette.extend(is_new.then_some(colour));
        !is_new
    });
    palette.extend(common);
    palette.truncate(u8::MAX.into());
    let nearest = |colour: Rgb| {
        let away = |&index: &u8| distance(colour, palette[usize::from(index)]);
        (0..palette.len() as u8).min_by_key(away).unwrap_or(0)
    };
    let indices = counts.into_keys().map(|colour| (colour, nearest(colour))).collect();
    (palette, indices)
}
