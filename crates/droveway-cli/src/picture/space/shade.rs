//! Depths to pixels: a clay model in soft light, with its creases drawn in.

use glam::Vec3;
use rayon::prelude::*;
use tiny_skia::Pixmap;

use super::depth::{Depths, Sample};
use crate::picture::theme::{self, Colour};

/// Red, green and blue, from 0 to 1.
type Rgb = Vec3;

/// Toward the lamp, in the camera's space: over the viewer's left shoulder.
pub const LAMP: Vec3 = Vec3::new(-0.62, -0.46, 0.64);
// How much of what is under it each hides.
const PAINT: f32 = 0.88;
const GLASS: f32 = 0.09;
const CREASE: f32 = 0.55;
/// The cosine of the least bend that counts as a crease.
const SHARP: f32 = 0.85;
/// Corners are darkened by what lies within this share of the picture's width.
const SHADE_REACH: f32 = 0.022;
const SHADE_RAYS: usize = 40;

struct Shader<'a> {
    depths: &'a Depths,
    /// Samples to a pixel, each way.
    samples: isize,
    /// Where to look for what shades a sample: a spiral, densest in its middle.
    rays: [[isize; 2]; SHADE_RAYS],
    reach: f32,
    up: Vec3,
    heights: [f32; 2],
}

/// Each pixel is the mean of `samples` × `samples`. Floors grow lighter between the two `heights`.
pub fn shade(depths: &Depths, samples: usize, heights: [f32; 2]) -> Pixmap {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    let reach = SHADE_REACH * depths.camera.size[0] as f32;
    let rays = std::array::from_fn(|index| {
        let (sin, cos) = (index as f32 * GOLDEN_ANGLE).sin_cos();
        [sin, cos].map(|it| (it * reach * (index + 2) as f32 / SHADE_RAYS as f32) as isize)
    });
    let up = depths.camera.turn(Vec3::Y);
    let shader = Shader { depths, samples: samples as isize, rays, reach, up, heights };
    let [width, height] = depths.camera.size.map(|side| side / samples);
    let mut pixels = Pixmap::new(width as u32, height as u32).expect("a view has an area");
    pixels.data_mut().par_chunks_mut(4).enumerate().for_each(|(index, pixel)| {
        let colour = shader.pixel([index % width, index / width].map(|it| it as isize));
        pixel.copy_from_slice(&colour.extend(1.0).to_array().map(|it| (it * 255.0).round() as u8));
    });
    pixels
}

impl Shader<'_> {
    fn pixel(&self, pixel: [isize; 2]) -> Rgb {
        let (side, corner) = (self.samples, pixel.map(|it| it * self.samples));
        let openness = self.openness(corner.map(|it| it + side / 2));
        let places = (0..side * side).map(|it| [corner[0] + it % side, corner[1] + it / side]);
        places.map(|at| self.colour(at, openness)).sum::<Rgb>() / (side * side) as f32
    }

    fn colour(&self, at: [isize; 2], openness: f32) -> Rgb {
        let Some(sample) = self.depths.get(at) else { return rgb(theme::WHITE) };
        let mut colour = rgb(if sample.is_empty() { theme::WHITE } else { theme::CLAY });
        if let Some(paint) = self.depths.paint(sample) {
            colour = colour.lerp(rgb(paint), PAINT);
        }
        if !sample.is_empty() {
            colour *= rgb(theme::SHADOW).lerp(Vec3::ONE, self.light(at, sample) * openness);
        }
        if sample.glazed {
            colour = colour.lerp(rgb(theme::SHADOW), GLASS);
        }
        if self.is_crease(at, sample) { colour.lerp(rgb(theme::CREASE), CREASE) } else { colour }
    }

    /// From 0 to 1: the sky, the lamp, and a little more for what is high, to tell storeys apart.
    fn light(&self, [x, y]: [isize; 2], sample: &Sample) -> f32 {
        let height = self.depths.camera.unproject(Vec3::new(x as f32, y as f32, sample.depth)).y;
        let [low, high] = self.heights;
        let raised = ((height - low) / (high - low)).clamp(0.0, 1.0);
        let [sky, lamp] = [self.up, LAMP].map(|toward| sample.normal().dot(toward).max(0.0));
        (0.36 + 0.18 * sky + 0.48 * lamp + 0.16 * raised).min(1.0)
    }

    /// Screen-space ambient occlusion: 1 in the open, and less as near faces rise over a sample's.
    fn openness(&self, at: [isize; 2]) -> f32 {
        /// Rounded normals must not make a flat face shade itself.
        const LEAST_RISE: f32 = 0.1;
        let Some(sample) = self.depths.get(at).filter(|it| !it.is_empty()) else { return 1.0 };
        let cover = self.rays.iter().filter_map(|&[x, y]| {
            let other = self.depths.get([at[0] + x, at[1] + y]).filter(|it| !it.is_empty())?;
            let ray = Vec3::new(x as f32, y as f32, other.depth - sample.depth);
            let length = ray.length();
            let rise = (sample.normal().dot(ray) / length - LEAST_RISE).max(0.0);
            Some(rise / (1.0 + length / (4.0 * self.reach)))
        });
        (1.0 - 1.5 * cover.sum::<f32>() / SHADE_RAYS as f32).max(0.0)
    }

    /// Whether the level bends, steps or ends beside a sample.
    fn is_crease(&self, at: [isize; 2], sample: &Sample) -> bool {
        let step = self.samples - 1;
        [[step, 0], [0, step]].into_iter().any(|[x, y]| {
            let Some(other) = self.depths.get([at[0] + x, at[1] + y]) else { return false };
            if sample.is_empty() || other.is_empty() {
                return sample.is_empty() != other.is_empty();
            }
            // A face that is nearly edge on recedes fast, so a step must be one from both sides.
            let way = Vec3::new(x as f32, y as f32, other.depth - sample.depth);
            let steps = |from: &Sample| from.normal().dot(way).abs() > self.samples as f32;
            sample.normal().dot(other.normal()) < SHARP || (steps(sample) && steps(other))
        })
    }
}

pub fn rgb(Colour(colour): Colour) -> Rgb {
    let [_, red, green, blue] = colour.to_be_bytes();
    Rgb::from([red, green, blue].map(f32::from)) / 255.0
}
