//! The part of a level that a picture shows.

use droveway::draw::Drawing;
use glam::Vec2;

use super::camera::{Angles, Camera, Point, bounds};
use super::{Frame, Subject};

/// In a level this many bodies wide, a body is too small to see.
const VAST: f32 = 300.0;

#[derive(Clone, Copy)]
pub struct Framing {
    pub region: [Point; 2],
    /// Whether that is only a part of the level.
    pub is_part: bool,
    /// Whether all of the box must be seen, or only the level's corners in it.
    whole_box: bool,
}

impl Framing {
    pub fn new(subject: &Subject, asked: Option<Frame>) -> Self {
        let boxed = |region| Self { region, is_part: true, whole_box: true };
        let region = bounds(subject.points()).unwrap_or_default();
        let all = Self { region, is_part: false, whole_box: false };
        match asked {
            Some(Frame::All) => all,
            Some(Frame::Box(region)) => boxed(region),
            None => {
                let baked = subject.volume.and_then(|volume| overlap(volume, all.region));
                let busy = || busy_part(subject.level, subject.body_height);
                let busy = || busy().map(|region| Self { region, is_part: true, ..all });
                let usual = baked.map(boxed).or_else(busy).unwrap_or(all);
                around_paths(subject, usual.region, all.region).map_or(usual, boxed)
            }
        }
    }

    pub fn holds(&self, point: Point) -> bool {
        overlap(self.region, [point; 2]).is_some()
    }

    /// A camera for what of the region lies under the `cut`.
    pub fn camera(&self, subject: &Subject, angles: Angles, cut: f32, room: Vec2) -> Camera {
        let under_cut = |[x, y, z]: Point| [x, y.min(cut).max(self.region[0][1]), z];
        if self.whole_box {
            let corners = (0..8).map(|it| [0, 1, 2].map(|axis| self.region[it >> axis & 1][axis]));
            return Camera::fitting(angles, corners.map(under_cut), room);
        }
        let points = subject.points().chain(subject.path_points()).filter(|&it| self.holds(it));
        let floors = if subject.is_peopled { subject.surface.triangles() } else { &[] };
        let feet = floors.iter().flat_map(|it| it.corners).filter(|&it| self.holds(it));
        let heads = feet.map(|[x, y, z]| [x, y + subject.body_height, z]);
        Camera::fitting(
            angles,
            points.chain(heads).map(under_cut).chain(subject.overhead.iter().copied()),
            room,
        )
    }
}

fn width([low, high]: [Point; 2]) -> f32 {
    (high[0] - low[0]).max(high[2] - low[2])
}

fn grown([low, high]: [Point; 2], by: f32) -> [Point; 2] {
    [[low[0] - by, low[1], low[2] - by], [high[0] + by, high[1], high[2] + by]]
}

fn overlap(a: [Point; 2], b: [Point; 2]) -> Option<[Point; 2]> {
    let low = [0, 1, 2].map(|i| a[0][i].max(b[0][i]));
    let high = [0, 1, 2].map(|i| a[1][i].min(b[1][i]));
    (0..3).all(|i| low[i] <= high[i]).then_some([low, high])
}

/// The surroundings of the paths, if the `usual` part of `all` the level would lose or crop them.
fn around_paths(subject: &Subject, usual: [Point; 2], all: [Point; 2]) -> Option<[Point; 2]> {
    let paths = bounds(subject.path_points())?;
    let mut around = grown(paths, (0.1 * width(paths)).max(3.0 * subject.body_height));
    around[0][1] -= subject.slack;
    around[1][1] += subject.body_height;
    let cropped = [0, 2].iter().any(|&i| paths[0][i] < usual[0][i] || paths[1][i] > usual[1][i]);
    let lost = 2.0 * width(around) < width(usual);
    overlap(around, all)
        .filter(|_| (cropped || lost) && width(around) < width(all))
        .and(Some(around))
}

/// Where nearly all the triangles of a vast level are, if that is a small part: a town on a plain.
pub fn busy_part(level: &Drawing, body_height: f32) -> Option<[Point; 2]> {
    /// One in this many corners may lie beyond each side.
    const STRAYS: usize = 200;
    let corners = || level.triangles().iter().flat_map(|triangle| triangle.corners);
    let all = bounds(corners()).filter(|&all| width(all) > VAST * body_height)?;
    let mut part = all;
    for axis in [0, 2] {
        let mut places: Vec<f32> = corners().map(|corner| corner[axis]).collect();
        let (last, strays) = (places.len() - 1, places.len() / STRAYS);
        for (end, index) in part.iter_mut().zip([strays, last - strays]) {
            end[axis] = *places.select_nth_unstable_by(index, f32::total_cmp).1;
        }
    }
    // One finely modelled statue is no town.
    let is_town = width(part) > 0.05 * VAST * body_height && 3.0 * width(part) < width(all);
    is_town.then(|| grown(part, 0.05 * width(part)))
}
