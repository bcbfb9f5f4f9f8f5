//! A clear sheet with a depth buffer, on which flat colours are drawn afresh for each frame.

use glam::{Vec2, Vec3};
use tiny_skia::{Pixmap, PremultipliedColorU8};

use super::camera::{Camera, Point};
use super::depth::Depths;
use crate::picture::theme::Colour;

/// Samples to a pixel, each way.
const SAMPLES: usize = 2;

pub struct Canvas<'a> {
    camera: Camera,
    /// A level, which hides what is behind it.
    level: Option<&'a Depths>,
    /// The depth of each sample, and its colour times its opacity, with that last.
    samples: Vec<(f32, [u8; 4])>,
}

impl<'a> Canvas<'a> {
    pub fn new(camera: &Camera, level: Option<&'a Depths>) -> Self {
        let camera = camera.magnified(SAMPLES);
        Self {
            samples: vec![(f32::NEG_INFINITY, [0; 4]); camera.size[0] * camera.size[1]],
            camera,
            level,
        }
    }

    pub fn triangle(&mut self, corners: [Point; 3], Colour(colour): Colour) {
        let Self { camera, level, samples } = self;
        camera.scan(corners, |[x, y], depth| {
            let sample = &mut samples[y * camera.size[0] + x];
            if depth > sample.0 && is_in_sight(camera, *level, [x, y], depth) {
                *sample = (depth, (colour << 8 | 0xff).to_be_bytes());
            }
        });
    }

    /// Tints what is inside a ball or behind it, most toward its rim.
    pub fn bubble(&mut self, centre: Point, radius: f32, Colour(colour): Colour) {
        /// Its opacity in the middle and at the rim, which is reached in few steps so that a film stays small.
        const OPACITY: [f32; 2] = [0.16, 0.4];
        const STEPS: f32 = 3.0;
        let Self { camera, level, samples } = self;
        let (centre, radius) = (camera.project(centre), radius * camera.scale);
        let [columns, rows] = [0, 1].map(|i| {
            (centre[i] - radius) as usize..camera.size[i].min((centre[i] + radius + 1.0) as usize)
        });
        for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
            let out = (Vec2::new(x as f32, y as f32) + 0.5).distance(centre.truncate()) / radius;
            let bulge = (1.0 - out * out).sqrt();
            let (depth, sample) = (centre.z + bulge * radius, &mut samples[y * camera.size[0] + x]);
            if depth > sample.0 && is_in_sight(camera, *level, [x, y], depth) {
                let opacity =
                    OPACITY[1] + (OPACITY[0] - OPACITY[1]) * (bulge * STEPS).round() / STEPS;
                for (part, tint) in sample.1.iter_mut().zip((colour << 8 | 0xff).to_be_bytes()) {
                    *part = (f32::from(*part) * (1.0 - opacity) + f32::from(tint) * opacity) as u8;
                }
            }
        }
    }

    pub fn finish(self) -> Option<Pixmap> {
        let [width, height] = self.camera.size;
        let mut image = Pixmap::new((width / SAMPLES) as u32, (height / SAMPLES) as u32)?;
        for (pixels, rows) in
            image.pixels_mut().chunks_mut(width / SAMPLES).zip(self.samples.chunks(SAMPLES * width))
        {
            for (column, pixel) in pixels.iter_mut().enumerate() {
                let own = |index: usize| {
                    rows[index / SAMPLES * width + column * SAMPLES + index % SAMPLES].1
                };
                let sum = |part: usize| {
                    (0..SAMPLES * SAMPLES).map(|it| usize::from(own(it)[part])).sum::<usize>()
                };
                let [red, green, blue, alpha] =
                    [0, 1, 2, 3].map(|it| (sum(it) / (SAMPLES * SAMPLES)) as u8);
                *pixel = PremultipliedColorU8::from_rgba(red, green, blue, alpha)?;
            }
        }
        Some(image)
    }
}

fn is_in_sight(camera: &Camera, level: Option<&Depths>, [x, y]: [usize; 2], depth: f32) -> bool {
    level.is_none_or(|level| {
        let at =
            Vec3::new(x as f32 + 0.5, y as f32 + 0.5, depth) * (level.camera.scale / camera.scale);
        level.is_before([at.x as usize, at.y as usize], at.z, 0.0)
    })
}
