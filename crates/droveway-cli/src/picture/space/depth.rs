//! A software depth buffer: for each sample, the level and the coloured surface that are nearest.

use droveway::draw::{Tag, Triangle};
use glam::Vec3;

use super::camera::{Camera, Point};
use crate::picture::theme::Colour;

const NOTHING: f32 = f32::NEG_INFINITY;

/// What one line of sight meets. Greater depths are nearer.
#[derive(Clone, Copy)]
pub struct Sample {
    /// Of the level's nearest face that is turned to the camera.
    pub depth: f32,
    /// That face's normal in the camera's space, in 127ths.
    facing: [i8; 3],
    /// Whether a face that is turned away lies before it, such as a room's ceiling.
    pub glazed: bool,
    /// The nearest surface that lies on the level, with its depth.
    paint: (f32, Colour),
}

impl Sample {
    pub fn is_empty(&self) -> bool {
        self.depth == NOTHING
    }

    pub fn normal(&self) -> Vec3 {
        Vec3::from(self.facing.map(f32::from)) / 127.0
    }
}

pub struct Depths {
    pub camera: Camera,
    /// Nothing above this height is drawn.
    pub cut: f32,
    /// What lies on the level may be this far behind it and still show, as it fits only to a voxel.
    slack: f32,
    samples: Vec<Sample>,
}

impl Depths {
    /// `slack` is a height in world units.
    pub fn new(camera: Camera, cut: f32, slack: f32) -> Self {
        let empty =
            Sample { depth: NOTHING, facing: [0; 3], glazed: false, paint: (NOTHING, Colour(0)) };
        let samples = vec![empty; camera.size[0] * camera.size[1]];
        Self { slack: camera.depth_of(slack) + 1.0, camera, cut, samples }
    }

    /// Adds faces that hide what is behind them, but only from the front: so one looks into a room
    /// through its ceiling and its near walls.
    pub fn add_solid(&mut self, triangles: &[Triangle]) {
        triangles.iter().for_each(|triangle| self.add_face(triangle.corners, None));
    }

    /// Adds one such face, in a colour of its own.
    pub fn add_painted_solid(&mut self, corners: [Point; 3], colour: Colour) {
        self.add_face(corners, Some(colour));
    }

    fn add_face(&mut self, corners: [Point; 3], colour: Option<Colour>) {
        let normal = self.camera.turn(normal(corners));
        let facing = (normal * 127.0).round().to_array().map(|it| it as i8);
        if normal.z > 0.0 {
            self.scan(corners, |sample, depth| {
                if depth > sample.depth {
                    (sample.depth, sample.facing) = (depth, facing);
                    sample.paint = colour.map_or(sample.paint, |colour| (depth, colour));
                }
            });
        }
    }

    /// Notes where the faces that `add_solid` passed over would have been seen.
    pub fn add_glass(&mut self, triangles: &[Triangle]) {
        let slack = self.slack;
        for triangle in triangles {
            if self.camera.turn(normal(triangle.corners)).z < 0.0 {
                self.scan(triangle.corners, |it, depth| it.glazed |= depth > it.depth + slack);
            }
        }
    }

    pub fn add_paint(&mut self, triangles: &[Triangle], colour: impl Fn(Tag) -> Option<Colour>) {
        for triangle in triangles {
            let Some(colour) = colour(triangle.tag) else { continue };
            self.scan(triangle.corners, |sample, depth| {
                if depth > sample.paint.0 {
                    sample.paint = (depth, colour);
                }
            });
        }
    }

    /// Visits each sample whose centre is in a triangle and under the cut, with the depth there.
    fn scan(&mut self, corners: [Point; 3], mut visit: impl FnMut(&mut Sample, f32)) {
        if corners.iter().all(|corner| corner[1] > self.cut) {
            return;
        }
        let crosses_cut = corners.iter().any(|corner| corner[1] > self.cut);
        let (camera, width) = (&self.camera, self.camera.size[0]);
        camera.scan(corners, |[column, row], depth| {
            let at = Vec3::new(column as f32 + 0.5, row as f32 + 0.5, depth);
            if !crosses_cut || camera.unproject(at).y <= self.cut {
                visit(&mut self.samples[row * width + column], depth);
            }
        });
    }

    pub fn get(&self, [x, y]: [isize; 2]) -> Option<&Sample> {
        let ([width, height], [x, y]) = (self.camera.size, [x as usize, y as usize]);
        (x < width && y < height).then(|| &self.samples[y * width + x])
    }

    /// The colour over a sample, unless the level hides it.
    pub fn paint(&self, sample: &Sample) -> Option<Colour> {
        let (depth, colour) = sample.paint;
        (depth > NOTHING && depth + self.slack >= sample.depth).then_some(colour)
    }

    /// Whether a point of the world is in the picture, with nothing before it.
    pub fn shows(&self, point: Vec3) -> bool {
        let [x, y, depth] = self.camera.project(point).into();
        let sample = self.get([x, y].map(|it| it.floor() as isize));
        point.y <= self.cut && sample.is_some_and(|it| depth + self.slack >= it.depth)
    }

    /// Whether a depth is before the level at a sample, given this `share` of the slack.
    pub fn is_before(&self, at: [usize; 2], depth: f32, share: f32) -> bool {
        self.get(at.map(|it| it as isize)).is_some_and(|it| depth + share * self.slack >= it.depth)
    }

    /// A line in pieces of about `step` samples, without what lies outside the picture.
    pub fn pieces(&self, ends: [Vec3; 2], step: f32) -> impl Iterator<Item = [Vec3; 2]> + use<> {
        let inside = self.camera.clip(ends);
        let [from, to] = inside.unwrap_or(ends);
        let length = (self.camera.project(to) - self.camera.project(from)).truncate().length();
        let count = inside.map_or(0, |_| ((length / step).ceil() as u16).max(1));
        let at = move |index| from.lerp(to, f32::from(index) / f32::from(count));
        (0..count).map(move |index| [index, index + 1].map(at))
    }
}

/// Of unit length, or zero for a triangle with no area.
pub fn normal(corners: [Point; 3]) -> Vec3 {
    let [a, b, c] = corners.map(Vec3::from);
    (b - a).cross(c - a).normalize_or_zero()
}
