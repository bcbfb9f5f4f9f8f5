//! Rounded parts to a small image, from which all that the level hides is left out.

use glam::{Vec2, Vec3, Vec3Swizzles};
use tiny_skia::{ColorU8, Pixmap};

use super::camera::{Camera, bounds};
use super::depth::Depths;
use super::shade::{LAMP, rgb};
use crate::picture::marks::Pixel;
use crate::picture::theme::{Colour, INK};

/// What faces the lamp less than this is in shade. With only two tones a film stays small.
const TWILIGHT: f32 = 0.3;
const SHADE: f32 = 0.25;
/// The share of a figure's height, from its feet up, that may lie in the floor and still show.
const SHINS: f32 = 0.25;

pub struct Part {
    pub form: Form,
    pub colour: Colour,
}

#[derive(Clone, Copy)]
pub enum Form {
    /// All within a radius of a line.
    Limb { ends: [Vec3; 2], radius: f32 },
    /// An upright cylinder.
    Drum { base: Vec3, radius: f32, height: f32 },
}

impl Form {
    /// The same in the camera's space.
    fn projected(self, camera: &Camera) -> Self {
        match self {
            Self::Limb { ends, radius } => Self::Limb {
                ends: ends.map(|end| camera.project(end)),
                radius: radius * camera.scale,
            },
            Self::Drum { base, radius, height } => {
                let [radius, height] = [radius, height].map(|it| it * camera.scale);
                Self::Drum { base: camera.project(base), radius, height }
            }
        }
    }

    fn corners(self, up: Vec3) -> [Vec3; 2] {
        let ([a, b], radius) = match self {
            Self::Limb { ends, radius } => (ends, radius),
            Self::Drum { base, radius, height } => ([base, base + up * height], radius),
        };
        [a.min(b) - radius, a.max(b) + radius]
    }

    /// The depth and the normal at which a line of sight meets it.
    fn hit(self, at: Vec2, up: Vec3) -> Option<(f32, Vec3)> {
        match self {
            Self::Limb { ends: [a, b], radius } => {
                let along = (b - a).xy();
                let share =
                    ((at - a.xy()).dot(along) / along.length_squared().max(1e-6)).clamp(0.0, 1.0);
                let centre = a.lerp(b, share);
                let bulge = radius * radius - at.distance_squared(centre.xy());
                (bulge > 0.0).then(|| {
                    (centre.z + bulge.sqrt(), (at - centre.xy()).extend(bulge.sqrt()) / radius)
                })
            }
            Self::Drum { base, radius, height } => {
                // Here the line of sight is `start` + t × Z, measured from the base.
                let (start, level) =
                    ((at - base.xy()).extend(0.0), |it: Vec3| it.reject_from_normalized(up));
                let t = (height - start.dot(up)) / up.z;
                if level(start + Vec3::Z * t).length() <= radius {
                    return Some((base.z + t, up));
                }
                let (from, way) = (level(start), level(Vec3::Z));
                let (a, b, c) = (way.dot(way), from.dot(way), from.dot(from) - radius * radius);
                let t = ((b * b - a * c).sqrt() - b) / a;
                let is_on_side = (0.0..height).contains(&(start + Vec3::Z * t).dot(up));
                is_on_side.then(|| (base.z + t, (from + way * t) / radius))
            }
        }
    }
}

/// The image of a figure that stands on a `floor`, and its top left corner in the view. `None` if
/// nothing of it is in sight. A pixel is `samples` × `samples` of the depths'.
pub fn draw(
    depths: &Depths,
    samples: usize,
    parts: &[Part],
    [floor, height]: [f32; 2],
) -> Option<(Pixmap, Pixel)> {
    let (camera, up) = (&depths.camera, depths.camera.turn(Vec3::Y));
    let forms: Vec<Form> = parts.iter().map(|part| part.form.projected(camera)).collect();
    // The samples of the whole pixels that a box touches, within the view.
    let span = |[low, high]: [Vec3; 2]| {
        [0, 1].map(|i| {
            let end = (high[i] as usize).min(camera.size[i] - 1) / samples + 1;
            low[i] as usize / samples * samples..end * samples
        })
    };
    let all = bounds(forms.iter().flat_map(|form| form.corners(up)).map(Vec3::into))?;
    let [columns, rows] = span(all.map(Vec3::from));
    let mut nearest = vec![None::<(f32, Colour)>; columns.len() * rows.len()];
    for (form, part) in forms.iter().zip(parts) {
        let ([across, down], shaded) = (span(form.corners(up)), part.colour.toward(INK, SHADE));
        for (x, y) in down.flat_map(|y| across.clone().map(move |x| (x, y))) {
            let at = Vec2::new(x as f32, y as f32) + 0.5;
            let Some((depth, normal)) = form.hit(at, up) else { continue };
            // A mesh fits its level only to a voxel, which must not cost a figure its feet.
            let raised = (camera.unproject(at.extend(depth)).y - floor) / (SHINS * height);
            let slot = &mut nearest[(y - rows.start) * columns.len() + x - columns.start];
            if slot.is_none_or(|it| it.0 < depth)
                && depths.is_before([x, y], depth, (1.0 - raised).max(0.0))
            {
                *slot =
                    Some((depth, if normal.dot(LAMP) < TWILIGHT { shaded } else { part.colour }));
            }
        }
    }
    nearest.iter().find(|it| it.is_some())?;
    let width = columns.len() / samples;
    let mut image = Pixmap::new(width as u32, (rows.len() / samples) as u32)?;
    for (index, pixel) in image.pixels_mut().iter_mut().enumerate() {
        let first = (index / width * columns.len() + index % width) * samples;
        let own = (0..samples * samples)
            .filter_map(|it| nearest[first + it / samples * columns.len() + it % samples]);
        let (sum, count) =
            own.fold((Vec3::ZERO, 0.0_f32), |(sum, count), it| (sum + rgb(it.1), count + 1.0));
        let colour = (sum / count.max(1.0)).extend(count / (samples * samples) as f32);
        let [red, green, blue, alpha] = colour.to_array().map(|it| (it * 255.0).round() as u8);
        *pixel = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
    }
    Some((image, [columns.start, rows.start].map(|it| (it / samples) as f32)))
}
