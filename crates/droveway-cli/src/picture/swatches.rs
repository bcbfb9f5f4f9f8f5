//! The colours of one frame of a GIF.
//!
//! A general quantiser would shift the flat colours a little from frame to frame, and all that moves
//! would leave a ghost. This keeps the commonest exact, and rounds only rare ones and edges.

use std::cmp::Reverse;
use std::collections::HashMap;

pub type Rgb = [u8; 3];

/// The square of the distance at which a colour counts as a hue of its own.
const DISTINCT: u32 = 40 * 40;
const MOST_HUES: usize = 128;

/// At most 255 colours. The hues come first, so that the many greys of a shaded level cannot crowd out
/// a small mark.
pub struct Swatches {
    colours: Vec<Rgb>,
    hues: usize,
    found: HashMap<(Rgb, bool), u8>,
}

/// Its square, that is.
pub fn distance(a: Rgb, b: Rgb) -> u32 {
    (0..3).map(|i| u32::from(a[i].abs_diff(b[i])).pow(2)).sum()
}

impl Swatches {
    /// Each pixel comes with whether it may be rough: shown in the nearest hue.
    pub fn new(pixels: impl Iterator<Item = (Rgb, bool)>) -> Self {
        let mut counts = HashMap::<Rgb, [u32; 2]>::new();
        pixels
            .for_each(|(colour, rough)| counts.entry(colour).or_default()[usize::from(rough)] += 1);
        let mut common: Vec<Rgb> = counts.keys().copied().collect();
        common.sort_unstable_by_key(|colour| (Reverse(counts[colour]), *colour));
        let mut colours: Vec<Rgb> = Vec::new();
        common.retain(|&colour| {
            let is_hue = colours.len() < MOST_HUES
                && colours.iter().all(|&it| distance(it, colour) > DISTINCT);
            colours.extend(is_hue.then_some(colour));
            !is_hue && counts[&colour][0] > 0
        });
        let hues = colours.len();
        colours.extend(common);
        colours.truncate(u8::MAX.into());
        Self { colours, hues, found: HashMap::new() }
    }

    pub fn colours(&self) -> &[Rgb] {
        &self.colours
    }

    pub fn index(&mut self, colour: Rgb, rough: bool) -> u8 {
        let choices = &self.colours[..if rough { self.hues } else { self.colours.len() }];
        let nearest = || {
            (0..choices.len()).min_by_key(|&it| distance(colour, choices[it])).unwrap_or(0) as u8
        };
        *self.found.entry((colour, rough)).or_insert_with(nearest)
    }
}
