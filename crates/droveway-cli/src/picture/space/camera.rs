//! An orthographic camera: the world to pixels and depths.

use glam::{Mat3, Vec2, Vec3};

use crate::picture::page::Page;

pub type Point = [f32; 3];

/// Where the camera stands, in degrees.
#[derive(Clone, Copy, PartialEq)]
pub struct Angles {
    /// From +Z toward +X.
    pub turn: f32,
    /// Above the horizon.
    pub tilt: f32,
}

impl Angles {
    /// X runs right and Z down, as on a map.
    pub const ABOVE: Self = Self { turn: 0.0, tilt: 90.0 };
}

/// Its own space has x to the right, y down and z toward the viewer, all in pixels.
pub struct Camera {
    /// Its columns are the camera's axes in the world.
    axes: Mat3,
    /// The point in the middle of the picture.
    centre: Vec3,
    /// Pixels to a world unit.
    pub scale: f32,
    pub size: [usize; 2],
}

impl Camera {
    /// The camera that shows all `points` as large as fits in `room`, and is no taller than it needs.
    pub fn fitting(angles: Angles, points: impl Iterator<Item = Point>, room: Vec2) -> Self {
        /// The share of the picture that the points span.
        const FILLED: f32 = 0.92;
        let (sin_turn, cos_turn) = angles.turn.to_radians().sin_cos();
        // So that from above the level's walls are exactly edge on.
        let (cos_tilt, sin_tilt) = (90.0 - angles.tilt).to_radians().sin_cos();
        let axes = Mat3::from_cols_array_2d(&[
            [cos_turn, 0.0, -sin_turn],
            [sin_turn * sin_tilt, -cos_tilt, cos_turn * sin_tilt],
            [sin_turn * cos_tilt, sin_tilt, cos_turn * cos_tilt],
        ]);
        let turned = points.map(|point| (axes.transpose() * Vec3::from(point)).into());
        let [low, high] = bounds(turned).unwrap_or_default().map(Vec3::from);
        let span = ((high - low) / FILLED).truncate().map(|it| it.clamp(1e-3, 1e30));
        let scale = (room / span).min_element();
        let size = [room.x, (span.y * scale).max(room.y / 2.0)].map(|side| side as usize);
        Self { axes, centre: axes * low.midpoint(high), scale, size }
    }

    /// The one that shows the map of a grid, with Z toward the viewer.
    pub fn over(page: &Page) -> Self {
        let (size, scale) = (Vec2::from(page.map_size()), page.pixels(1.0));
        let signs = Vec2::from(page.direction([1.0; 2]));
        let centre = (Vec2::from(page.origin()) + signs * size / 2.0 / scale).extend(0.0);
        let axes = Mat3::from_diagonal(signs.extend(1.0));
        Self { axes, centre, scale, size: size.to_array().map(|it| it as usize) }
    }

    /// Moves and zooms it by a share of the way to showing a ball.
    pub fn follow(&mut self, centre: Vec3, radius: f32, share: f32) {
        let scale = self.size[0].min(self.size[1]) as f32 / 2.0 / radius;
        self.centre = self.centre.lerp(centre, share);
        self.scale *= (scale / self.scale).powf(share);
    }

    /// The same view, with `factor` times the pixels each way.
    pub fn magnified(&self, factor: usize) -> Self {
        let (scale, size) = (self.scale * factor as f32, self.size.map(|side| side * factor));
        Self { scale, size, ..*self }
    }

    /// A direction of the world, in the camera's space.
    pub fn turn(&self, direction: Vec3) -> Vec3 {
        self.axes.transpose() * direction
    }

    pub fn project(&self, point: impl Into<Vec3>) -> Vec3 {
        self.turn(point.into() - self.centre) * self.scale + self.middle()
    }

    pub fn unproject(&self, at: Vec3) -> Vec3 {
        self.centre + self.axes * (at - self.middle()) / self.scale
    }

    fn middle(&self) -> Vec3 {
        Vec3::new(self.size[0] as f32, self.size[1] as f32, 0.0) / 2.0
    }

    /// The part of a line that is within the picture.
    pub fn clip(&self, ends: [Vec3; 2]) -> Option<[Vec3; 2]> {
        let [a, b] = ends.map(|end| self.project(end));
        let (mut first, mut last) = (0.0_f32, 1.0_f32);
        for axis in 0..2 {
            let [near, far] =
                [0, self.size[axis]].map(|side| (side as f32 - a[axis]) / (b[axis] - a[axis]));
            (first, last) = (first.max(near.min(far)), last.min(near.max(far)));
        }
        (first < last).then(|| [first, last].map(|it| ends[0].lerp(ends[1], it)))
    }

    /// Visits each pixel whose centre is in a triangle, with the depth there.
    pub fn scan(&self, corners: [Point; 3], mut visit: impl FnMut([usize; 2], f32)) {
        // In f64, since a ground plane may be a thousand pictures wide.
        let mut corners = corners.map(|corner| self.project(corner).to_array().map(f64::from));
        corners.sort_unstable_by(|a, b| a[1].total_cmp(&b[1]));
        let ([top, middle, bottom], [width, height]) = (corners, self.size);
        let centres = |from: f64, to: f64, count: usize| {
            (from - 0.5).ceil() as usize..((to - 0.5).ceil() as usize).min(count)
        };
        for row in centres(top[1], bottom[1], height) {
            let y = row as f64 + 0.5;
            let cross = |a: [f64; 3], b: [f64; 3]| {
                [0, 2].map(|i| a[i] + (y - a[1]) / (b[1] - a[1]) * (b[i] - a[i]))
            };
            let long = cross(top, bottom);
            let short = if y < middle[1] { cross(top, middle) } else { cross(middle, bottom) };
            let (left, right) = if long[0] < short[0] { (long, short) } else { (short, long) };
            let slope = (right[1] - left[1]) / (right[0] - left[0]);
            for column in centres(left[0], right[0], width) {
                visit([column, row], (left[1] + (column as f64 + 0.5 - left[0]) * slope) as f32);
            }
        }
    }

    /// How much nearer something comes, along a line of sight, when it is higher by `height`.
    pub fn depth_of(&self, height: f32) -> f32 {
        /// From the side there is no such depth, so a lower camera counts as this sine of a tilt.
        const LOWEST: f32 = 0.3;
        height * self.scale / self.axes.z_axis.y.max(LOWEST)
    }
}

/// The least and the greatest corner of the box around some points.
pub fn bounds(points: impl Iterator<Item = Point>) -> Option<[Point; 2]> {
    let boxes = points.map(|point| [Vec3::from(point); 2]);
    Some(boxes.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?.map(Point::from))
}
